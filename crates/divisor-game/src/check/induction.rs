//! Induction along the moves, for one heap and for a position of several numbers alike. A value is the
//! least that no move reaches. So the claim holds at a position if it holds wherever a move leads, no
//! move keeps the value that it gives the position, and some move reaches each smaller value.
//!
//! Each obligation here returns the formula that says that it fails at the position. They use the claimed
//! value without asking whether it is defined: that is an obligation of its own, and the heaps below a
//! base are evaluated.

use super::certificate::Witness;
use super::claim::{Claim, Exception};
use super::declined::{Checked, Declined};
use super::formula::Formula;
use super::implication::Implication;
use super::linear::LinearTerm;
use super::moves::Move;
use super::theory::{Symbol, Theory};
use crate::game::{Game, Quantity};
use crate::rule::{Binary, Clause, Expr};

pub(super) struct Induction<'i> {
    pub(super) game: &'i Game,
    pub(super) claim: &'i Claim,
    pub(super) clauses: &'i [Clause],
    pub(super) witnesses: &'i [Witness],
    /// A move may leave a heap that the claim is silent on, and its true value counts then.
    pub(super) exceptions: &'i [Exception],
}

impl Induction<'_> {
    pub(super) fn value_is_non_negative(&self, base: usize) -> Implication {
        Implication {
            slots: 1,
            assumptions: vec![Expr::n().binary(Binary::Ge, Expr::int(base))],
            conclusion: self.claim.formula.clone().binary(Binary::Ge, 0),
        }
    }

    pub(super) fn no_move_keeps_the_value(
        &self,
        theory: &mut Theory,
        position: &[LinearTerm],
        clause: &Clause,
    ) -> Checked<Formula> {
        let own = theory.claimed_at(self.claim, position)?.value;
        let any_move = theory.any_move(clause, position)?;
        let keeps_it = self.value_after(theory, &any_move)?.equals(&own);
        // A won heap may well have moves to other won heaps.
        let matters = if self.is_about_outcomes() {
            own.equals(0)
        } else {
            Formula::TRUE
        };
        Ok(matters & any_move.legal & keeps_it)
    }

    pub(super) fn every_smaller_value_is_reached(
        &self,
        theory: &mut Theory,
        position: &[LinearTerm],
    ) -> Checked<Formula> {
        let target = if self.is_about_outcomes() {
            0.into()
        } else {
            theory.free()
        };
        let own = theory.claimed_at(self.claim, position)?.value;
        let mut missed = vec![target.at_least(0), target.below(own)];
        for witness in self.witnessed_moves(theory, position, &target)? {
            let reaches_it = self.value_after(theory, &witness)?.equals(&target);
            missed.push(!(witness.legal & reaches_it));
        }
        if self.game.is_misere() {
            // A heap with no move has the value 1 without reaching 0.
            let mut legal = Vec::new();
            for clause in self.clauses {
                legal.push(theory.any_move(clause, position)?.legal);
            }
            missed.push(Formula::any(legal));
        }
        Ok(Formula::all(missed))
    }

    /// In misère play a heap with no move has the value 1, so any other value needs a legal witness.
    pub(super) fn stuck_heap_is_won(
        &self,
        theory: &mut Theory,
        position: &[LinearTerm],
    ) -> Checked<Formula> {
        let witnesses = self.witnessed_moves(theory, position, &0.into())?;
        let none_is_legal = Formula::all(witnesses.into_iter().map(|witness| !witness.legal));
        let own = theory.claimed_at(self.claim, position)?.value;
        Ok(!own.equals(1) & none_is_legal)
    }

    fn is_about_outcomes(&self) -> bool {
        self.claim.quantity == Quantity::Outcome
    }

    /// A witness's values are just some integers, so they need not be defined. Whether they make a
    /// move is part of what is proved.
    fn witnessed_moves(
        &self,
        theory: &mut Theory,
        position: &[LinearTerm],
        target: &LinearTerm,
    ) -> Checked<Vec<Move>> {
        let slots: Vec<&LinearTerm> = position.iter().chain([target]).collect();
        let mut moves = Vec::new();
        for witness in self.witnesses {
            let clause = self
                .game
                .rule
                .clauses
                .get(witness.clause)
                .ok_or(Declined::MalformedCertificate)?;
            let mut values = Vec::new();
            for value in &witness.values {
                values.push(theory.number(value, &slots)?.value);
            }
            moves.push(theory.bind(clause, position, values)?);
        }
        Ok(moves)
    }

    /// The value of what a legal move leaves, by the induction hypothesis. For outcomes, it is 0
    /// exactly when the move wins.
    fn value_after(&self, theory: &mut Theory, made: &Move) -> Checked<LinearTerm> {
        let mut total: Option<LinearTerm> = None;
        for heap in &made.heaps {
            let mut value = theory.claimed_at(self.claim, &heap.numbers)?.value;
            for exception in self.exceptions {
                value = theory.choice(
                    heap.size().equals(exception.heap),
                    &exception.value.into(),
                    &value,
                );
            }
            if self.is_about_outcomes() && made.heaps.len() > 1 {
                // Of a won heap's Grundy value, all that is known is that it is positive.
                let grundy = theory.apply(Symbol::GrundyValue, &Vec::from_iter(&heap.numbers));
                let positive = theory.choice(grundy.at_least(1), &grundy, &1.into());
                value = theory.choice(value.equals(0), &0.into(), &positive);
            }
            let value = theory.choice(heap.unpaired.clone(), &value, &0.into());
            total = Some(match total {
                Some(total) => theory.xor(&total, &value),
                None => value,
            });
        }
        // A move may leave nothing at all, and then the opponent is stuck.
        let when_stuck = self.game.convention().end_value().0;
        Ok(total.unwrap_or(when_stuck.into()))
    }
}
