//! A law that is an xor, as a sum of independent games with one for each term.

use super::scatter::{Scatter, moves_from, point_of, unless_undefined};
use super::terms::Preference;
use super::witnesses::Search;
use super::{Goal, MAX_LISTED_MOVES, MAX_WITNESSES};
use crate::arith::Int;
use crate::check::{Method, Summand};
use crate::error::Result;
use crate::game::Quantity;
use crate::rule::{Evaluator, Expr, Function, View};
use crate::work::{Meter, allowance};

/// The moves from this many positions show which term each clause changes.
const SAMPLED_POSITIONS: usize = 60;

/// A sum with witnesses wherever they are found, and then one that leaves every summand to automata.
pub(super) fn methods(goal: Goal, meter: &mut Meter) -> Result<Vec<Method>> {
    let values_add_up = !goal.game.is_misere() && !goal.game.splits();
    let Some(terms) = terms_of(goal.law).filter(|_| values_add_up) else {
        return Ok(Vec::new());
    };
    let owners = meter.attempt(allowance::SEEKING_POSITION_WITNESSES, |meter| {
        owners_of_clauses(goal, terms, meter)
    })?;
    let Some(owners) = owners.flatten() else {
        return Ok(Vec::new());
    };
    let mut with_witnesses = Vec::new();
    let mut with_automata = Vec::new();
    for (index, law) in terms.iter().enumerate() {
        let clauses = (0..owners.len()).filter(|&clause| owners[clause] == index);
        let summand = Summand {
            clauses: clauses.collect(),
            law: law.clone(),
            method: Method::Witnesses(Vec::new()),
        };
        let own_goal = Goal {
            game: &summand.game(goal.game),
            quantity: Quantity::Grundy,
            law,
            ..goal
        };
        let sampled = meter.attempt(allowance::SEEKING_POSITION_WITNESSES, |meter| {
            Search::new(own_goal, meter)
        })?;
        let Some(mut search) = sampled.filter(|search| !search.is_contradicted()) else {
            return Ok(Vec::new());
        };
        let witnesses = meter.attempt(allowance::SEEKING_POSITION_WITNESSES, |meter| {
            search.witnesses(MAX_WITNESSES, Preference::FewWitnesses, meter)
        })?;
        let by_witnesses = witnesses.flatten().map(Method::Witnesses);
        let by_automata = own_goal.methods_by_digits().into_iter().next();
        let shown_by = |method| Summand {
            method,
            ..summand.clone()
        };
        with_witnesses.push(by_witnesses.clone().or(by_automata.clone()).map(shown_by));
        with_automata.push(by_automata.or(by_witnesses).map(shown_by));
    }
    let whole = |summands: Vec<Option<Summand>>| summands.into_iter().collect::<Option<Vec<_>>>();
    let sums = [with_witnesses, with_automata]
        .into_iter()
        .filter_map(whole);
    Ok(sums.map(Method::Sum).collect())
}

/// The terms of a law that is an xor, or that compares one with a constant.
fn terms_of(law: &Expr) -> Option<&[Expr]> {
    if let View::Binary { op, left, right } = law.view()
        && op.is_comparison()
        && right.is_constant()
    {
        terms_of(left)
    } else if let View::Fold {
        function: Function::Xor,
        list,
    } = law.view()
        && let View::List(terms) = list.view()
    {
        Some(terms)
    } else {
        None
    }
}

/// For each clause, the place of the one term that its moves change; or `None` if there is not just one.
fn owners_of_clauses(goal: Goal, terms: &[Expr], meter: &mut Meter) -> Result<Option<Vec<usize>>> {
    let rule = &goal.game.rule;
    let mut scatter = Scatter::new(rule, goal.domain, &[goal.law]);
    let mut evaluator = Evaluator::without_sieve(meter);
    let mut owners = vec![None; rule.clauses.len()];
    let mut listed = 0;
    for _ in 0..SAMPLED_POSITIONS {
        let drawn = scatter.draw(&mut evaluator)?;
        let Some(position) = drawn.filter(|_| listed <= MAX_LISTED_MOVES) else {
            break;
        };
        let before = values_at(terms, &point_of(&position), &mut evaluator)?;
        for made in moves_from(rule, &position, &mut evaluator)?.unwrap_or_default() {
            listed += 1;
            let Some(left) = made.left.largest() else {
                return Ok(None);
            };
            let after = values_at(terms, left, &mut evaluator)?;
            for changed in (0..terms.len()).filter(|&term| before[term] != after[term]) {
                if *owners[made.choice.clause].get_or_insert(changed) != changed {
                    return Ok(None);
                }
            }
        }
    }
    // A clause that was never seen to move may well have no move, and then any owner will do.
    Ok(Some(
        owners.into_iter().map(Option::unwrap_or_default).collect(),
    ))
}

fn values_at(
    terms: &[Expr],
    position: &[Int],
    evaluator: &mut Evaluator,
) -> Result<Vec<Option<Int>>> {
    evaluator.place(position);
    let values = terms
        .iter()
        .map(|term| unless_undefined(evaluator.number(term)));
    values.collect()
}
