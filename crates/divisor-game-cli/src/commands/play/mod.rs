//! `play`: a match against the program, or between two people.

mod keyboard;

use divisor_game_report::{self as report, Happening, Match, Need, Player};

use super::context::{Context, offering_conjecture};
use crate::args::{Opponent, PlayArgs};
use crate::failure::{Result, note};
use crate::input::inputs;
use keyboard::Keyboard;

pub(super) fn run(args: &PlayArgs, context: &mut Context) -> Result<()> {
    let mut session = context.session().with_conjectures(args.conjecture);
    let start = session.position(&inputs(&args.numbers, &context.game)?)?;
    let user = if args.second {
        Player::Bob
    } else {
        Player::Alice
    };
    let mut played = Match::new(start, user, opponent(args));
    let mut keyboard = Keyboard::open()?;
    loop {
        let events = match played.need() {
            Need::Work => played
                .advance(&mut session)
                .map_err(|error| offering_conjecture(error, &session, played.position()))?,
            Need::Line { prompt } => {
                let line = keyboard.line(&format!("{prompt}> "), context.output)?;
                played.input(&mut session, line.as_deref().unwrap_or("quit"))?
            }
            Need::Nothing => return Ok(()),
        };
        for event in events {
            if let Happening::Conjectured { note: warning } = &event.happening {
                note(warning);
            }
            context.print(&event.text)?;
        }
        context.output.flush()?;
    }
}

fn opponent(args: &PlayArgs) -> report::Opponent {
    match args.opponent {
        Opponent::Perfect => report::Opponent::Perfect,
        Opponent::Human => report::Opponent::Human,
        Opponent::Random => {
            let seed = match &args.seed {
                Some(seed) => seed.to_u64().unwrap_or(u64::MAX),
                None => fastrand::u64(..),
            };
            report::Opponent::Random { seed }
        }
    }
}
