//! The moves that a proof names, at positions of any size.

use super::Goal;
use super::scatter::unless_undefined;
use crate::arith::Int;
use crate::check::{Certificate, Method, Theorem, digits};
use crate::error::Result;
use crate::game::Quantity;
use crate::rule::{Evaluator, Expr, Function, Heaps, Point};
use crate::work::Meter;

/// Legal moves from a position of the theorem's domain. If its value is above `target`, one of them
/// leaves that value.
pub(crate) fn moves_to(
    theorem: &Theorem,
    point: &Point,
    target: &Int,
    meter: &mut Meter,
) -> Result<Vec<Heaps<Point>>> {
    let Certificate::Positions(proof) = theorem.certificate() else {
        return Ok(Vec::new());
    };
    let goal = Goal {
        game: theorem.game(),
        quantity: proof.quantity,
        domain: &proof.domain,
        law: &proof.law,
    };
    moves_by(&proof.method, goal, point, target, meter)
}

fn moves_by(
    method: &Method,
    goal: Goal,
    point: &Point,
    target: &Int,
    meter: &mut Meter,
) -> Result<Vec<Heaps<Point>>> {
    let game = goal.game;
    let mut moves = Vec::new();
    match method {
        Method::Witnesses(witnesses) => {
            let mut evaluator = Evaluator::without_sieve(meter);
            for witness in witnesses {
                let left = witness.apply(&game.rule, point, target, &mut evaluator);
                moves.extend(unless_undefined(left)?.flatten());
            }
        }
        Method::Sum(summands) => {
            for (index, summand) in summands.iter().enumerate() {
                // As in Nim, this summand must come to the xor of the others and the target.
                let mut terms: Vec<Expr> = summands.iter().map(|other| other.law.clone()).collect();
                terms[index] = Expr::int(target.clone());
                let mut evaluator = Evaluator::without_sieve(meter);
                evaluator.place(point);
                let wanted = evaluator.number(&Expr::fold(Function::Xor, terms))?;
                if wanted < evaluator.number(&summand.law)? {
                    let own_goal = Goal {
                        game: &summand.game(game),
                        quantity: Quantity::Grundy,
                        law: &summand.law,
                        ..goal
                    };
                    moves.extend(moves_by(&summand.method, own_goal, point, &wanted, meter)?);
                }
            }
        }
        Method::Digits(numeration) => {
            let law = digits::DigitLaw {
                quantity: goal.quantity,
                domain: goal.domain.clone(),
                formula: goal.law.clone(),
                numeration: *numeration,
            };
            moves.extend(digits::move_to(game, &law, point, target, meter)?);
        }
    }
    Ok(moves)
}
