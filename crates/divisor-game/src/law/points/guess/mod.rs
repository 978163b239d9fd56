//! From the samples of a box to formulas. Nothing here is trusted.
//!
//! The methods take turns, the cheapest first, until one has given a short formula:
//! - [`lists`] finds decision lists over the terms of a [`grammar`], which are the formulas of editorials;
//! - [`cells`] writes out a table that repeats;
//! - [`lines`] leaves the work to the guesses for one heap.

mod cells;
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
use survey::Survey;

use super::Oracle;
use crate::error::Result;
use crate::game::Quantity;
use crate::law::guess::wording::polished;
use crate::rule::{Binary, Expr, Function, Op};
use crate::work::{Meter, allowance};

const MAX_FORMULAS: usize = 3;

/// A formula that weighs no more than this ends the search.
const SHORT: usize = 45;

/// The weight of each operation that no automaton can compute, in letters.
const NONLINEAR_WEIGHT: usize = 8;

#[derive(Clone, Copy)]
enum Method {
    Lists(Breadth),
    SumOfHeaps,
    Cells,
    Slices,
}

/// Formulas that fit every sample, the best first.
pub(super) fn formulas(oracle: &mut Oracle, _stage: usize, meter: &mut Meter) -> Result<Vec<Expr>> {
    use Method::{Cells, Lists, Slices, SumOfHeaps};
    let Some(survey) = Survey::of(oracle) else {
        return Ok(Vec::new());
    };
    let (linear, wide) = (Lists(Breadth::Linear), Lists(Breadth::Wide));
    // A line can be followed beyond the box, so its law has more evidence than any other.
    let methods: &[Method] = match (survey.axes.len(), survey.open_slots().len()) {
        (1, _) => &[Slices, wide],
        (_, 0 | 1) => &[linear, SumOfHeaps, Cells, Slices],
        _ => &[linear, SumOfHeaps, Cells, wide, Slices],
    };
    let mut formulas: Vec<Expr> = Vec::new();
    for &method in methods {
        let proposed = meter.attempt(allowance::GUESSING_BY_ONE_METHOD, |meter| {
            method.propose(oracle, meter)
        })?;
        for formula in proposed.unwrap_or_default() {
            let formula = finished(&formula, oracle);
            if !formulas.contains(&formula) && oracle.fits(&formula, meter)? {
                formulas.push(formula);
            }
        }
        formulas.sort_by_cached_key(weight);
        let is_enough = |best: &Expr| matches!(method, Slices) || weight(best) <= SHORT;
        if formulas.first().is_some_and(is_enough) {
            break;
        }
    }
    formulas.truncate(MAX_FORMULAS);
    Ok(formulas)
}

impl Method {
    fn propose(self, oracle: &mut Oracle, meter: &mut Meter) -> Result<Vec<Expr>> {
        let Some(survey) = Survey::of(oracle) else {
            return Ok(Vec::new());
        };
        Ok(match self {
            Self::Lists(breadth) => {
                lists::formulas(&survey, &periods(&survey, meter)?, breadth, meter)?
            }
            Self::SumOfHeaps => {
                Vec::from_iter(lines::sum_of_heaps(survey.game, survey.quantity, meter)?)
            }
            Self::Cells => cells::formulas(&survey, meter)?,
            Self::Slices => match Slices::of(&survey, meter)? {
                Some(slices) => Vec::from_iter(slices.formula(oracle, meter)?),
                None => Vec::new(),
            },
        })
    }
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
        _ => polished(formula),
    }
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
