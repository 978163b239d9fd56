//! Outcomes that depend on the terms of a number, when it is written as a sum of Fibonacci numbers.

use super::{by_size, squared};
use crate::rule::{Binary, Expr, Function, Op, Variable};

/// The furthest by which a number is shifted before its terms are read.
const MAX_SHIFT: i64 = 2;

/// A number may hold the latest move, of which a multiple may be taken.
const MAX_FACTOR: i64 = 2;

/// That a number has more than one term, or that its smallest term is within a bound that another number sets.
pub(super) fn proposals(variables: &[Expr]) -> Vec<Expr> {
    let mut proposals = Vec::new();
    for shift in by_size(MAX_SHIFT) {
        for heap in variables {
            let shifted = || [heap.clone().plus(shift)];
            proposals.push(Expr::call(Function::IsFibonacci, shifted()).negated());
            let least = Expr::call(Function::LeastZeckendorf, shifted());
            for bound in variables.iter().filter(|other| *other != heap) {
                for factor in 1..=MAX_FACTOR {
                    let within = |order| least.clone().binary(order, bound.clone().times(factor));
                    proposals.extend([Binary::Le, Binary::Lt].map(within));
                }
            }
        }
    }
    proposals
}

/// The same formula with `least_zeckendorf` written in terms of `isqrt` and `fibonacci`, so that whatever evaluates
/// the other laws can evaluate it too.
///
/// Let A(y) be the floor of φy. The steps of A from x + 1 on repeat those from 1 on, until the Fibonacci number that
/// follows the smallest term of x.
pub(in crate::law::points) fn spelt_out(formula: &Expr, variables: &[Expr]) -> Expr {
    let is_free = |name: &String| {
        variables
            .iter()
            .all(|variable| variable.to_string() != *name)
    };
    let mut names = (1..).map(|length| "f".repeat(length));
    let name = names.find(is_free).unwrap_or_default();
    let variable = Variable::new(variables.len(), &name);
    formula.rewritten(&|node| {
        let (Op::Call(Function::LeastZeckendorf), [x]) = node.parts() else {
            return None;
        };
        let f = variable.expr();
        let rise = golden_multiple(x.clone() + f.clone()) - golden_multiple(x.clone() + 1);
        let differs = rise.binary(Binary::Ne, golden_multiple(f.clone()) - 1);
        let kept = Expr::node(Op::When, [differs, Expr::node(Op::List, [f])]);
        let source = Expr::call(Function::Fibonacci, [x.clone().times(2)]);
        let breaks = Expr::node(Op::Each(variable.clone()), [source, kept]);
        let below = Expr::call(
            Function::Fibonacci,
            [Expr::call(Function::Min, [breaks]) - 1],
        );
        Some(Expr::call(Function::Max, [below]))
    })
}

/// The floor of the golden ratio times a natural number.
fn golden_multiple(number: Expr) -> Expr {
    (number.clone() + Expr::call(Function::Isqrt, [squared(number).times(5)])).over(2)
}
