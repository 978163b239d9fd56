//! From a rule or a law to the tree of a program. This is done once, whatever the language.

mod automaton;
mod bounds;
mod calls;
mod folds;
mod inputs;
mod lists;
mod moves;
mod numbers;
mod positions;
mod scope;
mod shortcuts;
mod solver;

pub(super) use inputs::{Inputs, start_of, starting_extents};
pub(super) use moves::every_move_meets;
pub(super) use positions::{closed_box, packed};
pub(super) use scope::Extent;
pub(super) use solver::{Lowered, Source, Verdict, lower};
