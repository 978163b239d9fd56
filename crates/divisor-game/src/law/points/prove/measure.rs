//! The search for a measure that every move lowers, which shows that play ends.

use super::domain::conjuncts;
use super::scatter::{Scatter, moves_from, numbers_of, spread};
use crate::check::points::ends;
use crate::error::Result;
use crate::game::Game;
use crate::law::points::Numbers;
use crate::rule::{Evaluator, Expr, Function, Linear, MachineFormula, Rule};
use crate::work::{Meter, allowance};

const SAMPLED_POSITIONS: usize = 150;
const SAMPLED_MOVES_EACH: usize = 12;

/// How many measures that fit the sampled moves are put to the checker.
const MAX_PROPOSALS: usize = 4;

/// A position, and one of those that a move from it leaves.
struct Transition {
    before: Numbers,
    after: Numbers,
}

/// What a move does to one component of a measure.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// It falls from a value that is not negative, which it can do only so often.
    Falls,
    DoesNotRise,
    Rises,
}

struct Component {
    expr: Expr,
    /// There is one for each sampled transition.
    changes: Vec<Change>,
}

/// Terms of which every move within the domain lowers one, and raises none before it.
pub(super) fn measure(game: &Game, domain: &Expr, meter: &mut Meter) -> Result<Option<Vec<Expr>>> {
    let found = meter.attempt(allowance::SEEKING_A_MEASURE, |meter| {
        let mut components = components(&game.rule, domain, meter)?;
        for _ in 0..MAX_PROPOSALS {
            let Some(measure) = lexicographic(&components, meter)? else {
                break;
            };
            if ends(game, domain, &measure, meter)? {
                return Ok(Some(measure));
            }
            components.retain(|component| component.expr != measure[0]);
        }
        Ok(None)
    })?;
    Ok(found.flatten())
}

/// Each component is the one that falls most often, of those that never rise where the earlier ones did not fall.
fn lexicographic(components: &[Component], meter: &mut Meter) -> Result<Option<Vec<Expr>>> {
    let count = components.first().map_or(0, |first| first.changes.len());
    let mut open: Vec<usize> = (0..count).collect();
    let mut measure = Vec::new();
    while measure.is_empty() || !open.is_empty() {
        meter.tick(2 * (components.len() * open.len()) as u64)?;
        let times = |component: &Component, change| {
            let changes = open.iter().map(|&place| component.changes[place]);
            changes.filter(|actual| *actual == change).count()
        };
        let best = components
            .iter()
            .filter(|component| times(component, Change::Rises) == 0)
            .min_by_key(|component| open.len() - times(component, Change::Falls));
        let Some(best) = best.filter(|best| open.is_empty() || times(best, Change::Falls) > 0)
        else {
            return Ok(None);
        };
        measure.push(best.expr.clone());
        open.retain(|&place| best.changes[place] != Change::Falls);
    }
    Ok(Some(measure))
}

fn components(rule: &Rule, domain: &Expr, meter: &mut Meter) -> Result<Vec<Component>> {
    let mut evaluator = Evaluator::without_sieve(meter);
    let transitions = transitions(rule, domain, &mut evaluator)?;
    let mut components: Vec<Component> = Vec::new();
    for expr in terms(rule, domain) {
        if components.iter().any(|known| known.expr == expr) {
            continue;
        }
        let formula = MachineFormula::new(&expr);
        let mut changes = Vec::new();
        for transition in &transitions {
            let before = formula.at(&transition.before, &mut evaluator)?;
            let after = formula.at(&transition.after, &mut evaluator)?;
            changes.push(match before.zip(after) {
                Some((before, after)) if after < before && before >= 0 => Change::Falls,
                Some((before, after)) if after <= before => Change::DoesNotRise,
                Some(_) | None => Change::Rises,
            });
        }
        components.push(Component { expr, changes });
    }
    Ok(components)
}

fn transitions(rule: &Rule, domain: &Expr, evaluator: &mut Evaluator) -> Result<Vec<Transition>> {
    let mut scatter = Scatter::new(rule, domain, &[]);
    let mut transitions = Vec::new();
    let mut listed = 0;
    for _ in 0..SAMPLED_POSITIONS {
        let Some(position) = scatter.draw(evaluator)? else {
            break;
        };
        let moves = moves_from(rule, &position, evaluator)?.unwrap_or_default();
        for made in spread(&moves, SAMPLED_MOVES_EACH) {
            let parts = made.left.sizes().filter_map(|part| numbers_of(part));
            transitions.extend(parts.map(|after| Transition {
                before: position.clone(),
                after,
            }));
        }
        listed += moves.len();
        if listed > super::MAX_LISTED_MOVES {
            break;
        }
    }
    Ok(transitions)
}

/// The terms that are tried as components, the plainest first.
fn terms(rule: &Rule, domain: &Expr) -> Vec<Expr> {
    let numbers = rule.header.variables();
    let slots = rule.moving_slots();
    let moving: Vec<Expr> = slots.iter().map(|&slot| numbers[slot].clone()).collect();
    let mut terms = moving.clone();
    terms.push(total(moving.iter().cloned()));
    let mut gaps = Vec::new();
    for (place, first) in moving.iter().enumerate() {
        for second in &moving[place + 1..] {
            terms.push(first.clone() + second.clone());
            gaps.push(Expr::call(Function::Abs, [first.clone() - second.clone()]));
        }
    }

    // A number that grows is held back by another, or by a condition.
    for number in &moving {
        let others = numbers.iter().filter(|other| *other != number);
        terms.extend(others.map(|other| other.clone() - number.clone()));
    }
    let guards = rule.clauses.iter().flat_map(|clause| clause.guards());
    let conditions = guards.chain([domain]).flat_map(conjuncts);
    for mut slack in conditions.filter_map(Linear::slack).take(16) {
        let is_of_the_position = |term: &Expr| term.slots().all(|slot| slot < rule.arity());
        slack.terms.retain(|(term, _)| is_of_the_position(term));
        terms.push(slack.to_expr());
        terms.extend(moving.iter().map(|number| slack.to_expr() - number.clone()));
    }

    if moving.len() > 1 {
        // Stones may move from heap to heap in one direction, or so that the heaps even out.
        let weighted = |(number, weight): (&Expr, i64)| number.clone().times(weight);
        terms.push(total(moving.iter().zip(1..).map(weighted)));
        terms.push(total(moving.iter().rev().zip(1..).map(weighted)));
        terms.push(Expr::fold(Function::Max, moving.clone()));
        terms.push(Expr::fold(Function::Min, moving));
        terms.push(total(gaps));
    }
    terms
}

fn total(terms: impl IntoIterator<Item = Expr>) -> Expr {
    let sum = terms.into_iter().reduce(|sum, term| sum + term);
    sum.unwrap_or(Expr::int(0))
}
