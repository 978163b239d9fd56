//! The rows of a table, written one at a time, since there may be billions.

use crate::measure::Measure;

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    /// Columns for people.
    Text {
        /// The largest heap, which sets the width of the first column.
        last_heap: u64,
    },
    /// A header, and then rows.
    Csv,
    /// One JSON object a line.
    Json,
    /// An index and a value on each line, as the OEIS takes them.
    Bfile {
        /// The index of the first line.
        first_index: u64,
    },
}

/// Writes the rows of a [`Table`](divisor_game::Table) as lines.
#[derive(Debug)]
pub struct RowWriter {
    format: RowFormat,
    measure: Measure,
    /// Heaps are padded to this width.
    heap_width: usize,
    /// The index of a b-file's next line, which may pass the largest first index.
    next_index: u128,
}

impl RowWriter {
    /// A writer for a table of [`Measure::quantity`].
    pub fn new(format: RowFormat, measure: Measure) -> Self {
        let mut writer = Self {
            format,
            measure,
            heap_width: 0,
            next_index: 0,
        };
        match format {
            RowFormat::Text { last_heap } => writer.heap_width = last_heap.to_string().len(),
            RowFormat::Bfile { first_index } => writer.next_index = first_index.into(),
            RowFormat::Csv | RowFormat::Json => {}
        }
        writer
    }

    /// Appends the line that names the columns, if the format has one.
    pub fn write_header(&self, out: &mut Vec<u8>) {
        match self.format {
            RowFormat::Text { .. } | RowFormat::Csv => {
                self.write_cells("n", self.column_name(), out)
            }
            RowFormat::Json | RowFormat::Bfile { .. } => {}
        }
    }

    /// Appends the line for one row, unless the measure leaves that heap out.
    #[inline]
    pub fn write_row(&mut self, heap: u64, value: u64, out: &mut Vec<u8>) {
        if self.measure == Measure::Losing && value != 0 {
            return;
        }
        let mut first_digits = itoa::Buffer::new();
        let mut second_digits = itoa::Buffer::new();
        match self.format {
            RowFormat::Bfile { .. } => {
                let term = match self.measure {
                    Measure::Losing => heap,
                    Measure::Grundy | Measure::Outcome | Measure::Remoteness => value,
                };
                let index = first_digits.format(self.next_index);
                self.write_cells(index, Some(second_digits.format(term)), out);
                self.next_index += 1;
            }
            RowFormat::Text { .. } | RowFormat::Csv | RowFormat::Json => {
                let value = match self.measure {
                    Measure::Losing => None,
                    Measure::Outcome if value == 0 => Some("false"),
                    Measure::Outcome => Some("true"),
                    Measure::Grundy | Measure::Remoteness => Some(second_digits.format(value)),
                };
                let heap = first_digits.format(heap);
                if self.format == RowFormat::Json {
                    self.write_object(heap, value, out);
                } else {
                    self.write_cells(heap, value, out);
                }
            }
        }
    }

    #[inline]
    fn write_cells(&self, first: &str, second: Option<&str>, out: &mut Vec<u8>) {
        if first.len() < self.heap_width {
            out.resize(out.len() + self.heap_width - first.len(), b' ');
        }
        out.extend_from_slice(first.as_bytes());
        if let Some(second) = second {
            match self.format {
                RowFormat::Text { .. } => out.extend_from_slice(b"  "),
                RowFormat::Csv => out.push(b','),
                RowFormat::Json | RowFormat::Bfile { .. } => out.push(b' '),
            }
            out.extend_from_slice(second.as_bytes());
        }
        out.push(b'\n');
    }

    /// A row's object is written by hand, since `serde_json` takes nearly twice as long over it. It holds only fixed
    /// names, digits and truth values, so nothing needs escaping.
    #[inline]
    fn write_object(&self, heap: &str, value: Option<&str>, out: &mut Vec<u8>) {
        out.extend_from_slice(b"{\"n\": ");
        out.extend_from_slice(heap.as_bytes());
        if let Some((name, value)) = self.column_name().zip(value) {
            out.extend_from_slice(b", \"");
            out.extend_from_slice(name.as_bytes());
            out.extend_from_slice(b"\": ");
            out.extend_from_slice(value.as_bytes());
        }
        out.extend_from_slice(b"}\n");
    }

    fn column_name(&self) -> Option<&'static str> {
        match self.measure {
            Measure::Grundy => Some("grundy"),
            Measure::Outcome => Some("outcome"),
            Measure::Losing => None,
            Measure::Remoteness => Some("remoteness"),
        }
    }
}
