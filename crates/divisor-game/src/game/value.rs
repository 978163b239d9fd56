//! The kinds of value that a position has.

use std::ops::BitXor;

/// What a [`Table`](crate::Table) lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quantity {
    /// The Grundy value: the smallest number that is not the value of a position one move away. It is 0 exactly when
    /// the player to move loses. In misère play, a position with no move has the value 1.
    Grundy,
    /// 1 if the player to move wins, and 0 if not.
    Outcome,
    /// The number of moves in a game in which the winner hurries and the loser delays.
    Remoteness,
}

impl Quantity {
    /// This quantity, from a table that may hold Grundy values in place of outcomes.
    #[inline]
    pub(crate) fn narrowed(self, value: u32) -> u32 {
        if self == Self::Outcome {
            value.min(1)
        } else {
            value
        }
    }
}

/// Who wins a position with best play, as the player to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Lost,
    Won,
}

/// A Grundy value. A position is worth as much as a Nim heap of this size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Nimber(pub(crate) u32);

impl Nimber {
    pub(crate) const ZERO: Self = Self(0);

    pub(crate) fn outcome(self) -> Outcome {
        if self == Self::ZERO {
            Outcome::Lost
        } else {
            Outcome::Won
        }
    }
}

/// Nimbers add without carries.
impl BitXor for Nimber {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

/// Who wins when the player to move is stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Convention {
    /// The player who cannot move loses.
    Normal,
    /// The player who cannot move wins.
    Misere,
}

impl Convention {
    /// Who wins a game that lasts this many more moves.
    pub(crate) fn outcome_of_length(self, remoteness: u32) -> Outcome {
        let makes_the_last_move = remoteness % 2 == 1;
        if makes_the_last_move == (self == Self::Normal) {
            Outcome::Won
        } else {
            Outcome::Lost
        }
    }

    /// The value of a position in which there is no move.
    #[inline]
    pub(crate) fn end_value(self) -> Nimber {
        match self {
            Self::Normal => Nimber::ZERO,
            Self::Misere => Nimber(1),
        }
    }
}
