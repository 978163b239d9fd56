//! The moves that a proof names, at positions of any size.

use super::scatter::unless_undefined;
use crate::arith::Int;
use crate::check::{Certificate, Method, Theorem, digits};
use crate::error::Result;
use crate::rule::{Evaluator, Heaps, Point};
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
    let game = theorem.game();
    let mut moves = Vec::new();
    match &proof.method {
        Method::Witnesses(witnesses) => {
            let mut evaluator = Evaluator::without_sieve(meter);
            for witness in witnesses {
                let left = witness.apply(&game.rule, point, target, &mut evaluator);
                moves.extend(unless_undefined(left)?.flatten());
            }
        }
        Method::Sum(_) => {}
        Method::Digits(numeration) => {
            let law = digits::DigitLaw {
                quantity: proof.quantity,
                domain: proof.domain.clone(),
                formula: proof.law.clone(),
                numeration: *numeration,
            };
            moves.extend(digits::move_to(game, &law, point, target, meter)?);
        }
    }
    Ok(moves)
}
