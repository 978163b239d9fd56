//! The four methods of the Divisor Game, as `solve`, `explain` and `compare` run them.

use clap::ValueEnum;
use divisor_game::Number;
use divisor_game::divisor::{Method, Run};

use super::Context;
use crate::failure::{Failure, Result};
use crate::words::grouped;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Choice {
    /// Even wins: O(1)
    Parity,
    /// The textbook table: O(n²)
    Dp,
    /// Recursion with a cache
    Memo,
    /// Plain recursion over the game tree
    Recursive,
}

impl Choice {
    pub(super) fn name(self) -> &'static str {
        ["parity", "dp", "memo", "recursive"][self as usize]
    }

    pub(super) fn method(self) -> Method {
        [Method::Parity, Method::Dp, Method::Memo, Method::Recursive][self as usize]
    }

    /// What one core does at best, so that only hopeless work is refused.
    fn steps_per_second(self) -> f64 {
        if self == Self::Recursive { 2e8 } else { 6e8 }
    }

    /// Refuses at once what cannot finish within the time limit.
    pub(super) fn run(self, heap: &Number, context: &Context) -> Result<Run> {
        let (steps, limit) = (self.method().foreseen_steps(heap), context.watch.seconds());
        let run = match steps.zip(limit) {
            Some((steps, seconds)) if steps as f64 > seconds * self.steps_per_second() => {
                let steps = grouped(steps);
                Err(Failure::limit(format!(
                    "it takes about {steps} steps, too many for the time limit of {seconds} s"
                )))
            }
            _ => context
                .watch
                .timed(|| self.method().run(heap, &context.watch.budget)),
        };
        run.map_err(|mut failure| {
            failure.hints = vec!["--method parity answers any size at once".into()];
            failure.prefixed(format_args!("{} cannot solve {heap:#}", self.name()))
        })
    }
}

/// `what` needs the Divisor Game in normal play, and one heap at a time.
pub(super) fn require_divisor_game(
    what: &str,
    several_heaps: bool,
    context: &Context,
) -> Result<()> {
    if !context.game.is_divisor_game() {
        return Err(Failure::input(format!(
            "{what} is only for the Divisor Game in normal play"
        )));
    }
    if several_heaps {
        Err(Failure::input(format!("{what} takes one heap, not a sum")))
    } else {
        Ok(())
    }
}
