//! `compare`: the four methods side by side.

use std::time::Instant;

use clap::ValueEnum;
use indicatif::BinaryBytes;
use serde_json::json;

use super::explain::within_limits;
use super::method::{self, Choice};
use super::{Context, position};
use crate::failure::Result;
use crate::words::{columns, grouped};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The heap
    #[arg(value_name = "N", required = true, allow_negative_numbers = true)]
    number: Vec<String>,
    /// One JSON object for each method
    #[arg(long)]
    json: bool,
}

/// Time and space.
fn complexity(choice: Choice) -> [&'static str; 2] {
    match choice {
        Choice::Parity => ["O(1)", "O(1)"],
        Choice::Dp => ["O(n²)", "O(n)"],
        Choice::Memo => ["O(n√n)", "O(n)"],
        Choice::Recursive => ["superpolynomial", "O(n)"],
    }
}

pub(super) fn run(args: &Args, context: &mut Context) -> Result<()> {
    let (heaps, _) = position(&args.number)?;
    method::require_divisor_game("compare", heaps.len() > 1, context)?;
    let mut rows = Vec::new();
    for &choice in Choice::value_variants() {
        let started = Instant::now();
        let (run, elapsed) = (
            within_limits(choice.run(&heaps[0], context))?,
            started.elapsed(),
        );
        let [time, space] = complexity(choice);
        if args.json {
            let run = run.as_ref();
            context.output.line(json!({
                "method": choice.name(),
                "first_player_wins": run.map(|run| run.first_player_wins),
                "steps": run.map(|run| run.steps.to_string()),
                "bytes": run.map(|run| run.peak_bytes),
                "seconds": run.map(|_| elapsed.as_secs_f64()),
                "time": time,
                "space": space,
            }))?;
            continue;
        }
        let measured = match run {
            Some(run) => {
                let answer = if run.first_player_wins {
                    "Alice wins"
                } else {
                    "Alice loses"
                };
                [
                    answer.into(),
                    grouped(run.steps),
                    BinaryBytes(run.peak_bytes).to_string(),
                    format!("{elapsed:.1?}"),
                ]
            }
            None => {
                let foreseen = choice.method().foreseen_steps(&heaps[0]);
                let steps = foreseen.map_or("over 2^64".into(), |steps| {
                    format!("about {:.1e}", steps as f64)
                });
                ["out of reach".into(), steps, "-".into(), "-".into()]
            }
        };
        rows.push(
            [choice.name().into()]
                .into_iter()
                .chain(measured)
                .chain([time.into(), space.into()])
                .collect(),
        );
    }
    if args.json {
        return Ok(());
    }
    context.output.line(columns(
        &[
            "Method", "Answer", "Steps", "Memory", "Took", "Time", "Space",
        ],
        rows,
    ))?;
    context.paragraph(
        "\nA step is a division tried by dp, a call or a division in memo, and a call in recursive. Plain recursion is \
         not O(n²) time in O(1) space: it solves the same heaps again and again, on a stack that grows with n.",
    )
}
