//! Conditions and numbers of the rule language, node by node.

use super::lists::constants;
use super::set::Set;
use super::translator::{Translator, Value, untranslatable};
use crate::arith::Int;
use crate::check::declined::Checked;
use crate::check::linear::LinearTerm;
use crate::rule::{Binary, Expr, Function, Op, View};

impl Translator<'_> {
    /// Where an expression is not 0.
    pub(super) fn truth(&mut self, expr: &Expr) -> Checked<Set> {
        // A test of an automaton's state needs only one set, and not one for each state.
        if let (Op::In | Op::Binary(Binary::Eq | Binary::Ne), [state, wanted]) = expr.parts()
            && let View::Automaton(automaton) = state.view()
            && let Some(wanted) = constants(wanted).or_else(|| Some(vec![wanted.as_int()?.clone()]))
        {
            let passes =
                |state| wanted.contains(&Int::from(state)) != (expr.op == Op::Binary(Binary::Ne));
            let results: Vec<Int> = (0..automaton.states()).map(passes).map(Int::from).collect();
            let value = self.automaton(automaton, &results)?;
            return self.compare(Binary::Eq, &value, &self.plain(1));
        }
        match expr.parts() {
            (Op::Not, [operand]) => self.truth(operand)?.complement(self.meter),
            (Op::And, operands) => {
                let mut all = self.always(true);
                for operand in operands {
                    all = self
                        .under(&all, |this| this.truth(operand))?
                        .and(&all, self.meter)?;
                }
                Ok(all)
            }
            (Op::Or, operands) => {
                let mut none = self.always(true);
                for operand in operands {
                    let holds = self.under(&none, |this| this.truth(operand))?;
                    none = none.and_not(&holds, self.meter)?;
                }
                none.complement(self.meter)
            }
            // No automaton can shift a number by a count, but it can shift the constant that it is compared with.
            (Op::Binary(op), [left, right])
                if op.is_comparison()
                    && left.op == Op::Call(Function::OddPart)
                    && right.is_constant()
                    && self.is_base(&Int::TWO) =>
            {
                let whole = &left.args[0];
                let twos = Expr::call(Function::Valuation, [Expr::int(2), whole.clone()]);
                let shifted = right.clone().binary(Binary::Shl, twos);
                self.truth(&whole.clone().binary(*op, shifted))
            }
            (Op::Binary(op), [left, right]) if op.is_comparison() => {
                let left = self.number(left)?;
                let right = self.number(right)?;
                self.compare(*op, &left, &right)
            }
            (Op::In, [item, list]) => {
                let item = self.number(item)?;
                let items = self.items(list)?;
                self.compare(Binary::Eq, &item, &items)
            }
            _ => {
                let value = self.number(expr)?;
                self.compare(Binary::Ne, &value, &self.plain(0))
            }
        }
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Checked<Value> {
        match expr.view() {
            View::Int(value) => Ok(self.plain(value.clone())),
            View::Var(variable) => match self.slots.get(variable.slot) {
                Some(term) => Ok(self.plain(term)),
                None => untranslatable(),
            },
            View::Neg(operand) => {
                let value = self.number(operand)?;
                self.arithmetic(Binary::Sub, &self.plain(0), &value)
            }
            View::Binary { op, left, right } if !op.is_comparison() => self.binary(op, left, right),
            View::Binary { .. } | View::Not(_) | View::In { .. } => {
                let holds = self.truth(expr)?;
                self.indicator(&holds)
            }
            View::And(operands) => self.first_that(Binary::Eq, operands),
            View::Or(operands) => self.first_that(Binary::Ne, operands),
            View::If {
                condition,
                then,
                otherwise,
            } => self.branches(condition, then, otherwise, Self::number),
            View::Call { function, args } => self.call(function, args),
            View::Fold { function, list } => self.fold(function, list),
            View::Automaton(automaton) => {
                let states: Vec<Int> = (0..automaton.states()).map(Int::from).collect();
                self.automaton(automaton, &states)
            }
            View::Index { list, index } => self.indexed(list, index),
            View::SameItems { .. }
            | View::List(_)
            | View::Concat { .. }
            | View::Repeat { .. }
            | View::Each { .. }
            | View::When { .. }
            | View::Slice { .. }
            | View::Sorted(_)
            | View::Distinct(_) => untranslatable(),
        }
    }

    /// A choice, with each branch translated where it is taken.
    pub(super) fn branches(
        &mut self,
        condition: &Expr,
        then: &Expr,
        otherwise: &Expr,
        translate: fn(&mut Self, &Expr) -> Checked<Value>,
    ) -> Checked<Value> {
        let holds = self.truth(condition)?;
        let fails = holds.complement(self.meter)?;
        let mut pieces = Vec::new();
        for (taken, branch) in [(holds, then), (fails, otherwise)] {
            if !taken.is_empty() {
                let value = self.under(&taken, |this| translate(this, branch))?;
                pieces.extend(self.restricted(value, &taken)?);
            }
        }
        self.merged(pieces)
    }

    /// The value of the first operand that compares with 0 in this way, or else of the last.
    fn first_that(&mut self, decides: Binary, operands: &[Expr]) -> Checked<Value> {
        let mut pieces = Vec::new();
        let mut open = self.always(true);
        for (index, operand) in operands.iter().enumerate() {
            let mut value = self.under(&open, |this| this.number(operand))?;
            let mut decided = open.clone();
            if index + 1 < operands.len() {
                let holds =
                    self.under(&open, |this| this.compare(decides, &value, &this.plain(0)))?;
                decided = open.and(&holds, self.meter)?;
                open = open.and_not(&holds, self.meter)?;
                if decides == Binary::Eq {
                    // Unlike the operand's own term, a constant can be compared with a count.
                    value = self.plain(0);
                }
            }
            pieces.extend(self.restricted(value, &decided)?);
        }
        self.merged(pieces)
    }

    /// Gives a loop's variable its value.
    pub(super) fn bind(&mut self, slot: usize, term: &LinearTerm) {
        self.slots.resize(self.slots.len().max(slot + 1), 0.into());
        self.slots[slot] = term.clone();
    }
}
