//! A fixed set with few amounts, such as the squares. Minimises cache misses: each amount reads one run of finished
//! values for a whole tile of heaps, where a loop over heaps would fetch a cache line for every move.

use super::part::{CLOSE, Part};
use super::plan::Plan;
use crate::error::Result;
use crate::table::Store;
use crate::table::store::Cells;
use crate::table::vector::vectorised;
use crate::work::Meter;

/// The most values for which a tile of flags still fits the caches.
const WIDE_FLAGS: usize = 2048;

pub(super) struct Sparse {
    /// Ascending.
    amounts: Vec<usize>,
    /// The least heap that a move may leave.
    reserve: usize,
}

impl Sparse {
    pub(super) fn new(amounts: Vec<usize>, reserve: usize) -> Self {
        Self { amounts, reserve }
    }

    /// About the nanoseconds for one move, if the values allow this technique.
    pub(super) fn cost_each(store: &Store) -> Option<f64> {
        match (&store.cells, store.largest() as usize) {
            (Cells::Bits(_), _) => Some(0.02),
            (_, 0..64) => Some(0.12),
            (_, 64..WIDE_FLAGS) => Some(0.4),
            _ => None,
        }
    }

    /// The largest block, and the least part. Amounts within two blocks are left to the near stage, which is one thread.
    pub(super) fn sizes(&self, outcomes: bool) -> (usize, usize) {
        let affordable = if outcomes { 256 } else { 4 } + self.amounts.len() / 32;
        let far_from = self
            .amounts
            .get(self.within(CLOSE).len() + affordable)
            .map_or(1 << 15, |&amount| amount);
        (
            1 << (far_from / 2).clamp(1 << 9, 1 << 14).ilog2(),
            if outcomes { 2048 } else { 64 },
        )
    }

    fn within(&self, most: usize) -> &[usize] {
        &self.amounts[..self.amounts.partition_point(|&amount| amount <= most)]
    }

    /// The close moves, which are the same from every heap.
    pub(super) fn close(&self) -> u64 {
        self.within(CLOSE)
            .iter()
            .fold(0, |bits, amount| bits | 1 << (amount - 1))
    }

    /// The other amounts that the near stage must handle.
    pub(super) fn near(&self, lag: usize) -> &[usize] {
        &self.within(lag)[self.within(CLOSE).len()..]
    }

    pub(super) fn prepare(
        &self,
        plan: &Plan,
        part: &mut Part,
        store: &Store,
        meter: &mut Meter,
    ) -> Result<()> {
        let (start, rows) = (part.heaps.start, part.heaps.len());
        let far = self
            .within(part.heaps.end - 1 - self.reserve)
            .get(self.within(plan.lag()).len()..)
            .unwrap_or_default();
        meter.tick(((far.len() * rows) as f64 * Self::cost_each(store).unwrap_or(1.0)) as u64)?;
        // The largest amounts apply only from some row on, and go one move at a time.
        let (whole, partial) =
            far.split_at(far.partition_point(|&amount| amount + self.reserve <= start));
        for &amount in partial {
            meter.tick(2 * rows as u64)?;
            for heap in amount + self.reserve..part.heaps.end {
                let value = store.get(heap - amount) as usize;
                part.seen[(heap - start) * plan.words + value / 64] |= 1 << (value % 64);
            }
        }
        if whole.is_empty() {
            return Ok(());
        }
        let (from, seen) = (start - store.first(), part.seen.as_mut_slice());
        match &store.cells {
            Cells::Bits(cells) => {
                vectorised!(plan.setting.level, mark_outcomes(cells, from, whole, seen))
            }
            Cells::Bytes(cells) if plan.words == 1 => {
                vectorised!(plan.setting.level, mark_narrow(cells, from, whole, seen))
            }
            Cells::Bytes(cells) => mark_wide::<_, 256>(cells, from, whole, seen, plan.words),
            Cells::Halves(cells) => {
                mark_wide::<_, WIDE_FLAGS>(cells, from, whole, seen, plan.words)
            }
            Cells::Words(_) => {
                unreachable!("such values have no cost, so this technique is not chosen")
            }
        }
        Ok(())
    }
}

/// A heap has no losing option exactly when all its options win: 64 heaps in one AND.
#[inline(always)]
fn mark_outcomes(cells: &[u64], from: usize, amounts: &[usize], seen: &mut [u64]) {
    let mut all_win = vec![u64::MAX; seen.len().div_ceil(64)];
    for amount in amounts {
        let (words, shift) = (&cells[(from - amount) / 64..], (from - amount) % 64);
        let paired = all_win.len().min(words.len() - 1);
        for (all, (low, high)) in all_win.iter_mut().zip(words.iter().zip(&words[1..])) {
            *all &= low >> shift | high << 1 << (63 - shift);
        }
        if let Some(all) = all_win.get_mut(paired) {
            *all &= words[paired] >> shift;
        }
    }
    for (row, seen) in seen.iter_mut().enumerate() {
        *seen |= 1 << (all_win[row / 64] >> (row % 64) & 1);
    }
}

#[inline(always)]
fn mark_narrow(cells: &[u8], from: usize, amounts: &[usize], seen: &mut [u64]) {
    const TILE: usize = 1024;
    for (tile, seen) in seen.chunks_mut(TILE).enumerate() {
        for amount in amounts {
            for (seen, value) in seen.iter_mut().zip(&cells[from + tile * TILE - amount..]) {
                *seen |= 1 << (value % 64);
            }
        }
    }
}

/// Setting a byte is a plain store, where setting a bit must read first. The bytes become bits afterwards.
fn mark_wide<T: Copy + Into<usize>, const FLAGS: usize>(
    cells: &[T],
    from: usize,
    amounts: &[usize],
    seen: &mut [u64],
    words: usize,
) {
    const TILE: usize = 64;
    let mut flags = [[0u8; FLAGS]; TILE];
    for (tile, seen) in seen.chunks_mut(TILE * words).enumerate() {
        let rows = seen.len() / words;
        for amount in amounts {
            let values = &cells[from + tile * TILE - amount..][..rows];
            for (flags, &value) in flags.iter_mut().zip(values) {
                flags[value.into() % FLAGS] = 1;
            }
        }
        for (flags, seen) in flags.iter_mut().zip(seen.chunks_mut(words)) {
            for (eighth, bytes) in flags[..64 * words]
                .as_chunks_mut::<8>()
                .0
                .iter_mut()
                .enumerate()
            {
                // The product gathers the lowest bit of each byte in its top byte.
                let bits = u64::from_le_bytes(std::mem::take(bytes))
                    .wrapping_mul(0x0102_0408_1020_4080)
                    >> 56;
                seen[eighth / 8] |= bits << (eighth % 8 * 8);
            }
        }
    }
}
