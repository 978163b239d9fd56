//! `compare`: the four methods side by side.

use std::time::Instant;

use clap::ValueEnum;
use divisor_game_report::Trial;

use super::context::{Context, heaps};
use super::method;
use crate::args::{CompareArgs, MethodName};
use crate::failure::Result;

pub(super) fn run(args: &CompareArgs, context: &mut Context) -> Result<()> {
    let heaps = heaps(&args.number)?;
    method::require_divisor_game("compare", heaps.len() > 1, context)?;
    let heap = &heaps[0];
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
