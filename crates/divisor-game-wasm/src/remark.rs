//! Errors and notes, with their place as JavaScript counts it.

use std::ops::Range;

use divisor_game::{ErrorKind, Note};
use divisor_game_report::Error;
use serde::Serialize;

use crate::host::TIME_LIMIT_SECONDS;

#[derive(Serialize)]
pub(crate) struct Remark {
    message: String,
    hint: Option<String>,
    place: Option<Place>,
}

#[derive(Serialize)]
struct Place {
    text: String,
    start: usize,
    end: usize,
}

#[derive(Serialize)]
pub(crate) struct Failure {
    kind: &'static str,
    #[serde(flatten)]
    remark: Remark,
}

impl Remark {
    fn new(message: &str, hint: Option<&str>, place: Option<(&str, Range<usize>)>) -> Self {
        let place = place.map(|(text, bytes)| {
            let offset = |byte: usize| text[..byte].encode_utf16().count();
            Place {
                text: text.into(),
                start: offset(bytes.start),
                end: offset(bytes.end),
            }
        });
        Self {
            message: message.into(),
            hint: hint.map(String::from),
            place,
        }
    }

    pub(crate) fn of_note(note: &Note) -> Self {
        Self::new(note.message(), note.hint(), note.place())
    }
}

impl Failure {
    pub(crate) fn internal(message: &str) -> Self {
        Self {
            kind: "internal",
            remark: Remark::new(message, None, None),
        }
    }

    fn out_of_time() -> Self {
        let message = format!("the time limit of {TIME_LIMIT_SECONDS} seconds has passed");
        let hint =
            "ask for less, or use the command-line tool, which is faster and can wait longer";
        Self {
            kind: "limit",
            remark: Remark::new(&message, Some(hint), None),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Library(error) => {
                let kind = match error.kind() {
                    ErrorKind::Input => "input",
                    ErrorKind::Limit => "limit",
                    ErrorKind::Cancelled => return Self::out_of_time(),
                    _ => "internal",
                };
                Self {
                    kind,
                    remark: Remark::new(error.message(), error.hint(), error.place()),
                }
            }
            Error::Input(message) => Self {
                kind: "input",
                remark: Remark::new(&message, None, None),
            },
            Error::Limit { message, hint } => Self {
                kind: "limit",
                remark: Remark::new(&message, hint.as_deref(), None),
            },
            Error::Interrupted => Self::out_of_time(),
        }
    }
}
