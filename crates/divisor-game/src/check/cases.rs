//! Decides whether formulas can all hold, by splitting each "or" that matters into its cases.
//!
//! The Omega test finds a solution of the plain conditions so far. If that solution breaks some "or",
//! its cases are assumed in turn. Each contradiction comes with its unsat core, so a split that played
//! no part in it is not continued.

use std::cmp::Reverse;

use super::declined::{Checked, Declined, require};
use super::formula::Formula;
use super::linear::LinearTerm;
use super::omega::Satisfiability::{self, Sat, Unsat};
use super::omega::{Constraint, Omega, Relation};
use super::unsat_core::UnsatCore;
use crate::arith::Int;
use crate::work::Meter;

/// The assumptions below this number are the caller's. Each open case has one of the rest.
pub(super) const MAX_GIVEN_ASSUMPTIONS: usize = 32;

/// A formula, and the assumptions that it stands for in an unsat core.
pub(super) struct Given<'f> {
    pub(super) formula: &'f Formula,
    pub(super) core: UnsatCore,
}

/// The first formula is the goal, and the others should come in the order of their promise.
pub(super) fn solve<'f>(
    formulas: impl IntoIterator<Item = Given<'f>>,
    unknowns: usize,
    meter: &mut Meter,
) -> Checked<Satisfiability> {
    let mut cases = Cases {
        omega: Omega::new(unknowns, meter),
        constraints: Vec::new(),
        disjunctions: Vec::new(),
        refutations: 0,
    };
    for (source, given) in formulas.into_iter().enumerate() {
        cases.assume(given.formula, given.core, source);
    }
    cases.solve(MAX_GIVEN_ASSUMPTIONS)
}

struct Cases<'f, 'm> {
    omega: Omega<'m>,
    constraints: Vec<Constraint>,
    disjunctions: Vec<Disjunction<'f>>,
    /// How many splits have ended in a contradiction.
    refutations: u64,
}

struct Disjunction<'f> {
    cases: &'f [Formula],
    core: UnsatCore,
    /// The units of work in testing a solution against it.
    cost: u64,
    /// The place, among the given formulas, of the one that it is part of.
    source: usize,
    is_split: bool,
    /// The count of refutations when splitting it last gave one.
    last_useful: u64,
}

/// Of the disjunctions that could be split, the least in this order is.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    /// A split with at most one case left is no split at all.
    open_cases_up_to_two: usize,
    /// Once the goal's cases are settled, most axioms about its other cases need no split.
    is_axiom: bool,
    last_useful: Reverse<u64>,
    source: usize,
}

impl<'f> Cases<'f, '_> {
    fn assume(&mut self, formula: &'f Formula, core: UnsatCore, source: usize) {
        match formula {
            Formula::And(parts) => {
                for part in parts {
                    self.assume(part, core, source);
                }
            }
            Formula::Or(cases) => {
                let cost = u64::max(30 * cases.len() as u64, 3 * formula.size());
                self.disjunctions.push(Disjunction {
                    cases,
                    core,
                    cost,
                    source,
                    is_split: false,
                    last_useful: 0,
                });
            }
            condition => self.constrain(condition, core),
        }
    }

    /// This leaves out an "and" or an "or", which only weakens what is assumed.
    fn constrain(&mut self, condition: &Formula, core: UnsatCore) {
        match condition {
            Formula::NonNegative(term) => self.add(term.clone(), Relation::NonNegative, core),
            Formula::Zero(term) => self.add(term.clone(), Relation::Zero, core),
            Formula::Multiple { term, modulus } => {
                let remainder = self.plus_any_multiple(term, modulus);
                self.add(remainder, Relation::Zero, core);
            }
            Formula::NotMultiple { term, modulus } => {
                let remainder = self.plus_any_multiple(term, modulus);
                let largest = LinearTerm::from(modulus - &Int::ONE);
                self.add(largest.minus(&remainder), Relation::NonNegative, core);
                self.add(remainder.minus(1), Relation::NonNegative, core);
            }
            Formula::And(_) | Formula::Or(_) => {}
        }
    }

    fn add(&mut self, term: LinearTerm, relation: Relation, core: UnsatCore) {
        self.constraints.push(Constraint {
            term,
            relation,
            core,
        });
    }

    fn plus_any_multiple(&mut self, term: &LinearTerm, modulus: &Int) -> LinearTerm {
        let fresh = LinearTerm::unknown(self.omega.unknowns);
        self.omega.unknowns += 1;
        term.plus_times(modulus, &fresh)
    }

    /// `level` is the number that the next case gets as an assumption.
    fn solve(&mut self, level: usize) -> Checked<Satisfiability> {
        let values = match self.omega.decide(self.constraints.clone())? {
            Unsat(core) => return Ok(Unsat(core)),
            Sat(values) => values,
        };
        let Some(index) = self.broken_by(&values)? else {
            return Ok(Sat(values));
        };
        require(level < UnsatCore::CAPACITY, Declined::TooLarge)?;
        self.disjunctions[index].is_split = true;
        let solved = self.backtracking(|this| this.split(index, level));
        self.disjunctions[index].is_split = false;
        solved
    }

    /// Of the disjunctions that `values` do not satisfy, the one whose [`Turn`] it is.
    fn broken_by(&mut self, values: &[Int]) -> Checked<Option<usize>> {
        let cost = self
            .disjunctions
            .iter()
            .map(|disjunction| disjunction.cost)
            .sum();
        self.omega.meter.tick(cost)?;
        let is_broken = |index: &usize| {
            let disjunction = &self.disjunctions[*index];
            !disjunction.is_split && !disjunction.cases.iter().any(|case| case.holds(values))
        };
        let broken: Vec<usize> = (0..self.disjunctions.len()).filter(is_broken).collect();

        let cost: u64 = broken
            .iter()
            .map(|&index| self.disjunctions[index].cost)
            .sum();
        self.omega
            .meter
            .tick(cost * self.constraints.len() as u64 / 4)?;
        Ok(broken
            .into_iter()
            .min_by_key(|&index| self.turn(&self.disjunctions[index])))
    }

    fn turn(&self, disjunction: &Disjunction) -> Turn {
        let open_cases = disjunction
            .cases
            .iter()
            .filter(|case| !self.is_ruled_out(case));
        Turn {
            open_cases_up_to_two: open_cases.take(2).count(),
            is_axiom: disjunction.source > 0,
            last_useful: Reverse(disjunction.last_useful),
            source: disjunction.source,
        }
    }

    /// Whether single constraints contradict the formula. This only steers the search.
    fn is_ruled_out(&self, formula: &Formula) -> bool {
        match formula {
            Formula::NonNegative(term) => self.is_plainly_negative(term),
            Formula::Zero(term) => {
                self.is_plainly_negative(term) || self.is_plainly_negative(&term.times(-1))
            }
            Formula::Multiple { .. } | Formula::NotMultiple { .. } => false,
            Formula::And(parts) => parts.iter().any(|part| self.is_ruled_out(part)),
            Formula::Or(cases) => cases.iter().all(|case| self.is_ruled_out(case)),
        }
    }

    fn is_plainly_negative(&self, term: &LinearTerm) -> bool {
        let opposite = term.times(-1);
        let is_below = |lower: &LinearTerm, upper: &LinearTerm| {
            lower.monomials == upper.monomials && lower.constant < upper.constant
        };
        self.constraints.iter().any(|known| {
            is_below(&known.term, &opposite)
                || (known.relation == Relation::Zero && is_below(term, &known.term))
        })
    }

    fn split(&mut self, index: usize, level: usize) -> Checked<Satisfiability> {
        let mut whole_core = self.disjunctions[index].core;
        for case in self.disjunctions[index].cases {
            let solved = self.backtracking(|this| {
                this.assume(
                    case,
                    UnsatCore::only(level),
                    this.disjunctions[index].source,
                );
                this.solve(level + 1)
            })?;
            let core = match solved {
                Unsat(core) if core.has(level) => core.without(level),
                // A contradiction that does not rest on this case settles the other cases too.
                Unsat(_) | Sat(_) => return Ok(solved),
            };
            self.constrain(&!case.clone(), core);
            whole_core = whole_core.union(core);
        }
        self.refutations += 1;
        self.disjunctions[index].last_useful = self.refutations;
        Ok(Unsat(whole_core))
    }

    /// Runs `job`, and then takes back all that it assumed.
    fn backtracking<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let constraints = self.constraints.len();
        let disjunctions = self.disjunctions.len();
        let unknowns = self.omega.unknowns;
        let result = job(self);
        self.constraints.truncate(constraints);
        self.disjunctions.truncate(disjunctions);
        self.omega.unknowns = unknowns;
        result
    }
}
