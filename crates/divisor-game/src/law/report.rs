//! What a search for a law, or a check of one, gives back.

use std::ops::RangeInclusive;

use super::argument::Argument;
use super::digits::Automaton;
use super::period::Period;
use super::recurrence::Recurrence;
use crate::arith::{Calculator, Int, Number};
use crate::check::Claim;
use crate::error::Result;
use crate::game::{Basis, Game, Move, Quantity, Tuple};
use crate::rule::Evaluator;
use crate::table::{Builder, Summary};
use crate::work::Meter;

/// A formula that fits a whole table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Law {
    /// An expression in the numbers of the input, valid in the rule language and in Python. For outcomes, it holds when the first player wins.
    pub formula: String,
    /// The same in words, where they are short: for outcomes a condition, and otherwise a number.
    pub in_words: Option<String>,
    /// The automata that the formula calls.
    pub automata: Vec<Automaton>,
    /// The first heap that it speaks of. Below that, the formula may be wrong.
    pub from: u64,
    /// What an input must meet for the formula to speak of it, unless the game is [on one heap](Game::is_on_one_heap).
    pub condition: Option<String>,
    /// What the formula gives: outcomes or Grundy values.
    pub quantity: Quantity,
    /// [`Basis::Proved`] or [`Basis::Conjectured`]. It is [`Basis::Computed`] for a list of runs of equal values, which
    /// is exact up to `checked_to` and says nothing of larger heaps.
    pub basis: Basis,
    /// The last heap of the table that it fits, or the largest number in its box of inputs.
    pub checked_to: u64,
    /// The values of each number of the input in that table.
    pub checked: Vec<RangeInclusive<u64>>,
    /// The argument, in words, if it is proved.
    pub proof: Option<String>,
    /// The same, as cases and steps.
    pub argument: Option<Argument>,
    /// How it repeats, if it does.
    pub periodicity: Option<Periodicity>,
    /// For a conjecture: the largest constant in the rule or the formula, if the table ends before it.
    pub constant_beyond: Option<Number>,
    /// Whether the budget ended the search. See [`LawSearch::with_partial_results`](super::LawSearch::with_partial_results).
    pub stopped_early: bool,
    /// The recurrence that a search has proved beside it, if the game has one.
    pub recurrence: Option<Box<Recurrence>>,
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

impl From<Period> for Periodicity {
    fn from(period: Period) -> Self {
        Self {
            period: period.length as u64,
            preperiod: period.start as u64,
            saltus: period.saltus,
        }
    }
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
        /// The values of each number of the input in that table.
        checked: Vec<RangeInclusive<u64>>,
        /// What the table does show, if the game is [on one heap](Game::is_on_one_heap).
        summary: Summary,
        /// The same for any other game, with its inputs in order of their sums.
        tuple_summary: Option<Summary<Tuple>>,
        /// Whether the budget ended the search, so that a law may yet be found.
        stopped_early: bool,
        /// The recurrence that is proved in place of a formula, if the game has one.
        recurrence: Option<Box<Recurrence>>,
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

/// The smallest heap at which a claim is wrong, or the first input: by sum, and then in order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The heap, or the first number of the input.
    pub heap: u64,
    /// All the numbers of the input.
    pub input: Tuple,
    /// Whether every earlier input was in reach, so that this one is surely the first.
    pub is_first: bool,
    /// The formula's value there, in decimal, which may be negative. For outcomes, 1 is a win and 0 a loss.
    pub claimed: String,
    /// The true value.
    pub actual: u64,
    /// The moves that show it, each with the value that it leaves: one for each value below `actual`, or every move
    /// if that is 0. At most 100, and none for a misère game that splits.
    pub moves: Vec<(Move, u64)>,
    /// The same moves, in place of those, unless the game is [on one heap](Game::is_on_one_heap).
    pub tuple_moves: Vec<(Move<Tuple>, u64)>,
    /// Whether the list has all of those.
    pub moves_complete: bool,
}

impl Counterexample {
    /// `text` is the claim as the caller wrote it. If it has no value at the heap, the error points into that.
    pub(super) fn new(
        game: &Game,
        claim: &Claim,
        text: &str,
        heap: usize,
        table: &Builder,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut evaluator = Evaluator::new(Calculator::new(table.sieve(), meter));
        let size = Int::from(heap);
        let claimed = claim.value(&size, &mut evaluator).map_err(|error| {
            error
                .prefixed(format_args!("at n = {heap}"))
                .in_text(&text.into())
        })?;
        let actual = u64::from(claim.quantity.narrowed(table.values().get(heap)));

        let mut evidence = Evidence::new(actual);
        let values_add = !(game.splits() && game.is_misere());
        let moves_complete = values_add
            && game.rule.moves(&size, &mut evaluator, &mut |_, left| {
                let value = u64::from(claim.quantity.narrowed(table.value_of(&left)));
                Ok(evidence.add(Move::new(&size, &left), value))
            })?;
        Ok(Self {
            heap: heap as u64,
            input: Tuple::new([heap as u64]),
            is_first: true,
            claimed: claimed.to_string(),
            actual,
            moves: evidence.into_moves(),
            tuple_moves: Vec::new(),
            moves_complete,
        })
    }
}

/// The moves that show a position's value, each with the value that it leaves.
pub(super) struct Evidence<H> {
    actual: u64,
    moves: Vec<(Move<H>, u64)>,
}

impl<H: PartialEq> Evidence<H> {
    const MAX_MOVES: usize = 100;

    pub(super) fn new(actual: u64) -> Self {
        Self {
            actual,
            moves: Vec::new(),
        }
    }

    /// Keeps the move if it adds to the evidence, and returns whether all such moves have had room.
    pub(super) fn add(&mut self, made: Move<H>, value: u64) -> bool {
        let is_new = if self.actual == 0 {
            self.moves.iter().all(|(known, _)| *known != made)
        } else {
            value < self.actual && self.moves.iter().all(|(_, known)| *known != value)
        };
        if is_new {
            self.moves.push((made, value));
        }
        self.moves.len() <= Self::MAX_MOVES
    }

    /// Whether it has a move to each smaller value of a won position.
    pub(super) fn is_whole(&self) -> bool {
        let count = self.moves.len();
        self.actual > 0 && count as u64 == self.actual && count <= Self::MAX_MOVES
    }

    pub(super) fn into_moves(mut self) -> Vec<(Move<H>, u64)> {
        self.moves.truncate(Self::MAX_MOVES);
        self.moves.sort_by_key(|(_, value)| *value);
        self.moves
    }
}
