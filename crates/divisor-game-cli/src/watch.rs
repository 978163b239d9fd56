//! The clock, Ctrl-C and the progress bar, joined in the hook of the library's budget.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use divisor_game::{Budget, Progress};
use indicatif::{ProgressBar, ProgressStyle};

use crate::args::Limits;
use crate::failure::{Failure, Kind, Result};

pub(crate) const INTERRUPTED_CODE: u8 = 130;

/// For one answer or move, unless `--time-limit` says otherwise.
const DEFAULT_SECONDS: f64 = 10.0;

const QUIET_TIME: Duration = Duration::from_secs(1);

/// How long work has to stop by itself after Ctrl-C. What takes longer is waiting for input, or inside one huge
/// multiplication, and has no half-written row.
const GRACE: Duration = Duration::from_millis(250);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// For a Ctrl-C that came as a key and not as a signal.
pub(crate) fn interrupt() -> Failure {
    INTERRUPTED.store(true, Ordering::Relaxed);
    Failure::new(Kind::Stopped, "")
}

pub(crate) struct Watch {
    pub(crate) budget: Budget,
    asked_seconds: Option<f64>,
    state: Arc<Mutex<State>>,
}

struct State {
    started: Instant,
    seconds: Option<f64>,
    /// Since when nothing has been shown, if progress is to be shown at all.
    quiet_since: Option<Instant>,
    bar: Option<ProgressBar>,
}

fn locked(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    pub(crate) fn start(limits: &Limits) -> Self {
        // Without a handler, Ctrl-C still ends the program.
        let _ = ctrlc::set_handler(|| {
            INTERRUPTED.store(true, Ordering::Relaxed);
            std::thread::sleep(GRACE);
            crate::output::discard_unfinished_file();
            std::process::exit(INTERRUPTED_CODE.into());
        });
        let (started, seconds) = (Instant::now(), limits.time_limit.or(Some(DEFAULT_SECONDS)));
        let quiet_since = std::io::stderr().is_terminal().then_some(started);
        let state = Arc::new(Mutex::new(State {
            started,
            seconds,
            quiet_since,
            bar: None,
        }));
        let shared = state.clone();
        let budget = Budget::default()
            .with_memory(limits.max_memory)
            .with_threads(limits.threads.unwrap_or(0))
            .with_hook(move |progress| locked(&shared).keep_going(progress));
        Self {
            budget,
            asked_seconds: limits.time_limit,
            state,
        }
    }

    /// For work whose size the user has stated.
    pub(crate) fn lift_default_limit(&self) {
        locked(&self.state).seconds = self.asked_seconds;
    }

    pub(crate) fn seconds(&self) -> Option<f64> {
        locked(&self.state).seconds
    }

    /// Runs one answer or move, with the whole time limit to itself.
    pub(crate) fn timed<T>(&self, work: impl FnOnce() -> divisor_game::Result<T>) -> Result<T> {
        locked(&self.state).started = Instant::now();
        self.hide_progress();
        let result = work();
        self.hide_progress();
        if is_interrupted() {
            Err(Failure::new(Kind::Stopped, ""))
        } else {
            Ok(result?)
        }
    }

    /// For loops of the command's own, which the library's hook does not see.
    pub(crate) fn check(&self) -> Result<()> {
        if locked(&self.state).is_over() {
            Err(Failure::new(Kind::Stopped, ""))
        } else {
            Ok(())
        }
    }

    pub(crate) fn hide_progress(&self) {
        let mut state = locked(&self.state);
        state.quiet_since = state.quiet_since.map(|_| Instant::now());
        if let Some(bar) = state.bar.take() {
            bar.finish_and_clear();
        }
    }
}

impl State {
    fn is_over(&self) -> bool {
        is_interrupted()
            || self
                .seconds
                .is_some_and(|seconds| self.started.elapsed().as_secs_f64() > seconds)
    }

    fn keep_going(&mut self, progress: &Progress) -> bool {
        if self
            .quiet_since
            .is_some_and(|since| since.elapsed() > QUIET_TIME)
        {
            let bar = self.bar.get_or_insert_with(ProgressBar::no_length);
            if bar.message() != progress.task || bar.length() != progress.total {
                let template = progress.total.map_or(
                    "{spinner} {msg}",
                    |_| "{msg} {wide_bar} {human_pos}/{human_len}",
                );
                bar.set_style(
                    ProgressStyle::with_template(template).expect("the template is well formed"),
                );
                match progress.total {
                    Some(total) => bar.set_length(total),
                    None => bar.unset_length(),
                }
                bar.set_message(progress.task);
            }
            bar.set_position(progress.done);
        }
        !self.is_over()
    }
}
