//! The arguments of the commands that are about a range of heaps.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use divisor_game::{Game, Quantity};
use divisor_game_report::{Measure, input_ranges, read_bounds};

use super::values::heap;
use crate::failure::{Failure, Result};

#[derive(Args)]
pub(crate) struct Heaps {
    /// The first value of every number of the input, or NAME=A for one of them [default: 1, or 0 under a header]
    #[arg(long, value_name = "A", allow_hyphen_values = true)]
    from: Vec<String>,
    /// The last value of every number of the input, or NAME=N for one of them
    #[arg(long, value_name = "N", required = true, allow_hyphen_values = true)]
    to: Vec<String>,
    /// What to show for each n
    #[arg(long, value_enum, default_value = "grundy")]
    of: Of,
}

/// What --from and --to say of each name of the game's input.
pub(crate) struct Bounds {
    pub(crate) first: Vec<Option<u64>>,
    pub(crate) last: Vec<Option<u64>>,
}

impl Heaps {
    pub(crate) fn bounds(&self, game: &Game) -> Result<Bounds> {
        Ok(Bounds {
            first: read_bounds(game, "--from", &self.from, |text| heap("--from", text))?,
            last: read_bounds(game, "--to", &self.to, |text| heap("--to", text))?,
        })
    }

    /// A range for each name of the game's input. None of them is empty.
    pub(crate) fn ranges(&self, game: &Game) -> Result<Vec<RangeInclusive<u64>>> {
        let Bounds { first, last } = self.bounds(game)?;
        let ranges = input_ranges(game, &first, &last).map_err(|error| {
            Failure::from(error).hint("add --to NAME=N for it, or --to N for all the other numbers")
        })?;
        let Some(empty) = ranges.iter().position(RangeInclusive::is_empty) else {
            return Ok(ranges);
        };
        let range = match game.input_names()[..] {
            [_] => "the range".into(),
            ref names => format!("the range of {}", names[empty]),
        };
        let (from, to) = ranges[empty].clone().into_inner();
        let message = format!("{range} is empty: it starts at {from}, but --to is {to}");
        Err(Failure::input(message).hint("raise --to, or set an earlier start with --from"))
    }

    pub(crate) fn measure(&self) -> Measure {
        match self.of {
            Of::Grundy => Measure::Grundy,
            Of::Outcome => Measure::Outcome,
            Of::Losing => Measure::Losing,
            Of::Winning => Measure::Winning,
            Of::Remoteness => Measure::Remoteness,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Of {
    /// The Grundy value: the smallest value that no move from n leads to. The first player loses where it is 0
    Grundy,
    /// Whether the first player wins
    Outcome,
    /// Only the numbers from which the first player loses
    Losing,
    /// Only the numbers from which the first player wins
    Winning,
    /// How many turns the game lasts if the winner hurries and the loser delays
    Remoteness,
}

#[derive(Args)]
pub(crate) struct Saving {
    /// Save the values in this file as they are computed, and go on from those that it has
    #[arg(long, value_name = "FILE")]
    pub(crate) checkpoint: Option<PathBuf>,
}

#[derive(Args)]
#[command(mut_arg("to", |to| to.required(false).required_unless_present("compare")))]
pub(crate) struct TableArgs {
    #[command(flatten)]
    pub(crate) heaps: Heaps,
    /// How to write the rows
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    pub(crate) format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    pub(crate) json: bool,
    /// The first index of a b-file [default: the first n, or 1 for --of losing or winning]
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    pub(crate) first_index: Option<String>,
    /// In place of the rows, show how often each value occurs, where it first occurs, and the last loss
    #[arg(long)]
    pub(crate) summary: bool,
    /// Write to this file, which is replaced only once the new one is complete
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// In place of the rows, tell whether this b-file has the game's values, or where it first differs. It needs no --to
    #[arg(long, value_name = "FILE", conflicts_with_all = ["format", "summary", "output"])]
    pub(crate) compare: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) saving: Saving,
}

impl TableArgs {
    pub(crate) fn first_index(&self) -> Result<Option<u64>> {
        let given = self.first_index.as_deref();
        given.map(|text| heap("--first-index", text)).transpose()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// Aligned columns, or a grid for two numbers
    Text,
    /// Comma-separated values, with a header
    Csv,
    /// One JSON object on each line
    Json,
    /// A b-file: lines of `index value`, the format of the On-Line Encyclopedia of Integer Sequences
    Bfile,
}

#[derive(Args)]
pub(crate) struct PlotArgs {
    #[command(flatten)]
    pub(crate) heaps: Heaps,
    /// The kind of picture to draw
    #[arg(long, value_enum, default_value = "values", ignore_case = true)]
    pub(crate) kind: PlotKind,
    /// How many numbers go in each row of the grid [default: the period, if the values repeat]
    #[arg(long, value_name = "W", allow_hyphen_values = true)]
    pub(crate) width: Option<String>,
    /// Write to a .svg or .png file, or to a .dot file for --kind moves [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) saving: Saving,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum PlotKind {
    /// A dot for each n, at the height of its value. Two numbers make a grid
    Values,
    /// The values in rows, so that a repeating pattern shows as stripes
    Grid,
    /// Every move from each n, with the winning ones marked
    Moves,
}

#[derive(Args)]
pub(crate) struct LawArgs {
    /// What the formula gives
    #[arg(long, value_enum, default_value = "outcome", ignore_case = true)]
    of: LawOf,
    /// The first value that the formula must fit, or NAME=A for one number of the input [default: 1, or 0 under a header]
    #[arg(long, value_name = "A", allow_hyphen_values = true)]
    pub(crate) from: Vec<String>,
    /// The last value to compute and test, or NAME=N for one number of the input [default: as far as a fixed amount of work reaches, about two seconds' worth]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub(crate) to: Vec<String>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) saving: Saving,
}

#[derive(Clone, Copy, ValueEnum)]
enum LawOf {
    /// Whether the first player wins
    Outcome,
    /// The Grundy value: the smallest value that no move from n leads to. The first player loses where it is 0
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
    /// Your formula in n, or in the names of the input, such as 'n % 2 == 0'
    pub(crate) claim: String,
    #[command(flatten)]
    pub(crate) law: LawArgs,
}
