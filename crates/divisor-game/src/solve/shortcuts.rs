//! The two ways to a large heap's value that the shape of a rule may open: a recurrence, and runs.

use super::by_quantity::ByQuantity;
use super::valuer::Valued;
use crate::arith::Int;
use crate::check::{Recurrence, Runs};
use crate::error::Result;
use crate::game::{Basis, Game, Quantity};
use crate::rule::{Evaluator, Heaps};
use crate::work::{Meter, Work, allowance};

/// Up to this heap, a table is as quick.
const SMALL_HEAP: Int = Int::Small(10_000);

/// Both ways take a step for each digit at least, so for longer heaps a formula is sought first.
const MAX_BITS_BEFORE_A_LAW: u64 = 256;

pub(super) struct Shortcuts {
    game: Game,
    /// It is `None` until a large heap is asked about.
    shape: Option<Shape>,
    /// The work on the runs so far.
    runs_work: Work,
}

enum Shape {
    Recurrence(Box<Recurrence>),
    Runs(Box<ByQuantity<Option<Runs>>>),
}

impl Shortcuts {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            shape: None,
            runs_work: Work::NONE,
        }
    }

    /// Whether it is worth trying them on this heap, given whether a formula has been sought.
    pub(super) fn suit(heap: &Int, has_sought_a_law: bool) -> bool {
        *heap > SMALL_HEAP && (has_sought_a_law || heap.bits() <= MAX_BITS_BEFORE_A_LAW)
    }

    /// `stored` is a quantity that tells `quantity`. The result is `None` if there is no shortcut, or it
    /// needs more than `allowed`.
    pub(super) fn value(
        &mut self,
        heap: &Int,
        quantity: Quantity,
        stored: Quantity,
        allowed: Work,
        meter: &mut Meter,
    ) -> Result<Option<Valued>> {
        if self.shape.is_none() {
            self.shape = Some(Shape::of(&self.game, meter)?);
        }
        match &mut self.shape {
            Some(Shape::Recurrence(recurrence)) => {
                let value = meter.attempt(allowed, |meter| {
                    recurrence.value(heap, &mut Evaluator::without_sieve(meter))
                })?;
                Ok(value.map(|value| Valued {
                    value: if quantity == Quantity::Outcome {
                        value.min(Int::ONE)
                    } else {
                        value
                    },
                    basis: Basis::Proved,
                }))
            }
            Some(Shape::Runs(runs)) => {
                let Some(runs) = &mut runs[stored] else {
                    return Ok(None);
                };
                if runs.last_heap() < heap {
                    // Runs that cost more than a table would are too short to be of use.
                    let as_a_table =
                        allowance::RUNS_FOR_ONE_HEAP * heap.to_u64().unwrap_or(u64::MAX);
                    let allowed = allowed
                        .min(as_a_table)
                        .min(allowance::RUNS - self.runs_work);
                    let before = meter.spent();
                    // Going further spares each of many rising heaps a bisection of its own.
                    meter.attempt(allowed, |meter| runs.extend(&(heap * 2), meter))?;
                    self.runs_work += meter.spent() - before;
                }
                Ok(runs
                    .known(heap)
                    .map(|value| Valued::computed(value, quantity)))
            }
            None => Ok(None),
        }
    }

    /// Every move from `heap` that leaves the Grundy value `target`, if a recurrence tells.
    pub(super) fn every_move_to(
        &self,
        heap: &Int,
        target: &Int,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Heaps>>> {
        let Some(Shape::Recurrence(recurrence)) = &self.shape else {
            return Ok(None);
        };
        let found = meter.attempt(allowance::EXTRA, |meter| {
            recurrence.move_to(heap, target, &mut Evaluator::without_sieve(meter))
        })?;
        Ok(found.map(|left| left.into_iter().map(Heaps::one).collect()))
    }

    /// Some of those moves, if a recurrence or the runs tell.
    pub(super) fn likely_moves(
        &self,
        heap: &Int,
        target: &Int,
        meter: &mut Meter,
    ) -> Result<Vec<Heaps>> {
        let Some(Shape::Runs(runs)) = &self.shape else {
            return Ok(self.every_move_to(heap, target, meter)?.unwrap_or_default());
        };
        let quantity = if target.is_zero() {
            Quantity::Outcome
        } else {
            Quantity::Grundy
        };
        let holding = runs
            .telling(quantity)
            .flatten()
            .find(|runs| runs.last_heap() >= heap);
        let target = target
            .to_u64()
            .and_then(|target| u32::try_from(target).ok());
        let (Some(runs), Some(target)) = (holding, target) else {
            return Ok(Vec::new());
        };
        let sizes = runs.moves_to(heap, target, meter)?;
        Ok(sizes.into_iter().map(Heaps::one).collect())
    }
}

impl Shape {
    fn of(game: &Game, meter: &mut Meter) -> Result<Self> {
        if let Some(recurrence) = Recurrence::verify(game, meter)? {
            return Ok(Self::Recurrence(Box::new(recurrence)));
        }
        Ok(Self::Runs(Box::new(ByQuantity {
            grundy: Runs::new(game, Quantity::Grundy, meter)?,
            outcome: Runs::new(game, Quantity::Outcome, meter)?,
        })))
    }
}
