//! The least and the greatest value that a number of a program can take. They decide which integer type is
//! safe, and where a division needs no care for signs.

use crate::arith::Int;

#[derive(Clone, Debug)]
pub(super) struct Bounds {
    pub(super) low: Int,
    pub(super) high: Int,
}

impl Bounds {
    /// Bounds that cross belong to code that never runs, so any will do.
    pub(super) fn new(low: impl Into<Int>, high: impl Into<Int>) -> Self {
        let low = low.into();
        let high = high.into().max(low.clone());
        Self { low, high }
    }

    pub(super) fn exactly(value: &Int) -> Self {
        Self::new(value.clone(), value.clone())
    }

    /// From minus `size` to `size`, or from 0 if nothing can be negative.
    pub(super) fn of_size(size: Int, is_natural: bool) -> Self {
        Self::new(if is_natural { Int::ZERO } else { -&size }, size)
    }

    pub(super) fn is_natural(&self) -> bool {
        !self.low.is_negative()
    }

    /// The greatest distance from 0.
    pub(super) fn size(&self) -> Int {
        self.low.abs().max(self.high.abs())
    }

    /// The same, where anything below `least` would be an error of the rule.
    pub(super) fn from(&self, least: i64) -> Self {
        Self::new(self.low.clone().max(least.into()), self.high.clone())
    }

    pub(super) fn or(&self, other: &Self) -> Self {
        Self::new(
            self.low.clone().min(other.low.clone()),
            self.high.clone().max(other.high.clone()),
        )
    }

    /// The bounds of an operation that only rises or only falls with each operand.
    pub(super) fn by_corners(&self, other: &Self, operation: impl Fn(&Int, &Int) -> Int) -> Self {
        let corner = |a, b| Self::exactly(&operation(a, b));
        let at_low = corner(&self.low, &other.low).or(&corner(&self.low, &other.high));
        let at_high = corner(&self.high, &other.low).or(&corner(&self.high, &other.high));
        at_low.or(&at_high)
    }

    pub(super) fn quotient(&self, divisor: &Self) -> Self {
        if divisor.is_natural() {
            self.by_corners(&divisor.from(1), |a, b| a.div_mod(b).0)
        } else {
            Self::of_size(self.size(), false)
        }
    }

    pub(super) fn remainder(&self, divisor: &Self) -> Self {
        let below_the_divisor = Self::of_size(&divisor.size() - 1, divisor.is_natural());
        if self.is_natural() && divisor.is_natural() {
            Self::new(0, below_the_divisor.high.min(self.high.clone()))
        } else {
            below_the_divisor
        }
    }

    /// No bit operator makes a number longer than its operands.
    pub(super) fn bitwise(&self, other: &Self) -> Self {
        let bits = self.size().max(other.size()).bits();
        let power = Int::from(Int::ONE.to_big() << bits as usize);
        if self.is_natural() && other.is_natural() {
            Self::new(0, &power - 1)
        } else {
            Self::new(-&power, &power - 1)
        }
    }
}
