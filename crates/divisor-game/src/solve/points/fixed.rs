//! A game whose parameters are fixed, one game for each of their values.
//!
//! Where no law covers all the parameters, each choice of them may still have its own. "Take x, y or z,
//! but never y or z twice running" has a period for each x, y and z, and no formula tells which.

use rustc_hash::FxHashMap;

use super::PointValues;
use crate::arith::Int;
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Quantity};
use crate::rule::Point;
use crate::solve::valuer::{Valued, Valuer};
use crate::work::{Meter, Work};

/// Each game holds some memory that no account knows of, so only this many are kept.
const MAX_GAMES: usize = 256;

/// A table or a search can reach a number below this, and would lose time to the search for a law.
const FAR: i64 = 10_000_000;

pub(super) struct FixedGames {
    game: Game,
    moving_slots: Vec<usize>,
    parameter_slots: Vec<usize>,
    /// The values of the game for each choice of parameters, or `None` if it has failed.
    games: FxHashMap<Point, Option<PointValues>>,
    allows_conjectures: bool,
    dropped_conjectures: usize,
}

impl FixedGames {
    /// The result is `None` unless the game has both parameters and numbers that change.
    pub(super) fn of(game: &Game) -> Option<Self> {
        let moving_slots = game.rule.moving_slots();
        let is_parameter = |slot: &usize| !moving_slots.contains(slot);
        let parameter_slots: Vec<usize> = (0..game.rule.arity()).filter(is_parameter).collect();
        (!moving_slots.is_empty() && !parameter_slots.is_empty()).then(|| Self {
            game: game.clone(),
            moving_slots,
            parameter_slots,
            games: FxHashMap::default(),
            allows_conjectures: false,
            dropped_conjectures: 0,
        })
    }

    pub(super) fn allow_conjectures(&mut self, allowed: bool) {
        self.allows_conjectures = allowed;
        for values in self.games.values_mut().flatten() {
            values.allow_conjectures(allowed);
        }
    }

    pub(super) fn dropped_conjectures(&self) -> usize {
        self.dropped_conjectures
    }

    /// Whether the position is so large that it probably needs a law.
    pub(super) fn is_far(&self, point: &Point) -> bool {
        let is_large = |slot: &usize| point[*slot] > Int::Small(FAR);
        self.moving_slots.iter().any(is_large)
    }

    /// Whether the position's parameters have been met before.
    pub(super) fn has_game_of(&self, point: &Point) -> bool {
        let parameters = picked(point, &self.parameter_slots);
        self.games.contains_key(&parameters)
    }

    /// The result is `None` if the rule fails, so that the whole game can say at which position.
    pub(super) fn value(
        &mut self,
        point: &Point,
        quantity: Quantity,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<Option<Valued>> {
        let moving = picked(point, &self.moving_slots);
        let kept = self.game_of(point, meter);
        let Some(values) = kept else {
            return Ok(None);
        };
        let dropped_before = values.dropped_conjectures();
        let valued = values.of(&moving, quantity, allowance, meter);
        let dropped = values.dropped_conjectures() - dropped_before;
        let valued = match valued {
            Err(error) if error.kind() == ErrorKind::Input => {
                *kept = None;
                Ok(None)
            }
            valued => valued.map(Some),
        };
        self.dropped_conjectures += dropped;
        valued
    }

    fn game_of(&mut self, point: &Point, meter: &Meter) -> &mut Option<PointValues> {
        let budget = meter.budget();
        let is_crowded =
            self.games.len() == MAX_GAMES || budget.free_memory() < budget.memory() / 2;
        if is_crowded && !self.has_game_of(point) {
            self.games.clear();
        }
        let parameters = picked(point, &self.parameter_slots);
        self.games.entry(parameters).or_insert_with(|| {
            let rule = self.game.rule.narrowed(&self.moving_slots, point).ok()?;
            let mut values = PointValues::new(&self.game.with_rule(rule));
            values.allow_conjectures(self.allows_conjectures);
            Some(values)
        })
    }
}

fn picked(point: &Point, slots: &[usize]) -> Point {
    slots.iter().map(|&slot| point[slot].clone()).collect()
}
