//! What the path after `-o` stands for.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Linux gives up on a chain of links at this length too.
const MAX_LINKS: usize = 40;

pub(super) enum Destination {
    StandardOutput,
    /// A device, a pipe or a file that the caller holds open. It is written in place.
    Stream(Box<dyn Write>),
    /// An ordinary file to make or replace. The path is not a link.
    File(PathBuf),
}

impl Destination {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == "-" {
            return Ok(Self::StandardOutput);
        }
        // Links are followed one by one, since the last may dangle and any may name a descriptor.
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if is_descriptor(&path) {
                return Self::open_descriptor(&path);
            }
            match fs::read_link(&path) {
                Ok(target) => path = folder_of(&path).join(target),
                Err(_) => break,
            }
        }
        let metadata = match fs::metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::File(path)),
            metadata => metadata?,
        };
        // Renaming asks only the folder for permission, so the file itself is asked here.
        if metadata.is_file() && metadata.permissions().readonly() {
            return Err(read_only());
        }
        let file = File::options().write(true).open(&path)?;
        if metadata.is_file() {
            Ok(Self::File(path))
        } else {
            Ok(Self::Stream(Box::new(file)))
        }
    }

    fn open_descriptor(path: &Path) -> io::Result<Self> {
        if path.ends_with("1") {
            return Ok(Self::StandardOutput);
        }
        if path.ends_with("2") {
            return Ok(Self::Stream(Box::new(io::stderr())));
        }
        // The entry's own permissions tell how the descriptor was opened.
        if fs::symlink_metadata(path)?.permissions().readonly() {
            return Err(read_only());
        }
        let file = File::options().append(true).open(path)?;
        Ok(Self::Stream(Box::new(file)))
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Whether the path names one of this program's open descriptors, as `/dev/fd/3` does.
fn is_descriptor(path: &Path) -> bool {
    let Ok(folder) = fs::canonicalize(folder_of(path)) else {
        return false;
    };
    ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"]
        .into_iter()
        .any(|known| fs::canonicalize(known).is_ok_and(|known| known == folder))
}

fn read_only() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "it is read-only")
}
