//! Proofs about positions of several numbers.
//!
//! A proof names a *domain*, a set of positions that holds every start and that no move leaves, and a
//! *measure* that shows that play ends there. That makes an [induction](crate::check::induction) along the
//! moves possible, which shows that the *law* gives the value of every position of the domain. There are no
//! base cases: a position with no move meets the same obligations as any other.

mod domain;
#[cfg(test)]
pub(crate) mod examples;
#[cfg(test)]
mod tests;
mod verifier;

use self::verifier::Verifier;
use crate::check::certificate::{Numeration, PositionProof};
use crate::check::claim::Claim;
use crate::check::declined::{Checked, Stop, Verdict, verdict};
use crate::check::digits;
use crate::check::obligation::Obligation;
use crate::check::problem::Problem;
use crate::check::theorem::{FactsUsed, Theorem};
use crate::error::Result;
use crate::game::Game;
use crate::rule::Expr;
use crate::work::{Meter, allowance};

/// The digits in which automata try what linear arithmetic does not show of a measure.
const BINARY: Numeration = Numeration::Base(2);

/// Fails only if the caller asks to stop. A limit is one of the reasons to decline.
pub(crate) fn verify(
    game: &Game,
    claim: &Claim,
    proof: &PositionProof,
    meter: &mut Meter,
) -> Result<Verdict<Theorem>> {
    verdict(Theorem::from_positions(game, claim, proof, meter))
}

/// Whether the checker can show that every move from the domain lowers the measure.
pub(crate) fn ends(
    game: &Game,
    domain: &Expr,
    measure: &[Expr],
    meter: &mut Meter,
) -> Result<bool> {
    let shown = meter.within(allowance::CHECKING_A_DOMAIN, |meter| {
        match Verifier::new(game, domain, meter, &mut |_, _| {}).moves_lower(measure) {
            Err(Stop::Declined(_)) => digits::ends(game, domain, measure, BINARY, meter),
            settled => settled,
        }
    });
    Ok(verdict(shown)?.is_ok())
}

/// Discharges every obligation of the proof. `observe` sees each one that linear arithmetic has shown.
pub(super) fn discharge(
    game: &Game,
    claim: &Claim,
    proof: &PositionProof,
    meter: &mut Meter,
    observe: &mut dyn FnMut(Obligation, &Problem),
) -> Checked<FactsUsed> {
    let mut run =
        |meter: &mut Meter| Verifier::new(game, &proof.domain, meter, observe).all(claim, proof);
    if proof.method.numeration().is_some() {
        // The automata have allowances of their own.
        run(meter)
    } else {
        meter.within(allowance::CHECKING_A_CERTIFICATE, run)
    }
}
