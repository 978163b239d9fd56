//! Text to a checked rule; its plain evaluation.

mod ceiling;
mod eval;
mod expr;
mod function;
mod heaps;
mod legality;
mod linear;
mod spelling;
mod syntax;
mod unroll;

use std::sync::Arc;

pub(crate) use ceiling::trimmed;
pub(crate) use eval::{Evaluator, Flow, functions};
pub(crate) use expr::{Binary, Expr, Op, Variable};
pub(crate) use function::Function;
pub(crate) use heaps::{Group, Heaps};
pub(crate) use linear::Linear;
pub(crate) use spelling::nearest;
pub(crate) use syntax::Parameters;
pub(crate) use unroll::{short_list, unrolled, unrolled_up_to};

use crate::arith::{Calculator, Int, Sieve};
use crate::error::{Error, Result};
use crate::work::{Meter, allowance};

#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) text: Arc<str>,
    pub(crate) clauses: Vec<Clause>,
    parameters: Parameters,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clause {
    pub(crate) steps: Vec<Step>,
    pub(crate) result: Expr,
    pub(crate) span: expr::Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    For(Variable, Expr),
    If(Expr),
}

impl Rule {
    pub(crate) fn parse(text: &str, parameters: Parameters) -> Result<Self> {
        let text: Arc<str> = text.into();
        let clauses = syntax::rule(&text, &parameters).map_err(|error| error.in_text(&text))?;
        Ok(Self {
            text,
            clauses,
            parameters,
        })
    }

    /// An expression in n that may use this rule's parameters.
    pub(crate) fn formula(&self, text: &str) -> Result<Expr> {
        syntax::formula(text, &self.parameters).map_err(|error| error.in_text(&text.into()))
    }

    /// A variant for the program's own use, whose text stays the original's. See [`Expr::rewritten`].
    pub(crate) fn rewritten(&self, replacement: &impl Fn(&Expr) -> Option<Expr>) -> Self {
        let clauses = self
            .clauses
            .iter()
            .map(|clause| clause.rewritten(replacement))
            .collect();
        Self {
            text: self.text.clone(),
            clauses,
            parameters: self.parameters.clone(),
        }
    }

    /// Whether the player to move at `heap` has any move.
    pub(crate) fn has_move(&self, heap: &Int, evaluator: &mut Evaluator) -> Result<bool> {
        let saw_them_all = self.moves(heap, evaluator, &mut |_, _| Ok(false))?;
        Ok(!saw_them_all)
    }

    /// Whether a move may leave more than one heap.
    pub(crate) fn splits(&self) -> bool {
        self.clauses.iter().any(|clause| clause.result.is_list())
    }

    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.clauses.iter().flat_map(Clause::expressions)
    }

    /// Visits each move from `heap`. One that the rule yields twice is visited twice.
    pub(crate) fn moves<'a>(
        &self,
        heap: &Int,
        evaluator: &mut Evaluator<'a>,
        visit: &mut dyn FnMut(&mut Evaluator<'a>, Heaps) -> Flow,
    ) -> Flow {
        for clause in &self.clauses {
            if !self.clause_moves(clause, heap, evaluator, visit)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(crate) fn clause_moves<'a>(
        &self,
        clause: &Clause,
        heap: &Int,
        evaluator: &mut Evaluator<'a>,
        visit: &mut dyn FnMut(&mut Evaluator<'a>, Heaps) -> Flow,
    ) -> Flow {
        if heap.is_zero() {
            return Ok(true);
        }
        evaluator.set(0, heap.clone());
        let (trimmed, mut visitor_failed) = (trimmed(clause), false);
        let flow = evaluator.bindings(
            &trimmed.as_ref().unwrap_or(clause).steps,
            &mut |evaluator| {
                evaluator.calc.tick(25)?;
                let Some(leaves) = evaluator.leaves(&clause.result)? else {
                    return Ok(true);
                };
                if let Some(size) = leaves.largest().filter(|size| *size >= heap) {
                    return Err(self.endless(clause, size, evaluator));
                }
                visit(evaluator, leaves).inspect_err(|_| visitor_failed = true)
            },
        );
        flow.map_err(|error| {
            if visitor_failed {
                error
            } else {
                self.at_heap(error, heap)
            }
        })
    }

    pub(crate) fn at_heap(&self, error: Error, heap: &Int) -> Error {
        error
            .prefixed(format_args!("at {}", heap.as_heap()))
            .in_text(&self.text)
    }

    fn endless(&self, clause: &Clause, size: &Int, evaluator: &Evaluator) -> Error {
        let written: String = self
            .text
            .get(clause.span.clone())
            .unwrap_or("")
            .chars()
            .take(120)
            .collect();
        let values = clause.loops().map(|(variable, _)| {
            format!(
                "{} = {}",
                variable.name,
                evaluator.get(variable.slot).brief()
            )
        });
        let values = values.collect::<Vec<_>>().join(", ");
        let with = if values.is_empty() {
            values
        } else {
            format!(" with {values}")
        };
        Error::input(format!("`{written}`{with} leaves a heap of {}, so the game might not end", size.brief()))
            .with_hint("every heap that a move leaves must be below n; add a condition that rules this move out")
            .at(&clause.result.span)
    }
}

impl Step {
    pub(crate) fn variable(&self) -> Option<&Variable> {
        if let Self::For(variable, _) = self {
            Some(variable)
        } else {
            None
        }
    }
}

impl Clause {
    pub(crate) fn loops(&self) -> impl Iterator<Item = (&Variable, &Expr)> {
        self.steps.iter().filter_map(|step| {
            if let Step::For(variable, source) = step {
                Some((variable, source))
            } else {
                None
            }
        })
    }

    pub(crate) fn guards(&self) -> impl Iterator<Item = &Expr> {
        self.steps.iter().filter_map(|step| {
            if let Step::If(condition) = step {
                Some(condition)
            } else {
                None
            }
        })
    }

    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.steps
            .iter()
            .map(|(Step::For(_, expr) | Step::If(expr))| expr)
            .chain([&self.result])
    }

    fn rewritten(&self, replacement: &impl Fn(&Expr) -> Option<Expr>) -> Self {
        let steps = self.steps.iter().map(|step| match step {
            Step::For(variable, source) => {
                Step::For(variable.clone(), source.rewritten(replacement))
            }
            Step::If(condition) => Step::If(condition.rewritten(replacement)),
        });
        Self {
            steps: steps.collect(),
            result: self.result.rewritten(replacement),
            span: self.span.clone(),
        }
    }

    /// One expression for each heap left, if their number is fixed.
    pub(crate) fn parts(&self) -> Option<&[Expr]> {
        match self.result.parts() {
            (Op::List, parts) => Some(parts),
            _ => (!self.result.is_list()).then(|| std::slice::from_ref(&self.result)),
        }
    }
}

impl Expr {
    /// The length past which a constant is left unevaluated.
    pub(crate) const MOST_CONSTANT_BITS: u64 = 4096;

    /// The value of a number that has no variable, if it is defined and quick to find.
    pub(crate) fn constant_value(&self) -> Option<Int> {
        let evaluate = || {
            let mut meter = self
                .is_constant()
                .then(|| Meter::with_allowance(allowance::CONSTANT_VALUE))?;
            Evaluator::new(Calculator::new(Sieve::none(), &mut meter))
                .number(self)
                .ok()
        };
        self.as_int()
            .cloned()
            .or_else(evaluate)
            .filter(|value| value.bits() <= Self::MOST_CONSTANT_BITS)
    }

    /// The magnitude of the largest number written in it.
    pub(crate) fn largest_constant(&self) -> Int {
        let own = self.as_int().map_or(Int::ZERO, Int::abs);
        self.args
            .iter()
            .map(Self::largest_constant)
            .fold(own, Int::max)
    }

    /// The steps and the item of a comprehension.
    pub(crate) fn comprehension(&self) -> (Vec<Step>, &Self) {
        let (mut steps, mut body) = (Vec::new(), self);
        loop {
            steps.push(match &body.op {
                Op::Each(variable) => Step::For(variable.clone(), body.args[0].clone()),
                Op::When => Step::If(body.args[0].clone()),
                _ => return (steps, &body.args[0]),
            });
            body = &body.args[1];
        }
    }

    /// Whether a sieve makes it faster to evaluate.
    pub(crate) fn uses_primes(&self) -> bool {
        matches!(self.op, Op::Call(function) if function.uses_primes())
            || self.args.iter().any(Self::uses_primes)
    }
}

#[cfg(test)]
pub(crate) mod random;
#[cfg(test)]
mod tests;
