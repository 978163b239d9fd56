//! The one error type.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The result of anything that can fail in this crate.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a request failed, in the terms that a caller acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A number, rule, formula or move is wrong.
    Input,
    /// The request is sound, but past a limit of size or memory.
    Limit,
    /// The hook of the [`Budget`](crate::Budget) asked to stop.
    Cancelled,
    /// The crate has caught itself in a contradiction. This is a defect, and worth reporting.
    Internal,
}

/// What an error is about, where a front end may have advice of its own to add.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// The work does not fit the memory of its [`Budget`](crate::Budget).
    Memory,
    /// A rule uses this name, which could be given a value as a parameter.
    UndefinedName(String),
    /// No built-in game has the name, or one like it.
    UnknownGame,
}

/// A failure, with its cause and, where they are known, its place and a fix.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    text: Option<Arc<str>>,
    span: Option<Range<usize>>,
    topic: Option<Topic>,
    out_of_work: bool,
}

impl Error {
    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to try instead.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The rule or formula at fault, and the bytes of it that are to blame.
    pub fn place(&self) -> Option<(&str, Range<usize>)> {
        Some((self.0.text.as_deref()?, self.0.span.clone()?))
    }

    /// What the error is about, if a front end may want to advise on that.
    pub fn topic(&self) -> Option<&Topic> {
        self.0.topic.as_ref()
    }

    #[cold]
    fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Details {
            kind,
            message,
            hint: None,
            text: None,
            span: None,
            topic: None,
            out_of_work: false,
        }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message.into())
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message.into())
    }

    pub(crate) fn internal(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Internal, message.into())
            .with_hint("please report this defect, with the rule")
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the work was stopped".into())
    }

    /// An attempt used up the work that it was allowed. A larger allowance may succeed.
    pub(crate) fn out_of_work() -> Self {
        let mut error = Self::limit("this takes more work than is in reach");
        error.0.out_of_work = true;
        error
    }

    pub(crate) fn is_out_of_work(&self) -> bool {
        self.0.out_of_work
    }

    /// Whether the work was stopped from outside, so that the error says nothing about the work itself.
    pub(crate) fn is_interruption(&self) -> bool {
        self.0.out_of_work || self.0.kind == ErrorKind::Cancelled
    }

    pub(crate) fn is_limit(&self) -> bool {
        self.0.kind == ErrorKind::Limit
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        self.0.topic == Some(Topic::Memory)
    }

    pub(crate) fn about(mut self, topic: Topic) -> Self {
        self.0.topic = Some(topic);
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Blames `span`, unless a narrower place is blamed already.
    pub(crate) fn at(mut self, span: &Range<usize>) -> Self {
        if self.0.span.is_none() && !self.is_interruption() {
            self.0.span = Some(span.clone());
        }
        self
    }

    /// Names the text that the span points into.
    pub(crate) fn in_text(mut self, text: &Arc<str>) -> Self {
        if self.0.text.is_none()
            && self
                .0
                .span
                .clone()
                .is_some_and(|span| text.get(span).is_some())
        {
            self.0.text = Some(text.clone());
        }
        self
    }

    pub(crate) fn prefixed(mut self, context: impl fmt::Display) -> Self {
        if !self.is_interruption() {
            self.0.message = format!("{context}: {}", self.0.message);
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        self.hint().map_or(Ok(()), |hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Error {}
