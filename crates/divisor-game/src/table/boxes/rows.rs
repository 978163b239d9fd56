//! The public table of a box of inputs: its rows, computed as they are read.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::grid::{Extent, Numbers};
use super::source::Source;
use crate::arith::Int;
use crate::error::{Error, Result};
use crate::game::{Admission, Game, Quantity, Tuple};
use crate::rule::{Evaluator, Point};
use crate::table::{Summary, Tally};
use crate::work::{Budget, Meter, allowance};

/// This many rows are computed at a time.
const BUFFERED_ROWS: usize = 1 << 12;

/// The work on an input that is taken by itself, apart from finding its value.
const INPUT_WORK: u64 = 40;

/// One input of a [`Table`](crate::tuples::Table), and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    input: SmallVec<[u64; 4]>,
    value: u64,
}

impl Row {
    /// The numbers of the input, in the order of [`Game::input_names`].
    pub fn input(&self) -> &[u64] {
        &self.input
    }

    /// The value of the position that the input stands for.
    pub fn value(&self) -> u64 {
        self.value
    }
}

/// One value for each input of a box: an iterator of [`Row`]s that computes as it goes.
///
/// The last number runs fastest, and inputs that the game's condition or start rules out have no row. A box takes a
/// byte or two a cell. The lower bound of [`size_hint`](Iterator::size_hint) counts the rows that are ready without
/// waiting. If the rule fails at some input, the rows before it come first, and then the error.
///
/// ```
/// use divisor_game::{Budget, Game, Quantity, tuples::Table};
///
/// let table = Table::new(&Game::named("wythoff")?, Quantity::Grundy, &[1..=2, 0..=2], &Budget::default())?;
/// let values: Vec<u64> = table.map(|row| row.map(|row| row.value())).collect::<Result<_, _>>()?;
/// assert_eq!(values, [1, 2, 0, 2, 0, 1]);
/// # Ok::<(), divisor_game::Error>(())
/// ```
pub struct TupleTable {
    game: Game,
    quantity: Quantity,
    inputs: Extent,
    source: Source,
    meter: Meter,
    /// The index of the first input that has not been looked at.
    next: usize,
    /// The values of some inputs in a row, of which the first has the index `buffered_from`.
    buffer: Vec<u32>,
    buffered_from: usize,
    delivered: usize,
    /// The input of the next value in `buffer`.
    input: Numbers,
    /// An error that waits for the rows before it to be read.
    failure: Option<Error>,
}

impl TupleTable {
    /// Prepares the table, with a range for each of the game's [input names](Game::input_names).
    ///
    /// # Errors
    /// If the ranges are too few or too many, or the table cannot fit the budget's memory.
    pub fn new(
        game: &Game,
        quantity: Quantity,
        ranges: &[RangeInclusive<u64>],
        budget: &Budget,
    ) -> Result<Self> {
        let names = game.input_names();
        if ranges.len() != names.len() {
            return Err(Error::input(format!(
                "a table needs one range for each number of the input ({}), but it was given {}",
                names.join(", "),
                ranges.len()
            )));
        }
        let is_empty = ranges.iter().any(RangeInclusive::is_empty);
        let inputs = if is_empty {
            extent_of(&vec![0..=0; ranges.len()], budget)?
        } else {
            extent_of(ranges, budget)?
        };
        let meter = Meter::new(budget);
        Ok(Self {
            game: game.clone(),
            quantity,
            source: Source::new(game, quantity, &inputs, &meter)?,
            meter,
            next: if is_empty { inputs.cells } else { 0 },
            inputs,
            buffer: Vec::new(),
            buffered_from: 0,
            delivered: 0,
            input: Numbers::new(),
            failure: None,
        })
    }

    /// Counts each value among the rows that are left, without listing them.
    ///
    /// # Errors
    /// If the rule fails, or a limit is reached.
    pub fn summary(mut self) -> Result<Summary<Tuple>> {
        let mut tally = Tally::new(self.quantity, self.game.convention());
        loop {
            let rows = &self.buffer[self.delivered..];
            tally.add(
                self.buffered_from + self.delivered,
                rows,
                self.meter.budget(),
            )?;
            if !self.refill()? {
                let numbers = |index| self.inputs.position(index as usize).into_iter();
                let input = |index| Tuple::new(numbers(index).map(i64::unsigned_abs));
                return Ok(tally.finish().with_places(input));
            }
        }
    }

    /// Returns whether there are more rows.
    fn refill(&mut self) -> Result<bool> {
        self.buffer.clear();
        self.delivered = 0;
        if self.failure.is_none() {
            self.failure = self.compute_some().err();
        }
        if self.buffer.is_empty() {
            self.next = self.inputs.cells;
            return self.failure.take().map_or(Ok(false), Err);
        }
        if self.quantity == Quantity::Outcome {
            for value in &mut self.buffer {
                *value = Quantity::Outcome.narrowed(*value);
            }
        }
        self.input = self.inputs.position(self.buffered_from);
        Ok(true)
    }

    /// Buffers the values of the next inputs that are meant, up to the first that is not.
    fn compute_some(&mut self) -> Result<()> {
        let pause = self.meter.spent() + allowance::TABLE_BATCH;
        let mut input = self.inputs.position(self.next);
        while self.next < self.inputs.cells {
            if self.buffer.is_empty() {
                self.buffered_from = self.next;
            } else if self.buffer.len() >= BUFFERED_ROWS || self.meter.spent() > pause {
                break;
            }
            let total = Some(self.inputs.cells as u64);
            self.meter
                .report("computing the table", self.next as u64, total);
            let added = self.add_from(&input)?;
            self.next += added.max(1);
            if added == 0 && !self.buffer.is_empty() {
                break;
            }
            let innermost = input.len() - 1;
            input[innermost] += added.saturating_sub(1) as i64;
            self.inputs.step(&mut input);
        }
        Ok(())
    }

    /// Buffers the value of `input`, if it is meant, and any at hand that follow it in its line. Returns how many.
    fn add_from(&mut self, input: &[i64]) -> Result<usize> {
        self.meter.tick(INPUT_WORK)?;
        let point: Point = input.iter().copied().map(Int::from).collect();
        if !self.game.has_plain_inputs() {
            let admission = self
                .game
                .admit(&point, &mut Evaluator::without_sieve(&mut self.meter))?;
            let Admission::Position(position) = admission else {
                return Ok(0);
            };
            self.buffer
                .push(self.source.value(&position, &mut self.meter)?);
            return Ok(1);
        }
        let value = self.source.value(&point, &mut self.meter)?;
        let innermost = input.len() - 1;
        let rest_of_line = (self.inputs.axes[innermost].last() - input[innermost]) as usize + 1;
        let before = self.buffer.len();
        self.source
            .copy_known(input, rest_of_line.min(BUFFERED_ROWS), &mut self.buffer);
        if self.buffer.len() == before {
            self.buffer.push(value);
        }
        let added = self.buffer.len() - before;
        self.meter.tick(added as u64)?;
        Ok(added)
    }
}

/// No range is empty.
pub(super) fn extent_of(ranges: &[RangeInclusive<u64>], budget: &Budget) -> Result<Extent> {
    let corner = |end: fn(&RangeInclusive<u64>) -> &u64| -> Option<Numbers> {
        ranges
            .iter()
            .map(|range| i64::try_from(*end(range)).ok())
            .collect()
    };
    let corners = corner(RangeInclusive::start).zip(corner(RangeInclusive::end));
    if let Some(extent) = corners.and_then(|(first, last)| Extent::between(&first, &last)) {
        return Ok(extent);
    }
    let lengths = ranges
        .iter()
        .map(|range| u128::from(range.end() - range.start()) + 1);
    budget.require_memory(lengths.fold(1, u128::saturating_mul), "the table")?;
    Err(Error::limit(format!(
        "a table cannot go beyond {}, whatever the memory limit",
        i64::MAX
    )))
}

impl Iterator for TupleTable {
    type Item = Result<Row>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.delivered == self.buffer.len() {
            match self.refill() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
        let row = Row {
            input: self
                .input
                .iter()
                .map(|number| number.unsigned_abs())
                .collect(),
            value: self.buffer[self.delivered].into(),
        };
        self.delivered += 1;
        self.inputs.step(&mut self.input);
        Some(Ok(row))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.buffer.len() - self.delivered, None)
    }
}

impl std::fmt::Debug for TupleTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table")
            .field("quantity", &self.quantity)
            .finish_non_exhaustive()
    }
}
