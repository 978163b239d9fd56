//! Every example in the docs and in `--help` runs, and prints what the docs say.
//!
//! Each `console` block is a transcript. In it, a line of `...` stands for any lines, and `[..]` for
//! any part of one.

use std::fs;
use std::path::{Path, PathBuf};

use snapbox::Data;

use crate::shell::Shell;
use crate::transcript::{Example, comparison, examples};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn page(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap()
}

/// Says how `printed` differs from what a page shows. Pages have no spaces at the ends of lines.
fn difference(printed: &str, shown: &str) -> Option<String> {
    let mut trimmed = String::new();
    for line in printed.lines() {
        trimmed += line.trim_end();
        trimmed += "\n";
    }
    let compared = comparison().try_eq(None, Data::text(trimmed), Data::text(shown));
    compared.err().map(|error| error.to_string())
}

/// Runs the commands of one page in one folder, and returns the shell that has that folder.
fn run_page(name: &str) -> Shell {
    let page = page(name);
    let examples: Vec<Example> = page
        .split("```console")
        .skip(1)
        .flat_map(|rest| examples(rest.split_once("\n```").unwrap().0))
        .collect();
    assert!(!examples.is_empty(), "{name} has no example");
    let shell = Shell::new();
    let mut differences = String::new();
    for example in examples {
        // The binary that Cargo would run is built already.
        let command = match example.command.strip_prefix("cargo run ") {
            Some(rest) => format!("divisor-game {}", rest.split_once("-- ").unwrap().1),
            None => example.command.to_owned(),
        };
        let printed = shell.run(&format!("exec 2>&1; {command}")).stdout;
        if let Some(difference) = difference(&printed, &example.output) {
            differences += &format!("$ {command}{difference}\n");
        }
    }
    assert!(differences.is_empty(), "{name} is wrong:\n{differences}");
    shell
}

#[test]
fn a_wrong_example_would_be_noticed() {
    assert_eq!(difference("a\nb\nc\nde\n", "a\n...\nd[..]\n"), None);
    assert!(difference("b\na\n", "a\n...\n").is_some());
    assert!(difference("a\nb\n", "a\n").is_some());
    assert!(difference("a\n", "a\nb\n").is_some());
}

#[test]
fn readme_and_its_picture() {
    let drawn = fs::read_to_string(run_page("README.md").file("ruler.svg")).unwrap();
    assert!(
        drawn == page("docs/ruler.svg"),
        "docs/ruler.svg is out of date"
    );
}

#[test]
fn lesson() {
    run_page("docs/divisor-game.md");
}

#[test]
fn commands() {
    run_page("docs/commands.md");
}

#[test]
fn checkpoints() {
    run_page("docs/checkpoints.md");
}

#[test]
fn rules() {
    run_page("docs/rules.md");
}

#[test]
fn recipes() {
    let shell = run_page("docs/recipes.md");
    let page = page("docs/recipes.md");
    let rows = page
        .lines()
        .skip_while(|line| !line.ends_with("| The rule |"))
        .skip(2)
        .take_while(|line| !line.is_empty());
    let rules: Vec<&str> = rows.map(|row| row.split('`').nth(1).unwrap()).collect();
    assert!(!rules.is_empty());
    for rule in rules {
        assert!(
            shell
                .output(&format!(
                    "divisor-game table --rule '{rule}' --to 200 --of outcome"
                ))
                .contains("true")
        );
    }
}

#[test]
fn programs() {
    run_page("docs/programs.md");
}

#[test]
fn proofs() {
    run_page("docs/proofs.md");
}

#[test]
fn every_help_opens_with_examples_that_work() {
    let shell = Shell::new();
    for command in [
        "",
        "solve",
        "explain",
        "compare",
        "table",
        "law",
        "check",
        "code",
        "play",
        "plot",
        "games",
        "completions",
    ] {
        let help = shell.output(&format!("divisor-game {command} --help"));
        let opening = help.split_once("Usage:").unwrap().0;
        let examples: Vec<&str> = opening
            .split_once("Examples:\n")
            .unwrap()
            .1
            .trim_end()
            .lines()
            .collect();
        assert!(examples.len() >= 2, "{help}");
        for example in examples {
            shell.output(example);
        }
    }
}
