//! From the samples of a box to formulas. Nothing here is trusted.
//!
//! The methods take turns, the cheapest first, until one has given a short formula:
//! - [`lists`] finds decision lists over the terms of a [`grammar`], which are the formulas of editorials;
//! - [`cells`] writes out a table that repeats;
//! - [`lines`] leaves the work to the guesses for one heap.

mod cells;
mod division;
mod feature;
mod folding;
mod grammar;
mod lines;
mod lists;
mod nim_sum;
mod pieces;
mod survey;
mod term;
mod training;

use folding::Folding;
use grammar::Breadth;
use lines::Slices;
use survey::{Axis, Survey};

use super::{Oracle, Sample};
use crate::error::Result;
use crate::game::Quantity;
use crate::law::guess::wording::{branch, polished};
use crate::rule::{Binary, Expr, Function, Op};
use crate::work::{Meter, allowance};

/// With fewer samples than this, almost any values have a short formula.
const MIN_SAMPLES: usize = 16;

/// The most formulas that are kept of one method, and of all.
const MAX_PER_METHOD: usize = 2;
const MAX_FORMULAS: usize = 3;

/// A formula that weighs no more than this ends the search.
const SHORT: usize = 50;

/// Once the values are known to repeat, so does one of this weight: the later methods could only say the same in ways
/// that are harder to prove.
const READABLE: usize = 250;

/// The weight of each operation that no automaton can compute, in letters.
const NONLINEAR_WEIGHT: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Lists(Breadth),
    SumOfHeaps,
    Cells,
    ListsByTurn,
    Slices,
}

struct Guess {
    formula: Expr,
    /// Its place among the formulas of its method.
    rank: usize,
    weight: usize,
}

/// Formulas that fit every sample, the best first.
pub(super) fn formulas(oracle: &mut Oracle, meter: &mut Meter) -> Result<Vec<Expr>> {
    let Some(survey) = Survey::of(oracle) else {
        return Ok(Vec::new());
    };
    if survey.samples.len() < MIN_SAMPLES && !survey.open_slots().is_empty() {
        return Ok(Vec::new());
    }
    let has_one_number = survey.axes.len() == 1;
    let methods: &[Method] = if has_one_number {
        // A line can be followed beyond the box, so its law has more evidence than any other.
        &[Method::Slices, Method::Lists(Breadth::Wide)]
    } else {
        &[
            Method::Lists(Breadth::Linear),
            Method::SumOfHeaps,
            Method::Cells,
            Method::ListsByTurn,
            Method::Lists(Breadth::Wide),
            Method::Slices,
        ]
    };
    let mut guesses: Vec<Guess> = Vec::new();
    for &method in methods {
        let proposed = meter.attempt(allowance::GUESSING_BY_ONE_METHOD, |meter| {
            method.propose(oracle, meter)
        })?;
        let proposed = proposed.iter().flatten().take(MAX_PER_METHOD);
        let proposed: Vec<Expr> = proposed.map(|formula| finished(formula, oracle)).collect();
        let fitting = oracle.fitting(&proposed, meter)?;
        let enough = match method {
            _ if fitting.is_empty() => SHORT,
            Method::Cells | Method::SumOfHeaps => READABLE,
            Method::ListsByTurn | Method::Slices => usize::MAX,
            Method::Lists(_) => SHORT,
        };
        for (rank, formula) in fitting.into_iter().enumerate() {
            if guesses.iter().all(|known| known.formula != formula) {
                let weight = weight(&formula);
                guesses.push(Guess {
                    formula,
                    rank,
                    weight,
                });
            }
        }
        guesses.sort_by_key(|guess| (guess.rank, guess.weight));
        if guesses.first().is_some_and(|best| best.weight <= enough) {
            break;
        }
    }
    let best = guesses.into_iter().take(MAX_FORMULAS);
    Ok(best.map(|guess| guess.formula).collect())
}

impl Method {
    /// Its formulas, the best first.
    fn propose(self, oracle: &mut Oracle, meter: &mut Meter) -> Result<Vec<Expr>> {
        let Some(survey) = Survey::of(oracle) else {
            return Ok(Vec::new());
        };
        Ok(match self {
            Self::Lists(breadth) => {
                lists::formulas(&survey, &periods(&survey, meter)?, breadth, meter)?
            }
            Self::SumOfHeaps => Vec::from_iter(lines::sum_of_heaps(&survey, meter)?),
            Self::Cells => {
                let mut formulas = cells::formulas(&survey, meter)?;
                formulas.sort_by_cached_key(weight);
                formulas
            }
            Self::ListsByTurn => Vec::from_iter(by_turn(&survey, meter)?),
            Self::Slices => match Slices::of(&survey, meter)? {
                Some(slices) => Vec::from_iter(slices.formula(oracle, meter)?),
                None => Vec::new(),
            },
        })
    }
}

/// Where one number has just two values, as the turn does in a partisan game, each gets a list of its own.
fn by_turn(survey: &Survey, meter: &mut Meter) -> Result<Option<Expr>> {
    let is_turn = |axis: &Axis| !axis.is_open && axis.span() == 1;
    let Some(slot) = survey.axes.iter().position(is_turn) else {
        return Ok(None);
    };
    let axis = &survey.axes[slot];
    let mut law_at = |turn: i64| -> Result<Option<Expr>> {
        let _memory = meter
            .budget()
            .reserve(size_of_val(survey.samples) as u128, "the search for a law")?;
        let samples = survey
            .samples
            .iter()
            .filter(|sample| sample.numbers[slot] == turn);
        let samples: Vec<Sample> = samples.cloned().collect();
        let half = Survey {
            samples: &samples,
            ..survey.clone()
        };
        let formulas = lists::formulas(&half, &periods(&half, meter)?, Breadth::Wide, meter)?;
        Ok(formulas.into_iter().next())
    };
    let Some(first) = law_at(axis.least)? else {
        return Ok(None);
    };
    let is_first = axis.variable.clone().binary(Binary::Eq, axis.least);
    Ok(law_at(axis.greatest)?.map(|second| branch(survey.quantity, is_first, first, second)))
}

/// The periods that the values have along single axes.
fn periods(survey: &Survey, meter: &mut Meter) -> Result<Vec<i64>> {
    let mut periods = Vec::new();
    for slot in survey.open_slots() {
        periods.extend(Folding::least(survey, &[slot], &[], meter)?.map(|folding| folding.period));
    }
    Ok(periods)
}

/// The formula in the spelling that people use. One that holds for every input, or none, still reads as a condition.
fn finished(formula: &Expr, oracle: &Oracle) -> Expr {
    let first = || oracle.game().input_header().variables().swap_remove(0);
    match (oracle.quantity(), formula.as_small()) {
        (Quantity::Outcome, Some(0)) => first().binary(Binary::Lt, 0),
        (Quantity::Outcome, Some(_)) => first().binary(Binary::Ge, 0),
        _ => in_order(polished(formula)),
    }
}

/// Conditions of the same size stand in the order of the header.
fn in_order(mut formula: Expr) -> Expr {
    let is_like_the_first =
        |part: &Expr| part.size() == formula.args[0].size() && part.slots().count() == 1;
    if matches!(formula.op, Op::And | Op::Or) && formula.args.iter().all(is_like_the_first) {
        formula.args.sort_by_key(|part| part.slots().next());
    }
    formula
}

/// The length of a formula, and more for what makes it hard to prove.
fn weight(formula: &Expr) -> usize {
    let mut weight = formula.to_string().len();
    formula.visit(&mut |node| {
        let is_nonlinear = match node.parts() {
            (Op::Binary(Binary::Mul), [left, right]) => !left.is_constant() && !right.is_constant(),
            (Op::Binary(Binary::Mod | Binary::FloorDiv), [_, divisor]) => !divisor.is_constant(),
            (op, _) => matches!(op, Op::Call(Function::Gcd | Function::Isqrt)),
        };
        weight += NONLINEAR_WEIGHT * usize::from(is_nonlinear);
    });
    weight
}

#[cfg(test)]
mod tests;
