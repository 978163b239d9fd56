//! The four methods as values, and what each will cost.

use super::{Call, Run, dp, memo, parity, recursive};
use crate::arith::Number;
use crate::error::{Error, Result};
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
        let heap = n.to_u64().map(u128::from);
        let steps = match self {
            Self::Parity => 1,
            // An even heap stops at x = 1, and an odd one tries every x.
            Self::Dp => heap?.pow(2) / 4,
            Self::Memo => heap? * heap?.isqrt() * 2 / 3,
            Self::Recursive => return recursive_calls(n.to_u64()?),
        };
        steps.try_into().ok()
    }

    pub(super) fn require_reach(self, n: u64, budget: &Budget) -> Result<()> {
        // The stack of `memo` is a vector, which may hold twice what it uses.
        let each = match self {
            Self::Dp => 1,
            Self::Memo => 1 + 2 * size_of::<Call>() as u128,
            Self::Parity | Self::Recursive => 0,
        };
        let fits = budget.require_memory(
            each * (u128::from(n) + 1),
            format_args!("this method, for heap {n},"),
        );
        fits.map_err(|error| error.with_hint(TRY_PARITY))?;
        self.foreseen_steps(&n.into())
            .map(drop)
            .ok_or_else(out_of_reach)
    }
}

const TRY_PARITY: &str = "the parity method answers any size at once";

fn out_of_reach() -> Error {
    Error::limit("this method would take more than 2^64 steps").with_hint(TRY_PARITY)
}

/// Exact, by the recursion's own recurrence. The counts rise with n, so the first overflow settles all larger heaps.
fn recursive_calls(n: u64) -> Option<u64> {
    let mut calls: Vec<u64> = Vec::new();
    for heap in 0..=n {
        let tried =
            (1..heap)
                .filter(|x| heap % x == 0)
                .take(if parity(heap) { 1 } else { usize::MAX });
        let total = tried
            .map(|x| calls[(heap - x) as usize])
            .try_fold(1, u64::checked_add)?;
        calls.push(total);
    }
    calls.pop()
}
