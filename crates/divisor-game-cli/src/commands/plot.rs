//! `plot`: chooses the picture and the medium.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use divisor_game::{Finding, LawSearch, Quantity, Table};

use super::Context;
use super::explain::within_limits;
use crate::args::{Heaps, Of, heap};
use crate::failure::{Failure, Result};
use crate::picture::{self, Chart, Graph, Grid, Medium, Scatter};
use crate::words;

/// A period is sought among no more heaps than this.
const PERIOD_HEAPS: u64 = 100_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    heaps: Heaps,
    /// Which picture
    #[arg(long, value_enum, default_value = "values", ignore_case = true)]
    kind: Kind,
    /// Heaps in a row of the grid [default: the period, if there is one]
    #[arg(long, value_name = "W", allow_hyphen_values = true)]
    width: Option<String>,
    /// A file that ends in .svg, .png or, for moves, .dot [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// Value against heap size
    Values,
    /// Winners or values in rows, so that a period shows as stripes
    Grid,
    /// The moves among the heaps, with the winning ones marked
    Moves,
}

pub(super) fn run(args: &Args, context: &mut Context) -> Result<()> {
    let (range, of, watch) = (args.heaps.range()?, args.heaps.of, context.watch);
    let medium = args
        .output
        .as_deref()
        .map_or(Ok(Medium::Terminal), |path| medium(path, args.kind))?;
    if args.width.is_some() && args.kind != Kind::Grid {
        return Err(Failure::input("--width is for --kind grid"));
    }
    watch.lift_default_limit();
    let game = &context.game;
    let name = game
        .name()
        .map_or_else(|| words::rule_in_brief(game, 80), String::from);
    let chart = Chart {
        title: if game.is_misere() {
            format!("{name} (misère)")
        } else {
            name
        },
        rule: game
            .name()
            .map(|_| words::octal_code(game).unwrap_or_else(|| words::rule_in_brief(game, 110))),
        heaps: range.clone(),
        of,
        misere: game.is_misere(),
        medium,
    };
    let table = || Table::new(game, of.quantity(), range.clone(), &watch.budget);
    let drawn = match args.kind {
        Kind::Values => watch.timed(|| Scatter::new(&chart, table()?))?.draw(),
        Kind::Grid => {
            let width = match &args.width {
                Some(text) => heap("--width", text)?,
                None => default_width(&range, of, context)?,
            };
            if width == 0 {
                return Err(Failure::input("--width must be at least 1"));
            }
            watch.timed(|| Grid::new(&chart, width, table()?))?.draw()
        }
        Kind::Moves => {
            Graph::require_room(&chart)?;
            watch
                .timed(|| Graph::new(&chart, table()?, &mut context.solver(false)))?
                .draw()?
        }
    };
    let bytes = if medium == Medium::Png {
        picture::png(&drawn)?
    } else {
        drawn.into_bytes()
    };
    context.output.or_file(args.output.as_deref(), |output| {
        output.buffer.extend(bytes);
        Ok(())
    })
}

fn medium(path: &Path, kind: Kind) -> Result<Medium> {
    match path
        .extension()
        .map(|extension| extension.to_string_lossy().to_lowercase())
        .as_deref()
    {
        Some("svg") => Ok(Medium::Svg),
        Some("png") => Ok(Medium::Png),
        Some("dot") if kind == Kind::Moves => Ok(Medium::Dot),
        _ => Err(Failure::input(format!(
            "the name {} must end in .svg, .png or, for --kind moves, .dot",
            path.display()
        ))),
    }
}

/// The period; or else a round number that makes the grid about square. A period shows in a picture before it has come
/// round often enough to be found, so the search looks further than the picture does.
fn default_width(range: &RangeInclusive<u64>, of: Of, context: &Context) -> Result<u64> {
    let quantity = if of == Of::Grundy {
        Quantity::Grundy
    } else {
        Quantity::Outcome
    };
    let search = LawSearch::new(&context.game, quantity)
        .to((*range.end()).saturating_mul(4).clamp(1, PERIOD_HEAPS));
    let period = match within_limits(context.watch.timed(|| search.find(&context.watch.budget)))? {
        Some(Finding::Law(law)) => law
            .periodicity
            .map(|repeats| repeats.period)
            .filter(|&period| period > 1),
        _ => None,
    };
    Ok(
        period
            .unwrap_or_else(|| picture::round_step((range.end() - range.start()).isqrt()).max(10)),
    )
}
