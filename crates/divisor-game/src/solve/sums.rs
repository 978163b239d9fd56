//! Who wins a whole position, and what its Grundy value is, whatever its heaps are.

use super::remoteness::{Remoteness, if_in_reach};
use super::valuer::{Valued, Valuer};
use crate::arith::{Int, Number};
use crate::divisor;
use crate::error::{Error, Result};
use crate::game::{Basis, Game, Outward, Position, PositionSearch, Quantity};
use crate::rule::{Evaluator, Heap, Heaps};
use crate::work::{Budget, Meter, Work, allowance};

/// Who wins a position, and how far that can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Whether the player to move wins with best play.
    pub first_player_wins: bool,
    /// What the answer rests on.
    pub basis: Basis,
}

/// The work behind both public solvers.
pub(super) struct Sums<V: Valuer> {
    pub(super) game: Game,
    pub(super) meter: Meter,
    pub(super) values: V,
    /// This serves the misère positions that no table or theorem covers.
    positions: PositionSearch<V::Heap>,
    pub(super) remoteness: Remoteness<V::Heap>,
    /// The work on lists of moves, which has a meter of its own.
    pub(super) listing_work: Work,
}

impl<V: Valuer> Sums<V> {
    pub(super) fn new(game: &Game, values: V, budget: &Budget) -> Self {
        Self {
            game: game.clone(),
            meter: Meter::new(budget),
            values,
            positions: PositionSearch::new(&game.rule, Quantity::Outcome, game.convention()),
            remoteness: Remoteness::new(game),
            listing_work: Work::NONE,
        }
    }

    pub(super) fn solve(&mut self, position: &Position<impl Outward>) -> Result<Answer> {
        if self.game.is_divisor_game()
            && let Some(heap) = position.single()
        {
            // Parity needs only the last digit, and converting ten million digits takes seconds.
            return Ok(Answer {
                first_player_wins: divisor::parity(&heap.as_numbers()[0]),
                basis: Basis::Proved,
            });
        }
        self.outcome(&position.sizes(), Work::UNLIMITED)
    }

    pub(super) fn solve_if_quick(&mut self, heaps: &Heaps<V::Heap>) -> Result<Option<Answer>> {
        if_in_reach(self.outcome(heaps, allowance::EXTRA))
    }

    pub(super) fn solve_grundy(&mut self, heaps: &Heaps<V::Heap>) -> Result<(Number, Basis)> {
        let Valued { value, basis } = if self.game.is_misere() {
            self.misere_grundy(heaps)?
        } else {
            self.nim_sum(heaps, Work::UNLIMITED)?
        };
        Ok((Number::from_int(&value), basis))
    }

    fn misere_grundy(&mut self, heaps: &Heaps<V::Heap>) -> Result<Valued> {
        let is_sum = !heaps.is_empty() && heaps.single().is_none();
        if is_sum || self.game.splits() {
            return Err(Error::input(
                "in misère play, Grundy values do not decide a game with several heaps",
            ));
        }
        let Some(heap) = heaps.single() else {
            let value = self.game.convention().end_value();
            return Ok(Valued::computed(value.0, Quantity::Grundy));
        };
        self.values
            .of(heap, Quantity::Grundy, Work::UNLIMITED, &mut self.meter)
    }

    pub(super) fn grundy(&mut self, heaps: &Heaps<V::Heap>) -> Result<Option<(Number, Basis)>> {
        if self.game.is_misere() {
            return Ok(None);
        }
        let found = if_in_reach(self.nim_sum(heaps, allowance::EXTRA))?;
        Ok(found.map(|Valued { value, basis }| (Number::from_int(&value), basis)))
    }

    pub(super) fn work_done(&self) -> u64 {
        (self.meter.spent() + self.listing_work).in_units()
    }

    pub(super) fn outcome(&mut self, heaps: &Heaps<V::Heap>, allowance: Work) -> Result<Answer> {
        let is_misere = self.game.is_misere();
        let heaps_interact = is_misere && self.game.splits();
        let Valued { value, basis } = match heaps.single() {
            Some(heap) if !heaps_interact => {
                self.values
                    .of(heap, Quantity::Outcome, allowance, &mut self.meter)?
            }
            _ if !is_misere => self.nim_sum(heaps, allowance)?,
            _ => self.misere_sum(heaps, allowance)?,
        };
        Ok(Answer {
            first_player_wins: !value.is_zero(),
            basis,
        })
    }

    fn misere_sum(&mut self, heaps: &Heaps<V::Heap>, allowance: Work) -> Result<Valued> {
        if let Some(wins) = self.values.wins_misere(heaps, &mut self.meter)? {
            return Ok(Valued {
                value: wins.into(),
                basis: Basis::Proved,
            });
        }
        let value = self.meter.within(allowance, |meter| {
            self.positions
                .value(heaps, &mut Evaluator::without_sieve(meter))
        })?;
        Ok(Valued::computed(value, Quantity::Outcome))
    }

    /// The Grundy value of a sum in normal play. Heaps that cancel get a value too, since the rule may
    /// fail at them.
    pub(super) fn nim_sum(&mut self, heaps: &Heaps<V::Heap>, allowance: Work) -> Result<Valued> {
        loop {
            let dropped_before = self.values.dropped_conjectures();
            let mut total = Valued {
                value: Int::ZERO,
                basis: Basis::Computed,
            };
            // The largest heap goes first, since whatever reaches it reaches the others.
            for group in heaps.groups().iter().rev() {
                let Valued { value, basis } =
                    self.values
                        .of(&group.size, Quantity::Grundy, allowance, &mut self.meter)?;
                if group.copies.is_odd() {
                    total.value = total.value ^ value;
                }
                total.basis = total.basis.max(basis);
            }
            // A later heap may have refuted the conjecture that an earlier one used.
            if total.basis != Basis::Conjectured
                || self.values.dropped_conjectures() == dropped_before
            {
                return Ok(total);
            }
        }
    }

    /// `None` if the move is legal, and otherwise why not.
    pub(super) fn objection(
        &mut self,
        position: &Heaps<V::Heap>,
        heap: &V::Heap,
        left: &Heaps<V::Heap>,
        shown_heap: &str,
    ) -> Result<Option<String>> {
        if position.sizes().all(|size| size != heap) {
            let what = if V::Heap::HAS_HEADER {
                "position"
            } else {
                "heap of"
            };
            return Ok(Some(format!("there is no {what} {shown_heap}")));
        }
        let mut evaluator = Evaluator::without_sieve(&mut self.meter);
        let reasons = self.game.rule.objections(heap, left, &mut evaluator)?;
        Ok(reasons.map(|reasons| {
            if reasons.is_empty() {
                format!("the rule has no such move from {shown_heap}")
            } else {
                reasons.join(", and ")
            }
        }))
    }
}
