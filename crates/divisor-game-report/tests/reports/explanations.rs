use divisor_game::Game;
use divisor_game::tuples::Tuple;
use divisor_game_report::{Block, Cell, Document, Explanation, GrundyAnswer, Length, Style};
use serde_json::{Value, json};

use crate::front_end::{PLAIN, rule, session};

fn numbers(heaps: &[u64]) -> Vec<Tuple> {
    heaps.iter().map(|&heap| Tuple::new([heap])).collect()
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
    let [.., Block::Table { rows, .. }] = document.blocks.as_slice() else {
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
        text.ends_with("after 40 turns, but the game goes on; the button shows more.\n"),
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
            "Alice wins from 4 by taking 1, if both play their best."
        );
    }
}

#[test]
fn no_move_is_said_only_where_there_is_none() {
    assert_eq!(
        first_sentence(&Game::default().misere(), &[1]),
        "Alice wins from 1, since she has no move."
    );
    let nim = rule("abs(k) for k in range(n)").misere();
    let sentence = first_sentence(&nim, &[100_000, 70_000]);
    assert!(
        sentence.starts_with("With heaps of 70000 and 100000, Alice wins"),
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

/// The last cell of each row, for each table.
fn last_columns(game: &Game, heaps: &[u64]) -> Vec<Vec<String>> {
    let mut session = session(game);
    let explanation = Explanation::new(&mut session, &numbers(heaps), Length::Shortened).unwrap();
    let last_cell = |row: &Vec<Cell>| match row.last() {
        Some(Cell::Text(text)) => text.clone(),
        other => panic!("{other:?}"),
    };
    let mut columns = Vec::new();
    for block in explanation.played_out(&mut session).unwrap().blocks {
        if let Block::Table { rows, .. } = block {
            columns.push(rows.iter().map(last_cell).collect());
        }
    }
    columns
}

#[test]
fn the_move_that_loses_is_shown_beside_the_one_that_wins() {
    assert_eq!(
        last_columns(&Game::default(), &[4])[0],
        [
            "Bob loses, so taking 1 wins",
            "Bob wins by taking 1, so taking 2 loses for Alice"
        ]
    );
}

#[test]
fn every_move_that_is_played_has_its_reason() {
    assert_eq!(
        last_columns(&Game::default(), &[9])[1],
        [
            "holds out longest",
            "only winning move",
            "only move",
            "fastest win",
            "only move",
            "only move",
            "no move, so Alice loses"
        ]
    );
}

#[test]
fn a_sample_of_the_moves_includes_one_that_wins() {
    let choices = &last_columns(&Game::named("nim").unwrap(), &[500])[0];
    assert_eq!(choices.last().unwrap(), "Bob loses, so taking 500 wins");
}

#[test]
fn a_heap_is_spoken_of_only_where_there_are_several() {
    let alone = verdict(&Game::default(), &[12]).render(PLAIN);
    assert!(!alone.contains("heap"), "{alone}");
    let sum = verdict(&Game::default(), &[2, 4]).render(PLAIN);
    assert!(sum.contains("Each number is a heap"), "{sum}");
    assert!(sum.contains("Grundy value: the smallest of"), "{sum}");
}

fn winning_move_count(game: &Game, heaps: &[u64]) -> Value {
    let mut session = session(game);
    let explanation = Explanation::new(&mut session, &numbers(heaps), Length::Shortened).unwrap();
    json!(explanation.json(&mut session, None).unwrap())["winning_move_count"].clone()
}

#[test]
fn winning_moves_are_counted_on_each_heap_and_past_the_cut() {
    let nim = Game::named("nim").unwrap();
    assert_eq!(winning_move_count(&nim, &[7, 7, 7]), "3");
    assert_eq!(winning_move_count(&nim, &[7, 7]), "0");
    // The xor is 3000, whose top bit is set in the heaps from 2048 on.
    let many: Vec<u64> = (1..=3000).collect();
    assert_eq!(winning_move_count(&nim, &many), "953");
    assert_eq!(winning_move_count(&nim.misere(), &many), "953");
    // The winning moves are the odd divisors.
    let number = 2 * 3u64.pow(14) * 5u64.pow(9);
    assert_eq!(winning_move_count(&Game::default(), &[number]), "150");
}

#[test]
fn a_count_that_is_out_of_reach_is_null() {
    let game = rule("n - k for k in range(1, n + 1) if k % 2 == 1");
    assert_eq!(winning_move_count(&game, &[1_000_000_000_001]), Value::Null);
}

#[test]
fn a_grundy_value_is_given_where_it_means_something() {
    let value = |game: &Game, heaps: &[u64]| {
        let answer = GrundyAnswer::new(
            &mut session(game),
            &session(game).position(&numbers(heaps)).unwrap(),
        );
        answer.ok().and_then(|answer| answer.value.to_u64())
    };
    assert_eq!(value(&Game::default(), &[12]), Some(2));
    assert_eq!(value(&Game::default(), &[2, 4]), Some(3));
    let misere_nim = Game::named("nim").unwrap().misere();
    assert_eq!(value(&misere_nim, &[0]), Some(1));
    assert_eq!(value(&misere_nim, &[1]), Some(0));
    assert_eq!(value(&misere_nim, &[5]), Some(5));
    assert_eq!(value(&misere_nim, &[1, 2]), None);
    assert_eq!(value(&Game::named("kayles").unwrap().misere(), &[4]), None);
}

#[test]
fn long_numbers_stay_in_one_piece_and_long_lists_stay_out_of_the_verdict() {
    let mut session = session(&Game::default());
    let heaps = numbers(&[2 * 3u64.pow(17) * 5u64.pow(14)]);
    let explanation = Explanation::new(&mut session, &heaps, Length::Shortened).unwrap();
    let verdict = explanation.verdict(&mut session).unwrap().render(PLAIN);
    assert!(verdict.contains("by taking 1, 3 or 5, if"), "{verdict}");
    assert!(verdict.contains("She has more winning moves"), "{verdict}");
    let tables = explanation.played_out(&mut session).unwrap().render(PLAIN);
    assert!(
        tables.contains(&format!("Alice  {} ", heaps[0])),
        "{tables}"
    );
}

#[test]
fn an_indented_paragraph_hangs() {
    let mut document = Document::default();
    document.indented(
        1,
        "Take 1, which divides every number and is less than this one.",
    );
    assert_eq!(
        document.render(Style { width: 40, ..PLAIN }),
        "  Take 1, which divides every number\n    and is less than this one.\n"
    );
}

#[test]
fn play_that_only_grows_is_told_apart_from_a_large_game() {
    let budget = divisor_game::Budget::default().with_memory(128 << 20);
    let mut session = crate::front_end::session_within(&rule("a -> a + 1"), &budget);
    let explained = Explanation::new(&mut session, &numbers(&[0]), Length::Shortened);
    let Err(divisor_game_report::Error::Library(error)) = explained else {
        panic!("{explained:?}");
    };
    assert!(error.hint().unwrap().contains("grow for ever"), "{error:?}");
}
