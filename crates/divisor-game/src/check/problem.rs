//! A question of linear arithmetic: can the goal hold together with the axioms?

use super::cases::{self, Given, MAX_GIVEN_ASSUMPTIONS};
use super::declined::Checked;
use super::fact::{Axiom, Fact, Facts};
use super::formula::Formula;
use super::omega::Satisfiability;
use super::unsat_core::UnsatCore;
use crate::arith::Int;
use crate::work::{Meter, Reservation};

// Each fact is one assumption in an unsat core.
const _: () = assert!(Fact::ALL.len() <= MAX_GIVEN_ASSUMPTIONS);

/// An axiom, as it is stated of particular terms.
pub(super) struct Instance {
    pub(super) axiom: Axiom,
    pub(super) formula: Formula,
}

impl Instance {
    /// Whether it has a case for each of many remainders. Such a split is slow, so it comes last.
    pub(super) fn has_many_cases(&self) -> bool {
        const MANY: usize = 8;
        matches!(&self.formula, Formula::Or(cases) if cases.len() >= MANY)
    }
}

pub(super) struct Problem {
    /// It says that what is to be shown fails.
    pub(super) goal: Formula,
    pub(super) axioms: Vec<Instance>,
    pub(super) unknowns: usize,
    pub(super) _memory: Reservation,
}

pub(super) enum Refutation {
    /// With these facts, the goal is impossible.
    Found(Facts),
    /// These values of the unknowns may satisfy the goal. They are only a hint, since the axioms do
    /// not say all that is true.
    Escaped(Vec<Int>),
}

impl Problem {
    pub(super) fn refute(&self, meter: &mut Meter) -> Checked<Refutation> {
        self.refute_with(|_| true, meter)
    }

    /// As [`Self::refute`], with only the facts that are `allowed`.
    pub(super) fn refute_with(
        &self,
        allowed: impl Fn(Fact) -> bool,
        meter: &mut Meter,
    ) -> Checked<Refutation> {
        if self.goal == Formula::FALSE {
            return Ok(Refutation::Found(Facts::new()));
        }

        let mut given = vec![Given {
            formula: &self.goal,
            core: UnsatCore::default(),
        }];
        for instance in &self.axioms {
            let core = match instance.axiom.fact() {
                Some(fact) if !allowed(fact) => continue,
                Some(fact) => UnsatCore::only(fact as usize),
                None => UnsatCore::default(),
            };
            given.push(Given {
                formula: &instance.formula,
                core,
            });
        }
        meter.tick(3000 * (given.len() - 1) as u64)?;
        Ok(match cases::solve(given, self.unknowns, meter)? {
            Satisfiability::Sat(values) => Refutation::Escaped(values),
            Satisfiability::Unsat(core) => {
                let used = Fact::ALL
                    .iter()
                    .copied()
                    .filter(|fact| core.has(*fact as usize));
                Refutation::Found(used.collect())
            }
        })
    }
}
