//! Shows that statements contradict each other, by splitting each "or" that matters into its cases.

use super::logic::{Statement, Sum};
use super::omega::{Constraint, Grounds, Omega, Verdict, too_hard};
use crate::arith::Int;
use crate::error::Result;
use crate::work::Meter;

/// Assumptions below this number are the caller's. Each open case has one of the rest.
pub(super) const GIVEN: usize = 32;

/// Which of the given assumptions make the statements impossible; `None` if they can all hold.
pub(super) fn contradiction(
    statements: &[(Statement, Grounds)],
    unknowns: usize,
    meter: &mut Meter,
) -> Result<Option<Grounds>> {
    let mut cases = Cases {
        omega: Omega { unknowns, meter },
        constraints: Vec::new(),
        choices: Vec::new(),
        clock: 0,
    };
    statements
        .iter()
        .for_each(|(statement, grounds)| cases.assume(statement, *grounds));
    cases.refute(GIVEN)
}

struct Cases<'s, 'm> {
    omega: Omega<'m>,
    constraints: Vec<Constraint>,
    choices: Vec<Choice<'s>>,
    clock: u64,
}

struct Choice<'s> {
    cases: &'s [Statement],
    grounds: Grounds,
    made: bool,
    /// When splitting it last led to a contradiction.
    last_useful: u64,
}

impl<'s> Cases<'s, '_> {
    fn assume(&mut self, statement: &'s Statement, grounds: Grounds) {
        match statement {
            Statement::All(parts) => parts.iter().for_each(|part| self.assume(part, grounds)),
            Statement::Any(cases) => self.choices.push(Choice {
                cases,
                grounds,
                made: false,
                last_useful: 0,
            }),
            condition => self.constrain(condition, grounds),
        }
    }

    /// Leaves out an "and" or an "or", which only weakens what is assumed.
    fn constrain(&mut self, condition: &Statement, grounds: Grounds) {
        let mut add = |sum: Sum, exact| {
            self.constraints.push(Constraint {
                sum,
                exact,
                grounds,
            })
        };
        match condition {
            Statement::Bound(sum) => add(sum.clone(), false),
            Statement::Zero(sum) => add(sum.clone(), true),
            Statement::Multiple(sum, modulus, wanted) => {
                let remainder = sum.plus_times(modulus, &Sum::unknown(self.omega.unknowns));
                self.omega.unknowns += 1;
                if *wanted {
                    add(remainder, true);
                } else {
                    add(Sum::from(modulus - &Int::ONE).minus(&remainder), false);
                    add(remainder.minus(1), false);
                }
            }
            Statement::All(_) | Statement::Any(_) => {}
        }
    }

    fn refute(&mut self, level: usize) -> Result<Option<Grounds>> {
        let values = match self.omega.decide(self.constraints.clone(), 0)? {
            Verdict::Impossible(grounds) => return Ok(Some(grounds)),
            Verdict::Solution(values) => values,
        };
        self.omega.meter.tick(
            30 * self
                .choices
                .iter()
                .map(|choice| choice.cases.len() as u64)
                .sum::<u64>(),
        )?;
        let open = self
            .choices
            .iter()
            .enumerate()
            .filter(|(_, choice)| !choice.made);
        let broken =
            open.filter(|(_, choice)| !choice.cases.iter().any(|case| case.holds(&values)));
        let Some((index, _)) =
            broken.min_by_key(|(_, choice)| std::cmp::Reverse(choice.last_useful))
        else {
            return Ok(None);
        };
        if level == Grounds::CAPACITY {
            return Err(too_hard());
        }
        self.choices[index].made = true;
        let refuted = self.restoring(|this| this.split(index, level));
        self.choices[index].made = false;
        refuted
    }

    fn split(&mut self, index: usize, level: usize) -> Result<Option<Grounds>> {
        let mut all = self.choices[index].grounds;
        for case in self.choices[index].cases {
            let refuted = self.restoring(|this| {
                this.assume(case, Grounds::only(level));
                this.refute(level + 1)
            })?;
            // A contradiction that does not rest on this case settles the other cases too.
            let Some(grounds) = refuted.filter(|grounds| grounds.has(level)) else {
                return Ok(refuted);
            };
            self.constrain(&!case.clone(), grounds.without(level));
            all = all.and(grounds.without(level));
        }
        self.clock += 1;
        self.choices[index].last_useful = self.clock;
        Ok(Some(all))
    }

    fn restoring<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = (
            self.constraints.len(),
            self.choices.len(),
            self.omega.unknowns,
        );
        let result = work(self);
        self.constraints.truncate(before.0);
        self.choices.truncate(before.1);
        self.omega.unknowns = before.2;
        result
    }
}
