//! Pictures of a table. Each kind gathers the rows into no more cells than its medium can show, and then draws those.

mod graph;
mod grid;
mod palette;
mod scale;
mod scatter;
mod subject;
mod svg;

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::session::Session;
use graph::Graph;
use grid::Grid;
use scatter::Scatter;
pub use subject::Medium;
use subject::Subject;

/// Which picture a [`Chart`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartKind {
    /// Value against heap size.
    Values,
    /// Winners or values in rows, so that a period shows as stripes.
    Grid {
        /// The heaps in a row. By default it is the period, if there is one.
        width: Option<std::num::NonZeroU64>,
    },
    /// The moves among the heaps, with the winning ones marked.
    Moves,
}

/// A picture of a range of heaps. It serialises as its heading and its cells.
#[derive(Clone, Debug, Serialize)]
pub struct Chart {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    picture: Picture,
    #[serde(skip)]
    medium: Medium,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Picture {
    Values(Scatter),
    Grid(Grid),
    Moves(Graph),
}

impl Chart {
    /// Computes the table, and gathers it for the medium.
    ///
    /// # Errors
    /// As [`Table`](divisor_game::Table); if there are no heaps, or too many moves to draw; or if the medium cannot
    /// show this kind.
    pub fn new(
        session: &mut Session,
        kind: ChartKind,
        measure: Measure,
        heaps: RangeInclusive<u64>,
        medium: Medium,
    ) -> Result<Self> {
        if heaps.is_empty() {
            return Err(Error::Input("the range of the chart is empty".into()));
        }
        if medium == Medium::Dot && kind != ChartKind::Moves {
            return Err(Error::Input(
                "only a chart of the moves can be written as DOT".into(),
            ));
        }
        let subject = Subject::new(&session.game, measure, heaps);
        let picture = match kind {
            ChartKind::Values => Picture::Values(Scatter::new(session, &subject, medium)?),
            ChartKind::Grid { width } => {
                Picture::Grid(Grid::new(session, &subject, width, medium)?)
            }
            ChartKind::Moves => Picture::Moves(Graph::new(session, &subject, medium)?),
        };
        Ok(Self {
            subject,
            picture,
            medium,
        })
    }

    /// The chart in its medium.
    pub fn draw(&self) -> String {
        let subject = &self.subject;
        match (&self.picture, self.medium) {
            (Picture::Values(scatter), Medium::Terminal(style)) => scatter.text(subject, style),
            (Picture::Values(scatter), Medium::Svg | Medium::Dot) => scatter.svg(subject),
            (Picture::Grid(grid), Medium::Terminal(style)) => grid.text(subject, style),
            (Picture::Grid(grid), Medium::Svg | Medium::Dot) => grid.svg(subject),
            (Picture::Moves(graph), Medium::Terminal(style)) => graph.text(subject, style),
            (Picture::Moves(graph), Medium::Svg) => graph.svg(subject),
            (Picture::Moves(graph), Medium::Dot) => graph.dot(subject),
        }
    }
}
