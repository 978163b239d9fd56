//! Strong induction on the heap. A value is the least that no move reaches, so the claim holds at n if it holds below
//! n, no move keeps the value that it gives n, and each smaller value is reached by some move.

use super::logic::{Statement, Sum};
use super::omega::too_hard;
use super::theory::{Symbol, Theory};
use super::translate::Move;
use super::{Checker, Verified, Witness, claimed, never, require};
use crate::error::Result;
use crate::game::Quantity;
use crate::work::{Meter, allowance};

/// The most heaps below the claim's first at which its formula may be wrong or undefined.
const MOST_EXCEPTIONS: usize = 32;

const MOST_UNROLLED: usize = 16;

impl Checker<'_> {
    pub(super) fn induction(
        &self,
        base: usize,
        witnesses: &[Witness],
        meter: &mut Meter,
    ) -> Result<Verified> {
        require(base >= self.claim.from.max(1))?;
        self.base_cases(base, meter)?;
        let step = Induction {
            checker: self,
            exceptions: self.exceptions(meter)?,
            witnesses,
        };
        meter.within(allowance::CHECKING_A_CERTIFICATE, |meter| {
            step.verify(base, meter)
        })
    }

    /// The heaps that the claim is silent on still count as moves' targets, with the values that the table gives them.
    fn exceptions(&self, meter: &mut Meter) -> Result<Vec<(usize, u32)>> {
        let (mut exceptions, mut next) = (Vec::new(), 0);
        while let Some(heap) = self
            .claim
            .first_failure(next..self.claim.from, self.table, meter)?
        {
            require(exceptions.len() < MOST_EXCEPTIONS)?;
            exceptions.push((heap, self.claim.actual(heap, self.table)));
            next = heap + 1;
        }
        Ok(exceptions)
    }
}

struct Induction<'i> {
    checker: &'i Checker<'i>,
    exceptions: Vec<(usize, u32)>,
    witnesses: &'i [Witness],
}

impl Induction<'_> {
    fn verify(&self, base: usize, meter: &mut Meter) -> Result<Verified> {
        let Checker { game, claim, .. } = self.checker;
        let (clauses, mut verified) = (self.checker.clauses(MOST_UNROLLED), Verified::default());
        self.checker.well_founded(&clauses, base, meter)?;
        never(base, meter, |theory, n| {
            Ok(claimed(theory, claim, n)?.0.below(0))
        })?;
        for clause in &clauses {
            verified
                .for_every_move
                .extend(never(base, meter, |theory, n| {
                    let (own, (any, _)) =
                        (claimed(theory, claim, n)?.0, theory.any_move(clause, n)?);
                    // A won heap may have moves to other won heaps.
                    let matters = if claim.quantity == Quantity::Outcome {
                        own.equals(0)
                    } else {
                        Statement::TRUE
                    };
                    Ok(matters & any.legal.clone() & self.value_after(theory, &any)?.equals(own))
                })?);
        }
        verified.for_some_move = never(base, meter, |theory, n| {
            let target = if claim.quantity == Quantity::Outcome {
                0.into()
            } else {
                theory.free()
            };
            let mut missed = target.at_least(0) & target.below(claimed(theory, claim, n)?.0);
            for witness in self.moves(theory, n, &target)? {
                missed = missed
                    & !(witness.legal.clone()
                        & self.value_after(theory, &witness)?.equals(&target));
            }
            if game.is_misere() {
                let each = clauses
                    .iter()
                    .map(|clause| Ok(theory.any_move(clause, n)?.0.legal));
                missed = missed & Statement::any(each.collect::<Result<Vec<_>>>()?);
            }
            Ok(missed)
        })?;
        if game.is_misere() {
            // A heap with no move has the value 1, so any other value needs a move.
            verified
                .for_some_move
                .extend(never(base, meter, |theory, n| {
                    let stuck = Statement::all(
                        self.moves(theory, n, &0.into())?
                            .into_iter()
                            .map(|witness| !witness.legal),
                    );
                    Ok(!claimed(theory, claim, n)?.0.equals(1) & stuck)
                })?);
        }
        Ok(verified)
    }

    /// A witness's values are just some integers: whether they make a move is part of what is proved.
    fn moves(&self, theory: &mut Theory, n: &Sum, target: &Sum) -> Result<Vec<Move>> {
        let bind = |witness: &Witness| {
            let values = witness
                .values
                .iter()
                .map(|value| Ok(theory.number(value, &[n, target])?.0));
            let values = values.collect::<Result<Vec<_>>>()?;
            theory.bind(
                self.checker
                    .game
                    .rule
                    .clauses
                    .get(witness.clause)
                    .ok_or_else(too_hard)?,
                n,
                &values,
            )
        };
        self.witnesses.iter().map(bind).collect()
    }

    /// By the induction hypothesis, for a legal move. For outcomes, it is 0 exactly when the move wins.
    fn value_after(&self, theory: &mut Theory, made: &Move) -> Result<Sum> {
        let mut total = None;
        for heap in &made.heaps {
            let mut value = claimed(theory, self.checker.claim, &heap.size)?.0;
            for &(exception, actual) in &self.exceptions {
                value = theory.choice(heap.size.equals(exception), &actual.into(), &value);
            }
            if self.checker.claim.quantity == Quantity::Outcome && made.heaps.len() > 1 {
                // Of a won heap's Grundy value, all that is known is that it is positive.
                let unknown = theory.term(Symbol::Value, &[&heap.size]);
                let positive = theory.choice(unknown.at_least(1), &unknown, &1.into());
                value = theory.choice(value.equals(0), &0.into(), &positive);
            }
            let value = theory.choice(heap.counts.clone(), &value, &0.into());
            total = Some(total.map_or(value.clone(), |total| theory.xor(&total, &value)));
        }
        Ok(total.unwrap_or(0.into()))
    }
}
