//! The shortest way to write the pieces that all kinds of formula share.

use std::collections::BTreeMap;

use crate::game::Quantity;
use crate::rule::{Binary, Expr, Op, View};

/// The same formula in the spelling that people use.
pub(in crate::law) fn polished(formula: &Expr) -> Expr {
    formula.rewritten(&|node| {
        if node.op == Op::And {
            let conditions = node.args.iter().map(|part| as_exception(polished(part)));
            return Some(Expr::all(conditions));
        }
        as_parity(node)
    })
}

/// `x % 2 != 0` is spelt `x % 2 == 1`, and `x % 2 != 1` is spelt `x % 2 == 0`.
fn as_parity(node: &Expr) -> Option<Expr> {
    let View::Binary { op, left, right } = node.view() else {
        return None;
    };
    let is_parity = left.op == Op::Binary(Binary::Mod) && left.args[1].as_small() == Some(2);
    let excluded = right.as_small().filter(|value| (0..2).contains(value))?;
    (op == Binary::Ne && is_parity).then(|| left.clone().binary(Binary::Eq, 1 - excluded))
}

/// After an `and`, `not a or b` sets some heaps apart, and `not (a and not b)` says which.
fn as_exception(condition: Expr) -> Expr {
    if condition.op != Op::Or || condition.args.iter().all(|part| part.op != Op::Not) {
        return condition;
    }
    let opposites = condition.args.into_iter().map(Expr::negated);
    polished(&Expr::all(opposites)).negated()
}

/// That `x` is one of `values`, which are not none.
pub(in crate::law) fn among(x: Expr, values: &[usize]) -> Expr {
    match values {
        [only] => x.binary(Binary::Eq, Expr::int(*only)),
        _ => Expr::node(Op::In, [x, Expr::list(values.iter().copied())]),
    }
}

/// `then if condition else otherwise`, which for outcomes is said with `and` and `or` where it can be.
pub(in crate::law) fn branch(
    quantity: Quantity,
    condition: Expr,
    then: Expr,
    otherwise: Expr,
) -> Expr {
    match (quantity, then.as_small(), otherwise.as_small()) {
        _ if then == otherwise => then,
        (Quantity::Outcome, Some(0), _) => Expr::all([condition.negated(), otherwise]),
        (Quantity::Outcome, Some(_), _) => Expr::any([condition, otherwise]),
        (Quantity::Outcome, _, Some(0)) => Expr::all([condition, then]),
        (Quantity::Outcome, _, Some(_)) => Expr::any([condition.negated(), then]),
        _ => choice(condition, then, otherwise),
    }
}

/// Neighbouring cases with the same value are said as one.
fn choice(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    if let View::If {
        condition: next,
        then: next_value,
        otherwise: rest,
    } = otherwise.view()
        && *next_value == then
    {
        return Expr::choose(Expr::any([condition, next.clone()]), then, rest.clone());
    }
    Expr::choose(condition, then, otherwise)
}

/// `general`, but for some heaps, ascending, that have values of their own. `from` is the first heap there is.
pub(super) fn with_exceptions(
    quantity: Quantity,
    general: Expr,
    exceptions: &[(usize, u32)],
    from: usize,
) -> Expr {
    let mut by_value: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    exceptions
        .iter()
        .for_each(|&(heap, value)| by_value.entry(value).or_default().push(heap));
    by_value.into_iter().fold(general, |rest, (value, heaps)| {
        // As a condition of a win, `n > 1` reads better than `n != 1`.
        let leading = heaps.iter().copied().eq(from..from + heaps.len())
            && (heaps.len() > 1 || (quantity, value) == (Quantity::Outcome, 0));
        let condition = match heaps.last() {
            Some(&last) if leading => Expr::n().binary(Binary::Le, Expr::int(last)),
            _ => among(Expr::n(), &heaps),
        };
        branch(quantity, condition, Expr::int(value), rest)
    })
}

/// A formula that holds for every heap, or none, still reads as a condition.
pub(super) fn finished(quantity: Quantity, formula: Expr, from: usize) -> Expr {
    match (quantity, formula.as_small()) {
        (Quantity::Outcome, Some(0)) => Expr::n().binary(Binary::Lt, Expr::int(from)),
        (Quantity::Outcome, Some(_)) if from > 0 => {
            Expr::n().binary(Binary::Gt, Expr::int(from - 1))
        }
        (Quantity::Outcome, Some(_)) => Expr::n().binary(Binary::Ge, 0),
        _ => formula,
    }
}
