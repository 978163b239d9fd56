//! The first heap at which a limit reaches a level, found by undoing the limit's operations.

use super::trend::{Numbers, constant, divisor};
use crate::arith::Int;
use crate::rule::{Binary, Expr, Function, Linear, Op};

/// One step from the least value that an expression must have to the least that its operand must have.
#[derive(Clone, Debug)]
pub(crate) enum Undo {
    Add(i64),
    Multiply(Expr),
    /// It divides, and rounds up.
    Divide(i64),
    RaiseTo(Expr),
    PowerOf(Expr),
}

/// For every level from 1, the limit is at least that level exactly from the heap that these steps give.
#[derive(Clone, Debug)]
pub(crate) struct Starts {
    pub(crate) steps: Vec<Undo>,
    /// Whether that heap is never below the level.
    pub(crate) is_past_the_level: bool,
}

impl Starts {
    /// The `limit` must have a trend, and gain at most 1 from each heap to the next.
    pub(super) fn of(limit: &Expr, numbers: &Numbers) -> Option<Self> {
        let mut steps = Vec::new();
        // What the steps so far give for level 1, at the least.
        let mut least = Int::ONE;
        let mut rest = limit.clone();
        while !rest.is_variable(numbers.heap_slot) {
            let (undone, operand) = outermost(&rest)?;
            for step in undone {
                least = step.least_result(&least, numbers)?;
                steps.push(step);
            }
            rest = operand;
        }
        // Without a division, each level starts later than the one before.
        let divides = steps.iter().any(|step| matches!(step, Undo::Divide(_)));
        Some(Self {
            steps,
            is_past_the_level: least.is_positive() && !divides,
        })
    }

    pub(super) fn at(&self, level: Expr) -> Expr {
        self.steps
            .iter()
            .fold(level, |value, step| step.applied(value))
    }

    /// If the starts are a polynomial P with whole coefficients, then P(s) - P(s - 1) - 1 is the same
    /// modulo every s as it is for s = 0. This is that number.
    pub(super) fn drift(&self) -> Option<Expr> {
        let is_polynomial = self.steps.iter().all(|step| match step {
            Undo::Add(_) | Undo::Multiply(_) | Undo::RaiseTo(_) => true,
            Undo::Divide(_) | Undo::PowerOf(_) => false,
        });
        if !is_polynomial || !self.is_past_the_level {
            return None;
        }
        let drift = self.at(Expr::int(0)) - self.at(Expr::int(-1)) - 1;
        Some(constant(&drift).map_or_else(|| Linear::of(&drift).to_expr(), Expr::int))
    }
}

/// The steps that undo the last operation of `expr`, and its operand.
fn outermost(expr: &Expr) -> Option<(Vec<Undo>, Expr)> {
    let sum = Linear::of(expr);
    if let [(whole, times), (quotient, -1)] = sum.terms.as_slice()
        && let (Op::Binary(Binary::FloorDiv), [dividend, right]) = quotient.parts()
        && let Some(divisor @ 1..) = right.as_small()
    {
        // Taking x // d is adding (d - 1 - x) // d.
        let rest = whole.clone().times(*times).plus(sum.constant);
        let operand = (rest.times(divisor) - dividend.clone()).plus(divisor - 1);
        return Some((vec![Undo::Multiply(right.clone())], operand));
    }
    let [(term, factor @ 1..)] = sum.terms.as_slice() else {
        return None;
    };
    if *factor > 1 || sum.constant != 0 || term != expr {
        let added = (sum.constant != 0).then_some(Undo::Add(-sum.constant));
        let divided = (*factor > 1).then_some(Undo::Divide(*factor));
        return Some((added.into_iter().chain(divided).collect(), term.clone()));
    }
    let (step, operand) =
        if let (Op::Binary(op @ (Binary::FloorDiv | Binary::Shr)), [operand, right]) = expr.parts()
        {
            (Undo::Multiply(divisor(*op, right)?), operand)
        } else if let (Op::Call(Function::Isqrt), [operand]) = expr.parts() {
            (Undo::RaiseTo(Expr::int(2)), operand)
        } else if let (Op::Call(Function::Root), [degree, operand]) = expr.parts() {
            (Undo::RaiseTo(degree.clone()), operand)
        } else if let (Op::Call(Function::Ilog), [base, operand]) = expr.parts() {
            (Undo::PowerOf(base.clone()), operand)
        } else {
            return None;
        };
    Some((vec![step], operand.clone()))
}

impl Undo {
    /// The least that it gives for a value of at least `least`, or `None` if it may not apply to one.
    fn least_result(&self, least: &Int, numbers: &Numbers) -> Option<Int> {
        match self {
            Self::Add(amount) => Some(least + *amount),
            Self::Divide(divisor) => Some((least + (divisor - 1)).div_mod(&Int::from(*divisor)).0),
            Self::Multiply(_) | Self::RaiseTo(_) | Self::PowerOf(_) if least.is_negative() => None,
            Self::Multiply(factor) => Some(least * &numbers.least_of_parameter(factor)?),
            Self::RaiseTo(_) => Some(least.clone()),
            Self::PowerOf(_) => Some(least + 1),
        }
    }

    fn applied(&self, value: Expr) -> Expr {
        match (self, value.as_small()) {
            (Self::Multiply(_) | Self::RaiseTo(_), Some(0)) => value,
            (Self::RaiseTo(degree), Some(-1)) => Expr::int(1) - (degree.clone() % 2).times(2),
            (Self::Add(amount), _) => value.plus(*amount),
            (Self::Multiply(factor), _) => factor.clone() * value,
            (Self::Divide(divisor), _) => value.plus(divisor - 1).over(*divisor),
            (Self::RaiseTo(degree), _) => value.binary(Binary::Pow, degree.clone()),
            (Self::PowerOf(base), _) => base.clone().binary(Binary::Pow, value),
        }
    }
}
