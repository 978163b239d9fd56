//! The value of one position under a header: by the [structure](structure) of the rule, or by a law.
//!
//! The exact ways go first. Whenever they have used up their work, the search for a law takes a stage.
//! After its first stage, the exact ways include a law for the position's [own parameters](fixed).

mod fixed;
mod independent;
mod last_move;
mod part;
mod structure;

use super::by_quantity::ByQuantity;
use super::valuer::{Valued, Valuer};
use crate::arith::Int;
use crate::check::{Recurrence, Theorem};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Basis, Game, Quantity};
use crate::law::Law;
use crate::law::points::{PointSearch, prove};
use crate::rule::{Binary, Evaluator, Expr, Heaps, Point};
use crate::work::{Meter, Work, allowance};
use fixed::FixedGames;
use structure::ByStructure;

pub(super) struct PointValues {
    structure: ByStructure,
    laws: ByQuantity<PointSearch>,
    fixed: FixedGames,
    /// The search has started anew on fewer inputs, since the rule failed at some.
    is_narrowed: ByQuantity<bool>,
    /// The work of the exact ways since the latest stage of the search for a law.
    exact_work: Work,
    exact_before_conjecture: Work,
    allows_conjectures: bool,
    dropped_conjectures: usize,
}

impl PointValues {
    pub(super) fn new(game: &Game) -> Self {
        let structure = ByStructure::new(game);
        // Each slice of such a game answers at once by itself.
        let mut meter = Meter::with_allowance(allowance::CHECKING_A_CERTIFICATE);
        let has_recurrence = matches!(Recurrence::verify(game, &mut meter), Ok(Some(_)));
        let search = |quantity| {
            let mut search = PointSearch::finding(game, quantity);
            if has_recurrence || structure.is_sum_of_heaps() {
                search.abandon();
            }
            search
        };
        Self {
            laws: ByQuantity::new(search),
            is_narrowed: ByQuantity::new(|_| false),
            fixed: FixedGames::new(game),
            structure,
            exact_work: Work::NONE,
            exact_before_conjecture: allowance::MAX_EXACT_BEFORE_CONJECTURE,
            allows_conjectures: false,
            dropped_conjectures: 0,
        }
    }

    /// The law for this quantity, if the search for one has ended with it.
    pub(super) fn law(&self, quantity: Quantity) -> Option<Law> {
        if quantity == Quantity::Remoteness {
            return None;
        }
        let mut meter = Meter::with_allowance(allowance::EXTRA);
        self.laws[quantity].law(&mut meter).ok().flatten()
    }

    fn by_proof(
        &self,
        point: &Point,
        quantity: Quantity,
        meter: &mut Meter,
    ) -> Result<Option<Int>> {
        for theorem in self.laws.telling(quantity).filter_map(PointSearch::proof) {
            if let Some(law) = law_at(theorem, point, meter)? {
                let mut evaluator = Evaluator::without_sieve(meter);
                evaluator.place(point);
                let value = evaluator.number(law)?;
                if quantity == Quantity::Outcome {
                    return Ok(Some(Int::from(!value.is_zero())));
                }
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// The result is `None` if the exact ways need more than `allowance`, or have only a conjecture.
    fn exactly_within(
        &mut self,
        point: &Point,
        quantity: Quantity,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<Option<Valued>> {
        let valued = self.without_a_law(point, quantity, allowance, meter);
        if_certain(valued, meter)
    }

    fn seek_law(&mut self, point: &Point, quantity: Quantity, meter: &mut Meter) -> Result<()> {
        self.exact_work = Work::NONE;
        match self.laws[quantity].step(meter) {
            // The rule may fail at inputs that nobody has asked about.
            Err(error) if error.kind() == ErrorKind::Input && !self.is_narrowed[quantity] => {
                let game = self.laws[quantity].oracle().game();
                let narrowed = game.clone().restricted(parameters_like(game, point));
                self.laws[quantity] = PointSearch::finding(&narrowed, quantity);
                self.is_narrowed[quantity] = true;
                Ok(())
            }
            Err(error) if error.kind() == ErrorKind::Input || error.is_out_of_memory() => {
                self.laws[quantity].abandon();
                Ok(())
            }
            stepped => stepped,
        }
    }

    /// The result is `None` if there is no conjecture to use here.
    fn by_conjecture(
        &mut self,
        point: &Point,
        quantity: Quantity,
        meter: &mut Meter,
    ) -> Result<Option<Valued>> {
        if !self.allows_conjectures {
            return Ok(None);
        }
        let Some(value) = self.laws[quantity].conjectured_value(point, meter)? else {
            return Ok(None);
        };
        let proved_outcome = self.by_proof(point, Quantity::Outcome, meter)?;
        if proved_outcome.is_some_and(|outcome| outcome.is_zero() != value.is_zero()) {
            self.drop_conjecture(quantity);
            return Ok(None);
        }
        let allowed = self.exact_before_conjecture;
        if allowed >= allowance::MIN_SEARCH_BEFORE_CONJECTURE
            && let Some(exact) = self.exactly_within(point, quantity, allowed, meter)?
        {
            return Ok(Some(exact));
        }
        self.exact_before_conjecture = allowed / 2;
        Ok(Some(Valued {
            value,
            basis: Basis::Conjectured,
        }))
    }

    /// The value of a position, by any way but a law of the whole game.
    fn without_a_law(
        &mut self,
        point: &Point,
        quantity: Quantity,
        allowed: Work,
        meter: &mut Meter,
    ) -> Result<Valued> {
        let end = meter.spent() + allowed;
        // Most laws of a whole game are found in the first stage, and spare a search for each choice.
        let search = &self.laws[quantity];
        if (search.is_finished() || search.stages_taken() > 0)
            && let Some(choice) = self.fixed.choice_at(point)
            && self.structure.lacks_a_shortcut(point, meter)?
        {
            if !self.fixed.has_met(&choice) {
                let turn = allowance::EXACT_BEFORE_FIXING_PARAMETERS.min(allowed);
                let valued = self.structure.of(point, quantity, turn, meter);
                if let Some(valued) = if_certain(valued, meter)? {
                    return Ok(valued);
                }
            }
            let left = end - meter.spent();
            if let Some(valued) = self.fixed.value(choice, point, quantity, left, meter)? {
                return Ok(valued);
            }
        }
        self.structure
            .of(point, quantity, end - meter.spent(), meter)
    }

    /// Drops any conjecture that contradicts a value that is certain.
    fn doubt(
        &mut self,
        point: &Point,
        known: Quantity,
        actual: &Int,
        meter: &mut Meter,
    ) -> Result<()> {
        for quantity in [Quantity::Grundy, Quantity::Outcome] {
            let Some(claimed) = self.laws[quantity].conjectured_value(point, meter)? else {
                continue;
            };
            let differs = if quantity == known {
                claimed != *actual
            } else {
                claimed.is_zero() != actual.is_zero()
            };
            if differs {
                self.drop_conjecture(quantity);
            }
        }
        Ok(())
    }

    fn drop_conjecture(&mut self, quantity: Quantity) {
        self.laws[quantity].abandon();
        self.dropped_conjectures += 1;
    }

    fn by_turns(
        &mut self,
        point: &Point,
        quantity: Quantity,
        allowed: Work,
        meter: &mut Meter,
    ) -> Result<Valued> {
        let end = meter.spent() + allowed;
        loop {
            if let Some(value) = self.by_proof(point, quantity, meter)? {
                let basis = Basis::Proved;
                return Ok(Valued { value, basis });
            }
            let left = end - meter.spent();
            if self.laws[quantity].is_finished() {
                return match self.by_conjecture(point, quantity, meter)? {
                    Some(valued) => Ok(valued),
                    None => self.without_a_law(point, quantity, left, meter),
                };
            }
            let turn = allowance::EXACT_BEFORE_A_STAGE[self.laws[quantity].stages_taken()];
            if self.exact_work < turn {
                let before = meter.spent();
                let turn = (turn - self.exact_work).min(left);
                let found = self.exactly_within(point, quantity, turn, meter);
                self.exact_work += meter.spent() - before;
                if let Some(valued) = found? {
                    return Ok(valued);
                }
            }
            if meter.spent() >= end {
                return Err(Error::out_of_work());
            }
            self.seek_law(point, quantity, meter)?;
        }
    }
}

/// The result is `None` if a way has met a limit of its own, or has only a conjecture.
fn if_certain(valued: Result<Valued>, meter: &Meter) -> Result<Option<Valued>> {
    match valued {
        Ok(valued) => Ok(Some(valued).filter(|valued| valued.basis != Basis::Conjectured)),
        Err(error) if error.is_limit() && meter.remaining() > Work::NONE => Ok(None),
        Err(error) => Err(error),
    }
}

/// The condition on inputs that their parameters are positive, and in order, wherever those of `point` are.
/// A rule is often meant only for such, as "take l to r" is for 1 <= l <= r.
fn parameters_like(game: &Game, point: &Point) -> Expr {
    let start = game.starting_numbers();
    let moving = game.rule.moving_slots();
    let is_parameter = |slot: &usize| !moving.contains(slot) && !start[*slot].is_constant();
    let parameters: Vec<usize> = (0..start.len()).filter(is_parameter).collect();
    let mut conditions = Vec::new();
    for &slot in &parameters {
        if point[slot].is_positive() {
            conditions.push(start[slot].clone().binary(Binary::Ge, 1));
        }
        for &other in &parameters {
            // Equal parameters are put in the order of the header.
            if (&point[slot], slot) < (&point[other], other) {
                conditions.push(start[slot].clone().binary(Binary::Le, start[other].clone()));
            }
        }
    }
    Expr::all(conditions)
}

/// The theorem's law of positions, if it covers this one.
fn law_at<'t>(theorem: &'t Theorem, point: &Point, meter: &mut Meter) -> Result<Option<&'t Expr>> {
    let Some(proof) = theorem.of_positions() else {
        return Ok(None);
    };
    let mut evaluator = Evaluator::without_sieve(meter);
    evaluator.place(point);
    match evaluator.holds(&proof.domain) {
        Err(error) if error.kind() == ErrorKind::Input => Ok(None),
        holds => Ok(holds?.then_some(&proof.law)),
    }
}

impl Valuer for PointValues {
    type Heap = Point;

    fn of(
        &mut self,
        point: &Point,
        quantity: Quantity,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<Valued> {
        let valued = self.by_turns(point, quantity, allowance, meter)?;
        if valued.basis != Basis::Conjectured {
            self.doubt(point, quantity, &valued.value, meter)?;
        }
        Ok(valued)
    }

    fn allow_conjectures(&mut self, allowed: bool) {
        self.allows_conjectures = allowed;
        self.structure.allow_conjectures(allowed);
        self.fixed.allow_conjectures(allowed);
    }

    fn dropped_conjectures(&self) -> usize {
        self.dropped_conjectures
            + self.structure.dropped_conjectures()
            + self.fixed.dropped_conjectures()
    }

    fn every_move_to(
        &mut self,
        point: &Point,
        target: &Int,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Heaps<Point>>>> {
        self.structure.every_move_to(point, target, meter)
    }

    fn likely_moves(
        &mut self,
        point: &Point,
        target: &Int,
        nim_sum: &Int,
        meter: &mut Meter,
    ) -> Result<Vec<Heaps<Point>>> {
        let quantity = if target.is_zero() {
            Quantity::Outcome
        } else {
            Quantity::Grundy
        };
        for theorem in self.laws.telling(quantity).filter_map(PointSearch::proof) {
            if law_at(theorem, point, meter)?.is_some() {
                return prove::moves_to(theorem, point, target, meter);
            }
        }
        let mut moves = self.structure.likely_moves(point, target, nim_sum, meter)?;
        moves.extend(self.fixed.likely_moves(point, target, nim_sum, meter)?);
        Ok(moves)
    }
}

#[cfg(test)]
mod tests;
