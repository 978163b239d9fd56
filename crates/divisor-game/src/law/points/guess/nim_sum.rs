//! Finds the terms whose xor gives the values. Xor is addition without carries, so this is Gaussian elimination.

use super::term::{Join, Term};
use super::training::Training;
use crate::error::Result;
use crate::game::Quantity;
use crate::work::Meter;

/// A set of heaps is the bits of one number.
const MAX_HEAPS: usize = u128::BITS as usize;

const MAX_SUMS: usize = 3;
const MAX_PARTS: u32 = 8;

/// The xor of some heaps, at each of the samples that matter.
struct Row {
    heaps: u128,
    values: Vec<i32>,
}

/// A row with a bit that all later rows have cleared.
struct Pivot {
    row: Row,
    place: usize,
    bit: i32,
}

impl Row {
    fn reduce(&mut self, pivots: &[Pivot]) {
        for pivot in pivots {
            if self.values[pivot.place] & pivot.bit != 0 {
                self.heaps ^= pivot.row.heaps;
                for (own, other) in self.values.iter_mut().zip(&pivot.row.values) {
                    *own ^= other;
                }
            }
        }
    }

    fn first_nonzero(&self) -> Option<usize> {
        self.values.iter().position(|&value| value != 0)
    }
}

/// Xors of some of `heaps` that are the Grundy values, or for outcomes are 0 at just the lost samples.
pub(super) fn terms(
    mut heaps: Vec<Term>,
    training: &Training,
    quantity: Quantity,
    meter: &mut Meter,
) -> Result<Vec<Term>> {
    heaps.sort_by_key(|heap| heap.cost);
    heaps.truncate(MAX_HEAPS);
    let samples = &training.samples;
    // The Grundy value of a won sample is not known from its outcome.
    let is_known = |place: &usize| quantity != Quantity::Outcome || samples[*place].value == 0;
    let known: Vec<usize> = (0..samples.len()).filter(is_known).collect();
    let mut pivots = Vec::new();
    let mut solutions = Vec::new();
    for (index, heap) in heaps.iter().enumerate() {
        meter.tick((known.len() * (2 + pivots.len() / 4)) as u64)?;
        let mut row = Row {
            heaps: 1 << index,
            values: known.iter().map(|&place| heap.values[place]).collect(),
        };
        row.reduce(&pivots);
        match row.first_nonzero() {
            Some(place) => {
                let bit = 1 << row.values[place].trailing_zeros();
                pivots.push(Pivot { row, place, bit });
            }
            None if quantity == Quantity::Outcome => solutions.push(row.heaps),
            None => {}
        }
    }
    let mut wanted = Row {
        heaps: 0,
        values: known
            .iter()
            .map(|&place| samples[place].value as i32)
            .collect(),
    };
    wanted.reduce(&pivots);
    if wanted.first_nonzero().is_none() {
        solutions.push(wanted.heaps);
    }
    solutions.retain(|chosen| (2..=MAX_PARTS).contains(&chosen.count_ones()));
    let tells_outcomes = |sum: &Term| {
        let mut pairs = sum.values.iter().zip(samples);
        pairs.all(|(value, sample)| (*value == 0) == (sample.value == 0))
    };
    let sums = solutions
        .into_iter()
        .filter_map(|chosen| sum(&heaps, chosen));
    Ok(sums.filter(tells_outcomes).take(MAX_SUMS).collect())
}

fn sum(heaps: &[Term], chosen: u128) -> Option<Term> {
    let places = (0..heaps.len()).filter(|place| chosen >> place & 1 == 1);
    let mut parts: Vec<&Term> = places.map(|place| &heaps[place]).collect();
    parts.sort_by_key(|part| part.expr.slots().next());
    let (&first, others) = parts.split_first()?;
    let whole = others
        .iter()
        .try_fold(first.clone(), |sum, part| sum.join(Join::Xor, part))?;
    // The parts of a sum of games are alike, so a reader pays for few of them.
    Some(Term {
        cost: whole.cost / 2 + 3,
        ..whole
    })
}
