//! The near stage for values below 64. Minimises the steps that must wait for the heap before: for a group of heaps,
//! all moves to earlier groups are added side by side, and only those within the group go one by one, with no branch.

use super::{CYCLE, Cursors, FIRST_PUSHED, Near, Part, Plan};

/// No level pushes within a group.
pub(super) const GROUP: usize = FIRST_PUSHED;

/// For each heap of a group, a word of bits.
type Words = [u64; GROUP];

impl Near {
    /// Completes whole groups from `row` on, and returns the first row that has to go by itself.
    #[inline(always)]
    pub(super) fn complete_groups(
        &mut self,
        plan: &Plan,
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
        let (largest, stuck) = (
            if plan.setting.outcomes { 2 } else { u64::MAX },
            1 << u8::from(plan.setting.misere),
        );
        while (part.heaps.start + row).is_multiple_of(GROUP) && row + GROUP <= end {
            let mut seen = group(&part.seen, row);
            let mut close = if part.close.is_empty() {
                [0; GROUP]
            } else {
                group(&part.close, row)
            };
            for (source, cycle) in &self.cycles {
                add(
                    &mut close,
                    group(cycle, (part.heaps.start + row) % CYCLE),
                    &part.enabled[*source],
                    row,
                );
            }
            self.add_sources(part, row, &mut seen);
            self.add_close(part.heaps.start + row, &close, &mut seen);
            let mut singles = cursors.singles;
            while let Some(&(own, left)) = part
                .singles
                .get(singles)
                .filter(|(own, _)| (*own as usize) < row + GROUP)
            {
                seen[own as usize - row] |= self.recent_bit(left as usize);
                singles += 1;
            }
            let mut bits = [0; GROUP];
            for own in 0..GROUP {
                let mut seen = seen[own];
                for (earlier, bit) in bits[..own].iter().enumerate() {
                    seen |= bit & spread(close[own] >> (own - 1 - earlier));
                }
                bits[own] = if seen == 0 {
                    stuck
                } else {
                    (!seen & seen.wrapping_add(1)).min(largest)
                };
            }
            if bits.contains(&0) {
                break;
            }
            let mut values = [0; GROUP];
            for own in 0..GROUP {
                values[own] = bits[own].trailing_zeros();
            }
            fresh.extend_from_slice(&values);
            self.record_group(part.heaps.start + row, &values);
            (row, cursors.singles) = (row + GROUP, singles);
        }
        row
    }

    #[inline(always)]
    fn recent_bit(&self, heap: usize) -> u64 {
        1 << (self.recent[heap & (self.recent.len() - 1)] % 64)
    }

    /// What was pushed to the group, and what it pulls. No such move stays within it.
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
        for (source, amounts) in &self.pulled {
            let mut pulled = [0; GROUP];
            for amount in amounts {
                let first = (heap - amount) & (self.recent.len() - 1);
                let wrapped =
                    || std::array::from_fn(|own| self.recent[(first + own) % self.recent.len()]);
                let values: [u32; GROUP] = self.recent[first..]
                    .first_chunk()
                    .copied()
                    .unwrap_or_else(wrapped);
                for own in 0..GROUP {
                    pulled[own] |= 1 << (values[own] % 64);
                }
            }
            add(seen, pulled, &part.enabled[*source], row);
        }
    }

    /// The close moves that leave a heap before `heap`, the group's first.
    #[inline(always)]
    fn add_close(&self, heap: usize, close: &Words, seen: &mut Words) {
        let (mut from_first, mut any) = ([0; GROUP], 0);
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
        let slot = heap & (self.recent.len() - 1);
        self.recent[slot..slot + GROUP].copy_from_slice(values);
        for pusher in &mut self.pushers {
            pusher.ahead[slot..slot + GROUP].fill(0);
            if !pusher.amounts.is_empty() {
                (0..GROUP)
                    .filter(|&own| values[own] == 0)
                    .for_each(|own| pusher.push_loss(heap + own, heap + GROUP));
            }
            pusher.push_levels(heap + GROUP, &self.recent);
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
