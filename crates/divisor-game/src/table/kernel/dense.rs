//! A fixed set with many amounts, such as the primes. Minimises the work for each pair of heaps: a finished heap
//! offers its value to 256 later ones in one vector OR of the shifted set, however many amounts there are.

use std::collections::VecDeque;

use super::mex::{CurrentHeap, MexOracle};
use super::setting::Setting;
use crate::error::Result;
use crate::table::room::{charge_growth, make_room};
use crate::table::shape::Amounts;
use crate::table::store::Store;
use crate::table::vector::{Level, vectorised};
use crate::work::{Meter, Reservation};

/// This many heaps are served at a time. Their bits fill eight 256-bit registers.
const STRETCH: usize = 2048;

/// The work on a value's plane for one stretch, and on each heap that offers the value.
const WORK_PER_PLANE: u64 = 20;
const WORK_PER_OFFER: u64 = 2;

/// The work on one question for a mex, apart from a unit for each value that is passed.
const WORK_PER_QUESTION: u64 = 10;

/// The work of setting up, for each heap within reach and twice for each amount.
const WORK_PER_ENTRY: u64 = 4;

const WHAT: &str = "the set of amounts";

/// A bit for each heap of a stretch.
type Plane = [u64; STRETCH / 64];

/// About the nanoseconds for one heap, if the heaps are small enough for this technique.
pub(super) fn cost_per_heap(
    largest_amount: usize,
    store: &Store,
    setting: &Setting,
) -> Option<f64> {
    let sample = store.end().saturating_sub(1024).max(store.first())..store.end();
    let offering = sample
        .clone()
        .filter(|&heap| !setting.outcomes || store.get(heap) == 0)
        .count();
    let sources = largest_amount.min(store.end()) as f64 * offering as f64 / sample.len() as f64;
    u32::try_from(setting.horizon)
        .ok()
        .map(|_| 20.0 + f64::from(store.largest()) + sources / 1000.0)
}

pub(super) struct Dense {
    source: usize,
    /// Bit i of copy s says whether i + s - `STRETCH` is an amount. Eight copies make every shift a byte offset.
    shifted: [Vec<u8>; 8],
    smallest: usize,
    largest: usize,
    least_left: usize,
    outcomes: bool,
    level: Level,
    /// What each value offers, at its own index.
    values: Vec<Offer>,
    /// The first heap that the planes describe.
    base: usize,
    /// The current heap's bit in the planes, unless the clause does not apply to it.
    bit: Option<usize>,
    memory: Reservation,
}

#[derive(Clone, Default)]
struct Offer {
    /// The heaps that have this value, and are within reach.
    heaps: VecDeque<u32>,
    /// Which heaps of the stretch can move to one of them.
    plane: Plane,
}

impl Dense {
    pub(super) fn new(
        source: usize,
        amounts: &Amounts,
        setting: &Setting,
        store: &Store,
        meter: &mut Meter,
    ) -> Result<Self> {
        let largest = amounts.largest();
        let bytes_per_copy = (largest + 3 * STRETCH) / 8 + 1;
        let memory = meter.budget().reserve(8 * bytes_per_copy as u128, WHAT)?;
        meter.tick(WORK_PER_ENTRY * (largest + 2 * amounts.ascending.len()) as u64)?;
        let shifted = std::array::from_fn(|shift| {
            let mut bytes = vec![0u8; bytes_per_copy];
            for amount in &amounts.ascending {
                let bit = amount + STRETCH - shift;
                bytes[bit / 8] |= 1 << (bit % 8);
            }
            bytes
        });
        let mut dense = Self {
            source,
            shifted,
            smallest: amounts.ascending.first().copied().unwrap_or(usize::MAX),
            largest,
            least_left: amounts.least_left,
            outcomes: setting.outcomes,
            level: setting.level,
            values: Vec::new(),
            base: 0,
            bit: None,
            memory,
        };
        let first_in_reach = store.end().saturating_sub(largest).max(amounts.least_left);
        for heap in first_in_reach..store.end() {
            dense.enlist(heap, store.get(heap))?;
        }
        dense.start_stretch(store.end(), false, meter)?;
        Ok(dense)
    }

    /// Adds a heap to those that offer its value. Returns whether it matters: for outcomes, only losing
    /// ones do.
    fn enlist(&mut self, heap: usize, value: u32) -> Result<bool> {
        if self.outcomes && value != 0 {
            return Ok(false);
        }
        let value = value as usize;
        if value >= self.values.len() {
            make_room(&mut self.values, value + 1, &mut self.memory, WHAT)?;
            self.values.resize(value + 1, Offer::default());
        }
        let heaps = &mut self.values[value].heaps;
        let held = heaps.len();
        if held == heaps.capacity() {
            let capacity = charge_growth::<u32>(held, held + 1, &mut self.memory, WHAT)?;
            heaps.reserve_exact(capacity - held);
        }
        heaps.push_back(heap as u32);
        Ok(true)
    }

    fn start_stretch(&mut self, base: usize, parallel: bool, meter: &mut Meter) -> Result<()> {
        self.base = base;
        let shifted = &self.shifted;
        let level = self.level;
        let first_in_reach = base.saturating_sub(self.largest);
        meter.for_each(parallel, &mut self.values, |offer, meter| {
            let out_of_reach = offer
                .heaps
                .partition_point(|&heap| (heap as usize) < first_in_reach);
            offer.heaps.drain(..out_of_reach);
            meter.tick(WORK_PER_PLANE + WORK_PER_OFFER * offer.heaps.len() as u64)?;
            offer.plane = vectorised!(
                level,
                offered(shifted, base, offer.heaps.as_slices().into())
            );
            Ok(())
        })
    }
}

/// Which heaps of the stretch at `base` can move to one of `heaps`.
#[inline(always)]
fn offered(shifted: &[Vec<u8>; 8], base: usize, heaps: [&[u32]; 2]) -> Plane {
    let mut plane = Plane::default();
    for heaps in heaps {
        for &heap in heaps {
            let offset = base + STRETCH - heap as usize;
            let bytes = &shifted[offset % 8][offset / 8..][..STRETCH / 8];
            for (word, bytes) in plane.iter_mut().zip(bytes.as_chunks::<8>().0) {
                *word |= u64::from_le_bytes(*bytes);
            }
        }
    }
    plane
}

impl MexOracle for Dense {
    fn begin(&mut self, at: &CurrentHeap, meter: &mut Meter) -> Result<bool> {
        if at.heap == self.base + STRETCH {
            self.start_stretch(at.heap, at.parallel, meter)?;
        }
        self.bit = at
            .part
            .applies(self.source, at.row)
            .then(|| at.heap - self.base);
        Ok(self.bit.is_some() && at.heap - self.least_left >= self.smallest)
    }

    fn mex_from(&mut self, from: u32, meter: &mut Meter) -> Result<u32> {
        let Some(bit) = self.bit else { return Ok(from) };
        let is_reached = |offer: &&Offer| offer.plane[bit / 64] >> (bit % 64) & 1 == 1;
        let passed = self
            .values
            .iter()
            .skip(from as usize)
            .take_while(is_reached)
            .count() as u32;
        meter.tick(WORK_PER_QUESTION + u64::from(passed))?;
        Ok(from + passed)
    }

    fn record(&mut self, heap: usize, value: u32) -> Result<()> {
        if self.enlist(heap, value)? {
            let own = offered(&self.shifted, self.base, [&[heap as u32], &[]]);
            for (word, own) in self.values[value as usize].plane.iter_mut().zip(own) {
                *word |= own;
            }
        }
        Ok(())
    }
}
