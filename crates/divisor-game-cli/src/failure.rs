//! What went wrong, how it is shown, and the exit code for it.

use std::io::{self, Write};
use std::ops::Range;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use divisor_game::{Error, ErrorKind};

use crate::watch::{self, Watch};

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// The most bytes of a rule that are shown on each side of the fault, and of the fault itself.
const CONTEXT: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Input,
    Limit,
    /// By the time limit or by Ctrl-C.
    Stopped,
    ClosedPipe,
}

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) kind: Kind,
    pub(crate) message: String,
    pub(crate) hints: Vec<String>,
    place: Option<Box<Place>>,
}

#[derive(Debug)]
struct Place {
    text: String,
    first_line: usize,
    span: Range<usize>,
}

impl Failure {
    pub(crate) fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            hints: Vec::new(),
            place: None,
        }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(Kind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(Kind::Limit, message)
    }

    /// `action` completes "cannot ...".
    pub(crate) fn io(action: impl std::fmt::Display, error: &io::Error) -> Self {
        let kind = if error.kind() == io::ErrorKind::BrokenPipe {
            Kind::ClosedPipe
        } else {
            Kind::Input
        };
        Self::new(kind, format!("cannot {action}: {error}"))
    }

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub(crate) fn prefixed(self, context: impl std::fmt::Display) -> Self {
        let joint = if self.message.is_empty() { "" } else { ": " };
        Self {
            message: format!("{context}{joint}{}", self.message),
            ..self
        }
    }

    /// Whether more time or memory might have avoided it.
    pub(crate) fn is_past_limit(&self) -> bool {
        self.kind == Kind::Limit || (self.kind == Kind::Stopped && !watch::is_interrupted())
    }

    pub(crate) fn report(mut self, watch: &Watch) -> ExitCode {
        let code = match self.kind {
            Kind::ClosedPipe => return ExitCode::SUCCESS,
            Kind::Stopped if watch::is_interrupted() => {
                return ExitCode::from(watch::INTERRUPTED_CODE);
            }
            Kind::Input => 2,
            Kind::Limit | Kind::Stopped => 3,
        };
        if self.kind == Kind::Stopped {
            let joint = if self.message.is_empty() { "" } else { ": " };
            self.message += &format!(
                "{joint}the time limit of {} s has passed",
                watch.seconds().unwrap_or(0.0)
            );
            self.hints
                .push("ask for less, or raise --time-limit".into());
        } else if self.kind == Kind::Limit && self.message.contains("memory limit") {
            self.hints
                .push("ask for less, or raise --max-memory".into());
        }
        let mut group = Group::with_title(Level::ERROR.primary_title(&self.message));
        if let Some(place) = &self.place {
            let blame = AnnotationKind::Primary.span(place.span.clone());
            group = group.element(
                Snippet::source(&place.text)
                    .line_start(place.first_line)
                    .annotation(blame),
            );
        }
        let group = group.elements(self.hints.iter().map(|hint| Level::HELP.message(hint)));
        // If standard error is gone too, the exit code is all that can be said.
        let _ = writeln!(
            anstream::stderr(),
            "{}",
            Renderer::styled().term_width(4 * CONTEXT).render(&[group])
        );
        ExitCode::from(code)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (kind, message) = match error.kind() {
            ErrorKind::Input => (Kind::Input, error.message()),
            ErrorKind::Cancelled => (Kind::Stopped, ""),
            _ => (Kind::Limit, error.message()),
        };
        let place = error
            .place()
            .map(|(text, span)| Box::new(Place::around(text, span)));
        Self {
            hints: error.hint().into_iter().map(String::from).collect(),
            place,
            ..Self::new(kind, message)
        }
    }
}

impl Place {
    /// A rule may be one line of a megabyte.
    fn around(text: &str, span: Range<usize>) -> Self {
        let end = text.floor_char_boundary(span.end.min(span.start + CONTEXT));
        let shown = text.floor_char_boundary(span.start.saturating_sub(CONTEXT))
            ..text.floor_char_boundary(end + CONTEXT);
        let first_line = 1 + text[..shown.start].matches('\n').count();
        Self {
            span: span.start - shown.start..end - shown.start,
            text: text[shown].into(),
            first_line,
        }
    }
}

/// A remark on standard error that is no failure.
pub(crate) fn note(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "note: {text}");
}
