//! `games`: the built-in games.

use divisor_game::BuiltIn;
use serde_json::{Map, json};

use super::Context;
use crate::failure::Result;
use crate::words::columns;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// One JSON object for each game
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, context: &mut Context) -> Result<()> {
    for game in BuiltIn::all() {
        let BuiltIn {
            name,
            rule,
            description,
            source,
            ..
        } = game;
        if args.json {
            let parameters: Map<_, _> = game
                .parameters
                .iter()
                .map(|(name, value)| (name.clone(), json!(value)))
                .collect();
            let object = json!({"name": name, "rule": rule, "parameters": parameters, "description": description, "source": source});
            context.output.line(object)?;
            continue;
        }
        let defaults: String = game
            .parameters
            .iter()
            .map(|(name, value)| format!("  (--let '{name}={value}')"))
            .collect();
        let rows = [
            ("  Moves", description.clone()),
            ("  Rule", format!("{rule}{defaults}")),
            ("  Source", source.clone()),
        ];
        context.output.line(format_args!(
            "{name}\n{}\n",
            columns(
                &[],
                rows.map(|(label, text)| vec![label.into(), text]).into()
            )
        ))?;
    }
    if args.json {
        Ok(())
    } else {
        context
            .output
            .line("Choose one with --game NAME, which also takes any octal code.")
    }
}
