//! What is known of a column's values without reading them. It spares the passes that would only find
//! out whether the values are small, and often the operation itself, as for `n > 0`.

use crate::rule::Binary;

/// No value of a column lies outside these. They need not be tight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::table) struct Bounds {
    pub(in crate::table) least: i64,
    pub(in crate::table) greatest: i64,
}

impl Bounds {
    pub(super) const ANY: Self = Self::new(i64::MIN, i64::MAX);

    pub(super) const fn new(least: i64, greatest: i64) -> Self {
        Self { least, greatest }
    }

    /// These bounds, for values that have no bit set beyond `bits`.
    pub(super) fn narrowed_by(self, bits: i64) -> Self {
        if bits < 0 {
            return self;
        }
        self.and(Self::new(0, bits))
    }

    /// The bounds of values that lie within both.
    pub(super) fn and(self, other: Self) -> Self {
        Self::new(
            self.least.max(other.least),
            self.greatest.min(other.greatest),
        )
    }

    pub(super) fn only_value(self) -> Option<i64> {
        (self.least == self.greatest).then_some(self.least)
    }

    /// Whether every value is in `0..limit`.
    pub(super) fn are_below(self, limit: u64) -> bool {
        self.least >= 0 && self.greatest.unsigned_abs() < limit
    }

    /// The bounds of an operation's result. They are given only if it cannot fail or overflow.
    pub(super) fn after(self, op: Binary, other: Self) -> Option<Self> {
        let divides_safely = other.least > 0;
        match op {
            Binary::Add => self.by_corners(other, i64::checked_add),
            Binary::Sub => self.by_corners(other, i64::checked_sub),
            Binary::Mul => self.by_corners(other, i64::checked_mul),
            Binary::FloorDiv if divides_safely => self.by_corners(other, i64::checked_div_euclid),
            Binary::Mod if divides_safely => Some(self.remainders(other)),
            Binary::Lt => Some(Self::of_truth(
                self.greatest < other.least,
                self.least >= other.greatest,
            )),
            Binary::Le => Some(Self::of_truth(
                self.greatest <= other.least,
                self.least > other.greatest,
            )),
            Binary::Gt => other.after(Binary::Lt, self),
            Binary::Ge => other.after(Binary::Le, self),
            Binary::Eq => Some(Self::of_truth(false, self.lie_apart_from(other))),
            Binary::Ne => Some(Self::of_truth(self.lie_apart_from(other), false)),
            Binary::FloorDiv
            | Binary::Mod
            | Binary::ExactDiv
            | Binary::Pow
            | Binary::BitAnd
            | Binary::BitOr
            | Binary::Shl
            | Binary::Shr => None,
        }
    }

    /// The bounds of an operation that only rises or only falls with each operand.
    fn by_corners(self, other: Self, op: impl Fn(i64, i64) -> Option<i64>) -> Option<Self> {
        let corners = [
            op(self.least, other.least)?,
            op(self.least, other.greatest)?,
            op(self.greatest, other.least)?,
            op(self.greatest, other.greatest)?,
        ];
        Some(Self::new(*corners.iter().min()?, *corners.iter().max()?))
    }

    /// The divisor is positive.
    fn remainders(self, divisor: Self) -> Self {
        match divisor.only_value() {
            // Between two multiples, the remainder rises with the number.
            Some(only) if self.least.div_euclid(only) == self.greatest.div_euclid(only) => {
                Self::new(self.least.rem_euclid(only), self.greatest.rem_euclid(only))
            }
            _ => Self::new(0, divisor.greatest - 1),
        }
    }

    fn of_truth(always: bool, never: bool) -> Self {
        Self::new(always.into(), (!never).into())
    }

    fn lie_apart_from(self, other: Self) -> bool {
        self.greatest < other.least || other.greatest < self.least
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::Bounds;
    use crate::rule::Binary::{Add, Eq, FloorDiv, Ge, Gt, Le, Lt, Mod, Mul, Ne, Sub};
    use crate::rule::{Evaluator, Expr};
    use crate::work::{Meter, Work};

    fn random_bounds(rng: &mut Rng) -> Bounds {
        let edges = [0, 0, 0, 1 << 31, -(1 << 32), i64::MAX, i64::MIN];
        let edge = edges[rng.usize(..edges.len())];
        let least = edge.saturating_add(rng.i64(-9..10));
        let widths = [0, 1, 3, 12, i64::MAX];
        let width = widths[rng.usize(..widths.len())];
        Bounds::new(least, least.saturating_add(width))
    }

    #[test]
    fn foreseen_bounds_hold_every_exact_result() {
        let mut rng = Rng::with_seed(5);
        let mut meter = Meter::with_allowance(Work::UNLIMITED);
        let mut evaluator = Evaluator::without_sieve(&mut meter);
        let mut compared = 0;
        for _ in 0..3000 {
            let left = random_bounds(&mut rng);
            let right = random_bounds(&mut rng);
            for op in [Add, Sub, Mul, FloorDiv, Mod, Eq, Ne, Lt, Le, Gt, Ge] {
                let Some(foreseen) = left.after(op, right) else {
                    continue;
                };
                let mut samples = |bounds: Bounds| {
                    let between = rng.i64(bounds.least..=bounds.greatest);
                    [bounds.least, between, bounds.greatest]
                };
                for a in samples(left) {
                    for b in samples(right) {
                        let operation = Expr::int(a).binary(op, Expr::int(b));
                        let exact = evaluator.number(&operation).unwrap().small().unwrap();
                        assert!(
                            (foreseen.least..=foreseen.greatest).contains(&exact),
                            "{operation} lies outside {foreseen:?}"
                        );
                        compared += 1;
                    }
                }
            }
        }
        assert!(compared > 100_000);
    }
}
