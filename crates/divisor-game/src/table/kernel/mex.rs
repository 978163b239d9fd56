//! The least value that no move reaches, where some moves are listed and others are only asked about.

use super::part::Part;
use crate::error::Result;
use crate::game::Nimber;
use crate::table::store::Store;
use crate::work::Meter;

/// The work of starting again from the first oracle.
const WORK_PER_RESTART: u64 = 8;

/// A technique that never lists the values that its moves reach, but finds the next one that they miss.
pub(super) trait MexOracle: Send + Sync {
    /// Turns to a heap. Returns whether there is a move from it.
    fn begin(&mut self, at: &CurrentHeap, meter: &mut Meter) -> Result<bool>;

    /// The least value from `from` on that no move reaches.
    fn mex_from(&mut self, from: u32, meter: &mut Meter) -> Result<u32>;

    /// Takes note of the current heap's value.
    fn record(&mut self, heap: usize, value: u32) -> Result<()>;
}

/// The heap whose value is wanted, and all that is known below it.
pub(super) struct CurrentHeap<'c> {
    pub(super) heap: usize,
    pub(super) part: &'c Part,
    pub(super) row: usize,
    pub(super) store: &'c Store,
    /// The values of the heaps after those in the store.
    pub(super) fresh: &'c [u32],
    pub(super) parallel: bool,
}

impl CurrentHeap<'_> {
    /// The value of a smaller heap.
    #[inline(always)]
    pub(super) fn value(&self, heap: usize) -> u32 {
        match heap.checked_sub(self.store.end()) {
            Some(index) => self.fresh[index],
            None => self.store.get(heap),
        }
    }
}

/// The values that the listed moves of one heap reach.
#[derive(Default)]
pub(super) struct Reached {
    /// A bit for each small value.
    pub(super) bits: Vec<u64>,
    /// The values past the end of `bits`. They are sorted before a mex is taken.
    pub(super) large: Vec<u32>,
}

impl Reached {
    #[inline(always)]
    pub(super) fn add(&mut self, value: u32) {
        match self.bits.get_mut(value as usize / 64) {
            Some(word) => *word |= 1 << (value % 64),
            None => self.large.push(value),
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.large.is_empty() && self.bits.iter().all(|word| *word == 0)
    }

    /// The least value from `from` on that is not reached.
    #[inline(always)]
    fn mex_from(&self, mut from: u32) -> u32 {
        while let Some(word) = self.bits.get(from as usize / 64) {
            let run = (word >> (from % 64)).trailing_ones();
            if run == 0 {
                return from;
            }
            from += run;
        }
        for &value in &self.large[self.large.partition_point(|&value| value < from)..] {
            if value > from {
                break;
            }
            from = value + 1;
        }
        from
    }
}

/// The least value that neither the listed moves nor those of any oracle reach.
///
/// Before each turn, every value below `candidate` is reached by some move, and `candidate` itself is
/// reached neither by a listed move nor by the oracles before `turn`. So it is the mex once every
/// oracle has had its turn. The oracles come cheapest first, and when the candidate rises they are
/// asked again from the first.
#[inline(always)]
pub(super) fn mex<Oracle: MexOracle + ?Sized>(
    listed: &Reached,
    oracles: &mut [Box<Oracle>],
    meter: &mut Meter,
) -> Result<Nimber> {
    let mut candidate = listed.mex_from(0);
    let mut turn = 0;
    while let Some(oracle) = oracles.get_mut(turn) {
        let missed_by_oracle = oracle.mex_from(candidate, meter)?;
        let next_candidate = listed.mex_from(missed_by_oracle);
        let candidate_stands = next_candidate == candidate;
        // The first oracle need not be asked about a value that it has just named itself.
        let named_by_first = turn == 0 && next_candidate == missed_by_oracle;
        if candidate_stands || named_by_first {
            turn += 1;
        } else {
            meter.tick(WORK_PER_RESTART)?;
            turn = 0;
        }
        candidate = next_candidate;
    }
    Ok(Nimber(candidate))
}
