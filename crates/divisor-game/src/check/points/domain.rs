//! What the moves from a domain must do, so that an induction along them is sound.
//!
//! Each obligation here returns the formula that says that it fails at the position.

use crate::check::declined::Checked;
use crate::check::formula::Formula;
use crate::check::linear::LinearTerm;
use crate::check::moves::{Move, are_natural};
use crate::check::theory::Theory;
use crate::rule::{Clause, Expr};

impl Theory<'_> {
    /// Some natural numbers, and a formula that is true wherever the conditions all hold of them.
    ///
    /// The translation knows only what is enough for a condition to be defined. Elsewhere the condition may
    /// still hold, so nothing is assumed there.
    pub(super) fn any_numbers(
        &mut self,
        count: usize,
        conditions: &[Expr],
    ) -> Checked<(Vec<LinearTerm>, Formula)> {
        let numbers: Vec<LinearTerm> = (0..count).map(|_| self.free()).collect();
        let mut assumed = are_natural(&numbers);
        for condition in conditions {
            let condition = self.truth(condition, &Vec::from_iter(&numbers))?;
            assumed = assumed & condition.defined.implies(condition.value);
        }
        Ok((numbers, assumed))
    }

    /// A formula that is true only where the condition is defined and holds.
    pub(super) fn surely(&mut self, condition: &Expr, numbers: &[LinearTerm]) -> Checked<Formula> {
        let condition = self.truth(condition, &Vec::from_iter(numbers))?;
        Ok(condition.defined & condition.value)
    }

    /// The move is legal, and `holds` fails for one of the positions that it leaves.
    fn leaves_one_without(
        &mut self,
        made: &Move,
        mut holds: impl FnMut(&mut Self, &[LinearTerm]) -> Checked<Formula>,
    ) -> Checked<Formula> {
        let mut failures = Vec::new();
        for heap in &made.heaps {
            failures.push(heap.present.clone() & !holds(self, &heap.numbers)?);
        }
        Ok(made.legal.clone() & Formula::any(failures))
    }
}

/// The clause can be evaluated, and each position that it leaves is in the domain.
pub(super) fn moves_stay_in(
    theory: &mut Theory,
    position: &[LinearTerm],
    clause: &Clause,
    domain: &Expr,
) -> Checked<Formula> {
    let any_move = theory.any_move(clause, position)?;
    let escapes =
        theory.leaves_one_without(&any_move, |theory, left| theory.surely(domain, left))?;
    Ok(!any_move.defined | escapes)
}

/// In each position that a move leaves, one number of the measure has fallen from a value of at least 0,
/// and no earlier one has risen.
///
/// Endless play is then impossible. Of the numbers that fall in that way infinitely often, the first would
/// in the end never rise again, and so could not be at least 0 before each of its falls.
pub(super) fn moves_lower(
    theory: &mut Theory,
    position: &[LinearTerm],
    clause: &Clause,
    measure: &[Expr],
) -> Checked<Formula> {
    let any_move = theory.any_move(clause, position)?;
    theory.leaves_one_without(&any_move, |theory, left| {
        let mut is_lower = Formula::FALSE;
        for number in measure.iter().rev() {
            let before = theory.number(number, &Vec::from_iter(position))?;
            let after = theory.number(number, &Vec::from_iter(left))?;
            let falls = before.value.at_least(0) & after.value.below(&before.value);
            let defers = after.value.at_most(&before.value) & is_lower;
            is_lower = before.defined & after.defined & (falls | defers);
            theory.charge(is_lower.size())?;
        }
        Ok(is_lower)
    })
}

/// No move of the clause changes any of the `kept` numbers.
pub(super) fn moves_keep(
    theory: &mut Theory,
    position: &[LinearTerm],
    clause: &Clause,
    kept: &[&Expr],
) -> Checked<Formula> {
    let any_move = theory.any_move(clause, position)?;
    theory.leaves_one_without(&any_move, |theory, left| {
        let mut equations = Vec::new();
        for number in kept {
            let before = theory.number(number, &Vec::from_iter(position))?.value;
            let after = theory.number(number, &Vec::from_iter(left))?.value;
            equations.push(after.equals(before));
        }
        Ok(Formula::all(equations))
    })
}
