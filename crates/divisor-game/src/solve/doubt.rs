//! Holds a conjecture against everything else that a solver knows, before it is used.
//!
//! A conjecture fits the table that it came from. By the time that it is used, the solver may have a
//! longer table, the results of searches, or a proved law for the outcomes.

use super::by_quantity::ByQuantity;
use super::exact::Exact;
use crate::arith::{Calculator, Int};
use crate::check::Claim;
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::rule::{Evaluator, Heaps};
use crate::work::{Meter, allowance};

/// The most constants of the rule near which a conjecture is tried.
const MAX_CONSTANTS: usize = 8;

/// What one conjecture has been held against so far.
#[derive(Default)]
pub(super) struct Doubt {
    /// It agrees with each table below this heap.
    table_end: ByQuantity<usize>,
    /// It agreed with each search when that had found this many values.
    memo_size: ByQuantity<usize>,
    agrees_near_constants: bool,
}

/// What a solver knows for certain.
pub(super) struct Knowledge<'k> {
    pub(super) game: &'k Game,
    pub(super) exact: &'k ByQuantity<Exact>,
    pub(super) proved_outcomes: Option<&'k Claim>,
}

impl Doubt {
    /// Whether the conjecture can still be true, and so may be used at `heap`.
    pub(super) fn allows(
        &mut self,
        conjecture: &Claim,
        heap: &Int,
        known: &Knowledge,
        meter: &mut Meter,
    ) -> Result<bool> {
        for quantity in [Quantity::Grundy, Quantity::Outcome] {
            if !self.agrees_with_computed(conjecture, quantity, &known.exact[quantity], meter)? {
                return Ok(false);
            }
        }
        let mut evaluator =
            Evaluator::new(Calculator::new(known.exact.grundy.table.sieve(), meter));
        if let Some(proved) = known.proved_outcomes {
            let mut heaps = vec![heap.clone()];
            if !self.agrees_near_constants {
                heaps.extend(near_constants(known.game));
            }
            for heap in heaps {
                let Some(outcome) = value_if_any(proved, &heap, &mut evaluator)? else {
                    continue;
                };
                if differs(
                    conjecture,
                    &heap,
                    Quantity::Outcome,
                    &outcome,
                    &mut evaluator,
                )? {
                    return Ok(false);
                }
            }
            self.agrees_near_constants = true;
        }
        let refutation = meter.attempt(allowance::DOUBTING_A_CONJECTURE, |meter| {
            some_move_keeps_the_value(
                conjecture,
                known.game,
                heap,
                &mut Evaluator::without_sieve(meter),
            )
        });
        Ok(refutation? != Some(true))
    }

    fn agrees_with_computed(
        &mut self,
        conjecture: &Claim,
        quantity: Quantity,
        exact: &Exact,
        meter: &mut Meter,
    ) -> Result<bool> {
        let shared = shared_quantity(conjecture.quantity, quantity);
        let end = exact.table.values().end();
        let unseen = self.table_end[quantity].max(conjecture.from)..end;
        if exact
            .table
            .first_difference(&conjecture.formula, shared, unseen, meter)?
            .is_some()
        {
            return Ok(false);
        }
        self.table_end[quantity] = end;

        // The memo has no order, so it is read again whole, but only once it has grown by an eighth.
        let memo = exact.search.memo();
        let seen = self.memo_size[quantity];
        if !(seen..=seen + seen / 8).contains(&memo.len()) {
            let mut evaluator = Evaluator::new(Calculator::new(exact.table.sieve(), meter));
            for (heap, value) in memo.heaps() {
                if differs(conjecture, &heap, quantity, &value.into(), &mut evaluator)? {
                    return Ok(false);
                }
            }
            self.memo_size[quantity] = memo.len();
        }
        Ok(true)
    }
}

/// Whether the conjecture is wrong at a heap whose `quantity` is known to be `actual`.
pub(super) fn differs(
    conjecture: &Claim,
    heap: &Int,
    quantity: Quantity,
    actual: &Int,
    evaluator: &mut Evaluator,
) -> Result<bool> {
    let Some(claimed) = value_if_any(conjecture, heap, evaluator)? else {
        return Ok(false);
    };
    Ok(match shared_quantity(conjecture.quantity, quantity) {
        Quantity::Grundy => claimed != *actual,
        _ => claimed.is_zero() != actual.is_zero(),
    })
}

/// What two quantities both tell.
fn shared_quantity(one: Quantity, other: Quantity) -> Quantity {
    if one == other { one } else { Quantity::Outcome }
}

/// A formula that has no value at a heap, or none within the limits, says nothing of it.
fn value_if_any(claim: &Claim, heap: &Int, evaluator: &mut Evaluator) -> Result<Option<Int>> {
    match claim.value(heap, evaluator) {
        Err(error) if error.is_interruption() => Err(error),
        value => Ok(value.ok()),
    }
}

/// A table cannot show what happens past a constant that it did not reach, so that is where a
/// conjecture most often fails.
fn near_constants(game: &Game) -> Vec<Int> {
    let constants: Vec<Int> = game
        .constants()
        .into_iter()
        .rev()
        .take(MAX_CONSTANTS)
        .collect();
    let sums = constants
        .iter()
        .flat_map(|one| constants.iter().map(move |other| one + other));
    let centres = constants.iter().cloned().chain(sums);
    let neighbours = centres.flat_map(|centre| [&centre - &Int::ONE, &centre + &Int::ONE, centre]);
    neighbours.filter(Int::is_positive).collect()
}

/// No move joins two lost positions, or two of one Grundy value. So such a move shows that the
/// conjecture is wrong at one of its ends.
fn some_move_keeps_the_value(
    conjecture: &Claim,
    game: &Game,
    heap: &Int,
    evaluator: &mut Evaluator,
) -> Result<bool> {
    let Some(own) = value_if_any(conjecture, heap, evaluator)? else {
        return Ok(false);
    };
    if conjecture.quantity == Quantity::Outcome && !own.is_zero() {
        return Ok(false);
    }
    let mut found = false;
    game.rule.moves(heap, evaluator, &mut |evaluator, left| {
        // The formula binds n too, so it must not share its variables with the walk through the moves.
        let mut apart = Evaluator::without_sieve(evaluator.calc.meter);
        found = value_left(conjecture, game, &left, &mut apart)?.as_ref() == Some(&own);
        Ok(!found)
    })?;
    Ok(found)
}

/// The value that the conjecture gives to what a move leaves, where it gives one.
fn value_left(
    conjecture: &Claim,
    game: &Game,
    left: &Heaps,
    evaluator: &mut Evaluator,
) -> Result<Option<Int>> {
    if left.is_empty() {
        return Ok(Some(game.convention().end_value().0.into()));
    }
    if conjecture.quantity == Quantity::Outcome && left.unpaired().count() > 1 {
        // The outcomes of several heaps do not tell the outcome of them all.
        return Ok(None);
    }
    let mut total = Int::ZERO;
    for size in left.unpaired() {
        let Some(value) = value_if_any(conjecture, size, evaluator)? else {
            return Ok(None);
        };
        total = total ^ value;
    }
    Ok(Some(total))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    #[test]
    fn only_a_false_conjecture_has_a_move_that_keeps_the_value() {
        let game = Game::from_rule("n - k for k in range(1, n + 1) if gcd(n, k) == 1").unwrap();
        let mut meter = Meter::new(&Budget::default());
        let mut is_refuted = |formula: &str| {
            let claim = Claim {
                formula: game.rule.formula(formula).unwrap(),
                quantity: Quantity::Grundy,
                from: 1,
            };
            let mut evaluator = Evaluator::without_sieve(&mut meter);
            (1..100).any(|heap| {
                some_move_keeps_the_value(&claim, &game, &heap.into(), &mut evaluator).unwrap()
            })
        };
        assert!(!is_refuted(
            "1 if n == 1 else 0 if n % 2 == 0 else prime_pi(spf(n))"
        ));
        assert!(is_refuted("n % 2"));
    }
}
