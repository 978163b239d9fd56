//! Exact signed integers that stay in a machine word while they fit.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Sub};
use std::sync::Arc;

use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, UBig};

/// A longer number is described in messages, and not written out.
const MAX_WRITTEN_BITS: u64 = 200;

/// `Big` never holds a value that fits `Small`, so derived equality and hashing are by value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Int {
    Small(i64),
    Big(Arc<IBig>),
}

impl Int {
    pub(crate) const ZERO: Self = Self::Small(0);
    pub(crate) const ONE: Self = Self::Small(1);
    pub(crate) const TWO: Self = Self::Small(2);

    #[inline]
    pub(crate) fn small(&self) -> Option<i64> {
        match self {
            Self::Small(value) => Some(*value),
            Self::Big(_) => None,
        }
    }

    #[inline]
    pub(crate) fn to_u64(&self) -> Option<u64> {
        match self {
            Self::Small(value) => u64::try_from(*value).ok(),
            Self::Big(value) => u64::try_from(&**value).ok(),
        }
    }

    #[inline]
    pub(crate) fn to_usize(&self) -> Option<usize> {
        self.small().and_then(|value| usize::try_from(value).ok())
    }

    pub(crate) fn to_big(&self) -> IBig {
        match self {
            Self::Small(value) => IBig::from(*value),
            Self::Big(value) => (**value).clone(),
        }
    }

    pub(crate) fn magnitude(&self) -> UBig {
        self.to_big().unsigned_abs()
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        matches!(self, Self::Small(0))
    }

    #[inline]
    pub(crate) fn is_negative(&self) -> bool {
        *self < Self::ZERO
    }

    #[inline]
    pub(crate) fn is_positive(&self) -> bool {
        *self > Self::ZERO
    }

    pub(crate) fn is_odd(&self) -> bool {
        match self {
            Self::Small(value) => value & 1 == 1,
            Self::Big(value) => value.trailing_zeros() == Some(0),
        }
    }

    /// The length of the magnitude in binary.
    #[inline]
    pub(crate) fn bits(&self) -> u64 {
        match self {
            Self::Small(value) => u64::from(64 - value.unsigned_abs().leading_zeros()),
            Self::Big(value) => value.bit_len() as u64,
        }
    }

    /// The memory of a number of this length, with its place in a list.
    pub(crate) fn bytes_for(bits: u64) -> u64 {
        const SHARED_HEADER: u64 = 48;
        let place = size_of::<Self>() as u64;
        if bits < 64 {
            place
        } else {
            place + SHARED_HEADER + bits / 8
        }
    }

    pub(crate) fn abs(&self) -> Self {
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    /// Python's `divmod`: the quotient rounds down and the remainder has the divisor's sign. The divisor is not 0.
    #[inline]
    pub(crate) fn div_mod(&self, divisor: &Self) -> (Self, Self) {
        let (quotient, remainder): (Self, Self) = match (self, divisor) {
            (Self::Small(a), Self::Small(b)) if *b > 0 => {
                return (a.div_euclid(*b).into(), a.rem_euclid(*b).into());
            }
            _ => {
                let (quotient, remainder) = self.to_big().div_rem(divisor.to_big());
                (quotient.into(), remainder.into())
            }
        };
        if !remainder.is_zero() && remainder.is_negative() != divisor.is_negative() {
            (&quotient - 1, &remainder + divisor)
        } else {
            (quotient, remainder)
        }
    }

    /// For messages: a long number is described, since writing it out is slow and helps nobody.
    pub(crate) fn brief(&self) -> String {
        if self.bits() <= MAX_WRITTEN_BITS {
            self.to_string()
        } else {
            format!("a number of about {} digits", self.rough_digits())
        }
    }

    /// "heap 12", or "a heap of about 101 digits".
    pub(crate) fn as_heap(&self) -> String {
        if self.bits() <= MAX_WRITTEN_BITS {
            format!("heap {self}")
        } else {
            format!("a heap of about {} digits", self.rough_digits())
        }
    }

    /// The number of decimal digits, or one more.
    pub(super) fn rough_digits(&self) -> u64 {
        (self.bits() as f64 * std::f64::consts::LOG10_2).ceil() as u64
    }
}

macro_rules! exact_operator {
    ($trait:ident, $method:ident, $small:expr) => {
        impl $trait for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: Self) -> Int {
                #[inline(never)]
                fn big(a: &Int, b: &Int) -> Int {
                    a.to_big().$method(b.to_big()).into()
                }
                match (self, other) {
                    (Int::Small(a), Int::Small(b)) => {
                        $small(*a, *b).map_or_else(|| big(self, other), Int::Small)
                    }
                    _ => big(self, other),
                }
            }
        }

        impl $trait<i64> for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: i64) -> Int {
                self.$method(&Int::Small(other))
            }
        }
    };
}

exact_operator!(Add, add, i64::checked_add);
exact_operator!(Sub, sub, i64::checked_sub);
exact_operator!(Mul, mul, i64::checked_mul);
exact_operator!(BitAnd, bitand, |a: i64, b: i64| Some(a & b));
exact_operator!(BitOr, bitor, |a: i64, b: i64| Some(a | b));
exact_operator!(BitXor, bitxor, |a: i64, b: i64| Some(a ^ b));

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(b),
            (Self::Big(a), Self::Big(b)) => a.cmp(b),
            (Self::Big(a), Self::Small(_)) => (**a).cmp(&IBig::ZERO),
            (Self::Small(_), Self::Big(b)) => IBig::ZERO.cmp(b),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<IBig> for Int {
    fn from(value: IBig) -> Self {
        i64::try_from(&value).map_or_else(|_| Self::Big(Arc::new(value)), Self::Small)
    }
}

impl From<UBig> for Int {
    fn from(value: UBig) -> Self {
        IBig::from(value).into()
    }
}

macro_rules! from_primitive {
    ($($source:ty),*) => {$(
        impl From<$source> for Int {
            #[inline]
            fn from(value: $source) -> Self {
                i64::try_from(value).map_or_else(|_| IBig::from(value).into(), Self::Small)
            }
        }
    )*};
}

from_primitive!(bool, i32, u32, i64, u64, usize, i128);

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(value) => value.fmt(f),
            Self::Big(value) => value.fmt(f),
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Default for Int {
    fn default() -> Self {
        Self::ZERO
    }
}

impl BitXor for Int {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        &self ^ &other
    }
}
