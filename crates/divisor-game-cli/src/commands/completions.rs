//! `completions`: a script for the shell.

use clap::CommandFactory;
use clap_complete::Shell;
use divisor_game::BuiltIn;

use super::context::Context;
use crate::args::{Cli, CompletionsArgs};
use crate::failure::Result;

pub(super) fn run(args: &CompletionsArgs, context: &mut Context) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "divisor-game", &mut script);
    let script = String::from_utf8_lossy(&script);
    context.output.line(match args.shell {
        Shell::PowerShell => with_game_names(&script),
        // The generator spells the hyphen of the program's name in two ways, so that no command's case would match.
        Shell::Bash => script.replace("divisor__subcmd__game", "divisor__game"),
        _ => script.into(),
    })
}

/// The generated PowerShell script completes flags, but not their values.
fn with_game_names(script: &str) -> String {
    const LAST_STEP: &str = "    $completions.Where{";
    let names: Vec<String> = BuiltIn::including_headers()
        .iter()
        .map(|game| format!("'{}'", game.name))
        .collect();
    let step = format!(
        "    $before = $commandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursorPosition }} | Select-Object -Last 1
    if (\"$before\" -eq '--game') {{
        $completions = @({} | ForEach-Object {{ [CompletionResult]::new($_) }})
    }}

{LAST_STEP}",
        names.join(", ")
    );
    script.replace(LAST_STEP, &step)
}
