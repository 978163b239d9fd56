//! The definition of each kind of value, from the values of a position's options. An option is a
//! position that one move reaches.

use smallvec::SmallVec;

use super::value::{Convention, Nimber, Outcome, Quantity};
use crate::error::{Error, Result};

#[derive(Default)]
struct NimberSet {
    /// Bit v says whether the nimber v is a member.
    words: SmallVec<[u64; 1]>,
}

impl NimberSet {
    #[inline]
    fn insert(&mut self, Nimber(value): Nimber) {
        let word = value as usize / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (value % 64);
    }

    fn has_zero(&self) -> bool {
        self.words.first().is_some_and(|word| word & 1 == 1)
    }

    /// The minimum excluded value: the least nimber that is no member. `None` if that is past 2^32.
    fn mex(&self) -> Option<Nimber> {
        let full_words = self
            .words
            .iter()
            .take_while(|word| **word == u64::MAX)
            .count();
        let more = self
            .words
            .get(full_words)
            .map_or(0, |word| word.trailing_ones());
        (64 * full_words as u64 + u64::from(more))
            .try_into()
            .ok()
            .map(Nimber)
    }
}

/// Collects the values of a position's options, which are all of one [`Quantity`].
pub(crate) struct Options {
    quantity: Quantity,
    convention: Convention,
    reached: NimberSet,
    /// The least remoteness of an option that the opponent loses.
    fastest_win: Option<u32>,
    /// The greatest remoteness of any option.
    longest_game: Option<u32>,
}

impl Options {
    pub(crate) fn new(quantity: Quantity, convention: Convention) -> Self {
        Self {
            quantity,
            convention,
            reached: NimberSet::default(),
            fastest_win: None,
            longest_game: None,
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, value: u32) {
        if self.quantity != Quantity::Remoteness {
            self.reached.insert(Nimber(value));
            return;
        }
        if self.convention.outcome_of_length(value) == Outcome::Lost {
            self.fastest_win = Some(self.fastest_win.map_or(value, |fastest| fastest.min(value)));
        }
        self.longest_game = self.longest_game.max(Some(value));
    }

    /// Whether no further option can change the value.
    pub(crate) fn is_decided(&self) -> bool {
        self.quantity == Quantity::Outcome && self.reached.has_zero()
    }

    /// The position's own value. It fails past 2^32, which takes over four billion options or moves.
    pub(crate) fn value(&self) -> Result<u32> {
        let value = match self.quantity {
            Quantity::Grundy => self.nimber().map(|nimber| nimber.0),
            Quantity::Outcome => self
                .nimber()
                .map(|nimber| (nimber.outcome() == Outcome::Won).into()),
            Quantity::Remoteness => match self.fastest_win.or(self.longest_game) {
                Some(rest) => rest.checked_add(1),
                None => Some(0),
            },
        };
        value.ok_or_else(|| {
            Error::limit("a value is too large for a table, which holds values below 2^32")
        })
    }

    fn nimber(&self) -> Option<Nimber> {
        let has_no_move = self.reached.words.is_empty();
        if has_no_move {
            Some(self.convention.end_value())
        } else {
            self.reached.mex()
        }
    }
}
