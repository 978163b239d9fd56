//! How an expression behaves as its variables grow: whether it rises, repeats, or stays within bounds.
//!
//! Each question is asked of the forms that settle it. Of any other form, nothing is claimed.

use crate::arith::lcm;
use crate::rule::{Binary, Clause, Expr, Function, HEAP_SLOT, Linear, Op, Rule, View};

/// Whether the sum never falls as n rises and all else stays.
pub(super) fn rises(sum: &Linear) -> bool {
    sum.terms
        .iter()
        .all(|(term, factor)| !term.uses(HEAP_SLOT) || (*factor > 0 && term_rises(term)))
}

/// As [`rises`], for an expression.
pub(crate) fn never_falls(expr: &Expr) -> bool {
    rises(&Linear::of(expr))
}

fn term_rises(term: &Expr) -> bool {
    let rising = |expr: &Expr| rises(&Linear::of(expr));
    if let (Op::Binary(Binary::FloorDiv | Binary::Shr), [a, b]) = term.parts() {
        b.as_positive().is_some() && rising(a)
    } else if let (Op::Call(Function::Isqrt), [a]) = term.parts() {
        rising(a)
    } else if let (Op::Call(Function::Ilog), [base, a]) = term.parts() {
        !base.uses(HEAP_SLOT) && rising(a)
    } else if let (Op::Call(Function::Min | Function::Max), [list]) = term.parts() {
        list.op == Op::List && list.args.iter().all(rising)
    } else {
        matches!(term.op, Op::Var(_))
    }
}

/// A number that can be added to any variable without changing the value.
pub(crate) fn period(expr: &Expr) -> Option<u64> {
    if expr.is_constant() {
        return Some(1);
    }
    if matches!(expr.op, Op::Var(_) | Op::Each(_)) {
        return None;
    }
    if let (Op::Binary(Binary::Mod), [a, m]) = expr.parts()
        && let Some(m) = m.as_positive()
    {
        return period_modulo(a, m);
    }
    if let (Op::Call(Function::Gcd), args) = expr.parts()
        && let Some((a, m)) = with_positive_constant(args)
    {
        return period_modulo(a, m);
    }
    if let (Op::Binary(Binary::BitAnd), args) = expr.parts()
        && let Some((a, mask)) = with_positive_constant(args)
    {
        return period_modulo(a, (mask + 1).next_power_of_two());
    }
    // Whatever is computed from things that repeat, repeats with them.
    expr.args
        .iter()
        .try_fold(1, |common, arg| lcm(common, period(arg)?))
}

/// If one of two operands is a positive constant: the other operand, and the constant.
fn with_positive_constant(operands: &[Expr]) -> Option<(&Expr, u64)> {
    let [first, second] = operands else {
        return None;
    };
    match second.as_positive() {
        Some(constant) => Some((first, constant)),
        None => Some((second, first.as_positive()?)),
    }
}

/// A number that can be added to any variable without changing the value modulo `modulus`.
fn period_modulo(expr: &Expr, modulus: u64) -> Option<u64> {
    if matches!(expr.op, Op::Var(_)) {
        Some(modulus)
    } else if let (Op::Neg | Op::Binary(Binary::Add | Binary::Sub | Binary::Mul), args) =
        expr.parts()
    {
        args.iter()
            .try_fold(1, |common, arg| lcm(common, period_modulo(arg, modulus)?))
    } else if let (Op::Binary(Binary::Pow), [a, exponent]) = expr.parts()
        && exponent.as_positive().is_some()
    {
        period_modulo(a, modulus)
    } else if let (Op::Binary(Binary::FloorDiv), [a, d]) = expr.parts()
        && let Some(d) = d.as_positive()
    {
        period_modulo(a, modulus.checked_mul(d)?)
    } else {
        period(expr)
    }
}

/// The most that any move takes, if no move splits and there is such a bound.
pub(crate) fn reach(rule: &Rule) -> Option<u64> {
    rule.clauses
        .iter()
        .try_fold(0, |most, clause| Some(most_taken(clause)?.max(most)))
}

pub(super) fn most_taken(clause: &Clause) -> Option<u64> {
    if clause.result.is_list() {
        return None;
    }
    let mut known = [None; 64];
    for (variable, source) in clause.loops() {
        known[variable.slot] = item_bounds(source, &known);
    }
    let taken = Linear::of(&(Expr::n() - clause.result.clone())).to_expr();
    Some(bounds(&taken, &known)?.most.max(0).unsigned_abs())
}

#[derive(Clone, Copy)]
struct Bounds {
    least: i64,
    most: i64,
}

impl Bounds {
    fn exactly(value: i64) -> Self {
        Self {
            least: value,
            most: value,
        }
    }

    /// From `least` up to `most`, or only `least` if that is larger.
    fn starting_at(least: i64, most: i64) -> Self {
        Self {
            least,
            most: most.max(least),
        }
    }
}

/// The bounds of the variable in each slot, where they are known.
type Known = [Option<Bounds>; 64];

fn bounds(expr: &Expr, known: &Known) -> Option<Bounds> {
    match expr.view() {
        View::Int(value) => value.small().map(Bounds::exactly),
        View::Var(variable) => known[variable.slot],
        View::Binary { op, left, right } => binary_bounds(op, left, right, known),
        View::If {
            then, otherwise, ..
        } => hull([bounds(then, known), bounds(otherwise, known)]),
        View::Fold {
            function: Function::Min | Function::Max,
            list,
        } => item_bounds(list, known),
        View::Neg(_)
        | View::Not(_)
        | View::And(_)
        | View::Or(_)
        | View::In { .. }
        | View::Call { .. }
        | View::Fold { .. }
        | View::List(_)
        | View::Index { .. }
        | View::Concat { .. }
        | View::Repeat { .. }
        | View::Each { .. }
        | View::When { .. }
        | View::Slice { .. }
        | View::Sorted(_)
        | View::Distinct(_)
        | View::Automaton(_)
        | View::SameItems { .. } => None,
    }
}

fn binary_bounds(op: Binary, left: &Expr, right: &Expr, known: &Known) -> Option<Bounds> {
    let apply: fn(i64, i64) -> Option<i64> = match op {
        Binary::Mod => {
            let modulus = bounds(right, known).filter(|modulus| modulus.least > 0)?;
            return Some(Bounds::starting_at(0, modulus.most - 1));
        }
        Binary::Add => i64::checked_add,
        Binary::Sub => i64::checked_sub,
        Binary::Mul => i64::checked_mul,
        Binary::Pow => |base, exponent| {
            base.checked_pow(exponent.try_into().ok()?)
                .filter(|_| base > 0)
        },
        Binary::FloorDiv
        | Binary::ExactDiv
        | Binary::Shl
        | Binary::Shr
        | Binary::BitAnd
        | Binary::BitOr
        | Binary::Eq
        | Binary::Ne
        | Binary::Lt
        | Binary::Le
        | Binary::Gt
        | Binary::Ge => return None,
    };
    // These operations take their extremes at the corners.
    let a = bounds(left, known)?;
    let b = bounds(right, known)?;
    let corners = [
        apply(a.least, b.least),
        apply(a.least, b.most),
        apply(a.most, b.least),
        apply(a.most, b.most),
    ];
    hull(corners.map(|corner| corner.map(Bounds::exactly)))
}

fn item_bounds(list: &Expr, known: &Known) -> Option<Bounds> {
    match list.view() {
        View::List(items) => hull(items.iter().map(|item| bounds(item, known))),
        View::Concat { first, second } => {
            hull([item_bounds(first, known), item_bounds(second, known)])
        }
        View::Slice { list, .. } | View::Sorted(list) | View::Distinct(list) => {
            item_bounds(list, known)
        }
        View::Call {
            function: Function::Range,
            args: [start, stop, step],
        } if step.as_positive().is_some() => {
            let last = bounds(stop, known)?.most.saturating_sub(1);
            Some(Bounds::starting_at(bounds(start, known)?.least, last))
        }
        View::Call {
            function: Function::Digits,
            args: [_, base],
        } => Some(Bounds::starting_at(
            0,
            bounds(base, known)?.most.saturating_sub(1),
        )),
        View::Call {
            function: Function::Submasks,
            args: [mask],
        } => Some(Bounds::starting_at(0, bounds(mask, known)?.most)),
        View::Call {
            function:
                Function::Divisors
                | Function::PrimeFactors
                | Function::Primes
                | Function::Squares
                | Function::Powers
                | Function::Fibonacci,
            args: [.., last],
        } => Some(Bounds::starting_at(1, bounds(last, known)?.most)),
        View::Int(_)
        | View::Var(_)
        | View::Neg(_)
        | View::Not(_)
        | View::Binary { .. }
        | View::And(_)
        | View::Or(_)
        | View::If { .. }
        | View::In { .. }
        | View::Call { .. }
        | View::Fold { .. }
        | View::Index { .. }
        | View::Repeat { .. }
        | View::Each { .. }
        | View::When { .. }
        | View::Automaton(_)
        | View::SameItems { .. } => None,
    }
}

/// The bounds that hold all of these, if each is known.
fn hull(all: impl IntoIterator<Item = Option<Bounds>>) -> Option<Bounds> {
    all.into_iter().reduce(|a, b| {
        Some(Bounds {
            least: a?.least.min(b?.least),
            most: a?.most.max(b?.most),
        })
    })?
}
