//! A box in which only one number changes, filled by a table on one heap for each value of the others.

use rustc_hash::FxHashSet;

use super::grid::{Extent, Grid};
use crate::arith::Int;
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Quantity};
use crate::rule::{Evaluator, Point, Rule};
use crate::table::Builder;
use crate::work::Meter;

/// A shorter slice does not repay a table of its own.
const MIN_LENGTH: usize = 256;

/// The work of making a game on one heap.
const SLICING_WORK: u64 = 50_000;

pub(super) struct Slices {
    game: Game,
    quantity: Quantity,
    /// The slot of the number that changes.
    slot: usize,
    /// The first index of each slice whose table could not be finished.
    failed: FxHashSet<usize>,
}

impl Slices {
    pub(super) fn new(game: &Game, quantity: Quantity, extent: &Extent) -> Option<Self> {
        let [slot] = game.rule.moving_slots()[..] else {
            return None;
        };
        (extent.axes[slot].length >= MIN_LENGTH).then(|| Self {
            game: game.clone(),
            quantity,
            slot,
            failed: FxHashSet::default(),
        })
    }

    /// Fills as much as it can of the slice in which the cell `index` lies, unless that cell is known.
    pub(super) fn fill_through(
        &mut self,
        index: usize,
        grid: &mut Grid,
        meter: &mut Meter,
    ) -> Result<()> {
        if grid.get(index).is_some() {
            return Ok(());
        }
        let axis = grid.extent.axes[self.slot];
        let first = index - index / axis.stride % axis.length * axis.stride;
        if self.failed.contains(&first) {
            return Ok(());
        }
        let end: Point = grid
            .extent
            .position(first)
            .into_iter()
            .map(Int::from)
            .collect();
        let Some(game) = on_one_heap(&self.game, self.slot, &end, meter)? else {
            self.failed.insert(first);
            return Ok(());
        };
        let mut table = Builder::new(&game, self.quantity);
        match table.extend(axis.length - 1, meter) {
            // A move may raise the heap. If the rule is at fault, the search will say so.
            Err(error) if error.kind() == ErrorKind::Input => {
                self.failed.insert(first);
            }
            result => result?,
        }
        let values = table.values();
        meter.tick(10 * values.end() as u64)?;
        for heap in 0..values.end().min(axis.length) {
            grid.set(
                first + heap * axis.stride,
                self.quantity.narrowed(values.get(heap)),
            )?;
        }
        Ok(())
    }
}

/// The game in the number in `slot`, which alone changes and is 0 in `end`. Without a header, 0 has no
/// move whatever the rule says, so there is no such game unless that is true here too.
pub(crate) fn on_one_heap(
    game: &Game,
    slot: usize,
    end: &Point,
    meter: &mut Meter,
) -> Result<Option<Game>> {
    meter.tick(SLICING_WORK)?;
    let sliced = game.rule.sliced(slot, end).and_then(|rule| {
        let is_the_same_game = is_stuck_at_zero(&rule, meter)?;
        Ok(is_the_same_game.then(|| game.with_rule(rule)))
    });
    match sliced {
        Err(error) if !error.is_interruption() => Ok(None),
        sliced => sliced,
    }
}

/// Whether the clauses of a slice give no move at 0. The parameters are constants there, so a loop up to a
/// huge one is trimmed, as it would not be under the header.
fn is_stuck_at_zero(slice: &Rule, meter: &mut Meter) -> Result<bool> {
    let mut evaluator = Evaluator::without_sieve(meter);
    for clause in slice.trimmed_clauses() {
        evaluator.place(&[0.into()]);
        let has_no_move = evaluator.bindings(&clause.steps, &mut |evaluator| {
            Ok(evaluator.leaves(&clause.result)?.is_none())
        })?;
        if !has_no_move {
            return Ok(false);
        }
    }
    Ok(true)
}
