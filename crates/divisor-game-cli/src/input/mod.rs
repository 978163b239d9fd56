//! Numbers from arguments, pipes and files, as people write them.

mod blocks;
mod line;
pub(crate) mod plain;

pub(crate) use blocks::{Blocks, split_line};
use divisor_game::Number;
use line::Splitter;

use crate::failure::{Failure, Result, note};
use crate::words::quoted;

/// Notes on titles wait for the first number, so only this many are kept.
const MOST_TITLES: usize = 5;

/// The numbers in a command's arguments, or in one typed line.
pub(crate) fn numbers(words: &[impl AsRef<str>]) -> Result<Vec<Number>> {
    let (text, mut numbers) = (
        words
            .iter()
            .map(AsRef::as_ref)
            .collect::<Vec<_>>()
            .join(" "),
        Vec::new(),
    );
    let mut splitter = Splitter::default();
    text.lines()
        .try_for_each(|line| splitter.split(line, &mut numbers))?;
    Ok(numbers)
}

/// Reads a file's lines in order.
#[derive(Default)]
pub(crate) struct Reader {
    /// The lines that are over.
    pub(crate) lines: u64,
    /// Whether there has been a number.
    pub(crate) started: bool,
    titles: Vec<String>,
    splitter: Splitter,
}

impl Reader {
    /// Adds the numbers of one line, or of one piece of a very long one.
    pub(crate) fn read(&mut self, text: &str, numbers: &mut Vec<Number>) -> Result<()> {
        match self.splitter.split(text, numbers) {
            Err(_) if !self.started && !line::without_comment(text).contains(char::is_numeric) => {
                self.titles.extend(
                    (self.titles.len() < MOST_TITLES)
                        .then(|| format!("{}: {}", self.place(), quoted(text))),
                );
            }
            split => split.map_err(|failure| failure.prefixed(self.place()))?,
        }
        if !self.started && !numbers.is_empty() {
            self.started = true;
            self.titles
                .drain(..)
                .for_each(|title| note(format_args!("{title} is skipped as a title")));
        }
        Ok(())
    }

    pub(crate) fn place(&self) -> String {
        format!("line {}", self.lines + 1)
    }

    pub(crate) fn finish(self) -> Result<()> {
        let lonely = |title: &String| {
            Failure::input(format!(
                "{title}: this is not a number, and no number follows it"
            ))
        };
        self.titles
            .first()
            .map_or(Ok(()), |title| Err(lonely(title)))
    }
}

#[cfg(test)]
mod tests;
