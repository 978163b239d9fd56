//! One of the four methods at work.

use std::collections::HashSet;

use divisor_game::Number;
use divisor_game::divisor::{Method, Run, Visit};

use crate::document::{Block, Call, Cell, Document};
use crate::words::{counted, grouped, wins_or_loses};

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
                    "The parity method looks only at the last digit of {heap:#}, which is {parity}."
                ));
                return document;
            }
            Method::Dp => self.add_table(&mut document),
            Method::Memo => self.add_calls(
                "The memo method calls itself on what each move leaves, and keeps every answer in a cache.",
                &mut document,
            ),
            Method::Recursive => self.add_calls(
                "The recursive method calls itself on what each move leaves, and remembers nothing.",
                &mut document,
            ),
            // The library may gain a method before this crate knows of it.
            _ => self.add_calls("The method calls itself.", &mut document),
        };
        let cut = if is_whole && self.run.visits_complete {
            ""
        } else {
            "Only the start of the work is shown. "
        };
        document.gap();
        document.paragraph(format!("{cut}{}", self.totals()));
        document
    }

    fn totals(&self) -> String {
        let calls = self.run.calls;
        if calls == 0 {
            return format!(
                "In all it tries {}.",
                counted(self.run.divisions, "division")
            );
        }
        // Both recursions try taking 1 first, so they meet every number from the start down to 1.
        let numbers = self.heap.to_u64().unwrap_or(u64::MAX).max(1);
        let total = format!("In all it makes {}", counted(calls, "call"));
        match calls.saturating_sub(numbers) {
            0 => format!(
                "{total}. No number comes up twice here, so a cache saves nothing. Repeats begin at 9, \
                 the first odd number with more than one move."
            ),
            again if self.method == Method::Memo => {
                format!(
                    "{total}, and the cache answers {} of them at once.",
                    grouped(again)
                )
            }
            again => format!(
                "{total}, and {} of them repeat a number that was already solved. The memo method avoids that work.",
                grouped(again)
            ),
        }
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
            "The dp method fills a table from 1 upwards. For each number it tries the moves in turn, and \
             stops at the first that leaves a number from which the opponent loses.",
        );
        document.gap();
        document.table(
            &["Number", "Player to move", "Moves tried"],
            rows.iter()
                .take(MAX_ROWS)
                .map(|row| table_row(row))
                .collect(),
        );
        rows.len() <= MAX_ROWS
    }

    /// Adds the tree of calls, and tells whether all that were recorded fit.
    fn add_calls(&self, heading: &str, document: &mut Document) -> bool {
        let mut seen = HashSet::new();
        let calls = self.run.visits.iter().take(MAX_LINES).map(|visit| {
            let is_new = seen.insert(visit.heap);
            Call {
                depth: visit.depth,
                heap: visit.heap,
                wins: visit.wins,
                cached: visit.cached,
                repeated: !is_new && !visit.cached,
            }
        });
        document.paragraph(format!(
            "{heading} Each line is one call, indented under the call that made it. It says whether the \
             player to move from that number wins."
        ));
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
        format!(
            "taking {taken} leaves {}, which {}",
            visit.heap,
            wins_or_loses(visit.wins)
        )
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
