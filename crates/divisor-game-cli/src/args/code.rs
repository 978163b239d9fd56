//! The arguments of `code`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use divisor_game::{Approach, Language};

use super::positions::{Labels, labels};

#[derive(Args)]
pub(crate) struct CodeArgs {
    /// The language to write in [default: that of the file after -o, or else python]
    #[arg(long, value_enum, ignore_case = true)]
    pub(crate) language: Option<LanguageName>,
    /// How the program finds its answers [default: a proved law, or else a method that is quick enough]
    #[arg(long, value_enum, ignore_case = true)]
    pub(crate) method: Option<CodeMethod>,
    /// The largest value of every number of the input, or NAME=N for one of them [default: 10^18 for law, 1000 for dp and memo, 30 for recursive]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub(crate) to: Vec<String>,
    /// Allow a formula that is not proved. The program's first comment then says so
    #[arg(long)]
    pub(crate) conjecture: bool,
    /// Write only the function, with no input or output. The Divisor Game comes in LeetCode's form
    #[arg(long, conflicts_with_all = ["cases", "labels", "layout"])]
    pub(crate) function: bool,
    /// Play the numbers of each input line together, as heaps of which a move changes one
    #[arg(long)]
    pub(crate) sum: bool,
    /// Contest input: the first number counts the cases. With --sum, a case is a count and then its heaps
    #[arg(long)]
    pub(crate) cases: bool,
    /// The order of the numbers in one case of a judge's input, such as 'N N*n'
    #[arg(long, value_name = "LAYOUT", conflicts_with = "sum")]
    pub(crate) layout: Option<String>,
    /// Words for the program to print in place of true and false
    #[arg(long, value_name = "WIN,LOSE", value_parser = labels, allow_hyphen_values = true)]
    pub(crate) labels: Option<Labels>,
    /// Write to this file, which is replaced only once the new one is complete
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

/// The aliases include each language's file extensions, so that a file's name is read as the flag is.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LanguageName {
    #[value(aliases = ["py", "python3", "pypy"])]
    Python,
    #[value(aliases = ["c++", "cc", "cxx"])]
    Cpp,
    Java,
    #[value(alias = "golang")]
    Go,
    #[value(aliases = ["js", "cjs", "node"])]
    Javascript,
    #[value(alias = "rs")]
    Rust,
}

impl LanguageName {
    pub(crate) fn language(self) -> Language {
        match self {
            Self::Python => Language::Python,
            Self::Cpp => Language::Cpp,
            Self::Java => Language::Java,
            Self::Go => Language::Go,
            Self::Javascript => Language::JavaScript,
            Self::Rust => Language::Rust,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum CodeMethod {
    /// The formula for who wins
    Law,
    /// A table, filled from the rule
    Dp,
    /// Recursion with a cache
    Memo,
    /// Plain recursion over the game tree
    Recursive,
    /// The same as law (Divisor Game only)
    Parity,
}

impl CodeMethod {
    pub(crate) fn approach(self) -> Approach {
        match self {
            Self::Law | Self::Parity => Approach::Law,
            Self::Dp => Approach::Table,
            Self::Memo => Approach::Memo,
            Self::Recursive => Approach::Recursion,
        }
    }
}
