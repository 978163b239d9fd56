//! `plot`: chooses the picture and the medium.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::path::Path;

use divisor_game::Game;
use divisor_game_report::{Chart, ChartKind, Medium, Style};

use super::context::{Context, plain_style};
use crate::args::{PlotArgs, PlotKind, heap};
use crate::failure::{Failure, Result};
use crate::png;

#[derive(Clone, Copy)]
enum FileType {
    Svg,
    Png,
    Dot,
}

pub(super) fn run(args: &PlotArgs, context: &mut Context) -> Result<()> {
    let ranges = args.heaps.ranges(&context.game)?;
    let path = args.output.as_deref();
    let file_type = path.map(|path| file_type(path, args.kind)).transpose()?;
    let kind = chart_kind(args)?;
    let medium = match file_type {
        // The colours are stripped on the way out if they are not wanted.
        None => Medium::Terminal(Style {
            colour: true,
            ..plain_style()
        }),
        Some(FileType::Svg | FileType::Png) => Medium::Svg,
        Some(FileType::Dot) => Medium::Dot,
    };
    context.watch.lift_default_limit();
    let measure = args.heaps.measure();
    let chart = Chart::over(&mut context.session(), kind, measure, &ranges, medium);
    let drawn = chart
        .map_err(|error| with_hint(error.into(), &context.game, &ranges))?
        .draw();
    let bytes = match file_type {
        None => return context.output.styled(&drawn),
        Some(FileType::Png) => png::from_svg(&drawn)?,
        Some(FileType::Svg | FileType::Dot) => drawn.into_bytes(),
    };
    context.output.or_file(path, |output| {
        output.buffer.extend(bytes);
        Ok(())
    })
}

/// Shows how to fix a number, if more of them vary than a picture has axes.
fn with_hint(failure: Failure, game: &Game, ranges: &[RangeInclusive<u64>]) -> Failure {
    let named = game.input_names().into_iter().zip(ranges);
    match named
        .filter(|(_, range)| range.start() < range.end())
        .nth(2)
    {
        Some((name, range)) => failure.hint(format!(
            "to fix {name}, write --from {name}={0} --to {name}={0}",
            range.end()
        )),
        None => failure,
    }
}

fn chart_kind(args: &PlotArgs) -> Result<ChartKind> {
    match (args.kind, &args.width) {
        (PlotKind::Values, None) => Ok(ChartKind::Values),
        (PlotKind::Moves, None) => Ok(ChartKind::Moves),
        (PlotKind::Grid, None) => Ok(ChartKind::Grid { width: None }),
        (PlotKind::Grid, Some(text)) => match NonZeroU64::new(heap("--width", text)?) {
            None => Err(Failure::input("--width must be at least 1")),
            width => Ok(ChartKind::Grid { width }),
        },
        (PlotKind::Values | PlotKind::Moves, Some(_)) => {
            Err(Failure::input("--width only works with --kind grid"))
        }
    }
}

fn file_type(path: &Path, kind: PlotKind) -> Result<FileType> {
    let extension = path.extension().unwrap_or_default();
    match extension.to_string_lossy().to_lowercase().as_str() {
        "svg" => Ok(FileType::Svg),
        "png" => Ok(FileType::Png),
        "dot" if kind == PlotKind::Moves => Ok(FileType::Dot),
        _ => Err(Failure::input(format!(
            "the file name {} must end in .svg or .png, or in .dot for --kind moves",
            path.display()
        ))),
    }
}
