//! The checker, on which all trust in "proved" rests. It searches for nothing: it verifies a certificate against the
//! rule's structure and the base cases of a table, and declines whatever it does not understand.
//!
//! Each step of a proof is a statement about every n. Its negation is [translated](translate) into linear arithmetic
//! over unknowns, joined with the [facts] that hold of those, and shown to be [impossible](cases).

mod cases;
mod claim;
mod facts;
mod induction;
mod logic;
mod omega;
mod period;
mod relations;
mod theory;
mod translate;

pub(crate) use claim::Claim;
pub(crate) use facts::{Fact, Facts};
use logic::{Statement, Sum};
use omega::too_hard;
pub(crate) use period::repeats;
use theory::Theory;

use crate::error::{Result, optional};
use crate::game::{Game, Quantity};
use crate::rule::{Clause, Expr, unrolled_up_to};
use crate::table::Builder;
use crate::work::Meter;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Certificate {
    /// From `base` on, no move keeps the claimed value, and the witnesses reach every smaller one.
    Induction {
        base: usize,
        witnesses: Vec<Witness>,
    },
    /// The table repeats from `preperiod` until `base`, and from there on the moves do.
    Period {
        preperiod: usize,
        period: usize,
        base: usize,
    },
}

/// A move given by formulas: a clause, and for each of its loops a value in terms of the heap, in slot 0, and of the
/// Grundy value to be reached, in slot 1.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Witness {
    pub(crate) clause: usize,
    pub(crate) values: Vec<Expr>,
}

/// The facts that the two halves of a proof use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Verified {
    pub(crate) for_every_move: Facts,
    pub(crate) for_some_move: Facts,
}

/// `None` unless the certificate proves the claim. `table` holds the values of the claim's quantity for this game.
pub(crate) fn verify(
    game: &Game,
    claim: &Claim,
    certificate: &Certificate,
    table: &Builder,
    meter: &mut Meter,
) -> Result<Option<Verified>> {
    if claim.quantity == Quantity::Remoteness || (game.splits() && game.is_misere()) {
        return Ok(None);
    }
    let checker = Checker { game, claim, table };
    optional(match certificate {
        Certificate::Induction { base, witnesses } => checker.induction(*base, witnesses, meter),
        Certificate::Period {
            preperiod,
            period,
            base,
        } => checker.period(*preperiod, *period, *base, meter),
    })
}

struct Checker<'c> {
    game: &'c Game,
    claim: &'c Claim,
    table: &'c Builder,
}

impl Checker<'_> {
    /// The claim holds in the table, for every heap below `end` that it speaks of.
    fn base_cases(&self, end: usize, meter: &mut Meter) -> Result<()> {
        let covered = end <= self.table.values().end();
        require(
            covered
                && self
                    .claim
                    .first_failure(self.claim.from..end, self.table, meter)?
                    .is_none(),
        )
    }

    /// The rule with its loops over short constant lists written out, so that their items are exact.
    fn clauses(&self, most_each: usize) -> Vec<Clause> {
        self.game
            .rule
            .clauses
            .iter()
            .flat_map(|clause| unrolled_up_to(clause, most_each))
            .collect()
    }

    /// From `base` on, the claim and the rule are defined, and every move shrinks the heap.
    fn well_founded(&self, clauses: &[Clause], base: usize, meter: &mut Meter) -> Result<()> {
        never(base, meter, |theory, n| {
            Ok(!claimed(theory, self.claim, n)?.1)
        })?;
        for clause in clauses {
            never(base, meter, |theory, n| {
                let (any, _) = theory.any_move(clause, n)?;
                let too_large = any
                    .heaps
                    .iter()
                    .map(|heap| heap.present.clone() & heap.size.at_least(n));
                Ok(!any.defined | (any.legal & Statement::any(too_large)))
            })?;
        }
        Ok(())
    }
}

/// The value that the claim gives a heap, and a condition under which that is defined.
fn claimed(theory: &mut Theory, claim: &Claim, heap: &Sum) -> Result<(Sum, Statement)> {
    if claim.quantity == Quantity::Grundy {
        return theory.number(&claim.formula, &[heap]);
    }
    let (wins, defined) = theory.truth(&claim.formula, &[heap])?;
    Ok((theory.indicator(wins), defined))
}

/// Shows that what `failure` describes happens at no heap n from `base` on.
fn never(
    base: usize,
    meter: &mut Meter,
    failure: impl FnOnce(&mut Theory, &Sum) -> Result<Statement>,
) -> Result<Facts> {
    meter.tick(5000)?;
    let mut theory = Theory::default();
    let n = theory.free();
    let failure = failure(&mut theory, &n)?;
    theory.refute(n.at_least(base) & failure, meter)
}

fn require(condition: bool) -> Result<()> {
    if condition { Ok(()) } else { Err(too_hard()) }
}

#[cfg(test)]
mod tests;
