//! A clause under a header in which all numbers but one are fixed, as a clause on one heap.

use super::builder::{Builder, constant};
use crate::arith::Int;
use crate::error::Result;
use crate::rule::clause::{Clause, Step};
use crate::rule::expr::{Expr, HEAP_SLOT, Op, Variable};
use crate::rule::header::Header;

/// The clauses with n for the number in the slot `moving`, and the values of `point` for the others,
/// which no clause may change.
pub(in crate::rule) fn sliced(
    clauses: &[Clause],
    moving: usize,
    point: &[Int],
) -> Result<Vec<Clause>> {
    let mut slicer = Slicer {
        builder: Builder::new(&Header::unwritten()),
        moving,
        point,
    };
    clauses.iter().map(|clause| slicer.clause(clause)).collect()
}

struct Slicer<'s> {
    builder: Builder,
    moving: usize,
    point: &'s [Int],
}

impl Slicer<'_> {
    fn clause(&mut self, clause: &Clause) -> Result<Clause> {
        let mut steps = Vec::new();
        for step in &clause.steps {
            let expr = self.expr(step.expr())?;
            match step {
                Step::For(variable, _) => steps.push(Step::For(self.loop_variable(variable), expr)),
                Step::If(_) if expr.as_int().is_some_and(|value| !value.is_zero()) => {}
                Step::If(_) => steps.push(Step::If(expr)),
            }
        }
        let heaps = clause.result.projected(self.moving, self.point.len());
        Ok(Clause {
            steps,
            result: self.expr(&heaps)?.into_number_if_single(),
            span: clause.span.clone(),
        })
    }

    fn loop_variable(&self, variable: &Variable) -> Variable {
        Variable::new(variable.slot + 1 - self.point.len(), &variable.name)
    }

    /// Constants are folded again, so that the rule is the one that named constants would give.
    fn expr(&mut self, expr: &Expr) -> Result<Expr> {
        let mut op = expr.op.clone();
        if let Op::Var(variable) | Op::Each(variable) = &mut op {
            if variable.slot == self.moving {
                *variable = Variable::new(HEAP_SLOT, "n");
            } else if let Some(value) = self.point.get(variable.slot) {
                return Ok(constant(value.clone(), &expr.span));
            } else {
                *variable = self.loop_variable(variable);
            }
        }
        let args = expr.args.iter().map(|arg| self.expr(arg));
        let mut args: Vec<Expr> = args.collect::<Result<_>>()?;
        if op == Op::If
            && let Some(condition) = args[0].as_int()
        {
            let branch = if condition.is_zero() { 2 } else { 1 };
            return Ok(args.swap_remove(branch));
        }
        self.builder.node(op, args, &expr.span)
    }
}
