//! Value against heap size. A cell is marked if any heap falls in it, so that nothing rare is averaged away.

use divisor_game::Table;

use super::svg::{HEIGHT, LEFT, Page, TOP, WIDTH};
use super::{Chart, LOSES, LOST, Medium, WINS, WON, painted, stretches, ticks};
use crate::args::Of;
use crate::words::{self, grouped};

/// Even if every other cell is marked in both colours, the SVG stays under a megabyte.
const MOST_CELLS: (u64, usize) = (400, 200);

const TERMINAL_ROWS: usize = 24;

/// The characters that the labels of the left axis take in a terminal.
const MARGIN: usize = 10;

pub(crate) struct Scatter<'c> {
    chart: &'c Chart,
    /// From value 0 up; for each column, whether it has a won heap and whether it has a lost one.
    rows: Vec<Vec<[bool; 2]>>,
    columns: usize,
    /// A row stands for 2 to this power values.
    shift: u32,
}

impl<'c> Scatter<'c> {
    pub(crate) fn new(chart: &'c Chart, table: Table) -> divisor_game::Result<Self> {
        let (most_columns, most_rows) = match chart.medium {
            Medium::Terminal => ((words::width() - MARGIN - 2) as u64, TERMINAL_ROWS),
            _ => MOST_CELLS,
        };
        let columns = chart.count().min(most_columns) as usize;
        let mut scatter = Self {
            chart,
            rows: vec![vec![[false; 2]; columns]; 2],
            columns,
            shift: 0,
        };
        for row in table {
            let (heap, value) = row?;
            while value >> scatter.shift >= most_rows as u64 {
                scatter.halve();
            }
            let (row, column) = ((value >> scatter.shift) as usize, scatter.column(heap));
            if row >= scatter.rows.len() {
                scatter.rows.resize(row + 1, vec![[false; 2]; columns]);
            }
            scatter.rows[row][column][usize::from(chart.is_lost(value))] |=
                chart.of != Of::Losing || value == 0;
        }
        Ok(scatter)
    }

    fn column(&self, heap: u64) -> usize {
        (u128::from(heap - self.chart.heaps.start()) * self.columns as u128
            / u128::from(self.chart.count())) as usize
    }

    fn halve(&mut self) {
        let merged = |pair: &[Vec<[bool; 2]>]| {
            (0..self.columns)
                .map(|column| [0, 1].map(|kind| pair.iter().any(|row| row[column][kind])))
                .collect()
        };
        self.rows = self.rows.chunks(2).map(merged).collect();
        self.shift += 1;
    }

    fn label(&self, value: u64) -> String {
        if self.chart.shows_outcomes() {
            ["loses", "wins"][usize::from(value > 0)].into()
        } else {
            grouped(value)
        }
    }

    pub(crate) fn draw(&self) -> String {
        if self.chart.medium == Medium::Terminal {
            self.text()
        } else {
            self.svg()
        }
    }

    fn svg(&self) -> String {
        let (chart, rows, columns) = (self.chart, self.rows.len() as f64, self.columns as f64);
        let mut page = Page::new(&chart.heading(chart.of.noun()));
        let across = |heap: u64| ((heap - chart.heaps.start()) as f64 + 0.5) / chart.count() as f64;
        page.bottom_axis(
            "heap size n",
            ticks(chart.heaps.clone(), 8).map(|heap| (across(heap), grouped(heap))),
        );
        let down = |row: f64| 1.0 - (row + 0.5) / rows;
        let values = ticks(0..=(self.rows.len() as u64 - 1) << self.shift, 12);
        let scale = f64::from(self.shift).exp2();
        page.left_axis(
            chart.of.noun(),
            values.map(|value| (down(value as f64 / scale), self.label(value))),
        );
        let dot = (WIDTH / columns * 0.8).min(HEIGHT / rows).clamp(3.0, 11.0);
        // Neighbours join into one stroke only where their dots would touch anyway.
        let joins = dot >= WIDTH / columns;
        for (kind, colour) in [WON, LOST].into_iter().enumerate() {
            let mut path = String::new();
            for (index, row) in self.rows.iter().enumerate() {
                let x = |column: usize| (LEFT + WIDTH * (column as f64 + 0.5) / columns).round();
                let y = (TOP + HEIGHT * down(index as f64)).round();
                for (first, last) in stretches(self.columns, |column| row[column][kind]) {
                    let marks = if joins { first..=first } else { first..=last };
                    path.extend(marks.map(|at| {
                        format!(
                            "M{} {y}h{}",
                            x(at),
                            if joins { x(last) - x(first) } else { 0.0 }
                        )
                    }));
                }
            }
            page.stroke(
                &path,
                colour,
                dot + kind as f64,
                r#"stroke-linecap="round""#,
            );
        }
        page.finish("", &[(LOST, LOSES.into()), (WON, WINS.into())])
    }

    fn text(&self) -> String {
        let (chart, marks) = (self.chart, [painted("•", WON), painted("o", LOST)]);
        let mut lines = chart.heading(chart.of.noun());
        lines.push(String::new());
        for (index, row) in self.rows.iter().enumerate().rev() {
            let mark = |cell: &[bool; 2]| {
                cell.iter()
                    .rposition(|&marked| marked)
                    .map_or(" ", |kind| &marks[kind])
            };
            let cells: String = row.iter().map(mark).collect();
            lines.push(format!(
                "{:>MARGIN$} │{}",
                self.label((index as u64) << self.shift),
                cells.trim_end()
            ));
        }
        let (mut axis, mut labels) = (vec!['─'; self.columns], String::new());
        let room = grouped(*chart.heaps.end()).len() + 4;
        for heap in ticks(chart.heaps.clone(), (self.columns / room).max(1) as u64) {
            axis[self.column(heap)] = '┬';
            labels = format!("{labels:<0$}{1} ", self.column(heap), grouped(heap));
        }
        lines.push(format!("{:MARGIN$} └{}", "", String::from_iter(axis)));
        lines.push(format!("{:>MARGIN$}  {}", "n", labels.trim_end()));
        lines.push(format!("\n{} {LOSES}   {} {WINS}\n", marks[1], marks[0]));
        lines.join("\n")
    }
}
