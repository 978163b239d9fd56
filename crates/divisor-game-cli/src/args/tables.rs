//! The arguments of the commands that are about a range of heaps.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use divisor_game::Quantity;
use divisor_game_report::Measure;

use super::values::heap;
use crate::failure::{Failure, Result};

#[derive(Args)]
pub(crate) struct Heaps {
    /// The first heap
    #[arg(
        long,
        value_name = "A",
        default_value = "1",
        allow_hyphen_values = true
    )]
    from: String,
    /// The last heap
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    to: String,
    /// What to show of each heap
    #[arg(long, value_enum, default_value = "grundy")]
    of: Of,
}

impl Heaps {
    pub(crate) fn range(&self) -> Result<RangeInclusive<u64>> {
        let from = heap("--from", &self.from)?;
        let to = heap("--to", &self.to)?;
        if from > to {
            let message = format!("--to {to} is below the first heap, {from}");
            return Err(Failure::input(message).hint("--from sets the first heap"));
        }
        Ok(from..=to)
    }

    pub(crate) fn measure(&self) -> Measure {
        match self.of {
            Of::Grundy => Measure::Grundy,
            Of::Outcome => Measure::Outcome,
            Of::Losing => Measure::Losing,
            Of::Remoteness => Measure::Remoteness,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Of {
    /// Grundy values
    Grundy,
    /// Whether the first player wins
    Outcome,
    /// Only the heaps that the first player loses
    Losing,
    /// The length of perfect play
    Remoteness,
}

#[derive(Args)]
pub(crate) struct TableArgs {
    #[command(flatten)]
    pub(crate) heaps: Heaps,
    /// How rows are written
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub(crate) format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub(crate) json: bool,
    /// The first index of a b-file [default: the first heap, and 1 for --of losing]
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    pub(crate) first_index: Option<String>,
    /// No rows: each value's count and first heap, and the last losing heap
    #[arg(long)]
    pub(crate) summary: bool,
    /// Write to this file, which is replaced only once the new one is complete
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// Columns for people
    Text,
    /// A header, then rows
    Csv,
    /// One object a line
    Json,
    /// `index value`, as the OEIS takes it
    Bfile,
}

#[derive(Args)]
pub(crate) struct PlotArgs {
    #[command(flatten)]
    pub(crate) heaps: Heaps,
    /// Which picture
    #[arg(long, value_enum, default_value = "values", ignore_case = true)]
    pub(crate) kind: PlotKind,
    /// Heaps in a row of the grid [default: the period, if there is one]
    #[arg(long, value_name = "W", allow_hyphen_values = true)]
    pub(crate) width: Option<String>,
    /// A file that ends in .svg, .png or, for moves, .dot [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum PlotKind {
    /// Value against heap size
    Values,
    /// Winners or values in rows, so that a period shows as stripes
    Grid,
    /// The moves among the heaps, with the winning ones marked
    Moves,
}

#[derive(Args)]
pub(crate) struct LawArgs {
    /// What the formula gives
    #[arg(long, value_enum, default_value = "outcome", ignore_case = true)]
    of: LawOf,
    /// The first heap that it must fit
    #[arg(
        long,
        value_name = "A",
        default_value = "1",
        allow_hyphen_values = true
    )]
    pub(crate) from: String,
    /// The last heap of the table [default: about two seconds' worth of counted work]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub(crate) to: Option<String>,
    /// One JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum LawOf {
    /// Whether the first player wins
    Outcome,
    /// The Grundy value
    Grundy,
}

impl LawArgs {
    pub(crate) fn quantity(&self) -> Quantity {
        match self.of {
            LawOf::Outcome => Quantity::Outcome,
            LawOf::Grundy => Quantity::Grundy,
        }
    }
}

#[derive(Args)]
pub(crate) struct CheckArgs {
    /// An expression in n, such as 'n % 2 == 0'
    pub(crate) claim: String,
    #[command(flatten)]
    pub(crate) law: LawArgs,
}
