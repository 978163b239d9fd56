//! Primality and factors. Every answer is certain: a number that only looks prime is proved prime, or refused.

use dashu_int::fast_div::ConstDivisor;
use smallvec::SmallVec;

use super::calculator::Calculator;
use super::int::Int;
use super::splitting::TRIAL_DIVISORS;
use crate::error::{Error, Result, Topic};

/// Primes with their exponents, ascending.
pub(crate) type Factors = SmallVec<[(Int, u64); 8]>;

const WITNESSES: [u8; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

/// No composite this short passes Miller-Rabin for all of `WITNESSES` (Sorenson and Webster: the first is 3.3e24).
const CERTAIN_BITS: u64 = 81;

/// One modular power of this size takes about a second, and cannot be interrupted.
const MAX_PRIMALITY_BITS: u64 = 16_384;

impl Calculator<'_> {
    pub(crate) fn is_prime(&mut self, n: &Int) -> Result<bool> {
        if let Some(word) = n.to_u64() {
            self.tick(if self.sieve.covers(word) { 5 } else { 60 })?;
            return Ok(self.sieve.is_prime(word));
        }
        if n.is_negative() || self.small_factor(n)?.is_some() || !self.passes_miller_rabin(n)? {
            return Ok(false);
        }
        if n.bits() <= CERTAIN_BITS {
            Ok(true)
        } else {
            self.passes_lucas(n)
        }
    }

    /// `n` is at least 1.
    pub(crate) fn factors(&mut self, n: &Int) -> Result<Factors> {
        if let Some(word) = n.to_u64() {
            let mut factors = Factors::new();
            self.word_factors(word, |prime, exponent| {
                factors.push((prime.into(), exponent.into()))
            })?;
            return Ok(factors);
        }
        let mut factors = Factors::new();
        let mut rest = n.clone();
        while rest != Int::ONE {
            let prime = self.some_prime_factor(&rest)?;
            let (exponent, left) = self.remove(&prime, &rest)?;
            factors.push((prime, exponent));
            rest = left;
        }
        factors.sort();
        Ok(factors)
    }

    /// Visits each prime factor of `n`, which is at least 1, with its exponent, in ascending order.
    #[inline]
    pub(crate) fn word_factors(&mut self, n: u64, mut visit: impl FnMut(u64, u32)) -> Result<()> {
        if n > 1 && !self.sieve.covers(n) {
            // Pollard's rho takes about the fourth root of n.
            self.tick(300 + (2 << (n.ilog2() / 4)))?;
            let found = machine_factor::factorize(n);
            let mut pairs: SmallVec<[_; 16]> = found
                .factors
                .into_iter()
                .zip(found.powers)
                .take(found.len)
                .collect();
            pairs.sort_unstable();
            for (prime, exponent) in pairs {
                visit(prime, exponent.into());
            }
            return Ok(());
        }
        let mut rest = n as u32;
        if rest.is_multiple_of(2) {
            visit(2, rest.trailing_zeros());
            rest >>= rest.trailing_zeros();
        }
        while rest > 1 {
            let prime = self.sieve.smallest_factor(rest);
            let mut exponent = 0;
            while rest.is_multiple_of(prime) {
                rest /= prime;
                exponent += 1;
            }
            visit(prime.into(), exponent);
        }
        self.tick(30)
    }

    /// `n` is at least 2. A small factor is found without factoring the rest.
    pub(crate) fn smallest_factor(&mut self, n: &Int) -> Result<Int> {
        match n.to_u64() {
            Some(word) if self.sieve.covers(word) => {
                return Ok(self.sieve.smallest_factor(word as u32).into());
            }
            Some(_) => {}
            None => {
                if let Some(prime) = self.small_factor(n)? {
                    return Ok(prime);
                }
            }
        }
        Ok(self.factors(n)?.swap_remove(0).0)
    }

    /// The divisors of `n`, which is at least 1, in ascending order.
    pub(crate) fn divisors(&mut self, n: &Int) -> Result<Vec<Int>> {
        let factors = self.factors(n)?;
        let count = factors.iter().fold(1u128, |count, (_, exponent)| {
            count.saturating_mul(u128::from(*exponent) + 1)
        });
        // Divisors pair up with their cofactors, so on average they are half as long as n.
        let bits = if n.small().is_some() {
            n.bits()
        } else {
            (n.bits() / 2).max(64)
        };
        self.require_list(count, bits, "a list of divisors")?;
        let mut divisors = Vec::with_capacity(count as usize);
        divisors.push(Int::ONE);
        for (prime, exponent) in &factors {
            for index in 0..divisors.len() * *exponent as usize {
                divisors.push(self.multiply(&divisors[index], prime)?);
            }
        }
        divisors.sort_unstable();
        Ok(divisors)
    }

    /// The smallest prime factor of a number above `u64`, if it is among the trial divisors.
    fn small_factor(&mut self, n: &Int) -> Result<Option<Int>> {
        for prime in (2..TRIAL_DIVISORS)
            .filter(|&k| machine_prime::is_prime(k))
            .map(Int::from)
        {
            if self.div_mod(n, &prime)?.1.is_zero() {
                return Ok(Some(prime));
            }
        }
        Ok(None)
    }

    fn some_prime_factor(&mut self, n: &Int) -> Result<Int> {
        let mut n = n.clone();
        while n.to_u64().is_none() {
            if let Some(prime) = self.small_factor(&n)? {
                return Ok(prime);
            }
            if self.is_prime(&n)? {
                return Ok(n);
            }
            n = self.proper_factor(&n)?;
        }
        self.smallest_factor(&n)
    }

    fn tick_modular_power(&mut self, n: &Int) -> Result<()> {
        if n.bits() > MAX_PRIMALITY_BITS {
            return Err(Error::limit(format!(
                "{} is too large to factor or to test for primality",
                n.brief()
            )));
        }
        self.tick(n.bits() * (20 + (n.bits() / 64 + 1).pow(2)))
    }

    fn passes_miller_rabin(&mut self, n: &Int) -> Result<bool> {
        let (twos, odd) = self.remove(&Int::TWO, &(n - 1))?;
        let ring = ConstDivisor::new(n.magnitude());
        let one = ring.reduce(1u8);
        let minus_one = -one.clone();
        for witness in WITNESSES {
            self.tick_modular_power(n)?;
            let first = ring.reduce(witness).pow(&odd.magnitude());
            let mut squares =
                std::iter::successors(Some(first.clone()), |x| Some(x.sqr())).take(twos as usize);
            if first != one && !squares.any(|x| x == minus_one) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// n is prime if, for each prime q dividing n - 1, some a has a^(n-1) = 1 but a^((n-1)/q) != 1, modulo n.
    fn passes_lucas(&mut self, n: &Int) -> Result<bool> {
        let order = n - 1;
        let unproved = || {
            Error::limit(format!(
                "{} is probably prime, but it is too large for that to be proved",
                n.brief()
            ))
        };
        let factors = self.factors(&order).map_err(|error| {
            if error.is_interruption() || error.topic() == Some(&Topic::Memory) {
                error
            } else {
                unproved()
            }
        })?;
        let ring = ConstDivisor::new(n.magnitude());
        let one = ring.reduce(1u8);
        'primes: for (prime, _) in factors {
            for base in 2..1000u32 {
                self.tick_modular_power(n)?;
                let partial = ring.reduce(base).pow(&order.div_mod(&prime).0.magnitude());
                if partial.pow(&prime.magnitude()) != one {
                    return Ok(false);
                }
                if partial != one {
                    continue 'primes;
                }
            }
            return Err(unproved());
        }
        Ok(true)
    }
}
