//! A formula that is said to give the values of a game.

use crate::arith::Int;
use crate::error::Result;
use crate::game::Quantity;
use crate::rule::{Evaluator, Expr};

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    /// For outcomes, any value other than 0 means a win.
    pub(crate) formula: Expr,
    pub(crate) quantity: Quantity,
    /// The first heap that the claim speaks of.
    pub(crate) from: usize,
}

impl Claim {
    /// The value that the claim gives `heap`. For outcomes it is 1 or 0.
    pub(crate) fn value(&self, heap: &Int, evaluator: &mut Evaluator) -> Result<Int> {
        let value = evaluator.at(&self.formula, heap.clone())?;
        if self.quantity == Quantity::Outcome {
            return Ok(Int::from(!value.is_zero()));
        }
        Ok(value)
    }
}

/// A heap below the first of a claim, at which its formula is wrong or has no value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exception {
    pub(crate) heap: usize,
    pub(crate) value: u32,
}
