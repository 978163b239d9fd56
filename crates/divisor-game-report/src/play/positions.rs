//! The moves that a player types when the rule has a header.

use divisor_game::tuples::{Move, Position, Tuple};
use divisor_game::{Game, Number};

use super::typed::{TIMES, one_number, parse_heaps, read_numbers};
use crate::error::{Error, Result};
use crate::notation::NOTHING;
use crate::terms::position_by_names;
use crate::words::quoted;

/// A move as it was typed, in which a position may lack its last numbers.
pub(super) struct TypedMove {
    from: Tuple,
    left: Vec<(Tuple, Number)>,
}

impl TypedMove {
    /// Reads `to 3 5` or `to (3, 5)`, either of which may follow a position and a colon.
    pub(super) fn read(game: &Game, text: &str, position: &Position) -> Result<Self> {
        let (from, action) = match (text.split_once(':'), position.heaps()) {
            (Some((from, action)), _) => (one_position(game, from)?, action.trim()),
            (None, [(only, _)]) => (only.clone(), text),
            (None, [(first, _), ..]) => {
                let example = quoted(&format!("{first:#}: {text}"));
                let cause = format!("say which part you mean, as in {example}");
                return Err(Error::Input(cause));
            }
            (None, []) => return Err(Error::Input("nothing is left".into())),
        };
        // Bare numbers could as well mean what is taken, so they need the word.
        let Some(left) = action
            .strip_prefix("to")
            .or(action.starts_with('(').then_some(action))
        else {
            let names = position_by_names(game);
            let cause = format!("type `to` and then the position {names} that you leave");
            return Err(Error::Input(cause));
        };
        let left = positions(game, left.trim())?;
        Ok(Self { from, left })
    }

    /// The move in which the numbers that were not typed stay as they are. It need not be legal.
    pub(super) fn keeping_the_rest(&self, game: &Game) -> Result<Move> {
        let padded = |(typed, copies): &(Tuple, Number)| {
            let kept = self.from.numbers().iter().skip(typed.numbers().len());
            (
                Tuple::new(typed.numbers().iter().chain(kept)),
                copies.clone(),
            )
        };
        let left: Vec<_> = self.left.iter().map(padded).collect();
        Ok(game.move_leaving(&self.from, &left)?)
    }

    /// The first numbers of the one position that the move leaves, if the others were not typed.
    pub(super) fn first_numbers(&self) -> Option<&[Number]> {
        let [(typed, copies)] = self.left.as_slice() else {
            return None;
        };
        let is_short = typed.numbers().len() < self.from.numbers().len();
        (is_short && copies.to_u64() == Some(1)).then(|| typed.numbers())
    }

    /// The only one of these moves that begins as this one does. So a number that the rule works out, such as the most
    /// that the next player may take, need not be typed.
    pub(super) fn only_match(&self, moves: Vec<Move>) -> Option<Move> {
        let first_numbers = self.first_numbers()?;
        let mut matches = moves.into_iter().filter(|made| {
            let left = Position::left_by(made);
            let begins_so = |left: &Tuple| left.numbers().starts_with(first_numbers);
            made.heap == self.from && left.single().is_some_and(begins_so)
        });
        matches.next().filter(|_| matches.next().is_none())
    }
}

/// What a player may type, with the names of the game's own numbers.
pub(super) fn help(game: &Game) -> String {
    let names = game.names();
    let position = position_by_names(game);
    let mut lines = vec![(
        format!("to {}", names.join(" ")),
        "move to the position with these numbers",
    )];
    if let [first, _, ..] = names[..] {
        lines.push((format!("to {position}"), "the same"));
        lines.push((
            format!("to {first}"),
            "the same, if the other numbers stay, or follow from this one",
        ));
    }
    if game.splits() {
        lines.push((
            format!("to {position} {position}"),
            "leave two parts; x100 after a part means a hundred of it",
        ));
    }
    lines.extend([
        (
            format!("{position}: to {position}"),
            "move in the part before the colon, when there are several",
        ),
        ("moves".into(), "list the moves that you can make"),
        ("hint".into(), "show the best move"),
        ("undo".into(), "take back your last move"),
        ("quit".into(), "end the game"),
    ]);
    let width = lines
        .iter()
        .map(|(typed, _)| typed.chars().count())
        .max()
        .unwrap_or(0);
    let mut text = String::from("Type one of these each turn, with numbers in place of the names:");
    for (typed, meaning) in lines {
        text += &format!("\n  {typed:width$}  {meaning}");
    }
    text
}

fn one_position(game: &Game, text: &str) -> Result<Tuple> {
    match positions(game, text.trim())?.as_slice() {
        [(position, _)] => Ok(position.clone()),
        _ => Err(Error::Input(format!(
            "{} is not one position",
            quoted(text)
        ))),
    }
}

/// Reads positions, each with its number of copies.
fn positions(game: &Game, text: &str) -> Result<Vec<(Tuple, Number)>> {
    let size = game.names().len();
    if text == NOTHING {
        return Ok(Vec::new());
    }
    if text.is_empty() {
        return Err(Error::Input("the position is missing".into()));
    }
    if let Some(bracketed) = text.trim_start_matches(['[', ' ']).strip_prefix('(') {
        return bracketed.split('(').map(in_brackets).collect();
    }
    if size == 1 {
        return parse_heaps(text);
    }
    let numbers = read_numbers(text)?;
    if numbers.len() > size && !numbers.len().is_multiple_of(size) {
        let names = position_by_names(game);
        return Err(Error::Input(format!(
            "a position {names} has {size} numbers, but {} has {}",
            quoted(text),
            numbers.len()
        )));
    }
    let once = |numbers| (Tuple::new(numbers), 1.into());
    Ok(numbers.chunks(size).map(once).collect())
}

/// Reads what follows an opening bracket, as in `3, 5)` or `3, 5)x100`.
fn in_brackets(text: &str) -> Result<(Tuple, Number)> {
    let Some((inside, rest)) = text.split_once(')') else {
        return Err(Error::Input("a bracket is not closed".into()));
    };
    // In square brackets, a comma always separates two numbers.
    let position = Tuple::new(read_numbers(&format!("[{inside}]"))?);
    let rest = rest.trim_matches([' ', '\t', ',', ']']);
    match rest.strip_prefix(TIMES) {
        Some(copies) => Ok((position, one_number(copies)?)),
        None if matches!(rest, "" | "and") => Ok((position, 1.into())),
        None => Err(Error::Input(format!("{} is not a position", quoted(rest)))),
    }
}
