//! What the far stage hands to the near stage, for a run of heaps.

use std::ops::Range;

use smallvec::SmallVec;

use crate::table::shape::Piece;

/// Moves that take up to this much are a bit each in `Part::close`.
pub(super) const CLOSE: usize = 64;

#[derive(Default)]
pub(super) struct Part {
    pub(super) heaps: Range<usize>,
    /// For each heap, a few words with a bit for each value that a move is known to reach.
    pub(super) seen: Vec<u64>,
    /// For each heap, bit i is set if a listed move takes i + 1. Empty if no clause is listed.
    pub(super) close: Vec<u64>,
    /// Other moves to one unfinished heap, as (row, heap left), ascending.
    pub(super) singles: Vec<(u32, u32)>,
    /// All other moves, ascending by row.
    pub(super) sums: Vec<Sum>,
    /// For each source with a guard, the rows at which it applies.
    pub(super) enabled: Vec<Option<Vec<bool>>>,
    /// For each ranged source, the pieces of each heap in turn.
    pub(super) pieces: Vec<Vec<Piece>>,
}

/// A move whose value is `known`, xor the values of some unfinished heaps.
pub(super) struct Sum {
    pub(super) row: u32,
    pub(super) known: u32,
    pub(super) unfinished: SmallVec<[u32; 2]>,
}

impl Part {
    /// Shares `heaps` among about `count` parts, reusing their memory.
    pub(super) fn divide(parts: &mut Vec<Self>, heaps: Range<usize>, count: usize) {
        let rows = heaps.len().div_ceil(count).max(1);
        parts.resize_with(heaps.len().div_ceil(rows), Self::default);
        for (part, start) in parts.iter_mut().zip(heaps.clone().step_by(rows)) {
            part.heaps = start..heaps.end.min(start + rows);
        }
    }

    pub(super) fn clear(&mut self, words: usize) {
        self.seen.clear();
        self.seen.resize(words * self.heaps.len(), 0);
        self.close.clear();
        self.singles.clear();
        self.sums.clear();
        self.enabled.clear();
        self.pieces.clear();
    }

    #[inline(always)]
    pub(super) fn applies(&self, source: usize, row: usize) -> bool {
        self.enabled[source]
            .as_ref()
            .is_none_or(|enabled| enabled[row])
    }

    /// Adds what `other` found, in the rows that are enabled.
    pub(super) fn merge(&mut self, other: &Self, enabled: &[bool]) {
        let words = self.seen.len() / enabled.len();
        for (row, mask) in enabled
            .iter()
            .map(|&enabled| u64::from(enabled).wrapping_neg())
            .enumerate()
        {
            (row * words..(row + 1) * words)
                .for_each(|word| self.seen[word] |= other.seen[word] & mask);
        }
    }
}
