//! The values that a run of heaps reach by fixed amounts, where a value fits a byte. To set one bit for
//! each move takes a store for each move. Here a vector has a lane for each heap, and stays in a register
//! while it collects eight of the values. That is a plane.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// The heaps that go side by side.
const LANES: usize = 64;

/// The amounts whose values are sorted into planes at one time. Those fit the level 1 cache.
const AMOUNTS: usize = 64;

/// The planes that are collected at one time. Those fit the registers.
const TOGETHER: usize = 4;

/// The planes of all the values of a byte.
const PLANES: usize = 32;

/// The values that one amount reaches from each heap.
#[derive(Clone, Copy)]
struct Reached<S: Simd> {
    plane: u8x64<S>,
    /// The value's bit in its plane.
    bit: u8x64<S>,
}

/// The finished values, as the first heap of a run sees them.
#[derive(Clone, Copy)]
pub(super) struct Below<'c> {
    pub(super) cells: &'c [u8],
    /// The place that the first heap will have among the cells.
    pub(super) from: usize,
    pub(super) largest: u32,
}

/// Adds to each row of `seen`, which has `words` words, the values that the amounts reach.
pub(super) fn mark(level: Level, below: Below, amounts: &[usize], seen: &mut [u64], words: usize) {
    for (tile, seen) in seen.chunks_mut(LANES * words).enumerate() {
        let rows = seen.len() / words;
        let below = Below {
            from: below.from + tile * LANES,
            ..below
        };
        let planes = dispatch!(level, simd => collect(simd, below, amounts, rows));
        for (lane, row) in seen.chunks_mut(words).enumerate() {
            for (word, eight) in row.iter_mut().zip(planes.as_chunks::<8>().0) {
                *word |= u64::from_le_bytes(std::array::from_fn(|plane| eight[plane][lane]));
            }
        }
    }
}

/// Only the first `rows` lanes of the result have a meaning.
#[inline(always)]
fn collect<S: Simd>(
    simd: S,
    below: Below,
    amounts: &[usize],
    rows: usize,
) -> [[u8; LANES]; PLANES] {
    let zero = u8x64::splat(simd, 0);
    let bits = u8x64::from_slice(simd, &const { powers_of_two() });
    let in_use = (below.largest as usize / 8 + 1).next_multiple_of(TOGETHER);
    let mut planes = [zero; PLANES];
    let mut reached = [Reached {
        plane: zero,
        bit: zero,
    }; AMOUNTS];
    for amounts in amounts.chunks(AMOUNTS) {
        let reached = &mut reached[..amounts.len()];
        for (reached, amount) in reached.iter_mut().zip(amounts) {
            let values = lanes_from(simd, &below.cells[below.from - amount..], rows);
            reached.plane = values >> 3;
            reached.bit = bits.swizzle_dyn_within_blocks(values & 7);
        }
        let (groups, _) = planes[..in_use].as_chunks_mut::<TOGETHER>();
        for (index, group) in groups.iter_mut().enumerate() {
            let mut collected = *group;
            for reached in reached.iter() {
                for (offset, collected) in collected.iter_mut().enumerate() {
                    let own = u8x64::splat(simd, (index * TOGETHER + offset) as u8);
                    *collected |= reached.plane.simd_eq(own).select(reached.bit, zero);
                }
            }
            *group = collected;
        }
    }
    let mut bytes = [[0; LANES]; PLANES];
    for (bytes, plane) in bytes.iter_mut().zip(&planes) {
        plane.store_slice(bytes);
    }
    bytes
}

/// The first cells, of which there are at least `rows`.
#[inline(always)]
fn lanes_from<S: Simd>(simd: S, cells: &[u8], rows: usize) -> u8x64<S> {
    if let Some(lanes) = cells.first_chunk::<LANES>() {
        return u8x64::from_slice(simd, lanes);
    }
    let mut lanes = [0; LANES];
    lanes[..rows].copy_from_slice(&cells[..rows]);
    u8x64::from_slice(simd, &lanes)
}

/// The eight bits of a byte, over and over.
const fn powers_of_two() -> [u8; LANES] {
    let mut powers = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        powers[lane] = 1 << (lane % 8);
        lane += 1;
    }
    powers
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::{Below, mark};
    use crate::table::vector::available_levels;

    #[test]
    fn planes_mark_the_same_values_as_one_move_at_a_time() {
        let mut rng = Rng::with_seed(17);
        for _ in 0..40 {
            let largest = rng.u8(64..);
            let words = (usize::from(largest) + 1).next_power_of_two() / 64;
            let cells: Vec<u8> = (0..2000).map(|_| rng.u8(..=largest)).collect();
            let rows = rng.usize(1..200);
            // The least amount reaches the last of the cells.
            let mut amounts = vec![rows];
            amounts.extend((0..rng.usize(..150)).map(|_| rng.usize(rows..=cells.len())));
            let mut wanted = vec![0; rows * words];
            for row in 0..rows {
                for amount in &amounts {
                    let value = usize::from(cells[cells.len() + row - amount]);
                    wanted[row * words + value / 64] |= 1 << (value % 64);
                }
            }
            let below = Below {
                cells: &cells,
                from: cells.len(),
                largest: largest.into(),
            };
            for level in available_levels() {
                let mut seen = vec![0; rows * words];
                mark(level, below, &amounts, &mut seen, words);
                assert_eq!(seen, wanted);
            }
        }
    }
}
