//! A fixed set with few amounts, such as the squares. Minimises cache misses: each amount reads one run of finished
//! values for a whole tile of heaps, where a loop over heaps would fetch a cache line for every move.

use super::part::Part;
use super::planes::{self, Below};
use super::setting::{CLOSE, Layout, Sizes};
use crate::error::Result;
use crate::table::shape::Amounts;
use crate::table::store::{Cells, Store};
use crate::table::vector::{Level, has_wide_vectors, vectorised};
use crate::work::Meter;

/// The most values for which a tile of flags still fits the caches.
const WIDE_FLAGS: usize = 2048;

/// The work on a move that is looked up by itself, and not as one of a run.
const WORK_PER_LONE_MOVE: u64 = 2;

pub(super) struct Sparse {
    amounts: Amounts,
}

impl Sparse {
    pub(super) fn new(amounts: Amounts) -> Self {
        Self { amounts }
    }

    /// About the nanoseconds for one move, if the values allow this technique.
    pub(super) fn cost_per_move(store: &Store) -> Option<f64> {
        match (store.cells(), store.largest() as usize) {
            (Cells::Bits(_), _) => Some(0.02),
            (_, 0..64) => Some(0.12),
            (_, 64..WIDE_FLAGS) => Some(0.4),
            _ => None,
        }
    }

    /// Amounts within two blocks are left to the near stage, which is one thread, so blocks are short
    /// enough to leave it only a few.
    pub(super) fn sizes(&self, outcomes: bool) -> Sizes {
        let amounts = &self.amounts.ascending;
        let affordable = if outcomes { 256 } else { 4 } + amounts.len() / 32;
        let first_far = amounts.get(self.within(CLOSE).len() + affordable);
        Sizes {
            max_block: first_far.map_or(1 << 14, |amount| (amount / 2).clamp(1 << 9, 1 << 14)),
            min_part: if outcomes { 2048 } else { 64 },
        }
    }

    fn within(&self, most: usize) -> &[usize] {
        let amounts = &self.amounts.ascending;
        &amounts[..amounts.partition_point(|&amount| amount <= most)]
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

    /// Marks the values that the far moves of a part reach.
    pub(super) fn prepare(
        &self,
        layout: &Layout,
        level: Level,
        part: &mut Part,
        store: &Store,
        meter: &mut Meter,
    ) -> Result<()> {
        let start = part.heaps.start;
        let rows = part.heaps.len();
        let least_left = self.amounts.least_left;
        let possible = self.within(part.heaps.end - 1 - least_left);
        let far = possible
            .get(self.within(layout.lag()).len()..)
            .unwrap_or_default();
        let cost_per_move = Self::cost_per_move(store).unwrap_or(1.0);
        meter.tick(((far.len() * rows) as f64 * cost_per_move) as u64)?;
        // The largest amounts apply only from some row on, and go one move at a time.
        let (whole, partial) =
            far.split_at(far.partition_point(|&amount| amount + least_left <= start));
        for &amount in partial {
            meter.tick(WORK_PER_LONE_MOVE * rows as u64)?;
            for heap in amount + least_left..part.heaps.end {
                let value = store.get(heap - amount) as usize;
                part.seen[(heap - start) * layout.words + value / 64] |= 1 << (value % 64);
            }
        }
        if whole.is_empty() {
            return Ok(());
        }
        let from = start - store.first();
        let seen = part.seen.as_mut_slice();
        match store.cells() {
            Cells::Bits(cells) => {
                vectorised!(level, mark_outcomes(cells, from, whole, seen))
            }
            Cells::Bytes(cells) if layout.words == 1 => {
                vectorised!(level, mark_narrow(cells, from, whole, seen))
            }
            Cells::Bytes(cells) if has_wide_vectors(level) => {
                let largest = store.largest();
                let below = Below {
                    cells,
                    from,
                    largest,
                };
                planes::mark(level, below, whole, seen, layout.words);
            }
            Cells::Bytes(cells) => mark_wide::<_, 256>(cells, from, whole, seen, layout.words),
            Cells::Halves(cells) => {
                mark_wide::<_, WIDE_FLAGS>(cells, from, whole, seen, layout.words)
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
        let words = &cells[(from - amount) / 64..];
        let shift = (from - amount) % 64;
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
