//! The question whether some conditions in the rule language imply another.

use super::declined::Checked;
use super::formula::Formula;
use super::linear::LinearTerm;
use super::problem::Problem;
use super::theory::Theory;
use crate::rule::Expr;
use crate::work::Meter;

/// A statement about all integer values of the variables in the first `slots` slots: n, and then the
/// variables of a clause. A loop is an assumption such as `d in divisors(n)`.
///
/// It says that each assumption is defined where those before it hold, and that where they all hold,
/// the conclusion is defined and holds.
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
        let mut failures = Vec::new();
        for assumption in &self.assumptions {
            let assumption = theory.truth(assumption, &variables)?;
            theory.charge(assumed.size())?;
            failures.push(assumed.clone() & !assumption.defined);
            assumed = assumed & assumption.value;
        }
        let conclusion = theory.truth(&self.conclusion, &variables)?;
        failures.push(assumed & !(conclusion.defined & conclusion.value));
        theory.into_problem(Formula::any(failures))
    }
}
