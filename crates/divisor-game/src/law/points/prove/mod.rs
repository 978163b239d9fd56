//! From a law of positions to a certificate that the checker accepts. Nothing here is trusted: a poor
//! proposal is simply declined.

mod domain;
mod measure;
mod moves;
mod needs;
mod scatter;
mod sum;
mod terms;
#[cfg(test)]
mod tests;
mod witnesses;

use crate::check::points::verify;
use crate::check::{Claim, Declined, Method, PositionProof, Theorem};
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::law::numerations::numerations;
use crate::rule::Expr;
use crate::work::{Meter, Work, allowance};
pub(super) use domain::domain;
pub(crate) use moves::moves_to;
use terms::Preference;
use witnesses::Search;

/// A proof with up to this many witnesses is easier to read than one by automata.
const FEW_WITNESSES: usize = 8;

/// The checker's work grows quickly with more.
const MAX_WITNESSES: usize = 24;

/// A sample of positions ends early once this many moves have been listed.
const MAX_LISTED_MOVES: usize = 50_000;

/// What is to be shown: that `law` gives the quantity at each position of `domain`.
#[derive(Clone, Copy)]
struct Goal<'g> {
    game: &'g Game,
    quantity: Quantity,
    domain: &'g Expr,
    law: &'g Expr,
}

/// One way to come by a method.
#[derive(Clone, Copy)]
enum Plan {
    Sum,
    Witnesses {
        most: usize,
        preference: Preference,
        /// The most work on checking them.
        patience: Work,
    },
    Digits,
}

/// A sum, and witnesses that are few and quick to check, give the most readable proofs. Automata come next,
/// since they decide quickly what they can read at all.
const PLANS: [Plan; 5] = [
    Plan::Sum,
    Plan::Witnesses {
        most: FEW_WITNESSES,
        preference: Preference::FewWitnesses,
        patience: allowance::CHECKING_BEFORE_AUTOMATA,
    },
    Plan::Digits,
    Plan::Witnesses {
        most: MAX_WITNESSES,
        preference: Preference::FewWitnesses,
        patience: allowance::CHECKING_A_CERTIFICATE,
    },
    Plan::Witnesses {
        most: MAX_WITNESSES,
        preference: Preference::ShortFormulas,
        patience: allowance::CHECKING_A_CERTIFICATE,
    },
];

/// Proves the claim about inputs by a `law` of the positions in `domain`. Where moves split, a claim about
/// outcomes may have a law of Grundy values.
pub(super) fn theorem(
    game: &Game,
    claim: &Claim,
    domain: &Expr,
    law: &Expr,
    meter: &mut Meter,
) -> Result<Option<Theorem>> {
    meter.report("proving", 0, None);
    let may_be_of_values = game.splits() && claim.quantity == Quantity::Outcome;
    let of_values = may_be_of_values.then_some(Quantity::Grundy);
    for quantity in of_values.into_iter().chain([claim.quantity]) {
        let goal = Goal {
            game,
            quantity,
            domain,
            law,
        };
        let sampled = meter.attempt(allowance::SEEKING_WITNESSES, |meter| {
            Search::new(goal, meter)
        })?;
        if let Some(search) = sampled.filter(|search| !search.is_contradicted()) {
            return by_any_plan(goal, claim, search, meter);
        }
    }
    Ok(None)
}

fn by_any_plan(
    goal: Goal,
    claim: &Claim,
    mut search: Search,
    meter: &mut Meter,
) -> Result<Option<Theorem>> {
    let Some(measure) = measure::measure(goal.game, goal.domain, meter)? else {
        return Ok(None);
    };
    let mut declined = Vec::new();
    let mut witnesses_may_help = true;
    for plan in PLANS {
        let patience = plan.patience();
        let is_for_witnesses = matches!(plan, Plan::Witnesses { .. });
        if search.is_contradicted() || is_for_witnesses && !witnesses_may_help {
            continue;
        }
        for method in plan.methods(goal, &mut search, meter)? {
            let proof = PositionProof {
                domain: goal.domain.clone(),
                quantity: goal.quantity,
                law: goal.law.clone(),
                measure: measure.clone(),
                method,
            };
            if declined.contains(&proof.method) {
                continue;
            }
            let verdict = meter.within(patience, |meter| verify(goal.game, claim, &proof, meter));
            let reason = match verdict? {
                Ok(theorem) => return Ok(Some(theorem)),
                Err(reason) => reason,
            };
            if reason == Declined::PastALimit && patience < allowance::CHECKING_A_CERTIFICATE {
                continue;
            }
            witnesses_may_help &= !is_for_witnesses || reason.blames_the_witnesses();
            declined.push(proof.method);
        }
    }
    Ok(None)
}

impl Goal<'_> {
    fn methods_by_digits(self) -> Vec<Method> {
        let expressions = [self.law, self.domain]
            .into_iter()
            .chain(self.game.rule.expressions());
        numerations(expressions)
            .into_iter()
            .map(Method::Digits)
            .collect()
    }
}

impl Plan {
    fn methods(self, goal: Goal, search: &mut Search, meter: &mut Meter) -> Result<Vec<Method>> {
        match self {
            Self::Witnesses {
                most, preference, ..
            } => {
                let found = meter.attempt(allowance::SEEKING_POSITION_WITNESSES, |meter| {
                    search.witnesses(most, preference, meter)
                })?;
                Ok(Vec::from_iter(found.flatten().map(Method::Witnesses)))
            }
            Self::Sum => sum::methods(goal, meter),
            Self::Digits => Ok(goal.methods_by_digits()),
        }
    }

    fn patience(self) -> Work {
        match self {
            Self::Witnesses { patience, .. } => patience,
            Self::Sum | Self::Digits => allowance::LAW_PROOFS_OF_POSITIONS,
        }
    }
}
