use super::{BuiltIn, Game, Layout, Tuple};
use crate::ErrorKind;

#[test]
fn games_are_found_by_name_and_code() {
    assert!(
        BuiltIn::all().len() >= 20
            && BuiltIn::all()
                .iter()
                .all(|game| Game::named(&game.name).is_ok())
    );
    assert_eq!(
        Game::named("Grundy's Game").unwrap().name(),
        Some("grundys-game")
    );
    assert!(
        Game::named("kayls")
            .unwrap_err()
            .hint()
            .unwrap()
            .contains("kayles")
    );
    assert_eq!(
        Game::named("0.07").unwrap().description(),
        Some("A move may take 2, leaving nothing, one heap or two heaps.")
    );
    for code in ["0.8", "1.7", "77", ".", "0.7.7"] {
        assert_eq!(
            Game::named(code).unwrap_err().kind(),
            ErrorKind::Input,
            "{code}"
        );
    }
}

#[test]
fn a_far_name_gets_no_suggestion() {
    let error = Game::named("chess").unwrap_err();
    assert_eq!(error.hint(), None);
    assert_eq!(error.topic(), Some(&crate::Topic::UnknownGame));
    assert!(
        Game::named("grundy")
            .unwrap_err()
            .hint()
            .unwrap()
            .contains("grundys-game")
    );
    assert!(
        Game::named("0.8")
            .unwrap_err()
            .hint()
            .unwrap()
            .contains("three heaps")
    );
}

#[test]
fn the_form_of_a_rule_says_whether_its_moves_take() {
    for game in BuiltIn::all() {
        let game = Game::named(&game.name).unwrap();
        let subtracts = game.rule().starts_with("n - ") && !game.splits();
        assert_eq!(game.moves_take(), subtracts, "{}", game.rule());
    }
    for rule in [
        "# One or two.\nn - k for k in [1, 2]",
        "(n - k) for k in [1, 2]",
        "-1 + n",
    ] {
        assert!(Game::from_rule(rule).unwrap().moves_take(), "{rule}");
    }
}

#[test]
fn a_wrong_header_or_position_is_refused_at_its_place() {
    let cases = [
        ("a, a -> a - 1", "a", "twice"),
        ("a, b -> (a - 1, b, 0)", "(a - 1, b, 0)", "3 numbers"),
        ("a, b -> a - b for b in [1]", "b", "loop variable"),
        ("a, b -> (a, b) + (1, 0)", "(a, b)", "cannot be added"),
        ("a, b, c, d, e, f, g, h, i -> a - 1", "i", "at most 8"),
        ("a, b -> a - n", "n", "not defined"),
    ];
    for (rule, place, cause) in cases {
        let error = Game::from_rule(rule).unwrap_err();
        let (text, span) = error.place().unwrap();
        assert_eq!(&text[span], place, "{rule}");
        assert!(error.message().contains(cause), "{rule}: {error}");
    }
    assert!(Game::from_rule_with("n, k -> n - k", &[("k", "2")]).is_err());
    assert!(Game::from_rule_with("p -> 2 * p if p < n", &[("n", "9")]).is_ok());
    assert_eq!(
        Game::from_rule("a, b -> [a - 1, b]").unwrap().notes().len(),
        2
    );
}

#[test]
fn an_input_goes_through_the_condition_and_the_start() {
    let game = Game::named("fibonacci-nim")
        .unwrap()
        .with_condition("n != 7")
        .unwrap();
    let position = |n: u64| game.position(&[Tuple::new([n])], &crate::Budget::default());
    assert_eq!(position(5).unwrap().to_string(), "(5, 4)");
    assert!(position(7).unwrap_err().message().contains("n != 7"));
    assert!(position(0).unwrap_err().message().contains("negative"));
    assert!(game.clone().with_start("n -> n").is_err());
}

#[test]
fn a_layout_gathers_numbers_into_inputs() {
    let game = Game::named("take-up-to-k").unwrap();
    let cases = |layout: &str, numbers: &[u64]| {
        let mut reader = Layout::new(layout, &game).unwrap().reader();
        let read = numbers
            .iter()
            .filter_map(|&number| reader.push(number.into()).unwrap());
        let shown = |case: Vec<Tuple>| case.iter().map(Tuple::to_string).collect::<String>();
        read.map(shown).collect::<Vec<_>>()
    };
    assert_eq!(cases("k _ n", &[3, 9, 8, 4, 9, 7]), ["(8, 3)", "(7, 4)"]);
    assert_eq!(
        cases("N N*(n k)", &[2, 5, 1, 6, 2, 0]),
        ["(5, 1)(6, 2)", ""]
    );
    assert_eq!(cases("N N*n N*k", &[2, 5, 6, 1, 2]), ["(5, 1)(6, 2)"]);
    assert_eq!(cases("N k N*n", &[0, 3, 1, 3, 4]), ["", "(4, 3)"]);
    for wrong in ["", "n", "n k n", "N*n k", "N N*(n k", "N M N*n M*k"] {
        assert!(Layout::new(wrong, &game).is_err(), "{wrong}");
    }
}
