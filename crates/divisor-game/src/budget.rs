//! What the caller allows a piece of work: memory, threads, and a hook that can stop it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

type Hook = dyn Fn(&Progress) -> bool + Send + Sync;

/// The limits on a piece of work. The default is 4 GiB, every core, and no way to stop early.
///
/// The library has no clock, so a time limit is a hook:
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let deadline = Instant::now() + Duration::from_secs(10);
/// let budget = divisor_game::Budget::default().with_memory(1 << 30).with_hook(move |_| Instant::now() < deadline);
/// assert!(divisor_game::divisor::dp(1000, &budget)?.first_player_wins);
/// # Ok::<(), divisor_game::Error>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    memory: u64,
    threads: usize,
    hook: Option<Arc<Hook>>,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

/// How far the work has come, as the hook of a [`Budget`] sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// A few words for people on what is being done.
    pub task: &'static str,
    /// The steps of this task that are finished.
    pub done: u64,
    /// All the steps of this task, if they can be foreseen.
    pub total: Option<u64>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            memory: 4 << 30,
            threads: 0,
            hook: None,
            pool: Arc::default(),
        }
    }
}

impl Budget {
    /// More threads than this only cost memory.
    const MOST_THREADS: usize = 256;

    /// Limits tables, sieves, searches and lists to `bytes` each. Work that cannot fit is refused before it starts,
    /// where its size can be foreseen.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self {
            memory: bytes,
            ..self
        }
    }

    /// Uses at most this many threads; 0 means every core. Results never depend on it.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: threads.min(Self::MOST_THREADS),
            pool: Arc::default(),
            ..self
        }
    }

    /// Calls `keep_going` about once a millisecond, from any thread. When it returns false, the work ends with
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    #[must_use]
    pub fn with_hook(self, keep_going: impl Fn(&Progress) -> bool + Send + Sync + 'static) -> Self {
        Self {
            hook: Some(Arc::new(keep_going)),
            ..self
        }
    }

    pub(crate) fn memory(&self) -> u64 {
        self.memory
    }

    pub(crate) fn require_memory(&self, bytes: u128, what: impl fmt::Display) -> Result<()> {
        if bytes <= u128::from(self.memory) && bytes <= isize::MAX as u128 {
            return Ok(());
        }
        let (needed, limit) = (readable_bytes(bytes), readable_bytes(self.memory.into()));
        Err(Error::limit(format!(
            "{what} needs {needed} of memory, and the memory limit is {limit}"
        )))
    }

    pub(crate) fn keep_going(&self, progress: &Progress) -> bool {
        self.hook.as_ref().is_none_or(|hook| hook(progress))
    }

    /// The pool starts on first use, so that small jobs never pay for it.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            (self.threads != 1).then(|| {
                ThreadPoolBuilder::new()
                    .num_threads(self.threads)
                    .build()
                    .ok()
            })?
        };
        self.pool.get_or_init(start).as_ref()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

fn readable_bytes(bytes: u128) -> String {
    const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let unit = bytes.max(1).ilog(1024) as usize;
    match UNITS.get(unit) {
        Some(name) => format!(
            "{} {name}",
            (bytes as f64 / 1024f64.powi(unit as i32) * 10.0).round() / 10.0
        ),
        None => "over 1024 EiB".into(),
    }
}
