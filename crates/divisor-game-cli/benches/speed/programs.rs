//! The C++ that `code` writes, beside C++ that was written by hand. This part needs `g++`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::PRODUCT;

pub(crate) struct Contest {
    pub(crate) work: &'static str,
    /// The number of inputs for a law, and the last heap for a table.
    pub(crate) size: u64,
    pub(crate) inputs: usize,
    /// The hand-written program must be right up to this number too.
    pub(crate) largest_input: u64,
    flags: &'static [&'static str],
    by_hand: &'static str,
}

pub(crate) const CONTESTS: [Contest; 2] = [
    Contest {
        work: "C++ program of a law",
        size: 1_000_000,
        inputs: 1_000_000,
        largest_input: 1_000_000_000_000_000_000,
        flags: &["--game", "deleting-divisors", "--method", "law"],
        by_hand: "deleting_divisors.cpp",
    },
    Contest {
        work: "C++ program of a table",
        size: 1_000_000,
        inputs: 10_000,
        largest_input: 1_000_000,
        flags: &["--game", "subtract-a-square", "--method", "dp"],
        by_hand: "subtract_a_square.cpp",
    },
];

impl Contest {
    pub(crate) fn build_generated(&self, folder: &Path) -> PathBuf {
        let source = folder.join("generated.cpp");
        run(Command::new(PRODUCT)
            .args(["code", "--to", &self.largest_input.to_string()])
            .args(self.flags)
            .arg("-o")
            .arg(&source));
        build(&source, folder.join("generated"))
    }

    pub(crate) fn build_by_hand(&self, folder: &Path) -> PathBuf {
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/speed/by_hand");
        build(&sources.join(self.by_hand), folder.join("by_hand"))
    }
}

fn build(source: &Path, binary: PathBuf) -> PathBuf {
    run(Command::new("g++")
        .args(["-std=c++17", "-O2", "-Wall", "-Wextra", "-Werror"])
        .arg(source)
        .arg("-o")
        .arg(&binary));
    binary
}

fn run(command: &mut Command) {
    let status = command
        .status()
        .unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    assert!(status.success(), "{command:?} failed");
}
