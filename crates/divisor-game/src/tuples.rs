//! Games whose positions are a few numbers.
//!
//! A rule's header names the numbers, and a [`Tuple`] holds them. The types here serve every [`Game`](crate::Game):
//! one heap is the case of one number.
//!
//! ```
//! use divisor_game::tuples::{Solver, Tuple};
//! use divisor_game::{Budget, Game};
//!
//! let budget = Budget::default();
//! let wythoff = Game::named("wythoff")?;
//! let position = wythoff.position(&[Tuple::new([4, 6])], &budget)?;
//! let winning = Solver::new(&wythoff, &budget).winning_moves(&position, None)?;
//! assert_eq!(winning.moves[0].leaves[0].0, Tuple::new([3, 5]));
//! # Ok::<(), divisor_game::Error>(())
//! ```

pub use crate::game::{Layout, LayoutReader, Tuple};
pub use crate::solve::TupleSolver as Solver;
pub use crate::table::{Row, TupleTable as Table};

/// Any number of independent positions, of which a move changes one. [`Game::position`](crate::Game::position) makes one.
pub type Position = crate::Position<Tuple>;

/// One position replaced by those that are left of it.
pub type Move = crate::Move<Tuple>;

/// Some or all of a position's moves.
pub type Moves = crate::Moves<Tuple>;

/// The values in a box of inputs, counted.
pub type Summary = crate::Summary<Tuple>;
