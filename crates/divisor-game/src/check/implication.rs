//! The question whether some conditions in the rule language imply another.

use super::declined::{Checked, verdict};
use super::fact::Facts;
use super::formula::Formula;
use super::linear::LinearTerm;
use super::problem::{Problem, Refutation};
use super::theory::Theory;
use crate::error::Result;
use crate::rule::Expr;
use crate::work::{Meter, allowance};

/// A statement about all integer values of the variables in the first `slots` slots: n, and then the
/// variables of a clause. A loop is an assumption such as `d in divisors(n)`.
///
/// It says that wherever the assumptions are all defined and hold, the conclusion is defined and holds.
pub(super) struct Implication {
    pub(super) slots: usize,
    pub(super) assumptions: Vec<Expr>,
    pub(super) conclusion: Expr,
}

impl Implication {
    /// Refuting this problem shows the implication, and tells which facts it needs.
    pub(super) fn problem(&self, meter: &mut Meter) -> Checked<Problem> {
        let mut theory = Theory::new(meter)?;
        let variables: Vec<LinearTerm> = (0..self.slots).map(|_| theory.free()).collect();
        let variables: Vec<&LinearTerm> = variables.iter().collect();
        let mut assumed = Formula::TRUE;

        for assumption in &self.assumptions {
            let assumption = theory.truth(assumption, &variables)?;
            theory.charge(assumed.size())?;
            assumed = assumed & assumption.defined & assumption.value;
        }
        let conclusion = theory.truth(&self.conclusion, &variables)?;
        theory.into_problem(assumed & !(conclusion.defined & conclusion.value))
    }
}

/// The facts with which the conclusion follows from the assumptions, none of them needless. The result is
/// `None` if the checker cannot show it. See [`Implication`].
pub(crate) fn follows(
    slots: usize,
    assumptions: Vec<Expr>,
    conclusion: Expr,
    meter: &mut Meter,
) -> Result<Option<Facts>> {
    let implication = Implication {
        slots,
        assumptions,
        conclusion,
    };
    Ok(verdict(implication.needed_facts(meter))?.ok().flatten())
}

impl Implication {
    fn needed_facts(&self, meter: &mut Meter) -> Checked<Option<Facts>> {
        let allowed = allowance::CHECKING_ONE_STEP;
        let problem = meter.within(allowed, |meter| self.problem(meter))?;
        let Refutation::Found(mut needed) = meter.within(allowed, |meter| problem.refute(meter))?
        else {
            return Ok(None);
        };

        // The solver uses whatever it meets first, so each fact is left out in turn, the deeper ones first.
        let mut left_out = Facts::new();
        let mut essential = Facts::new();
        while let Some(&doubted) = needed.difference(&essential).last() {
            let is_allowed =
                |fact| (fact < doubted || essential.contains(&fact)) && !left_out.contains(&fact);
            match verdict(meter.within(allowed, |meter| problem.refute_with(is_allowed, meter)))? {
                Ok(Refutation::Found(others)) => {
                    needed = others;
                    left_out.insert(doubted);
                }
                Ok(Refutation::Escaped(_)) | Err(_) => {
                    essential.insert(doubted);
                }
            }
        }
        Ok(Some(needed))
    }
}

/// Whether the conclusion follows by arithmetic alone, with no fact.
pub(crate) fn follows_plainly(
    slots: usize,
    assumptions: Vec<Expr>,
    conclusion: Expr,
    meter: &mut Meter,
) -> Result<bool> {
    let implication = Implication {
        slots,
        assumptions,
        conclusion,
    };
    let refutation = meter.within(allowance::CHECKING_ONE_STEP, |meter| {
        implication.problem(meter)?.refute_with(|_| false, meter)
    });
    Ok(matches!(verdict(refutation)?, Ok(Refutation::Found(_))))
}
