//! The results and conditions of a clause with at most one loop, as sums of multiples.

use super::grid::Numbers;
use crate::rule::{Binary, Clause, Expr, Function, Linear, Op, View};

/// Factors and constants stay below this, so that no product with a number of a box overflows.
const MAX_FACTOR: u64 = 1 << 20;

/// A clause with more inequalities than this is not taken apart.
const MAX_LIMITS: usize = 32;

/// A sum of multiples of a position's numbers and of the loop's round, which counts from 0.
pub(super) struct Affine {
    pub(super) factors: Numbers,
    pub(super) per_round: i64,
    pub(super) constant: i64,
}

impl Affine {
    fn of(sum: &Linear, arity: usize) -> Option<Self> {
        let small = |factor: i64| (factor.unsigned_abs() < MAX_FACTOR).then_some(factor);
        let mut affine = Self {
            factors: Numbers::from_elem(0, arity),
            per_round: 0,
            constant: small(sum.constant)?,
        };
        for (term, factor) in &sum.terms {
            let Op::Var(variable) = &term.op else {
                return None;
            };
            let place = affine.factors.get_mut(variable.slot);
            *place.unwrap_or(&mut affine.per_round) = small(*factor)?;
        }
        Some(affine)
    }

    /// Whether no number of the position counts but the one in `slot`.
    pub(super) fn reads_only(&self, slot: usize) -> bool {
        let mut factors = self.factors.iter().enumerate();
        factors.all(|(at, factor)| at == slot || *factor == 0)
    }

    /// Whether, of the position, it holds the number in `slot` once, and nothing else.
    pub(super) fn follows(&self, slot: usize) -> bool {
        self.reads_only(slot) && self.factors[slot] == 1
    }

    pub(super) fn ignores_position(&self) -> bool {
        self.factors.iter().all(|factor| *factor == 0)
    }
}

/// A clause that has a move in each round in which all its limits and results are at least 0. Such a
/// clause cannot fail.
pub(super) struct AffineClause {
    pub(super) results: Vec<Affine>,
    pub(super) limits: Vec<Affine>,
    pub(super) has_loop: bool,
}

/// The end of a range from which rounds are counted.
#[derive(Clone, Copy)]
pub(super) enum Counting {
    FromStart,
    FromStop,
}

impl AffineClause {
    pub(super) fn of(clause: &Clause, arity: usize, counting: Counting) -> Option<Self> {
        let mut limits = Vec::new();
        let mut in_rounds = None;
        for (variable, source) in clause.loops() {
            let (Op::Call(Function::Range), [start, stop, step]) = source.parts() else {
                return None;
            };
            let step = step
                .as_small()
                .filter(|step| *step > 0 && in_rounds.is_none())?;
            let last = stop.clone().plus(-1);
            let (item, slack) = match counting {
                Counting::FromStart => {
                    let item = start.clone() + variable.expr().times(step);
                    (item.clone(), last - item)
                }
                Counting::FromStop if step == 1 => {
                    let item = last - variable.expr();
                    (item.clone(), item - start.clone())
                }
                Counting::FromStop => return None,
            };
            add_limits(Linear::of(&slack), arity, &mut limits)?;
            in_rounds = Some((variable.slot, item));
        }
        let rewritten = |expr: &Expr| match &in_rounds {
            Some((slot, item)) => expr.substituted(*slot, item),
            None => expr.clone(),
        };
        for guard in clause.guards() {
            add_condition(&rewritten(guard), arity, &mut limits)?;
        }
        let result = |number| Affine::of(&Linear::of(&rewritten(number)), arity);
        Some(Self {
            results: clause.parts()?.iter().map(result).collect::<Option<_>>()?,
            limits,
            has_loop: in_rounds.is_some(),
        })
    }
}

fn add_condition(condition: &Expr, arity: usize, limits: &mut Vec<Affine>) -> Option<()> {
    match condition.view() {
        View::And(all) => all
            .iter()
            .try_for_each(|part| add_condition(part, arity, limits)),
        _ => add_limits(Linear::slack(condition)?, arity, limits),
    }
}

/// Adds sums that are all at least 0 exactly when `slack` is.
fn add_limits(mut slack: Linear, arity: usize, limits: &mut Vec<Affine>) -> Option<()> {
    let is_opaque = |(term, _): &(Expr, i64)| !matches!(term.op, Op::Var(_));
    let Some(opaque) = slack.terms.iter().position(is_opaque) else {
        limits.push(Affine::of(&slack, arity)?);
        return (limits.len() <= MAX_LIMITS).then_some(());
    };
    let (term, factor) = slack.terms.remove(opaque);
    match term.view() {
        View::Fold { function, list } if list.op == Op::List && !list.args.is_empty() => {
            let is_least = if factor > 0 {
                Function::Min
            } else {
                Function::Max
            };
            (function == is_least).then_some(())?;
            list.args.iter().try_for_each(|item| {
                add_limits(
                    slack.clone().plus(&Linear::of(item), factor)?,
                    arity,
                    limits,
                )
            })
        }
        View::Binary {
            op: Binary::FloorDiv,
            left,
            right,
        } if factor == 1 => {
            let divisor = right.as_small().filter(|divisor| *divisor > 0)?;
            add_limits(Linear::of(left).plus(&slack, divisor)?, arity, limits)
        }
        _ => None,
    }
}
