//! Where the values of a table's rows come from.

use super::engine::Engine;
use super::grid::Extent;
use crate::error::{Error, Result};
use crate::game::{Game, PositionSearch, Quantity};
use crate::rule::{Evaluator, Heaps, Point};
use crate::table::Builder;
use crate::table::rows::MAX_HEAP;
use crate::work::Meter;

pub(super) enum Source {
    /// The rule has no header.
    OneHeap {
        table: Box<Builder>,
        /// The largest heap, if the heaps are asked for in ascending order.
        last: Option<usize>,
    },
    Points(Box<Engine>),
    /// The game splits, and its values do not add up.
    WholePositions(Box<PositionSearch<Point>>),
}

impl Source {
    /// A table that cannot fit is refused here.
    pub(super) fn new(
        game: &Game,
        quantity: Quantity,
        inputs: &Extent,
        meter: &Meter,
    ) -> Result<Self> {
        let inputs_are_positions = game.start().is_none();
        if !game.has_header() && inputs_are_positions {
            let last = heap_of_table(usize::try_from(inputs.axes[0].last()).ok())?;
            let mut table = Box::new(Builder::for_one_pass(game, quantity));
            table.reserve(last, meter)?;
            return Ok(Self::OneHeap {
                table,
                last: Some(last),
            });
        }
        meter
            .budget()
            .require_memory(inputs.cells as u128, "the table")?;
        if !game.has_header() {
            let table = Box::new(Builder::new(game, quantity));
            return Ok(Self::OneHeap { table, last: None });
        }
        if game.splits() && (game.is_misere() || quantity == Quantity::Remoteness) {
            let search = PositionSearch::new(&game.rule, quantity, game.convention());
            return Ok(Self::WholePositions(Box::new(search)));
        }
        // The outcomes of a game that splits can only be had from its Grundy values.
        let stored = if game.splits() {
            Quantity::Grundy
        } else {
            quantity
        };
        let mut engine = Box::new(Engine::new(game, stored));
        if inputs_are_positions {
            engine.expect(inputs, meter.budget())?;
        }
        Ok(Self::Points(engine))
    }

    /// It may give a Grundy value in place of an outcome.
    pub(super) fn value(&mut self, point: &Point, meter: &mut Meter) -> Result<u32> {
        match self {
            Self::OneHeap { table, last } => {
                let heap = heap_of_table(point[0].to_usize())?;
                let goal = last.unwrap_or(heap + heap / 4);
                while table.values().end() <= heap {
                    // The rule may fail beyond the heap, which is no fault of this row.
                    if let Err(error) = table.advance(goal, meter)
                        && (error.is_interruption() || table.values().end() <= heap)
                    {
                        return Err(error);
                    }
                }
                Ok(table.values().get(heap))
            }
            Self::Points(engine) => engine.value(point, meter),
            Self::WholePositions(search) => search.value(
                &Heaps::one(point.clone()),
                &mut Evaluator::without_sieve(meter),
            ),
        }
    }

    /// Adds the values that are at hand of up to `most` positions, from `first` on along the last number.
    pub(super) fn copy_known(&self, first: &[i64], most: usize, into: &mut Vec<u32>) {
        if let Self::Points(engine) = self {
            engine.copy_known(first, most, into);
        } else if let Self::OneHeap { table, .. } = self {
            let first = first[0] as usize;
            let end = table.values().end().min(first + most);
            if first < end {
                table.values().copy(first..end, into);
            }
        }
    }
}

fn heap_of_table(heap: Option<usize>) -> Result<usize> {
    heap.filter(|heap| *heap as u64 <= MAX_HEAP).ok_or_else(|| {
        Error::limit(format!(
            "a table cannot go beyond n = {MAX_HEAP}, whatever the memory limit"
        ))
    })
}
