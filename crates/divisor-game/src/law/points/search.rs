//! The method itself, on a box of inputs that grows in stages: guess, confirm, try to prove, and look further.

use super::positions::Positions;
use super::{Oracle, Sample, golden, proposals, prove};
use crate::arith::{Int, Number};
use crate::check::{Claim, Theorem};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Basis, Game, Quantity};
use crate::law::candidates::MAX_CONJECTURE_LENGTH;
use crate::law::{Automaton, Law, argue, words};
use crate::rule::{Evaluator, Expr, Point};
use crate::work::{Meter, Work, allowance};

/// The samples of each stage. What one stage guesses is confirmed on the box of the next.
const SAMPLES: [usize; 4] = [2_000, 20_000, 120_000, 400_000];

#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub(super) index: usize,
}

impl Stage {
    pub(super) fn samples(self) -> usize {
        SAMPLES[self.index]
    }

    pub(super) fn allowance(self) -> Work {
        allowance::LAW_BOXES[self.index]
    }

    pub(super) fn is_last(self) -> bool {
        self.index + 2 == SAMPLES.len()
    }

    fn next(self) -> Self {
        Self {
            index: self.index + 1,
        }
    }
}

/// A search for a law of a game's inputs, or the check of one, that can be taken one stage at a time.
pub(crate) struct PointSearch {
    pub(super) inputs: Oracle,
    /// The formula that is to be checked, if there is one.
    given: Option<Expr>,
    stage: Stage,
    state: State,
    positions: Option<Positions>,
    /// The number of samples that the latest guesses came from.
    guessed_on: usize,
    attempts: Vec<Attempt>,
    proof_work: Work,
}

enum State {
    /// These formulas fit so far, the best first, and none is proved.
    Open(Vec<Expr>),
    Proved(Box<Theorem>),
    /// The formula that was given is wrong here.
    Refuted(Sample),
    /// The search has ended without a proof. This is the best formula that is worth reporting.
    Exhausted(Option<Claim>),
}

/// A proof that has been tried.
#[derive(PartialEq)]
struct Attempt {
    formula: Expr,
    law_of_positions: Expr,
}

impl PointSearch {
    pub(crate) fn finding(game: &Game, quantity: Quantity) -> Self {
        Self {
            inputs: Oracle::new(&game.under_header(), quantity),
            given: None,
            stage: Stage { index: 0 },
            state: State::Open(Vec::new()),
            positions: None,
            guessed_on: 0,
            attempts: Vec::new(),
            proof_work: Work::NONE,
        }
    }

    pub(super) fn checking(game: &Game, quantity: Quantity, formula: &Expr) -> Self {
        Self {
            given: Some(formula.clone()),
            state: State::Open(vec![formula.clone()]),
            ..Self::finding(game, quantity)
        }
    }

    /// How many stages have been taken.
    pub(crate) fn stages_taken(&self) -> usize {
        self.stage.index
    }

    pub(crate) fn is_finished(&self) -> bool {
        !matches!(self.state, State::Open(_))
    }

    pub(crate) fn oracle(&self) -> &Oracle {
        &self.inputs
    }

    pub(crate) fn proof(&self) -> Option<&Theorem> {
        let State::Proved(theorem) = &self.state else {
            return None;
        };
        Some(theorem)
    }

    /// The formula that the search has ended with, if it is not proved.
    pub(crate) fn conjecture(&self) -> Option<&Claim> {
        let State::Exhausted(conjecture) = &self.state else {
            return None;
        };
        conjecture.as_ref()
    }

    /// The formula that the search has ended with, proved or not.
    pub(crate) fn claim(&self) -> Option<&Claim> {
        self.proof().map(Theorem::claim).or(self.conjecture())
    }

    pub(super) fn counterexample(&self) -> Option<&Sample> {
        let State::Refuted(sample) = &self.state else {
            return None;
        };
        Some(sample)
    }

    /// Ends the search with nothing, where its conjecture has turned out to be false or its rule to fail.
    pub(crate) fn abandon(&mut self) {
        self.state = State::Exhausted(None);
    }

    /// Records that the search's formula is wrong at `sample`.
    pub(super) fn refute(&mut self, sample: Sample) -> Result<()> {
        let was_proved = self.proof().is_some();
        self.abandon();
        if was_proved {
            return Err(Error::internal("a proved law disagrees with the table"));
        }
        if self.given.is_some() {
            self.state = State::Refuted(sample);
        }
        Ok(())
    }

    pub(crate) fn run(&mut self, meter: &mut Meter) -> Result<()> {
        while !self.is_finished() {
            self.step(meter)?;
        }
        Ok(())
    }

    /// Takes one stage. It fails if the rule does, unless a counterexample comes first.
    pub(crate) fn step(&mut self, meter: &mut Meter) -> Result<()> {
        let stage = self.stage;
        if stage.index == 0 {
            self.grow(stage, meter)?;
        }
        // The last stage has no sources of its own, so it has nothing to add on the same samples.
        let samples = self.inputs.samples().len();
        let has_news = self.candidates().is_empty() && samples > self.guessed_on;
        if self.given.is_none() && (has_news || !stage.is_last()) {
            self.guessed_on = samples;
            self.guess(stage, meter)?;
        }
        if !(stage.is_last() && self.candidates().is_empty()) {
            self.grow(stage.next(), meter)?;
        }
        self.prove(stage, meter)?;
        if stage.is_last() {
            self.stop(meter)?;
        } else {
            self.stage = stage.next();
        }
        Ok(())
    }

    /// Ends the search with the best formula that fits every sample, even in the middle of a stage.
    pub(super) fn stop(&mut self, meter: &mut Meter) -> Result<()> {
        let is_short = |formula: &&Expr| formula.to_string().len() <= MAX_CONJECTURE_LENGTH;
        let State::Open(candidates) = &self.state else {
            return Ok(());
        };
        // The box may have grown since the formulas were last held against it.
        if let Some(given) = &self.given {
            self.state = match self.inputs.first_misfit(given, meter)? {
                Some(sample) => State::Refuted(sample.clone()),
                None => State::Exhausted(Some(self.claiming(given))),
            };
            return Ok(());
        }
        let mut best = None;
        for formula in candidates.iter().filter(is_short) {
            if self.inputs.fits(formula, meter)? {
                best = Some(self.claiming(formula));
                break;
            }
        }
        self.state = State::Exhausted(best);
        Ok(())
    }

    fn candidates(&self) -> &[Expr] {
        match &self.state {
            State::Open(candidates) => candidates,
            State::Proved(_) | State::Refuted(_) | State::Exhausted(_) => &[],
        }
    }

    fn claiming(&self, formula: &Expr) -> Claim {
        Claim {
            formula: formula.clone(),
            quantity: self.inputs.quantity(),
            from: 0,
        }
    }

    fn grow(&mut self, stage: Stage, meter: &mut Meter) -> Result<()> {
        if self.is_finished() {
            return Ok(());
        }
        meter.report("computing the table", 0, None);
        let grown = self.inputs.grow(stage.samples(), stage.allowance(), meter);
        if grown.as_ref().is_err_and(Error::is_interruption) {
            return grown;
        }
        let Some(given) = &self.given else {
            self.state = State::Open(self.inputs.fitting(self.candidates(), meter)?);
            return grown;
        };
        match self.inputs.first_misfit(given, meter)? {
            Some(sample) => self.refute(sample.clone()),
            None => grown,
        }
    }

    fn guess(&mut self, stage: Stage, meter: &mut Meter) -> Result<()> {
        let mut guesses = proposals::formulas(&mut self.inputs, stage.index, meter)?;
        let game = self.inputs.game().clone();
        // The law of the positions may be plainer to see than what it comes to at the start.
        if guesses.is_empty() && self.candidates().is_empty() && game.start().is_some() {
            let positions = self.positions(meter)?;
            positions.guess(stage, meter)?;
            let start = game.starting_numbers();
            let at_start = |law: &Expr| law.at_values(&start);
            let at_start: Vec<Expr> = positions.laws.iter().filter_map(at_start).collect();
            guesses = self.inputs.fitting(&at_start, meter)?;
        }
        if let State::Open(candidates) = &mut self.state {
            for guess in guesses {
                if !candidates.contains(&guess) {
                    candidates.push(guess);
                }
            }
        }
        Ok(())
    }

    fn positions(&mut self, meter: &mut Meter) -> Result<&mut Positions> {
        let positions = match self.positions.take() {
            Some(positions) => positions,
            None => Positions::new(self.inputs.game(), self.inputs.quantity(), meter)?,
        };
        Ok(self.positions.insert(positions))
    }

    fn prove(&mut self, stage: Stage, meter: &mut Meter) -> Result<()> {
        let game = self.inputs.game().clone();
        if game.splits() && game.is_misere() {
            return Ok(());
        }
        for formula in self.candidates().to_vec() {
            if self.proof_work >= allowance::LAW_PROOFS_OF_POSITIONS {
                break;
            }
            let laws = self
                .positions(meter)?
                .laws_for(&game, &formula, stage, meter)?;
            for law_of_positions in laws {
                let attempt = Attempt {
                    formula: formula.clone(),
                    law_of_positions,
                };
                if let Some(theorem) = self.attempt(attempt, &game, meter)? {
                    self.state = State::Proved(Box::new(theorem));
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn attempt(
        &mut self,
        attempt: Attempt,
        game: &Game,
        meter: &mut Meter,
    ) -> Result<Option<Theorem>> {
        if self.attempts.contains(&attempt) || self.proof_work >= allowance::LAW_PROOFS_OF_POSITIONS
        {
            return Ok(None);
        }
        meter.report("looking for a proof", 0, None);
        let claim = self.claiming(&attempt.formula);
        let before = meter.spent();
        let domain = &self.positions(meter)?.domain;
        let law = &attempt.law_of_positions;
        let theorem = prove::theorem(game, &claim, domain, law, meter)?;
        self.proof_work += meter.spent() - before;
        self.attempts.push(attempt);
        Ok(theorem)
    }

    /// The value that the conjecture gives to a position, if it speaks of that position.
    pub(crate) fn conjectured_value(
        &self,
        point: &Point,
        meter: &mut Meter,
    ) -> Result<Option<Int>> {
        let Some(claim) = self.conjecture() else {
            return Ok(None);
        };
        let mut evaluator = Evaluator::without_sieve(meter);
        match self.value_by(claim, point, &mut evaluator) {
            // The formula is ours, so its failure is no fault of the caller's input.
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            value => Ok(value?.filter(|value| !value.is_negative())),
        }
    }

    fn value_by(
        &self,
        claim: &Claim,
        point: &Point,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Int>> {
        let game = self.inputs.game();
        if let Some(input) = game.input_for(point, evaluator)? {
            return claim.value_at(&input, evaluator).map(Some);
        }
        let Some(positions) = &self.positions else {
            return Ok(None);
        };
        let Some(law) = positions.conjecture() else {
            return Ok(None);
        };
        evaluator.place(point);
        if !evaluator.holds(&positions.domain)? {
            return Ok(None);
        }
        self.claiming(law).value_at(point, evaluator).map(Some)
    }

    /// For a conjecture: the largest constant in the rule or the formula, if every number of the box is below it.
    pub(crate) fn constant_beyond(&self, last: u64) -> Option<Int> {
        let formula = &self.conjecture()?.formula;
        let expressions = self.inputs.game().rule.expressions().chain([formula]);
        let largest = expressions.map(Expr::largest_constant).max();
        largest.filter(|largest| *largest > Int::from(last))
    }

    /// The law, once it is proved or the search is over.
    pub(crate) fn law(&self, meter: &mut Meter) -> Result<Option<Law>> {
        let Some(claim) = self.claim() else {
            return Ok(None);
        };
        let argument = self.proof().map(|proof| argue::argument(proof, meter));
        let argument = argument.transpose()?;
        let variables = self.inputs.game().input_header().variables();
        let formula = match &self.given {
            Some(given) => given.clone(),
            None => golden::spelt_out(&claim.formula, &variables),
        };
        let checked = self.inputs.bounds().to_vec();
        let checked_to = checked.iter().map(|range| *range.end()).max().unwrap_or(0);
        Ok(Some(Law {
            formula: formula.to_string(),
            in_words: words::law(&claim.formula, claim.quantity),
            automata: Automaton::all_in(&claim.formula),
            from: 0,
            condition: self.inputs.game().condition().map(str::to_owned),
            quantity: claim.quantity,
            basis: if argument.is_some() {
                Basis::Proved
            } else {
                Basis::Conjectured
            },
            checked_to,
            checked,
            proof: argument.as_ref().map(ToString::to_string),
            argument,
            periodicity: None,
            constant_beyond: self
                .constant_beyond(checked_to)
                .as_ref()
                .map(Number::from_int),
            stopped_early: false,
            recurrence: None,
        }))
    }
}
