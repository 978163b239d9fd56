//! What a table shows as a whole.

use super::{Quantity, is_lost};
use crate::budget::Budget;
use crate::error::Result;

/// The values in a range of heaps, counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Each value that occurs, ascending.
    pub values: Vec<ValueCount>,
    /// How many heaps the player to move loses.
    pub losing: u64,
    /// The largest of those heaps.
    pub last_losing: Option<u64>,
}

/// One value of a [`Summary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ValueCount {
    /// The value.
    pub value: u64,
    /// How many heaps have it.
    pub count: u64,
    /// The least of them.
    pub first: u64,
}

pub(crate) struct Tally {
    quantity: Quantity,
    misere: bool,
    /// For each value, its count and its first heap.
    counts: Vec<(u64, u64)>,
    last_losing: Option<u64>,
}

impl Tally {
    pub(crate) fn new(quantity: Quantity, misere: bool) -> Self {
        Self { quantity, misere, counts: Vec::new(), last_losing: None }
    }

    fn loses(&self, value: u32) -> bool {
        if self.quantity == Quantity::Remoteness { is_lost(value, self.misere) } else { value == 0 }
    }

    pub(crate) fn add(&mut self, first: usize, values: &[u32], budget: &Budget) -> Result<()> {
        let needed = values.iter().max().map_or(0, |&largest| largest as usize + 1);
        if needed > self.counts.len() {
            budget.require_memory(56 * needed as u128, "a count of each value")?;
            self.counts.resize(needed, (0, 0));
        }
        for (row, &value) in values.iter().enumerate() {
            let (count, first_heap) = &mut self.counts[value as usize];
            if *count == 0 {
                *first_heap = (first + row) as u64;
            }
            *count += 1;
        }
        let last = values.iter().rposition(|&value| self.loses(value));
        self.last_losing = last.map(|row| (first + row) as u64).or(self.last_losing);
        Ok(())
    }

    pub(crate) fn finish(self) -> Summary {
        let seen = (0u32..).zip(&self.counts).filter(|(_, (count, _))| *count > 0);
        Summary {
            losing: seen.clone().filter(|(value, _)| self.loses(*value)).map(|(_, (count, _))| count).sum(),
            values: seen.map(|(value, &(count, first))| ValueCount { value: value.into(), count, first }).collect(),
            last_losing: self.last_losing,
        }
    }
}
