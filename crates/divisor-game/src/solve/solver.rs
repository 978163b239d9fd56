//! The public solver for games on one heap.

use super::moves::{Enough, Goal, Moves};
use super::sums::{Answer, Sums};
use super::valuer::Valuer;
use super::values::Values;
use crate::arith::Number;
use crate::error::Result;
use crate::game::{Basis, Game, Move, Position, Quantity};
use crate::law::Law;
use crate::work::Budget;

/// Answers questions about the positions of one game. Its tables, searches and laws are kept from one question to the
/// next, so use one solver for them all. If the rule has a header, every question fails: such a game needs
/// [`tuples::Solver`](crate::tuples::Solver).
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
    sums: Result<Sums<Values>>,
}

impl Solver {
    /// A solver that has done no work yet.
    pub fn new(game: &Game, budget: &Budget) -> Self {
        let sums = game.require_no_header();
        Self {
            game: game.clone(),
            sums: sums.map(|()| Sums::new(game, Values::new(game), budget)),
        }
    }

    /// Lets it answer from a conjectured law where no exact way is quick. Such answers say so in their
    /// [`Basis`]. A conjecture that contradicts anything computed or proved is not used.
    #[must_use]
    pub fn with_conjectures(mut self, allowed: bool) -> Self {
        if let Ok(sums) = &mut self.sums {
            sums.values.allow_conjectures(allowed);
        }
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
        self.sums()?.solve(position)
    }

    /// As [`Self::solve`], for an answer that the caller can do without: `None` if about two seconds of work do not
    /// find it.
    ///
    /// # Errors
    /// If the budget's hook stops the work.
    pub fn solve_if_quick(&mut self, position: &Position) -> Result<Option<Answer>> {
        self.sums()?.solve_if_quick(&position.sizes())
    }

    /// The position's Grundy value, for as long as the budget allows. In misère play it is the value that a
    /// [`Table`](crate::Table) lists, which only a single heap has.
    ///
    /// # Errors
    /// As [`Self::solve`], and in misère play for a sum or a game that splits.
    pub fn solve_grundy(&mut self, position: &Position) -> Result<(Number, Basis)> {
        self.sums()?.solve_grundy(&position.sizes())
    }

    /// The position's Grundy value; `None` in misère play, or if about two seconds of work do not find it.
    ///
    /// # Errors
    /// If the budget's hook stops the work.
    pub fn grundy(&mut self, position: &Position) -> Result<Option<(Number, Basis)>> {
        self.sums()?.grundy(&position.sizes())
    }

    /// The law for outcomes or Grundy values, if answering has led to one. It starts no search: that is
    /// what [`LawSearch`](crate::LawSearch) is for.
    pub fn law(&self, quantity: Quantity) -> Option<Law> {
        self.sums.as_ref().ok()?.values.law(quantity)
    }

    /// Whether answering has led to a proof that every heap has a move to every smaller one, and to nothing
    /// else. Misère sums are then answered by Bouton's theorem on Nim.
    pub fn plays_as_nim(&self) -> bool {
        self.sums
            .as_ref()
            .is_ok_and(|sums| sums.values.plays_as_nim())
    }

    /// All its work so far, in units of about a nanosecond. The count is the same on every machine, so a
    /// caller can use it to decide how much more to ask.
    pub fn work_done(&self) -> u64 {
        self.sums.as_ref().map_or(0, Sums::work_done)
    }

    /// Up to `most` legal moves. With `None`, the work goes on until the list is whole or the budget ends it;
    /// otherwise it stops after about two seconds.
    ///
    /// # Errors
    /// If the rule fails. A limit gives an incomplete list instead.
    pub fn legal_moves(&mut self, position: &Position, most: Option<usize>) -> Result<Moves> {
        self.sums()?
            .list(&position.sizes(), Goal::Legal, Enough::up_to(most))
    }

    /// As [`Self::legal_moves`], for those that leave the opponent a lost position. For a heap too large to list, a
    /// proved law's witnesses still give one.
    ///
    /// # Errors
    /// As [`Self::solve`].
    pub fn winning_moves(&mut self, position: &Position, most: Option<usize>) -> Result<Moves> {
        self.sums()?.winning(position, Enough::up_to(most))
    }

    /// `None` if the move is legal, and otherwise why not, as in "4 does not divide 6".
    ///
    /// # Errors
    /// If the rule fails, or the budget runs out on a rule whose moves must all be listed to tell.
    pub fn objection(&mut self, position: &Position, made: &Move) -> Result<Option<String>> {
        let shown = format!("{:#}", made.heap);
        self.sums()?
            .objection(&position.sizes(), &made.changed(), &made.left(), &shown)
    }

    /// How many moves the game lasts if the winner hurries and the loser delays; `None` if about half a second of
    /// work does not find it.
    ///
    /// # Errors
    /// If the budget's hook stops the work.
    pub fn remoteness(&mut self, position: &Position) -> Result<Option<u64>> {
        self.sums()?.length(&position.sizes())
    }

    /// A winning move if there is one, and otherwise any; `None` only if there is no move. Where the
    /// [`remoteness`](Self::remoteness) is in reach, it is the fastest win or the longest defence.
    ///
    /// # Errors
    /// As [`Self::solve`], and if the moves are too many to find the right one among them.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>> {
        self.sums()?.best_move(position)
    }

    fn sums(&mut self) -> Result<&mut Sums<Values>> {
        self.sums.as_mut().map_err(|error| error.clone())
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver")
            .field("game", &self.game)
            .finish_non_exhaustive()
    }
}
