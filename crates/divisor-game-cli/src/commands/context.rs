//! What every command works with.

use std::io::stdout;

use divisor_game::Game;
use divisor_game::tuples::Position;
use divisor_game_report::{Document, Session, Style, conjecture_used};
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::watch::Watch;

/// Paragraphs and tables wrap here, or at a narrower terminal's edge.
const MAX_WIDTH: u16 = 100;

pub(super) struct Context<'c> {
    pub(super) game: Game,
    pub(super) watch: &'c Watch,
    pub(super) output: &'c mut Output,
}

impl<'c> Context<'c> {
    pub(super) fn session(&self) -> Session<'c> {
        Session::new(&self.game, &self.watch.budget, self.watch)
    }

    pub(super) fn print(&mut self, document: &Document) -> Result<()> {
        print(document, self.output)
    }

    pub(super) fn print_json(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.output.buffer, value)
            .expect("a report can always be written to memory");
        self.output.buffer.push(b'\n');
        self.output.flush_if_full()
    }
}

pub(super) fn print(document: &Document, output: &mut Output) -> Result<()> {
    let text = document.render(plain_style());
    output.buffer.extend_from_slice(text.as_bytes());
    output.flush_if_full()
}

pub(super) fn plain_style() -> Style {
    let width = match terminal_size::terminal_size_of(stdout()) {
        Some((width, _)) => width.0.min(MAX_WIDTH),
        None => MAX_WIDTH,
    };
    Style {
        width,
        colour: false,
    }
}

/// The failure to answer for a position, with a hint if a conjecture would answer it.
pub(super) fn offering_conjecture(
    error: divisor_game_report::Error,
    session: &Session,
    position: &Position,
) -> Failure {
    let failure = Failure::from(error);
    if failure.is_past_limit()
        && !session.allows_conjectures()
        && let Some(conjecture) = conjecture_used(session, position)
    {
        return failure.hint(format!(
            "add --conjecture for an answer that relies on {conjecture}"
        ));
    }
    failure
}
