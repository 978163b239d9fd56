//! The four methods as values, and what each will cost.

use super::cost;
use super::run::{Run, out_of_reach};
use super::solutions::{dp, memo, parity, recursive};
use crate::arith::Number;
use crate::error::Result;
use crate::work::Budget;

/// A way to solve the Divisor Game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// See [`parity`].
    Parity,
    /// See [`dp`].
    Dp,
    /// See [`memo`].
    Memo,
    /// See [`recursive`].
    Recursive,
}

impl Method {
    /// Solves heap `n` by this method.
    ///
    /// # Errors
    /// If the method cannot reach `n` within the budget.
    pub fn run(self, n: &Number, budget: &Budget) -> Result<Run> {
        let method = match self {
            Self::Parity => {
                let first_player_wins = parity(n);
                return Ok(Run {
                    first_player_wins,
                    steps: 1,
                    calls: 0,
                    divisions: 1,
                    peak_bytes: 0,
                    visits: vec![],
                    visits_complete: true,
                });
            }
            Self::Dp => dp,
            Self::Memo => memo,
            Self::Recursive => recursive,
        };
        method(n.to_u64().ok_or_else(out_of_reach)?, budget)
    }

    /// About how many steps [`Self::run`] will count, or `None` if that is past 2^64. Takes under a millisecond.
    pub fn foreseen_steps(self, n: &Number) -> Option<u64> {
        let cost = match self {
            Self::Parity => return Some(1),
            Self::Dp => cost::dp,
            Self::Memo => cost::memo,
            Self::Recursive => cost::recursive,
        };
        cost(n.to_u64()?).steps
    }
}
