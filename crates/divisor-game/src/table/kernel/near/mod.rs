//! The near stage: heap by heap, the moves to recent heaps, and then the least value that no move
//! reaches.

mod groups;
mod recent;

use std::ops::Range;

use groups::GROUP;
use recent::{Cursors, Recent};

use super::dense::Dense;
use super::interval::Intervals;
use super::mex::{CurrentHeap, MexOracle, Reached, mex};
use super::part::{Part, PieceSource};
use super::plan::{Plan, Technique};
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
    /// The cheapest come first, so that a split is searched only for values that nothing else reaches.
    oracles: Vec<Box<dyn MexOracle>>,
    /// Scratch space for the current heap.
    reached: Reached,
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
                Technique::Divisors(_) | Technique::Sparse(_) | Technique::Listed(_) => {}
            }
        }
        if !intervals.is_empty() {
            oracles.insert(0, Box::new(Intervals::new(intervals)));
        }
        if !splits.is_empty() {
            oracles.push(split_oracle(splits, &plan.setting, store, meter)?);
        }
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
        let goes_in_groups = plan.layout.capacity == 64 && self.oracles.is_empty();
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
                };
                if !self.complete_rows(plan, lone, store, fresh, meter)? {
                    return Ok(false);
                }
                row = end;
            }
            let values = &fresh[fresh.len() - rows..];
            meter.tick(self.recent.unforeseen_work(values, part, goes_in_groups))?;
        }
        Ok(true)
    }

    /// Goes one heap at a time, which suits values of any size and every technique.
    fn complete_rows(
        &mut self,
        plan: &Plan,
        lone: LoneRows,
        store: &Store,
        fresh: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let LoneRows {
            part,
            rows,
            cursors,
        } = lone;
        let words = plan.layout.words;
        let parallel = rayon::current_thread_index().is_some();
        // As a local variable, this stays in registers across the calls to the oracles.
        let mut reached = std::mem::take(&mut self.reached);
        for row in rows {
            let heap = part.heaps.start + row;
            let far = &part.seen[row * words..][..words];
            reached.bits[0] = far[0] | self.recent.take_pushed(part, row);
            if words > 1 {
                reached.bits[1..].copy_from_slice(&far[1..]);
            }
            reached.large.clear();
            self.recent
                .for_each_value(part, row, cursors, |value| reached.add(value));
            reached.large.sort_unstable();
            meter.tick(WORK_PER_LONE_HEAP + WORK_PER_LARGE_VALUE * reached.large.len() as u64)?;

            let mut has_move = !reached.is_empty();
            for oracle in &mut self.oracles {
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
            let mut value = mex(&reached, &mut self.oracles, meter)?;
            if !has_move {
                value = plan.setting.convention.end_value();
            } else if plan.setting.outcomes {
                value = value.min(Nimber(1));
            }
            let Nimber(value) = value;
            fresh.push(value);
            if u64::from(value) >= plan.layout.capacity {
                return Ok(false);
            }
            for oracle in &mut self.oracles {
                oracle.record(heap, value)?;
            }
            self.recent.record(heap, value);
        }
        self.reached = reached;
        Ok(true)
    }
}

/// Some rows of a part that go one at a time.
struct LoneRows<'p> {
    part: &'p Part,
    rows: Range<usize>,
    cursors: &'p mut Cursors,
}
