//! What a law says of a number, taken apart. Each part is an expression in n, or in the numbers of
//! a position.

use super::conditions::{Reading, atoms};
use crate::check::Claim;
use crate::game::{Game, Quantity};
use crate::rule::{Binary, Expr, Function, HEAP_SLOT, Kind, Op};

pub(super) struct Features {
    pub(super) conditions: Vec<Expr>,
    /// The remainders, quotients and calls that it computes. For one heap, parity is always among them.
    pub(super) numbers: Vec<Expr>,
    pub(super) powers: Vec<PowerTest>,
    /// The small numbers that it treats apart.
    pub(super) bounds: Vec<i64>,
}

/// The law asks whether `number` is a power of `base`.
pub(super) struct PowerTest {
    pub(super) base: Expr,
    pub(super) number: Expr,
}

impl Features {
    pub(super) fn of(claim: &Claim, game: &Game) -> Self {
        let reading = if claim.quantity == Quantity::Outcome {
            Reading::Condition
        } else {
            Reading::Number
        };
        let conditions = atoms(&claim.formula, reading);
        let mut numbers = Vec::new();
        if !game.has_header() {
            numbers.push(Expr::n() % 2);
        }
        let mut powers = Vec::new();
        claim.formula.visit(&mut |node| {
            let is_number = match &node.op {
                Op::Call(function) => function.kind() == Kind::Number,
                op => matches!(op, Op::Binary(Binary::Mod | Binary::FloorDiv)),
            };
            if is_number
                && !node.is_constant()
                && node.slots().all(|slot| slot < game.rule.arity())
                && !numbers.contains(node)
            {
                numbers.push(node.clone());
            }
            if let (Op::Call(Function::IsPower), [base, number]) = node.parts() {
                powers.push(PowerTest {
                    base: base.clone(),
                    number: number.clone(),
                });
            }
        });
        let mut bounds = Vec::new();
        for condition in &conditions {
            if condition.args.first().is_some_and(Expr::is_n)
                && !matches!(condition.op, Op::Call(_))
            {
                condition.visit(&mut |node| bounds.extend(node.as_small()));
            }
        }
        Self {
            conditions,
            numbers,
            powers,
            bounds,
        }
    }
}

/// A formula in n, said of `x`.
pub(super) fn of(formula: &Expr, x: &Expr) -> Expr {
    formula.substituted(HEAP_SLOT, x)
}
