//! What a player types, from a terminal or a pipe.

use std::collections::VecDeque;
use std::io::{IsTerminal, Stdin, stdin, stdout};

use divisor_game::{Move, Number, Position};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::failure::{Failure, Result};
use crate::input::{self, Blocks, split_line};
use crate::output::Output;
use crate::watch;
use crate::words::{clipped, quoted};

pub(super) enum Keyboard {
    Terminal(Box<DefaultEditor>),
    Pipe(Blocks<Stdin>, VecDeque<String>),
}

impl Keyboard {
    pub(super) fn open() -> Result<Self> {
        if !(stdin().is_terminal() && stdout().is_terminal()) {
            return Ok(Self::Pipe(Blocks::new(stdin()), VecDeque::new()));
        }
        let config = rustyline::Config::builder().auto_add_history(true).build();
        DefaultEditor::with_config(config)
            .map(|editor| Self::Terminal(Box::new(editor)))
            .map_err(unreadable)
    }

    /// `None` at the end of input. A line from a pipe is echoed, so that the output reads as the whole game.
    pub(super) fn line(&mut self, prompt: &str, output: &mut Output) -> Result<Option<String>> {
        output.flush()?;
        match self {
            Self::Terminal(editor) => match editor.readline(prompt) {
                Err(ReadlineError::Eof) => Ok(None),
                Err(ReadlineError::Interrupted) => Err(watch::interrupt()),
                line => line.map(Some).map_err(unreadable),
            },
            Self::Pipe(blocks, lines) => {
                while lines.is_empty() {
                    let Some(mut block) = blocks.next()? else {
                        return Ok(None);
                    };
                    while !block.is_empty() {
                        let (line, rest) = split_line(block);
                        lines.extend((!line.trim().is_empty()).then(|| line.to_owned()));
                        block = rest.unwrap_or("");
                    }
                }
                output.line(format_args!("{prompt}{}", clipped(&lines[0], 80)))?;
                Ok(lines.pop_front())
            }
        }
    }
}

fn unreadable(error: ReadlineError) -> Failure {
    Failure::input(format!("cannot read the terminal: {error}"))
}

/// `3`, `to 2 3`, or either after `12:`. The text is in lower case.
pub(super) fn parse_move(text: &str, position: &Position) -> Result<Move> {
    let (heap, action) = match (text.split_once(':'), position.heaps()) {
        (Some((heap, action)), _) => (one_number(heap)?, action.trim()),
        (None, [(only, _)]) => (only.clone(), text),
        _ => {
            return Err(Failure::input(format!(
                "say which heap, as in {}",
                quoted(&format!("{:#}: {text}", position.heaps()[0].0))
            )));
        }
    };
    if let Some(left) = action
        .strip_prefix("to")
        .filter(|left| !left.starts_with(char::is_alphabetic))
    {
        return parse_heaps(left).map(|left| Move::leaving(heap, left));
    }
    let amount = one_number(action.strip_prefix("take").unwrap_or(action))?;
    Move::taking(&heap, &amount)
        .ok_or_else(|| Failure::input(format!("{amount:#} is more than the heap of {heap:#}")))
}

/// Sizes with their copies. Many equal heaps are written `5×1000`, or `5x1000`.
fn parse_heaps(text: &str) -> Result<Vec<(Number, Number)>> {
    if !text.contains(['x', '×']) {
        return Ok(input::numbers(&[text])?
            .into_iter()
            .map(|size| (size, 1.into()))
            .collect());
    }
    let group = |word: &str| {
        let (size, copies) = word.split_once(['x', '×']).unwrap_or((word, "1"));
        Ok((one_number(size)?, one_number(copies)?))
    };
    text.split_whitespace().map(group).collect()
}

fn one_number(text: &str) -> Result<Number> {
    match <[Number; 1]>::try_from(input::numbers(&[text])?) {
        Ok([number]) => Ok(number),
        Err(_) => Err(Failure::input(format!(
            "{} is not one number",
            quoted(text)
        ))),
    }
}
