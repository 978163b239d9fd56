//! Rows of variable values, over which an expression is evaluated at once.

use std::ops::Range;

use smallvec::SmallVec;

use super::columns::Column;
use crate::rule::HEAP_SLOT;
use crate::table::vector::{Level, vectorised};

/// The rows of a full frame. A few columns of them fit the level 1 cache.
pub(super) const ROWS: usize = 1024;

/// Where fewer than one row in this many passes a condition, runs of this many are skipped whole.
const RARE: usize = 16;

/// The value of each variable in scope, for each of at least one row.
#[derive(Clone)]
pub(in crate::table) struct Frame {
    pub(in crate::table) rows: usize,
    pub(super) slots: SmallVec<[Column; 4]>,
    /// For a fold, the row of the outer frame that each row adds to.
    pub(super) origin: Column,
    /// Whether the rows are consecutive heaps, ascending.
    pub(in crate::table) consecutive: bool,
}

impl Frame {
    pub(in crate::table) fn of_heaps(heaps: Range<usize>) -> Self {
        Self {
            rows: heaps.len(),
            slots: [Column::counting(heaps)].into_iter().collect(),
            origin: Column::Same(0),
            consecutive: true,
        }
    }

    pub(in crate::table) fn heaps(&self) -> &Column {
        &self.slots[HEAP_SLOT]
    }

    /// This frame with a new innermost variable.
    pub(super) fn with(mut self, slot: usize, column: Column) -> Self {
        self.slots.resize(slot, Column::Same(0));
        self.slots.push(column);
        self
    }

    pub(super) fn mapped(&self, rows: usize, map: impl Fn(&Column) -> Column) -> Self {
        Self {
            rows,
            slots: self.slots.iter().map(&map).collect(),
            origin: map(&self.origin),
            consecutive: false,
        }
    }

    pub(super) fn gathered(&self, rows: &[u32]) -> Self {
        self.mapped(rows.len(), |column| column.gathered(rows))
    }

    /// The rows in which `truth` is as `wanted`.
    pub(super) fn rows_where(&self, truth: &Column, wanted: bool) -> Vec<u32> {
        match truth {
            Column::Same(value) if (*value != 0) == wanted => (0..self.rows as u32).collect(),
            Column::Same(_) => Vec::new(),
            Column::Each(values) => {
                // Every row is written, and overwritten if it is not wanted. That needs no branch.
                let mut rows = vec![0; self.rows + 1];
                let mut kept = 0;
                for (row, value) in values.iter().enumerate() {
                    rows[kept] = row as u32;
                    kept += usize::from((*value != 0) == wanted);
                }
                rows.truncate(kept);
                rows
            }
        }
    }

    /// The number of rows in which `truth` holds.
    pub(super) fn count_where(&self, truth: &Column, level: Level) -> usize {
        match truth {
            Column::Same(0) => 0,
            Column::Same(_) => self.rows,
            Column::Each(values) => vectorised!(level, {
                let mut count = 0;
                for value in values.iter() {
                    count += usize::from(*value != 0);
                }
                count
            }),
        }
    }

    /// The rows in which `truth` holds, if there are any.
    pub(in crate::table) fn filtered(&self, truth: &Column, level: Level) -> Option<Self> {
        let passing = self.count_where(truth, level);
        if passing == 0 {
            None
        } else if passing == self.rows {
            Some(self.clone())
        } else if let Column::Each(values) = truth
            && passing * RARE < self.rows
        {
            Some(self.gathered(&rare_rows(values, passing)))
        } else {
            Some(self.gathered(&self.rows_where(truth, true)))
        }
    }
}

/// The `count` rows whose value is not 0.
fn rare_rows(values: &[i64], count: usize) -> Vec<u32> {
    let mut rows = vec![0; count + 1];
    let mut kept = 0;
    for (index, run) in values.chunks(RARE).enumerate() {
        if run.iter().fold(0, |any, value| any | value) == 0 {
            continue;
        }
        for (offset, value) in run.iter().enumerate() {
            rows[kept] = (index * RARE + offset) as u32;
            kept += usize::from(*value != 0);
        }
    }
    rows.truncate(kept);
    rows
}
