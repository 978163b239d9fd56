//! A shell in an empty folder, with the binary on its path.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Once};

use signal_hook::consts::{SIGHUP, SIGINT};
use tempfile::TempDir;

pub(crate) struct Shell(TempDir);

pub(crate) struct Finished {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Shell {
    pub(crate) fn new() -> Self {
        static SIGNALS: Once = Once::new();
        SIGNALS.call_once(stop_ignoring_signals);
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn command(&self, script: &str) -> Command {
        let folder = Path::new(env!("CARGO_BIN_EXE_divisor-game"))
            .parent()
            .unwrap();
        let mut command = Command::new("sh");
        command
            .args(["-c", script])
            .current_dir(self.0.path())
            .env("NO_COLOR", "1")
            .env("TERM", "xterm")
            .env_remove("COLUMNS");
        command.env(
            "PATH",
            format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()),
        );
        command
    }

    pub(crate) fn run(&self, script: &str) -> Finished {
        let output = self.command(script).stdin(Stdio::null()).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Finished {
            code: output.status.code().unwrap(),
            stdout,
            stderr,
        }
    }

    /// What a script prints, which must succeed.
    pub(crate) fn output(&self, script: &str) -> String {
        let finished = self.run(script);
        assert_eq!(finished.code, 0, "{script}\n{}", finished.stderr);
        finished.stdout
    }
}

/// Tests that run in the background, or under `nohup`, start with these signals ignored. A child would
/// inherit that and could not be stopped, but it does not inherit a handler.
fn stop_ignoring_signals() {
    for signal in [SIGINT, SIGHUP] {
        signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
    }
}
