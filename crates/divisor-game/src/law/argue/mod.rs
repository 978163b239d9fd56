//! From a theorem to an argument that a reader can follow.
//!
//! The checker proves each obligation in one piece, which nobody could read. So the proof is made again
//! in small pieces: split on the law's own [conditions], propose small statements about a move
//! ([lemmas]), and print the easiest [chain] of them that reaches the conclusion. Actual numbers
//! ([stage]) suggest each link, and the checker verifies it. Nothing here is trusted, and where no chain
//! is found the text says that the machine checked that case.

mod chain;
mod conditions;
mod corollary;
mod digits;
mod every_move;
mod features;
mod induction;
mod lemmas;
mod link;
mod moves;
mod period;
mod positions;
mod proving;
mod remainders;
mod samples;
mod some_move;
mod stage;
#[cfg(test)]
mod tests;

use super::argument::Argument;
use crate::check::{Certificate, Theorem};
use crate::error::Result;
use crate::work::{Meter, allowance};

/// It fails only if the caller asks to stop. When work runs short, more is left to the machine.
pub(super) fn argument(theorem: &Theorem, meter: &mut Meter) -> Result<Argument> {
    meter.report("writing the proof", 0, None);
    let mut argument = meter.within(allowance::WRITING_A_PROOF, |meter| {
        match *theorem.certificate() {
            Certificate::Corollary(inference) => {
                let premise = theorem.premise().expect("a corollary has a premise");
                let known = argument(premise, meter)?;
                Ok(corollary::argument(theorem, inference, premise, known))
            }
            Certificate::Induction { .. } => induction::argument(theorem, meter),
            Certificate::Period {
                preperiod,
                period,
                base,
            } => period::argument(theorem, preperiod, period, base, meter),
            Certificate::Digits(numeration) => digits::argument(theorem, numeration, meter),
            Certificate::Positions(ref proof) => positions::argument(theorem, proof, meter),
        }
    })?;
    if let Some(heap) = theorem.handed_from() {
        argument.closing.push(format!("The checker could not compute all the first values by itself, so from n = {heap} on it took them from the fast table."));
    }
    if theorem.trusts_checkpoint() {
        argument.closing.push(
            "That table was resumed from a checkpoint, so this proof trusts the saved values too."
                .into(),
        );
    }
    Ok(argument)
}
