//! A search for a law of several numbers, from the caller's bounds to its result.

use std::ops::RangeInclusive;

use super::oracle::Prediction;
use super::{PointSearch, Sample, counterexample};
use crate::check::Claim;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Game, Outward, Quantity, Tuple};
use crate::law::{Finding, Law, Verdict};
use crate::rule::{Binary, Evaluator, Expr};
use crate::table::{Summary, Tally, visit_box};
use crate::work::{Budget, Meter};

pub(in crate::law) struct Request<'r> {
    pub(in crate::law) game: &'r Game,
    pub(in crate::law) quantity: Quantity,
    /// A bound for each number of the input, where the caller has given one.
    pub(in crate::law) first: Vec<Option<u64>>,
    pub(in crate::law) last: Vec<Option<u64>>,
    pub(in crate::law) partial_results: bool,
}

/// A search that has gone as far as it will.
struct Ended {
    search: PointSearch,
    meter: Meter,
    checked: Vec<RangeInclusive<u64>>,
    stopped_early: bool,
}

impl Request<'_> {
    pub(in crate::law) fn find(&self, budget: &Budget) -> Result<Finding> {
        let search = PointSearch::finding(&self.meant(), self.quantity);
        let mut ended = self.run(search, budget)?;
        if let Some(law) = self.law(&mut ended)? {
            return Ok(Finding::Law(law));
        }
        let oracle = ended.search.oracle();
        let samples = oracle.samples();
        let values: Vec<u32> = samples.iter().map(|sample| sample.value).collect();
        let mut tally = Tally::new(Quantity::Grundy, self.game.convention());
        tally.add(0, &values, budget)?;
        let input = |index: u64| Tuple::from_ints(&samples[index as usize].point());
        Ok(Finding::NoLaw {
            checked_to: largest(oracle.bounds()),
            checked: oracle.bounds().to_vec(),
            summary: Summary::default(),
            tuple_summary: Some(tally.finish().with_places(input)),
            stopped_early: ended.stopped_early,
            recurrence: None,
        })
    }

    pub(in crate::law) fn check(&self, text: &str, budget: &Budget) -> Result<Verdict> {
        let claim = Claim {
            formula: self.game.rule.formula_in(self.game.input_header(), text)?,
            quantity: self.quantity,
            from: 0,
        };
        let search = PointSearch::checking(&self.meant(), self.quantity, &claim.formula);
        let mut ended = self.run(search, budget)?;
        if let Some(wrong) = ended.search.counterexample().cloned() {
            let oracle = &mut ended.search.inputs;
            let first = counterexample::first(oracle, &claim, text, wrong, &mut ended.meter)?;
            return Ok(Verdict::Fails(first));
        }
        let law = self.law(&mut ended)?;
        law.map(Verdict::Holds)
            .ok_or_else(|| Error::internal("a check ended without a verdict"))
    }

    /// The game, without the inputs that lie below the first bounds.
    fn meant(&self) -> Game {
        let bounds = self
            .game
            .input_header()
            .variables()
            .into_iter()
            .zip(&self.first);
        let at_least = |(number, first): (Expr, &Option<u64>)| {
            let first = first.filter(|first| *first > 0)?;
            Some(number.binary(Binary::Ge, Expr::int(first)))
        };
        let conditions: Vec<Expr> = bounds.filter_map(at_least).collect();
        if conditions.is_empty() {
            return self.game.clone();
        }
        self.game.clone().restricted(Expr::all(conditions))
    }

    fn run(&self, mut search: PointSearch, budget: &Budget) -> Result<Ended> {
        for (slot, last) in self.last.iter().enumerate() {
            search.inputs.axes().end_at(slot, last.unwrap_or(u64::MAX));
        }
        if search.inputs.axes().is_empty() {
            return Err(Error::input(
                "no input lies within these bounds and meets the condition",
            ));
        }
        let mut meter = Meter::new(budget);
        let mut checked = None;
        let run = search.run(&mut meter).and_then(|()| {
            checked = self.confirm_to_the_last(&mut search, &mut meter)?;
            Ok(())
        });
        let has_samples = !search.oracle().samples().is_empty();
        let stopped_early = run.is_err();
        if let Err(error) = run {
            let is_the_budget = error.kind() == ErrorKind::Cancelled || error.is_out_of_memory();
            if !(self.partial_results && is_the_budget && has_samples) {
                return Err(error);
            }
            meter = meter.for_wrapping_up();
            search.stop(&mut meter)?;
        }
        if !has_samples && search.proof().is_none() {
            let error = Error::limit(
                "no input that is meant could be computed within the work that a law is given",
            );
            return Err(error
                .with_hint("check that play ends, and that some small inputs meet the condition"));
        }
        Ok(Ended {
            checked: checked.unwrap_or_else(|| search.oracle().bounds().to_vec()),
            search,
            meter,
            stopped_early,
        })
    }

    /// Holds the formula against the whole box that the caller has named, however long that takes.
    fn confirm_to_the_last(
        &self,
        search: &mut PointSearch,
        meter: &mut Meter,
    ) -> Result<Option<Vec<RangeInclusive<u64>>>> {
        let mut bounds = search.oracle().bounds().to_vec();
        let whole = search.inputs.axes().whole();
        for ((bound, whole), last) in bounds.iter_mut().zip(whole).zip(&self.last) {
            if last.is_some() {
                *bound = whole;
            }
        }
        let Some(claim) = search
            .claim()
            .filter(|_| bounds != search.oracle().bounds())
        else {
            return Ok(None);
        };
        meter.report("computing the table", 0, None);
        let prediction = Prediction::new(&claim.formula, self.quantity);
        let mut first_wrong: Option<Sample> = None;
        let compare = |numbers: &[i64], value, meter: &mut Meter| {
            if !prediction.gives(numbers, value, &mut Evaluator::without_sieve(meter))? {
                let numbers = numbers.into();
                let wrong = Sample { numbers, value };
                if first_wrong
                    .as_ref()
                    .is_none_or(|first| wrong.rank() < first.rank())
                {
                    first_wrong = Some(wrong);
                }
            }
            Ok(())
        };
        let visited = visit_box(
            search.oracle().game(),
            self.quantity,
            &bounds,
            meter,
            compare,
        );
        match first_wrong {
            Some(wrong) => search.refute(wrong).map(|()| None),
            None => visited.map(|()| Some(bounds)),
        }
    }

    fn law(&self, ended: &mut Ended) -> Result<Option<Law>> {
        let law = match ended.search.law(&mut ended.meter) {
            // The search is over, and only the writing of its proof was stopped.
            Err(error) if self.partial_results && error.kind() == ErrorKind::Cancelled => {
                ended.search.law(&mut ended.meter.for_wrapping_up())?
            }
            law => law?,
        };
        let checked_to = largest(&ended.checked);
        Ok(law.map(|law| Law {
            constant_beyond: law
                .constant_beyond
                .filter(|constant| *constant > checked_to.into()),
            checked_to,
            checked: ended.checked.clone(),
            stopped_early: ended.stopped_early,
            ..law
        }))
    }
}

fn largest(bounds: &[RangeInclusive<u64>]) -> u64 {
    bounds.iter().map(|range| *range.end()).max().unwrap_or(0)
}
