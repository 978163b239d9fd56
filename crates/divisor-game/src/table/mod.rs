//! Values for the heaps 0..=N, always computed from the rule.
//!
//! The [`Builder`] reads the shape of each clause, and lets a kernel compute the values in blocks.
//! Where a kernel declines, the builder turns to a plainer way.

mod batch;
mod boxes;
mod builder;
mod checkpoint;
mod decline;
mod kernel;
mod queries;
mod remoteness;
mod room;
mod rows;
pub(crate) mod shape;
mod store;
mod summary;
mod vector;

pub(crate) use boxes::{Engine, on_one_heap, visit_box};
pub use boxes::{Row, TupleTable};
pub(crate) use builder::Builder;
pub use checkpoint::Checkpoint;
pub use rows::Table;
pub(crate) use summary::Tally;
pub use summary::{Summary, ValueCount};

#[cfg(test)]
mod tests;
