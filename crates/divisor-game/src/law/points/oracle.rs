//! The true values of a game's inputs: a box of samples that grows, and any other on request.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::axes::{Axes, advance, cells, first_of};
use crate::arith::Int;
use crate::error::{ErrorKind, Result};
use crate::game::{Admission, Game, Quantity};
use crate::rule::{Evaluator, Expr, MachineFormula, Point};
use crate::table::{Engine, visit_box};
use crate::work::{Meter, Reservation, Work, allowance};

/// The first box is tiny, since in some games the cost of a position doubles with each number.
const FIRST_CELLS: u64 = 8;

/// Each box has this many times the cells of the one before. Where that is costly, it has twice as many.
const GROWTH: u64 = 4;

/// The work on sorting one sample.
const SORTING_WORK: u64 = 150;

/// A formula has some work to spare beyond that of its samples, as if there were this many more.
const SPARE_SAMPLES: u64 = 10_000;

pub(crate) type Numbers = SmallVec<[i64; 4]>;

/// An input that the game admits, and its value. An outcome is 1 or 0.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) numbers: Numbers,
    pub(crate) value: u32,
}

impl Sample {
    /// Samples are in order of their sums, and then of their numbers.
    pub(super) fn rank(&self) -> (i128, &[i64]) {
        let sum = self.numbers.iter().copied().map(i128::from).sum();
        (sum, &self.numbers)
    }

    pub(crate) fn point(&self) -> Point {
        self.numbers.iter().copied().map(Int::from).collect()
    }
}

pub(crate) struct Oracle {
    game: Game,
    quantity: Quantity,
    axes: Axes,
    bounds: Vec<RangeInclusive<u64>>,
    samples: Vec<Sample>,
    /// The work on the latest box.
    latest_work: Work,
    /// The latest box took this many times the work of the one before.
    rise: u64,
    reaches_far: bool,
    engine: Option<Engine>,
    _memory: Option<Reservation>,
}

impl Oracle {
    /// The game must have a header. There are no samples until the oracle has grown.
    pub(crate) fn new(game: &Game, quantity: Quantity) -> Self {
        Self {
            game: game.clone(),
            quantity,
            axes: Axes::of(game),
            bounds: Vec::new(),
            samples: Vec::new(),
            latest_work: Work::NONE,
            rise: 1,
            reaches_far: false,
            engine: None,
            _memory: None,
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn quantity(&self) -> Quantity {
        self.quantity
    }

    /// Every input within the bounds that the game admits, by sum and then in order.
    pub(crate) fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// A range for each number of the input. It is empty before the oracle has grown.
    pub(crate) fn bounds(&self) -> &[RangeInclusive<u64>] {
        &self.bounds
    }

    pub(super) fn axes(&mut self) -> &mut Axes {
        &mut self.axes
    }

    /// Enlarges the box until it has `wanted` samples, or the next box would take more than is left of
    /// `allowance`. The samples of the last whole box are kept, also after an error.
    pub(crate) fn grow(&mut self, wanted: usize, allowance: Work, meter: &mut Meter) -> Result<()> {
        let end = meter.spent() + allowance;
        while self.samples.len() < wanted && !self.axes.is_empty() {
            let left = end - meter.spent();
            if self.latest_work * self.rise > left {
                break;
            }
            let is_cheap = self.latest_work * self.rise * GROWTH.pow(2) < left;
            let is_far = self.samples.len() * 2 < wanted;
            let growth = if is_cheap && is_far { GROWTH } else { 2 };
            let bounds = if self.bounds.is_empty() {
                self.axes.with_cells(FIRST_CELLS)
            } else {
                self.axes
                    .with_cells(cells(&self.bounds).saturating_mul(growth))
            };
            if bounds == self.bounds {
                break;
            }
            let before = meter.spent();
            let filled = meter.attempt(left, |meter| self.fill(bounds, meter))?;
            let work = meter.spent() - before;
            let rise = work.in_units() / self.latest_work.in_units().max(1);
            self.rise = (2 * rise / growth).clamp(2, GROWTH.pow(2));
            self.latest_work = work;
            if filled.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn fill(&mut self, bounds: Vec<RangeInclusive<u64>>, meter: &mut Meter) -> Result<()> {
        let mut samples = Vec::new();
        let mut memory = meter.budget().reservation();
        let add = |numbers: &[i64], value, meter: &mut Meter| {
            meter.tick(SORTING_WORK)?;
            if samples.len() == samples.capacity() {
                let bytes = 2 * samples.len() * (size_of::<Sample>() + size_of_val(numbers));
                memory.cover(bytes as u128, "the search for a law")?;
            }
            let numbers = numbers.into();
            samples.push(Sample { numbers, value });
            Ok(())
        };
        if self.keeps_its_search() {
            self.visit_by_search(&bounds, meter, add)?;
        } else {
            visit_box(&self.game, self.quantity, &bounds, meter, add)?;
        }
        samples.sort_unstable_by(|one, other| one.rank().cmp(&other.rank()));
        self.samples = samples;
        self.bounds = bounds;
        self._memory = Some(memory);
        Ok(())
    }

    /// Where play goes far beyond the box, most of the work on one box serves the next too. The first
    /// box shows whether it does.
    fn keeps_its_search(&self) -> bool {
        let values_add_up = !(self.game.splits() && self.game.is_misere());
        values_add_up && (self.bounds.is_empty() || self.reaches_far)
    }

    fn visit_by_search(
        &mut self,
        bounds: &[RangeInclusive<u64>],
        meter: &mut Meter,
        mut visit: impl FnMut(&[i64], u32, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        let before = meter.spent();
        let mut numbers = first_of(bounds);
        loop {
            meter.tick(SORTING_WORK)?;
            if let Some(value) = self.value(&numbers, meter)? {
                visit(&numbers, value, meter)?;
            }
            if !advance(&mut numbers, bounds, i128::MAX) {
                break;
            }
        }
        if self.bounds.is_empty() && meter.spent() - before > allowance::FIRST_TURN {
            self.reaches_far = true;
        }
        Ok(())
    }

    /// The value of any input. The result is `None` if the game does not admit it, or if its value is
    /// not that of its parts added up, as in a misère game that splits.
    pub(crate) fn value(&mut self, input: &[i64], meter: &mut Meter) -> Result<Option<u32>> {
        if input.iter().any(|number| *number < 0) {
            return Ok(None);
        }
        let input: Point = input.iter().copied().map(Int::from).collect();
        match self
            .game
            .admit(&input, &mut Evaluator::without_sieve(meter))?
        {
            Admission::Position(position) => self.value_of_position(&position, meter),
            Admission::FailsTheCondition | Admission::StartsBelowZero => Ok(None),
        }
    }

    /// As [`Self::value`], for any position, whether or not an input stands for it.
    pub(crate) fn value_of_position(
        &mut self,
        position: &Point,
        meter: &mut Meter,
    ) -> Result<Option<u32>> {
        let stored = match (self.game.splits(), self.game.is_misere()) {
            (true, true) => return Ok(None),
            (true, false) => Quantity::Grundy,
            (false, _) => self.quantity,
        };
        let engine = self
            .engine
            .get_or_insert_with(|| Engine::new(&self.game, stored));
        Ok(Some(self.quantity.narrowed(engine.value(position, meter)?)))
    }

    pub(crate) fn fits(&self, formula: &Expr, meter: &mut Meter) -> Result<bool> {
        Ok(self.first_misfit(formula, meter)?.is_none())
    }

    /// Those of the formulas that fit every sample, and are quick enough to be a law.
    pub(super) fn fitting(&self, formulas: &[Expr], meter: &mut Meter) -> Result<Vec<Expr>> {
        let allowed = allowance::CONFIRMING_ONE_HEAP * (self.samples.len() as u64 + SPARE_SAMPLES);
        let mut fitting = Vec::new();
        for formula in formulas {
            if meter.attempt(allowed, |meter| self.fits(formula, meter))? == Some(true) {
                fitting.push(formula.clone());
            }
        }
        Ok(fitting)
    }

    /// The first sample at which the formula is wrong or has no value.
    pub(crate) fn first_misfit(
        &self,
        formula: &Expr,
        meter: &mut Meter,
    ) -> Result<Option<&Sample>> {
        let formula = Prediction::new(formula, self.quantity);
        let mut evaluator = Evaluator::without_sieve(meter);
        for sample in &self.samples {
            if !formula.gives(&sample.numbers, sample.value, &mut evaluator)? {
                return Ok(Some(sample));
            }
        }
        Ok(None)
    }
}

/// A formula that is ready to be held against many inputs.
pub(super) struct Prediction<'p> {
    formula: &'p Expr,
    compiled: MachineFormula,
    quantity: Quantity,
}

impl<'p> Prediction<'p> {
    pub(super) fn new(formula: &'p Expr, quantity: Quantity) -> Self {
        Self {
            formula,
            compiled: MachineFormula::new(formula),
            quantity,
        }
    }

    pub(super) fn gives(
        &self,
        input: &[i64],
        value: u32,
        evaluator: &mut Evaluator,
    ) -> Result<bool> {
        let claimed = match self.compiled.at(input, evaluator) {
            Ok(Some(claimed)) => Ok(Int::from(claimed)),
            Ok(None) => {
                let point: Point = input.iter().copied().map(Int::from).collect();
                evaluator.place(&point);
                evaluator.number(self.formula)
            }
            Err(error) => Err(error),
        };
        match claimed {
            Ok(claimed) if self.quantity == Quantity::Outcome => {
                Ok(claimed.is_zero() == (value == 0))
            }
            Ok(claimed) => Ok(claimed == Int::from(value)),
            Err(error) if error.kind() == ErrorKind::Input => Ok(false),
            Err(error) => Err(error),
        }
    }
}
