//! The terms of the game, explained for a reader who meets them for the first time.

use divisor_game::Game;
use divisor_game::tuples::{Position, Tuple};

use crate::notation::{NO_BREAK_SPACE, in_words, is_sum, unbroken};
use crate::words::{clipped, listed, rule_in_brief, wins_or_loses};

/// A longer rule is cut when it stands inside a sentence.
const MAX_RULE_CHARS: usize = 200;

pub(crate) const GRUNDY_VALUE: &str = "Each heap has a Grundy value: the smallest of 0, 1, 2, ... that is not the value of \
    anything that one move can make of it.";

pub(crate) const XOR: &str = "xor (the sum in binary, without carries)";

/// Where the game starts, and what a move may do.
pub(crate) fn rule_for_players(game: &Game, position: &Position) -> String {
    let start = in_words(game, position);
    if game.has_header() {
        return format!(
            "The game starts with {start}. {}",
            rule_with_names(game, position)
        );
    }
    if game.is_divisor_game() && !is_sum(position) {
        return format!(
            "The game starts with the number {start}. On your turn, take away a divisor of the number, \
             but not the number itself."
        );
    }
    match game.description() {
        Some(rule) if is_sum(position) => format!("The game starts with {start}. {rule}"),
        // A description speaks of a heap, so the number is introduced as one.
        Some(rule) => format!("The game starts with a heap of {start}. {rule}"),
        None => format!(
            "The game starts with {start}. A move replaces a number n with `{}`.",
            rule_in_brief(game, MAX_RULE_CHARS)
        ),
    }
}

/// The form of a position, as in "(a, b)".
pub(crate) fn position_by_names(game: &Game) -> String {
    by_names(&game.names())
}

/// One name stands bare, and several in round brackets, as numbers do.
pub(crate) fn by_names(names: &[&str]) -> String {
    match names {
        [only] => (*only).into(),
        _ => format!("({})", names.join(", ")),
    }
}

/// Under a header, which number of a position is which, and what a move may do.
pub(crate) fn rule_with_names(game: &Game, position: &Position) -> String {
    let mut text = match game.names()[..] {
        [only] => format!("A position is one number, called {only}"),
        _ => format!(
            "A position is written {}",
            unbroken(position_by_names(game))
        ),
    };
    if let Some(only) = position.single() {
        text += &format!(", so here {}", with_names(&game.names(), only));
    }
    let rule = format!("The rule is `{}`.", rule_in_brief(game, MAX_RULE_CHARS));
    match game.description() {
        // A description speaks of the input, so only the rule tells what a start's further numbers are for.
        Some(description) if game.start().is_some() => format!("{text}. {description} {rule}"),
        Some(description) => format!("{text}. {description}"),
        None => format!("{text}. {rule}"),
    }
}

/// How the inputs became the position, if the game has a start.
pub(crate) fn how_it_starts(game: &Game, inputs: &[Tuple], position: &Position) -> Option<String> {
    let start = clipped(game.start()?.trim(), MAX_RULE_CHARS);
    let asked = match inputs {
        [only] => format!("the input {}", with_names(&game.input_names(), only)),
        _ => "the inputs".into(),
    };
    let position = in_words(game, position);
    Some(format!(
        "The start `{start}` turns {asked} into {position}."
    ))
}

/// The numbers as in "a = 4 and b = 6".
fn with_names(names: &[&str], tuple: &Tuple) -> String {
    let named = names.iter().zip(tuple.numbers());
    let named =
        named.map(|(name, number)| format!("{name} = {number:#}").replace(' ', NO_BREAK_SPACE));
    listed(&named.collect::<Vec<_>>(), "and")
}

/// How the game ends, and what a heap is if there will be any.
pub(crate) fn setting(game: &Game, position: &Position) -> String {
    let heaps = if game.has_header() && is_sum(position) {
        "The game has several parts, each a position of its own, and a move changes just one part. "
    } else if game.has_header() && game.splits() {
        "A move may leave several positions, called parts, and each move changes just one part. "
    } else if is_sum(position) {
        "Each number is a heap, and a move changes just one heap. "
    } else if game.splits() {
        "A move may leave several numbers, called heaps, and each move changes just one heap. "
    } else {
        ""
    };
    let end = wins_or_loses(game.is_misere());
    format!("{heaps}A player who has no move {end}.")
}
