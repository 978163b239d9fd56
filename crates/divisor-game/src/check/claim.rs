//! A formula that is said to give the values of a game.

use crate::arith::Int;
use crate::error::Result;
use crate::game::Quantity;
use crate::rule::{Evaluator, Expr};

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    /// For outcomes, any value other than 0 means a win. Under a header it is in the numbers of the
    /// input, and speaks of every input that the game admits.
    pub(crate) formula: Expr,
    pub(crate) quantity: Quantity,
    /// The first heap that the claim speaks of.
    pub(crate) from: usize,
}

impl Claim {
    /// The value that the claim gives `heap`. For outcomes it is 1 or 0.
    pub(crate) fn value(&self, heap: &Int, evaluator: &mut Evaluator) -> Result<Int> {
        self.value_at(std::slice::from_ref(heap), evaluator)
    }

    /// The same for an input of any length.
    pub(crate) fn value_at(&self, input: &[Int], evaluator: &mut Evaluator) -> Result<Int> {
        evaluator.place(input);
        let value = evaluator.number(&self.formula)?;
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
