//! The tables of play: the answer to each of the loser's moves, and one whole game.

use std::time::{Duration, Instant};

use divisor_game::{Incomplete, Move, Moves, Position, Solver};

use super::{shortfall, within_limits};
use crate::commands::Context;
use crate::failure::Result;
use crate::words::{PLAYERS, Speech, columns};

/// The turns that are shown, by default and with `--all-moves`.
const MOST_TURNS: (usize, usize) = (40, 100_000);

/// How much of a list that is cut anyway fills a cell or a table.
const TASTE: usize = 6;

/// By default, a cell with more characters than this is cut too.
const LONGEST_CELL: usize = 300;

/// By default, a table is shortened once it has taken this long.
const PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Player<'p, 'c> {
    pub(super) solver: Solver,
    pub(super) context: &'p mut Context<'c>,
    /// The most moves in a list; `None` for all.
    pub(super) most: Option<usize>,
}

impl Player<'_, '_> {
    fn legal(&mut self, position: &Position) -> Result<Moves> {
        let mut legal = self
            .context
            .watch
            .timed(|| self.solver.legal_moves(position, self.most))?;
        if legal.incomplete.is_some() {
            legal.moves.truncate(TASTE);
        }
        Ok(legal)
    }

    /// `None` past a limit, or past patience.
    fn best(&mut self, position: &Position, started: Instant) -> Result<Option<Option<Move>>> {
        if self.most.is_some() && started.elapsed() > PATIENCE {
            return Ok(None);
        }
        within_limits(self.context.watch.timed(|| self.solver.best_move(position)))
    }

    pub(super) fn show_replies(&mut self, position: &Position) -> Result<()> {
        let (legal, started, mut rows) = (self.legal(position)?, Instant::now(), Vec::new());
        let speech = Speech::new(&self.context.game, position);
        for (made, after) in legal
            .moves
            .iter()
            .filter_map(|made| Some((made, position.after(made)?)))
        {
            let Some(reply) = self.best(&after, started)? else {
                break;
            };
            let (typed, left) = match reply.and_then(|reply| Some((after.after(&reply)?, reply))) {
                Some((left, reply)) => (
                    Speech::new(&self.context.game, &after).typed(&reply),
                    format!("{left:#}"),
                ),
                None => ("nothing".into(), "wins".into()),
            };
            rows.push(vec![speech.typed(made), format!("{after:#}"), typed, left]);
        }
        if rows.is_empty() {
            return Ok(());
        }
        let whole = rows.len() == legal.moves.len() && legal.incomplete.is_none();
        let [first, second] = if speech.takes {
            ["If Alice takes", "Bob takes"]
        } else {
            ["If Alice plays", "Bob plays"]
        };
        self.context.output.line(format_args!(
            "\n{}",
            columns(&[first, "leaving", second, "leaving"], rows)
        ))?;
        if whole {
            Ok(())
        } else {
            self.shortened("The list of Alice's moves", &legal)
        }
    }

    pub(super) fn show_game(&mut self, mut position: Position) -> Result<()> {
        let (game, started, mut rows) = (self.context.game.clone(), Instant::now(), Vec::new());
        let size = if position.single().is_some() && !game.splits() {
            "n"
        } else {
            "Heaps"
        };
        let [can, does] = if Speech::new(&game, &position).takes {
            ["Can take", "Takes"]
        } else {
            ["Can play", "Plays"]
        };
        let (mut cut, mut over) = (None, false);
        for player in PLAYERS.iter().cycle().take(if self.most.is_some() {
            MOST_TURNS.0
        } else {
            MOST_TURNS.1
        }) {
            let Some(best) = self.best(&position, started)? else {
                break;
            };
            let mut row = vec![(*player).to_owned(), format!("{position:#}")];
            let Some((after, best)) = best.and_then(|best| Some((position.after(&best)?, best)))
            else {
                row.extend(
                    ["nothing", if game.is_misere() { "wins" } else { "loses" }].map(String::from),
                );
                rows.push(row);
                over = true;
                break;
            };
            let (mut legal, speech) = (self.legal(&position)?, Speech::new(&game, &position));
            if self.most.is_some()
                && legal.moves.len() > TASTE
                && speech.cell(&legal.moves).len() > LONGEST_CELL
            {
                legal.moves.truncate(TASTE);
                legal.incomplete = Some(Incomplete::Cut);
            }
            let more = if legal.incomplete.is_some() {
                ", …"
            } else {
                ""
            };
            row.extend([
                speech.cell(&legal.moves) + more,
                speech.typed(&best),
                format!("{after:#}"),
            ]);
            rows.push(row);
            cut = cut.or(Some(legal).filter(|legal| legal.incomplete.is_some()));
            position = after;
        }
        let turns = rows.len();
        if turns > 0 {
            self.context.output.line(format_args!(
                "\n{}",
                columns(&["Turn", size, can, does, "Leaves"], rows)
            ))?;
        }
        if !over {
            let lift = if self.most.is_some() {
                "; --all-moves plays on"
            } else {
                ""
            };
            self.context.paragraph(format!(
                "The game is shortened: it goes on after these {turns} turns{lift}."
            ))?;
        }
        cut.map_or(Ok(()), |legal| {
            self.shortened("A list that ends in …", &legal)
        })
    }

    fn shortened(&mut self, what: &str, legal: &Moves) -> Result<()> {
        let why = match &legal.incomplete {
            Some(Incomplete::Unfinished(_)) => shortfall(legal).unwrap_or_default(),
            _ => "--all-moves shows it whole".into(),
        };
        self.context
            .paragraph(format!("{what} is shortened: {why}."))
    }
}
