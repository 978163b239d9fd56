//! Formulas for values that repeat.

use super::evidence::Evidence;
use super::reading::length;
use super::round::{self, MAX_LISTED, as_condition};
use super::wording::{branch, finished, with_exceptions};
use crate::game::Quantity;
use crate::rule::{Binary, Expr};

/// Exceptions with Grundy values of their own make a chain of conditions, which past this many is hard to read.
const MAX_SPELT_OUT: usize = 20;

pub(super) fn formula(evidence: &Evidence) -> Option<Expr> {
    let Evidence {
        values,
        from,
        quantity,
        ..
    } = *evidence;
    let period = evidence.period?;
    let size = period.length;
    // The round that would start at heap 0, if the pattern went back that far.
    let round: Vec<i64> = (0..size)
        .map(|residue| {
            let rounds = period.start.saturating_sub(residue).div_ceil(size);
            i64::from(values[residue + rounds * size]) - (rounds as u64 * period.saltus) as i64
        })
        .collect();
    let general = match period.saltus {
        0 => round::formula(quantity, &Expr::n(), &round),
        saltus => rising(&round, saltus as i64),
    };
    let regular = |heap: usize| round[heap % size] + ((heap / size) as u64 * period.saltus) as i64;
    let irregular = (from..period.start).filter(|&heap| regular(heap) != values[heap].into());
    let exceptions: Vec<_> = irregular.map(|heap| (heap, values[heap])).collect();
    let mut forms = Vec::new();
    if exceptions.len()
        <= if quantity == Quantity::Outcome {
            MAX_LISTED
        } else {
            MAX_SPELT_OUT
        }
    {
        forms.push(with_exceptions(
            quantity,
            general.clone(),
            &exceptions,
            from,
        ));
    }
    if let Some(&(last, _)) = exceptions.last() {
        let early = match &values[from..=last] {
            [first, rest @ ..] if rest.iter().all(|value| value == first) => Expr::int(*first),
            _ => as_condition(
                quantity,
                Expr::list(values[..=last].iter().copied()).item(Expr::n()),
            ),
        };
        forms.push(branch(
            quantity,
            Expr::n().binary(Binary::Le, Expr::int(last)),
            early,
            general,
        ));
    }
    forms
        .into_iter()
        .min_by_key(length)
        .map(|formula| finished(quantity, formula, from))
}

/// Against a straight line of the same slope, what is left is often one number.
fn rising(round: &[i64], saltus: i64) -> Expr {
    let size = round.len() as i64;
    let (line, offsets): (Expr, Vec<i64>) = if saltus % size == 0 {
        (
            Expr::n().times(saltus / size),
            (0..)
                .zip(round)
                .map(|(residue, value)| value - residue * saltus / size)
                .collect(),
        )
    } else {
        (Expr::n().over(size).times(saltus), round.to_vec())
    };
    let offset = round::formula(Quantity::Grundy, &Expr::n(), &offsets);
    offset.as_small().map_or_else(
        || line.clone() + offset,
        |constant| line.clone().plus(constant),
    )
}
