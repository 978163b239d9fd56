//! `table`: rows as they are computed, or a summary of them.

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;

use divisor_game::{Game, Table};
use divisor_game_report::{Document, Measure, RowFormat, RowWriter, SummaryReport};

use super::context::{Context, print};
use crate::args::{Format, TableArgs, heap};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::watch::Watch;

/// This many rows pass between two looks at the clock and at Ctrl-C.
const ROWS_PER_CHECK: u64 = 1 << 12;

pub(super) fn run(args: &TableArgs, context: &mut Context) -> Result<()> {
    let heaps = args.heaps.ranges(&context.game)?.remove(0);
    let measure = args.heaps.measure();
    let quantity = measure.quantity();
    let format = row_format(args, &heaps)?;
    let game = &context.game;
    let watch = context.watch;
    watch.lift_default_limit();
    let table = Table::new(game, quantity, heaps.clone(), &watch.budget)?;
    context.output.or_file(args.output.as_deref(), |output| {
        if args.summary {
            let report = SummaryReport {
                summary: watch.timed(|| table.summary())?,
                quantity,
                heaps,
            };
            return write_summary(&report, game, format, output);
        }
        if matches!(format, RowFormat::Text { .. }) {
            print(&Document::introducing(game), output)?;
        }
        let on_terminal = args.output.is_none() && io::stdout().is_terminal();
        let writer = RowWriter::new(format, measure);
        write_rows(table, writer, watch, on_terminal, output)
    })
}

fn row_format(args: &TableArgs, heaps: &RangeInclusive<u64>) -> Result<RowFormat> {
    let format = if args.json { Format::Json } else { args.format };
    match (format, &args.first_index) {
        (Format::Bfile, _) if args.summary => Err(Failure::input(
            "a b-file has only rows, so it cannot hold a summary",
        )),
        (Format::Bfile, given) => {
            let first_index = match given {
                Some(text) => heap("--first-index", text)?,
                None if args.heaps.measure() == Measure::Losing => 1,
                None => *heaps.start(),
            };
            Ok(RowFormat::Bfile { first_index })
        }
        (_, Some(_)) => Err(Failure::input(
            "--first-index only works with --format bfile",
        )),
        (Format::Text, None) => Ok(RowFormat::Text {
            last_heap: *heaps.end(),
        }),
        (Format::Csv, None) => Ok(RowFormat::Csv),
        (Format::Json, None) => Ok(RowFormat::Json),
    }
}

fn write_rows(
    mut table: Table,
    mut writer: RowWriter,
    watch: &Watch,
    on_terminal: bool,
    output: &mut Output,
) -> Result<()> {
    writer.write_header(&mut output.buffer);
    while let Some(row) = table.next() {
        let (heap, value) = row?;
        writer.write_row(heap, value, &mut output.buffer);
        // Rows that are ready are shown before the table goes on to compute more.
        let next_row_waits = table.size_hint().0 == 0;
        if (next_row_waits || heap % ROWS_PER_CHECK == 0) && !output.buffer.is_empty() {
            watch.check()?;
            if on_terminal {
                watch.hide_progress();
            }
            if next_row_waits {
                output.flush()?;
            } else {
                output.flush_if_full()?;
            }
        }
    }
    Ok(())
}

fn write_summary(
    report: &SummaryReport,
    game: &Game,
    format: RowFormat,
    output: &mut Output,
) -> Result<()> {
    match format {
        RowFormat::Text { .. } | RowFormat::Bfile { .. } => print(&report.text(game), output),
        RowFormat::Csv => report.csv().try_for_each(|line| output.line(line)),
        RowFormat::Json => {
            let mut line = LongLine {
                output,
                written: Ok(()),
            };
            serde_json::to_writer(&mut line, &report.json())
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
    #[inline]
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
