//! A table that grows on request, by the fastest way that works.

use std::sync::OnceLock;

use super::batch::Batch;
use super::checkpoint::subject;
use super::decline::{Declined, Fast, Halt};
use super::kernel::{Kernel, Setting, Stride};
use super::remoteness::Lengths;
use super::shape::growth::reach;
use super::shape::{ShapedClause, recognise};
use super::store::Store;
use super::vector::Level;
use crate::arith::{Calculator, Int, Sieve};
use crate::error::{Error, Result};
use crate::game::{Game, PositionSearch, Quantity, value_by_definition};
use crate::rule::{Evaluator, Expr, Heaps};
use crate::work::{Budget, Keeper, Meter, Packed, Work, allowance};

/// The first heaps are left to the plain engine, so that kernels need no special cases for them.
const PLAIN_HEAPS: usize = 128;

/// The plain engine's work on a heap, apart from its moves.
const WORK_PER_PLAIN_HEAP: u64 = 50;

/// The work of taking one value from a checkpoint.
const WORK_PER_LOADED_HEAP: u64 = 2;

/// The ways to compute a table, fastest first. A table takes a slower one when a kernel declines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Approach {
    /// A kernel that uses the shape of each clause.
    Shapes,
    /// A kernel that lists the moves of each clause.
    Lists,
    /// The definition, one move at a time. Only this one can report a fault in the rule.
    Plain,
}

impl Approach {
    fn after(self, reason: Declined) -> Self {
        // To list every clause would only add to the moves that wait.
        if self == Self::Shapes && reason != Declined::TooManyWaitingMoves {
            Self::Lists
        } else {
            Self::Plain
        }
    }
}

/// The choices that change only the speed. Tests vary them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub(super) approach: Approach,
    pub(super) level: Level,
    /// The work after which threads are used.
    pub(super) parallel_from: Work,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            approach: Approach::Shapes,
            level: Level::new(),
            parallel_from: allowance::TABLE_BEFORE_THREADS,
        }
    }
}

/// The quantity that a table holds when it is asked for `wanted`. In normal play, the outcomes of a
/// game that splits can only be had from its Grundy values.
pub(super) fn stored_quantity(game: &Game, wanted: Quantity) -> Quantity {
    if game.rule.splits() && values_add_up(game, wanted) {
        Quantity::Grundy
    } else {
        wanted
    }
}

fn values_add_up(game: &Game, quantity: Quantity) -> bool {
    !game.is_misere() && quantity != Quantity::Remoteness
}

pub(crate) struct Builder {
    game: Game,
    quantity: Quantity,
    clauses: Vec<ShapedClause>,
    store: Store,
    sieve: Sieve,
    tuning: Tuning,
    /// If this is set, no move takes more, and the heaps that are out of reach are forgotten.
    window: Option<usize>,
    kernel: Option<Kernel>,
    /// This takes the kernel's place in a table of remoteness.
    lengths: Option<Lengths>,
    /// A game whose values do not add up needs a search of whole positions.
    positions: Option<PositionSearch>,
    /// Why the next heap has no value.
    failure: Option<Error>,
    work: Work,
    /// What a checkpoint must be of to serve this table. It is worked out when one is first met.
    subject: OnceLock<String>,
    /// Whether some values came from a checkpoint, so that all later ones rest on it too.
    is_resumed: bool,
    /// A model's table says nothing of how far the caller's game has got.
    is_model: bool,
}

impl Builder {
    /// Outcomes of a splitting game in normal play need its Grundy values, and the store then holds
    /// those.
    pub(crate) fn new(game: &Game, quantity: Quantity) -> Self {
        Self::tuned(game, quantity, Tuning::default())
    }

    /// A table for one pass from heap 0 upwards. Where moves are bounded it holds only a window, so
    /// its caller must read the values of each [`Self::advance`] before the next.
    pub(super) fn for_one_pass(game: &Game, quantity: Quantity) -> Self {
        let window = reach(&game.rule).and_then(|reach| usize::try_from(reach).ok());
        Self {
            window,
            ..Self::new(game, quantity)
        }
    }

    /// A table of a game that stands in for the caller's in a proof.
    pub(crate) fn for_model(game: &Game, quantity: Quantity) -> Self {
        Self {
            is_model: true,
            ..Self::new(game, quantity)
        }
    }

    pub(super) fn tuned(game: &Game, quantity: Quantity, mut tuning: Tuning) -> Self {
        let quantity = stored_quantity(game, quantity);
        let positions = (game.rule.splits() && !values_add_up(game, quantity))
            .then(|| PositionSearch::new(&game.rule, quantity, game.convention()));
        if positions.is_some() {
            tuning.approach = Approach::Plain;
        }
        Self {
            game: game.clone(),
            quantity,
            clauses: recognise(&game.rule),
            store: if quantity == Quantity::Outcome {
                Store::of_outcomes()
            } else {
                Store::of_numbers()
            },
            sieve: Sieve::new(),
            tuning,
            window: None,
            kernel: None,
            lengths: None,
            positions,
            failure: None,
            work: Work::NONE,
            subject: OnceLock::new(),
            is_resumed: false,
            is_model: false,
        }
    }

    /// The values so far, for reading.
    pub(crate) fn values(&self) -> &Store {
        &self.store
    }

    /// The quantity that [`Self::values`] holds.
    pub(crate) fn quantity(&self) -> Quantity {
        self.quantity
    }

    /// Whether the values rest on a checkpoint.
    pub(crate) fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    pub(crate) fn sieve(&self) -> &Sieve {
        &self.sieve
    }

    /// Prepares for a formula that factors the heaps up to `last`.
    pub(crate) fn prepare_primes(&mut self, last: usize, meter: &mut Meter) -> Result<()> {
        self.sieve.grow(last, meter)
    }

    /// An evaluator for many heaps at once, which shares the table's sieve.
    pub(super) fn batch<'a>(&'a self, meter: &'a mut Meter) -> Batch<'a> {
        Batch::new(Calculator::new(&self.sieve, meter), self.tuning.level)
    }

    pub(super) fn shaped_clauses(&self) -> &[ShapedClause] {
        &self.clauses
    }

    /// The counted work so far.
    pub(crate) fn work(&self) -> Work {
        self.work
    }

    /// Why the table cannot grow, if the rule has failed or the memory has run out.
    pub(crate) fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// The value of a heap, if the table holds it.
    #[inline]
    pub(crate) fn known(&self, heap: &Int) -> Option<u32> {
        let heap = heap.to_usize().filter(|&heap| heap < self.store.end())?;
        Some(self.store.get(heap))
    }

    /// The value of what a move leaves, if the table holds those heaps and their values add up.
    pub(crate) fn value_of(&self, left: &Heaps) -> u32 {
        self.game
            .value_left(left, self.quantity, |heap| self.store.get(heap))
    }

    /// The work to reach `last` if each heap costs what those so far did, or `None` if the table
    /// cannot get there.
    pub(crate) fn foreseen_work(&self, last: usize, budget: &Budget) -> Option<Work> {
        if self.failure.is_some() || !self.store.could_hold(last.checked_add(1)?, budget) {
            return None;
        }
        let heaps_done = self.store.end().max(1) as u128;
        let heaps_to_do = last.saturating_sub(self.store.end()) as u128 + 1;
        let units = heaps_to_do * u128::from(self.work.in_units()) / heaps_done;
        Some(units.try_into().map_or(Work::UNLIMITED, Work::units))
    }

    /// Computes the heaps up to `last`. Those that were computed before an error stay.
    pub(crate) fn extend(&mut self, last: usize, meter: &mut Meter) -> Result<()> {
        while self.store.end() <= last {
            self.advance(last, meter)?;
        }
        Ok(())
    }

    /// Takes the memory for the values up to `last`, so that a table that cannot fit is refused
    /// before it starts.
    pub(crate) fn reserve(&mut self, last: usize, meter: &Meter) -> Result<()> {
        let mut heaps = last.saturating_add(1);
        if let Some(window) = self.window {
            // Beside the window there are the kernel's lag, a stride that is not forgotten yet, and a
            // new stride with its last block.
            let stride = Stride::within(meter.budget());
            let beside = stride.max_lag() + 2 * stride.heaps() + stride.max_block();
            heaps = heaps.min(window.saturating_add(beside));
        }
        self.store.reserve(heaps, meter.budget())
    }

    /// Computes some more of the heaps up to `last`.
    pub(super) fn advance(&mut self, last: usize, meter: &mut Meter) -> Result<()> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        meter.report(
            "computing the table",
            self.store.end() as u64,
            Some(last as u64),
        );
        let before = meter.spent();
        let result = self.take_stride(last, meter);
        self.work += meter.spent() - before;
        self.save(meter.budget());
        if !self.is_model {
            meter.budget().record_table_end(self.store.end());
        }
        if let Err(error) = &result {
            if !error.is_interruption() {
                self.failure = Some(error.clone());
            }
            self.kernel = None;
            self.store.release_spare_room(meter.budget())?;
        }
        result
    }

    fn take_stride(&mut self, last: usize, meter: &mut Meter) -> Result<()> {
        let stride = Stride::within(meter.budget());
        self.forget_heaps_out_of_reach(stride);
        self.reserve(last, meter)?;
        if self.load(last, stride, meter)? {
            return Ok(());
        }
        if self.tuning.approach == Approach::Plain {
            return self.advance_plainly(last, stride, meter);
        }
        if self.store.end() < PLAIN_HEAPS {
            return self.advance_plainly(last.min(PLAIN_HEAPS - 1), stride, meter);
        }
        let advanced = if self.quantity == Quantity::Remoteness {
            self.advance_lengths(last, stride, meter)
        } else {
            self.advance_by_kernel(last, stride, meter)
        };
        match advanced {
            Ok(()) => {}
            Err(Halt::Declined(reason)) => {
                self.tuning.approach = self.tuning.approach.after(reason)
            }
            Err(Halt::Stopped(error)) => return Err(error),
        }
        Ok(())
    }

    /// The budget's checkpoint, if it is this table's.
    fn keeper<'b>(&self, budget: &'b Budget) -> Option<&'b dyn Keeper> {
        let own_subject = || subject(&self.game, self.quantity);
        budget
            .keeper()
            .filter(|keeper| keeper.subject() == self.subject.get_or_init(own_subject))
    }

    /// Takes up to a block of values from the checkpoint. Returns whether it had any.
    fn load(&mut self, last: usize, stride: Stride, meter: &mut Meter) -> Result<bool> {
        let Some(keeper) = self.keeper(meter.budget()) else {
            return Ok(false);
        };
        let start = self.store.end();
        let end = (start + stride.max_block()).min(last.saturating_add(1));
        let mut values = Vec::new();
        keeper.load(start..end, &mut values)?;
        if values.is_empty() {
            return Ok(false);
        }
        meter.tick(WORK_PER_LOADED_HEAP * values.len() as u64)?;
        self.store.extend(&values, meter.budget())?;
        self.is_resumed = true;
        Ok(true)
    }

    /// Gives the checkpoint the values that it lacks, unless some of those are forgotten already.
    fn save(&self, budget: &Budget) {
        let Some(keeper) = self.keeper(budget) else {
            return;
        };
        let lacking = keeper.end()..self.store.end();
        if lacking.start < self.store.first() {
            return;
        }
        for start in lacking.clone().step_by(Packed::MAX_HEAPS) {
            let end = lacking.end.min(start + Packed::MAX_HEAPS);
            keeper.save(self.store.packed(start..end));
        }
    }

    fn forget_heaps_out_of_reach(&mut self, stride: Stride) {
        let Some(window) = self.window else { return };
        let first_needed = self
            .store
            .end()
            .saturating_sub(window.saturating_add(stride.max_lag()));
        // Forgetting moves the whole window, so it waits until there is much to forget.
        if first_needed > self.store.first() + stride.heaps() {
            self.store.forget_before(first_needed);
        }
    }

    /// Tries every move from every heap, straight from the definition.
    fn advance_plainly(&mut self, last: usize, stride: Stride, meter: &mut Meter) -> Result<()> {
        let start = self.store.end();
        if self.game.rule.expressions().any(Expr::uses_primes) && !self.sieve.covers(start as u64) {
            self.sieve.grow(last.min(2 * start + PLAIN_HEAPS), meter)?;
        }
        let budget = meter.budget().clone();
        let pause = meter.spent() + allowance::TABLE_BATCH;
        let mut evaluator = Evaluator::new(Calculator::new(&self.sieve, meter));
        for heap in (start..=last).take(stride.heaps()) {
            evaluator.calc.tick(WORK_PER_PLAIN_HEAP)?;
            let value = match &mut self.positions {
                Some(search) => search.value(&Heaps::one(heap.into()), &mut evaluator)?,
                None => {
                    let smaller = |heap| self.store.get(heap);
                    value_by_definition(&self.game, self.quantity, heap, smaller, &mut evaluator)?
                }
            };
            self.store.extend(&[value], &budget)?;
            if evaluator.calc.meter.spent() > pause {
                break;
            }
        }
        Ok(())
    }

    fn advance_lengths(&mut self, last: usize, stride: Stride, meter: &mut Meter) -> Fast<()> {
        let uses_shapes = self.tuning.approach == Approach::Shapes;
        let mut lengths = self
            .lengths
            .take()
            .unwrap_or_else(|| Lengths::new(self.game.convention(), uses_shapes, meter.budget()));
        let start = self.store.end();
        let horizon = last.min((start + 1).next_power_of_two() - 1);
        if self.game.rule.expressions().any(Expr::uses_primes) {
            self.sieve.grow(horizon, meter)?;
        }
        let end = (horizon + 1).min(start + stride.heaps());
        let mut batch = Batch::new(Calculator::new(&self.sieve, meter), self.tuning.level);
        lengths.list_amounts(&self.clauses, start..horizon + 1, &mut batch)?;
        lengths.advance(&self.clauses, &mut self.store, end, &mut batch)?;
        self.lengths = Some(lengths);
        Ok(())
    }

    fn advance_by_kernel(&mut self, last: usize, stride: Stride, meter: &mut Meter) -> Fast<()> {
        let mut kernel = match self.kernel.take().filter(|kernel| kernel.horizon() <= last) {
            Some(kernel) => kernel,
            None => self.new_kernel(last, stride, meter)?,
        };
        let parallel = self.work > self.tuning.parallel_from;
        let goes_on = meter.on_threads(parallel, |meter| {
            kernel.advance(&mut self.store, &self.sieve, parallel, meter)
        })?;
        if goes_on {
            self.kernel = Some(kernel);
        }
        Ok(())
    }

    /// A kernel is tuned to the table so far, and serves until that has doubled or its values
    /// outgrow the kernel.
    pub(super) fn new_kernel(
        &mut self,
        last: usize,
        stride: Stride,
        meter: &mut Meter,
    ) -> Fast<Kernel> {
        let start = self.store.end();
        // A short remainder would not repay a kernel of its own.
        let end_is_near = last / 5 <= start / 2;
        let setting = Setting {
            horizon: if end_is_near { last } else { 2 * start - 1 },
            outcomes: self.quantity == Quantity::Outcome,
            convention: self.game.convention(),
            uses_shapes: self.tuning.approach == Approach::Shapes,
            level: self.tuning.level,
            stride,
        };
        Kernel::new(
            &self.game.rule,
            &self.clauses,
            setting,
            &self.store,
            &mut self.sieve,
            meter,
        )
    }

    #[cfg(test)]
    pub(super) fn approach(&self) -> Approach {
        self.tuning.approach
    }
}
