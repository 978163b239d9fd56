//! The values and the moves of a [`Recurrence`] without parameters, with equal steps taken together.
//!
//! Level s holds the heaps where the limit is s. Its values repeat with period s + 1, and so do those of
//! the s heaps before it. A heap's offset is its distance from the level's start, modulo s + 1.

use super::recurrence::Recurrence;
use super::trend::last_where;
use crate::arith::Int;
use crate::error::Result;
use crate::rule::{Evaluator, Expr};

/// The work of one step on small numbers, beside that of any expression.
const WORK_PER_STEP: u64 = 40;

/// A heap of some level, as far as its value is concerned.
struct Place {
    level: Int,
    /// It is from 0 to the level. At 0, the value is the level.
    offset: Int,
}

impl Recurrence {
    /// The Grundy value of `heap`.
    pub(crate) fn value(&self, heap: &Int, evaluator: &mut Evaluator) -> Result<Int> {
        let start = self.start(Expr::n());
        let mut heap = heap.clone();
        let value = loop {
            charge(&heap, evaluator)?;
            let level = self.level(&heap, evaluator)?;
            if level.is_zero() {
                break level;
            }
            let period = &level + 1;
            let start = match &start {
                Some(start) => evaluator.at(start, level.clone())?,
                None => {
                    let is_in_level =
                        |back: &Int| Ok(self.level(&(&heap - back), evaluator)? == level);
                    &heap - &last_where(&Int::ZERO, &heap, is_in_level)?
                }
            };
            let offset = evaluator.calc.div_mod(&(&heap - &start), &period)?.1;
            if offset.is_zero() {
                break level;
            }
            if let Some(drift) = self.drift() {
                let drift = evaluator.number(drift)?;
                break Place { level, offset }.value(&drift, evaluator)?;
            }
            heap = &(&start + &offset) - &period;
        };
        Ok(self.in_own_convention(value))
    }

    /// What the one move from `heap` to the Grundy value `target` leaves, if there is such a move.
    pub(crate) fn move_to(
        &self,
        heap: &Int,
        target: &Int,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Int>> {
        let target = self.in_own_convention(target.clone());
        let level = self.level(heap, evaluator)?;
        if target > level || level.is_zero() {
            return Ok(None);
        }
        let left = match (self.drift(), self.start(Expr::n())) {
            (Some(drift), Some(start)) => {
                let drift = evaluator.number(drift)?;
                let place = Place::of_value(target, &level, &drift, evaluator)?;
                let twin = &evaluator.at(&start, level.clone())? + &place.offset;
                heap - &(heap - &twin).div_mod(&(&level + 1)).1
            }
            _ => self.last_with_value(heap, &target, evaluator)?,
        };
        Ok((left < *heap).then_some(left))
    }

    /// It follows the recurrence backwards, from a first heap with that value up to `end`.
    fn last_with_value(&self, end: &Int, value: &Int, evaluator: &mut Evaluator) -> Result<Int> {
        let mut heap = Int::ZERO;
        if value.is_positive() {
            let is_below = |other: &Int| Ok(self.level(other, evaluator)? < *value);
            heap = &last_where(&heap, end, is_below)? + 1;
        }
        loop {
            charge(end, evaluator)?;
            let reaches_it = |other: &Int| Ok(other - &self.level(other, evaluator)? <= heap);
            let next = &last_where(&heap, end, reaches_it)? + 1;
            if next > *end {
                return Ok(heap);
            }
            let level = self.level(&next, evaluator)?;
            let is_in_level = |other: &Int| Ok(self.level(other, evaluator)? == level);
            let last = last_where(&next, end, is_in_level)?;
            heap = &last - &(&last - &next).div_mod(&(&level + 1)).1;
        }
    }

    fn level(&self, heap: &Int, evaluator: &mut Evaluator) -> Result<Int> {
        if heap.is_zero() {
            return Ok(Int::ZERO);
        }
        charge(heap, evaluator)?;
        evaluator.at(self.limit(), heap.clone())
    }

    fn in_own_convention(&self, value: Int) -> Int {
        if self.is_misere() && value <= Int::ONE {
            &Int::ONE - &value
        } else {
            value
        }
    }
}

impl Place {
    /// Each step goes down one level, and adds the drift to the offset. The steps before the offset next
    /// wraps round are taken at once.
    fn value(mut self, drift: &Int, evaluator: &mut Evaluator) -> Result<Int> {
        while self.offset.is_positive() {
            charge(&self.level, evaluator)?;
            let (steps, _) = if drift.is_negative() {
                self.offset.div_mod(&-drift)
            } else {
                (&self.level - &self.offset).div_mod(&(drift + 1))
            };
            let steps = steps.max(Int::ONE);
            self.level = &self.level - &steps;
            let moved = &self.offset + &(&steps * drift);
            self.offset = moved.div_mod(&(&self.level + 1)).1;
        }
        Ok(self.level)
    }

    /// The same steps backwards, from where `value` first appears up to the level `last`.
    fn of_value(value: Int, last: &Int, drift: &Int, evaluator: &mut Evaluator) -> Result<Self> {
        let mut level = value;
        let mut offset = Int::ZERO;
        while level < *last {
            charge(last, evaluator)?;
            let remaining = last - &level;
            // The offset must stay from 1 to the level.
            let steps = match drift.small() {
                _ if offset.is_zero() => Int::ONE,
                Some(-1 | 0) => remaining.clone(),
                _ if drift.is_positive() => (&offset - 1).div_mod(drift).0,
                _ => (&level - &offset).div_mod(&-&(drift + 1)).0,
            };
            let steps = steps.clamp(Int::ONE, remaining);
            level = &level + &steps;
            let moved = &offset - &(&steps * drift);
            offset = &(&moved - 1).div_mod(&level).1 + 1;
        }
        Ok(Self { level, offset })
    }
}

fn charge(size: &Int, evaluator: &mut Evaluator) -> Result<()> {
    let when_long = size
        .small()
        .map_or(10 * WORK_PER_STEP + size.bits() / 8, |_| 0);
    evaluator.calc.tick(WORK_PER_STEP + when_long)
}
