//! Pictures of a table. Each kind gathers the rows into no more cells than it can show, and draws those as SVG or as
//! text for the terminal.

mod graph;
mod grid;
mod scatter;
mod svg;

use std::ops::RangeInclusive;

pub(crate) use graph::Graph;
pub(crate) use grid::Grid;
pub(crate) use scatter::Scatter;
pub(crate) use svg::png;

use crate::args::Of;

/// Orange and blue from Okabe and Ito's palette, which differ in lightness too.
const LOST: &str = "#d55e00";
const WON: &str = "#0072b2";

const LOSES: &str = "first player loses";
const WINS: &str = "first player wins";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Terminal,
    Svg,
    Png,
    Dot,
}

pub(crate) struct Chart {
    pub(crate) title: String,
    /// Where the title is only a name.
    pub(crate) rule: Option<String>,
    pub(crate) heaps: RangeInclusive<u64>,
    pub(crate) of: Of,
    pub(crate) misere: bool,
    pub(crate) medium: Medium,
}

impl Chart {
    fn count(&self) -> u64 {
        self.heaps.end() - self.heaps.start() + 1
    }

    fn is_lost(&self, value: u64) -> bool {
        if self.of == Of::Remoteness {
            value.is_multiple_of(2) != self.misere
        } else {
            value == 0
        }
    }

    fn shows_outcomes(&self) -> bool {
        matches!(self.of, Of::Outcome | Of::Losing)
    }

    /// The title, and the lines under it.
    fn heading(&self, what: &str) -> Vec<String> {
        let subject = format!(
            "{what} of the heaps {} to {}, computed",
            self.heaps.start(),
            self.heaps.end()
        );
        let rule = self
            .rule
            .iter()
            .map(|rule| crate::words::clipped(rule, 130));
        [self.title.clone()]
            .into_iter()
            .chain(rule)
            .chain([subject])
            .collect()
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub(crate) fn round_step(least: u64) -> u64 {
    let unit = 10u64.pow(least.max(1).ilog10());
    [1, 2, 5]
        .into_iter()
        .map(|factor| unit.saturating_mul(factor))
        .find(|&step| step >= least)
        .unwrap_or(unit.saturating_mul(10))
}

/// At most about `most` round numbers in the range.
fn ticks(range: RangeInclusive<u64>, most: u64) -> impl Iterator<Item = u64> {
    let step = round_step((range.end() - range.start()).div_ceil(most));
    (range.start().div_ceil(step)..=range.end() / step).map(move |index| index * step)
}

/// For the terminal. Colour only repeats what the characters already tell.
fn painted(text: &str, colour: &str) -> String {
    if anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never {
        return text.into();
    }
    let level =
        |at: usize| (u16::from_str_radix(&colour[at..at + 2], 16).unwrap_or(0) * 5 + 127) / 255;
    format!(
        "\x1b[38;5;{}m{text}\x1b[0m",
        16 + 36 * level(1) + 6 * level(3) + level(5)
    )
}

/// The stretches of consecutive places for which `filled` holds, each as its first and last.
fn stretches(count: usize, filled: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
    let places: Vec<usize> = (0..count).filter(|&place| filled(place)).collect();
    places
        .chunk_by(|a, b| a + 1 == *b)
        .map(|run| (run[0], run[run.len() - 1]))
        .collect()
}
