//! The value of a position under a header, from a box where that pays, and otherwise from a search.
//!
//! A table of a whole box fills that at once. For single positions, the search goes first, and its work
//! earns credit. The box is filled when that credit would pay for it, so neither wastes much of the
//! other's time.

use std::sync::Arc;

use super::filler::Filler;
use super::grid::{Extent, Grid, Numbers};
use super::shapes::Shapes;
use super::slices::Slices;
use crate::arith::Int;
use crate::error::Result;
use crate::game::search::{Key, PointSpace, Search};
use crate::game::{Game, Quantity};
use crate::rule::{Evaluator, Machine, Point};
use crate::work::{Budget, Meter, Work, allowance};

/// A table fills the box from 0 at once if that has at most this many cells for each of its rows.
const MAX_CELLS_PER_ROW: usize = 8;

/// A box that serves earlier positions too has at most this many times the cells of one for the latest alone.
const MAX_ROOMINESS: usize = 64;

/// A box whose clauses all have shapes gets this much work for each unit that the search has had.
const SHARE_OF_SHAPES: u64 = 4;

/// A box for single positions has at most one cell for this many bytes of the memory limit.
const BYTES_PER_CELL: u64 = 4;

/// The values of the positions that one move leaves must add up: in a game that splits, the quantity
/// is the Grundy value, and play is normal.
pub(crate) struct Engine {
    game: Game,
    quantity: Quantity,
    machine: Machine,
    search: Search<Key>,
    moving_slots: Vec<usize>,
    /// They are read when the search first proves slow.
    shapes: Option<Arc<Shapes>>,
    grid: Option<Grid>,
    filler: Option<Filler>,
    plan: Plan,
}

/// How cells get their values before the search is asked.
enum Plan {
    /// The credit is the work that a box may still have. The corner lies beyond the positions so far.
    ByTurns {
        credit: Work,
        corner: Numbers,
    },
    InOrder,
    BySlices(Slices),
    SearchOnly,
}

impl Engine {
    pub(crate) fn new(game: &Game, quantity: Quantity) -> Self {
        Self {
            game: game.clone(),
            quantity,
            machine: Machine::new(&game.rule),
            search: Search::default(),
            moving_slots: game.rule.moving_slots(),
            shapes: None,
            grid: None,
            filler: None,
            plan: if quantity == Quantity::Remoteness {
                Plan::SearchOnly
            } else {
                Plan::ByTurns {
                    credit: Work::NONE,
                    corner: Numbers::new(),
                }
            },
        }
    }

    /// Prepares to be asked for all the positions of `wanted`.
    pub(super) fn expect(&mut self, wanted: &Extent, budget: &Budget) -> Result<()> {
        let last = wanted.position(wanted.cells - 1);
        // A few positions far from 0 may well reach only a few others.
        let is_worthwhile = |extent: &Extent| extent.cells / MAX_CELLS_PER_ROW <= wanted.cells;
        let Some(extent) = self
            .box_between(&wanted.position(0), &last)
            .filter(is_worthwhile)
        else {
            if let Plan::ByTurns { corner, .. } = &mut self.plan {
                *corner = last;
            }
            return Ok(());
        };
        if let Some(slices) = Slices::new(&self.game, self.quantity, &extent) {
            self.plan = Plan::BySlices(slices);
        } else if self.quantity != Quantity::Remoteness {
            self.plan = Plan::InOrder;
        }
        self.grid = Some(Grid::new(extent, budget)?);
        Ok(())
    }

    /// The box between two corners, continued down to 0 in each number that a move changes.
    fn box_between(&self, first: &[i64], last: &[i64]) -> Option<Extent> {
        let mut first = Numbers::from(first);
        for slot in &self.moving_slots {
            first[*slot] = 0;
        }
        Extent::between(&first, last)
    }

    /// The value, if it has been found before.
    pub(crate) fn known(&self, point: &Point) -> Option<u32> {
        let in_box = || self.grid.as_ref()?.at(&numbers_of(point)?);
        in_box().or_else(|| self.search.memo().get(&Key::of_point(point)))
    }

    /// Adds the values that are at hand of up to `most` positions in one line, from `first` on.
    pub(super) fn copy_known(&self, first: &[i64], most: usize, into: &mut Vec<u32>) {
        if let Some((grid, filler)) = self.grid.as_ref().zip(self.filler.as_ref())
            && let Some(index) = grid
                .extent
                .index(first)
                .filter(|index| *index < filler.done)
        {
            let innermost = first.len() - 1;
            let rest_of_line = (grid.extent.axes[innermost].last() - first[innermost]) as usize + 1;
            grid.copy(index..filler.done.min(index + most.min(rest_of_line)), into);
        }
    }

    /// What was found before an error is kept, so a second attempt goes further.
    pub(crate) fn value(&mut self, point: &Point, meter: &mut Meter) -> Result<u32> {
        let found = match numbers_of(point) {
            Some(numbers) => self.by_plan(point, &numbers, meter),
            None => self.search(point, meter),
        };
        let will_go_on = found.as_ref().is_err_and(|error| error.is_out_of_work());
        if !will_go_on && self.search.crowds(meter.budget()) {
            self.search = Search::default();
        }
        found
    }

    fn by_plan(&mut self, point: &Point, numbers: &[i64], meter: &mut Meter) -> Result<u32> {
        let index = self
            .grid
            .as_ref()
            .and_then(|grid| grid.extent.index(numbers));
        match (&mut self.plan, self.grid.as_mut().zip(index)) {
            (Plan::ByTurns { .. }, _) => return self.by_turns(point, numbers, meter),
            (Plan::InOrder, Some((_, index))) => match self.fill_to(index, meter) {
                // In a long, thin box the filler's sets can take far more memory than the cells.
                Err(error) if error.is_out_of_memory() => self.give_up_filling(),
                filled => filled?,
            },
            (Plan::BySlices(slices), Some((grid, index))) => {
                slices.fill_through(index, grid, meter)?
            }
            _ => {}
        }
        self.in_box(numbers)
            .map_or_else(|| self.search(point, meter), Ok)
    }

    fn in_box(&self, numbers: &[i64]) -> Option<u32> {
        self.grid.as_ref()?.at(numbers)
    }

    fn by_turns(&mut self, point: &Point, numbers: &[i64], meter: &mut Meter) -> Result<u32> {
        let mut turn = allowance::FIRST_TURN;
        loop {
            if let Some(value) = self.in_box(numbers) {
                return Ok(value);
            }
            let has_rival = matches!(self.plan, Plan::ByTurns { .. })
                && self.fitting_box(numbers, numbers, meter.budget()).is_some();
            if !has_rival {
                return self.search(point, meter);
            }
            let before = meter.spent();
            let found = meter.within(turn, |meter| self.search(point, meter));
            let earned = meter.spent() - before;
            match found {
                Err(error) if error.is_out_of_work() => {
                    self.offer_turn(earned, numbers, meter)?;
                    if meter.remaining() == Work::NONE {
                        return Err(error);
                    }
                }
                Err(error) if error.is_limit() => {
                    self.search = Search::default();
                    self.offer_turn(Work::UNLIMITED, numbers, meter)?;
                    return self.in_box(numbers).ok_or(error);
                }
                Err(error) => return Err(error),
                // Many quick searches may add up to more than a box would take.
                Ok(value) => {
                    return match self.offer_turn(earned, numbers, meter) {
                        Err(error) if !error.is_out_of_work() => Err(error),
                        _ => Ok(value),
                    };
                }
            }
            turn = turn * 2;
        }
    }

    fn fitting_box(&self, first: &[i64], last: &[i64], budget: &Budget) -> Option<Extent> {
        let fits = |extent: &Extent| extent.cells as u64 <= budget.memory() / BYTES_PER_CELL;
        self.box_between(first, last).filter(fits)
    }

    /// Fills a box up to the position, if the credit would pay for that once the search has `earned` more.
    fn offer_turn(&mut self, earned: Work, numbers: &[i64], meter: &mut Meter) -> Result<()> {
        let Plan::ByTurns { credit, corner } = &mut self.plan else {
            return Ok(());
        };
        *credit += earned;
        corner.resize(numbers.len(), 0);
        for (slot, (far, &number)) in corner.iter_mut().zip(numbers).enumerate() {
            if !self.moving_slots.contains(&slot) {
                *far = number;
            } else if number > *far {
                // The box grows ahead, so that ascending positions do not each need a new one.
                *far = number.max(far.saturating_add(*far / 4));
            }
        }
        if *credit < allowance::FIRST_TURN {
            return Ok(());
        }
        let (credit, corner) = (*credit, corner.clone());
        let share = if self.shapes().listed.is_empty() {
            SHARE_OF_SHAPES
        } else {
            1
        };
        let allowance = if credit == Work::UNLIMITED {
            credit
        } else {
            credit * share
        };
        let before = meter.spent();
        let filled = meter.within(allowance, |meter| {
            self.fill_within(allowance, numbers, &corner, meter)
        });
        if let Plan::ByTurns { credit: left, .. } = &mut self.plan {
            let spent = (meter.spent() - before) / share;
            *left = if credit == Work::UNLIMITED {
                Work::NONE
            } else {
                credit - spent
            };
        }
        match filled {
            Err(error) if error.is_out_of_work() && meter.remaining() > Work::NONE => Ok(()),
            Err(error) if error.is_out_of_memory() => {
                self.grid = None;
                self.give_up_filling();
                Ok(())
            }
            filled => filled,
        }
    }

    fn fill_within(
        &mut self,
        allowance: Work,
        numbers: &[i64],
        corner: &[i64],
        meter: &mut Meter,
    ) -> Result<()> {
        let is_affordable =
            |filler: Option<&Filler>, index| Filler::foreseen_work(filler, index) <= allowance;
        if let Some(index) = self
            .grid
            .as_ref()
            .and_then(|grid| grid.extent.index(numbers))
        {
            if is_affordable(self.filler.as_ref(), index) {
                self.fill_to(index, meter)?;
            }
            return Ok(());
        }
        // After a position far away, a box for this one alone may be in reach where one for both is not.
        let boxes = [corner, numbers].map(|last| self.fitting_box(numbers, last, meter.budget()));
        let mut boxes = boxes.into_iter().flatten();
        let Some(roomy) = boxes.next() else {
            return Ok(());
        };
        let tight = boxes
            .next()
            .filter(|tight| tight.cells < roomy.cells / MAX_ROOMINESS);
        let extent = tight.unwrap_or(roomy);
        if let Some(index) = extent
            .index(numbers)
            .filter(|index| is_affordable(None, *index))
        {
            self.filler = None;
            self.grid = None;
            self.grid = Some(Grid::new(extent, meter.budget())?);
            self.fill_to(index, meter)?;
        }
        Ok(())
    }

    fn shapes(&mut self) -> &Arc<Shapes> {
        self.shapes
            .get_or_insert_with(|| Arc::new(Shapes::of(&self.game.rule)))
    }

    fn fill_to(&mut self, index: usize, meter: &mut Meter) -> Result<()> {
        if self
            .filler
            .as_ref()
            .is_some_and(|filler| filler.done > index)
        {
            return Ok(());
        }
        let shapes = self.shapes().clone();
        let Some(grid) = &mut self.grid else {
            return Ok(());
        };
        let filler = match &mut self.filler {
            Some(filler) => filler,
            none => none.insert(Filler::new(
                &self.game,
                self.quantity,
                &shapes,
                &grid.extent,
                meter,
            )?),
        };
        let filled = filler.fill_to(index, grid, meter);
        let can_go_on = filled
            .as_ref()
            .map_or_else(|error| error.is_interruption(), |reached| *reached);
        if !can_go_on {
            self.give_up_filling();
        }
        filled.map(|_| ())
    }

    fn give_up_filling(&mut self) {
        self.filler = None;
        self.plan = Plan::SearchOnly;
    }

    /// The search reads the box, and a value that has a cell there is moved to it.
    fn search(&mut self, point: &Point, meter: &mut Meter) -> Result<u32> {
        let key = Key::of_point(point);
        let in_box = |numbers: &[i64]| self.grid.as_ref()?.at(numbers);
        let mut space = PointSpace::new(&self.game, &self.machine, self.quantity);
        if self.grid.is_some() {
            space.consult(&in_box);
        }
        let value = self
            .search
            .value(&mut space, &key, &mut Evaluator::without_sieve(meter))?;
        if let Some(grid) = &mut self.grid
            && let Some(index) = numbers_of(point).and_then(|numbers| grid.extent.index(&numbers))
        {
            grid.set(index, value)?;
            self.search.forget::<PointSpace>(&key);
        }
        Ok(value)
    }
}

fn numbers_of(point: &Point) -> Option<Numbers> {
    point.iter().map(Int::small).collect()
}
