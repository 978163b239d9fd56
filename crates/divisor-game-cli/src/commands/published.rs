//! `table --compare`: a published b-file against the game.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitCode;

use divisor_game_report::{Alignment, Bfile, BfileComparison, Document};

use super::context::Context;
use crate::args::TableArgs;
use crate::failure::{Failure, Result};
use crate::input::{Blocks, split_line};
use crate::watch::busy;

pub(super) fn compare(path: &Path, args: &TableArgs, context: &mut Context) -> Result<ExitCode> {
    let game = &context.game;
    let bounds = args.heaps.bounds(game)?;
    let alignment = Alignment {
        first: &bounds.first,
        last: &bounds.last,
        first_index: args.first_index()?,
    };
    if game.input_names().len() > 1 || game.condition().is_some() {
        // The file cannot tell the ranges of such a table, so they get the usual checks and advice.
        args.heaps.ranges(game)?;
    }
    context.watch.lift_default_limit();
    let file = if path.as_os_str() == "-" {
        read(io::stdin())
    } else {
        let opened = busy::reading(|| File::open(path))
            .map_err(|error| Failure::io(format_args!("read {}", path.display()), &error))?;
        read(opened).map_err(|failure| failure.prefixed(path.display()))
    }?;
    let measure = args.heaps.measure();
    let budget = &context.watch.budget;
    let comparison = BfileComparison::new(game, measure, &file, alignment, budget)?;
    context.watch.hide_progress();
    if args.json {
        context.print_json(&comparison.json())?;
    } else {
        context.print(&Document::introducing(&context.game))?;
        context.print(&comparison.text())?;
    }
    Ok(if comparison.agrees() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn read(source: impl Read) -> Result<Bfile> {
    let mut file = Bfile::default();
    let mut blocks = Blocks::new(source);
    while let Some(mut block) = blocks.next()? {
        while !block.is_empty() {
            let (line, rest) = split_line(block);
            file.add_line(line)?;
            block = rest.unwrap_or("");
        }
    }
    Ok(file)
}
