//! The near stage: heap by heap, the moves to recent heaps, and then the least value that no move
//! reaches.

mod bands;
mod groups;
mod recent;

use std::ops::Range;

use groups::GROUP;
use recent::{Cursors, Recent};

use super::dense::Dense;
use super::interval::Intervals;
use super::mex::{CurrentHeap, MexOracle, Reached, mex};
use super::part::{Part, PieceSource};
use super::plan::{Plan, Source, Technique};
use super::split::split_oracle;
use crate::error::Result;
use crate::game::Nimber;
use crate::table::decline::Fast;
use crate::table::shape::Interval;
use crate::table::store::Store;
use crate::table::vector::vectorised;
use crate::work::Meter;

/// The steps that each heap takes in any case. A step is half a unit of work.
const STEPS_PER_HEAP: usize = 6;

/// The further work on a heap that goes by itself, and not in a group.
const WORK_PER_LONE_HEAP: u64 = 10;

/// The work of sorting one value that is too large for a row.
const WORK_PER_LARGE_VALUE: u64 = 10;

pub(super) struct Near {
    recent: Recent,
    oracles: Oracles,
    /// Scratch space for the current heap.
    reached: Reached,
}

enum Oracles {
    /// Intervals take so little time for each heap that calls through a pointer would show.
    OnlyIntervals(Box<Intervals>),
    /// The cheapest come first, so that a split is searched only for values that nothing else reaches.
    Any(Vec<Box<dyn MexOracle>>),
}

impl Near {
    pub(super) fn new(plan: &Plan, store: &Store, meter: &mut Meter) -> Fast<Self> {
        let recent = Recent::new(plan, store, meter)?;
        let mut oracles: Vec<Box<dyn MexOracle>> = Vec::new();
        let mut intervals = Vec::new();
        let mut splits = Vec::new();
        for (index, source) in plan.sources.iter().enumerate() {
            let pieces = |interval: &Interval| PieceSource {
                source: index,
                modulus: interval.modulus(),
                pieces_per_heap: interval.pieces_per_heap(),
            };
            match &source.technique {
                Technique::Dense(amounts) => oracles.push(Box::new(Dense::new(
                    index,
                    amounts,
                    &plan.setting,
                    store,
                    meter,
                )?)),
                Technique::Interval(interval) => intervals.push(pieces(interval)),
                Technique::Split(interval) => splits.push(pieces(interval)),
                Technique::Divisors(_)
                | Technique::Digits(_)
                | Technique::Sparse(_)
                | Technique::Listed(_) => {}
            }
        }
        if !splits.is_empty() {
            oracles.push(split_oracle(splits, &plan.setting, store, meter)?);
        }
        let oracles = if intervals.is_empty() {
            Oracles::Any(oracles)
        } else if oracles.is_empty() {
            Oracles::OnlyIntervals(Box::new(Intervals::new(intervals)))
        } else {
            oracles.insert(0, Box::new(Intervals::new(intervals)));
            Oracles::Any(oracles)
        };
        let reached = Reached {
            bits: vec![0; plan.layout.words],
            large: Vec::new(),
        };
        Ok(Self {
            recent,
            oracles,
            reached,
        })
    }

    /// Appends the values of a block to `fresh`. Returns false if one outgrew the plan; it is then
    /// the last.
    pub(super) fn complete(
        &mut self,
        plan: &Plan,
        block: &[Part],
        store: &Store,
        fresh: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let steps_per_heap = STEPS_PER_HEAP + self.recent.steps_per_heap() + plan.layout.words;
        let has_no_oracle = matches!(&self.oracles, Oracles::Any(oracles) if oracles.is_empty());
        let goes_in_groups = plan.layout.capacity == 64 && has_no_oracle;
        let slides = |source: &Source| matches!(source.technique, Technique::Interval(_));
        let only_slides = plan.sources.iter().all(slides);
        for part in block {
            let rows = part.heaps.len();
            meter.tick((rows * steps_per_heap / 2) as u64)?;
            let mut cursors = Cursors::default();
            let mut row = 0;
            while row < rows {
                let mut end = rows;
                if goes_in_groups {
                    row = vectorised!(
                        plan.setting.level,
                        self.recent
                            .complete_groups(&plan.setting, part, row, &mut cursors, fresh)
                    );
                    let next_group = (part.heaps.start + row + 1).next_multiple_of(GROUP);
                    end = rows.min(next_group - part.heaps.start);
                }
                let lone = LoneRows {
                    part,
                    rows: row..end,
                    cursors: &mut cursors,
                    recent: &mut self.recent,
                    reached: &mut self.reached,
                };
                let fits = match &mut self.oracles {
                    Oracles::OnlyIntervals(only) if only_slides => {
                        lone.slide(plan, only, store, fresh, meter)?
                    }
                    Oracles::OnlyIntervals(only) => {
                        lone.complete(plan, std::slice::from_mut(only), store, fresh, meter)?
                    }
                    Oracles::Any(all) => lone.complete(plan, all, store, fresh, meter)?,
                };
                if !fits {
                    return Ok(false);
                }
                row = end;
            }
            let values = &fresh[fresh.len() - rows..];
            meter.tick(self.recent.unforeseen_work(values, part, goes_in_groups))?;
        }
        Ok(true)
    }
}

/// Some rows of a part that go one at a time, which suits values of any size and every technique.
struct LoneRows<'p> {
    part: &'p Part,
    rows: Range<usize>,
    cursors: &'p mut Cursors,
    recent: &'p mut Recent,
    reached: &'p mut Reached,
}

impl LoneRows<'_> {
    /// This is [`Self::complete`] for a rule of intervals alone, in which nothing reads the recent values.
    #[inline(never)]
    fn slide(
        self,
        plan: &Plan,
        intervals: &mut Intervals,
        store: &Store,
        fresh: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let part = self.part;
        for row in self.rows {
            meter.tick(WORK_PER_LONE_HEAP)?;
            let at = CurrentHeap {
                heap: part.heaps.start + row,
                part,
                row,
                store,
                fresh,
                parallel: false,
            };
            let has_move = intervals.begin(&at, meter)?;
            let mex = Nimber(intervals.mex_from(0, meter)?);
            let Nimber(value) = plan.setting.value(mex, has_move);
            fresh.push(value);
            if u64::from(value) >= plan.layout.capacity {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns false if a value outgrew the plan.
    #[inline(always)]
    fn complete<Oracle: MexOracle + ?Sized>(
        self,
        plan: &Plan,
        oracles: &mut [Box<Oracle>],
        store: &Store,
        fresh: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self {
            part,
            rows,
            cursors,
            recent,
            reached: scratch,
        } = self;
        let words = plan.layout.words;
        let parallel = rayon::current_thread_index().is_some();
        // As a local variable, this stays in registers across the calls to the oracles.
        let mut reached = std::mem::take(scratch);
        for row in rows {
            let heap = part.heaps.start + row;
            let far = &part.seen[row * words..][..words];
            // The commonest widths are copied without a call.
            match (reached.bits.as_mut_slice(), far) {
                ([bits], [far]) => *bits = *far,
                ([low, high], [far_low, far_high]) => (*low, *high) = (*far_low, *far_high),
                (bits, far) => bits.copy_from_slice(far),
            }
            recent.take_pushed(part, row, &mut reached.bits);
            reached.large.clear();
            recent.for_each_value(part, row, cursors, |value| reached.add(value));
            reached.large.sort_unstable();
            meter.tick(WORK_PER_LONE_HEAP + WORK_PER_LARGE_VALUE * reached.large.len() as u64)?;

            let mut has_move = !reached.is_empty();
            for oracle in oracles.iter_mut() {
                has_move |= oracle.begin(
                    &CurrentHeap {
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
            let Nimber(value) = plan.setting.value(mex(&reached, oracles, meter)?, has_move);
            fresh.push(value);
            if u64::from(value) >= plan.layout.capacity {
                return Ok(false);
            }
            for oracle in oracles.iter_mut() {
                oracle.record(heap, value)?;
            }
            recent.record(heap, value);
        }
        *scratch = reached;
        Ok(true)
    }
}
