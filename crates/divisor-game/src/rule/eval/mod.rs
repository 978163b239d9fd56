//! Evaluation of one value at a time, with exact integers. It is the reference for all faster code.

mod charge;
mod flow;
mod fold;
pub(crate) mod functions;
mod list;
mod plain;
mod reorder;

pub(crate) use flow::Flow;
pub(crate) use plain::Evaluator;
