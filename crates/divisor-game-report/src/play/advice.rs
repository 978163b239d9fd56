//! Help for the players: the legal moves, a hint, and the review of their mistakes.

use divisor_game::tuples::{Move, Position};
use divisor_game::{Answer, Game, Incomplete};

use super::event::{Event, Happening};
use super::record::{Record, Turn};
use crate::error::{Result, within_limits};
use crate::notation::{self, Notation, in_words};
use crate::player::Player;
use crate::session::{Session, after};
use crate::words::counted;

const MAX_MOVES_LISTED: usize = 100;

pub(super) fn legal_moves(session: &mut Session, position: &Position) -> Result<Event> {
    let legal = session.legal_moves(position, Some(MAX_MOVES_LISTED))?;
    let moves = Notation::new(&session.game, position).show_all(&legal.moves);
    let list = notation::joined(&moves);
    let text = match &legal.incomplete {
        None => format!("Your moves are: {list}."),
        Some(Incomplete::Cut) => format!("Your moves are: {list}, and more that are not listed."),
        Some(_) if moves.is_empty() => {
            "No move was found within the limits, but there may be one.".into()
        }
        Some(_) => format!("Your moves are: {list}, and perhaps more that were not found."),
    };
    let complete = legal.incomplete.is_none();
    Ok(Event::saying(Happening::Listed { moves, complete }, text))
}

struct Advice {
    best: Move,
    answer: Answer,
}

pub(super) fn hint(session: &mut Session, record: &Record) -> Result<Event> {
    let position = record.position();
    let advice = session.ask(|solver| {
        let Some(best) = solver.best_move(position)? else {
            return Ok(None);
        };
        let answer = solver.solve(position)?;
        Ok(Some(Advice { best, answer }))
    });
    let Some(advice) = within_limits(advice)?.flatten() else {
        let text = "The best move could not be found within the limits, so there is no hint.";
        return Ok(Event::saying(Happening::Refused, text));
    };
    let length = session.length_kept_by(position, &advice.best)?;
    let notation = Notation::new(&session.game, position);
    let how = notation.making(&advice.best);
    let other = record.player_to_move().other();
    let reason = advice.reason(&session.game, position, other);
    let basis = advice.answer.basis;
    let mut text = if advice.answer.first_player_wins {
        format!("You can win by {how} ({basis}). {reason}.")
    } else {
        let best_try = match length {
            Some(_) => "You hold out longest",
            None => "You can play on",
        };
        format!(
            "No move wins unless {other} makes a mistake ({basis}). {reason}. {best_try} by {how}."
        )
    };
    if let Some(turns) = length {
        let turns = counted(turns, "turn");
        text += &format!(" If both play their best, the game ends in {turns}.");
    }
    let best = notation.show(&advice.best);
    Ok(Event::saying(Happening::Hinted { best }, text))
}

impl Advice {
    fn reason(&self, game: &Game, position: &Position, other: Player) -> String {
        let left = in_words(game, &after(position, &self.best));
        let goes_by_parity = game.is_divisor_game() && position.single().is_some();
        match (self.answer.first_player_wins, goes_by_parity) {
            (true, true) => format!(
                "That leaves {left}, which is odd, so {other} can never hand you an odd number"
            ),
            (false, true) => format!(
                "An odd number has only odd divisors, so every move leaves {other} an even number"
            ),
            // Such a move has just named the position that it leaves.
            (true, false) if game.has_header() && position.single().is_some() => {
                format!("From there, {other} cannot force a win")
            }
            (true, false) => format!("That leaves {left}, from which {other} cannot force a win"),
            (false, false) => format!("Whatever you leave, {other} can force a win from it"),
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
        "On turn {number}, {} could have won from {} by {}, but gave the win away by {}.",
        turn.player,
        in_words(game, turn.before),
        notation.making(better),
        notation.making(turn.made)
    );
    let happening = Happening::Blunder {
        turn: number,
        player: turn.player,
        made: notation.show(turn.made),
        better: notation.show(better),
    };
    Event::saying(happening, text)
}
