//! Laws that follow from the Grundy values of a simpler game, or of the same one.

#[cfg(test)]
mod tests;

use super::search::RunningSearch;
use crate::check::{Checker, Claim, Inference, Theorem, game_on_exponents, xor_over_exponents};
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Quantity};
use crate::rule::{Binary, Expr, Function, Op};
use crate::table::Builder;
use crate::work::Meter;

/// A premise is sought in the heaps up to this.
const LAST_HEAP: usize = 1000;

/// What a corollary may say.
pub(super) struct Wanted {
    pub(super) quantity: Quantity,
    pub(super) from: usize,
    /// Formulas that fit the table, the best first.
    pub(super) formulas: Vec<Expr>,
    /// Whether another formula will do, if none of those follows.
    pub(super) takes_any: bool,
}

pub(super) fn theorem(
    game: &Game,
    wanted: &Wanted,
    table: &mut Builder,
    meter: &mut Meter,
) -> Result<Option<Theorem>> {
    let mut values = by_exponents(game, wanted, table, meter)?;
    if wanted.quantity == Quantity::Grundy {
        return Ok(values);
    }
    // Two won heaps may or may not cancel, which only their Grundy values tell.
    if values.is_none() && game.splits() {
        let search = RunningSearch::finding(game, Quantity::Grundy, wanted.from);
        let last = (wanted.from + LAST_HEAP).min(table.values().end().saturating_sub(1));
        values = after_one_stage(search, table, last, meter)?;
    }
    let Some(values) = values else {
        return Ok(None);
    };
    let is_not_zero = values.claim().formula.clone().binary(Binary::Ne, 0);
    let own = wanted.takes_any.then_some(&is_not_zero);
    for formula in wanted.formulas.iter().chain(own) {
        let claim = wanted.claim(Quantity::Outcome, formula.clone());
        let mut checker = Checker::new(game, &claim, table, meter);
        if let Ok(theorem) = checker.infer(Inference::OutcomeOfValue, &values, meter)? {
            return Ok(Some(theorem));
        }
    }
    Ok(None)
}

impl Wanted {
    fn claim(&self, quantity: Quantity, formula: Expr) -> Claim {
        Claim {
            formula,
            quantity,
            from: self.from,
        }
    }
}

/// The Grundy values of a game that is played on the exponents of n.
fn by_exponents(
    game: &Game,
    wanted: &Wanted,
    table: &Builder,
    meter: &mut Meter,
) -> Result<Option<Theorem>> {
    let Some(part) = game_on_exponents(game, meter)? else {
        return Ok(None);
    };
    let given = wanted.formulas.first().filter(|_| !wanted.takes_any);
    let search = match given.and_then(law_of_one_exponent) {
        Some(formula) => {
            let claim = Claim {
                formula,
                quantity: Quantity::Grundy,
                from: 1,
            };
            RunningSearch::checking(&part, claim)
        }
        None => RunningSearch::finding(&part, Quantity::Grundy, 1),
    };
    let mut own_table = Builder::for_model(&part, Quantity::Grundy);
    let Some(premise) = after_one_stage(search, &mut own_table, LAST_HEAP, meter)? else {
        return Ok(None);
    };
    let Some(formula) = xor_over_exponents(&premise.claim().formula) else {
        return Ok(None);
    };
    if wanted.quantity == Quantity::Grundy && given.is_some_and(|given| *given != formula) {
        return Ok(None);
    }
    let claim = wanted.claim(Quantity::Grundy, formula);
    let mut checker = Checker::new(game, &claim, table, meter);
    Ok(checker
        .infer(Inference::SumOverExponents, &premise, meter)?
        .ok())
}

/// What a formula takes the xor of, if that is a formula in each exponent of n.
fn law_of_one_exponent(formula: &Expr) -> Option<Expr> {
    let mut found = None;
    formula.visit(&mut |node| {
        if let (Op::Call(Function::Xor), [list]) = node.parts()
            && let (Op::Each(prime), [_, body]) = list.parts()
            && let (Op::List, [item]) = body.parts()
        {
            let exponent = Expr::call(Function::Valuation, [prime.expr(), Expr::n()]);
            let law = item.rewritten(&|part| (*part == exponent).then(Expr::n));
            if !law.uses(prime.slot) && xor_over_exponents(&law).as_ref() == Some(node) {
                found = Some(law);
            }
        }
    });
    found
}

/// A rule that fails at an exponent which no heap of the table has is no error, but has no theorem.
fn after_one_stage(
    mut search: RunningSearch,
    table: &mut Builder,
    last: usize,
    meter: &mut Meter,
) -> Result<Option<Theorem>> {
    match search.step(table, last, meter) {
        Err(error) if error.kind() == ErrorKind::Input => Ok(None),
        stepped => stepped.map(|()| search.proof().cloned()),
    }
}
