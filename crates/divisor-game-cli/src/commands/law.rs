//! `law`: the closed form with its proof, or what the table shows instead.

use std::process::ExitCode;

use clap::ValueEnum;
use divisor_game::{Finding, Law, LawSearch, Quantity};
use serde_json::{Value, json};

use super::{Context, table};
use crate::args::heap;
use crate::failure::Result;
use crate::words::{clipped, grouped};

/// Text for people cuts a longer formula.
const LONGEST_SHOWN: usize = 2000;

/// A table may have millions of values, and whoever wants them all asks `table --summary`.
const MOST_VALUES_LISTED: usize = 1000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What the formula gives
    #[arg(long, value_enum, default_value = "outcome", ignore_case = true)]
    of: Of,
    /// The first heap that it must fit
    #[arg(
        long,
        value_name = "A",
        default_value = "1",
        allow_hyphen_values = true
    )]
    from: String,
    /// The last heap of the table [default: about two seconds' worth of counted work]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    to: Option<String>,
    /// One JSON object
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Of {
    /// Whether the first player wins
    Outcome,
    /// The Grundy value
    Grundy,
}

impl Args {
    pub(super) fn quantity(&self) -> Quantity {
        match self.of {
            Of::Outcome => Quantity::Outcome,
            Of::Grundy => Quantity::Grundy,
        }
    }

    pub(super) fn search(&self, context: &Context) -> Result<LawSearch> {
        let search =
            LawSearch::new(&context.game, self.quantity()).from(heap("--from", &self.from)?);
        let Some(to) = &self.to else {
            return Ok(search);
        };
        context.watch.lift_default_limit();
        Ok(search.to(heap("--to", to)?))
    }
}

pub(super) fn run(args: &Args, context: &mut Context) -> Result<ExitCode> {
    let search = args.search(context)?;
    let (checked_to, mut summary) =
        match context.watch.timed(|| search.find(&context.watch.budget))? {
            Finding::Law(law) if args.json => {
                return context
                    .output
                    .line(json_law(&law))
                    .map(|()| ExitCode::SUCCESS);
            }
            Finding::Law(law) => {
                return show(args.quantity(), &law, context).map(|()| ExitCode::SUCCESS);
            }
            Finding::NoLaw {
                checked_to,
                summary,
                ..
            } => (checked_to, summary),
        };
    let largest = summary
        .values
        .last()
        .copied()
        .filter(|_| args.quantity() == Quantity::Grundy);
    if args.json {
        let before = format!(
            r#"{{"formula":null,"basis":null,"checked_to":{checked_to},"proof":null,"summary":{{"#
        );
        let largest = largest.map(|largest| largest.value);
        let after = format!(
            r#","distinct_values":{},"largest_value":{}}}}}"#,
            summary.values.len(),
            json!(largest)
        );
        summary.values.truncate(MOST_VALUES_LISTED);
        table::write_json(&summary, args.quantity(), [&before, &after], context.output)?;
        return Ok(ExitCode::FAILURE);
    }
    context.introduce_code()?;
    context.output.line(format_args!(
        "No law was found in the heaps up to {}.\n",
        grouped(checked_to)
    ))?;
    context.paragraph(table::losing_heaps(&summary))?;
    if let Some(largest) = largest {
        context.paragraph(format!(
            "The largest Grundy value is {}, first at heap {}.",
            largest.value, largest.first
        ))?;
    }
    context
        .paragraph("--to looks further, and `divisor-game plot` may show what no formula does.")?;
    Ok(ExitCode::FAILURE)
}

pub(super) fn json_law(law: &Law) -> Value {
    let mut object = json!({"formula": law.formula, "basis": law.basis.to_string(), "checked_to": law.checked_to, "proof": law.proof});
    if let Some(repeats) = law.periodicity {
        (object["period"], object["preperiod"]) = (json!(repeats.period), json!(repeats.preperiod));
        object["saltus"] = json!(repeats.saltus);
    }
    if let Some(constant) = &law.constant_beyond {
        object["constant_beyond"] = json!(constant.to_string());
    }
    object
}

pub(super) fn show(quantity: Quantity, law: &Law, context: &mut Context) -> Result<()> {
    context.introduce_code()?;
    let opening = if quantity == Quantity::Grundy {
        "The Grundy value is"
    } else {
        "The first player wins when"
    };
    context.output.line(format_args!(
        "{opening}  {}",
        clipped(&law.formula, LONGEST_SHOWN)
    ))?;
    if law.formula.len() > LONGEST_SHOWN {
        context
            .output
            .line("The formula is shortened; --json has it whole.")?;
    }
    if let Some(repeats) = law.periodicity {
        let rise = if repeats.saltus == 0 {
            String::new()
        } else {
            format!(", rising by {} each time", repeats.saltus)
        };
        context.output.line(format_args!(
            "Period {}, from heap {} on{rise}.",
            repeats.period, repeats.preperiod
        ))?;
    }
    match &law.proof {
        Some(proof) => context.output.line(format_args!("\n{proof}")),
        None => context.paragraph(format!("\nConjectured, not proved. {}", evidence(law))),
    }
}

/// The law inside a sentence.
pub(super) fn statement(quantity: Quantity, law: &Law) -> String {
    let opening = if quantity == Quantity::Grundy {
        "a heap's Grundy value is"
    } else {
        "the first player wins when"
    };
    format!("{opening} `{}`", clipped(&law.formula, 400))
}

/// How far a conjecture can be trusted.
pub(super) fn evidence(law: &Law) -> String {
    let warning = law
        .constant_beyond
        .as_ref()
        .map_or(String::new(), |constant| {
            format!(
                " The constant {constant:#} lies beyond that, so the pattern may well break there."
            )
        });
    format!(
        "It fits every heap up to {}.{warning}",
        grouped(law.checked_to)
    )
}
