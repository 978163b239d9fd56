//! Numbers from arguments, pipes and files, as people write them.

mod blocks;
mod missing;
pub(crate) mod plain;

pub(crate) use blocks::{Blocks, split_line};
use divisor_game::tuples::Tuple;
use divisor_game::{Game, Number};
use divisor_game_report::{Flaw, Splitter, Unreadable, into_groups, quoted, without_comment};

use crate::failure::{Failure, Result, note};

/// Notes on titles wait for the first number, so only this many are kept.
const MAX_TITLES: usize = 5;

/// The inputs of the game in a command's arguments, of which there is at least one.
pub(crate) fn inputs(words: &[impl AsRef<str>], game: &Game) -> Result<Vec<Tuple>> {
    let names = game.input_names();
    let numbers = numbers(words, Splitter::for_groups(names.len()))?;
    if numbers.is_empty() {
        return Err(Failure::input("no number was given"));
    }
    Ok(into_groups(&numbers, &names)?)
}

/// The numbers in a command's arguments.
pub(crate) fn numbers(words: &[impl AsRef<str>], mut splitter: Splitter) -> Result<Vec<Number>> {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    let mut numbers = Vec::new();
    for line in words.join(" ").lines() {
        missing::refuse_spreadsheet_error(line)?;
        splitter.split(line, &mut numbers)?;
    }
    Ok(numbers)
}

impl From<Unreadable> for Failure {
    fn from(unreadable: Unreadable) -> Self {
        let failure = match unreadable.flaw {
            Flaw::Number(error) => Self::from(error),
            Flaw::Ambiguous { message, hint } => Self::input(message).hint(hint),
        };
        failure.prefixed(unreadable.quoted)
    }
}

/// Reads a file's lines in order.
#[derive(Default)]
pub(crate) struct Reader {
    /// How many lines have been read to their end.
    pub(crate) lines: u64,
    /// Whether there has been a number.
    pub(crate) started: bool,
    titles: Vec<String>,
    /// A missing value above the first number. It is refused unless a title follows it, which shows
    /// that it was a gap in the heading.
    missing: Option<Failure>,
    splitter: Splitter,
    /// The names of a line's numbers in order, if they are known.
    columns: Vec<String>,
}

impl Reader {
    pub(crate) fn new(splitter: Splitter, columns: &[&str]) -> Self {
        Self {
            columns: columns.iter().map(|&name| name.into()).collect(),
            splitter,
            ..Self::default()
        }
    }

    /// Whether the last line has left a list open.
    pub(crate) fn is_in_brackets(&self) -> bool {
        self.splitter.is_in_brackets()
    }

    /// Adds the numbers of one line, or of one piece of a very long one.
    pub(crate) fn read(&mut self, text: &str, numbers: &mut Vec<Number>) -> Result<()> {
        self.read_numbers_or_title(text, numbers)
            .map_err(|failure| failure.prefixed(self.place()))?;
        if !self.started && !numbers.is_empty() {
            if let Some(failure) = self.missing.take() {
                return Err(failure);
            }
            self.started = true;
            for title in self.titles.drain(..) {
                note(format_args!("{title} is skipped as a title"));
            }
        }
        Ok(())
    }

    fn read_numbers_or_title(&mut self, text: &str, numbers: &mut Vec<Number>) -> Result<()> {
        missing::refuse_spreadsheet_error(text)?;
        let Err(unreadable) = self.splitter.split(text, numbers) else {
            return Ok(());
        };
        let content = without_comment(text);
        let missing = missing::missing_value(content);
        if self.started || content.contains(char::is_numeric) {
            return Err(missing.unwrap_or_else(|| unreadable.into()));
        }
        if let Some(missing) = missing {
            let missing = missing.prefixed(self.place());
            self.missing.get_or_insert(missing);
            return Ok(());
        }
        self.refuse_other_order(content)?;
        self.missing = None;
        if self.titles.len() < MAX_TITLES {
            let title = format!("{}: {}", self.place(), quoted(text));
            self.titles.push(title);
        }
        Ok(())
    }

    /// Skipping a title such as `k,n` would give each number to the wrong name.
    fn refuse_other_order(&self, title: &str) -> Result<()> {
        let words = title.split(|c: char| !c.is_alphanumeric() && c != '_');
        let column_named = |word: &str| {
            let columns = || self.columns.iter().map(String::as_str);
            let exact = columns().find(|name| *name == word);
            exact.or_else(|| columns().find(|name| name.eq_ignore_ascii_case(word)))
        };
        let named: Option<Vec<&str>> = words
            .filter(|word| !word.is_empty())
            .map(column_named)
            .collect();
        let Some(named) = named.filter(|named| named.len() == self.columns.len()) else {
            return Ok(());
        };
        let names_all = self
            .columns
            .iter()
            .all(|name| named.contains(&name.as_str()));
        if named == self.columns || !names_all {
            return Ok(());
        }
        let cause = format!(
            "the game takes these numbers in the order {}",
            self.columns.join(", ")
        );
        let hint = format!(
            "add --layout '{}' to read them as they stand",
            named.join(" ")
        );
        Err(Failure::input(cause).hint(hint).prefixed(quoted(title)))
    }

    pub(crate) fn place(&self) -> String {
        format!("line {}", self.lines + 1)
    }

    pub(crate) fn finish(self) -> Result<()> {
        if let Some(failure) = self.missing {
            return Err(failure);
        }
        match self.titles.first() {
            Some(title) => Err(Failure::input(format!(
                "{title}: this is not a number, and no number follows it"
            ))),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests;
