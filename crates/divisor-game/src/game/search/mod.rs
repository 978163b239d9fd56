//! Values from a search of only what is in reach.

mod memoised;
mod positions;

pub(crate) use memoised::{Call, Memo, Search, Space};
pub(crate) use positions::PositionSearch;
