//! Evaluation: one value at a time with exact integers, which is the reference, or a column of machine integers at a
//! time, which gives up wherever the two could differ.

mod batch;
mod columns;
mod functions;
mod list;
mod plain;

pub(crate) use batch::{Batch, Frame};
pub(crate) use columns::Column;
pub(crate) use plain::Evaluator;

/// What a visitor returns: true to go on, false to stop the whole walk.
pub(crate) type Flow = crate::error::Result<bool>;
