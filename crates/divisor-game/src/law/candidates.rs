//! The formulas that fit a table so far.

use std::ops::Range;

use super::guess;
use crate::check::Claim;
use crate::error::Result;
use crate::table::Builder;
use crate::work::{Meter, allowance};

/// A longer conjecture says little more than the table does.
pub(super) const MAX_CONJECTURE_LENGTH: usize = 400;

/// How many formulas are kept, and tried for a proof.
const MAX_CANDIDATES: usize = 3;

/// In a longer table only the best formula is confirmed. The others wait until it fails.
const ALL_CONFIRMED_TO: usize = 20_000;

/// A formula has some work to spare beyond that of its heaps, as if there were this many more.
const SPARE_HEAPS: u64 = 10_000;

pub(super) struct Candidate {
    pub(super) claim: Claim,
    /// What it costs to read. The cheapest is the best.
    cost: usize,
    pub(super) is_short: bool,
    /// It fits the heaps below this.
    pub(super) confirmed: usize,
    pub(super) induction_tried: bool,
    pub(super) digits_tried: bool,
}

impl Candidate {
    pub(super) fn new(claim: Claim) -> Self {
        Self {
            cost: guess::cost(&claim.formula),
            is_short: claim.formula.to_string().len() <= MAX_CONJECTURE_LENGTH,
            confirmed: claim.from,
            induction_tried: false,
            digits_tried: false,
            claim,
        }
    }

    /// The first heap below `end` at which it is wrong or has no value.
    pub(super) fn counterexample(
        &mut self,
        end: usize,
        table: &mut Builder,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        self.prepare(end, table, meter)?;
        let found = table.first_difference(
            &self.claim.formula,
            self.claim.quantity,
            self.unconfirmed(end),
            meter,
        )?;
        if found.is_none() {
            self.confirmed = self.confirmed.max(end);
        }
        Ok(found)
    }

    fn prepare(&self, end: usize, table: &mut Builder, meter: &mut Meter) -> Result<()> {
        if self.claim.formula.uses_primes() {
            table.prepare_primes(end + 1, meter)?;
        }
        Ok(())
    }

    fn unconfirmed(&self, end: usize) -> Range<usize> {
        self.confirmed..end
    }
}

/// Guessed formulas, the best first.
#[derive(Default)]
pub(super) struct Guesses(pub(super) Vec<Candidate>);

impl Guesses {
    pub(super) fn add(&mut self, claims: impl IntoIterator<Item = Claim>) {
        for claim in claims {
            if self
                .0
                .iter()
                .all(|known| known.claim.formula != claim.formula)
            {
                self.0.push(Candidate::new(claim));
            }
        }
        self.0.sort_by_key(|candidate| candidate.cost);
    }

    /// Drops the formulas that do not fit the heaps below `end`, or are too slow to be a law.
    pub(super) fn confirm(
        &mut self,
        end: usize,
        table: &mut Builder,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut fitting = 0;
        while let Some(candidate) = self.0.get_mut(fitting) {
            let wanted = if end - candidate.claim.from <= ALL_CONFIRMED_TO {
                MAX_CANDIDATES
            } else {
                1
            };
            if fitting == wanted {
                break;
            }
            // The sieve serves every formula, so it is no part of this one's work.
            candidate.prepare(end, table, meter)?;
            let heaps = candidate.unconfirmed(end).len() as u64;
            let allowed = allowance::CONFIRMING_ONE_HEAP * (heaps + SPARE_HEAPS);
            let counterexample =
                meter.attempt(allowed, |meter| candidate.counterexample(end, table, meter))?;
            if counterexample == Some(None) {
                fitting += 1;
            } else {
                self.0.remove(fitting);
            }
        }
        self.0.truncate(MAX_CANDIDATES);
        Ok(())
    }
}
