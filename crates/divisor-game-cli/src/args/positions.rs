//! The arguments of the commands that are about positions.

use clap::{Args, ValueEnum};
use divisor_game::Number;
use divisor_game::divisor::Method;

#[derive(Args, Default, PartialEq)]
pub(crate) struct SolveArgs {
    /// The numbers to solve, such as 12, 1e18 or 10^18+3, in groups if an input has several. With none, they are read from standard input
    #[arg(value_name = "N", allow_negative_numbers = true)]
    pub(crate) numbers: Vec<String>,
    /// Play the numbers together, as heaps of which a move changes one. Each input line is one game
    #[arg(long)]
    pub(crate) sum: bool,
    /// Contest input: the first number counts the cases. With --sum, a case is a count and then its heaps
    #[arg(long)]
    pub(crate) cases: bool,
    /// The numbers of one case of a judge's input, such as 'N N*n' for a count and then the heaps
    #[arg(long, value_name = "NAMES")]
    pub(crate) layout: Option<String>,
    /// What to print for each position
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    of: SolveOf,
    /// Words to print in place of true and false
    #[arg(long, value_name = "WIN,LOSE", value_parser = labels, allow_hyphen_values = true)]
    pub(crate) labels: Option<Labels>,
    /// The method to solve by (Divisor Game only)
    #[arg(long, value_enum, ignore_case = true)]
    pub(crate) method: Option<MethodName>,
    /// If an exact answer would take too long, use a formula that is not proved
    #[arg(long)]
    pub(crate) conjecture: bool,
    /// Print one JSON object per line, which says if the answer is computed, proved or conjectured
    #[arg(long)]
    pub(crate) json: bool,
}

impl SolveArgs {
    pub(crate) fn wants_grundy(&self) -> bool {
        self.of == SolveOf::Grundy
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum SolveOf {
    /// Whether the first player wins
    #[default]
    Outcome,
    /// The Grundy value: the smallest of 0, 1, 2, ... that no move leads to. At 0 the first player loses
    Grundy,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Labels {
    pub(crate) win: String,
    pub(crate) lose: String,
}

pub(super) fn labels(text: &str) -> Result<Labels, String> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [win, lose] if !win.is_empty() && !lose.is_empty() => Ok(Labels {
            win: win.into(),
            lose: lose.into(),
        }),
        _ => Err("write two words with a comma between them, such as Alice,Bob".into()),
    }
}

#[derive(Args)]
pub(crate) struct ExplainArgs {
    /// The starting number or group of numbers, or several of which a move changes one
    #[arg(value_name = "N", required = true, allow_negative_numbers = true)]
    pub(crate) numbers: Vec<String>,
    /// Do not shorten long games and lists of moves
    #[arg(long)]
    pub(crate) all_moves: bool,
    /// Also show this method at work (Divisor Game only)
    #[arg(long, value_enum, ignore_case = true)]
    pub(crate) method: Option<MethodName>,
    /// If an exact answer would take too long, use a formula that is not proved
    #[arg(long)]
    pub(crate) conjecture: bool,
    /// Print one JSON object, with the Grundy value and the winning moves
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct CompareArgs {
    /// The starting number
    #[arg(value_name = "N", required = true, allow_negative_numbers = true)]
    pub(crate) number: Vec<String>,
    /// Print one JSON object for each method
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct PlayArgs {
    /// The starting number or group of numbers, or several of which a move changes one
    #[arg(value_name = "N", required = true, allow_negative_numbers = true)]
    pub(crate) numbers: Vec<String>,
    /// Let the program move first
    #[arg(long)]
    pub(crate) second: bool,
    /// Who your opponent is
    #[arg(long, value_enum, default_value = "perfect", ignore_case = true)]
    pub(crate) opponent: Opponent,
    /// With the same seed, the random opponent makes the same choices
    #[arg(long)]
    pub(crate) seed: Option<Number>,
    /// If exact play would take too long, play by a formula that is not proved
    #[arg(long)]
    pub(crate) conjecture: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Opponent {
    /// Wins as fast as it can, or else holds out as long as it can
    Perfect,
    /// Plays any legal move
    Random,
    /// A second person at the same keyboard
    Human,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum MethodName {
    /// Checks whether the number is even: O(1)
    Parity,
    /// The textbook table: O(n²)
    Dp,
    /// Recursion with a cache
    Memo,
    /// Plain recursion over the game tree
    Recursive,
}

impl MethodName {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Parity => "parity",
            Self::Dp => "dp",
            Self::Memo => "memo",
            Self::Recursive => "recursive",
        }
    }

    pub(crate) fn method(self) -> Method {
        match self {
            Self::Parity => Method::Parity,
            Self::Dp => Method::Dp,
            Self::Memo => Method::Memo,
            Self::Recursive => Method::Recursive,
        }
    }
}
