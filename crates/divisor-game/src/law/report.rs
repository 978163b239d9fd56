//! What a search for a law, or a check of one, gives back.

use crate::arith::{Int, Number};
use crate::check::Claim;
use crate::error::Result;
use crate::game::{Basis, Game, Move};
use crate::rule::Evaluator;
use crate::table::{Builder, Summary};

/// A formula that fits a whole table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Law {
    /// An expression in n, valid in the rule language and in Python. For outcomes, it holds when the first player wins.
    pub formula: String,
    /// [`Basis::Proved`] or [`Basis::Conjectured`].
    pub basis: Basis,
    /// The last heap of the table that it fits.
    pub checked_to: u64,
    /// The argument, in words, if it is proved.
    pub proof: Option<String>,
    /// How it repeats, if it does.
    pub periodicity: Option<Periodicity>,
    /// For a conjecture: the largest constant in the rule or the formula, if the table ends before it.
    pub constant_beyond: Option<Number>,
}

/// From heap `preperiod` on, adding `period` to the heap adds `saltus` to the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Periodicity {
    /// The least period.
    pub period: u64,
    /// The least such heap, counting from 0.
    pub preperiod: u64,
    /// 0 if the values simply repeat.
    pub saltus: u64,
}

/// The result of [`LawSearch::find`](super::LawSearch::find).
#[derive(Clone, Debug)]
pub enum Finding {
    /// A formula fits.
    Law(Law),
    /// None of those that were tried does.
    #[non_exhaustive]
    NoLaw {
        /// The last heap of the table.
        checked_to: u64,
        /// What the table does show.
        summary: Summary,
    },
}

/// The result of [`LawSearch::check`](super::LawSearch::check).
#[derive(Clone, Debug)]
pub enum Verdict {
    /// The claim fits the whole table, and may be proved.
    Holds(Law),
    /// It is wrong.
    Fails(Counterexample),
}

/// The smallest heap at which a claim is wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The heap.
    pub heap: u64,
    /// The formula's value there, in decimal, which may be negative. For outcomes, 1 is a win and 0 a loss.
    pub claimed: String,
    /// The true value.
    pub actual: u64,
    /// The moves that show it, each with the value that it leaves: one for each value below `actual`, or every move
    /// if that is 0. At most 100, and none for a misère game that splits.
    pub moves: Vec<(Move, u64)>,
    /// Whether `moves` has all of those.
    pub moves_complete: bool,
}

impl Counterexample {
    const MOST_MOVES: usize = 100;

    pub(super) fn new(
        game: &Game,
        claim: &Claim,
        heap: usize,
        claimed: &Int,
        table: &Builder,
        evaluator: &mut Evaluator,
    ) -> Result<Self> {
        let (actual, mut moves) = (
            u64::from(claim.actual(heap, table)),
            Vec::<(Move, u64)>::new(),
        );
        let values_add = !(game.splits() && game.is_misere());
        let moves_complete = values_add
            && game.rule.moves(&heap.into(), evaluator, &mut |_, leaves| {
                let (made, value) = (
                    Move::new(&heap.into(), &leaves),
                    claim.quantity.narrowed(table.value_of(&leaves)).into(),
                );
                let shown = moves
                    .iter()
                    .any(|known| known.0 == made || (actual > 0 && known.1 == value));
                moves.extend((!shown && (actual == 0 || value < actual)).then_some((made, value)));
                Ok(moves.len() <= Self::MOST_MOVES)
            })?;
        moves.truncate(Self::MOST_MOVES);
        moves.sort_by_key(|(_, value)| *value);
        Ok(Self {
            heap: heap as u64,
            claimed: claimed.brief(),
            actual,
            moves,
            moves_complete,
        })
    }
}
