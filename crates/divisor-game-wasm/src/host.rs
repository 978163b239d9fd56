//! The page as a front end of the reports: its clock, its limits, and the names of its controls.

use std::sync::atomic::{AtomicU64, Ordering};

use divisor_game::{Budget, Progress};
use divisor_game_report::{Control, FrontEnd, Result};

/// A rule from a link is untrusted, so every piece of work ends after this long.
pub(crate) const TIME_LIMIT_SECONDS: u64 = 20;

/// A phone's browser may give a page little more than this.
const MEMORY_LIMIT: u64 = 256 << 20;

/// Progress is shown this often, in milliseconds.
const PROGRESS_INTERVAL: u64 = 100;

/// What the engine needs from the program around it.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    /// The time since any fixed moment.
    pub milliseconds: fn() -> f64,
    /// It is called now and then during long work.
    pub show_progress: fn(&Progress),
}

pub(crate) struct Page {
    host: Host,
    started: AtomicU64,
    last_shown: AtomicU64,
}

impl Page {
    pub(crate) fn new(host: Host) -> Self {
        Self {
            host,
            started: AtomicU64::new(0),
            last_shown: AtomicU64::new(0),
        }
    }

    pub(crate) fn budget(&'static self) -> Budget {
        Budget::default()
            .with_memory(MEMORY_LIMIT)
            .with_threads(1)
            .with_hook(|progress| self.keep_going(progress))
    }

    pub(crate) fn restart_clock(&self) {
        self.started.store(self.now(), Ordering::Relaxed);
        self.last_shown.store(self.now(), Ordering::Relaxed);
    }

    fn now(&self) -> u64 {
        (self.host.milliseconds)() as u64
    }

    fn keep_going(&self, progress: &Progress) -> bool {
        let now = self.now();
        if now >= self.last_shown.load(Ordering::Relaxed) + PROGRESS_INTERVAL {
            self.last_shown.store(now, Ordering::Relaxed);
            (self.host.show_progress)(progress);
        }
        !self.is_time_up()
    }
}

impl FrontEnd for Page {
    /// One question has one time limit, however many pieces of work it takes.
    fn timed(&self, work: &mut dyn FnMut()) -> Result<()> {
        work();
        Ok(())
    }

    fn is_time_up(&self) -> bool {
        self.now() > self.started.load(Ordering::Relaxed) + 1000 * TIME_LIMIT_SECONDS
    }

    fn name_of(&self, control: Control) -> &str {
        match control {
            Control::AllMoves => "the command-line tool's --all-moves",
            Control::LastHeap => "the command-line tool's --to",
            Control::Json => "the command-line tool's --json",
            Control::Explain => "the verdict",
            Control::Law => "the proof",
            Control::Plot => "the picture",
            Control::ValuesChart => "the picture of the values",
            Control::GridChart => "the grid",
        }
    }
}
