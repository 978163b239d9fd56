//! A condition such as `2 * k <= n` or `k ** 3 > n`, solved for its variable.

use super::expr::{Binary, Expr, Op};
use super::function::Function;
use super::linear::Linear;

const MAX_DEGREE: u64 = 64;

/// The least or the greatest value that a variable may have.
pub(crate) enum Bound {
    Lower(Expr),
    Upper(Expr),
}

impl Bound {
    /// The bound that says the same as `condition` of the variable in `slot`. A power of the variable
    /// is solved only `from_zero`, where the variable is never negative. Its exponent is a constant,
    /// or an expression that `is_positive` vouches for.
    pub(crate) fn of(
        condition: &Expr,
        slot: usize,
        from_zero: bool,
        is_positive: impl Fn(&Expr) -> bool,
    ) -> Option<Self> {
        let Linear { terms, constant } = Linear::slack(condition)?;
        let (own, terms): (Vec<_>, Vec<_>) =
            terms.into_iter().partition(|(term, _)| term.uses(slot));
        let [(term, factor)] = own.as_slice() else {
            return None;
        };
        let rest = Linear { terms, constant };
        let degree = match (degree(term, slot), term.parts()) {
            (Some(degree @ ..=MAX_DEGREE), _) => Expr::int(degree),
            (None, (Op::Binary(Binary::Pow), [base, exponent]))
                if base.is_variable(slot) && !exponent.uses(slot) && is_positive(exponent) =>
            {
                exponent.clone()
            }
            _ => return None,
        };
        let is_linear = degree.as_small() == Some(1);
        if *factor == 0 || !(is_linear || from_zero) {
            return None;
        }
        let root = |value: Expr| {
            if is_linear {
                value
            } else {
                Expr::call(Function::Root, [degree, value])
            }
        };
        if *factor < 0 {
            return Some(Self::Upper(root(rest.to_expr().over(-factor))));
        }
        let largest_short = root(rest.negated().to_expr().plus(-1).over(*factor));
        Some(Self::Lower(largest_short.plus(1)))
    }
}

/// The power of the variable that `term` is.
fn degree(term: &Expr, slot: usize) -> Option<u64> {
    if let (Op::Binary(Binary::Mul), [a, b]) = term.parts() {
        degree(a, slot)?.checked_add(degree(b, slot)?)
    } else if let (Op::Binary(Binary::Pow), [a, b]) = term.parts() {
        degree(a, slot)?.checked_mul(b.as_positive()?)
    } else {
        term.is_variable(slot).then_some(1)
    }
}
