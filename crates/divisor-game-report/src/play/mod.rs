//! A match against the program, or between two people. It takes one typed line at a time, and returns events.

mod advice;
mod event;
mod positions;
mod record;
mod referee;
mod typed;

use divisor_game::tuples::{Move, Position};
use divisor_game::{Basis, Game};

use crate::conjecture::conjecture_note;
use crate::document::Document;
use crate::error::{Error, Result, within_limits};
use crate::notation::{Notation, in_words, joined, written};
use crate::player::Player;
use crate::session::{Session, no_move_found};
use crate::terms::{rule_for_players, setting};
use crate::words::clipped;
pub use event::{Event, Happening};
use record::Record;
use referee::{Ruling, judge};
use typed::Request;
pub use typed::TYPING_HELP;

/// The random opponent picks from at most this many moves.
const MAX_RANDOM_CHOICES: usize = 10_000;

/// A longer cycle is cut in the message that shows it.
const MAX_CYCLE_CHARS: usize = 400;

/// Whom the user plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// The program, which wins fastest and loses slowest.
    Perfect,
    /// The program, which plays any legal move.
    Random {
        /// The same seed gives the same choices.
        seed: u64,
    },
    /// A second person.
    Human,
}

/// What a [`Match`] needs in order to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// It has work of its own to do: call [`Match::advance`].
    Work,
    /// It waits for a person: call [`Match::input`].
    Line {
        /// Who is to move and where, as in "Alice at 12".
        prompt: String,
    },
    /// It is over.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    NotIntroduced,
    /// It is not yet known whether the player to move has a move.
    NewTurn,
    PersonToMove,
    /// The player to move has no move, and the mistakes are still to be reviewed.
    Stuck,
    Over,
}

/// One match. Every call must be given a session of the same game.
#[derive(Debug)]
pub struct Match {
    user: Player,
    opponent: Opponent,
    random: fastrand::Rng,
    record: Record,
    stage: Stage,
}

impl Match {
    /// Sets up a match in which the user plays `user`.
    pub fn new(start: Position, user: Player, opponent: Opponent) -> Self {
        let seed = match opponent {
            Opponent::Random { seed } => seed,
            Opponent::Perfect | Opponent::Human => 0,
        };
        Self {
            user,
            opponent,
            random: fastrand::Rng::with_seed(seed),
            record: Record::new(start),
            stage: Stage::NotIntroduced,
        }
    }

    /// The heaps as they are now.
    pub fn position(&self) -> &Position {
        self.record.position()
    }

    /// The position as it is shown to the players.
    pub fn position_text(&self, session: &Session) -> String {
        written(&session.game, self.position())
    }

    /// What the front end has to do next.
    pub fn need(&self) -> Need {
        match self.stage {
            Stage::NotIntroduced | Stage::NewTurn | Stage::Stuck => Need::Work,
            Stage::PersonToMove => {
                let heaps = clipped(&format!("{:#}", self.position()), 60);
                let prompt = format!("{} at {heaps}", self.record.player_to_move());
                Need::Line { prompt }
            }
            Stage::Over => Need::Nothing,
        }
    }

    /// Takes one step that needs no typing: the introduction, the program's move, or the ending.
    ///
    /// # Errors
    /// If the rule fails, a position comes back, the program finds no move within the limits, or the user interrupts.
    pub fn advance(&mut self, session: &mut Session) -> Result<Vec<Event>> {
        match self.stage {
            Stage::NotIntroduced => self.introduce(session),
            Stage::NewTurn => self.begin_turn(session),
            Stage::Stuck => self.conclude(session),
            Stage::PersonToMove | Stage::Over => Ok(Vec::new()),
        }
    }

    /// Acts on one typed line, as [`TYPING_HELP`] describes. A line that is no legal move is refused by an event.
    ///
    /// # Errors
    /// If the rule fails, or the user interrupts.
    pub fn input(&mut self, session: &mut Session, line: &str) -> Result<Vec<Event>> {
        let event = match Request::read(line) {
            Request::Nothing => return Ok(Vec::new()),
            Request::Help => {
                let mut text = Document::default();
                if session.game.has_header() {
                    text.verbatim(positions::help(&session.game));
                } else {
                    text.verbatim(TYPING_HELP);
                }
                Event::new(Happening::Help, text)
            }
            Request::Undo => self.undo(session),
            _ if self.stage != Stage::PersonToMove => {
                Event::saying(Happening::Refused, "It is not your turn.")
            }
            Request::Quit => {
                self.stage = Stage::Over;
                let text = format!(
                    "The game stops at {}, with no winner.",
                    in_words(&session.game, self.position())
                );
                Event::saying(Happening::Quit, text)
            }
            Request::Moves => advice::legal_moves(session, self.position())?,
            Request::Hint => advice::hint(session, &self.record)?,
            Request::Move(text) => self.attempt(session, &text)?,
        };
        Ok(vec![event])
    }

    fn is_person(&self, player: Player) -> bool {
        self.opponent == Opponent::Human || player == self.user
    }

    fn introduce(&mut self, session: &mut Session) -> Result<Vec<Event>> {
        let mut events = vec![Event::new(Happening::Started, self.introduction(session)?)];
        if session.allows_conjectures {
            let answer = within_limits(session.solve(self.position()))?;
            if answer.is_some_and(|answer| answer.basis == Basis::Conjectured) {
                let note = conjecture_note(session, self.position());
                events.push(Event::new(
                    Happening::Conjectured { note },
                    Document::default(),
                ));
            }
        }
        self.stage = Stage::NewTurn;
        Ok(events)
    }

    fn introduction(&self, session: &mut Session) -> Result<Document> {
        let how = how_to_type(session, self.position())?;
        let game = &session.game;
        let rule = rule_for_players(game, self.position());
        let seat = match (self.opponent, self.user) {
            (Opponent::Human, _) => "Alice moves first, and then Bob",
            (_, Player::Alice) => "You are Alice, and you move first",
            (_, Player::Bob) => "You are Bob, and Alice moves first",
        };
        let mut text = Document::saying(format!("{rule} {}", setting(game, self.position())));
        text.paragraph(format!(
            "{seat}. To move, type {how}. You can also type moves, hint, undo, help or quit."
        ));
        text.gap();
        Ok(text)
    }

    fn begin_turn(&mut self, session: &mut Session) -> Result<Vec<Event>> {
        let player = self.record.player_to_move();
        // Two people, or the random opponent, make no search that would meet the cycle.
        if session.game.has_header()
            && let Some(cycle) = self.record.cycle()
        {
            return Err(cycle_error(&session.game, cycle));
        }
        if session.has_no_move(self.position())? {
            return Ok(vec![self.get_stuck(session)]);
        }
        if self.is_person(player) {
            self.stage = Stage::PersonToMove;
            return Ok(Vec::new());
        }
        let event = match self.choose(session)? {
            Some(chosen) => self.make(session, chosen),
            None => self.get_stuck(session),
        };
        Ok(vec![event])
    }

    /// The program's move, or `None` if it is certain that there is none.
    fn choose(&mut self, session: &mut Session) -> Result<Option<Move>> {
        if self.opponent == Opponent::Perfect {
            return session.best_move(self.position());
        }
        let legal = session.legal_moves(self.position(), Some(MAX_RANDOM_CHOICES))?;
        if legal.moves.is_empty() && legal.incomplete.is_some() {
            return Err(no_move_found(self.position()));
        }
        Ok(self.random.choice(legal.moves))
    }

    fn attempt(&mut self, session: &mut Session, text: &str) -> Result<Event> {
        let text = match judge(session, self.position(), text)? {
            Ruling::Legal(made) => return Ok(self.make(session, made)),
            Ruling::Unreadable(error) => {
                format!("That is not a move: {error}. Type `help` to see what you can type.")
            }
            Ruling::Illegal(objection) => format!("That move is not allowed: {objection}."),
            Ruling::Unchecked => {
                "That move could not be checked within the limits. Try another.".into()
            }
        };
        Ok(Event::saying(Happening::Refused, text))
    }

    fn make(&mut self, session: &Session, made: Move) -> Event {
        let player = self.record.player_to_move();
        let notation = Notation::new(&session.game, self.position());
        let deed = notation.does(&made);
        let shown = notation.show(&made);
        self.record.push(made);
        self.stage = Stage::NewTurn;
        let position = self.position_text(session);
        let text = format!("{player} {deed}{}.", notation.leaving(self.position()));
        let happening = Happening::Moved {
            player,
            made: shown,
            position,
        };
        Event::saying(happening, text)
    }

    fn undo(&mut self, session: &Session) -> Event {
        let last_own = self
            .record
            .turns()
            .rfind(|turn| self.is_person(turn.player));
        let Some(index) = last_own.map(|turn| turn.index) else {
            let text = "There is no move of yours to take back.";
            return Event::saying(Happening::Refused, text);
        };
        self.record.rewind_to(index);
        self.stage = Stage::PersonToMove;
        let position = self.position_text(session);
        let text = format!(
            "The game is back at {}.",
            in_words(&session.game, self.position())
        );
        Event::saying(Happening::Undone { position }, text)
    }

    fn get_stuck(&mut self, session: &Session) -> Event {
        self.stage = Stage::Stuck;
        let player = self.record.player_to_move();
        let text = format!(
            "{player} has no move from {}.",
            in_words(&session.game, self.position())
        );
        Event::saying(Happening::Stuck { player }, text)
    }

    fn conclude(&mut self, session: &mut Session) -> Result<Vec<Event>> {
        let mut events = advice::review(session, &self.record)?;
        let stuck = self.record.player_to_move();
        let player = if session.game.is_misere() {
            stuck
        } else {
            stuck.other()
        };
        let text = format!("{player} wins.");
        events.push(Event::saying(Happening::Won { player }, text));
        self.stage = Stage::Over;
        Ok(events)
    }
}

/// The words that follow "To move, type".
fn how_to_type(session: &mut Session, position: &Position) -> Result<String> {
    let has_several_sizes = position.heaps().len() > 1;
    let notation = Notation::new(&session.game, position);
    if !session.game.has_header() {
        let how = match (notation.takes, has_several_sizes) {
            (true, false) => "how much you take",
            (false, false) => "`to` and then what you leave",
            (true, true) => "a heap, a colon and how much you take from it, as in `12: 3`",
            (false, true) => "a heap, a colon, `to` and what you leave of it, as in `12: to 9`",
        };
        return Ok(how.into());
    }
    let how = if has_several_sizes {
        "a part, a colon, `to` and what you leave of it"
    } else {
        "`to` and then what you leave"
    };
    Ok(
        match session.legal_moves(position, Some(1))?.moves.first() {
            Some(example) => format!("{how}, as in `{}`", joined(&[notation.show(example)])),
            None => how.into(),
        },
    )
}

fn cycle_error(game: &Game, cycle: &[Position]) -> Error {
    let shown: Vec<String> = cycle
        .iter()
        .map(|position| written(game, position))
        .collect();
    Error::Input(format!(
        "play has gone round in a cycle, so the game might never end: {}",
        clipped(&shown.join(" -> "), MAX_CYCLE_CHARS)
    ))
}
