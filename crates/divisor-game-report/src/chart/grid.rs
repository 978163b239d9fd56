//! Heaps in rows of a fixed width. A cell that stands for several heaps shows the rarest of their values.

use std::num::NonZeroU64;

use divisor_game::{Finding, LawSearch, Quantity, Table};
use serde::Serialize;

use super::palette::{Colour, DISTINCT, INK, LOSES, LOST, WINS};
use super::scale::{cell_of, round_step, stretches, ticks};
use super::subject::{Heading, Medium, Subject};
use super::svg::{HEIGHT, LEFT, Page, TOP, Tick, WIDTH};
use crate::document::Style;
use crate::error::{Result, within_limits};
use crate::measure::Measure;
use crate::session::Session;
use crate::words::grouped;

/// Even if no two neighbours are alike, an SVG of this many cells stays under a megabyte.
const MAX_SVG_COLUMNS: u64 = 266;
const MAX_SVG_ROWS: u64 = 140;

const MAX_TERMINAL_ROWS: u64 = 50;

/// The labels of the rows take this many characters in a terminal.
const MARGIN: usize = 12;

const MAX_LEGEND_ENTRIES: usize = 11;

/// A period is sought among no more heaps than this.
const MAX_PERIOD_HEAPS: u64 = 100_000;

/// Values that share a colour. A value below [`Self::EXACT`] is a class of its own, and above that a class is all the
/// values of one binary length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
struct Class(u8);

impl Class {
    const EXACT: u8 = 36;
    const COUNT: u8 = 64;
    const ZERO: Self = Self(0);

    fn of(value: u64) -> Self {
        if value < Self::EXACT.into() {
            return Self(value as u8);
        }
        let extra_bits = (value.ilog2() - Self::EXACT.ilog2()) as u8;
        Self((Self::EXACT + extra_bits).min(Self::COUNT - 1))
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    fn is_exact(self) -> bool {
        self.0 < Self::EXACT
    }

    fn symbol(self) -> char {
        char::from_digit(self.0.into(), Self::EXACT.into()).unwrap_or('+')
    }

    fn meaning(self, subject: &Subject) -> String {
        match self {
            Self::ZERO if subject.shows_outcomes() => LOSES.into(),
            _ if subject.shows_outcomes() => WINS.into(),
            Self::ZERO if subject.measure == Measure::Grundy => "0 (a loss)".into(),
            _ if self.is_exact() => self.0.to_string(),
            _ => {
                let power = 1u64 << (u32::from(self.0 - Self::EXACT) + Self::EXACT.ilog2());
                format!("{}+", power.max(Self::EXACT.into()))
            }
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Grid {
    /// The heaps in a row.
    width: u64,
    /// The first row and the count of rows are those of the heaps, before any are merged into one cell.
    first_row: u64,
    row_count: u64,
    /// Each cell has the class that it shows, unless no heap falls in it.
    cells: Vec<Vec<Option<Class>>>,
    /// The classes that occur, ascending.
    classes: Vec<Class>,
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
            Medium::Svg | Medium::Dot => (MAX_SVG_COLUMNS, MAX_SVG_ROWS),
        };
        let first_row = subject.first_heap / width;
        let row_count = (subject.last_heap / width - first_row).saturating_add(1);
        let empty_row = vec![None; width.min(max_columns) as usize];
        let mut grid = Self {
            width,
            first_row,
            row_count,
            cells: vec![empty_row; row_count.min(max_rows) as usize],
            classes: Vec::new(),
        };
        session.timed(|| grid.gather(subject.table(&session.game, &session.budget)?))?;
        Ok(grid)
    }

    fn gather(&mut self, table: Table) -> divisor_game::Result<()> {
        let rows = self.cells.len();
        let columns = self.columns();
        // Each cell has a bit for each class that falls in it.
        let mut present = vec![0u64; rows * columns];
        let mut counts = [0u64; Class::COUNT as usize];
        for row in table {
            let (heap, value) = row?;
            let class = Class::of(value);
            let row = cell_of(heap / self.width - self.first_row, self.row_count, rows);
            let column = cell_of(heap % self.width, self.width, columns);
            present[row * columns + column] |= 1 << class.0;
            counts[usize::from(class.0)] += 1;
        }
        let count = |class: &Class| counts[usize::from(class.0)];
        self.classes = Class::all().filter(|class| count(class) > 0).collect();
        for (cell, bits) in self.cells.iter_mut().flatten().zip(present) {
            let in_cell = Class::all().filter(|class| bits >> class.0 & 1 == 1);
            *cell = in_cell.min_by_key(count);
        }
        Ok(())
    }

    fn columns(&self) -> usize {
        self.cells[0].len()
    }

    fn is_merged(&self) -> bool {
        self.width > self.columns() as u64 || self.row_count > self.cells.len() as u64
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

    fn colour(&self, class: Class, subject: &Subject) -> Colour {
        let nonzero = self
            .classes
            .strip_prefix(&[Class::ZERO])
            .unwrap_or(&self.classes);
        let are_few = nonzero.len() <= DISTINCT.len();
        match nonzero.iter().position(|&other| other == class) {
            Some(rank) if are_few => DISTINCT[rank],
            Some(rank) => Colour::on_ramp(rank as f64 / (nonzero.len() - 1) as f64),
            None if are_few && !subject.shows_outcomes() => INK,
            None => LOST,
        }
    }

    pub(super) fn svg(&self, subject: &Subject) -> String {
        let mut page = Page::new(&self.heading(subject));
        for &class in &self.classes {
            self.draw_class(class, subject, &mut page);
        }
        self.draw_axes(&mut page);
        let step = self.classes.len().div_ceil(MAX_LEGEND_ENTRIES);
        let mut legend = Vec::new();
        for (rank, &class) in self.classes.iter().enumerate() {
            if rank % step == 0 || rank + 1 == self.classes.len() {
                legend.push((self.colour(class, subject), class.meaning(subject)));
            }
        }
        page.finish(subject.measure.noun(), &legend)
    }

    /// Fills the cells of one class, and writes its value in them if there is room.
    fn draw_class(&self, class: Class, subject: &Subject, page: &mut Page) {
        let cell_width = WIDTH / self.columns() as f64;
        let cell_height = HEIGHT / self.cells.len() as f64;
        let mut path = String::new();
        let mut centres = Vec::new();
        for (index, row) in self.cells.iter().enumerate() {
            let y = TOP + cell_height * (index as f64 + 0.5);
            for stretch in stretches(row, |&cell| cell == Some(class)) {
                let left = LEFT + cell_width * *stretch.start() as f64;
                let length = cell_width * (stretch.end() + 1 - stretch.start()) as f64 + 0.1;
                path += &format!("M{left:.1} {y:.1}h{length:.1}");
                centres
                    .extend(stretch.map(|column| (LEFT + cell_width * (column as f64 + 0.5), y)));
            }
        }
        let colour = self.colour(class, subject);
        let crisp = r#"shape-rendering="crispEdges""#;
        page.stroke(&path, colour, cell_height + 0.2, crisp);

        let has_room = cell_width >= 14.0 && cell_height >= 12.0;
        if !has_room || !class.is_exact() || self.is_merged() || subject.shows_outcomes() {
            return;
        }
        let ink = if colour.is_dark() {
            "white".into()
        } else {
            INK.to_string()
        };
        let attributes = format!(r#"text-anchor="middle" font-size="11" fill="{ink}""#);
        for (x, y) in centres {
            page.text((x, y + 4.0), &attributes, class.0);
        }
    }

    fn draw_axes(&self, page: &mut Page) {
        let centre = |index: u64, count: u64| (index as f64 + 0.5) / count as f64;
        let max_ticks = if self.width <= 1000 { 16 } else { 8 };
        let column_ticks = ticks(0..=self.width - 1, max_ticks).map(|column| Tick {
            place: centre(column, self.width),
            label: grouped(column),
        });
        page.bottom_axis(&format!("n mod {}", self.width), column_ticks);
        let last_row = self.first_row + (self.row_count - 1);
        let row_ticks = ticks(self.first_row..=last_row, 14).map(|row| Tick {
            place: centre(row - self.first_row, self.row_count),
            label: grouped(row * self.width),
        });
        page.left_axis("first n in the row", row_ticks);
    }

    pub(super) fn text(&self, subject: &Subject, style: Style) -> String {
        let mark = |cell: &Option<Class>| match (*cell, subject.shows_outcomes()) {
            (None, _) => " ".into(),
            (Some(Class::ZERO), true) => LOST.paint("#", style),
            (Some(Class::ZERO), false) => LOST.paint("0", style),
            (Some(_), true) => ".".into(),
            (Some(class), false) => class.symbol().into(),
        };
        let has_room_for_gaps = 2 * self.columns() + MARGIN < usize::from(style.line_width());
        let gap = if has_room_for_gaps { " " } else { "" };
        let mut lines = vec![self.heading(subject).text(style)];
        lines.push(format!(
            "{:>MARGIN$} │ n mod {}, starting at 0",
            "first n", self.width
        ));
        for (index, row) in self.cells.iter().enumerate() {
            let rows_above = (index as u64 * self.row_count).div_ceil(self.cells.len() as u64);
            let first_heap = grouped((self.first_row + rows_above) * self.width);
            let marks: Vec<String> = row.iter().map(mark).collect();
            lines.push(format!(
                "{first_heap:>MARGIN$} │ {}",
                marks.join(gap).trim_end()
            ));
        }
        lines.push(if subject.shows_outcomes() {
            format!("\n{} {LOSES}   . {WINS}\n", mark(&Some(Class::ZERO)))
        } else {
            "\nThe letters a to z stand for the values 10 to 35, and + for any larger value.\n"
                .into()
        });
        lines.join("\n")
    }
}

/// The period; or else a round number that makes the grid about square. A period shows in a picture before it has come
/// round often enough to be found, so the search looks further than the picture does.
fn default_width(session: &Session, subject: &Subject) -> Result<u64> {
    let quantity = match subject.measure {
        Measure::Grundy => Quantity::Grundy,
        Measure::Outcome | Measure::Losing | Measure::Remoteness => Quantity::Outcome,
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
        return Ok(repeats.period);
    }
    let side = (subject.last_heap - subject.first_heap).isqrt();
    Ok(round_step(side).max(10))
}
