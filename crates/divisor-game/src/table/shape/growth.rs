//! How an expression behaves as its variables grow: whether it rises, repeats, or stays within bounds.

use crate::arith::lcm;
use crate::rule::{Binary, Clause, Expr, Function, Linear, Op, Rule};

/// Whether the sum never falls as n rises and all else stays.
pub(super) fn rises(sum: &Linear) -> bool {
    let rising = |expr: &Expr| rises(&Linear::of(expr));
    let term_rises = |term: &Expr| match term.parts() {
        (Op::Var(_), _) => true,
        (Op::Binary(Binary::FloorDiv | Binary::Shr), [a, b]) => {
            b.as_positive().is_some() && rising(a)
        }
        (Op::Call(Function::Isqrt), [a]) => rising(a),
        (Op::Call(Function::Ilog), [base, a]) => !base.uses(0) && rising(a),
        (Op::Call(Function::Min | Function::Max), [list]) => {
            list.op == Op::List && list.args.iter().all(rising)
        }
        _ => false,
    };
    sum.terms
        .iter()
        .all(|(term, factor)| !term.uses(0) || (*factor > 0 && term_rises(term)))
}

/// A number that can be added to any variable without changing the value.
pub(crate) fn period(expr: &Expr) -> Option<u64> {
    match expr.parts() {
        _ if expr.is_constant() => Some(1),
        (Op::Var(_) | Op::Each(_), _) => None,
        (Op::Binary(Binary::Mod), [a, m]) if let Some(m) = m.as_positive() => period_modulo(a, m),
        (Op::Call(Function::Gcd), [a, m] | [m, a]) if let Some(m) = m.as_positive() => {
            period_modulo(a, m)
        }
        (Op::Binary(Binary::BitAnd), [a, mask] | [mask, a])
            if let Some(mask) = mask.as_positive() =>
        {
            period_modulo(a, (mask + 1).next_power_of_two())
        }
        (_, args) => args
            .iter()
            .try_fold(1, |common, arg| lcm(common, period(arg)?)),
    }
}

/// A number that can be added to any variable without changing the value modulo `modulus`.
fn period_modulo(expr: &Expr, modulus: u64) -> Option<u64> {
    match expr.parts() {
        (Op::Var(_), _) => Some(modulus),
        (Op::Neg | Op::Binary(Binary::Add | Binary::Sub | Binary::Mul), args) => args
            .iter()
            .try_fold(1, |common, arg| lcm(common, period_modulo(arg, modulus)?)),
        (Op::Binary(Binary::Pow), [a, exponent]) if exponent.as_positive().is_some() => {
            period_modulo(a, modulus)
        }
        (Op::Binary(Binary::FloorDiv), [a, d]) if let Some(d) = d.as_positive() => {
            period_modulo(a, modulus.checked_mul(d)?)
        }
        _ => period(expr),
    }
}

/// The most that any move takes, if no move splits and there is such a bound.
pub(crate) fn reach(rule: &Rule) -> Option<u64> {
    rule.clauses
        .iter()
        .try_fold(0, |most, clause| Some(most_taken(clause)?.max(most)))
}

pub(super) fn most_taken(clause: &Clause) -> Option<u64> {
    let mut known = [None; 64];
    for (variable, source) in clause.loops() {
        known[variable.slot] = item_bounds(source, &known);
    }
    let taken =
        (!clause.result.is_list()).then(|| Linear::of(&(Expr::n() - clause.result.clone())))?;
    Some(bounds(&taken.to_expr(), &known)?.1.max(0).unsigned_abs())
}

/// The least and the greatest value.
type Bounds = Option<(i64, i64)>;

fn bounds(expr: &Expr, known: &[Bounds; 64]) -> Bounds {
    match expr.parts() {
        (Op::Int(value), _) => value.small().map(|value| (value, value)),
        (Op::Var(variable), _) => known[variable.slot],
        (Op::Binary(Binary::Mod), [_, m]) => {
            bounds(m, known).filter(|m| m.0 > 0).map(|m| (0, m.1 - 1))
        }
        (Op::Binary(op @ (Binary::Add | Binary::Sub | Binary::Mul | Binary::Pow)), [a, b]) => {
            let (a, b) = (bounds(a, known)?, bounds(b, known)?);
            let corner = |(x, y): (i64, i64)| match op {
                Binary::Add => x.checked_add(y),
                Binary::Sub => x.checked_sub(y),
                Binary::Mul => x.checked_mul(y),
                _ => x.checked_pow(y.try_into().ok()?).filter(|_| x > 0),
            };
            hull(
                [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)]
                    .into_iter()
                    .map(|pair| corner(pair).map(|v| (v, v))),
            )
        }
        (Op::If, [_, branches @ ..]) => hull(branches.iter().map(|branch| bounds(branch, known))),
        (Op::Call(Function::Min | Function::Max), [list]) => item_bounds(list, known),
        _ => None,
    }
}

fn item_bounds(list: &Expr, known: &[Bounds; 64]) -> Bounds {
    match list.parts() {
        (Op::List, items) => hull(items.iter().map(|item| bounds(item, known))),
        (Op::Concat, lists) => hull(lists.iter().map(|list| item_bounds(list, known))),
        (Op::Call(Function::Range), [start, stop, step]) if step.as_positive().is_some() => {
            let start = bounds(start, known)?.0;
            Some((start, bounds(stop, known)?.1.saturating_sub(1).max(start)))
        }
        (Op::Call(Function::Digits), [_, base]) => Some((0, bounds(base, known)?.1.max(1) - 1)),
        (Op::Call(function), [.., last]) if *function != Function::Range => {
            Some((1, bounds(last, known)?.1.max(1)))
        }
        _ => None,
    }
}

fn hull(all: impl Iterator<Item = Bounds>) -> Bounds {
    all.reduce(|a, b| Some((a?.0.min(b?.0), a?.1.max(b?.1))))?
}
