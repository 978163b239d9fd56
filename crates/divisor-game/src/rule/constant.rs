//! What later stages want to know about the constants of an expression.

use super::expr::Expr;
use crate::arith::Int;

impl Expr {
    /// The length past which a constant is left unevaluated.
    pub(crate) const MOST_CONSTANT_BITS: u64 = 4096;

    /// The magnitude of the largest number written in it.
    pub(crate) fn largest_constant(&self) -> Int {
        let own = self.as_int().map_or(Int::ZERO, Int::abs);
        self.args
            .iter()
            .map(Self::largest_constant)
            .fold(own, Int::max)
    }
}
