//! The pairs with a rare heap, for eight totals at once. Their other heaps are neighbours, so one load serves them all.

use std::ops::Range;

use super::history::{History, WHAT};
use super::lane::{Lane, MIN_FLAGS};
use crate::error::Result;
use crate::work::{Budget, Reservation};

const TOTALS: usize = 8;

/// Totals this close to the heap, on either side, fall into no more octets than are kept.
const NEARBY: usize = 12;
const OCTETS: usize = 4;

/// From this size on, the partners of a rare heap have values for all the totals of an octet.
const MIN_RARE_HEAP: usize = NEARBY + TOTALS;

/// Fewer pairs do not repay the merging of their flags.
const MIN_PAIRS: usize = 32;

/// A little longer than needed, so that the rows do not compete for the same lines of the cache.
const ROW: usize = MIN_FLAGS + 1088;

pub(super) struct Ahead {
    octets: [Octet; OCTETS],
    /// Without this charge there are no octets, and the same pairs are flagged one total at a time.
    memory: Option<Reservation>,
}

/// The flags of eight consecutive totals.
#[derive(Default)]
struct Octet {
    first_total: usize,
    /// The places of the rare heaps whose pairs are flagged.
    places: Range<usize>,
    /// A row for each total, of which `span` flags are in use.
    flags: Vec<bool>,
    span: usize,
}

impl Ahead {
    pub(super) fn new(budget: &Budget) -> Result<Self> {
        const BYTES: u64 = (OCTETS * TOTALS * ROW) as u64;
        let is_affordable = BYTES <= budget.free_memory() / 8;
        let memory = is_affordable
            .then(|| budget.reserve(BYTES.into(), WHAT))
            .transpose()?;
        Ok(Self {
            octets: Default::default(),
            memory,
        })
    }

    /// Drops the flags, which speak of rare heaps that are no longer the same.
    pub(super) fn forget(&mut self) {
        self.octets = Default::default();
    }

    /// Flags the pairs of this total for the rare heaps at some of `places`, and returns which.
    pub(super) fn flag<T: Lane>(
        &mut self,
        total: usize,
        places: Range<usize>,
        history: &History<T>,
        flags: &mut [bool],
    ) -> Range<usize> {
        let none = places.start..places.start;
        let first_total = total / TOTALS * TOTALS;
        let heaps = &history.rare_heaps[places.clone()];
        let suits = size_of::<T>() <= 2
            && self.memory.is_some()
            && heaps.len() >= MIN_PAIRS
            && total.abs_diff(history.forward.len()) <= NEARBY;
        if !suits
            || (heaps[0] as usize) < MIN_RARE_HEAP
            || heaps[heaps.len() - 1] as usize > first_total
        {
            return none;
        }
        let octet = &mut self.octets[total / TOTALS % OCTETS];
        if octet.first_total != first_total {
            octet.first_total = first_total;
            octet.places = places.clone();
            octet.span = history.span;
            octet.fill(heaps, &history.forward);
        }
        if octet.places.start < places.start || octet.places.end > places.end {
            return none;
        }
        let row = &octet.flags[total % TOTALS * ROW..][..octet.span];
        flags
            .iter_mut()
            .zip(row)
            .for_each(|(flag, reached)| *flag |= reached);
        octet.places.clone()
    }
}

impl Octet {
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
            let own = values[heap];
            let partners = &values[self.first_total - heap..][..TOTALS];
            for (row, partner) in rows.iter_mut().zip(partners) {
                row[(own ^ *partner).into() as usize % MIN_FLAGS] = true;
            }
        }
    }
}
