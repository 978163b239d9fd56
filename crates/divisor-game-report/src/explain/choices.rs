//! The table of Alice's first moves, with what becomes of each.

use divisor_game::tuples::{Move, Moves, Position};
use divisor_game::{Basis, Incomplete};

use super::length::{Length, shortened};
use super::rows::{BestPlay, RowFinder, all_or_sample, position_cell};
use crate::document::{Cell, Document};
use crate::error::{Result, within_limits};
use crate::notation::{Notation, has_heaps};
use crate::session::{Session, after};

pub(super) fn add(
    document: &mut Document,
    session: &mut Session,
    position: &Position,
    winning: &Moves,
    length: Length,
) -> Result<()> {
    let mut legal = all_or_sample(session, position, length)?;
    // A sample of losing moves alone would seem to deny the verdict.
    if let Some(first) = winning.moves.first()
        && !legal.moves.contains(first)
    {
        legal.moves.push(first.clone());
    }
    let has_winning_move = !winning.moves.is_empty();
    let notation = Notation::new(&session.game, position);
    let finder = RowFinder::new(session, length);
    // Bob's replies are the argument only where Alice loses. Elsewhere they are not worth a wait.
    let reply_length = if has_winning_move {
        Length::Shortened
    } else {
        length
    };
    let reply_finder = RowFinder::new(session, reply_length);
    // Under a header, a move outside a sum names all that it leaves.
    let shows_what_is_left = !session.game.has_header() || notation.names_heap;
    let mut rows = Vec::new();
    for made in &legal.moves {
        if finder.is_spent(session) {
            legal.incomplete.get_or_insert(Incomplete::Cut);
            break;
        }
        let left = after(position, made);
        let answer = within_limits(session.ask(|solver| solver.solve_if_quick(&left)))?.flatten();
        let Some(answer) = answer else {
            let cause = "it takes too long to tell who wins after the next move";
            legal.incomplete = Some(Incomplete::Unfinished(cause.into()));
            break;
        };
        let mut sequel = if answer.first_player_wins {
            how_bob_wins(session, &reply_finder, &left)?
        } else {
            "Bob loses".into()
        };
        if has_winning_move {
            let result = if answer.first_player_wins {
                "loses for Alice"
            } else {
                "wins"
            };
            let subject = if notation.takes && !notation.names_heap {
                notation.making(made)
            } else {
                "this move".into()
            };
            sequel += &format!(", so {subject} {result}");
        }
        if answer.basis == Basis::Conjectured {
            sequel += " (conjectured)";
        }
        let mut row = vec![Cell::Move(notation.show(made))];
        if shows_what_is_left {
            row.push(position_cell(&session.game, &left));
        }
        row.push(Cell::Text(sequel));
        rows.push(row);
    }
    if rows.is_empty() {
        return Ok(());
    }
    if let Some(key) = key_to_moves(session, position, &legal.moves[0]) {
        document.gap();
        document.paragraph(key);
    }
    let choice = if notation.takes {
        "Alice can take"
    } else {
        "Alice can move"
    };
    document.gap();
    if shows_what_is_left {
        document.table(&[choice, "leaving", "and then"], rows);
    } else {
        document.table(&[choice, "and then"], rows);
    }
    if let Some(why) = &legal.incomplete {
        document.paragraph(shortened("The list of Alice's moves", why, session));
    }
    Ok(())
}

fn how_bob_wins(session: &mut Session, finder: &RowFinder, position: &Position) -> Result<String> {
    Ok(match finder.best_play(session, position)? {
        BestPlay::Move(reply) => {
            let how = Notation::new(&session.game, position).making(&reply);
            format!("Bob wins by {how}")
        }
        BestPlay::Stuck => "Bob has no move and wins".into(),
        BestPlay::Unknown => "Bob wins".into(),
    })
}

/// How to read the moves in the tables, unless they are plain amounts.
fn key_to_moves(session: &Session, position: &Position, example: &Move) -> Option<String> {
    if !has_heaps(&session.game, position) {
        return None;
    }
    let notation = Notation::new(&session.game, position);
    let typed = notation.show(example).typed;
    let mut key = format!(
        "In the tables, `{typed}` means {}.",
        notation.making(example)
    );
    if !notation.names_heap {
        key += if session.game.has_header() {
            " A position before a colon says which part is changed."
        } else {
            " A number before a colon says which heap is changed."
        };
    }
    Some(key)
}
