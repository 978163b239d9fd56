//! The lines that a player types, from a terminal or a pipe.

use std::collections::VecDeque;
use std::io::{IsTerminal, Stdin, stdin, stdout};

use divisor_game_report::clipped;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::failure::{Failure, Result};
use crate::input::{Blocks, split_line};
use crate::output::Output;
use crate::watch::{self, busy};

pub(super) struct Keyboard {
    source: Source,
    /// These lines came in one piece with an earlier one, from a pipe or by pasting.
    waiting: VecDeque<String>,
}

enum Source {
    Terminal(Box<DefaultEditor>),
    Pipe(Blocks<Stdin>),
}

impl Keyboard {
    pub(super) fn open() -> Result<Self> {
        let source = if stdin().is_terminal() && stdout().is_terminal() {
            let config = rustyline::Config::builder().auto_add_history(true).build();
            let editor = DefaultEditor::with_config(config).map_err(unreadable)?;
            Source::Terminal(Box::new(editor))
        } else {
            Source::Pipe(Blocks::new(stdin()))
        };
        Ok(Self {
            source,
            waiting: VecDeque::new(),
        })
    }

    /// The next line, or `None` at the end of input. A line that was not typed at this prompt is echoed after it, so
    /// that the output reads as the whole game.
    pub(super) fn line(&mut self, prompt: &str, output: &mut Output) -> Result<Option<String>> {
        loop {
            if let Some(line) = self.waiting.pop_front() {
                output.line(format_args!("{prompt}{}", clipped(&line, 80)))?;
                output.flush()?;
                return Ok(Some(line));
            }
            match &mut self.source {
                Source::Terminal(editor) => {
                    let Some(text) = read_terminal(editor, prompt)? else {
                        return Ok(None);
                    };
                    queue_lines(&text, &mut self.waiting);
                    return Ok(Some(self.waiting.pop_front().unwrap_or_default()));
                }
                Source::Pipe(blocks) => match blocks.next()? {
                    Some(block) => queue_lines(block, &mut self.waiting),
                    None => return Ok(None),
                },
            }
        }
    }
}

fn read_terminal(editor: &mut DefaultEditor, prompt: &str) -> Result<Option<String>> {
    match busy::reading(|| editor.readline(prompt)) {
        Ok(text) => Ok(Some(text)),
        Err(ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Interrupted) => Err(watch::interrupt()),
        Err(error) => Err(unreadable(error)),
    }
}

fn queue_lines(mut text: &str, queue: &mut VecDeque<String>) {
    while !text.is_empty() {
        let (line, rest) = split_line(text);
        if !line.trim().is_empty() {
            queue.push_back(line.into());
        }
        text = rest.unwrap_or("");
    }
}

fn unreadable(error: ReadlineError) -> Failure {
    Failure::input(format!("cannot read the terminal: {error}"))
}
