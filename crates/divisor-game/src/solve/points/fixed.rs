//! The games that remain when the small parameters of a rule are fixed.
//!
//! Where no law covers all the parameters, each choice of them may still have its own. "Take x, y or z,
//! but never y or z twice running" has a period for each x, y and z, and no formula tells which.

use rustc_hash::FxHashMap;

use super::PointValues;
use crate::arith::Int;
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Quantity};
use crate::rule::{Group, Heaps, Point};
use crate::solve::valuer::{Valued, Valuer};
use crate::work::{Meter, Work};

/// Each game holds some memory that no account knows of, so only this many are kept.
const MAX_GAMES: usize = 256;

/// A table or a search can reach a number up to this, and would lose time to the search for a law.
const MAX_SMALL: i64 = 10_000_000;

pub(super) struct FixedGames {
    game: Game,
    moving_slots: Vec<usize>,
    /// The values of the game for each choice, or `None` if it has failed.
    games: FxHashMap<Choice, Option<PointValues>>,
    allows_conjectures: bool,
    dropped_conjectures: usize,
}

/// The value of each number that is fixed. A huge parameter, such as the target of a race, stays free,
/// since it is what a law must speak of.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Choice(Vec<Option<Int>>);

impl Choice {
    fn free_slots(&self) -> Vec<usize> {
        let is_free = |slot: &usize| self.0[*slot].is_none();
        (0..self.0.len()).filter(is_free).collect()
    }

    /// A position of the whole game as one of the fixed game.
    fn narrowed(&self, point: &Point) -> Point {
        let slots = self.free_slots().into_iter();
        slots.map(|slot| point[slot].clone()).collect()
    }

    /// A position of the fixed game as one of the whole game.
    fn widened(&self, free: &Point) -> Point {
        let mut free = free.iter();
        let numbers = self.0.iter();
        let numbers = numbers.filter_map(|fixed| fixed.as_ref().or_else(|| free.next()));
        numbers.cloned().collect()
    }
}

impl FixedGames {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            moving_slots: game.rule.moving_slots(),
            games: FxHashMap::default(),
            allows_conjectures: false,
            dropped_conjectures: 0,
        }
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

    /// The result is `None` unless the position has both a huge number and a small parameter.
    pub(super) fn choice_at(&self, point: &Point) -> Option<Choice> {
        let is_small = |number: &Int| *number <= Int::Small(MAX_SMALL);
        if point.iter().all(is_small) {
            return None;
        }
        let fixed_value = |(slot, number): (usize, &Int)| {
            let is_parameter = !self.moving_slots.contains(&slot);
            (is_parameter && is_small(number)).then(|| number.clone())
        };
        let values: Vec<_> = point.iter().enumerate().map(fixed_value).collect();
        values.iter().any(Option::is_some).then_some(Choice(values))
    }

    pub(super) fn has_met(&self, choice: &Choice) -> bool {
        self.games.contains_key(choice)
    }

    /// The result is `None` if the rule fails, so that the whole game can say at which position.
    pub(super) fn value(
        &mut self,
        choice: Choice,
        point: &Point,
        quantity: Quantity,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<Option<Valued>> {
        let free = choice.narrowed(point);
        let kept = self.game_of(choice, point, meter);
        let Some(values) = kept else {
            return Ok(None);
        };
        let dropped_before = values.dropped_conjectures();
        let valued = values.of(&free, quantity, allowance, meter);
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

    /// Legal moves that are likely to leave the value `target`, if the position's game has been met.
    pub(super) fn likely_moves(
        &mut self,
        point: &Point,
        target: &Int,
        nim_sum: &Int,
        meter: &mut Meter,
    ) -> Result<Vec<Heaps<Point>>> {
        let Some(choice) = self.choice_at(point) else {
            return Ok(Vec::new());
        };
        let Some(Some(values)) = self.games.get_mut(&choice) else {
            return Ok(Vec::new());
        };
        let moves = values.likely_moves(&choice.narrowed(point), target, nim_sum, meter)?;
        let widened_group = |group: &Group<Point>| Group {
            size: choice.widened(&group.size),
            copies: group.copies.clone(),
        };
        let widened = |left: &Heaps<Point>| left.groups().iter().map(widened_group).collect();
        Ok(moves.iter().map(widened).collect())
    }

    fn game_of(
        &mut self,
        choice: Choice,
        point: &Point,
        meter: &Meter,
    ) -> &mut Option<PointValues> {
        let budget = meter.budget();
        let is_crowded =
            self.games.len() == MAX_GAMES || budget.free_memory() < budget.memory() / 2;
        if is_crowded && !self.has_met(&choice) {
            self.games.clear();
        }
        let free_slots = choice.free_slots();
        self.games.entry(choice).or_insert_with(|| {
            let rule = self.game.rule.narrowed(&free_slots, point).ok()?;
            let mut values = PointValues::new(&self.game.with_rule(rule));
            values.allow_conjectures(self.allows_conjectures);
            Some(values)
        })
    }
}
