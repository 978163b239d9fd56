//! Guesses at laws in the digits: plain [`terms`] where there are any, and otherwise an automaton that is learnt by
//! [`merging`] states. Nothing here is trusted.

mod description;
mod examples;
mod learning;
mod merging;
mod moore;
mod terms;

pub use description::Automaton;

use super::Period;
use super::guess::Evidence;
use super::points::Oracle;
use crate::error::Result;
use crate::game::Game;
use crate::rule::Expr;
use crate::work::{Meter, allowance};
use examples::{Examples, HeapSamples};

/// Every game is tried in these bases, and in the small constants of its rule.
const USUAL_BASES: [usize; 2] = [2, 3];
const MAX_BASE: usize = 16;
const MAX_BASES: usize = 5;

/// Remainders say more than digits of a period that has come round this often. A few rounds mean nothing, since many
/// laws in the digits seem to repeat until the next power of the base.
const PERIOD_ROUNDS: usize = 16;

/// Formulas in n that fit the first heaps of a table, the plainer first.
pub(super) fn for_heaps(evidence: &Evidence, game: &Game, meter: &mut Meter) -> Result<Vec<Expr>> {
    let is_established = |period: Period| period.end() <= evidence.values.len() / PERIOD_ROUNDS;
    if evidence.period.is_some_and(is_established) {
        return Ok(Vec::new());
    }
    let found = meter.attempt(allowance::LAWS_IN_THE_DIGITS, |meter| {
        HeapSamples::of(evidence, meter)
    })?;
    let Some(heaps) = found else {
        return Ok(Vec::new());
    };
    let examples = Examples {
        variables: vec![Expr::n()],
        quantity: evidence.quantity,
        samples: &heaps.samples,
    };
    formulas(&examples, game, meter)
}

/// Formulas in the input's names that fit all the oracle's samples, the plainer first.
pub(super) fn for_inputs(oracle: &Oracle, meter: &mut Meter) -> Result<Vec<Expr>> {
    let examples = Examples {
        variables: oracle.game().input_header().variables(),
        quantity: oracle.quantity(),
        samples: oracle.samples(),
    };
    formulas(&examples, oracle.game(), meter)
}

fn formulas(examples: &Examples, game: &Game, meter: &mut Meter) -> Result<Vec<Expr>> {
    let bases = bases(game);
    let plain = meter.attempt(allowance::LAWS_IN_THE_DIGITS, |meter| {
        terms::formula(examples, &bases, meter)
    })?;
    let learnt = learning::formula(examples, &bases, meter)?;
    Ok(plain.flatten().into_iter().chain(learnt).collect())
}

fn bases(game: &Game) -> Vec<usize> {
    let constants = game.constants();
    let own = constants.iter().filter_map(|constant| constant.to_usize());
    let own = own.filter(|base| (4..=MAX_BASE).contains(base));
    USUAL_BASES.into_iter().chain(own).take(MAX_BASES).collect()
}

#[cfg(test)]
mod tests;
