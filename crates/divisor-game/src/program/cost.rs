//! Whether a program that follows the rule would be quick, and how deep its recursion would go.

use std::collections::BTreeSet;

use super::language::Language;
use super::lower::every_move_meets;
use crate::arith::{Calculator, Int};
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::rule::{Binary, Evaluator, Expr, Function, Op};
use crate::table::Builder;
use crate::work::{Meter, Work, allowance};

/// The plain evaluator counts about this much work for what is one pass of a loop in a program.
const WORK_PER_STEP: u64 = 90;

/// A few seconds' worth of passes of a loop.
const QUICK_STEPS: u64 = 2_000_000_000;
const QUICK_STEPS_IN_PYTHON: u64 = 60_000_000;

/// How soon a winning move turns up is judged by this many heaps.
const SAMPLED_HEAPS: u64 = 256;

/// The multiples of this, modulo 2^32, spread evenly and keep to no remainder. It is 2^32 over the golden ratio.
const SPREAD: u64 = 2_654_435_769;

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
    let work_each = (meter.spent() - before) / heaps.len() as u64;
    // The smaller heaps usually have fewer moves.
    let steps = steps_in_all(game, to, work_each) / 3 * 2;
    Ok(walked.is_some() && steps <= quick_steps(language))
}

/// Whether a table of outcomes up to `to` would be filled in a few seconds, given that a program leaves each
/// heap at its first winning move. The game does not split. This takes longer to judge than [`table_is_quick`].
pub(super) fn outcomes_are_quick(
    game: &Game,
    to: u64,
    language: Language,
    meter: &mut Meter,
) -> Result<bool> {
    let work = meter.attempt(allowance::SIZING_A_PROGRAM, |meter| {
        let mut table = Builder::new(game, Quantity::Outcome);
        table.extend(usize::try_from(to).unwrap_or(usize::MAX), meter)?;
        let before = meter.spent();
        let mut evaluator = Evaluator::new(Calculator::new(table.sieve(), meter));
        for sample in 1..=SAMPLED_HEAPS {
            let heap = (sample * SPREAD % (1 << 32) * to) >> 32;
            game.rule
                .moves(&Int::from(heap), &mut evaluator, &mut |_, left| {
                    Ok(table.value_of(&left) != 0)
                })?;
        }
        Ok(meter.spent() - before)
    })?;
    let is_quick = |work| steps_in_all(game, to, work / SAMPLED_HEAPS) <= quick_steps(language);
    Ok(work.is_some_and(is_quick))
}

/// The passes of a program's loops for the heaps up to `to`, if the evaluator takes this work on each.
fn steps_in_all(game: &Game, to: u64, work_each: Work) -> u64 {
    let mut steps_each = work_each.in_units() / WORK_PER_STEP + 1;
    if game.rule.expressions().any(factors) {
        steps_each += to.isqrt();
    }
    steps_each.saturating_mul(to)
}

fn quick_steps(language: Language) -> u64 {
    if language == Language::Python {
        QUICK_STEPS_IN_PYTHON
    } else {
        QUICK_STEPS
    }
}

/// A program finds factors by trial division, which costs far more than the evaluator's own way.
fn factors(expr: &Expr) -> bool {
    matches!(expr.op, Op::Call(function) if function.uses_primes() && function != Function::Primes)
        || expr.args.iter().any(factors)
}

/// Whether every move shrinks a heap by a fixed factor.
pub(super) fn is_shallow(game: &Game, meter: &mut Meter) -> Result<bool> {
    for clause in &game.rule.clauses {
        let Some(heaps) = sizes_in(&clause.result) else {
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
            Expr::all(heaps.into_iter().map(is_small)),
            meter,
        )? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The sizes that a move's result names, however many heaps of each it leaves.
fn sizes_in(result: &Expr) -> Option<Vec<&Expr>> {
    if !result.is_list() {
        return Some(vec![result]);
    }
    let lists = match result.parts() {
        (Op::List | Op::Concat, items) => items,
        (Op::Repeat, [list, _]) => std::slice::from_ref(list),
        _ => return None,
    };
    let sizes: Option<Vec<_>> = lists.iter().map(sizes_in).collect();
    Some(sizes?.concat())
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

#[cfg(test)]
mod tests {
    use super::{Language, is_shallow, outcomes_are_quick, table_is_quick};
    use crate::work::Meter;
    use crate::{Budget, Game};

    #[test]
    fn a_game_is_shallow_by_the_sizes_that_it_leaves_however_many_heaps_have_them() {
        let judged = |rule| {
            let game = Game::from_rule(rule).unwrap();
            is_shallow(&game, &mut Meter::new(&Budget::default())).unwrap()
        };
        assert!(judged("[n // k] * k for k in [2, 3, 5] if n % k == 0"));
        assert!(judged("[n // 2] * 3 + [n // 3]"));
        assert!(!judged("[n // 2] * 3 + [n - 1]"));
        assert!(!judged("[n - 2] * 3"));
    }

    #[test]
    fn a_table_of_outcomes_is_quick_if_winning_moves_come_early() {
        let meter = &mut Meter::new(&Budget::default());
        let primes = Game::from_rule("n - p for p in primes(n)").unwrap();
        assert!(!table_is_quick(&primes, 20_000, Language::Python, meter).unwrap());
        assert!(outcomes_are_quick(&primes, 20_000, Language::Python, meter).unwrap());
        // In Nim, only the last of these moves wins.
        let nim = Game::from_rule("n - k for k in range(1, n + 1)").unwrap();
        assert!(!outcomes_are_quick(&nim, 20_000, Language::Python, meter).unwrap());
    }
}
