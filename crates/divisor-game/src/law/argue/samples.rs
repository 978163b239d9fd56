//! The actual numbers on which the statements of a proof are tried, before the checker is asked.

use std::collections::BTreeSet;

use super::stage::{Sample, TARGET_SLOT, holds_in};
use crate::arith::Int;
use crate::check::Theorem;
use crate::error::Result;
use crate::rule::{Clause, Evaluator, Expr};
use crate::work::Meter;

/// Every heap up to this is a sample.
const DENSE_HEAPS: i64 = 100;

/// Up to this heap, a loop's variable takes every value, whether or not that makes a move.
const DENSE_MOVES: i64 = 36;

/// Positions of several numbers are drawn from cubes with these sides.
const SIDES: [u64; 4] = [3, 7, 13, 29];

/// So many points of a cube are tried, and so many of those in the domain are kept.
const TRIED_PER_CUBE: u64 = 600;
const KEPT_PER_CUBE: usize = 50;

/// Steps of this prime length scatter over a cube, and come to each point once.
const SCATTERING_STEP: u64 = 2_654_435_761;

#[derive(Default)]
pub(super) struct Samples {
    pub(super) positions: Vec<Sample>,
    /// The large constants of the game, near which a loop's variable is tried too.
    constants: Vec<Int>,
}

impl Samples {
    /// The small heaps, and those near the powers and the constants where laws have their rare cases.
    pub(super) fn of_heaps(theorem: &Theorem) -> Self {
        let constants = large_constants(theorem);
        let mut centres: Vec<Int> = [128, 192, 210, 243, 256, 384, 512, 1024, 2048]
            .map(Int::from)
            .into();
        for constant in &constants {
            centres.extend([1, 2, 3].map(|times| constant * times));
            centres.push(constant + &constant.div_mod(&Int::TWO).0);
        }
        let mut heaps: BTreeSet<Int> = (1..=DENSE_HEAPS).map(Int::from).collect();
        for centre in centres {
            heaps.extend((-2..=2).map(|distance| &centre + distance));
        }
        Self {
            positions: heaps.into_iter().map(|heap| sample_at([heap])).collect(),
            constants,
        }
    }

    /// Small positions of the domain.
    pub(super) fn of_positions(arity: usize, domain: &Expr, meter: &mut Meter) -> Result<Self> {
        let mut evaluator = Evaluator::without_sieve(meter);
        let mut positions = BTreeSet::new();
        for side in SIDES {
            let enough = positions.len() + KEPT_PER_CUBE;
            let volume = side.pow(arity as u32);
            for step in 0..volume.min(TRIED_PER_CUBE) {
                let index = step * SCATTERING_STEP % volume;
                let number = |place| Int::from(index / side.pow(place) % side);
                let sample = sample_at((0..arity as u32).map(number));
                if positions.len() < enough && holds_in(&sample, domain, &mut evaluator)? {
                    positions.insert(sample);
                }
            }
        }
        Ok(Self {
            positions: positions.into_iter().collect(),
            constants: Vec::new(),
        })
    }

    /// The positions, each with some Grundy values that a move may have to reach.
    pub(super) fn with_targets(&self) -> Vec<Sample> {
        let mut samples = Vec::new();
        for position in &self.positions {
            let largest = largest_number(position);
            let targets: BTreeSet<Int> = (0..8)
                .map(Int::from)
                .chain([largest - 1, largest.clone()])
                .collect();
            for target in targets {
                let mut sample = position.clone();
                sample[TARGET_SLOT] = target;
                samples.push(sample);
            }
        }
        samples
    }

    /// The positions, each with values for the loops of a clause. Most of those make no move, and that
    /// shows which of the clause's conditions a statement needs.
    pub(super) fn of_moves(&self, clause: &Clause) -> Vec<Sample> {
        const MAX_SAMPLES: usize = 4000;
        let mut samples = self.positions.clone();
        let first_loop = clause.loops().next();
        let arity = first_loop.map_or(0, |(variable, _)| variable.slot);
        for (variable, _) in clause.loops() {
            let mut extended = Vec::new();
            for sample in &samples {
                for value in loop_values(largest_number(&sample[..arity]), &self.constants) {
                    let mut sample = sample.clone();
                    sample[variable.slot] = value;
                    extended.push(sample);
                }
            }
            // A prime stride thins the samples without favouring any remainder.
            let stride = if extended.len() > 2 * MAX_SAMPLES {
                23
            } else {
                1
            };
            samples = extended.into_iter().step_by(stride).collect();
        }
        samples
    }
}

fn sample_at(position: impl IntoIterator<Item = Int>) -> Sample {
    let mut sample = Sample::default();
    for (slot, number) in sample.iter_mut().zip(position) {
        *slot = number;
    }
    sample
}

fn largest_number(position: &[Int]) -> &Int {
    position.iter().fold(&position[0], Ord::max)
}

/// The constants of the rule and the law that lie beyond the dense heaps, with the base of the proof.
fn large_constants(theorem: &Theorem) -> Vec<Int> {
    const MAX_CONSTANTS: usize = 4;
    let mut constants = theorem.game().constants();
    theorem
        .claim()
        .formula
        .visit(&mut |node| constants.extend(node.as_int().cloned()));
    constants.insert(theorem.certificate().base().into());
    let large = constants
        .into_iter()
        .filter(|constant| *constant > Int::from(DENSE_MOVES / 2));
    large.rev().take(MAX_CONSTANTS).collect()
}

fn loop_values(heap: &Int, constants: &[Int]) -> BTreeSet<Int> {
    if let Some(small @ ..=DENSE_MOVES) = heap.small() {
        return (0..=small + 1).map(Int::from).collect();
    }
    let mut values: BTreeSet<Int> = (1..=5).map(Int::from).collect();
    let half = heap.div_mod(&Int::TWO).0;
    for centre in constants.iter().chain([&half, heap]) {
        values.extend((-1..=1).map(|distance| centre + distance));
    }
    for divisor in (2..=45).map(Int::from) {
        let (cofactor, remainder) = heap.div_mod(&divisor);
        if remainder.is_zero() {
            values.extend([divisor, cofactor]);
        }
    }
    values
}
