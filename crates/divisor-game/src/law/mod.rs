//! Guesses a formula from a table, and checks a claim against one.

mod confirm;
mod guess;
mod inquiry;
mod model;
mod period;
pub(crate) mod prove;
mod report;

pub(crate) use inquiry::Inquiry;
pub(crate) use period::Period;
pub use report::{Counterexample, Finding, Law, Periodicity, Verdict};

use crate::arith::{Calculator, Int};
use crate::check::Claim;
use crate::error::{Error, Result};
use crate::game::{Game, Quantity};
use crate::rule::Evaluator;
use crate::table::{Builder, Tally};
use crate::work::{Budget, Meter};

/// The search for a game's law, or the check of a formula that claims to be one.
///
/// Unless [`to`](Self::to) is given, the table ends once a law is proved, at ten million heaps, or after a fixed count
/// of work that takes about two seconds, so the result is the same on every machine.
///
/// ```
/// use divisor_game::{Basis, Budget, Finding, Game, LawSearch, Quantity};
///
/// let game = Game::from_rule("n - 1; n - p for p in primes(n)")?;
/// let Finding::Law(law) = LawSearch::new(&game, Quantity::Outcome).find(&Budget::default())? else { panic!() };
/// assert_eq!((law.formula.as_str(), law.basis), ("n % 4 != 0", Basis::Proved));
/// # Ok::<(), divisor_game::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LawSearch {
    game: Game,
    quantity: Quantity,
    from: u64,
    to: Option<u64>,
}

impl LawSearch {
    /// For outcomes or Grundy values, from heap 1 on.
    pub fn new(game: &Game, quantity: Quantity) -> Self {
        Self {
            game: game.clone(),
            quantity,
            from: 1,
            to: None,
        }
    }

    /// The first heap that the formula must fit.
    #[must_use]
    pub fn from(self, heap: u64) -> Self {
        Self { from: heap, ..self }
    }

    /// The last heap of the table, however long that takes. A formula is sought among the first 2^25 heaps, and
    /// confirmed on all.
    #[must_use]
    pub fn to(self, heap: u64) -> Self {
        Self {
            to: Some(heap),
            ..self
        }
    }

    /// The shortest formula found that fits the whole table, with a proof where one is found.
    ///
    /// # Errors
    /// If the rule fails within the table, the range is empty, or the budget runs out.
    pub fn find(&self, budget: &Budget) -> Result<Finding> {
        let mut meter = Meter::new(budget);
        let (inquiry, table) = self.inquire(None, &mut meter)?;
        if let Some(law) = inquiry.law(&mut meter)? {
            return Ok(Finding::Law(law));
        }
        let (mut tally, mut values) = (Tally::new(Quantity::Grundy, false), Vec::new());
        for start in (inquiry.from..table.values().end()).step_by(1 << 16) {
            values.clear();
            table.values().copy(
                start..table.values().end().min(start + (1 << 16)),
                &mut values,
            );
            values
                .iter_mut()
                .for_each(|value| *value = self.quantity.narrowed(*value));
            tally.add(start, &values, budget)?;
        }
        Ok(Finding::NoLaw {
            checked_to: table.values().end() as u64 - 1,
            summary: tally.finish(),
        })
    }

    /// The smallest counterexample to `claim`, an expression in n; or else a proof, or the bound to which it holds.
    ///
    /// # Errors
    /// As [`Self::find`], and if the claim is malformed or undefined at a heap before any counterexample.
    pub fn check(&self, claim: &str, budget: &Budget) -> Result<Verdict> {
        let (mut meter, formula) = (Meter::new(budget), self.game.rule.formula(claim)?);
        let (inquiry, table) = self.inquire(Some(formula.clone()), &mut meter)?;
        if let Some(law) = inquiry.law(&mut meter)? {
            return Ok(Verdict::Holds(law));
        }
        let heap = inquiry.counterexample.ok_or_else(Error::out_of_work)?;
        let mut evaluator = Evaluator::new(Calculator::new(table.sieve(), &mut meter));
        let refuted = Claim {
            formula,
            quantity: self.quantity,
            from: inquiry.from,
        };
        let located = |error: Error| {
            error
                .prefixed(format_args!("at n = {heap}"))
                .in_text(&claim.into())
        };
        let claimed = refuted
            .value(&Int::from(heap), &mut evaluator)
            .map_err(located)?;
        Counterexample::new(&self.game, &refuted, heap, &claimed, &table, &mut evaluator)
            .map(Verdict::Fails)
    }

    fn inquire(
        &self,
        formula: Option<crate::rule::Expr>,
        meter: &mut Meter,
    ) -> Result<(Inquiry, Builder)> {
        if self.quantity == Quantity::Remoteness {
            return Err(Error::input(
                "laws are found for outcomes and Grundy values, not for remoteness",
            ));
        }
        if self.to.is_some_and(|to| to < self.from) {
            return Err(Error::input("the first heap is above the last"));
        }
        let index = |heap: u64| {
            usize::try_from(heap)
                .unwrap_or(usize::MAX)
                .min(usize::MAX / 8)
        };
        let mut table = Builder::new(&self.game, self.quantity);
        let mut inquiry = Inquiry::new(&self.game, self.quantity, index(self.from), formula);
        table.reserve(index(self.to.unwrap_or(self.from)), meter)?;
        inquiry.complete(&mut table, self.to.map(index), meter)?;
        Ok((inquiry, table))
    }
}

#[cfg(test)]
mod tests;
