//! The tables of play: the answer to each of the loser's moves, and one whole game.

use divisor_game::{Incomplete, Move, Moves, Position};

use super::length::{Length, shortened};
use crate::document::{Cell, Document};
use crate::error::{Result, within_limits};
use crate::notation::{self, Notation};
use crate::player::Player;
use crate::session::{Control, Session, after};
use crate::words::wins_or_loses;

/// A list that has to be cut anyway shows only this many moves.
const SAMPLE_MOVES: usize = 6;

/// In a shortened game, a list of moves that takes more bytes than this is cut too.
const MAX_CELL_BYTES: usize = 300;

/// What best play does at a position.
enum BestPlay {
    Move(Move),
    /// It is certain that there is no move.
    Stuck,
    /// A limit has passed, or the table has had its share of work.
    Unknown,
}

/// Finds the best moves for the rows of one table, until the table has had its share of work.
struct RowFinder {
    /// The solver's count of work at which the table ends.
    last_work: u64,
}

impl RowFinder {
    fn new(session: &Session, length: Length) -> Self {
        let work_done = session.solver.work_done();
        Self {
            last_work: work_done.saturating_add(length.max_table_work()),
        }
    }

    fn best_play(&self, session: &mut Session, position: &Position) -> Result<BestPlay> {
        if session.solver.work_done() > self.last_work {
            return Ok(BestPlay::Unknown);
        }
        Ok(match within_limits(session.best_move(position))? {
            Some(Some(best)) => BestPlay::Move(best),
            Some(None) => BestPlay::Stuck,
            None => BestPlay::Unknown,
        })
    }
}

/// Adds Bob's answer to each move from a position that Alice loses.
pub(super) fn add_replies(
    document: &mut Document,
    session: &mut Session,
    position: &Position,
    length: Length,
) -> Result<()> {
    let mut legal = all_or_sample(session, position, length)?;
    let notation = Notation::new(&session.game, position);
    let finder = RowFinder::new(session, length);
    let mut rows = Vec::new();
    for made in &legal.moves {
        let left = after(position, made);
        let mut row = vec![Cell::Move(notation.show(made)), position_cell(&left)];
        match finder.best_play(session, &left)? {
            BestPlay::Move(reply) => {
                let shown = Notation::new(&session.game, &left).show(&reply);
                row.push(Cell::Move(shown));
                row.push(position_cell(&after(&left, &reply)));
            }
            BestPlay::Stuck => row.extend(["nothing", "wins"].map(Cell::text)),
            BestPlay::Unknown => {
                legal.incomplete.get_or_insert(Incomplete::Cut);
                break;
            }
        }
        rows.push(row);
    }
    if rows.is_empty() {
        return Ok(());
    }
    let header = if notation.takes {
        ["If Alice takes", "leaving", "Bob takes", "leaving"]
    } else {
        ["If Alice plays", "leaving", "Bob plays", "leaving"]
    };
    document.gap();
    document.table(&header, rows);
    if let Some(why) = &legal.incomplete {
        document.paragraph(shortened("The list of Alice's moves", why, session));
    }
    Ok(())
}

/// Adds one game in which both play their best.
pub(super) fn add_game(
    document: &mut Document,
    session: &mut Session,
    start: &Position,
    length: Length,
) -> Result<()> {
    let finder = RowFinder::new(session, length);
    let mut position = start.clone();
    let mut rows = Vec::new();
    let mut first_cut = None;
    let mut is_over = false;
    while !is_over && rows.len() < length.max_turns() {
        let player = Player::after_moves(rows.len());
        let mut row = vec![Cell::text(player), position_cell(&position)];
        match finder.best_play(session, &position)? {
            BestPlay::Move(best) => {
                let notation = Notation::new(&session.game, &position);
                let legal = moves_for_cell(session, &position, length)?;
                position = after(&position, &best);
                row.push(Cell::Moves {
                    moves: notation.show_all(&legal.moves),
                    complete: legal.incomplete.is_none(),
                });
                row.push(Cell::Move(notation.show(&best)));
                row.push(position_cell(&position));
                first_cut = first_cut.or(legal.incomplete);
            }
            BestPlay::Stuck => {
                row.push(Cell::text("nothing"));
                row.push(Cell::text(wins_or_loses(session.game.is_misere())));
                is_over = true;
            }
            BestPlay::Unknown => break,
        }
        rows.push(row);
    }
    let turns = rows.len();
    if turns > 0 {
        document.gap();
        document.table(&game_header(session, start), rows);
    }
    if !is_over {
        let remedy = match length {
            Length::Shortened => format!("; {} plays on", session.name_of(Control::AllMoves)),
            Length::Whole => String::new(),
        };
        document.paragraph(format!(
            "The game is shortened: it goes on after these {turns} turns{remedy}."
        ));
    }
    if let Some(why) = &first_cut {
        document.paragraph(shortened("A list that ends in …", why, session));
    }
    Ok(())
}

fn game_header(session: &Session, start: &Position) -> [&'static str; 5] {
    let size = if start.single().is_some() && !session.game.splits() {
        "n"
    } else {
        "Heaps"
    };
    if Notation::new(&session.game, start).takes {
        ["Turn", size, "Can take", "Takes", "Leaves"]
    } else {
        ["Turn", size, "Can play", "Plays", "Leaves"]
    }
}

fn position_cell(position: &Position) -> Cell {
    Cell::Text(format!("{position:#}"))
}

/// Every legal move, or a sample if the list is incomplete anyway.
fn all_or_sample(session: &mut Session, position: &Position, length: Length) -> Result<Moves> {
    let mut legal = session.legal_moves(position, length.max_moves())?;
    if legal.incomplete.is_some() {
        legal.moves.truncate(SAMPLE_MOVES);
    }
    Ok(legal)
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
