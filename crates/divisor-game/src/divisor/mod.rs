//! The Divisor Game itself, solved four ways.
//!
//! A turn replaces n with n - x, where x divides n and 0 < x < n. A player who cannot move loses. [`parity`] is the answer;
//! [`dp`], [`memo`] and [`recursive`] are how one finds it.

mod calls;
mod cost;
mod method;
mod run;
mod solutions;

pub use method::Method;
pub use run::{Run, Visit};
pub use solutions::{dp, memo, parity, recursive};

/// The Grundy value of a heap, as a formula: the exponent of 2 in n (OEIS A007814).
pub(crate) const GRUNDY_LAW: &str = "valuation(2, n)";

/// The outcome of a heap from 1 on, as a formula.
pub(crate) const OUTCOME_LAW: &str = "n % 2 == 0";

#[cfg(test)]
mod tests;
