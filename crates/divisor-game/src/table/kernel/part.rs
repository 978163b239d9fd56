//! What the far stage hands to the near stage, for a run of heaps. Each heap has one row.

use std::ops::Range;

use smallvec::SmallVec;

use crate::error::Result;
use crate::table::room::bytes_of;
use crate::table::shape::Piece;
use crate::work::{Budget, Reservation};

pub(super) struct Part {
    pub(super) heaps: Range<usize>,
    /// For each heap, a few words with a bit for each value that a move is known to reach.
    pub(super) seen: Vec<u64>,
    /// For each heap, bit i is set if a move takes i + 1. It is empty unless a clause is listed or takes digits.
    pub(super) close: Vec<u64>,
    /// The other moves that leave one unfinished heap, ascending by row.
    pub(super) singles: Vec<WaitingSingle>,
    /// All other moves, ascending by row.
    pub(super) sums: Vec<WaitingSum>,
    /// For each source with a guard, the rows at which it applies.
    pub(super) enabled: Vec<Option<Vec<bool>>>,
    /// For each source of intervals or splits, the pieces of each heap in turn.
    pub(super) pieces: Vec<Vec<Piece>>,
    /// The heaps of all the sums that have too many to hold them inline.
    spilled_heaps: usize,
    /// The charge for the waiting moves. The plan pays for all that has a fixed size for each heap.
    memory: Reservation,
}

/// A move that leaves one heap, which has no value yet.
#[derive(Clone, Copy)]
pub(super) struct WaitingSingle {
    pub(super) row: u32,
    pub(super) left: u32,
}

/// A move whose value is `known`, xor the values of some unfinished heaps.
pub(super) struct WaitingSum {
    pub(super) row: u32,
    pub(super) known: u32,
    pub(super) unfinished: SmallVec<[u32; 2]>,
}

/// Where a part holds the pieces of one source.
#[derive(Clone, Copy)]
pub(super) struct PieceSource {
    pub(super) source: usize,
    pub(super) modulus: usize,
    pub(super) pieces_per_heap: usize,
}

impl Part {
    pub(super) fn new(heaps: Range<usize>, budget: &Budget) -> Self {
        Self {
            heaps,
            seen: Vec::new(),
            close: Vec::new(),
            singles: Vec::new(),
            sums: Vec::new(),
            enabled: Vec::new(),
            pieces: Vec::new(),
            spilled_heaps: 0,
            memory: budget.reservation(),
        }
    }

    /// Shares `heaps` among about `count` parts, reusing their memory.
    pub(super) fn divide(
        parts: &mut Vec<Self>,
        heaps: Range<usize>,
        count: usize,
        budget: &Budget,
    ) {
        let rows = heaps.len().div_ceil(count).max(1);
        parts.resize_with(heaps.len().div_ceil(rows), || Self::new(0..0, budget));
        for (part, start) in parts.iter_mut().zip(heaps.clone().step_by(rows)) {
            part.heaps = start..heaps.end.min(start + rows);
        }
    }

    pub(super) fn clear(&mut self, words: usize) {
        let rows = self.heaps.len();
        // A part that once held a whole block gives back what its share does not need.
        self.seen.clear();
        self.seen.shrink_to(2 * words * rows);
        self.seen.resize(words * rows, 0);
        self.close.clear();
        self.close.shrink_to(2 * rows);
        self.singles.clear();
        self.sums.clear();
        self.spilled_heaps = 0;
        self.enabled.clear();
        self.pieces.clear();
    }

    #[inline(always)]
    pub(super) fn applies(&self, source: usize, row: usize) -> bool {
        self.enabled[source]
            .as_ref()
            .is_none_or(|enabled| enabled[row])
    }

    #[inline(always)]
    pub(super) fn pieces_of(&self, source: &PieceSource, row: usize) -> &[Piece] {
        &self.pieces[source.source][row * source.pieces_per_heap..][..source.pieces_per_heap]
    }

    #[inline(always)]
    pub(super) fn add_sum(&mut self, sum: WaitingSum) {
        if sum.unfinished.spilled() {
            self.spilled_heaps += sum.unfinished.capacity();
        }
        self.sums.push(sum);
    }

    pub(super) fn waiting_moves(&self) -> usize {
        self.singles.len() + self.sums.len()
    }

    /// Charges the moves that wait so far. They are added at most a frame at a time.
    pub(super) fn charge_waiting_moves(&mut self) -> Result<()> {
        let bytes = bytes_of::<WaitingSingle>(self.singles.capacity())
            + bytes_of::<WaitingSum>(self.sums.capacity())
            + bytes_of::<u32>(self.spilled_heaps);
        self.memory.cover(bytes, "the list of moves")
    }

    /// Adds the values that `other` has seen and its close moves, in the rows that are enabled.
    pub(super) fn merge(&mut self, other: &Self, enabled: &[bool]) {
        let words = self.seen.len() / enabled.len();
        for (row, &enabled) in enabled.iter().enumerate() {
            let mask = u64::from(enabled).wrapping_neg();
            for word in row * words..(row + 1) * words {
                self.seen[word] |= other.seen[word] & mask;
            }
        }
        if !other.close.is_empty() {
            self.close.resize(enabled.len(), 0);
            for ((close, more), &enabled) in self.close.iter_mut().zip(&other.close).zip(enabled) {
                *close |= more & u64::from(enabled).wrapping_neg();
            }
        }
    }
}
