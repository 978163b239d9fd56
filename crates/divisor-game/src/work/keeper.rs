//! What a table needs from a checkpoint. A budget carries one to every table that works under it.

use std::ops::Range;

use crate::error::Result;

/// Keeps the values of one table, from heap 0 up and without gaps.
pub(crate) trait Keeper: Send + Sync {
    /// The game and the quantity that the values are of. No other table may use them.
    fn subject(&self) -> &str;

    /// Appends the values of `heaps` from the first on, as far as an earlier run has saved them.
    fn load(&self, heaps: Range<usize>, into: &mut Vec<u32>) -> Result<()>;

    /// The first heap whose value is not saved.
    fn end(&self) -> usize;

    /// Saves the values, if they are the next ones.
    fn save(&self, values: Packed);
}

/// The values of consecutive heaps, each in the same number of bits, with the low bits first.
#[derive(Debug, Default)]
pub(crate) struct Packed {
    pub(crate) heaps: Range<usize>,
    /// This is 1, 8, 16 or 32.
    pub(crate) bits_each: u8,
    pub(crate) bytes: Vec<u8>,
}

impl Packed {
    /// No more values than this are saved in one piece.
    pub(crate) const MAX_HEAPS: usize = 1 << 18;

    /// Appends the values of some of its heaps.
    pub(crate) fn unpack(&self, heaps: Range<usize>, into: &mut Vec<u32>) {
        let places = heaps.start - self.heaps.start..heaps.end - self.heaps.start;
        let bytes = self.bytes.as_slice();
        match self.bits_each {
            1 => into.extend(places.map(|place| u32::from((bytes[place / 8] >> (place % 8)) & 1))),
            8 => into.extend(bytes[places].iter().map(|&value| u32::from(value))),
            16 => {
                let halves = bytes.as_chunks().0[places].iter();
                into.extend(halves.map(|&half| u32::from(u16::from_le_bytes(half))));
            }
            _ => {
                let words = bytes.as_chunks().0[places].iter();
                into.extend(words.map(|&word| u32::from_le_bytes(word)));
            }
        }
    }
}
