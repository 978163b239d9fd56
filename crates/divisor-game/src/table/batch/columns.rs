//! Arithmetic on columns of machine integers. An operation that would overflow or fail in any row returns `None`.

use std::ops::{Deref, Range, RangeInclusive};
use std::rc::Rc;

use super::bounds::Bounds;
use super::buffer::Buffer;
use crate::rule::Binary;
use crate::table::vector::{Level, vectorised};

/// One value for each row of a frame. What does not depend on the innermost loop stays `Same`, and costs nothing.
#[derive(Clone, Debug)]
pub(in crate::table) enum Column {
    Same(i64),
    Each(Rc<Values>),
}

/// The values of a column that may differ from row to row.
#[derive(Debug)]
pub(in crate::table) struct Values {
    buffer: Buffer,
    bounds: Bounds,
}

impl Deref for Values {
    type Target = [i64];

    #[inline(always)]
    fn deref(&self) -> &[i64] {
        &self.buffer
    }
}

impl From<Vec<i64>> for Column {
    fn from(values: Vec<i64>) -> Self {
        let bits = values.iter().fold(0, |bits, value| bits | value);
        Self::within(Bounds::ANY.narrowed_by(bits), values.into())
    }
}

/// Numbers below this multiply without overflow, and divide by a multiplication.
const SMALL: u64 = 1 << 31;

impl Column {
    fn within(bounds: Bounds, buffer: Buffer) -> Self {
        debug_assert!(
            buffer
                .iter()
                .all(|value| (bounds.least..=bounds.greatest).contains(value))
        );
        match bounds.only_value() {
            Some(value) => Self::Same(value),
            None => Self::Each(Rc::new(Values { buffer, bounds })),
        }
    }

    /// The column that has `value(row)` in each row.
    #[inline(always)]
    pub(super) fn from_fn(rows: usize, level: Level, value: impl Fn(usize) -> i64) -> Self {
        let mut buffer = Buffer::to_overwrite(rows);
        let bits = vectorised!(level, {
            let mut bits = 0;
            for (row, slot) in buffer.iter_mut().enumerate() {
                *slot = value(row);
                bits |= *slot;
            }
            bits
        });
        Self::within(Bounds::ANY.narrowed_by(bits), buffer)
    }

    /// The column that counts through some numbers, of which there is at least one.
    pub(super) fn counting(numbers: Range<usize>) -> Self {
        let bounds = Bounds::new(numbers.start as i64, numbers.end as i64 - 1);
        let mut buffer = Buffer::to_overwrite(numbers.len());
        for (slot, number) in buffer.iter_mut().zip(numbers) {
            *slot = number as i64;
        }
        Self::within(bounds, buffer)
    }

    #[inline(always)]
    pub(in crate::table) fn at(&self, row: usize) -> i64 {
        match self {
            Self::Same(value) => *value,
            Self::Each(values) => values[row],
        }
    }

    pub(in crate::table) fn to_vec(&self, rows: usize) -> Vec<i64> {
        match self {
            Self::Same(value) => vec![*value; rows],
            Self::Each(values) => values.to_vec(),
        }
    }

    pub(in crate::table) fn bounds(&self) -> Bounds {
        match self {
            Self::Same(value) => Bounds::new(*value, *value),
            Self::Each(values) => values.bounds,
        }
    }

    /// Whether the two are known to be one column, without a look at their values.
    pub(super) fn is(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Each(own), Self::Each(others)) if Rc::ptr_eq(own, others))
    }

    /// `Same` if all the values are equal, as the logarithms of neighbouring heaps are.
    pub(super) fn collapsed(self) -> Self {
        match &self {
            Self::Each(values)
                if let [first, .., last] = values[..]
                    && first == last
                    && values.iter().fold(0, |bits, value| bits | (value ^ first)) == 0 =>
            {
                Self::Same(first)
            }
            _ => self,
        }
    }

    /// The least value and the greatest.
    pub(super) fn span(&self) -> RangeInclusive<i64> {
        let first = self.at(0);
        let Self::Each(values) = self else {
            return first..=first;
        };
        let least = values.iter().copied().fold(first, i64::min);
        least..=values.iter().copied().fold(first, i64::max)
    }

    pub(super) fn gathered(&self, rows: &[u32]) -> Self {
        let Self::Each(values) = self else {
            return self.clone();
        };
        let bounds = values.bounds;
        let values: &[i64] = values;
        let mut buffer = Buffer::to_overwrite(rows.len());
        let mut bits = 0;
        for (slot, &row) in buffer.iter_mut().zip(rows) {
            *slot = values[row as usize];
            bits |= *slot;
        }
        Self::within(bounds.narrowed_by(bits), buffer)
    }

    /// Whether every value is in `0..limit`. The answer is exact if the limit is a power of two, since
    /// the bounds take in the bits of all the values.
    pub(in crate::table) fn is_below(&self, limit: u64) -> bool {
        self.bounds().are_below(limit)
    }

    /// `op` returns a result, and a flag that is negative if the result is wrong. Flags are ORed, not branched on,
    /// so that the loop vectorises.
    #[inline(always)]
    pub(super) fn zip(
        &self,
        other: &Self,
        level: Level,
        op: impl Fn(i64, i64) -> (i64, i64) + Copy,
    ) -> Option<Self> {
        /// What a pass has ORed together.
        struct Filled {
            bits: i64,
            flags: i64,
        }
        #[inline(always)]
        fn fill(out: &mut [i64], results: impl Iterator<Item = (i64, i64)>) -> Filled {
            let mut filled = Filled { bits: 0, flags: 0 };
            for (slot, (value, flag)) in out.iter_mut().zip(results) {
                *slot = value;
                filled.bits |= value;
                filled.flags |= flag;
            }
            filled
        }
        let mut out = match (self, other) {
            (Self::Same(a), Self::Same(b)) => {
                return Some(op(*a, *b))
                    .filter(|r| r.1 >= 0)
                    .map(|r| Self::Same(r.0));
            }
            (Self::Each(values), _) | (_, Self::Each(values)) => Buffer::to_overwrite(values.len()),
        };
        let filled = vectorised!(
            level,
            match (self, other) {
                (Self::Each(a), Self::Each(b)) =>
                    fill(&mut out, a.iter().zip(b.iter()).map(|(&a, &b)| op(a, b))),
                (Self::Each(a), &Self::Same(b)) => fill(&mut out, a.iter().map(|&a| op(a, b))),
                (&Self::Same(a), Self::Each(b)) => fill(&mut out, b.iter().map(|&b| op(a, b))),
                (Self::Same(_), Self::Same(_)) => unreachable!("that has no rows to fill"),
            }
        );
        (filled.flags >= 0).then(|| Self::within(Bounds::ANY.narrowed_by(filled.bits), out))
    }

    /// The value of `then` in the rows where this column is not 0, and of `otherwise` in the others.
    pub(super) fn chosen(&self, then: &Self, otherwise: &Self, level: Level) -> Self {
        let kept = |column: &Self, wanted: bool| match column {
            Self::Same(0) => Some(Self::Same(0)),
            _ => column.zip(self, level, move |value, truth| {
                (if (truth != 0) == wanted { value } else { 0 }, 0)
            }),
        };
        let joined = match (kept(then, true), kept(otherwise, false)) {
            (Some(Self::Same(0)), only) | (only, Some(Self::Same(0))) => only,
            (then, otherwise) => then
                .zip(otherwise)
                .and_then(|(then, otherwise)| then.binary(Binary::BitOr, &otherwise, level)),
        };
        joined.expect("none of these operations can fail")
    }

    pub(in crate::table) fn binary(&self, op: Binary, other: &Self, level: Level) -> Option<Self> {
        let foreseen = match (self, other) {
            (Self::Same(_), Self::Same(_)) => None,
            _ => self.bounds().after(op, other.bounds()),
        };
        if let Some(value) = foreseen.and_then(Bounds::only_value) {
            return Some(Self::Same(value));
        }
        let mut column = self.computed(op, other, level)?;
        if let Some(foreseen) = foreseen
            && let Self::Each(values) = &mut column
            && let Some(values) = Rc::get_mut(values)
        {
            values.bounds = values.bounds.and(foreseen);
        }
        Some(column)
    }

    fn computed(&self, op: Binary, other: &Self, level: Level) -> Option<Self> {
        let checked = |result: Option<i64>| result.map_or((0, -1), |value| (value, 0));
        let small = |column: &Self| column.is_below(SMALL);
        match op {
            Binary::Add => self.zip(other, level, |a, b| {
                let sum = a.wrapping_add(b);
                (sum, (a ^ sum) & (b ^ sum))
            }),
            Binary::Sub => self.zip(other, level, |a, b| {
                let difference = a.wrapping_sub(b);
                (difference, (a ^ b) & (a ^ difference))
            }),
            Binary::Mul if small(self) && small(other) => {
                self.zip(other, level, |a, b| (narrow_product(a, b), 0))
            }
            Binary::Mul => self.zip(other, level, |a, b| checked(a.checked_mul(b))),
            Binary::FloorDiv | Binary::Mod
                if matches!(other, Self::Same(1..)) && small(self) && small(other) =>
            {
                // Granlund and Montgomery: below 2^31, a rounded-up 32-bit reciprocal gives the exact quotient.
                let shift = 31 + (other.at(0) as u64).next_power_of_two().ilog2();
                let reciprocal = ((1u64 << shift) / other.at(0) as u64 + 1) as i64;
                let quotient = move |a: i64| (narrow_product(a, reciprocal) as u64 >> shift) as i64;
                match op {
                    Binary::FloorDiv => self.zip(other, level, move |a, _| (quotient(a), 0)),
                    _ => self.zip(other, level, move |a, b| {
                        (a.wrapping_sub(narrow_product(quotient(a), b)), 0)
                    }),
                }
            }
            Binary::FloorDiv if small(self) && small(other) => {
                self.zip(other, level, |a, b| (narrow_quotient(a, b), b - 1))
            }
            Binary::Mod if small(self) && small(other) => self.zip(other, level, |a, b| {
                (
                    a.wrapping_sub(narrow_product(narrow_quotient(a, b), b)),
                    b - 1,
                )
            }),
            Binary::FloorDiv => self.zip(other, level, |a, b| {
                checked((b > 0).then(|| a.div_euclid(b)))
            }),
            Binary::Mod => self.zip(other, level, |a, b| {
                checked((b > 0).then(|| a.rem_euclid(b)))
            }),
            Binary::ExactDiv => self.zip(other, level, |a, b| {
                checked((b > 0 && a % b == 0).then(|| a / b))
            }),
            Binary::Pow if matches!(self, Self::Same(2)) => {
                Self::Same(1).binary(Binary::Shl, other, level)
            }
            Binary::Pow if matches!(other, Self::Same(2)) => self.binary(Binary::Mul, self, level),
            Binary::Pow => self.zip(other, level, |a, b| {
                checked(b.try_into().ok().and_then(|b| a.checked_pow(b)))
            }),
            Binary::Shl if small(self) && other.is_below(32) => {
                self.zip(other, level, |a, b| (a << (b & 31), 0))
            }
            Binary::Shl => self.zip(other, level, |a, b| {
                checked(
                    (0..63)
                        .contains(&b)
                        .then(|| a.checked_mul(1 << b))
                        .flatten(),
                )
            }),
            Binary::Shr => self.zip(other, level, |a, b| (a >> b.clamp(0, 63), b)),
            Binary::BitAnd => self.zip(other, level, |a, b| (a & b, 0)),
            Binary::BitOr => self.zip(other, level, |a, b| (a | b, 0)),
            Binary::Eq => self.zip(other, level, |a, b| ((a == b).into(), 0)),
            Binary::Ne => self.zip(other, level, |a, b| ((a != b).into(), 0)),
            Binary::Lt => self.zip(other, level, |a, b| ((a < b).into(), 0)),
            Binary::Le => self.zip(other, level, |a, b| ((a <= b).into(), 0)),
            Binary::Gt => other.computed(Binary::Lt, self, level),
            Binary::Ge => other.computed(Binary::Le, self, level),
        }
    }

    /// The gcd of each value with one number, given its prime powers. Both are below 2^32. A multiple of an odd q is
    /// a number that the inverse of q, modulo 2^32, maps to at most 2^32 / q; that test vectorises, and Euclid does not.
    pub(super) fn gcd_with(values: &[i64], factors: &[(u64, u32)], level: Level) -> Self {
        let values: Vec<u32> = values.iter().map(|&value| value as u32).collect();
        let twos = factors
            .first()
            .filter(|(prime, _)| *prime == 2)
            .map_or(1, |(_, exponent)| 1u32 << exponent);
        let mut common: Vec<u32> = values
            .iter()
            .map(|value| (value | twos) & (value | twos).wrapping_neg())
            .collect();
        for &(prime, exponent) in factors.iter().filter(|(prime, _)| *prime != 2) {
            for power in (1..=exponent).map(|e| prime.pow(e) as u32) {
                // Each of Newton's steps doubles the correct bits, from three.
                let inverse = (0..4).fold(power, |x, _| {
                    x.wrapping_mul(2u32.wrapping_sub(power.wrapping_mul(x)))
                });
                let largest = u32::MAX / power;
                vectorised!(
                    level,
                    for (common, value) in common.iter_mut().zip(&values) {
                        *common *= if value.wrapping_mul(inverse) <= largest {
                            prime as u32
                        } else {
                            1
                        };
                    }
                );
            }
        }
        common.into_iter().map(i64::from).collect::<Vec<_>>().into()
    }
}

/// The quotient of two numbers below 2^31, by floating point, since integers have no vector division.
/// It is meaningless if `b` is 0.
#[inline(always)]
fn narrow_quotient(a: i64, b: i64) -> i64 {
    /// Adding this rounds a number to the nearest integer, which then stands in the lowest bits.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    let exact = f64::from(a as i32) / f64::from(b as i32);
    let nearest = i64::from((exact + ROUNDER).to_bits() as u32);
    nearest - i64::from(narrow_product(nearest, b) > a)
}

/// Of two numbers below 2^32, written so that it compiles to one vector instruction.
#[inline(always)]
fn narrow_product(a: i64, b: i64) -> i64 {
    (u64::from(a as u32) * u64::from(b as u32)) as i64
}
