//! `games`: the built-in games.

use divisor_game_report::{games_json, games_text};

use super::context::Context;
use crate::args::GamesArgs;
use crate::failure::Result;

pub(super) fn run(args: &GamesArgs, context: &mut Context) -> Result<()> {
    if args.json {
        return games_json().try_for_each(|game| context.print_json(&game));
    }
    context.print(&games_text(|name, value| format!("--let '{name}={value}'")))?;
    context
        .output
        .line("Choose a game with --game NAME. A rule such as 0.77 is an octal code, a standard shorthand for games\nthat take counters and split heaps. --game accepts any octal code too.")
}
