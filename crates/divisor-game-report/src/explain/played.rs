//! One whole game in which both play their best, with the reason for each move.

use divisor_game::tuples::{Move, Moves, Position, Tuple};
use divisor_game::{Incomplete, Number};

use super::length::{Length, shortened};
use super::rows::{BestPlay, RowFinder, SAMPLE_MOVES, all_or_sample, position_cell};
use crate::document::{Cell, Document};
use crate::error::{Result, within_limits};
use crate::notation::{self, Notation, has_heaps};
use crate::player::Player;
use crate::session::{Control, Session, after};
use crate::words::{counted, wins_or_loses};

/// In a shortened game, a list of moves that takes more bytes than this is cut to a sample.
const MAX_CELL_BYTES: usize = 80;

/// Larger numbers leave a shortened game no room for the column that lists the legal moves.
const MAX_NUMBER_WITH_LIST: u64 = 1_000_000_000;

pub(super) fn add_game(
    document: &mut Document,
    session: &mut Session,
    start: &Position,
    length: Length,
) -> Result<()> {
    let finder = RowFinder::new(session, length);
    let is_short = |(size, _): &(Tuple, Number)| {
        size.numbers()
            .iter()
            .all(|number| *number <= MAX_NUMBER_WITH_LIST.into())
    };
    // Nor do the moves between tuples leave room for it.
    let has_room = !session.game.has_header() && start.heaps().iter().all(is_short);
    let lists_moves = length == Length::Whole || has_room;
    let header = header(session, start, lists_moves);
    let mut position = start.clone();
    let mut key = None;
    let mut rows = Vec::new();
    let mut first_cut = None;
    let mut is_over = false;
    while !is_over && rows.len() < length.max_turns() {
        key = key.or_else(|| notation::key_to_copies(&session.game, &position));
        let player = Player::after_moves(rows.len());
        let mut row = vec![Cell::text(player), position_cell(&session.game, &position)];
        match finder.best_play(session, &position)? {
            BestPlay::Move(best) => {
                let notation = Notation::new(&session.game, &position);
                let legal = if lists_moves {
                    moves_for_cell(session, &position, length)?
                } else {
                    session.legal_moves(&position, Some(1))?
                };
                let Some(why) = within_limits(why_played(session, &position, &best, &legal))?
                else {
                    break;
                };
                position = after(&position, &best);
                if lists_moves {
                    row.push(Cell::Moves {
                        moves: notation.show_all(&legal.moves),
                        complete: legal.incomplete.is_none(),
                    });
                    first_cut = first_cut.or(legal.incomplete);
                }
                row.push(Cell::Move(notation.show(&best)));
                if shows_what_is_left(session, start) {
                    row.push(position_cell(&session.game, &position));
                }
                row.push(Cell::text(why));
            }
            // The verdict has said all that there is to say of a game without a move.
            BestPlay::Stuck if rows.is_empty() => return Ok(()),
            BestPlay::Stuck => {
                let result = wins_or_loses(session.game.is_misere());
                row.resize(header.len() - 1, Cell::text("-"));
                row.push(Cell::Text(format!("no move, so {player} {result}")));
                is_over = true;
            }
            BestPlay::Unknown => break,
        }
        rows.push(row);
    }
    document.gap();
    if rows.is_empty() {
        document.paragraph(
            "No game is played out, as the best move could not be found within the limits.",
        );
        return Ok(());
    }
    let turns = counted(rows.len() as u64, "turn");
    document.paragraph("Here is one game in which both play their best.");
    document.gap();
    document.table(&header, rows);
    if let Some(key) = key {
        document.paragraph(key);
    }
    if !is_over {
        let remedy = match length {
            Length::Shortened => format!("; {} shows more", session.name_of(Control::AllMoves)),
            Length::Whole => String::new(),
        };
        document.paragraph(format!(
            "The table stops after {turns}, but the game goes on{remedy}."
        ));
    }
    if let Some(why) = &first_cut {
        document.paragraph(shortened("A list that ends in …", why, session));
    }
    Ok(())
}

/// The strongest thing that is known to be true of the best move.
fn why_played(
    session: &mut Session,
    position: &Position,
    best: &Move,
    legal: &Moves,
) -> Result<&'static str> {
    if is_only_one(legal) {
        return Ok("only move");
    }
    let wins = session.solve(position)?.first_player_wins;
    let knows_length = session.length_kept_by(position, best)?.is_some();
    Ok(match (wins, knows_length) {
        (true, true) if is_only_one(&session.winning_moves(position, Some(1))?) => {
            "only winning move"
        }
        (true, true) => "fastest win",
        (true, false) => "a winning move",
        (false, true) => "holds out longest",
        (false, false) => "all moves lose",
    })
}

fn is_only_one(moves: &Moves) -> bool {
    moves.moves.len() == 1 && moves.incomplete.is_none()
}

fn header(session: &Session, start: &Position, lists_moves: bool) -> Vec<&'static str> {
    let size = if session.game.has_header() {
        "Position"
    } else if has_heaps(&session.game, start) {
        "Heaps"
    } else {
        "Number"
    };
    let takes = Notation::new(&session.game, start).takes;
    let mut header = vec!["Turn", size];
    if lists_moves {
        header.push(if takes { "Can take" } else { "Can move" });
    }
    header.push(if takes { "Takes" } else { "Moves" });
    if shows_what_is_left(session, start) {
        header.push("Leaves");
    }
    header.push("Why");
    header
}

/// Under a header, a move names all that it leaves, unless there are other parts.
fn shows_what_is_left(session: &Session, start: &Position) -> bool {
    !session.game.has_header() || has_heaps(&session.game, start)
}

/// As [`all_or_sample`], but a list that would crowd its cell is cut to a sample too.
fn moves_for_cell(session: &mut Session, position: &Position, length: Length) -> Result<Moves> {
    let mut legal = all_or_sample(session, position, length)?;
    if length == Length::Shortened && legal.moves.len() > SAMPLE_MOVES {
        let shown = Notation::new(&session.game, position).show_all(&legal.moves);
        if notation::joined(&shown).len() > MAX_CELL_BYTES {
            legal.moves.truncate(SAMPLE_MOVES);
            legal.incomplete = Some(Incomplete::Cut);
        }
    }
    Ok(legal)
}
