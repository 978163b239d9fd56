//! From a rule or a law to the tree of a program. This is done once, whatever the language.

mod bounds;
mod calls;
mod folds;
mod lists;
mod moves;
mod numbers;
mod scope;
mod solver;

pub(super) use moves::every_move_meets;
pub(super) use solver::{Lowered, Source, Verdict, lower};
