//! Clauses that take an amount from one fixed set, which may be infinite: squares, primes, `[1, 3, 4]`.

use rustc_hash::FxHashSet;

use super::growth::rises;
use crate::arith::Int;
use crate::error::Result;
use crate::rule::{Clause, Evaluator, Expr, Function, Linear, Op, Step};
use crate::table::Batch;

/// The most that a move may be bound to leave behind, as `if k < n` leaves 1.
const MOST_RESERVE: usize = 32;

/// The amount does not mention n, and the steps allow ever more as n rises. So each amount has a first heap that can
/// take it, and every larger one can too.
#[derive(Clone, Debug)]
pub(crate) struct Amounts {
    steps: Vec<Step>,
    amount: Expr,
}

impl Amounts {
    pub(super) fn recognise(clause: &Clause) -> Option<Self> {
        let (factor, rest) = (!clause.result.is_list())
            .then(|| Linear::of(&clause.result))?
            .split(0)?;
        let widens = |step: &Step| match step {
            Step::If(expr) | Step::For(_, expr) if !expr.uses(0) => true,
            Step::If(condition) => Linear::slack(condition).is_some_and(|slack| rises(&slack)),
            Step::For(_, source) => match source.parts() {
                (Op::Call(Function::Range), [start, last, step])
                    if step.as_positive().is_some() =>
                {
                    !start.uses(0) && rises(&Linear::of(last))
                }
                (Op::Call(Function::Powers), [base, last]) => {
                    !base.uses(0) && rises(&Linear::of(last))
                }
                (Op::Call(Function::Primes | Function::Squares | Function::Fibonacci), [last]) => {
                    rises(&Linear::of(last))
                }
                _ => false,
            },
        };
        let fixed = factor == 1 && clause.steps.iter().all(widens);
        fixed.then(|| Self {
            steps: clause.steps.clone(),
            amount: rest.negated().to_expr(),
        })
    }

    /// For the heaps `first..=last`: the amounts in rising order, and the least heap that a move may leave. Fails if
    /// that is not the same for all amounts.
    pub(crate) fn list(
        &self,
        first: usize,
        last: usize,
        evaluator: &mut Evaluator,
    ) -> Result<(Vec<usize>, usize)> {
        // What is defined at both ends is defined between them.
        evaluator.set(0, first.into());
        evaluator.bindings(&self.steps, &mut |_| Ok(true))?;
        let (mut amounts, mut reserve) = (FxHashSet::default(), None);
        evaluator.set(0, last.into());
        evaluator.bindings(&self.steps, &mut |evaluator| {
            let amount = evaluator.number(&self.amount)?;
            if amount > Int::from(last) {
                return Ok(true);
            }
            let amount = amount
                .to_usize()
                .filter(|&amount| amount > 0)
                .ok_or_else(Batch::unfit)?;
            let mut allows = |left: usize| self.allows(amount + left, evaluator);
            let least = match reserve {
                Some(least) => least,
                None => (0..=MOST_RESERVE)
                    .find(|&left| allows(left).unwrap_or(true))
                    .ok_or_else(Batch::unfit)?,
            };
            if !allows(least)? || (least > 0 && allows(least - 1)?) {
                return Err(Batch::unfit());
            }
            reserve = Some(least);
            amounts.insert(amount);
            evaluator
                .calc
                .meter
                .budget()
                .require_memory(32 * amounts.len() as u128, "the list of amounts")?;
            evaluator.set(0, last.into());
            Ok(true)
        })?;
        let mut amounts: Vec<usize> = amounts.into_iter().collect();
        amounts.sort_unstable();
        Ok((amounts, reserve.unwrap_or(0)))
    }

    /// Whether the variables, as they are now, pass the steps at another heap.
    fn allows(&self, heap: usize, evaluator: &mut Evaluator) -> Result<bool> {
        let own: Vec<_> = self
            .steps
            .iter()
            .filter_map(|step| {
                step.variable()
                    .map(|v| (v.slot, evaluator.get(v.slot).clone()))
            })
            .collect();
        evaluator.set(0, heap.into());
        let mut allowed = true;
        for step in &self.steps {
            allowed = allowed
                && match step {
                    Step::If(expr) | Step::For(_, expr) if !expr.uses(0) => true,
                    Step::If(condition) => evaluator.holds(condition)?,
                    Step::For(variable, source) => {
                        evaluator.contains(source, &evaluator.get(variable.slot).clone())?
                    }
                };
            // A comprehension in this step may have used the slots of later ones.
            own.iter()
                .for_each(|(slot, value)| evaluator.set(*slot, value.clone()));
        }
        Ok(allowed)
    }
}
