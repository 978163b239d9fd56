//! Formulas of the form "A if this, else B if that, else C", with a few exceptions among small heaps.
//!
//! Every possible branch is reduced to the set of sample heaps that it gets right, and every condition to the set in
//! which it holds. A beam search then peels off one condition and branch at a time.

mod pieces;
mod set;

use std::collections::BTreeSet;

use pieces::{Piece, Pieces};
use set::SampleSet;

use super::evidence::Evidence;
use super::reading::{self, Topic};
use super::wording::{branch, finished, with_exceptions};
use crate::arith::{Calculator, Int, Sieve};
use crate::check::Claim;
use crate::error::Result;
use crate::game::Game;
use crate::rule::{Evaluator, Expr};
use crate::work::Meter;

/// How many consecutive heaps the sample starts with. Only they may be exceptions.
const DENSE: usize = 640;

/// How many heaps are drawn from the rest of the fitted part.
const SCATTERED: usize = 384;

const MAX_EXCEPTIONS: usize = 8;
const MAX_CONDITIONS: usize = 5;

/// A condition that catches fewer heaps than this is better said by exceptions.
const MIN_CAUGHT: usize = 3;

/// This many drafts are kept from one step to the next.
const BEAM: usize = 12;
const MAX_FORMULAS: usize = 6;

/// About the characters that `if`, `else` and one more exception add.
const BRANCH_COST: usize = 9;
const EXCEPTION_COST: usize = 7;

/// Conditions with their branches, in order, and the sample heaps that none of them has caught.
#[derive(Clone)]
struct Draft<'p> {
    steps: Vec<Step<'p>>,
    open: SampleSet,
    exceptions: usize,
    /// The topics that the rule and the steps have brought up, which cost nothing more.
    topics: BTreeSet<Topic>,
    cost: usize,
}

/// "This branch, if that condition holds."
#[derive(Clone, Copy)]
struct Step<'p> {
    condition: &'p Piece,
    then: &'p Piece,
}

/// A branch for some heaps, which is wrong at `exceptions` of them.
struct Fit<'p> {
    branch: &'p Piece,
    exceptions: usize,
}

impl Fit<'_> {
    fn cost(&self, known: &BTreeSet<Topic>) -> usize {
        self.branch.cost(known) + EXCEPTION_COST * self.exceptions
    }
}

/// A formula that covers every sample heap, but for its exceptions.
struct Complete {
    formula: Expr,
    cost: usize,
}

pub(super) fn formulas(
    evidence: &Evidence,
    game: &Game,
    sieve: &Sieve,
    meter: &mut Meter,
) -> Result<Vec<Expr>> {
    let heaps = sample(evidence);
    let mut evaluator = Evaluator::new(Calculator::new(sieve, meter));
    let pieces = Pieces::new(evidence, game, &heaps, &mut evaluator)?;
    let excusable_end = evidence.fitted_end().min(evidence.from + DENSE);
    let search = Search {
        pieces: &pieces,
        excusable: SampleSet::of(heaps.iter().map(|&heap| heap < excusable_end)),
    };
    let mut beam = vec![Draft {
        steps: Vec::new(),
        open: SampleSet::of(heaps.iter().map(|_| true)),
        exceptions: 0,
        topics: topics_of_rule(game),
        cost: 0,
    }];
    let mut complete: Vec<Complete> = Vec::new();
    for _ in 0..MAX_CONDITIONS {
        let mut longer = Vec::new();
        for draft in beam.iter().filter(|draft| draft.steps.is_empty()) {
            complete.extend(search.closed(draft, evidence));
        }
        for draft in &beam {
            evaluator
                .calc
                .tick(20 * (pieces.conditions.len() * pieces.branches.len().min(20)) as u64)?;
            longer.extend(search.extended(draft));
        }
        complete.extend(
            longer
                .iter()
                .filter_map(|draft| search.closed(draft, evidence)),
        );
        complete.sort_by_key(|complete| complete.cost);
        complete.truncate(4 * MAX_FORMULAS);
        longer.retain(|draft| {
            complete
                .first()
                .is_none_or(|best| draft.cost + 2 * BRANCH_COST < best.cost)
        });
        longer.sort_by_cached_key(|draft| search.outlook(draft));
        beam.clear();
        for draft in longer {
            if beam.len() < BEAM && beam.iter().all(|kept| kept.open != draft.open) {
                beam.push(draft);
            }
        }
    }
    let mut formulas = Vec::new();
    for Complete {
        formula: general, ..
    } in complete
    {
        formulas.extend(excepted(general, evidence, &mut evaluator)?);
    }
    formulas.sort_by_cached_key(reading::cost);
    let mut seen = BTreeSet::new();
    formulas.retain(|formula| seen.insert(reading::ingredients(formula)));
    formulas.truncate(MAX_FORMULAS);
    Ok(formulas)
}

/// A reader of the rule expects its numbers to come back in the law.
fn topics_of_rule(game: &Game) -> BTreeSet<Topic> {
    let constants = game.constants();
    let moduli = constants.iter().filter_map(Int::to_u64);
    moduli
        .filter(|&modulus| modulus > 1)
        .map(Topic::of_modulus)
        .collect()
}

/// The first heaps; then those where rare cases hide, the first with each value, and an even spread.
fn sample(evidence: &Evidence) -> Vec<usize> {
    let from = evidence.from;
    let end = evidence.fitted_end().max(from + 1);
    // The fitted part has so few rare heaps that a list of them would pass for their law.
    let rare_end = end.max(from.midpoint(evidence.values.len()));
    let powers = [2usize, 3]
        .into_iter()
        .flat_map(|base| (1..=rare_end.ilog(base)).map(move |exponent| base.pow(exponent)));
    let rare = powers.flat_map(|power| [power - 1, power, power + 1, 3 * power, 5 * power]);
    let mut seen = BTreeSet::new();
    let novel = (from..end)
        .filter(|&heap| evidence.values[heap] < 32 && seen.insert(evidence.values[heap]));
    // Multiples of the golden ratio spread evenly over every residue too.
    let spread = (1..=SCATTERED as u64).map(|k| {
        from + ((k as f64 * 0.618_033_988_749_895).fract() * (end - from) as f64) as usize
    });
    let mut heaps: Vec<usize> = (from..from + DENSE).chain(novel).chain(spread).collect();
    heaps.retain(|heap| (from..end).contains(heap));
    heaps.extend(rare.filter(|heap| (from..rare_end).contains(heap)));
    heaps.sort_unstable();
    heaps.dedup();
    heaps
}

struct Search<'p> {
    pieces: &'p Pieces,
    excusable: SampleSet,
}

impl<'p> Search<'p> {
    /// The cheapest branch for these heaps. At most a quarter of them may be exceptions.
    fn best_branch(&self, heaps: &SampleSet, draft: &Draft) -> Option<Fit<'p>> {
        let spare = (MAX_EXCEPTIONS - draft.exceptions).min(heaps.count() / 4);
        let fit = |branch: &'p Piece| {
            let exceptions = heaps.missed_by(&branch.heaps, &self.excusable, spare)?;
            Some(Fit { branch, exceptions })
        };
        self.pieces
            .branches
            .iter()
            .filter_map(fit)
            .min_by_key(|fit| fit.cost(&draft.topics))
    }

    /// The draft with one more step, for each condition that catches some of its open heaps but not all.
    fn extended(&self, draft: &Draft<'p>) -> impl Iterator<Item = Draft<'p>> {
        let open_count = draft.open.count();
        self.pieces.conditions.iter().filter_map(move |condition| {
            let caught = draft.open.and(&condition.heaps);
            if !(MIN_CAUGHT..open_count).contains(&caught.count()) {
                return None;
            }
            let fit = self.best_branch(&caught, draft)?;
            let mut steps = draft.steps.clone();
            steps.push(Step {
                condition,
                then: fit.branch,
            });
            let mut topics = draft.topics.clone();
            topics.extend(&condition.topics);
            let step_cost = condition.cost(&draft.topics) + BRANCH_COST + fit.cost(&topics);
            topics.extend(&fit.branch.topics);
            Some(Draft {
                steps,
                open: draft.open.without(&caught),
                exceptions: draft.exceptions + fit.exceptions,
                topics,
                cost: draft.cost + step_cost,
            })
        })
    }

    /// The draft with a last branch for all that is open, if one fits.
    fn closed(&self, draft: &Draft, evidence: &Evidence) -> Option<Complete> {
        let last = self.best_branch(&draft.open, draft)?;
        let mut formula = last.branch.expr.clone();
        for Step { condition, then } in draft.steps.iter().rev() {
            formula = branch(
                evidence.quantity,
                condition.expr.clone(),
                then.expr.clone(),
                formula,
            );
        }
        Some(Complete {
            formula,
            cost: draft.cost + last.cost(&draft.topics),
        })
    }

    /// Lower is more promising: few heaps open, few of them wrong under the best single branch, and little spent.
    fn outlook(&self, draft: &Draft) -> u64 {
        let open = draft.open.count();
        let right = self
            .pieces
            .branches
            .iter()
            .map(|piece| draft.open.count_shared(&piece.heaps))
            .max()
            .unwrap_or(0);
        let doubt = (open as f64).log2() + ((open - right + 1) as f64).log2();
        (16.0 * doubt) as u64 + draft.cost as u64
    }
}

/// The formula with the small heaps at which it is wrong, or has no value, set apart.
fn excepted(general: Expr, evidence: &Evidence, evaluator: &mut Evaluator) -> Result<Option<Expr>> {
    let Evidence {
        values,
        from,
        quantity,
        ..
    } = *evidence;
    let claim = Claim {
        formula: general,
        quantity,
        from,
    };
    let mut exceptions = Vec::new();
    for (heap, &actual) in values
        .iter()
        .enumerate()
        .take(evidence.fitted_end())
        .skip(from)
        .take(DENSE)
    {
        match claim.value(&heap.into(), evaluator) {
            Err(error) if error.is_interruption() => return Err(error),
            Ok(value) if value == actual.into() => {}
            _ => exceptions.push((heap, actual)),
        }
    }
    let few = exceptions.len() <= MAX_EXCEPTIONS + 2;
    Ok(few.then(|| {
        finished(
            quantity,
            with_exceptions(quantity, claim.formula, &exceptions, from),
            from,
        )
    }))
}
