//! Whether one given move is legal, and if not, why. Where the move itself shows the value of the
//! loop variable, no other move is looked at, so this works on heaps of any size.

mod refusal;

use super::ceiling::trimmed;
use super::clause::{Clause, Step};
use super::definition::Rule;
use super::eval::Evaluator;
use super::expr::HEAP_SLOT;
use super::heaps::{Heap, Heaps};
use super::linear::Linear;
use super::unroll::unrolled;
use crate::arith::Int;
use crate::error::{ErrorKind, Result};
use crate::work::{Meter, Work, allowance};
use refusal::{Refusal, Role};

/// What the form of one clause says about a move.
enum Judgement {
    Yields,
    DoesNotYield,
    /// Only listing the clause's moves can tell.
    Unknown,
}

impl Rule {
    /// Whether the move is legal, and that is quick to see.
    pub(crate) fn is_quickly_confirmed<H: Heap>(
        &self,
        heap: &H,
        leaves: &Heaps<H>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let allowed = allowance::FIRST_LISTING_ROUND + Work::units(heap.total_bits());
        let judged = meter.attempt(allowed, |meter| {
            self.objections(heap, leaves, &mut Evaluator::without_sieve(meter))
        })?;
        Ok(judged.is_some_and(|objections| objections.is_none()))
    }

    /// `None` if the move is legal. Otherwise the reasons that single clauses give, which may be none.
    pub(crate) fn objections<H: Heap>(
        &self,
        heap: &H,
        leaves: &Heaps<H>,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Vec<String>>> {
        if !H::HAS_HEADER
            && leaves
                .largest()
                .map_or(heap.vanishes(), |size| size >= heap)
        {
            let reason = format!("a move must leave less than {}", heap.numbers()[0].brief());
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
            let is_whole_rule = self.clauses.len() == 1 && pieces.len() == 1;
            for clause in pieces {
                evaluator.place(heap.numbers());
                let judgement = judge(
                    &clause,
                    self.arity(),
                    is_whole_rule,
                    leaves,
                    evaluator,
                    &mut reasons,
                );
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
fn judge<H: Heap>(
    clause: &Clause,
    arity: usize,
    is_whole_rule: bool,
    leaves: &Heaps<H>,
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
    for size in leaves.sizes().flat_map(Heap::numbers).chain([&Int::ZERO]) {
        let (value, remainder) = (size - &rest).div_mod(&factor.into());
        if !remainder.is_zero() {
            continue;
        }
        evaluator.set(variable.slot, value.clone());
        let left = if_defined(evaluator.leaves_of(&clause.result, arity))?.flatten();
        if left.as_ref() != Some(leaves) {
            continue;
        }
        let Some(step) = failed_step(clause, &value, evaluator)? else {
            return Ok(Judgement::Yields);
        };
        let changes_only_the_first =
            parts.len() == arity && (1..arity).all(|slot| parts[slot].is_variable(slot));
        let role = if factor == -1 && changes_only_the_first && rest == *evaluator.get(HEAP_SLOT) {
            Role::Taken
        } else if factor == 1 && rest.is_zero() && arity == 1 {
            Role::Left
        } else {
            Role::Unseen
        };
        let refusal = Refusal {
            slot: variable.slot,
            value,
            role,
            binds_every_move: is_whole_rule && changes_only_the_first,
        };
        if let Some(reason) = refusal.reason(step, evaluator)?
            && !reasons.contains(&reason)
        {
            reasons.push(reason);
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

/// The first step of the clause that this value of its loop variable does not pass.
fn failed_step<'c>(
    clause: &'c Clause,
    value: &Int,
    evaluator: &mut Evaluator,
) -> Result<Option<&'c Step>> {
    for step in &clause.steps {
        match step {
            Step::If(condition) if !evaluator.holds(condition)? => return Ok(Some(step)),
            Step::If(_) => {}
            Step::For(_, source) if !evaluator.contains(source, value)? => return Ok(Some(step)),
            Step::For(variable, _) => evaluator.set(variable.slot, value.clone()),
        }
    }
    Ok(None)
}
