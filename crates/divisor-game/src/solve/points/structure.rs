//! The value of one position under a header, by the way that the rule's structure allows.
//!
//! Numbers that no clause ties together are independent [games](super::independent), whose values add. A
//! [part](super::part) in which only one number changes is a game on one heap for each value of the others.
//! Where the [last move](super::last_move) limits the next, a short list of heaps gives the outcomes.
//! Any other is left to an [engine](crate::table::Engine), which fills a box or searches.

use super::independent;
use super::part::Part;
use crate::arith::Int;
use crate::error::Result;
use crate::game::{Basis, Game, Quantity};
use crate::rule::{Heaps, Point};
use crate::solve::valuer::{Valued, Valuer};
use crate::work::{Meter, Work};

pub(super) struct ByStructure {
    /// There are several only in normal play.
    parts: Vec<Part>,
}

impl ByStructure {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            parts: independent::games(game).iter().map(Part::new).collect(),
        }
    }

    /// Whether the game is a sum of games on one heap, which find their own laws.
    pub(super) fn is_sum_of_heaps(&self) -> bool {
        self.parts.len() > 1 && self.parts.iter().all(Part::is_one_game_on_one_heap)
    }

    /// Whether some part of the position needs a box or a search.
    pub(super) fn lacks_a_shortcut(&mut self, point: &Point, meter: &mut Meter) -> Result<bool> {
        for part in &mut self.parts {
            if part.has_no_shortcut(point, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Valuer for ByStructure {
    type Heap = Point;

    fn of(
        &mut self,
        point: &Point,
        quantity: Quantity,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<Valued> {
        if let [whole] = self.parts.as_mut_slice() {
            return whole.value(point, quantity, allowance, meter);
        }
        let mut value = Int::ZERO;
        let mut basis = Basis::Computed;
        for part in &mut self.parts {
            let own = part.value(point, Quantity::Grundy, allowance, meter)?;
            value = value ^ own.value;
            basis = basis.max(own.basis);
        }
        if quantity == Quantity::Outcome {
            value = value.min(Int::ONE);
        }
        Ok(Valued { value, basis })
    }

    fn allow_conjectures(&mut self, allowed: bool) {
        for part in &mut self.parts {
            part.allow_conjectures(allowed);
        }
    }

    fn dropped_conjectures(&self) -> usize {
        self.parts.iter().map(Part::dropped_conjectures).sum()
    }

    fn every_move_to(
        &mut self,
        point: &Point,
        target: &Int,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Heaps<Point>>>> {
        match self.parts.as_mut_slice() {
            [whole] => whole.every_move_to(point, target, meter),
            _ => Ok(None),
        }
    }

    fn likely_moves(
        &mut self,
        point: &Point,
        target: &Int,
        _: &Int,
        meter: &mut Meter,
    ) -> Result<Vec<Heaps<Point>>> {
        if let [whole] = self.parts.as_mut_slice() {
            return whole.likely_moves(point, target, meter);
        }
        // A move in one part must make up for what the others are worth.
        let total = self.of(point, Quantity::Grundy, Work::UNLIMITED, meter)?;
        let change = &total.value ^ target;
        let mut moves = Vec::new();
        for part in &mut self.parts {
            let own = part.value(point, Quantity::Grundy, Work::UNLIMITED, meter)?;
            moves.extend(part.likely_moves(point, &(&own.value ^ &change), meter)?);
        }
        Ok(moves)
    }
}
