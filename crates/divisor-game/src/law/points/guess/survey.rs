//! The extent of the samples, which tells what they are evidence for.

use std::collections::BTreeSet;

use crate::game::{Game, Quantity};
use crate::law::points::axes::Axes;
use crate::law::points::{Oracle, Sample};
use crate::rule::Expr;

/// The largest number that a formula is sought for. Terms are computed in 32 bits.
const MAX_NUMBER: i64 = 1 << 30;

/// The rule's constants up to this size may serve as moduli and thresholds.
const MAX_CONSTANT: i64 = 1 << 16;
const MAX_CONSTANTS: usize = 6;

/// One number of the input.
#[derive(Clone)]
pub(super) struct Axis {
    pub(super) variable: Expr,
    pub(super) least: i64,
    pub(super) greatest: i64,
    /// The game admits values beyond the samples, so a formula has to generalise along this axis.
    pub(super) is_open: bool,
    /// No move changes what it stands for.
    pub(super) is_parameter: bool,
}

impl Axis {
    pub(super) fn span(&self) -> i64 {
        self.greatest - self.least
    }
}

#[derive(Clone)]
pub(super) struct Survey<'o> {
    pub(super) game: &'o Game,
    pub(super) quantity: Quantity,
    pub(super) samples: &'o [Sample],
    pub(super) axes: Vec<Axis>,
    /// The rule's smallest constants from 2 on.
    pub(super) constants: Vec<i64>,
}

impl<'o> Survey<'o> {
    /// The result is `None` if there are no samples, or their numbers are too large.
    pub(super) fn of(oracle: &'o Oracle) -> Option<Self> {
        let (game, samples) = (oracle.game(), oracle.samples());
        samples.first()?;
        let admitted = Axes::of(game).whole();
        let starts = game.starting_numbers();
        let moving = game.rule.moving_slots();
        let axis = |(slot, variable): (usize, Expr)| {
            let numbers = samples.iter().map(|sample| sample.numbers[slot]);
            let least = numbers.clone().min()?;
            let greatest = numbers.max().filter(|&number| number <= MAX_NUMBER)?;
            let bounds = &oracle.bounds()[slot];
            let fills_half =
                (greatest - least + 1).unsigned_abs() * 2 > bounds.end() - bounds.start();
            Some(Axis {
                variable,
                least,
                greatest,
                is_open: fills_half && admitted[slot].end() > bounds.end(),
                is_parameter: !moving.iter().any(|&number| starts[number].uses(slot)),
            })
        };
        let variables = game.input_header().variables().into_iter().enumerate();
        let constants = game.constants();
        let constants = constants.iter().filter_map(|constant| constant.small());
        Some(Self {
            game,
            quantity: oracle.quantity(),
            samples,
            axes: variables.map(axis).collect::<Option<_>>()?,
            constants: constants
                .filter(|constant| (2..=MAX_CONSTANT).contains(constant))
                .take(MAX_CONSTANTS)
                .collect(),
        })
    }

    pub(super) fn open_slots(&self) -> Vec<usize> {
        let slots = 0..self.axes.len();
        slots.filter(|&slot| self.axes[slot].is_open).collect()
    }

    /// Whether the sample lies within this percentage of every open axis.
    pub(super) fn is_within(&self, sample: &Sample, percent: i64) -> bool {
        let mut numbers = self.axes.iter().zip(&sample.numbers);
        numbers.all(|(axis, number)| {
            !axis.is_open || (number - axis.least) * 100 <= axis.span() * percent
        })
    }

    pub(super) fn distinct_values(&self) -> BTreeSet<u32> {
        self.samples.iter().map(|sample| sample.value).collect()
    }

    /// About the number of bits that it takes to list the values. A formula that takes as many explains nothing.
    pub(super) fn information(&self) -> usize {
        let count = self.samples.len();
        let commonest = |value| {
            self.samples
                .iter()
                .filter(|sample| sample.value == value)
                .count()
        };
        let others = count - commonest(0).max(commonest(1));
        others * (1 + (count / others.max(1)).ilog2() as usize)
    }
}
