//! The moves of a match so far.

use divisor_game::tuples::{Move, Position};

use crate::player::Player;
use crate::session::after;

#[derive(Debug)]
pub(super) struct Record {
    moves: Vec<Move>,
    /// The starting position, and then the position after each move.
    positions: Vec<Position>,
}

pub(super) struct Turn<'r> {
    /// How many moves came before this one.
    pub(super) index: usize,
    pub(super) player: Player,
    pub(super) before: &'r Position,
    pub(super) made: &'r Move,
    pub(super) after: &'r Position,
}

impl Record {
    pub(super) fn new(start: Position) -> Self {
        Self {
            moves: Vec::new(),
            positions: vec![start],
        }
    }

    pub(super) fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub(super) fn player_to_move(&self) -> Player {
        Player::after_moves(self.moves.len())
    }

    pub(super) fn turns(&self) -> impl DoubleEndedIterator<Item = Turn<'_>> {
        self.moves.iter().enumerate().map(|(index, made)| Turn {
            index,
            player: Player::after_moves(index),
            before: &self.positions[index],
            made,
            after: &self.positions[index + 1],
        })
    }

    /// The positions since the present one last stood, itself first and last, if it has stood before.
    pub(super) fn cycle(&self) -> Option<&[Position]> {
        let (present, earlier) = self.positions.split_last()?;
        let first = earlier.iter().rposition(|position| position == present)?;
        Some(&self.positions[first..])
    }

    pub(super) fn push(&mut self, made: Move) {
        self.positions.push(after(self.position(), &made));
        self.moves.push(made);
    }

    /// Takes back the turn of this index, and all that came after it.
    pub(super) fn rewind_to(&mut self, index: usize) {
        self.moves.truncate(index);
        self.positions.truncate(index + 1);
    }
}
