//! Values from a search of only what is in reach.

mod key;
mod memoised;
mod points;
mod positions;

pub(crate) use key::Key;
pub(crate) use memoised::{Call, Memo, Search, Space};
pub(crate) use points::PointSpace;
pub(crate) use positions::PositionSearch;
