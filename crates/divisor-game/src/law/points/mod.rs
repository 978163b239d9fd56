//! Laws for games whose inputs are several numbers. The [`Oracle`] computes a box of inputs, [`guess`]
//! proposes formulas, [`prove`] proposes certificates, and [`search`] takes them in turn.

mod axes;
mod guess;
mod oracle;
pub(crate) mod prove;

pub(crate) use oracle::{Numbers, Oracle, Sample};
