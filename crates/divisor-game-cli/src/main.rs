//! The `divisor-game` command. It parses, calls the library, and prints.

mod args;
mod checkpoint;
mod commands;
mod failure;
mod input;
mod output;
mod png;
mod watch;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let cli = args::Cli::parse();
    let mut watch = watch::Watch::start(&cli.limits);
    let mut output = output::Output::standard();
    let result = commands::run(cli, &mut watch, &mut output);
    watch.hide_progress();
    // Answers from before a failure stay printed.
    let flushed = output.flush();
    watch.finish(result.and_then(|code| flushed.map(|()| code)))
}
