//! One of the four methods at work.

use divisor_game::Number;
use divisor_game::divisor::{Run, Visit};

use crate::commands::Context;
use crate::commands::method::Choice;
use crate::failure::Result;
use crate::words::{columns, grouped};

/// The most rows of the table, or lines of the tree.
const MOST_LINES: usize = 120;

fn outcome(wins: bool) -> &'static str {
    if wins { "wins" } else { "loses" }
}

pub(super) fn show(choice: Choice, heap: &Number, run: &Run, context: &mut Context) -> Result<()> {
    let (heading, lines) = match choice {
        Choice::Parity => {
            let parity = if heap.is_even() { "even" } else { "odd" };
            return context.paragraph(format!(
                "\nparity looks at the last digit of {heap:#} alone, which is {parity}."
            ));
        }
        Choice::Dp => (
            "dp fills a table from heap 1 up. A heap wins at the first move that leaves a lost one.",
            table(run),
        ),
        Choice::Memo => (
            "memo's calls, each under its caller. A heap that was solved before is looked up.",
            tree(&run.visits),
        ),
        Choice::Recursive => (
            "recursive's calls, each under its caller. It solves the same heaps again.",
            tree(&run.visits),
        ),
    };
    context.paragraph(format!("\n{heading}\n"))?;
    lines
        .iter()
        .take(MOST_LINES)
        .try_for_each(|line| context.output.line(line))?;
    let cut = if run.visits_complete && lines.len() <= MOST_LINES {
        ""
    } else {
        "This is shortened. "
    };
    context.paragraph(format!(
        "\n{cut}In all it takes {} steps.",
        grouped(run.steps)
    ))
}

fn table(run: &Run) -> Vec<String> {
    let mut rows: Vec<&[Visit]> = run.visits.chunk_by(|_, next| next.depth > 0).collect();
    rows.truncate(rows.len() - usize::from(!run.visits_complete));
    let row = |visits: &[Visit]| {
        let look = |visit: &Visit| {
            format!(
                "take {}: {} {}",
                visits[0].heap - visit.heap,
                visit.heap,
                outcome(visit.wins)
            )
        };
        let looks = if visits.len() == 1 {
            "no move".into()
        } else {
            visits[1..].iter().map(look).collect::<Vec<_>>().join("; ")
        };
        vec![
            visits[0].heap.to_string(),
            outcome(visits[0].wins).into(),
            looks,
        ]
    };
    columns(
        &["Heap", "Result", "Looked up"],
        rows.into_iter().map(row).collect(),
    )
    .lines()
    .map(String::from)
    .collect()
}

fn tree(visits: &[Visit]) -> Vec<String> {
    let line = |visit: &Visit| {
        let source = if visit.cached { " (cache hit)" } else { "" };
        format!(
            "{}{} {}{source}",
            "│ ".repeat(visit.depth),
            visit.heap,
            outcome(visit.wins)
        )
    };
    visits.iter().take(MOST_LINES + 1).map(line).collect()
}
