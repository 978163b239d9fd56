//! The automata of a formula, as tables for people to read.

use crate::rule::{Expr, View};

/// One call of `automaton` in a formula. It starts in state 0, and reads digits from the last one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Automaton {
    /// The expressions whose digits it reads together.
    pub numbers: Vec<String>,
    /// The base of the digits.
    pub base: usize,
    /// For each state, the state that follows on each symbol. The digits d0, d1, ... of the numbers make the symbol
    /// `d0 + d1 * base + ...`.
    pub steps: Vec<Vec<usize>>,
}

impl Automaton {
    /// The different automata of a formula, in the order in which they are written.
    pub(crate) fn all_in(formula: &Expr) -> Vec<Self> {
        let mut all = Vec::new();
        formula.visit(&mut |node| {
            let View::Automaton(call) = node.view() else {
                return;
            };
            let steps: Vec<usize> = call.steps().collect();
            let automaton = Self {
                numbers: call.numbers.iter().map(Expr::to_string).collect(),
                base: call.base,
                steps: steps.chunks(call.symbols()).map(Vec::from).collect(),
            };
            if !all.contains(&automaton) {
                all.push(automaton);
            }
        });
        all
    }
}
