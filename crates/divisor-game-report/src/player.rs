//! The two players.

use std::fmt;

use serde::Serialize;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Player {
    /// She moves first.
    Alice,
    /// He moves second.
    Bob,
}

impl Player {
    /// The player who is to move once this many moves have been made.
    pub(crate) fn after_moves(count: usize) -> Self {
        if count.is_multiple_of(2) {
            Self::Alice
        } else {
            Self::Bob
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Alice => Self::Bob,
            Self::Bob => Self::Alice,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Alice => "Alice",
            Self::Bob => "Bob",
        })
    }
}
