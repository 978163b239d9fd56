//! Signals and limits end a run cleanly, and nothing else ends it.

use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::Duration;
use std::{fs, thread};

use fastrand::Rng;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::shell::Shell;

const ENDLESS_TABLE: &str = "exec divisor-game table --rule 'n - 1' --to 1e15 --summary -o f";

/// Starts a script that replaces the file `f`, and waits until its hidden file is there.
fn start_writing(shell: &Shell, script: &str) -> Child {
    fs::write(shell.file("f"), "old").unwrap();
    let mut child = shell.command(script).spawn().unwrap();
    while fs::read_dir(shell.file(".")).unwrap().count() < 2 {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_kills_the_program_and_leaves_only_the_old_file() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        if is_ignored(signal) {
            continue;
        }
        let shell = Shell::new();
        let mut child = start_writing(&shell, ENDLESS_TABLE);
        shell.output(&format!("kill -{signal} {}", child.id()));
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(shell.output("ls -A; cat f"), "f\nold");
    }
}

/// Tests that run in the background or under `nohup` pass an ignored signal on to their children.
fn is_ignored(signal: i32) -> bool {
    let mut probe = Shell::new().command(&format!("kill -{signal} $$"));
    probe.current_dir("/").status().unwrap().success()
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_stays_ignored() {
    let shell = Shell::new();
    let script = format!("trap '' HUP INT; {ENDLESS_TABLE} --time-limit 0.5 2> /dev/null");
    let mut child = start_writing(&shell, &script);
    shell.run(&format!("kill -HUP {0}; kill -INT {0}", child.id()));
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_step_that_cannot_be_interrupted_ends_at_the_limit_and_earlier_answers_stay() {
    // Writing these in decimal takes a minute, and each line of JSON is made before it is printed.
    let huge = "2^33000000 ".repeat(20);
    let finished = Shell::new().run(&format!(
        "printf '1 2\\n{huge}\\n' | divisor-game --sum --json --game nim --time-limit 0.2"
    ));
    assert_eq!(finished.code, 3, "{}", finished.stderr);
    assert!(finished.stderr.contains("the time limit of 0.2 s"));
    assert_eq!(finished.stdout.lines().count(), 1);
    assert!(finished.stdout.ends_with("}\n"));
}

#[test]
fn waiting_is_not_work() {
    let scripts = [
        "{ sleep 2; echo 2; } | divisor-game --time-limit 0.1",
        "{ sleep 2; echo 1; } | divisor-game play 2 --time-limit 0.2",
        "{ sleep 2; echo 'n - 1'; } | divisor-game 3 --rule-file /dev/stdin --time-limit 0.2",
        "yes 2 | head -n 99999 | divisor-game --time-limit 0.1 | { sleep 2; cat; }",
    ];
    thread::scope(|scope| {
        for script in scripts {
            scope.spawn(move || assert_eq!(Shell::new().run(script).stderr, "", "{script}"));
        }
    });
}

#[test]
fn a_tiny_memory_limit_ends_every_command_cleanly() {
    let commands = [
        "solve N",
        "solve --sum N 7 12",
        "solve --misere --sum 9 12",
        "explain N",
        "explain N 5 --json",
        "table --to N",
        "table --to N --of remoteness --summary",
        "law --to N",
        "law --of grundy --to N --json",
        "check 'n % 2 == 0' --to N",
        "play N --second",
        "plot --to N",
        "plot --to N --kind grid",
        "plot --to 20 --kind moves",
    ];
    let games = [
        "divisor",
        "nim",
        "kayles",
        "grundys-game",
        "equal-towers",
        "subtract-a-square",
        "subtract-a-prime",
        "subtract-a-digit",
        "take-up-to-half",
    ];
    let shell = Shell::new();
    let mut rng = Rng::with_seed(9);
    let mut refusals = 0;
    for command in commands.repeat(6) {
        let command = command.replace('N', &rng.u32(2..3000).to_string());
        let game = rng.choice(games).unwrap();
        let bytes = 1 << rng.u8(..17);
        let script =
            format!("divisor-game {command} --game {game} --max-memory {bytes} --time-limit 1");
        let finished = shell.run(&script);
        assert!(
            matches!(finished.code, 0 | 1 | 3),
            "{script}\n{}",
            finished.stderr
        );
        if finished.stderr.contains("--max-memory") {
            refusals += 1;
        }
    }
    assert!(refusals >= 10, "{refusals}");
    for bytes in [1, 100, 10_000] {
        shell.output(&format!("divisor-game compare 40 --max-memory {bytes}"));
    }
}
