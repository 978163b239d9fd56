//! What the two tables of an explanation share: the moves for their rows, and a bound on the work.

use divisor_game::Game;
use divisor_game::tuples::{Move, Moves, Position};

use super::length::Length;
use crate::document::Cell;
use crate::error::{Result, within_limits};
use crate::notation::{unbroken, written};
use crate::session::Session;

/// A list that has to be cut anyway shows only this many moves.
pub(super) const SAMPLE_MOVES: usize = 6;

/// What best play does at a position.
pub(super) enum BestPlay {
    Move(Move),
    /// It is certain that there is no move.
    Stuck,
    /// A limit has passed, or the table has had its share of work.
    Unknown,
}

/// Finds the best moves for the rows of one table, until the table has had its share of work.
pub(super) struct RowFinder {
    /// The solver's count of work at which the table ends.
    last_work: u64,
}

impl RowFinder {
    pub(super) fn new(session: &Session, length: Length) -> Self {
        let work_done = session.solver.work_done();
        Self {
            last_work: work_done.saturating_add(length.max_table_work()),
        }
    }

    pub(super) fn is_spent(&self, session: &Session) -> bool {
        session.solver.work_done() > self.last_work
    }

    pub(super) fn best_play(&self, session: &mut Session, position: &Position) -> Result<BestPlay> {
        if self.is_spent(session) {
            return Ok(BestPlay::Unknown);
        }
        Ok(match within_limits(session.best_move(position))? {
            Some(Some(best)) => BestPlay::Move(best),
            Some(None) => BestPlay::Stuck,
            None => BestPlay::Unknown,
        })
    }
}

pub(super) fn position_cell(game: &Game, position: &Position) -> Cell {
    Cell::Text(unbroken(written(game, position)))
}

/// Every legal move, or a sample if the list is incomplete anyway.
pub(super) fn all_or_sample(
    session: &mut Session,
    position: &Position,
    length: Length,
) -> Result<Moves> {
    let mut legal = session.legal_moves(position, length.max_moves())?;
    if legal.incomplete.is_some() {
        legal.moves.truncate(SAMPLE_MOVES);
    }
    Ok(legal)
}
