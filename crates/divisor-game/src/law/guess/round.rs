//! Formulas for one round of a period, in terms of the remainder.

use super::reading::length;
use super::wording::{among, branch};
use crate::game::Quantity;
use crate::rule::{Binary, Expr};

/// Past this many, residues or exceptions are looked up in a list by index, which takes constant time.
pub(super) const MAX_LISTED: usize = 100;

const MAX_STRETCHES: usize = 6;

/// The longest cycle that is sought inside a round, and how often it must come round.
const MAX_CYCLE: usize = 48;
const MIN_CYCLES: usize = 3;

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
    if quantity != Quantity::Outcome || won.len().min(lost.len()) > MAX_LISTED {
        as_condition(quantity, Expr::list(round.iter().copied()).item(residue))
    } else if won.len() <= lost.len() {
        among(residue, &won)
    } else {
        among(residue, &lost).negated()
    }
}

/// A formula that is right for the residues from some start to just before `end`.
struct Stretch {
    end: usize,
    formula: Expr,
}

/// A long round is often a few stretches, each with a simple pattern of its own.
fn in_stretches(quantity: Quantity, residue: &Expr, round: &[i64]) -> Option<Expr> {
    let mut stretches = Vec::new();
    let mut start = 0;
    while start < round.len() {
        if stretches.len() == MAX_STRETCHES {
            return None;
        }
        let level = Stretch {
            end: end_of(round, start, |_| round[start]),
            formula: Expr::int(round[start]),
        };
        let stairs = (quantity == Quantity::Grundy)
            .then(|| staircase(residue, round, start))
            .flatten();
        let cycles =
            (2..=MAX_CYCLE).filter_map(|size| cycle(quantity, residue, round, start, size));
        let furthest =
            |best: Stretch, other: Stretch| if other.end > best.end { other } else { best };
        let Stretch { end, formula } = stairs.into_iter().chain(cycles).fold(level, furthest);
        let (comparison, bound) = if end == start + 1 {
            (Binary::Eq, start)
        } else if end + 1 == round.len() {
            (Binary::Ne, end)
        } else {
            (Binary::Lt, end)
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
fn staircase(residue: &Expr, round: &[i64], start: usize) -> Option<Stretch> {
    let second = end_of(round, start, |_| round[start]);
    let value = *round.get(second)?;
    let width = (end_of(round, second, |_| value) - second).max(second - start) as i64;
    let shift = (-(second as i64)).rem_euclid(width);
    let offset = value - (second as i64 + shift) / width;
    let end = end_of(round, start, |at| (at as i64 + shift) / width + offset);
    let formula = residue.clone().plus(shift).over(width).plus(offset);
    Some(Stretch { end, formula })
}

fn cycle(
    quantity: Quantity,
    residue: &Expr,
    round: &[i64],
    start: usize,
    size: usize,
) -> Option<Stretch> {
    let mut inner = round.get(start..start + size)?.to_vec();
    inner.rotate_right(start % size);
    let end = end_of(round, start, |at| inner[at % size]);
    (end - start >= MIN_CYCLES * size).then(|| Stretch {
        end,
        formula: formula(quantity, residue, &inner),
    })
}
