//! Whether one given move is legal, and if not, why. Where the move itself shows the value of the loop variable, no
//! other move is looked at, so this works on heaps of any size.

use super::{Binary, Clause, Evaluator, Expr, Function, Heaps, Op, Rule, Step};
use super::{Linear, unrolled};
use crate::arith::Int;
use crate::error::Result;

impl Rule {
    /// `None` if the move is legal. Otherwise the reasons that single clauses give, which may be none.
    pub(crate) fn objections(
        &self,
        heap: &Int,
        leaves: &Heaps,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Vec<String>>> {
        if leaves.largest().map_or(heap.is_zero(), |size| size >= heap) {
            return Ok(Some(vec![format!(
                "a move must leave less than {}",
                heap.brief()
            )]));
        }
        let (mut reasons, mut opaque) = (Vec::new(), Vec::new());
        for whole in &self.clauses {
            for clause in if whole.loops().count() > 1 {
                unrolled(whole)
            } else {
                vec![whole.clone()]
            } {
                evaluator.set(0, heap.clone());
                match judge(&clause, leaves, evaluator, &mut reasons)
                    .map_err(|error| self.at_heap(error, heap))?
                {
                    Some(true) => return Ok(None),
                    Some(false) => {}
                    None => opaque.push(clause),
                }
            }
        }
        for clause in &opaque {
            if !self.clause_moves(
                clause,
                heap,
                evaluator,
                &mut |_, other| Ok(other != *leaves),
            )? {
                return Ok(None);
            }
        }
        Ok(Some(reasons))
    }
}

/// Whether the clause yields the move; `None` if only listing its moves can tell.
fn judge(
    clause: &Clause,
    leaves: &Heaps,
    evaluator: &mut Evaluator,
    reasons: &mut Vec<String>,
) -> Result<Option<bool>> {
    let mut loops = clause.loops();
    let (Some((variable, _)), None, Some(parts)) = (loops.next(), loops.next(), clause.parts())
    else {
        return Ok(None);
    };
    let solvable = |part| {
        Linear::of(part)
            .split(variable.slot)
            .filter(|(factor, _)| *factor != 0)
    };
    let Some((factor, rest)) = parts.iter().find_map(solvable) else {
        return Ok(None);
    };
    let Ok(rest) = evaluator.number(&rest.to_expr()) else {
        return Ok(None);
    };
    for size in leaves.sizes().chain([&Int::ZERO]) {
        let (value, remainder) = (size - &rest).div_mod(&factor.into());
        evaluator.set(variable.slot, value.clone());
        if !remainder.is_zero()
            || !evaluator
                .leaves(&clause.result)
                .is_ok_and(|left| left.as_ref() == Some(leaves))
        {
            continue;
        }
        match failed_step(clause, &value, evaluator)? {
            None => return Ok(Some(true)),
            Some(reason) if !reasons.contains(&reason) => reasons.push(reason),
            Some(_) => {}
        }
    }
    Ok(Some(false))
}

fn failed_step(clause: &Clause, value: &Int, evaluator: &mut Evaluator) -> Result<Option<String>> {
    let mut bound = String::new();
    for step in &clause.steps {
        match step {
            Step::If(condition) if !evaluator.holds(condition)? => {
                return Ok(Some(format!(
                    "the rule needs {condition}, and here {bound}n = {}",
                    evaluator.get(0).brief()
                )));
            }
            Step::If(_) => {}
            Step::For(_, source) if !evaluator.contains(source, value)? => {
                return absence(value, source, evaluator).map(Some);
            }
            Step::For(variable, _) => {
                evaluator.set(variable.slot, value.clone());
                bound = format!("{} = {} and ", variable.name, value.brief());
            }
        }
    }
    Ok(None)
}

fn absence(value: &Int, source: &Expr, evaluator: &mut Evaluator) -> Result<String> {
    let value = value.brief();
    let mut shown = |expr: &Expr| evaluator.number(expr).map(|number| number.brief());
    Ok(match source.parts() {
        (Op::Call(Function::Divisors), [n]) => format!("{value} does not divide {}", shown(n)?),
        (Op::Call(Function::PrimeFactors), [n]) => {
            format!("{value} is not a prime factor of {}", shown(n)?)
        }
        (Op::Call(Function::Digits), [n, _]) => format!("{value} is not a digit of {}", shown(n)?),
        (Op::Call(Function::Primes), [n]) => format!("{value} is not a prime up to {}", shown(n)?),
        (Op::Call(Function::Squares), [n]) => {
            format!("{value} is not a square up to {}", shown(n)?)
        }
        (Op::Call(Function::Fibonacci), [n]) => {
            format!("{value} is not a Fibonacci number up to {}", shown(n)?)
        }
        (Op::Call(Function::Powers), [base, n]) => {
            format!(
                "{value} is not a power of {} up to {}",
                shown(base)?,
                shown(n)?
            )
        }
        (Op::Call(Function::Range), [start, stop, step]) if step.as_small() == Some(1) => {
            format!(
                "{value} is not from {} to {}",
                shown(start)?,
                shown(&stop.clone().binary(Binary::Sub, 1))?
            )
        }
        _ => format!("{value} is not in {source}"),
    })
}
