//! The verdict on a position, why it holds, the winning moves, and a game played out.

mod choices;
mod length;
mod played;
mod reason;
mod rows;

use std::borrow::Cow;

use divisor_game::divisor::Method;
use divisor_game::tuples::{Move, Moves, Position, Tuple};
use divisor_game::{Answer, Basis, Incomplete, Number};
use serde::Serialize;

use crate::document::Document;
use crate::error::{Result, within_limits};
use crate::json::{AnswerJson, AsText, InputsJson, MoveJson};
use crate::notation::{Notation, in_words, is_sum};
use crate::session::{Control, Session};
use crate::terms::{how_it_starts, rule_with_names, setting};
use crate::words::wins_or_loses;
pub use length::Length;
use length::shortfall;

/// A shortened verdict names only a few of its moves if naming them all takes more bytes than this.
const MAX_BYTES_OF_NAMED_MOVES: usize = 300;
const FEW_MOVES: usize = 3;

/// Winning moves are counted by listing them, so no more than this are counted.
const MAX_MOVES_COUNTED: usize = 1_000_000;

/// Who wins a position and by which moves. Its parts are made one at a time, so that a front end can show the verdict
/// while the game is still being played out.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// These are in the order in which they were given.
    inputs: Vec<Tuple>,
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
    winning_move_count: Option<AsText<u128>>,
}

impl Explanation {
    /// Solves the position that these inputs stand for, and lists its winning moves.
    ///
    /// # Errors
    /// As [`Session::position`] and [`Session::solve`].
    pub fn new(session: &mut Session, inputs: &[Tuple], length: Length) -> Result<Self> {
        let position = session.position(inputs)?;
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
            inputs: inputs.to_vec(),
            position,
            length,
            answer,
            winning,
        })
    }

    /// The position that is explained.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Who wins.
    pub fn first_player_wins(&self) -> bool {
        self.answer.first_player_wins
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
        let is_stuck = self.winning.moves.is_empty() && session.has_no_move(&self.position)?;
        let named = self.moves_to_name(session);
        document.paragraph(self.verdict_sentence(session, named, is_stuck));
        let names_all = named.len() == self.winning.moves.len();
        if !names_all {
            let control = session.name_of(Control::AllMoves);
            document.paragraph(format!("She has more winning moves; {control} lists them."));
        }
        let needs_no_remark = !names_all && self.winning.incomplete == Some(Incomplete::Cut);
        if let Some(shortfall) = shortfall(&self.winning, session).filter(|_| !needs_no_remark) {
            document.paragraph(format!(
                "The list of winning moves is incomplete: {shortfall}."
            ));
        }
        document.gap();
        let game = &session.game;
        let start = how_it_starts(game, &self.inputs, &self.position);
        let rule = game
            .has_header()
            .then(|| rule_with_names(game, &self.position));
        let background: Vec<String> = start.into_iter().chain(rule).collect();
        if !background.is_empty() {
            document.paragraph(background.join(" "));
            document.gap();
        }
        let setting = setting(game, &self.position);
        document.paragraph(format!("Alice moves first, and then Bob. {setting}"));
        if !is_stuck {
            document.gap();
            document.paragraph(reason::written(session, &self.position, self.answer)?);
        }
        Ok(document)
    }

    /// What becomes of each of Alice's moves, and then one game of best play. It follows [`Self::verdict`].
    ///
    /// # Errors
    /// If the rule fails, or the user interrupts. A limit shortens the tables instead.
    pub fn played_out(&self, session: &mut Session) -> Result<Document> {
        let mut document = Document::default();
        choices::add(
            &mut document,
            session,
            &self.position,
            &self.winning,
            self.length,
        )?;
        played::add_game(&mut document, session, &self.position, self.length)?;
        Ok(document)
    }

    /// The verdict, the Grundy value, the winning moves and their count as one JSON object. `method` is the one that the user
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
        let all_winning = self.all_winning_moves(session)?;
        // One basis speaks for the whole object, so a conjecture anywhere in it shows.
        let has_conjecture = self.basis() == Basis::Conjectured
            || matches!(grundy, Some((_, Basis::Conjectured)))
            || all_winning
                .as_ref()
                .is_some_and(|moves| moves.basis == Basis::Conjectured);
        let basis = if has_conjecture {
            Basis::Conjectured
        } else if method.is_some_and(|method| method != Method::Parity) {
            Basis::Computed
        } else {
            self.answer.basis
        };
        Ok(ExplanationJson {
            answer: AnswerJson {
                inputs: InputsJson::new(&session.game, &self.inputs),
                first_player_wins: self.answer.first_player_wins,
                basis: AsText(basis),
            },
            grundy: grundy.map(|(value, _)| AsText(value)),
            winning_moves: self
                .winning
                .moves
                .iter()
                .map(|made| MoveJson::in_game(&session.game, made))
                .collect(),
            moves_complete: self.winning.incomplete.is_none(),
            incomplete_because: shortfall(&self.winning, session),
            winning_move_count: all_winning.map(|moves| AsText(self.count_on_every_heap(&moves))),
        })
    }

    /// The winning moves, or the first few if they would swamp the sentence of the verdict.
    fn moves_to_name(&self, session: &Session) -> &[Move] {
        let moves = self.winning.moves.as_slice();
        let notation = Notation::new(&session.game, &self.position);
        if self.length == Length::Shortened
            && moves.len() > FEW_MOVES
            && notation.doing(moves).len() > MAX_BYTES_OF_NAMED_MOVES
        {
            &moves[..FEW_MOVES]
        } else {
            moves
        }
    }

    fn verdict_sentence(&self, session: &Session, named: &[Move], is_stuck: bool) -> String {
        let result = wins_or_loses(self.answer.first_player_wins);
        let start = in_words(&session.game, &self.position);
        let verdict = if is_sum(&self.position) {
            format!("With {start}, Alice {result}")
        } else {
            format!("Alice {result} from {start}")
        };
        if is_stuck {
            format!("{verdict}, since she has no move.")
        } else if named.is_empty() {
            format!("{verdict}, if both play their best.")
        } else {
            let how = Notation::new(&session.game, &self.position).doing(named);
            format!("{verdict} by {how}, if both play their best.")
        }
    }

    /// Every winning move, if they can all be found.
    fn all_winning_moves(&self, session: &mut Session) -> Result<Option<Cow<'_, Moves>>> {
        let moves = if self.winning.incomplete == Some(Incomplete::Cut) {
            let listed = session.winning_moves(&self.position, Some(MAX_MOVES_COUNTED));
            within_limits(listed)?.map(Cow::Owned)
        } else {
            Some(Cow::Borrowed(&self.winning))
        };
        Ok(moves.filter(|moves| moves.incomplete.is_none()))
    }

    /// A list has each move once, but it can be made on each heap of its size.
    fn count_on_every_heap(&self, moves: &Moves) -> u128 {
        let groups = self.position.heaps();
        let copies = |made: &Move| {
            let index = groups
                .binary_search_by_key(&&made.heap, |(heap, _)| heap)
                .ok()?;
            groups[index].1.to_u64()
        };
        moves.moves.iter().filter_map(copies).map(u128::from).sum()
    }
}
