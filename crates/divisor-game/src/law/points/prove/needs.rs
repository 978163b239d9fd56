//! The moves that a law calls for. All values here are the law's own, so no table is needed.

use std::collections::BTreeSet;

use super::Goal;
use super::scatter::{Choice, moves_from, numbers_of, point_of, unless_undefined};
use crate::check::Witness;
use crate::error::Result;
use crate::game::Quantity;
use crate::law::points::Numbers;
use crate::rule::{Evaluator, Heaps, MachineFormula, Point};

/// The most moves of one clause that are kept for a need.
const MAX_CHOICES: usize = 512;

/// The work of one call of the plain evaluator on a witness, beside what that counts itself.
const WORK_PER_TRIAL: u64 = 120;

/// A position from which some move must be known.
pub(super) struct Need {
    pub(super) position: Numbers,
    /// The value that the move must reach, or `None` if any move will do.
    pub(super) target: Option<i64>,
    /// The moves that do so.
    pub(super) choices: Vec<Choice>,
}

impl Need {
    /// The values of the slots that a witness reads.
    pub(super) fn slots(&self) -> Numbers {
        let target = self.target.unwrap_or(0);
        self.position.iter().copied().chain([target]).collect()
    }
}

/// What the moves from one position say about a law.
pub(super) enum Finding {
    Needs {
        needs: Vec<Need>,
        listed: usize,
    },
    /// The law's value is not the least that no move reaches, so there is no proof.
    Contradiction,
    /// The moves are too many, or a number is too large.
    Unknown,
}

pub(super) struct Judge<'g> {
    goal: Goal<'g>,
    law: MachineFormula,
}

impl<'g> Judge<'g> {
    pub(super) fn new(goal: Goal<'g>) -> Self {
        let law = MachineFormula::new(goal.law);
        Self { goal, law }
    }

    pub(super) fn examine(&self, position: &Numbers, evaluator: &mut Evaluator) -> Result<Finding> {
        let Some(own) = self.value(position, evaluator)? else {
            return Ok(Finding::Unknown);
        };
        let Some(moves) = moves_from(&self.goal.game.rule, position, evaluator)? else {
            return Ok(Finding::Unknown);
        };
        let listed = moves.len();
        let mut targets = self.targets(own, position);
        if moves.is_empty() {
            if own != i64::from(self.goal.game.is_misere()) {
                return Ok(Finding::Contradiction);
            }
            targets.clear();
        }
        let unmet = |target| Need {
            position: position.clone(),
            target,
            choices: Vec::new(),
        };
        let mut needs: Vec<Need> = targets.into_iter().map(unmet).collect();
        let may_keep_its_value = self.goal.quantity == Quantity::Outcome && own != 0;
        for made in moves {
            let Some(after) = self.value_after(&made.left, evaluator)? else {
                return Ok(Finding::Unknown);
            };
            if after == own && !may_keep_its_value {
                return Ok(Finding::Contradiction);
            }
            for need in &mut needs {
                let earlier = need.choices.iter().rev().nth(MAX_CHOICES - 1);
                let has_room = earlier.is_none_or(|other| other.clause != made.choice.clause);
                if has_room && need.target.is_none_or(|target| target == after) {
                    need.choices.push(made.choice.clone());
                }
            }
        }
        if needs.iter().any(|need| need.choices.is_empty()) {
            return Ok(Finding::Contradiction);
        }
        Ok(Finding::Needs { needs, listed })
    }

    /// Whether the witnesses give every move that is called for at `position`. This lists no moves.
    pub(super) fn is_served(
        &self,
        position: &Numbers,
        witnesses: &[Witness],
        evaluator: &mut Evaluator,
    ) -> Result<bool> {
        let Some(own) = self.value(position, evaluator)? else {
            return Ok(true);
        };
        'targets: for target in self.targets(own, position) {
            for witness in witnesses {
                if self.reaches(witness, position, target, evaluator)? {
                    continue 'targets;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }

    pub(super) fn reaches(
        &self,
        witness: &Witness,
        position: &[i64],
        target: Option<i64>,
        evaluator: &mut Evaluator,
    ) -> Result<bool> {
        evaluator.calc.tick(WORK_PER_TRIAL)?;
        let aim = target.unwrap_or(0).into();
        let left = witness.apply(&self.goal.game.rule, &point_of(position), &aim, evaluator);
        let Some(left) = unless_undefined(left)?.flatten() else {
            return Ok(false);
        };
        Ok(target.is_none() || self.value_after(&left, evaluator)? == target)
    }

    /// A large value has too many smaller ones to try, so a few stand for them all.
    fn targets(&self, own: i64, position: &[i64]) -> Vec<Option<i64>> {
        if own <= 0 {
            // In misère play, a position is lost only if it has a move.
            return Vec::from_iter(self.goal.game.is_misere().then_some(None));
        }
        let any = position
            .iter()
            .fold(0, |sum, number| (7 * sum + number) % own);
        let targets = BTreeSet::from([0, any, own - 1]);
        targets.into_iter().map(Some).collect()
    }

    fn value(&self, position: &[i64], evaluator: &mut Evaluator) -> Result<Option<i64>> {
        let value = self.law.at(position, evaluator)?;
        if self.goal.quantity == Quantity::Outcome {
            return Ok(value.map(|value| i64::from(value != 0)));
        }
        Ok(value.filter(|value| (0..=i64::from(u32::MAX)).contains(value)))
    }

    /// A proof about outcomes cannot see two different won positions cancel, so they count as won.
    fn value_after(&self, left: &Heaps<Point>, evaluator: &mut Evaluator) -> Result<Option<i64>> {
        let mut total = i64::from(left.is_empty() && self.goal.game.is_misere());
        for part in left.unpaired() {
            let Some(numbers) = numbers_of(part) else {
                return Ok(None);
            };
            let Some(value) = self.value(&numbers, evaluator)? else {
                return Ok(None);
            };
            if self.goal.quantity == Quantity::Outcome {
                total |= value;
            } else {
                total ^= value;
            }
        }
        Ok(Some(total))
    }
}
