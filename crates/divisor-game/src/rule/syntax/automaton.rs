//! The checks on a call of `automaton`, which later stages rely on.

use super::builder::{Builder, require_list};
use crate::arith::Int;
use crate::error::{Error, Result};
use crate::rule::expr::{Expr, Op, Span};
use crate::rule::function::Function;

impl Builder {
    /// A single number becomes a list of one.
    pub(super) fn automaton(&mut self, mut args: Vec<Expr>, span: &Span) -> Result<Expr> {
        let mut numbers = args.remove(0);
        if !numbers.is_list() {
            let own_span = numbers.span.clone();
            numbers = self.node(Op::List, vec![numbers], &own_span)?;
        }
        if numbers.op != Op::List || numbers.args.is_empty() {
            let message =
                "an automaton reads one number, or a list that is written out, as in [a, b]";
            return Err(Error::input(message).at(&numbers.span));
        }
        let base = args.remove(0);
        let Some(radix) = base.as_int().filter(|radix| **radix >= Int::TWO) else {
            let message = "the base of an automaton must be a constant of at least 2";
            return Err(Error::input(message).at(&base.span));
        };
        let symbols = radix.to_usize().and_then(|radix| {
            let count = u32::try_from(numbers.args.len()).ok()?;
            radix.checked_pow(count)
        });
        let Some(symbols) = symbols else {
            let message = "this automaton would need more steps for each state than can be written";
            return Err(Error::input(message).at(&base.span));
        };
        let steps = require_list(args.remove(0))?;
        require_whole_rows(&steps, symbols)?;
        self.node(
            Op::Call(Function::Automaton),
            vec![numbers, base, steps],
            span,
        )
    }
}

fn require_whole_rows(steps: &Expr, symbols: usize) -> Result<()> {
    if !steps.is_literal_list() {
        let message =
            "the steps of an automaton must be a list of plain numbers, as in [0, 1, 1, 0]";
        return Err(Error::input(message).at(&steps.span));
    }
    let length = steps.args.len();
    if length == 0 || !length.is_multiple_of(symbols) {
        let message = format!(
            "this automaton needs {symbols} steps for each state, but the list has {length}"
        );
        return Err(Error::input(message).at(&steps.span));
    }
    let states = length / symbols;
    for step in &steps.args {
        let state = step.as_int().and_then(Int::to_usize);
        if state.is_none_or(|state| state >= states) {
            let last = states - 1;
            let message =
                format!("this is no state: the automaton's steps are for states 0 to {last}");
            return Err(Error::input(message).at(&step.span));
        }
    }
    Ok(())
}
