//! What a table shows as a whole.

use super::room::make_room;
use super::vector::{Level, vectorised};
use crate::error::Result;
use crate::game::{Convention, Outcome, Quantity};
use crate::work::{Budget, Reservation};

/// The values in a range of heaps or a box of inputs, counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary<P = u64> {
    /// Each value that occurs, ascending.
    pub values: Vec<ValueCount<P>>,
    /// The number of heaps from which the player to move loses.
    pub losing: u64,
    /// The last of those heaps.
    pub last_losing: Option<P>,
}

impl Default for Summary {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            losing: 0,
            last_losing: None,
        }
    }
}

impl Summary {
    /// The same counts, with what each heap stands for in its place.
    pub(crate) fn with_places<P>(self, place: impl Fn(u64) -> P) -> Summary<P> {
        let placed = |seen: ValueCount| ValueCount {
            value: seen.value,
            count: seen.count,
            first: place(seen.first),
        };
        Summary {
            values: self.values.into_iter().map(placed).collect(),
            losing: self.losing,
            last_losing: self.last_losing.map(place),
        }
    }
}

/// One value of a [`Summary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ValueCount<P = u64> {
    /// The value.
    pub value: u64,
    /// How many heaps have it.
    pub count: u64,
    /// The first heap that has it.
    pub first: P,
}

/// Up to this many values are counted one after another, each in a pass of vector instructions.
const FEW_VALUES: usize = 32;

/// One pass takes this many rows of this many values. So a byte holds the count of a lane.
const ROWS: usize = 64;
const LANES: usize = 64;

/// A [`Summary`] in the making.
pub(crate) struct Tally {
    quantity: Quantity,
    convention: Convention,
    /// The count of each value, at its own index.
    counts: Vec<ValueCount>,
    memory: Option<Reservation>,
    last_losing: Option<u64>,
    level: Level,
}

impl Tally {
    pub(crate) fn new(quantity: Quantity, convention: Convention) -> Self {
        Self {
            quantity,
            convention,
            counts: Vec::new(),
            memory: None,
            last_losing: None,
            level: Level::new(),
        }
    }

    fn loses(&self, value: u32) -> bool {
        match self.quantity {
            Quantity::Remoteness => self.convention.outcome_of_length(value) == Outcome::Lost,
            Quantity::Grundy | Quantity::Outcome => value == 0,
        }
    }

    /// Counts the values of the heaps from `first` on.
    pub(crate) fn add(&mut self, first: usize, values: &[u32], budget: &Budget) -> Result<()> {
        let largest = vectorised!(
            self.level,
            values.iter().fold(0, |largest, &value| value.max(largest))
        );
        let needed = largest as usize + 1;
        let memory = self.memory.get_or_insert_with(|| budget.reservation());
        make_room(&mut self.counts, needed, memory, "a count of each value")?;
        for value in self.counts.len()..needed {
            self.counts.push(ValueCount {
                value: value as u64,
                count: 0,
                first: 0,
            });
        }
        let mut counted = 0;
        if needed <= FEW_VALUES && self.counts[..needed].iter().all(|seen| seen.count > 0) {
            let (rows, _) = values.as_chunks();
            counted = rows.len() * LANES;
            for rows in rows.chunks(ROWS) {
                vectorised!(self.level, add_known(&mut self.counts[..needed], rows));
            }
        }
        for (heap, &value) in (first + counted..).zip(&values[counted..]) {
            let seen = &mut self.counts[value as usize];
            if seen.count == 0 {
                seen.first = heap as u64;
            }
            seen.count += 1;
        }
        if let Some(row) = values.iter().rposition(|&value| self.loses(value)) {
            self.last_losing = Some((first + row) as u64);
        }
        Ok(())
    }

    /// The summary belongs to the caller, so it is no longer charged to the budget.
    pub(crate) fn finish(mut self) -> Summary {
        self.counts.retain(|seen| seen.count > 0);
        self.counts.shrink_to_fit();
        let lost = self
            .counts
            .iter()
            .filter(|seen| self.loses(seen.value as u32));
        let losing = lost.map(|seen| seen.count).sum();
        Summary {
            values: self.counts,
            losing,
            last_losing: self.last_losing,
        }
    }
}

/// Counts values that are few, and that have all occurred before.
#[inline(always)]
fn add_known(counts: &mut [ValueCount], rows: &[[u32; LANES]]) {
    let mut bytes = [[0; LANES]; ROWS];
    let bytes = &mut bytes[..rows.len()];
    for (byte, &value) in bytes.as_flattened_mut().iter_mut().zip(rows.as_flattened()) {
        *byte = value as u8;
    }
    for seen in counts {
        let value = seen.value as u8;
        let mut lanes = [0u8; LANES];
        for row in bytes.iter() {
            for lane in 0..LANES {
                lanes[lane] += u8::from(row[lane] == value);
            }
        }
        seen.count += u64::from(lanes.iter().map(|&count| u16::from(count)).sum::<u16>());
    }
}
