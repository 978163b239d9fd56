//! Clauses whose innermost loop moves a cut between two heaps, such as a split into three. Only the
//! outer loops are interpreted, and the innermost one reads the table at two steady strides.

use std::ops::Range;

use super::{EqualHeaps, Sink};
use crate::rule::{Clause, Expr, Function, Linear, Op, Step};
use crate::table::batch::{Batch, Frame};
use crate::table::decline::Declined::{NoFastForm, NotAMachineInteger};
use crate::table::decline::Fast;
use crate::table::store::with_lookup;

/// With values beyond this, a flag for each would not stay in the cache.
const MAX_VALUES: usize = 1 << 16;

/// The work on one run of the innermost loop, beside a unit for each move.
const WORK_PER_RUN: u64 = 20;

/// The work on a move with a size that the store does not hold.
const WORK_PER_LONE_MOVE: u64 = 15;

pub(super) struct Cuts {
    outer_steps: Vec<Step>,
    start: Expr,
    stop: Expr,
    step: i64,
    /// The conditions after the innermost loop. They do not use its variable.
    condition: Expr,
    /// The sizes that the innermost loop does not change.
    fixed: Vec<Expr>,
    moving: [Moving; 2],
}

/// A size that is `offset + scale * variable`.
struct Moving {
    offset: Expr,
    scale: i64,
}

/// The sizes of one moving heap in one run of the innermost loop. All fit machine integers.
#[derive(Clone, Copy)]
struct Progression {
    first: i64,
    stride: i64,
}

impl Progression {
    fn new(offset: i64, scale: i64, start: i64, step: i64, count: i64) -> Option<Self> {
        let first = offset.checked_add(scale.checked_mul(start)?)?;
        let stride = scale.checked_mul(step)?;
        first.checked_add(stride.checked_mul(count)?)?;
        Some(Self { first, stride })
    }

    #[inline(always)]
    fn at(self, index: i64) -> i64 {
        self.first + self.stride * index
    }
}

impl Cuts {
    pub(super) fn recognise(clause: &Clause) -> Option<Self> {
        let innermost = clause
            .steps
            .iter()
            .rposition(|step| step.variable().is_some())?;
        let (outer_steps, [Step::For(variable, source), conditions @ ..]) =
            clause.steps.split_at(innermost)
        else {
            return None;
        };
        let (Op::Call(Function::Range), [start, stop, step]) = source.parts() else {
            return None;
        };
        let condition = Expr::all(conditions.iter().map(|step| step.expr().clone()));
        if condition.uses(variable.slot) {
            return None;
        }
        let mut fixed = Vec::new();
        let mut moving = Vec::new();
        for size in clause.parts()? {
            if size.uses(variable.slot) {
                let (scale, offset) = Linear::of(size).split(variable.slot)?;
                let offset = offset.to_expr();
                moving.push(Moving { offset, scale });
            } else {
                fixed.push(size.clone());
            }
        }
        Some(Self {
            outer_steps: outer_steps.to_vec(),
            start: start.clone(),
            stop: stop.clone(),
            step: step.as_small().filter(|step| *step != 0)?,
            condition,
            fixed,
            moving: moving.try_into().ok()?,
        })
    }

    pub(super) fn list(&self, heaps: Range<usize>, sink: &mut Sink, batch: &mut Batch) -> Fast<()> {
        let values = (sink.store.largest() as usize + 1).next_power_of_two();
        if values > MAX_VALUES {
            return Err(NoFastForm.into());
        }
        let mut reached = Reached {
            heap: heaps.start,
            flags: vec![false; values],
        };
        batch.bindings(
            &self.outer_steps,
            &Frame::of_heaps(heaps),
            &mut |batch, frame| self.list_runs(frame, &mut reached, sink, batch),
        )?;
        reached.hand_over(sink, batch)
    }

    /// Adds one run of the innermost loop for each row.
    fn list_runs(
        &self,
        frame: &Frame,
        reached: &mut Reached,
        sink: &mut Sink,
        batch: &mut Batch,
    ) -> Fast<()> {
        let mut column = |expr: &Expr| batch.column(expr, frame);
        let starts = column(&self.start)?;
        let stops = column(&self.stop)?;
        let truth = column(&self.condition)?;
        let offsets = [
            column(&self.moving[0].offset)?,
            column(&self.moving[1].offset)?,
        ];
        let fixed = self.fixed.iter().map(column).collect::<Fast<Vec<_>>>()?;
        let store = sink.store;
        let held = store.first() as i64..store.end() as i64;
        for row in (0..frame.rows).filter(|row| truth.at(*row) != 0) {
            let heap = frame.heaps().at(row);
            let start = starts.at(row);
            let count = Batch::range_length(start, stops.at(row), self.step)?;
            // A longer run is mostly no moves, and could not be stopped on the way.
            let count = i64::try_from(count).ok().filter(|count| *count <= 4 * heap);
            let count = count.ok_or(NoFastForm)?;
            let sizes = |index: usize| {
                let scale = self.moving[index].scale;
                Progression::new(offsets[index].at(row), scale, start, self.step, count)
            };
            let (left, right) = sizes(0).zip(sizes(1)).ok_or(NotAMachineInteger)?;
            let fixed = fixed.iter().map(|sizes| sizes.at(row));

            // The sizes move steadily, so the moves with only finished heaps lie together.
            let is_finished =
                |index| held.contains(&left.at(index)) && held.contains(&right.at(index));
            let mut finished = 0..0;
            if fixed.clone().all(|size| held.contains(&size))
                && let Some(first) = (0..count).find(|index| is_finished(*index))
                && let Some(last) = (0..count).rfind(|index| is_finished(*index))
            {
                finished = first..last + 1;
            }
            let lone = (count - (finished.end - finished.start)) as u64;
            batch.tick(WORK_PER_RUN + count as u64 + WORK_PER_LONE_MOVE * lone)?;
            for index in (0..finished.start).chain(finished.end..count) {
                let sizes = fixed.clone().chain([left.at(index), right.at(index)]);
                sink.any_sum(
                    heap as usize,
                    sizes.map(|size| EqualHeaps { size, copies: 1 }),
                )?;
                sink.require_room()?;
            }
            if finished.is_empty() {
                continue;
            }
            if reached.heap != heap as usize {
                reached.hand_over(sink, batch)?;
                reached.heap = heap as usize;
            }
            let known = fixed.fold(0, |sum, size| sum ^ store.get(size as usize));
            with_lookup!(store, get => flag_sums(&mut reached.flags, known, [left, right], finished, get));
        }
        Ok(())
    }
}

/// This is a function of its own so that its loop has the registers to itself.
#[inline(never)]
fn flag_sums(
    flags: &mut [bool],
    known: u32,
    [left, right]: [Progression; 2],
    indices: Range<i64>,
    get: impl Fn(usize) -> u32,
) {
    for index in indices {
        let sum = known ^ get(left.at(index) as usize) ^ get(right.at(index) as usize);
        flags[sum as usize] = true;
    }
}

/// The values that the latest runs of one heap reach. Setting a flag need not wait for the one
/// before, as setting a bit must.
struct Reached {
    heap: usize,
    flags: Vec<bool>,
}

impl Reached {
    fn hand_over(&mut self, sink: &mut Sink, batch: &mut Batch) -> Fast<()> {
        batch.tick(self.flags.len() as u64)?;
        let row = self.heap - sink.part.heaps.start;
        for (value, flag) in self.flags.iter_mut().enumerate() {
            if std::mem::take(flag) {
                sink.mark(row, value as u32);
            }
        }
        sink.require_room()
    }
}
