//! The value of a position under a header, from a box where that pays, and otherwise from a search.

use super::grid::{Extent, Grid, Numbers};
use super::slices::Slices;
use crate::arith::Int;
use crate::error::Result;
use crate::game::search::{Key, PointSpace, Search};
use crate::game::{Game, Quantity};
use crate::rule::{Evaluator, Machine, Point};
use crate::work::{Budget, Meter};

/// The values of the positions that one move leaves must add up: in a game that splits, the quantity
/// is the Grundy value, and play is normal.
pub(crate) struct Engine {
    game: Game,
    quantity: Quantity,
    machine: Machine,
    search: Search<Key>,
    grid: Option<Grid>,
    slices: Option<Slices>,
}

impl Engine {
    pub(crate) fn new(game: &Game, quantity: Quantity) -> Self {
        Self {
            game: game.clone(),
            quantity,
            machine: Machine::new(&game.rule),
            search: Search::default(),
            grid: None,
            slices: None,
        }
    }

    /// Prepares to be asked for all the positions of `wanted`.
    pub(super) fn expect(&mut self, wanted: &Extent, budget: &Budget) -> Result<()> {
        let moving = self.game.rule.moving_slots();
        let axes = wanted.axes.iter().enumerate();
        let first: Numbers = axes
            .map(|(slot, axis)| {
                if moving.contains(&slot) {
                    0
                } else {
                    axis.first
                }
            })
            .collect();
        let last = wanted.position(wanted.cells - 1);
        // A few positions far from 0 may well reach only a few others.
        let is_worthwhile = |extent: &Extent| extent.cells / MAX_CELLS_PER_ROW <= wanted.cells;
        if let Some(extent) = Extent::between(&first, &last).filter(is_worthwhile) {
            self.slices = Slices::new(&self.game, self.quantity, &extent);
            self.grid = Some(Grid::new(extent, budget)?);
        }
        Ok(())
    }

    /// The value, if it has been found before.
    pub(crate) fn known(&self, point: &Point) -> Option<u32> {
        let in_box = || self.grid.as_ref()?.at(&numbers_of(point)?);
        in_box().or_else(|| self.search.memo().get(&Key::of_point(point)).copied())
    }

    /// What was found before an error is kept, so a second attempt goes further.
    pub(crate) fn value(&mut self, point: &Point, meter: &mut Meter) -> Result<u32> {
        if let Some(grid) = &mut self.grid
            && let Some(index) = numbers_of(point).and_then(|numbers| grid.extent.index(&numbers))
        {
            if let Some(slices) = &mut self.slices {
                slices.fill_through(index, grid, meter)?;
            }
            if let Some(value) = grid.get(index) {
                return Ok(value);
            }
        }
        let found = self.search(point, meter);
        let will_go_on = found.as_ref().is_err_and(|error| error.is_out_of_work());
        if !will_go_on && self.search.crowds(meter.budget()) {
            self.search = Search::default();
        }
        found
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

/// A table fills the box from 0 at once if that has at most this many cells for each of its rows.
const MAX_CELLS_PER_ROW: usize = 8;

fn numbers_of(point: &Point) -> Option<Numbers> {
    point.iter().map(Int::small).collect()
}
