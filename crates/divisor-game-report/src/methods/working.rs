//! One of the four methods at work.

use divisor_game::Number;
use divisor_game::divisor::{Method, Run, Visit};

use crate::document::{Block, Call, Cell, Document};
use crate::words::{grouped, wins_or_loses};

/// The most lines that a table or a tree of calls takes, a table's header included.
const MAX_LINES: usize = 120;

/// What one method did on one heap of the Divisor Game.
#[derive(Clone, Debug)]
pub struct Working {
    /// The method.
    pub method: Method,
    /// The heap.
    pub heap: Number,
    /// What the method found, and the heaps that it looked at.
    pub run: Run,
}

impl Working {
    /// The method's table or its calls. The document opens with a gap, since it follows an explanation.
    pub fn text(&self) -> Document {
        let mut document = Document::default();
        document.gap();
        let is_whole = match self.method {
            Method::Parity => {
                let heap = &self.heap;
                let parity = if heap.is_even() { "even" } else { "odd" };
                document.paragraph(format!(
                    "parity looks at the last digit of {heap:#} alone, which is {parity}."
                ));
                return document;
            }
            Method::Dp => self.add_table(&mut document),
            Method::Memo => self.add_calls(
                "memo's calls, each under its caller. A heap that was solved before is looked up.",
                &mut document,
            ),
            Method::Recursive => self.add_calls(
                "recursive's calls, each under its caller. It solves the same heaps again.",
                &mut document,
            ),
            // The library may gain a method before this crate knows of it.
            _ => self.add_calls("The heaps that the method looks at.", &mut document),
        };
        let cut = if is_whole && self.run.visits_complete {
            ""
        } else {
            "This is shortened. "
        };
        let steps = grouped(self.run.steps);
        document.gap();
        document.paragraph(format!("{cut}In all it takes {steps} steps."));
        document
    }

    /// Adds the rows of the table, and tells whether all that were recorded fit.
    fn add_table(&self, document: &mut Document) -> bool {
        const MAX_ROWS: usize = MAX_LINES - 1;
        let mut rows: Vec<&[Visit]> = self.run.visits.chunk_by(|_, next| next.depth > 0).collect();
        if !self.run.visits_complete {
            // The record may end in the middle of its last row.
            rows.pop();
        }
        document.paragraph(
            "dp fills a table from heap 1 up. A heap wins at the first move that leaves a lost one.",
        );
        document.gap();
        document.table(
            &["Heap", "Result", "Looked up"],
            rows.iter()
                .take(MAX_ROWS)
                .map(|row| table_row(row))
                .collect(),
        );
        rows.len() <= MAX_ROWS
    }

    /// Adds the tree of calls, and tells whether all that were recorded fit.
    fn add_calls(&self, heading: &str, document: &mut Document) -> bool {
        let calls = self.run.visits.iter().take(MAX_LINES).map(|visit| Call {
            depth: visit.depth,
            heap: visit.heap,
            wins: visit.wins,
            cached: visit.cached,
        });
        document.paragraph(heading);
        document.gap();
        document.blocks.push(Block::Calls(calls.collect()));
        self.run.visits.len() <= MAX_LINES
    }
}

/// The first visit is to the row's own heap, and the others are its lookups.
fn table_row(visits: &[Visit]) -> Vec<Cell> {
    let own = visits[0];
    let lookup = |visit: &Visit| {
        let taken = own.heap - visit.heap;
        format!("take {taken}: {} {}", visit.heap, wins_or_loses(visit.wins))
    };
    let lookups: Vec<String> = visits[1..].iter().map(lookup).collect();
    let looked_up = if lookups.is_empty() {
        "no move".into()
    } else {
        lookups.join("; ")
    };
    vec![
        Cell::text(own.heap),
        Cell::text(wins_or_loses(own.wins)),
        Cell::Text(looked_up),
    ]
}
