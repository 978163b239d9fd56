//! Primality and factors. Every answer is certain: a number that only looks prime is proved prime, or refused.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::Gcd;
use smallvec::SmallVec;

use super::{Calculator, Int};
use crate::error::{Error, Result};

/// Primes with their exponents, ascending.
pub(crate) type Factors = SmallVec<[(Int, u64); 8]>;

const WITNESSES: [u8; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

/// No composite this short passes Miller-Rabin for all of `WITNESSES` (Sorenson and Webster: the first is 3.3e24).
const CERTAIN_BITS: u64 = 81;

/// One modular power of this size takes about a second, and cannot be interrupted.
const MAX_PRIMALITY_BITS: u64 = 16_384;

const TRIAL_DIVISORS: u64 = 1 << 10;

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
        let (mut factors, mut rest) = (Factors::new(), n.clone());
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
            pairs
                .into_iter()
                .for_each(|(prime, exponent)| visit(prime, exponent.into()));
            return Ok(());
        }
        let mut rest = n as u32;
        if rest.is_multiple_of(2) {
            visit(2, rest.trailing_zeros());
            rest >>= rest.trailing_zeros();
        }
        while rest > 1 {
            let (prime, mut exponent) = (self.sieve.smallest_factor(rest), 0);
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

    /// `n` is at least 1. Ascending.
    pub(crate) fn divisors(&mut self, n: &Int) -> Result<Vec<Int>> {
        let factors = self.factors(n)?;
        let count = factors.iter().fold(1u128, |count, (_, exponent)| {
            count.saturating_mul(u128::from(*exponent) + 1)
        });
        let each = size_of::<Int>() as u128
            + if n.small().is_some() {
                0
            } else {
                48 + u128::from(n.bits() / 16)
            };
        self.meter
            .budget()
            .require_memory(count.saturating_mul(each), "a list of divisors")?;
        self.tick(u64::try_from(count * each).unwrap_or(u64::MAX))?;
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

    /// How many primes there are up to `n`, in O(n^(3/4)) by Legendre's recurrence over the values n / k.
    pub(crate) fn prime_pi(&mut self, n: &Int) -> Result<u64> {
        let n = n
            .to_u64()
            .filter(|&n| n <= 1 << 53)
            .ok_or_else(|| Error::limit("primes are counted up to 2^53"))?;
        if let Some(primes) = self.sieve.primes_to(n) {
            return Ok(primes.len() as u64);
        }
        if n < 2 {
            return Ok(0);
        }
        let root = n.isqrt();
        self.meter
            .budget()
            .require_memory(16 * u128::from(root), "counting primes")?;
        self.tick(10 * root)?;
        // The numbers from 2 that no prime so far has struck out: up to k, and up to n / k.
        let mut low: Vec<u64> = (0..=root).map(|k| k.saturating_sub(1)).collect();
        let mut high: Vec<u64> = (0..=root).map(|k| n / k.max(1) - 1).collect();
        for p in 2..=root {
            let smaller_primes = low[p as usize - 1];
            if low[p as usize] == smaller_primes {
                continue;
            }
            let affected = root.min(n / (p * p));
            self.tick(3 * (affected + root.saturating_sub(p * p)))?;
            for k in 1..=affected {
                let quotient = if k * p <= root {
                    high[(k * p) as usize]
                } else {
                    low[(n / (k * p)) as usize]
                };
                high[k as usize] -= quotient - smaller_primes;
            }
            for k in (p * p..=root).rev() {
                low[k as usize] -= low[(k / p) as usize] - smaller_primes;
            }
        }
        Ok(high[1])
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

    /// Of a composite above `u64`. The result is checked by division, so nothing rests on how it was found.
    fn proper_factor(&mut self, n: &Int) -> Result<Int> {
        for degree in (2..=n.bits() / u64::from(TRIAL_DIVISORS.ilog2()))
            .filter(|&k| machine_prime::is_prime(k))
        {
            let root = self.root(degree as usize, n)?;
            if self.power(&root, &degree.into())? == *n {
                return Ok(root);
            }
        }
        let found = match self.pollard_rho(n)? {
            None => self.quadratic_sieve(n)?,
            found => found,
        };
        let proper =
            |factor: &Int| Int::ONE < *factor && factor < n && n.div_mod(factor).1.is_zero();
        found
            .filter(proper)
            .ok_or_else(|| Error::limit(format!("{} is too hard to factor", n.brief())))
    }

    /// A short run, which finds factors of up to about ten digits.
    fn pollard_rho(&mut self, n: &Int) -> Result<Option<Int>> {
        const BATCH: u64 = 16;
        let (modulus, words) = (n.magnitude(), n.bits() / 64 + 1);
        let ring = ConstDivisor::new(modulus.clone());
        let one = ring.reduce(1u8);
        let (mut slow, mut fast) = (ring.reduce(2u8), ring.reduce(2u8));
        for _ in 0..1 << 12 {
            self.tick(BATCH * (200 + 8 * words * words))?;
            let mut product = one.clone();
            for _ in 0..BATCH {
                slow = slow.sqr() + &one;
                fast = (fast.sqr() + &one).sqr() + &one;
                product *= &slow - &fast;
            }
            let common = product.residue().gcd(&modulus);
            if !common.is_one() {
                return Ok((common != modulus).then(|| common.into()));
            }
        }
        Ok(None)
    }

    #[cfg(all(feature = "quadratic-sieve", not(target_family = "wasm")))]
    fn quadratic_sieve(&mut self, n: &Int) -> Result<Option<Int>> {
        use rusqsieve::{FactorConfig, Natural, Parallelism, ProgressAction};
        const MAX_BITS: u64 = 256;
        let Some(natural) = (n.bits() <= MAX_BITS)
            .then(|| n.to_string().parse::<Natural>().ok())
            .flatten()
        else {
            return Ok(None);
        };
        // The time doubles about every ten bits. It is charged first, so that a hopeless attempt never starts.
        self.tick(5_000_000 << (n.bits().saturating_sub(100) / 10))?;
        let Some(one_thread) = Parallelism::threads(1) else {
            return Ok(None);
        };
        let config = FactorConfig::default().with_parallelism(one_thread);
        let (budget, mut stopped) = (self.meter.budget(), false);
        let progress = crate::Progress {
            task: "factoring",
            done: 0,
            total: None,
        };
        let found = rusqsieve::factor_with_progress(natural, config, |_| {
            stopped |= !budget.keep_going(&progress);
            if stopped {
                ProgressAction::Cancel
            } else {
                ProgressAction::Continue
            }
        });
        if stopped {
            return Err(Error::cancelled());
        }
        Ok(found
            .ok()
            .and_then(|factors| {
                factors
                    .expanded()
                    .next()?
                    .to_string()
                    .parse::<dashu_int::UBig>()
                    .ok()
            })
            .map(Int::from))
    }

    #[cfg(not(all(feature = "quadratic-sieve", not(target_family = "wasm"))))]
    fn quadratic_sieve(&mut self, _: &Int) -> Result<Option<Int>> {
        Ok(None)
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
        let (twos, odd) = self.remove(&Int::TWO, &(n - &Int::ONE))?;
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
        let order = n - &Int::ONE;
        let unproved = || {
            Error::limit(format!(
                "{} is probably prime, but too large to prove so",
                n.brief()
            ))
        };
        let factors = self.factors(&order).map_err(|error| {
            if error.is_interruption() {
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
