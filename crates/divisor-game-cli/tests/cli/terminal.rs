//! On a real pseudo-terminal.

use rexpect::session::{PtySession, spawn_command};

use crate::shell::Shell;

/// Only a hang reaches this.
const PATIENCE_MS: u64 = 120_000;

/// Runs `command`, lets `drive` type, and checks its exit code and that the terminal's settings are as before.
fn on_terminal(command: &str, code: u8, drive: impl FnOnce(&mut PtySession)) {
    let shell = Shell::new();
    let script = format!(
        r#"trap : INT; old=$(stty -g); {command}; code=$?; [ "$old" = "$(stty -g)" ] && echo "kept $code.""#
    );
    let mut session = spawn_command(shell.command(&script), Some(PATIENCE_MS)).unwrap();
    drive(&mut session);
    let rest = session.exp_eof().unwrap();
    assert!(rest.contains(&format!("kept {code}.")), "{rest}");
}

fn press(session: &mut PtySession, after: &str, keys: &str) {
    session.exp_string(after).unwrap();
    session.send(keys).unwrap();
    session.flush().unwrap();
}

#[test]
fn ctrl_c_and_ctrl_d_leave_the_terminal_as_it_was() {
    for (key, code) in [("\x03", 130), ("\x04", 0)] {
        on_terminal("divisor-game play 12", code, |session| {
            press(session, "Alice at 12> ", key)
        });
    }
}

#[test]
fn lines_can_be_edited_and_recalled() {
    const BACKSPACE_THEN_ONE: &str = "7\x7f1\r";
    const ARROW_UP: &str = "\x1b[A\r";
    on_terminal("divisor-game play 4", 0, |session| {
        press(session, "Alice at 4> ", BACKSPACE_THEN_ONE);
        press(session, "Alice at 2> ", ARROW_UP);
        session.exp_string("Alice wins.").unwrap();
    });
}

#[test]
fn long_work_shows_progress_and_can_be_stopped() {
    on_terminal(
        "divisor-game table --rule 'n - 1' --to 1e15 --summary",
        130,
        |session| {
            press(session, "computing the table", "\x03");
        },
    );
}

#[test]
fn no_number_on_a_terminal_prints_help() {
    on_terminal("divisor-game", 0, |session| {
        drop(session.exp_string("Examples:").unwrap())
    });
}

#[test]
fn lines_typed_ahead_or_pasted_are_all_played() {
    const TYPED_AHEAD: &str = "1\r1\r1\r";
    const PASTED: &str = "\x1b[200~1\r1\r1\x1b[201~\r";
    for keys in [TYPED_AHEAD, PASTED] {
        on_terminal("divisor-game play 4 --opponent human", 0, |session| {
            press(session, "Alice at 4> ", keys);
            session.exp_string("Alice wins.").unwrap();
        });
    }
}
