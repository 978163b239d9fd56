use super::{BuiltIn, Game};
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
