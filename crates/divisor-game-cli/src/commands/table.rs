//! `table`: rows as they are computed, or a summary of them.

use std::io::{self, BufWriter, IsTerminal, Write};

use divisor_game::Game;
use divisor_game_report::{Document, SummaryReport, TableFormat, TableWriter};

use super::context::{Context, print};
use crate::args::{Format, TableArgs};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::watch::Watch;

pub(super) fn run(args: &TableArgs, context: &mut Context) -> Result<()> {
    let game = &context.game;
    let ranges = args.heaps.ranges(game)?;
    let measure = args.heaps.measure();
    let format = table_format(args)?;
    let watch = context.watch;
    watch.lift_default_limit();
    let path = args.output.as_deref();
    if args.summary {
        return context.output.or_file(path, |output| {
            let quantity = measure.quantity();
            let report =
                watch.timed(|| Ok(SummaryReport::new(game, quantity, &ranges, &watch.budget)))?;
            write_summary(&report?, game, format, output)
        });
    }
    let writer = TableWriter::new(game, measure, &ranges, format, &watch.budget)?;
    context.output.or_file(path, |output| {
        if format == TableFormat::Text {
            print(&Document::introducing(game), output)?;
        }
        let on_terminal = path.is_none() && io::stdout().is_terminal();
        write_rows(writer, watch, on_terminal, output)
    })
}

fn table_format(args: &TableArgs) -> Result<TableFormat> {
    let format = if args.json { Format::Json } else { args.format };
    match (format, &args.first_index) {
        (Format::Bfile, _) if args.summary => Err(Failure::input(
            "a b-file has only rows, so it cannot hold a summary",
        )),
        (Format::Bfile, _) => Ok(TableFormat::Bfile {
            first_index: args.first_index()?,
        }),
        (_, Some(_)) => Err(Failure::input(
            "--first-index only works with --format bfile or --compare",
        )),
        (Format::Text, None) => Ok(TableFormat::Text),
        (Format::Csv, None) => Ok(TableFormat::Csv),
        (Format::Json, None) => Ok(TableFormat::Json),
    }
}

fn write_rows(
    mut writer: TableWriter,
    watch: &Watch,
    on_terminal: bool,
    output: &mut Output,
) -> Result<()> {
    loop {
        let has_more = writer.write_more(&mut output.buffer)?;
        if !output.buffer.is_empty() {
            watch.check()?;
            if on_terminal {
                watch.hide_progress();
            }
            // Rows that are ready are shown before the table goes on to compute more.
            if writer.next_lines_wait() {
                output.flush()?;
            } else {
                output.flush_if_full()?;
            }
        }
        if !has_more {
            return Ok(());
        }
    }
}

fn write_summary(
    report: &SummaryReport,
    game: &Game,
    format: TableFormat,
    output: &mut Output,
) -> Result<()> {
    match format {
        TableFormat::Text | TableFormat::Bfile { .. } => print(&report.text(game), output),
        TableFormat::Csv => report.csv().try_for_each(|line| output.line(line)),
        TableFormat::Json => {
            let mut line = LongLine {
                output,
                written: Ok(()),
            };
            // JSON is written a few bytes at a time, and each write to the output takes a lock.
            serde_json::to_writer(BufWriter::new(&mut line), &report.json())
                .expect("a long line keeps its failure to itself");
            line.written?;
            output.line("")
        }
    }
}

/// A summary may have millions of values on its one line, so that line goes out in pieces.
struct LongLine<'o> {
    output: &'o mut Output,
    /// After a failure, the rest of the line is dropped.
    written: Result<()>,
}

impl Write for LongLine<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.written.is_ok() {
            self.output.buffer.extend_from_slice(bytes);
            if let Err(failure) = self.output.flush_if_full() {
                self.written = Err(failure);
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
