//! Claims that follow from a theorem about Grundy values.

use super::claim::Claim;
use super::declined::{Checked, Declined, Stop, require};
use super::exponents::{game_on_exponents, xor_over_exponents};
use super::implication::Implication;
use super::problem::Refutation;
use super::theorem::Theorem;
use crate::game::{Game, Quantity};
use crate::rule::{Binary, Expr, HEAP_SLOT, Op, Variable};
use crate::work::{Meter, allowance};

/// Why a claim follows from its premise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Inference {
    /// The premise has this game's Grundy values, and a heap is won exactly when its value is not 0.
    OutcomeOfValue,
    /// The premise has the Grundy values of the [game on each exponent](game_on_exponents), and by the
    /// theorem of Sprague and Grundy the value of n is their xor.
    SumOverExponents,
}

impl Inference {
    pub(super) fn check(
        self,
        game: &Game,
        claim: &Claim,
        premise: &Theorem,
        meter: &mut Meter,
    ) -> Checked<()> {
        let known = premise.claim();
        let is_about = |game: &Game| {
            let own = premise.game();
            let has_header = own.rule.header.is_written || game.rule.header.is_written;
            !has_header
                && own.rule.clauses == game.rule.clauses
                && own.is_misere() == game.is_misere()
        };
        let fits = known.quantity == Quantity::Grundy
            && match self {
                Self::OutcomeOfValue => {
                    claim.quantity == Quantity::Outcome
                        && claim.from >= known.from
                        && is_about(game)
                        && wins_unless_zero(claim, &known.formula, meter)?
                }
                Self::SumOverExponents => {
                    claim.quantity == Quantity::Grundy
                        && claim.from >= 1
                        && known.from <= 1
                        && xor_over_exponents(&known.formula).as_ref() == Some(&claim.formula)
                        && game_on_exponents(game, meter)?.is_some_and(|game| is_about(&game))
                }
            };
        require(fits, Declined::MalformedCertificate)
    }
}

/// Whether the claim calls a heap won exactly when `value` is not 0.
fn wins_unless_zero(claim: &Claim, value: &Expr, meter: &mut Meter) -> Checked<bool> {
    let mut agree = |wins: Expr, value: &Expr| -> Checked<bool> {
        let is_false = |expr: Expr| expr.binary(Binary::Eq, 0);
        let implication = Implication {
            slots: 2,
            assumptions: vec![
                Expr::n().binary(Binary::Ge, Expr::int(claim.from)),
                value.clone().binary(Binary::Ge, 0),
            ],
            conclusion: is_false(wins).binary(Binary::Eq, is_false(value.clone())),
        };
        meter.within(allowance::CHECKING_A_CERTIFICATE, |meter| {
            let refutation = implication.problem(meter)?.refute(meter)?;
            Ok(matches!(refutation, Refutation::Found(_)))
        })
    };
    match agree(claim.formula.clone(), value) {
        // A value with no translation is still some number from 0, wherever the claim repeats it.
        Err(Stop::Declined(Declined::Untranslatable)) => {
            let unknown = Variable::new(HEAP_SLOT + 1, "value").expr();
            let wins = claim.formula.rewritten(&|node| {
                if node == value {
                    return Some(unknown.clone());
                }
                matches!(node.op, Op::Each(_)).then(|| node.clone())
            });
            agree(wins, &unknown)
        }
        agreed => agreed,
    }
}
