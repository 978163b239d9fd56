//! Whether a typed line is a legal move.

use divisor_game::tuples::{Move, Position};

use super::positions::TypedMove;
use super::typed::parse_move;
use crate::error::{Error, Result, within_limits};
use crate::session::Session;

/// A position that was typed in part is looked for among at most this many moves.
const MAX_MOVES_SEARCHED: usize = 100_000;

pub(super) enum Ruling {
    Legal(Move),
    Unreadable(Error),
    /// This holds the reason.
    Illegal(String),
    /// A limit passed before it was known.
    Unchecked,
}

pub(super) fn judge(session: &mut Session, position: &Position, text: &str) -> Result<Ruling> {
    if !session.game.has_header() {
        let read = parse_move(&session.game, text, position);
        return check(session, position, read);
    }
    let typed = match TypedMove::read(&session.game, text, position) {
        Ok(typed) => typed,
        Err(error) => return Ok(Ruling::Unreadable(error)),
    };
    let read = typed.keeping_the_rest(&session.game);
    let ruling = check(session, position, read)?;
    if matches!(ruling, Ruling::Illegal(_)) && typed.first_numbers().is_some() {
        let legal = session.legal_moves(position, Some(MAX_MOVES_SEARCHED))?;
        if legal.incomplete.is_none()
            && let Some(made) = typed.only_match(legal.moves)
        {
            return Ok(Ruling::Legal(made));
        }
    }
    Ok(ruling)
}

fn check(session: &mut Session, position: &Position, read: Result<Move>) -> Result<Ruling> {
    let made = match read {
        Ok(made) => made,
        Err(error) => return Ok(Ruling::Unreadable(error)),
    };
    let judged = session.ask(|solver| solver.objection(position, &made));
    Ok(match within_limits(judged)? {
        Some(None) => Ruling::Legal(made),
        Some(Some(objection)) => Ruling::Illegal(objection),
        None => Ruling::Unchecked,
    })
}
