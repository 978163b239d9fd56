//! The fast way to a table. Each clause gets the technique that its shape allows, and they all meet
//! in one loop.
//!
//! Heaps go in blocks, through two stages. The far stage does all that needs no value from this block
//! or the one before it, so it runs on other threads, one block ahead. The near stage then goes heap
//! by heap, and adds the rest.

mod dense;
mod digits;
mod divisors;
mod interval;
mod lists;
mod marks;
mod mex;
mod near;
mod part;
mod plan;
mod planes;
mod setting;
mod sparse;
mod split;

use std::ops::Range;
use std::sync::Arc;

use near::Near;
use part::Part;
use plan::Plan;
pub(super) use setting::{Setting, Stride};

use super::decline::{Fast, Halt};
use super::shape::ShapedClause;
use super::store::Store;
use crate::arith::Sieve;
use crate::rule::Rule;
use crate::work::{Meter, allowance};

/// The first block has about this many heaps. Later ones are sized by what those cost.
const FIRST_BLOCK: u64 = 16;

pub(super) struct Kernel {
    plan: Plan,
    near: Near,
    /// The block whose far stage is done.
    ready: Block,
    /// The block whose far stage is next. It reuses the memory of an earlier one.
    next: Block,
    work_per_heap: u64,
}

struct Block {
    heaps: Range<usize>,
    parts: Vec<Part>,
}

impl Kernel {
    pub(super) fn new(
        rule: &Arc<Rule>,
        clauses: &[ShapedClause],
        setting: Setting,
        store: &Store,
        sieve: &mut Sieve,
        meter: &mut Meter,
    ) -> Fast<Self> {
        let plan = Plan::new(rule, clauses, setting, store, sieve, meter)?;
        let empty_block = || Block {
            heaps: store.end()..store.end(),
            parts: Vec::new(),
        };
        Ok(Self {
            near: Near::new(&plan, store, meter)?,
            ready: empty_block(),
            next: empty_block(),
            work_per_heap: plan.block_work.in_units() / FIRST_BLOCK,
            plan,
        })
    }

    pub(super) fn horizon(&self) -> usize {
        self.plan.setting.horizon
    }

    /// Adds up to a stride of heaps to the store. Returns whether this kernel can add more.
    pub(super) fn advance(
        &mut self,
        store: &mut Store,
        sieve: &Sieve,
        parallel: bool,
        meter: &mut Meter,
    ) -> Fast<bool> {
        let end = store.end() + self.plan.setting.stride.heaps();
        let pause = meter.spent() + allowance::TABLE_BATCH;
        let mut fresh = Vec::new();
        while store.end() < end && meter.spent() < pause {
            self.lay_out_next_block(meter);
            let before = meter.spent();
            fresh.clear();
            let (completed, prepared) = meter.join(
                parallel,
                |meter| {
                    self.near
                        .complete(&self.plan, &self.ready.parts, store, &mut fresh, meter)
                },
                |meter| {
                    meter.for_each(parallel, &mut self.next.parts, |part, meter| {
                        self.plan.prepare(part, store, sieve, meter)
                    })
                },
            );
            store
                .extend(&fresh, meter.budget())
                .map_err(Halt::Stopped)?;
            if !completed? || store.end() > self.horizon() {
                return Ok(false);
            }
            prepared?;
            // The two stages counted on meters of their own, so their sum has met no limit yet.
            meter.tick(0)?;
            let heaps = self.next.heaps.len().max(self.ready.heaps.len());
            self.work_per_heap = (meter.spent() - before).in_units() / heaps as u64 + 1;
            std::mem::swap(&mut self.ready, &mut self.next);
        }
        Ok(true)
    }

    /// Chooses the heaps of the next block, and shares them among its parts.
    fn lay_out_next_block(&mut self, meter: &Meter) {
        let layout = &self.plan.layout;
        let affordable = self.plan.block_work.in_units() / self.work_per_heap;
        let rows = (affordable as usize).clamp(2, layout.block);
        let start = self.ready.heaps.end;
        let heaps = start..(start + rows).min(self.horizon() + 1);
        let work = heaps.len() as u64 * self.work_per_heap;
        let worth_a_thread = work / allowance::KERNEL_PART.in_units();
        let parts = worth_a_thread.clamp(1, layout.max_parts(heaps.len()) as u64);
        Part::divide(
            &mut self.next.parts,
            heaps.clone(),
            parts as usize,
            meter.budget(),
        );
        self.next.heaps = heaps;
    }

    /// The name of each clause's technique.
    #[cfg(test)]
    pub(super) fn techniques(&self) -> Vec<&'static str> {
        use plan::Technique;
        let name = |technique: &Technique| match technique {
            Technique::Divisors(_) => "divisors",
            Technique::Digits(_) => "digits",
            Technique::Sparse(_) => "sparse",
            Technique::Dense(_) => "dense",
            Technique::Interval(_) => "interval",
            Technique::Split(_) => "split",
            Technique::Listed(_) => "listed",
        };
        self.plan
            .sources
            .iter()
            .map(|source| name(&source.technique))
            .collect()
    }
}
