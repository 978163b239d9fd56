//! Expressions together with their values at the training samples, so that a larger one takes one step to compute.

use crate::rule::{Binary, Expr, Function, Op};

/// Costs say how unlikely a piece is to be part of a law, roughly in bits. This is the cost of a variable.
pub(super) const VARIABLE_COST: usize = 2;

pub(super) fn constant_cost(constant: i64) -> usize {
    match constant.unsigned_abs() {
        0 => 0,
        1 | 2 => 1,
        larger => 1 + larger.ilog2() as usize,
    }
}

#[derive(Clone)]
pub(super) struct Term {
    pub(super) expr: Expr,
    pub(super) cost: usize,
    pub(super) values: Vec<i32>,
}

/// A way to make a term of two.
#[derive(Clone, Copy)]
pub(super) enum Join {
    Add,
    Subtract,
    Multiply,
    Quotient,
    Remainder,
    Min,
    Max,
    Gcd,
    Xor,
    And,
    Or,
}

/// A way to make a term of one.
#[derive(Clone, Copy)]
pub(super) enum Map {
    Abs,
    Twos,
    Log,
    Ones,
    Root,
    /// The greatest k for which 1 + 2 + ... + k is at most the number.
    TriangularRoot,
    /// The least power of 2 above the number.
    PowerAbove,
}

/// Each operation gives `None` if it is not defined at some sample, or its value there is too large.
impl Term {
    pub(super) fn join(&self, join: Join, other: &Self) -> Option<Self> {
        let (left, right) = (self.expr.clone(), other.expr.clone());
        let natural = |a: i32, b: i32, value| (a >= 0 && b >= 0).then_some(value);
        let (expr, values) = match join {
            Join::Add => (left + right, self.with(other, i32::checked_add)?),
            Join::Subtract => (left - right, self.with(other, i32::checked_sub)?),
            Join::Multiply => (left * right, self.with(other, i32::checked_mul)?),
            Join::Quotient => (
                left.binary(Binary::FloorDiv, right),
                self.with(other, |a, b| (b > 0).then(|| a.div_euclid(b)))?,
            ),
            Join::Remainder => (
                left % right,
                self.with(other, |a, b| (b > 0).then(|| a.rem_euclid(b)))?,
            ),
            Join::Min => (
                folded(Function::Min, left, right),
                self.with(other, |a, b| Some(a.min(b)))?,
            ),
            Join::Max => (
                folded(Function::Max, left, right),
                self.with(other, |a, b| Some(a.max(b)))?,
            ),
            Join::Gcd => (
                Expr::call(Function::Gcd, [left, right]),
                self.with(other, gcd)?,
            ),
            Join::Xor => (
                folded(Function::Xor, left, right),
                self.with(other, |a, b| natural(a, b, a ^ b))?,
            ),
            Join::And => (
                left.binary(Binary::BitAnd, right),
                self.with(other, |a, b| natural(a, b, a & b))?,
            ),
            Join::Or => (
                left.binary(Binary::BitOr, right),
                self.with(other, |a, b| natural(a, b, a | b))?,
            ),
        };
        // What is rare in laws, or hard to prove, is the second choice.
        let surcharge = match join {
            Join::Add | Join::Subtract | Join::Min | Join::Max => 0,
            Join::Multiply | Join::Quotient | Join::Remainder => {
                usize::from(!self.expr.is_constant() && !other.expr.is_constant())
            }
            Join::Xor => 1,
            Join::And | Join::Or => 4,
            Join::Gcd => 5,
        };
        let cost = self.cost + other.cost + 1 + surcharge;
        Some(Self { expr, cost, values })
    }

    pub(super) fn map(&self, map: Map) -> Option<Self> {
        let x = self.expr.clone();
        let call = |function, x| Expr::call(function, [x]);
        let binary = |function, x| Expr::call(function, [2.into(), x]);
        let each = |value: fn(i32) -> Option<i32>| self.with(self, |a, _| value(a));
        let (expr, cost, values) = match map {
            Map::Abs => (call(Function::Abs, x), 1, each(i32::checked_abs)?),
            Map::Twos => (
                binary(Function::Valuation, x),
                3,
                each(|a| (a > 0).then_some(a.trailing_zeros() as i32))?,
            ),
            Map::Log => (
                binary(Function::Ilog, x),
                4,
                each(|a| Some(a.checked_ilog2()? as i32))?,
            ),
            Map::Ones => (
                call(Function::Popcount, x),
                4,
                each(|a| (a >= 0).then_some(a.count_ones() as i32))?,
            ),
            Map::Root => (call(Function::Isqrt, x), 4, each(i32::checked_isqrt)?),
            Map::TriangularRoot => (
                call(Function::Isqrt, x.times(8).plus(1)).plus(-1).over(2),
                6,
                each(|a| Some(((a.checked_mul(8)? + 1).checked_isqrt()? - 1) / 2))?,
            ),
            Map::PowerAbove => (
                Expr::int(2).binary(Binary::Pow, binary(Function::Ilog, x).plus(1)),
                4,
                each(|a| 2i32.checked_pow(a.checked_ilog2()? + 1))?,
            ),
        };
        let cost = self.cost + cost;
        Some(Self { expr, cost, values })
    }

    /// A constant at the same samples.
    pub(super) fn constant(&self, constant: i64) -> Option<Self> {
        Some(Self {
            expr: Expr::int(constant),
            cost: constant_cost(constant),
            values: vec![constant.try_into().ok()?; self.values.len()],
        })
    }

    pub(super) fn join_constant(&self, join: Join, constant: i64) -> Option<Self> {
        self.join(join, &self.constant(constant)?)
    }

    pub(super) fn plus(&self, constant: i64) -> Option<Self> {
        match constant {
            0 => Some(self.clone()),
            1.. => self.join_constant(Join::Add, constant),
            _ => self.join_constant(Join::Subtract, -constant),
        }
    }

    pub(super) fn times(&self, factor: i64) -> Option<Self> {
        self.constant(factor)?.join(Join::Multiply, self)
    }

    pub(super) fn least(&self) -> i64 {
        self.values.iter().copied().min().unwrap_or(0).into()
    }

    pub(super) fn greatest(&self) -> i64 {
        self.values.iter().copied().max().unwrap_or(0).into()
    }

    #[inline]
    fn with(&self, other: &Self, value: impl Fn(i32, i32) -> Option<i32>) -> Option<Vec<i32>> {
        let mut values = self.values.clone();
        for (own, &other) in values.iter_mut().zip(&other.values) {
            *own = value(*own, other)?;
        }
        Some(values)
    }
}

/// `min(min(a, b), c)` is written `min(a, b, c)`.
fn folded(function: Function, mut left: Expr, right: Expr) -> Expr {
    let mut items = if left.op == Op::Call(function) && left.args[0].op == Op::List {
        left.args.swap_remove(0).args
    } else {
        vec![left]
    };
    items.push(right);
    Expr::fold(function, items)
}

fn gcd(mut a: i32, mut b: i32) -> Option<i32> {
    while b != 0 {
        (a, b) = (b, a.checked_rem(b)?);
    }
    a.checked_abs()
}
