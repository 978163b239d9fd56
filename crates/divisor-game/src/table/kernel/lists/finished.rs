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
        let each = left
            .iter()
            .map(|heaps| values_of(heaps, frame.rows, store, level));
        let values = each.reduce(nim_sums).unwrap_or_else(|| vec![0; frame.rows]);
        self.mark_all(&values, frame, level);
        Ok(true)
    }

    fn mark_all(&mut self, values: &[u32], frame: &Frame, level: Level) {
        let start = self.part.heaps.start;
        let first_row = frame.heaps().at(0) as usize - start;
        let words = self.words;
        // No value is above this.
        let bound = values.iter().fold(0, |all, value| all | value) as usize;
        let seen = &mut self.part.seen;
        match frame.heaps() {
            Column::Same(_) if bound < 64 => {
                let add = |bits: u64, value: &u32| bits | 1 << (value % 64);
                seen[first_row * words] |= vectorised!(level, values.iter().fold(0, add));
            }
            Column::Same(_) if bound < 64 * words => {
                let seen = &mut seen[first_row * words..];
                vectorised!(
                    level,
                    for &value in values {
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
                    for (&heap, &value) in heaps.iter().zip(values) {
                        let word = (heap as usize - start) * words + value as usize / 64;
                        seen[word] |= 1 << (value % 64);
                    }
                );
            }
            heaps => {
                for (row, &value) in values.iter().enumerate() {
                    self.mark(heaps.at(row) as usize - start, value);
                }
            }
        }
    }
}

fn holds_all(store: &Store, sizes: &Column, level: Level) -> bool {
    let first = store.first() as i64;
    let last = store.end() as i64 - 1;
    // A size outside those makes one of the three negative, even if a difference wraps.
    let signs = |size: i64| size | size.wrapping_sub(first) | last.wrapping_sub(size);
    let all_signs = match sizes {
        Column::Same(size) => signs(*size),
        Column::Each(sizes) => vectorised!(level, {
            let mut all = 0;
            for &size in sizes.iter() {
                all |= signs(size);
            }
            all
        }),
    };
    all_signs >= 0
}

/// The value of each row's heaps. Equal heaps cancel in pairs.
fn values_of(heaps: &EqualHeaps<Column>, rows: usize, store: &Store, level: Level) -> Vec<u32> {
    let unpaired = |copies: i64| (copies > 0) & (copies & 1 == 1);
    let mut values: Vec<u32> = match (&heaps.size, &heaps.copies) {
        (_, Column::Same(copies)) if !unpaired(*copies) => vec![0; rows],
        (Column::Same(size), _) => vec![store.get(*size as usize); rows],
        (Column::Each(sizes), _) => {
            with_lookup!(store, get => sizes.iter().map(|&size| get(size as usize)).collect())
        }
    };
    if let Column::Each(copies) = &heaps.copies {
        vectorised!(
            level,
            for (value, &copies) in values.iter_mut().zip(copies.iter()) {
                *value &= u32::from(unpaired(copies)).wrapping_neg();
            }
        );
    }
    values
}

fn nim_sums(mut sums: Vec<u32>, more: Vec<u32>) -> Vec<u32> {
    for (sum, value) in sums.iter_mut().zip(more) {
        *sum ^= value;
    }
    sums
}
