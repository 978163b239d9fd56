//! How much an expression can change when the heap grows by 1.
//!
//! Only the forms that settle it have a trend, and each of them is defined at every heap.

use crate::arith::Int;
use crate::error::Result;
use crate::rule::{Binary, Evaluator, Expr, Function, HEAP_SLOT, Op};
use crate::work::{Meter, allowance};

/// A root gains 2 only from k^2 - 1 to (k + 1)^2 or further, and a logarithm from b - 1 to b^2 or
/// further. So neither gains more than 1 while its argument gains at most this.
const SMALL_GAIN_OF_A_ROOT: Int = Int::Small(3);
const SMALL_GAIN_OF_A_LOGARITHM: Int = Int::Small(2);

/// A longer shift is not written out as a division.
const MAX_SHIFT: u64 = 62;

/// The numbers of a position, of which only the heap changes.
#[derive(Clone, Debug)]
pub(super) struct Numbers {
    pub(super) heap_slot: usize,
    /// The least value of the number in each slot.
    pub(super) least: Vec<i64>,
}

#[derive(Clone, Debug)]
pub(super) struct Trend {
    /// The value is never below this.
    pub(super) least: Option<Int>,
    /// From one heap to the next, the value gains at least this, which may be negative.
    pub(super) least_gain: Int,
    pub(super) most_gain: Int,
}

impl Trend {
    fn steady(least: Option<Int>) -> Self {
        Self {
            least,
            least_gain: Int::ZERO,
            most_gain: Int::ZERO,
        }
    }

    pub(super) fn never_falls(&self) -> bool {
        !self.least_gain.is_negative()
    }

    pub(super) fn is_at_least(&self, bound: i64) -> bool {
        self.least
            .as_ref()
            .is_some_and(|least| *least >= bound.into())
    }

    fn plus(&self, other: &Self) -> Self {
        let leasts = self.least.as_ref().zip(other.least.as_ref());
        Self {
            least: leasts.map(|(one, other)| one + other),
            least_gain: &self.least_gain + &other.least_gain,
            most_gain: &self.most_gain + &other.most_gain,
        }
    }

    fn times(&self, factor: &Int) -> Self {
        let one = &self.least_gain * factor;
        let other = &self.most_gain * factor;
        let least = self.least.as_ref().filter(|_| !factor.is_negative());
        Self {
            least: least.map(|least| least * factor),
            least_gain: one.clone().min(other.clone()),
            most_gain: one.max(other),
        }
    }

    fn over(&self, divisor: &Int) -> Self {
        let floor = |value: &Int| value.div_mod(divisor).0;
        Self {
            least: self.least.as_ref().map(floor),
            least_gain: floor(&self.least_gain),
            most_gain: -&floor(&-&self.most_gain),
        }
    }

    /// What holds of whichever of the two is chosen at each heap, if that is the smaller or the larger.
    fn or(self, other: Self) -> Self {
        let leasts = self.least.zip(other.least);
        Self {
            least: leasts.map(|(one, other)| one.min(other)),
            least_gain: self.least_gain.min(other.least_gain),
            most_gain: self.most_gain.max(other.most_gain),
        }
    }

    /// The trend of a root or a logarithm of this, which gains no more than its argument does.
    fn flattened(self, small_gain: Int) -> Option<Self> {
        self.never_falls().then(|| Self {
            least: Some(Int::ZERO),
            least_gain: Int::ZERO,
            most_gain: if self.most_gain <= small_gain {
                self.most_gain.min(Int::ONE)
            } else {
                self.most_gain
            },
        })
    }
}

impl Numbers {
    /// Heap 0 has no move whatever the rule says, so the rule is read from 1 on.
    pub(super) fn one_heap() -> Self {
        Self {
            heap_slot: HEAP_SLOT,
            least: vec![1],
        }
    }

    pub(super) fn trend(&self, expr: &Expr) -> Option<Trend> {
        if expr.is_constant() {
            return Some(Trend::steady(Some(constant(expr)?)));
        }
        if let Op::Var(variable) = &expr.op {
            let gain = Int::from(variable.slot == self.heap_slot);
            return Some(Trend {
                least: Some(Int::from(*self.least.get(variable.slot)?)),
                least_gain: gain.clone(),
                most_gain: gain,
            });
        }
        if let (Op::Neg, [operand]) = expr.parts() {
            Some(self.trend(operand)?.times(&Int::Small(-1)))
        } else if let (Op::Binary(op), [left, right]) = expr.parts() {
            self.of_operation(left, *op, right)
        } else if let (Op::Call(Function::Min | Function::Max), [list]) = expr.parts()
            && list.op == Op::List
        {
            let items = list.args.iter().map(|item| self.trend(item));
            items.reduce(|one, other| Some(one?.or(other?)))?
        } else if let (Op::Call(Function::Isqrt), [value]) = expr.parts() {
            let value = self.trend(value).filter(|value| value.is_at_least(0))?;
            value.flattened(SMALL_GAIN_OF_A_ROOT)
        } else if let (Op::Call(Function::Root), [degree, value]) = expr.parts() {
            self.of_root(degree, value)
        } else if let (Op::Call(Function::Ilog), [base, value]) = expr.parts() {
            self.least_of_parameter(base)
                .filter(|base| *base >= Int::TWO)?;
            let value = self.trend(value).filter(|value| value.is_at_least(1))?;
            value.flattened(SMALL_GAIN_OF_A_LOGARITHM)
        } else {
            None
        }
    }

    fn of_operation(&self, left: &Expr, op: Binary, right: &Expr) -> Option<Trend> {
        let first = self.trend(left)?;
        match op {
            Binary::Add => Some(first.plus(&self.trend(right)?)),
            Binary::Sub if right.is_constant() => {
                Some(first.plus(&Trend::steady(Some(-&constant(right)?))))
            }
            Binary::Sub => Some(first.plus(&self.trend(right)?.times(&Int::Small(-1)))),
            Binary::Mul if left.is_constant() => Some(self.trend(right)?.times(&constant(left)?)),
            Binary::Mul => Some(first.times(&constant(right)?)),
            Binary::FloorDiv | Binary::Shr => {
                let divisor = divisor(op, right)?;
                let least = self.least_of_parameter(&divisor).filter(Int::is_positive)?;
                let quotient = first.over(&least);
                // A larger divisor brings the value and its gains closer to 0.
                Some(if divisor.is_constant() {
                    quotient
                } else {
                    quotient.or(Trend::steady(Some(Int::ZERO)))
                })
            }
            Binary::ExactDiv
            | Binary::Mod
            | Binary::Pow
            | Binary::BitAnd
            | Binary::BitOr
            | Binary::Shl
            | Binary::Eq
            | Binary::Ne
            | Binary::Lt
            | Binary::Le
            | Binary::Gt
            | Binary::Ge => None,
        }
    }

    fn of_root(&self, degree: &Expr, value: &Expr) -> Option<Trend> {
        let degree = self.least_of_parameter(degree).filter(Int::is_positive)?;
        let value = self.trend(value)?;
        if value.is_at_least(0) {
            let may_be_first_root = degree == Int::ONE;
            return value.flattened(if may_be_first_root {
                Int::ONE
            } else {
                SMALL_GAIN_OF_A_ROOT
            });
        }
        // The root of any negative number is -1.
        Some(Trend {
            least: Some(Int::Small(-1)),
            ..value.flattened(Int::ONE)?
        })
    }

    /// The least value of an expression in which the heap does not occur.
    pub(super) fn least_of_parameter(&self, expr: &Expr) -> Option<Int> {
        self.trend(expr)
            .filter(|_| !expr.uses(self.heap_slot))?
            .least
    }

    pub(super) fn never_falls(&self, expr: &Expr) -> bool {
        self.trend(expr).is_some_and(|trend| trend.never_falls())
    }
}

/// What `//` or `>>` divides by, given its right side.
pub(super) fn divisor(op: Binary, right: &Expr) -> Option<Expr> {
    if op == Binary::FloorDiv {
        return Some(right.clone());
    }
    let places = constant(right)?
        .to_u64()
        .filter(|places| *places <= MAX_SHIFT)?;
    Some(Expr::int(1u64 << places))
}

pub(super) fn constant(expr: &Expr) -> Option<Int> {
    if let Some(value) = expr.as_int() {
        return Some(value.clone());
    }
    if !expr.is_constant() || expr.is_list() {
        return None;
    }
    let mut meter = Meter::with_allowance(allowance::CONSTANT_VALUE);
    Evaluator::without_sieve(&mut meter).number(expr).ok()
}

/// The last heap up to `end` at which `holds` is true. It must be true at `from`, and stay false once
/// it is false. The time is logarithmic in the distance from `from`.
pub(crate) fn last_where(
    from: &Int,
    end: &Int,
    mut holds: impl FnMut(&Int) -> Result<bool>,
) -> Result<Int> {
    let mut last = from.clone();
    let mut stride = Int::ONE;
    let mut is_widening = true;
    while !stride.is_zero() {
        let next = &last + &stride;
        if next <= *end && holds(&next)? {
            last = next;
        } else {
            is_widening = false;
        }
        stride = if is_widening {
            &stride * 2
        } else {
            stride.div_mod(&Int::TWO).0
        };
    }
    Ok(last)
}
