//! The pieces of JSON that several reports share. A number that may pass 2^53 is written as a string of digits.

use std::fmt::Display;

use divisor_game::{Basis, Move, Number};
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
    #[serde(serialize_with = "each_as_text")]
    pub(crate) heaps: &'h [Number],
    pub(crate) first_player_wins: bool,
    pub(crate) basis: AsText<Basis>,
}

/// The JSON that says who wins these heaps.
pub fn answer_json(heaps: &[Number], first_player_wins: bool, basis: Basis) -> impl Serialize {
    AnswerJson {
        heaps,
        first_player_wins,
        basis: AsText(basis),
    }
}

/// A field that is skipped by this is written only when it is true.
pub(crate) fn is_false(flag: &bool) -> bool {
    !flag
}

fn each_as_text<S: Serializer>(numbers: &[Number], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(numbers.iter().map(AsText))
}

#[derive(Serialize)]
pub(crate) struct MoveJson<'m> {
    heap: AsText<&'m Number>,
    leaves: Vec<AsText<&'m Number>>,
    copies: Vec<AsText<&'m Number>>,
}

impl<'m> MoveJson<'m> {
    pub(crate) fn new(made: &'m Move) -> Self {
        let leaves = made.leaves.iter().map(|(size, _)| AsText(size));
        let copies = made.leaves.iter().map(|(_, copies)| AsText(copies));
        Self {
            heap: AsText(&made.heap),
            leaves: leaves.collect(),
            copies: copies.collect(),
        }
    }
}
