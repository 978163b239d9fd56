//! What a piece of work may spend: counted work, memory and threads. It knows no game.

pub(crate) mod allowance;
mod budget;
mod keeper;
mod memory;
mod meter;
mod unit;

pub use budget::{Budget, Progress};
pub(crate) use keeper::{Keeper, Packed};
pub(crate) use memory::Reservation;
pub(crate) use meter::Meter;
pub(crate) use unit::Work;
