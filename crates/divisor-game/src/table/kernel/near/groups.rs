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
        // A heap with no move acts as if it reached every value below that of the end of the game.
        let below_end = (1 << setting.convention.end_value().0) - 1;
        let first_row = row;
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
            let mut singles = cursors.singles;
            while let Some(single) = part.singles.get(singles)
                && (single.row as usize) < row + GROUP
            {
                seen[single.row as usize - row] |= self.recent_bit(single.left as usize);
                singles += 1;
            }
            if below_end != 0 {
                for own in (0..GROUP).filter(|&own| close[own] == 0) {
                    seen[own] |= below_end & spread(u64::from(seen[own] == 0));
                }
            }
            self.add_close(part.heaps.start + row, &close, &mut seen);
            // A value of 64 has no bit, and its group must go heap by heap.
            let Some(bits) = settle(&seen, &close, setting.outcomes) else {
                break;
            };
            self.record_group(part.heaps.start + row, &bits);
            row += GROUP;
            cursors.singles = singles;
        }
        // A part is shorter than the ring, so that still has all these values.
        let slot = (part.heaps.start + first_row) & (self.values.len() - 1);
        let before_wrap = (row - first_row).min(self.values.len() - slot);
        fresh.extend_from_slice(&self.values[slot..][..before_wrap]);
        fresh.extend_from_slice(&self.values[..row - first_row - before_wrap]);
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
        // The latest heap comes last, since its value is the last to be ready.
        while any != 0 {
            let back = any.ilog2() as usize;
            any ^= 1 << back;
            let bit = self.recent_bit(heap - 1 - back);
            for own in 0..GROUP {
                seen[own] |= bit & spread(from_first[own] >> back);
            }
        }
    }

    #[inline(always)]
    fn record_group(&mut self, heap: usize, bits: &Words) {
        let slot = heap & (self.values.len() - 1);
        let values = &mut self.values[slot..slot + GROUP];
        for own in 0..GROUP {
            values[own] = bits[own].trailing_zeros();
        }
        for pusher in &mut self.pushers {
            pusher.ahead[slot..slot + GROUP].fill(0);
            if !pusher.amounts.is_empty() {
                for own in (0..GROUP).filter(|&own| bits[own] == 1) {
                    pusher.push_loss(heap + own, heap + GROUP);
                }
            }
            pusher.push_bands::<false>(heap + GROUP, &self.values);
        }
    }
}

/// The bit of each value in a group, given all that its heaps reach outside it, if they are below 64.
#[inline(always)]
fn settle(seen: &Words, close: &Words, outcomes: bool) -> Option<Words> {
    // For an outcome, it matters only whether the value 0 is reached.
    let relevant = if outcomes { 1 } else { u64::MAX };
    let within_group = close.iter().fold(0, |all, close| all | close) % (1 << (GROUP - 1));
    let bits = match within_group {
        0 => seen.map(|seen| mex_bit(seen & relevant)),
        1 => settle_in_turn::<1>(seen, close, relevant),
        _ => settle_in_turn::<GROUP>(seen, close, relevant),
    };
    // A heap that has a move to every value below 64 has no bit.
    let all_fit = bits.iter().fold(true, |all, bit| all & (*bit != 0));
    all_fit.then_some(bits)
}

/// No move within the group takes more than `REACH`.
#[inline(always)]
fn settle_in_turn<const REACH: usize>(seen: &Words, close: &Words, relevant: u64) -> Words {
    let mut bits = [0; GROUP];
    // The compiler leaves a loop over the heaps rolled up, which takes three times as long.
    macro_rules! settle_each {
        ($($own:literal)*) => {$(
            let reached = with_earlier::<$own, REACH>(seen[$own], close[$own], &bits);
            bits[$own] = mex_bit(reached & relevant);
        )*};
    }
    const { assert!(GROUP == 8) };
    settle_each!(0 1 2 3 4 5 6 7);
    bits
}

/// What the heap `OWN` of a group reaches, with the earlier heaps of that group.
#[inline(always)]
fn with_earlier<const OWN: usize, const REACH: usize>(
    mut seen: u64,
    close: u64,
    bits: &Words,
) -> u64 {
    // The latest heap comes last, since its value is the last to be ready.
    for back in (0..OWN.min(REACH)).rev() {
        seen |= bits[OWN - 1 - back] & spread(close >> back);
        // A longer run of ORs is compiled to vector instructions, whose delay each heap would wait for.
        if back == 3 {
            seen = std::hint::black_box(seen);
        }
    }
    seen
}

/// The lowest clear bit is the mex.
#[inline(always)]
fn mex_bit(seen: u64) -> u64 {
    !seen & seen.wrapping_add(1)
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
