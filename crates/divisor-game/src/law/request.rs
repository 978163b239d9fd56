//! What a caller asks of the search for a law.

use super::far::FarValues;
use super::points;
use super::recurrence::Recurrence;
use super::report::{Counterexample, Finding, Law, Verdict};
use super::search::RunningSearch;
use crate::check::{self, Claim};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Game, Quantity};
use crate::table::{Builder, Summary, Tally};
use crate::work::{Budget, Meter};

/// The heaps that are counted at a time for a summary.
const SUMMARY_BLOCK: usize = 1 << 16;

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
    /// The bounds of each number of the input, where it has any.
    first: Vec<Option<u64>>,
    last: Vec<Option<u64>>,
    partial_results: bool,
}

impl LawSearch {
    /// For outcomes or Grundy values, from heap 1 on. Under a header, the law is in the numbers of the input, and
    /// speaks of every input that the game's condition allows.
    pub fn new(game: &Game, quantity: Quantity) -> Self {
        let numbers = game.input_header().arity();
        Self {
            game: game.clone(),
            quantity,
            first: vec![(!game.has_header()).then_some(1); numbers],
            last: vec![None; numbers],
            partial_results: false,
        }
    }

    /// The first heap that the formula must fit, or the first value of every number of the input.
    #[must_use]
    pub fn from(mut self, heap: u64) -> Self {
        self.first.fill(Some(heap));
        self
    }

    /// The last heap of the table, however long that takes. A formula is sought among the first 2^25 heaps, and
    /// confirmed on all.
    #[must_use]
    pub fn to(mut self, heap: u64) -> Self {
        self.last.fill(Some(heap));
        self
    }

    /// As [`from`](Self::from) and [`to`](Self::to), for each number of the input in turn. A number with no entry, or
    /// with `None`, keeps the bound that it has.
    #[must_use]
    pub fn between(mut self, first: &[Option<u64>], last: &[Option<u64>]) -> Self {
        let firsts = self.first.iter_mut().zip(first);
        for (own, given) in firsts.chain(self.last.iter_mut().zip(last)) {
            *own = given.or(*own);
        }
        self
    }

    /// Makes a search that the budget stops report what it has found by then, marked as `stopped_early`. It
    /// still fails if it has not got through its first thousand heaps.
    #[must_use]
    pub fn with_partial_results(self, wanted: bool) -> Self {
        Self {
            partial_results: wanted,
            ..self
        }
    }

    /// The shortest formula found that fits the whole table, with a proof where one is found.
    ///
    /// # Errors
    /// If the rule fails within the table, the range is empty, or the budget runs out.
    pub fn find(&self, budget: &Budget) -> Result<Finding> {
        self.require_sense()?;
        let proved = self.recurrence(budget)?.map(Box::new);
        let mut finding = if self.game.is_on_one_heap() {
            self.find_on_one_heap(budget)?
        } else {
            self.on_inputs().find(budget)?
        };
        let (Finding::Law(Law { recurrence, .. }) | Finding::NoLaw { recurrence, .. }) =
            &mut finding;
        *recurrence = proved;
        Ok(finding)
    }

    /// The game's recurrence, if the form of its rule proves one. It takes no table and no search.
    ///
    /// # Errors
    /// If the budget's hook stops the work.
    pub fn recurrence(&self, budget: &Budget) -> Result<Option<Recurrence>> {
        let theorem = check::Recurrence::verify(&self.game, &mut Meter::new(budget))?;
        Ok(theorem.as_ref().map(Recurrence::new))
    }

    fn find_on_one_heap(&self, budget: &Budget) -> Result<Finding> {
        let search = RunningSearch::finding(&self.game, self.quantity, index(self.first_heap()));
        let mut ended = self.run(search, budget)?;
        if let Some(far) = self.far_values(&mut ended)? {
            let mut meter = ended.meter.for_wrapping_up();
            if let Some(conjecture) = ended.search.conjecture()
                && far.wrong_heap(conjecture, &mut meter)?.is_some()
            {
                ended.search.drop_conjecture();
            }
            if let Some(law) = far.law().filter(|_| ended.search.conjecture().is_none()) {
                return Ok(Finding::Law(law));
            }
        }
        if let Some(law) = ended.law()? {
            return Ok(Finding::Law(law));
        }
        let end = if ended.stopped_early {
            ended.search.examined()
        } else {
            ended.table.values().end()
        };
        Ok(Finding::NoLaw {
            checked_to: end as u64 - 1,
            checked: vec![self.first_heap()..=end as u64 - 1],
            tuple_summary: None,
            summary: self.summary(&ended.table, end, budget)?,
            stopped_early: ended.stopped_early,
            recurrence: None,
        })
    }

    /// The values beyond the table, unless a proof makes them needless or the caller has named the last heap.
    fn far_values(&self, ended: &mut Ended) -> Result<Option<FarValues>> {
        if ended.search.proof().is_some() || self.last[0].is_some() {
            return Ok(None);
        }
        let far_values =
            |meter: &mut Meter| FarValues::new(&self.game, self.quantity, self.first_heap(), meter);
        // Runs that are of any use take very little, so they are worth having after the budget has ended too.
        if ended.stopped_early {
            return far_values(&mut ended.meter.for_wrapping_up());
        }
        match far_values(&mut ended.meter) {
            Err(error) if self.partial_results && error.kind() == ErrorKind::Cancelled => {
                far_values(&mut ended.meter.for_wrapping_up())
            }
            far => far,
        }
    }

    /// The smallest counterexample to `claim`, an expression in the numbers of the input; or else a proof, or the bound to which it holds.
    ///
    /// # Errors
    /// As [`Self::find`], and if the claim is malformed or undefined at a heap before any counterexample.
    pub fn check(&self, claim: &str, budget: &Budget) -> Result<Verdict> {
        self.require_sense()?;
        if !self.game.is_on_one_heap() {
            return self.on_inputs().check(claim, budget);
        }
        let text = claim;
        let claim = Claim {
            formula: self.game.rule.formula(text)?,
            quantity: self.quantity,
            from: index(self.first_heap()),
        };
        let mut ended = self.run(RunningSearch::checking(&self.game, claim.clone()), budget)?;
        if let Some(heap) = ended.search.counterexample() {
            let counterexample = Counterexample::new(
                &self.game,
                &claim,
                text,
                heap,
                &ended.table,
                &mut ended.meter,
            )?;
            return Ok(Verdict::Fails(counterexample));
        }
        if let Some(far) = self.far_values(&mut ended)?
            && let Some(wrong) = far.counterexample(&claim, &mut ended.meter.for_wrapping_up())?
        {
            return Ok(Verdict::Fails(wrong));
        }
        let law = ended
            .law()?
            .ok_or_else(|| Error::internal("a check ended without a verdict"))?;
        Ok(Verdict::Holds(law))
    }

    fn first_heap(&self) -> u64 {
        self.first[0].unwrap_or(0)
    }

    fn on_inputs(&self) -> points::Request<'_> {
        points::Request {
            game: &self.game,
            quantity: self.quantity,
            first: self.first.clone(),
            last: self.last.clone(),
            partial_results: self.partial_results,
        }
    }

    fn require_sense(&self) -> Result<()> {
        if self.quantity == Quantity::Remoteness {
            return Err(Error::input(
                "laws are found for outcomes and Grundy values, not for remoteness",
            ));
        }
        let mut bounds = self.first.iter().zip(&self.last);
        if bounds.any(|(first, last)| last.is_some() && last < first) {
            return Err(Error::input(
                "the range is empty, since it starts after it ends",
            ));
        }
        Ok(())
    }

    fn run(&self, search: RunningSearch, budget: &Budget) -> Result<Ended> {
        let to = self.last[0];
        let mut meter = Meter::new(budget);
        let mut table = Builder::new(&self.game, self.quantity);
        table.reserve(index(to.unwrap_or(self.first_heap())), &meter)?;
        let mut search = search.ending_at(to.map(index));
        let mut stopped_early = false;
        if let Err(error) = search.run(&mut table, &mut meter) {
            let is_the_budget = error.kind() == ErrorKind::Cancelled || error.is_out_of_memory();
            if !(self.partial_results && is_the_budget && search.examined() > 0) {
                return Err(error);
            }
            search.stop();
            stopped_early = true;
            meter = meter.for_wrapping_up();
        }
        Ok(Ended {
            search,
            table,
            meter,
            partial_results: self.partial_results,
            stopped_early,
        })
    }

    fn summary(&self, table: &Builder, end: usize, budget: &Budget) -> Result<Summary> {
        let mut tally = Tally::new(Quantity::Grundy, self.game.convention());
        let mut values = Vec::new();
        for start in (index(self.first_heap())..end).step_by(SUMMARY_BLOCK) {
            values.clear();
            table
                .values()
                .copy(start..end.min(start + SUMMARY_BLOCK), &mut values);
            for value in &mut values {
                *value = self.quantity.narrowed(*value);
            }
            tally.add(start, &values, budget)?;
        }
        Ok(tally.finish())
    }
}

/// A search that has gone as far as it will.
struct Ended {
    search: RunningSearch,
    table: Builder,
    meter: Meter,
    partial_results: bool,
    stopped_early: bool,
}

impl Ended {
    fn law(&mut self) -> Result<Option<Law>> {
        let law = match self.search.law(&mut self.meter) {
            // The search is over, and only the writing of its proof was stopped.
            Err(error) if self.partial_results && error.kind() == ErrorKind::Cancelled => {
                self.search.law(&mut self.meter.for_wrapping_up())?
            }
            law => law?,
        };
        Ok(law.map(|law| Law {
            stopped_early: self.stopped_early,
            ..law
        }))
    }
}

/// A heap as an index. One that no table can hold stays too large for any, with room to add to it.
fn index(heap: u64) -> usize {
    usize::try_from(heap)
        .unwrap_or(usize::MAX)
        .min(usize::MAX / 8)
}
