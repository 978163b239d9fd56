//! Listed moves that leave several heaps.

use std::hint::select_unpredictable;

use super::finished::is_unpaired;
use super::{EqualHeaps, Sink};
use crate::arith::Int;
use crate::rule::{Expr, Function, Heaps, Op};
use crate::table::batch::{Batch, Column, Frame};
use crate::table::decline::{Declined, Fast};
use crate::table::store::with_lookup;

/// The work on a move that leaves several sizes, beside a unit for each of them.
const WORK_PER_SUM: usize = 2;

/// The value that stands for a move with a size that the store does not hold. True values are below 2^32.
const UNKNOWN: u64 = 1 << 32;

impl Sink<'_> {
    /// Adds one move for each row. The values are added column by column, and only the rows with a
    /// size that the store does not hold go one by one.
    pub(super) fn unequal_heaps(
        &mut self,
        columns: &[EqualHeaps<Vec<i64>>],
        frame: &Frame,
        batch: &mut Batch,
    ) -> Fast<()> {
        batch.tick((frame.rows * (WORK_PER_SUM + columns.len())) as u64)?;
        let store = self.store;
        let held = store.first() as i64..store.end() as i64;
        let mut sums = vec![0; frame.rows];
        for heaps in columns {
            let groups = heaps.size.iter().zip(&heaps.copies);
            with_lookup!(store, get => for (sum, (&size, &copies)) in sums.iter_mut().zip(groups) {
                if held.contains(&size) {
                    *sum ^= select_unpredictable(is_unpaired(copies), u64::from(get(size as usize)), 0);
                } else {
                    *sum |= UNKNOWN;
                }
            });
        }
        let heaps: &Column = frame.heaps();
        for (row, sum) in sums.into_iter().enumerate() {
            let heap = heaps.at(row) as usize;
            match u32::try_from(sum) {
                Ok(value) => self.mark(heap - self.part.heaps.start, value),
                Err(_) => {
                    let at_row = |heaps: &EqualHeaps<Vec<i64>>| EqualHeaps {
                        size: heaps.size[row],
                        copies: heaps.copies[row],
                    };
                    self.any_sum(heap, columns.iter().map(at_row))?;
                }
            }
        }
        Ok(())
    }

    /// Adds one move, if it is legal.
    pub(super) fn any_sum(
        &mut self,
        heap: usize,
        left: impl Iterator<Item = EqualHeaps<i64>> + Clone,
    ) -> Fast<()> {
        let present = left.filter(|heaps| heaps.copies > 0);
        // A negative size is no move.
        if present.clone().any(|heaps| heaps.size < 0) {
            return Ok(());
        }
        if present.clone().any(|heaps| heaps.size >= heap as i64) {
            return Err(Declined::MoveDoesNotShrink.into());
        }
        let unpaired = present.filter(|heaps| heaps.copies % 2 == 1);
        self.sum(heap, unpaired.map(|heaps| heaps.size as usize));
        Ok(())
    }

    /// Adds one move for each row, where the result is a list of no fixed length.
    pub(super) fn any_lists(
        &mut self,
        result: &Expr,
        frame: &Frame,
        batch: &mut Batch,
    ) -> Fast<()> {
        if let (Op::Call(Function::Range), [start, stop, step]) = result.parts() {
            return self.ranges([start, stop, step], frame, batch);
        }
        for row in 0..frame.rows {
            batch.load_row(frame, row);
            let Some(left) = batch.plain.leaves(result)? else {
                continue;
            };
            let heap = frame.heaps().at(row);
            if left.largest().is_some_and(|size| *size >= Int::Small(heap)) {
                return Err(Declined::MoveDoesNotShrink.into());
            }
            self.plain_move(heap as usize, &left)?;
        }
        Ok(())
    }

    /// Adds one move for each row, which leaves the heaps of a range.
    fn ranges(
        &mut self,
        [start, stop, step]: [&Expr; 3],
        frame: &Frame,
        batch: &mut Batch,
    ) -> Fast<()> {
        let starts = batch.column(start, frame)?;
        let stops = batch.column(stop, frame)?;
        let steps = batch.column(step, frame)?;
        for row in 0..frame.rows {
            let heap = frame.heaps().at(row) as usize;
            let start = starts.at(row);
            let step = steps.at(row);
            let length = Batch::range_length(start, stops.at(row), step)?;
            // So many different sizes cannot all be those of smaller heaps.
            if length > heap {
                return Err(Declined::NoFastForm.into());
            }
            batch.tick((WORK_PER_SUM * (1 + length)) as u64)?;
            let size = |index| start + step * index;
            let store = self.store;
            let held = store.first() as i64..store.end() as i64;
            if length > 0 && held.contains(&start) && held.contains(&size(length as i64 - 1)) {
                let sizes = (0..length as i64).map(|index| size(index) as usize);
                let value = with_lookup!(store, get => sizes.fold(0, |sum, size| sum ^ get(size)));
                self.mark(heap - self.part.heaps.start, value);
                self.require_room()?;
                continue;
            }
            let one_heap = |index| EqualHeaps {
                size: size(index),
                copies: 1,
            };
            self.any_sum(heap, (0..length as i64).map(one_heap))?;
            self.require_room()?;
        }
        Ok(())
    }

    /// Adds a legal move that the plain evaluator has listed.
    pub(super) fn plain_move(&mut self, heap: usize, left: &Heaps) -> Fast<()> {
        if left.is_empty() {
            // Heap 0 has the value of the end of the game, in either convention.
            self.sum(heap, std::iter::once(0));
        } else {
            self.sum(heap, left.unpaired().filter_map(Int::to_usize));
        }
        self.require_room()
    }
}
