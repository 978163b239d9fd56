//! The four methods for the Divisor Game: one at work, or all side by side.

mod comparison;
mod working;

pub use comparison::Trial;
pub use working::{Working, WorkingStep};
