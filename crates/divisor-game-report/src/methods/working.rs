//! One of the four methods at work.

use std::collections::HashSet;

use divisor_game::Number;
use divisor_game::divisor::{Method, Run, Visit};

use serde::Serialize;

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

    /// The work in steps to go through: the rows of the table, or the calls of a recursion.
    pub fn steps(&self) -> Vec<WorkingStep> {
        if self.method == Method::Dp {
            return self.rows().into_iter().map(row_step).collect();
        }
        self.calls().map(call_step).collect()
    }

    /// Each row is a visit and its lookups.
    fn rows(&self) -> Vec<&[Visit]> {
        let mut rows: Vec<&[Visit]> = self.run.visits.chunk_by(|_, next| next.depth > 0).collect();
        if !self.run.visits_complete {
            // The record may end in the middle of its last row.
            rows.pop();
        }
        rows
    }

    fn calls(&self) -> impl Iterator<Item = Call> {
        let mut seen = HashSet::new();
        self.run.visits.iter().map(move |visit| {
            let is_new = seen.insert(visit.heap);
            Call {
                depth: visit.depth,
                heap: visit.heap,
                wins: visit.wins,
                cached: visit.cached,
                repeated: !is_new && !visit.cached,
            }
        })
    }

    /// How much work it was in all, in words.
    pub fn totals(&self) -> String {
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
        let rows = self.rows();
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
        let calls = self.calls().take(MAX_LINES);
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
/// One row of the table as it fills, or one call of a recursion.
#[derive(Clone, Debug, Serialize)]
pub struct WorkingStep {
    #[serde(flatten)]
    call: Call,
    /// For a row, the smaller numbers that it looks up.
    looks_at: Vec<u64>,
    text: String,
}

fn row_step(visits: &[Visit]) -> WorkingStep {
    let own = visits[0];
    let call = Call {
        depth: 0,
        heap: own.heap,
        wins: own.wins,
        cached: false,
        repeated: false,
    };
    let tried = if visits.len() == 1 {
        "there is no move".into()
    } else {
        moves_tried(visits)
    };
    let text = format!(
        "From {}, {tried}. So the player to move {}.",
        own.heap,
        wins_or_loses(own.wins)
    );
    WorkingStep {
        call,
        looks_at: visits[1..].iter().map(|visit| visit.heap).collect(),
        text,
    }
}

fn call_step(call: Call) -> WorkingStep {
    let heap = call.heap;
    let result = wins_or_loses(call.wins);
    let text = if call.cached {
        format!("The cache already knows {heap}: the player to move {result}.")
    } else if call.repeated {
        format!("{heap} was solved before, and is now solved all over again.")
    } else {
        format!(
            "{heap} is new, so its moves are tried. It will turn out that the player to move {result}."
        )
    };
    WorkingStep {
        call,
        looks_at: Vec::new(),
        text,
    }
}

fn table_row(visits: &[Visit]) -> Vec<Cell> {
    let own = visits[0];
    let tried = if visits.len() == 1 {
        "no move".into()
    } else {
        moves_tried(visits)
    };
    vec![
        Cell::text(own.heap),
        Cell::text(wins_or_loses(own.wins)),
        Cell::Text(tried),
    ]
}

fn moves_tried(visits: &[Visit]) -> String {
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
    lookups.join("; ")
}
