//! The rows of a table of one heap.

use std::ops::RangeInclusive;

use super::{TableFormat, Terms, write_padded};
use crate::measure::Measure;

#[derive(Debug)]
pub(super) struct HeapRows {
    format: TableFormat,
    measure: Measure,
    /// Heaps are padded to this width.
    heap_width: usize,
    terms: Terms,
}

impl HeapRows {
    pub(super) fn new(format: TableFormat, measure: Measure, heaps: &RangeInclusive<u64>) -> Self {
        let (heap_width, first_index) = match format {
            TableFormat::Text => (heaps.end().to_string().len(), None),
            TableFormat::Bfile { first_index } => (0, first_index),
            TableFormat::Csv | TableFormat::Json => (0, None),
        };
        Self {
            format,
            measure,
            heap_width,
            terms: Terms::new(first_index, measure, *heaps.start()),
        }
    }

    /// Appends the line that names the columns, if the format has one.
    pub(super) fn write_header(&self, out: &mut Vec<u8>) {
        if matches!(self.format, TableFormat::Text | TableFormat::Csv) {
            self.write_cells("n", self.measure.column_name(), out);
        }
    }

    /// Appends the line for one row, unless the measure leaves that heap out.
    #[inline]
    pub(super) fn write_row(&mut self, heap: u64, value: u64, out: &mut Vec<u8>) {
        if !self.measure.shows(value) {
            return;
        }
        let is_list = self.measure.is_list();
        if let TableFormat::Bfile { .. } = self.format {
            return self.terms.write(if is_list { heap } else { value }, out);
        }
        let mut heap_digits = itoa::Buffer::new();
        let mut value_digits = itoa::Buffer::new();
        let heap = heap_digits.format(heap);
        let value = self.measure.written(value, &mut value_digits);
        if self.format == TableFormat::Json {
            self.write_object(heap, value, out);
        } else {
            self.write_cells(heap, value, out);
        }
    }

    #[inline]
    fn write_cells(&self, heap: &str, value: Option<&str>, out: &mut Vec<u8>) {
        write_padded(heap, self.heap_width, out);
        if let Some(value) = value {
            match self.format {
                TableFormat::Text => out.extend_from_slice(b"  "),
                _ => out.push(b','),
            }
            out.extend_from_slice(value.as_bytes());
        }
        out.push(b'\n');
    }

    /// A row's object is written by hand, since `serde_json` takes nearly twice as long over it. It holds only fixed
    /// names, digits and truth values, so nothing needs escaping.
    #[inline]
    fn write_object(&self, heap: &str, value: Option<&str>, out: &mut Vec<u8>) {
        out.extend_from_slice(b"{\"n\": ");
        out.extend_from_slice(heap.as_bytes());
        if let Some((name, value)) = self.measure.column_name().zip(value) {
            out.extend_from_slice(b", \"");
            out.extend_from_slice(name.as_bytes());
            out.extend_from_slice(b"\": ");
            out.extend_from_slice(value.as_bytes());
        }
        out.extend_from_slice(b"}\n");
    }
}
