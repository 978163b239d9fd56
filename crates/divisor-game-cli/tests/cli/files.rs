//! `-o` destroys nothing but the file that it replaces.

use crate::shell::Shell;

const TABLE: &str = "1 0\n2 1\n";

/// What a script prints, in which `table` writes [`TABLE`].
fn printed(script: &str) -> String {
    let table = r#"table() { divisor-game table --to 2 --format bfile "$@"; }"#;
    Shell::new().output(&format!("{table}; {script}"))
}

#[test]
fn an_open_descriptor_is_appended_to() {
    for command in [
        "table -o /dev/stdout >> log",
        "table -o /dev/stderr 2>> log",
        "table -o /dev/fd/1 >> log",
        "table -o /dev/fd/7 7>> log",
        "ln -s /dev/stdout link; table -o link >> log",
    ] {
        let log = printed(&format!("echo old > log; {command}; cat log"));
        assert_eq!(log, format!("old\n{TABLE}"), "{command}");
    }
    let log = printed("{ echo before; table -o /dev/stdout; echo after; } > log; cat log");
    assert_eq!(log, format!("before\n{TABLE}after\n"));
}

#[test]
fn pipes_and_devices_are_written_in_place() {
    let through_pipe = printed("mkfifo pipe; cat pipe & table -o pipe; wait; test -p pipe");
    assert_eq!(through_pipe, TABLE);
    assert_eq!(printed("table -o /dev/null; test -c /dev/null"), "");
}

#[test]
fn links_stay_links() {
    for setup in [
        "ln -s target link",
        "echo old > target; ln -s target link",
        "mkdir folder; ln -s ../target folder/inner; ln -s folder/inner link",
    ] {
        let script = format!("{setup}; table -o link; test -L link && cat target");
        assert_eq!(printed(&script), TABLE, "{setup}");
    }
    let circle = printed("ln -s link link; table -o link; echo $?; test -L link");
    assert_eq!(circle, "2\n");
}

#[test]
fn what_is_read_only_is_kept() {
    for command in ["chmod 444 f; table -o f", "table -o /dev/stdin < f"] {
        let script = format!("echo old > f; {command}; echo $?; ls -A; cat f");
        assert_eq!(printed(&script), "2\nf\nold\n", "{command}");
    }
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    let listing = printed("echo old > f; chmod 640 f; table -o f; ls -l f");
    assert!(listing.starts_with("-rw-r-----"), "{listing}");
}
