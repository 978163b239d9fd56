//! Round numbers for axes, and the way from heaps to cells.

use std::ops::RangeInclusive;

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub(super) fn round_step(least: u64) -> u64 {
    let unit = 10u64.pow(least.max(1).ilog10());
    [1, 2, 5]
        .into_iter()
        .map(|factor| unit.saturating_mul(factor))
        .find(|&step| step >= least)
        .unwrap_or(unit.saturating_mul(10))
}

/// At most about `max_count` round numbers in the range.
pub(super) fn ticks(range: RangeInclusive<u64>, max_count: u64) -> impl Iterator<Item = u64> {
    let step = round_step((range.end() - range.start()).div_ceil(max_count));
    (range.start().div_ceil(step)..=range.end() / step).map(move |index| index * step)
}

/// The cell that `place` falls in, when `places` places are spread evenly over `cells` cells.
#[inline]
pub(super) fn cell_of(place: u64, places: u64, cells: usize) -> usize {
    (u128::from(place) * cells as u128 / u128::from(places)) as usize
}

/// The stretches of consecutive cells for which `is_filled` holds.
pub(super) fn stretches<T>(
    cells: &[T],
    is_filled: impl Fn(&T) -> bool,
) -> Vec<RangeInclusive<usize>> {
    let filled: Vec<usize> = (0..cells.len())
        .filter(|&index| is_filled(&cells[index]))
        .collect();
    filled
        .chunk_by(|a, b| a + 1 == *b)
        .map(|run| run[0]..=run[run.len() - 1])
        .collect()
}
