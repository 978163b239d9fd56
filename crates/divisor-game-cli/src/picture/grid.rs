//! Heaps in rows of a fixed width. A cell that stands for several heaps shows the rarest of their values.

use divisor_game::Table;

use super::svg::{HEIGHT, INK, LEFT, Page, TOP, WIDTH};
use super::{Chart, LOSES, LOST, Medium, WINS, painted, stretches, ticks};
use crate::args::Of;
use crate::words::{self, grouped};

/// Even if no two neighbours are alike, the SVG stays under a megabyte.
const MOST_CELLS: (u64, u64) = (266, 140);

const TERMINAL_ROWS: u64 = 50;
const MARGIN: usize = 12;

/// Values below this are classes of their own. Above it, a class is all the values of one binary length.
const EXACT: u64 = 36;

/// Paul Tol's muted colours, for up to nine classes besides 0, which is black.
const DISTINCT: [&str; 9] = [
    "#88ccee", "#ddcc77", "#44aa99", "#cc6677", "#332288", "#999933", "#aa4499", "#117733",
    "#882255",
];

/// Stops of the viridis scale, for more.
const RAMP: [[f64; 3]; 5] = [
    [68., 1., 84.],
    [59., 82., 139.],
    [33., 145., 140.],
    [94., 201., 98.],
    [253., 231., 37.],
];

const MOST_IN_LEGEND: usize = 11;

pub(crate) struct Grid<'c> {
    chart: &'c Chart,
    width: u64,
    /// Of the grid of heaps, before any are merged.
    first_row: u64,
    row_count: u64,
    /// For each cell, a bit for each class in it.
    cells: Vec<Vec<u64>>,
    counts: [u64; 64],
}

fn class(value: u64) -> usize {
    (if value < EXACT {
        value
    } else {
        EXACT + u64::from(value.ilog2() - EXACT.ilog2())
    })
    .min(63) as usize
}

/// The class as one character.
fn symbol(class: usize) -> char {
    char::from_digit(class as u32, EXACT as u32).unwrap_or('+')
}

impl<'c> Grid<'c> {
    pub(crate) fn new(chart: &'c Chart, width: u64, table: Table) -> divisor_game::Result<Self> {
        let most = if chart.medium == Medium::Terminal {
            ((words::width() - MARGIN - 2) as u64, TERMINAL_ROWS)
        } else {
            MOST_CELLS
        };
        let first_row = chart.heaps.start() / width;
        let row_count = chart.heaps.end() / width - first_row + 1;
        let (columns, rows) = (width.min(most.0), row_count.min(most.1));
        let (mut cells, mut counts) = (vec![vec![0; columns as usize]; rows as usize], [0; 64]);
        let scaled = |place: u64, cells: u64, whole: u64| {
            (u128::from(place) * u128::from(cells) / u128::from(whole)) as usize
        };
        for row in table {
            let (heap, value) = row?;
            cells[scaled(heap / width - first_row, rows, row_count)]
                [scaled(heap % width, columns, width)] |= 1 << class(value);
            counts[class(value)] += 1;
        }
        Ok(Self {
            chart,
            width,
            first_row,
            row_count,
            cells,
            counts,
        })
    }

    fn classes(&self) -> Vec<usize> {
        (0..64).filter(|&class| self.counts[class] > 0).collect()
    }

    fn shown(&self, cell: u64) -> Option<usize> {
        (0..64)
            .filter(|class| cell >> class & 1 == 1)
            .min_by_key(|&class| self.counts[class])
    }

    fn is_merged(&self) -> bool {
        self.width > self.cells[0].len() as u64 || self.row_count > self.cells.len() as u64
    }

    fn heading(&self) -> Vec<String> {
        let mut heading = self.chart.heading(self.chart.of.noun());
        let merged = if self.is_merged() {
            "; a cell shows the rarest value among its heaps"
        } else {
            ""
        };
        heading
            .last_mut()
            .into_iter()
            .for_each(|line| *line += &format!(", in rows of {}{merged}", self.width));
        heading
    }

    fn meaning(&self, class: usize) -> String {
        match (class as u64).checked_sub(EXACT) {
            _ if self.chart.shows_outcomes() => [LOSES, WINS][class].into(),
            None if class == 0 && self.chart.of == Of::Grundy => "0 (lost)".into(),
            None => class.to_string(),
            Some(length) => format!("{}+", EXACT.max(1 << (length + u64::from(EXACT.ilog2())))),
        }
    }

    fn colour(&self, class: usize) -> String {
        let others: Vec<usize> = self
            .classes()
            .into_iter()
            .filter(|&other| other > 0)
            .collect();
        let Some(rank) = others.iter().position(|&other| other == class) else {
            return if others.len() <= DISTINCT.len() && !self.chart.shows_outcomes() {
                INK
            } else {
                LOST
            }
            .into();
        };
        if others.len() <= DISTINCT.len() {
            return DISTINCT[rank].into();
        }
        let place = rank as f64 / (others.len() - 1) as f64 * (RAMP.len() - 1) as f64;
        let (low, high) = (RAMP[place.floor() as usize], RAMP[place.ceil() as usize]);
        let channel = |at: usize| (low[at] + (high[at] - low[at]) * place.fract()) as u8;
        format!("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2))
    }

    pub(crate) fn draw(&self) -> String {
        let shown: Vec<Vec<_>> = self
            .cells
            .iter()
            .map(|row| row.iter().map(|&cell| self.shown(cell)).collect())
            .collect();
        if self.chart.medium == Medium::Terminal {
            self.text(&shown)
        } else {
            self.svg(&shown)
        }
    }

    fn svg(&self, shown: &[Vec<Option<usize>>]) -> String {
        let mut page = Page::new(&self.heading());
        let (across, down) = (WIDTH / shown[0].len() as f64, HEIGHT / shown.len() as f64);
        let classes: Vec<(usize, String)> = self
            .classes()
            .into_iter()
            .map(|class| (class, self.colour(class)))
            .collect();
        let numbered =
            across >= 14.0 && down >= 12.0 && !self.is_merged() && !self.chart.shows_outcomes();
        for (class, colour) in &classes {
            let (mut path, mut numbers) = (String::new(), Vec::new());
            for (index, row) in shown.iter().enumerate() {
                let y = TOP + down * (index as f64 + 0.5);
                for (first, last) in stretches(row.len(), |column| row[column] == Some(*class)) {
                    path += &format!(
                        "M{:.1} {y:.1}h{:.1}",
                        LEFT + across * first as f64,
                        across * (last + 1 - first) as f64 + 0.1
                    );
                    numbers.extend(
                        (first..=last)
                            .map(|column| (LEFT + across * (column as f64 + 0.5), y + 4.0)),
                    );
                }
            }
            page.stroke(&path, colour, down + 0.2, r#"shape-rendering="crispEdges""#);
            // The green channel carries most of a colour's lightness.
            let ink = if colour[3..5] < *"80" { "white" } else { INK };
            for place in numbers
                .into_iter()
                .filter(|_| numbered && (*class as u64) < EXACT)
            {
                page.text(
                    place,
                    &format!(r#"text-anchor="middle" font-size="11" fill="{ink}""#),
                    class,
                );
            }
        }
        let centre = |index: u64, count: u64| (index as f64 + 0.5) / count as f64;
        let columns = ticks(0..=self.width - 1, if self.width <= 1000 { 16 } else { 8 });
        page.bottom_axis(
            &format!("n mod {}", self.width),
            columns.map(|column| (centre(column, self.width), grouped(column))),
        );
        let rows = ticks(self.first_row..=self.first_row + self.row_count - 1, 14);
        page.left_axis(
            "first n of the row",
            rows.map(|row| {
                (
                    centre(row - self.first_row, self.row_count),
                    grouped(row * self.width),
                )
            }),
        );
        let every = classes.len().div_ceil(MOST_IN_LEGEND);
        let listed = classes
            .iter()
            .enumerate()
            .filter(|(rank, _)| rank % every == 0 || rank + 1 == classes.len());
        let legend: Vec<_> = listed
            .map(|(_, (class, colour))| (colour.as_str(), self.meaning(*class)))
            .collect();
        page.finish(self.chart.of.noun(), &legend)
    }

    fn text(&self, shown: &[Vec<Option<usize>>]) -> String {
        let marks: Vec<String> = (0..64)
            .map(|class| match (class, self.chart.shows_outcomes()) {
                (0, outcomes) => painted(if outcomes { "#" } else { "0" }, LOST),
                (_, true) => ".".into(),
                _ => symbol(class).into(),
            })
            .collect();
        let gap = if 2 * shown[0].len() + MARGIN < words::width() {
            " "
        } else {
            ""
        };
        let mut lines = self.heading();
        lines.push(format!(
            "\n{:>MARGIN$} │ n mod {}, from 0",
            "first n", self.width
        ));
        for (index, row) in shown.iter().enumerate() {
            let first = (self.first_row
                + (index as u64 * self.row_count).div_ceil(shown.len() as u64))
                * self.width;
            let cells: Vec<&str> = row
                .iter()
                .map(|class| class.map_or(" ", |class| &marks[class]))
                .collect();
            lines.push(format!(
                "{:>MARGIN$} │ {}",
                grouped(first),
                cells.join(gap).trim_end()
            ));
        }
        lines.push(match self.chart.shows_outcomes() {
            true => format!("\n{} {LOSES}   . {WINS}\n", marks[0]),
            false => "\nA digit is the value itself; a to z are 10 to 35, and + is more.\n".into(),
        });
        lines.join("\n")
    }
}
