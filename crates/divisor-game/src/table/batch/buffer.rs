//! Memory for the values of a column. A column lives for one operation or a few, and to allocate and
//! clear its memory each time would take as long as to fill it.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use super::frame::ROWS;

/// A thread keeps at most this many buffers, of at most two frames each, which is a quarter of a MiB.
const MAX_SPARE: usize = 16;

thread_local! {
    static SPARE: RefCell<Vec<Vec<i64>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Debug)]
pub(super) struct Buffer {
    /// These are never shortened, so that a longer column need not clear them again.
    cells: Vec<i64>,
    rows: usize,
}

impl Buffer {
    /// A buffer whose values are left over from an earlier column. The caller overwrites them all.
    pub(super) fn to_overwrite(rows: usize) -> Self {
        let mut cells = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        if cells.len() < rows {
            cells = vec![0; rows.max(ROWS)];
        }
        Self { cells, rows }
    }
}

impl From<Vec<i64>> for Buffer {
    fn from(cells: Vec<i64>) -> Self {
        let rows = cells.len();
        Self { cells, rows }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let is_worth_keeping = self.cells.len() >= ROWS && self.cells.capacity() <= 2 * ROWS;
        SPARE.with_borrow_mut(|spare| {
            if is_worth_keeping && spare.len() < MAX_SPARE {
                spare.push(std::mem::take(&mut self.cells));
            }
        });
    }
}

impl Deref for Buffer {
    type Target = [i64];

    #[inline(always)]
    fn deref(&self) -> &[i64] {
        &self.cells[..self.rows]
    }
}

impl DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [i64] {
        &mut self.cells[..self.rows]
    }
}
