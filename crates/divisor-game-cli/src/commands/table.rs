//! `table`: rows as they are computed, or a summary of them.

use std::io::IsTerminal;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::ValueEnum;
use divisor_game::{Quantity, Summary, Table, ValueCount};
use serde_json::json;

use super::Context;
use crate::args::{Heaps, Of, heap};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::watch::Watch;
use crate::words::{self, columns, grouped};

/// Rows between two looks at the clock and at Ctrl-C.
const ROWS_PER_CHECK: u64 = 1 << 12;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    heaps: Heaps,
    /// How rows are written
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// The first index of a b-file [default: the first heap, and 1 for --of losing]
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    first_index: Option<String>,
    /// No rows: each value's count and first heap, and the last losing heap
    #[arg(long)]
    summary: bool,
    /// Write to this file, which is replaced only once the new one is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Columns for people
    Text,
    /// A header, then rows
    Csv,
    /// One object a line
    Json,
    /// `index value`, as the OEIS takes it
    Bfile,
}

pub(super) fn run(args: &Args, context: &mut Context) -> Result<()> {
    let (range, of) = (args.heaps.range()?, args.heaps.of);
    let format = if args.json { Format::Json } else { args.format };
    if format == Format::Bfile && args.summary {
        return Err(Failure::input(
            "a b-file has only rows, so it cannot hold a summary",
        ));
    }
    let first_index = match &args.first_index {
        Some(_) if format != Format::Bfile => {
            return Err(Failure::input("--first-index is for --format bfile"));
        }
        Some(text) => heap("--first-index", text)?,
        None if of == Of::Losing => 1,
        None => *range.start(),
    };
    let watch = context.watch;
    watch.lift_default_limit();
    let table = Table::new(&context.game, of.quantity(), range.clone(), &watch.budget)?;
    let meaning = words::octal_code(&context.game).filter(|_| format == Format::Text);
    context.output.or_file(args.output.as_deref(), |output| {
        let introduce = |output: &mut Output| {
            meaning.map_or(Ok(()), |meaning| {
                output.line(words::wrapped(&(meaning + "\n")))
            })
        };
        if args.summary {
            let summary = watch.timed(|| table.summary())?;
            introduce(output)?;
            return write_summary(&summary, of.quantity(), &range, format, output);
        }
        introduce(output)?;
        let rows = Rows {
            format,
            of,
            next_index: first_index.into(),
            width: range.end().to_string().len(),
        };
        rows.write(
            table,
            watch,
            args.output.is_none() && std::io::stdout().is_terminal(),
            output,
        )
    })
}

struct Rows {
    format: Format,
    of: Of,
    next_index: u128,
    /// Of the largest heap.
    width: usize,
}

impl Rows {
    fn write(
        mut self,
        mut table: Table,
        watch: &Watch,
        on_terminal: bool,
        output: &mut Output,
    ) -> Result<()> {
        let column = self
            .of
            .to_possible_value()
            .filter(|_| self.of != Of::Losing)
            .map(|of| of.get_name().to_owned());
        // What stands before the heap, between it and the value, and after the row.
        let marks = match self.format {
            Format::Text => ["".into(), "  ".into(), "\n".into()],
            Format::Csv => ["".into(), ",".into(), "\n".into()],
            Format::Json => [
                "{\"n\": ".into(),
                format!(", \"{}\": ", column.as_deref().unwrap_or("")),
                "}\n".into(),
            ],
            Format::Bfile => ["".into(), " ".into(), "\n".into()],
        };
        if matches!(self.format, Format::Text | Format::Csv) {
            let width = if self.format == Format::Text {
                self.width
            } else {
                0
            };
            output.line(format_args!(
                "{:>width$}{}",
                "n",
                column.map_or(String::new(), |name| marks[1].clone() + &name)
            ))?;
        }
        while let Some(row) = table.next() {
            let (heap, value) = row?;
            if self.of != Of::Losing || value == 0 {
                self.add(heap, value, &marks, &mut output.buffer);
            }
            let waits = table.size_hint().0 == 0;
            if (waits || heap % ROWS_PER_CHECK == 0) && !output.buffer.is_empty() {
                watch.check()?;
                if on_terminal {
                    watch.hide_progress();
                }
                if waits {
                    output.flush()
                } else {
                    output.flush_if_full()
                }?;
            }
        }
        Ok(())
    }

    #[inline]
    fn add(
        &mut self,
        heap: u64,
        value: u64,
        [before, between, after]: &[String; 3],
        row: &mut Vec<u8>,
    ) {
        let mut digits = [itoa::Buffer::new(), itoa::Buffer::new()];
        let [first, second] = &mut digits;
        let (first, second) = match (self.format, self.of) {
            (Format::Bfile, of) => (
                first.format(self.next_index),
                second.format(if of == Of::Losing { heap } else { value }),
            ),
            (_, Of::Losing) => (first.format(heap), ""),
            (_, Of::Outcome) => (
                first.format(heap),
                if value == 0 { "false" } else { "true" },
            ),
            _ => (first.format(heap), second.format(value)),
        };
        self.next_index += 1;
        if self.format == Format::Text {
            row.resize(row.len() + self.width - first.len(), b' ');
        }
        for piece in [
            before.as_str(),
            first,
            if second.is_empty() { "" } else { between },
            second,
            after,
        ] {
            row.extend_from_slice(piece.as_bytes());
        }
    }
}

fn shown(quantity: Quantity, value: u64, digits: &mut itoa::Buffer) -> &str {
    match (quantity, value) {
        (Quantity::Outcome, 0) => "false",
        (Quantity::Outcome, _) => "true",
        _ => digits.format(value),
    }
}

/// Writes a summary's JSON fields between `before` and `after`. There may be millions of values, so no tree is built.
pub(super) fn write_json(
    summary: &Summary,
    quantity: Quantity,
    [before, after]: [&str; 2],
    output: &mut Output,
) -> Result<()> {
    let mut digits = itoa::Buffer::new();
    output
        .buffer
        .extend(before.bytes().chain(*br#""values":["#));
    for (
        index,
        &ValueCount {
            value,
            count,
            first,
            ..
        },
    ) in summary.values.iter().enumerate()
    {
        let mut add = |text: &str| output.buffer.extend_from_slice(text.as_bytes());
        add(if index == 0 {
            r#"{"value":"#
        } else {
            r#",{"value":"#
        });
        add(shown(quantity, value, &mut digits));
        add(r#","count":"#);
        add(digits.format(count));
        add(r#","first":"#);
        add(digits.format(first));
        add("}");
        output.flush_if_full()?;
    }
    output.line(format_args!(
        r#"],"losing":{},"last_losing":{}{after}"#,
        summary.losing,
        json!(summary.last_losing)
    ))
}

/// The share of losing heaps and the last of them.
pub(super) fn losing_heaps(summary: &Summary) -> String {
    let all: u64 = summary.values.iter().map(|value| value.count).sum();
    let share = 100.0 * summary.losing as f64 / all as f64;
    let percent = if share < 0.01 {
        "under 0.01".into()
    } else {
        format!("{share:.2}")
    };
    summary.last_losing.map_or(
        format!("None of these {} heaps is lost.", grouped(all)),
        |last| {
            format!(
                "The first player loses {} of {} heaps ({percent}%), the last being {last}.",
                grouped(summary.losing),
                grouped(all)
            )
        },
    )
}

fn write_summary(
    summary: &Summary,
    quantity: Quantity,
    range: &RangeInclusive<u64>,
    format: Format,
    output: &mut Output,
) -> Result<()> {
    let cells = || {
        summary.values.iter().map(|v| {
            vec![
                shown(quantity, v.value, &mut itoa::Buffer::new()).into(),
                v.count.to_string(),
                v.first.to_string(),
            ]
        })
    };
    match format {
        Format::Json => {
            let after = format!(
                r#","from":{},"to":{},"basis":"computed"}}"#,
                range.start(),
                range.end()
            );
            write_json(summary, quantity, ["{", &after], output)
        }
        Format::Csv => {
            output.line("value,count,first")?;
            cells().try_for_each(|row| output.line(row.join(",")))
        }
        _ => {
            output.line(columns(
                &["Value", "Count", "First heap"],
                cells().collect(),
            ))?;
            output.line(format_args!(
                "\nComputed for heaps {} to {}. {}",
                range.start(),
                range.end(),
                losing_heaps(summary)
            ))
        }
    }
}
