use divisor_game::{Budget, Game};
use divisor_game_report::{Control, FrontEnd, Result, Session, Style};

pub(crate) const PLAIN: Style = Style {
    width: 100,
    colour: false,
};

struct Clockless;

impl FrontEnd for Clockless {
    fn timed(&self, work: &mut dyn FnMut()) -> Result<()> {
        work();
        Ok(())
    }

    fn is_time_up(&self) -> bool {
        false
    }

    fn name_of(&self, _: Control) -> &str {
        "the button"
    }
}

pub(crate) fn session(game: &Game) -> Session<'static> {
    session_within(game, &Budget::default())
}

pub(crate) fn session_within(game: &Game, budget: &Budget) -> Session<'static> {
    Session::new(game, budget, &Clockless)
}

pub(crate) fn rule(text: &str) -> Game {
    Game::from_rule(text).unwrap()
}
