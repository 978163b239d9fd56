//! The built-in games, read from `games.toml`.

use std::sync::LazyLock;

use toml::{Table, Value};

/// A game that [`Game::named`](super::Game::named) knows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// The name, in lower case.
    pub name: String,
    /// The rule, or an octal code.
    pub rule: String,
    /// The default value of each parameter of the rule.
    pub parameters: Vec<(String, String)>,
    /// The rule in words.
    pub description: String,
    /// Where the game comes from.
    pub source: String,
}

impl BuiltIn {
    /// Every built-in game, the Divisor Game first.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<BuiltIn>> =
            LazyLock::new(|| read(include_str!("games.toml")).expect("games.toml is well formed"));
        &ALL
    }
}

fn read(text: &str) -> Option<Vec<BuiltIn>> {
    let string = |value: &Value| value.as_str().map(String::from);
    let game = |entry: &Value| {
        let defaults = entry
            .get("parameters")
            .and_then(Value::as_table)
            .into_iter()
            .flatten();
        Some(BuiltIn {
            name: string(entry.get("name")?)?,
            rule: string(entry.get("rule")?)?,
            parameters: defaults
                .map(|(name, value)| Some((name.clone(), string(value)?)))
                .collect::<Option<_>>()?,
            description: string(entry.get("description")?)?,
            source: string(entry.get("source")?)?,
        })
    };
    text.parse::<Table>()
        .ok()?
        .get("game")?
        .as_array()?
        .iter()
        .map(game)
        .collect()
}
