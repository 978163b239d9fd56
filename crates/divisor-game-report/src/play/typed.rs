//! What a player types.

use divisor_game::{Move, Number, Position};

use crate::error::{Error, Result};
use crate::session::FrontEnd;
use crate::words::{quoted, without_comment};

/// What a player may type in a [`Match`](crate::Match).
pub const TYPING_HELP: &str = "Type one of these each turn:
  3                take 3
  to 5, to 2 3     leave these heaps; 5x100 is a hundred heaps of 5
  12: 3, 12: to 9  the same, on the heap of 12 when there are several
  moves, hint, undo, quit";

/// Either sign stands between a size and its number of copies.
const TIMES: [char; 2] = ['x', '×'];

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

/// Reads `3` or `to 2 3`, either of which may follow a heap and a colon. The move need not be legal.
pub(super) fn parse_move(
    text: &str,
    position: &Position,
    front_end: &dyn FrontEnd,
) -> Result<Move> {
    let (heap, action) = match (text.split_once(':'), position.heaps()) {
        (Some((heap, action)), _) => (one_number(heap, front_end)?, action.trim()),
        (None, [(only, _)]) => (only.clone(), text),
        (None, [(first, _), ..]) => {
            let example = quoted(&format!("{first:#}: {text}"));
            return Err(Error::Input(format!("say which heap, as in {example}")));
        }
        (None, []) => return Err(Error::Input("there is no heap".into())),
    };
    if let Some(left) = action.strip_prefix("to")
        && !left.starts_with(char::is_alphabetic)
    {
        return Ok(Move::leaving(heap, parse_heaps(left, front_end)?));
    }
    let amount = one_number(action.strip_prefix("take").unwrap_or(action), front_end)?;
    Move::taking(&heap, &amount)
        .ok_or_else(|| Error::Input(format!("{amount:#} is more than the heap of {heap:#}")))
}

/// Reads sizes, each with its number of copies. Many equal heaps are written `5×1000` or `5x1000`.
fn parse_heaps(text: &str, front_end: &dyn FrontEnd) -> Result<Vec<(Number, Number)>> {
    if !text.contains(TIMES) {
        let sizes = front_end.read_numbers(text)?;
        return Ok(sizes.into_iter().map(|size| (size, 1.into())).collect());
    }
    let group = |word: &str| {
        let (size, copies) = word.split_once(TIMES).unwrap_or((word, "1"));
        Ok((one_number(size, front_end)?, one_number(copies, front_end)?))
    };
    text.split_whitespace().map(group).collect()
}

fn one_number(text: &str, front_end: &dyn FrontEnd) -> Result<Number> {
    match front_end.read_numbers(text)?.as_slice() {
        [number] => Ok(number.clone()),
        _ => Err(Error::Input(format!("{} is not one number", quoted(text)))),
    }
}
