//! Arithmetic whose cost depends on the size of its operands: each step is counted, and refused if it cannot finish.
//! Callers check the mathematical domain.

use dashu_int::ops::{Gcd, SquareRoot};
use dashu_int::{IBig, UBig};

use super::{Int, Number, Sieve};
use crate::error::{Error, Result};
use crate::work::Meter;

/// The binary length of the largest number with `Number::MAX_DIGITS` digits.
const MAX_BITS: u64 = 33_219_281;

/// The greatest common divisor takes quadratic time and cannot be interrupted: this size takes about a second.
const MAX_GCD_BITS: u64 = 1 << 20;

pub(crate) struct Calculator<'a> {
    pub(crate) sieve: &'a Sieve,
    pub(crate) meter: &'a mut Meter,
}

impl<'a> Calculator<'a> {
    pub(crate) fn new(sieve: &'a Sieve, meter: &'a mut Meter) -> Self {
        Self { sieve, meter }
    }

    #[inline]
    pub(crate) fn tick(&mut self, cost: u64) -> Result<()> {
        self.meter.tick(cost)
    }

    /// Counts one multiplication or division with a result or operand of `bits`.
    fn tick_product(&mut self, bits: u64) -> Result<()> {
        let words = bits / 64 + 1;
        self.tick(40 + words * words.min(60 * u64::from(words.ilog2() + 1)))
    }

    /// Counts one pass over each operand.
    #[inline]
    pub(crate) fn tick_pass(&mut self, a: &Int, b: &Int) -> Result<()> {
        match (a, b) {
            (Int::Small(_), Int::Small(_)) => Ok(()),
            _ => self.tick(60 + (a.bits() + b.bits()) / 32),
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, a: &Int, b: &Int) -> Result<Int> {
        self.tick_pass(a, b)?;
        within_limit(a + b)
    }

    #[inline]
    pub(crate) fn multiply(&mut self, a: &Int, b: &Int) -> Result<Int> {
        let bits = a.bits() + b.bits();
        if bits > MAX_BITS + 1 {
            return Err(too_many_digits());
        }
        if a.small().is_some() || b.small().is_some() {
            self.tick_pass(a, b)
        } else {
            self.tick_product(bits)
        }?;
        within_limit(a * b)
    }

    #[inline]
    pub(crate) fn div_mod(&mut self, a: &Int, b: &Int) -> Result<(Int, Int)> {
        if b.is_zero() {
            return Err(Error::input("division by zero"));
        }
        if b.small().is_some() {
            self.tick_pass(a, b)
        } else {
            self.tick_product(2 * a.bits())
        }?;
        Ok(a.div_mod(b))
    }

    pub(crate) fn power(&mut self, base: &Int, exponent: &Int) -> Result<Int> {
        let small = || {
            base.small()?
                .checked_pow(exponent.small()?.try_into().ok()?)
        };
        if let Some(result) = small() {
            return Ok(result.into());
        }
        if base.bits() <= 1 {
            return Ok(if exponent.is_odd() {
                base.clone()
            } else {
                base.abs()
            });
        }
        let log = base.small().map_or((base.bits() - 1) as f64, |base| {
            (base.unsigned_abs() as f64).log2()
        });
        let exponent = exponent
            .to_usize()
            .filter(|&exponent| exponent as f64 * log <= MAX_BITS as f64);
        let exponent = exponent.ok_or_else(too_many_digits)?;
        self.tick_product((exponent as f64 * log) as u64)?;
        within_limit(base.to_big().pow(exponent).into())
    }

    pub(crate) fn shift_left(&mut self, value: &Int, places: &Int) -> Result<Int> {
        if value.is_zero() {
            return Ok(Int::ZERO);
        }
        let places = places
            .to_usize()
            .filter(|&places| places as u64 <= MAX_BITS)
            .ok_or_else(too_many_digits)?;
        match value.small() {
            Some(small) if value.bits() + (places as u64) < 63 => Ok((small << places).into()),
            _ => {
                self.tick(60 + (value.bits() + places as u64) / 32)?;
                within_limit((value.to_big() << places).into())
            }
        }
    }

    pub(crate) fn shift_right(&mut self, value: &Int, places: &Int) -> Result<Int> {
        self.tick_pass(value, places)?;
        let places = places
            .to_usize()
            .unwrap_or(usize::MAX)
            .min(value.bits() as usize);
        Ok(match value.small() {
            Some(small) => (small >> places.min(63)).into(),
            None => (value.to_big() >> places).into(),
        })
    }

    pub(crate) fn gcd(&mut self, a: &Int, b: &Int) -> Result<Int> {
        if let (Some(a), Some(b)) = (a.small(), b.small()) {
            self.tick(20)?;
            return Ok(gcd(a.unsigned_abs(), b.unsigned_abs()).into());
        }
        let bits = a.bits().min(b.bits());
        if bits > MAX_GCD_BITS {
            return Err(Error::limit("gcd is limited to numbers of 300,000 digits"));
        }
        self.tick_pass(a, b)?;
        self.tick(bits * bits / 1000)?;
        Ok(a.magnitude().gcd(b.magnitude()).into())
    }

    /// The largest r with `r ** degree <= value`.
    pub(crate) fn root(&mut self, degree: usize, value: &Int) -> Result<Int> {
        if let (2, Some(small)) = (degree, value.small()) {
            return Ok(small.isqrt().into());
        }
        self.tick_product(4 * value.bits())?;
        Ok(if degree == 2 {
            value.magnitude().sqrt()
        } else {
            value.magnitude().nth_root(degree)
        }
        .into())
    }

    pub(crate) fn ilog(&mut self, base: &Int, value: &Int) -> Result<u64> {
        match (base.small(), value.small()) {
            (Some(2), _) => Ok(value.bits() - 1),
            (Some(base), Some(value)) => Ok(value.ilog(base).into()),
            _ => {
                self.tick_product(value.bits())?;
                Ok(value.magnitude().ilog(&base.magnitude()) as u64)
            }
        }
    }

    /// How often `factor` divides `value`, and what is left.
    pub(crate) fn remove(&mut self, factor: &Int, value: &Int) -> Result<(u64, Int)> {
        match (factor.small(), value.small()) {
            (Some(2), Some(value)) => Ok((
                value.trailing_zeros().into(),
                (value >> value.trailing_zeros()).into(),
            )),
            (Some(factor), Some(mut value)) => {
                let mut count = 0;
                while value % factor == 0 {
                    value /= factor;
                    count += 1;
                }
                Ok((count, value.into()))
            }
            _ if !self.div_mod(value, factor)?.1.is_zero() => Ok((0, value.clone())),
            _ => {
                if *factor != Int::TWO {
                    self.tick_product(4 * value.bits())?;
                }
                let mut rest = value.magnitude();
                let count = rest.remove(&factor.magnitude()).unwrap_or(0);
                Ok((count as u64, rest.into()))
            }
        }
    }

    pub(crate) fn is_square(&mut self, value: &Int) -> Result<bool> {
        if value.is_negative() {
            return Ok(false);
        }
        let root = self.root(2, value)?;
        Ok(&root * &root == *value)
    }

    /// The digits in `base`, most significant first.
    pub(crate) fn digits(&mut self, value: &Int, base: &Int) -> Result<Vec<Int>> {
        let count = if value.is_zero() {
            1
        } else {
            self.ilog(base, value)? as usize + 1
        };
        self.meter
            .budget()
            .require_memory((count * size_of::<Int>()) as u128, "a list of digits")?;
        let mut digits = vec![Int::ZERO; count];
        self.write_digits(value.clone(), base, &mut digits)?;
        Ok(digits)
    }

    /// Halves a long number, since peeling off one digit at a time takes quadratic time.
    fn write_digits(&mut self, mut value: Int, base: &Int, digits: &mut [Int]) -> Result<()> {
        if value.small().is_some() || digits.len() <= 2 {
            for digit in digits.iter_mut().rev() {
                self.tick(5)?;
                (value, *digit) = self.div_mod(&value, base)?;
            }
            return Ok(());
        }
        let (high, low) = digits.split_at_mut(digits.len() / 2);
        let unit = self.power(base, &low.len().into())?;
        let (quotient, remainder) = self.div_mod(&value, &unit)?;
        self.write_digits(quotient, base, high)?;
        self.write_digits(remainder, base, low)
    }

    pub(crate) fn popcount(&mut self, value: &Int) -> Result<u64> {
        self.tick_pass(value, value)?;
        Ok(value.small().map_or_else(
            || value.magnitude().count_ones() as u64,
            |small| small.count_ones().into(),
        ))
    }
}

/// Stein's method, which needs no division.
#[inline(always)]
pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    b >>= b.trailing_zeros();
    while a != b {
        // Both differences have the same trailing zeros, so the count need not wait for the comparison.
        let shift = a.wrapping_sub(b).trailing_zeros();
        (a, b) = (a.abs_diff(b) >> shift, a.min(b));
    }
    a << twos
}

/// Of two positive numbers; `None` on overflow.
pub(crate) fn lcm(a: u64, b: u64) -> Option<u64> {
    (a / gcd(a, b)).checked_mul(b)
}

#[inline]
fn within_limit(value: Int) -> Result<Int> {
    let fits = |big: &IBig| {
        value.bits() < MAX_BITS
            || (value.bits() == MAX_BITS
                && big.clone() * big.signum() < UBig::from(10u8).pow(Number::MAX_DIGITS).into())
    };
    match &value {
        Int::Big(big) if !fits(big) => Err(too_many_digits()),
        _ => Ok(value),
    }
}

pub(super) fn too_many_digits() -> Error {
    Error::limit("the number has more than 10 million digits, which is the limit")
}
