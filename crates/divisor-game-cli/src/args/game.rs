//! The flags that choose the game.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Args, Command};
use divisor_game::{BuiltIn, Game};
use divisor_game_report::quoted;

use crate::failure::{Failure, Result, note, note_at};
use crate::watch::busy;

/// This is more than the longest rule takes in any encoding, so that the library is the one to refuse it.
const MAX_FILE_BYTES: u64 = 4 << 20;

#[derive(Args)]
pub(crate) struct GameArgs {
    /// A built-in game, or an octal code such as 0.77
    #[arg(long, global = true, value_name = "NAME", value_parser = GameName, hide_possible_values = true)]
    game: Option<String>,
    /// Your own game, written as the numbers that a move from n can leave, such as 'n - s for s in squares(n)'
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    rule: Option<String>,
    /// Read the rule from this file
    #[arg(long, global = true, value_name = "FILE")]
    rule_file: Option<PathBuf>,
    /// Set a parameter of the rule, such as k=300 or 'S=[1,3,4]'. Repeat it to set several
    #[arg(long = "let", global = true, value_name = "NAME=VALUE")]
    parameters: Vec<String>,
    /// The position that an input stands for, such as 'n -> (n, n - 1)'
    #[arg(long, global = true, value_name = "NAMES -> POSITION")]
    start: Option<String>,
    /// Which inputs are meant, such as 'k >= 1'. It does not restrict moves
    #[arg(
        long = "where",
        global = true,
        value_name = "CONDITION",
        allow_hyphen_values = true
    )]
    condition: Option<String>,
    /// Use misère play, in which a player who cannot move wins
    #[arg(long, global = true)]
    misere: bool,
}

impl GameArgs {
    /// Makes the game, and prints the notes on its rule. `claim` is a formula that may use the parameters too.
    pub(crate) fn game(&self, claim: Option<&str>) -> Result<Game> {
        let parameters = self
            .parameters
            .iter()
            .map(|text| definition(text))
            .collect::<Result<Vec<_>>>()?;
        let game = match (&self.game, &self.rule, &self.rule_file) {
            (name, None, None) => {
                Game::named_with(name.as_deref().unwrap_or("divisor"), &parameters)?
            }
            (None, Some(rule), None) => Game::from_rule_with(rule, &parameters)?,
            (None, None, Some(path)) => Game::from_rule_with(&read(path)?, &parameters)
                .map_err(|error| Failure::from(error).prefixed(path.display()))?,
            _ => {
                return Err(Failure::input(
                    "--game, --rule and --rule-file each choose the game, so give only one",
                ));
            }
        };
        let game = self.with_inputs(game)?;
        let claim_notes = claim.map_or_else(Vec::new, |claim| game.formula_notes(claim));
        for remark in game.notes().iter().chain(&claim_notes) {
            note_at(remark.message(), remark.hint(), remark.place());
        }
        for name in game.unused_parameters(claim) {
            note(format_args!("the rule does not use the parameter {name}"));
        }
        Ok(if self.misere { game.misere() } else { game })
    }

    /// Applies --start, and then --where, which speaks of the start's names.
    fn with_inputs(&self, mut game: Game) -> Result<Game> {
        if let Some(start) = &self.start {
            let hint =
                "name it before the arrow to read it from the input, or give it a value with --let";
            game = game.with_start(start).map_err(|error| {
                Failure::from(error)
                    .prefixed("--start")
                    .hint_on_unknown_name(hint)
            })?;
        }
        if let Some(condition) = &self.condition {
            let names = game.input_names().join(", ");
            let hint =
                format!("a condition may use the input's names ({names}), and any that --let sets");
            game = game.with_condition(condition).map_err(|error| {
                Failure::from(error)
                    .prefixed("--where")
                    .hint_on_unknown_name(hint)
            })?;
        }
        Ok(game)
    }
}

fn definition(text: &str) -> Result<(&str, &str)> {
    let malformed = || {
        Failure::input(format!("--let {} has no `=`", quoted(text)))
            .hint("write a name and a value, as in --let k=300")
    };
    text.split_once('=')
        .map(|(name, value)| (name.trim(), value.trim()))
        .ok_or_else(malformed)
}

fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = busy::reading(|| {
        File::open(path)?
            .take(MAX_FILE_BYTES)
            .read_to_end(&mut bytes)
    });
    read.map_err(|error| Failure::io(format_args!("read {}", path.display()), &error))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Accepts any text, and offers the built-in names to shell completion.
#[derive(Clone)]
struct GameName;

impl TypedValueParser for GameName {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> std::result::Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            BuiltIn::including_headers()
                .iter()
                .map(|game| PossibleValue::new(game.name.as_str())),
        ))
    }
}
