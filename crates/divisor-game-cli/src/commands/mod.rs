//! One module for each command. Each reads its arguments, asks for a report, and prints it.

mod code;
mod compare;
mod completions;
mod context;
mod explain;
mod front_end;
mod games;
mod law;
mod long_run;
mod method;
mod play;
mod plot;
mod published;
mod solve;
mod table;

use std::process::ExitCode;

use crate::args::{Cli, Command, SolveArgs};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::watch::Watch;
use context::Context;
use long_run::LongRun;

pub(crate) fn run(cli: Cli, watch: &mut Watch, output: &mut Output) -> Result<ExitCode> {
    if cli.command.is_some() && cli.solve != SolveArgs::default() {
        return Err(Failure::input(
            "put the command's name first, and its flags after it",
        ));
    }
    let command = cli.command.unwrap_or(Command::Solve(cli.solve));
    let claim = match &command {
        Command::Check(args) => Some(args.claim.as_str()),
        _ => None,
    };
    let game = cli.game.game(claim)?;
    let mut run_command = |watch: &Watch| {
        let context = &mut Context {
            game: game.clone(),
            watch,
            output,
        };
        dispatch(&command, context)
    };
    match LongRun::of(&command, &game) {
        Some(long_run) => long_run.run(&game, watch, run_command),
        None => run_command(watch),
    }
}

fn dispatch(command: &Command, context: &mut Context) -> Result<ExitCode> {
    match command {
        Command::Law(args) => return law::find(args, context),
        Command::Check(args) => return law::check(args, context),
        Command::Solve(args) => solve::run(args, context)?,
        Command::Explain(args) => explain::run(args, context)?,
        Command::Compare(args) => compare::run(args, context)?,
        Command::Table(args) => match &args.compare {
            Some(path) => return published::compare(path, args, context),
            None => table::run(args, context)?,
        },
        Command::Code(args) => code::run(args, context)?,
        Command::Play(args) => play::run(args, context)?,
        Command::Plot(args) => plot::run(args, context)?,
        Command::Games(args) => games::run(args, context)?,
        Command::Completions(args) => completions::run(args, context)?,
    }
    Ok(ExitCode::SUCCESS)
}
