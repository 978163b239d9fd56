//! The theorem on "take from 1 to f(n)", where f(0) = 0 and f gains 0 or 1 from each heap to the next.
//!
//! By induction, the heaps from n - f(n) to n have the Grundy values from 0 to f(n), once each. So the
//! value of n is f(n) where f rises, and elsewhere that of n - f(n) - 1.

use super::starts::Starts;
use super::sweep::{Leaves, Sweep, difference};
use super::trend::{Numbers, constant};
use crate::arith::Int;
use crate::check::implication::follows_plainly;
use crate::error::Result;
use crate::game::Game;
use crate::rule::{Binary, Expr, Function, HEAP_SLOT, Op, Variable};
use crate::work::Meter;

/// The work of reading a rule's structure, for each node of its tree.
const WORK_PER_NODE: u64 = 2_000;

/// A condition on the inputs is asked for these least values of a parameter, the best first.
const USEFUL_LEAST_VALUES: [i64; 2] = [2, 1];

/// The theorem that a game has this recurrence, at every heap and for every value of its parameters that
/// the game's condition allows. Only [`Recurrence::verify`] makes one.
#[derive(Clone, Debug)]
pub(crate) struct Recurrence {
    heap: Variable,
    limit: Expr,
    starts: Option<Starts>,
    drift: Option<Expr>,
    is_misere: bool,
    /// The least value of the number in each slot.
    least_values: Vec<i64>,
    condition: Expr,
}

impl Recurrence {
    /// The result is `None` if the conditions are not shown, and also where f is constant or gains 1 at
    /// every heap, since such a game has a plain formula.
    pub(crate) fn verify(game: &Game, meter: &mut Meter) -> Result<Option<Self>> {
        let rule = &game.rule;
        let [clause] = rule.clauses.as_slice() else {
            return Ok(None);
        };
        let heap_slot = match rule.moving_slots()[..] {
            _ if !game.has_header() => HEAP_SLOT,
            [only] => only,
            _ => return Ok(None),
        };
        let is_over_a_range = |(_, source): (_, &Expr)| source.op == Op::Call(Function::Range);
        let Some(position) = clause.position(rule.arity()) else {
            return Ok(None);
        };
        if !clause.loops().any(is_over_a_range) {
            return Ok(None);
        }
        meter.tick(
            WORK_PER_NODE
                * rule
                    .expressions()
                    .map(|expr| u64::from(expr.size()))
                    .sum::<u64>(),
        )?;

        let heap = Variable::new(heap_slot, game.names()[heap_slot]);
        let numbers = numbers_of(game, heap_slot, meter)?;
        let Some(sweep) = Sweep::of(clause, &position[heap_slot..=heap_slot], &numbers) else {
            return Ok(None);
        };
        let Some(limits) = limits(&sweep.leaves, &heap.expr()) else {
            return Ok(None);
        };
        let limit = Expr::fold(Function::Min, limits.clone());
        let Some(trend) = numbers.trend(&limit) else {
            return Ok(None);
        };
        let gains_0_or_1 = trend.least_gain.is_zero() && trend.most_gain == Int::ONE;
        if !gains_0_or_1 || !is_needless(&sweep.guard, &limit, &numbers, meter)? {
            return Ok(None);
        }

        // A cap in which the heap does not occur only decides which level is the last.
        let mut growing = limits.iter().filter(|limit| limit.uses(heap_slot));
        let starts = match (growing.next(), growing.next()) {
            (Some(only), None) => Starts::of(only, &numbers),
            _ => None,
        };
        // No move takes more than the heap, or less than nothing. Neither bound lets f gain more.
        let mut limit = with_square_roots(limit, &numbers);
        let first_heap = numbers.least[heap_slot];
        let first_limit = constant(&limit.substituted(heap_slot, &first_heap.into()));
        let is_within_the_heap = first_limit.is_some_and(|limit| limit <= first_heap.into())
            || starts
                .as_ref()
                .is_some_and(|starts| starts.is_past_the_level);
        if !is_within_the_heap {
            limit = Expr::fold(Function::Min, vec![heap.expr(), limit]);
        }
        if !trend.is_at_least(0) {
            limit = Expr::fold(Function::Max, vec![0.into(), limit]);
        }
        let bounded = rule.header.variables().into_iter().zip(&numbers.least);
        let bounded = bounded.filter(|(number, least)| !number.uses(heap_slot) && **least > 0);
        Ok(Some(Self {
            condition: Expr::all(bounded.map(|(number, least)| number.binary(Binary::Ge, *least))),
            least_values: numbers.least,
            heap,
            limit,
            drift: starts.as_ref().and_then(Starts::drift),
            starts,
            is_misere: game.is_misere(),
        }))
    }

    /// The number that changes.
    pub(crate) fn heap(&self) -> &Variable {
        &self.heap
    }

    /// It is f, for heaps from 1. The heaps at which it has one value are a level.
    pub(crate) fn limit(&self) -> &Expr {
        &self.limit
    }

    /// What the theorem assumes of the parameters. The game's own condition implies it.
    pub(crate) fn condition(&self) -> &Expr {
        &self.condition
    }

    pub(crate) fn least_values(&self) -> &[i64] {
        &self.least_values
    }

    pub(crate) fn starts(&self) -> Option<&Starts> {
        self.starts.as_ref()
    }

    /// The first heap of a level from 1, if the limit reaches that level and can be undone.
    pub(crate) fn start(&self, level: Expr) -> Option<Expr> {
        let starts = self.starts.as_ref()?;
        let start = starts.at(level.clone());
        Some(if starts.is_past_the_level {
            start
        } else {
            Expr::fold(Function::Max, vec![level, start])
        })
    }

    /// What a step down from any level adds to a heap's offset in its level, if that is constant.
    pub(crate) fn drift(&self) -> Option<&Expr> {
        self.drift.as_ref()
    }

    /// In misère play a heap with no move has the value 1, so the values 0 and 1 trade places.
    pub(crate) fn is_misere(&self) -> bool {
        self.is_misere
    }
}

/// The parameters never change, so what the condition says of them holds throughout play.
fn numbers_of(game: &Game, heap_slot: usize, meter: &mut Meter) -> Result<Numbers> {
    if !game.has_header() {
        return Ok(Numbers::one_heap());
    }
    let mut least = vec![0; game.rule.arity()];
    if let (Some(condition), None) = (&game.inputs.condition, &game.inputs.start) {
        for (slot, number) in game.rule.header.variables().into_iter().enumerate() {
            for value in USEFUL_LEAST_VALUES {
                if slot == heap_slot || least[slot] > 0 {
                    break;
                }
                let claim = number.clone().binary(Binary::Ge, value);
                let natural = number.clone().binary(Binary::Ge, 0);
                if follows_plainly(
                    least.len(),
                    vec![natural, condition.expr.clone()],
                    claim,
                    meter,
                )? {
                    least[slot] = value;
                }
            }
        }
    }
    Ok(Numbers { heap_slot, least })
}

/// If a move takes any number from 1 to the least of some limits, those limits. One that is the heap
/// or more goes without saying.
fn limits(leaves: &Leaves, heap: &Expr) -> Option<Vec<Expr>> {
    let Leaves::AnyBetween { lows, highs } = leaves else {
        return None;
    };
    let least_taken = highs.iter().map(|high| constant(&difference(heap, high)));
    if least_taken.collect::<Option<Vec<_>>>()?.into_iter().max()? != Int::ONE {
        return None;
    }
    let mut limits = Vec::new();
    for limit in lows.iter().map(|low| difference(heap, low)) {
        match limit.parts() {
            (Op::Call(Function::Min), [list]) if list.op == Op::List => {
                limits.extend(list.args.clone())
            }
            _ => limits.push(limit),
        }
    }
    limits
        .retain(|limit| constant(&difference(limit, heap)).is_none_or(|spare| spare.is_negative()));
    (!limits.is_empty()).then_some(limits)
}

/// Whether the guard holds wherever the limit allows a move.
fn is_needless(guard: &Expr, limit: &Expr, numbers: &Numbers, meter: &mut Meter) -> Result<bool> {
    if guard.as_int().is_some_and(|holds| !holds.is_zero()) {
        return Ok(true);
    }
    let mut assumptions = vec![limit.clone().binary(Binary::Ge, 1)];
    for (slot, least) in numbers.least.iter().enumerate() {
        let least = if slot == numbers.heap_slot { 1 } else { *least };
        assumptions.push(Variable::new(slot, "x").expr().binary(Binary::Ge, least));
    }
    // To the checker a root of degree 1 is undefined, so assuming anything of one would assume too much.
    let mut has_root = false;
    limit.visit(&mut |node| has_root |= node.op == Op::Call(Function::Root));
    if has_root {
        assumptions.swap_remove(0);
    }
    follows_plainly(numbers.least.len(), assumptions, guard.clone(), meter)
}

/// The same limit, with `isqrt` for each square root of what is never negative.
fn with_square_roots(limit: Expr, numbers: &Numbers) -> Expr {
    limit.rewritten(&|node| {
        let (Op::Call(Function::Root), [degree, value]) = node.parts() else {
            return None;
        };
        let is_natural = numbers.trend(value)?.is_at_least(0);
        (is_natural && degree.as_small() == Some(2))
            .then(|| Expr::call(Function::Isqrt, [value.clone()]))
    })
}
