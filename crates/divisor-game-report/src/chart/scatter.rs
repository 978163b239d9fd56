//! Value against heap size. A cell is marked if any heap falls in it, so that nothing rare is averaged away.

use serde::Serialize;

use super::palette::{LOSES, LOST, WINS, WON};
use super::scale::{cell_of, stretches, ticks};
use super::subject::{Medium, Subject, Values};
use super::svg::{HEIGHT, LEFT, Page, TOP, Tick, WIDTH};
use crate::document::Style;
use crate::error::Result;
use crate::session::Session;
use crate::words::{grouped, wins_or_loses};

/// Even if every other cell is marked in both colours, an SVG of this many cells stays under a megabyte.
const MAX_SVG_COLUMNS: u64 = 400;
const MAX_SVG_ROWS: u64 = 200;

const MAX_TERMINAL_ROWS: u64 = 24;

/// The labels of the left axis take this many characters in a terminal.
const MARGIN: usize = 10;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Scatter {
    /// The rows go from value 0 up.
    rows: Vec<Vec<Marks>>,
    columns: usize,
    /// A row stands for 2 to this power values.
    shift: u32,
}

/// Which kinds of heap fall in a cell.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Marks {
    won: bool,
    lost: bool,
}

impl Scatter {
    pub(super) fn new(session: &Session, subject: &Subject, medium: Medium) -> Result<Self> {
        let (max_columns, max_rows) = match medium {
            Medium::Terminal(style) => (
                u64::from(style.line_width()) - MARGIN as u64 - 2,
                MAX_TERMINAL_ROWS,
            ),
            Medium::Svg | Medium::Dot => (MAX_SVG_COLUMNS, MAX_SVG_ROWS),
        };
        let columns = subject.heap_count().min(max_columns) as usize;
        let mut scatter = Self {
            rows: vec![vec![Marks::default(); columns]; 2],
            columns,
            shift: 0,
        };
        session.timed(|| {
            let table = subject.table(&session.game, &session.budget)?;
            scatter.gather(table, subject, max_rows)
        })?;
        Ok(scatter)
    }

    fn gather(
        &mut self,
        table: Values,
        subject: &Subject,
        max_rows: u64,
    ) -> divisor_game::Result<()> {
        for row in table {
            let (heap, value) = row?;
            while value >> self.shift >= max_rows {
                self.merge_rows_in_pairs();
            }
            let row = (value >> self.shift) as usize;
            if row >= self.rows.len() {
                self.rows
                    .resize(row + 1, vec![Marks::default(); self.columns]);
            }
            let column = self.column(subject, heap);
            let marks = &mut self.rows[row][column];
            let is_lost = subject.is_lost(value);
            let is_shown = subject.measure.shows(value);
            marks.lost |= is_shown && is_lost;
            marks.won |= is_shown && !is_lost;
        }
        Ok(())
    }

    fn column(&self, subject: &Subject, heap: u64) -> usize {
        cell_of(
            heap - subject.first_heap,
            subject.heap_count(),
            self.columns,
        )
    }

    fn merge_rows_in_pairs(&mut self) {
        let merged = |pair: &[Vec<Marks>]| {
            let cell = |column: usize| Marks {
                won: pair.iter().any(|row| row[column].won),
                lost: pair.iter().any(|row| row[column].lost),
            };
            (0..self.columns).map(cell).collect()
        };
        self.rows = self.rows.chunks(2).map(merged).collect();
        self.shift += 1;
    }

    /// The place of a row, from 0 at the top of the picture to 1 at its bottom.
    fn depth(&self, row: f64) -> f64 {
        1.0 - (row + 0.5) / self.rows.len() as f64
    }

    pub(super) fn svg(&self, subject: &Subject) -> String {
        let noun = subject.measure.noun();
        let mut page = Page::new(&subject.values_heading());
        let heap_ticks = ticks(subject.heaps(), 8).map(|heap| Tick {
            place: ((heap - subject.first_heap) as f64 + 0.5) / subject.heap_count() as f64,
            label: grouped(heap),
        });
        page.bottom_axis(&format!("starting number {}", subject.name), heap_ticks);
        let top_value = (self.rows.len() as u64 - 1) << self.shift;
        let values_in_row = f64::from(self.shift).exp2();
        let value_ticks = ticks(0..=top_value, 12).map(|value| Tick {
            place: self.depth(value as f64 / values_in_row),
            label: label(subject, value),
        });
        page.left_axis(noun, value_ticks);

        let column_width = WIDTH / self.columns as f64;
        let row_height = HEIGHT / self.rows.len() as f64;
        let dot = (column_width * 0.8).min(row_height).clamp(3.0, 11.0);
        // Neighbours join into one stroke only where their dots would touch anyway.
        let joins = dot >= column_width;
        let round = r#"stroke-linecap="round""#;
        page.stroke(&self.path(|marks| marks.won, joins), WON, dot, round);
        page.stroke(
            &self.path(|marks| marks.lost, joins),
            LOST,
            dot + 1.0,
            round,
        );
        page.finish("", &[(LOST, LOSES.into()), (WON, WINS.into())])
    }

    /// An SVG path with a dot on each cell that `is_marked`.
    fn path(&self, is_marked: impl Fn(&Marks) -> bool, joins: bool) -> String {
        let x =
            |column: usize| (LEFT + WIDTH * (column as f64 + 0.5) / self.columns as f64).round();
        let mut path = String::new();
        for (index, row) in self.rows.iter().enumerate() {
            let y = (TOP + HEIGHT * self.depth(index as f64)).round();
            for stretch in stretches(row, &is_marked) {
                if joins {
                    let left = x(*stretch.start());
                    path += &format!("M{left} {y}h{}", x(*stretch.end()) - left);
                } else {
                    path.extend(stretch.map(|column| format!("M{} {y}h0", x(column))));
                }
            }
        }
        path
    }

    pub(super) fn text(&self, subject: &Subject, style: Style) -> String {
        let won = WON.paint("•", style);
        let lost = LOST.paint("o", style);
        let symbol = |marks: &Marks| match marks {
            Marks { lost: true, .. } => lost.as_str(),
            Marks { won: true, .. } => won.as_str(),
            Marks { .. } => " ",
        };
        let mut lines = vec![subject.values_heading().text(style)];
        for (index, row) in self.rows.iter().enumerate().rev() {
            let label = label(subject, (index as u64) << self.shift);
            let cells: String = row.iter().map(symbol).collect();
            lines.push(format!("{label:>MARGIN$} │{}", cells.trim_end()));
        }
        let mut axis = vec!['─'; self.columns];
        let mut labels = String::new();
        let label_width = grouped(subject.last_heap).len() + 4;
        for heap in ticks(subject.heaps(), (self.columns / label_width).max(1) as u64) {
            let column = self.column(subject, heap);
            axis[column] = '┬';
            labels = format!("{labels:<column$}{} ", grouped(heap));
        }
        lines.push(format!("{:MARGIN$} └{}", "", String::from_iter(axis)));
        lines.push(format!("{:>MARGIN$}  {}", subject.name, labels.trim_end()));
        lines.push(format!("\n{lost} {LOSES}   {won} {WINS}\n"));
        lines.join("\n")
    }
}

fn label(subject: &Subject, value: u64) -> String {
    if subject.shows_outcomes() {
        wins_or_loses(value > 0).into()
    } else {
        grouped(value)
    }
}
