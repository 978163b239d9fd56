//! Formulas for values that change at a few thresholds.

use super::evidence::Evidence;
use super::wording::{branch, finished};
use crate::check::Run;
use crate::game::Quantity;
use crate::rule::{Binary, Expr};

const MAX_THRESHOLDS: usize = 16;

/// The first heap of each run of equal values, if there are at most `most`.
pub(super) fn starts(evidence: &Evidence, most: usize) -> Option<Vec<usize>> {
    let Evidence { values, from, .. } = *evidence;
    let changes =
        (from..values.len()).filter(|&heap| heap == from || values[heap] != values[heap - 1]);
    Some(changes.take(most + 1).collect::<Vec<_>>()).filter(|starts| starts.len() <= most)
}

/// Each run but the last gets its own value; `rest` stands for the heaps from the last start on.
pub(super) fn stepped(evidence: &Evidence, starts: &[usize], rest: Expr) -> Expr {
    starts.windows(2).rev().fold(rest, |later, run| {
        let before = Expr::n().binary(Binary::Lt, Expr::int(run[1]));
        branch(
            evidence.quantity,
            before,
            Expr::int(evidence.values[run[0]]),
            later,
        )
    })
}

pub(super) fn formula(evidence: &Evidence) -> Option<Expr> {
    let starts = starts(evidence, MAX_THRESHOLDS)?;
    let last = *starts
        .last()
        .filter(|&&last| last < evidence.fitted_end())?;
    let formula = stepped(evidence, &starts, Expr::int(evidence.values[last]));
    Some(finished(evidence.quantity, formula, evidence.from))
}

/// The formula that lists these runs, of which the first holds the heap `from`.
pub(in crate::law) fn of_runs(runs: &[Run], quantity: Quantity, from: usize) -> Option<Expr> {
    let (last, earlier) = runs.split_last()?;
    let formula = earlier
        .iter()
        .rev()
        .fold(Expr::int(last.value), |later, run| {
            let before = Expr::n().binary(Binary::Lt, Expr::int(&run.last + 1));
            branch(quantity, before, Expr::int(run.value), later)
        });
    Some(finished(quantity, formula, from))
}
