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
    /// The position that an input stands for, if that is not the input itself.
    pub start: Option<String>,
    /// The rule in words.
    pub description: String,
    /// Where the game comes from.
    pub source: String,
}

#[derive(Deserialize)]
struct Catalog {
    game: Vec<Entry>,
    game_with_header: Vec<Entry>,
}

struct Games {
    all: Vec<BuiltIn>,
    /// This many come before those with a header.
    on_one_heap: usize,
}

static GAMES: LazyLock<Games> = LazyLock::new(|| {
    let catalog: Catalog =
        toml::from_str(include_str!("games.toml")).expect("games.toml is well formed");
    let on_one_heap = catalog.game.len();
    let entries = catalog.game.into_iter().chain(catalog.game_with_header);
    Games {
        all: entries.map(BuiltIn::from_entry).collect(),
        on_one_heap,
    }
});

/// A game as the file has it. This is a type of its own, so that the file's form is not public.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    title: String,
    rule: String,
    #[serde(default)]
    parameters: BTreeMap<String, String>,
    start: Option<String>,
    description: String,
    source: String,
}

impl BuiltIn {
    /// Every built-in game on one heap, the Divisor Game first.
    pub fn all() -> &'static [Self] {
        &GAMES.all[..GAMES.on_one_heap]
    }

    /// Those of [`Self::all`], and then the games whose rules have a header.
    pub fn including_headers() -> &'static [Self] {
        &GAMES.all
    }

    fn from_entry(entry: Entry) -> Self {
        Self {
            name: entry.name,
            title: entry.title,
            rule: entry.rule,
            parameters: entry.parameters.into_iter().collect(),
            start: entry.start,
            description: entry.description,
            source: entry.source,
        }
    }
}
