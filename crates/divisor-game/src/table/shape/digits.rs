//! Clauses that take a digit of the heap, or an amount that depends on one digit alone.

use crate::rule::{Clause, Expr, Function, HEAP_SLOT, Linear, Op, Step};

/// A larger base has too many digits to try each.
const MAX_BASE: i64 = 1 << 12;

/// Both formulas have the digit in the place of n.
#[derive(Clone, Debug)]
pub(in crate::table) struct DigitMoves {
    pub(in crate::table) base: usize,
    pub(in crate::table) condition: Expr,
    pub(in crate::table) amount: Expr,
}

impl DigitMoves {
    pub(super) fn recognise(clause: &Clause) -> Option<Self> {
        let [Step::For(digit, source), ..] = clause.steps.as_slice() else {
            return None;
        };
        let (Op::Call(Function::Digits), [number, base]) = source.parts() else {
            return None;
        };
        if !number.is_n() || clause.loops().count() > 1 || clause.result.is_list() {
            return None;
        }
        let base = base
            .as_small()
            .filter(|base| (2..=MAX_BASE).contains(base))?;
        let (1, rest) = Linear::of(&clause.result).split(HEAP_SLOT)? else {
            return None;
        };
        let of_digit = |expr: Expr| {
            expr.uses_only(digit.slot)
                .then(|| expr.substituted(digit.slot, &Expr::n()))
        };
        Some(Self {
            base: base as usize,
            condition: of_digit(Expr::all(clause.guards().cloned()))?,
            amount: of_digit(rest.negated().to_expr())?,
        })
    }
}
