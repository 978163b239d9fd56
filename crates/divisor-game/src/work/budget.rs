//! What the caller allows a piece of work: memory, threads, and a hook that can stop it.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::keeper::Keeper;
use super::memory::{Account, Reservation};
use crate::error::Result;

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
    memory: Arc<Account>,
    threads: usize,
    hook: Option<Arc<Hook>>,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
    keeper: Option<Arc<dyn Keeper>>,
    /// How many heaps the longest table has had.
    table_end: Arc<AtomicUsize>,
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
            memory: Account::new(4 << 30),
            threads: 0,
            hook: None,
            pool: Arc::default(),
            keeper: None,
            table_end: Arc::default(),
        }
    }
}

impl Budget {
    /// Limits the tables, sieves, searches and lists of all the work under this budget and its clones
    /// to `bytes` together. Work that cannot fit is refused before it starts, where its size can be
    /// foreseen.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self {
            memory: Account::new(bytes),
            ..self
        }
    }

    /// Uses at most this many threads, and never more than there are cores; 0 means every core.
    /// Results never depend on it.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads,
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

    /// The largest heap that a table of one heap has reached, under this budget or a clone of it. After a limit, it
    /// tells how far the work got.
    pub fn last_heap_reached(&self) -> Option<u64> {
        (self.table_end.load(Ordering::Relaxed) as u64).checked_sub(1)
    }

    pub(crate) fn record_table_end(&self, end: usize) {
        self.table_end.fetch_max(end, Ordering::Relaxed);
    }

    pub(crate) fn with_keeper(self, keeper: Arc<dyn Keeper>) -> Self {
        Self {
            keeper: Some(keeper),
            ..self
        }
    }

    pub(crate) fn keeper(&self) -> Option<&dyn Keeper> {
        self.keeper.as_deref()
    }

    /// The limit on all the memory together.
    pub(crate) fn memory(&self) -> u64 {
        self.memory.limit()
    }

    /// The part of the limit that nothing holds at the moment.
    pub(crate) fn free_memory(&self) -> u64 {
        self.memory.free()
    }

    /// A reservation of nothing yet, for data that will grow.
    pub(crate) fn reservation(&self) -> Reservation {
        Reservation::empty(&self.memory)
    }

    /// Charges `bytes` for as long as the result is kept.
    pub(crate) fn reserve(&self, bytes: u128, what: impl fmt::Display) -> Result<Reservation> {
        let mut reservation = self.reservation();
        reservation.resize(bytes, what)?;
        Ok(reservation)
    }

    /// Checks that `bytes` fit beside all that is reserved. This is enough only for data that is gone
    /// before anything else is allocated.
    #[inline]
    pub(crate) fn require_memory(&self, bytes: u128, what: impl fmt::Display) -> Result<()> {
        let free = self.memory.free();
        if bytes <= free.into() {
            Ok(())
        } else {
            Err(self.memory.refusal(bytes, free, what))
        }
    }

    /// The same memory and threads, for work that nothing may stop.
    pub(super) fn without_hook(&self) -> Self {
        Self {
            hook: None,
            ..self.clone()
        }
    }

    pub(crate) fn keep_going(&self, progress: &Progress) -> bool {
        self.hook.as_ref().is_none_or(|hook| hook(progress))
    }

    /// The pool starts on first use, so that small jobs never pay for it.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            // Threads beyond the cores would only wait for each other.
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            let threads = if self.threads == 0 {
                cores
            } else {
                self.threads.min(cores)
            };
            if threads == 1 {
                return None;
            }
            ThreadPoolBuilder::new().num_threads(threads).build().ok()
        };
        self.pool.get_or_init(start).as_ref()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("memory", &self.memory())
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
