//! Every example in the docs and in `--help` runs, and prints what the docs say.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and the lines up to the next are all that it prints.
//! A line of `...` stands for any lines, and `[..]` for the rest of one.

use std::fs;
use std::path::{Path, PathBuf};

use crate::shell::Shell;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match (expected, printed) {
        (["...", rest @ ..], _) => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        ([wanted, expected @ ..], [line, printed @ ..]) => {
            let same = wanted
                .strip_suffix("[..]")
                .map_or(line.trim_end() == *wanted, |start| line.starts_with(start));
            same && matches(expected, printed)
        }
        _ => expected.is_empty() && printed.is_empty(),
    }
}

/// Runs the commands of one page in one folder, and returns that.
fn run_page(name: &str) -> Shell {
    let (page, shell, mut wrong) = (
        fs::read_to_string(root().join(name)).unwrap(),
        Shell::new(),
        Vec::new(),
    );
    let blocks = page
        .split("```console")
        .skip(1)
        .map(|rest| rest.split_once("\n```").unwrap().0);
    let examples: Vec<&str> = blocks
        .flat_map(|block| block.split("\n$ ").skip(1))
        .collect();
    assert!(!examples.is_empty(), "{name} has no example");
    for example in examples {
        let lines: Vec<&str> = example.lines().collect();
        // The binary that Cargo would run is built already.
        let command = lines[0].replace("cargo run -q --release --", "divisor-game");
        let printed = shell.run(&format!("exec 2>&1; {command}")).stdout;
        if !matches(&lines[1..], &printed.lines().collect::<Vec<_>>()) {
            wrong.push(format!("$ {command}\n{printed}"));
        }
    }
    assert!(
        wrong.is_empty(),
        "{name} does not show what these print:\n{}",
        wrong.join("\n")
    );
    shell
}

#[test]
fn a_wrong_example_would_be_noticed() {
    assert!(matches(&["a", "...", "d[..]"], &["a", "b", "c", "de"]));
    assert!(
        !matches(&["a", "..."], &["b", "a"])
            && !matches(&["a"], &["a", "b"])
            && !matches(&["a", "b"], &["a"])
    );
}

#[test]
fn readme_and_its_picture() {
    let drawn = fs::read_to_string(run_page("README.md").file("ruler.svg")).unwrap();
    assert!(
        drawn == fs::read_to_string(root().join("docs/ruler.svg")).unwrap(),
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
fn rules() {
    run_page("docs/rules.md");
}

#[test]
fn recipes() {
    let (shell, page) = (
        run_page("docs/recipes.md"),
        fs::read_to_string(root().join("docs/recipes.md")).unwrap(),
    );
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
        examples
            .into_iter()
            .for_each(|example| drop(shell.output(example)));
    }
}
