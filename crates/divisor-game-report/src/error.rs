//! Why a report could not be made.

use std::fmt;

use divisor_game::ErrorKind;

/// The result of making a report.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a report could not be made.
#[derive(Debug)]
pub enum Error {
    /// The library failed, or the time limit stopped it.
    Library(divisor_game::Error),
    /// The request is wrong.
    Input(String),
    /// The request is sound, but too large.
    Limit {
        /// What is too large.
        message: String,
        /// What to ask for in its place.
        hint: Option<String>,
    },
    /// The user asked to stop.
    Interrupted,
}

impl Error {
    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::Limit {
            message: message.into(),
            hint: None,
        }
    }

    /// Whether more time or memory might have avoided the error.
    pub(crate) fn is_past_limit(&self) -> bool {
        match self {
            Self::Library(error) => matches!(error.kind(), ErrorKind::Limit | ErrorKind::Cancelled),
            Self::Limit { .. } => true,
            Self::Input(_) | Self::Interrupted => false,
        }
    }
}

/// Gives `None` for an attempt that passed a limit, so that a report can go without what only adds to it.
pub(crate) fn within_limits<T>(attempt: Result<T>) -> Result<Option<T>> {
    match attempt {
        Err(error) if error.is_past_limit() => Ok(None),
        attempt => attempt.map(Some),
    }
}

impl From<divisor_game::Error> for Error {
    fn from(error: divisor_game::Error) -> Self {
        Self::Library(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Library(error) => error.fmt(f),
            Self::Input(message) | Self::Limit { message, .. } => f.write_str(message),
            Self::Interrupted => f.write_str("the work was interrupted"),
        }
    }
}

impl std::error::Error for Error {}
