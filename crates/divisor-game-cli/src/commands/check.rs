//! `check`: the user's own formula against the game.

use std::process::ExitCode;

use divisor_game::{Counterexample, Position, Quantity, Verdict};
use serde_json::{Value, json};

use super::explain::json_move;
use super::{Context, law};
use crate::failure::Result;
use crate::words::{Speech, columns};

#[derive(clap::Args)]
#[group(id = "check")]
pub(crate) struct Args {
    /// An expression in n, such as 'n % 2 == 0'
    pub(super) claim: String,
    #[command(flatten)]
    range: law::Args,
}

pub(super) fn run(args: &Args, context: &mut Context) -> Result<ExitCode> {
    let (search, quantity) = (args.range.search(context)?, args.range.quantity());
    match context
        .watch
        .timed(|| search.check(&args.claim, &context.watch.budget))?
    {
        Verdict::Holds(found) if args.range.json => {
            let mut object = law::json_law(&found);
            object["holds"] = json!(true);
            context.output.line(object)?;
        }
        Verdict::Holds(found) => law::show(quantity, &found, context)?,
        Verdict::Fails(wrong) => {
            if args.range.json {
                context.output.line(json_counterexample(&wrong))
            } else {
                show(&wrong, quantity, context)
            }?;
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn json_counterexample(wrong: &Counterexample) -> Value {
    let moves = wrong.moves.iter().map(|(made, value)| {
        let mut object = json_move(made);
        object["value"] = json!(value);
        object
    });
    json!({
        "holds": false,
        "counterexample": wrong.heap.to_string(),
        "basis": "computed",
        "claimed": wrong.claimed,
        "actual": wrong.actual,
        "moves": moves.collect::<Value>(),
        "moves_complete": wrong.moves_complete,
    })
}

fn show(wrong: &Counterexample, quantity: Quantity, context: &mut Context) -> Result<()> {
    let Counterexample {
        heap,
        claimed,
        actual,
        ..
    } = wrong;
    let (difference, proof) = match (quantity, *actual) {
        (Quantity::Grundy, _) => (
            format!("gives {claimed}, and the Grundy value is {actual}"),
            format!(
                "No move leaves the value {actual}{}",
                if *actual > 0 {
                    ", and these leave each smaller one:"
                } else {
                    ":"
                }
            ),
        ),
        (_, 0) => (
            "says that the first player wins, but she loses".into(),
            "Every move leaves a won position:".into(),
        ),
        _ => (
            "says that the first player loses, but she wins".into(),
            "This move leaves a lost position:".into(),
        ),
    };
    context.introduce_code()?;
    context.paragraph(format!(
        "The smallest counterexample is n = {heap}: the claim {difference}. This is computed."
    ))?;
    if wrong.moves.is_empty() {
        let reason = if wrong.moves_complete {
            "There is no move from it."
        } else {
            "`divisor-game explain` shows its moves."
        };
        return context.paragraph(reason);
    }
    let speech = Speech::new(&context.game, &Position::from(*heap));
    let rows = wrong.moves.iter().map(|(made, value)| {
        let worth = if quantity == Quantity::Grundy {
            value.to_string()
        } else {
            ["lost", "won"][usize::from(*value > 0)].into()
        };
        vec![
            speech.typed(made),
            format!("{:#}", Position::left_by(made)),
            worth,
        ]
    });
    let header = [
        if speech.takes { "Take" } else { "Move" },
        "Leaves",
        "Which is",
    ];
    context.output.line(format_args!(
        "\n{proof}\n\n{}",
        columns(&header, rows.collect())
    ))?;
    if wrong.moves_complete {
        Ok(())
    } else {
        context.output.line("The list is shortened.")
    }
}
