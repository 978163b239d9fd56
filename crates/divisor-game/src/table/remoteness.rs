//! The fast way to a table of remoteness, for a game that never splits.
//!
//! Each heap is held as its rank: how much the player who can move there likes it, with the best
//! lowest. So a heap's remoteness follows from the least rank among its options, and vector
//! instructions find that for a set of amounts or an interval. All other moves are listed in batches.

use std::ops::Range;

use super::batch::{Batch, Frame};
use super::decline::{Declined, Fast, Halt, unless_declined};
use super::room::{bytes_of, make_room};
use super::shape::{Amounts, Piece, Shape, ShapedClause};
use super::store::Store;
use super::vector::vectorised;
use crate::game::{Convention, Outcome};
use crate::rule::Clause;
use crate::work::{Budget, Reservation, allowance};

/// The most heaps whose moves are listed in one go.
const MAX_BLOCK: usize = 1024;

/// The heaps of a group take the amounts from this on side by side. Smaller amounts are bits of a word.
const GROUP: usize = 64;

/// With more moves than this within one block, the table is left to the plain engine.
const MAX_WAITING: usize = 1 << 20;

/// The work on each heap, on each listed move, and on each one that waits.
const WORK_PER_HEAP: usize = 6;
const WORK_PER_LISTED: usize = 2;
const WORK_PER_WAITING: usize = 10;

/// This many ranks are compared in one unit of work.
const RANKS_PER_UNIT: usize = 8;

const WHAT: &str = "a table of remoteness";

/// The length of the game after a move to a heap, that move included. For a move that loses, it is
/// complemented, so that all wins come first, the shortest of them first, and then the longest loss.
type Rank = u32;

/// This is a loss after no moves, which every true move beats.
const NO_MOVE: Rank = !0;

/// A longer game has no rank.
const MAX_LENGTH: usize = (1 << 31) - 2;

#[inline(always)]
fn rank_of(remoteness: u32, convention: Convention) -> Rank {
    match convention.outcome_of_length(remoteness) {
        Outcome::Lost => remoteness + 1,
        Outcome::Won => !(remoteness + 1),
    }
}

/// The remoteness of a heap whose best option has this rank.
#[inline(always)]
fn remoteness_by(best: Rank) -> u32 {
    best.min(!best)
}

pub(super) struct Lengths {
    convention: Convention,
    uses_shapes: bool,
    /// The heap of the first rank.
    first: usize,
    /// The ranks of the heaps that the store holds. For those of the current block, the best so far
    /// among their options.
    ranks: Vec<Rank>,
    /// The amounts of each clause that takes from a set, for the heaps below `amounts_end`.
    amounts: Vec<Option<Amounts>>,
    amounts_end: usize,
    block: usize,
    /// For each heap of the block, bit i is set if a listed move takes i + 1.
    close: Vec<u64>,
    waiting: Vec<WaitingMove>,
    memory: Reservation,
}

/// Any other listed move that stays within the block, between two of its rows.
#[derive(Clone, Copy)]
struct WaitingMove {
    from: u16,
    to: u16,
}

/// The moves of a block that are not listed.
struct Shaped<'s> {
    sets: Vec<&'s Amounts>,
    /// For each clause of intervals, the pieces of each heap in turn.
    intervals: Vec<Vec<Piece>>,
}

impl Lengths {
    pub(super) fn new(convention: Convention, uses_shapes: bool, budget: &Budget) -> Self {
        Self {
            convention,
            uses_shapes,
            first: 0,
            ranks: Vec::new(),
            amounts: Vec::new(),
            amounts_end: 0,
            block: 16,
            close: Vec::new(),
            waiting: Vec::new(),
            memory: budget.reservation(),
        }
    }

    /// Adds some of the heaps below `end` to the store, which holds at least two groups already.
    /// Their amounts must have been listed.
    pub(super) fn advance(
        &mut self,
        clauses: &[ShapedClause],
        store: &mut Store,
        end: usize,
        batch: &mut Batch,
    ) -> Fast<()> {
        self.follow(store, end, batch.meter().budget())?;
        let pause = batch.meter().spent() + allowance::TABLE_BATCH;
        let mut fresh = Vec::new();
        while store.end() < end && batch.meter().spent() < pause {
            if store.largest() as usize + MAX_BLOCK > MAX_LENGTH {
                return Err(Declined::NotAMachineInteger.into());
            }
            let before = batch.meter().spent();
            let heaps = store.end()..end.min(store.end() + self.block);
            fresh.clear();
            self.compute(clauses, heaps, &mut fresh, batch)?;
            let budget = batch.meter().budget();
            store.extend(&fresh, budget).map_err(Halt::Stopped)?;
            self.block = if batch.meter().spent() - before < allowance::KERNEL_BLOCK {
                (2 * self.block).min(MAX_BLOCK)
            } else {
                self.block.div_ceil(2)
            };
        }
        Ok(())
    }

    /// Makes the ranks those of the store's heaps, with room up to `end`. The plain engine needs no
    /// ranks, so it takes over before they leave the store short of memory.
    fn follow(&mut self, store: &Store, end: usize, budget: &Budget) -> Fast<()> {
        let forgotten = store.first() - self.first;
        self.ranks.drain(..forgotten.min(self.ranks.len()));
        self.first = store.first();
        let length = end - self.first;
        let own = u128::from(self.memory.bytes());
        if 3 * bytes_of::<Rank>(length) > own + u128::from(budget.free_memory()) {
            return Err(Declined::NoFastForm.into());
        }
        make_room(&mut self.ranks, length, &mut self.memory, WHAT)?;
        let missing = self.first + self.ranks.len()..store.end();
        let rank = |heap| rank_of(store.get(heap), self.convention);
        self.ranks.extend(missing.map(rank));
        Ok(())
    }

    /// Writes out the sets that these heaps take from, unless that has been done.
    pub(super) fn list_amounts(
        &mut self,
        clauses: &[ShapedClause],
        Range { start, end }: Range<usize>,
        batch: &mut Batch,
    ) -> Fast<()> {
        if end <= self.amounts_end {
            return Ok(());
        }
        self.amounts.clear();
        for clause in clauses {
            self.amounts.push(match &clause.shape {
                Some(Shape::Subtraction(set)) if self.uses_shapes => {
                    unless_declined(set.list(start, end - 1, &mut batch.plain))?
                }
                _ => None,
            });
        }
        self.amounts_end = end;
        Ok(())
    }

    /// Appends the remoteness of each of `heaps` to `fresh`.
    fn compute(
        &mut self,
        clauses: &[ShapedClause],
        heaps: Range<usize>,
        fresh: &mut Vec<u32>,
        batch: &mut Batch,
    ) -> Fast<()> {
        self.ranks.resize(heaps.end - self.first, NO_MOVE);
        self.close.clear();
        self.close.resize(heaps.len(), 0);
        self.waiting.clear();
        let amounts = std::mem::take(&mut self.amounts);
        let mut shaped = Shaped {
            sets: Vec::new(),
            intervals: Vec::new(),
        };
        for (clause, amounts) in clauses.iter().zip(&amounts) {
            let guard = clause.guard.as_ref();
            match (&clause.shape, amounts) {
                (_, Some(amounts)) if holds_for_all(clause, heaps.clone(), batch)? => {
                    shaped.sets.push(amounts)
                }
                (Some(Shape::Interval(interval)), _)
                    if self.uses_shapes && interval.modulus() == 1 =>
                {
                    let enabled = guard.map(|guard| batch.truths(guard, heaps.clone()));
                    let enabled = enabled.transpose()?;
                    let pieces = interval.pieces(heaps.clone(), enabled.as_deref(), batch)?;
                    shaped.intervals.push(pieces);
                }
                _ => self.list(&clause.clause, heaps.clone(), batch)?,
            }
        }
        batch.tick(shaped.work(&heaps) + (WORK_PER_WAITING * self.waiting.len()) as u64)?;
        self.waiting.sort_unstable_by_key(|waiting| waiting.from);
        vectorised!(batch.level, self.settle(heaps, &shaped, fresh));
        self.amounts = amounts;
        Ok(())
    }

    /// Takes in the moves to earlier blocks, and notes the others.
    fn list(&mut self, clause: &Clause, heaps: Range<usize>, batch: &mut Batch) -> Fast<()> {
        if clause.result.is_list() {
            return Err(Declined::NoFastForm.into());
        }
        let (start, first) = (heaps.start, self.first);
        batch.bindings(
            &clause.steps,
            &Frame::of_heaps(heaps),
            &mut |batch, frame| {
                let sizes = batch.column(&clause.result, frame)?.to_vec(frame.rows);
                let heaps = frame.heaps().to_vec(frame.rows);
                batch.tick((WORK_PER_LISTED * frame.rows) as u64)?;
                let length = self.waiting.len() + frame.rows;
                if length > MAX_WAITING {
                    return Err(Declined::TooManyWaitingMoves.into());
                }
                make_room(&mut self.waiting, length, &mut self.memory, WHAT)?;
                let (known, best) = self.ranks.split_at_mut(start - first);
                for (heap, size) in heaps.into_iter().zip(sizes) {
                    // A negative size is no move.
                    let Ok(size) = usize::try_from(size) else {
                        continue;
                    };
                    let row = heap as usize - start;
                    if size < start {
                        best[row] = best[row].min(known[size - first]);
                        continue;
                    }
                    match (heap as usize).saturating_sub(size) {
                        0 => return Err(Declined::MoveDoesNotShrink.into()),
                        taken @ 1..=GROUP => self.close[row] |= 1 << (taken - 1),
                        taken => self.waiting.push(WaitingMove {
                            from: row as u16,
                            to: (row - taken) as u16,
                        }),
                    }
                }
                Ok(())
            },
        )
    }

    /// Goes through the block in order, and turns the best option of each heap into its own rank.
    #[inline(always)]
    fn settle(&mut self, heaps: Range<usize>, shaped: &Shaped, fresh: &mut Vec<u32>) {
        let first = self.first;
        let ranks = self.ranks.as_mut_slice();
        let small_amounts = shaped.small_amounts();
        let mut waiting = self.waiting.iter().peekable();
        for (row, heap) in heaps.clone().enumerate() {
            if row % GROUP == 0 {
                for set in &shaped.sets {
                    take_large_amounts(set, heap..heaps.end.min(heap + GROUP), ranks, first);
                }
            }
            let place = heap - first;
            let mut best = ranks[place];
            let mut close = self.close[row] | small_amounts;
            while close != 0 {
                best = best.min(ranks[place - 1 - close.trailing_zeros() as usize]);
                close &= close - 1;
            }
            while let Some(next) = waiting.next_if(|next| usize::from(next.from) == row) {
                best = best.min(ranks[place - row + usize::from(next.to)]);
            }
            for pieces in &shaped.intervals {
                let each = pieces.len() / heaps.len();
                for piece in pieces[row * each..][..each]
                    .iter()
                    .filter(|piece| !piece.is_empty())
                {
                    for &rank in &ranks[piece.first - first..piece.end - first] {
                        best = best.min(rank);
                    }
                }
            }
            let remoteness = remoteness_by(best);
            fresh.push(remoteness);
            ranks[place] = rank_of(remoteness, self.convention);
        }
    }
}

impl Shaped<'_> {
    /// Bit i is set if a set has the amount i + 1. The first heaps are past, so all can take these.
    fn small_amounts(&self) -> u64 {
        let small = |set: &&Amounts| {
            let amounts = set.ascending.iter().take_while(|amount| **amount < GROUP);
            amounts.fold(0, |bits, amount| bits | 1 << (amount - 1))
        };
        self.sets.iter().map(small).fold(0, |all, bits| all | bits)
    }

    /// The work of settling these heaps.
    fn work(&self, heaps: &Range<usize>) -> u64 {
        let in_reach = |set: &&Amounts| set.ascending.partition_point(|amount| *amount < heaps.end);
        let amounts = self.sets.iter().map(in_reach).sum::<usize>() as u64;
        let pieces = self.intervals.iter().flatten();
        let spanned: u64 = pieces
            .map(|piece| piece.end.saturating_sub(piece.first) as u64)
            .sum();
        let rows = heaps.len() as u64;
        let each = WORK_PER_HEAP as u64 + u64::from(self.small_amounts().count_ones());
        rows * each + (rows * amounts + spanned) / RANKS_PER_UNIT as u64
    }
}

fn holds_for_all(clause: &ShapedClause, heaps: Range<usize>, batch: &mut Batch) -> Fast<bool> {
    let Some(guard) = &clause.guard else {
        return Ok(true);
    };
    Ok(!batch.truths(guard, heaps)?.contains(&false))
}

/// Takes in the moves of a group that leave it. The first of `ranks` is that of the heap `first`.
#[inline(always)]
fn take_large_amounts(set: &Amounts, group: Range<usize>, ranks: &mut [Rank], first: usize) {
    let (known, rest) = ranks.split_at_mut(group.start - first);
    let best = &mut rest[..group.len()];
    let small = set.ascending.partition_point(|amount| *amount < GROUP);
    for &amount in &set.ascending[small..] {
        let first_taker = group.start.max(amount + set.least_left);
        if first_taker >= group.end {
            break;
        }
        let options = &known[first_taker - amount - first..];
        for (best, &option) in best[first_taker - group.start..].iter_mut().zip(options) {
            *best = option.min(*best);
        }
    }
}
