//! The positions that a proof speaks of: a set that holds every start, and that no move leaves.
//!
//! Many simple conditions are proposed. Those that a start may fail are dropped, and then those that a
//! move may break, until the rest keep each other true.

use super::scatter::small_constants;
use crate::check::follows;
use crate::error::Result;
use crate::game::Game;
use crate::rule::{Binary, Clause, Expr, Linear, Op, Step, unrolled};
use crate::work::{Meter, allowance};

/// How many of a game's constants are tried as bounds, the least first.
const MAX_BOUNDS: usize = 8;

/// A condition on the position that holds at every start, and after every move from where it holds.
/// It is simply true if nothing tighter is found.
pub(crate) fn domain(game: &Game, meter: &mut Meter) -> Result<Expr> {
    if game.has_plain_inputs() {
        return Ok(Expr::int(1));
    }
    let found = meter.attempt(allowance::SEEKING_A_DOMAIN, |meter| {
        let at_first = true_at_the_start(game, proposals(game), meter)?;
        let lasting = kept_by_moves(game, at_first, meter)?;
        without_the_implied(game, lasting, meter)
    })?;
    Ok(Expr::all(found.unwrap_or_default()))
}

/// The conditions that must all hold for this one to hold.
pub(super) fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    if condition.op == Op::And {
        condition.args.iter().flat_map(conjuncts).collect()
    } else {
        vec![condition]
    }
}

/// The user's own conditions come first, so that theirs is the wording that stays.
fn proposals(game: &Game) -> Vec<Expr> {
    let numbers = game.rule.header.variables();
    let start = game.starting_numbers();
    let condition = condition_of(game);
    let mut found = Vec::new();
    for conjunct in conjuncts(&condition) {
        found.extend(about_the_position(conjunct, &start, &numbers));
    }
    // Play often ends one step past a bound on the inputs.
    let slacks = found.iter().filter_map(Linear::slack);
    let loosened: Vec<Expr> = slacks
        .filter(|slack| slack.terms.len() > 1)
        .map(|slack| slack.to_expr().binary(Binary::Ge, -1))
        .collect();

    let mut bounds = small_constants(start.iter().chain([&condition]));
    bounds.extend([0, 1, 2]);
    for constant in small_constants(game.rule.expressions()) {
        if bounds.len() < MAX_BOUNDS {
            bounds.extend([constant.saturating_sub(1), constant]);
        }
    }
    for number in &numbers {
        for &bound in bounds.range(0..).take(MAX_BOUNDS) {
            found.push(number.clone().binary(Binary::Le, bound));
            if bound > 0 {
                found.push(number.clone().binary(Binary::Ge, bound));
            }
        }
    }
    for number in &numbers {
        for other in numbers.iter().filter(|other| *other != number) {
            let orderings = [Binary::Lt, Binary::Le];
            found.extend(orderings.map(|op| number.clone().binary(op, other.clone())));
        }
    }
    found.extend(loosened);
    found
}

/// A condition on the input in the names of the position, if the start passes on each number that it uses.
fn about_the_position(condition: &Expr, start: &[Expr], numbers: &[Expr]) -> Option<Expr> {
    let mut has_loop = false;
    condition.visit(&mut |node| has_loop |= node.is_comprehension());
    let place_of = |slot| start.iter().position(|number| number.is_variable(slot));
    if has_loop || condition.slots().any(|slot| place_of(slot).is_none()) {
        return None;
    }
    Some(condition.rewritten(&|node| {
        let Op::Var(variable) = &node.op else {
            return None;
        };
        Some(numbers[place_of(variable.slot)?].clone())
    }))
}

fn true_at_the_start(game: &Game, proposals: Vec<Expr>, meter: &mut Meter) -> Result<Vec<Expr>> {
    let inputs = game.input_header().variables();
    let start = game.starting_numbers();
    let mut admitted = non_negative(&inputs);
    admitted.push(condition_of(game));
    admitted.extend(non_negative(&start));
    let mut kept = Vec::new();
    for proposal in proposals {
        if !kept.contains(&proposal)
            && let Some(at_the_start) = proposal.at_values(&start)
            && is_shown(&admitted, at_the_start, meter)?
        {
            kept.push(proposal);
        }
    }
    Ok(kept)
}

fn kept_by_moves(game: &Game, mut conditions: Vec<Expr>, meter: &mut Meter) -> Result<Vec<Expr>> {
    let clauses: Vec<Clause> = game.rule.clauses.iter().flat_map(unrolled).collect();
    loop {
        let count = conditions.len();
        for clause in &clauses {
            for left in clause.result.named_positions(game.rule.arity()) {
                let mut given = non_negative(&game.rule.header.variables());
                given.extend(conditions.iter().cloned());
                given.extend(clause.steps.iter().map(passes));
                given.extend(non_negative(left));
                conditions = true_after(conditions, &given, left, meter)?;
            }
        }
        if conditions.len() == count {
            return Ok(conditions);
        }
    }
}

/// Those of the conditions that hold of the position `left`, by what is `given` of the move.
fn true_after(
    conditions: Vec<Expr>,
    given: &[Expr],
    left: &[Expr],
    meter: &mut Meter,
) -> Result<Vec<Expr>> {
    let mut kept = Vec::new();
    for condition in conditions {
        if let Some(after) = condition.at_values(left)
            && (after == condition || is_shown(given, after, meter)?)
        {
            kept.push(condition);
        }
    }
    Ok(kept)
}

/// Only linear conditions make another needless, and they come first, since the rest may have no value without them.
fn without_the_implied(
    game: &Game,
    mut conditions: Vec<Expr>,
    meter: &mut Meter,
) -> Result<Vec<Expr>> {
    for place in (0..conditions.len()).rev() {
        let doubted = conditions.remove(place);
        let mut others = non_negative(&game.rule.header.variables());
        others.extend(conditions.iter().filter(|other| is_linear(other)).cloned());
        if !is_shown(&others, doubted.clone(), meter)? {
            conditions.insert(place, doubted);
        }
    }
    conditions.sort_by_key(|condition| !is_linear(condition));
    Ok(conditions)
}

fn is_linear(condition: &Expr) -> bool {
    let sum = Linear::slack(condition).or_else(|| Linear::difference(condition, Binary::Ne));
    sum.is_some_and(|sum| sum.terms.iter().all(|(term, _)| term.args.is_empty()))
}

fn is_shown(given: &[Expr], conclusion: Expr, meter: &mut Meter) -> Result<bool> {
    // The checker declines once the work has run out, which must not pass for an answer.
    meter.tick(given.iter().map(|expr| 40 * u64::from(expr.size())).sum())?;
    let used = given.iter().chain([&conclusion]).flat_map(Expr::slots);
    let slots = used.max().map_or(1, |last| last + 1);
    Ok(follows(slots, given.to_vec(), conclusion, meter)?.is_some())
}

fn passes(step: &Step) -> Expr {
    match step {
        Step::For(variable, source) => Expr::node(Op::In, [variable.expr(), source.clone()]),
        Step::If(condition) => condition.clone(),
    }
}

fn non_negative(numbers: &[Expr]) -> Vec<Expr> {
    let bound = |number: &Expr| number.clone().binary(Binary::Ge, 0);
    numbers.iter().map(bound).collect()
}

fn condition_of(game: &Game) -> Expr {
    let condition = game.inputs.condition.as_ref();
    condition.map_or(Expr::int(1), |condition| condition.expr.clone())
}
