//! What the clauses of a rule under a header are, by their structure.

use std::ops::Range;

use super::affine::{Affine, AffineClause, Counting};
use super::grid::Numbers;
use crate::rule::{Clause, Function, Linear, Op, Rule, unrolled};

/// A move that takes the same from every position.
#[derive(Clone)]
pub(super) struct Step {
    /// No number of this is negative, and some is positive.
    pub(super) taken: Numbers,
    /// The least numbers from which the move can be made.
    pub(super) least: Numbers,
}

impl Step {
    /// The step that takes `more` as well, and may leave the same positions.
    pub(super) fn extended(&self, more: &[i64]) -> Self {
        let sum = |numbers: &Numbers| numbers.iter().zip(more).map(|(a, b)| a + b).collect();
        Self {
            taken: sum(&self.taken),
            least: sum(&self.least),
        }
    }
}

/// A first step, and all that go on from it in one direction as far as the edge.
pub(super) struct Ray {
    pub(super) first: Step,
    pub(super) direction: Numbers,
}

/// The moves that cut one number in two, and leave the others to both parts.
pub(super) struct Split {
    pub(super) slot: usize,
    /// The first part's size in the first round. It grows by 1 a round.
    smallest: i64,
    /// What the two parts together lack of the whole.
    lost: i64,
    /// They read only the number that is cut, and none grows with the round.
    limits: Vec<Affine>,
}

/// The ways to cut one number.
pub(super) struct Cuts {
    pub(super) first_parts: Range<usize>,
    /// The size of both parts together.
    pub(super) total: usize,
}

impl Split {
    /// Of two cuts that mirror each other, it gives one. The result is `None` if a part is no smaller than the whole.
    pub(super) fn cuts(&self, whole: i64) -> Option<Cuts> {
        let total = whole - self.lost;
        let mut largest = total;
        for limit in &self.limits {
            let slack = limit.factors[self.slot]
                .checked_mul(whole)?
                .checked_add(limit.constant)?;
            if slack < 0 {
                largest = -1;
            } else if limit.per_round < 0 {
                largest = largest.min(self.smallest.saturating_add(slack / -limit.per_round));
            }
        }
        if largest < self.smallest {
            return Some(Cuts {
                first_parts: 0..0,
                total: 0,
            });
        }
        if largest >= whole || total - self.smallest >= whole {
            return None;
        }
        if total - largest >= self.smallest {
            largest = largest.min(total / 2);
        }
        Some(Cuts {
            first_parts: self.smallest as usize..largest as usize + 1,
            total: total as usize,
        })
    }
}

#[derive(Default)]
pub(super) struct Shapes {
    pub(super) steps: Vec<Step>,
    pub(super) rays: Vec<Ray>,
    pub(super) splits: Vec<Split>,
    /// Each takes the members of some fixed sets, such as the squares, wherever they fit.
    pub(super) from_sets: Vec<Clause>,
    /// These have no shape, so their moves are listed one by one.
    pub(super) listed: Vec<Clause>,
}

impl Shapes {
    pub(super) fn of(rule: &Rule) -> Self {
        let arity = rule.arity();
        let mut shapes = Self::default();
        for (clause, trimmed) in rule.clauses.iter().zip(rule.trimmed_clauses()) {
            let mut own = Self::default();
            let is_recognised = |piece: &Clause| {
                let mut ways = [Counting::FromStart, Counting::FromStop].into_iter();
                ways.any(|way| {
                    AffineClause::of(piece, arity, way)
                        .and_then(|piece| own.add(piece, arity))
                        .is_some()
                })
            };
            if unrolled(clause).iter().all(is_recognised) {
                shapes.steps.append(&mut own.steps);
                shapes.rays.append(&mut own.rays);
                shapes.splits.append(&mut own.splits);
            } else if takes_from_sets(clause, arity) {
                shapes.from_sets.push(clause.clone());
            } else {
                shapes.listed.push(trimmed.clone());
            }
        }
        shapes
    }

    fn add(&mut self, mut clause: AffineClause, arity: usize) -> Option<()> {
        let is_constant = |limit: &Affine| limit.ignores_position() && limit.per_round == 0;
        if clause
            .limits
            .iter()
            .any(|limit| is_constant(limit) && limit.constant < 0)
        {
            return Some(());
        }
        let always_holds = |limit: &Affine| {
            limit.ignores_position() && limit.per_round >= 0 && limit.constant >= 0
        };
        clause.limits.retain(|limit| !always_holds(limit));
        if clause.results.len() == 2 * arity {
            self.splits.push(split(clause, arity)?);
        } else if clause.results.len() != arity {
            return None;
        } else if clause.has_loop {
            let direction = lowering(clause.results.iter().map(|number| -number.per_round))?;
            self.rays.push(Ray {
                first: first_step(&clause)?,
                direction,
            });
        } else {
            self.steps.push(first_step(&clause)?);
        }
        Some(())
    }
}

/// These amounts, if to take them lowers some number and raises none.
fn lowering(amounts: impl Iterator<Item = i64>) -> Option<Numbers> {
    let amounts: Numbers = amounts.collect();
    let lowers =
        amounts.iter().all(|amount| *amount >= 0) && amounts.iter().any(|amount| *amount > 0);
    lowers.then_some(amounts)
}

/// The move of the first round, if every limit only puts a floor under one number of the position left.
fn first_step(clause: &AffineClause) -> Option<Step> {
    let mut results = clause.results.iter().enumerate();
    results
        .all(|(slot, number)| number.follows(slot))
        .then_some(())?;
    let taken = lowering(clause.results.iter().map(|number| -number.constant))?;
    let mut least = taken.clone();
    for limit in &clause.limits {
        let slot = (0..taken.len()).find(|slot| limit.follows(*slot))?;
        let left = &clause.results[slot];
        let is_implied = limit.per_round >= left.per_round && limit.constant >= left.constant;
        if limit.per_round == left.per_round {
            least[slot] = least[slot].max(-limit.constant);
        } else if !is_implied {
            return None;
        }
    }
    Some(Step { taken, least })
}

fn split(clause: AffineClause, arity: usize) -> Option<Split> {
    let (one, other) = clause.results.split_at(arity);
    let stays = |number: &Affine, slot| {
        number.follows(slot) && number.per_round == 0 && number.constant == 0
    };
    let mut changed =
        (0..arity).filter(|&slot| !stays(&one[slot], slot) || !stays(&other[slot], slot));
    let slot = changed.next().filter(|_| changed.next().is_none())?;
    let mut parts = [&one[slot], &other[slot]];
    parts.sort_by_key(|part| part.per_round);
    let [shrinking, growing] = parts;
    let is_plain_limit = |limit: &Affine| limit.reads_only(slot) && limit.per_round <= 0;
    let is_split = growing.ignores_position()
        && growing.per_round == 1
        && growing.constant >= 0
        && shrinking.follows(slot)
        && shrinking.per_round == -1
        && clause.limits.iter().all(is_plain_limit);
    is_split.then_some(Split {
        slot,
        smallest: growing.constant,
        lost: -growing.constant - shrinking.constant,
        limits: clause.limits,
    })
}

/// Whether each loop runs through the members of a set of positive numbers up to a number of the position, and
/// takes them from that number.
fn takes_from_sets(clause: &Clause, arity: usize) -> bool {
    let Some(position) = clause.position(arity) else {
        return false;
    };
    let mut expected: Vec<_> = (0..arity).map(|slot| vec![(slot, 1)]).collect();
    for (variable, source) in clause.loops() {
        let bound = match source.parts() {
            (Op::Call(Function::Squares | Function::Primes), [bound]) => bound,
            (Op::Call(Function::Powers), [base, bound])
                if base.as_small().is_some_and(|base| base > 1) =>
            {
                bound
            }
            _ => return false,
        };
        match (0..arity).find(|slot| bound.is_variable(*slot)) {
            Some(slot) => expected[slot].push((variable.slot, -1)),
            None => return false,
        }
    }
    let is_as_expected = |(number, expected): (_, &Vec<(usize, i64)>)| {
        let sum = Linear::of(number);
        let has = |(slot, factor): &(usize, i64)| {
            sum.terms
                .iter()
                .any(|(term, own)| term.is_variable(*slot) && own == factor)
        };
        sum.constant == 0 && sum.terms.len() == expected.len() && expected.iter().all(has)
    };
    clause.loops().next().is_some()
        && clause.guards().next().is_none()
        && position.iter().zip(&expected).all(is_as_expected)
}
