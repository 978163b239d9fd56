//! The four methods of the Divisor Game, as `solve`, `explain` and `compare` run them.

use divisor_game::Number;
use divisor_game::divisor::Run;
use divisor_game_report::grouped;

use super::context::Context;
use crate::args::MethodName;
use crate::failure::{Failure, Result};

/// Runs the method, or refuses at once if it cannot finish within the time limit.
pub(super) fn run(name: MethodName, heap: &Number, context: &Context) -> Result<Run> {
    let watch = context.watch;
    let method = name.method();
    let run = match (method.foreseen_steps(heap), watch.seconds()) {
        (Some(steps), Some(seconds)) if steps as f64 > seconds * steps_per_second(name) => {
            let steps = grouped(steps);
            Err(Failure::limit(format!(
                "it takes about {steps} steps, too many for the time limit of {seconds} s"
            )))
        }
        _ => watch.timed(|| method.run(heap, &watch.budget)),
    };
    run.map_err(|mut failure| {
        failure.hints = vec!["--method parity answers any size at once".into()];
        failure.prefixed(format_args!("{} cannot solve {heap:#}", name.as_str()))
    })
}

/// This is what one core does at best, so that only hopeless work is refused.
fn steps_per_second(name: MethodName) -> f64 {
    match name {
        MethodName::Recursive => 2e8,
        MethodName::Parity | MethodName::Dp | MethodName::Memo => 6e8,
    }
}

/// `what` needs the Divisor Game in normal play, and one heap at a time.
pub(super) fn require_divisor_game(what: &str, is_sum: bool, context: &Context) -> Result<()> {
    if !context.game.is_divisor_game() {
        return Err(Failure::input(format!(
            "{what} is only for the Divisor Game itself, not for other rules or for misère play"
        )));
    }
    if context.game.start().is_some() {
        return Err(Failure::input(format!(
            "{what} takes the number itself, so it cannot be used with --start"
        )));
    }
    if is_sum {
        return Err(Failure::input(format!(
            "{what} takes one number, not several"
        )));
    }
    Ok(())
}
