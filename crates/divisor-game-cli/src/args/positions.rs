//! The arguments of the commands that are about positions.

use clap::{Args, ValueEnum};
use divisor_game::Number;
use divisor_game::divisor::Method;

#[derive(Args, Default, PartialEq)]
pub(crate) struct SolveArgs {
    /// Heap sizes, such as 12, 1e18 or 10^18+3. With none, they are read from standard input
    #[arg(value_name = "N", allow_negative_numbers = true)]
    pub(crate) numbers: Vec<String>,
    /// The arguments, or each input line, are the heaps of one position
    #[arg(long)]
    pub(crate) sum: bool,
    /// Contest input: the first number counts the cases. With --sum, a case is a count and then its heaps
    #[arg(long)]
    pub(crate) cases: bool,
    /// Words to print in place of true and false
    #[arg(long, value_name = "WIN,LOSE", value_parser = labels, allow_hyphen_values = true)]
    pub(crate) labels: Option<Labels>,
    /// Divisor Game only: which method answers
    #[arg(long, value_enum, ignore_case = true)]
    pub(crate) method: Option<MethodName>,
    /// Answer from a law that is not proved, where no exact way is quick
    #[arg(long)]
    pub(crate) conjecture: bool,
    /// One JSON object a line, with the basis of the answer
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Labels {
    pub(crate) win: String,
    pub(crate) lose: String,
}

fn labels(text: &str) -> Result<Labels, String> {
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
    /// The heaps of one position
    #[arg(value_name = "N", required = true, allow_negative_numbers = true)]
    pub(crate) numbers: Vec<String>,
    /// Do not shorten long games and lists of moves
    #[arg(long)]
    pub(crate) all_moves: bool,
    /// Divisor Game only: also show this method at work
    #[arg(long, value_enum, ignore_case = true)]
    pub(crate) method: Option<MethodName>,
    /// Answer from a law that is not proved, where no exact way is quick
    #[arg(long)]
    pub(crate) conjecture: bool,
    /// One JSON object, with the Grundy value and the winning moves
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct CompareArgs {
    /// The heap
    #[arg(value_name = "N", required = true, allow_negative_numbers = true)]
    pub(crate) number: Vec<String>,
    /// One JSON object for each method
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct PlayArgs {
    /// The heaps to start from
    #[arg(value_name = "N", required = true, allow_negative_numbers = true)]
    pub(crate) numbers: Vec<String>,
    /// Let the program start
    #[arg(long)]
    pub(crate) second: bool,
    /// Whom you play
    #[arg(long, value_enum, default_value = "perfect", ignore_case = true)]
    pub(crate) opponent: Opponent,
    /// Makes the random opponent repeat its choices
    #[arg(long)]
    pub(crate) seed: Option<Number>,
    /// Play by a law that is not proved, where no exact way is quick
    #[arg(long)]
    pub(crate) conjecture: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Opponent {
    /// Wins fastest and loses slowest
    Perfect,
    /// Plays any legal move
    Random,
    /// A second person at the same keyboard
    Human,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum MethodName {
    /// Even wins: O(1)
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
