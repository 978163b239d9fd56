//! What programs rely on: exit codes, JSON fields, formats, and files that survive a failure.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use serde_json::{Value, json};
use signal_hook::consts::SIGINT;

use crate::shell::Shell;

fn object(script: &str) -> Value {
    serde_json::from_str(&Shell::new().run(script).stdout).unwrap()
}

#[test]
fn with_no_law_the_summary_stays_short() {
    let found = object(
        "divisor-game law --rule 'n - k for k in range(1, n // 3 + 1)' --of grundy --to 6000 --json",
    );
    let summary = &found["summary"];
    assert_eq!(
        (&summary["distinct_values"], &summary["largest_value"]),
        (&json!(2001), &json!(2000))
    );
    assert_eq!(summary["values"].as_array().unwrap().len(), 1000);
}

#[test]
fn each_exit_code_comes_with_its_cause() {
    let shell = Shell::new();
    for (arguments, code, cause) in [
        ("7", 0, ""),
        ("check 'n % 3 == 0'", 1, ""),
        ("law --game subtract-a-square --of grundy --to 2000", 1, ""),
        ("-3", 2, "negative"),
        ("2.5", 2, "whole"),
        ("--game kales 3", 2, "kayles"),
        ("--game 0.78 3", 2, "8"),
        ("--rule 'n ^ 2' 3", 2, "xor"),
        ("--rule 'n - spf(n)' 3", 2, "spf(1)"),
        ("--rule-file missing.rule 3", 2, "missing.rule"),
        ("table --to 5 -o no/such/folder", 2, "no/such/folder"),
        ("--method recursive 1000", 3, "parity"),
        ("table --to 1e12", 3, "memory"),
        (
            "--game subtract-a-square 1e18 --time-limit 0.05",
            3,
            "--time-limit",
        ),
        ("10^10^10", 3, "digits"),
    ] {
        let finished = shell.run(&format!("divisor-game {arguments}"));
        assert_eq!(finished.code, code, "{arguments}: {}", finished.stderr);
        assert!(
            finished.stderr.contains(cause) && (code < 2) == finished.stderr.is_empty(),
            "{}",
            finished.stderr
        );
    }
}

#[test]
fn answers_above_a_bad_line_stay_printed() {
    let finished = Shell::new().run(r"printf '2\n3\nseven\n4\n' | divisor-game");
    assert_eq!(
        (finished.code, finished.stdout.as_str()),
        (2, "true\nfalse\n")
    );
    assert!(
        finished.stderr.contains("line 3") && finished.stderr.contains("seven"),
        "{}",
        finished.stderr
    );
}

#[test]
fn a_line_is_answered_before_the_input_ends() {
    let shell = Shell::new();
    let mut child = shell
        .command("divisor-game")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for (heap, answer) in [(10, "true"), (11, "false")] {
        writeln!(input, "{heap}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn files_from_windows_read_like_clean_ones() {
    let shell = Shell::new();
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    fs::write(
        shell.file("numbers"),
        utf16("heap\r\n7\r\n\r\n8 # lost\r\n9"),
    )
    .unwrap();
    fs::write(
        shell.file("rule"),
        utf16("# up to three\r\nn - 1\r\nn - k for k in [2, 3]\r\n"),
    )
    .unwrap();
    assert_eq!(
        shell.output("divisor-game --rule-file rule < numbers"),
        "true\nfalse\ntrue\n"
    );
}

#[test]
fn json_keeps_large_numbers_as_text() {
    let explained = object("divisor-game explain 2^60 --json");
    assert_eq!(
        (&explained["heaps"], &explained["grundy"]),
        (&json!(["1152921504606846976"]), &json!("60"))
    );
    let only = json!([{"heap": "1152921504606846976", "leaves": ["1152921504606846975"], "copies": ["1"]}]);
    assert_eq!(
        (&explained["winning_moves"], &explained["moves_complete"]),
        (&only, &json!(true))
    );
    assert_eq!(
        object("divisor-game check 'n % 2 == 0 and n != 290' --json")["counterexample"],
        "290"
    );
}

#[test]
fn a_summary_is_one_json_object_however_many_values() {
    let summary = object("divisor-game table --game nim --to 9000 --summary --json");
    assert_eq!(summary["values"].as_array().unwrap().len(), 9000);
    assert_eq!(
        summary["values"][8999],
        json!({"value": 9000, "count": 1, "first": 9000})
    );
    let no_law = object("divisor-game law --game subtract-a-square --to 2000 --json");
    assert_eq!(
        (&no_law["formula"], &no_law["summary"]["values"][0]["value"]),
        (&Value::Null, &json!(false))
    );
}

#[test]
fn a_failed_table_leaves_the_old_file_and_no_other() {
    let shell = Shell::new();
    fs::write(shell.file("values"), "old").unwrap();
    assert_eq!(
        shell
            .run("divisor-game table --rule 'n - 1; n if n == 50000' --to 1e5 -o values")
            .code,
        2
    );
    assert_eq!(shell.output("ls -A; cat values"), "values\nold");
    assert_eq!(
        shell.output("divisor-game table --to 2 --format bfile -o values; cat values"),
        "1 0\n2 1\n"
    );
}

#[test]
fn a_closed_pipe_is_quiet() {
    let finished =
        Shell::new().run("divisor-game table --rule 'n - 1' --to 1e15 --format csv | head -2");
    assert_eq!(
        (finished.stdout.as_str(), finished.stderr.as_str()),
        ("n,grundy\n1,1\n", "")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let finished = Shell::new().run("divisor-game table --to 10 > /dev/full");
    assert!(
        finished.code == 2 && finished.stderr.contains("space"),
        "{}",
        finished.stderr
    );
}

#[test]
fn ctrl_c_leaves_whole_rows() {
    let shell = Shell::new();
    let mut table =
        shell.command("exec divisor-game table --rule 'n - 1' --to 1e15 --format bfile");
    let mut child = table.stdout(Stdio::piped()).spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap());
    rows.fill_buf().unwrap();
    let interrupter = shell
        .command(&format!("kill -INT {}", child.id()))
        .spawn()
        .unwrap();
    let text = std::io::read_to_string(rows).unwrap();
    assert!(interrupter.wait_with_output().unwrap().status.success());
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
    let count = text.lines().count();
    assert!(text.ends_with(&format!("{count} {}\n", count % 2)));
}

#[test]
fn completions_know_the_games() {
    let shell = Shell::new();
    for name in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            shell
                .output(&format!("divisor-game completions {name}"))
                .contains("dawsons-kayles"),
            "{name}"
        );
    }
}

#[test]
fn bash_completes_after_a_command() {
    let shell = Shell::new();
    for (typed, wanted) in [
        ("table --game kay", "kayles\n"),
        ("law --json --mis", "--misere\n"),
    ] {
        let script = format!(
            r#"eval "$(divisor-game completions bash)"; COMP_WORDS=(divisor-game {typed}); COMP_CWORD=3
            _divisor__game divisor-game "${{COMP_WORDS[3]}}" "${{COMP_WORDS[2]}}"; echo "${{COMPREPLY[@]}}""#
        );
        assert_eq!(shell.output(&format!("bash -c '{script}'")), wanted);
    }
}
