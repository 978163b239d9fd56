//! A table in two numbers that is held whole: a grid needs its widest value first, and a b-file needs another order.

use divisor_game::tuples::Table;

use super::{TableFormat, Terms, write_padded};
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::ranges::{Axis, in_words, varying};
use crate::words::grouped;

/// No array has more cells than a square of this side. Larger tables are listed in text, and refused in a b-file.
const MAX_SIDE: u64 = 2048;

pub(super) struct Array {
    down: Axis,
    across: Axis,
    measure: Measure,
    reading: Reading,
    /// The values row by row, with none for an input that is not meant. It is empty until it is filled.
    cells: Vec<Option<u64>>,
    /// The row or the antidiagonal that is written next.
    next_line: u64,
}

enum Reading {
    Grid { caption: String, cell_width: usize },
    Antidiagonals(Terms),
}

impl Array {
    /// The array for this table, unless it is written as a list. A b-file takes only whole antidiagonals, since a part
    /// of one would give every later term the wrong index, so it cuts the axes down to a square.
    pub(super) fn new(
        axes: &mut [Axis],
        measure: Measure,
        format: TableFormat,
    ) -> Result<Option<Self>> {
        let [down, across] = varying(axes)[..] else {
            return Ok(None);
        };
        let cell_count = axes[down].count().saturating_mul(axes[across].count());
        let reading = match format {
            TableFormat::Text if !measure.is_list() && cell_count <= MAX_SIDE.pow(2) => {
                let cell_width = 0;
                let caption = caption(axes, measure);
                Reading::Grid {
                    caption,
                    cell_width,
                }
            }
            TableFormat::Bfile { first_index } => {
                let side = axes[down].count().min(axes[across].count());
                if side > MAX_SIDE {
                    return Err(Error::Limit {
                        message: format!(
                            "a b-file holds at most {} antidiagonals",
                            grouped(MAX_SIDE)
                        ),
                        hint: Some("ask for a smaller table, or write CSV".into()),
                    });
                }
                for place in [down, across] {
                    axes[place].last = axes[place].first + (side - 1);
                }
                Reading::Antidiagonals(Terms::new(first_index, measure, axes[down].first))
            }
            TableFormat::Text | TableFormat::Csv | TableFormat::Json => return Ok(None),
        };
        Ok(Some(Self {
            down: axes[down].clone(),
            across: axes[across].clone(),
            measure,
            reading,
            cells: Vec::new(),
            next_line: 0,
        }))
    }

    /// Takes all the table's rows, unless it has them already.
    pub(super) fn fill(&mut self, table: &mut Table) -> Result<()> {
        if !self.cells.is_empty() {
            return Ok(());
        }
        let width = self.across.count();
        let mut cells = vec![None; (self.down.count() * width) as usize];
        for row in table {
            let row = row?;
            let index = self.down.offset(row.input()) * width + self.across.offset(row.input());
            cells[index as usize] = Some(row.value());
        }
        if let Reading::Grid { cell_width, .. } = &mut self.reading {
            let widest = cells
                .iter()
                .flatten()
                .fold(self.across.last, |a, &b| a.max(b));
            *cell_width = widest.to_string().len();
        }
        self.cells = cells;
        Ok(())
    }

    /// Appends one row or one antidiagonal, and tells whether there are more.
    pub(super) fn write_more(&mut self, out: &mut Vec<u8>) -> bool {
        let line = self.next_line;
        if line == self.down.count() {
            return false;
        }
        self.next_line += 1;
        let width = self.across.count();
        match &mut self.reading {
            Reading::Grid {
                caption,
                cell_width,
            } => {
                if line == 0 {
                    out.extend_from_slice(caption.as_bytes());
                }
                let cell_width = *cell_width;
                self.write_row(line, cell_width, out);
            }
            Reading::Antidiagonals(terms) => {
                for row in 0..=line {
                    let column = line - row;
                    let cell = self.cells[(row * width + column) as usize];
                    match cell.filter(|&value| self.measure.shows(value)) {
                        Some(_) if self.measure.is_list() => {
                            terms.write(self.down.first + row, out);
                            terms.write(self.across.first + column, out);
                        }
                        Some(value) => terms.write(value, out),
                        None => {}
                    }
                }
            }
        }
        true
    }

    /// Appends a row of the grid, and before the first one the labels of the columns.
    fn write_row(&self, row: u64, cell_width: usize, out: &mut Vec<u8>) {
        let corner = format!("{}\\{}", self.down.name, self.across.name);
        let label_width = corner.chars().count().max(self.down.last.to_string().len());
        let mut digits = itoa::Buffer::new();
        if row == 0 {
            write_padded(&corner, label_width, out);
            out.push(b' ');
            for number in self.across.range() {
                write_padded(digits.format(number), cell_width + 1, out);
            }
            out.push(b'\n');
        }
        write_padded(digits.format(self.down.first + row), label_width, out);
        out.push(b' ');
        let width = self.across.count() as usize;
        for &cell in &self.cells[row as usize * width..][..width] {
            let text = match (cell, self.measure) {
                (None, _) => "",
                (Some(0), Measure::Outcome) => "L",
                (Some(_), Measure::Outcome) => "W",
                (Some(value), _) => digits.format(value),
            };
            write_padded(text, cell_width + 1, out);
        }
        out.truncate(out.as_slice().trim_ascii_end().len());
        out.push(b'\n');
    }
}

/// The lines above a grid, which has no column to name its values.
fn caption(axes: &[Axis], measure: Measure) -> String {
    let inputs = in_words(axes, |number| number.to_string());
    match measure {
        Measure::Grundy => format!("Grundy values for {inputs}.\n\n"),
        Measure::Remoteness => format!("Remoteness for {inputs}.\n\n"),
        Measure::Outcome | Measure::Losing | Measure::Winning => {
            format!("Whether the first player wins (W) or loses (L), for {inputs}.\n\n")
        }
    }
}
