//! A line for each input, with a column for each of its numbers.

use super::{TableFormat, Terms, write_padded};
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::ranges::{Axis, varying};

pub(super) struct Columns {
    format: TableFormat,
    measure: Measure,
    /// The input's numbers come first, and then the value, unless the table only lists inputs.
    columns: Vec<Column>,
    /// The place in the input of the number that a b-file is a sequence in.
    running: usize,
    /// A b-file's indices start with its first row, which a condition may put after the start of the range.
    terms: Option<Terms>,
}

struct Column {
    name: String,
    /// What stands before each of its cells. A name has only letters, digits and `_`, so it needs no escaping.
    prefix: String,
    width: usize,
}

impl Columns {
    pub(super) fn new(axes: Vec<Axis>, measure: Measure, format: TableFormat) -> Result<Self> {
        let varying = varying(&axes);
        if matches!(format, TableFormat::Bfile { .. }) && varying.len() > 1 {
            return Err(Error::Input(format!(
                "a b-file holds a sequence in one number or an array in two, but {} numbers vary here; \
                 give the others a range of one value, or write CSV",
                varying.len()
            )));
        }
        let value_name = measure.column_name();
        if let Some(name) = value_name
            && matches!(format, TableFormat::Csv | TableFormat::Json)
            && axes.iter().any(|axis| axis.name == name)
        {
            return Err(Error::Input(format!(
                "the column of values is called `{name}`, so the input's number needs another name"
            )));
        }
        let mut columns = Vec::new();
        for axis in &axes {
            let width = axis.last.to_string().len().max(axis.name.chars().count());
            columns.push(Column::new(&axis.name, width, columns.is_empty(), format));
        }
        columns.extend(value_name.map(|name| Column::new(name, 0, false, format)));
        Ok(Self {
            format,
            measure,
            columns,
            running: varying.first().copied().unwrap_or(0),
            terms: None,
        })
    }

    /// Appends the line that names the columns, if the format has one.
    pub(super) fn write_header(&self, out: &mut Vec<u8>) {
        if matches!(self.format, TableFormat::Text | TableFormat::Csv) {
            for column in &self.columns {
                column.write(&column.name, out);
            }
            out.push(b'\n');
        }
    }

    /// Appends the line for one row, unless the measure leaves that input out.
    pub(super) fn write_row(&mut self, input: &[u64], value: u64, out: &mut Vec<u8>) {
        if !self.measure.shows(value) {
            return;
        }
        let is_list = self.measure.is_list();
        if let TableFormat::Bfile { first_index } = self.format {
            let number = input[self.running];
            let start = || Terms::new(first_index, self.measure, number);
            let terms = self.terms.get_or_insert_with(start);
            return terms.write(if is_list { number } else { value }, out);
        }
        let mut digits = itoa::Buffer::new();
        for (column, &number) in self.columns.iter().zip(input) {
            column.write(digits.format(number), out);
        }
        if let Some(value) = self.measure.written(value, &mut digits) {
            self.columns[input.len()].write(value, out);
        }
        if self.format == TableFormat::Json {
            out.push(b'}');
        }
        out.push(b'\n');
    }
}

impl Column {
    fn new(name: &str, width: usize, is_first: bool, format: TableFormat) -> Self {
        let prefix = match format {
            TableFormat::Json if is_first => format!("{{\"{name}\": "),
            TableFormat::Json => format!(", \"{name}\": "),
            _ if is_first => String::new(),
            TableFormat::Csv => ",".into(),
            TableFormat::Text | TableFormat::Bfile { .. } => "  ".into(),
        };
        Self {
            name: name.into(),
            prefix,
            width: if format == TableFormat::Text {
                width
            } else {
                0
            },
        }
    }

    fn write(&self, cell: &str, out: &mut Vec<u8>) {
        out.extend_from_slice(self.prefix.as_bytes());
        write_padded(cell, self.width, out);
    }
}
