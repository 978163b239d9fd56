//! A clause as the heaps that it leaves, in expressions that have a trend.

use super::trend::{Numbers, constant};
use crate::rule::{Binary, Bound, Clause, Expr, Function, Linear, Op, Variable};

#[derive(Clone, Debug)]
pub(super) struct Sweep {
    /// The clause has moves only where this holds. No variable of a loop occurs in it.
    pub(super) guard: Expr,
    /// These never fall, and the guard depends only on whether each is negative, 0 or positive.
    pub(super) thresholds: Vec<Expr>,
    pub(super) leaves: Leaves,
}

/// As in any rule, a move that would leave a negative heap does not exist.
#[derive(Clone, Debug)]
pub(super) enum Leaves {
    /// One move leaves all these heaps.
    Together(Vec<Expr>),
    /// There is a move to each heap that is at least all the `lows` and at most all the `highs`.
    AnyBetween { lows: Vec<Expr>, highs: Vec<Expr> },
}

impl Sweep {
    /// `left` is what the clause leaves. Whether the expressions in [`Leaves`] have a trend is for the
    /// caller to ask, and if they all do, the clause never fails.
    pub(super) fn of(clause: &Clause, left: &[Expr], numbers: &Numbers) -> Option<Self> {
        let guards = Expr::all(clause.guards().cloned());
        let guards = if guards.op == Op::And {
            guards.args
        } else {
            vec![guards]
        };
        let (on_the_loop, on_the_heap): (Vec<_>, Vec<_>) = guards.into_iter().partition(|guard| {
            clause
                .loops()
                .any(|(variable, _)| guard.uses(variable.slot))
        });
        let leaves = match (clause.loops().collect::<Vec<_>>().as_slice(), left) {
            ([], _) => Leaves::Together(left.to_vec()),
            ([(variable, source)], [left]) => {
                interval(variable, source, &on_the_loop, left, numbers)?
            }
            _ => return None,
        };
        let guard = Expr::all(on_the_heap);
        Some(Self {
            thresholds: thresholds(&guard, numbers)?,
            guard,
            leaves,
        })
    }
}

fn interval(
    variable: &Variable,
    source: &Expr,
    guards: &[Expr],
    left: &Expr,
    numbers: &Numbers,
) -> Option<Leaves> {
    let (Op::Call(Function::Range), [start, stop, step]) = source.parts() else {
        return None;
    };
    let step = step.as_small().filter(|step| matches!(step, 1 | -1))?;
    let mut lows = vec![start.clone()];
    let mut highs = vec![stop.clone().plus(-step)];
    if step < 0 {
        std::mem::swap(&mut lows, &mut highs);
    }
    let from_zero = numbers.trend(&lows[0])?.is_at_least(0);
    let is_positive = |exponent: &Expr| {
        let least = numbers.least_of_parameter(exponent);
        !exponent.is_constant() && least.is_some_and(|least| least.is_positive())
    };
    for guard in guards {
        match Bound::of(guard, variable.slot, from_zero, is_positive)? {
            Bound::Lower(low) => lows.push(low),
            Bound::Upper(high) => highs.push(high),
        }
    }

    let (scale, offset) = Linear::of(left).split(variable.slot)?;
    match scale {
        1 => {}
        -1 => std::mem::swap(&mut lows, &mut highs),
        _ => return None,
    }
    let left_at = |ends: &[Expr]| -> Option<Vec<Expr>> {
        let left = |end| Some(offset.clone().plus(&Linear::of(end), scale)?.to_expr());
        ends.iter().map(left).collect()
    };
    Some(Leaves::AnyBetween {
        lows: left_at(&lows)?,
        highs: left_at(&highs)?,
    })
}

fn thresholds(condition: &Expr, numbers: &Numbers) -> Option<Vec<Expr>> {
    if matches!(condition.op, Op::And | Op::Or | Op::Not) {
        let parts = condition.args.iter().map(|part| thresholds(part, numbers));
        return Some(parts.collect::<Option<Vec<_>>>()?.concat());
    }
    if condition.is_constant() {
        return constant(condition).map(|_| Vec::new());
    }
    let zero = Expr::int(0);
    let (left, right) = match condition.parts() {
        (Op::Binary(op), [left, right]) if op.is_comparison() => (left, right),
        _ => (condition, &zero),
    };
    let either_way = [difference(left, right), difference(right, left)];
    let rising = either_way
        .into_iter()
        .find(|gap| numbers.never_falls(gap))?;
    Some(vec![rising])
}

/// The difference, in which the heap cancels where it can.
pub(super) fn difference(left: &Expr, right: &Expr) -> Expr {
    Linear::of(&left.clone().binary(Binary::Sub, right.clone())).to_expr()
}
