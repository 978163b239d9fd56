//! The ways to write numbers in which an automaton might read a rule and its law.

use super::Goal;
use crate::check::Numeration;
use crate::rule::{Binary, Expr, Function, Op};

/// A larger base gives an automaton on several numbers too many symbols.
const MAX_BASE: u64 = 16;

/// The numerations that the law and the rule name, the law's first. Sums, comparisons and remainders
/// can be read in any base, and base 2 is the cheapest.
pub(super) fn numerations(goal: Goal) -> Vec<Numeration> {
    let mut found = Vec::new();
    let expressions = [goal.law, goal.domain].into_iter();
    for expr in expressions.chain(goal.game.rule.expressions()) {
        expr.visit(&mut |node| found.extend(named_by(node).filter(|it| !found.contains(it))));
    }
    if !found.contains(&Numeration::Base(2)) {
        found.push(Numeration::Base(2));
    }
    found.truncate(2);
    found
}

fn named_by(node: &Expr) -> Option<Numeration> {
    let base_at = |place: usize| {
        let base = node.args[place].as_positive()?;
        let is_usable = (2..=MAX_BASE).contains(&base) && !node.is_constant();
        is_usable.then_some(Numeration::Base(base as u32))
    };
    let is_any_of = |functions: &[Function]| functions.iter().any(|it| node.op == Op::Call(*it));
    let based = [
        Function::Powers,
        Function::IsPower,
        Function::Ilog,
        Function::Valuation,
    ];
    if is_any_of(&based) || node.op == Op::Binary(Binary::Pow) {
        base_at(0)
    } else if is_any_of(&[Function::Digits]) {
        base_at(1)
    } else if is_any_of(&[Function::Fibonacci, Function::IsFibonacci, Function::Isqrt]) {
        // The golden ratio is the one square root that an automaton can follow.
        Some(Numeration::Fibonacci)
    } else {
        None
    }
}
