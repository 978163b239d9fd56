//! Numbers of any size, primes, factors and sieves. Knows no game.

mod calculator;
mod factor;
mod int;
mod notation;
mod number;
mod powers;
mod prime_count;
mod sieve;
mod splitting;
mod zeckendorf;

pub(crate) use calculator::{Calculator, gcd, lcm};
pub(crate) use int::Int;
pub use number::Number;
pub(crate) use sieve::Sieve;

#[cfg(test)]
mod tests;
