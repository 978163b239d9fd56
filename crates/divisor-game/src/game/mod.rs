//! A game, and the values of its positions as their definitions give them.

mod basis;
mod catalog;
mod definition;
mod moves;
mod octal;
mod options;
mod reference;
pub(crate) mod search;
mod value;

pub use basis::Basis;
pub use catalog::BuiltIn;
pub use definition::Game;
pub use moves::Move;
pub(crate) use moves::heaps_of;
pub(crate) use options::Options;
pub(crate) use reference::{ReferenceTable, value_by_definition};
pub(crate) use search::PositionSearch;
pub use value::Quantity;
pub(crate) use value::{Convention, Nimber, Outcome};

#[cfg(test)]
mod tests;
