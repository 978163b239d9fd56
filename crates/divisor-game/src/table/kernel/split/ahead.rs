//! The pairs with a rare heap, for eight totals at once. Their other heaps are neighbours, so one load serves them all.

use std::ops::Range;

use super::{LEAST_FLAGS, Lane};

const TOTALS: usize = 8;

/// Totals this close to the heap, on either side, fall into no more batches than are kept.
const CLOSE: usize = 12;
const BATCHES: usize = 4;

/// From this size on, the partners of a rare heap have values for all the totals of a batch.
const LEAST_RARE_HEAP: usize = CLOSE + TOTALS;

/// Fewer pairs do not repay the merging of their flags.
const FEWEST_PAIRS: usize = 32;

/// A little longer than needed, so that the rows do not compete for the same lines of the cache.
const ROW: usize = LEAST_FLAGS + 1088;

#[derive(Default)]
pub(super) struct Ahead([Batch; BATCHES]);

#[derive(Default)]
struct Batch {
    first_total: usize,
    /// The places of the rare heaps whose pairs are flagged.
    places: Range<usize>,
    /// A row for each total, of which `span` flags are in use.
    flags: Vec<bool>,
    span: usize,
}

/// The table so far, which ends just below the current heap.
pub(super) struct Known<'k, T> {
    pub(super) values: &'k [T],
    pub(super) rare_heaps: &'k [u32],
    /// A power of two above every value.
    pub(super) span: usize,
}

impl Ahead {
    /// Flags the pairs of this total for the rare heaps at some of `places`, and returns which.
    pub(super) fn flag<T: Lane>(
        &mut self,
        total: usize,
        places: Range<usize>,
        known: &Known<T>,
        flags: &mut [bool],
    ) -> Range<usize> {
        let (none, first_total) = (places.start..places.start, total / TOTALS * TOTALS);
        let heaps = &known.rare_heaps[places.clone()];
        let suits = size_of::<T>() <= 2
            && heaps.len() >= FEWEST_PAIRS
            && total.abs_diff(known.values.len()) <= CLOSE;
        if !suits
            || (heaps[0] as usize) < LEAST_RARE_HEAP
            || heaps[heaps.len() - 1] as usize > first_total
        {
            return none;
        }
        let batch = &mut self.0[total / TOTALS % BATCHES];
        if batch.first_total != first_total {
            (batch.first_total, batch.places, batch.span) =
                (first_total, places.clone(), known.span);
            batch.fill(heaps, known.values);
        }
        if batch.places.start < places.start || batch.places.end > places.end {
            return none;
        }
        let row = &batch.flags[total % TOTALS * ROW..][..batch.span];
        flags
            .iter_mut()
            .zip(row)
            .for_each(|(flag, reached)| *flag |= reached);
        batch.places.clone()
    }
}

impl Batch {
    fn fill<T: Lane>(&mut self, heaps: &[u32], values: &[T]) {
        if self.flags.is_empty() {
            self.flags = vec![false; TOTALS * ROW];
        }
        let rows = self
            .flags
            .as_chunks_mut::<ROW>()
            .0
            .first_chunk_mut::<TOTALS>()
            .expect("there is a row for each");
        rows.iter_mut().for_each(|row| row[..self.span].fill(false));
        for heap in heaps.iter().map(|&heap| heap as usize) {
            let (own, partners) = (values[heap], &values[self.first_total - heap..][..TOTALS]);
            for (row, partner) in rows.iter_mut().zip(partners) {
                row[(own ^ *partner).into() as usize % LEAST_FLAGS] = true;
            }
        }
    }
}
