//! What happens in a match.

use serde::Serialize;

use crate::document::Document;
use crate::notation::ShownMove;
use crate::player::Player;

/// Something that happened in a match, as data and in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Event {
    /// What happened.
    #[serde(flatten)]
    pub happening: Happening,
    /// What the players are told.
    pub text: Document,
}

/// The data of an [`Event`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Happening {
    /// The rule and the seats are announced.
    Started,
    /// The program plays by a law that is not proved. The event has no text, since the note is no part of the game.
    Conjectured {
        /// The warning to show beside the game.
        note: String,
    },
    /// A move was made.
    Moved {
        /// Who made it.
        player: Player,
        /// The move.
        made: ShownMove,
        /// The heaps after it.
        position: String,
    },
    /// What was asked could not be done, and nothing has changed.
    Refused,
    /// What can be typed is shown.
    Help,
    /// The legal moves are listed.
    Listed {
        /// The moves.
        moves: Vec<ShownMove>,
        /// Whether the list is known to be whole.
        complete: bool,
    },
    /// A hint was given.
    Hinted {
        /// The best move.
        best: ShownMove,
    },
    /// A person's last move was taken back, with any that followed it.
    Undone {
        /// The heaps before that move.
        position: String,
    },
    /// The match was given up, with no winner.
    Quit,
    /// The player to move has no move.
    Stuck {
        /// That player.
        player: Player,
    },
    /// The review found a turn that gave a win away.
    Blunder {
        /// The number of the turn, from 1.
        turn: usize,
        /// Who moved.
        player: Player,
        /// The move that was made.
        made: ShownMove,
        /// A move that would have won.
        better: ShownMove,
    },
    /// The review stopped at a limit, so there may be more blunders.
    ReviewStopped,
    /// The match is over.
    Won {
        /// The winner.
        player: Player,
    },
}

impl Event {
    pub(super) fn new(happening: Happening, text: Document) -> Self {
        Self { happening, text }
    }

    pub(super) fn saying(happening: Happening, text: impl Into<String>) -> Self {
        Self::new(happening, Document::saying(text))
    }
}
