//! Best play: the fastest win and the longest defence, where the length of the game is in reach.

use super::moves::{Enough, Goal, Incomplete};
use super::sums::Sums;
use super::valuer::Valuer;
use crate::error::{Error, Result};
use crate::game::{Move, Outward, Position};
use crate::rule::Heaps;

/// With no lengths to go by, the best of this many moves is played.
const MOVES_COMPARED: usize = 4096;

impl<V: Valuer> Sums<V> {
    pub(super) fn length(&mut self, heaps: &Heaps<V::Heap>) -> Result<Option<u64>> {
        Ok(self.remoteness.of(heaps, &mut self.meter)?.map(u64::from))
    }

    pub(super) fn best_move<W: Outward>(
        &mut self,
        position: &Position<W>,
    ) -> Result<Option<Move<W>>> {
        let heaps = position.sizes();
        let wins = self.solve(position)?.first_player_wins;
        if let Some(made) = self.move_by_remoteness(&heaps, wins)? {
            return Ok(Some(made));
        }
        let enough = Enough {
            most: MOVES_COMPARED,
            any_will_do: true,
        };
        let mut listed = if wins {
            self.winning(position, enough)?
        } else {
            self.list(&heaps, Goal::Legal, enough)?
        };
        // The winner takes most, to end the game soon, and the loser least.
        let best = if wins {
            listed.moves.pop()
        } else {
            listed.moves.into_iter().next()
        };
        match (best, listed.incomplete) {
            (None, Some(Incomplete::Unfinished(cause))) => {
                Err(Error::limit(format!("no good move was found: {cause}")))
            }
            (best, _) => Ok(best),
        }
    }

    /// A move that shortens the game by exactly one turn, if the lengths are in reach.
    fn move_by_remoteness<W: Outward>(
        &mut self,
        heaps: &Heaps<V::Heap>,
        wins: bool,
    ) -> Result<Option<Move<W>>> {
        let Some(length) = self.remoteness.of(heaps, &mut self.meter)? else {
            return Ok(None);
        };
        let mut moves = self
            .list::<W>(heaps, Goal::Legal, Enough::up_to(None))?
            .moves;
        // Of equally good moves, the winner takes most and the loser least.
        if wins {
            moves.reverse();
        }
        for made in moves {
            let after = heaps.replacing(&made.changed(), &made.left());
            let rest = self.remoteness.of(&after, &mut self.meter)?;
            if rest.is_some_and(|rest| rest + 1 == length) {
                return Ok(Some(made));
            }
        }
        Ok(None)
    }
}
