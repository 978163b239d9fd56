//! The smallest heap at which the user's formula is wrong, with the moves that show it.

use divisor_game::{Basis, Counterexample, Game, Quantity, tuples};
use serde::Serialize;

use crate::document::{Cell, Document};
use crate::json::{AsText, MoveJson, TupleJson};
use crate::notation::{Notation, on_tuples};
use crate::session::{Control, Session};
use crate::summary::name_of_input;

/// A sentence gives only the length of a claimed value that has more digits than this.
const MAX_DIGITS_SHOWN: usize = 60;

pub(super) fn text(wrong: &Counterexample, quantity: Quantity, session: &Session) -> Document {
    let mut document = Document::introducing(&session.game);
    let game = &session.game;
    let opening = match (wrong.is_first, wrong.input.numbers().len()) {
        (true, 1) => "The smallest",
        (true, _) => "The first",
        (false, _) => "A",
    };
    let input = &wrong.input;
    document.paragraph(format!(
        "{opening} counterexample is {} = {input}: the formula {}. This was computed from the rule.",
        name_of_input(game),
        difference(wrong, quantity)
    ));
    let moves = moves_in(game, wrong);
    if moves.is_empty() {
        if wrong.moves_complete {
            document.paragraph(format!("There are no moves from {input}."));
        } else {
            let explain = session.name_of(Control::Explain);
            document.paragraph(format!("To see the moves from {input}, use {explain}."));
        }
        return document;
    }
    let notation = Notation::outside_sums(game);
    let row = |(made, value): &(tuples::Move, u64)| {
        let worth = match (quantity, value) {
            (Quantity::Grundy, _) => Cell::text(value),
            (_, 0) => Cell::text("the opponent loses"),
            _ => Cell::text("the opponent wins"),
        };
        let shown = notation.show(made);
        let leaves = Cell::text(&shown.leaves);
        vec![Cell::Move(shown), leaves, worth]
    };
    let action = if notation.takes { "Take" } else { "Move" };
    let result = if quantity == Quantity::Grundy {
        "Grundy value"
    } else {
        "And then"
    };
    document.gap();
    document.paragraph(what_the_moves_show(wrong.actual, quantity));
    document.gap();
    document.table(&[action, "Leaves", result], moves.iter().map(row).collect());
    if !wrong.moves_complete {
        document.paragraph("There are more moves than are shown here.");
    }
    document
}

fn moves_in(game: &Game, wrong: &Counterexample) -> Vec<(tuples::Move, u64)> {
    let on_one_heap = wrong.moves.iter();
    let mut moves: Vec<_> = on_one_heap
        .map(|(made, value)| (on_tuples(game, made), *value))
        .collect();
    moves.extend_from_slice(&wrong.tuple_moves);
    moves
}

/// The words that follow "the formula".
fn difference(wrong: &Counterexample, quantity: Quantity) -> String {
    match (quantity, wrong.actual) {
        (Quantity::Grundy, actual) => format!(
            "gives {}, but the Grundy value is {actual}",
            in_brief(&wrong.claimed)
        ),
        (_, 0) => "says that the first player wins, but she loses".into(),
        _ => "says that the first player loses, but she wins".into(),
    }
}

fn in_brief(decimal: &str) -> String {
    let digits = decimal.trim_start_matches('-').len();
    if digits <= MAX_DIGITS_SHOWN {
        decimal.into()
    } else if digits < decimal.len() {
        format!("a negative number of about {digits} digits")
    } else {
        format!("a number of about {digits} digits")
    }
}

fn what_the_moves_show(actual: u64, quantity: Quantity) -> String {
    match (quantity, actual) {
        (Quantity::Grundy, 0) => {
            "The value is 0 because no move leads to a position with the value 0:".into()
        }
        (Quantity::Grundy, _) => {
            format!(
                "The value is {actual} because moves lead to every smaller value, but none leads to the value {actual}:"
            )
        }
        (_, 0) => "Whichever move she makes, her opponent can win:".into(),
        _ => "She wins with this move:".into(),
    }
}

#[derive(Serialize)]
pub(super) struct CounterexampleJson<'c> {
    holds: bool,
    counterexample: InputJson<'c>,
    basis: AsText<Basis>,
    claimed: &'c str,
    actual: u64,
    moves: Vec<ValuedMoveJson<'c>>,
    moves_complete: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum InputJson<'i> {
    Heap(AsText<u64>),
    Numbers(TupleJson<'i>),
}

#[derive(Serialize)]
struct ValuedMoveJson<'m> {
    #[serde(flatten)]
    made: MoveJson<'m>,
    value: u64,
}

impl<'c> CounterexampleJson<'c> {
    pub(super) fn new(game: &Game, wrong: &'c Counterexample) -> Self {
        let moves = wrong.moves.iter().map(|(made, value)| ValuedMoveJson {
            made: MoveJson::new(made),
            value: *value,
        });
        let tuple_moves = wrong
            .tuple_moves
            .iter()
            .map(|(made, value)| ValuedMoveJson {
                made: MoveJson::in_game(game, made),
                value: *value,
            });
        let counterexample = if game.has_header() || wrong.input.numbers().len() > 1 {
            InputJson::Numbers(TupleJson(&wrong.input))
        } else {
            InputJson::Heap(AsText(wrong.heap))
        };
        Self {
            holds: false,
            counterexample,
            basis: AsText(Basis::Computed),
            claimed: &wrong.claimed,
            actual: wrong.actual,
            moves: moves.chain(tuple_moves).collect(),
            moves_complete: wrong.moves_complete,
        }
    }
}
