//! Solves the Divisor Game, and any game played on a number.
//!
//! Alice and Bob take turns replacing n with n - x, where x divides n and 0 < x < n. A player who cannot move
//! loses.
//!
//! ```
//! use divisor_game::divisor::parity;
//! assert!(parity(1000)); // Alice, who starts, wins from 1000.
//! assert!(!parity(7)); // She loses from 7.
//! ```
//!
//! The [`divisor`] module has that answer and the three slower methods that lead to it. The rest of the crate does the
//! same for any [`Game`] that a one-line rule describes:
//!
//! | Step | Type |
//! | --- | --- |
//! | Rule | [`Game`] |
//! | Table | [`Table`] |
//! | Law and proof | [`LawSearch`] |
//! | Answers and moves | [`Solver`] |
//!
//! A *heap* is one number in play, thought of as a pile of counters. A [`Position`] is one heap, or several side by side.
//! The [`tuples`] module serves games whose positions are several numbers too.
//!
//! Every answer has a [`Basis`]: computed, proved or conjectured. The crate has no clock, files or terminal; a
//! [`Budget`] limits its memory and threads, and can stop it.

mod arith;
mod check;
pub mod divisor;
mod error;
mod game;
mod law;
mod program;
mod rule;
mod solve;
mod table;
pub mod tuples;
mod work;

pub use arith::Number;
pub use error::{Error, ErrorKind, Result, Topic};
pub use game::{Basis, BuiltIn, Game, Move, Position, Quantity};
pub use law::{
    Argument, Automaton, Case, Counterexample, Finding, Law, LawSearch, Periodicity, Recurrence,
    Step, Verdict,
};
pub use program::{Approach, Language, Program, ProgramRequest};
pub use rule::Note;
pub use solve::{Answer, Incomplete, Moves, Solver};
pub use table::{Checkpoint, Summary, Table, ValueCount};
pub use work::{Budget, Progress};

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
