//! What a kernel is asked to do, and the sizes in which it does that.

use crate::game::{Convention, Nimber};
use crate::table::vector::Level;
use crate::work::Budget;

/// A move that takes at most this much is close. The close moves of a heap are the bits of one word.
pub(super) const CLOSE: usize = 64;

/// The request that a kernel serves.
#[derive(Clone, Copy)]
pub(in crate::table) struct Setting {
    /// The last heap to compute.
    pub(in crate::table) horizon: usize,
    /// Whether values are only 0 and 1.
    pub(in crate::table) outcomes: bool,
    pub(in crate::table) convention: Convention,
    /// Whether to use the shapes of the clauses, or to list the moves of each.
    pub(in crate::table) uses_shapes: bool,
    pub(in crate::table) level: Level,
    pub(in crate::table) stride: Stride,
}

impl Setting {
    /// What the table holds for a heap whose options have this mex.
    #[inline(always)]
    pub(super) fn value(&self, mex: Nimber, has_move: bool) -> Nimber {
        if !has_move {
            self.convention.end_value()
        } else if self.outcomes {
            mex.min(Nimber(1))
        } else {
            mex
        }
    }
}

/// The most heaps that a table adds before it returns to its caller, give or take a block. It is a
/// power of two.
#[derive(Clone, Copy)]
pub(in crate::table) struct Stride(usize);

impl Stride {
    /// A table with a window holds a few strides beside it, so they are short where memory is.
    pub(in crate::table) fn within(budget: &Budget) -> Self {
        let heaps = (budget.memory() / 64).clamp(1 << 8, 1 << 20);
        Self(1 << heaps.ilog2())
    }

    pub(in crate::table) fn heaps(self) -> usize {
        self.0
    }

    pub(in crate::table) fn max_block(self) -> usize {
        self.0 / 8
    }

    /// No kernel looks further back than this on its own account.
    pub(in crate::table) fn max_lag(self) -> usize {
        2 * self.max_block()
    }
}

/// The sizes on which the far stage and the near stage agree.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The words in a row of seen values.
    pub(super) words: usize,
    /// The most heaps in a block. It is a power of two.
    pub(super) block: usize,
    /// The first value for which a new plan is needed.
    pub(super) capacity: u64,
    /// The fewest heaps over which the fixed costs of a part are spread well.
    pub(super) min_part: usize,
}

impl Layout {
    /// A move that takes this much or more leaves a heap that the far stage can read.
    pub(super) fn lag(&self) -> usize {
        (2 * self.block).max(CLOSE)
    }

    pub(super) fn max_parts(&self, rows: usize) -> usize {
        (rows / self.min_part).clamp(1, 16)
    }
}

/// The sizes at which one technique works best.
pub(super) struct Sizes {
    pub(super) max_block: usize,
    pub(super) min_part: usize,
}
