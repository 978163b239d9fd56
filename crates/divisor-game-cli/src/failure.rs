//! What went wrong, how it is shown, and the exit code for it.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use divisor_game::{Error, ErrorKind, Topic};

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// The most bytes of a rule that are shown on each side of the fault, and of the fault itself.
const CONTEXT: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Input,
    Limit,
    /// The time limit has passed.
    Stopped,
    /// A signal has arrived, such as Ctrl-C.
    Interrupted,
    ClosedPipe,
    /// The library has found a defect in itself.
    Internal,
}

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) kind: Kind,
    pub(crate) message: String,
    pub(crate) hints: Vec<String>,
    place: Option<Box<Place>>,
    topic: Option<Topic>,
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
            topic: None,
        }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(Kind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(Kind::Limit, message)
    }

    /// `action` completes "cannot ...".
    pub(crate) fn io(action: impl Display, error: &io::Error) -> Self {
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

    pub(crate) fn prefixed(mut self, context: impl Display) -> Self {
        self.message = joined(&context.to_string(), &self.message);
        self
    }

    /// Replaces the advice on a name that is not defined, which is worded for a rule.
    pub(crate) fn hint_on_unknown_name(mut self, hint: impl Into<String>) -> Self {
        let topic = self
            .topic
            .take_if(|topic| matches!(topic, Topic::UndefinedName(_)));
        if topic.is_some() {
            self.hint(hint)
        } else {
            self
        }
    }

    /// Whether more time or memory might have avoided it.
    pub(crate) fn is_past_limit(&self) -> bool {
        matches!(self.kind, Kind::Limit | Kind::Stopped)
    }

    /// Prints it, and returns its exit code. `seconds` is the time limit that was in force, and `how_far` says
    /// where a table stood.
    pub(crate) fn show(mut self, seconds: Option<f64>, how_far: Option<String>) -> u8 {
        let code = match self.kind {
            Kind::ClosedPipe => return 0,
            Kind::Interrupted => return 130,
            Kind::Internal => 70,
            Kind::Input => 2,
            Kind::Limit | Kind::Stopped => 3,
        };
        if self.kind == Kind::Stopped {
            let cause = format!("the time limit of {} s was reached", seconds.unwrap_or(0.0));
            self.message = joined(&self.message, &cause);
            self = self.hint("try a smaller number, or allow more time with --time-limit");
        }
        if let Some(how_far) = how_far.filter(|_| self.is_past_limit()) {
            self.message += &format!("; {how_far}");
        }
        if let Some(hint) = self.topic.as_ref().and_then(advice) {
            self = self.hint(hint);
        }
        let place = self.place.as_deref();
        print(Level::ERROR, &self.message, place, &self.hints);
        code
    }
}

/// The library knows no flags or commands, so the hints that name them are added here.
fn advice(topic: &Topic) -> Option<String> {
    match topic {
        Topic::Memory => {
            Some("try a smaller number, or allow more memory with --max-memory".into())
        }
        Topic::UndefinedName(name) => Some(format!(
            "give it a value, as in --let {name}=3; or read it from the input, with a header such as `n, {name} ->`; or loop over it with `for {name} in ...`"
        )),
        Topic::UnknownGame => Some("`divisor-game games` lists the built-in games".into()),
        _ => None,
    }
}

fn joined(context: &str, message: &str) -> String {
    if context.is_empty() || message.is_empty() {
        format!("{context}{message}")
    } else {
        format!("{context}: {message}")
    }
}

fn print(level: Level, message: &str, place: Option<&Place>, hints: &[String]) {
    let mut group = Group::with_title(level.primary_title(message));
    if let Some(place) = place {
        let blame = AnnotationKind::Primary.span(place.span.clone());
        let source = Snippet::source(&place.text).line_start(place.first_line);
        group = group.element(source.annotation(blame));
    }
    let group = group.elements(hints.iter().map(|hint| Level::HELP.message(hint)));
    let text = Renderer::styled().term_width(4 * CONTEXT).render(&[group]);
    // If standard error is gone too, the exit code is all that can be said.
    let _ = writeln!(anstream::stderr(), "{text}");
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (kind, message) = match error.kind() {
            ErrorKind::Input => (Kind::Input, error.message()),
            ErrorKind::Cancelled => (Kind::Stopped, ""),
            ErrorKind::Internal => (Kind::Internal, error.message()),
            _ => (Kind::Limit, error.message()),
        };
        let place = error
            .place()
            .map(|(text, span)| Box::new(Place::around(text, span)));
        let hint = match error.topic() {
            // The advice on this topic says the same as the library's hint, and names the flag too.
            Some(Topic::UndefinedName(_)) => None,
            _ => error.hint(),
        };
        Self {
            hints: hint.into_iter().map(String::from).collect(),
            place,
            topic: error.topic().cloned(),
            ..Self::new(kind, message)
        }
    }
}

impl Place {
    /// Keeps only the text near the span, since a rule may be one line of a megabyte.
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
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "note: {text}");
}

/// A remark on a part of a rule, which is shown as errors are.
pub(crate) fn note_at(message: &str, hint: Option<&str>, place: Option<(&str, Range<usize>)>) {
    let place = place.map(|(text, span)| Place::around(text, span));
    let hints: Vec<String> = hint.into_iter().map(String::from).collect();
    print(Level::NOTE, message, place.as_ref(), &hints);
}
