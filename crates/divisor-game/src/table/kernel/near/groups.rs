//! The near stage for values below 64. Minimises the steps that must wait for the heap before: for a group of heaps,
//! all moves to earlier groups are added side by side, and only those within the group go one by one, with no branch.

use super::recent::{CYCLE, Cursors, Recent};
use crate::table::kernel::divisors::FIRST_PUSHED;
use crate::table::kernel::part::Part;
use crate::table::kernel::setting::Setting;

/// No band of divisors pushes within a group.
pub(super) const GROUP: usize = FIRST_PUSHED;

/// For each heap of a group, a word of bits.
type Words = [u64; GROUP];

impl Recent {
    /// Completes whole groups from `row` on, and returns the first row that has to go by itself.
    #[inline(always)]
    pub(super) fn complete_groups(
        &mut self,
        setting: &Setting,
        part: &Part,
        mut row: usize,
        cursors: &mut Cursors,
        fresh: &mut Vec<u32>,
    ) -> usize {
        let end = part
            .sums
            .get(cursors.sums)
            .map_or(part.heaps.len(), |sum| sum.row as usize);
        // Each value is held as a word with only its bit set.
        let largest = if setting.outcomes { 2 } else { u64::MAX };
        let stuck = 1 << setting.convention.end_value().0;
        while (part.heaps.start + row).is_multiple_of(GROUP) && row + GROUP <= end {
            let mut seen = group(&part.seen, row);
            let mut close = if part.close.is_empty() {
                [0; GROUP]
            } else {
                group(&part.close, row)
            };
            for cycle in &self.cycles {
                let repeated = group(&cycle.close, (part.heaps.start + row) % CYCLE);
                add(&mut close, repeated, &part.enabled[cycle.source], row);
            }
            self.add_sources(part, row, &mut seen);
            self.add_close(part.heaps.start + row, &close, &mut seen);
            let mut singles = cursors.singles;
            while let Some(single) = part.singles.get(singles)
                && (single.row as usize) < row + GROUP
            {
                seen[single.row as usize - row] |= self.recent_bit(single.left as usize);
                singles += 1;
            }
            let mut bits = [0; GROUP];
            for own in 0..GROUP {
                let mut seen = seen[own];
                for (earlier, bit) in bits[..own].iter().enumerate() {
                    seen |= bit & spread(close[own] >> (own - 1 - earlier));
                }
                // The lowest clear bit is the mex.
                bits[own] = if seen == 0 {
                    stuck
                } else {
                    (!seen & seen.wrapping_add(1)).min(largest)
                };
            }
            // A value of 64 has no bit, and its group must go heap by heap.
            if bits.contains(&0) {
                break;
            }
            let mut values = [0; GROUP];
            for own in 0..GROUP {
                values[own] = bits[own].trailing_zeros();
            }
            fresh.extend_from_slice(&values);
            self.record_group(part.heaps.start + row, &values);
            row += GROUP;
            cursors.singles = singles;
        }
        row
    }

    #[inline(always)]
    fn recent_bit(&self, heap: usize) -> u64 {
        1 << (self.values[heap & (self.values.len() - 1)] % 64)
    }

    /// Adds what was pushed to the group, and what it pulls. No such move stays within it.
    #[inline(always)]
    fn add_sources(&self, part: &Part, row: usize, seen: &mut Words) {
        let heap = part.heaps.start + row;
        for pusher in &self.pushers {
            let mut pushed = group(&pusher.ahead, heap & (pusher.ahead.len() - 1));
            for word in &mut pushed {
                *word |= pusher.unpushed();
            }
            add(seen, pushed, &part.enabled[pusher.source], row);
        }
        for puller in &self.pullers {
            let mut pulled = [0; GROUP];
            for amount in &puller.amounts {
                let first = (heap - amount) & (self.values.len() - 1);
                let wrapped =
                    || std::array::from_fn(|own| self.values[(first + own) % self.values.len()]);
                let values: [u32; GROUP] = self.values[first..]
                    .first_chunk()
                    .copied()
                    .unwrap_or_else(wrapped);
                for own in 0..GROUP {
                    pulled[own] |= 1 << (values[own] % 64);
                }
            }
            add(seen, pulled, &part.enabled[puller.source], row);
        }
    }

    /// Adds the close moves that leave a heap before `heap`, the group's first.
    #[inline(always)]
    fn add_close(&self, heap: usize, close: &Words, seen: &mut Words) {
        let mut from_first = [0; GROUP];
        let mut any = 0;
        for own in 0..GROUP {
            from_first[own] = close[own] >> own;
            any |= from_first[own];
        }
        for back in 0..(u64::BITS - any.leading_zeros()) as usize {
            let bit = self.recent_bit(heap - 1 - back);
            for own in 0..GROUP {
                seen[own] |= bit & spread(from_first[own] >> back);
            }
        }
    }

    #[inline(always)]
    fn record_group(&mut self, heap: usize, values: &[u32; GROUP]) {
        let slot = heap & (self.values.len() - 1);
        self.values[slot..slot + GROUP].copy_from_slice(values);
        for pusher in &mut self.pushers {
            pusher.ahead[slot..slot + GROUP].fill(0);
            if !pusher.amounts.is_empty() {
                for own in (0..GROUP).filter(|&own| values[own] == 0) {
                    pusher.push_loss(heap + own, heap + GROUP);
                }
            }
            pusher.push_bands(heap + GROUP, &self.values);
        }
    }
}

/// Adds a source's bits to the heaps from `row` on, where its guard holds.
#[inline(always)]
fn add(all: &mut Words, bits: Words, enabled: &Option<Vec<bool>>, row: usize) {
    let enabled = enabled
        .as_ref()
        .map_or([true; GROUP], |enabled| group(enabled, row));
    for own in 0..GROUP {
        all[own] |= bits[own] & spread(enabled[own].into());
    }
}

#[inline(always)]
fn group<T: Copy>(cells: &[T], first: usize) -> [T; GROUP] {
    *cells[first..]
        .first_chunk()
        .expect("a group lies within its part, and within each ring")
}

/// The lowest bit, in every place.
#[inline(always)]
fn spread(bits: u64) -> u64 {
    (bits & 1).wrapping_neg()
}
