//! Arithmetic whose cost depends on the size of its operands: each step is counted, and refused if it cannot finish.
//! Callers check the mathematical domain.

use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};

use super::{Int, Number, Sieve};
use crate::error::{Error, Result};
use crate::work::Meter;

/// The binary length of the largest number with `Number::MAX_DIGITS` digits.
pub(super) const MAX_BITS: u64 = 33_219_281;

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

    /// Counts one multiplication of numbers with these lengths.
    pub(super) fn tick_product(&mut self, first_bits: u64, second_bits: u64) -> Result<()> {
        self.tick(product_cost(first_bits, second_bits))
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
        if a.bits() + b.bits() > MAX_BITS + 1 {
            return Err(too_many_digits());
        }
        within_limit(self.unlimited_product(a, b)?)
    }

    /// Multiplies on the way to a result, where the limit on digits does not apply.
    #[inline]
    pub(super) fn unlimited_product(&mut self, a: &Int, b: &Int) -> Result<Int> {
        if a.small().is_some() || b.small().is_some() {
            self.tick_pass(a, b)?;
        } else {
            self.tick_product(a.bits(), b.bits())?;
        }
        Ok(a * b)
    }

    #[inline]
    pub(crate) fn div_mod(&mut self, a: &Int, b: &Int) -> Result<(Int, Int)> {
        if b.is_zero() {
            return Err(Error::input("division by zero"));
        }
        if b.small().is_some() {
            self.tick_pass(a, b)?;
        } else {
            // A division costs about as much as three products of the divisor and the quotient.
            let quotient_bits = a.bits().saturating_sub(b.bits());
            self.tick(3 * product_cost(b.bits(), quotient_bits))?;
        }
        Ok(a.div_mod(b))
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
        // One division brings the longer number down to the length of the shorter.
        self.tick(3 * product_cost(bits, a.bits().abs_diff(b.bits())))?;
        self.tick(bits * bits / 1000)?;
        Ok(a.magnitude().gcd(b.magnitude()).into())
    }

    /// Checks that a list of `count` numbers of up to `bits` fits, and counts the work of filling it.
    pub(super) fn require_list(&mut self, count: u128, bits: u64, what: &str) -> Result<()> {
        let bytes = count.saturating_mul(Int::bytes_for(bits).into());
        self.meter.budget().require_memory(bytes, what)?;
        self.tick(u64::try_from(bytes).unwrap_or(u64::MAX))
    }

    /// The digits in `base`, most significant first.
    pub(crate) fn digits(&mut self, value: &Int, base: &Int) -> Result<Vec<Int>> {
        let count = if value.is_zero() {
            1
        } else {
            self.ilog(base, value)? as usize + 1
        };
        self.require_list(count as u128, base.bits(), "a list of digits")?;
        let mut digits = vec![Int::ZERO; count];
        self.write_digits(value.clone(), base, &mut digits)?;
        Ok(digits)
    }

    /// Halves a long number, since peeling off one digit at a time takes quadratic time.
    fn write_digits(&mut self, mut value: Int, base: &Int, digits: &mut [Int]) -> Result<()> {
        if value.small().is_some() || digits.len() <= 2 {
            for digit in digits.iter_mut().rev() {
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

/// The cost is quadratic for short numbers, and nearly linear once fast multiplication sets in.
pub(super) fn product_cost(first_bits: u64, second_bits: u64) -> u64 {
    let words = (first_bits + second_bits) / 64 + 1;
    let shorter_words = first_bits.min(second_bits) / 64 + 1;
    let cost_of_a_word = (2 * shorter_words).min(60 * u64::from(words.ilog2() + 1));
    40 + words * cost_of_a_word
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
        let difference = a.abs_diff(b);
        b = a.min(b);
        a = difference >> shift;
    }
    a << twos
}

/// The least common multiple of two positive numbers, or `None` on overflow.
pub(crate) fn lcm(a: u64, b: u64) -> Option<u64> {
    (a / gcd(a, b)).checked_mul(b)
}

#[inline]
pub(super) fn within_limit(value: Int) -> Result<Int> {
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
