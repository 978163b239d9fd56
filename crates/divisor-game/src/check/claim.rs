//! A formula that is said to give the values of a game.

use crate::arith::Int;
use crate::error::Result;
use crate::game::Quantity;
use crate::rule::{Evaluator, Expr};

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub(crate) formula: Expr,
    /// For outcomes, any value other than 0 means a win.
    pub(crate) quantity: Quantity,
    /// The first heap that it speaks of.
    pub(crate) from: usize,
}

impl Claim {
    pub(crate) fn value(&self, heap: &Int, evaluator: &mut Evaluator) -> Result<Int> {
        let value = evaluator.at(&self.formula, heap.clone())?;
        Ok(if self.quantity == Quantity::Outcome {
            (!value.is_zero()).into()
        } else {
            value
        })
    }
}
