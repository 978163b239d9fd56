//! Listed moves that leave only heaps which the store holds. Nothing waits, so they go column by
//! column, with no branch for each move.

use super::{EqualHeaps, Sink};
use crate::table::batch::{Batch, Column, Frame};
use crate::table::decline::Fast;
use crate::table::store::{Store, with_lookup};
use crate::table::vector::{Level, vectorised};

impl Sink<'_> {
    /// Adds one move for each row, if they all leave finished heaps. Returns whether they do.
    pub(super) fn finished_heaps(
        &mut self,
        left: &[EqualHeaps<Column>],
        frame: &Frame,
        batch: &mut Batch,
    ) -> Fast<bool> {
        let level = batch.level;
        let store = self.store;
        if !left
            .iter()
            .all(|heaps| holds_all(store, &heaps.size, level))
        {
            return Ok(false);
        }
        batch.tick((frame.rows * left.len()) as u64)?;
        if let [only] = left
            && let (Column::Each(sizes), &Column::Same(copies)) = (&only.size, &only.copies)
            && is_unpaired(copies)
        {
            // The value of one heap is marked as it is looked up, in one pass.
            with_lookup!(store, get => {
                let values = sizes.iter().map(move |&size| get(size as usize));
                self.mark_all(values, store.largest(), frame, level);
            });
            return Ok(true);
        }
        let mut sums = vec![0; frame.rows];
        for heaps in left {
            add_values(&mut sums, heaps, store);
        }
        let bound = sums.iter().fold(0, |all, sum| all | sum);
        self.mark_all(sums.iter().copied(), bound, frame, level);
        Ok(true)
    }

    /// Marks a value for each row. None is above `bound`.
    #[inline(always)]
    fn mark_all(
        &mut self,
        values: impl Iterator<Item = u32>,
        bound: u32,
        frame: &Frame,
        level: Level,
    ) {
        let start = self.part.heaps.start;
        let first_row = frame.heaps().at(0) as usize - start;
        let words = self.words;
        let bound = bound as usize;
        let seen = self.part.seen.as_mut_slice();
        match frame.heaps() {
            Column::Same(_) if bound < 64 => {
                let add = |bits: u64, value: u32| bits | 1 << (value % 64);
                seen[first_row * words] |= vectorised!(level, values.fold(0, add));
            }
            Column::Same(_) if bound < 64 * words => {
                let seen = &mut seen[first_row * words..];
                vectorised!(
                    level,
                    for value in values {
                        seen[value as usize / 64] |= 1 << (value % 64);
                    }
                );
            }
            _ if frame.consecutive && words == 1 && bound < 64 => {
                vectorised!(
                    level,
                    for (seen, value) in seen[first_row..].iter_mut().zip(values) {
                        *seen |= 1 << (value % 64);
                    }
                );
            }
            Column::Each(heaps) if bound < 64 * words => {
                vectorised!(
                    level,
                    for (&heap, value) in heaps.iter().zip(values) {
                        let word = (heap as usize - start) * words + value as usize / 64;
                        seen[word] |= 1 << (value % 64);
                    }
                );
            }
            heaps => {
                for (row, value) in values.enumerate() {
                    self.mark(heaps.at(row) as usize - start, value);
                }
            }
        }
    }
}

fn holds_all(store: &Store, sizes: &Column, level: Level) -> bool {
    let first = store.first() as i64;
    let last = store.end() as i64 - 1;
    let bounds = sizes.bounds();
    if first <= bounds.least && bounds.greatest <= last {
        return true;
    }
    let Column::Each(sizes) = sizes else {
        return false;
    };
    let signs = vectorised!(level, {
        let mut signs = 0;
        for &size in sizes.iter() {
            // A size outside the store makes one of the three negative, even if a difference wraps.
            signs |= size | size.wrapping_sub(first) | last.wrapping_sub(size);
        }
        signs
    });
    signs >= 0
}

/// Equal heaps cancel in pairs, so only an odd number of them has a value.
#[inline(always)]
pub(super) fn is_unpaired(copies: i64) -> bool {
    (copies > 0) & (copies & 1 == 1)
}

/// Adds the value of each row's heaps to its nim-sum.
fn add_values(sums: &mut [u32], heaps: &EqualHeaps<Column>, store: &Store) {
    let mask = |copies: i64| u32::from(is_unpaired(copies)).wrapping_neg();
    match (&heaps.size, &heaps.copies) {
        (_, &Column::Same(copies)) if !is_unpaired(copies) => {}
        (Column::Each(sizes), Column::Same(_)) => with_lookup!(store, get => {
            for (sum, &size) in sums.iter_mut().zip(sizes.iter()) {
                *sum ^= get(size as usize);
            }
        }),
        (Column::Each(sizes), Column::Each(copies)) => with_lookup!(store, get => {
            for ((sum, &size), &copies) in sums.iter_mut().zip(sizes.iter()).zip(copies.iter()) {
                *sum ^= get(size as usize) & mask(copies);
            }
        }),
        (&Column::Same(size), copies) => {
            let value = store.get(size as usize);
            for (row, sum) in sums.iter_mut().enumerate() {
                *sum ^= value & mask(copies.at(row));
            }
        }
    }
}
