//! Lost positions on two lines with an irrational slope, as in Wythoff's game.
//!
//! The m-th lost pair has the gap `step * m`, and its smaller number is `offset + floor(slope * m)`. The slope is the
//! positive root of `x * x = linear * x + constant`. The step and both coefficients may rise with a third number.

use std::collections::BTreeMap;

use super::{Bulk, Pair, SAMPLE_COST, by_size, is_square, squared};
use crate::arith::gcd;
use crate::error::Result;
use crate::rule::{Binary, Expr, Function};
use crate::work::Meter;

/// The largest size of a coefficient where the third number is 0.
const MAX_COEFFICIENT: i64 = 12;

/// The most by which a coefficient changes as the third number rises by 1.
const MAX_RATE: i64 = 2;

const MAX_OFFSET: i64 = 2;

/// A few slopes may fit the probes, and the whole box then decides.
const MAX_PROPOSALS: usize = 8;

/// A number that depends linearly on the parameter, which is the third number of the input.
#[derive(Clone, Copy, PartialEq)]
struct Coefficient {
    base: i64,
    rate: i64,
}

impl Coefficient {
    fn all(most: i64, most_rate: i64) -> impl Iterator<Item = Self> + Clone {
        by_size(most_rate).flat_map(move |rate| by_size(most).map(move |base| Self { base, rate }))
    }

    fn at(self, parameter: i64) -> i128 {
        i128::from(self.base) + i128::from(self.rate) * i128::from(parameter)
    }

    fn is(self, constant: i64) -> bool {
        self.rate == 0 && self.base == constant
    }

    fn expr(self, parameter: &Expr) -> Expr {
        let rise = parameter.clone().times(self.rate.abs());
        match self.rate {
            0 => Expr::int(self.base),
            1.. => rise.plus(self.base),
            _ => Expr::int(self.base) - rise,
        }
    }
}

/// A lost sample.
struct Loss {
    smaller: i128,
    gap: u64,
    /// It is 0 if there is no third number.
    parameter: i64,
}

struct Line {
    step: Coefficient,
    offset: i64,
    linear: Coefficient,
    constant: Coefficient,
}

pub(super) fn proposals(
    pairs: &[Pair],
    variables: &[Expr],
    bulk: &Bulk,
    meter: &mut Meter,
) -> Result<Vec<Expr>> {
    let mut proposals = Vec::new();
    for pair in pairs {
        let third = (0..variables.len()).find(|slot| !pair.slots.contains(slot));
        let losses = bulk.lost.iter().map(|sample| {
            let [smaller, larger] = pair.sorted(sample);
            Loss {
                smaller,
                gap: (larger - smaller) as u64,
                parameter: third.map_or(0, |slot| sample.numbers[slot]),
            }
        });
        let losses: Vec<Loss> = losses.collect();
        let parameter = third.map_or(Expr::int(0), |slot| variables[slot].clone());
        let most_rate = if third.is_some() { MAX_RATE } else { 0 };
        let lines = lines_through(&losses, most_rate, meter)?;
        proposals.extend(lines.iter().map(|line| line.law(pair, &parameter)));
    }
    Ok(proposals)
}

fn lines_through(losses: &[Loss], most_rate: i64, meter: &mut Meter) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    let Some(step) = common_step(losses, most_rate) else {
        return Ok(lines);
    };
    let coefficients = Coefficient::all(MAX_COEFFICIENT, most_rate);
    for offset in by_size(MAX_OFFSET) {
        for linear in coefficients.clone() {
            for constant in coefficients.clone() {
                meter.tick(5 * SAMPLE_COST)?;
                let line = Line {
                    step,
                    offset,
                    linear,
                    constant,
                };
                if losses.iter().all(|loss| line.meets(loss)) && !line.is_rational() {
                    lines.push(line);
                }
                if lines.len() == MAX_PROPOSALS {
                    return Ok(lines);
                }
            }
        }
    }
    Ok(lines)
}

/// The largest step that divides each gap, provided that no gap belongs to two different lost pairs.
fn common_step(losses: &[Loss], most_rate: i64) -> Option<Coefficient> {
    let mut smaller_at = BTreeMap::new();
    let mut common = BTreeMap::new();
    for loss in losses {
        let earlier = smaller_at.insert((loss.parameter, loss.gap), loss.smaller);
        if earlier.is_some_and(|earlier| earlier != loss.smaller) {
            return None;
        }
        let divisor = common.entry(loss.parameter).or_insert(0);
        *divisor = gcd(*divisor, loss.gap);
    }
    let divides_all = |step: &Coefficient| {
        common.iter().all(|(&parameter, &divisor)| {
            step.at(parameter) > 0 && i128::from(divisor) % step.at(parameter) == 0
        })
    };
    let steps = Coefficient::all(MAX_COEFFICIENT, most_rate).filter(divides_all);
    steps.max_by_key(|step| (step.rate, step.base))
}

impl Line {
    /// The product of the slope with m lies where the quadratic, scaled by m, changes its sign.
    fn meets(&self, loss: &Loss) -> bool {
        let m = i128::from(loss.gap) / self.step.at(loss.parameter);
        let linear = self.linear.at(loss.parameter);
        let constant = self.constant.at(loss.parameter);
        // Samples may lie far from the origin, and rounding can do no more than lose a guess.
        let [m, linear, constant] = [m, linear, constant].map(|number| number as f64);
        let excess = |x: f64| x * x - linear * x * m - constant * m * m;
        let floor = (loss.smaller - i128::from(self.offset)) as f64;
        constant > 0.0 && excess(floor) <= 0.0 && excess(floor + 1.0) > 0.0
    }

    fn is_rational(&self) -> bool {
        let is_fixed = self.linear.rate == 0 && self.constant.rate == 0;
        is_fixed && is_square(self.linear.base.pow(2) + 4 * self.constant.base)
    }

    /// The polynomial `linear ** 2 + 4 * constant`, by falling powers of the parameter.
    fn discriminant(&self, parameter: &Expr) -> Expr {
        let (linear, constant) = (self.linear, self.constant);
        let lower = Coefficient {
            base: linear.base.pow(2) + 4 * constant.base,
            rate: 2 * linear.base * linear.rate + 4 * constant.rate,
        };
        let leading = squared(parameter.clone()).times(linear.rate.pow(2));
        let rise = parameter.clone().times(lower.rate.abs());
        match (linear.rate, lower.rate) {
            (0, _) => lower.expr(parameter),
            (_, 0) => leading.plus(lower.base),
            (_, 1..) => (leading + rise).plus(lower.base),
            _ => (leading - rise).plus(lower.base),
        }
    }

    /// A position is won unless it is on the line.
    fn law(&self, pair: &Pair, parameter: &Expr) -> Expr {
        let mut off_the_line = Vec::new();
        let (m, square) = if self.step.is(1) {
            (pair.gap(), squared(pair.difference()))
        } else {
            let step = self.step.expr(parameter);
            off_the_line.push((pair.gap() % step.clone()).binary(Binary::Ne, 0));
            let m = pair.gap().binary(Binary::FloorDiv, step);
            (m.clone(), squared(m))
        };
        let root = Expr::call(Function::Isqrt, [self.discriminant(parameter) * square]);
        let twice = match (self.linear.rate, self.linear.base) {
            (0, 0) => root,
            (0, factor @ 1..) => m.times(factor) + root,
            (0, factor) => root - m.times(-factor),
            _ => self.linear.expr(parameter) * m + root,
        };
        let lost = twice.over(2).plus(self.offset);
        off_the_line.push(pair.smaller().binary(Binary::Ne, lost));
        Expr::any(off_the_line)
    }
}
