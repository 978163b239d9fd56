//! Finding some proper factor of a long composite number.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::Gcd;

use super::calculator::Calculator;
use super::int::Int;
use crate::error::{Error, Result};

/// Factors below this are found by trial division, before any method here is tried.
pub(super) const TRIAL_DIVISORS: u64 = 1 << 10;

impl Calculator<'_> {
    /// `n` is a composite above `u64`. The result is checked by division, so nothing rests on how it was found.
    pub(super) fn proper_factor(&mut self, n: &Int) -> Result<Int> {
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
        let modulus = n.magnitude();
        let words = n.bits() / 64 + 1;
        let ring = ConstDivisor::new(modulus.clone());
        let one = ring.reduce(1u8);
        let mut slow = ring.reduce(2u8);
        let mut fast = slow.clone();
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
        if n.bits() > MAX_BITS {
            return Ok(None);
        }
        let Ok(natural) = n.to_string().parse::<Natural>() else {
            return Ok(None);
        };
        // The time doubles about every ten bits. It is charged first, so that a hopeless attempt never starts.
        self.tick(5_000_000 << (n.bits().saturating_sub(100) / 10))?;
        let Some(one_thread) = Parallelism::threads(1) else {
            return Ok(None);
        };
        let config = FactorConfig::default().with_parallelism(one_thread);
        let budget = self.meter.budget();
        // This is a little above the peaks that were measured from 100 to 220 bits.
        let bytes = (6 << 20) << (n.bits().saturating_sub(100) / 30);
        let _memory = budget.reserve(bytes, "the quadratic sieve")?;
        let mut stopped = false;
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
}
