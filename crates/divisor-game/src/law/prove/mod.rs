//! Turns a claim into a proof, or declines. Only [`check`] is trusted: all else here merely proposes certificates.

mod argument;

mod witness;

use crate::arith::{Int, lcm};
use crate::check;
use crate::check::Claim;
pub(crate) use crate::check::{Certificate, Witness, repeats};
use crate::error::{Result, optional};
use crate::game::Game;
use crate::law::Period;
use crate::rule::{Binary, Expr, Op};
use crate::table::Builder;
use crate::table::shape::growth::reach;
use crate::work::{Meter, allowance};
use witness::Preference;

#[derive(Clone, Debug)]
pub(crate) struct Proof {
    pub(crate) certificate: Certificate,
    /// The proof in words.
    pub(crate) argument: String,
}

impl Proof {
    pub(crate) fn witnesses(&self) -> &[Witness] {
        match &self.certificate {
            Certificate::Induction { witnesses, .. } => witnesses,
            Certificate::Period { .. } => &[],
        }
    }
}

/// `found` is the period that the table's own values seem to have.
pub(crate) fn by_period(
    game: &Game,
    claim: &Claim,
    found: Period,
    table: &Builder,
    meter: &mut Meter,
) -> Result<Option<Proof>> {
    // The rule or the formula may repeat more slowly than the values do.
    let mut slower = Some(found.length as u64);
    for expr in game.rule.expressions().chain([&claim.formula]) {
        expr.visit(&mut |node| {
            if let (Op::Binary(Binary::Mod), [_, modulus]) = node.parts() {
                slower = slower
                    .zip(modulus.as_positive().or(Some(1)))
                    .and_then(|(a, b)| lcm(a, b));
            }
        });
    }
    let constant = game
        .rule
        .expressions()
        .map(Expr::largest_constant)
        .max()
        .as_ref()
        .and_then(Int::to_u64);
    let taken = reach(&game.rule)
        .or(constant)
        .and_then(|taken| taken.try_into().ok())
        .unwrap_or(usize::MAX);
    let slower = slower
        .and_then(|slower| usize::try_from(slower).ok())
        .filter(|&slower| slower != found.length);
    let mut certificates = Vec::new();
    for period in std::iter::once(found.length).chain(slower) {
        let (preperiod, latest) = (found.start, table.values().end().saturating_sub(period));
        let textbook = if game.splits() {
            (2 * preperiod).saturating_add(period)
        } else {
            preperiod
        };
        let textbook = textbook.saturating_add(taken).max(claim.from).max(1);
        let bases = (textbook < latest)
            .then_some(textbook)
            .into_iter()
            .chain([latest]);
        certificates.extend(bases.map(|base| Certificate::Period {
            preperiod,
            period,
            base,
        }));
    }
    first_verified(game, claim, certificates, table, meter)
}

pub(crate) fn by_induction(
    game: &Game,
    claim: &Claim,
    table: &Builder,
    meter: &mut Meter,
) -> Result<Option<Proof>> {
    let (mut tried, started) = (Vec::new(), meter.spent());
    for preference in [
        Preference::FirstFormulas,
        Preference::Constants,
        Preference::LastFormulas,
    ] {
        let proposed = meter.within(allowance::SEEKING_WITNESSES, |meter| {
            witness::certificates(game, claim, preference, table, meter)
        });
        let mut certificates = optional(proposed)?.unwrap_or_default();
        certificates.retain(|certificate| !tried.contains(certificate));
        tried.extend(certificates.clone());
        let proof = first_verified(game, claim, certificates, table, meter)?;
        if proof.is_some()
            || tried.is_empty()
            || meter.spent() - started > allowance::RETRYING_WITNESSES
        {
            return Ok(proof);
        }
    }
    Ok(None)
}

pub(crate) fn first_verified(
    game: &Game,
    claim: &Claim,
    certificates: Vec<Certificate>,
    table: &Builder,
    meter: &mut Meter,
) -> Result<Option<Proof>> {
    for certificate in certificates {
        meter.report("proving", 0, None);
        if let Some(verified) = check::verify(game, claim, &certificate, table, meter)? {
            let examples = match &certificate {
                Certificate::Induction { base, witnesses } if witnesses.len() > 1 => {
                    let found = meter.within(allowance::SEEKING_WITNESSES, |meter| {
                        witness::examples(game, claim, (*base, witnesses), table, meter)
                    });
                    optional(found)?.unwrap_or_default()
                }
                _ => Vec::new(),
            };
            let argument = argument::written(game, claim, &certificate, &verified, &examples);
            return Ok(Some(Proof {
                certificate,
                argument,
            }));
        }
    }
    Ok(None)
}
