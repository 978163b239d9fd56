//! A stream of bytes as blocks of text that end where a line does, in memory that does not grow with the stream.

use std::io::{ErrorKind, Read};

use divisor_game::Number;
use encoding_rs::{Decoder, UTF_8};

use crate::failure::{Failure, Result};
use crate::watch::busy;

const READ_BYTES: usize = 1 << 16;

/// A longer line is handed over in pieces.
const LONG_LINE: usize = 1 << 20;

/// The longest number, with a mark between all its groups of digits, is shorter.
const MAX_PIECE_BYTES: usize = 2 * Number::MAX_DIGITS;

pub(crate) struct Blocks<R> {
    source: R,
    /// The decoder follows a byte-order mark, and unlike a wrapping reader, never waits for three bytes to look for one.
    decoder: Decoder,
    bytes: Vec<u8>,
    text: String,
    handed_over: usize,
    /// Whether the last block ended in CR, so that an LF is the rest of that line's end.
    after_return: bool,
    ended: bool,
}

impl<R: Read> Blocks<R> {
    pub(crate) fn new(source: R) -> Self {
        Self {
            source,
            decoder: UTF_8.new_decoder(),
            bytes: vec![0; READ_BYTES],
            text: String::new(),
            handed_over: 0,
            after_return: false,
            ended: false,
        }
    }

    /// Whole lines, each with its end; or a piece of a very long line, cut between two numbers.
    pub(crate) fn next(&mut self) -> Result<Option<&str>> {
        self.text.drain(..std::mem::take(&mut self.handed_over));
        while self.handed_over == 0 && !self.ended {
            let known = self.text.len();
            self.read()?;
            let last_end = self.text.as_bytes()[known..]
                .iter()
                .rposition(|byte| matches!(byte, b'\n' | b'\r'));
            self.handed_over = match last_end {
                Some(end) => known + end + 1,
                None => self.cut(known)?,
            };
        }
        let block = &self.text[..self.handed_over];
        let rest = block
            .strip_prefix('\n')
            .filter(|_| self.after_return)
            .unwrap_or(block);
        self.after_return = block.ends_with('\r');
        Ok((!block.is_empty()).then_some(rest))
    }

    fn read(&mut self) -> Result<()> {
        let count = match busy::reading(|| self.source.read(&mut self.bytes)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            count => count.map_err(|error| Failure::io("read the input", &error))?,
        };
        self.ended = count == 0;
        self.text
            .reserve(self.decoder.max_utf8_buffer_length(count).unwrap_or(0));
        let _ = self
            .decoder
            .decode_to_string(&self.bytes[..count], &mut self.text, self.ended);
        if self.ended {
            self.text.push('\n');
        }
        Ok(())
    }

    /// Where an unfinished line can be cut, after `known`; 0 if it need not or cannot be.
    fn cut(&self, known: usize) -> Result<usize> {
        if self.text.len() > MAX_PIECE_BYTES {
            return Err(Failure::limit(
                "a number or comment is longer than the limit of 10 million digits",
            ));
        }
        let start = known.max(LONG_LINE).min(self.text.len());
        let between = |three: &[u8]| match three {
            [last, b' ' | b'\t' | b',' | b';', first] => {
                last.is_ascii_digit() && first.is_ascii_digit()
            }
            [_, separator, space] => matches!(separator, b',' | b';') && *space == b' ',
            _ => false,
        };
        let found = self.text.as_bytes()[start..].windows(3).rposition(between);
        Ok(found
            .filter(|_| !self.text.contains('#'))
            .map_or(0, |at| start + at + 2))
    }
}

/// The first line of a block, and what follows its end; `None` for that if the line goes on in the next block.
pub(crate) fn split_line(block: &str) -> (&str, Option<&str>) {
    let end = block.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
    let (line, rest) = block.split_at(end.unwrap_or(block.len()));
    (line, rest.strip_prefix("\r\n").or(rest.get(1..)))
}
