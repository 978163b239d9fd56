//! Loops that run far past the heap, as in `n - k for k in range(1, 10**9)`, where the rest would
//! leave negative heaps.

use super::clause::{Clause, Step};
use super::expr::{Binary, Expr, Op};
use super::function::Function;
use super::linear::Linear;
use super::view::View;

/// A loop that ends by this is cheap to run to its end.
const MAX_UNTRIMMED: u64 = 1024;

/// A clause with the same moves and the same errors, whose one long loop ends with the last move.
pub(crate) fn trimmed(clause: &Clause) -> Option<Clause> {
    let place = clause
        .steps
        .iter()
        .position(|step| step.variable().is_some())?;
    let (variable, source) = clause.loops().next()?;
    let is_rising_range = matches!(source.parts(), (Op::Call(Function::Range), [_, _, step]) if step.as_positive().is_some());
    if !is_rising_range && !matches!(source.op, Op::Call(Function::Primes | Function::Squares)) {
        return None;
    }
    let mut args = source.args.clone();
    let end = if is_rising_range {
        &mut args[1]
    } else {
        &mut args[0]
    };
    if *end.as_int()? <= MAX_UNTRIMMED.into() {
        return None;
    }

    let parts = clause.parts()?;
    let is_harmless = |step: &Step| matches!(step, Step::If(condition) if never_fails(condition));
    if !parts.iter().all(never_fails) || !clause.steps[place + 1..].iter().all(is_harmless) {
        return None;
    }
    let falling = |part: &Expr| {
        Linear::of(part)
            .split(variable.slot)
            .filter(|(factor, _)| *factor < 0)
    };
    let (factor, rest) = parts.iter().find_map(falling)?;

    let last = rest.to_expr().over(-factor);
    // A range stops before its end. The other lists stop at it, and have none below 0.
    let sooner = if is_rising_range {
        last.plus(1)
    } else {
        Expr::fold(Function::Max, vec![last, 0.into()])
    };
    *end = Expr::fold(Function::Min, vec![end.clone(), sooner]);
    let shorter = Expr::new(source.op.clone(), args, source.span.clone());
    let mut trimmed = clause.clone();
    trimmed.steps[place] = Step::For(variable.clone(), shorter);
    Some(trimmed)
}

/// Whether it is known to be defined for all integers, so that skipping it hides no error.
fn never_fails(expr: &Expr) -> bool {
    let own = match expr.view() {
        View::Binary {
            op: Binary::Mod | Binary::FloorDiv,
            right,
            ..
        } => right.as_positive().is_some(),
        View::Binary { op, .. } => {
            op.is_comparison() || matches!(op, Binary::Add | Binary::Sub | Binary::Mul)
        }
        View::Call { function, .. } => matches!(
            function,
            Function::IsPrime | Function::IsSquare | Function::Gcd
        ),
        View::Int(_)
        | View::Var(_)
        | View::Neg(_)
        | View::Not(_)
        | View::And(_)
        | View::Or(_)
        | View::If { .. } => true,
        View::In { .. }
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
        | View::SameItems { .. } => false,
    };
    own && expr.args.iter().all(never_fails)
}
