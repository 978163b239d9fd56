use divisor_game::tuples::{Position, Tuple};
use divisor_game::{Budget, Game};
use divisor_game_report::{Event, Happening, Match, Need, Opponent, Player, Session};
use serde_json::{Value, json};

use crate::front_end::{PLAIN, rule, session, session_within};

/// Every event until the match is over or the lines run out.
fn play(session: &mut Session, played: &mut Match, lines: &[&str]) -> Vec<Event> {
    let mut lines = lines.iter();
    let mut events = Vec::new();
    loop {
        let new = match played.need() {
            Need::Work => played.advance(session),
            Need::Line { .. } => match lines.next() {
                Some(line) => played.input(session, line),
                None => return events,
            },
            Need::Nothing => return events,
        };
        events.extend(new.unwrap());
    }
}

fn heaps(sizes: &[u64]) -> Position {
    let inputs: Vec<Tuple> = sizes.iter().map(|&size| Tuple::new([size])).collect();
    session(&Game::default()).position(&inputs).unwrap()
}

fn happenings(events: &[Event]) -> Value {
    events.iter().map(|event| json!(event.happening)).collect()
}

#[test]
fn a_match_ends_with_its_blunders_and_its_winner() {
    let mut played = Match::new(heaps(&[4]), Player::Alice, Opponent::Perfect);
    let events = play(&mut session(&Game::default()), &mut played, &["2"]);
    let two = json!({"typed": "2", "heap": "4", "leaves": "2"});
    assert_eq!(
        happenings(&events),
        json!([
            {"kind": "started"},
            {"kind": "moved", "player": "Alice", "made": two, "position": "2"},
            {"kind": "moved", "player": "Bob", "made": {"typed": "1", "heap": "2", "leaves": "1"}, "position": "1"},
            {"kind": "stuck", "player": "Alice"},
            {"kind": "blunder", "turn": 1, "player": "Alice", "made": two, "better": {"typed": "1", "heap": "4", "leaves": "3"}},
            {"kind": "won", "player": "Bob"},
        ])
    );
    assert_eq!(played.need(), Need::Nothing);
}

#[test]
fn a_refused_line_changes_nothing() {
    for line in ["4", "7", "six", "1 2", "5: 1", "to 6", "undo"] {
        let mut played = Match::new(heaps(&[6]), Player::Alice, Opponent::Perfect);
        let events = play(&mut session(&Game::default()), &mut played, &[line]);
        assert_eq!(events[1].happening, Happening::Refused, "{line}");
        let prompt = "Alice at 6".into();
        assert_eq!(played.need(), Need::Line { prompt }, "{line}");
    }
}

#[test]
fn undo_takes_back_the_reply_too() {
    let mut played = Match::new(heaps(&[12]), Player::Alice, Opponent::Perfect);
    let events = play(&mut session(&Game::default()), &mut played, &["1", "undo"]);
    assert_eq!(
        events.last().unwrap().text.render(PLAIN),
        "The game is back at 12.\n"
    );
    assert_eq!(played.position(), &heaps(&[12]));
}

#[test]
fn every_listed_move_can_be_typed() {
    let mut session = session(&Game::named("kayles").unwrap());
    let new_match = || Match::new(heaps(&[3, 6]), Player::Alice, Opponent::Human);
    let events = play(&mut session, &mut new_match(), &["moves"]);
    let Happening::Listed { moves, complete } = &events[1].happening else {
        panic!("{events:?}");
    };
    assert!(complete);
    assert_eq!(moves.len(), 9);
    for listed in moves {
        let events = play(&mut session, &mut new_match(), &[&listed.typed]);
        let is_made =
            matches!(&events[1].happening, Happening::Moved { made, .. } if made == listed);
        assert!(is_made, "{events:?}");
    }
}

#[test]
fn in_misere_play_the_player_with_no_move_wins() {
    let mut played = Match::new(heaps(&[1]), Player::Bob, Opponent::Perfect);
    let events = play(&mut session(&Game::default().misere()), &mut played, &[]);
    let player = Player::Alice;
    assert_eq!(events.last().unwrap().happening, Happening::Won { player });
}

#[test]
fn a_move_that_was_not_found_does_not_end_the_match() {
    // The only move is the last that the rule tries, and the budget stops the search before it.
    let game = rule("n - k for k in range(1, n) if k * k == (n - 5) * (n - 5)");
    let stopped = Budget::default().with_hook(|_| false);
    let mut session = session_within(&game, &stopped);
    for opponent in [Opponent::Perfect, Opponent::Random { seed: 1 }] {
        let mut played = Match::new(heaps(&[1_000_000_000]), Player::Bob, opponent);
        played.advance(&mut session).unwrap();
        assert!(played.advance(&mut session).is_err(), "{opponent:?}");
        assert_eq!(played.need(), Need::Work);
    }
    let mut played = Match::new(heaps(&[1_000_000_000]), Player::Alice, Opponent::Human);
    let events = play(&mut session, &mut played, &["moves"]);
    assert_eq!(
        events[1].text.render(PLAIN),
        "No move was found within the limits, but there may be one.\n"
    );
}

fn answer_to(game: &Game, start: u64, line: &str) -> String {
    let mut played = Match::new(heaps(&[start]), Player::Alice, Opponent::Human);
    let events = play(&mut session(game), &mut played, &[line]);
    let text = events[1].text.render(PLAIN);
    text.trim().replace('\n', " ")
}

#[test]
fn a_refusal_names_no_variable() {
    for (text, line, reason) in [
        (
            "n - d for d in divisors(n) if d < n",
            "6",
            "a move must take less than 6",
        ),
        (
            "n - d for d in divisors(n) if 1 < d < n",
            "1",
            "a move must take more than 1",
        ),
        (
            "n - k for k in range(1, n) if n % k == 0",
            "4",
            "4 does not divide 6",
        ),
        (
            "n - k for k in range(1, n) if gcd(k, n) == 1",
            "4",
            "the rule would need `gcd(4, 6) == 1` to be true",
        ),
        ("n - k for k in [1, n // 2]", "2", "2 is not in [1, 6 // 2]"),
        (
            "n - 2 * k for k in range(1, 3)",
            "6",
            "the rule has no such move from 6",
        ),
        (
            "n - k for k in range(1, n) if k < 3; n - 5",
            "4",
            "the rule would need `4 < 3` to be true",
        ),
    ] {
        assert_eq!(
            answer_to(&rule(text), 6, line),
            format!("That move is not allowed: {reason}.")
        );
    }
}

#[test]
fn a_hint_promises_a_win_only_where_there_is_one() {
    let won = answer_to(&Game::default(), 4, "hint");
    assert!(won.starts_with("You can win by taking 1"), "{won}");
    let lost = answer_to(&Game::default(), 9, "hint");
    assert!(
        lost.starts_with("No move wins unless Bob makes a mistake"),
        "{lost}"
    );
    assert!(lost.contains("You hold out longest by taking 1."), "{lost}");
}

/// A match of two people from these inputs, after the lines have been typed.
fn after_typing(game: &Game, inputs: &[&[u64]], lines: &[&str]) -> (String, Vec<Event>) {
    let mut session = session(game);
    let inputs: Vec<Tuple> = inputs
        .iter()
        .map(|input| Tuple::new(input.iter().copied()))
        .collect();
    let start = session.position(&inputs).unwrap();
    let mut played = Match::new(start, Player::Alice, Opponent::Human);
    let events = play(&mut session, &mut played, lines);
    (played.position_text(&session), events)
}

#[test]
fn a_position_can_be_typed_in_many_ways() {
    let wythoff = Game::named("wythoff").unwrap();
    for line in [
        "to 3 600",
        "to (3,600)",
        "TO [3, 600]",
        "(3, 600)",
        "to 3",
        "4 600: to (3)",
        "(4, 600): to 1+2",
    ] {
        assert_eq!(
            after_typing(&wythoff, &[&[4, 600]], &[line]).0,
            "(3, 600)",
            "{line}"
        );
    }
    for line in [
        "3",
        "3 600",
        "to",
        "to (3, 600",
        "to (3, 600) 1",
        "to 3 598",
        "to nothing",
        "4: to 3",
        "to 3 600 1",
    ] {
        let (position, events) = after_typing(&wythoff, &[&[4, 600]], &[line]);
        assert_eq!(position, "(4, 600)", "{line}");
        assert_eq!(events[1].happening, Happening::Refused, "{line}");
    }
}

#[test]
fn the_rest_of_a_position_is_filled_in_only_if_one_move_fits() {
    let game = rule("a, b -> (a - 1, 0); (a - 2, 0); (a - 2, 1)");
    assert_eq!(after_typing(&game, &[&[5, 5]], &["to 4"]).0, "(4, 0)");
    assert_eq!(after_typing(&game, &[&[5, 5]], &["to 3"]).0, "(5, 5)");
}

#[test]
fn every_listed_move_can_be_typed_and_has_its_numbers() {
    let game = rule(
        "a, b -> [] if a == 4; [(a - 1, b), (0, 1)]; [(1, 1), (1, 1), (1, 1), (1, 1)] if a > 1; (a, b - 1) if a > 1",
    );
    let inputs: &[&[u64]] = &[&[4, 2], &[2, 0]];
    let (_, events) = after_typing(&game, inputs, &["moves"]);
    let Happening::Listed { moves, .. } = &events[1].happening else {
        panic!("{events:?}");
    };
    assert_eq!(moves.len(), 6);
    for listed in moves {
        let (_, events) = after_typing(&game, inputs, &[&listed.typed]);
        assert_eq!(json!(events[1].happening)["made"], json!(listed));
    }
    let split = json!({
        "typed": "(2, 0): to (0, 1) (1, 0)", "heap": "(2, 0)", "leaves": "(0, 1) (1, 0)",
        "from": ["2", "0"], "to": [["0", "1"], ["1", "0"]],
    });
    assert!(
        moves.iter().any(|listed| json!(listed) == split),
        "{moves:?}"
    );
}
