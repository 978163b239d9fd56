//! The one place where a [`Theorem`] is made.

use super::base::{BaseCases, HandedValues};
use super::certificate::{Certificate, PositionProof, Witness};
use super::claim::{Claim, Exception};
use super::corollary::Inference;
use super::declined::{Checked, Declined, Verdict, require, verdict};
use super::digits::{self, DigitLaw};
use super::fact::Facts;
use super::obligation::Obligation;
use super::points;
use super::problem::Refutation;
use super::repetition::{self, Repetition};
use super::scheme::Scheme;
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::work::{Meter, allowance};

/// A claim that holds of a game at every heap from the claim's first, or under a header at every input.
/// Only the [`Checker`] and [`points::verify`] make one.
#[derive(Clone, Debug)]
pub(crate) struct Theorem {
    game: Game,
    claim: Claim,
    certificate: Certificate,
    facts: FactsUsed,
    values: AllValues,
    handed_from: Option<usize>,
    handed_rest_on_checkpoint: bool,
    premise: Option<Box<Theorem>>,
}

/// The facts that the two halves of an induction use.
#[derive(Clone, Debug, Default)]
pub(crate) struct FactsUsed {
    pub(crate) for_every_move: Facts,
    pub(crate) for_some_move: Facts,
}

/// What a proof shows of all the values, those below the claim's first heap included.
#[derive(Clone, Debug)]
enum AllValues {
    FormulaExceptAt(Vec<Exception>),
    /// The period and the preperiod are the least ones.
    Repeat(Repetition),
}

impl Theorem {
    pub(super) fn from_positions(
        game: &Game,
        claim: &Claim,
        proof: &PositionProof,
        meter: &mut Meter,
    ) -> Checked<Self> {
        let facts = points::discharge(game, claim, proof, meter, &mut |_, _| {})?;
        Ok(Self {
            game: game.clone(),
            claim: claim.clone(),
            certificate: Certificate::Positions(Box::new(proof.clone())),
            facts,
            values: AllValues::FormulaExceptAt(Vec::new()),
            handed_from: None,
            handed_rest_on_checkpoint: false,
            premise: None,
        })
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn claim(&self) -> &Claim {
        &self.claim
    }

    pub(crate) fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// The proof, if the game has a header.
    pub(crate) fn of_positions(&self) -> Option<&PositionProof> {
        let Certificate::Positions(proof) = &self.certificate else {
            return None;
        };
        Some(proof)
    }

    /// The law of every heap, if the game has no header and automata have proved it.
    pub(crate) fn digit_law(&self) -> Option<DigitLaw> {
        let Certificate::Digits(numeration) = self.certificate else {
            return None;
        };
        Some(DigitLaw::of_heaps(
            &self.claim,
            self.exceptions(),
            numeration,
        ))
    }

    /// The theorem of which this one is a corollary.
    pub(crate) fn premise(&self) -> Option<&Self> {
        self.premise.as_deref()
    }

    /// The moves that the proof names, which include those of a premise about the same game.
    pub(crate) fn witnesses(&self) -> &[Witness] {
        match (&self.certificate, &self.premise) {
            (Certificate::Corollary(Inference::OutcomeOfValue), Some(premise)) => {
                premise.witnesses()
            }
            (certificate, _) => certificate.witnesses(),
        }
    }

    pub(crate) fn facts(&self) -> &FactsUsed {
        &self.facts
    }

    /// The heaps below the claim's first at which an induction could not use the formula.
    pub(crate) fn exceptions(&self) -> &[Exception] {
        match &self.values {
            AllValues::FormulaExceptAt(exceptions) => exceptions,
            AllValues::Repeat(_) => &[],
        }
    }

    /// The first base case that the checker did not compute itself, if there is one.
    pub(crate) fn handed_from(&self) -> Option<usize> {
        self.handed_from
    }

    /// Whether the base cases that the checker was handed rest on a checkpoint.
    pub(crate) fn trusts_checkpoint(&self) -> bool {
        self.handed_from.is_some() && self.handed_rest_on_checkpoint
    }

    /// The least period and preperiod of the claim's quantity, if the checker can derive them from the
    /// theorem. The `hint` may be wrong.
    pub(crate) fn least_repetition(
        &self,
        hint: Repetition,
        meter: &mut Meter,
    ) -> Result<Option<Repetition>> {
        if self.of_positions().is_some() {
            return Ok(None);
        }
        match &self.values {
            AllValues::Repeat(least) => Ok(Some(*least)),
            AllValues::FormulaExceptAt(exceptions) => {
                repetition::least_of_formula(&self.claim, exceptions, hint, meter)
            }
        }
    }

    /// Each obligation that was discharged, as a query in SMT-LIB that must be unsatisfiable.
    #[cfg(test)]
    pub(crate) fn smt_queries(&self, meter: &mut Meter) -> Vec<(Obligation, String)> {
        if let Some(proof) = self.of_positions() {
            let mut queries = Vec::new();
            let mut note = |obligation, problem: &super::problem::Problem| {
                queries.push((obligation, super::smtlib::query(problem)));
            };
            points::discharge(&self.game, &self.claim, proof, meter, &mut note).unwrap();
            return queries;
        }
        if self.digit_law().is_some() {
            return Vec::new();
        }
        let exceptions = self.exceptions();
        let scheme = Scheme::new(
            &self.game,
            &self.claim,
            &self.certificate,
            exceptions,
            meter,
        )
        .unwrap();
        let query = |obligation| {
            (
                obligation,
                super::smtlib::query(&scheme.problem(obligation, meter).unwrap()),
            )
        };
        scheme.obligations().into_iter().map(query).collect()
    }
}

/// Verifies certificates for one claim about one game. It keeps its base cases from one to the next.
pub(crate) struct Checker<'c> {
    game: &'c Game,
    claim: &'c Claim,
    base_cases: BaseCases<'c>,
    exceptions: Option<Vec<Exception>>,
}

impl<'c> Checker<'c> {
    /// The `handed` values must be this game's. They are read only where the base cases are too slow
    /// to compute, and the theorem then says so.
    pub(crate) fn new(
        game: &'c Game,
        claim: &'c Claim,
        handed: &'c dyn HandedValues,
        meter: &Meter,
    ) -> Self {
        Self {
            game,
            claim,
            base_cases: BaseCases::new(game, claim, handed, meter),
            exceptions: None,
        }
    }

    /// Fails only if the caller asks to stop. A limit is one of the reasons to decline.
    pub(crate) fn verify(
        &mut self,
        certificate: &Certificate,
        meter: &mut Meter,
    ) -> Result<Verdict<Theorem>> {
        verdict(self.theorem(certificate, meter))
    }

    /// As [`Self::verify`], for a claim that is said to follow from `premise`.
    pub(crate) fn infer(
        &mut self,
        inference: Inference,
        premise: &Theorem,
        meter: &mut Meter,
    ) -> Result<Verdict<Theorem>> {
        let checked = inference.check(self.game, self.claim, premise, meter);
        let exceptions = verdict(checked.and_then(|()| self.exceptions(meter)))?;
        let computed = self.base_cases.computed();
        Ok(exceptions.map(|exceptions| Theorem {
            game: self.game.clone(),
            claim: self.claim.clone(),
            certificate: Certificate::Corollary(inference),
            facts: FactsUsed::default(),
            values: AllValues::FormulaExceptAt(exceptions),
            handed_from: (computed < self.claim.from).then_some(computed),
            handed_rest_on_checkpoint: self.base_cases.handed_rest_on_checkpoint(),
            premise: Some(Box::new(premise.clone())),
        }))
    }

    fn theorem(&mut self, certificate: &Certificate, meter: &mut Meter) -> Checked<Theorem> {
        let values_add_up = !(self.game.splits() && self.game.is_misere());
        require(
            values_add_up && self.claim.quantity != Quantity::Remoteness,
            Declined::NoMethod,
        )?;
        // Heap 0 has no move whatever the rule says, so it is a base case wherever there are any.
        let has_base_cases = !matches!(certificate, Certificate::Digits(_));
        require(
            !has_base_cases || certificate.base() >= self.claim.from.max(1),
            Declined::MalformedCertificate,
        )?;

        // The obligations come first, since most certificates fail there and base cases may be many.
        let facts;
        let values;
        let end;
        match *certificate {
            Certificate::Corollary(_) => return Err(Declined::MalformedCertificate.into()),
            Certificate::Induction { base, .. } => {
                end = base;
                let exceptions = self.exceptions(meter)?;
                facts = self.discharge(certificate, &exceptions, meter)?;
                self.formula_fits_below(end, meter)?;
                values = AllValues::FormulaExceptAt(exceptions);
            }
            Certificate::Period {
                preperiod,
                period,
                base,
            } => {
                require(
                    period >= 1 && base >= preperiod,
                    Declined::MalformedCertificate,
                )?;
                end = base
                    .checked_add(period)
                    .ok_or(Declined::MalformedCertificate)?;
                facts = self.discharge(certificate, &[], meter)?;
                self.base_cases.prepare(end, meter)?;
                // The values are compared in full, since a split needs more than the outcomes to repeat.
                if let Some(heap) = self.base_cases.first_change(
                    Quantity::Grundy,
                    preperiod..base,
                    period,
                    meter,
                )? {
                    return Err(Declined::WrongBaseCase { heap }.into());
                }
                self.formula_fits_below(end, meter)?;
                let certified = Repetition {
                    preperiod,
                    period,
                    saltus: 0,
                };
                values = AllValues::Repeat(repetition::least_of_values(
                    &self.base_cases,
                    self.claim.quantity,
                    certified,
                    meter,
                )?);
            }
            Certificate::Digits(numeration) => {
                require(
                    !self.game.rule.header.is_written,
                    Declined::MalformedCertificate,
                )?;
                // The exceptions are proved along with the formula, so no computed value is trusted.
                end = 0;
                let exceptions = self.exceptions(meter)?;
                let law = DigitLaw::of_heaps(self.claim, &exceptions, numeration);
                digits::induction(
                    self.game,
                    law.quantity,
                    &law.domain,
                    &law.formula,
                    numeration,
                    meter,
                )?;
                facts = FactsUsed::default();
                values = AllValues::FormulaExceptAt(exceptions);
            }
            Certificate::Positions(_) => return Err(Declined::MalformedCertificate.into()),
        }
        let computed = self.base_cases.computed();
        Ok(Theorem {
            game: self.game.clone(),
            claim: self.claim.clone(),
            certificate: certificate.clone(),
            facts,
            values,
            handed_from: (computed < end).then_some(computed),
            handed_rest_on_checkpoint: self.base_cases.handed_rest_on_checkpoint(),
            premise: None,
        })
    }

    fn exceptions(&mut self, meter: &mut Meter) -> Checked<Vec<Exception>> {
        if let Some(known) = &self.exceptions {
            return Ok(known.clone());
        }
        let exceptions = self.base_cases.exceptions(self.claim, meter)?;
        self.exceptions = Some(exceptions.clone());
        Ok(exceptions)
    }

    fn discharge(
        &self,
        certificate: &Certificate,
        exceptions: &[Exception],
        meter: &mut Meter,
    ) -> Checked<FactsUsed> {
        meter.within(allowance::CHECKING_A_CERTIFICATE, |meter| {
            let scheme = Scheme::new(self.game, self.claim, certificate, exceptions, meter)?;
            let mut used = FactsUsed::default();
            for obligation in scheme.obligations() {
                match scheme.problem(obligation, meter)?.refute(meter)? {
                    Refutation::Found(facts) => used.record(obligation, facts),
                    Refutation::Escaped(_) => return Err(Declined::NotShown(obligation).into()),
                }
            }
            Ok(used)
        })
    }

    fn formula_fits_below(&mut self, end: usize, meter: &mut Meter) -> Checked<()> {
        self.base_cases.prepare(end, meter)?;
        match self
            .base_cases
            .first_failure(self.claim, self.claim.from..end, meter)?
        {
            Some(heap) => Err(Declined::WrongBaseCase { heap }.into()),
            None => Ok(()),
        }
    }
}

impl FactsUsed {
    pub(super) fn record(&mut self, obligation: Obligation, facts: Facts) {
        match obligation {
            Obligation::NoMoveKeepsTheValue { .. } => self.for_every_move.extend(facts),
            Obligation::EverySmallerValueIsReached | Obligation::StuckHeapIsWon => {
                self.for_some_move.extend(facts)
            }
            Obligation::ClaimIsDefined
            | Obligation::MovesShrinkTheHeap { .. }
            | Obligation::ValueIsNonNegative
            | Obligation::MovesRecurLater { .. }
            | Obligation::MovesOccurredEarlier { .. }
            | Obligation::FormulaRepeats { .. }
            | Obligation::InputsStartInTheDomain
            | Obligation::ClaimIsTheLawAtTheStart
            | Obligation::MovesStayInTheDomain { .. }
            | Obligation::MovesLowerTheMeasure { .. }
            | Obligation::LawIsTheXorOfTheSummands
            | Obligation::MovesKeepTheOtherSummands { .. } => {}
        }
    }
}
