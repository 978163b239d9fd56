//! How much of a long list or game is shown, and the words for what is left out.

use divisor_game::Incomplete;
use divisor_game::tuples::Moves;

use crate::session::{Control, Session};

/// A shortened list has at most this many moves.
const MAX_MOVES: usize = 100;

/// How much of a long game or list of moves is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// As much as a person would read, and as a few seconds of counted work find.
    Shortened,
    /// Every move, and up to 100,000 turns.
    Whole,
}

impl Length {
    pub(super) fn max_moves(self) -> Option<usize> {
        match self {
            Self::Shortened => Some(MAX_MOVES),
            Self::Whole => None,
        }
    }

    pub(super) fn max_turns(self) -> usize {
        match self {
            Self::Shortened => 40,
            Self::Whole => 100_000,
        }
    }

    /// The counted work after which a table gets no further row. A unit is about a nanosecond.
    pub(super) fn max_table_work(self) -> u64 {
        match self {
            Self::Shortened => 2_000_000_000,
            Self::Whole => u64::MAX,
        }
    }
}

/// Why the list is incomplete, if it is.
pub(super) fn shortfall(moves: &Moves, session: &Session) -> Option<String> {
    Some(match moves.incomplete.as_ref()? {
        Incomplete::Unfinished(cause) => unfinished(cause),
        _ => format!(
            "it is cut at {MAX_MOVES} moves, and {} lifts the cut",
            session.name_of(Control::AllMoves)
        ),
    })
}

/// The sentence under a table that shows only part of `what`.
pub(super) fn shortened(what: &str, why: &Incomplete, session: &Session) -> String {
    let why = match why {
        Incomplete::Unfinished(cause) => unfinished(cause),
        _ => format!("{} shows all of it", session.name_of(Control::AllMoves)),
    };
    format!("{what} is shortened: {why}.")
}

fn unfinished(cause: &str) -> String {
    format!("it could not be finished, as {cause}")
}
