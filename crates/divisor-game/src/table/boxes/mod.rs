//! Values for positions of several numbers, kept in a box with a byte or two for each.
//!
//! The [engine](engine) finds a position's value, and keeps it in a [grid](grid). The public
//! [table](rows) asks it for one input after another. The [filler](filler) computes a box in order, by
//! the [shapes](shapes) of the clauses; what it cannot do is left to a search.

mod affine;
mod engine;
mod filler;
mod grid;
mod line;
mod reach;
mod rows;
mod shapes;
mod sieve;
mod slices;
mod source;
mod visit;

pub(crate) use engine::Engine;
pub use rows::{Row, TupleTable};
pub(crate) use slices::on_one_heap;
pub(crate) use visit::visit_box;

#[cfg(test)]
mod tests;
