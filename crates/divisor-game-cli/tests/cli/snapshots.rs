//! All that each command prints, compared exactly with the transcripts in `tests/snapshots`.
//!
//! After a command come its standard output, its standard error with `! ` before each line, and its
//! exit code unless that is 0. To add a case, add its `$ ` line. To record what is printed now, run
//! `SNAPSHOTS=overwrite cargo test --test cli snapshots`, and read the difference.

use std::fs;
use std::path::Path;

use snapbox::Data;

use crate::shell::Shell;
use crate::transcript::{comparison, examples};

fn record(shell: &Shell, command: &str) -> String {
    let finished = shell.run(command);
    let mut record = format!("$ {command}\n{}", finished.stdout);
    if !record.ends_with('\n') {
        record += "[no line break]\n";
    }
    for line in finished.stderr.lines() {
        record += format!("! {line}").trim_end();
        record += "\n";
    }
    if finished.code != 0 {
        record += &format!("[exit {}]\n", finished.code);
    }
    record
}

fn replay(topic: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots");
    let path = folder.join(topic.replace('_', "-")).with_extension("txt");
    let transcript = fs::read_to_string(&path).unwrap();
    let shell = Shell::new();
    let records: Vec<String> = examples(&transcript)
        .iter()
        .map(|example| record(&shell, example.command))
        .collect();
    assert!(!records.is_empty(), "{topic} has no command");
    comparison()
        .action_env("SNAPSHOTS")
        .eq(records.join("\n"), Data::read_from(&path, None).raw());
}

macro_rules! topics {
    ($($topic:ident),* $(,)?) => {$(
        #[test]
        fn $topic() {
            replay(stringify!($topic));
        }
    )*};
}

topics![
    help,
    games,
    solve,
    solve_groups,
    solve_layouts,
    explain,
    explain_under_a_header,
    table,
    table_compare,
    checkpoints,
    law,
    check,
    code,
    play,
    play_under_a_header,
    plot,
    several_numbers_in_tables,
    errors_in_numbers,
    errors_in_flags,
    errors_in_rules,
    errors_at_limits,
];
