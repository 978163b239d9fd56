//! Pictures of a table. Each kind gathers the rows into no more cells than its medium can show, and then draws those.

mod cells;
mod graph;
mod grid;
mod palette;
mod plane;
mod scale;
mod scatter;
mod subject;
mod svg;

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::ranges::{Axis, varying};
use crate::session::Session;
use crate::words::listed;
use graph::Graph;
use grid::Grid;
use plane::Plane;
use scatter::Scatter;
pub use subject::Medium;
use subject::Subject;

/// Which picture a [`Chart`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartKind {
    /// Value against heap size, or a plane of values if two numbers vary.
    Values,
    /// Winners or values in rows, so that a period shows as stripes.
    Grid {
        /// The heaps in a row. By default it is the period, if there is one.
        width: Option<std::num::NonZeroU64>,
    },
    /// The moves among the heaps, with the winning ones marked.
    Moves,
}

/// A picture of a range of inputs. It serialises as its heading and its cells.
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
    Plane(Plane),
}

impl Chart {
    /// Computes the table of the inputs in `ranges`, which has a range for each name of the input, and gathers it for
    /// the medium. If two numbers vary, the picture is their plane.
    ///
    /// # Errors
    /// As [`Table`](divisor_game::tuples::Table); if a range is empty, more than two numbers vary, or there are too
    /// many moves to draw; or if the medium or the game does not suit this kind.
    pub fn over(
        session: &mut Session,
        kind: ChartKind,
        measure: Measure,
        ranges: &[RangeInclusive<u64>],
        medium: Medium,
    ) -> Result<Self> {
        if medium == Medium::Dot && kind != ChartKind::Moves {
            return Err(Error::Input(
                "only a chart of the moves can be written as DOT".into(),
            ));
        }
        let subject = Subject::new(&session.game, measure, Axis::all(&session.game, ranges)?);
        let axes = &subject.axes;
        let picture = match (kind, &varying(axes)[..]) {
            (ChartKind::Moves, _) if !session.game.is_on_one_heap() => {
                return Err(Error::Input(
                    "the moves are drawn along the sizes of one heap, so the game cannot have a header, a start or a condition".into(),
                ));
            }
            (ChartKind::Moves, _) => Picture::Moves(Graph::new(session, &subject, medium)?),
            (ChartKind::Values, [] | [_]) => {
                Picture::Values(Scatter::new(session, &subject, medium)?)
            }
            (ChartKind::Grid { width }, [] | [_]) => {
                Picture::Grid(Grid::new(session, &subject, width, medium)?)
            }
            (ChartKind::Grid { width: Some(_) }, [_, _]) => {
                return Err(Error::Input(
                    "a grid of two numbers has a column for each value of the first, so its width cannot be set".into(),
                ));
            }
            (_, &[across, up]) => Picture::Plane(Plane::new(
                session,
                &subject,
                &axes[across],
                &axes[up],
                medium,
            )?),
            (_, places) => return Err(too_many_vary(axes, places)),
        };
        Ok(Self {
            subject,
            picture,
            medium,
        })
    }

    /// The chart of a game whose input is one number.
    ///
    /// # Errors
    /// As [`Chart::over`].
    pub fn new(
        session: &mut Session,
        kind: ChartKind,
        measure: Measure,
        heaps: RangeInclusive<u64>,
        medium: Medium,
    ) -> Result<Self> {
        Self::over(session, kind, measure, &[heaps], medium)
    }

    /// The chart in its medium.
    pub fn draw(&self) -> String {
        let subject = &self.subject;
        match (&self.picture, self.medium) {
            (Picture::Values(scatter), Medium::Terminal(style)) => scatter.text(subject, style),
            (Picture::Values(scatter), Medium::Svg | Medium::Dot) => scatter.svg(subject),
            (Picture::Grid(grid), Medium::Terminal(style)) => grid.text(subject, style),
            (Picture::Grid(grid), Medium::Svg | Medium::Dot) => grid.svg(subject),
            (Picture::Plane(plane), Medium::Terminal(style)) => plane.text(subject, style),
            (Picture::Plane(plane), Medium::Svg | Medium::Dot) => plane.svg(subject),
            (Picture::Moves(graph), Medium::Terminal(style)) => graph.text(subject, style),
            (Picture::Moves(graph), Medium::Svg) => graph.svg(subject),
            (Picture::Moves(graph), Medium::Dot) => graph.dot(subject),
        }
    }
}

fn too_many_vary(axes: &[Axis], places: &[usize]) -> Error {
    let names: Vec<String> = places
        .iter()
        .map(|&place| axes[place].name.clone())
        .collect();
    Error::Input(format!(
        "a picture shows at most two numbers, but {} all vary; fix all but two, each with a range of one value",
        listed(&names, "and")
    ))
}
