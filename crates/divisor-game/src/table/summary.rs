//! What a table shows as a whole.

use crate::error::Result;
use crate::game::{Quantity, is_lost};
use crate::work::Budget;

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

const FEW_VALUES: usize = 64;

pub(crate) struct Tally {
    quantity: Quantity,
    misere: bool,
    /// Indexed by value.
    counts: Vec<ValueCount>,
    last_losing: Option<u64>,
}

impl Tally {
    pub(crate) fn new(quantity: Quantity, misere: bool) -> Self {
        Self {
            quantity,
            misere,
            counts: Vec::new(),
            last_losing: None,
        }
    }

    fn loses(&self, value: u32) -> bool {
        if self.quantity == Quantity::Remoteness {
            is_lost(value, self.misere)
        } else {
            value == 0
        }
    }

    pub(crate) fn add(&mut self, first: usize, values: &[u32], budget: &Budget) -> Result<()> {
        let needed = values.iter().fold(0, |largest, &value| value.max(largest)) as usize + 1;
        if needed > self.counts.len() {
            budget.require_memory(48 * needed as u128, "a count of each value")?;
            let unseen = (self.counts.len()..needed).map(|value| ValueCount {
                value: value as u64,
                count: 0,
                first: 0,
            });
            self.counts.extend(unseen);
        }
        if needed <= FEW_VALUES && self.counts[..needed].iter().all(|seen| seen.count > 0) {
            self.add_known(values);
        } else {
            for (row, &value) in values.iter().enumerate() {
                let seen = &mut self.counts[value as usize];
                if seen.count == 0 {
                    seen.first = (first + row) as u64;
                }
                seen.count += 1;
            }
        }
        let last = values.iter().rposition(|&value| self.loses(value));
        self.last_losing = last.map(|row| (first + row) as u64).or(self.last_losing);
        Ok(())
    }

    /// For few values, none of them new. Neighbours use different counters, so that equal ones do not wait in line.
    fn add_known(&mut self, values: &[u32]) {
        let (mut lanes, (fours, rest)) = ([[0; 4]; FEW_VALUES], values.as_chunks::<4>());
        for four in fours {
            (0..4).for_each(|lane| lanes[four[lane] as usize % FEW_VALUES][lane] += 1);
        }
        rest.iter().for_each(|&value| lanes[value as usize][0] += 1);
        self.counts
            .iter_mut()
            .zip(lanes)
            .for_each(|(seen, lanes)| seen.count += lanes.iter().sum::<u64>());
    }

    pub(crate) fn finish(mut self) -> Summary {
        self.counts.retain(|seen| seen.count > 0);
        let losing = self
            .counts
            .iter()
            .filter(|seen| self.loses(seen.value as u32))
            .map(|seen| seen.count)
            .sum();
        Summary {
            values: self.counts,
            losing,
            last_losing: self.last_losing,
        }
    }
}
