//! Inputs of two numbers as a plane: the first runs to the right, and the second up.

use serde::Serialize;

use super::cells::{self, Cells, Spot};
use super::scale::{cell_of, ticks};
use super::subject::{Heading, Medium, Subject};
use super::svg::{Page, Tick};
use crate::document::Style;
use crate::error::Result;
use crate::ranges::Axis;
use crate::session::Session;
use crate::words::grouped;

const MAX_TERMINAL_ROWS: u64 = 100;

/// The labels of the rows take this many characters in a terminal.
const MARGIN: usize = 8;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Plane {
    across: Axis,
    up: Axis,
    #[serde(flatten)]
    cells: Cells,
}

impl Plane {
    pub(super) fn new(
        session: &Session,
        subject: &Subject,
        across: &Axis,
        up: &Axis,
        medium: Medium,
    ) -> Result<Self> {
        let (max_columns, max_rows) = match medium {
            Medium::Terminal(style) => (
                u64::from(style.line_width()) - MARGIN as u64 - 3,
                MAX_TERMINAL_ROWS,
            ),
            Medium::Svg | Medium::Dot => (cells::MAX_SVG_COLUMNS, cells::MAX_SVG_ROWS),
        };
        let columns = across.count().min(max_columns) as usize;
        let rows = up.count().min(max_rows) as usize;
        let cells = session.timed(|| {
            let table = subject.inputs(&session.game, &session.budget)?;
            let spots = table.map(|row| {
                row.map(|row| Spot {
                    row: rows - 1 - cell_of(up.offset(row.input()), up.count(), rows),
                    column: cell_of(across.offset(row.input()), across.count(), columns),
                    value: row.value(),
                })
            });
            Cells::gather(rows, columns, spots)
        })?;
        Ok(Self {
            across: across.clone(),
            up: up.clone(),
            cells,
        })
    }

    fn is_merged(&self) -> bool {
        self.across.count() > self.cells.columns() as u64
            || self.up.count() > self.cells.rows() as u64
    }

    fn heading(&self, subject: &Subject) -> Heading {
        let mut heading = subject.values_heading();
        if self.is_merged() {
            let note = "Where several inputs share a cell, it shows the rarest of their values.";
            heading.notes.push(note.into());
        }
        heading
    }

    pub(super) fn svg(&self, subject: &Subject) -> String {
        let mut page = Page::new(&self.heading(subject));
        self.cells.draw(subject, self.is_merged(), &mut page);
        page.bottom_axis(&self.across.name, axis_ticks(&self.across));
        let from_the_top = |tick: Tick| Tick {
            place: 1.0 - tick.place,
            ..tick
        };
        page.left_axis(&self.up.name, axis_ticks(&self.up).map(from_the_top));
        page.finish(subject.measure.noun(), &self.cells.legend(subject))
    }

    pub(super) fn text(&self, subject: &Subject, style: Style) -> String {
        let columns = self.cells.columns();
        let has_room_for_gaps = 2 * columns + MARGIN + 2 <= usize::from(style.line_width());
        let gap = if has_room_for_gaps { " " } else { "" };
        let margin = MARGIN
            .max(grouped(self.up.last).len())
            .max(self.across.name.chars().count());
        let mut lines = vec![self.heading(subject).text(style)];
        lines.push(format!("{:>margin$}", self.up.name));
        let rows = self.cells.rows() as u128;
        for (row, marks) in (0..rows).rev().zip(self.cells.lines(subject, gap, style)) {
            let offset = (row * u128::from(self.up.count())).div_ceil(rows);
            let label = grouped(self.up.first + offset as u64);
            lines.push(format!("{label:>margin$} │ {marks}").trim_end().into());
        }

        let cell_width = 1 + gap.len();
        let mut axis = vec!['─'; (columns - 1) * cell_width + 1];
        let mut labels = String::new();
        let max_labels = axis.len() / (grouped(self.across.last).len() + 4);
        for number in ticks(self.across.range(), max_labels.max(1) as u64) {
            let cell = cell_of(number - self.across.first, self.across.count(), columns);
            let column = cell * cell_width;
            axis[column] = '┬';
            labels = format!("{labels:<column$}{} ", grouped(number));
        }
        lines.push(format!("{:margin$} └─{}", "", String::from_iter(axis)));
        lines.push(format!(
            "{:>margin$}   {}",
            self.across.name,
            labels.trim_end()
        ));
        lines.push(cells::key(subject, style));
        lines.join("\n")
    }
}

/// Marks at the centres of round numbers, with places that rise with the numbers.
fn axis_ticks(axis: &Axis) -> impl Iterator<Item = Tick> {
    let max_ticks = if axis.last <= 10_000 { 14 } else { 6 };
    ticks(axis.range(), max_ticks).map(|number| Tick {
        place: ((number - axis.first) as f64 + 0.5) / axis.count() as f64,
        label: grouped(number),
    })
}
