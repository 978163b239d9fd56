//! The shape of the box of inputs in which a law is sought.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::game::Game;
use crate::rule::{Binary, Expr, Op};

/// The largest bound that is read from a condition. It leaves room to add to it.
const MAX_BOUND: i64 = i64::MAX / 4;

/// A parameter takes at least this many values.
const MIN_PARAMETER_LENGTH: u64 = 4;

/// The values that one number of the input may take.
#[derive(Clone, Debug)]
struct Axis {
    first: i64,
    last: i64,
    /// A pattern shows only where the numbers that move are well above the parameters.
    is_parameter: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Axes(Vec<Axis>);

impl Axes {
    pub(super) fn of(game: &Game) -> Self {
        let arity = game.input_header().arity();
        let moves: Vec<bool> = (0..arity).map(|slot| sets_the_size(game, slot)).collect();
        let axis = |slot: usize| Axis {
            first: 0,
            last: MAX_BOUND,
            is_parameter: !moves[slot] && moves.contains(&true),
        };
        let mut axes = Self((0..arity).map(axis).collect());
        if let Some(condition) = &game.inputs.condition {
            // Each pass carries a bound one step along a chain such as 1 <= a <= b.
            for _ in 0..arity {
                axes.narrow(&condition.expr);
            }
        }
        axes
    }

    pub(super) fn end_at(&mut self, slot: usize, last: u64) {
        let axis = &mut self.0[slot];
        axis.last = axis.last.min(last.try_into().unwrap_or(MAX_BOUND));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().any(|axis| axis.first > axis.last)
    }

    /// All the values of each number. There must be some.
    pub(super) fn whole(&self) -> Vec<RangeInclusive<u64>> {
        self.ranges(u64::MAX, u64::MAX)
    }

    /// The smallest box with this many cells, or else the largest that there is.
    pub(super) fn with_cells(&self, wanted: u64) -> Vec<RangeInclusive<u64>> {
        let at_scale = |scale: u64| {
            let parameter_length = 2 * scale.isqrt();
            self.ranges(scale, parameter_length.max(MIN_PARAMETER_LENGTH).min(scale))
        };
        let mut scale = 1;
        // A bounded number leaves the others to make up the cells, the parameters too.
        while cells(&at_scale(scale)) < wanted && scale / wanted < wanted {
            scale += 1 + scale / 16;
        }
        at_scale(scale)
    }

    fn ranges(&self, length: u64, parameter_length: u64) -> Vec<RangeInclusive<u64>> {
        let range = |axis: &Axis| {
            let length = if axis.is_parameter {
                parameter_length
            } else {
                length
            };
            let first = axis.first.unsigned_abs();
            first
                ..=first
                    .saturating_add(length - 1)
                    .min(axis.last.unsigned_abs())
        };
        self.0.iter().map(range).collect()
    }

    fn narrow(&mut self, condition: &Expr) {
        match condition.parts() {
            (Op::And, all) => all.iter().for_each(|each| self.narrow(each)),
            (Op::Binary(Binary::Le), [low, high]) | (Op::Binary(Binary::Ge), [high, low]) => {
                self.order(low, high, 0)
            }
            (Op::Binary(Binary::Lt), [low, high]) | (Op::Binary(Binary::Gt), [high, low]) => {
                self.order(low, high, 1)
            }
            (Op::Binary(Binary::Eq), [one, other]) => {
                self.order(one, other, 0);
                self.order(other, one, 0);
            }
            _ => {}
        }
    }

    /// Uses that `low + gap <= high`.
    fn order(&mut self, low: &Expr, high: &Expr, gap: i64) {
        let (Some(lows), Some(highs)) = (self.values_of(low), self.values_of(high)) else {
            return;
        };
        if let Op::Var(variable) = &low.op {
            let axis = &mut self.0[variable.slot];
            axis.last = axis.last.min(highs.end() - gap);
        }
        if let Op::Var(variable) = &high.op {
            let axis = &mut self.0[variable.slot];
            axis.first = axis.first.max(lows.start() + gap);
        }
    }

    fn values_of(&self, term: &Expr) -> Option<RangeInclusive<i64>> {
        if let Op::Var(variable) = &term.op {
            let axis = &self.0[variable.slot];
            return Some(axis.first..=axis.last);
        }
        let constant = term.as_small()?.clamp(-1, MAX_BOUND);
        Some(constant..=constant)
    }
}

pub(super) fn first_of(ranges: &[RangeInclusive<u64>]) -> SmallVec<[i64; 4]> {
    ranges.iter().map(|range| *range.start() as i64).collect()
}

/// Moves to the next input whose sum is not too large, and returns whether there is one.
pub(super) fn advance(
    numbers: &mut [i64],
    ranges: &[RangeInclusive<u64>],
    largest_sum: i128,
) -> bool {
    for slot in (0..numbers.len()).rev() {
        numbers[slot] += 1;
        let sum: i128 = numbers.iter().copied().map(i128::from).sum();
        if sum <= largest_sum && ranges[slot].contains(&numbers[slot].unsigned_abs()) {
            return true;
        }
        numbers[slot] = *ranges[slot].start() as i64;
    }
    false
}

pub(super) fn cells(ranges: &[RangeInclusive<u64>]) -> u64 {
    let lengths = ranges.iter().map(|range| range.end() - range.start() + 1);
    lengths.fold(1, u64::saturating_mul)
}

/// Whether a number of the input starts a number that moves, or one that a condition of the rule
/// compares with it, such as the goal of a race.
fn sets_the_size(game: &Game, input_slot: usize) -> bool {
    let rule = &game.rule;
    let moving = rule.moving_slots();
    let is_goal = |slot: usize| {
        let mut guards = rule.clauses.iter().flat_map(|clause| clause.guards());
        guards.any(|guard| guard.uses(slot) && !guard.uses_only(slot))
    };
    let mut numbers = game.starting_numbers().into_iter().enumerate();
    numbers
        .any(|(slot, number)| number.uses(input_slot) && (moving.contains(&slot) || is_goal(slot)))
}
