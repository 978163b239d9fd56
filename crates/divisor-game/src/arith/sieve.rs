//! Smallest prime factors up to a bound, in one byte a number.

use std::sync::OnceLock;

use crate::error::Result;
use crate::work::Meter;

/// Odd numbers sieved at a time: they fill the level 1 cache.
const SEGMENT: usize = 1 << 14;

/// A lookup past this size misses every cache, and factoring directly costs little more.
const LARGEST: usize = 1 << 28;

#[derive(Debug)]
pub(crate) struct Sieve {
    /// At index i, the smallest prime factor of 2i + 1; 0 if that is prime.
    least: Vec<u16>,
    primes: OnceLock<Vec<u32>>,
}

impl Sieve {
    pub(crate) const fn new() -> Self {
        Self {
            least: Vec::new(),
            primes: OnceLock::new(),
        }
    }

    /// A sieve that covers nothing. Every answer is the same without one, only slower.
    pub(crate) fn none() -> &'static Self {
        static NONE: Sieve = Sieve::new();
        &NONE
    }

    /// Covers the numbers up to `last`, or as many as an eighth of the memory limit holds.
    pub(crate) fn grow(&mut self, last: usize, meter: &mut Meter) -> Result<()> {
        let allowed = usize::try_from(meter.budget().memory() / 8).unwrap_or(usize::MAX);
        let length = last.min(allowed).min(LARGEST) / 2 + 1;
        if length <= self.least.len() {
            return Ok(());
        }
        self.primes = OnceLock::new();
        self.least.reserve_exact(length - self.least.len());
        let odd_primes = (3..=(2 * length).isqrt())
            .step_by(2)
            .filter(|&p| machine_prime::is_prime(p as u64));
        let odd_primes: Vec<usize> = odd_primes.collect();
        while self.least.len() < length {
            let start = self.least.len();
            let end = length.min(start + SEGMENT);
            meter.tick(3 * (end - start) as u64)?;
            self.least.resize(end, 0);
            // Larger primes go first, so that the smallest is written last.
            for &p in odd_primes.iter().rev() {
                let square = p * p / 2;
                let first = square + start.saturating_sub(square).next_multiple_of(p);
                (first..end)
                    .step_by(p)
                    .for_each(|index| self.least[index] = p as u16);
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn covers(&self, n: u64) -> bool {
        n / 2 < self.least.len() as u64
    }

    /// `n` is covered and at least 2.
    #[inline]
    pub(crate) fn smallest_factor(&self, n: u32) -> u32 {
        match (n % 2, self.least[n as usize / 2]) {
            (0, _) => 2,
            (_, 0) => n,
            (_, p) => p.into(),
        }
    }

    #[inline]
    pub(crate) fn is_prime(&self, n: u64) -> bool {
        if self.covers(n) {
            n > 1 && u64::from(self.smallest_factor(n as u32)) == n
        } else {
            machine_prime::is_prime(n)
        }
    }

    /// The primes up to `last`, if it is covered.
    pub(crate) fn primes_to(&self, last: u64) -> Option<&[u32]> {
        let list = || {
            let odd = self
                .least
                .iter()
                .enumerate()
                .skip(1)
                .filter(|(_, least)| **least == 0);
            std::iter::once(2)
                .chain(odd.map(|(index, _)| 2 * index as u32 + 1))
                .collect()
        };
        let primes = self.covers(last).then(|| self.primes.get_or_init(list))?;
        Some(&primes[..primes.partition_point(|&p| u64::from(p) <= last)])
    }
}
