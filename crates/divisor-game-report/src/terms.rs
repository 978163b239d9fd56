//! The terms of the game, explained for a reader who meets them for the first time.

use divisor_game::Game;
use divisor_game::tuples::Position;

use crate::notation::{in_words, is_sum};
use crate::words::{rule_in_brief, wins_or_loses};

pub(crate) const GRUNDY_VALUE: &str = "Each heap has a Grundy value: the smallest of 0, 1, 2, ... that is not the value of \
    anything that one move can make of it.";

pub(crate) const XOR: &str = "xor (the sum in binary, without carries)";

/// Where the game starts, and what a move may do.
pub(crate) fn rule_for_players(game: &Game, position: &Position) -> String {
    let start = in_words(position);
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
            rule_in_brief(game, 200)
        ),
    }
}

/// How the game ends, and what a heap is if there will be any.
pub(crate) fn setting(game: &Game, position: &Position) -> String {
    let heaps = if is_sum(position) {
        "Each number is a heap, and a move changes just one heap. "
    } else if game.splits() {
        "A move may leave several numbers, called heaps, and each move changes just one heap. "
    } else {
        ""
    };
    let end = wins_or_loses(game.is_misere());
    format!("{heaps}A player who has no move {end}.")
}
