//! The value of one heap from only the heaps that it can reach, down to where a table takes over.

use rustc_hash::FxHashMap;

use crate::arith::Int;
use crate::error::{Error, Result, optional};
use crate::game::{Game, Options};
use crate::rule::Heaps;
use crate::table::shape::{Piece, Shape, Shaped};
use crate::table::{Batch, Builder};
use crate::work::Meter;

/// With more moves than this waiting for a value, the heaps in reach are too many for a search.
const MOST_WAITING: usize = 1 << 21;

/// The most moves from one heap that are listed.
const MOST_MOVES: usize = 1 << 23;

/// An entry of the map with its slack, or a move that waits.
const BYTES_EACH: u128 = 100;

#[derive(Default)]
pub(super) struct HeapSearch {
    values: FxHashMap<Int, u32>,
    /// The bytes that long numbers take beyond `BYTES_EACH`.
    long_bytes: u128,
}

struct Call {
    heap: Int,
    options: Options,
    /// The moves that leave a heap whose value is not known yet; the smallest last.
    waiting: Vec<Heaps>,
}

impl HeapSearch {
    /// Of the table's quantity. What was found before an error is kept, so a second attempt goes further.
    pub(super) fn value(
        &mut self,
        heap: &Int,
        game: &Game,
        table: &Builder,
        meter: &mut Meter,
    ) -> Result<u32> {
        if 2 * self.bytes(0) > meter.budget().memory().into() {
            *self = Self::default();
        }
        let mut batch = table.batch(meter);
        let (mut calls, mut waiting, mut wanted) = (Vec::<Call>::new(), 0, Some(heap.clone()));
        loop {
            if let Some(value) = self.values.get(heap) {
                return Ok(*value);
            }
            if let Some(heap) = wanted.take() {
                batch.plain.calc.meter.report(
                    "searching the heaps in reach",
                    self.values.len() as u64,
                    None,
                );
                self.long_bytes += u128::from(heap.bits() / 64 * 8);
                let call = self.open(heap, waiting, game, table, &mut batch)?;
                waiting += call.waiting.len();
                calls.push(call);
            }
            let call = calls
                .last_mut()
                .expect("the first call stays until its heap has a value");
            match call.waiting.last().filter(|_| !call.options.is_decided()) {
                Some(leaves) => match self.value_of(leaves, table) {
                    Ok(value) => {
                        call.options.add(value);
                        call.waiting.pop();
                        waiting -= 1;
                    }
                    Err(unknown) => wanted = Some(unknown.clone()),
                },
                None => {
                    self.values
                        .insert(call.heap.clone(), call.options.finish()?);
                    waiting -= call.waiting.len();
                    calls.pop();
                }
            }
        }
    }

    fn bytes(&self, waiting: usize) -> u128 {
        BYTES_EACH * (self.values.len() + 2 * waiting) as u128 + self.long_bytes
    }

    /// Or else a heap that has no value yet. One that cancels needs a value too: the rule may fail there.
    fn value_of<'l>(
        &self,
        leaves: &'l Heaps,
        table: &Builder,
    ) -> std::result::Result<u32, &'l Int> {
        let start = if leaves.is_empty() {
            table.value_of(leaves)
        } else {
            0
        };
        leaves
            .groups()
            .iter()
            .try_fold(start, |total, crate::rule::Group { size, copies }| {
                let value = table
                    .known(size)
                    .or_else(|| self.values.get(size).copied())
                    .ok_or(size)?;
                Ok(if copies.is_odd() {
                    total ^ value
                } else {
                    total
                })
            })
    }

    fn open(
        &self,
        heap: Int,
        others_waiting: usize,
        game: &Game,
        table: &Builder,
        batch: &mut Batch,
    ) -> Result<Call> {
        let (mut options, mut waiting, mut listed) = (
            Options::new(table.quantity(), game.is_misere()),
            Vec::new(),
            0,
        );
        batch.plain.calc.tick(200)?;
        for shaped in table.clauses() {
            if let Some((pieces, modulus)) =
                optional(intervals_in_table(shaped, &heap, table, batch))?.flatten()
            {
                for piece in pieces {
                    batch
                        .plain
                        .calc
                        .tick(2 * (piece.end - piece.first) as u64)?;
                    let targets =
                        (piece.first..piece.end).filter(|&target| piece.allows(target, modulus));
                    targets.for_each(|target| options.add(table.values().get(target)));
                }
                continue;
            }
            game.rule.clause_moves(
                &shaped.clause,
                &heap,
                &mut batch.plain,
                &mut |evaluator, leaves| {
                    evaluator.calc.tick(60)?;
                    match self.value_of(&leaves, table) {
                        Ok(value) => options.add(value),
                        Err(_) => waiting.push(leaves),
                    }
                    listed += 1;
                    if listed > MOST_MOVES || others_waiting + waiting.len() > MOST_WAITING {
                        return Err(Error::limit("it reaches too many heaps to search"));
                    }
                    let long =
                        u128::from(heap.bits() / 64 * 8) * (others_waiting + waiting.len()) as u128;
                    let bytes = self.bytes(others_waiting + waiting.len()) + long;
                    evaluator
                        .calc
                        .meter
                        .budget()
                        .require_memory(bytes, "a search of the heaps in reach")
                        .map(|()| true)
                },
            )?;
        }
        waiting.sort_unstable_by(|a, b| b.groups().last().cmp(&a.groups().last()));
        Ok(Call {
            heap,
            options,
            waiting,
        })
    }
}

/// The moves of a clause as intervals with their modulus, if it has that shape and the table holds them all.
fn intervals_in_table(
    shaped: &Shaped,
    heap: &Int,
    table: &Builder,
    batch: &mut Batch,
) -> Result<Option<(Vec<Piece>, usize)>> {
    let (Some(Shape::Ranged(ranged)), Some(index)) = (&shaped.shape, heap.to_usize()) else {
        return Ok(None);
    };
    if ranged.splits() || index > usize::MAX / 8 {
        return Ok(None);
    }
    let enabled = shaped
        .guard
        .as_ref()
        .map(|guard| batch.truths(guard, index..index + 1))
        .transpose()?;
    let pieces = ranged.pieces(index..index + 1, enabled.as_deref(), batch)?;
    Ok(pieces
        .iter()
        .all(|piece| piece.end <= table.values().end())
        .then_some((pieces, ranged.modulus)))
}
