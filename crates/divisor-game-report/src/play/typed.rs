//! What a player types.

use divisor_game::tuples::{Move, Position, Tuple};
use divisor_game::{ErrorKind, Game, Number};

use crate::error::{Error, Result};
use crate::notation::on_tuples;
use crate::splitter::{Flaw, Splitter};
use crate::words::{quoted, without_comment};

/// What a player may type in a [`Match`](crate::Match) of a game without a header.
pub const TYPING_HELP: &str = "Type one of these each turn:
  3         take 3
  to 5      leave 5
  to 2 3    leave two numbers, or heaps; 5x100 means a hundred heaps of 5
  12: 3     take 3 from the heap of 12, when there are several heaps
  12: to 9  leave 9 in place of the heap of 12
  moves     list the moves that you can make
  hint      show the best move
  undo      take back your last move
  quit      end the game";

/// Either sign stands between a size and its number of copies.
pub(super) const TIMES: [char; 2] = ['x', '×'];

pub(super) enum Request {
    Nothing,
    Quit,
    Help,
    Moves,
    Hint,
    Undo,
    /// Any other text, in lower case, is taken for a move.
    Move(String),
}

impl Request {
    pub(super) fn read(line: &str) -> Self {
        let text = without_comment(line).trim().to_lowercase();
        match text.as_str() {
            "" => Self::Nothing,
            "quit" | "exit" | "q" => Self::Quit,
            "help" | "?" => Self::Help,
            "moves" => Self::Moves,
            "hint" => Self::Hint,
            "undo" => Self::Undo,
            _ => Self::Move(text),
        }
    }
}

/// Reads `3` or `to 2 3`, either of which may follow a heap and a colon. The move need not be legal, and the game
/// must have no header.
pub(super) fn parse_move(game: &Game, text: &str, position: &Position) -> Result<Move> {
    let (heap, action) = match (text.split_once(':'), position.heaps()) {
        (Some((heap, action)), _) => (Tuple::new([one_number(heap)?]), action.trim()),
        (None, [(only, _)]) => (only.clone(), text),
        (None, [(first, _), ..]) => {
            let example = quoted(&format!("{first:#}: {text}"));
            return Err(Error::Input(format!(
                "say which heap you mean, as in {example}"
            )));
        }
        (None, []) => return Err(Error::Input("there is no heap".into())),
    };
    if let Some(left) = action.strip_prefix("to")
        && !left.starts_with(char::is_alphabetic)
    {
        return Ok(game.move_leaving(&heap, &parse_heaps(left)?)?);
    }
    let amount = one_number(action.strip_prefix("take").unwrap_or(action))?;
    match divisor_game::Move::taking(&heap.numbers()[0], &amount) {
        Some(made) => Ok(on_tuples(game, &made)),
        None => Err(Error::Input(format!("{amount:#} is more than {heap:#}"))),
    }
}

/// Reads sizes, each with its number of copies. Many equal heaps are written `5×1000` or `5x1000`.
pub(super) fn parse_heaps(text: &str) -> Result<Vec<(Tuple, Number)>> {
    if !text.contains(TIMES) {
        let sizes = read_numbers(text)?;
        return Ok(sizes
            .into_iter()
            .map(|size| (Tuple::new([size]), 1.into()))
            .collect());
    }
    let group = |word: &str| {
        let (size, copies) = word.split_once(TIMES).unwrap_or((word, "1"));
        Ok((Tuple::new([one_number(size)?]), one_number(copies)?))
    };
    text.split_whitespace().map(group).collect()
}

pub(super) fn one_number(text: &str) -> Result<Number> {
    match read_numbers(text)?.as_slice() {
        [number] => Ok(number.clone()),
        _ => Err(Error::Input(format!("{} is not one number", quoted(text)))),
    }
}

pub(super) fn read_numbers(text: &str) -> Result<Vec<Number>> {
    let mut numbers = Vec::new();
    let Err(unreadable) = Splitter::default().split(text, &mut numbers) else {
        return Ok(numbers);
    };
    let piece = unreadable.quoted;
    Err(match unreadable.flaw {
        Flaw::Number(error) if error.kind() == ErrorKind::Limit => {
            Error::limit(format!("{piece}: {}", error.message()))
        }
        Flaw::Number(error) => Error::Input(format!("{piece}: {}", error.message())),
        Flaw::Ambiguous { message, hint } => Error::Input(format!("{piece}: {message}; {hint}")),
    })
}
