//! Answers for positions: who wins, by which moves, and how fast.

mod best;
mod by_quantity;
mod doubt;
mod exact;
mod heap_space;
mod moves;
pub(crate) mod nim;
mod position;
mod remoteness;
mod schedule;
mod solver;
mod values;

pub use moves::{Incomplete, Moves};
pub use position::Position;
pub use solver::{Answer, Solver};

#[cfg(test)]
mod tests;
