//! The four methods side by side.

use std::time::Duration;

use divisor_game::Number;
use divisor_game::divisor::{Method, Run};
use serde::Serialize;

use crate::document::{Cell, Document};
use crate::json::AsText;
use crate::words::{grouped, wins_or_loses};

/// One method's attempt at a heap. The front end runs and times it, since only the front end has a clock.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The method.
    pub method: Method,
    /// What it found, or `None` if the heap is out of its reach.
    pub run: Option<Run>,
    /// How long it took.
    pub took: Duration,
}

/// What is known of a method before it runs.
struct Profile {
    name: &'static str,
    time: &'static str,
    space: &'static str,
}

#[derive(Serialize)]
struct TrialJson {
    method: &'static str,
    first_player_wins: Option<bool>,
    steps: Option<AsText<u64>>,
    bytes: Option<u64>,
    seconds: Option<f64>,
    time: &'static str,
    space: &'static str,
}

impl Trial {
    /// The trials of one heap as a table for people.
    pub fn comparison(heap: &Number, trials: &[Self]) -> Document {
        let mut document = Document::default();
        document.table(
            &[
                "Method", "Answer", "Steps", "Memory", "Took", "Time", "Space",
            ],
            trials.iter().map(|trial| trial.row(heap)).collect(),
        );
        document.gap();
        document.paragraph(
            "A step is a division tried by dp, a call or a division in memo, and a call in \
             recursive. Plain recursion is not O(n²) time in O(1) space: it solves the same heaps \
             again and again, on a stack that grows with n.",
        );
        document
    }

    /// The trial as one JSON object.
    pub fn json(&self) -> impl Serialize {
        let profile = self.profile();
        let run = self.run.as_ref();
        TrialJson {
            method: profile.name,
            first_player_wins: run.map(|run| run.first_player_wins),
            steps: run.map(|run| AsText(run.steps)),
            bytes: run.map(|run| run.peak_bytes),
            seconds: run.map(|_| self.took.as_secs_f64()),
            time: profile.time,
            space: profile.space,
        }
    }

    fn row(&self, heap: &Number) -> Vec<Cell> {
        let measured = match &self.run {
            Some(run) => [
                format!("Alice {}", wins_or_loses(run.first_player_wins)),
                grouped(run.steps),
                in_binary_units(run.peak_bytes),
                format!("{:.1?}", self.took),
            ],
            None => {
                let steps = match self.method.foreseen_steps(heap) {
                    Some(steps) => format!("about {:.1e}", steps as f64),
                    None => "over 2^64".into(),
                };
                ["out of reach".into(), steps, "-".into(), "-".into()]
            }
        };
        let profile = self.profile();
        let mut row = vec![Cell::text(profile.name)];
        row.extend(measured.map(Cell::Text));
        row.push(Cell::text(profile.time));
        row.push(Cell::text(profile.space));
        row
    }

    fn profile(&self) -> Profile {
        let profile = |name, time, space| Profile { name, time, space };
        match self.method {
            Method::Parity => profile("parity", "O(1)", "O(1)"),
            Method::Dp => profile("dp", "O(n²)", "O(n)"),
            Method::Memo => profile("memo", "O(n√n)", "O(n)"),
            Method::Recursive => profile("recursive", "superpolynomial", "O(n)"),
            // The library may gain a method before this crate knows of it.
            _ => profile("other", "unknown", "unknown"),
        }
    }
}

/// The size as in "512 B" or "1.50 KiB".
fn in_binary_units(bytes: u64) -> String {
    const UNITS: [&str; 6] = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    if bytes < 1024 {
        return format!("{bytes} B");
    }
    let power = bytes.ilog(1024);
    let amount = bytes as f64 / 1024u64.pow(power) as f64;
    format!("{amount:.2} {}", UNITS[power as usize - 1])
}
