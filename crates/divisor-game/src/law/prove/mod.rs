//! Proposes certificates for a claim, and has the checker verify them. Nothing here is
//! trusted: a poor proposal is simply declined.

mod fitted;
mod landmarks;
#[cfg(test)]
mod tests;
mod values;
mod witness;

use crate::arith::lcm;

use crate::check::{Certificate, Checker, Claim, HandedValues, Repetition, Theorem};
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::law::Period;
use crate::law::numerations::numerations;
use crate::rule::{Binary, Expr, View};
use crate::table::Builder;
use crate::table::shape::growth::reach;
use crate::work::{Meter, allowance};
use witness::{Preference, Search};

impl HandedValues for Builder {
    fn quantity(&self) -> Quantity {
        Builder::quantity(self)
    }

    fn end(&self) -> usize {
        self.values().end()
    }

    fn value(&self, heap: usize) -> u32 {
        self.values().get(heap)
    }

    fn rest_on_checkpoint(&self) -> bool {
        self.is_resumed()
    }
}

/// The least period, the least preperiod and the saltus of the claim's quantity, where they follow
/// from the theorem. `seen` is a hint from part of a table, and may be wrong.
pub(crate) fn periodicity(
    theorem: &Theorem,
    seen: Period,
    meter: &mut Meter,
) -> Result<Option<Period>> {
    let hint = Repetition {
        preperiod: seen.start,
        period: seen.length,
        saltus: seen.saltus,
    };
    let least = theorem.least_repetition(hint, meter)?;
    Ok(least.map(|least| Period {
        start: least.preperiod,
        length: least.period,
        saltus: least.saltus,
    }))
}

/// `found` is the period that the table's own values seem to have.
pub(crate) fn by_period(
    game: &Game,
    claim: &Claim,
    found: Period,
    table: &Builder,
    meter: &mut Meter,
) -> Result<Option<Theorem>> {
    let mut periods = vec![found.length];
    if let Some(slower) =
        with_moduli(game, claim, found.length).filter(|&slower| slower != found.length)
    {
        periods.push(slower);
    }
    let preperiod = found.start;
    let taken = most_taken(game).unwrap_or(usize::MAX);
    let mut certificates = Vec::new();
    for period in periods {
        // The textbook theorems need a window as long as a move takes, and for a split, twice the preperiod.
        let window_start = if game.splits() {
            (2 * preperiod).saturating_add(period)
        } else {
            preperiod
        };
        let textbook = window_start.saturating_add(taken).max(claim.from).max(1);
        let latest = table.values().end().saturating_sub(period);
        if textbook < latest {
            certificates.push(Certificate::Period {
                preperiod,
                period,
                base: textbook,
            });
        }
        certificates.push(Certificate::Period {
            preperiod,
            period,
            base: latest,
        });
    }
    first_verified(game, claim, certificates, table, meter)
}

/// The least multiple of `period` that every constant modulus divides. The rule or the formula may
/// repeat more slowly than the values do.
fn with_moduli(game: &Game, claim: &Claim, period: usize) -> Option<usize> {
    let mut multiple = Some(period as u64);
    for expr in game.rule.expressions().chain([&claim.formula]) {
        expr.visit(&mut |node| {
            if let View::Binary {
                op: Binary::Mod,
                right,
                ..
            } = node.view()
                && let Some(modulus) = right.as_positive()
            {
                multiple = multiple.and_then(|multiple| lcm(multiple, modulus));
            }
        });
    }
    multiple?.try_into().ok()
}

/// The most that a move takes. Where the rule does not show that, its largest constant is a fair guess.
fn most_taken(game: &Game) -> Option<usize> {
    let largest_constant = || {
        game.rule
            .expressions()
            .map(Expr::largest_constant)
            .max()?
            .to_u64()
    };
    reach(&game.rule).or_else(largest_constant)?.try_into().ok()
}

pub(crate) fn by_induction(
    game: &Game,
    claim: &Claim,
    table: &Builder,
    meter: &mut Meter,
) -> Result<Option<Theorem>> {
    let mut checker = Checker::new(game, claim, table, meter);
    let mut tried = Vec::new();
    let started = meter.spent();
    for preference in [
        Preference::FirstFormulas,
        Preference::Constants,
        Preference::LastFormulas,
    ] {
        let proposed = meter.attempt(allowance::SEEKING_WITNESSES, |meter| {
            Search::new(game, claim, table, meter).certificates(preference)
        })?;
        let mut certificates = proposed.unwrap_or_default();
        certificates.retain(|certificate| !tried.contains(certificate));
        if let Some(proof) = first_accepted(&mut checker, &certificates, meter)? {
            return Ok(Some(proof));
        }
        tried.extend(certificates);
        // Only a law about primes gets further formulas in a later round.
        let is_hopeless = tried.is_empty() && !claim.formula.uses_primes();
        if is_hopeless || meter.spent() - started > allowance::RETRYING_WITNESSES {
            break;
        }
    }
    Ok(None)
}

pub(crate) fn by_digits(
    game: &Game,
    claim: &Claim,
    table: &Builder,
    meter: &mut Meter,
) -> Result<Option<Theorem>> {
    let expressions = [&claim.formula].into_iter().chain(game.rule.expressions());
    let certificates = numerations(expressions)
        .into_iter()
        .map(Certificate::Digits);
    first_verified(game, claim, certificates.collect(), table, meter)
}

pub(crate) fn first_verified(
    game: &Game,
    claim: &Claim,
    certificates: Vec<Certificate>,
    table: &Builder,
    meter: &mut Meter,
) -> Result<Option<Theorem>> {
    let mut checker = Checker::new(game, claim, table, meter);
    first_accepted(&mut checker, &certificates, meter)
}

fn first_accepted(
    checker: &mut Checker,
    certificates: &[Certificate],
    meter: &mut Meter,
) -> Result<Option<Theorem>> {
    for certificate in certificates {
        meter.report("proving", 0, None);
        if let Ok(theorem) = checker.verify(certificate, meter)? {
            return Ok(Some(theorem));
        }
    }
    Ok(None)
}
