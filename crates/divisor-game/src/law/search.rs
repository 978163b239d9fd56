//! The method itself, on a table that grows in stages: guess, confirm, try to prove, and look further.

use super::candidates::{Candidate, Guesses};
use super::digits::{self, Automaton};
use super::guess::{self, Evidence};
use super::period::Period;
use super::prove;
use super::report::{Law, Periodicity};
use super::{argue, corollary, model, words};
use crate::arith::{Int, Number};
use crate::check::{Claim, Theorem, repeats};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Basis, Game, Quantity};
use crate::rule::Expr;
use crate::table::Builder;
use crate::work::{Meter, Work, allowance};

/// Most provable laws show in this many heaps, so they cost milliseconds. Each later stage has ten times as many.
const FIRST_STAGE: usize = 1000;

/// The last stage, unless the caller names a heap.
const LAST_STAGE: usize = 10_000_000;

/// Guessing copies the values, so it looks at no more heaps than this.
const MAX_GUESSED: usize = 1 << 25;

/// The memory that guessing takes for each heap: its value, its step, and the search for a period.
const GUESSING_BYTES: usize = 16;

/// A period that has come round this often is worth reporting, however long its formula is.
const CONVINCING_ROUNDS: usize = 16;

/// The table of a small model has this many heaps.
const MODEL_HEAPS: usize = 4000;

/// A search for a law, or the check of one, that can be taken one stage at a time.
pub(crate) struct RunningSearch {
    game: Game,
    quantity: Quantity,
    /// The first heap that a law must fit.
    from: usize,
    /// The last heap of the table, if the caller has named it.
    to: Option<usize>,
    purpose: Purpose,
    state: State,
    /// The heaps below this have been looked at.
    examined: usize,
    /// The period that this quantity seems to have, as far as guessing has looked.
    seen_period: Option<Period>,
    induction_work: Work,
    digits_work: Work,
    /// Why the table could not grow, if it had work to spare.
    obstacle: Option<Error>,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// To find a law.
    Find,
    /// To check the one formula that was given.
    Check,
    /// To find the law of a small model. Only a proof by induction can be scaled up from there.
    Model,
}

enum State {
    /// These formulas fit so far, and none is proved.
    Open(Guesses),
    Proved(Box<Proved>),
    /// The formula that was given is wrong at this heap.
    Refuted(usize),
    /// The table has ended without a proof. This is the best formula that is worth reporting.
    Exhausted(Option<Candidate>),
}

struct Proved {
    candidate: Candidate,
    proof: Theorem,
}

impl RunningSearch {
    pub(crate) fn finding(game: &Game, quantity: Quantity, from: usize) -> Self {
        Self {
            game: game.clone(),
            quantity,
            from,
            to: None,
            purpose: Purpose::Find,
            state: State::Open(Guesses::default()),
            examined: 0,
            seen_period: None,
            induction_work: Work::NONE,
            digits_work: Work::NONE,
            obstacle: None,
        }
    }

    pub(crate) fn checking(game: &Game, claim: Claim) -> Self {
        let search = Self::finding(game, claim.quantity, claim.from);
        Self {
            purpose: Purpose::Check,
            state: State::Open(Guesses(vec![Candidate::new(claim)])),
            ..search
        }
    }

    /// Makes the table end at `to`, however long that takes, and even if a law is proved sooner.
    pub(super) fn ending_at(self, to: Option<usize>) -> Self {
        Self { to, ..self }
    }

    pub(crate) fn has_started(&self) -> bool {
        self.examined > 0 || self.is_finished()
    }

    pub(crate) fn is_finished(&self) -> bool {
        match self.state {
            State::Open(_) => false,
            State::Proved(_) => {
                self.obstacle.is_some() || self.to.is_none_or(|to| self.examined > to)
            }
            State::Refuted(_) | State::Exhausted(_) => true,
        }
    }

    pub(crate) fn examined(&self) -> usize {
        self.examined
    }

    pub(crate) fn proved(&self) -> Option<&Claim> {
        let State::Proved(proved) = &self.state else {
            return None;
        };
        Some(&proved.candidate.claim)
    }

    pub(crate) fn proof(&self) -> Option<&Theorem> {
        let State::Proved(proved) = &self.state else {
            return None;
        };
        Some(&proved.proof)
    }

    /// The formula that the search has ended with, if it is not proved.
    pub(crate) fn conjecture(&self) -> Option<&Claim> {
        let State::Exhausted(Some(candidate)) = &self.state else {
            return None;
        };
        Some(&candidate.claim)
    }

    /// Forgets a conjecture that has turned out to be false.
    pub(crate) fn drop_conjecture(&mut self) {
        if let State::Exhausted(conjecture) = &mut self.state {
            *conjecture = None;
        }
    }

    pub(super) fn counterexample(&self) -> Option<usize> {
        let State::Refuted(heap) = self.state else {
            return None;
        };
        Some(heap)
    }

    /// The last heap of the next stage.
    pub(crate) fn next_stage(&self) -> usize {
        let offset = self.from / FIRST_STAGE * FIRST_STAGE;
        let mut stages = std::iter::successors(Some(FIRST_STAGE), |stage| stage.checked_mul(10));
        let next = stages.find(|stage| stage + offset >= self.examined);
        next.map_or(usize::MAX, |stage| stage + offset)
    }

    /// Takes every stage. It fails if the table does, unless a counterexample comes first.
    pub(crate) fn run(&mut self, table: &mut Builder, meter: &mut Meter) -> Result<()> {
        if self.to.is_none() {
            // The heaps below the first do not count against the table's allowance of one stage.
            table.extend(self.from, meter)?;
        }
        while !self.is_finished() {
            self.step(table, self.to.unwrap_or(usize::MAX), meter)?;
        }
        match (&self.state, &self.obstacle) {
            (State::Refuted(_), _) | (_, None) => Ok(()),
            (_, Some(obstacle)) => Err(obstacle.clone()),
        }
    }

    /// Goes one stage further, but to no heap above `ceiling`. A table that cannot grow ends the search.
    pub(crate) fn step(
        &mut self,
        table: &mut Builder,
        ceiling: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let last = self.next_stage().min(ceiling);
        let allowed = match self.to {
            Some(_) => Work::UNLIMITED,
            None => allowance::LAW_TABLE - table.work(),
        };
        let growth = meter.within(allowed, |meter| table.extend(last, meter));
        let has_grown = growth.is_ok();
        match growth {
            Ok(()) => {}
            Err(error) if error.is_out_of_work() && self.to.is_none() => {}
            Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) => {
                self.obstacle = Some(error)
            }
            Err(error) => return Err(error),
        }

        // The table may hold more than this stage, but the cheap stages always come first.
        let end = table.values().end().min(last.saturating_add(1));
        if end > self.examined.max(self.from) {
            self.examine(end, table, meter)?;
            self.examined = end;
        }
        let final_heap = self.to.unwrap_or(self.from + LAST_STAGE - 1);
        if !has_grown || last >= final_heap {
            self.stop();
        }
        Ok(())
    }

    /// Ends the search with the best formula that fits every heap examined, even in the middle of a stage.
    pub(super) fn stop(&mut self) {
        let State::Open(guesses) = &mut self.state else {
            return;
        };
        let is_convincing =
            |period: Period| period.end().saturating_mul(CONVINCING_ROUNDS) <= self.examined;
        let any_length =
            self.purpose == Purpose::Check || self.seen_period.is_some_and(is_convincing);
        let mut candidates = std::mem::take(&mut guesses.0).into_iter();
        let best = candidates.find(|candidate| candidate.confirmed >= self.examined);
        self.state = State::Exhausted(best.filter(|best| best.is_short || any_length));
    }

    fn candidates(&mut self) -> &mut [Candidate] {
        match &mut self.state {
            State::Open(guesses) => &mut guesses.0,
            State::Proved(_) | State::Refuted(_) | State::Exhausted(_) => &mut [],
        }
    }

    fn examine(&mut self, end: usize, table: &mut Builder, meter: &mut Meter) -> Result<()> {
        let known = self.candidates().len();
        self.confirm(end, table, meter)?;
        if !matches!(self.state, State::Open(_)) {
            return Ok(());
        }
        let survivors = self.candidates();
        let is_settled =
            survivors.len() == known && survivors.first().is_some_and(|best| best.is_short);
        let wants_guesses = self.purpose != Purpose::Check && !is_settled;

        let stored_period = self.look_for_patterns(end, wants_guesses, table, meter)?;
        self.confirm(end, table, meter)?;
        self.prove(stored_period, table, meter)?;
        if self.proof().is_none() && self.examined == 0 {
            self.prove_by_model(table, meter)?;
        }
        if self.proof().is_none() && self.examined == 0 && self.purpose != Purpose::Model {
            self.prove_as_corollary(table, meter)?;
        }
        self.prove_by_digits(table, meter)?;
        self.confirm(end, table, meter)
    }

    /// Holds the formulas against the heaps below `end`.
    fn confirm(&mut self, end: usize, table: &mut Builder, meter: &mut Meter) -> Result<()> {
        match &mut self.state {
            State::Open(Guesses(given)) if self.purpose == Purpose::Check => {
                if let Some(heap) = given[0].counterexample(end, table, meter)? {
                    self.state = State::Refuted(heap);
                }
            }
            State::Open(guesses) => guesses.confirm(end, table, meter)?,
            State::Proved(proved) => {
                if let Some(heap) = proved.candidate.counterexample(end, table, meter)? {
                    self.state = State::Exhausted(None);
                    return Err(contradiction(table, heap));
                }
            }
            State::Refuted(_) | State::Exhausted(_) => {}
        }
        Ok(())
    }

    /// Looks for a period, and for new formulas if they are wanted. Returns the period of the values that
    /// the table stores, which are Grundy values in a game that splits.
    fn look_for_patterns(
        &mut self,
        end: usize,
        wants_guesses: bool,
        table: &Builder,
        meter: &mut Meter,
    ) -> Result<Option<Period>> {
        meter.report("looking for a law", 0, None);
        // Half of the free memory is left for the guessers' own use.
        let affordable = meter.budget().free_memory() / (2 * GUESSING_BYTES as u64);
        let heaps = end
            .min(MAX_GUESSED)
            .min(affordable.try_into().unwrap_or(usize::MAX));
        let _memory = meter
            .budget()
            .reserve((heaps * GUESSING_BYTES) as u128, "the search for a law")?;
        meter.tick(10 * heaps as u64)?;

        let mut values = Vec::new();
        table.values().copy(0..heaps, &mut values);
        let stored_period = Period::plain(&values);
        self.seen_period = stored_period;
        if table.quantity() != self.quantity {
            for value in &mut values {
                *value = self.quantity.narrowed(*value);
            }
            self.seen_period = Period::plain(&values);
        }
        if self.seen_period.is_none() && self.quantity == Quantity::Grundy {
            self.seen_period = Period::rising(&values);
        }

        if wants_guesses
            && self.from < heaps
            && let State::Open(guesses) = &mut self.state
        {
            let evidence = Evidence {
                values: &values,
                from: self.from,
                quantity: self.quantity,
                period: self.seen_period,
            };
            let mut formulas = guess::formulas(&evidence, &self.game, table.sieve(), meter)?;
            formulas.extend(digits::for_heaps(&evidence, &self.game, meter)?);
            guesses.add(formulas.into_iter().map(|formula| Claim {
                formula,
                quantity: self.quantity,
                from: self.from,
            }));
        }
        Ok(stored_period)
    }

    fn prove(
        &mut self,
        stored_period: Option<Period>,
        table: &Builder,
        meter: &mut Meter,
    ) -> Result<()> {
        let State::Open(Guesses(candidates)) = &mut self.state else {
            return Ok(());
        };
        for index in 0..candidates.len() {
            let candidate = &mut candidates[index];
            let mut proof = None;
            if let Some(period) = stored_period
                && self.purpose != Purpose::Model
            {
                proof = prove::by_period(&self.game, &candidate.claim, period, table, meter)?;
            }
            if proof.is_none()
                && !candidate.induction_tried
                && self.induction_work < allowance::LAW_INDUCTIONS
            {
                let before = meter.spent();
                proof = prove::by_induction(&self.game, &candidate.claim, table, meter)?;
                self.induction_work += meter.spent() - before;
                candidate.induction_tried = true;
            }
            if let Some(proof) = proof {
                let candidate = candidates.swap_remove(index);
                self.state = State::Proved(Box::new(Proved { candidate, proof }));
                break;
            }
        }
        Ok(())
    }

    /// This comes last, since only the machine can follow its steps.
    fn prove_by_digits(&mut self, table: &Builder, meter: &mut Meter) -> Result<()> {
        let State::Open(Guesses(candidates)) = &mut self.state else {
            return Ok(());
        };
        for index in 0..candidates.len() {
            let candidate = &mut candidates[index];
            let is_affordable = self.digits_work < allowance::LAW_BY_DIGITS;
            if candidate.digits_tried || !is_affordable || self.purpose == Purpose::Model {
                continue;
            }
            candidate.digits_tried = true;
            let before = meter.spent();
            let proof = prove::by_digits(&self.game, &candidate.claim, table, meter)?;
            self.digits_work += meter.spent() - before;
            if let Some(proof) = proof {
                let candidate = candidates.swap_remove(index);
                self.state = State::Proved(Box::new(Proved { candidate, proof }));
                break;
            }
        }
        Ok(())
    }

    fn prove_as_corollary(&mut self, table: &mut Builder, meter: &mut Meter) -> Result<()> {
        let candidates = self.candidates().iter();
        let formulas = candidates.map(|own| own.claim.formula.clone()).collect();
        let wanted = corollary::Wanted {
            quantity: self.quantity,
            from: self.from,
            formulas,
            takes_any: self.purpose == Purpose::Find,
        };
        let proof = meter.attempt(allowance::LAW_PREMISES, |meter| {
            corollary::theorem(&self.game, &wanted, table, meter)
        })?;
        if let Some(proof) = proof.flatten() {
            let candidate = Candidate::new(proof.claim().clone());
            self.state = State::Proved(Box::new(Proved { candidate, proof }));
        }
        Ok(())
    }

    fn prove_by_model(&mut self, table: &Builder, meter: &mut Meter) -> Result<()> {
        let sizes = model::sizes(&self.game);
        let total = sizes.iter().fold(Int::ZERO, |total, size| &total + size);
        if total <= Int::from(self.to.unwrap_or(LAST_STAGE) / 2) {
            // The table can show a period as long as the constants, and that way gives the least one.
            return Ok(());
        }
        let proposal = meter.attempt(allowance::LAW_MODELS, |meter| {
            model::proposal(&self.game, &sizes, self.from, |model| {
                solve_model(model, self.quantity, meter)
            })
        })?;
        let Some(proposal) = proposal.flatten() else {
            return Ok(());
        };
        let claim = match self.purpose {
            Purpose::Check => self.candidates()[0].claim.clone(),
            Purpose::Find | Purpose::Model => Claim {
                formula: proposal.formula,
                quantity: self.quantity,
                from: self.from,
            },
        };
        if let Some(proof) =
            prove::first_verified(&self.game, &claim, vec![proposal.certificate], table, meter)?
        {
            self.state = State::Proved(Box::new(Proved {
                candidate: Candidate::new(claim),
                proof,
            }));
        }
        Ok(())
    }

    /// The law, once it is proved or the search is over.
    pub(crate) fn law(&self, meter: &mut Meter) -> Result<Option<Law>> {
        let candidate = match &self.state {
            State::Proved(proved) => &proved.candidate,
            State::Exhausted(Some(candidate)) => candidate,
            State::Open(_) | State::Refuted(_) | State::Exhausted(None) => return Ok(None),
        };
        let claim = &candidate.claim;
        let proof = self.proof();
        let expressions = self.game.rule.expressions().chain([&claim.formula]);
        let largest_constant = expressions.map(Expr::largest_constant).max();
        let beyond = largest_constant
            .filter(|largest| proof.is_none() && *largest >= Int::from(candidate.confirmed));
        let argument = proof
            .map(|theorem| argue::argument(theorem, meter))
            .transpose()?;
        let checked_to = (candidate.confirmed as u64).saturating_sub(1);
        Ok(Some(Law {
            in_words: words::law(&claim.formula, self.quantity),
            automata: Automaton::all_in(&claim.formula),
            from: self.from as u64,
            formula: claim.formula.to_string(),
            quantity: self.quantity,
            basis: if proof.is_some() {
                Basis::Proved
            } else {
                Basis::Conjectured
            },
            condition: None,
            checked_to,
            checked: vec![self.from as u64..=checked_to],
            proof: argument.as_ref().map(ToString::to_string),
            argument,
            periodicity: self.period(claim, meter)?.map(Periodicity::from),
            constant_beyond: beyond.as_ref().map(Number::from_int),
            stopped_early: false,
            recurrence: None,
        }))
    }

    /// The period that was seen may be that of only a part of the table, so it is no more than a hint.
    fn period(&self, claim: &Claim, meter: &mut Meter) -> Result<Option<Period>> {
        let Some(seen) = self.seen_period else {
            return Ok(None);
        };
        if let Some(proof) = self.proof() {
            return prove::periodicity(proof, seen, meter);
        }
        let formula_repeats = repeats(
            claim,
            seen.start.max(self.from),
            seen.length,
            seen.saltus,
            meter,
        )?;
        Ok(formula_repeats.then_some(seen))
    }
}

/// The error for a proved law that disagrees with the table at this heap.
fn contradiction(table: &Builder, heap: usize) -> Error {
    if !table.is_resumed() {
        return Error::internal("a proved law disagrees with the table");
    }
    Error::input(format!(
        "the table that was resumed from the checkpoint disagrees with a proved law at n = {heap}"
    ))
    .with_hint("the saved values cannot be trusted, so compute them anew")
}

/// The law of a small model, if it is proved by induction. A model whose rule fails has none.
fn solve_model(
    game: &Game,
    quantity: Quantity,
    meter: &mut Meter,
) -> Result<Option<model::Solution>> {
    let mut table = Builder::for_model(game, quantity);
    let mut search = RunningSearch::finding(game, quantity, 1).ending_at(Some(MODEL_HEAPS));
    search.purpose = Purpose::Model;
    match search.run(&mut table, meter) {
        Err(error) if error.kind() == ErrorKind::Input => return Ok(None),
        result => result?,
    }
    let State::Proved(proved) = search.state else {
        return Ok(None);
    };
    Ok(Some(model::Solution {
        formula: proved.candidate.claim.formula,
        certificate: proved.proof.certificate().clone(),
    }))
}
