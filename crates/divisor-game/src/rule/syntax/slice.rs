//! A clause under a header in which some numbers are fixed, as a clause on the others.

use super::builder::{Builder, constant};
use crate::arith::Int;
use crate::error::Result;
use crate::rule::clause::{Clause, Step};
use crate::rule::expr::{Expr, Op, Variable};
use crate::rule::header::Header;

/// The clauses under `header`, which names the numbers in the slots `free`. The other numbers have their
/// values in `point`, and no clause may change them.
pub(in crate::rule) fn sliced(
    clauses: &[Clause],
    header: &Header,
    free: &[usize],
    point: &[Int],
) -> Result<Vec<Clause>> {
    let mut slicer = Slicer {
        builder: Builder::new(header),
        header,
        free,
        point,
    };
    clauses.iter().map(|clause| slicer.clause(clause)).collect()
}

struct Slicer<'s> {
    builder: Builder,
    header: &'s Header,
    free: &'s [usize],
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
        let mut result = self.expr(&clause.result.projected(self.free, self.point.len()))?;
        if !self.header.is_written {
            result = result.into_number_if_single();
        }
        Ok(Clause {
            steps,
            result,
            span: clause.span.clone(),
        })
    }

    fn loop_variable(&self, variable: &Variable) -> Variable {
        let fixed = self.point.len() - self.free.len();
        Variable::new(variable.slot - fixed, &variable.name)
    }

    /// Constants are folded again, so that the rule is the one that named constants would give.
    fn expr(&mut self, expr: &Expr) -> Result<Expr> {
        let mut op = expr.op.clone();
        if let Op::Var(variable) | Op::Each(variable) = &mut op {
            if let Some(slot) = self.free.iter().position(|old| *old == variable.slot) {
                *variable = Variable::new(slot, &self.header.names[slot]);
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
