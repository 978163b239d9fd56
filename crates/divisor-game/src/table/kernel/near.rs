//! The near stage: heap by heap, the moves to recent heaps, and then the least value that no move reaches.

use super::dense::Dense;
use super::divisors::{FIRST_PUSHED, Level};
use super::interval::Intervals;
use super::part::Part;
use super::plan::{Plan, Technique};
use super::split::splits;
use crate::error::Result;
use crate::meter::Meter;
use crate::table::Store;
use crate::vector::vectorised;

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
        heap.checked_sub(self.store.end()).map_or_else(|| self.store.get(heap), |index| self.fresh[index])
    }
}

pub(super) struct Near {
    /// The values of the latest heaps, in a ring whose length is a power of two.
    recent: Vec<u32>,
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
    #[inline(always)]
    fn push_loss(&mut self, heap: usize, from: usize) {
        let wrap = self.ahead.len() - 1;
        self.amounts
            .iter()
            .filter(|&amount| heap + amount >= from)
            .for_each(|amount| self.ahead[(heap + amount) & wrap] |= 1);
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
        let (pulled, pushers, lazy, high) = Default::default();
        let mut near = Self { recent, pulled, pushers, lazy, row: vec![0; plan.words], high };
        let mut ranged = [Vec::new(), Vec::new()];
        for (source, technique) in plan.sources.iter().map(|source| &source.technique).enumerate() {
            let pusher = |levels, amounts| Pusher { source, ahead: vec![0; lag], levels, amounts };
            match technique {
                Technique::Divisors(divisors) => {
                    near.pushers.push(pusher(Level::all(&divisors.pushed(lag), start), Vec::new()))
                }
                Technique::Sparse(sparse) if setting.outcomes => {
                    near.pushers.push(pusher(Vec::new(), sparse.near(lag).to_vec()))
                }
                Technique::Sparse(sparse) => near.pulled.push((source, sparse.near(lag).to_vec())),
                Technique::Dense { amounts, reserve } => {
                    near.lazy.push(Box::new(Dense::new(source, amounts, *reserve, setting, store, meter)?));
                }
                Technique::Ranged(shape) => {
                    ranged[usize::from(shape.splits())].push((source, shape.modulus, shape.pieces_per_heap()))
                }
                Technique::Listed(_) => {}
            }
        }
        near.pulled.retain(|(_, amounts)| !amounts.is_empty());
        near.pushers.retain(|pusher| !pusher.levels.is_empty() || !pusher.amounts.is_empty());
        for pusher in &mut near.pushers {
            pusher.levels.iter_mut().for_each(|level| level.push(start, &near.recent, &mut pusher.ahead));
            (start - lag..start).filter(|&heap| store.get(heap) == 0).for_each(|heap| pusher.push_loss(heap, start));
        }
        // The cheapest answers first, so that a split is searched only for values that nothing else reaches.
        let [intervals, splitting] = ranged;
        if !intervals.is_empty() {
            near.lazy.insert(0, Box::new(Intervals::new(intervals)));
        }
        if !splitting.is_empty() {
            near.lazy.push(splits(splitting, setting.horizon, setting.level, store, meter)?);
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
        let pushes: usize = self.pushers.iter().map(|pusher| pusher.levels.len() + pusher.amounts.len() / 8).sum();
        for part in block {
            meter.tick((part.heaps.len() * (6 + pulls + pushes + plan.words) / 2) as u64)?;
            let fits = if plan.capacity == 64 && self.lazy.is_empty() {
                vectorised!(plan.setting.level, self.complete_narrow(plan, part, fresh))
            } else {
                self.complete_wide(plan, part, store, fresh, meter)?
            };
            if !fits {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// All the values that a heap reaches fit one word.
    #[inline(always)]
    fn complete_narrow(&mut self, plan: &Plan, part: &Part, fresh: &mut Vec<u32>) -> bool {
        let (mut cursors, done) = (Cursors::default(), fresh.len());
        let (largest, stuck) = (if plan.setting.outcomes { 1 } else { 64 }, u32::from(plan.setting.misere));
        fresh.resize(done + part.heaps.len(), 0);
        for (row, (slot, far)) in fresh[done..].iter_mut().zip(&part.seen).enumerate() {
            let mut seen = far | self.take_pushed(part, row);
            self.recent_values(part, row, &mut cursors, |value| seen |= 1 << (value % 64));
            let value = if seen == 0 { stuck } else { seen.trailing_ones().min(largest) };
            *slot = value;
            if value == 64 {
                fresh.truncate(done + row + 1);
                return false;
            }
            self.record(part.heaps.start + row, value);
        }
        true
    }

    fn complete_wide(
        &mut self,
        plan: &Plan,
        part: &Part,
        store: &Store,
        fresh: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (mut cursors, mut bits, mut high) =
            (Cursors::default(), std::mem::take(&mut self.row), std::mem::take(&mut self.high));
        let parallel = rayon::current_thread_index().is_some();
        for (row, (heap, far)) in part.heaps.clone().zip(part.seen.chunks(plan.words)).enumerate() {
            bits.copy_from_slice(far);
            bits[0] |= self.take_pushed(part, row);
            high.clear();
            self.recent_values(part, row, &mut cursors, |value| match bits.get_mut(value as usize / 64) {
                Some(word) => *word |= 1 << (value % 64),
                None => high.push(value),
            });
            high.sort_unstable();
            meter.tick(10 + 10 * high.len() as u64)?;

            let mut moves = !high.is_empty() || bits.iter().any(|word| *word != 0);
            for lazy in &mut self.lazy {
                moves |= lazy.begin(&Context { heap, part, row, store, fresh, parallel }, meter)?;
            }
            let mut value = next_unlisted(&bits, &high, 0);
            'candidates: loop {
                for lazy in &mut self.lazy {
                    let absent = next_unlisted(&bits, &high, lazy.next_absent(value, meter)?);
                    if std::mem::replace(&mut value, absent) != absent {
                        continue 'candidates;
                    }
                }
                break;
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
            self.lazy.iter_mut().for_each(|lazy| lazy.record(heap, value));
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
            // Winning heaps are not pushed, and bit 1 stands in for them: for outcomes it only shows that there is a move.
            let pushed = std::mem::take(&mut pusher.ahead[slot]) | u64::from(!pusher.amounts.is_empty()) << 1;
            seen |= if part.applies(pusher.source, row) { pushed } else { 0 };
        }
        seen
    }

    #[inline(always)]
    fn recent_values(&self, part: &Part, row: usize, cursors: &mut Cursors, mut see: impl FnMut(u32)) {
        let (heap, wrap) = (part.heaps.start + row, self.recent.len() - 1);
        let value = |heap: usize| self.recent[heap & wrap];
        let mut close = part.close[row];
        while close != 0 {
            see(value(heap - 1 - close.trailing_zeros() as usize));
            close &= close - 1;
        }
        for (_, amounts) in self.pulled.iter().filter(|(source, _)| part.applies(*source, row)) {
            amounts.iter().for_each(|amount| see(value(heap - amount)));
        }
        while let Some((_, left)) = part.singles.get(cursors.singles).filter(|(own, _)| *own as usize == row) {
            see(value(*left as usize));
            cursors.singles += 1;
        }
        while let Some(sum) = part.sums.get(cursors.sums).filter(|sum| sum.row as usize == row) {
            see(sum.unfinished.iter().fold(sum.known, |total, &left| total ^ value(left as usize)));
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
                for level in pusher.levels.iter_mut().take_while(|level| level.is_due(heap + 1)) {
                    level.push(heap + 1, &self.recent, &mut pusher.ahead);
                }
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
