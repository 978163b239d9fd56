//! Evaluation of one value at a time, with exact integers. It is the reference for all faster code.

pub(crate) mod functions;
mod list;
mod plain;

pub(crate) use plain::Evaluator;

/// What a visitor returns: true to go on, false to stop the whole walk.
pub(crate) type Flow = crate::error::Result<bool>;
