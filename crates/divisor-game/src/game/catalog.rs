//! The built-in games, read from `games.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

/// A game that [`Game::named`](crate::Game::named) knows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// The name, in lower case.
    pub name: String,
    /// The name as it is written in a heading, such as "Grundy's Game".
    pub title: String,
    /// The rule, or an octal code.
    pub rule: String,
    /// The default value of each parameter of the rule.
    pub parameters: Vec<(String, String)>,
    /// The rule in words.
    pub description: String,
    /// Where the game comes from.
    pub source: String,
}

#[derive(Deserialize)]
struct Catalog {
    game: Vec<Entry>,
}

/// A game as the file has it. This is a type of its own, so that the file's form is not public.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    title: String,
    rule: String,
    #[serde(default)]
    parameters: BTreeMap<String, String>,
    description: String,
    source: String,
}

impl BuiltIn {
    /// Every built-in game, the Divisor Game first.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
            let catalog: Catalog =
                toml::from_str(include_str!("games.toml")).expect("games.toml is well formed");
            catalog.game.into_iter().map(BuiltIn::from_entry).collect()
        });
        &ALL
    }

    fn from_entry(entry: Entry) -> Self {
        Self {
            name: entry.name,
            title: entry.title,
            rule: entry.rule,
            parameters: entry.parameters.into_iter().collect(),
            description: entry.description,
            source: entry.source,
        }
    }
}
