//! Remarks on text that is valid, but may not mean what its writer had in mind.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A remark on a rule or formula that is valid, but easy to misread. It changes no meaning.
///
/// ```
/// let game = divisor_game::Game::from_rule("[n - 1, n - 2]")?;
/// assert!(game.notes()[0].message().contains("one move"));
/// # Ok::<(), divisor_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Note {
    message: String,
    hint: String,
    place: Option<(Arc<str>, Range<usize>)>,
}

impl Note {
    pub(super) fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            hint: hint.into(),
            place: None,
        }
    }

    pub(super) fn at(mut self, text: &Arc<str>, span: &Range<usize>) -> Self {
        self.place = Some((text.clone(), span.clone()));
        self
    }

    /// What the text means, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to write if something else was meant.
    pub fn hint(&self) -> Option<&str> {
        Some(&self.hint)
    }

    /// The rule or formula, and the bytes of it that the note is about.
    pub fn place(&self) -> Option<(&str, Range<usize>)> {
        let (text, span) = self.place.as_ref()?;
        Some((text, span.clone()))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.message, self.hint)
    }
}
