//! Picks the way to an answer; moves, sums, misère play and best play.

mod best;
mod misere;
mod moves;
mod position;
mod search;
mod values;

use best::Remoteness;
pub use moves::{Incomplete, Moves};
pub use position::Position;
use values::Values;

use crate::arith::{Calculator, Int, Number, Sieve};
use crate::divisor;
use crate::error::{Result, optional};
use crate::game::{Basis, Game, PositionSearch, Quantity};
use crate::law::Law;
use crate::rule::{Evaluator, Heaps};
use crate::work::{Budget, Meter, Work, allowance};

/// Who wins a position, and how far that can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Whether the player to move wins with best play.
    pub first_player_wins: bool,
    /// What the answer rests on.
    pub basis: Basis,
}

/// Answers questions about the positions of one game. Its tables, searches and laws are kept from one question to the
/// next, so use one solver for them all.
///
/// ```
/// use divisor_game::{Basis, Budget, Game, Position, Solver};
///
/// let mut solver = Solver::new(&Game::from_rule("n - k for k in [1, 3, 4]")?, &Budget::default());
/// let answer = solver.solve(&Position::new([1_000_000_000_000_000_000, 5]))?;
/// assert_eq!((answer.first_player_wins, answer.basis), (true, Basis::Proved));
/// # Ok::<(), divisor_game::Error>(())
/// ```
pub struct Solver {
    game: Game,
    meter: Meter,
    values: Values,
    /// For misère positions that no table or theorem covers.
    positions: PositionSearch,
    is_nim: Option<bool>,
    remoteness: Remoteness,
}

impl Solver {
    /// Does no work yet.
    pub fn new(game: &Game, budget: &Budget) -> Self {
        Self {
            game: game.clone(),
            meter: Meter::new(budget),
            values: Values::new(game),
            positions: PositionSearch::new(&game.rule, Quantity::Outcome, true),
            is_nim: None,
            remoteness: Remoteness::new(game),
        }
    }

    /// Lets it answer from a conjectured law where no exact way is quick. Such answers say so in their [`Basis`].
    #[must_use]
    pub fn with_conjectures(mut self, allowed: bool) -> Self {
        self.values.conjectures = allowed;
        self
    }

    /// Who wins. The time is that of the quickest way, within a small factor: a proved law, a table, or a search of
    /// the heaps in reach. Misère sums and misère splitting games, Nim apart, take a search of whole positions, which
    /// is exponential. Only the budget ends work that no way can finish.
    ///
    /// # Errors
    /// If the rule fails at a heap that is looked at, and no larger than the position's; or the position is out of
    /// reach; or the budget runs out.
    pub fn solve(&mut self, position: &Position) -> Result<Answer> {
        match position.single().filter(|_| self.game.is_divisor_game()) {
            Some(heap) => Ok(Answer {
                first_player_wins: divisor::parity(heap),
                basis: Basis::Proved,
            }),
            None => self.outcome(&position.sizes(), Work::UNLIMITED),
        }
    }

    /// The position's Grundy value; `None` in misère play, or if about two seconds of work do not find it.
    ///
    /// # Errors
    /// If the budget's hook stops the work.
    pub fn grundy(&mut self, position: &Position) -> Result<Option<(Number, Basis)>> {
        if self.game.is_misere() {
            return Ok(None);
        }
        Ok(optional(self.nim_sum(&position.sizes(), allowance::EXTRA))?
            .map(|(value, basis)| (Number::from_int(&value), basis)))
    }

    /// The law for outcomes or Grundy values, if answering has led to one. It starts no search: that is what
    /// [`LawSearch`](crate::LawSearch) is for.
    pub fn law(&self, quantity: Quantity) -> Option<Law> {
        let found = self
            .values
            .law(quantity, &mut Meter::with_allowance(allowance::EXTRA));
        found
            .ok()
            .flatten()
            .filter(|_| quantity != Quantity::Remoteness)
    }

    fn outcome(&mut self, heaps: &Heaps, patience: Work) -> Result<Answer> {
        let (value, basis) = match heaps.single() {
            Some(heap) if !(self.game.is_misere() && self.game.splits()) => {
                self.values
                    .of(heap, Quantity::Outcome, patience, &mut self.meter)?
            }
            _ if !self.game.is_misere() => self.nim_sum(heaps, patience)?,
            _ if self.is_nim()? => (misere::wins_nim(heaps).into(), Basis::Proved),
            _ => {
                let positions = &mut self.positions;
                let search =
                    |meter: &mut Meter| positions.value(heaps, &mut plain_evaluator(meter));
                (self.meter.within(patience, search)?.into(), Basis::Computed)
            }
        };
        Ok(Answer {
            first_player_wins: !value.is_zero(),
            basis,
        })
    }

    /// The Sprague-Grundy theorem: in normal play, the value of a sum is the xor of its heaps' values.
    fn nim_sum(&mut self, heaps: &Heaps, patience: Work) -> Result<(Int, Basis)> {
        // The largest heap goes first, since whatever reaches it reaches the others.
        heaps.groups().iter().rev().try_fold(
            (Int::ZERO, Basis::Computed),
            |(total, weakest), crate::rule::Group { size: heap, copies }| {
                let (value, basis) =
                    self.values
                        .of(heap, Quantity::Grundy, patience, &mut self.meter)?;
                Ok((
                    if copies.is_odd() {
                        &total ^ &value
                    } else {
                        total
                    },
                    weakest.max(basis),
                ))
            },
        )
    }

    fn is_nim(&mut self) -> Result<bool> {
        let known = self
            .is_nim
            .map_or_else(|| misere::is_nim(&self.game, &mut self.meter), Ok)?;
        Ok(*self.is_nim.insert(known))
    }
}

fn plain_evaluator(meter: &mut Meter) -> Evaluator<'_> {
    Evaluator::new(Calculator::new(Sieve::none(), meter))
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver")
            .field("game", &self.game)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
