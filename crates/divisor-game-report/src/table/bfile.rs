//! A b-file as it is found: an index and a value on each line, among comments and empty lines.

use std::fmt;

use crate::error::{Error, Result};
use crate::words::{clipped, quoted, without_comment};

/// A message shows no more of a value than this.
const MAX_SHOWN_DIGITS: usize = 60;

/// The terms of a b-file, in the order of their indices.
#[derive(Clone, Debug, Default)]
pub struct Bfile {
    pub(super) terms: Vec<Term>,
    lines: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub(super) index: u64,
    pub(super) value: Published,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Published {
    Number(u64),
    /// An integer that is negative or huge, so that no table has it.
    OutOfRange(Box<str>),
}

impl Published {
    fn parse(word: &str) -> Option<Self> {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let out_of_range = |_| Self::OutOfRange(clipped(word, MAX_SHOWN_DIGITS).into());
        Some(word.parse().map_or_else(out_of_range, Self::Number))
    }

    pub(super) fn number(&self) -> Option<u64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::OutOfRange(_) => None,
        }
    }
}

impl fmt::Display for Published {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::OutOfRange(text) => text.fmt(f),
        }
    }
}

impl Bfile {
    /// Takes the file's next line.
    ///
    /// # Errors
    /// If it has anything but an index and a value, or the index is not above the one before.
    pub fn add_line(&mut self, line: &str) -> Result<()> {
        self.lines += 1;
        self.add_term(without_comment(line)).map_err(|cause| {
            Error::Input(format!("line {}: {}: {cause}", self.lines, quoted(line)))
        })
    }

    fn add_term(&mut self, content: &str) -> std::result::Result<(), String> {
        let words: Vec<&str> = content.split_whitespace().take(3).collect();
        let (index, value) = match words[..] {
            [] => return Ok(()),
            [index, value] => (index, value),
            _ => {
                let expected = "a line of a b-file has an index, a space and a value";
                return Err(format!("{expected}, or starts with #"));
            }
        };
        let integer = |word| {
            Published::parse(word)
                .ok_or_else(|| format!("{} is not an integer in plain digits", quoted(word)))
        };
        let index = integer(index)?
            .number()
            .ok_or("no table has an index that is negative, or this large")?;
        let value = integer(value)?;
        if let Some(before) = self.terms.last().filter(|term| term.index >= index) {
            let before = before.index;
            return Err(format!("indices must rise, but {index} follows {before}"));
        }
        self.terms.push(Term { index, value });
        Ok(())
    }
}
