//! The definition of each kind of value, from the values of a position's options.

use smallvec::SmallVec;

use super::value::Quantity;

pub(crate) struct Options {
    quantity: Quantity,
    misere: bool,
    /// A bit for each value seen.
    seen: SmallVec<[u64; 1]>,
    fastest_win: Option<u32>,
    longest_game: Option<u32>,
}

impl Options {
    pub(crate) fn new(quantity: Quantity, misere: bool) -> Self {
        Self {
            quantity,
            misere,
            seen: SmallVec::new(),
            fastest_win: None,
            longest_game: None,
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, value: u32) {
        if self.quantity == Quantity::Remoteness {
            if is_lost(value, self.misere) {
                self.fastest_win =
                    Some(self.fastest_win.map_or(value, |fastest| fastest.min(value)));
            }
            self.longest_game = self.longest_game.max(Some(value));
            return;
        }
        let word = value as usize / 64;
        if word >= self.seen.len() {
            self.seen.resize(word + 1, 0);
        }
        self.seen[word] |= 1 << (value % 64);
    }

    /// Whether no further option can change the value.
    pub(crate) fn is_decided(&self) -> bool {
        self.quantity == Quantity::Outcome && self.seen.first().is_some_and(|word| word & 1 == 1)
    }

    /// `None` past 2^32, which takes over four billion options or moves.
    fn value(&self) -> Option<u32> {
        let full = self
            .seen
            .iter()
            .take_while(|word| **word == u64::MAX)
            .count();
        let mex = 64 * full
            + self
                .seen
                .get(full)
                .map_or(0, |word| word.trailing_ones() as usize);
        match self.quantity {
            Quantity::Remoteness => self
                .fastest_win
                .or(self.longest_game)
                .map_or(Some(0), |rest| rest.checked_add(1)),
            _ if self.seen.is_empty() => Some(self.misere.into()),
            Quantity::Outcome => Some((mex > 0).into()),
            Quantity::Grundy => mex.try_into().ok(),
        }
    }

    pub(crate) fn finish(&self) -> crate::Result<u32> {
        self.value()
            .ok_or_else(|| crate::Error::limit("a value is past 2^32"))
    }
}

/// Whether the player to move loses a game that has this many moves left.
pub(crate) fn is_lost(remoteness: u32, misere: bool) -> bool {
    remoteness.is_multiple_of(2) != misere
}
