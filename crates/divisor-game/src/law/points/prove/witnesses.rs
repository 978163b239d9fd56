//! The search for witnesses: a few formulas that between them give every move that a law calls for.
//!
//! They are chosen greedily for a sample of positions, and tried on many more. Each position at which
//! they fail joins the sample.

use std::cmp::Reverse;

use super::needs::{Finding, Judge, Need};
use super::scatter::{Scatter, spread};
use super::terms::{Preference, Readings, Row, Term, Vocabulary, divisors};
use super::{Goal, MAX_LISTED_MOVES};
use crate::check::Witness;
use crate::error::Result;
use crate::law::points::Numbers;
use crate::rule::Evaluator;
use crate::work::{Meter, Reservation};

/// How many positions make the first sample.
const FIRST_POSITIONS: usize = 300;

/// How many further positions the witnesses must serve before they are proposed.
const TRIED_POSITIONS: usize = 3000;

/// How many positions at which they fail are gathered before the witnesses are mended.
const FAILURES_GATHERED: usize = 30;

const MAX_ROUNDS: usize = 8;

/// How many open needs a formula is rated on.
const RATED_NEEDS: usize = 48;

/// A need, with the values that the landmarks have there.
struct Case {
    need: Need,
    readings: Readings,
}

/// A case, with the values of a clause's loops that serve it and agree with the terms chosen so far.
struct Narrowed<'c> {
    readings: &'c Readings,
    choices: Vec<&'c [i64]>,
}

/// Terms for some of the loops of one clause, from one loop on.
struct Completion<'t> {
    terms: Vec<Term<'t>>,
    score: usize,
}

pub(super) struct Search<'g> {
    goal: Goal<'g>,
    judge: Judge<'g>,
    vocabulary: Vocabulary,
    scatter: Scatter,
    cases: Vec<Case>,
    is_contradicted: bool,
    memory: Reservation,
}

impl<'g> Search<'g> {
    pub(super) fn new(goal: Goal<'g>, meter: &mut Meter) -> Result<Self> {
        let mut search = Self {
            goal,
            judge: Judge::new(goal),
            vocabulary: Vocabulary::new(goal),
            scatter: Scatter::new(&goal.game.rule, goal.domain, &[goal.law]),
            cases: Vec::new(),
            is_contradicted: false,
            memory: meter.budget().reservation(),
        };
        let mut evaluator = Evaluator::without_sieve(meter);
        let mut listed = 0;
        for _ in 0..FIRST_POSITIONS {
            let Some(position) = search.scatter.draw(&mut evaluator)? else {
                break;
            };
            listed += search.add(&position, &mut evaluator)?;
            if search.is_contradicted || listed > MAX_LISTED_MOVES {
                break;
            }
        }
        // Trying witnesses lists no moves, so it can afford larger positions.
        search.scatter.widen();
        Ok(search)
    }

    /// Whether the moves from some position of the domain go against the law.
    pub(super) fn is_contradicted(&self) -> bool {
        self.is_contradicted
    }

    /// Adds the needs of a position to the sample, and returns how many moves were listed for that.
    pub(super) fn add(&mut self, position: &Numbers, evaluator: &mut Evaluator) -> Result<usize> {
        match self.judge.examine(position, evaluator)? {
            Finding::Needs { needs, listed } => {
                for need in needs {
                    let readings = self.vocabulary.read(&need, evaluator)?;
                    let bytes = size_of_val(&*need.choices) + size_of_val(&*readings);
                    let total = u128::from(self.memory.bytes()) + bytes as u128;
                    self.memory.resize(total, "the search for a proof")?;
                    self.cases.push(Case { need, readings });
                }
                Ok(listed)
            }
            Finding::Contradiction => {
                self.is_contradicted = true;
                Ok(0)
            }
            Finding::Unknown => Ok(0),
        }
    }

    /// At most `most` witnesses that serve every position tried.
    pub(super) fn witnesses(
        &mut self,
        most: usize,
        preference: Preference,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Witness>>> {
        let mut evaluator = Evaluator::without_sieve(meter);
        let mut witnesses = Vec::new();
        for _ in 0..MAX_ROUNDS {
            // Some of the first choices turn out needless, so there is room for more at first.
            if self.is_contradicted
                || !self.cover(&mut witnesses, most + most / 2, preference, &mut evaluator)?
            {
                return Ok(None);
            }
            self.prune(&mut witnesses, &mut evaluator)?;
            if !self.gather_failures(&witnesses, &mut evaluator)? {
                witnesses.sort_by_key(|witness| witness.clause);
                return Ok((witnesses.len() <= most).then_some(witnesses));
            }
        }
        Ok(None)
    }

    /// Returns whether it has learnt anything new.
    fn gather_failures(
        &mut self,
        witnesses: &[Witness],
        evaluator: &mut Evaluator,
    ) -> Result<bool> {
        let mut failures = 0;
        for _ in 0..TRIED_POSITIONS {
            let Some(position) = self.scatter.draw(evaluator)? else {
                break;
            };
            if self.judge.is_served(&position, witnesses, evaluator)? {
                continue;
            }
            let known = self.cases.len();
            self.add(&position, evaluator)?;
            failures += usize::from(self.cases.len() > known);
            if failures == FAILURES_GATHERED || self.is_contradicted {
                break;
            }
        }
        Ok(failures > 0 || self.is_contradicted)
    }

    /// Adds witnesses until every case is served. Returns false if that takes more than `most`.
    fn cover(
        &self,
        witnesses: &mut Vec<Witness>,
        most: usize,
        preference: Preference,
        evaluator: &mut Evaluator,
    ) -> Result<bool> {
        let mut open = self.unserved(self.cases.iter().collect(), witnesses, evaluator)?;
        // A large position has few coincidences, so a formula that fits it is likely to be general.
        open.sort_by_key(|case| Reverse(case.need.position.iter().sum::<i64>()));
        while !open.is_empty() {
            if witnesses.len() >= most {
                return Ok(false);
            }
            let Some(witness) = self.best_witness(&open, preference, evaluator)? else {
                return Ok(false);
            };
            open = self.unserved(open, std::slice::from_ref(&witness), evaluator)?;
            witnesses.push(witness);
        }
        Ok(true)
    }

    /// Of the witnesses that serve the first open case, the one that serves the most.
    fn best_witness(
        &self,
        open: &[&Case],
        preference: Preference,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Witness>> {
        let mut clauses: Vec<usize> = open[0].need.choices.iter().map(|it| it.clause).collect();
        clauses.dedup();
        let mut best = None;
        let mut best_score = 0;
        for clause in clauses {
            let mut cases = Vec::new();
            for case in spread(open, RATED_NEEDS) {
                evaluator.calc.tick(3 * case.need.choices.len() as u64)?;
                let own = case.need.choices.iter().filter(|it| it.clause == clause);
                cases.push(Narrowed {
                    readings: &case.readings,
                    choices: own.map(|choice| &choice.values[..]).collect(),
                });
            }
            cases.retain(|case| !case.choices.is_empty());
            if let Some(found) = self.complete(clause, &[], &cases, preference, evaluator)?
                && found.score > best_score
            {
                let values = found.terms.iter().map(|term| self.vocabulary.written(term));
                best_score = found.score;
                best = Some(Witness {
                    clause,
                    values: values.collect(),
                });
            }
        }
        Ok(best)
    }

    /// The best terms for all the loops of a clause that start with the `chosen` ones. A few are tried for each loop.
    fn complete<'t>(
        &'t self,
        clause: usize,
        chosen: &[Term<'t>],
        cases: &[Narrowed],
        preference: Preference,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Completion<'t>>> {
        let rule = &self.goal.game.rule;
        let depth = chosen.len();
        let Some((variable, _)) = rule.clauses[clause].loops().nth(depth) else {
            let length = chosen.iter().map(Term::length).max().unwrap_or(0);
            return Ok(Some(Completion {
                terms: chosen.to_vec(),
                score: preference.score(cases.len(), length),
            }));
        };
        let mut rows = Vec::new();
        for case in cases {
            evaluator.calc.tick(20 * case.choices.len() as u64)?;
            let mut wanted: Vec<i64> = case.choices.iter().map(|values| values[depth]).collect();
            wanted.sort_unstable();
            wanted.dedup();
            let readings = case.readings;
            rows.push(Row { readings, wanted });
        }
        let divisors = divisors(&rule.clauses[clause], variable.slot, rule.arity());
        let mut best: Option<Completion> = None;
        for term in self
            .vocabulary
            .best(&rows, &divisors, preference, evaluator)?
        {
            let mut served = Vec::new();
            for case in cases {
                let value = term.value(case.readings);
                let mut choices = case.choices.clone();
                choices.retain(|values| Some(values[depth]) == value);
                if !choices.is_empty() {
                    let readings = case.readings;
                    served.push(Narrowed { readings, choices });
                }
            }
            let longer = [chosen, &[term]].concat();
            if let Some(found) = self.complete(clause, &longer, &served, preference, evaluator)?
                && best.as_ref().is_none_or(|best| found.score > best.score)
            {
                best = Some(found);
            }
        }
        Ok(best)
    }

    /// Drops each witness that the others make needless, the longest first.
    fn prune(&self, witnesses: &mut Vec<Witness>, evaluator: &mut Evaluator) -> Result<()> {
        let mut served = Vec::new();
        let mut servers = vec![0; self.cases.len()];
        witnesses.sort_by_key(|witness| witness.values.iter().map(|it| it.size()).sum::<u32>());
        for witness in witnesses.iter() {
            let mut own = Vec::new();
            for (place, case) in self.cases.iter().enumerate() {
                if self.serves(witness, case, evaluator)? {
                    own.push(place);
                    servers[place] += 1;
                }
            }
            served.push(own);
        }
        for (index, own) in served.iter().enumerate().rev() {
            if own.iter().all(|&place| servers[place] > 1) {
                own.iter().for_each(|&place| servers[place] -= 1);
                witnesses.remove(index);
            }
        }
        Ok(())
    }

    fn unserved<'c>(
        &self,
        mut cases: Vec<&'c Case>,
        witnesses: &[Witness],
        evaluator: &mut Evaluator,
    ) -> Result<Vec<&'c Case>> {
        for witness in witnesses {
            for case in std::mem::take(&mut cases) {
                if !self.serves(witness, case, evaluator)? {
                    cases.push(case);
                }
            }
        }
        Ok(cases)
    }

    fn serves(&self, witness: &Witness, case: &Case, evaluator: &mut Evaluator) -> Result<bool> {
        let need = &case.need;
        self.judge
            .reaches(witness, &need.position, need.target, evaluator)
    }
}
