//! Best play: the fastest win and the longest defence, where the length of the game is in reach.

use super::moves::{Enough, Goal, Incomplete};

use super::{Position, Solver, plain_evaluator};

use crate::error::{Error, Result, optional};
use crate::game::{Game, Move, PositionSearch, Quantity, is_lost};
use crate::rule::Heaps;
use crate::table::Builder;
use crate::work::{Meter, Work, allowance};

/// With no lengths to go by, the best of this many moves is played.
const MOVES_COMPARED: usize = 4096;

pub(super) struct Remoteness {
    /// For one heap of a game that never splits.
    table: Option<Builder>,
    search: PositionSearch,
    work: Work,
}

impl Remoteness {
    pub(super) fn new(game: &Game) -> Self {
        let table = (!game.splits()).then(|| Builder::new(game, Quantity::Remoteness));
        Self {
            table,
            search: PositionSearch::new(&game.rule, Quantity::Remoteness, game.is_misere()),
            work: allowance::MAX_REMOTENESS,
        }
    }

    fn of(&mut self, heaps: &Heaps, meter: &mut Meter) -> Result<Option<u32>> {
        let mut share = self.work;
        if let (Some(table), Some(heap)) = (&mut self.table, heaps.single()) {
            // No heap costs the table less than a hundred.
            if let Some(last) = heap.to_usize().filter(|&last| {
                last.saturating_sub(table.values().end()) as u64 <= share.in_units() / 100
            }) {
                optional(meter.within(share, |meter| table.extend(last, meter)))?;
            }
            if let Some(length) = table.known(heap) {
                return Ok(Some(length));
            }
            share = share / 4;
        }
        let length = optional(meter.within(share, |meter| {
            self.search.value(heaps, &mut plain_evaluator(meter))
        }))?;
        if length.is_none() {
            self.work = (self.work / 2).max(allowance::MIN_REMOTENESS);
        }
        Ok(length)
    }
}

impl Solver {
    /// How many moves the game lasts if the winner hurries and the loser delays; `None` if about half a second of
    /// work does not find it.
    ///
    /// # Errors
    /// If the budget's hook stops the work.
    pub fn remoteness(&mut self, position: &Position) -> Result<Option<u64>> {
        Ok(self
            .remoteness
            .of(&position.sizes(), &mut self.meter)?
            .map(u64::from))
    }

    /// A winning move if there is one, and otherwise any; `None` if there is no move. Where the
    /// [`remoteness`](Self::remoteness) is in reach, it is the fastest win or the longest defence.
    ///
    /// # Errors
    /// As [`Self::solve`], and if the moves are too many to find the right one among them.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>> {
        let (heaps, wins) = (position.sizes(), self.solve(position)?.first_player_wins);
        if let Some(length) = self.remoteness.of(&heaps, &mut self.meter)? {
            debug_assert_eq!(is_lost(length, self.game.is_misere()), !wins);
            let legal = self.list(
                &heaps,
                Goal::Legal,
                Enough {
                    most: usize::MAX,
                    any: false,
                },
            )?;
            // Of equally good moves, the winner takes most and the loser least.
            let ordered: Vec<Move> = if wins {
                legal.moves.into_iter().rev().collect()
            } else {
                legal.moves
            };
            for made in ordered {
                let after = heaps.replacing(&made.heap.to_int(), &made.left());
                if self
                    .remoteness
                    .of(&after, &mut self.meter)?
                    .is_some_and(|rest| rest + 1 == length)
                {
                    return Ok(Some(made));
                }
            }
        }
        let enough = Enough {
            most: MOVES_COMPARED,
            any: true,
        };
        let mut listed = if wins {
            self.winning(position, enough)?
        } else {
            self.list(&heaps, Goal::Legal, enough)?
        };
        match (
            if wins {
                listed.moves.pop()
            } else {
                listed.moves.into_iter().next()
            },
            listed.incomplete,
        ) {
            (None, Some(Incomplete::Unfinished(cause))) => {
                Err(Error::limit(format!("no good move was found: {cause}")))
            }
            (found, _) => Ok(found),
        }
    }
}
