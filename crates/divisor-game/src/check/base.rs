//! The base cases of a proof. The checker computes them from the definition, and takes values that it
//! is handed only where that would be too slow.

use std::ops::Range;

use super::claim::{Claim, Exception};
use super::declined::{Checked, Declined, require};
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Quantity, ReferenceTable};
use crate::rule::Evaluator;
use crate::work::{Meter, Work, allowance};

/// The most heaps below the claim's first at which its formula may be wrong or undefined.
const MAX_EXCEPTIONS: usize = 32;

/// So many heaps are computed before the cost of the rest is foreseen.
const FIRST_HEAPS: usize = 256;

/// The heaps that one thread compares with the formula at a time.
const BLOCK: usize = 1 << 13;
const MAX_BLOCKS_AT_ONCE: usize = 64;

/// The values of the heaps from 0, as faster code than the checker's has computed them.
pub(crate) trait HandedValues: Sync {
    fn quantity(&self) -> Quantity;

    /// The first heap that has no value.
    fn end(&self) -> usize;

    fn value(&self, heap: usize) -> u32;

    /// Whether they were read from a checkpoint, or computed from values that were.
    fn rest_on_checkpoint(&self) -> bool;
}

pub(super) struct BaseCases<'b> {
    /// The quantity that a move's value is made of. In a game that splits, only Grundy values add up.
    quantity: Quantity,
    own: ReferenceTable,
    /// The work that has gone into `own`.
    spent: Work,
    handed: &'b dyn HandedValues,
}

impl<'b> BaseCases<'b> {
    pub(super) fn new(
        game: &Game,
        claim: &Claim,
        handed: &'b dyn HandedValues,
        meter: &Meter,
    ) -> Self {
        Self {
            quantity: if game.splits() {
                Quantity::Grundy
            } else {
                claim.quantity
            },
            own: ReferenceTable::new(game, meter),
            spent: Work::NONE,
            handed,
        }
    }

    /// The heaps from this one on have only handed values.
    pub(super) fn computed(&self) -> usize {
        self.own.values().len()
    }

    pub(super) fn handed_rest_on_checkpoint(&self) -> bool {
        self.handed.rest_on_checkpoint()
    }

    /// Makes the values of the heaps below `end` available.
    pub(super) fn prepare(&mut self, end: usize, meter: &mut Meter) -> Checked<()> {
        self.compute(end, meter)?;
        if end <= self.computed() {
            return Ok(());
        }
        let says_enough = [Quantity::Grundy, self.quantity].contains(&self.handed.quantity());
        require(
            says_enough && end <= self.handed.end(),
            Declined::NoBaseCases,
        )?;
        let agrees =
            |heap: usize| self.value(heap) == self.quantity.narrowed(self.handed.value(heap));
        require((0..self.computed()).all(agrees), Declined::NoBaseCases)
    }

    /// Doubles the checker's own table for as long as `end` seems to be within its allowance.
    fn compute(&mut self, end: usize, meter: &mut Meter) -> Result<()> {
        while self.computed() < end {
            let work_each = self.spent / self.computed().max(1) as u64;
            if work_each * end as u64 > allowance::CHECKERS_BASE_CASES {
                break;
            }
            let next_end = (2 * self.computed()).max(FIRST_HEAPS).min(end);
            let before = meter.spent();
            let left = allowance::CHECKERS_BASE_CASES - self.spent;
            let extended = meter.attempt(left, |meter| self.own.extend_to(next_end, meter))?;
            self.spent += meter.spent() - before;
            if extended.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// The heap must have been [prepared](Self::prepare).
    pub(super) fn value(&self, heap: usize) -> u32 {
        let value = match self.own.values().get(heap) {
            Some(nimber) => nimber.0,
            None => self.handed.value(heap),
        };
        self.quantity.narrowed(value)
    }

    /// The first of `heaps` whose value differs from the one that lies `distance` further on, once
    /// both are narrowed to `quantity`.
    pub(super) fn first_change(
        &self,
        quantity: Quantity,
        heaps: Range<usize>,
        distance: usize,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        for heap in heaps {
            meter.tick(4)?;
            if quantity.narrowed(self.value(heap)) != quantity.narrowed(self.value(heap + distance))
            {
                return Ok(Some(heap));
            }
        }
        Ok(None)
    }

    pub(super) fn exceptions(
        &mut self,
        claim: &Claim,
        meter: &mut Meter,
    ) -> Checked<Vec<Exception>> {
        self.prepare(claim.from, meter)?;
        let mut exceptions = Vec::new();
        let mut next = 0;
        while let Some(heap) = self.first_failure(claim, next..claim.from, meter)? {
            require(
                exceptions.len() < MAX_EXCEPTIONS,
                Declined::TooManyExceptions,
            )?;
            let value = claim.quantity.narrowed(self.value(heap));
            exceptions.push(Exception { heap, value });
            next = heap + 1;
        }
        Ok(exceptions)
    }

    /// The first of `heaps` at which the formula is wrong or has no value, by plain evaluation.
    pub(super) fn first_failure(
        &self,
        claim: &Claim,
        heaps: Range<usize>,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        struct Block {
            heaps: Range<usize>,
            failure: Option<usize>,
        }

        let mut next = heaps.start;
        let mut blocks_at_once = 1;
        while next < heaps.end {
            meter.report(
                "checking the base cases",
                next as u64,
                Some(heaps.end as u64),
            );
            let end = heaps.end.min(next + blocks_at_once * BLOCK);
            let block_from = |start: usize| Block {
                heaps: start..end.min(start + BLOCK),
                failure: None,
            };
            let mut blocks: Vec<Block> = (next..end).step_by(BLOCK).map(block_from).collect();
            meter.for_each(
                blocks_at_once > 4,
                &mut blocks,
                |block, meter| -> Result<()> {
                    block.failure = self.failure_in(claim, block.heaps.clone(), meter)?;
                    Ok(())
                },
            )?;
            if let Some(failure) = blocks.iter().find_map(|block| block.failure) {
                return Ok(Some(failure));
            }
            next = end;
            blocks_at_once = MAX_BLOCKS_AT_ONCE.min(2 * blocks_at_once);
        }
        Ok(None)
    }

    fn failure_in(
        &self,
        claim: &Claim,
        heaps: Range<usize>,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        meter.tick(10 * heaps.len() as u64)?;
        let mut evaluator = Evaluator::without_sieve(meter);
        for heap in heaps {
            let actual = claim.quantity.narrowed(self.value(heap));
            match claim.value(&heap.into(), &mut evaluator) {
                Ok(claimed) if claimed == actual.into() => {}
                Ok(_) => return Ok(Some(heap)),
                Err(error) if error.kind() == ErrorKind::Input => return Ok(Some(heap)),
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}
