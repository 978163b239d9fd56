//! The Grundy value of a position, as an answer of its own.

use divisor_game::tuples::{Position, Tuple};
use divisor_game::{Basis, Game, Number, Quantity};
use serde::Serialize;

use crate::conjecture::{evidence, statement};
use crate::error::Result;
use crate::json::{AnswerJson, AsText, InputsJson};
use crate::session::Session;

/// A position's Grundy value, and how far it can be trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GrundyAnswer {
    /// The value, which is 0 exactly when the player to move loses.
    pub value: Number,
    /// What the value rests on.
    pub basis: Basis,
}

#[derive(Serialize)]
struct GrundyJson<'a> {
    #[serde(flatten)]
    answer: AnswerJson<'a>,
    grundy: AsText<&'a Number>,
}

impl GrundyAnswer {
    /// Finds the value, with the whole time limit to itself.
    ///
    /// # Errors
    /// As [`Solver::solve_grundy`](divisor_game::Solver::solve_grundy), or if the user interrupts.
    pub fn new(session: &mut Session, position: &Position) -> Result<Self> {
        let (value, basis) = session.ask(|solver| solver.solve_grundy(position))?;
        Ok(Self { value, basis })
    }

    /// As [`conjecture_used`](crate::conjecture_used), but never a conjecture about outcomes, which gives no value.
    pub fn conjecture_used(session: &Session) -> Option<String> {
        let law = session.solver.law(Quantity::Grundy)?;
        (law.basis == Basis::Conjectured).then(|| {
            format!(
                "the conjecture that {}. {}",
                statement(&session.game, &law),
                evidence(&session.game, &law)
            )
        })
    }

    /// The JSON that says who wins the sum of these inputs, and what its value is.
    pub fn json<'a>(&'a self, game: &Game, inputs: &'a [Tuple]) -> impl Serialize + use<'a> {
        GrundyJson {
            answer: AnswerJson {
                inputs: InputsJson::new(game, inputs),
                first_player_wins: self.value.to_u64() != Some(0),
                basis: AsText(self.basis),
            },
            grundy: AsText(&self.value),
        }
    }
}
