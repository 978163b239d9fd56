//! From a law of positions to a certificate that the checker accepts. Nothing here is trusted: a poor
//! proposal is simply declined.

mod domain;
mod measure;
mod moves;
mod needs;
mod numerations;
mod scatter;
mod terms;
#[cfg(test)]
mod tests;
mod witnesses;

use crate::check::points::verify;
use crate::check::{Claim, Method, PositionProof, Theorem};
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::rule::Expr;
use crate::work::{Meter, allowance};
pub(super) use domain::domain;
pub(crate) use moves::moves_to;
use numerations::numerations;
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
    Witnesses { most: usize, preference: Preference },
    Digits,
}

/// The plans that give the more readable proofs come first.
const PLANS: [Plan; 4] = [
    Plan::Witnesses {
        most: FEW_WITNESSES,
        preference: Preference::FewWitnesses,
    },
    Plan::Digits,
    Plan::Witnesses {
        most: MAX_WITNESSES,
        preference: Preference::ShortFormulas,
    },
    Plan::Witnesses {
        most: MAX_WITNESSES,
        preference: Preference::FewWitnesses,
    },
];

/// Proves the claim about inputs by a `law` of the positions in `domain`.
pub(super) fn theorem(
    game: &Game,
    claim: &Claim,
    domain: &Expr,
    law: &Expr,
    meter: &mut Meter,
) -> Result<Option<Theorem>> {
    let goal = Goal {
        game,
        quantity: claim.quantity,
        domain,
        law,
    };
    meter.report("proving", 0, None);
    let sampled = meter.attempt(allowance::SEEKING_WITNESSES, |meter| {
        Search::new(goal, meter)
    })?;
    let Some(mut search) = sampled.filter(|search| !search.is_contradicted()) else {
        return Ok(None);
    };
    let Some(measure) = measure::measure(game, domain, meter)? else {
        return Ok(None);
    };

    let mut tried = Vec::new();
    let mut witnesses_may_help = true;
    for plan in PLANS {
        if search.is_contradicted() {
            break;
        }
        if matches!(plan, Plan::Witnesses { .. }) && !witnesses_may_help {
            continue;
        }
        for method in plan.methods(goal, &mut search, meter)? {
            if tried.contains(&method) {
                continue;
            }
            tried.push(method.clone());
            let proof = PositionProof {
                domain: domain.clone(),
                law: law.clone(),
                measure: measure.clone(),
                method,
            };
            match verify(game, claim, &proof, meter)? {
                Ok(theorem) => return Ok(Some(theorem)),
                Err(reason) if matches!(plan, Plan::Witnesses { .. }) => {
                    witnesses_may_help = reason.blames_the_witnesses();
                }
                Err(_) => {}
            }
        }
    }
    Ok(None)
}

impl Plan {
    fn methods(self, goal: Goal, search: &mut Search, meter: &mut Meter) -> Result<Vec<Method>> {
        match self {
            Self::Witnesses { most, preference } => {
                let found = meter.attempt(allowance::SEEKING_POSITION_WITNESSES, |meter| {
                    search.witnesses(most, preference, meter)
                })?;
                Ok(Vec::from_iter(found.flatten().map(Method::Witnesses)))
            }
            Self::Digits => Ok(numerations(goal).into_iter().map(Method::Digits).collect()),
        }
    }
}
