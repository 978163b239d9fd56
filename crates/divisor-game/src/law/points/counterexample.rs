//! The first input at which a formula is wrong, with the moves that show it.

use super::axes::{advance, first_of};
use super::oracle::Prediction;
use super::{Oracle, Sample};
use crate::check::Claim;
use crate::error::{ErrorKind, Result};
use crate::game::{Admission, Game, Move, Outward, Quantity, Tuple};
use crate::law::Counterexample;
use crate::law::report::Evidence;
use crate::rule::{Evaluator, Heap, Heaps, Point};
use crate::work::{Meter, allowance};

/// The work on an input that is passed over.
const INPUT_WORK: u64 = 20;

/// `wrong` is the first such input of a box. `text` is the claim as the caller wrote it.
pub(super) fn first(
    oracle: &mut Oracle,
    claim: &Claim,
    text: &str,
    wrong: Sample,
    meter: &mut Meter,
) -> Result<Counterexample> {
    let earliest = meter.attempt(allowance::EXTRA, |meter| {
        earliest(oracle, claim, wrong.clone(), meter)
    });
    let earliest = match earliest {
        Err(error) if error.kind() == ErrorKind::Input => None,
        earliest => earliest?,
    };
    let is_first = earliest.is_some();
    let wrong = earliest.unwrap_or(wrong);

    let game = oracle.game().clone();
    let input = wrong.point();
    let mut evaluator = Evaluator::without_sieve(meter);
    let claimed = claim.value_at(&input, &mut evaluator).map_err(|error| {
        let error = error.prefixed(format_args!("at the input {}", input.named()));
        error.in_text(&text.into())
    })?;
    let mut evidence = Evidence::new(wrong.value.into());
    let mut moves_complete = false;
    if let Admission::Position(position) = game.admit(&input, &mut evaluator)? {
        let listing = meter.attempt(allowance::EXTRA, |meter| {
            list_moves(&game, claim, &position, &mut evidence, meter)
        });
        moves_complete = match listing {
            // The search for an outcome may have stopped before the move at which the rule fails.
            Err(error) if error.kind() == ErrorKind::Input => false,
            listing => listing? == Some(true),
        };
    }
    Ok(Counterexample {
        heap: wrong.numbers[0].unsigned_abs(),
        input: Tuple::from_ints(&input),
        is_first,
        claimed: claimed.to_string(),
        actual: wrong.value.into(),
        moves: Vec::new(),
        tuple_moves: evidence.into_moves(),
        moves_complete,
    })
}

/// An input outside the box may have a smaller sum, so all of those are looked at too.
fn earliest(
    oracle: &mut Oracle,
    claim: &Claim,
    wrong: Sample,
    meter: &mut Meter,
) -> Result<Sample> {
    let prediction = Prediction::new(&claim.formula, claim.quantity);
    let whole = oracle.axes().whole();
    let seen = oracle.bounds().to_vec();
    let largest_sum = wrong.rank().0;
    let mut earliest = wrong;
    let mut numbers = first_of(&whole);
    loop {
        meter.tick(INPUT_WORK)?;
        let mut places = numbers.iter().zip(&seen);
        let was_seen = places.all(|(number, range)| range.contains(&number.unsigned_abs()));
        if !was_seen && let Some(value) = oracle.value(&numbers, meter)? {
            let is_right =
                prediction.gives(&numbers, value, &mut Evaluator::without_sieve(meter))?;
            let numbers = numbers.clone();
            let sample = Sample { numbers, value };
            if !is_right && sample.rank() < earliest.rank() {
                earliest = sample;
            }
        }
        if !advance(&mut numbers, &whole, largest_sum) {
            return Ok(earliest);
        }
    }
}

/// Returns whether the evidence is whole.
fn list_moves(
    game: &Game,
    claim: &Claim,
    position: &Point,
    evidence: &mut Evidence<Tuple>,
    meter: &mut Meter,
) -> Result<bool> {
    // The outcomes of several positions do not tell the outcome of them all.
    let quantity = if game.splits() {
        Quantity::Grundy
    } else {
        claim.quantity
    };
    let mut values = Oracle::new(game, quantity);
    let mut evaluator = Evaluator::without_sieve(meter);
    let listed = game
        .rule
        .moves(position, &mut evaluator, &mut |evaluator, left| {
            let Some(value) = value_of(&left, &mut values, evaluator.calc.meter)? else {
                return Ok(false);
            };
            let value = claim.quantity.narrowed(value).into();
            let wants_more = evidence.add(Move::new(position, &left), value);
            Ok(wants_more && !evidence.is_whole())
        })?;
    Ok(listed || evidence.is_whole())
}

fn value_of(left: &Heaps<Point>, values: &mut Oracle, meter: &mut Meter) -> Result<Option<u32>> {
    if left.is_empty() {
        return Ok(Some(values.game().convention().end_value().0));
    }
    let mut sum = 0;
    for part in left.unpaired() {
        let Some(value) = values.value_of_position(part, meter)? else {
            return Ok(None);
        };
        sum ^= value;
    }
    Ok(Some(sum))
}
