//! A game under a header that is no sum of smaller ones.

use rustc_hash::FxHashMap;

use super::last_move::{LastMove, Play};
use crate::arith::Int;
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Quantity};
use crate::rule::{Group, Heaps, Point};
use crate::solve::by_quantity::ByQuantity;
use crate::solve::valuer::{Valued, Valuer};
use crate::solve::values::Values;
use crate::table::{Engine, on_one_heap};
use crate::work::{Meter, Work};

/// Each game on one heap holds some memory that no account knows of, so only this many are kept.
const MAX_SLICES: usize = 1024;

pub(super) struct Part {
    game: Game,
    /// The slots of the numbers that play no part in it.
    idle_slots: Vec<usize>,
    /// The slot of the one number that changes, if only one does.
    moving_slot: Option<usize>,
    /// The game on one heap for each position in which that number is 0, or `None` if there is no such game.
    slices: FxHashMap<Point, Option<Values>>,
    last_move: Option<LastMove>,
    allows_conjectures: bool,
    dropped_conjectures: usize,
    engines: ByQuantity<Engine>,
}

impl Part {
    pub(super) fn new(game: &Game) -> Self {
        let rule = &game.rule;
        let arity = rule.arity();
        let is_idle = |slot: &usize| {
            rule.clauses
                .iter()
                .all(|clause| !clause.involves(*slot, arity))
        };
        let moving_slot = match rule.moving_slots().as_slice() {
            [only] => Some(*only),
            _ => None,
        };
        Self {
            game: game.clone(),
            idle_slots: (0..arity).filter(is_idle).collect(),
            moving_slot,
            slices: FxHashMap::default(),
            last_move: LastMove::of(game),
            allows_conjectures: false,
            dropped_conjectures: 0,
            engines: ByQuantity::new(|quantity| Engine::new(game, quantity)),
        }
    }

    /// Whether one number changes, and no other matters.
    pub(super) fn is_one_game_on_one_heap(&self) -> bool {
        self.moving_slot.is_some() && self.idle_slots.len() + 1 == self.game.rule.arity()
    }

    /// Whether only a box or a search can value the position.
    pub(super) fn has_no_shortcut(&mut self, point: &Point, meter: &mut Meter) -> Result<bool> {
        let lies_in_a_slice = match self.moving_slot {
            Some(slot) => self.slice(slot, point, meter)?.is_some(),
            None => false,
        };
        Ok(!lies_in_a_slice && self.last_move.is_none())
    }

    pub(super) fn allow_conjectures(&mut self, allowed: bool) {
        self.allows_conjectures = allowed;
        for slice in self.slices.values_mut().flatten() {
            slice.allow_conjectures(allowed);
        }
    }

    pub(super) fn dropped_conjectures(&self) -> usize {
        self.dropped_conjectures
    }

    pub(super) fn value(
        &mut self,
        point: &Point,
        quantity: Quantity,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<Valued> {
        if let Some(valued) = self.by_slice(point, quantity, allowance, meter)? {
            return Ok(valued);
        }
        if quantity == Quantity::Outcome
            && let Some(last_move) = &mut self.last_move
            && let Some(play) = meter.within(allowance, |meter| last_move.play(point, meter))?
        {
            let wins = !matches!(play, Play::Loses);
            return Ok(Valued::computed(wins.into(), quantity));
        }
        let value = meter.within(allowance, |meter| self.by_engine(point, quantity, meter))?;
        Ok(Valued::computed(value, quantity))
    }

    /// The result is `None` if the position lies in no game on one heap.
    fn by_slice(
        &mut self,
        point: &Point,
        quantity: Quantity,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<Option<Valued>> {
        let Some(slot) = self.moving_slot else {
            return Ok(None);
        };
        let kept = self.slice(slot, point, meter)?;
        let Some(slice) = kept else {
            return Ok(None);
        };
        let dropped_before = slice.dropped_conjectures();
        let valued = slice.of(&point[slot], quantity, allowance, meter);
        let dropped = slice.dropped_conjectures() - dropped_before;
        let valued = match valued {
            // A move may raise the heap, or the rule may fail at a heap that play does not reach.
            Err(error) if error.kind() == ErrorKind::Input => {
                *kept = None;
                Ok(None)
            }
            valued => valued.map(Some),
        };
        self.dropped_conjectures += dropped;
        valued
    }

    fn slice(
        &mut self,
        slot: usize,
        point: &Point,
        meter: &mut Meter,
    ) -> Result<&mut Option<Values>> {
        let mut end = self.without_idle_numbers(point);
        end[slot] = Int::ZERO;
        if !self.slices.contains_key(&end) {
            let budget = meter.budget();
            if self.slices.len() == MAX_SLICES || budget.free_memory() < budget.memory() / 2 {
                self.slices.clear();
            }
            let slice = self.new_slice(slot, &end, meter)?;
            self.slices.insert(end.clone(), slice);
        }
        Ok(self.slices.entry(end).or_default())
    }

    fn new_slice(&self, slot: usize, end: &Point, meter: &mut Meter) -> Result<Option<Values>> {
        let Some(game) = on_one_heap(&self.game, slot, end, meter)? else {
            return Ok(None);
        };
        let mut values = Values::new(&game);
        values.allow_conjectures(self.allows_conjectures);
        Ok(Some(values))
    }

    fn by_engine(&mut self, point: &Point, quantity: Quantity, meter: &mut Meter) -> Result<u32> {
        let point = self.without_idle_numbers(point);
        let known = |engine: &Engine| engine.known(&point);
        if let Some(value) = self.engines.telling(quantity).find_map(known) {
            return Ok(value);
        }
        // The outcomes of a game that splits can only be had from its Grundy values.
        let stored = if self.game.splits() {
            Quantity::Grundy
        } else {
            quantity
        };
        self.engines[stored].value(&point, meter)
    }

    /// Positions that differ only in such numbers then share what is known of them.
    fn without_idle_numbers(&self, point: &Point) -> Point {
        let mut point = point.clone();
        for slot in &self.idle_slots {
            point[*slot] = Int::ZERO;
        }
        point
    }

    /// Every move that leaves the Grundy value `target`, if a theorem about the position's slice tells.
    pub(super) fn every_move_to(
        &mut self,
        point: &Point,
        target: &Int,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Heaps<Point>>>> {
        let Some(slot) = self.moving_slot else {
            return Ok(None);
        };
        let Some(slice) = self.slice(slot, point, meter)? else {
            return Ok(None);
        };
        let in_place = |left: Heaps| {
            let mut position = point.clone();
            position[slot] = left.single().cloned().unwrap_or_default();
            Heaps::one(position)
        };
        let moves = slice.every_move_to(&point[slot], target, meter)?;
        // A clause that leaves no position at all has the same slice as one that leaves 0.
        let arity = self.game.rule.arity();
        let keeps_one = self
            .game
            .rule
            .clauses
            .iter()
            .all(|clause| clause.position(arity).is_some());
        Ok(moves
            .filter(|_| keeps_one)
            .map(|moves| moves.into_iter().map(in_place).collect()))
    }

    /// Legal moves that are likely to leave the value `target`.
    pub(super) fn likely_moves(
        &mut self,
        point: &Point,
        target: &Int,
        meter: &mut Meter,
    ) -> Result<Vec<Heaps<Point>>> {
        if target.is_zero()
            && let Some(last_move) = &mut self.last_move
            && let Some(Play::WinsByLeaving(left)) = last_move.play(point, meter)?
        {
            return Ok(vec![left]);
        }
        let Some(slot) = self.moving_slot else {
            return Ok(Vec::new());
        };
        let Some(slice) = self.slice(slot, point, meter)? else {
            return Ok(Vec::new());
        };
        // In Nim, the move to the target wins a position of this value.
        let nim_sum = &point[slot] ^ target;
        let on_one_heap = match slice.likely_moves(&point[slot], target, &nim_sum, meter) {
            Err(error) if error.kind() == ErrorKind::Input => return Ok(Vec::new()),
            moves => moves?,
        };
        let with_size = |size: &Int| {
            let mut left = point.clone();
            left[slot] = size.clone();
            left
        };
        let mut moves = Vec::new();
        for left in on_one_heap {
            // A heap of 0 has vanished there, so whether the move is the rule's own must be asked again.
            let left = if left.is_empty() {
                Heaps::one(with_size(&Int::ZERO))
            } else {
                let group = |group: &Group| Group {
                    size: with_size(&group.size),
                    copies: group.copies.clone(),
                };
                left.groups().iter().map(group).collect()
            };
            if self.game.rule.is_quickly_confirmed(point, &left, meter)? {
                moves.push(left);
            }
        }
        Ok(moves)
    }
}
