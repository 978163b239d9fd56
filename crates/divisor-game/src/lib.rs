//! Solves the Divisor Game, and any game played on a number.

mod arith;
mod budget;
pub mod divisor;
mod error;
mod meter;
mod rule;
mod table;
mod vector;

pub use arith::Number;
pub use budget::{Budget, Progress};
pub use error::{Error, ErrorKind, Result};
pub use rule::{BuiltIn, Game};
pub use table::{Quantity, Summary, Table, ValueCount};
