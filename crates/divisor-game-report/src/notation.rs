//! How moves are written and spoken of.

use divisor_game::{Game, Move, Number, Position};
use serde::Serialize;

use crate::words::listed;

/// Text never wraps at this space, so it holds the words of one move together.
pub(crate) const NO_BREAK_SPACE: &str = "\u{a0}";

/// A move as people see it. Numbers of over 40 digits are shortened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShownMove {
    /// What is typed in a match to make it: `3`, `to 2 3` or `12: 3`.
    pub typed: String,
    /// The heap that it changes.
    pub heap: String,
    /// What it leaves of that heap.
    pub leaves: String,
}

/// The moves as they are typed, with commas between them.
pub(crate) fn joined(moves: &[ShownMove]) -> String {
    let typed: Vec<String> = moves
        .iter()
        .map(|made| made.typed.replace(' ', NO_BREAK_SPACE))
        .collect();
    typed.join(", ")
}

/// How the moves of one position are written.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    /// Whether a move is named by what it takes, and not by what it leaves.
    pub(crate) takes: bool,
    /// Whether a move has to name its heap.
    names_heap: bool,
}

impl Notation {
    pub(crate) fn new(game: &Game, position: &Position) -> Self {
        Self {
            takes: game.moves_take(),
            names_heap: position.single().is_none(),
        }
    }

    pub(crate) fn show(self, made: &Move) -> ShownMove {
        let heap = format!("{:#}", made.heap);
        let leaves = format!("{:#}", Position::left_by(made));
        let action = match self.amount_taken(made) {
            Some(amount) => format!("{amount:#}"),
            None => format!("to {leaves}"),
        };
        let typed = if self.names_heap {
            format!("{heap}: {action}")
        } else {
            action
        };
        ShownMove {
            typed,
            heap,
            leaves,
        }
    }

    pub(crate) fn show_all(self, moves: &[Move]) -> Vec<ShownMove> {
        moves.iter().map(|made| self.show(made)).collect()
    }

    /// The moves as in "taking 1 or 3", "taking 4 from 8" or "leaving (2 3) of 7".
    pub(crate) fn doing(self, moves: &[Move]) -> String {
        let verb = if self.takes { "taking" } else { "leaving" };
        let by_heap: Vec<String> = moves
            .chunk_by(|a, b| a.heap == b.heap)
            .map(|moves| self.objects(moves))
            .collect();
        format!("{verb} {}", by_heap.join(", or "))
    }

    /// The move as in "takes 4 from 8".
    pub(crate) fn does(self, made: &Move) -> String {
        let verb = if self.takes { "takes" } else { "leaves" };
        format!("{verb} {}", self.objects(std::slice::from_ref(made)))
    }

    /// What follows the verb, for moves that all change the same heap.
    fn objects(self, moves: &[Move]) -> String {
        let objects: Vec<String> = moves.iter().map(|made| self.object(made)).collect();
        let objects = listed(&objects, "or");
        if !self.names_heap {
            return objects;
        }
        let preposition = if self.takes { "from" } else { "of" };
        format!("{objects} {preposition} {:#}", moves[0].heap)
    }

    fn object(self, made: &Move) -> String {
        if let Some(amount) = self.amount_taken(made) {
            return format!("{amount:#}");
        }
        let left = Position::left_by(made);
        if left.heaps().is_empty() {
            "nothing".into()
        } else if left.single().is_some() {
            format!("{left:#}")
        } else {
            format!("({left:#})")
        }
    }

    fn amount_taken(self, made: &Move) -> Option<Number> {
        if self.takes { made.taken() } else { None }
    }
}
