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
        Some("A move may take 2, leaving nothing or one heap or two heaps.")
    );
    for code in ["0.8", "1.7", "77", ".", "0.7.7"] {
        assert_eq!(
            Game::named(code).unwrap_err().kind(),
            ErrorKind::Input,
            "{code}"
        );
    }
}
