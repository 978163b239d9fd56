//! Evaluation on machine integers, for code that lists the moves of very many positions.
//!
//! A tree is compiled to closures once. Where a number outgrows 64 bits or the rule fails, the
//! machine declines, and the caller turns to the plain evaluator, which alone reports errors. Nodes
//! that have no closure of their own are handed to the plain evaluator too.

mod frame;
mod lanes;
mod nest;
mod numbers;

use smallvec::SmallVec;

use super::clause::Clause;
use super::definition::Rule;
use super::eval::Evaluator;
use super::expr::Expr;
use super::heaps::Point;
use crate::error::Result;
use frame::Frame;
use lanes::LaneClause;
use nest::{Nest, evaluated_nodes};
use numbers::Compiled;

/// How a walk through a position's moves has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Walk {
    Finished,
    /// The visitor asked to stop.
    Stopped,
    /// The moves that were visited are true ones, but there may be more.
    Declined,
}

/// The moves of a rule.
pub(crate) struct Machine {
    arity: usize,
    clauses: Vec<MachineClause>,
}

enum MachineClause {
    InLanes(LaneClause),
    ByRounds { nest: Nest, result: Leaves },
}

enum Leaves {
    /// The number of positions is fixed.
    Written(Vec<Compiled>),
    Other(Expr),
}

/// The numbers of the positions that a move leaves, one position after another.
type Left = SmallVec<[i64; 16]>;

impl Machine {
    pub(crate) fn new(rule: &Rule) -> Self {
        Self::of_clauses(rule.trimmed_clauses(), rule.arity())
    }

    pub(crate) fn of_clauses(clauses: &[Clause], arity: usize) -> Self {
        Self {
            arity,
            clauses: clauses.iter().map(MachineClause::new).collect(),
        }
    }

    /// Visits what each move from `position` leaves, until `visit` returns false. It gets the numbers
    /// of those positions in a row. A position that is left many times stands once or twice, as its
    /// count is odd or even.
    ///
    /// Nothing is special here, as under a header. Without one, it is for the caller to see that 0 has
    /// no move and that heaps shrink.
    #[inline]
    pub(crate) fn moves(
        &self,
        position: &[i64],
        evaluator: &mut Evaluator,
        mut visit: impl FnMut(&[i64]) -> bool,
    ) -> Result<Walk> {
        let mut frame = Frame::new(position, evaluator);
        let mut left = Left::new();
        for clause in &self.clauses {
            let went_on = match clause {
                MachineClause::InLanes(lanes) => lanes.walk(&mut frame, &mut visit),
                MachineClause::ByRounds { nest, result } => nest.walk(&mut frame, &mut |frame| {
                    left.clear();
                    let is_legal = result.list(self.arity, frame, &mut left)?;
                    Some(!is_legal || visit(&left))
                }),
            };
            match went_on {
                Some(true) => {}
                Some(false) => return Ok(Walk::Stopped),
                None => return frame.finish().map(|()| Walk::Declined),
            }
        }
        Ok(Walk::Finished)
    }
}

impl MachineClause {
    fn new(clause: &Clause) -> Self {
        if let Some(lanes) = LaneClause::new(clause) {
            return Self::InLanes(lanes);
        }
        Self::ByRounds {
            nest: Nest::new(&clause.steps, evaluated_nodes(&clause.result)),
            result: match clause.parts() {
                Some(numbers) => Leaves::Written(numbers.iter().map(Compiled::new).collect()),
                None => Leaves::Other(clause.result.clone()),
            },
        }
    }
}

impl Leaves {
    /// Returns whether the move exists.
    #[inline]
    fn list(&self, arity: usize, frame: &mut Frame, left: &mut Left) -> Option<bool> {
        match self {
            Self::Written(numbers) => {
                for number in numbers {
                    left.push(number.value(frame)?);
                }
                Some(left.iter().all(|number| *number >= 0))
            }
            Self::Other(result) => {
                let heaps =
                    frame.plainly(result, |plain| plain.leaves_of::<Point>(result, arity))?;
                let Some(heaps) = heaps else {
                    return Some(false);
                };
                for group in heaps.groups() {
                    let copies = if group.copies.is_odd() { 1 } else { 2 };
                    for number in group.size.iter().cycle().take(copies * arity) {
                        left.push(number.small()?);
                    }
                }
                Some(true)
            }
        }
    }
}

/// A number-valued expression, for code that evaluates it at very many positions.
pub(crate) struct MachineFormula {
    compiled: Compiled,
    work: u64,
}

impl MachineFormula {
    pub(crate) fn new(expr: &Expr) -> Self {
        Self {
            compiled: Compiled::new(expr),
            work: 10 + u64::from(expr.size().min(100)),
        }
    }

    /// The value with these numbers in the first slots, or `None` if the machine declines.
    #[inline]
    pub(crate) fn at(&self, numbers: &[i64], evaluator: &mut Evaluator) -> Result<Option<i64>> {
        evaluator.calc.tick(self.work)?;
        let mut frame = Frame::new(numbers, evaluator);
        let value = self.compiled.value(&mut frame);
        frame.finish()?;
        Ok(value)
    }
}

#[cfg(test)]
mod tests;
