//! The definition of each kind of value, from the values of a position's options. An option is a
//! position that one move reaches.

use super::value::{Convention, Nimber, Outcome, Quantity};
use crate::error::{Error, Result};

#[derive(Default)]
struct NimberSet {
    /// Bit v says whether the nimber v is a member.
    first_word: u64,
    /// The same for the nimbers from 64 on.
    later_words: Vec<u64>,
}

impl NimberSet {
    #[inline(always)]
    fn insert(&mut self, Nimber(value): Nimber) {
        let word = match (value as usize / 64).checked_sub(1) {
            None => &mut self.first_word,
            Some(index) => self.later_word(index),
        };
        *word |= 1 << (value % 64);
    }

    fn later_word(&mut self, index: usize) -> &mut u64 {
        if index >= self.later_words.len() {
            self.later_words.resize(index + 1, 0);
        }
        &mut self.later_words[index]
    }

    fn is_empty(&self) -> bool {
        self.first_word == 0 && self.later_words.is_empty()
    }

    fn has_zero(&self) -> bool {
        self.first_word & 1 == 1
    }

    /// The minimum excluded value: the least nimber that is no member. `None` if that is past 2^32.
    fn mex(&self) -> Option<Nimber> {
        let mut mex = 0u32;
        for word in std::iter::once(&self.first_word).chain(&self.later_words) {
            mex = mex.checked_add(word.trailing_ones())?;
            if *word != u64::MAX {
                break;
            }
        }
        Some(Nimber(mex))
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

    #[inline(always)]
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
        let has_no_move = self.reached.is_empty();
        if has_no_move {
            Some(self.convention.end_value())
        } else {
            self.reached.mex()
        }
    }
}
