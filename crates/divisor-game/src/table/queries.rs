//! Questions to a table that its fast machinery answers: where a formula differs from it, and
//! which values an interval of moves reaches.

use std::ops::Range;

use super::builder::Builder;
use super::decline::{Halt, unless_declined};
use super::shape::Shape;
use crate::arith::Int;
use crate::error::Result;
use crate::game::Quantity;
use crate::rule::{Clause, Expr};
use crate::work::Meter;

/// One thread compares this many heaps at a time.
const BLOCK: usize = 1 << 13;

/// The work of looking up one value and handing it over.
const WORK_PER_OPTION: u64 = 2;

/// Some heaps, and the first of them at which a formula was found to differ.
struct Comparison {
    heaps: Range<usize>,
    difference: Option<usize>,
}

impl Builder {
    /// The first of `heaps` at which the formula has no value, or not the table's. For outcomes,
    /// any value other than 0 means a win.
    pub(crate) fn first_difference(
        &self,
        formula: &Expr,
        quantity: Quantity,
        heaps: Range<usize>,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        // Most wrong formulas fail early, so the stretch that threads share starts small.
        let mut stretch = BLOCK / 8;
        let mut next = heaps.start;
        while next < heaps.end {
            meter.report("checking the formula", next as u64, Some(heaps.end as u64));
            let end = heaps.end.min(next + stretch);
            let comparison_from = |start: usize| Comparison {
                heaps: start..end.min(start + BLOCK),
                difference: None,
            };
            let mut blocks: Vec<_> = (next..end).step_by(BLOCK).map(comparison_from).collect();
            meter.for_each(stretch > 4 * BLOCK, &mut blocks, |block, meter| {
                self.difference_in(formula, quantity, block.heaps.clone(), meter)
                    .map(|difference| block.difference = difference)
            })?;
            if let Some(heap) = blocks.iter().find_map(|block| block.difference) {
                return Ok(Some(heap));
            }
            next = end;
            stretch = (2 * stretch).min(64 * BLOCK);
        }
        Ok(None)
    }

    fn difference_in(
        &self,
        formula: &Expr,
        quantity: Quantity,
        heaps: Range<usize>,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        let agrees = |heap: usize, claimed: i64| {
            let actual = self.values().get(heap);
            match quantity {
                Quantity::Outcome => (claimed != 0) == (actual != 0),
                Quantity::Grundy | Quantity::Remoteness => claimed == i64::from(actual),
            }
        };
        let mut batch = self.batch(meter);
        if let Some(values) = unless_declined(batch.values(formula, heaps.clone()))? {
            let wrong = heaps
                .zip(values)
                .find(|&(heap, value)| !agrees(heap, value));
            return Ok(wrong.map(|(heap, _)| heap));
        }
        for heap in heaps {
            match batch.plain.at(formula, Int::from(heap)).map_err(Halt::from) {
                // A value past 64 bits compares as -1 does: it is a win, and no table holds it.
                Ok(value) if agrees(heap, value.small().unwrap_or(-1)) => {}
                Err(Halt::Stopped(error)) => return Err(error),
                Ok(_) | Err(Halt::Declined(_)) => return Ok(Some(heap)),
            }
        }
        Ok(None)
    }

    /// Clauses that together have the rule's moves. [`Self::interval_options`] takes an index into
    /// these.
    pub(crate) fn equivalent_clauses(&self) -> impl Iterator<Item = &Clause> {
        self.shaped_clauses().iter().map(|shaped| &shaped.clause)
    }

    /// Hands `add` the value of each move of a clause from `heap`, if those moves leave intervals of
    /// heaps that the table holds. Returns whether they do; if not, nothing was added.
    pub(crate) fn interval_options(
        &self,
        clause_index: usize,
        heap: &Int,
        meter: &mut Meter,
        mut add: impl FnMut(u32),
    ) -> Result<bool> {
        let clause = &self.shaped_clauses()[clause_index];
        let Some(Shape::Interval(interval)) = &clause.shape else {
            return Ok(false);
        };
        let Some(heap) = heap.to_usize() else {
            return Ok(false);
        };
        if interval.splits() || heap > usize::MAX / 8 {
            return Ok(false);
        }
        let heaps = heap..heap + 1;
        let mut batch = self.batch(meter);
        let guard = clause.guard.as_ref();
        let enabled = guard.map(|guard| batch.truths(guard, heaps.clone()));
        let pieces = enabled
            .transpose()
            .and_then(|enabled| interval.pieces(heaps, enabled.as_deref(), &mut batch));
        let Some(pieces) = unless_declined(pieces)? else {
            return Ok(false);
        };
        if pieces.iter().any(|piece| piece.end > self.values().end()) {
            return Ok(false);
        }
        for piece in pieces {
            let work = WORK_PER_OPTION * (piece.end - piece.first) as u64;
            batch.tick(work)?;
            for left in piece.first..piece.end {
                if piece.allows(left, interval.modulus()) {
                    add(self.values().get(left));
                }
            }
        }
        Ok(true)
    }
}
