//! Powers and their inverses: roots, logarithms and valuations.
//!
//! Long numbers are handled one product or division at a time, so that the work is counted as it is
//! done, and can be stopped between any two steps.

use dashu_int::ops::SquareRoot;

use super::calculator::{Calculator, MAX_BITS, product_cost, too_many_digits, within_limit};
use super::int::Int;
use crate::error::Result;

/// Up to this length, a whole power or root is quick enough to be one step.
const MAX_ONE_STEP_BITS: u64 = 1 << 14;

impl Calculator<'_> {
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
        let log = match base.small() {
            Some(base) => (base.unsigned_abs() as f64).log2(),
            None => (base.bits() - 1) as f64,
        };
        let exponent = exponent
            .to_usize()
            .filter(|&exponent| exponent as f64 * log <= MAX_BITS as f64)
            .ok_or_else(too_many_digits)?;
        within_limit(self.unlimited_power(base, exponent)?)
    }

    fn unlimited_power(&mut self, base: &Int, exponent: usize) -> Result<Int> {
        let bits = base.bits() * exponent as u64;
        if bits <= MAX_ONE_STEP_BITS {
            self.tick_product(bits / 2, bits / 2)?;
            return Ok(base.to_big().pow(exponent).into());
        }
        // The base's factors of 2 need only a shift.
        let big = base.to_big();
        let twos = big.trailing_zeros().unwrap_or(0);
        let odd = Int::from(big >> twos);
        // A power whose last squaring is out of reach is refused before any of it is done.
        let half_bits = odd.bits().saturating_sub(1) * (exponent / 2) as u64;
        let last_squaring = product_cost(half_bits, half_bits);
        if last_squaring > self.meter.remaining().in_units() {
            self.tick(last_squaring)?;
        }
        let mut power = odd.clone();
        for place in (0..exponent.ilog2()).rev() {
            power = self.unlimited_product(&power, &power)?;
            if (exponent >> place) & 1 == 1 {
                power = self.unlimited_product(&power, &odd)?;
            }
        }
        self.tick(bits / 32)?;
        Ok((power.to_big() << (twos * exponent)).into())
    }

    /// The largest r with `r ** degree <= value`.
    pub(crate) fn root(&mut self, degree: usize, value: &Int) -> Result<Int> {
        if let (2, Some(small)) = (degree, value.small()) {
            return Ok(small.isqrt().into());
        }
        if value.bits() <= degree as u64 {
            return Ok(value.clone().min(Int::ONE));
        }
        if value.bits() <= MAX_ONE_STEP_BITS {
            self.tick_product(2 * value.bits(), 2 * value.bits())?;
            let root = match degree {
                2 => value.magnitude().sqrt(),
                _ => value.magnitude().nth_root(degree),
            };
            return Ok(root.into());
        }
        // Newton's method is quick only from a guess whose error is below 1 / degree.
        let root_bits = value.bits().div_ceil(degree as u64);
        if root_bits <= 2 * u64::from(degree.ilog2()) + 4 {
            self.root_bit_by_bit(degree, value, root_bits)
        } else {
            self.root_by_newton(degree, value, root_bits / 2)
        }
    }

    fn root_bit_by_bit(&mut self, degree: usize, value: &Int, root_bits: u64) -> Result<Int> {
        let mut root = Int::ZERO;
        for place in (0..root_bits).rev() {
            let larger = &root + (1i64 << place);
            if self.unlimited_power(&larger, degree)? <= *value {
                root = larger;
            }
        }
        Ok(root)
    }

    /// The root of the value's upper part gives all but the `low_bits`. Rounded up, it is a guess
    /// above the root, and from there each step falls until it reaches the root.
    fn root_by_newton(&mut self, degree: usize, value: &Int, low_bits: u64) -> Result<Int> {
        let upper_part = self.shift_right(value, &(low_bits * degree as u64).into())?;
        let upper_root = self.root(degree, &upper_part)?;
        let mut guess = Int::from((&upper_root + 1).to_big() << low_bits as usize);
        loop {
            let divisor = self.unlimited_power(&guess, degree - 1)?;
            let (quotient, _) = self.div_mod(value, &divisor)?;
            let total = &(&guess * (degree as i64 - 1)) + &quotient;
            let (mean, _) = self.div_mod(&total, &degree.into())?;
            if mean >= guess {
                return Ok(guess);
            }
            guess = mean;
        }
    }

    pub(crate) fn is_square(&mut self, value: &Int) -> Result<bool> {
        if value.is_negative() {
            return Ok(false);
        }
        let root = self.root(2, value)?;
        Ok(self.unlimited_product(&root, &root)? == *value)
    }

    /// The largest k with `base ** k <= value`.
    pub(crate) fn ilog(&mut self, base: &Int, value: &Int) -> Result<u64> {
        match (base.small(), value.small()) {
            (Some(2), _) => return Ok(value.bits() - 1),
            (Some(base), Some(value)) => return Ok(value.ilog(base).into()),
            _ => {}
        }
        // Rounding moves the estimate by far less than 1, so one less is never too large.
        let estimate = (log2(value) / log2(base)) as usize;
        let mut exponent = estimate.saturating_sub(1);
        let mut power = self.unlimited_power(base, exponent)?;
        loop {
            power = self.unlimited_product(&power, base)?;
            if power > *value {
                return Ok(exponent as u64);
            }
            exponent += 1;
        }
    }

    /// How often `factor` divides `value`, and what is left. The factor is at least 2, and the value
    /// is not 0.
    pub(crate) fn remove(&mut self, factor: &Int, value: &Int) -> Result<(u64, Int)> {
        match (factor.small(), value.small()) {
            (Some(2), Some(value)) => {
                let twos = value.trailing_zeros();
                Ok((twos.into(), (value >> twos).into()))
            }
            (Some(2), None) => {
                let twos = value.to_big().trailing_zeros().unwrap_or(0);
                Ok((twos as u64, self.shift_right(value, &twos.into())?))
            }
            (Some(factor), Some(mut value)) => {
                let mut count = 0;
                while value % factor == 0 {
                    value /= factor;
                    count += 1;
                }
                Ok((count, value.into()))
            }
            _ => self.remove_by_squares(factor, value),
        }
    }

    /// Removes the factor once, then its square as often as possible, and then perhaps once more.
    fn remove_by_squares(&mut self, factor: &Int, value: &Int) -> Result<(u64, Int)> {
        let Some(mut rest) = self.exact_quotient(value, factor)? else {
            return Ok((0, value.clone()));
        };
        let mut count = 1;
        if 2 * factor.bits() - 1 <= rest.bits() {
            let square = self.unlimited_product(factor, factor)?;
            let (squares, left) = self.remove(&square, &rest)?;
            count += 2 * squares;
            rest = left;
        }
        Ok(match self.exact_quotient(&rest, factor)? {
            Some(quotient) => (count + 1, quotient),
            None => (count, rest),
        })
    }

    fn exact_quotient(&mut self, value: &Int, divisor: &Int) -> Result<Option<Int>> {
        let (quotient, remainder) = self.div_mod(value, divisor)?;
        Ok(remainder.is_zero().then_some(quotient))
    }
}

/// The logarithm of a positive number, from its leading bits.
fn log2(value: &Int) -> f64 {
    let dropped_bits = value.bits().saturating_sub(63);
    let leading = value.to_big() >> dropped_bits as usize;
    leading.to_f64().value().log2() + dropped_bits as f64
}
