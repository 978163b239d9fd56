//! Who wins a position, and what its Grundy value is.

use super::nim;
use super::position::Position;
use super::remoteness::{Remoteness, if_in_reach};
use super::values::{Valued, Values};
use crate::arith::{Int, Number};
use crate::divisor;
use crate::error::{Error, Result};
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
    pub(super) game: Game,
    pub(super) meter: Meter,
    pub(super) values: Values,
    /// This serves the misère positions that no table or theorem covers.
    positions: PositionSearch,
    /// Whether the game is proved to be Nim, once that has been tried.
    is_nim: Option<bool>,
    pub(super) remoteness: Remoteness,
    /// The work on lists of moves, which has a meter of its own.
    pub(super) listing_work: Work,
}

impl Solver {
    /// A solver that has done no work yet.
    pub fn new(game: &Game, budget: &Budget) -> Self {
        Self {
            game: game.clone(),
            meter: Meter::new(budget),
            values: Values::new(game),
            positions: PositionSearch::new(&game.rule, Quantity::Outcome, game.convention()),
            is_nim: None,
            remoteness: Remoteness::new(game),
            listing_work: Work::NONE,
        }
    }

    /// Lets it answer from a conjectured law where no exact way is quick. Such answers say so in their
    /// [`Basis`]. A conjecture that contradicts anything computed or proved is not used.
    #[must_use]
    pub fn with_conjectures(mut self, allowed: bool) -> Self {
        self.values.allow_conjectures(allowed);
        self
    }

    /// Who wins. The time is that of the quickest way, within a small factor: a proved law, a table, or a
    /// search of the heaps in reach. Misère sums and misère splitting games, Nim apart, take a search of
    /// whole positions, which is exponential. Only the budget ends work that no way can finish.
    ///
    /// # Errors
    /// If the rule fails at a heap that is looked at, and no larger than the position's; or the position
    /// is out of reach; or the budget runs out.
    pub fn solve(&mut self, position: &Position) -> Result<Answer> {
        if self.game.is_divisor_game()
            && let Some(heap) = position.single()
        {
            // Parity needs only the last digit, and converting ten million digits takes seconds.
            return Ok(Answer {
                first_player_wins: divisor::parity(heap),
                basis: Basis::Proved,
            });
        }
        self.outcome(&position.sizes(), Work::UNLIMITED)
    }

    /// As [`Self::solve`], for an answer that the caller can do without: `None` if about two seconds of work do not
    /// find it.
    ///
    /// # Errors
    /// If the budget's hook stops the work.
    pub fn solve_if_quick(&mut self, position: &Position) -> Result<Option<Answer>> {
        if_in_reach(self.outcome(&position.sizes(), allowance::EXTRA))
    }

    /// The position's Grundy value, for as long as the budget allows. In misère play it is the value that a
    /// [`Table`](crate::Table) lists, which only a single heap has.
    ///
    /// # Errors
    /// As [`Self::solve`], and in misère play for a sum or a game that splits.
    pub fn solve_grundy(&mut self, position: &Position) -> Result<(Number, Basis)> {
        let heaps = position.sizes();
        let Valued { value, basis } = if self.game.is_misere() {
            self.misere_grundy(&heaps)?
        } else {
            self.nim_sum(&heaps, Work::UNLIMITED)?
        };
        Ok((Number::from_int(&value), basis))
    }

    fn misere_grundy(&mut self, heaps: &Heaps) -> Result<Valued> {
        let is_sum = !heaps.is_empty() && heaps.single().is_none();
        if is_sum || self.game.splits() {
            return Err(Error::input(
                "in misère play, Grundy values do not decide a game with several heaps",
            ));
        }
        let heap = heaps.single().unwrap_or(&Int::ZERO);
        self.values
            .of(heap, Quantity::Grundy, Work::UNLIMITED, &mut self.meter)
    }

    /// The position's Grundy value; `None` in misère play, or if about two seconds of work do not find it.
    ///
    /// # Errors
    /// If the budget's hook stops the work.
    pub fn grundy(&mut self, position: &Position) -> Result<Option<(Number, Basis)>> {
        if self.game.is_misere() {
            return Ok(None);
        }
        let found = if_in_reach(self.nim_sum(&position.sizes(), allowance::EXTRA))?;
        Ok(found.map(|Valued { value, basis }| (Number::from_int(&value), basis)))
    }

    /// The law for outcomes or Grundy values, if answering has led to one. It starts no search: that is
    /// what [`LawSearch`](crate::LawSearch) is for.
    pub fn law(&self, quantity: Quantity) -> Option<Law> {
        if quantity == Quantity::Remoteness {
            return None;
        }
        let mut meter = Meter::with_allowance(allowance::EXTRA);
        self.values.law(quantity, &mut meter).ok().flatten()
    }

    /// Whether answering has led to a proof that every heap has a move to every smaller one, and to nothing
    /// else. Misère sums are then answered by Bouton's theorem on Nim.
    pub fn plays_as_nim(&self) -> bool {
        self.is_nim == Some(true)
    }

    /// All its work so far, in units of about a nanosecond. The count is the same on every machine, so a
    /// caller can use it to decide how much more to ask.
    pub fn work_done(&self) -> u64 {
        (self.meter.spent() + self.listing_work).in_units()
    }

    pub(super) fn outcome(&mut self, heaps: &Heaps, allowance: Work) -> Result<Answer> {
        let is_misere = self.game.is_misere();
        let heaps_interact = is_misere && self.game.splits();
        let Valued { value, basis } = match heaps.single() {
            Some(heap) if !heaps_interact => {
                self.values
                    .of(heap, Quantity::Outcome, allowance, &mut self.meter)?
            }
            _ if !is_misere => self.nim_sum(heaps, allowance)?,
            _ if self.is_nim()? => Valued {
                value: nim::wins_misere(heaps).into(),
                basis: Basis::Proved,
            },
            _ => {
                let value = self.meter.within(allowance, |meter| {
                    self.positions
                        .value(heaps, &mut Evaluator::without_sieve(meter))
                })?;
                Valued {
                    value: value.into(),
                    basis: Basis::Computed,
                }
            }
        };
        Ok(Answer {
            first_player_wins: !value.is_zero(),
            basis,
        })
    }

    /// The Grundy value of a sum in normal play. Heaps that cancel get a value too, since the rule may
    /// fail at them.
    pub(super) fn nim_sum(&mut self, heaps: &Heaps, allowance: Work) -> Result<Valued> {
        loop {
            let dropped_before = self.values.dropped_conjectures();
            let mut total = Valued {
                value: Int::ZERO,
                basis: Basis::Computed,
            };
            // The largest heap goes first, since whatever reaches it reaches the others.
            for group in heaps.groups().iter().rev() {
                let Valued { value, basis } =
                    self.values
                        .of(&group.size, Quantity::Grundy, allowance, &mut self.meter)?;
                if group.copies.is_odd() {
                    total.value = total.value ^ value;
                }
                total.basis = total.basis.max(basis);
            }
            // A later heap may have refuted the conjecture that an earlier one used.
            if total.basis != Basis::Conjectured
                || self.values.dropped_conjectures() == dropped_before
            {
                return Ok(total);
            }
        }
    }

    pub(super) fn is_nim(&mut self) -> Result<bool> {
        if self.is_nim.is_none() {
            self.is_nim = Some(nim::is_proved(&self.game, &mut self.meter)?);
        }
        Ok(self.plays_as_nim())
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver")
            .field("game", &self.game)
            .finish_non_exhaustive()
    }
}
