//! Values for positions of several numbers, kept in a box with a byte or two for each.
//!
//! The [engine](engine) finds a position's value, and keeps it in a [grid](grid). The public
//! [table](rows) asks it for one input after another.

mod engine;
mod grid;
mod rows;
mod slices;
mod source;

pub(crate) use engine::Engine;
pub use rows::{Row, TupleTable};
pub(crate) use slices::on_one_heap;
