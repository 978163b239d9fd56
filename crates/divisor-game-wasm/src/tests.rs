use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};

use crate::{Engine, Host};

fn ask(request: Value) -> Value {
    let mut engine = Engine::new(Host {
        milliseconds: || 0.0,
        show_progress: |_| {},
    });
    serde_json::from_str(&engine.ask(&request.to_string())).unwrap()
}

#[test]
fn a_verdict_says_what_it_rests_on() {
    let answer = &ask(json!({ "kind": "verdict", "heaps": "10^30 + 1" }))["answer"];
    assert_eq!(answer["first_player_wins"], false);
    assert_eq!(answer["basis"], "proved");
}

#[test]
fn an_error_has_its_place_in_utf16_units() {
    let reply = ask(json!({ "kind": "describe", "game": { "rule": "n − 1 if n ≥ k" } }));
    assert_eq!(reply["failure"]["kind"], "input");
    assert_eq!(reply["failure"]["place"]["start"], 13);
}

#[test]
fn a_match_is_replayed_from_its_lines() {
    let answer = &ask(json!({ "kind": "match", "heaps": "4", "lines": ["2"] }))["answer"];
    let kinds: Vec<&Value> = answer["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|event| &event["kind"])
        .collect();
    assert_eq!(
        kinds,
        ["started", "moved", "moved", "stuck", "blunder", "won"]
    );
    assert_eq!(answer["events"][5]["player"], "Bob");

    let undone = &ask(json!({ "kind": "match", "heaps": "4", "lines": ["2", "undo"] }))["answer"];
    assert_eq!(undone["position"], "4");
    assert_eq!(undone["moves"][1]["typed"], "2");
}

#[test]
fn each_row_of_the_table_has_its_lookups() {
    let answer = &ask(json!({ "kind": "working", "method": "dp", "heap": "9" }))["answer"];
    assert_eq!(answer["steps"][8]["looks_at"], json!([8, 6]));
    assert_eq!(answer["steps"][8]["wins"], false);
}

#[test]
fn work_without_end_meets_the_time_limit() {
    static SECONDS: AtomicU64 = AtomicU64::new(0);
    let milliseconds = || 1000.0 * SECONDS.fetch_add(1, Ordering::Relaxed) as f64;
    let mut engine = Engine::new(Host {
        milliseconds,
        show_progress: |_| {},
    });
    let request = json!({ "kind": "table", "of": "grundy", "to": "9", "game": { "rule": "0 for k in range(10 ** 30) if k % 7 == 9" } });
    let reply: Value = serde_json::from_str(&engine.ask(&request.to_string())).unwrap();
    assert_eq!(reply["failure"]["kind"], "limit", "{reply}");
}

#[test]
fn a_grid_has_no_value_where_the_condition_fails() {
    let game = json!({ "name": "wythoff", "condition": "a <= b" });
    let reply = ask(json!({ "kind": "grid", "of": "grundy", "to": "2", "game": game }));
    assert_eq!(
        reply["answer"]["values"],
        json!([[0, 1, 2], [null, 2, 0], [null, null, 1]])
    );
}

#[test]
fn a_board_is_given_only_if_it_can_show_every_move() {
    let board = |name: &str, heaps: &str, lines: &[&str]| {
        let reply = ask(
            json!({ "kind": "match", "game": { "name": name }, "heaps": heaps, "lines": lines }),
        );
        reply["answer"]
            .get("board")
            .expect("the match is played")
            .clone()
    };
    let played = board("wythoff", "(4, 6)", &["to 4 5"]);
    assert_eq!(played["trail"], json!([[4, 6], [4, 5], [1, 2]]));
    assert_eq!(played["targets"].as_array().unwrap().len(), 4);
    assert_eq!(
        board("wythoff", "4 6", &["to 4 5", "undo"])["trail"],
        json!([[4, 6]])
    );

    assert_eq!(board("wythoff", "4 60", &[]), Value::Null);
    assert_eq!(board("wythoff", "4 6 1 1", &[]), Value::Null);
    assert_eq!(board("cutting-game", "4 6", &[]), Value::Null);
}

#[test]
fn a_formula_for_heaps_is_not_confirmed_for_inputs_that_a_start_shifts() {
    let game = json!({ "rule": "n - 1", "start": "n -> n + 1" });
    let reply =
        ask(json!({ "kind": "check", "of": "outcome", "formula": "n % 2 == 1", "game": game }));
    assert!(reply["answer"]["basis"].is_null(), "{reply}");
}
