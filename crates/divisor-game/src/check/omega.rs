//! Whether linear equations and inequalities have a solution in integers, by Pugh's Omega test.
//!
//! Only "impossible" is trusted. A solution merely steers the search for the next case to split.

use rustc_hash::FxHashMap;

use super::logic::Sum;
use crate::arith::Int;
use crate::error::{Error, Result};
use crate::work::Meter;

/// Past these sizes the test is declined: its worst case is exponential in both.
const MOST_CONSTRAINTS: usize = 2000;
const MOST_BITS: u64 = 1024;

/// An inexact elimination may have to try as many planes as its factor is large.
const FEW_SPLINTERS: u64 = 100;

/// Each step recurses once, so this bounds the stack.
const MOST_STEPS: usize = 400;

/// A set of assumptions, by number.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grounds([u64; 5]);

impl Grounds {
    pub(super) const CAPACITY: usize = 320;

    pub(super) fn only(assumption: usize) -> Self {
        let mut grounds = Self::default();
        grounds.0[assumption / 64] = 1 << (assumption % 64);
        grounds
    }

    pub(super) fn has(self, assumption: usize) -> bool {
        self.0[assumption / 64] >> (assumption % 64) & 1 == 1
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(super) fn without(mut self, assumption: usize) -> Self {
        self.0[assumption / 64] &= !(1 << (assumption % 64));
        self
    }
}

/// The sum is at least 0, or exactly 0.
#[derive(Clone, Debug)]
pub(super) struct Constraint {
    pub(super) sum: Sum,
    pub(super) exact: bool,
    pub(super) grounds: Grounds,
}

pub(super) enum Verdict {
    Solution(Vec<Int>),
    /// With the assumptions that suffice to make it so.
    Impossible(Grounds),
}

pub(super) struct Omega<'m> {
    pub(super) unknowns: usize,
    pub(super) meter: &'m mut Meter,
}

impl Omega<'_> {
    pub(super) fn decide(&mut self, constraints: Vec<Constraint>, steps: usize) -> Result<Verdict> {
        self.meter.tick(200 + 150 * constraints.len() as u64)?;
        let huge = |constraint: &Constraint| {
            constraint
                .sum
                .terms
                .iter()
                .any(|(_, factor)| factor.bits() > MOST_BITS)
        };
        if steps > MOST_STEPS || constraints.iter().any(huge) {
            return Err(too_hard());
        }
        let mut constraints = match tightened(constraints) {
            Ok(constraints) => constraints,
            Err(grounds) => return Ok(Verdict::Impossible(grounds)),
        };
        let equations = constraints
            .iter()
            .enumerate()
            .filter(|(_, constraint)| constraint.exact);
        let terms = equations
            .flat_map(|(row, equation)| equation.sum.terms.iter().map(move |term| (row, term)));
        if let Some((row, (unknown, factor))) = terms.min_by_key(|(_, (_, factor))| factor.abs()) {
            let (unknown, factor) = (*unknown, factor.clone());
            let (shift, grounds) = substitution(&constraints[row], unknown, &factor);
            for constraint in &mut constraints {
                if let Some(own) = constraint.sum.factor(unknown) {
                    constraint.sum = constraint.sum.plus_times(own, &shift);
                    constraint.grounds = constraint.grounds.and(grounds);
                }
            }
            let mut verdict = self.decide(constraints, steps + 1)?;
            if let Verdict::Solution(values) = &mut verdict {
                values[unknown] = &values[unknown] + &shift.value(values);
            }
            return Ok(verdict);
        }
        match self.cheapest_unknown(&constraints) {
            Some(unknown) => self.eliminate(unknown, constraints, steps + 1),
            None => Ok(Verdict::Solution(vec![Int::ZERO; self.unknowns])),
        }
    }

    /// One whose elimination loses nothing, if there is one, and makes the fewest new constraints.
    fn cheapest_unknown(&self, constraints: &[Constraint]) -> Option<usize> {
        // For the lower and the upper bounds of each unknown: how many there are, and their largest factor.
        let mut sides = vec![[(0, 0); 2]; self.unknowns];
        for (unknown, factor) in constraints
            .iter()
            .flat_map(|constraint| &constraint.sum.terms)
        {
            let side: &mut (usize, u64) = &mut sides[*unknown][usize::from(factor.is_negative())];
            *side = (
                side.0 + 1,
                side.1.max(factor.abs().to_u64().unwrap_or(u64::MAX)),
            );
        }
        let used = sides
            .iter()
            .enumerate()
            .filter(|(_, [low, high])| low.0 + high.0 > 0);
        let cost = |[low, high]: &[(usize, u64); 2]| {
            let factor = low.1.min(high.1);
            (factor > 1, factor > FEW_SPLINTERS, low.0 * high.0, factor)
        };
        used.min_by_key(|(_, sides)| cost(sides))
            .map(|(unknown, _)| unknown)
    }

    fn eliminate(
        &mut self,
        unknown: usize,
        constraints: Vec<Constraint>,
        steps: usize,
    ) -> Result<Verdict> {
        let (bounds, others): (Vec<_>, Vec<_>) = constraints
            .into_iter()
            .partition(|c| c.sum.factor(unknown).is_some());
        let with_factor = bounds
            .iter()
            .filter_map(|bound| Some((bound.sum.factor(unknown)?, bound)));
        let (lower, upper): (Vec<_>, Vec<_>) =
            with_factor.partition(|(factor, _)| factor.is_positive());
        if others.len() + lower.len() * upper.len() > MOST_CONSTRAINTS {
            return Err(too_hard());
        }
        // The real shadow is necessary for an integer to lie between the bounds, and the dark one is sufficient.
        let shadow = |dark: bool| {
            let pairs = lower
                .iter()
                .flat_map(|low| upper.iter().map(move |high| (low, high)));
            let combined = pairs.map(|((a, low), (b, high))| {
                let margin = if dark {
                    &(*a - &Int::ONE) * &(&b.abs() - &Int::ONE)
                } else {
                    Int::ZERO
                };
                let sum = low
                    .sum
                    .times(b.abs())
                    .plus_times(a, &high.sum)
                    .minus(margin);
                Constraint {
                    sum,
                    exact: false,
                    grounds: low.grounds.and(high.grounds),
                }
            });
            others.iter().cloned().chain(combined).collect()
        };
        let mut grounds = bounds
            .iter()
            .fold(Grounds::default(), |all, bound| all.and(bound.grounds));
        for dark in [false, true] {
            match self.decide(shadow(dark), steps)? {
                Verdict::Impossible(more) if dark => grounds = grounds.and(more),
                Verdict::Impossible(grounds) => return Ok(Verdict::Impossible(grounds)),
                Verdict::Solution(mut values) => {
                    values[unknown] = Int::ZERO;
                    let room = |(factor, bound): &(&Int, &Constraint)| {
                        bound.sum.value(&values).div_mod(&factor.abs()).0
                    };
                    let (least, most) = (
                        lower.iter().map(|low| -&room(low)).max(),
                        upper.iter().map(room).min(),
                    );
                    let value = most
                        .iter()
                        .fold(Int::ZERO, |value, most| value.min(most.clone()));
                    values[unknown] = least.into_iter().fold(value, Int::max);
                    if dark || most.is_none_or(|most| values[unknown] <= most) {
                        return Ok(Verdict::Solution(values));
                    }
                }
            }
        }
        // A solution outside the dark shadow lies close to a lower bound, and by symmetry close to an upper one too.
        let largest = |side: &[(&Int, &Constraint)]| {
            side.iter()
                .map(|(factor, _)| factor.abs())
                .fold(Int::ONE, Int::max)
        };
        let (near, far) = if largest(&lower) <= largest(&upper) {
            (&lower, &upper)
        } else {
            (&upper, &lower)
        };
        let largest = largest(far);
        for (factor, bound) in near {
            let factor = factor.abs();
            let furthest = (&(&(&factor * &largest) - &factor) - &largest)
                .div_mod(&largest)
                .0;
            for distance in 0..=furthest.small().ok_or_else(too_hard)? {
                let plane = Constraint {
                    sum: bound.sum.minus(distance),
                    exact: true,
                    grounds: bound.grounds,
                };
                match self.decide(
                    others
                        .iter()
                        .chain(&bounds)
                        .cloned()
                        .chain([plane])
                        .collect(),
                    steps,
                )? {
                    Verdict::Impossible(more) => grounds = grounds.and(more),
                    solution => return Ok(solution),
                }
            }
        }
        Ok(Verdict::Impossible(grounds))
    }
}

/// What to add to the unknown, and the grounds for it. With a factor of ±1 that removes the unknown. Otherwise it is
/// a change of coordinates, true on no grounds, which shrinks the equation's other factors as in Euclid's algorithm.
fn substitution(equation: &Constraint, unknown: usize, factor: &Int) -> (Sum, Grounds) {
    if factor.bits() == 1 {
        return (equation.sum.times(-factor), equation.grounds);
    }
    let others = equation
        .sum
        .terms
        .iter()
        .filter(|(index, _)| *index != unknown);
    let terms = others
        .map(|(index, own)| (*index, -&own.div_mod(factor).0))
        .filter(|(_, own)| !own.is_zero());
    (
        Sum {
            terms: terms.collect(),
            constant: Int::ZERO,
        },
        Grounds::default(),
    )
}

/// Divides out common factors, keeps the strongest of parallel bounds, and makes two that meet into an equation.
fn tightened(constraints: Vec<Constraint>) -> std::result::Result<Vec<Constraint>, Grounds> {
    let mut kept: Vec<Constraint> = Vec::with_capacity(constraints.len());
    // By direction, whatever its sign: the places in `kept` of the bound from below and the bound from above.
    let mut directions: FxHashMap<Vec<(usize, Int)>, [Option<usize>; 2]> = FxHashMap::default();
    for Constraint {
        mut sum,
        exact,
        grounds,
    } in constraints
    {
        let common = sum.terms.iter().fold(Int::ZERO, |common, (_, factor)| {
            common_factor(common, factor.abs())
        });
        if common.is_zero() {
            if sum.constant.is_negative() || (exact && !sum.constant.is_zero()) {
                return Err(grounds);
            }
            continue;
        }
        let (constant, remainder) = sum.constant.div_mod(&common);
        if exact && !remainder.is_zero() {
            return Err(grounds);
        }
        sum.constant = constant;
        sum.terms
            .iter_mut()
            .for_each(|(_, factor)| *factor = factor.div_mod(&common).0);
        let constraint = Constraint {
            sum,
            exact,
            grounds,
        };
        if exact {
            kept.push(constraint);
            continue;
        }
        let flipped = constraint.sum.terms[0].1.is_negative();
        let direction = constraint.sum.times(if flipped { -1 } else { 1 }).terms;
        let place = &mut directions.entry(direction).or_default()[usize::from(flipped)];
        match *place {
            Some(known) if kept[known].sum.constant <= constraint.sum.constant => {}
            Some(known) => kept[known] = constraint,
            None => {
                *place = Some(kept.len());
                kept.push(constraint);
            }
        }
    }
    for sides in directions.values() {
        let [Some(low), Some(high)] = *sides else {
            continue;
        };
        let (gap, grounds) = (
            &kept[low].sum.constant + &kept[high].sum.constant,
            kept[low].grounds.and(kept[high].grounds),
        );
        if gap.is_negative() {
            return Err(grounds);
        } else if gap.is_zero() {
            (kept[low].exact, kept[low].grounds) = (true, grounds);
        }
    }
    Ok(kept)
}

fn common_factor(mut a: Int, mut b: Int) -> Int {
    while !b.is_zero() && a != Int::ONE {
        (a, b) = (b.clone(), a.div_mod(&b).1);
    }
    a
}

pub(super) fn too_hard() -> Error {
    Error::limit("the checker declines this step")
}
