//! The public solver for positions of any number of numbers.

use super::moves::{Enough, Goal, Moves};
use super::points::PointValues;
use super::sums::{Answer, Sums};
use super::valuer::Valuer;
use super::values::Values;
use crate::arith::Number;
use crate::error::Result;
use crate::game::{Basis, Game, Move, Position, Quantity, Tuple};
use crate::law::Law;
use crate::work::Budget;

/// Answers questions about the positions of any game. Each method is that of the [solver for one
/// heap](crate::Solver), and fails too if a position has the wrong count of numbers.
///
/// Under a header, numbers that are independent games are valued apart. Where only one number changes, each value of
/// the others is a game on one heap, with its tables and laws. Other positions are searched, and a cycle of positions
/// is an error. Where all that is slow, a law of all the numbers is sought.
pub struct TupleSolver {
    game: Game,
    engine: Engine,
}

enum Engine {
    OneHeap(Box<Sums<Values>>),
    UnderHeader(Box<Sums<PointValues>>),
}

/// Runs the same code on either engine, once the position is known to fit the game.
macro_rules! ask {
    ($solver:ident, $position:ident, $sums:ident => $question:expr) => {{
        $solver.require_fit($position.heaps())?;
        match &mut $solver.engine {
            Engine::OneHeap($sums) => $question,
            Engine::UnderHeader($sums) => $question,
        }
    }};
}

impl TupleSolver {
    /// A solver that has done no work yet.
    pub fn new(game: &Game, budget: &Budget) -> Self {
        let engine = if game.has_header() {
            Engine::UnderHeader(Box::new(Sums::new(game, PointValues::new(game), budget)))
        } else {
            Engine::OneHeap(Box::new(Sums::new(game, Values::new(game), budget)))
        };
        Self {
            game: game.clone(),
            engine,
        }
    }

    /// See [`Solver::with_conjectures`](crate::Solver::with_conjectures).
    #[must_use]
    pub fn with_conjectures(mut self, allowed: bool) -> Self {
        match &mut self.engine {
            Engine::OneHeap(sums) => sums.values.allow_conjectures(allowed),
            Engine::UnderHeader(sums) => sums.values.allow_conjectures(allowed),
        }
        self
    }

    /// See [`Solver::solve`](crate::Solver::solve), also for its errors.
    pub fn solve(&mut self, position: &Position<Tuple>) -> Result<Answer> {
        ask!(self, position, sums => sums.solve(position))
    }

    /// See [`Solver::solve_if_quick`](crate::Solver::solve_if_quick), also for its errors.
    pub fn solve_if_quick(&mut self, position: &Position<Tuple>) -> Result<Option<Answer>> {
        ask!(self, position, sums => sums.solve_if_quick(&position.sizes()))
    }

    /// See [`Solver::solve_grundy`](crate::Solver::solve_grundy), also for its errors.
    pub fn solve_grundy(&mut self, position: &Position<Tuple>) -> Result<(Number, Basis)> {
        ask!(self, position, sums => sums.solve_grundy(&position.sizes()))
    }

    /// See [`Solver::grundy`](crate::Solver::grundy), also for its errors.
    pub fn grundy(&mut self, position: &Position<Tuple>) -> Result<Option<(Number, Basis)>> {
        ask!(self, position, sums => sums.grundy(&position.sizes()))
    }

    /// See [`Solver::legal_moves`](crate::Solver::legal_moves), also for its errors.
    pub fn legal_moves(
        &mut self,
        position: &Position<Tuple>,
        most: Option<usize>,
    ) -> Result<Moves<Tuple>> {
        ask!(self, position, sums => sums.list(&position.sizes(), Goal::Legal, Enough::up_to(most)))
    }

    /// See [`Solver::winning_moves`](crate::Solver::winning_moves), also for its errors.
    pub fn winning_moves(
        &mut self,
        position: &Position<Tuple>,
        most: Option<usize>,
    ) -> Result<Moves<Tuple>> {
        ask!(self, position, sums => sums.winning(position, Enough::up_to(most)))
    }

    /// See [`Solver::objection`](crate::Solver::objection), also for its errors.
    pub fn objection(
        &mut self,
        position: &Position<Tuple>,
        made: &Move<Tuple>,
    ) -> Result<Option<String>> {
        self.game.require_position(&made.heap)?;
        self.require_fit(&made.leaves)?;
        let shown = format!("{:#}", made.heap);
        ask!(self, position, sums => sums.objection(&position.sizes(), &made.changed(), &made.left(), &shown))
    }

    /// See [`Solver::remoteness`](crate::Solver::remoteness), also for its errors.
    pub fn remoteness(&mut self, position: &Position<Tuple>) -> Result<Option<u64>> {
        ask!(self, position, sums => sums.length(&position.sizes()))
    }

    /// See [`Solver::best_move`](crate::Solver::best_move), also for its errors.
    pub fn best_move(&mut self, position: &Position<Tuple>) -> Result<Option<Move<Tuple>>> {
        ask!(self, position, sums => sums.best_move(position))
    }

    /// See [`Solver::law`](crate::Solver::law).
    pub fn law(&self, quantity: Quantity) -> Option<Law> {
        match &self.engine {
            Engine::OneHeap(sums) => sums.values.law(quantity),
            Engine::UnderHeader(sums) => sums.values.law(quantity),
        }
    }

    /// See [`Solver::plays_as_nim`](crate::Solver::plays_as_nim).
    pub fn plays_as_nim(&self) -> bool {
        matches!(&self.engine, Engine::OneHeap(sums) if sums.values.plays_as_nim())
    }

    /// See [`Solver::work_done`](crate::Solver::work_done).
    pub fn work_done(&self) -> u64 {
        match &self.engine {
            Engine::OneHeap(sums) => sums.work_done(),
            Engine::UnderHeader(sums) => sums.work_done(),
        }
    }

    fn require_fit(&self, groups: &[(Tuple, Number)]) -> Result<()> {
        let mut positions = groups.iter().map(|(position, _)| position);
        positions.try_for_each(|position| self.game.require_position(position))
    }
}

impl std::fmt::Debug for TupleSolver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver")
            .field("game", &self.game)
            .finish_non_exhaustive()
    }
}
