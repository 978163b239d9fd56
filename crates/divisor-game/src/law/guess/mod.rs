//! From a table's values to formulas that may be its law. Nothing here is trusted.

mod decision;
mod evidence;
mod features;
mod geometric;
mod periodic;
mod reading;
pub(super) mod round;
mod runs;
pub(super) mod wording;

pub(super) use evidence::Evidence;
pub(super) use reading::cost;
pub(super) use runs::of_runs;

use crate::arith::Sieve;
use crate::error::Result;
use crate::game::Game;
use crate::rule::Expr;
use crate::work::Meter;

/// The formula for the evidence's period, which is far quicker to find than the other kinds.
pub(super) fn repeating(evidence: &Evidence) -> Option<Expr> {
    periodic::formula(evidence).as_ref().map(wording::polished)
}

/// Formulas of every kind that fit the first part of the evidence.
pub(super) fn formulas(
    evidence: &Evidence,
    game: &Game,
    sieve: &Sieve,
    meter: &mut Meter,
) -> Result<Vec<Expr>> {
    let mut formulas = Vec::new();
    formulas.extend(periodic::formula(evidence));
    formulas.extend(runs::formula(evidence));
    formulas.extend(geometric::formula(evidence));
    formulas.extend(decision::formulas(evidence, game, sieve, meter)?);
    Ok(formulas.iter().map(wording::polished).collect())
}
