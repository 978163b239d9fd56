//! Outcomes that depend on whether the ratio of two numbers is above a quadratic irrational, as in Euclid's game.

use super::{Bulk, Pair, SAMPLE_COST, is_on_a_diagonal, is_square, squared};
use crate::error::Result;
use crate::law::points::Sample;
use crate::rule::{Binary, Expr, Function};
use crate::work::Meter;

const MAX_COEFFICIENT: i64 = 8;

/// The ratio that is the larger root of `x * x = linear * x + constant`.
#[derive(Clone, Copy)]
struct Ratio {
    linear: i64,
    constant: i64,
}

pub(super) fn proposals(pairs: &[Pair], bulk: &Bulk, meter: &mut Meter) -> Result<Vec<Expr>> {
    let mut proposals = Vec::new();
    for pair in pairs {
        for ratio in Ratio::all() {
            meter.tick(10 * SAMPLE_COST)?;
            for wins_above in [true, false] {
                let is_right = |probe: &Sample| {
                    let wins = ratio.is_exceeded(pair.sorted(probe)) == wins_above;
                    wins == (probe.value != 0) || is_on_a_diagonal(probe)
                };
                if bulk.probes().all(is_right) {
                    let above = ratio.exceeded_by(pair);
                    proposals.push(if wins_above { above } else { above.negated() });
                }
            }
        }
    }
    Ok(proposals)
}

impl Ratio {
    /// The irrational ones whose other root is below 1, so that the sign of the quadratic tells the side.
    fn all() -> impl Iterator<Item = Self> {
        let all = (0..=MAX_COEFFICIENT).flat_map(|linear| {
            (2 - linear..=MAX_COEFFICIENT).map(move |constant| Self { linear, constant })
        });
        all.filter(|ratio| !is_square(ratio.linear.pow(2) + 4 * ratio.constant))
    }

    fn is_exceeded(self, [smaller, larger]: [i128; 2]) -> bool {
        // Rounding can do no more than lose a guess.
        let ratio = larger as f64 / smaller as f64;
        ratio * ratio > self.linear as f64 * ratio + self.constant as f64
    }

    fn exceeded_by(self, pair: &Pair) -> Expr {
        let [first, second] = pair.variables.clone();
        let (larger, smaller) = (squared(pair.larger()), squared(pair.smaller()));
        let squares = match self.constant {
            1 => Expr::call(
                Function::Abs,
                [squared(first.clone()) - squared(second.clone())],
            ),
            2.. => larger - smaller.times(self.constant),
            _ => larger + smaller.times(-self.constant),
        };
        let product = match self.linear {
            0 => Expr::int(0),
            factor => first.times(factor) * second,
        };
        squares.binary(Binary::Gt, product)
    }
}
