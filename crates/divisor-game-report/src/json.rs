//! The pieces of JSON that several reports share. A number that may pass 2^53 is written as a string of digits.

use std::fmt::Display;

use divisor_game::tuples::{self, Tuple};
use divisor_game::{Basis, Game, Move, Number};
use serde::{Serialize, Serializer};

/// A value that is written as the string that it displays as.
pub(crate) struct AsText<T>(pub(crate) T);

impl<T: Display> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Serialize)]
pub(crate) struct AnswerJson<'h> {
    #[serde(flatten)]
    pub(crate) inputs: InputsJson<'h>,
    pub(crate) first_player_wins: bool,
    pub(crate) basis: AsText<Basis>,
}

/// What was asked about, under the name of its field.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum InputsJson<'i> {
    Heaps(Vec<AsText<&'i Tuple>>),
    Positions(Vec<TupleJson<'i>>),
}

impl<'i> InputsJson<'i> {
    pub(crate) fn new(game: &Game, inputs: &'i [Tuple]) -> Self {
        if game.has_header() || inputs.iter().any(|input| input.numbers().len() > 1) {
            Self::Positions(inputs.iter().map(TupleJson).collect())
        } else {
            Self::Heaps(inputs.iter().map(AsText).collect())
        }
    }
}

/// The JSON that says who wins the sum of these inputs.
pub fn answer_json<'i>(
    game: &Game,
    inputs: &'i [Tuple],
    first_player_wins: bool,
    basis: Basis,
) -> impl Serialize + use<'i> {
    AnswerJson {
        inputs: InputsJson::new(game, inputs),
        first_player_wins,
        basis: AsText(basis),
    }
}

/// A field that is skipped by this is written only when it is true.
pub(crate) fn is_false(flag: &bool) -> bool {
    !flag
}

/// A tuple that is written as a list, even if it has one number.
pub(crate) struct TupleJson<'t>(pub(crate) &'t Tuple);

impl Serialize for TupleJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.numbers().iter().map(AsText))
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum MoveJson<'m> {
    OnOneHeap {
        heap: AsText<&'m Number>,
        leaves: Vec<AsText<&'m Number>>,
        copies: Vec<AsText<&'m Number>>,
    },
    UnderHeader {
        from: TupleJson<'m>,
        leaves: Vec<TupleJson<'m>>,
        copies: Vec<AsText<&'m Number>>,
    },
}

impl<'m> MoveJson<'m> {
    pub(crate) fn new(made: &'m Move) -> Self {
        Self::OnOneHeap {
            heap: AsText(&made.heap),
            leaves: made.leaves.iter().map(|(size, _)| AsText(size)).collect(),
            copies: copies_left(made),
        }
    }

    pub(crate) fn in_game(game: &Game, made: &'m tuples::Move) -> Self {
        let left = made.leaves.iter().map(|(position, _)| position);
        if game.has_header() {
            return Self::UnderHeader {
                from: TupleJson(&made.heap),
                leaves: left.map(TupleJson).collect(),
                copies: copies_left(made),
            };
        }
        let size = |heap: &'m Tuple| AsText(&heap.numbers()[0]);
        Self::OnOneHeap {
            heap: size(&made.heap),
            leaves: left.map(size).collect(),
            copies: copies_left(made),
        }
    }
}

fn copies_left<H>(made: &Move<H>) -> Vec<AsText<&Number>> {
    made.leaves
        .iter()
        .map(|(_, copies)| AsText(copies))
        .collect()
}
