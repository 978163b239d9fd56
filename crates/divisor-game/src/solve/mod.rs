//! Answers for positions: who wins, by which moves, and how fast.

mod best;
mod by_quantity;
mod doubt;
mod exact;
mod heap_space;
mod likely;
mod moves;
pub(crate) mod nim;
mod points;
mod remoteness;
mod schedule;
mod shortcuts;
mod solver;
mod sums;
mod tuple_solver;
mod valuer;
mod values;

pub use moves::{Incomplete, Moves};
pub use solver::Solver;
pub use sums::Answer;
pub use tuple_solver::TupleSolver;

#[cfg(test)]
mod tests;
