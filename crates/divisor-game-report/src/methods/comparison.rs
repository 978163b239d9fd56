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
    calls: Option<AsText<u64>>,
    divisions: Option<AsText<u64>>,
}

impl Trial {
    /// The trials of one heap as a table for people.
    pub fn comparison(heap: &Number, trials: &[Self]) -> Document {
        let mut document = Document::default();
        document.table(
            &[
                "Method",
                "Answer",
                "Calls",
                "Divisions",
                "Memory",
                "Took",
                "Time",
                "Space",
            ],
            trials.iter().map(|trial| trial.row(heap)).collect(),
        );
        document.gap();
        document.paragraph(
            "Calls are the times that a method's function is called, even if memo's cache answers at \
             once. Divisions are the times that it tries whether one number divides another. From 9 on, \
             recursive solves the same numbers again and again, where memo looks them up. So plain \
             recursion does not run in O(n²) time, nor in O(1) space: its stack grows with n.",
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
            calls: run.and_then(calls).map(AsText),
            divisions: run.map(|run| AsText(run.divisions)),
        }
    }

    fn row(&self, heap: &Number) -> Vec<Cell> {
        let measured = match &self.run {
            Some(run) => [
                format!("Alice {}", wins_or_loses(run.first_player_wins)),
                calls(run).map_or("-".into(), grouped),
                grouped(run.divisions),
                in_binary_units(run.peak_bytes),
                format!("{:.1?}", self.took),
            ],
            None => {
                let steps = match self.method.foreseen_steps(heap) {
                    Some(steps) => format!("about {:.1e}", steps as f64),
                    None => "over 2^64".into(),
                };
                // The steps of plain recursion are its calls. Those of the others are nearly all divisions.
                let cells = if self.method == Method::Recursive {
                    ["out of reach", &steps, "-", "-", "-"]
                } else {
                    ["out of reach", "-", &steps, "-", "-"]
                };
                cells.map(String::from)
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

/// The calls of a method that calls itself.
fn calls(run: &Run) -> Option<u64> {
    (run.calls > 0).then_some(run.calls)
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
