//! The quantity in which all work is counted.

use std::ops::{Add, AddAssign, Div, Mul, Sub};

/// An amount of counted work. One unit is about a nanosecond on one core, but the count is the same
/// on every machine and for any number of threads, so the decisions that rest on it are too.
///
/// Its arithmetic saturates: an amount that is too large to count is [`Work::UNLIMITED`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work(u64);

impl Work {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const UNLIMITED: Self = Self(u64::MAX);

    pub(crate) const fn units(units: u64) -> Self {
        Self(units)
    }

    /// A million units, which take about a millisecond.
    pub(crate) const fn millions(millions: u64) -> Self {
        Self(millions * 1_000_000)
    }

    pub(crate) const fn in_units(self) -> u64 {
        self.0
    }
}

impl Add for Work {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Work {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Work {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Work {
    type Output = Self;

    fn mul(self, factor: u64) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

impl Div<u64> for Work {
    type Output = Self;

    fn div(self, divisor: u64) -> Self {
        Self(self.0 / divisor)
    }
}
