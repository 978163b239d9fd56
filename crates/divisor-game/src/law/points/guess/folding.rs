//! Whether the values repeat along some axes, apart from a margin at the edges and beside some walls.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use super::survey::Survey;
use crate::error::Result;
use crate::work::Meter;

const MAX_PERIOD: i64 = 60;
const MAX_MARGIN: i64 = 40;

/// The work on finding the class of one sample, and looking it up.
pub(super) const CLASS_WORK: u64 = 40;

/// A sum of multiples of the input's numbers. Where it is 0, as on the diagonal `a - b`, the pattern may change.
#[derive(Clone)]
pub(super) struct Wall(pub(super) Vec<i64>);

impl Wall {
    pub(super) fn at(&self, numbers: &[i64]) -> i64 {
        let products = self
            .0
            .iter()
            .zip(numbers)
            .map(|(factor, number)| factor * number);
        products.sum()
    }
}

/// A way to sort inputs into classes. Of each number in `slots` it keeps only the residue and the distance from its
/// least value, and of each wall the distance. Distances from `margin` on count as the same.
#[derive(Clone, Copy)]
pub(super) struct Folding<'f> {
    pub(super) slots: &'f [usize],
    pub(super) walls: &'f [Wall],
    pub(super) period: i64,
    pub(super) margin: i64,
}

impl<'f> Folding<'f> {
    /// The folding with the least period, and then the least margin, in which each class has one value.
    pub(super) fn least(
        survey: &Survey,
        slots: &'f [usize],
        walls: &'f [Wall],
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let spans = slots.iter().map(|&slot| survey.axes[slot].span());
        // With nothing to fold, each input is a class of its own.
        let span = spans.min().unwrap_or(3);
        for period in 1..=(span / 3).min(MAX_PERIOD) {
            let mut folding = Self {
                slots,
                walls,
                period,
                margin: (span / 2 - period).min(MAX_MARGIN),
            };
            if !folding.holds(survey, meter)? {
                continue;
            }
            let mut too_narrow = -1;
            while too_narrow + 1 < folding.margin {
                let margin = (too_narrow + folding.margin) / 2;
                if (Self { margin, ..folding }).holds(survey, meter)? {
                    folding.margin = margin;
                } else {
                    too_narrow = margin;
                }
            }
            return Ok(Some(folding));
        }
        Ok(None)
    }

    /// A hash of the input's class. A collision can only spoil a guess.
    pub(super) fn class(&self, survey: &Survey, numbers: &[i64]) -> u64 {
        let mut hasher = FxHasher::default();
        for (slot, &number) in numbers.iter().enumerate() {
            if self.slots.contains(&slot) {
                hasher.write_i64((number - survey.axes[slot].least).min(self.margin));
                hasher.write_i64(number % self.period);
            } else {
                hasher.write_i64(number);
            }
        }
        for wall in self.walls {
            hasher.write_i64(wall.at(numbers).clamp(-self.margin, self.margin));
        }
        hasher.finish()
    }

    fn holds(&self, survey: &Survey, meter: &mut Meter) -> Result<bool> {
        let mut values = FxHashMap::default();
        // The largest samples lie beyond the margins, so they clash soonest.
        for sample in survey.samples.iter().rev() {
            meter.tick(CLASS_WORK)?;
            let class = self.class(survey, &sample.numbers);
            if *values.entry(class).or_insert(sample.value) != sample.value {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
