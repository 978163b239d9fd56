//! Makes checked nodes: it keeps the variables in scope and the limits on size, and folds constants.

use std::sync::Arc;

use super::limits::{MAX_DEPTH, MAX_FOLDED_BITS, MAX_NODES, MAX_VARIABLES};
use crate::arith::Int;
use crate::error::{Error, Result};
use crate::rule::clause::Step;
use crate::rule::eval::Evaluator;
use crate::rule::expr::{Expr, Op, Span, Variable};
use crate::rule::function::Function;
use crate::rule::header::Header;
use crate::work::{Meter, allowance};

pub(super) struct Builder {
    /// This has the name in each slot.
    pub(super) scope: Vec<Arc<str>>,
    copied_nodes: u32,
    folded_bits: u64,
    meter: Meter,
}

impl Builder {
    pub(super) fn new(header: &Header) -> Self {
        Self {
            scope: header.names.clone(),
            copied_nodes: 0,
            folded_bits: 0,
            meter: Meter::with_allowance(allowance::FOLDING_ALL_CONSTANTS),
        }
    }

    /// A node whose arguments have the right types. It is folded if it is a constant.
    pub(super) fn node(&mut self, op: Op, args: Vec<Expr>, span: &Span) -> Result<Expr> {
        let expr = within_limits(Expr::new(op, args, span.clone()))?;
        Ok(self.folded(expr))
    }

    /// A constant that fails is left as it is: the failure counts only if evaluation reaches it.
    fn folded(&mut self, expr: Expr) -> Expr {
        let ready = |arg: &Expr| arg.is_list() || arg.as_int().is_some();
        if !expr.is_constant() || expr.is_list() || !expr.args.iter().all(ready) {
            return expr;
        }
        let evaluate = |meter: &mut Meter| Evaluator::without_sieve(meter).number(&expr);
        let Ok(value) = self.meter.within(allowance::FOLDING_ONE_CONSTANT, evaluate) else {
            return expr;
        };
        if value.small().is_none() {
            if self.folded_bits + value.bits() > MAX_FOLDED_BITS {
                return expr;
            }
            self.folded_bits += value.bits();
        }
        constant(value, &expr.span)
    }

    /// A second use of an expression. Copies are counted, since nesting them doubles the tree each time.
    pub(super) fn copy(&mut self, expr: &Expr) -> Result<Expr> {
        self.count_copy(expr, &expr.span)?;
        Ok(expr.clone())
    }

    fn count_copy(&mut self, expr: &Expr, span: &Span) -> Result<()> {
        self.copied_nodes = self.copied_nodes.saturating_add(expr.size());
        if self.copied_nodes > MAX_NODES {
            return Err(too_large().at(span));
        }
        Ok(())
    }

    /// The variable that a loop in this place would bind.
    pub(super) fn next_variable(&self, name: &str, span: &Span) -> Result<Variable> {
        require_slot(self.scope.len(), span)?;
        Ok(Variable::new(self.scope.len(), name))
    }

    /// The variable of a loop that the rule does not spell out. Its name hides no other in print.
    pub(super) fn fresh_variable(&self, span: &Span) -> Result<Variable> {
        let mut name = String::from("x");
        while self.scope.iter().any(|known| **known == *name) {
            name.push('x');
        }
        self.next_variable(&name, span)
    }

    /// An expression of this scope, made fit to stand inside the loop of a fresh variable.
    pub(super) fn inside_loop(&mut self, expr: &Expr) -> Result<Expr> {
        self.count_copy(expr, &expr.span)?;
        moved(expr, self.scope.len(), 1, None)
    }

    /// A parameter's value at the place of its name, with its own loop variables above those in scope.
    pub(super) fn parameter(&mut self, value: &Expr, span: &Span) -> Result<Expr> {
        self.count_copy(value, span)?;
        moved(value, 1, self.scope.len() - 1, Some(span))
    }

    pub(super) fn comprehension(
        &mut self,
        item: Expr,
        steps: Vec<Step>,
        span: &Span,
    ) -> Result<Expr> {
        self.comprehension_of(vec![item], steps, span)
    }

    /// A comprehension that gives several items in each round.
    pub(super) fn comprehension_of(
        &mut self,
        items: Vec<Expr>,
        steps: Vec<Step>,
        span: &Span,
    ) -> Result<Expr> {
        let mut body = self.node(Op::List, items, span)?;
        for step in steps.into_iter().rev() {
            body = match step {
                Step::For(variable, source) => {
                    self.node(Op::Each(variable), vec![source, body], span)?
                }
                Step::If(condition) => self.node(Op::When, vec![condition, body], span)?,
            };
        }
        Ok(body)
    }
}

pub(super) fn constant(value: impl Into<Int>, span: &Span) -> Expr {
    Expr::new(Op::Int(value.into()), Vec::new(), span.clone())
}

pub(super) fn within_limits(expr: Expr) -> Result<Expr> {
    if expr.depth() > MAX_DEPTH {
        let error = Error::limit(format!("this chains more than {MAX_DEPTH} operations"));
        return Err(error.at(&expr.span));
    }
    if expr.size() > MAX_NODES {
        return Err(too_large().at(&expr.span));
    }
    Ok(expr)
}

pub(super) fn require_number(expr: Expr) -> Result<Expr> {
    if expr.is_list() {
        return Err(Error::input("this is a list, but a number is needed here").at(&expr.span));
    }
    Ok(expr)
}

pub(super) fn require_list(expr: Expr) -> Result<Expr> {
    if expr.is_list() {
        return Ok(expr);
    }
    let error = Error::input("this is a number, but a list is needed here").at(&expr.span);
    Err(error.with_hint("a list looks like [1, 3, 4], range(1, n) or divisors(n)"))
}

/// As in Python, a list holds when it is not empty.
pub(super) fn as_condition(expr: Expr) -> Expr {
    if !expr.is_list() {
        return expr;
    }
    let span = expr.span.clone();
    Expr::new(Op::Call(Function::Len), vec![expr], span)
}

/// A copy in which the variables from `first_slot` on are `shift` slots higher.
fn moved(expr: &Expr, first_slot: usize, shift: usize, new_span: Option<&Span>) -> Result<Expr> {
    let span = new_span.unwrap_or(&expr.span);
    let mut op = expr.op.clone();
    if let Op::Var(variable) | Op::Each(variable) = &mut op
        && variable.slot >= first_slot
    {
        variable.slot += shift;
        require_slot(variable.slot, span)?;
    }
    let args = expr
        .args
        .iter()
        .map(|arg| moved(arg, first_slot, shift, new_span));
    Ok(Expr::new(op, args.collect::<Result<_>>()?, span.clone()))
}

fn require_slot(slot: usize, span: &Span) -> Result<()> {
    if slot > MAX_VARIABLES {
        return Err(
            Error::limit(format!("more than {MAX_VARIABLES} loops are nested here")).at(span),
        );
    }
    Ok(())
}

fn too_large() -> Error {
    Error::limit("this is too large once its parameters and chained comparisons are written out")
}
