//! Counting primes without listing them.

use super::calculator::Calculator;
use super::int::Int;
use crate::error::{Error, Result};

impl Calculator<'_> {
    /// How many primes there are up to `n`, in O(n^(3/4)) by Legendre's recurrence over the values n / k.
    pub(crate) fn prime_pi(&mut self, n: &Int) -> Result<u64> {
        let n = n
            .to_u64()
            .filter(|&n| n <= 1 << 53)
            .ok_or_else(|| Error::limit("primes can only be counted up to 2^53"))?;
        if let Some(primes) = self.sieve.primes_to(n) {
            return Ok(primes.len() as u64);
        }
        if n < 2 {
            return Ok(0);
        }
        let root = n.isqrt();
        let _memory = self
            .meter
            .budget()
            .reserve(16 * u128::from(root), "counting primes")?;
        self.tick(10 * root)?;
        // Of the numbers from 2 that no prime has struck out so far, `low[k]` counts those up to k,
        // and `high[k]` those up to n / k.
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
}
