//! What the page may ask.

use divisor_game::divisor::Method;
use divisor_game::tuples::Tuple;
use divisor_game::{Approach, Game, Language, Number, Quantity};
use divisor_game_report::{ChartKind, Error, Flaw, Measure, Result, TableFormat, read_groups};
use serde::Deserialize;

use crate::tables::TableChoice;

#[derive(Deserialize)]
pub(crate) struct Request {
    #[serde(default)]
    pub(crate) game: GameChoice,
    #[serde(flatten)]
    pub(crate) question: Question,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct GameChoice {
    name: Option<String>,
    rule: Option<String>,
    misere: bool,
    constants: Vec<(String, String)>,
    start: Option<String>,
    condition: Option<String>,
}

impl GameChoice {
    pub(crate) fn game(&self) -> Result<Game> {
        let constants: Vec<(&str, &str)> = self
            .constants
            .iter()
            .map(|(name, value)| (&**name, &**value))
            .collect();
        let mut game = match (&self.name, &self.rule) {
            (Some(name), _) => Game::named_with(name, &constants)?,
            (None, Some(rule)) => Game::from_rule_with(rule, &constants)?,
            (None, None) => Game::default(),
        };
        if let Some(start) = &self.start {
            game = game.with_start(start)?;
        }
        if let Some(condition) = &self.condition {
            game = game.with_condition(condition)?;
        }
        Ok(if self.misere { game.misere() } else { game })
    }
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Question {
    Catalog,
    Describe,
    Verdict {
        heaps: Typed,
    },
    PlayedOut {
        heaps: Typed,
    },
    Table(TableChoice),
    Grid(TableChoice),
    TableFile {
        #[serde(flatten)]
        table: TableChoice,
        format: Format,
    },
    PictureFile {
        #[serde(flatten)]
        table: TableChoice,
        picture: Picture,
    },
    Law {
        of: Of,
    },
    Check {
        of: Of,
        formula: String,
    },
    Program(ProgramChoice),
    Working {
        method: Way,
        heap: Typed,
    },
    Match {
        heaps: Typed,
        #[serde(default)]
        second: bool,
        lines: Vec<String>,
    },
}

#[derive(Deserialize)]
pub(crate) struct ProgramChoice {
    #[serde(with = "LanguageName")]
    pub(crate) language: Language,
    pub(crate) method: Option<Way>,
    pub(crate) to: Option<Typed>,
    #[serde(default)]
    pub(crate) function_only: bool,
    #[serde(default)]
    pub(crate) sums: bool,
}

#[derive(Deserialize)]
#[serde(remote = "Language", rename_all = "lowercase")]
enum LanguageName {
    Python,
    Cpp,
    Java,
    Go,
    JavaScript,
    Rust,
}

/// Numbers as a visitor has typed them.
#[derive(Deserialize)]
pub(crate) struct Typed(String);

impl Typed {
    pub(crate) fn inputs(&self, game: &Game) -> Result<Vec<Tuple>> {
        let names = game.input_names();
        let inputs = read_groups(&self.0, &names).map_err(|unreadable| match unreadable.flaw {
            Flaw::Number(error) => Error::Library(error),
            Flaw::Ambiguous { message, hint } => Error::Input(format!("{message}; {hint}")),
        })?;
        if inputs.is_empty() {
            return Err(Error::Input(match names.len() {
                1 => "type a number, such as 12".into(),
                count => format!("type {count} numbers: {}", names.join(", ")),
            }));
        }
        Ok(inputs)
    }

    pub(crate) fn number(&self) -> Result<Number> {
        Ok(self.0.parse()?)
    }

    pub(crate) fn at_most(&self, most: u64) -> Result<u64> {
        let number = self.number()?.to_u64().filter(|&number| number <= most);
        number.ok_or_else(|| Error::Limit {
            message: format!(
                "the page goes up to {} here",
                divisor_game_report::grouped(most)
            ),
            hint: None,
        })
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Of {
    Outcome,
    Grundy,
}

impl Of {
    pub(crate) fn measure(self) -> Measure {
        match self {
            Self::Outcome => Measure::Outcome,
            Self::Grundy => Measure::Grundy,
        }
    }

    pub(crate) fn quantity(self) -> Quantity {
        self.measure().quantity()
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    Csv,
    Bfile,
}

impl Format {
    pub(crate) fn table(self) -> TableFormat {
        match self {
            Self::Csv => TableFormat::Csv,
            Self::Bfile => TableFormat::Bfile { first_index: None },
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Picture {
    Values,
    Grid,
    Moves,
}

impl Picture {
    pub(crate) fn kind(self) -> ChartKind {
        match self {
            Self::Values => ChartKind::Values,
            Self::Grid => ChartKind::Grid { width: None },
            Self::Moves => ChartKind::Moves,
        }
    }
}

/// One of the four ways to an answer.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Way {
    Law,
    Dp,
    Memo,
    Recursive,
}

impl Way {
    pub(crate) fn approach(self) -> Approach {
        match self {
            Self::Law => Approach::Law,
            Self::Dp => Approach::Table,
            Self::Memo => Approach::Memo,
            Self::Recursive => Approach::Recursion,
        }
    }

    pub(crate) fn method(self) -> Method {
        match self {
            Self::Law => Method::Parity,
            Self::Dp => Method::Dp,
            Self::Memo => Method::Memo,
            Self::Recursive => Method::Recursive,
        }
    }
}
