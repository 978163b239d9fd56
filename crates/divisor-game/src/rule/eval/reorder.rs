//! Lists made from other lists, by slicing and by sorting.

use super::list::{Form, List, steps_between};
use crate::arith::{Calculator, Int};
use crate::error::{Error, Result};

/// The work of one comparison while sorting.
const COMPARISON_COST: u64 = 5;

impl List {
    /// Python's `list[start:stop:step]`.
    pub(super) fn sliced(
        self,
        start: Option<Int>,
        stop: Option<Int>,
        step: Int,
        calc: &mut Calculator,
    ) -> Result<Self> {
        if step.is_zero() {
            return Err(Error::input("the step of a slice must not be zero"));
        }
        // Primes can only be walked from the start, so those that the slice may need are listed.
        let list = if matches!(self.form, Form::Primes { .. }) {
            let counts_from_the_end = start.iter().chain(&stop).any(Int::is_negative);
            let needed = stop
                .as_ref()
                .filter(|_| step.is_positive() && !counts_from_the_end);
            self.written_out(needed.and_then(Int::to_usize), calc)?
        } else {
            self
        };

        // A bound is clamped to the places where a walk in the step's direction can start or stop.
        let length = list.length(calc)?;
        let lowest = Int::from(if step.is_positive() { 0 } else { -1 });
        let highest = &length + &lowest;
        let place = |bound: Int| {
            let from_the_start = if bound.is_negative() {
                &bound + &length
            } else {
                bound
            };
            from_the_start.clamp(lowest.clone(), highest.clone())
        };
        let start = start.map(place);
        let stop = stop.map(place);
        let (start, stop) = if step.is_positive() {
            (start.unwrap_or(lowest), stop.unwrap_or(highest))
        } else {
            (start.unwrap_or(highest), stop.unwrap_or(lowest))
        };
        let length = steps_between(&start, &stop, &step, calc)?;
        Ok(Form::Slice {
            list: Box::new(list),
            start,
            step,
            length,
        }
        .into())
    }

    /// The items in ascending order.
    pub(super) fn sorted(self, calc: &mut Calculator) -> Result<Self> {
        let mut list = self.written_out(None, calc)?;
        if let Form::Items(items) = &mut list.form {
            let count = items.len() as u64;
            let longest_words = items.iter().map(Int::bits).max().unwrap_or(0) / 64;
            let comparisons = count * u64::from((count + 1).ilog2());
            calc.tick(comparisons.saturating_mul(COMPARISON_COST + longest_words))?;
            items.sort_unstable();
        }
        Ok(list)
    }

    /// The items in ascending order, each once.
    pub(super) fn distinct(self, calc: &mut Calculator) -> Result<Self> {
        if let Form::Repeat(list, _) = self.form {
            return list.distinct(calc);
        }
        let mut list = self.sorted(calc)?;
        if let Form::Items(items) = &mut list.form {
            items.dedup();
        }
        Ok(list)
    }
}
