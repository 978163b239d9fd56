//! Games whose moves leave heaps that never fall as the heap grows.
//!
//! The [trend](trend) of an expression is read from its structure, and with it a clause becomes a
//! [sweep](sweep). Two methods rest on that, and neither needs a formula or a certificate: the
//! [`Recurrence`] of "take at most f(n)", and the [`Runs`] of equal values.

mod levels;
mod recurrence;
mod runs;
mod starts;
mod sweep;
#[cfg(test)]
mod tests;
mod trend;

pub(crate) use recurrence::Recurrence;
pub(crate) use runs::{Run, Runs};
pub(crate) use starts::Undo;
pub(crate) use trend::last_where;
