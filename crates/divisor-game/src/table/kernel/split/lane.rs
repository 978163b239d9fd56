//! The integer types in which a splitting game's values are compared.

use std::ops::BitXor;

/// There is always a flag for each value of two bytes.
pub(super) const MIN_FLAGS: usize = 1 << 16;

/// The narrower the lane, the more pairs one vector holds.
pub(super) trait Lane:
    Copy + Default + Eq + Send + Sync + BitXor<Output = Self> + Into<u32> + TryFrom<u32> + 'static
{
}

impl Lane for u8 {}
impl Lane for u16 {}
impl Lane for u32 {}
