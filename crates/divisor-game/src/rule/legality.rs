//! Whether one given move is legal, and if not, why. Where the move itself shows the value of the
//! loop variable, no other move is looked at, so this works on heaps of any size.

use super::ceiling::trimmed;
use super::clause::{Clause, Step};
use super::definition::Rule;
use super::eval::Evaluator;
use super::expr::{Binary, Expr, HEAP_SLOT};
use super::function::Function;
use super::heaps::Heaps;
use super::linear::Linear;
use super::unroll::unrolled;
use super::view::View;
use crate::arith::Int;
use crate::error::{ErrorKind, Result};

/// What the form of one clause says about a move.
enum Judgement {
    Yields,
    DoesNotYield,
    /// Only listing the clause's moves can tell.
    Unknown,
}

impl Rule {
    /// `None` if the move is legal. Otherwise the reasons that single clauses give, which may be none.
    pub(crate) fn objections(
        &self,
        heap: &Int,
        leaves: &Heaps,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Vec<String>>> {
        if leaves.largest().map_or(heap.is_zero(), |size| size >= heap) {
            let reason = format!("a move must leave less than {}", heap.brief());
            return Ok(Some(vec![reason]));
        }
        let mut reasons = Vec::new();
        let mut to_be_listed = Vec::new();
        for whole in &self.clauses {
            let pieces = if whole.loops().count() > 1 {
                unrolled(whole)
            } else {
                vec![whole.clone()]
            };
            for clause in pieces {
                evaluator.set(HEAP_SLOT, heap.clone());
                let judgement = judge(&clause, leaves, evaluator, &mut reasons);
                match judgement.map_err(|error| self.at_heap(error, heap))? {
                    Judgement::Yields => return Ok(None),
                    Judgement::DoesNotYield => {}
                    Judgement::Unknown => to_be_listed.push(trimmed(&clause).unwrap_or(clause)),
                }
            }
        }
        for clause in &to_be_listed {
            let all_differ =
                self.clause_moves(
                    clause,
                    heap,
                    evaluator,
                    &mut |_, other| Ok(other != *leaves),
                )?;
            if !all_differ {
                return Ok(None);
            }
        }
        Ok(Some(reasons))
    }
}

/// Solves one heap of the result for the loop variable, and tries each solution.
fn judge(
    clause: &Clause,
    leaves: &Heaps,
    evaluator: &mut Evaluator,
    reasons: &mut Vec<String>,
) -> Result<Judgement> {
    let mut loops = clause.loops();
    let (Some((variable, _)), None, Some(parts)) = (loops.next(), loops.next(), clause.parts())
    else {
        return Ok(Judgement::Unknown);
    };
    let solvable = |part| {
        Linear::of(part)
            .split(variable.slot)
            .filter(|(factor, _)| *factor != 0)
    };
    let Some((factor, rest)) = parts.iter().find_map(solvable) else {
        return Ok(Judgement::Unknown);
    };
    let Some(rest) = if_defined(evaluator.number(&rest.to_expr()))? else {
        return Ok(Judgement::Unknown);
    };
    for size in leaves.sizes().chain([&Int::ZERO]) {
        let (value, remainder) = (size - &rest).div_mod(&factor.into());
        if !remainder.is_zero() {
            continue;
        }
        evaluator.set(variable.slot, value.clone());
        let left = if_defined(evaluator.leaves(&clause.result))?.flatten();
        if left.as_ref() != Some(leaves) {
            continue;
        }
        match failed_step(clause, &value, evaluator)? {
            None => return Ok(Judgement::Yields),
            Some(reason) if !reasons.contains(&reason) => reasons.push(reason),
            Some(_) => {}
        }
    }
    Ok(Judgement::DoesNotYield)
}

/// A result is tried here before its conditions are, so it may well be undefined. A limit or a
/// request to stop says nothing about the move, and passes through.
fn if_defined<T>(value: Result<T>) -> Result<Option<T>> {
    match value {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == ErrorKind::Input => Ok(None),
        Err(error) => Err(error),
    }
}

fn failed_step(clause: &Clause, value: &Int, evaluator: &mut Evaluator) -> Result<Option<String>> {
    let mut bound = String::new();
    for step in &clause.steps {
        match step {
            Step::If(condition) if !evaluator.holds(condition)? => {
                let heap = evaluator.get(HEAP_SLOT).brief();
                return Ok(Some(format!(
                    "the rule needs {condition}, and here {bound}n = {heap}"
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

/// Says in words that a value is not in a list.
fn absence(value: &Int, source: &Expr, evaluator: &mut Evaluator) -> Result<String> {
    use Function::*;
    let value = value.brief();
    let in_general = format!("{value} is not in {source}");
    let View::Call { function, args } = source.view() else {
        return Ok(in_general);
    };
    let mut shown = |expr: &Expr| evaluator.number(expr).map(|number| number.brief());
    let first = shown(&args[0])?;
    Ok(match function {
        Divisors => format!("{value} does not divide {first}"),
        PrimeFactors => format!("{value} is not a prime factor of {first}"),
        Digits => format!("{value} is not a digit of {first}"),
        Primes => format!("{value} is not a prime up to {first}"),
        Squares => format!("{value} is not a square up to {first}"),
        Fibonacci => format!("{value} is not a Fibonacci number up to {first}"),
        Submasks => format!("{value} is not a submask of {first}"),
        Powers => format!(
            "{value} is not a power of {first} up to {}",
            shown(&args[1])?
        ),
        Range if args[2].as_small() == Some(1) => {
            let last = shown(&args[1].clone().binary(Binary::Sub, 1))?;
            format!("{value} is not from {first} to {last}")
        }
        Range | Len | Min | Max | Xor | Sum | Prod | Any | All | IsPrime | IsSquare | IsPower
        | IsFibonacci | Abs | Gcd | Lcm | Isqrt | Ilog | Valuation | OddPart | Popcount
        | Factorial | Comb | PowMod | Phi | Tau | Sigma | Omega | BigOmega | Spf | Lpf
        | PrimePi | Root | FirstFactors => in_general,
    })
}
