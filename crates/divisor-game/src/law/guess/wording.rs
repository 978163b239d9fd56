//! The shortest way to write the pieces that all kinds of formula share.

use std::collections::BTreeMap;

use crate::game::Quantity;
use crate::rule::{Binary, Expr, Op};

/// The length of a formula, bent towards what a reader would write. A named test counts for less, and a function that
/// has to factor its argument for more: `odd_part(n) == 1` and `lpf(n) == 2` are roundabout for `is_power(2, n)`.
pub(crate) fn length(expr: &Expr) -> usize {
    const NAMED_TEST: usize = 3;
    const FACTORING: usize = 10;
    let mut length = expr.to_string().len();
    expr.visit(&mut |node| match node.op {
        Op::Call(function) if function.is_test() => length -= NAMED_TEST,
        Op::Call(function) if function.uses_primes() => length += FACTORING,
        _ => {}
    });
    length
}

/// That `x` is one of `values`, which are not none.
pub(super) fn among(x: Expr, values: &[usize]) -> Expr {
    match values {
        [only] => x.binary(Binary::Eq, Expr::int(*only)),
        _ => Expr::node(Op::In, [x, Expr::list(values.iter().copied())]),
    }
}

/// `then if condition else otherwise`, which for outcomes is said with `and` and `or` where it can be.
pub(super) fn branch(quantity: Quantity, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    match (quantity, then.as_small(), otherwise.as_small()) {
        _ if then == otherwise => then,
        (Quantity::Outcome, Some(0), _) => Expr::all([condition.negated(), otherwise]),
        (Quantity::Outcome, Some(_), _) => Expr::any([condition, otherwise]),
        (Quantity::Outcome, _, Some(0)) => Expr::all([condition, then]),
        (Quantity::Outcome, _, Some(_)) => Expr::any([condition.negated(), then]),
        _ => Expr::choose(condition, then, otherwise),
    }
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
