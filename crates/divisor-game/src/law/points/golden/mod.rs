//! Guesses for outcomes that follow a quadratic irrational, such as the golden ratio.
//!
//! Each source proposes a formula for the bulk of the box: lost positions on two [lines](beatty), a [cone](cones), or
//! a statement about [Fibonacci numbers](terms). The [edges] of the box, where play ends, are mended afterwards.

mod beatty;
mod cones;
mod edges;
mod terms;
#[cfg(test)]
mod tests;

use super::oracle::Prediction;
use super::{Oracle, Sample};
use crate::error::Result;
use crate::game::Quantity;
use crate::rule::{Binary, Evaluator, Expr, Function};
use crate::work::Meter;
pub(super) use terms::spelt_out;

/// A sample lies in the bulk if none of its numbers is below this.
const MARGIN: i64 = 3;

/// So many won samples, and as many lost ones, screen each proposal.
const PROBES: usize = 48;

/// Fewer won or lost samples than this show no pattern.
const MIN_PROBES: usize = 4;

/// With more numbers than this, the box is too short in each to tell an irrational slope from a rational one.
const MAX_NUMBERS: usize = 4;

/// The work on writing and compiling one proposal.
const PROPOSAL_COST: u64 = 5_000;

/// The work on looking at one sample.
const SAMPLE_COST: u64 = 6;

/// Formulas that fit every sample. Only the plainest of each source is given.
pub(super) fn formulas(oracle: &Oracle, meter: &mut Meter) -> Result<Vec<Expr>> {
    let variables = oracle.game().input_header().variables();
    if oracle.quantity() != Quantity::Outcome || variables.len() > MAX_NUMBERS {
        return Ok(Vec::new());
    }
    let Some(bulk) = Bulk::of(oracle, meter)? else {
        return Ok(Vec::new());
    };
    let pairs = Pair::all(&variables);
    let sources = [
        terms::proposals(&variables),
        beatty::proposals(&pairs, &variables, &bulk, meter)?,
        cones::proposals(&pairs, &bulk, meter)?,
    ];
    let mut found = Vec::new();
    for proposals in sources {
        for proposal in proposals {
            if bulk.passes(&proposal, meter)?
                && let Some(formula) = edges::mended(proposal, oracle, meter)?
            {
                found.push(formula);
                break;
            }
        }
    }
    Ok(found)
}

/// Some samples of each outcome, from all over the bulk of the box.
struct Bulk<'o> {
    won: Vec<&'o Sample>,
    lost: Vec<&'o Sample>,
}

impl<'o> Bulk<'o> {
    fn of(oracle: &'o Oracle, meter: &mut Meter) -> Result<Option<Self>> {
        meter.tick(2 * SAMPLE_COST * oracle.samples().len() as u64)?;
        let is_inside = |sample: &&Sample| sample.numbers.iter().all(|&number| number >= MARGIN);
        let inside = oracle.samples().iter().filter(is_inside);
        let (lost, won) = inside.partition(|sample| sample.value == 0);
        let [won, lost] = [won, lost].map(|samples: Vec<&Sample>| {
            let stride = samples.len().div_ceil(PROBES).max(1);
            Vec::from_iter(samples.into_iter().rev().step_by(stride))
        });
        Ok((won.len().min(lost.len()) >= MIN_PROBES).then_some(Self { won, lost }))
    }

    fn probes(&self) -> impl Iterator<Item = &'o Sample> {
        self.lost.iter().chain(&self.won).copied()
    }

    /// Whether a proposal is right at each probe, except perhaps where two numbers are equal.
    fn passes(&self, proposal: &Expr, meter: &mut Meter) -> Result<bool> {
        meter.tick(PROPOSAL_COST)?;
        let prediction = Prediction::new(proposal, Quantity::Outcome);
        let mut evaluator = Evaluator::without_sieve(meter);
        for probe in self.probes().filter(|probe| !is_on_a_diagonal(probe)) {
            if !prediction.gives(&probe.numbers, probe.value, &mut evaluator)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn is_on_a_diagonal(sample: &Sample) -> bool {
    let numbers = &sample.numbers;
    (1..numbers.len()).any(|slot| numbers[..slot].contains(&numbers[slot]))
}

/// Two numbers of the input, of which a formula reads the smaller and the larger.
struct Pair {
    slots: [usize; 2],
    variables: [Expr; 2],
}

impl Pair {
    fn all(variables: &[Expr]) -> Vec<Self> {
        let mut pairs = Vec::new();
        for second in 0..variables.len() {
            for first in 0..second {
                let slots = [first, second];
                let variables = slots.map(|slot| variables[slot].clone());
                pairs.push(Self { slots, variables });
            }
        }
        pairs
    }

    /// The smaller number of a sample, and then the larger.
    fn sorted(&self, sample: &Sample) -> [i128; 2] {
        let mut numbers = self.slots.map(|slot| sample.numbers[slot].into());
        numbers.sort_unstable();
        numbers
    }

    fn smaller(&self) -> Expr {
        Expr::fold(Function::Min, self.variables.to_vec())
    }

    fn larger(&self) -> Expr {
        Expr::fold(Function::Max, self.variables.to_vec())
    }

    fn difference(&self) -> Expr {
        let [first, second] = self.variables.clone();
        first - second
    }

    fn gap(&self) -> Expr {
        Expr::call(Function::Abs, [self.difference()])
    }
}

fn squared(number: Expr) -> Expr {
    number.binary(Binary::Pow, 2)
}

/// The integers up to this size, the small ones first.
fn by_size(most: i64) -> impl Iterator<Item = i64> + Clone {
    std::iter::once(0).chain((1..=most).flat_map(|size| [size, -size]))
}

fn is_square(number: i64) -> bool {
    number >= 0 && number.isqrt().pow(2) == number
}
