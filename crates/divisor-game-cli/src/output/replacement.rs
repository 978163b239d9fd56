//! A file is written under a hidden name beside its target, and renamed once it is complete.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::destination::folder_of;

/// The hidden file, where the threads that end the program can reach it. Dropping it deletes the file.
static UNFINISHED: Mutex<Option<TempPath>> = Mutex::new(None);

fn unfinished() -> MutexGuard<'static, Option<TempPath>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes the hidden file of a run that is about to be ended. No other can be begun or completed.
pub(crate) fn abandon_file() {
    let mut slot = unfinished();
    *slot = None;
    std::mem::forget(slot);
}

/// Dropping this before it is complete deletes the hidden file, and leaves the target as it was.
pub(super) struct Replacement {
    target: PathBuf,
}

impl Replacement {
    pub(super) fn begin(target: PathBuf) -> io::Result<(Self, File)> {
        // The lock comes first, so that the file never exists without being in the slot.
        let mut slot = unfinished();
        let (file, path) = tempfile::Builder::new()
            .prefix(".divisor-game")
            .make_in(folder_of(&target), |path| File::create_new(path))?
            .into_parts();
        if let Ok(old) = fs::metadata(&target) {
            copy_access(&old, &file)?;
        }
        *slot = Some(path);
        Ok((Self { target }, file))
    }

    pub(super) fn complete(self) -> io::Result<()> {
        let mut slot = unfinished();
        let path = slot.take().expect("a replacement has its hidden file");
        path.persist(&self.target).map_err(|failed| failed.error)
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        *unfinished() = None;
    }
}

fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but any member may keep its group.
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    new.set_permissions(old.permissions())
}
