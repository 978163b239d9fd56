//! Clauses that take an amount from one fixed set, which may be infinite: squares, primes, `[1, 3, 4]`.

use rustc_hash::FxHashSet;

use super::growth::rises;
use crate::arith::Int;
use crate::error::Result;
use crate::rule::{Clause, Evaluator, Expr, Function, HEAP_SLOT, Linear, Op, Step};
use crate::table::decline::{Declined, Fast};
use crate::table::room::bytes_of;
use crate::work::Reservation;

/// The most that a move may be bound to leave behind, as `if k < n` leaves 1.
const MAX_LEAST_LEFT: usize = 32;

/// The memory for one amount in a hash set, at the moment when that grows.
const BYTES_WHILE_LISTING: u128 = 32;

const WHAT: &str = "the list of amounts";

/// The amount does not mention n, and the steps allow ever more as n rises. So each amount has a
/// first heap that can take it, and every larger one can too.
#[derive(Clone, Debug)]
pub(in crate::table) struct SubtractionSet {
    steps: Vec<Step>,
    amount: Expr,
}

/// A subtraction set, written out up to some heap.
pub(in crate::table) struct Amounts {
    pub(in crate::table) ascending: Vec<usize>,
    /// The least heap that a move may leave.
    pub(in crate::table) least_left: usize,
    _memory: Reservation,
}

impl Amounts {
    pub(in crate::table) fn largest(&self) -> usize {
        self.ascending.last().copied().unwrap_or(0)
    }
}

impl SubtractionSet {
    pub(super) fn recognise(clause: &Clause) -> Option<Self> {
        if clause.result.is_list() {
            return None;
        }
        let (factor, rest) = Linear::of(&clause.result).split(HEAP_SLOT)?;
        let is_fixed = factor == 1 && clause.steps.iter().all(widens);
        is_fixed.then(|| Self {
            steps: clause.steps.clone(),
            amount: rest.negated().to_expr(),
        })
    }

    /// The amounts for the heaps `first..=last`. Declines if they differ in the least heap that they
    /// may leave.
    pub(in crate::table) fn list(
        &self,
        first: usize,
        last: usize,
        evaluator: &mut Evaluator,
    ) -> Fast<Amounts> {
        // What is defined at both ends is defined between them.
        evaluator.set(HEAP_SLOT, first.into());
        evaluator.bindings(&self.steps, &mut |_| Ok(true))?;

        let mut memory = evaluator.calc.meter.budget().reservation();
        let mut amounts = FxHashSet::default();
        let mut least_left = None;
        evaluator.set(HEAP_SLOT, last.into());
        let is_uniform = evaluator.bindings(&self.steps, &mut |evaluator| {
            let amount = evaluator.number(&self.amount)?;
            if amount > Int::from(last) {
                return Ok(true);
            }
            let Some(amount @ 1..) = amount.to_usize() else {
                return Ok(false);
            };
            if least_left.is_none() {
                least_left = self.least_left(amount, evaluator)?;
            }
            let Some(least) = least_left else {
                return Ok(false);
            };
            if !self.allows(amount + least, evaluator)?
                || (least > 0 && self.allows(amount + least - 1, evaluator)?)
            {
                return Ok(false);
            }
            memory.cover(BYTES_WHILE_LISTING * (amounts.len() as u128 + 1), WHAT)?;
            amounts.insert(amount);
            evaluator.set(HEAP_SLOT, last.into());
            Ok(true)
        })?;
        if !is_uniform {
            return Err(Declined::NoFastForm.into());
        }
        let mut ascending: Vec<usize> = amounts.into_iter().collect();
        ascending.sort_unstable();
        memory.resize(bytes_of::<usize>(ascending.len()), WHAT)?;
        Ok(Amounts {
            ascending,
            least_left: least_left.unwrap_or(0),
            _memory: memory,
        })
    }

    /// The least heap that the current binding, which takes `amount`, may leave.
    fn least_left(&self, amount: usize, evaluator: &mut Evaluator) -> Result<Option<usize>> {
        for left in 0..=MAX_LEAST_LEFT {
            if self.allows(amount + left, evaluator)? {
                return Ok(Some(left));
            }
        }
        Ok(None)
    }

    /// Whether the variables, as they are now, pass the steps at another heap.
    fn allows(&self, heap: usize, evaluator: &mut Evaluator) -> Result<bool> {
        let variables = self.steps.iter().filter_map(Step::variable);
        let saved: Vec<_> = variables
            .map(|variable| (variable.slot, evaluator.get(variable.slot).clone()))
            .collect();
        evaluator.set(HEAP_SLOT, heap.into());
        for step in &self.steps {
            let passes = match step {
                Step::If(expr) | Step::For(_, expr) if !expr.uses(HEAP_SLOT) => true,
                Step::If(condition) => evaluator.holds(condition)?,
                Step::For(variable, source) => {
                    let value = evaluator.get(variable.slot).clone();
                    evaluator.contains(source, &value)?
                }
            };
            // A comprehension in this step may have used the slots of later ones.
            for (slot, value) in &saved {
                evaluator.set(*slot, value.clone());
            }
            if !passes {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether a step lets through all that it did before, as n rises.
fn widens(step: &Step) -> bool {
    match step {
        Step::If(expr) | Step::For(_, expr) if !expr.uses(HEAP_SLOT) => true,
        Step::If(condition) => Linear::slack(condition).is_some_and(|slack| rises(&slack)),
        Step::For(_, source) => {
            bound_of_fixed_sequence(source).is_some_and(|bound| rises(&Linear::of(bound)))
        }
    }
}

/// The bound of a list that holds the items up to it of a rising sequence, which n does not change.
fn bound_of_fixed_sequence(list: &Expr) -> Option<&Expr> {
    if let (Op::Call(Function::Range), [start, stop, step]) = list.parts() {
        (step.as_positive().is_some() && !start.uses(HEAP_SLOT)).then_some(stop)
    } else if let (Op::Call(Function::Powers), [base, last]) = list.parts() {
        (!base.uses(HEAP_SLOT)).then_some(last)
    } else if let (Op::Call(Function::Primes | Function::Squares | Function::Fibonacci), [last]) =
        list.parts()
    {
        Some(last)
    } else {
        None
    }
}
