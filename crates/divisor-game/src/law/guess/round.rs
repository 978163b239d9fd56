//! Formulas for one round of a period, in terms of the remainder.

use super::wording::{among, branch, length};
use crate::game::Quantity;
use crate::rule::{Binary, Expr};

/// Past this many, residues or exceptions are looked up in a list by index, which takes constant time.
pub(super) const MOST_LISTED: usize = 100;

const MOST_STRETCHES: usize = 6;

/// The longest cycle that is sought inside a round, and how often it must come round.
const LONGEST_CYCLE: usize = 48;
const FEWEST_CYCLES: usize = 3;

/// The shortest formula whose value is `round[x % round.len()]`.
pub(crate) fn formula(quantity: Quantity, x: &Expr, round: &[i64]) -> Expr {
    let whole = listed(quantity, x, round);
    let in_stretches = in_stretches(quantity, &(x.clone() % Expr::int(round.len())), round);
    in_stretches
        .filter(|formula| length(formula) < length(&whole))
        .unwrap_or(whole)
}

pub(super) fn as_condition(quantity: Quantity, value: Expr) -> Expr {
    if quantity == Quantity::Outcome {
        value.binary(Binary::Eq, 1)
    } else {
        value
    }
}

fn listed(quantity: Quantity, x: &Expr, round: &[i64]) -> Expr {
    if round.iter().all(|value| *value == round[0]) {
        return Expr::int(round[0]);
    }
    let residue = x.clone() % Expr::int(round.len());
    let (won, lost): (Vec<usize>, Vec<usize>) =
        (0..round.len()).partition(|&residue| round[residue] != 0);
    if quantity != Quantity::Outcome || won.len().min(lost.len()) > MOST_LISTED {
        as_condition(quantity, Expr::list(round.iter().copied()).item(residue))
    } else if won.len() <= lost.len() {
        among(residue, &won)
    } else {
        among(residue, &lost).negated()
    }
}

/// A long round is often a few stretches, each with a simple pattern of its own.
fn in_stretches(quantity: Quantity, residue: &Expr, round: &[i64]) -> Option<Expr> {
    let (mut stretches, mut start) = (Vec::new(), 0);
    while start < round.len() {
        if stretches.len() == MOST_STRETCHES {
            return None;
        }
        let level = (
            end_of(round, start, |_| round[start]),
            Expr::int(round[start]),
        );
        let stairs = (quantity == Quantity::Grundy)
            .then(|| staircase(residue, round, start))
            .flatten();
        let cycles =
            (2..=LONGEST_CYCLE).filter_map(|size| cycle(quantity, residue, round, start, size));
        let furthest =
            |best: (usize, Expr), other: (usize, Expr)| if other.0 > best.0 { other } else { best };
        let (end, formula) = stairs.into_iter().chain(cycles).fold(level, furthest);
        let (comparison, bound) = match end {
            _ if end == start + 1 => (Binary::Eq, start),
            _ if end + 1 == round.len() => (Binary::Ne, end),
            _ => (Binary::Lt, end),
        };
        stretches.push((
            residue.clone().binary(comparison, Expr::int(bound)),
            formula,
        ));
        start = end;
    }
    let (_, last) = stretches.pop()?;
    Some(
        stretches
            .into_iter()
            .rev()
            .fold(last, |later, (condition, formula)| {
                branch(quantity, condition, formula, later)
            }),
    )
}

/// The first residue from `start` on that does not have the expected value.
fn end_of(round: &[i64], start: usize, expected: impl Fn(usize) -> i64) -> usize {
    (start..round.len())
        .find(|&at| round[at] != expected(at))
        .unwrap_or(round.len())
}

/// Values that rise by 1 at even distances.
fn staircase(residue: &Expr, round: &[i64], start: usize) -> Option<(usize, Expr)> {
    let second = end_of(round, start, |_| round[start]);
    let value = *round.get(second)?;
    let width = (end_of(round, second, |_| value) - second).max(second - start) as i64;
    let shift = (-(second as i64)).rem_euclid(width);
    let offset = value - (second as i64 + shift) / width;
    let end = end_of(round, start, |at| (at as i64 + shift) / width + offset);
    Some((end, residue.clone().plus(shift).over(width).plus(offset)))
}

fn cycle(
    quantity: Quantity,
    residue: &Expr,
    round: &[i64],
    start: usize,
    size: usize,
) -> Option<(usize, Expr)> {
    let mut inner = round.get(start..start + size)?.to_vec();
    inner.rotate_right(start % size);
    let end = end_of(round, start, |at| inner[at % size]);
    (end - start >= FEWEST_CYCLES * size).then(|| (end, formula(quantity, residue, &inner)))
}
