//! The plan of a program that follows a recurrence, or looks a heap up among runs of values.

use super::finish::clipped;
use super::law::LAW_BOUNDS;
use super::{Plan, Writer, written};
use crate::arith::Int;
use crate::check::{Recurrence, Runs};
use crate::error::Result;
use crate::game::Basis;
use crate::program::lower::Source;
use crate::program::request::Approach;
use crate::program::tree::Storage;
use crate::rule::Evaluator;
use crate::work::allowance;

/// Java refuses a class whose constant lists are much longer.
const MAX_RUNS: usize = 2000;

impl Writer<'_> {
    /// The result is `None` if the rule has neither shape, or such a program would not be quick.
    pub(super) fn by_shortcut(&mut self) -> Result<Option<Plan>> {
        let request = self.request;
        let recurrence = Recurrence::verify(&request.game, &mut self.meter)?;
        for to in request
            .stated_bound()
            .map_or(LAW_BOUNDS.to_vec(), |to| vec![to])
        {
            let plan = match &recurrence {
                Some(recurrence) => self.by_recurrence(recurrence, to),
                None => self.by_runs(to),
            };
            match plan {
                Ok(None) => {}
                Err(error) if error.is_limit() => {}
                plan => return plan,
            }
        }
        Ok(None)
    }

    fn by_recurrence(&mut self, recurrence: &Recurrence, to: u64) -> Result<Option<Plan>> {
        let game = &self.request.game;
        let is_quick = if game.has_header() {
            game.start().is_none() && recurrence.drift().is_some()
        } else {
            recurrence.starts().is_some() && self.has_few_steps(recurrence, to)?
        };
        if !is_quick {
            return Ok(None);
        }
        let n = &recurrence.heap().name;
        let swapped = if recurrence.is_misere() {
            " In misère play the values 0 and 1 trade places."
        } else {
            ""
        };
        let grounds = format!(
            "Proved: a move takes up to f({n}) = {}, so the Grundy value is f({n}) where f rises, and elsewhere that \
             of {n} - f({n}) - 1. The heaps with one value of f are a level, and equal steps are taken together.{swapped}",
            clipped(&recurrence.limit().to_string())
        );
        Ok(Some(Plan {
            approach: Approach::Law,
            basis: Basis::Proved,
            to,
            lowered: self.lowered(&Source::Recurrence(recurrence), self.verdict(), to)?,
            storage: Storage::None,
            grounds,
        }))
    }

    /// The search for a move passes through every level that a heap's value can depend on.
    fn has_few_steps(&mut self, recurrence: &Recurrence, to: u64) -> Result<bool> {
        let heap = self.starting_extents(to)?[0].high().clone();
        let trial = self.meter.attempt(allowance::SIZING_A_PROGRAM, |meter| {
            recurrence.move_to(&heap, &Int::ZERO, &mut Evaluator::without_sieve(meter))
        })?;
        Ok(trial.is_some())
    }

    fn by_runs(&mut self, to: u64) -> Result<Option<Plan>> {
        let request = self.request;
        let quantity = request.searched_quantity();
        let Some(mut runs) = Runs::new(&request.game, quantity, &mut self.meter)? else {
            return Ok(None);
        };
        let last = self.starting_extents(to)?[0].high().clone();
        self.meter.within(allowance::SIZING_A_PROGRAM, |meter| {
            runs.extend(&last, meter)
        })?;
        let count = runs.runs().len();
        if *runs.last_heap() < last || count > MAX_RUNS {
            return Ok(None);
        }
        let last = last.to_u64().map_or_else(|| last.brief(), written);
        Ok(Some(Plan {
            approach: Approach::Law,
            basis: Basis::Computed,
            to,
            lowered: self.lowered(&Source::Runs(&runs), self.verdict(), to)?,
            storage: Storage::None,
            grounds: format!(
                "Computed from the rule: the heaps up to {last} fall into runs of equal values, {count} in all, and bisection finds a heap's run."
            ),
        }))
    }
}
