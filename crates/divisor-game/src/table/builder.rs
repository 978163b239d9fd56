//! A table that grows on request, by the fastest way that works.

use std::sync::Arc;

use super::kernel::{Kernel, Setting};
use super::{Batch, Store};
use crate::arith::{Calculator, Int, Sieve};
use crate::error::{Error, Result};
use crate::game::{Game, PositionSearch, Quantity, value_by_definition};
use crate::rule::{Evaluator, Expr, Heaps, Rule};
use crate::table::shape::{Shaped, recognise};
use crate::table::vector::Level;
use crate::work::{Budget, Meter, Work, allowance};

/// The first heaps are left to the plain engine, so that kernels need no special cases for them.
pub(super) const PLAIN_HEAPS: usize = 128;

/// The most heaps that one call of `advance` adds, give or take a block.
pub(super) const BATCH_HEAPS: usize = 1 << 20;

/// Kernels evaluate parts of the rule at more points than the rule's meaning does, so an error in one proves
/// nothing. It moves the table one step down, and only an error of the plain engine is reported.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Approach {
    Shapes,
    Lists,
    Plain,
}

pub(crate) struct Builder {
    game: Game,
    rule: Arc<Rule>,
    misere: bool,
    quantity: Quantity,
    clauses: Vec<Shaped>,
    pub(super) store: Store,
    pub(super) sieve: Sieve,
    pub(super) approach: Approach,
    pub(super) level: Level,
    /// The work after which threads are used.
    pub(super) parallel_from: Work,
    /// If set, only this many of the latest heaps need be held.
    pub(super) window: Option<usize>,
    kernel: Option<Kernel>,
    positions: Option<PositionSearch>,
    /// Why the next heap has no value.
    failure: Option<Error>,
    work: Work,
}

impl Builder {
    /// Outcomes of a splitting game in normal play need its Grundy values, and the store then holds those.
    pub(crate) fn new(game: &Game, quantity: Quantity) -> Self {
        let (rule, misere) = (game.rule.clone(), game.is_misere());
        let adds_up = !misere && quantity != Quantity::Remoteness;
        let quantity = if rule.splits() && adds_up {
            Quantity::Grundy
        } else {
            quantity
        };
        let positions =
            (rule.splits() && !adds_up).then(|| PositionSearch::new(&rule, quantity, misere));
        let plain = positions.is_some() || quantity == Quantity::Remoteness;
        Self {
            game: game.clone(),
            clauses: recognise(&rule),
            store: Store::new(quantity == Quantity::Outcome),
            sieve: Sieve::new(),
            approach: if plain {
                Approach::Plain
            } else {
                Approach::Shapes
            },
            level: Level::new(),
            parallel_from: allowance::TABLE_BEFORE_THREADS,
            window: None,
            kernel: None,
            failure: None,
            work: Work::NONE,
            rule,
            misere,
            quantity,
            positions,
        }
    }

    /// The values so far, for reading.
    pub(crate) fn values(&self) -> &Store {
        &self.store
    }

    pub(crate) fn sieve(&self) -> &Sieve {
        &self.sieve
    }

    /// Prepares for a formula that factors the heaps up to `last`.
    pub(crate) fn prepare_primes(&mut self, last: usize, meter: &mut Meter) -> Result<()> {
        self.sieve.grow(last, meter)
    }

    /// An evaluator for many heaps at once, which shares the table's sieve.
    pub(crate) fn batch<'a>(&'a self, meter: &'a mut Meter) -> Batch<'a> {
        Batch::new(Calculator::new(&self.sieve, meter), self.level)
    }

    pub(crate) fn quantity(&self) -> Quantity {
        self.quantity
    }

    pub(crate) fn clauses(&self) -> &[Shaped] {
        &self.clauses
    }

    /// The counted work so far.
    pub(crate) fn work(&self) -> Work {
        self.work
    }

    /// Why the table cannot grow, if the rule has failed.
    pub(crate) fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// The value of a heap, if the table holds it.
    #[inline]
    pub(crate) fn known(&self, heap: &Int) -> Option<u32> {
        heap.to_usize()
            .filter(|&heap| heap < self.store.end())
            .map(|heap| self.store.get(heap))
    }

    /// The work to reach `last` if each heap costs what those so far did; `None` if the table cannot get there.
    pub(crate) fn foreseen_work(&self, last: usize, budget: &Budget) -> Option<Work> {
        let fits = self.failure.is_none()
            && self.store.bytes_for(last) < budget.memory().min(isize::MAX as u64).into();
        let more = last.saturating_sub(self.store.end()) as u128 + 1;
        fits.then(|| {
            Work::units(
                (more * u128::from(self.work.in_units()) / self.store.end().max(1) as u128)
                    .try_into()
                    .unwrap_or(u64::MAX),
            )
        })
    }

    /// Computes the heaps up to `last`. Those that were computed before an error stay.
    pub(crate) fn extend(&mut self, last: usize, meter: &mut Meter) -> Result<()> {
        while self.store.end() <= last {
            self.advance(last, meter)?;
        }
        Ok(())
    }

    pub(crate) fn reserve(&mut self, last: usize, meter: &Meter) -> Result<()> {
        let held = self
            .window
            .map_or(usize::MAX, |window| window.saturating_add(4 * BATCH_HEAPS));
        self.store
            .reserve(held.min(last.saturating_add(1)), meter.budget())
    }

    /// Computes some more of the heaps up to `last`.
    pub(super) fn advance(&mut self, last: usize, meter: &mut Meter) -> Result<()> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        self.reserve(last, meter)
            .inspect_err(|error| self.failure = Some(error.clone()))?;
        meter.report(
            "computing the table",
            self.store.end() as u64,
            Some(last as u64),
        );
        let before = meter.spent();
        let result = if self.approach == Approach::Plain || self.store.end() < PLAIN_HEAPS {
            self.advance_plainly(last, meter).inspect_err(|error| {
                self.failure = (!error.is_interruption()).then(|| error.clone())
            })
        } else {
            match self.advance_by_kernel(last, meter) {
                Err(error) if !error.is_interruption() => {
                    self.approach = if self.approach == Approach::Shapes {
                        Approach::Lists
                    } else {
                        Approach::Plain
                    };
                    Ok(())
                }
                result => result,
            }
        };
        self.work += meter.spent() - before;
        result
    }

    /// The reference: every move from every heap, straight from the definition.
    fn advance_plainly(&mut self, last: usize, meter: &mut Meter) -> Result<()> {
        let last = if self.approach == Approach::Plain {
            last
        } else {
            last.min(PLAIN_HEAPS - 1)
        };
        if self.rule.expressions().any(Expr::uses_primes)
            && !self.sieve.covers(self.store.end() as u64)
        {
            self.sieve
                .grow(last.min(2 * self.store.end() + PLAIN_HEAPS), meter)?;
        }
        let (budget, pause) = (
            meter.budget().clone(),
            meter.spent() + allowance::TABLE_BATCH,
        );
        let mut evaluator = Evaluator::new(Calculator::new(&self.sieve, meter));
        for heap in (self.store.end()..=last).take(BATCH_HEAPS) {
            evaluator.calc.tick(50)?;
            let value = match &mut self.positions {
                Some(search) => search.value(&Heaps::one(heap.into()), &mut evaluator)?,
                None => value_by_definition(
                    &self.game,
                    self.quantity,
                    heap,
                    |smaller| self.store.get(smaller),
                    &mut evaluator,
                )?,
            };
            self.store.extend(&[value], &budget)?;
            if evaluator.calc.meter.spent() > pause {
                break;
            }
        }
        Ok(())
    }

    /// The value of what a move leaves, if the table holds those heaps and their values add up.
    pub(crate) fn value_of(&self, leaves: &Heaps) -> u32 {
        self.game
            .value_left(leaves, self.quantity, |heap| self.store.get(heap))
    }

    /// A kernel is tuned to the table so far, and serves until that has doubled or its values outgrow it.
    fn advance_by_kernel(&mut self, last: usize, meter: &mut Meter) -> Result<()> {
        let mut kernel = match self.kernel.take().filter(|kernel| kernel.horizon() <= last) {
            Some(kernel) => kernel,
            None => {
                let start = self.store.end();
                let setting = Setting {
                    horizon: if last / 5 <= start / 2 {
                        last
                    } else {
                        2 * start - 1
                    },
                    outcomes: self.quantity == Quantity::Outcome,
                    misere: self.misere,
                    shapes: self.approach == Approach::Shapes,
                    level: self.level,
                };
                Kernel::new(
                    &self.rule,
                    &self.clauses,
                    setting,
                    &self.store,
                    &mut self.sieve,
                    meter,
                )?
            }
        };
        let (parallel, store, sieve) =
            (self.work > self.parallel_from, &mut self.store, &self.sieve);
        let goes_on = meter.on_threads(parallel, |meter| {
            kernel.advance(store, sieve, parallel, meter)
        })?;
        self.kernel = goes_on.then_some(kernel);
        Ok(())
    }
}
