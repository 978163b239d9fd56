//! Steps and rays as they lie in one box.
//!
//! A set of values is some words in a row, in which bit v says whether v is a member.

use super::grid::{Cell, Extent, Numbers};
use super::shapes::{Ray, Step};

#[inline(always)]
pub(super) fn insert(set: &mut [u64], value: u32) {
    set[value as usize / 64] |= 1 << (value % 64);
}

/// A step that can be made somewhere in the box.
pub(super) struct Jump {
    /// How far back the cell lies that it reaches.
    pub(super) distance: usize,
    pub(super) stays_in_line: bool,
    least: Numbers,
    /// The first cell of the current stretch from which it can be made.
    pub(super) from: usize,
}

impl Jump {
    pub(super) fn new(step: &Step, extent: &Extent) -> Option<Self> {
        let mut axes = extent.axes.iter().zip(&step.least);
        axes.all(|(axis, least)| *least <= axis.last())
            .then_some(())?;
        let along_axes = extent.axes.iter().zip(&step.taken);
        let (_, across) = step.taken.split_last()?;
        Some(Self {
            distance: along_axes
                .map(|(axis, taken)| axis.stride * *taken as usize)
                .sum(),
            stays_in_line: across.iter().all(|taken| *taken == 0),
            least: step.least.clone(),
            from: 0,
        })
    }

    /// Prepares for a stretch of one line, which begins at the position `start`.
    pub(super) fn enter(&mut self, start: &[i64]) {
        let innermost = start.len() - 1;
        let fits = |slot: usize| start[slot] >= self.least[slot];
        self.from = if (0..innermost).all(fits) {
            (self.least[innermost] - start[innermost]).max(0) as usize
        } else {
            usize::MAX
        };
    }
}

/// The values that a ray reaches. From one cell it reaches all that it does from the cell before in its
/// direction, and one more, so one set serves each line in that direction.
pub(super) struct Trail {
    first: Jump,
    second: Jump,
    /// Two cells in a row in the ray's direction lie this far apart, so there are this many sets.
    pub(super) period: usize,
    sets: Vec<u64>,
    /// The set of the next cell.
    turn: usize,
}

impl Trail {
    /// The result is `None` if the ray never has two moves in the box. It has no sets until it is widened.
    pub(super) fn new(ray: &Ray, extent: &Extent) -> Option<Self> {
        let first = Jump::new(&ray.first, extent)?;
        let second = Jump::new(&ray.first.extended(&ray.direction), extent)?;
        Some(Self {
            period: second.distance - first.distance,
            first,
            second,
            sets: Vec::new(),
            turn: 0,
        })
    }

    pub(super) fn widen(&mut self, words: usize) {
        let mut sets = vec![0; self.period * words];
        let old_sets = self.sets.chunks((self.sets.len() / self.period).max(1));
        for (new, old) in sets.chunks_mut(words).zip(old_sets) {
            new[..old.len()].copy_from_slice(old);
        }
        self.sets = sets;
    }

    pub(super) fn enter(&mut self, start: &[i64], index: usize) {
        self.first.enter(start);
        self.second.enter(start);
        self.turn = index % self.period;
    }

    /// Adds what the ray reaches from the next cell, which has this place in the stretch and follows all of `known`.
    /// It does no harm to start a new stretch with the same cell.
    #[inline(always)]
    pub(super) fn add_to<C: Cell>(&mut self, reached: &mut [u64], place: usize, known: &[C]) {
        let words = reached.len();
        let set = &mut self.sets[self.turn * words..][..words];
        self.turn = if self.turn + 1 == self.period {
            0
        } else {
            self.turn + 1
        };
        if place < self.first.from {
            return;
        }
        if place < self.second.from {
            set.fill(0);
        }
        insert(set, known[known.len() - self.first.distance].into());
        for (reached, word) in reached.iter_mut().zip(set) {
            *reached |= *word;
        }
    }
}
