//! The ways to write numbers in which automata might read a rule and its law.

use crate::check::Numeration;
use crate::rule::{Binary, Expr, Function, Op};

/// A larger base gives an automaton on several numbers too many symbols.
const MAX_BASE: u64 = 16;

/// No more are tried for one law.
const MAX_NUMERATIONS: usize = 2;

/// The numerations that the expressions name, in their order. Sums, comparisons and remainders can be read in any
/// base, and base 2 is the cheapest.
pub(super) fn numerations<'e>(expressions: impl IntoIterator<Item = &'e Expr>) -> Vec<Numeration> {
    let mut named = Vec::new();
    for expr in expressions {
        expr.visit(&mut |node| named.extend(named_by(node)));
    }
    let mut found = Vec::new();
    for numeration in named.into_iter().chain([Numeration::Base(2)]) {
        if found.len() < MAX_NUMERATIONS && !found.contains(&numeration) {
            found.push(numeration);
        }
    }
    found
}

fn named_by(node: &Expr) -> Option<Numeration> {
    use Function::*;
    let base_at = |place: usize| {
        let base = node.args[place].as_positive()?;
        (2..=MAX_BASE)
            .contains(&base)
            .then_some(Numeration::Base(base as u32))
    };
    let is_any_of = |functions: &[Function]| {
        functions
            .iter()
            .any(|function| node.op == Op::Call(*function))
    };
    if node.is_constant() {
        None
    } else if is_any_of(&[Powers, IsPower, Ilog, Valuation]) || node.op == Op::Binary(Binary::Pow) {
        base_at(0)
    } else if is_any_of(&[Digits, Automaton]) {
        base_at(1)
    } else if is_any_of(&[Fibonacci, IsFibonacci, LeastZeckendorf, Isqrt]) {
        // The golden ratio is the one square root that an automaton can follow.
        Some(Numeration::Fibonacci)
    } else {
        None
    }
}
