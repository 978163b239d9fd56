//! Numbers, lists and rules in words, the same way in every report.

use divisor_game::Game;

/// The first `max_chars` characters of the text, with none that a terminal or a picture would act on.
pub fn clipped(text: &str, max_chars: usize) -> String {
    let harmless = |c: char| match c {
        '\t' => ' ',
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => '\u{fffd}',
        _ => c,
    };
    let mut shown: String = text.chars().take(max_chars).map(harmless).collect();
    if text.chars().nth(max_chars).is_some() {
        shown.push('…');
    }
    shown
}

/// The user's own text, as it stands inside a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text.trim(), 60))
}

/// The number with commas between its thousands, as in "1,000,000".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// What an octal code allows, since 0.07 and 0.77 are easily confused; `None` if no code chose the game.
pub fn octal_meaning(game: &Game) -> Option<String> {
    let code = game
        .name()
        .filter(|name| !name.starts_with(char::is_alphabetic))?;
    Some(format!("Octal game {code}. {}", game.description()?))
}

/// The items as in "1, 2 or 3".
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The count with its noun, as in "1 turn" or "3 turns".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

pub(crate) fn wins_or_loses(wins: bool) -> &'static str {
    if wins { "wins" } else { "loses" }
}

/// The rule on one line, without its comments.
pub(crate) fn rule_in_brief(game: &Game, max_chars: usize) -> String {
    let lines: Vec<&str> = game
        .rule()
        .split(['\n', '\r'])
        .map(|line| without_comment(line).trim())
        .filter(|line| !line.is_empty())
        .collect();
    // A header may have a line to itself, and is no clause.
    clipped(&lines.join("; ").replace("->; ", "-> "), max_chars)
}

/// The line up to its first `#`.
pub fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before)
}
