//! Values from a search of only what is in reach.

mod key;
mod memo;
mod memoised;
mod points;
mod positions;

pub(crate) use key::Key;
pub(crate) use memo::{Memo, WORD_ENTRY_BYTES};
pub(crate) use memoised::{Call, Search, Space};
pub(crate) use points::PointSpace;
pub(crate) use positions::PositionSearch;
