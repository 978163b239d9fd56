//! `play`: a game against the program, or between two people.

mod typed;

use clap::ValueEnum;
use divisor_game::{Basis, Move, Number, Position, Solver};
use typed::Keyboard;

use super::explain::within_limits;
use super::{Context, admit_conjecture, offering_conjecture, position};
use crate::failure::{Kind, Result};
use crate::words::{self, PLAYERS, Speech};

pub(crate) const TYPED: &str = "Type one of these each turn:
  3                take 3
  to 5, to 2 3     leave these heaps; 5x100 is a hundred heaps of 5
  12: 3, 12: to 9  the same, on the heap of 12 when there are several
  moves, hint, undo, quit";

/// How many moves `moves` lists, and how many the random opponent picks from.
const MOST_MOVES: (usize, usize) = (100, 10_000);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The heaps to start from
    #[arg(value_name = "N", required = true, allow_negative_numbers = true)]
    numbers: Vec<String>,
    /// Let the program start
    #[arg(long)]
    second: bool,
    /// Whom you play
    #[arg(long, value_enum, default_value = "perfect", ignore_case = true)]
    opponent: Opponent,
    /// Makes the random opponent repeat its choices
    #[arg(long)]
    seed: Option<Number>,
    /// Play by a law that is not proved, where no exact way is quick
    #[arg(long)]
    conjecture: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Opponent {
    /// Wins fastest and loses slowest
    Perfect,
    /// Plays any legal move
    Random,
    /// A second person at the same keyboard
    Human,
}

struct Match<'m, 'c> {
    args: &'m Args,
    context: &'m mut Context<'c>,
    solver: Solver,
    random: fastrand::Rng,
    position: Position,
    /// Each move so far, with the position before it.
    turns: Vec<(Position, Move)>,
}

pub(super) fn run(args: &Args, context: &mut Context) -> Result<()> {
    let random = args.seed.as_ref().map_or_else(fastrand::Rng::new, |seed| {
        fastrand::Rng::with_seed(seed.to_u64().unwrap_or(u64::MAX))
    });
    let (solver, (_, position)) = (context.solver(args.conjecture), position(&args.numbers)?);
    Match {
        args,
        context,
        solver,
        random,
        position,
        turns: Vec::new(),
    }
    .play(&mut Keyboard::open()?)
}

impl Match<'_, '_> {
    fn is_human(&self, turn: usize) -> bool {
        self.args.opponent == Opponent::Human || turn % 2 == usize::from(self.args.second)
    }

    fn speech(&self) -> Speech {
        Speech::new(&self.context.game, &self.position)
    }

    fn play(&mut self, keyboard: &mut Keyboard) -> Result<()> {
        self.introduce()?;
        loop {
            let (turn, watch) = (self.turns.len(), self.context.watch);
            let legal = watch.timed(|| self.solver.legal_moves(&self.position, Some(0)))?;
            if legal.incomplete.is_none() {
                return self.conclude();
            }
            if !self.is_human(turn) {
                let chosen = self.choose().map_err(|failure| {
                    offering_conjecture(failure, &self.solver, &self.position)
                })?;
                let Some(made) = chosen else {
                    return self.conclude();
                };
                self.make(made)?;
                continue;
            }
            let prompt = format!(
                "{} at {}> ",
                PLAYERS[turn % 2],
                words::clipped(&format!("{:#}", self.position), 60)
            );
            let line = keyboard
                .line(&prompt, self.context.output)?
                .unwrap_or("quit".into());
            match line
                .split('#')
                .next()
                .unwrap_or("")
                .trim()
                .to_lowercase()
                .as_str()
            {
                "" => {}
                "quit" | "exit" | "q" => {
                    return self.context.paragraph(format!(
                        "The game stops at {:#}, with no winner.",
                        self.position
                    ));
                }
                "help" | "?" => self.context.output.line(TYPED)?,
                "moves" => self.list_moves()?,
                "hint" => self.hint()?,
                "undo" => self.undo()?,
                text => self.attempt(text)?,
            }
        }
    }

    fn introduce(&mut self) -> Result<()> {
        let game = &self.context.game;
        let rule = game.description().map_or_else(
            || format!("A move leaves: {}.", words::rule_in_brief(game, 200)),
            String::from,
        );
        let end = if game.is_misere() { "wins" } else { "loses" };
        let seat = match (self.args.opponent, self.args.second) {
            (Opponent::Human, _) => "Alice starts, and Bob follows",
            (_, false) => "You are Alice, and start",
            (_, true) => "You are Bob, and Alice starts",
        };
        let how = match (self.speech().takes, self.position.heaps().len() > 1) {
            (true, false) => "how much you take",
            (false, false) => "`to` and what you leave",
            (true, true) => "a heap, a colon and how much you take from it",
            (false, true) => "a heap, a colon, `to` and what you leave of it",
        };
        self.context.paragraph(format!(
            "{rule} Who cannot move {end}.\n{seat}. Type {how}; or moves, hint, undo, help or quit.\n"
        ))?;
        let solved = self.args.conjecture.then(|| {
            within_limits(
                self.context
                    .watch
                    .timed(|| self.solver.solve(&self.position)),
            )
        });
        if solved
            .transpose()?
            .flatten()
            .is_some_and(|answer| answer.basis == Basis::Conjectured)
        {
            admit_conjecture(&self.solver, &self.position);
        }
        Ok(())
    }

    fn choose(&mut self) -> Result<Option<Move>> {
        self.context.output.flush()?;
        self.context.watch.timed(|| match self.args.opponent {
            Opponent::Random => Ok(self.random.choice(
                self.solver
                    .legal_moves(&self.position, Some(MOST_MOVES.1))?
                    .moves,
            )),
            _ => self.solver.best_move(&self.position),
        })
    }

    fn make(&mut self, made: Move) -> Result<()> {
        let Some(after) = self.position.after(&made) else {
            return Ok(());
        };
        let deed = self
            .speech()
            .phrase(["takes", "leaves"], std::slice::from_ref(&made));
        let result = if self.speech().takes {
            format!(", leaving {after:#}")
        } else {
            String::new()
        };
        self.context
            .paragraph(format!("{} {deed}{result}.", PLAYERS[self.turns.len() % 2]))?;
        self.turns
            .push((std::mem::replace(&mut self.position, after), made));
        Ok(())
    }

    fn attempt(&mut self, text: &str) -> Result<()> {
        let objection = match typed::parse_move(text, &self.position) {
            Ok(made) => match within_limits(
                self.context
                    .watch
                    .timed(|| self.solver.objection(&self.position, &made)),
            )? {
                Some(None) => return self.make(made),
                Some(Some(reason)) => reason,
                None => "whether it is legal cannot be told within the limits".into(),
            },
            Err(failure) if failure.kind == Kind::Input => {
                format!("{}; `help` shows what to type", failure.message)
            }
            Err(failure) => failure.message,
        };
        self.context
            .paragraph(format!("That is no move: {objection}."))
    }

    fn list_moves(&mut self) -> Result<()> {
        let legal = self
            .context
            .watch
            .timed(|| self.solver.legal_moves(&self.position, Some(MOST_MOVES.0)))?;
        let more = if legal.incomplete.is_some() {
            ", and more that are not listed"
        } else {
            ""
        };
        self.context.paragraph(format!(
            "You can play: {}{more}.",
            self.speech().cell(&legal.moves)
        ))
    }

    fn hint(&mut self) -> Result<()> {
        let (solver, position, game) = (&mut self.solver, &self.position, &self.context.game);
        let advice = self.context.watch.timed(|| {
            let Some(best) = solver.best_move(position)? else {
                return Ok(None);
            };
            Ok(Some((
                best,
                solver.solve(position)?,
                solver.remoteness(position)?,
            )))
        });
        let Some((best, answer, length)) = within_limits(advice)?.flatten() else {
            return self
                .context
                .paragraph("This position is out of reach, so there is no hint.");
        };
        let (after, other) = (
            position.after(&best).unwrap_or(position.clone()),
            PLAYERS[(self.turns.len() + 1) % 2],
        );
        let reason = match (
            answer.first_player_wins,
            game.is_divisor_game() && position.single().is_some(),
        ) {
            (true, true) => format!(
                "It leaves {after:#}, which is odd, so {other} can only hand back an even number"
            ),
            (false, true) => {
                format!(
                    "Every divisor of an odd number is odd, so any move leaves {other} an even number and the win"
                )
            }
            (true, _) if after.heaps().len() > 1 && !game.is_misere() => {
                format!(
                    "It leaves {after:#}, whose Grundy values xor to 0, so {other} has no winning reply"
                )
            }
            (true, _) => {
                format!("It leaves {after:#}, from which {other} has no move to a lost position")
            }
            (false, _) => format!("Every move leaves {other} a won position"),
        };
        let length = length.map_or(String::new(), |turns| {
            format!(
                " With best play, the game ends in {}.",
                words::counted(turns, "turn")
            )
        });
        let advice = self.speech().phrase(["taking", "leaving"], &[best]);
        self.context.paragraph(format!(
            "Try {advice}. {reason} ({}).{length}",
            answer.basis
        ))
    }

    fn undo(&mut self) -> Result<()> {
        let Some(turn) = (0..self.turns.len()).rfind(|&turn| self.is_human(turn)) else {
            return self
                .context
                .paragraph("There is no move of yours to take back.");
        };
        self.position = self.turns.split_off(turn).swap_remove(0).0;
        self.context
            .paragraph(format!("Back at {:#}.", self.position))
    }

    fn conclude(&mut self) -> Result<()> {
        let stuck = self.turns.len() % 2;
        self.context.paragraph(format!(
            "{} has no move at {:#}.",
            PLAYERS[stuck], self.position
        ))?;
        for (turn, (before, made)) in self.turns.iter().enumerate() {
            let after = self
                .turns
                .get(turn + 1)
                .map_or(&self.position, |(next, _)| next);
            let missed = self.context.watch.timed(|| {
                let blunder = self.solver.solve(before)?.first_player_wins
                    && self.solver.solve(after)?.first_player_wins;
                if blunder {
                    self.solver.best_move(before)
                } else {
                    Ok(None)
                }
            });
            let Some(missed) = within_limits(missed)? else {
                self.context
                    .paragraph("The game is too large to say which turns gave a win away.")?;
                break;
            };
            if let Some(better) = missed {
                let speech = Speech::new(&self.context.game, before);
                let [played, better] =
                    [made.clone(), better].map(|one| speech.phrase(["taking", "leaving"], &[one]));
                let who = PLAYERS[turn % 2];
                self.context.paragraph(format!(
                    "Turn {}: {who} gave a win away at {before:#} by {played}; {better} wins.",
                    turn + 1
                ))?;
            }
        }
        self.context.paragraph(format!(
            "{} wins.",
            PLAYERS[(stuck + usize::from(!self.context.game.is_misere())) % 2]
        ))
    }
}
