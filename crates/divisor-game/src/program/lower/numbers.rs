//! A rule's numbers and conditions, as typed values. In a rule a truth value is a number, and here it is not.

use super::bounds::Bounds;
use super::scope::{
    Bounded, Lowering, MAX_BITS, all, any, arithmetic, choose, compare, compare_with, not,
    too_large, untranslatable,
};
use crate::arith::Int;
use crate::error::Result;
use crate::program::tree::{Builtin, Comparison, Operator, Value};
use crate::rule::{Binary, Expr, Kind, View};

/// The largest shift that every language carries out on a 64-bit integer.
const MAX_SHIFT: i64 = 62;

impl Lowering<'_> {
    pub(super) fn truth(&mut self, expr: &Expr) -> Result<Value> {
        if let Some(truth) = self.own_truth(expr)? {
            return Ok(truth);
        }
        Ok(compare_with(self.number(expr)?.value, Comparison::Ne, 0))
    }

    /// The result is `None` for what is a number by nature.
    fn own_truth(&mut self, expr: &Expr) -> Result<Option<Value>> {
        Ok(Some(match expr.view() {
            View::Int(value) => Value::Bool(!value.is_zero()),
            View::Not(inner) => not(self.truth(inner)?),
            View::And(parts) => all(self.truths(parts)?),
            View::Or(parts) => any(self.truths(parts)?),
            View::If {
                condition,
                then,
                otherwise,
            } => choose(
                self.truth(condition)?,
                self.truth(then)?,
                self.truth(otherwise)?,
            ),
            View::Binary { op, left, right } => match comparison(op) {
                Some(op) => compare(self.number(left)?.value, op, self.number(right)?.value),
                None => return Ok(None),
            },
            View::In { item, list } => self.membership(item, list)?,
            View::Call { function, args } if function.kind() == Kind::Truth => {
                self.call(function, args)?.value
            }
            View::Fold { function, list } if function.kind() == Kind::TruthFold => {
                self.fold(function, list)?.value
            }
            View::SameItems { .. } => return Err(untranslatable("a comparison of lists")),
            View::Var(_)
            | View::Automaton(_)
            | View::Neg(_)
            | View::Call { .. }
            | View::Fold { .. }
            | View::Index { .. }
            | View::List(_)
            | View::Concat { .. }
            | View::Repeat { .. }
            | View::Each { .. }
            | View::When { .. }
            | View::Slice { .. }
            | View::Sorted(_)
            | View::Distinct(_) => return Ok(None),
        }))
    }

    fn truths(&mut self, exprs: &[Expr]) -> Result<Vec<Value>> {
        exprs.iter().map(|expr| self.truth(expr)).collect()
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Result<Bounded> {
        match expr.view() {
            View::Int(value) => self.bounded(Value::Int(value.clone()), Bounds::exactly(value)),
            View::Var(variable) => Ok(self.slot(variable.slot)),
            View::Neg(inner) => {
                let Bounded { value, bounds } = self.number(inner)?;
                self.bounded(
                    Value::Neg(value.into()),
                    Bounds::new(-&bounds.high, -&bounds.low),
                )
            }
            View::Binary { op, left, right } if !op.is_comparison() => {
                let left = self.number(left)?;
                let right = self.number(right)?;
                self.operation(left, op, right)
            }
            View::If {
                condition,
                then,
                otherwise,
            } => {
                let condition = self.truth(condition)?;
                Ok(chosen(
                    condition,
                    self.number(then)?,
                    self.number(otherwise)?,
                ))
            }
            View::And(parts) => self.deciding_operand(parts, Comparison::Eq),
            View::Or(parts) => self.deciding_operand(parts, Comparison::Ne),
            View::Call { function, args } if function.kind() == Kind::Number => {
                self.call(function, args)
            }
            View::Fold { function, list } if function.kind() == Kind::Fold => {
                self.fold(function, list)
            }
            View::Automaton(automaton) => self.automaton(automaton),
            View::Index { list, index } => self.item(list, index),
            View::Not(_)
            | View::Binary { .. }
            | View::In { .. }
            | View::Call { .. }
            | View::Fold { .. }
            | View::SameItems { .. } => {
                let truth = self
                    .own_truth(expr)?
                    .ok_or_else(|| untranslatable("a list in the place of a number"))?;
                Ok(Bounded {
                    value: Value::AsInt(truth.into()),
                    bounds: Bounds::new(0, 1),
                })
            }
            View::List(_)
            | View::Concat { .. }
            | View::Repeat { .. }
            | View::Each { .. }
            | View::When { .. }
            | View::Slice { .. }
            | View::Sorted(_)
            | View::Distinct(_) => Err(untranslatable("a list in the place of a number")),
        }
    }

    /// Python's `and` and `or` give the first operand that compares so with 0, or else the last.
    fn deciding_operand(&mut self, parts: &[Expr], decides: Comparison) -> Result<Bounded> {
        let first = self.number(&parts[0])?;
        if parts.len() == 1 {
            return Ok(first);
        }
        let condition = match &first.value {
            Value::AsInt(truth) if decides == Comparison::Ne => (**truth).clone(),
            Value::AsInt(truth) => not((**truth).clone()),
            value => compare_with(value.clone(), decides, 0),
        };
        Ok(chosen(
            condition,
            first,
            self.deciding_operand(&parts[1..], decides)?,
        ))
    }

    pub(super) fn operation(
        &mut self,
        left: Bounded,
        op: Binary,
        right: Bounded,
    ) -> Result<Bounded> {
        let a = &left.bounds;
        let b = &right.bounds;
        let are_natural = a.is_natural() && b.is_natural();
        let native = |op| arithmetic(left.value.clone(), op, right.value.clone());
        let helper = |function| Value::Call {
            function,
            args: vec![left.value.clone(), right.value.clone()],
        };
        if matches!(op, Binary::FloorDiv | Binary::ExactDiv | Binary::Mod) && b.size().is_zero() {
            return Err(untranslatable("a division by zero"));
        }
        match op {
            Binary::Add => self.sum(&left, &right),
            Binary::Sub => self.bounded(native(Operator::Sub), a.by_corners(b, |a, b| a - b)),
            Binary::Mul => self.bounded(native(Operator::Mul), a.by_corners(b, |a, b| a * b)),
            Binary::FloorDiv | Binary::ExactDiv => self.bounded(
                if are_natural {
                    native(Operator::Div)
                } else {
                    helper(Builtin::FloorDiv)
                },
                a.quotient(b),
            ),
            Binary::Mod => self.bounded(
                if are_natural {
                    native(Operator::Rem)
                } else {
                    helper(Builtin::FloorMod)
                },
                a.remainder(b),
            ),
            Binary::Pow
                if right.value == Value::Int(Int::TWO) && matches!(left.value, Value::Local(_)) =>
            {
                self.bounded(
                    arithmetic(left.value.clone(), Operator::Mul, left.value.clone()),
                    power(a, b)?,
                )
            }
            Binary::Pow => self.bounded(helper(Builtin::Power), power(a, b)?),
            Binary::BitAnd => self.bit_operation(&left, Operator::And, &right),
            Binary::BitOr => self.bit_operation(&left, Operator::Or, &right),
            Binary::Shl => {
                let factor = power(&Bounds::new(2, 2), b)?;
                let shifted = a.by_corners(&factor, |a, b| a * b);
                self.make_room(&factor)?;
                self.make_room_for_bits(&shifted.or(&factor));
                if a.is_natural() {
                    return self.bounded(native(Operator::Shl), shifted);
                }
                // C++17 does not define a left shift of a negative number.
                let factor = arithmetic(Value::Int(Int::ONE), Operator::Shl, right.value.clone());
                self.bounded(
                    arithmetic(left.value.clone(), Operator::Mul, factor),
                    shifted,
                )
            }
            Binary::Shr => self.shift_right(&left, &right),
            Binary::Eq | Binary::Ne | Binary::Lt | Binary::Le | Binary::Gt | Binary::Ge => {
                Err(untranslatable("a comparison in the place of an operation"))
            }
        }
    }

    /// A sum in which `x - 1 + 1` comes out as `x`.
    fn sum(&mut self, left: &Bounded, right: &Bounded) -> Result<Bounded> {
        let value = match (&left.value, &right.value) {
            (Value::Int(a), Value::Int(b)) => Value::Int(a + b),
            (
                Value::Arithmetic {
                    op: Operator::Sub,
                    left,
                    right: taken,
                },
                added,
            ) if **taken == *added => (**left).clone(),
            (a, b) => arithmetic(a.clone(), Operator::Add, b.clone()),
        };
        self.bounded(value, left.bounds.by_corners(&right.bounds, |a, b| a + b))
    }

    pub(super) fn bit_operation(
        &mut self,
        left: &Bounded,
        op: Operator,
        right: &Bounded,
    ) -> Result<Bounded> {
        let mut bounds = left.bounds.bitwise(&right.bounds);
        self.make_room_for_bits(&bounds);
        for mask in [&left.bounds, &right.bounds] {
            if op == Operator::And && mask.is_natural() {
                bounds = Bounds::new(0, bounds.high.min(mask.high.clone()));
            }
        }
        self.bounded(
            arithmetic(left.value.clone(), op, right.value.clone()),
            bounds,
        )
    }

    /// A shift past the length of a number leaves only its sign, so the shift is capped there.
    fn shift_right(&mut self, number: &Bounded, places: &Bounded) -> Result<Bounded> {
        let length = Int::from(number.bounds.size().bits());
        let mut shift = places.value.clone();
        if places.bounds.high > length {
            shift = Value::Call {
                function: Builtin::Min,
                args: vec![shift, Value::Int(length.clone())],
            };
        }
        if places.bounds.high.clone().min(length) > Int::from(MAX_SHIFT) {
            self.make_room(&Bounds::new(0, u64::MAX))?;
        }
        self.make_room_for_bits(&number.bounds);
        self.bounded(
            arithmetic(number.value.clone(), Operator::Shr, shift),
            number.bounds.or(&Bounds::new(0, 0)),
        )
    }
}

pub(super) fn chosen(condition: Value, then: Bounded, otherwise: Bounded) -> Bounded {
    Bounded {
        bounds: then.bounds.or(&otherwise.bounds),
        value: choose(condition, then.value, otherwise.value),
    }
}

pub(super) fn power(base: &Bounds, exponent: &Bounds) -> Result<Bounds> {
    let size = base.size().max(Int::ONE);
    let most = if size == Int::ONE {
        Some(1)
    } else {
        exponent.from(0).high.to_usize()
    };
    let most = most
        .filter(|&most| (most as u64).saturating_mul(size.bits() - 1) <= MAX_BITS)
        .ok_or_else(too_large)?;
    let largest = Int::from(size.to_big().pow(most));
    Ok(if base.low.is_positive() {
        Bounds::new(1, largest)
    } else {
        Bounds::of_size(largest, base.is_natural())
    })
}

fn comparison(op: Binary) -> Option<Comparison> {
    Some(match op {
        Binary::Eq => Comparison::Eq,
        Binary::Ne => Comparison::Ne,
        Binary::Lt => Comparison::Lt,
        Binary::Le => Comparison::Le,
        Binary::Gt => Comparison::Gt,
        Binary::Ge => Comparison::Ge,
        Binary::Add
        | Binary::Sub
        | Binary::Mul
        | Binary::FloorDiv
        | Binary::ExactDiv
        | Binary::Mod
        | Binary::Pow
        | Binary::BitAnd
        | Binary::BitOr
        | Binary::Shl
        | Binary::Shr => return None,
    })
}
