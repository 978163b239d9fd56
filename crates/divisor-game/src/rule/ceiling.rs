//! Loops that run far past the heap, as in `n - k for k in range(1, 10**9)`, where the rest would leave negative heaps.

use super::Linear;
use crate::rule::{Binary, Clause, Expr, Function, Op, Step};

/// A shorter loop is cheap to run to its end.
const LONG: u64 = 1024;

/// A clause with the same moves and the same errors, whose one long loop ends with the last move.
pub(crate) fn trimmed(clause: &Clause) -> Option<Clause> {
    let (place, variable, source) =
        clause
            .steps
            .iter()
            .enumerate()
            .find_map(|(place, step)| match step {
                Step::For(variable, source) => Some((place, variable, source)),
                Step::If(_) => None,
            })?;
    let end = match source.parts() {
        (Op::Call(Function::Range), [_, _, step]) if step.as_positive().is_some() => 1,
        (Op::Call(Function::Primes | Function::Squares), [_]) => 0,
        _ => return None,
    };
    source.args[end]
        .as_int()
        .filter(|end| **end > LONG.into())?;
    let harmless = |step: &Step| matches!(step, Step::If(condition) if never_fails(condition));
    let parts = clause
        .parts()
        .filter(|parts| parts.iter().all(never_fails))?;
    let falling = |part: &Expr| {
        Linear::of(part)
            .split(variable.slot)
            .filter(|(factor, _)| *factor < 0)
    };
    let (factor, rest) = parts
        .iter()
        .find_map(falling)
        .filter(|_| clause.steps[place + 1..].iter().all(harmless))?;

    let last = rest.to_expr().over(-factor);
    // A range stops before its end. The other lists stop at it, and have none below 0.
    let sooner = if end == 1 {
        last.plus(1)
    } else {
        Expr::fold(Function::Max, vec![last, 0.into()])
    };
    let mut args = source.args.clone();
    args[end] = Expr::fold(Function::Min, vec![args[end].clone(), sooner]);
    let mut trimmed = clause.clone();
    trimmed.steps[place] = Step::For(
        variable.clone(),
        Expr::new(source.op.clone(), args, source.span.clone()),
    );
    Some(trimmed)
}

/// Whether it is defined for all integers, so that skipping it hides no error.
fn never_fails(expr: &Expr) -> bool {
    let own = match expr.parts() {
        (Op::Binary(Binary::Mod | Binary::FloorDiv), [_, divisor]) => {
            divisor.as_positive().is_some()
        }
        (Op::Binary(op), _) => {
            op.is_comparison() || matches!(op, Binary::Add | Binary::Sub | Binary::Mul)
        }
        (Op::Call(function), _) => matches!(
            function,
            Function::IsPrime | Function::IsSquare | Function::Gcd
        ),
        (op, _) => matches!(
            op,
            Op::Int(_) | Op::Var(_) | Op::Neg | Op::Not | Op::And | Op::Or | Op::If
        ),
    };
    own && expr.args.iter().all(never_fails)
}
