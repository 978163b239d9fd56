//! Formulas of the form "A if this, else B if that, else C", with a few exceptions among the small inputs.
//!
//! A beam search peels off one condition at a time, under which some branch is always right.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::grammar::{self, Breadth};
use super::pieces::{Piece, Pieces};
use super::survey::Survey;
use super::training::{Set, Training};
use crate::error::Result;
use crate::game::Quantity;
use crate::law::guess::wording::branch;
use crate::law::points::oracle::Prediction;
use crate::rule::{Binary, Evaluator, Expr};
use crate::work::Meter;

const MAX_STEPS: usize = 5;

/// This many drafts are kept from one step to the next.
const BEAM: usize = 8;
const MAX_FORMULAS: usize = 3;

/// The cost of one more `if`, `and` or `or`.
const STEP_COST: usize = 2;

/// A choice between two conditions is harder to read than an `and` or an `or`.
const CHOICE_COST: usize = 9;

/// One unit of cost must explain this many samples.
const SAMPLES_PER_COST: usize = 3;

/// A formula up to this cost is believed on any evidence, and no cheaper one with exceptions is sought.
const TRIFLING_COST: usize = 14;

/// The first step tries every condition, and later ones only this many of the cheapest and the tests for 0.
const MAX_LATER_CONDITIONS: usize = 12_000;

/// The branches that are tried under a condition are the best few among the cheapest so many.
const SHORTLISTS: [Shortlist; 2] = [
    Shortlist {
        among: 150,
        best: 2,
    },
    Shortlist {
        among: 4_000,
        best: 2,
    },
];
const MAX_CONSTANT_BRANCHES: usize = 3;
const CONDITIONS_PER_BRANCH: usize = 4;

const MAX_EXCEPTIONS: usize = 12;

/// The cost of each number of an exception.
const EXCEPTION_COST: usize = 5;

/// Exceptions lie within this percentage of the box, or else there are likely more outside it.
const EXCUSABLE_PERCENT: i64 = 50;

/// How many samples that refute a formula are added to the training set.
const MAX_REFUTATIONS: usize = 40;

/// The work on a test of two sets that mostly ends at the first word, and on counting a set.
const TEST_WORK: u64 = 3;
const COUNT_WORK: u64 = 25;

/// The work on one sample when the training set is drawn.
const DRAWING_WORK: u64 = 60;

struct Shortlist {
    among: usize,
    best: usize,
}

struct Fit {
    formula: Expr,
    cost: usize,
}

/// Formulas that fit every sample, the cheapest first. If those that fit the training set do not, their mistakes join it.
pub(super) fn formulas(
    survey: &Survey,
    periods: &[i64],
    breadth: Breadth,
    meter: &mut Meter,
) -> Result<Vec<Expr>> {
    let mut refutations = Vec::new();
    let rounds = if breadth == Breadth::Linear { 3 } else { 2 };
    for _ in 0..rounds {
        meter.tick(DRAWING_WORK * survey.samples.len() as u64)?;
        let training = Training::new(survey, &refutations);
        let terms = grammar::terms(survey, &training, periods, breadth, meter)?;
        let pieces = Pieces::new(survey, &training, terms, meter)?;
        let ranked = pieces.conditions.iter().enumerate();
        let later = ranked
            .filter(|(rank, condition)| *rank < MAX_LATER_CONDITIONS || condition.is_zero_test());
        let later_conditions: Vec<Piece> = later.map(|(_, condition)| *condition).collect();
        let mut search = Search {
            pieces: &pieces,
            later_conditions: &later_conditions,
            quantity: survey.quantity,
            lost: training.set(|sample| sample.value == 0),
            cost_limit: TRIFLING_COST + survey.information() / 2,
        };
        let everywhere = training.set(|_| true);
        let outside = training.set(|sample| !survey.is_within(sample, EXCUSABLE_PERCENT));
        let known = refutations.len();
        let mut formulas = Vec::new();
        for open in [everywhere, outside] {
            for list in search.lists(open, meter)? {
                let formula = list.formula(&pieces, survey.quantity);
                let misfits = misfits(survey, &formula, meter)?;
                if let Some(mended) = with_exceptions(survey, formula, &misfits) {
                    let cost = list.cost + EXCEPTION_COST * survey.axes.len() * misfits.len();
                    formulas.push(Fit {
                        formula: mended,
                        cost,
                    });
                    search.cost_limit = search.cost_limit.min(cost);
                } else if refutations.len() == known {
                    let stride = misfits.len().div_ceil(MAX_REFUTATIONS);
                    refutations.extend(misfits.into_iter().step_by(stride));
                }
            }
            if !formulas.is_empty() && search.cost_limit <= TRIFLING_COST || outside.count() == 0 {
                break;
            }
        }
        if !formulas.is_empty()
            || refutations.len() == known
            || training.samples.len() == survey.samples.len()
        {
            formulas.sort_by_key(|fit| fit.cost);
            return Ok(formulas.into_iter().map(|fit| fit.formula).collect());
        }
    }
    Ok(Vec::new())
}

/// "This branch, if that condition holds."
#[derive(Clone, Copy)]
struct Step<'p> {
    condition: &'p Piece,
    then: &'p Piece,
}

/// The first steps of a list, and the samples that none of their conditions has caught.
struct Draft<'p> {
    steps: Vec<Step<'p>>,
    open: Set,
    cost: usize,
    /// How hard the open samples look. The less, the better.
    disorder: usize,
}

struct List<'p> {
    steps: Vec<Step<'p>>,
    otherwise: &'p Piece,
    cost: usize,
}

impl List<'_> {
    fn formula(&self, pieces: &Pieces, quantity: Quantity) -> Expr {
        let steps = self.steps.iter().rev();
        steps.fold(pieces.expr(self.otherwise), |rest, step| {
            branch(
                quantity,
                pieces.expr(step.condition),
                pieces.expr(step.then),
                rest,
            )
        })
    }
}

struct Search<'p> {
    pieces: &'p Pieces,
    later_conditions: &'p [Piece],
    quantity: Quantity,
    lost: Set,
    /// Only lists that cost less are wanted.
    cost_limit: usize,
}

impl<'p> Search<'p> {
    /// The cheapest lists that were found to be right at the samples in `open`, the cheapest first.
    fn lists(&self, open: Set, meter: &mut Meter) -> Result<Vec<List<'p>>> {
        let mut limit = self.cost_limit;
        let mut lists = Vec::new();
        let mut beam = vec![Draft {
            steps: Vec::new(),
            open,
            cost: 0,
            disorder: 0,
        }];
        loop {
            for draft in &beam {
                if let Some(list) = self.closed(draft, limit, meter)? {
                    limit = list.cost;
                    lists.push(list);
                }
            }
            let mut longer = Vec::new();
            for draft in beam.iter().filter(|draft| draft.steps.len() < MAX_STEPS) {
                longer.extend(self.extended(draft, limit, meter)?);
            }
            if longer.is_empty() {
                return Ok(lists.into_iter().rev().take(MAX_FORMULAS).collect());
            }
            longer.sort_by_key(|draft| draft.disorder + SAMPLES_PER_COST * draft.cost);
            beam.clear();
            for draft in longer {
                if beam.len() < BEAM && beam.iter().all(|kept| kept.open != draft.open) {
                    beam.push(draft);
                }
            }
        }
    }

    /// The draft with the cheapest branch that is right at all its open samples.
    fn closed(
        &self,
        draft: &Draft<'p>,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<Option<List<'p>>> {
        let branches = affordable(self.pieces.branches(), draft.cost, limit);
        meter.tick(2 * TEST_WORK * branches.len() as u64)?;
        let fits = |branch: &&Piece| branch.set.agrees(&self.pieces.target, &draft.open);
        Ok(branches.iter().find(fits).map(|otherwise| List {
            steps: draft.steps.clone(),
            otherwise,
            cost: draft.cost + otherwise.cost,
        }))
    }

    fn wrong(&self, branch: &Piece, open: Set) -> Set {
        (branch.set ^ self.pieces.target) & open
    }

    /// The branches that are right at the most open samples for their cost.
    fn promising_branches(&self, open: Set, meter: &mut Meter) -> Result<Vec<&'p Piece>> {
        let branches = self.pieces.branches();
        let among = SHORTLISTS.iter().map(|shortlist| shortlist.among).max();
        let mut ranks: Vec<usize> = (0..branches.len().min(among.unwrap_or(0))).collect();
        meter.tick(2 * COUNT_WORK * ranks.len() as u64)?;
        ranks.sort_by_cached_key(|&rank| {
            self.wrong(&branches[rank], open).count() + SAMPLES_PER_COST * branches[rank].cost
        });
        let constants = ranks
            .iter()
            .copied()
            .filter(|&rank| branches[rank].is_constant());
        let mut chosen: Vec<usize> = constants.take(MAX_CONSTANT_BRANCHES).collect();
        for shortlist in SHORTLISTS {
            let is_wanted = |rank: &usize| *rank < shortlist.among && !chosen.contains(rank);
            let best: Vec<usize> = ranks
                .iter()
                .copied()
                .filter(is_wanted)
                .take(shortlist.best)
                .collect();
            chosen.extend(best);
        }
        Ok(chosen.into_iter().map(|rank| &branches[rank]).collect())
    }

    fn extended(
        &self,
        draft: &Draft<'p>,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Draft<'p>>> {
        let branches = self.promising_branches(draft.open, meter)?;
        let conditions = if draft.steps.is_empty() {
            &self.pieces.conditions
        } else {
            self.later_conditions
        };
        let mut longer = Vec::new();
        for &then in &branches {
            let wrong = self.wrong(then, draft.open);
            if wrong.count() == 0 {
                continue;
            }
            let is_choice = self.quantity == Quantity::Outcome && !then.is_constant();
            let cost = draft.cost + then.cost + if is_choice { CHOICE_COST } else { STEP_COST };
            let conditions = affordable(conditions, cost, limit);
            let is_safe = |condition: &&Piece| {
                !condition.set.meets(&wrong) && condition.set.meets(&draft.open)
            };
            let mut safe: Vec<&Piece> = conditions.iter().filter(is_safe).collect();
            meter.tick(TEST_WORK * conditions.len() as u64 + 2 * COUNT_WORK * safe.len() as u64)?;
            safe.sort_by_cached_key(|condition| {
                let caught = (condition.set & draft.open).count();
                Reverse(caught as isize - (SAMPLES_PER_COST * condition.cost) as isize)
            });
            let mut opens: Vec<Set> = Vec::new();
            for condition in safe {
                let open = draft.open & !condition.set;
                // A condition that catches only what a better one does has nothing to add.
                if opens.iter().any(|known| !known.meets(&!open)) {
                    continue;
                }
                opens.push(open);
                let mut steps = draft.steps.clone();
                steps.push(Step { condition, then });
                longer.push(Draft {
                    steps,
                    open,
                    cost: cost + condition.cost,
                    disorder: self.disorder(open, &branches),
                });
                if opens.len() == CONDITIONS_PER_BRANCH {
                    break;
                }
            }
        }
        Ok(longer)
    }

    /// It counts how mixed the outcomes are, and the mistakes of the best branch in sight.
    fn disorder(&self, open: Set, branches: &[&Piece]) -> usize {
        let count = open.count();
        let lost = (open & self.lost).count();
        let mistakes = branches
            .iter()
            .map(|branch| self.wrong(branch, open).count());
        2 * lost * (count - lost) / count.max(1) + mistakes.min().unwrap_or(count) + count / 16
    }
}

/// The pieces, which are in order of cost, that keep the total below the limit.
fn affordable(pieces: &[Piece], spent: usize, limit: usize) -> &[Piece] {
    &pieces[..pieces.partition_point(|piece| spent + piece.cost < limit)]
}

/// The places of the samples at which the formula is wrong.
fn misfits(survey: &Survey, formula: &Expr, meter: &mut Meter) -> Result<Vec<usize>> {
    let prediction = Prediction::new(formula, survey.quantity);
    let mut evaluator = Evaluator::without_sieve(meter);
    let mut places = Vec::new();
    for (place, sample) in survey.samples.iter().enumerate() {
        if !prediction.gives(&sample.numbers, sample.value, &mut evaluator)? {
            places.push(place);
        }
    }
    Ok(places)
}

/// The formula with its misfits set apart, if they are few and small.
fn with_exceptions(survey: &Survey, general: Expr, misfits: &[usize]) -> Option<Expr> {
    if misfits.len() > MAX_EXCEPTIONS.min(survey.samples.len() / 16) {
        return None;
    }
    let mut by_value: BTreeMap<u32, Vec<Expr>> = BTreeMap::new();
    for &place in misfits {
        let sample = &survey.samples[place];
        if !survey.is_within(sample, EXCUSABLE_PERCENT) {
            return None;
        }
        let numbers = survey.axes.iter().zip(&sample.numbers);
        let equations =
            numbers.map(|(axis, &number)| axis.variable.clone().binary(Binary::Eq, number));
        by_value
            .entry(sample.value)
            .or_default()
            .push(Expr::all(equations));
    }
    Some(by_value.into_iter().fold(general, |rest, (value, inputs)| {
        branch(survey.quantity, Expr::any(inputs), Expr::int(value), rest)
    }))
}
