//! The fast way to a table. Each clause gets the technique that its shape allows, and they all meet in one loop.
//!
//! Heaps go in blocks, through two stages. The far stage does all that needs no value from this block or the one
//! before it, so it runs on other threads, one block ahead. The near stage then goes heap by heap, and adds the rest.

mod dense;
mod divisors;
mod interval;
mod lists;
mod near;
mod part;
mod plan;
mod sparse;
mod split;

use std::ops::Range;
use std::sync::Arc;

use near::Near;
use part::Part;
use plan::Plan;

use super::Store;
use super::builder::BATCH_HEAPS;
use crate::arith::Sieve;
use crate::error::Result;
use crate::rule::Rule;
use crate::table::shape::Shaped;
use crate::table::vector::Level;
use crate::work::{Meter, allowance};

/// No kernel looks further back than this on its own account.
pub(super) const LONGEST_LAG: usize = 1 << 18;

#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// The last heap to compute.
    pub(super) horizon: usize,
    /// Whether values are only 0 and 1.
    pub(super) outcomes: bool,
    pub(super) misere: bool,
    /// Whether to use the shapes of the clauses, or to list the moves of each.
    pub(super) shapes: bool,
    pub(super) level: Level,
}

pub(super) struct Kernel {
    plan: Plan,
    near: Near,
    /// The block whose far stage is done, and the one whose turn is next.
    blocks: [Vec<Part>; 2],
    /// The heaps of the first of those.
    ready: Range<usize>,
    work_per_heap: u64,
}

impl Kernel {
    pub(super) fn new(
        rule: &Arc<Rule>,
        clauses: &[Shaped],
        setting: Setting,
        store: &Store,
        sieve: &mut Sieve,
        meter: &mut Meter,
    ) -> Result<Self> {
        let plan = Plan::new(rule, clauses, setting, store, sieve, meter)?;
        let near = Near::new(&plan, store, meter)?;
        Ok(Self {
            plan,
            near,
            blocks: Default::default(),
            ready: store.end()..store.end(),
            work_per_heap: allowance::KERNEL_BLOCK.in_units() / 16,
        })
    }

    pub(super) fn horizon(&self) -> usize {
        self.plan.setting.horizon
    }

    /// Adds a batch of heaps to the store. Returns whether this kernel can add more.
    pub(super) fn advance(
        &mut self,
        store: &mut Store,
        sieve: &Sieve,
        parallel: bool,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (start, before, mut fresh) = (store.end(), meter.spent(), Vec::new());
        while store.end() - start < BATCH_HEAPS && meter.spent() - before < allowance::TABLE_BATCH {
            let rows = ((allowance::KERNEL_BLOCK.in_units() / self.work_per_heap) as usize)
                .clamp(2, self.plan.block);
            let next = self.ready.end..(self.ready.end + rows).min(self.horizon() + 1);
            let parts = (next.len() as u64 * self.work_per_heap
                / allowance::KERNEL_PART.in_units())
            .clamp(1, self.plan.most_parts(next.len()) as u64);
            let (plan, near, [ready, spare], finished) =
                (&self.plan, &mut self.near, &mut self.blocks, &*store);
            Part::divide(spare, next.clone(), parts as usize);

            let spent = meter.spent();
            fresh.clear();
            let (completed, prepared) = meter.join(
                parallel,
                |meter| near.complete(plan, ready, finished, &mut fresh, meter),
                |meter| {
                    meter.for_each(parallel, spare, |part, meter| {
                        plan.prepare(part, finished, sieve, meter)
                    })
                },
            );
            store.extend(&fresh, meter.budget())?;
            if !completed? || store.end() > self.horizon() {
                return Ok(false);
            }
            prepared?;
            meter.tick(0)?;
            let bytes = store.bytes_for(store.end() - store.first()) + self.near.bytes() as u128;
            meter.budget().require_memory(bytes, "the table")?;
            self.work_per_heap =
                (meter.spent() - spent).in_units() / next.len().max(self.ready.len()) as u64 + 1;
            self.blocks.swap(0, 1);
            self.ready = next;
        }
        Ok(true)
    }
}
