//! The public table: its rows, computed as they are read.

use std::ops::RangeInclusive;

use super::builder::Builder;
use super::summary::{Summary, Tally};
use crate::error::{Error, Result};
use crate::game::{Convention, Game, Quantity};
use crate::work::{Budget, Meter};

/// This many rows are unpacked at a time.
const BUFFERED_ROWS: usize = 1 << 12;

/// This bound keeps every sum of two heaps within a machine integer.
pub(super) const MAX_HEAP: u64 = (isize::MAX / 4) as u64;

/// One value for each heap of a range: an iterator of `(heap, value)` that computes as it goes.
///
/// The time depends on the rule's shape, from nanoseconds a heap to one step for each move. The memory is a byte a heap
/// while values fit, a bit a heap for the outcomes of a game that never splits, and a fixed window where moves are
/// bounded. The lower bound of [`size_hint`](Iterator::size_hint) counts the rows that are ready without waiting. If
/// the rule fails at some heap, the rows below it come first, and then the error.
///
/// ```
/// use divisor_game::{Budget, Game, Quantity, Table};
///
/// let table = Table::new(&Game::default(), Quantity::Grundy, 1..=8, &Budget::default())?;
/// let values: Vec<u64> = table.map(|row| row.map(|(_, value)| value)).collect::<Result<_, _>>()?;
/// assert_eq!(values, [0, 1, 0, 2, 0, 1, 0, 3]);
/// # Ok::<(), divisor_game::Error>(())
/// ```
pub struct Table {
    builder: Builder,
    meter: Meter,
    quantity: Quantity,
    convention: Convention,
    /// The heap after those in `buffer`.
    next: usize,
    last: usize,
    buffer: Vec<u32>,
    delivered: usize,
    /// An error that waits for the rows before it to be read.
    failure: Option<Error>,
}

impl Table {
    /// Prepares the table. All the heaps below the range are computed too.
    ///
    /// # Errors
    /// If it cannot fit the budget's memory, or the rule has a header.
    pub fn new(
        game: &Game,
        quantity: Quantity,
        heaps: RangeInclusive<u64>,
        budget: &Budget,
    ) -> Result<Self> {
        game.require_no_header()?;
        if *heaps.end() > MAX_HEAP {
            return Err(Error::limit(format!(
                "a table cannot go beyond n = {MAX_HEAP}, whatever the memory limit"
            )));
        }
        let meter = Meter::new(budget);
        let last = *heaps.end() as usize;
        let mut builder = Builder::for_one_pass(game, quantity);
        builder.reserve(last, &meter)?;
        Ok(Self {
            builder,
            meter,
            quantity,
            convention: game.convention(),
            next: usize::try_from(*heaps.start()).unwrap_or(usize::MAX),
            last,
            buffer: Vec::new(),
            delivered: 0,
            failure: None,
        })
    }

    /// Counts each value among the rows that are left, without listing them.
    ///
    /// # Errors
    /// If the rule fails, or a limit is reached.
    pub fn summary(mut self) -> Result<Summary> {
        let mut tally = Tally::new(self.quantity, self.convention);
        loop {
            let rows = &self.buffer[self.delivered..];
            tally.add(self.next - rows.len(), rows, self.meter.budget())?;
            if !self.refill()? {
                return Ok(tally.finish());
            }
        }
    }

    /// Returns whether there are more rows.
    fn refill(&mut self) -> Result<bool> {
        self.buffer.clear();
        self.delivered = 0;
        if self.next > self.last {
            return Ok(false);
        }
        while self.builder.values().end() <= self.next {
            if let Some(failure) = self.failure.take() {
                self.next = usize::MAX;
                return Err(failure);
            }
            self.failure = self.builder.advance(self.last, &mut self.meter).err();
        }
        let end = self.builder.values().end().min(self.next + BUFFERED_ROWS);
        self.builder.values().copy(self.next..end, &mut self.buffer);
        if self.quantity != self.builder.quantity() {
            self.buffer
                .iter_mut()
                .for_each(|value| *value = self.quantity.narrowed(*value));
        }
        self.next = end;
        Ok(true)
    }
}

impl Iterator for Table {
    type Item = Result<(u64, u64)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.delivered == self.buffer.len() {
            match self.refill() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
        let row = self.delivered;
        self.delivered += 1;
        Some(Ok((
            (self.next - self.buffer.len() + row) as u64,
            self.buffer[row].into(),
        )))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (
            self.buffer.len() - self.delivered
                + self.builder.values().end().saturating_sub(self.next),
            None,
        )
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table")
            .field("quantity", &self.quantity)
            .field("last", &self.last)
            .finish_non_exhaustive()
    }
}
