//! Where results go. No line is left unfinished, and a file is replaced only once the new one is complete.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use tempfile::TempPath;

use crate::failure::{Failure, Result};

const FLUSH_BYTES: usize = 1 << 16;

/// The file being written, where the Ctrl-C handler can reach it. Dropping it deletes the file.
static UNFINISHED: Mutex<Option<TempPath>> = Mutex::new(None);

fn swap_unfinished(path: Option<TempPath>) -> Option<TempPath> {
    UNFINISHED
        .lock()
        .ok()
        .and_then(|mut slot| std::mem::replace(&mut *slot, path))
}

pub(crate) fn discard_unfinished_file() {
    drop(swap_unfinished(None));
}

pub(crate) struct Output {
    pub(crate) buffer: Vec<u8>,
    sink: Box<dyn Write>,
    name: String,
}

impl Output {
    pub(crate) fn standard() -> Self {
        Self {
            buffer: Vec::new(),
            sink: Box::new(io::stdout()),
            name: "standard output".into(),
        }
    }

    /// Lets `write` fill the file at `path`, or this output if there is none.
    pub(crate) fn or_file(
        &mut self,
        path: Option<&Path>,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            return write(self);
        };
        let name = path.display().to_string();
        let failed = |error: io::Error| Failure::io(format_args!("write {name}"), &error);
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let mut output = Self {
            buffer: Vec::new(),
            sink: Box::new(open(&target).map_err(failed)?),
            name: name.clone(),
        };
        let written = write(&mut output).and_then(|()| output.flush());
        drop(output);
        let unfinished = swap_unfinished(None);
        written?;
        unfinished.map_or(Ok(()), |path| {
            path.persist(target).map_err(|error| failed(error.error))
        })
    }

    pub(crate) fn line(&mut self, text: impl Display) -> Result<()> {
        // Writing to memory cannot fail.
        let _ = writeln!(self.buffer, "{text}");
        self.flush_if_full()
    }

    /// `buffer` must end in a whole line, unless the rest of that line follows at once.
    #[inline]
    pub(crate) fn flush_if_full(&mut self) -> Result<()> {
        if self.buffer.len() < FLUSH_BYTES {
            Ok(())
        } else {
            self.flush()
        }
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        let written = self
            .sink
            .write_all(&self.buffer)
            .and_then(|()| self.sink.flush());
        self.buffer.clear();
        written.map_err(|error| Failure::io(format_args!("write {}", self.name), &error))
    }
}

/// A new file beside `target`, with its permissions; or `target` itself, if it is a device or a pipe.
fn open(target: &Path) -> io::Result<File> {
    let existing = fs::metadata(target).ok();
    if existing
        .as_ref()
        .is_some_and(|existing| !existing.is_file())
    {
        return File::options().write(true).open(target);
    }
    let folder = target
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let (file, path) = tempfile::Builder::new()
        .prefix(".divisor-game")
        .make_in(folder, |path| File::create_new(path))?
        .into_parts();
    existing.map_or(Ok(()), |existing| {
        file.set_permissions(existing.permissions())
    })?;
    swap_unfinished(Some(path));
    Ok(file)
}
