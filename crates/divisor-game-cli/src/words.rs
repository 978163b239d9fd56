//! Games, moves and lists in words, the same way in every command.

use comfy_table::{ContentArrangement, Table, presets};
use divisor_game::{Game, Move, Position};

pub(crate) const PLAYERS: [&str; 2] = ["Alice", "Bob"];

/// Paragraphs and tables wrap here, or at a narrower terminal's edge.
const WIDEST: usize = 100;

/// A space at which [`columns`] does not wrap.
const UNBROKEN: &str = "\u{a0}";

pub(crate) fn width() -> usize {
    terminal_size::terminal_size_of(std::io::stdout())
        .map_or(WIDEST, |(width, _)| usize::from(width.0).clamp(40, WIDEST))
}

/// At most `most` characters, with none that a terminal or a picture would act on.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    let harmless = |c: char| match c {
        '\t' => ' ',
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => '\u{fffd}',
        _ => c,
    };
    let mut shown: String = text.chars().take(most).map(harmless).collect();
    shown.extend(text.chars().nth(most).map(|_| '…'));
    shown
}

/// The user's own text, inside a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text.trim(), 60))
}

/// "1, 2 or 3".
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// 1,000,000.
pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// "1 turn", "3 turns".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

pub(crate) fn wrapped(paragraph: &str) -> String {
    columns(&[], vec![vec![paragraph.into()]])
}

/// Rows under a header, if there is one, with long cells wrapped.
pub(crate) fn columns(header: &[&str], rows: Vec<Vec<String>>) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(width() as u16);
    if !header.is_empty() {
        table.set_header(header.to_vec());
    }
    table.add_rows(rows).column_iter_mut().for_each(|column| {
        column.set_padding((0, 2));
    });
    table.trim_fmt().replace(UNBROKEN, " ")
}

/// The rule on one line, without its comments.
pub(crate) fn rule_in_brief(game: &Game, most: usize) -> String {
    let lines = game
        .rule()
        .split(['\n', '\r'])
        .map(|line| line.split('#').next().unwrap_or("").trim());
    clipped(
        &lines
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("; "),
        most,
    )
}

/// What a code allows, since 0.07 and 0.77 are easily confused; `None` if the game was not chosen by a code.
pub(crate) fn octal_code(game: &Game) -> Option<String> {
    let code = game
        .name()
        .filter(|name| !name.starts_with(char::is_alphabetic))?;
    Some(format!("Octal game {code}. {}", game.description()?))
}

/// How moves are spoken of from one position.
#[derive(Clone, Copy)]
pub(crate) struct Speech {
    /// Whether by what they take, not by what they leave.
    pub(crate) takes: bool,
    /// Whether the heap has to be named.
    several: bool,
}

impl Speech {
    pub(crate) fn new(game: &Game, position: &Position) -> Self {
        let subtracts = game
            .rule()
            .trim_start()
            .strip_prefix('n')
            .is_some_and(|rest| rest.trim_start().starts_with('-'));
        Self {
            takes: subtracts && !game.splits(),
            several: position.single().is_none(),
        }
    }

    /// As it is typed in `play`: `3`, `to 2 3` or `12: 3`.
    pub(crate) fn typed(self, made: &Move) -> String {
        let heap = if self.several {
            format!("{:#}: ", made.heap)
        } else {
            String::new()
        };
        match made.taken().filter(|_| self.takes) {
            Some(amount) => format!("{heap}{amount:#}"),
            None => format!("{heap}to {:#}", Position::left_by(made)),
        }
    }

    /// The moves as typed, in one cell.
    pub(crate) fn cell(self, moves: &[Move]) -> String {
        moves
            .iter()
            .map(|made| self.typed(made).replace(' ', UNBROKEN))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// "taking 1 or 3", "taking 4 from 8", "leaving 2 3 of 7". `verbs` are the forms of "take" and "leave".
    pub(crate) fn phrase(self, verbs: [&str; 2], moves: &[Move]) -> String {
        let on_one_heap = |moves: &[Move]| {
            let object = |made: &Move| match (
                made.taken().filter(|_| self.takes),
                Position::left_by(made),
            ) {
                (Some(amount), _) => format!("{amount:#}"),
                (_, left) if left.heaps().is_empty() => "nothing".into(),
                (_, left) if left.single().is_some() => format!("{left:#}"),
                (_, left) => format!("({left:#})"),
            };
            let objects = listed(&moves.iter().map(object).collect::<Vec<_>>(), "or");
            let preposition = if self.takes { "from" } else { "of" };
            if self.several {
                format!("{objects} {preposition} {:#}", moves[0].heap)
            } else {
                objects
            }
        };
        let by_heap: Vec<String> = moves
            .chunk_by(|a, b| a.heap == b.heap)
            .map(on_one_heap)
            .collect();
        format!(
            "{} {}",
            verbs[usize::from(!self.takes)],
            by_heap.join(", or ")
        )
    }
}
