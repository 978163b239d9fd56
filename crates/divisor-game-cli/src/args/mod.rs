//! The command line: its commands, and the flags that they share.

mod code;
mod game;
mod positions;
mod tables;
mod values;

use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;
use divisor_game_report::TYPING_HELP;

pub(crate) use code::{CodeArgs, CodeMethod, LanguageName};
use game::GameArgs;
pub(crate) use positions::{
    CompareArgs, ExplainArgs, Labels, MethodName, Opponent, PlayArgs, SolveArgs,
};
pub(crate) use tables::{CheckArgs, Format, LawArgs, PlotArgs, PlotKind, TableArgs};
pub(crate) use values::{heap, largest_input};

/// The layout of every command's help, which opens with its examples.
const HELP: &str = "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

/// Find out who wins the Divisor Game, or any other game played on a number, and why.
#[derive(Parser)]
#[command(name = "divisor-game", version, help_template = HELP, max_term_width = 110)]
#[command(before_help = "Examples:
  divisor-game 2 7 1000
  divisor-game explain 7
  divisor-game law --rule 'n - 1; n - p for p in primes(n)'")]
#[command(
    after_help = "In the Divisor Game, two players take turns subtracting from n one of its divisors, other than n itself. \
A player who cannot move loses. A number in play is also called a heap, as if it were a pile of counters.

Exit codes: 0 answered, 1 no law or wrong formula, 2 bad input, 3 limit reached, 130 interrupted."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) solve: SolveArgs,
    #[command(
        flatten,
        next_help_heading = "Choosing the game (by default, the Divisor Game)"
    )]
    pub(crate) game: GameArgs,
    #[command(flatten, next_help_heading = "Limits")]
    pub(crate) limits: Limits,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Say whether the first player wins, on one line for each position (the default command)
    #[command(help_template = HELP, before_help = "Examples:
  divisor-game solve 2 7 1e18
  divisor-game solve --sum --game nim 3 5 6
  divisor-game solve --cases --labels Alice,Bob 2 4 7
  divisor-game solve --game wythoff 3 5 4 6
  divisor-game solve --game nim --layout 'N N*n' 3 3 5 6")]
    Solve(SolveArgs),
    /// Explain who wins and why, show the moves, and play out a game
    #[command(help_template = HELP, before_help = "Examples:
  divisor-game explain 7
  divisor-game explain 4 6 8
  divisor-game explain 6 --method memo")]
    Explain(ExplainArgs),
    /// Compare the work that four methods need to solve the Divisor Game
    #[command(help_template = HELP, before_help = "Examples:
  divisor-game compare 60
  divisor-game compare 1e18")]
    Compare(CompareArgs),
    /// List who wins, or another value, for every n in a range
    #[command(help_template = HELP, before_help = "Examples:
  divisor-game table --to 20
  divisor-game table --game subtract-a-square --to 1000 --of losing --format bfile
  divisor-game table --game grundys-game --to 1e4 --summary")]
    Table(TableArgs),
    /// Find a formula for who wins (a law), and prove it if possible
    #[command(help_template = HELP, before_help = "Examples:
  divisor-game law --of grundy
  divisor-game law --rule 'n - k for k in [1, 3, 4]' --misere")]
    Law(LawArgs),
    /// Test your own formula: find the smallest n where it is wrong, or try to prove it
    #[command(help_template = HELP, before_help = "Examples:
  divisor-game check 'n % 2 == 0'
  divisor-game check --game powers-of-two --of grundy 'n % 3'")]
    Check(CheckArgs),
    /// Write a program that answers the game, in Python, C++, Java, Go, JavaScript or Rust
    #[command(help_template = HELP, before_help = "Examples:
  divisor-game code --language java --function
  divisor-game code --game deleting-divisors --cases --labels Alice,Bob -o solution.cpp
  divisor-game code --game subtract-a-square --to 100000 --method dp")]
    Code(CodeArgs),
    /// Play against a perfect opponent
    #[command(help_template = HELP, after_help = format!("{TYPING_HELP}\n\nIf the rule has a header such as `a, b ->`, type `to 3 5` to move to (3, 5)."), before_help = "Examples:
  divisor-game play 12
  divisor-game play --game kayles --second 9 5")]
    Play(PlayArgs),
    /// Draw the pattern, in the terminal or as a picture
    #[command(help_template = HELP, before_help = "Examples:
  divisor-game plot --to 64
  divisor-game plot --game kayles --to 300 --kind grid -o kayles.png
  divisor-game plot --to 12 --kind moves -o moves.svg")]
    Plot(PlotArgs),
    /// List the built-in games, each with its rule and source
    #[command(help_template = HELP, before_help = "Examples:
  divisor-game games
  divisor-game games --json")]
    Games(GamesArgs),
    /// Print a script that lets your shell complete commands and flags
    #[command(help_template = HELP, before_help = "Examples:
  divisor-game completions bash
  divisor-game completions fish")]
    Completions(CompletionsArgs),
}

#[derive(Args)]
pub(crate) struct GamesArgs {
    /// Print one JSON object for each game
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct CompletionsArgs {
    /// The shell that will load the script
    #[arg(ignore_case = true)]
    pub(crate) shell: Shell,
}

#[derive(Args)]
pub(crate) struct Limits {
    /// The time allowed for each answer or move, or `inf` [default: 10; no limit for table, plot, code or an explicit --to]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = values::seconds)]
    pub(crate) time_limit: Option<f64>,
    /// The memory allowed for the whole run
    #[arg(long, global = true, value_name = "SIZE", default_value = "4GiB", value_parser = values::bytes)]
    pub(crate) max_memory: u64,
    /// The number of threads to use, which never changes a result [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = values::count)]
    pub(crate) threads: Option<usize>,
}
