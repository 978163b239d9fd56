//! The least period and preperiod that follow from a theorem.
//!
//! The least period of a sequence divides every other. So a proved period is made least by dividing it
//! by each of its prime factors for as long as the result is still a period, and one full round decides
//! that. The preperiod is then lowered until a heap breaks the repeat.

use super::base::BaseCases;
use super::claim::{Claim, Exception};
use super::declined::{Checked, Declined, require, verdict};
use super::obligation::Obligation;
use super::period::formula_repeats;
use super::problem::Refutation;
use super::scheme::claim_is_defined;
use super::theory::Theory;
use crate::arith::{Calculator, Int, Sieve, lcm};
use crate::error::Result;
use crate::game::Quantity;
use crate::rule::{Binary, Evaluator, Expr, View};
use crate::work::{Meter, allowance};

/// A formula is evaluated over a whole round of a period up to this. A longer one is left to the solver.
const MAX_EVALUATED_PERIOD: usize = 1 << 14;

/// From the heap `preperiod` on, adding `period` to the heap adds `saltus` to the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repetition {
    pub(crate) preperiod: usize,
    pub(crate) period: usize,
    pub(crate) saltus: u64,
}

/// Whether, from `base` on, adding `period` to n is shown to add `saltus` to the claimed value. This is
/// about the formula alone, and says nothing of a game.
pub(crate) fn repeats(
    claim: &Claim,
    base: usize,
    period: usize,
    saltus: u64,
    meter: &mut Meter,
) -> Result<bool> {
    let repetition = Repetition {
        preperiod: base,
        period,
        saltus,
    };
    let refutation = verdict(refute_change(claim, repetition, meter))?;
    Ok(matches!(refutation, Ok(Refutation::Found(_))))
}

fn refute_change(claim: &Claim, repetition: Repetition, meter: &mut Meter) -> Checked<Refutation> {
    let Repetition {
        preperiod,
        period,
        saltus,
    } = repetition;
    meter.within(allowance::CHECKING_A_CERTIFICATE, |meter| {
        let problem = Theory::failure_from(preperiod, meter, |theory, n| {
            formula_repeats(theory, n, claim, period, saltus)
        })?;
        problem.refute(meter)
    })
}

/// The base cases must reach to the end of the first round of `proved`, which has no saltus.
pub(super) fn least_of_values(
    base_cases: &BaseCases,
    quantity: Quantity,
    proved: Repetition,
    meter: &mut Meter,
) -> Checked<Repetition> {
    let mut least = with_least_period(proved, meter, |known, shorter, meter| {
        let heaps = known.preperiod..known.preperiod + known.period - shorter.period;
        Ok(base_cases
            .first_change(quantity, heaps, shorter.period, meter)?
            .is_none())
    })?;
    while let Some(before) = least.preperiod.checked_sub(1)
        && base_cases
            .first_change(quantity, before..before + 1, least.period, meter)?
            .is_none()
    {
        least.preperiod = before;
    }
    Ok(least)
}

/// The claim must be a theorem, whose formula gives the value of every heap but the `exceptions`.
pub(super) fn least_of_formula(
    claim: &Claim,
    exceptions: &[Exception],
    hint: Repetition,
    meter: &mut Meter,
) -> Result<Option<Repetition>> {
    let values = FormulaValues { claim, exceptions };
    let hinted_start = hint.preperiod.max(claim.from);
    let mut starts = vec![hinted_start];
    // A threshold in the formula may lie past the part of the table that the hint comes from.
    let past_constants = (&claim.formula.largest_constant() + &Int::ONE).to_usize();
    if let Some(start) = past_constants.filter(|&start| start > hinted_start) {
        starts.push(start);
    }
    let mut periods = vec![hint.period];
    if let Some(period) = likely_period(&claim.formula).filter(|&period| period != hint.period) {
        periods.push(period);
    }
    for &start in &starts {
        for &period in &periods {
            let least = meter.within(allowance::EXTRA, |meter| {
                values.least_repetition(start, period, meter)
            });
            if let Ok(least) = verdict(least)? {
                return Ok(Some(least));
            }
        }
    }
    Ok(None)
}

/// A multiple of the period that the formula's constant divisors suggest. It is only a guess.
fn likely_period(formula: &Expr) -> Option<usize> {
    let mut period = 1;
    for arg in &formula.args {
        period = lcm(period, likely_period(arg)? as u64)?;
    }
    if let View::Binary {
        op: Binary::Mod | Binary::FloorDiv,
        right,
        ..
    } = formula.view()
    {
        period = period.checked_mul(right.as_positive().unwrap_or(1))?;
    }
    period.try_into().ok()
}

/// `is_period` decides whether a shorter repetition, its second argument, holds as well as a known one.
fn with_least_period(
    proved: Repetition,
    meter: &mut Meter,
    is_period: impl Fn(Repetition, Repetition, &mut Meter) -> Checked<bool>,
) -> Checked<Repetition> {
    let mut least = proved;
    for (prime, _) in Calculator::new(Sieve::none(), meter).factors(&proved.period.into())? {
        let prime = prime.to_usize().ok_or(Declined::TooLarge)?;
        // The short rounds share the rise of a long one equally, so the prime must divide that too.
        while least.period.is_multiple_of(prime) && least.saltus.is_multiple_of(prime as u64) {
            let shorter = Repetition {
                preperiod: least.preperiod,
                period: least.period / prime,
                saltus: least.saltus / prime as u64,
            };
            if !is_period(least, shorter, meter)? {
                break;
            }
            least = shorter;
        }
    }
    Ok(least)
}

/// The true value of every heap, as a theorem gives it.
struct FormulaValues<'f> {
    claim: &'f Claim,
    exceptions: &'f [Exception],
}

impl FormulaValues<'_> {
    /// `start` must not be below the claim's first heap.
    fn least_repetition(
        &self,
        start: usize,
        period: usize,
        meter: &mut Meter,
    ) -> Checked<Repetition> {
        require(
            period >= 1 && start.checked_add(period).is_some(),
            Declined::TooLarge,
        )?;
        let not_shown = Declined::NotShown(Obligation::FormulaRepeats { period });
        let saltus = self
            .rise(&start.into(), period, meter)?
            .to_u64()
            .ok_or(not_shown)?;
        let proved = Repetition {
            preperiod: start,
            period,
            saltus,
        };
        let repeats = refute_change(self.claim, proved, meter)?;
        require(matches!(repeats, Refutation::Found(_)), not_shown)?;
        let defined = Theory::failure_from(start, meter, |theory, n| {
            claim_is_defined(theory, n, self.claim)
        })?
        .refute(meter)?;
        require(
            matches!(defined, Refutation::Found(_)),
            Declined::NotShown(Obligation::ClaimIsDefined),
        )?;

        let mut least = with_least_period(proved, meter, |known, shorter, meter| {
            self.is_period(known, shorter, meter)
        })?;
        while let Some(before) = least.preperiod.checked_sub(1)
            && self.holds_at(least, &before.into(), meter)?
        {
            least.preperiod = before;
        }
        Ok(least)
    }

    fn is_period(
        &self,
        known: Repetition,
        shorter: Repetition,
        meter: &mut Meter,
    ) -> Checked<bool> {
        if known.period > MAX_EVALUATED_PERIOD {
            match refute_change(self.claim, shorter, meter)? {
                Refutation::Found(_) => return Ok(true),
                // The solver's heap counts only once it is evaluated.
                Refutation::Escaped(values) => {
                    if let Some(heap) = values.first()
                        && *heap >= known.preperiod.into()
                        && !self.holds_at(shorter, heap, meter)?
                    {
                        return Ok(false);
                    }
                }
            }
        }
        for heap in known.preperiod..known.preperiod + known.period {
            if !self.holds_at(shorter, &heap.into(), meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn holds_at(&self, repetition: Repetition, heap: &Int, meter: &mut Meter) -> Result<bool> {
        Ok(self.rise(heap, repetition.period, meter)? == repetition.saltus.into())
    }

    fn rise(&self, heap: &Int, distance: usize, meter: &mut Meter) -> Result<Int> {
        let later = self.value(&(heap + &distance.into()), meter)?;
        Ok(&later - &self.value(heap, meter)?)
    }

    fn value(&self, heap: &Int, meter: &mut Meter) -> Result<Int> {
        meter.tick(30)?;
        match self
            .exceptions
            .iter()
            .find(|exception| Some(exception.heap) == heap.to_usize())
        {
            Some(exception) => Ok(exception.value.into()),
            None => self.claim.value(heap, &mut Evaluator::without_sieve(meter)),
        }
    }
}
