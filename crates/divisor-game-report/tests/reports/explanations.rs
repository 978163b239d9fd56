use divisor_game::{Game, Number};
use divisor_game_report::{Block, Cell, Document, Explanation, Length, Style};
use serde_json::json;

use crate::front_end::{PLAIN, rule, session};

fn numbers(heaps: &[u64]) -> Vec<Number> {
    heaps.iter().map(|&heap| heap.into()).collect()
}

fn verdict(game: &Game, heaps: &[u64]) -> Document {
    let mut session = session(game);
    let explanation = Explanation::new(&mut session, &numbers(heaps), Length::Shortened).unwrap();
    explanation.verdict(&mut session).unwrap()
}

fn first_sentence(game: &Game, heaps: &[u64]) -> String {
    match verdict(game, heaps).blocks.remove(0) {
        Block::Paragraph(text) => text,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_json_has_the_value_and_the_winning_moves() {
    let mut session = session(&Game::named("nim").unwrap());
    let explanation = Explanation::new(&mut session, &numbers(&[5, 3]), Length::Whole).unwrap();
    let object = json!(explanation.json(&mut session, None).unwrap());
    assert_eq!(object["heaps"], json!(["5", "3"]));
    assert_eq!(object["grundy"], "6");
    assert_eq!(
        object["winning_moves"],
        json!([{"heap": "5", "leaves": ["3"], "copies": ["1"]}])
    );
    assert_eq!(object["moves_complete"], true);
}

#[test]
fn a_game_is_kept_as_rows_of_moves() {
    let mut session = session(&Game::default());
    let explanation = Explanation::new(&mut session, &numbers(&[4]), Length::Shortened).unwrap();
    let document = explanation.played_out(&mut session).unwrap();
    let [Block::Gap, Block::Table { rows, .. }] = document.blocks.as_slice() else {
        panic!("{document:?}");
    };
    assert_eq!(rows.len(), 4);
    let Cell::Moves { moves, complete } = &rows[0][2] else {
        panic!("{rows:?}");
    };
    let typed: Vec<&str> = moves.iter().map(|made| made.typed.as_str()).collect();
    assert_eq!(typed, ["1", "2"]);
    assert!(complete);
}

#[test]
fn a_long_game_is_cut_by_turns_and_names_the_front_ends_control() {
    let mut session = session(&rule("n - 1"));
    let explanation = Explanation::new(&mut session, &numbers(&[99]), Length::Shortened).unwrap();
    let text = explanation.played_out(&mut session).unwrap().render(PLAIN);
    assert!(
        text.ends_with("after these 40 turns; the button plays on.\n"),
        "{text}"
    );
}

#[test]
fn how_a_rule_is_spelt_does_not_change_how_its_moves_are_named() {
    for text in [
        "n - k for k in [1, 2]",
        "# one or two\nn - k for k in [1, 2]",
        "(n - k) for k in [1, 2]",
    ] {
        assert_eq!(
            first_sentence(&rule(text), &[4]),
            "Alice wins 4 by taking 1."
        );
    }
}

#[test]
fn no_move_is_said_only_where_there_is_none() {
    assert_eq!(
        first_sentence(&Game::default().misere(), &[1]),
        "Alice wins 1, since she has no move."
    );
    let nim = rule("abs(k) for k in range(n)").misere();
    let sentence = first_sentence(&nim, &[100_000, 70_000]);
    assert!(
        sentence.starts_with("Alice wins 70000 100000"),
        "{sentence}"
    );
    assert!(!sentence.contains("no move"), "{sentence}");
}

#[test]
fn text_wraps_to_the_style_and_loses_no_word() {
    let document = verdict(&Game::default(), &[1001]);
    let wide = document.render(PLAIN);
    let narrow = document.render(Style { width: 40, ..PLAIN });
    assert!(narrow.lines().all(|line| line.chars().count() <= 40));
    assert!(narrow.split_whitespace().eq(wide.split_whitespace()));
}
