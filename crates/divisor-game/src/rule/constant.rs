//! What later stages want to know about the constants of an expression.

use super::eval::Evaluator;
use super::expr::Expr;
use crate::arith::Int;
use crate::work::{Meter, allowance};

impl Expr {
    /// The length past which a constant is left unevaluated.
    pub(crate) const MOST_CONSTANT_BITS: u64 = 4096;

    /// The value of a number that has no variable, if it is defined and quick to find.
    pub(crate) fn constant_value(&self) -> Option<Int> {
        if !self.is_constant() {
            return None;
        }
        let value = match self.as_int() {
            Some(value) => value.clone(),
            None => {
                let mut meter = Meter::with_allowance(allowance::CONSTANT_VALUE);
                Evaluator::without_sieve(&mut meter).number(self).ok()?
            }
        };
        (value.bits() <= Self::MOST_CONSTANT_BITS).then_some(value)
    }

    /// The magnitude of the largest number written in it.
    pub(crate) fn largest_constant(&self) -> Int {
        let own = self.as_int().map_or(Int::ZERO, Int::abs);
        self.args
            .iter()
            .map(Self::largest_constant)
            .fold(own, Int::max)
    }
}
