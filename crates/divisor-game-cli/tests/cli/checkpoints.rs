//! A long table survives being stopped, and its file is never misused.

use std::path::Path;
use std::process::Child;
use std::time::Duration;
use std::{fs, thread};

use crate::shell::Shell;

const ENDLESS: &str = "divisor-game table --game officers --to 1e8 --summary";

/// The number after the last `n = ` that follows `words`.
fn heap_after(words: &str, text: &str) -> u64 {
    let (_, rest) = text.rsplit_once(&format!("{words} n = ")).expect(text);
    let mut digits = rest.split(|c: char| !c.is_ascii_digit());
    digits.next().unwrap().parse().unwrap()
}

/// Starts an endless table, and waits until the file `saved` has some thousands of values.
fn start_saving(shell: &Shell) -> Child {
    let script = format!("exec {ENDLESS} --checkpoint saved");
    let mut child = shell.command(&script).spawn().unwrap();
    while fs::metadata(shell.file("saved")).map_or(0, |file| file.len()) < 5000 {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(5));
    }
    child
}

/// Holds a table that goes somewhat beyond the file `saved` against a fresh one. Returns the last heap that was saved.
fn assert_resumes(shell: &Shell) -> u64 {
    let notes = shell.run("divisor-game table --game officers --to 1 --checkpoint saved");
    let saved = heap_after("up to", &notes.stderr);
    let table = format!("divisor-game table --game officers --to {}", saved + 500);
    assert!(shell.output(&format!("{table} --checkpoint saved")) == shell.output(&table));
    saved
}

#[test]
fn a_time_limit_saves_all_that_it_says_was_reached() {
    let shell = Shell::new();
    let stopped = shell.run(&format!("{ENDLESS} --time-limit 0.2 --checkpoint saved"));
    assert_eq!(stopped.code, 3);
    let reached = heap_after("as far as", &stopped.stderr);
    assert_eq!(heap_after("up to", &stopped.stderr), reached);
    assert_eq!(assert_resumes(&shell), reached);
}

#[test]
fn a_file_in_use_is_refused_and_outlasts_a_signal() {
    for signal in ["KILL", "TERM"] {
        let shell = Shell::new();
        let mut child = start_saving(&shell);
        let second = shell.run("divisor-game table --game officers --to 9 --checkpoint saved");
        shell.output(&format!("kill -{signal} {}", child.id()));
        child.wait().unwrap();
        assert_eq!(second.code, 2);
        assert!(second.stderr.contains("in use by another run"));
        assert!(assert_resumes(&shell) > 1000);
    }
}

#[test]
fn a_failure_to_save_leaves_the_answer_and_is_an_error() {
    let shell = Shell::new();
    let table = "divisor-game table --game officers --to 20000 --summary";
    let full = shell.run(&format!(
        "trap '' XFSZ; ulimit -f 8; {table} --checkpoint saved"
    ));
    assert_eq!((full.code, full.stdout), (2, shell.output(table)));
    assert!(full.stderr.contains("cannot write saved"));
    assert!(assert_resumes(&shell) < 20_000);
}

#[test]
fn files_of_format_1_are_read_whole() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    for (name, flags) in [
        ("grundys-game", "--game grundys-game"),
        (
            "misere-squares",
            "--game subtract-a-square --misere --of outcome",
        ),
        ("nim", "--game nim"),
    ] {
        let shell = Shell::new();
        let sample = samples.join(name).with_extension("checkpoint");
        fs::copy(sample, shell.file("saved")).unwrap();
        let table = format!("divisor-game table {flags} --to 400");
        let resumed = shell.run(&format!("{table} --checkpoint saved"));
        assert_eq!(resumed.stderr, "note: saved has the values up to n = 300\n");
        assert_eq!(resumed.stdout, shell.output(&table));
    }
}
