//! Laws for games whose inputs are several numbers. The [`Oracle`] computes a box of inputs, [`guess`]
//! proposes formulas, [`prove`] proposes certificates, and [`search`] takes them in turn.

mod axes;
mod counterexample;
mod golden;
mod guess;
mod oracle;
mod positions;
mod proposals;
pub(crate) mod prove;
mod request;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use oracle::{Numbers, Oracle, Sample};
pub(super) use request::Request;
pub(crate) use search::PointSearch;
