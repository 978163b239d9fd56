//! From a table to a law: [`guess`] proposes formulas, [`prove`] proposes certificates for them, and
//! [`search`] takes the two in turn on a table that grows.

mod argue;
mod argument;
mod candidates;
mod constants;
mod corollary;
mod digits;
mod far;
mod guess;
mod model;
mod numerations;
mod period;
pub(crate) mod points;
pub(crate) mod prove;
mod recurrence;
mod report;
mod request;
mod search;
pub(crate) mod words;

pub use argument::{Argument, Case, Step};
pub use digits::Automaton;
pub(crate) use period::Period;
pub use recurrence::Recurrence;
pub use report::{Counterexample, Finding, Law, Periodicity, Verdict};
pub use request::LawSearch;
pub(crate) use search::RunningSearch;

#[cfg(test)]
mod tests;
