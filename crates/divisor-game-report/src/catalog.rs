//! The built-in games.

use divisor_game::BuiltIn;
use serde::{Serialize, Serializer};

use crate::document::{Cell, Document};

/// Each built-in game with its rule and source. `setting` says how the user sets a parameter, given its name and its
/// default value.
pub fn games_text(setting: impl Fn(&str, &str) -> String) -> Document {
    let mut document = Document::default();
    document.paragraph(
        "Most games are played on a number n. Think of it as a heap of n counters, which the players take turns to \
         make smaller. A player who cannot move loses.",
    );
    document.gap();
    document.paragraph(
        "The last games are played on several numbers, which their rules name before the arrow. Give those numbers in \
         that order, or if the game has a start, the numbers before its arrow.",
    );
    document.gap();
    for game in BuiltIn::including_headers() {
        let mut rule = game.rule.clone();
        for (name, value) in &game.parameters {
            rule += &format!("  ({})", setting(name, value));
        }
        let mut rows = vec![
            vec![Cell::text("  Moves"), Cell::text(&game.description)],
            vec![Cell::text("  Rule"), Cell::Text(rule)],
        ];
        if let Some(start) = &game.start {
            rows.push(vec![Cell::text("  Start"), Cell::text(start)]);
        }
        rows.push(vec![Cell::text("  Source"), Cell::text(&game.source)]);
        document.paragraph(&game.name);
        document.table(&[], rows);
        document.gap();
    }
    document
}

/// One JSON object for each built-in game.
pub fn games_json() -> impl Iterator<Item = impl Serialize> {
    BuiltIn::including_headers().iter().map(|game| GameJson {
        name: &game.name,
        rule: &game.rule,
        parameters: &game.parameters,
        start: game.start.as_deref(),
        description: &game.description,
        source: &game.source,
    })
}

#[derive(Serialize)]
struct GameJson<'g> {
    name: &'g str,
    rule: &'g str,
    #[serde(serialize_with = "as_object")]
    parameters: &'g [(String, String)],
    start: Option<&'g str>,
    description: &'g str,
    source: &'g str,
}

fn as_object<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}
