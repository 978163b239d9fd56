//! The near stage: heap by heap, the moves to recent heaps, and then the least value that no move reaches.

mod groups;

use std::ops::Range;

use groups::GROUP;

use super::dense::Dense;
use super::divisors::{FIRST_PUSHED, Level};
use super::interval::Intervals;
use super::part::Part;
use super::plan::{Plan, Technique};
use super::split::splits;
use crate::error::Result;
use crate::table::Store;
use crate::table::vector::vectorised;
use crate::work::Meter;

/// A multiple of every divisor that is not pushed, and of a group.
const CYCLE: usize = 840;

/// A technique that never lists the values that its moves reach, but answers for one value at a time.
pub(super) trait Lazy: Send + Sync {
    /// Turns to a heap. Returns whether there is a move from it.
    fn begin(&mut self, at: &Context, meter: &mut Meter) -> Result<bool>;

    /// The least value from `from` on that no move reaches.
    fn next_absent(&mut self, from: u32, meter: &mut Meter) -> Result<u32>;

    fn record(&mut self, heap: usize, value: u32);

    fn bytes(&self) -> usize;
}

pub(super) struct Context<'c> {
    pub(super) heap: usize,
    pub(super) part: &'c Part,
    pub(super) row: usize,
    pub(super) store: &'c Store,
    /// The values of the heaps after those in the store.
    fresh: &'c [u32],
    pub(super) parallel: bool,
}

impl Context<'_> {
    #[inline]
    pub(super) fn value(&self, heap: usize) -> u32 {
        heap.checked_sub(self.store.end())
            .map_or_else(|| self.store.get(heap), |index| self.fresh[index])
    }
}

pub(super) struct Near {
    /// The values of the latest heaps, in a ring whose length is a power of two.
    recent: Vec<u32>,
    /// For each source whose close moves repeat, those of the heaps of one cycle.
    cycles: Vec<(usize, [u64; CYCLE])>,
    /// For each sparse source, the amounts that are looked up in that ring.
    pulled: Vec<(usize, Vec<usize>)>,
    pushers: Vec<Pusher>,
    lazy: Vec<Box<dyn Lazy>>,
    /// The values that the current heap reaches; and those among them that are past the end of this row.
    row: Vec<u64>,
    high: Vec<u32>,
}

/// A source that sends the values of finished heaps ahead, to the heaps that can move to them.
struct Pusher {
    source: usize,
    /// A ring like `Near::recent`, with a bit for each value.
    ahead: Vec<u64>,
    levels: Vec<Level>,
    /// For outcomes only the losing heaps, which are few, push these.
    amounts: Vec<usize>,
}

impl Pusher {
    /// Winning heaps are not pushed, and bit 1 stands in for them: for outcomes it only shows that there is a move.
    #[inline(always)]
    fn unpushed(&self) -> u64 {
        u64::from(!self.amounts.is_empty()) << 1
    }

    #[inline(always)]
    fn push_levels(&mut self, heap: usize, recent: &[u32]) {
        for level in &mut self.levels {
            if !level.is_due(heap) {
                break;
            }
            level.push(heap, recent, &mut self.ahead);
        }
    }

    #[inline(always)]
    fn push_loss(&mut self, heap: usize, from: usize) {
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

/// How far the near stage has read a part's waiting moves.
#[derive(Default)]
struct Cursors {
    singles: usize,
    sums: usize,
}

impl Near {
    pub(super) fn new(plan: &Plan, store: &Store, meter: &mut Meter) -> Result<Self> {
        let (start, lag, setting) = (store.end(), plan.lag(), &plan.setting);
        meter.tick(10 * lag as u64)?;
        let mut recent = vec![0; lag];
        (start - lag..start).for_each(|heap| recent[heap % lag] = store.get(heap));
        let (cycles, pulled, pushers, lazy, high) = Default::default();
        let mut near = Self {
            recent,
            cycles,
            pulled,
            pushers,
            lazy,
            row: vec![0; plan.words],
            high,
        };
        let mut ranged = [Vec::new(), Vec::new()];
        for (source, technique) in plan
            .sources
            .iter()
            .map(|source| &source.technique)
            .enumerate()
        {
            let pusher = |levels, amounts| Pusher {
                source,
                ahead: vec![0; lag],
                levels,
                amounts,
            };
            match technique {
                Technique::Divisors(divisors) => near
                    .cycles
                    .push((source, std::array::from_fn(|heap| divisors.close(heap)))),
                Technique::Sparse(sparse) => near.cycles.push((source, [sparse.close(); CYCLE])),
                _ => {}
            }
            match technique {
                Technique::Divisors(divisors) => near
                    .pushers
                    .push(pusher(Level::all(&divisors.pushed(lag), start), Vec::new())),
                Technique::Sparse(sparse) if setting.outcomes => near
                    .pushers
                    .push(pusher(Vec::new(), sparse.near(lag).to_vec())),
                Technique::Sparse(sparse) => near.pulled.push((source, sparse.near(lag).to_vec())),
                Technique::Dense { amounts, reserve } => {
                    near.lazy.push(Box::new(Dense::new(
                        source, amounts, *reserve, setting, store, meter,
                    )?));
                }
                Technique::Ranged(shape) => ranged[usize::from(shape.splits())].push((
                    source,
                    shape.modulus,
                    shape.pieces_per_heap(),
                )),
                Technique::Listed(_) => {}
            }
        }
        near.cycles.retain(|(_, cycle)| cycle[0] != 0);
        near.pulled.retain(|(_, amounts)| !amounts.is_empty());
        near.pushers
            .retain(|pusher| !pusher.levels.is_empty() || !pusher.amounts.is_empty());
        for pusher in &mut near.pushers {
            pusher
                .levels
                .iter_mut()
                .for_each(|level| level.push(start, &near.recent, &mut pusher.ahead));
            (start - lag..start)
                .filter(|&heap| store.get(heap) == 0)
                .for_each(|heap| pusher.push_loss(heap, start));
        }
        // The cheapest answers first, so that a split is searched only for values that nothing else reaches.
        let [intervals, splitting] = ranged;
        if !intervals.is_empty() {
            near.lazy.insert(0, Box::new(Intervals::new(intervals)));
        }
        if !splitting.is_empty() {
            near.lazy.push(splits(
                splitting,
                setting.horizon,
                setting.level,
                store,
                meter,
            )?);
        }
        Ok(near)
    }

    pub(super) fn bytes(&self) -> usize {
        self.lazy.iter().map(|lazy| lazy.bytes()).sum()
    }

    /// Appends the values of a block to `fresh`. Returns false if one outgrew the plan; it is then the last.
    pub(super) fn complete(
        &mut self,
        plan: &Plan,
        block: &[Part],
        store: &Store,
        fresh: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let pulls: usize = self.pulled.iter().map(|(_, amounts)| amounts.len()).sum();
        let pushes: usize = self
            .pushers
            .iter()
            .map(|pusher| pusher.levels.len() + pusher.amounts.len() / 8)
            .sum();
        for part in block {
            meter.tick((part.heaps.len() * (6 + pulls + pushes + plan.words) / 2) as u64)?;
            let (narrow, mut cursors, mut row) = (
                plan.capacity == 64 && self.lazy.is_empty(),
                Cursors::default(),
                0,
            );
            while row < part.heaps.len() {
                if narrow {
                    row = vectorised!(
                        plan.setting.level,
                        self.complete_groups(plan, part, row, &mut cursors, fresh)
                    );
                }
                let next_group =
                    (part.heaps.start + row + 1).next_multiple_of(GROUP) - part.heaps.start;
                let rows = row..if narrow {
                    next_group.min(part.heaps.len())
                } else {
                    part.heaps.len()
                };
                row = rows.end;
                if !self.complete_rows(plan, (part, rows, &mut cursors), store, fresh, meter)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// One heap at a time, for values of any size and every technique.
    fn complete_rows(
        &mut self,
        plan: &Plan,
        (part, rows, cursors): (&Part, Range<usize>, &mut Cursors),
        store: &Store,
        fresh: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (mut bits, mut high) = (
            std::mem::take(&mut self.row),
            std::mem::take(&mut self.high),
        );
        let parallel = rayon::current_thread_index().is_some();
        for row in rows {
            let (heap, far) = (
                part.heaps.start + row,
                &part.seen[row * plan.words..][..plan.words],
            );
            bits[0] = far[0] | self.take_pushed(part, row);
            if plan.words > 1 {
                bits[1..].copy_from_slice(&far[1..]);
            }
            high.clear();
            self.recent_values(part, row, cursors, |value| {
                match bits.get_mut(value as usize / 64) {
                    Some(word) => *word |= 1 << (value % 64),
                    None => high.push(value),
                }
            });
            high.sort_unstable();
            meter.tick(10 + 10 * high.len() as u64)?;

            let mut moves = !high.is_empty() || bits.iter().any(|word| *word != 0);
            for lazy in &mut self.lazy {
                moves |= lazy.begin(
                    &Context {
                        heap,
                        part,
                        row,
                        store,
                        fresh,
                        parallel,
                    },
                    meter,
                )?;
            }
            // Whenever the value rises, the cheaper techniques are asked again first.
            let (mut value, mut turn) = (next_unlisted(&bits, &high, 0), 0);
            while let Some(lazy) = self.lazy.get_mut(turn) {
                let absent = lazy.next_absent(value, meter)?;
                let next = next_unlisted(&bits, &high, absent);
                turn = if next == value || (next == absent && turn == 0) {
                    turn + 1
                } else {
                    0
                };
                value = next;
            }
            let value = if !moves {
                plan.setting.misere.into()
            } else if plan.setting.outcomes {
                value.min(1)
            } else {
                value
            };
            fresh.push(value);
            if u64::from(value) >= plan.capacity {
                return Ok(false);
            }
            self.lazy
                .iter_mut()
                .for_each(|lazy| lazy.record(heap, value));
            self.record(heap, value);
        }
        (self.row, self.high) = (bits, high);
        Ok(true)
    }

    #[inline(always)]
    fn take_pushed(&mut self, part: &Part, row: usize) -> u64 {
        let mut seen = 0;
        for pusher in &mut self.pushers {
            let slot = (part.heaps.start + row) & (pusher.ahead.len() - 1);
            let pushed = std::mem::take(&mut pusher.ahead[slot]) | pusher.unpushed();
            seen |= if part.applies(pusher.source, row) {
                pushed
            } else {
                0
            };
        }
        seen
    }

    #[inline(always)]
    fn recent_values(
        &self,
        part: &Part,
        row: usize,
        cursors: &mut Cursors,
        mut see: impl FnMut(u32),
    ) {
        let (heap, wrap) = (part.heaps.start + row, self.recent.len() - 1);
        let value = |heap: usize| self.recent[heap & wrap];
        let cycles = self
            .cycles
            .iter()
            .filter(|(source, _)| part.applies(*source, row));
        let mut close = cycles.fold(
            part.close.get(row).copied().unwrap_or(0),
            |all, (_, cycle)| all | cycle[heap % CYCLE],
        );
        while close != 0 {
            see(value(heap - 1 - close.trailing_zeros() as usize));
            close &= close - 1;
        }
        for (_, amounts) in self
            .pulled
            .iter()
            .filter(|(source, _)| part.applies(*source, row))
        {
            amounts.iter().for_each(|amount| see(value(heap - amount)));
        }
        while let Some((_, left)) = part
            .singles
            .get(cursors.singles)
            .filter(|(own, _)| *own as usize == row)
        {
            see(value(*left as usize));
            cursors.singles += 1;
        }
        while let Some(sum) = part
            .sums
            .get(cursors.sums)
            .filter(|sum| sum.row as usize == row)
        {
            see(sum
                .unfinished
                .iter()
                .fold(sum.known, |total, &left| total ^ value(left as usize)));
            cursors.sums += 1;
        }
    }

    #[inline(always)]
    fn record(&mut self, heap: usize, value: u32) {
        let wrap = self.recent.len() - 1;
        self.recent[heap & wrap] = value;
        for pusher in &mut self.pushers {
            if !pusher.amounts.is_empty() && value == 0 {
                pusher.push_loss(heap, 0);
            }
            if (heap + 1).is_multiple_of(FIRST_PUSHED) {
                pusher.push_levels(heap + 1, &self.recent);
            }
        }
    }
}

/// The least value from `from` on that is neither a bit of `bits` nor in `high`, which is sorted.
#[inline]
fn next_unlisted(bits: &[u64], high: &[u32], mut from: u32) -> u32 {
    while let Some(word) = bits.get(from as usize / 64) {
        let run = (word >> (from % 64)).trailing_ones();
        if run == 0 {
            return from;
        }
        from += run;
    }
    for &value in &high[high.partition_point(|&value| value < from)..] {
        if value > from {
            break;
        }
        from = value + 1;
    }
    from
}
