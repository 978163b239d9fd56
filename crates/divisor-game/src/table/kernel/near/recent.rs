//! The values of the latest heaps, and the moves that lead to them.
//!
//! A source either pulls, by looking up the heaps that the current one can move to, or pushes, by
//! sending each finished value ahead to the heaps that can move to it.

use super::bands::Band;
use crate::error::Result;
use crate::table::kernel::divisors::FIRST_PUSHED;
use crate::table::kernel::part::Part;
use crate::table::kernel::plan::{Plan, Technique};
use crate::table::room::bytes_of;
use crate::table::store::Store;
use crate::work::{Meter, Reservation};

/// This is a multiple of every divisor that is not pushed, and of a group.
pub(super) const CYCLE: usize = 840;

/// The work of preparing one place of the rings.
const WORK_PER_RING_PLACE: u64 = 10;

/// About one heap in this many is expected to be lost, and so to be pushed.
const HEAPS_PER_LOSS: usize = 8;

/// The work on a heap covers close moves that take up to this much.
const FORESEEN_CLOSE: u32 = 8;

pub(super) struct Recent {
    /// The values of the latest heaps, in a ring whose length is a power of two.
    pub(super) values: Vec<u32>,
    pub(super) cycles: Vec<Cycle>,
    pub(super) pullers: Vec<Puller>,
    pub(super) pushers: Vec<Pusher>,
    /// The charge for the cycles. The plan pays for the rings.
    _memory: Reservation,
}

/// A source whose close moves repeat.
pub(super) struct Cycle {
    pub(super) source: usize,
    /// The close moves of the heaps of one cycle.
    pub(super) close: [u64; CYCLE],
}

/// A source whose amounts are looked up among the recent values.
pub(super) struct Puller {
    pub(super) source: usize,
    pub(super) amounts: Vec<usize>,
}

/// A source that sends the values of finished heaps ahead.
pub(super) struct Pusher {
    pub(super) source: usize,
    /// A ring like [`Recent::values`], with a row of seen values for each heap.
    pub(super) ahead: Vec<u64>,
    /// The words in a row.
    words: usize,
    bands: Vec<Band>,
    /// For outcomes only the losing heaps, which are few, push these.
    pub(super) amounts: Vec<usize>,
}

/// How far the near stage has read a part's waiting moves.
#[derive(Default)]
pub(super) struct Cursors {
    pub(super) singles: usize,
    pub(super) sums: usize,
}

impl Pusher {
    /// Winning heaps are not pushed, and bit 1 stands in for them: for outcomes it only shows that
    /// there is a move.
    #[inline(always)]
    pub(super) fn unpushed(&self) -> u64 {
        u64::from(!self.amounts.is_empty()) << 1
    }

    #[inline(always)]
    pub(super) fn push_bands<const WIDE: bool>(&mut self, heap: usize, recent: &[u32]) {
        let words = if WIDE { self.words } else { 1 };
        for band in &mut self.bands {
            if !band.may_be_due(heap) {
                break;
            }
            if band.is_due(heap) {
                band.push::<WIDE>(heap, recent, &mut self.ahead, words);
            }
        }
    }

    fn push_bands_of_any_width(&mut self, heap: usize, recent: &[u32]) {
        if self.words > 1 {
            self.push_bands::<true>(heap, recent);
        } else {
            self.push_bands::<false>(heap, recent);
        }
    }

    /// Tells the heaps from `from` on that can move to `heap` that it is lost. Rows of outcomes have one word.
    #[inline(always)]
    pub(super) fn push_loss(&mut self, heap: usize, from: usize) {
        let wrap = self.ahead.len() - 1;
        for amount in self
            .amounts
            .iter()
            .skip_while(|&amount| heap + amount < from)
        {
            self.ahead[(heap + amount) & wrap] |= 1;
        }
    }
}

impl Recent {
    pub(super) fn new(plan: &Plan, store: &Store, meter: &mut Meter) -> Result<Self> {
        let start = store.end();
        let lag = plan.layout.lag();
        let words = plan.layout.words;
        meter.tick(WORK_PER_RING_PLACE * lag as u64)?;
        let mut values = vec![0; lag];
        for heap in start - lag..start {
            values[heap % lag] = store.get(heap);
        }

        let mut memory = meter.budget().reservation();
        let mut cycles = Vec::new();
        let mut pullers = Vec::new();
        let mut pushers = Vec::new();
        for (source, technique) in plan
            .sources
            .iter()
            .map(|source| &source.technique)
            .enumerate()
        {
            let mut bands = Vec::new();
            let mut pushed = Vec::new();
            let close = match technique {
                Technique::Divisors(divisors) => {
                    bands = Band::all(&divisors.pushed(lag), start);
                    std::array::from_fn(|heap| divisors.close(heap))
                }
                Technique::Sparse(sparse) => {
                    let amounts = sparse.near(lag).to_vec();
                    if plan.setting.outcomes {
                        pushed = amounts;
                    } else if !amounts.is_empty() {
                        pullers.push(Puller { source, amounts });
                    }
                    [sparse.close(); CYCLE]
                }
                Technique::Dense(_)
                | Technique::Digits(_)
                | Technique::Interval(_)
                | Technique::Split(_)
                | Technique::Listed(_) => continue,
            };
            // Every divisor divides the cycle's first heap, so that one has all the close moves.
            if close[0] != 0 {
                memory.resize(bytes_of::<Cycle>(cycles.len() + 1), "a block of the table")?;
                cycles.push(Cycle { source, close });
            }
            if !bands.is_empty() || !pushed.is_empty() {
                pushers.push(Pusher {
                    source,
                    ahead: vec![0; lag * words],
                    words,
                    bands,
                    amounts: pushed,
                });
            }
        }

        for pusher in &mut pushers {
            for band in &mut pusher.bands {
                if words > 1 {
                    band.push::<true>(start, &values, &mut pusher.ahead, words);
                } else {
                    band.push::<false>(start, &values, &mut pusher.ahead, 1);
                }
            }
            for heap in (start - lag..start).filter(|&heap| store.get(heap) == 0) {
                pusher.push_loss(heap, start);
            }
        }
        Ok(Self {
            values,
            cycles,
            pullers,
            pushers,
            _memory: memory,
        })
    }

    /// The pulls and pushes that one heap is expected to need.
    pub(super) fn steps_per_heap(&self) -> usize {
        let pulls = self.pullers.iter().map(|puller| puller.amounts.len());
        let lag = self.values.len();
        let pushes = self.pushers.iter().map(|pusher| {
            let in_a_lag: usize = pusher.bands.iter().map(|band| band.pushes_in(lag)).sum();
            in_a_lag.div_ceil(lag) + pusher.amounts.len() / HEAPS_PER_LOSS
        });
        pulls.chain(pushes).sum()
    }

    /// The work that a part with these values took beyond what was expected of it: more losses to
    /// push, and more close moves to look up.
    pub(super) fn unforeseen_work(&self, values: &[u32], part: &Part, in_groups: bool) -> u64 {
        let mut work = 0;
        let pushed: usize = self.pushers.iter().map(|pusher| pusher.amounts.len()).sum();
        if pushed > 0 {
            let losses = values.iter().filter(|&&value| value == 0).count();
            work += pushed * losses.saturating_sub(values.len() / HEAPS_PER_LOSS);
        }
        let listed = part.close.iter().fold(0, |all, close| all | close);
        let close = self
            .cycles
            .iter()
            .fold(listed, |all, cycle| all | cycle.close[0])
            >> FORESEEN_CLOSE;
        // A group looks at every heap back to its farthest close move, for all its heaps at once.
        let work_per_heap = if in_groups {
            (u64::BITS - close.leading_zeros()) / 4
        } else {
            close.count_ones()
        };
        (work + values.len() * work_per_heap as usize) as u64
    }

    /// Adds what was pushed to a row to `seen`, and frees its place in the rings.
    #[inline(always)]
    pub(super) fn take_pushed(&mut self, part: &Part, row: usize, seen: &mut [u64]) {
        let slot = (part.heaps.start + row) & (self.values.len() - 1);
        for pusher in &mut self.pushers {
            let applies = u64::from(part.applies(pusher.source, row)).wrapping_neg();
            seen[0] |= pusher.unpushed() & applies;
            let pushed = &mut pusher.ahead[slot * seen.len()..];
            for (seen, pushed) in seen.iter_mut().zip(pushed) {
                *seen |= std::mem::take(pushed) & applies;
            }
        }
    }

    /// Hands `see` the value of each close, pulled or waiting move of a row.
    #[inline(always)]
    pub(super) fn for_each_value(
        &self,
        part: &Part,
        row: usize,
        cursors: &mut Cursors,
        mut see: impl FnMut(u32),
    ) {
        let heap = part.heaps.start + row;
        let wrap = self.values.len() - 1;
        let value = |heap: usize| self.values[heap & wrap];
        let mut close = part.close.get(row).copied().unwrap_or(0);
        for cycle in self
            .cycles
            .iter()
            .filter(|cycle| part.applies(cycle.source, row))
        {
            close |= cycle.close[heap % CYCLE];
        }
        while close != 0 {
            see(value(heap - 1 - close.trailing_zeros() as usize));
            close &= close - 1;
        }
        for puller in self
            .pullers
            .iter()
            .filter(|puller| part.applies(puller.source, row))
        {
            for amount in &puller.amounts {
                see(value(heap - amount));
            }
        }
        while let Some(single) = part.singles.get(cursors.singles)
            && single.row as usize == row
        {
            see(value(single.left as usize));
            cursors.singles += 1;
        }
        while let Some(sum) = part.sums.get(cursors.sums)
            && sum.row as usize == row
        {
            let unfinished = sum.unfinished.iter().map(|&left| value(left as usize));
            see(unfinished.fold(sum.known, |total, value| total ^ value));
            cursors.sums += 1;
        }
    }

    #[inline(always)]
    pub(super) fn record(&mut self, heap: usize, value: u32) {
        let wrap = self.values.len() - 1;
        self.values[heap & wrap] = value;
        for pusher in &mut self.pushers {
            if !pusher.amounts.is_empty() && value == 0 {
                pusher.push_loss(heap, 0);
            }
            if (heap + 1).is_multiple_of(FIRST_PUSHED) {
                pusher.push_bands_of_any_width(heap + 1, &self.values);
            }
        }
    }
}
