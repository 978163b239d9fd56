//! One game with its solver, and the front end that keeps the time.

use divisor_game::tuples::{Move, Moves, Position, Solver, Tuple};
use divisor_game::{Answer, Budget, Game, Incomplete};

use crate::error::{Error, Result, within_limits};

/// What the reports need from the program that shows them.
pub trait FrontEnd {
    /// Calls `work` once, with the whole time limit to itself. The work is one answer or one move, and it is the hook
    /// of the session's [`Budget`] that stops it.
    ///
    /// # Errors
    /// [`Error::Interrupted`] if the user has asked to stop.
    fn timed(&self, work: &mut dyn FnMut()) -> Result<()>;

    /// Whether the time limit of the last piece of work has passed.
    fn is_time_up(&self) -> bool;

    /// What the user knows this control as, such as a flag or the label of a button.
    fn name_of(&self, control: Control) -> &str;
}

/// Something that a report may advise the user to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Shows games and lists of moves whole.
    AllMoves,
    /// Sets the last heap of a table.
    LastHeap,
    /// Gives a report as JSON.
    Json,
    /// Explains a position.
    Explain,
    /// Finds and proves a law.
    Law,
    /// Draws a chart.
    Plot,
    /// Chooses the chart of values.
    ValuesChart,
    /// Chooses the grid.
    GridChart,
}

/// A game that is being asked about. What the solver learns is kept from one report to the next.
pub struct Session<'f> {
    pub(crate) game: Game,
    pub(crate) budget: Budget,
    pub(crate) solver: Solver,
    pub(crate) allows_conjectures: bool,
    pub(crate) front_end: &'f dyn FrontEnd,
}

impl<'f> Session<'f> {
    /// Opens a session, and does no work yet.
    pub fn new(game: &Game, budget: &Budget, front_end: &'f dyn FrontEnd) -> Self {
        Self {
            game: game.clone(),
            budget: budget.clone(),
            solver: Solver::new(game, budget),
            allows_conjectures: false,
            front_end,
        }
    }

    /// Lets answers rest on a law that is not proved, where no exact way is quick.
    #[must_use]
    pub fn with_conjectures(mut self, allowed: bool) -> Self {
        self.solver = self.solver.with_conjectures(allowed);
        self.allows_conjectures = allowed;
        self
    }

    /// Whether answers may rest on a law that is not proved.
    pub fn allows_conjectures(&self) -> bool {
        self.allows_conjectures
    }

    /// The sum of the positions that these inputs stand for.
    ///
    /// # Errors
    /// As [`Game::position`], or if the user interrupts.
    pub fn position(&self, inputs: &[Tuple]) -> Result<Position> {
        let find = || self.game.position(inputs, &self.budget);
        // Only a start or a condition can take time.
        if self.game.start().is_none() && self.game.condition().is_none() {
            return Ok(find()?);
        }
        self.timed(find)
    }

    /// Who wins the position.
    ///
    /// # Errors
    /// As [`Solver::solve`], or if the user interrupts.
    pub fn solve(&mut self, position: &Position) -> Result<Answer> {
        self.ask(|solver| solver.solve(position))
    }

    pub(crate) fn name_of(&self, control: Control) -> &'f str {
        self.front_end.name_of(control)
    }

    /// Puts one question to the solver, with the whole time limit to itself.
    pub(crate) fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Solver) -> divisor_game::Result<T>,
    ) -> Result<T> {
        run_timed(self.front_end, || question(&mut self.solver))
    }

    /// Runs work that needs no solver, with the whole time limit to itself.
    pub(crate) fn timed<T>(&self, work: impl FnOnce() -> divisor_game::Result<T>) -> Result<T> {
        run_timed(self.front_end, work)
    }

    pub(crate) fn legal_moves(&mut self, position: &Position, max: Option<usize>) -> Result<Moves> {
        self.list(|solver| solver.legal_moves(position, max))
    }

    pub(crate) fn winning_moves(
        &mut self,
        position: &Position,
        max: Option<usize>,
    ) -> Result<Moves> {
        self.list(|solver| solver.winning_moves(position, max))
    }

    fn list(
        &mut self,
        question: impl FnOnce(&mut Solver) -> divisor_game::Result<Moves>,
    ) -> Result<Moves> {
        let mut moves = self.ask(question)?;
        // The library knows only that it was stopped, and not why.
        if let Some(Incomplete::Unfinished(cause)) = &mut moves.incomplete
            && self.front_end.is_time_up()
        {
            *cause = "the time limit has passed".into();
        }
        Ok(moves)
    }

    /// Whether it is certain that the position has no move. A list that could not be finished shows nothing.
    pub(crate) fn has_no_move(&mut self, position: &Position) -> Result<bool> {
        let legal = self.legal_moves(position, Some(0))?;
        Ok(legal.incomplete.is_none())
    }

    /// The best move, or `None` if it is certain that there is no move. A move that was not found is an error.
    pub(crate) fn best_move(&mut self, position: &Position) -> Result<Option<Move>> {
        let best = self.ask(|solver| solver.best_move(position))?;
        if best.is_none() && !self.has_no_move(position)? {
            return Err(no_move_found(position));
        }
        Ok(best)
    }

    /// How many turns best play lasts, if that is in reach and `made` keeps to it. The move is then a fastest win, or
    /// a longest defence.
    pub(crate) fn length_kept_by(
        &mut self,
        position: &Position,
        made: &Move,
    ) -> Result<Option<u64>> {
        let length = self.ask(|solver| {
            let Some(length) = solver.remoteness(position)? else {
                return Ok(None);
            };
            let rest = solver.remoteness(&after(position, made))?;
            Ok(rest.map(|rest| rest + 1).filter(|&kept| kept == length))
        });
        Ok(within_limits(length)?.flatten())
    }
}

pub(crate) fn no_move_found(position: &Position) -> Error {
    Error::limit(format!(
        "no move from {position:#} was found within the limits"
    ))
}

/// The position that a move of this position leaves.
pub(crate) fn after(position: &Position, made: &Move) -> Position {
    position
        .after(made)
        .expect("a legal move changes a heap of its position")
}

fn run_timed<T>(
    front_end: &dyn FrontEnd,
    work: impl FnOnce() -> divisor_game::Result<T>,
) -> Result<T> {
    let mut work = Some(work);
    let mut result = None;
    front_end.timed(&mut || result = work.take().map(|work| work()))?;
    Ok(result.expect("a front end calls the work that it is given")?)
}
