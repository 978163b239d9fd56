//! A game, and the values of its positions as their definitions give them.

mod basis;
mod catalog;
mod definition;
mod inputs;
mod layout;
mod moves;
mod octal;
mod options;
#[cfg(test)]
mod plain_search;
mod position;
mod reference;
pub(crate) mod search;
mod tuple;
mod value;

pub use basis::Basis;
pub use catalog::BuiltIn;
pub use definition::Game;
pub(crate) use inputs::Admission;
pub(crate) use layout::{Count, Item};
pub use layout::{Layout, LayoutReader};
pub use moves::Move;
pub(crate) use options::Options;
#[cfg(test)]
pub(crate) use plain_search::PlainSearch;
pub use position::Position;
pub(crate) use reference::{ReferenceTable, value_by_definition};
pub(crate) use search::PositionSearch;
pub(crate) use tuple::Outward;
pub use tuple::Tuple;
pub use value::Quantity;
pub(crate) use value::{Convention, Nimber, Outcome};

#[cfg(test)]
mod tests;
