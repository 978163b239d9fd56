//! Formulas for runs of values that come back, each time a fixed factor longer.

use super::evidence::Evidence;
use super::runs::{starts, stepped};
use super::wording::branch;
use crate::rule::{Binary, Expr, Function};

const MAX_RUNS: usize = 400;

/// The most runs in one round, and before the first round.
const MAX_IN_ROUND: usize = 12;

pub(super) fn formula(evidence: &Evidence) -> Option<Expr> {
    let starts = starts(evidence, MAX_RUNS)?;
    let mut layouts = (2..=MAX_IN_ROUND)
        .flat_map(|round| (0..=MAX_IN_ROUND).map(move |skipped| (round, skipped)));
    layouts.find_map(|(round, skipped)| {
        let general = rounds(evidence, starts.get(skipped..)?, round)?;
        Some(stepped(evidence, &starts[..=skipped], general))
    })
}

/// If each start s has its twin, one round later, at r * s + c, then (r - 1) * s + c grows by exactly the factor r.
fn rounds(evidence: &Evidence, starts: &[usize], round: usize) -> Option<Expr> {
    // Two rounds fix r and c, and a third confirms them.
    let at = |index: usize| starts.get(index).map(|&start| start as i64);
    let ratio = (at(2 * round)? - at(round)?) / (at(round)? - at(0)?);
    let shifts: Vec<i64> = (0..round)
        .map(|run| Some(at(run + round)? - ratio * at(run)?))
        .collect::<Option<_>>()?;
    let returns = |run: usize| {
        at(run + round) == at(run).map(|start| ratio * start + shifts[run % round])
            && evidence.values[starts[run + round]] == evidence.values[starts[run]]
    };
    if ratio < 2 || starts.len() < 3 * round || !(0..starts.len() - round).all(returns) {
        return None;
    }
    let scaled = |run: usize| {
        let (factor, shift) = match shifts[run] % (ratio - 1) {
            0 => (1, shifts[run] / (ratio - 1)),
            _ => (ratio - 1, shifts[run]),
        };
        (
            Expr::n().times(factor).plus(shift),
            factor * starts[run] as i64 + shift,
        )
    };
    let (first, unit) = Some(scaled(0)).filter(|(_, unit)| *unit > 0)?;
    let growth = Expr::int(ratio).binary(
        Binary::Pow,
        Expr::call(Function::Ilog, [ratio.into(), first.over(unit)]),
    );
    let value = |run: usize| Expr::int(evidence.values[starts[run]]);
    Some((1..round).rev().fold(value(round - 1), |later, run| {
        let (position, threshold) = scaled(run);
        branch(
            evidence.quantity,
            position.binary(Binary::Lt, growth.clone().times(threshold)),
            value(run - 1),
            later,
        )
    }))
}
