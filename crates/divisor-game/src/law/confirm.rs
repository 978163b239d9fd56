//! A formula for the values of a game, and where a table disagrees with it.

use std::ops::Range;

use crate::arith::Calculator;
use crate::check::Claim;
use crate::error::{Result, optional};
use crate::game::Quantity;
use crate::table::{Batch, Builder};
use crate::work::Meter;

/// Heaps compared at a time, by one thread.
const BLOCK: usize = 1 << 13;

impl Claim {
    /// The table's value, of the claim's quantity.
    pub(crate) fn actual(&self, heap: usize, table: &Builder) -> u32 {
        self.quantity.narrowed(table.values().get(heap))
    }

    /// The first of `heaps` at which the formula is wrong or has no value.
    pub(crate) fn first_failure(
        &self,
        heaps: Range<usize>,
        table: &Builder,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        // Most wrong formulas fail early, so the stretch that threads share starts small.
        let (mut next, mut stretch) = (heaps.start, BLOCK / 8);
        while next < heaps.end {
            meter.report("checking the formula", next as u64, Some(heaps.end as u64));
            let end = heaps.end.min(next + stretch);
            let mut blocks: Vec<_> = (next..end)
                .step_by(BLOCK)
                .map(|start| (start..end.min(start + BLOCK), None))
                .collect();
            meter.for_each(
                stretch > 4 * BLOCK,
                &mut blocks,
                |(block, failure), meter| {
                    self.failure_in(block.clone(), table, meter)
                        .map(|found| *failure = found)
                },
            )?;
            if let Some(failure) = blocks.iter().find_map(|(_, failure)| *failure) {
                return Ok(Some(failure));
            }
            (next, stretch) = (end, (2 * stretch).min(64 * BLOCK));
        }
        Ok(None)
    }

    fn failure_in(
        &self,
        mut heaps: Range<usize>,
        table: &Builder,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        let mut batch = table.batch(meter);
        if let Some(values) = optional(batch.values(&self.formula, heaps.clone()))? {
            let narrowed = |value: i64| {
                if self.quantity == Quantity::Outcome {
                    (value != 0).into()
                } else {
                    value
                }
            };
            let wrong =
                |(heap, value): &(usize, i64)| narrowed(*value) != self.actual(*heap, table).into();
            return Ok(heaps.zip(values).find(wrong).map(|(heap, _)| heap));
        }
        loop {
            let Some(heap) = heaps.next() else {
                return Ok(None);
            };
            match self.value(&heap.into(), &mut batch.plain) {
                Err(error) if error.is_interruption() => return Err(error),
                Ok(value) if value == self.actual(heap, table).into() => {}
                _ => return Ok(Some(heap)),
            }
        }
    }
}
