//! A fixed set with many amounts, such as the primes. Minimises the work for each pair of heaps: a finished heap
//! offers its value to 256 later ones in one vector OR of the shifted set, however many amounts there are.

use std::collections::VecDeque;

use super::Setting;
use super::near::{Context, Lazy};
use crate::error::Result;
use crate::table::Store;
use crate::table::vector::{Level, vectorised};
use crate::work::Meter;

/// Heaps served at a time. Their bits fill eight 256-bit registers.
const STRETCH: usize = 2048;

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
    reserve: usize,
    outcomes: bool,
    level: Level,
    values: Vec<Value>,
    /// The first heap that the planes describe.
    base: usize,
    /// The current heap's bit in the planes, unless the clause does not apply to it.
    bit: Option<usize>,
}

#[derive(Clone, Default)]
struct Value {
    /// The heaps that have this value, and are within reach.
    heaps: VecDeque<u32>,
    /// Which heaps of the stretch can move to one of them.
    plane: Plane,
}

impl Dense {
    pub(super) fn new(
        source: usize,
        amounts: &[usize],
        reserve: usize,
        setting: &Setting,
        store: &Store,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (smallest, largest) = (
            amounts.first().copied().unwrap_or(usize::MAX),
            amounts.last().copied().unwrap_or(0),
        );
        meter
            .budget()
            .require_memory(9 * largest as u128, "the set of amounts")?;
        meter.tick(4 * (largest + 2 * amounts.len()) as u64)?;
        let shifted = std::array::from_fn(|shift| {
            let mut bytes = vec![0u8; (largest + 3 * STRETCH) / 8 + 1];
            amounts
                .iter()
                .map(|amount| amount + STRETCH - shift)
                .for_each(|bit| bytes[bit / 8] |= 1 << (bit % 8));
            bytes
        });
        let (outcomes, level) = (setting.outcomes, setting.level);
        let mut dense = Self {
            source,
            shifted,
            smallest,
            largest,
            reserve,
            outcomes,
            level,
            values: Vec::new(),
            base: 0,
            bit: None,
        };
        for heap in store.end().saturating_sub(largest).max(reserve)..store.end() {
            dense.enlist(heap, store.get(heap));
        }
        dense.start_stretch(store.end(), false, meter)?;
        Ok(dense)
    }

    /// Returns whether the heap matters: for outcomes, only losing ones do.
    fn enlist(&mut self, heap: usize, value: u32) -> bool {
        if self.outcomes && value != 0 {
            return false;
        }
        if value as usize >= self.values.len() {
            self.values.resize(value as usize + 1, Value::default());
        }
        self.values[value as usize].heaps.push_back(heap as u32);
        true
    }

    fn start_stretch(&mut self, base: usize, parallel: bool, meter: &mut Meter) -> Result<()> {
        self.base = base;
        let (shifted, level, reach) =
            (&self.shifted, self.level, base.saturating_sub(self.largest));
        meter.for_each(parallel, &mut self.values, |value, meter| {
            value
                .heaps
                .drain(..value.heaps.partition_point(|&heap| (heap as usize) < reach));
            meter.tick(20 + 2 * value.heaps.len() as u64)?;
            value.plane = vectorised!(
                level,
                offered(shifted, base, value.heaps.as_slices().into())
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

impl Lazy for Dense {
    fn begin(&mut self, at: &Context, meter: &mut Meter) -> Result<bool> {
        if at.heap == self.base + STRETCH {
            self.start_stretch(at.heap, at.parallel, meter)?;
        }
        self.bit = at
            .part
            .applies(self.source, at.row)
            .then(|| at.heap - self.base);
        Ok(self.bit.is_some() && at.heap - self.reserve >= self.smallest)
    }

    fn next_absent(&mut self, from: u32, meter: &mut Meter) -> Result<u32> {
        let Some(bit) = self.bit else { return Ok(from) };
        let present = self
            .values
            .iter()
            .skip(from as usize)
            .take_while(|value| value.plane[bit / 64] >> (bit % 64) & 1 == 1);
        let count = present.count() as u32;
        meter.tick(10 + u64::from(count)).map(|()| from + count)
    }

    fn record(&mut self, heap: usize, value: u32) {
        if self.enlist(heap, value) {
            let own = offered(&self.shifted, self.base, [&[heap as u32], &[]]);
            self.values[value as usize]
                .plane
                .iter_mut()
                .zip(own)
                .for_each(|(word, own)| *word |= own);
        }
    }

    fn bytes(&self) -> usize {
        9 * self.largest + self.values.len() * size_of::<Value>()
    }
}
