//! The verdict on a position, why it holds, the winning moves, and a game played out.

mod length;
mod played;
mod reason;

use divisor_game::divisor::Method;
use divisor_game::{Answer, Basis, Incomplete, Moves, Number, Position};
use serde::Serialize;

use crate::document::Document;
use crate::error::{Result, within_limits};
use crate::json::{AnswerJson, AsText, MoveJson};
use crate::notation::Notation;
use crate::session::Session;
pub use length::Length;
use length::shortfall;

/// Who wins a position and by which moves. Its parts are made one at a time, so that a front end can show the verdict
/// while the game is still being played out.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The heaps in the order in which they were given.
    heaps: Vec<Number>,
    position: Position,
    length: Length,
    answer: Answer,
    winning: Moves,
}

#[derive(Serialize)]
struct ExplanationJson<'e> {
    #[serde(flatten)]
    answer: AnswerJson<'e>,
    grundy: Option<AsText<Number>>,
    winning_moves: Vec<MoveJson<'e>>,
    moves_complete: bool,
    incomplete_because: Option<String>,
}

impl Explanation {
    /// Solves the position of these heaps, and lists its winning moves.
    ///
    /// # Errors
    /// As [`Session::solve`].
    pub fn new(session: &mut Session, heaps: &[Number], length: Length) -> Result<Self> {
        let position = Position::new(heaps);
        let answer = session.solve(&position)?;
        let mut winning = session.winning_moves(&position, length.max_moves())?;
        // A won position has a winning move unless it has no move at all.
        let seems_stuck =
            answer.first_player_wins && winning.moves.is_empty() && winning.incomplete.is_none();
        if seems_stuck && !session.has_no_move(&position)? {
            let cause = "no winning move was found within the limits".into();
            winning.incomplete = Some(Incomplete::Unfinished(cause));
        }
        Ok(Self {
            heaps: heaps.to_vec(),
            position,
            length,
            answer,
            winning,
        })
    }

    /// The weakest basis of the verdict and of the winning moves.
    pub fn basis(&self) -> Basis {
        self.answer.basis.max(self.winning.basis)
    }

    /// Who wins, by which moves, and why.
    ///
    /// # Errors
    /// If the rule fails, or the user interrupts.
    pub fn verdict(&self, session: &mut Session) -> Result<Document> {
        let mut document = Document::introducing(&session.game);
        document.paragraph(self.verdict_sentence(session));
        if let Some(shortfall) = shortfall(&self.winning, session) {
            document.paragraph(format!(
                "The list of winning moves is incomplete: {shortfall}."
            ));
        }
        document.gap();
        document.paragraph(reason::written(session, &self.position, self.answer)?);
        Ok(document)
    }

    /// Bob's answer to each move if Alice loses, and then one game of best play. It follows [`Self::verdict`].
    ///
    /// # Errors
    /// If the rule fails, or the user interrupts. A limit shortens the tables instead.
    pub fn played_out(&self, session: &mut Session) -> Result<Document> {
        let mut document = Document::default();
        if !self.answer.first_player_wins {
            played::add_replies(&mut document, session, &self.position, self.length)?;
        }
        played::add_game(&mut document, session, &self.position, self.length)?;
        Ok(document)
    }

    /// The verdict, the Grundy value and the winning moves as one JSON object. `method` is the one that the user
    /// chose to answer by, if any.
    ///
    /// # Errors
    /// If the user interrupts.
    pub fn json(
        &self,
        session: &mut Session,
        method: Option<Method>,
    ) -> Result<impl Serialize + use<'_>> {
        let grundy = within_limits(session.ask(|solver| solver.grundy(&self.position)))?.flatten();
        // One basis speaks for the whole object, so a conjecture anywhere in it shows.
        let has_conjecture =
            self.basis() == Basis::Conjectured || matches!(grundy, Some((_, Basis::Conjectured)));
        let basis = if has_conjecture {
            Basis::Conjectured
        } else if method.is_some_and(|method| method != Method::Parity) {
            Basis::Computed
        } else {
            self.answer.basis
        };
        Ok(ExplanationJson {
            answer: AnswerJson {
                heaps: &self.heaps,
                first_player_wins: self.answer.first_player_wins,
                basis: AsText(basis),
            },
            grundy: grundy.map(|(value, _)| AsText(value)),
            winning_moves: self.winning.moves.iter().map(MoveJson::new).collect(),
            moves_complete: self.winning.incomplete.is_none(),
            incomplete_because: shortfall(&self.winning, session),
        })
    }

    fn verdict_sentence(&self, session: &Session) -> String {
        let position = &self.position;
        if !self.answer.first_player_wins {
            format!("Alice loses {position:#}, whatever she plays.")
        } else if !self.winning.moves.is_empty() {
            let how = Notation::new(&session.game, position).doing(&self.winning.moves);
            format!("Alice wins {position:#} by {how}.")
        } else if self.winning.incomplete.is_none() {
            format!("Alice wins {position:#}, since she has no move.")
        } else {
            format!("Alice wins {position:#}.")
        }
    }
}
