//! Whether a program that follows the rule would be quick, and how deep its recursion would go.

use std::collections::BTreeSet;

use super::language::Language;
use super::lower::every_move_meets;
use crate::arith::Int;
use crate::error::Result;
use crate::game::Game;
use crate::rule::{Binary, Evaluator, Expr, Function, Op};
use crate::work::{Meter, allowance};

/// The plain evaluator counts about this much work for what is one pass of a loop in a program.
const WORK_PER_STEP: u64 = 90;

/// A few seconds' worth of passes of a loop.
const QUICK_STEPS: u64 = 2_000_000_000;
const QUICK_STEPS_IN_PYTHON: u64 = 60_000_000;

/// From this heap on, the moves of a shallow game leave at most 15/16 of it. So its recursion is at most
/// this deep, and 690 more for a heap of 64 bits.
const SHALLOW_FROM: i64 = 200;

/// Whether a table up to `to` would be filled in a few seconds, judged by the moves of its last heaps.
pub(super) fn table_is_quick(
    game: &Game,
    to: u64,
    language: Language,
    meter: &mut Meter,
) -> Result<bool> {
    let heaps = [to, to.saturating_sub(1)];
    let before = meter.spent();
    let walked = meter.attempt(allowance::SIZING_A_PROGRAM, |meter| {
        let mut evaluator = Evaluator::without_sieve(meter);
        heaps.iter().try_for_each(|&heap| {
            game.rule
                .moves(&Int::from(heap), &mut evaluator, &mut |_, _| Ok(true))
                .map(drop)
        })
    })?;
    let mut steps_each =
        (meter.spent() - before).in_units() / WORK_PER_STEP / heaps.len() as u64 + 1;
    if game.rule.expressions().any(factors) {
        steps_each += to.isqrt();
    }
    let quick = if language == Language::Python {
        QUICK_STEPS_IN_PYTHON
    } else {
        QUICK_STEPS
    };
    // The smaller heaps usually have fewer moves.
    Ok(walked.is_some() && steps_each.saturating_mul(to) / 3 * 2 <= quick)
}

/// A program finds factors by trial division, which costs far more than the evaluator's own way.
fn factors(expr: &Expr) -> bool {
    matches!(expr.op, Op::Call(function) if function.uses_primes() && function != Function::Primes)
        || expr.args.iter().any(factors)
}

/// Whether every move shrinks a heap by a fixed factor.
pub(super) fn is_shallow(game: &Game, meter: &mut Meter) -> Result<bool> {
    for clause in &game.rule.clauses {
        let Some(heaps) = clause.parts() else {
            return Ok(false);
        };
        let is_small = |heap: &Expr| {
            heap.clone()
                .times(16)
                .binary(Binary::Le, Expr::n().times(15))
        };
        if !every_move_meets(
            clause,
            SHALLOW_FROM,
            Expr::all(heaps.iter().map(is_small)),
            meter,
        )? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the largest inputs reach so few heaps that a cache answers them at once.
pub(super) fn search_is_quick(game: &Game, to: u64, meter: &mut Meter) -> Result<bool> {
    let searched = meter.attempt(allowance::SIZING_A_PROGRAM, |meter| {
        let mut evaluator = Evaluator::without_sieve(meter);
        let mut open = BTreeSet::from([Int::from(to), Int::from(to.saturating_sub(1))]);
        // Moves only shrink, so the largest heap that is open is never met again.
        while let Some(heap) = open.pop_last() {
            game.rule
                .moves(&heap, &mut evaluator, &mut |evaluator, left| {
                    evaluator
                        .calc
                        .meter
                        .budget()
                        .require_memory(64 * open.len() as u128, "the heaps in reach")?;
                    open.extend(left.sizes().cloned());
                    Ok(true)
                })?;
        }
        Ok(())
    })?;
    Ok(searched.is_some())
}
