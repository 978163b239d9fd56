use divisor_game::{Game, LawSearch, Quantity};
use divisor_game_report::LawReport;
use serde_json::json;

use crate::front_end::{PLAIN, rule, session};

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
fn a_long_claimed_value_is_shortened_in_text() {
    let game = Game::default();
    let session = session(&game);
    let search = LawSearch::new(&game, Quantity::Grundy).to(10);
    let report = LawReport::check(&session, search, Quantity::Grundy, "n + 10**100").unwrap();
    assert!(report.law().is_none());
    let text = report.text(&session).render(PLAIN);
    assert!(
        text.contains("gives a number of about 101 digits"),
        "{text}"
    );
}
