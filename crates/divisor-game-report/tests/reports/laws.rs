use std::sync::atomic::{AtomicU32, Ordering};

use divisor_game::{Budget, Game, LawSearch, Quantity};
use divisor_game_report::LawReport;
use serde_json::json;

use crate::front_end::{PLAIN, rule, session, session_within};

#[test]
fn a_law_has_its_period_among_its_fields() {
    let game = rule("n - 1; n - 2");
    let search = LawSearch::new(&game, Quantity::Grundy).to(1000);
    let report = LawReport::find(&session(&game), search, Quantity::Grundy).unwrap();
    let object = json!(report.json());
    assert_eq!(object["formula"], "n % 3");
    assert_eq!(object["basis"], "proved");
    assert_eq!(object["period"], 3);
    assert_eq!(object.get("holds"), None);
    assert_eq!(object.get("stopped_early"), None);
}

#[test]
fn a_long_claimed_value_is_whole_in_json_and_shortened_in_text() {
    let game = Game::default();
    let session = session(&game);
    let search = LawSearch::new(&game, Quantity::Grundy).to(10);
    let report = LawReport::check(&session, search, Quantity::Grundy, "n + 10**100").unwrap();
    assert!(report.law().is_none());
    assert_eq!(json!(report.json())["claimed"], format!("1{:0100}", 1));
    let text = report.text(&session).render(PLAIN);
    assert!(
        text.contains("gives a number of about 101 digits"),
        "{text}"
    );
}

#[test]
fn a_search_that_is_stopped_says_so() {
    let game = Game::named("subtract-a-square").unwrap();
    let looks = AtomicU32::new(0);
    let budget = Budget::default()
        .with_threads(1)
        .with_hook(move |_| looks.fetch_add(1, Ordering::Relaxed) < 200);
    let session = session_within(&game, &budget);
    let search = LawSearch::new(&game, Quantity::Grundy).to(100_000_000);
    let report = LawReport::find(&session, search, Quantity::Grundy).unwrap();
    assert!(report.law().is_none() && report.stopped_early());
    assert_eq!(json!(report.json())["stopped_early"], true);
    assert!(
        report
            .text(&session)
            .render(PLAIN)
            .contains("stopped early")
    );
}

#[test]
fn an_automaton_is_shown_as_a_table() {
    let game = rule("n - 1; n // 2");
    let session = session(&game);
    let search = LawSearch::new(&game, Quantity::Outcome).to(1000);
    let claim = "automaton(n, 2, [1, 2, 0, 3, 2, 2, 3, 3]) == 2";
    let report = LawReport::check(&session, search, Quantity::Outcome, claim).unwrap();
    let text = report.text(&session).render(PLAIN);
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("state on 0 on 1 0 1 2 1 0 3 2 2 2 3 3 3"),
        "{text}"
    );
}
