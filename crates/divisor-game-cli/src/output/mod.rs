//! Where results go. No line is left unfinished, and a file is replaced only by a complete one.

mod destination;
mod replacement;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use destination::Destination;
use replacement::Replacement;
pub(crate) use replacement::abandon_file;

use crate::failure::{Failure, Result};
use crate::watch::busy;

const FLUSH_BYTES: usize = 1 << 16;

/// Finished lines that are due on standard output. They wait here, where another thread can reach
/// them, so that a run that has to be cut short loses no answer.
static DUE_LINES: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn due_lines() -> MutexGuard<'static, Vec<u8>> {
    DUE_LINES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes the finished lines of a run that is about to be ended. Nothing can be written after them.
pub(crate) fn rescue_lines() {
    let mut lines = due_lines();
    let _ = drain(&mut lines, &mut io::stdout());
    std::mem::forget(lines);
}

fn drain(bytes: &mut Vec<u8>, sink: &mut dyn Write) -> io::Result<()> {
    let written = busy::writing(|| sink.write_all(bytes).and_then(|()| sink.flush()));
    bytes.clear();
    written
}

pub(crate) struct Output {
    pub(crate) buffer: Vec<u8>,
    sink: Sink,
    name: String,
}

enum Sink {
    Standard,
    Other(Box<dyn Write>),
}

impl Output {
    pub(crate) fn standard() -> Self {
        Self {
            buffer: Vec::new(),
            sink: Sink::Standard,
            name: "standard output".into(),
        }
    }

    /// Lets `write` fill the file at `path`, or this output if there is none.
    pub(crate) fn or_file(
        &mut self,
        path: Option<&Path>,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some(path) = path else {
            return write(self);
        };
        let name = path.display();
        let failed = |error: io::Error| Failure::io(format_args!("write {name}"), &error);
        // Opening a named pipe waits for its reader.
        match busy::writing(|| Destination::open(path)).map_err(failed)? {
            Destination::StandardOutput => write(self),
            Destination::Stream(stream) => Self::fill(stream, path, write),
            Destination::File(target) => {
                let (replacement, file) = Replacement::begin(target).map_err(failed)?;
                Self::fill(Box::new(file), path, write)?;
                replacement.complete().map_err(failed)
            }
        }
    }

    fn fill(
        sink: Box<dyn Write>,
        path: &Path,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut output = Self {
            buffer: Vec::new(),
            sink: Sink::Other(sink),
            name: path.display().to_string(),
        };
        let written = write(&mut output);
        let flushed = output.flush();
        written.and(flushed)
    }

    pub(crate) fn line(&mut self, text: impl Display) -> Result<()> {
        // Writing to memory cannot fail.
        let _ = writeln!(self.buffer, "{text}");
        self.flush_if_full()
    }

    /// Writes text with ANSI colours, which are translated or dropped to suit standard output.
    pub(crate) fn styled(&mut self, text: &str) -> Result<()> {
        self.flush()?;
        let mut bytes = text.as_bytes().to_vec();
        let written = match &mut self.sink {
            Sink::Standard => drain(&mut bytes, &mut anstream::stdout()),
            Sink::Other(sink) => drain(&mut bytes, &mut anstream::StripStream::new(sink)),
        };
        written.map_err(|error| self.failure(&error))
    }

    /// `buffer` must end in a whole line, unless the rest of that line follows at once.
    #[inline]
    pub(crate) fn flush_if_full(&mut self) -> Result<()> {
        self.flush_from(FLUSH_BYTES)
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.flush_from(0)
    }

    /// Writes what has gathered, if it is at least `least_bytes` long.
    fn flush_from(&mut self, least_bytes: usize) -> Result<()> {
        let drain_if_full = |bytes: &mut Vec<u8>, sink: &mut dyn Write| {
            if bytes.len() < least_bytes {
                return Ok(());
            }
            drain(bytes, sink)
        };
        let written = match &mut self.sink {
            Sink::Standard => {
                let mut lines = due_lines();
                if lines.is_empty() {
                    std::mem::swap(&mut *lines, &mut self.buffer);
                } else {
                    lines.append(&mut self.buffer);
                }
                drain_if_full(&mut lines, &mut io::stdout())
            }
            Sink::Other(sink) => drain_if_full(&mut self.buffer, sink),
        };
        written.map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::io(format_args!("write {}", self.name), error)
    }
}
