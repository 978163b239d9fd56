//! Help for the players: the legal moves, a hint, and the review of their mistakes.

use divisor_game::{Answer, Game, Incomplete, Move, Position};

use super::event::{Event, Happening};
use super::record::{Record, Turn};
use crate::error::{Result, within_limits};
use crate::notation::{self, Notation};
use crate::player::Player;
use crate::session::{Session, after};
use crate::words::counted;

const MAX_MOVES_LISTED: usize = 100;

pub(super) fn legal_moves(session: &mut Session, position: &Position) -> Result<Event> {
    let legal = session.legal_moves(position, Some(MAX_MOVES_LISTED))?;
    let moves = Notation::new(&session.game, position).show_all(&legal.moves);
    let list = notation::joined(&moves);
    let text = match &legal.incomplete {
        None => format!("You can play: {list}."),
        Some(Incomplete::Cut) => format!("You can play: {list}, and more that are not listed."),
        Some(_) if moves.is_empty() => {
            "No move was found within the limits, but there may be one.".into()
        }
        Some(_) => format!("You can play: {list}, and perhaps more that were not found."),
    };
    let complete = legal.incomplete.is_none();
    Ok(Event::saying(Happening::Listed { moves, complete }, text))
}

struct Advice {
    best: Move,
    answer: Answer,
    /// How many turns best play lasts, if that is in reach.
    remoteness: Option<u64>,
}

pub(super) fn hint(session: &mut Session, record: &Record) -> Result<Event> {
    let position = record.position();
    let advice = session.ask(|solver| {
        let Some(best) = solver.best_move(position)? else {
            return Ok(None);
        };
        Ok(Some(Advice {
            best,
            answer: solver.solve(position)?,
            remoteness: solver.remoteness(position)?,
        }))
    });
    let Some(advice) = within_limits(advice)?.flatten() else {
        let text = "This position is out of reach, so there is no hint.";
        return Ok(Event::saying(Happening::Refused, text));
    };
    let notation = Notation::new(&session.game, position);
    let other = record.player_to_move().other();
    let mut text = format!(
        "Try {}. {} ({}).",
        notation.doing(std::slice::from_ref(&advice.best)),
        advice.reason(&session.game, position, other),
        advice.answer.basis
    );
    if let Some(turns) = advice.remoteness {
        let turns = counted(turns, "turn");
        text += &format!(" With best play, the game ends in {turns}.");
    }
    let best = notation.show(&advice.best);
    Ok(Event::saying(Happening::Hinted { best }, text))
}

impl Advice {
    fn reason(&self, game: &Game, position: &Position, other: Player) -> String {
        let left = after(position, &self.best);
        let goes_by_parity = game.is_divisor_game() && position.single().is_some();
        match (self.answer.first_player_wins, goes_by_parity) {
            (true, true) => format!(
                "It leaves {left:#}, which is odd, so {other} can only hand back an even number"
            ),
            (false, true) => format!(
                "Every divisor of an odd number is odd, so any move leaves {other} an even number \
                 and the win"
            ),
            (true, false) if left.heaps().len() > 1 && !game.is_misere() => format!(
                "It leaves {left:#}, whose Grundy values xor to 0, so {other} has no winning reply"
            ),
            (true, false) => {
                format!("It leaves {left:#}, from which {other} has no move to a lost position")
            }
            (false, false) => format!("Every move leaves {other} a won position"),
        }
    }
}

/// An event for each turn that gave a win away.
pub(super) fn review(session: &mut Session, record: &Record) -> Result<Vec<Event>> {
    let mut events = Vec::new();
    for turn in record.turns() {
        match within_limits(missed_win(session, &turn))? {
            Some(Some(better)) => events.push(blunder(&session.game, &turn, &better)),
            Some(None) => {}
            None => {
                let text = "The game is too large to say which turns gave a win away.";
                events.push(Event::saying(Happening::ReviewStopped, text));
                break;
            }
        }
    }
    Ok(events)
}

/// A move that would have won, if the turn gave a win away.
fn missed_win(session: &mut Session, turn: &Turn) -> Result<Option<Move>> {
    let gave_win_away = session.solve(turn.before)?.first_player_wins
        && session.solve(turn.after)?.first_player_wins;
    if gave_win_away {
        session.best_move(turn.before)
    } else {
        Ok(None)
    }
}

fn blunder(game: &Game, turn: &Turn, better: &Move) -> Event {
    let notation = Notation::new(game, turn.before);
    let number = turn.index + 1;
    let text = format!(
        "Turn {number}: {} gave a win away at {:#} by {}; {} wins.",
        turn.player,
        turn.before,
        notation.doing(std::slice::from_ref(turn.made)),
        notation.doing(std::slice::from_ref(better))
    );
    let happening = Happening::Blunder {
        turn: number,
        player: turn.player,
        made: notation.show(turn.made),
        better: notation.show(better),
    };
    Event::saying(happening, text)
}
