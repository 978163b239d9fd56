//! `compare`: the four methods side by side.

use std::time::Instant;

use clap::ValueEnum;
use divisor_game_report::Trial;

use super::context::Context;
use super::method;
use crate::args::{CompareArgs, MethodName};
use crate::failure::Result;
use crate::input;

pub(super) fn run(args: &CompareArgs, context: &mut Context) -> Result<()> {
    method::require_divisor_game("compare", false, context)?;
    let inputs = input::inputs(&args.number, &context.game)?;
    method::require_divisor_game("compare", inputs.len() > 1, context)?;
    // Making the position refuses a number that --where leaves out.
    context.game.position(&inputs, &context.watch.budget)?;
    let heap = &inputs[0].numbers()[0];
    let mut trials = Vec::new();
    for &name in MethodName::value_variants() {
        let started = Instant::now();
        let run = match method::run(name, heap, context) {
            Ok(run) => Some(run),
            Err(failure) if failure.is_past_limit() => None,
            Err(failure) => return Err(failure),
        };
        let trial = Trial {
            method: name.method(),
            run,
            took: started.elapsed(),
        };
        if args.json {
            context.print_json(&trial.json())?;
        }
        trials.push(trial);
    }
    if !args.json {
        context.print(&Trial::comparison(heap, &trials))?;
    }
    Ok(())
}
