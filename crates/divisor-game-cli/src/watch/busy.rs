//! How long the program has been at work on one thing, not counting its waits for input and output.
//!
//! The time is counted in samples that another thread takes. A suspended program takes none, so a
//! pause by Ctrl-Z does not count either.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

pub(super) const SAMPLE_INTERVAL: Duration = Duration::from_millis(50);

static SAMPLES: AtomicU32 = AtomicU32::new(0);
static WAITING: AtomicBool = AtomicBool::new(false);

/// Runs a read that may wait for a person or a pipe. What it brings is new work.
pub(crate) fn reading<T>(read: impl FnOnce() -> T) -> T {
    let result = writing(read);
    restart();
    result
}

/// Runs a write that may wait for a slow reader. The same work goes on after it.
pub(crate) fn writing<T>(write: impl FnOnce() -> T) -> T {
    let was_waiting = WAITING.swap(true, Ordering::Relaxed);
    let result = write();
    WAITING.store(was_waiting, Ordering::Relaxed);
    result
}

pub(super) fn restart() {
    SAMPLES.store(0, Ordering::Relaxed);
}

/// Counts one more interval and returns the time so far, unless the program is waiting.
pub(super) fn sample() -> Option<Duration> {
    if WAITING.load(Ordering::Relaxed) {
        return None;
    }
    let earlier = SAMPLES.fetch_add(1, Ordering::Relaxed);
    Some(SAMPLE_INTERVAL * earlier)
}
