//! What a periodic table tells inputs apart by: a residue, or a distance from an edge or a wall.

use std::ops::RangeInclusive;

use super::folding::{Folding, Wall};
use super::survey::Survey;
use crate::law::guess::wording::among;
use crate::rule::{Binary, Expr, Linear, Op};

/// A run of up to this many values is listed, and not given by its ends.
const MAX_LISTED_RUN: usize = 3;

/// A sum of multiples of the input's numbers, reduced to a few levels that count from 0.
pub(super) struct Feature {
    sum: Wall,
    scale: Scale,
}

enum Scale {
    Residue(i64),
    /// Values beyond the range count as its nearest end.
    Clamped(RangeInclusive<i64>),
}

impl Feature {
    /// Features that tell all the folding's classes apart, and some that often say the same in fewer words.
    /// The plainest come first.
    pub(super) fn all(survey: &Survey, folding: &Folding) -> Vec<Self> {
        let arity = survey.axes.len();
        let sum_of = |factor: &dyn Fn(usize) -> i64| Wall((0..arity).map(factor).collect());
        let mut sums: Vec<Wall> = (0..arity)
            .map(|own| sum_of(&|slot| (slot == own).into()))
            .collect();
        let mut features = Vec::new();
        for (axis, sum) in survey.axes.iter().zip(&sums) {
            let reach = if axis.is_open {
                folding.margin
            } else {
                axis.span()
            };
            features.push(Self {
                sum: sum.clone(),
                scale: Scale::Clamped(axis.least..=axis.least + reach),
            });
        }
        features.extend(folding.walls.iter().map(|wall| Self {
            sum: wall.clone(),
            scale: Scale::Clamped(-folding.margin..=folding.margin),
        }));
        for first in 0..arity {
            for second in first + 1..arity {
                let pair = |sign: i64| {
                    sum_of(&|slot| i64::from(slot == first) + sign * i64::from(slot == second))
                };
                sums.extend([pair(1), pair(-1)]);
            }
        }
        if arity > 2 {
            sums.push(sum_of(&|_| 1));
        }
        let moduli = (2..=folding.period).filter(|modulus| folding.period % modulus == 0);
        for sum in sums {
            features.extend(moduli.clone().map(|modulus| Self {
                sum: sum.clone(),
                scale: Scale::Residue(modulus),
            }));
        }
        features.retain(|feature| feature.levels() > 1);
        features
    }

    pub(super) fn levels(&self) -> usize {
        match &self.scale {
            Scale::Residue(modulus) => *modulus as usize,
            Scale::Clamped(range) => (range.end() - range.start() + 1) as usize,
        }
    }

    pub(super) fn is_ordered(&self) -> bool {
        matches!(self.scale, Scale::Clamped(_))
    }

    pub(super) fn level(&self, numbers: &[i64]) -> usize {
        let sum = self.sum.at(numbers);
        match &self.scale {
            Scale::Residue(modulus) => sum.rem_euclid(*modulus) as usize,
            Scale::Clamped(range) => {
                (sum.clamp(*range.start(), *range.end()) - range.start()) as usize
            }
        }
    }

    /// The condition that the level is one of those marked, which are some but not all.
    pub(super) fn condition(&self, survey: &Survey, marked: &[bool]) -> Expr {
        let unmarked: Vec<bool> = marked.iter().map(|is_marked| !is_marked).collect();
        let direct = self.listing(survey, marked);
        let opposite = self.listing(survey, &unmarked).negated();
        if opposite.size() < direct.size() {
            opposite
        } else {
            direct
        }
    }

    fn listing(&self, survey: &Survey, marked: &[bool]) -> Expr {
        let levels: Vec<usize> = (0..marked.len()).filter(|&level| marked[level]).collect();
        let whole = self.side(survey, |factor| factor);
        let range = match &self.scale {
            Scale::Residue(modulus) => return among(whole % *modulus, &levels),
            Scale::Clamped(range) => range,
        };
        let value = |level: usize| range.start() + level as i64;
        let compared = |op, level| {
            let right = self
                .side(survey, |factor| (-factor).max(0))
                .plus(value(level));
            self.side(survey, |factor| factor.max(0)).binary(op, right)
        };
        let goes_lower = self.sum.0.iter().any(|&factor| factor < 0);
        let mut options = Vec::new();
        let mut listed = Vec::new();
        for run in levels.chunk_by(|level, next| level + 1 == *next) {
            let (first, last) = (run[0], run[run.len() - 1]);
            if last + 1 == marked.len() {
                options.push(compared(Binary::Ge, first));
            } else if first == 0 && (goes_lower || last > 0) {
                options.push(compared(Binary::Le, last));
            } else if run.len() <= MAX_LISTED_RUN {
                listed.extend_from_slice(run);
            } else {
                options.push(Expr::all([
                    compared(Binary::Ge, first),
                    compared(Binary::Le, last),
                ]));
            }
        }
        match listed[..] {
            [] => {}
            [only] => options.insert(0, compared(Binary::Eq, only)),
            _ => options.insert(
                0,
                Expr::node(Op::In, [whole, Expr::list(listed.into_iter().map(value))]),
            ),
        }
        Expr::any(options)
    }

    /// The sum with each factor changed.
    fn side(&self, survey: &Survey, change: impl Fn(i64) -> i64) -> Expr {
        let terms = survey.axes.iter().zip(&self.sum.0);
        let terms = terms.map(|(axis, &factor)| (axis.variable.clone(), change(factor)));
        let linear = Linear {
            terms: terms.filter(|(_, factor)| *factor != 0).collect(),
            constant: 0,
        };
        linear.to_expr()
    }
}
