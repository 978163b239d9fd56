//! The clock, signals and the progress bar, joined in the hook of the library's budget.
//!
//! Work normally stops by itself, when the hook tells it to. Two threads end the program when it
//! does not: it may be waiting for input, or be inside one step on a huge number.

pub(crate) mod busy;
mod milestone;
mod progress;
mod signals;

use std::process::{self, ExitCode};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use divisor_game::Budget;
use milestone::Milestone;
use progress::Indicator;

use crate::args::Limits;
use crate::failure::{Failure, Kind, Result};
use crate::output;

/// The time for one answer or move, unless `--time-limit` says otherwise.
const DEFAULT_SECONDS: f64 = 10.0;

/// How long work has to stop by itself, at the end of a row, after a signal.
const SIGNAL_GRACE: Duration = Duration::from_millis(250);

/// How long work has to stop by itself, and keep what it has found, after the time limit.
const DEADLINE_GRACE_SECONDS: f64 = 1.0;

/// The failure for a Ctrl-C that came as a key and not as a signal.
pub(crate) fn interrupt() -> Failure {
    signals::receive_interrupt();
    Failure::new(Kind::Interrupted, "")
}

pub(crate) struct Watch {
    pub(crate) budget: Budget,
    asked_seconds: Option<f64>,
    state: Arc<Mutex<State>>,
}

struct State {
    started: Instant,
    seconds: Option<f64>,
    indicator: Indicator,
    milestone: Milestone,
}

fn locked(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    pub(crate) fn start(limits: &Limits) -> Self {
        let state = Arc::new(Mutex::new(State {
            started: Instant::now(),
            seconds: limits.time_limit.or(Some(DEFAULT_SECONDS)),
            indicator: Indicator::new(),
            milestone: Milestone::Unwanted,
        }));
        // If the system has no thread to spare, signals keep their usual effect.
        if thread::Builder::new().spawn(enforce_signals).is_ok() {
            signals::catch();
        }
        let for_deadline = state.clone();
        let _ = thread::Builder::new().spawn(move || enforce_deadline(&for_deadline));
        let for_hook = state.clone();
        let budget = Budget::default()
            .with_memory(limits.max_memory)
            .with_threads(limits.threads.unwrap_or(0))
            .with_hook(move |progress| {
                let mut state = locked(&for_hook);
                state.indicator.show(progress);
                state.milestone.update(progress);
                state.check().is_ok()
            });
        Self {
            budget,
            asked_seconds: limits.time_limit,
            state,
        }
    }

    /// Work whose size the user has stated has no time limit, unless one was asked for.
    pub(crate) fn lift_default_limit(&self) {
        locked(&self.state).seconds = self.asked_seconds;
    }

    /// From now on, a limit's message says how far the table got.
    pub(crate) fn follow_table(&self, is_of_heaps: bool) {
        locked(&self.state).milestone = if is_of_heaps {
            Milestone::Heap(self.budget.clone())
        } else {
            Milestone::Count(None)
        };
    }

    pub(crate) fn seconds(&self) -> Option<f64> {
        locked(&self.state).seconds
    }

    /// Runs one answer or move, with the whole time limit to itself.
    pub(crate) fn timed<T>(&self, work: impl FnOnce() -> divisor_game::Result<T>) -> Result<T> {
        locked(&self.state).started = Instant::now();
        self.hide_progress();
        busy::restart();
        let result = work();
        // Work that ended at the limit may still have something to print.
        busy::restart();
        self.hide_progress();
        check_signals()?;
        Ok(result?)
    }

    /// Fails if it is time to stop. The command's own loops call it, as the hook does not see them.
    pub(crate) fn check(&self) -> Result<()> {
        locked(&self.state).check()
    }

    pub(crate) fn hide_progress(&self) {
        locked(&self.state).indicator.hide();
    }

    /// Ends the run: by the signal if one has arrived, or else with the result's message and code.
    pub(crate) fn finish(&self, result: Result<ExitCode>) -> ExitCode {
        // Without a limit, the deadline cannot add a second message to this one.
        let seconds = locked(&self.state).seconds.take();
        if let Some(signal) = signals::received() {
            signals::die_by(signal);
        }
        let how_far = locked(&self.state).milestone.in_words();
        result.unwrap_or_else(|failure| failure.show(seconds, how_far).into())
    }
}

impl State {
    fn check(&self) -> Result<()> {
        check_signals()?;
        let elapsed = self.started.elapsed().as_secs_f64();
        if self.seconds.is_some_and(|seconds| elapsed > seconds) {
            return Err(Failure::new(Kind::Stopped, ""));
        }
        Ok(())
    }
}

fn check_signals() -> Result<()> {
    match signals::received() {
        Some(_) => Err(Failure::new(Kind::Interrupted, "")),
        None => Ok(()),
    }
}

fn enforce_signals() {
    loop {
        thread::sleep(busy::SAMPLE_INTERVAL);
        if let Some(signal) = signals::received() {
            thread::sleep(SIGNAL_GRACE);
            output::abandon_file();
            signals::die_by(signal);
        }
    }
}

fn enforce_deadline(state: &Mutex<State>) {
    loop {
        thread::sleep(busy::SAMPLE_INTERVAL);
        // A note that waits for a slow reader holds this lock, so that wait is not sampled.
        drop(io::stderr().lock());
        let Some(busy_time) = busy::sample() else {
            continue;
        };
        let mut state = locked(state);
        let is_overdue = |seconds| busy_time.as_secs_f64() > seconds + DEADLINE_GRACE_SECONDS;
        if state.seconds.is_some_and(is_overdue) {
            state.indicator.hide();
            output::abandon_file();
            output::rescue_lines();
            let how_far = state.milestone.in_words();
            let code = Failure::new(Kind::Stopped, "").show(state.seconds, how_far);
            process::exit(code.into());
        }
    }
}
