//! What a move does to a remainder in a law about positions, as `n - x` does to `n % (k + 1)`.

use super::features::Features;
use super::lemmas::Textbook;
use super::moves::Mover;
use crate::rule::{Binary, Expr, Linear, Op};

/// A move changes the dividend of a remainder, and keeps its modulus.
pub(super) struct Lowering {
    before: Expr,
    after: Expr,
    modulus: Expr,
    /// How much smaller the dividend gets.
    taken: Expr,
}

pub(super) fn lowerings(features: &Features, mover: &Mover) -> Vec<Lowering> {
    let mut found = Vec::new();
    for left in mover.left().filter(|_| mover.has_header) {
        for number in &features.numbers {
            let (Op::Binary(Binary::Mod), [dividend, modulus]) = number.parts() else {
                continue;
            };
            let taken = Linear::of(&(dividend.clone() - dividend.at(left)));
            // Parity needs no explaining.
            let is_plain = modulus.as_small() == Some(2) || taken.as_constant() == Some(0);
            if modulus.at(left) == *modulus && !is_plain {
                found.push(Lowering {
                    before: number.clone(),
                    after: number.at(left),
                    modulus: modulus.clone(),
                    taken: taken.to_expr(),
                });
            }
        }
    }
    found
}

impl Lowering {
    /// The condition that the dividend does not fall past a multiple of the modulus.
    pub(super) fn stays_in_its_round(&self) -> Expr {
        self.taken.clone().binary(Binary::Le, self.before.clone())
    }

    pub(super) fn steps(&self) -> [Textbook; 3] {
        let taken_is = |op, other: Expr| self.taken.clone().binary(op, other);
        let after_is = |value: Expr| self.after.clone().binary(Binary::Eq, value);
        let mut falls = vec![self.stays_in_its_round()];
        if self.taken.as_positive().is_none() {
            falls.insert(0, taken_is(Binary::Ge, Expr::int(1)));
        }
        let wrapped = self.before.clone() + self.modulus.clone() - self.taken.clone();
        [
            Textbook {
                premises: vec![taken_is(Binary::Eq, self.before.clone())],
                conclusion: after_is(Expr::int(0)),
                reason: "a number less its remainder is a multiple",
            },
            Textbook {
                premises: falls,
                conclusion: after_is(self.before.clone() - self.taken.clone()),
                reason: "the remainder falls by as much as the number does",
            },
            Textbook {
                premises: vec![
                    self.stays_in_its_round().negated(),
                    taken_is(Binary::Le, self.modulus.clone()),
                ],
                conclusion: after_is(Linear::of(&wrapped).to_expr()),
                reason: "the number falls past one multiple, so its remainder wraps around",
            },
        ]
    }
}
