//! The progress bar, which appears on a terminal once work has been silent for a while.

use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use divisor_game::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const QUIET_TIME: Duration = Duration::from_secs(1);

pub(super) struct Indicator {
    on_terminal: bool,
    quiet_since: Instant,
    bar: Option<ProgressBar>,
}

impl Indicator {
    pub(super) fn new() -> Self {
        Self {
            on_terminal: stderr().is_terminal(),
            quiet_since: Instant::now(),
            bar: None,
        }
    }

    pub(super) fn show(&mut self, progress: &Progress) {
        if !self.on_terminal || self.quiet_since.elapsed() <= QUIET_TIME {
            return;
        }
        let bar = self.bar.get_or_insert_with(ProgressBar::no_length);
        if bar.message() != progress.task || bar.length() != progress.total {
            let template = match progress.total {
                Some(_) => "{msg} {wide_bar} {human_pos}/{human_len}",
                None => "{spinner} {msg}",
            };
            let style = ProgressStyle::with_template(template);
            bar.set_style(style.expect("the template is well formed"));
            match progress.total {
                Some(total) => bar.set_length(total),
                None => bar.unset_length(),
            }
            bar.set_message(progress.task);
        }
        bar.set_position(progress.done);
    }

    pub(super) fn hide(&mut self) {
        if self.on_terminal {
            self.quiet_since = Instant::now();
        }
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
