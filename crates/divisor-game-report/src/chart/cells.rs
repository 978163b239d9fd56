//! Rows of coloured cells. A cell that stands for several inputs shows the rarest of their values.

use serde::Serialize;

use super::palette::{Colour, DISTINCT, INK, LOSES, LOST, WINS};
use super::scale::stretches;
use super::subject::Subject;
use super::svg::{HEIGHT, LEFT, Page, TOP, WIDTH};
use crate::document::Style;
use crate::measure::Measure;

/// Even if no two neighbours are alike, an SVG of this many cells stays under a megabyte.
pub(super) const MAX_SVG_COLUMNS: u64 = 266;
pub(super) const MAX_SVG_ROWS: u64 = 140;

const MAX_LEGEND_ENTRIES: usize = 11;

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

/// A value, and the cell that it falls in. Rows count from the top.
pub(super) struct Spot {
    pub(super) row: usize,
    pub(super) column: usize,
    pub(super) value: u64,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Cells {
    /// Each cell has the class that it shows, unless no input falls in it.
    cells: Vec<Vec<Option<Class>>>,
    /// The classes that occur, ascending.
    classes: Vec<Class>,
}

impl Cells {
    pub(super) fn gather(
        rows: usize,
        columns: usize,
        spots: impl Iterator<Item = divisor_game::Result<Spot>>,
    ) -> divisor_game::Result<Self> {
        // Each cell has a bit for each class that falls in it.
        let mut present = vec![0u64; rows * columns];
        let mut counts = [0u64; Class::COUNT as usize];
        for spot in spots {
            let spot = spot?;
            let class = Class::of(spot.value);
            present[spot.row * columns + spot.column] |= 1 << class.0;
            counts[usize::from(class.0)] += 1;
        }
        let count = |class: &Class| counts[usize::from(class.0)];
        let rarest = |bits: &u64| {
            let in_cell = Class::all().filter(|class| bits >> class.0 & 1 == 1);
            in_cell.min_by_key(count)
        };
        let row = |row: &[u64]| row.iter().map(rarest).collect();
        Ok(Self {
            cells: present.chunks(columns).map(row).collect(),
            classes: Class::all().filter(|class| count(class) > 0).collect(),
        })
    }

    pub(super) fn rows(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn columns(&self) -> usize {
        self.cells[0].len()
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

    pub(super) fn legend(&self, subject: &Subject) -> Vec<(Colour, String)> {
        let step = self.classes.len().div_ceil(MAX_LEGEND_ENTRIES);
        let mut legend = Vec::new();
        for (rank, &class) in self.classes.iter().enumerate() {
            if rank % step == 0 || rank + 1 == self.classes.len() {
                legend.push((self.colour(class, subject), class.meaning(subject)));
            }
        }
        legend
    }

    /// `is_merged` tells whether a cell may stand for several inputs.
    pub(super) fn draw(&self, subject: &Subject, is_merged: bool, page: &mut Page) {
        for &class in &self.classes {
            self.draw_class(class, subject, is_merged, page);
        }
    }

    /// Fills the cells of one class, and writes its value in them if there is room.
    fn draw_class(&self, class: Class, subject: &Subject, is_merged: bool, page: &mut Page) {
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
        if !has_room || !class.is_exact() || is_merged || subject.shows_outcomes() {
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

    /// Each row as characters, with `gap` between them.
    pub(super) fn lines(
        &self,
        subject: &Subject,
        gap: &str,
        style: Style,
    ) -> impl Iterator<Item = String> {
        self.cells.iter().map(move |row| {
            let marks: Vec<String> = row.iter().map(|&cell| mark(cell, subject, style)).collect();
            marks.join(gap).trim_end().into()
        })
    }
}

fn mark(cell: Option<Class>, subject: &Subject, style: Style) -> String {
    match (cell, subject.shows_outcomes()) {
        (None, _) => " ".into(),
        (Some(Class::ZERO), true) => LOST.paint("#", style),
        (Some(Class::ZERO), false) => LOST.paint("0", style),
        (Some(_), true) => ".".into(),
        (Some(class), false) => class.symbol().into(),
    }
}

/// What the characters stand for, between empty lines.
pub(super) fn key(subject: &Subject, style: Style) -> String {
    if subject.shows_outcomes() {
        format!(
            "\n{} {LOSES}   . {WINS}\n",
            mark(Some(Class::ZERO), subject, style)
        )
    } else {
        "\nThe letters a to z stand for the values 10 to 35, and + for any larger value.\n".into()
    }
}
