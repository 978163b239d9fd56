//! Smallest prime factors up to a bound, in one byte a number.

use std::sync::OnceLock;

use crate::error::Result;
use crate::work::{Meter, Reservation};

/// Odd numbers sieved at a time: they fill the level 1 cache.
const SEGMENT: usize = 1 << 14;

/// A lookup past this size misses every cache, and factoring directly costs little more.
const MAX_COVERED: usize = 1 << 28;

#[derive(Debug)]
pub(crate) struct Sieve {
    /// At index i, the smallest prime factor of 2i + 1; 0 if that is prime.
    least: Vec<u16>,
    primes: OnceLock<Vec<u32>>,
    memory: Option<Reservation>,
}

impl Sieve {
    pub(crate) const fn new() -> Self {
        Self {
            least: Vec::new(),
            primes: OnceLock::new(),
            memory: None,
        }
    }

    /// A sieve that covers nothing. Every answer is the same without one, only slower.
    pub(crate) fn none() -> &'static Self {
        static NONE: Sieve = Sieve::new();
        &NONE
    }

    /// Covers the numbers up to `last`, or fewer if memory is short: other work needs it more. The
    /// sieve stays within an eighth of the limit, and half of what the other work has left.
    pub(crate) fn grow(&mut self, last: usize, meter: &mut Meter) -> Result<()> {
        let budget = meter.budget();
        let memory = self.memory.get_or_insert_with(|| budget.reservation());
        let available = budget.free_memory() + memory.bytes();
        let allowed = (budget.memory() / 8).min(available / 2);
        let allowed = usize::try_from(allowed).unwrap_or(usize::MAX);
        let length = last.min(allowed).min(MAX_COVERED) / 2 + 1;
        if length <= self.least.len() || memory.resize(bytes_for(length), "a sieve").is_err() {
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
                for index in (first..end).step_by(p) {
                    self.least[index] = p as u16;
                }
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
            let mut primes = Vec::with_capacity(max_primes(2 * self.least.len()));
            primes.push(2);
            primes.extend(odd.map(|(index, _)| 2 * index as u32 + 1));
            primes
        };
        let primes = self.covers(last).then(|| self.primes.get_or_init(list))?;
        Some(&primes[..primes.partition_point(|&p| u64::from(p) <= last)])
    }
}

/// The memory of a sieve of `length` odd numbers, with the list of primes that may be asked of it.
fn bytes_for(length: usize) -> u128 {
    (length * size_of::<u16>() + max_primes(2 * length) * size_of::<u32>()) as u128
}

/// There are fewer than 1.26 n / ln n primes up to n, which is below 2 n / log2 n.
fn max_primes(last: usize) -> usize {
    2 * last / last.max(2).ilog2() as usize
}
