//! Heaps in rows of a fixed width.

use std::num::NonZeroU64;

use divisor_game::{Finding, LawSearch, Quantity};
use serde::Serialize;

use super::cells::{self, Cells, Spot};
use super::scale::{cell_of, round_step, ticks};
use super::subject::{Heading, Medium, Subject};
use super::svg::{Page, Tick};
use crate::document::Style;
use crate::error::{Result, within_limits};
use crate::measure::Measure;
use crate::session::Session;
use crate::words::grouped;

const MAX_TERMINAL_ROWS: u64 = 50;

/// The labels of the rows take this many characters in a terminal.
const MARGIN: usize = 12;

/// A period is sought among no more heaps than this.
const MAX_PERIOD_HEAPS: u64 = 100_000;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Grid {
    /// The heaps in a row.
    width: u64,
    /// The first row and the count of rows are those of the heaps, before any are merged into one cell.
    first_row: u64,
    row_count: u64,
    #[serde(flatten)]
    cells: Cells,
}

impl Grid {
    pub(super) fn new(
        session: &Session,
        subject: &Subject,
        width: Option<NonZeroU64>,
        medium: Medium,
    ) -> Result<Self> {
        let width = match width {
            Some(width) => width.get(),
            None => default_width(session, subject)?,
        };
        let (max_columns, max_rows) = match medium {
            Medium::Terminal(style) => (
                u64::from(style.line_width()) - MARGIN as u64 - 2,
                MAX_TERMINAL_ROWS,
            ),
            Medium::Svg | Medium::Dot => (cells::MAX_SVG_COLUMNS, cells::MAX_SVG_ROWS),
        };
        let first_row = subject.first_heap / width;
        let row_count = (subject.last_heap / width - first_row).saturating_add(1);
        let columns = width.min(max_columns) as usize;
        let rows = row_count.min(max_rows) as usize;
        let spot = |(heap, value): (u64, u64)| Spot {
            row: cell_of(heap / width - first_row, row_count, rows),
            column: cell_of(heap % width, width, columns),
            value,
        };
        let cells = session.timed(|| {
            let table = subject.table(&session.game, &session.budget)?;
            Cells::gather(rows, columns, table.map(|row| row.map(spot)))
        })?;
        Ok(Self {
            width,
            first_row,
            row_count,
            cells,
        })
    }

    fn is_merged(&self) -> bool {
        self.width > self.cells.columns() as u64 || self.row_count > self.cells.rows() as u64
    }

    fn heading(&self, subject: &Subject) -> Heading {
        let mut layout = format!(
            "The numbers are laid out in rows of {}.",
            grouped(self.width)
        );
        if self.is_merged() {
            layout += " Where several numbers share a cell, it shows the rarest of their values.";
        }
        let mut heading = subject.values_heading();
        heading.notes.push(layout);
        heading
    }

    pub(super) fn svg(&self, subject: &Subject) -> String {
        let mut page = Page::new(&self.heading(subject));
        self.cells.draw(subject, self.is_merged(), &mut page);
        self.draw_axes(&subject.name, &mut page);
        page.finish(subject.measure.noun(), &self.cells.legend(subject))
    }

    fn draw_axes(&self, name: &str, page: &mut Page) {
        let centre = |index: u64, count: u64| (index as f64 + 0.5) / count as f64;
        let max_ticks = if self.width <= 1000 { 16 } else { 8 };
        let column_ticks = ticks(0..=self.width - 1, max_ticks).map(|column| Tick {
            place: centre(column, self.width),
            label: grouped(column),
        });
        page.bottom_axis(&format!("{name} mod {}", self.width), column_ticks);
        let last_row = self.first_row + (self.row_count - 1);
        let row_ticks = ticks(self.first_row..=last_row, 14).map(|row| Tick {
            place: centre(row - self.first_row, self.row_count),
            label: grouped(row * self.width),
        });
        page.left_axis(&format!("first {name} in the row"), row_ticks);
    }

    pub(super) fn text(&self, subject: &Subject, style: Style) -> String {
        let has_room_for_gaps = 2 * self.cells.columns() + MARGIN < usize::from(style.line_width());
        let gap = if has_room_for_gaps { " " } else { "" };
        let mut lines = vec![self.heading(subject).text(style)];
        let name = &subject.name;
        lines.push(format!(
            "{:>MARGIN$} │ {name} mod {}, starting at 0",
            format!("first {name}"),
            self.width
        ));
        for (index, marks) in self.cells.lines(subject, gap, style).enumerate() {
            let rows_above = (index as u64 * self.row_count).div_ceil(self.cells.rows() as u64);
            let first_heap = grouped((self.first_row + rows_above) * self.width);
            lines.push(format!("{first_heap:>MARGIN$} │ {marks}"));
        }
        lines.push(cells::key(subject, style));
        lines.join("\n")
    }
}

/// The period; or else a round number that makes the grid about square.
fn default_width(session: &Session, subject: &Subject) -> Result<u64> {
    let side = (subject.last_heap - subject.first_heap).isqrt();
    Ok(period(session, subject)?.unwrap_or(round_step(side).max(10)))
}

/// A period shows in a picture before it has come round often enough to be found, so the search looks further than the
/// picture does.
fn period(session: &Session, subject: &Subject) -> Result<Option<u64>> {
    // The search for a law knows only the sizes of one heap.
    if session.game.has_header() || session.game.start().is_some() {
        return Ok(None);
    }
    let quantity = match subject.measure {
        Measure::Grundy => Quantity::Grundy,
        Measure::Outcome | Measure::Losing | Measure::Winning | Measure::Remoteness => {
            Quantity::Outcome
        }
    };
    let last_heap = subject
        .last_heap
        .saturating_mul(4)
        .clamp(1, MAX_PERIOD_HEAPS);
    let search = LawSearch::new(&session.game, quantity).to(last_heap);
    let finding = within_limits(session.timed(|| search.find(&session.budget)))?;
    if let Some(Finding::Law(law)) = finding
        && let Some(repeats) = law.periodicity
        && repeats.period > 1
    {
        return Ok(Some(repeats.period));
    }
    Ok(None)
}
