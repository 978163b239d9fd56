//! A table as lines of text, written a few at a time, since there may be billions.

mod array;
mod bfile;
mod columns;
mod comparison;
mod heaps;

use std::ops::RangeInclusive;

use divisor_game::{Budget, Game, Table, tuples};

use crate::error::Result;
use crate::measure::Measure;
use crate::ranges::Axis;
use array::Array;
pub use bfile::Bfile;
use columns::Columns;
pub use comparison::{Alignment, BfileComparison};
use heaps::HeapRows;

/// One call of [`TableWriter::write_more`] takes no more rows than this.
const ROWS_AT_A_TIME: usize = 1 << 12;

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// Columns for people, or a grid if two numbers vary.
    Text,
    /// A header, and then rows.
    Csv,
    /// One JSON object a line.
    Json,
    /// An index and a term on each line, as the OEIS takes them. Two numbers are read by whole antidiagonals.
    Bfile {
        /// The index of the first line. By default it is 1 for a list of losses or wins, and otherwise the first input.
        first_index: Option<u64>,
    },
}

/// Computes the table of any game, and writes it as lines.
pub struct TableWriter {
    shape: Shape,
    /// The line that names the columns, until it has been written.
    header: Vec<u8>,
}

enum Shape {
    /// One heap has a writer of its own, since writing takes most of the time of such a table.
    Heaps(Box<Table>, HeapRows),
    Columns(Box<tuples::Table>, Columns),
    Array(Box<tuples::Table>, Array),
}

impl TableWriter {
    /// A writer for the inputs in `ranges`, which has a range for each name of the input.
    ///
    /// # Errors
    /// As [`tuples::Table::new`], or if the format cannot hold this table.
    pub fn new(
        game: &Game,
        measure: Measure,
        ranges: &[RangeInclusive<u64>],
        format: TableFormat,
        budget: &Budget,
    ) -> Result<Self> {
        let quantity = measure.quantity();
        let mut axes = Axis::all(game, ranges)?;
        let mut header = Vec::new();
        let shape = if game.is_on_one_heap() {
            let rows = HeapRows::new(format, measure, &ranges[0]);
            rows.write_header(&mut header);
            Shape::Heaps(
                Box::new(Table::new(game, quantity, ranges[0].clone(), budget)?),
                rows,
            )
        } else if let Some(array) = Array::new(&mut axes, measure, format)? {
            let ranges: Vec<_> = axes.iter().map(Axis::range).collect();
            Shape::Array(
                Box::new(tuples::Table::new(game, quantity, &ranges, budget)?),
                array,
            )
        } else {
            let columns = Columns::new(axes, measure, format)?;
            columns.write_header(&mut header);
            Shape::Columns(
                Box::new(tuples::Table::new(game, quantity, ranges, budget)?),
                columns,
            )
        };
        Ok(Self { shape, header })
    }

    /// Appends the next lines, if any are ready, and tells whether there may be more.
    ///
    /// # Errors
    /// If a row cannot be computed. The lines before it have been appended.
    pub fn write_more(&mut self, out: &mut Vec<u8>) -> Result<bool> {
        out.append(&mut self.header);
        match &mut self.shape {
            Shape::Heaps(table, rows) => {
                for _ in 0..ROWS_AT_A_TIME {
                    let Some((heap, value)) = table.next().transpose()? else {
                        return Ok(false);
                    };
                    rows.write_row(heap, value, out);
                    if table.size_hint().0 == 0 {
                        break;
                    }
                }
                Ok(true)
            }
            Shape::Columns(table, columns) => {
                for _ in 0..ROWS_AT_A_TIME {
                    let Some(row) = table.next().transpose()? else {
                        return Ok(false);
                    };
                    columns.write_row(row.input(), row.value(), out);
                }
                Ok(true)
            }
            Shape::Array(table, array) => {
                array.fill(table)?;
                Ok(array.write_more(out))
            }
        }
    }

    /// Whether the next lines may have to be computed first, so that those before them are best shown now.
    pub fn next_lines_wait(&self) -> bool {
        match &self.shape {
            Shape::Heaps(table, _) => table.size_hint().0 == 0,
            Shape::Columns(..) => true,
            Shape::Array(..) => false,
        }
    }
}

/// The lines of a b-file, whose indices run without gaps.
#[derive(Debug)]
struct Terms {
    /// This may pass the largest first index.
    next_index: u128,
}

impl Terms {
    /// `first_input` is where the sequence starts, unless an index is given or the terms are a list of losses or wins.
    fn new(first_index: Option<u64>, measure: Measure, first_input: u64) -> Self {
        let default = if measure.is_list() { 1 } else { first_input };
        Self {
            next_index: first_index.unwrap_or(default).into(),
        }
    }

    #[inline]
    fn write(&mut self, term: u64, out: &mut Vec<u8>) {
        out.extend_from_slice(itoa::Buffer::new().format(self.next_index).as_bytes());
        out.push(b' ');
        out.extend_from_slice(itoa::Buffer::new().format(term).as_bytes());
        out.push(b'\n');
        self.next_index += 1;
    }
}

/// Appends the text, with spaces before it to make up the width.
#[inline]
fn write_padded(text: &str, width: usize, out: &mut Vec<u8>) {
    if text.len() < width {
        out.resize(out.len() + width.saturating_sub(text.chars().count()), b' ');
    }
    out.extend_from_slice(text.as_bytes());
}
