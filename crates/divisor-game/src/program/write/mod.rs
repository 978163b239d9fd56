//! Chooses the approach of a program, and plans a table or a recursion for one heap.

mod finish;
mod law;
mod search;
mod shortcuts;

use self::law::law;
use super::cost;
use super::lower::{Extent, Inputs, Lowered, Source, Verdict, lower, start_of, starting_extents};
use super::request::{Approach, Program, ProgramRequest};
use super::tree::{Storage, Width};
use crate::error::{Error, Result};
use crate::game::{Basis, Quantity};
use crate::rule::Expr;
use crate::table::Builder;
use crate::work::{Budget, Meter, allowance};

const DEFAULT_TABLE: u64 = 1000;
const DEFAULT_RECURSION: u64 = 30;

/// A longer table takes more memory than a judge allows.
const MAX_TABLE: u64 = 100_000_000;

/// A cache takes about ten times the memory of a table.
const MAX_WARMED: u64 = MAX_TABLE / 10;

/// Every language's stack holds a recursion of this depth.
const MAX_DEPTH: u64 = 900;

struct Writer<'w> {
    request: &'w ProgramRequest,
    meter: Meter,
}

/// All of a program but its first comment and its input and output.
struct Plan {
    approach: Approach,
    basis: Basis,
    /// The bound of each number of the input that has none of its own.
    to: u64,
    lowered: Lowered,
    storage: Storage,
    /// The sentence that says where its answers come from.
    grounds: String,
}

impl ProgramRequest {
    /// Writes the program. That may take a search for the game's law.
    ///
    /// # Errors
    /// If the rule fails, or the budget runs out. What cannot be translated, or would not be right or quick
    /// at this size, is a [`Limit`](crate::ErrorKind::Limit) whose hint says what would work.
    pub fn write(&self, budget: &Budget) -> Result<Program> {
        self.require_own_names()?;
        let mut writer = Writer {
            request: self,
            meter: Meter::new(budget),
        };
        let plan = writer.plan()?;
        writer.printed(plan)
    }
}

impl Writer<'_> {
    fn plan(&mut self) -> Result<Plan> {
        let game = &self.request.game;
        if game.is_misere() && (game.splits() || self.request.makes_sums()) {
            return self.misere_nim();
        }
        match self.request.approach {
            None if game.has_header() => self.best_plan_under_header(),
            Some(Approach::Table | Approach::Memo | Approach::Recursion) if game.has_header() => {
                self.by_search()
            }
            None => self.best_plan(),
            Some(Approach::Law) => {
                let hint = "the method dp follows the rule itself, and needs no law";
                let law = law(self.request, &mut self.meter)?;
                if !law.as_ref().is_some_and(law::Found::is_proved)
                    && let Some(plan) = self.by_shortcut()?
                {
                    return Ok(plan);
                }
                let law = law.ok_or_else(|| {
                    Error::limit("no law was found for this game").with_hint(hint)
                })?;
                self.by_law(&law)
            }
            Some(approach) => self.by_rule(approach),
        }
    }

    /// Exact answers come before a conjecture, where they are quick.
    fn best_plan(&mut self) -> Result<Plan> {
        let request = self.request;
        let to = self.largest_heap(request.stated_bound().unwrap_or(DEFAULT_TABLE))?;
        let table_is_quick = to <= MAX_TABLE
            && cost::table_is_quick(&request.game, to, request.language, &mut self.meter)?;
        let law = if table_is_quick && request.stated_bound().is_some() {
            self.law_before_a_table()?
        } else {
            law(request, &mut self.meter)?
        };
        let mut refusal = Error::limit("no law was found for this game");
        let mut conjectured = None;
        match law.map(|law| self.by_law(&law)) {
            Some(Ok(plan)) if plan.basis == Basis::Proved => return Ok(plan),
            Some(Ok(plan)) => conjectured = Some(plan),
            Some(Err(error)) if error.is_limit() => refusal = error,
            Some(Err(error)) => return Err(error),
            None => {}
        }
        let is_bounded = request.stated_bound().is_some();
        if !(table_is_quick && is_bounded)
            && let Some(plan) = self.by_shortcut()?
        {
            return Ok(plan);
        }
        let table_is_quick = table_is_quick || self.outcomes_are_quick(to)?;
        if table_is_quick && (is_bounded || conjectured.is_none()) {
            return self.by_rule(Approach::Table);
        }
        if let Some(plan) = conjectured {
            return Ok(plan);
        }
        if cost::is_shallow(&request.game, &mut self.meter)?
            && cost::search_is_quick(&request.game, to, &mut self.meter)?
        {
            return self.by_rule(Approach::Memo);
        }
        let mut quick = MAX_TABLE;
        while quick > 10
            && (quick >= to
                || !cost::table_is_quick(&request.game, quick, request.language, &mut self.meter)?)
        {
            quick /= 10;
        }
        let message = format!(
            "{}, and a table up to {} would be too slow",
            refusal.message(),
            written(to)
        );
        let hint = format!(
            "the method dp is quick up to {}, and can be asked for up to {}",
            written(quick),
            written(MAX_TABLE)
        );
        Err(Error::limit(message).with_hint(hint))
    }

    fn outcomes_are_quick(&mut self, to: u64) -> Result<bool> {
        let request = self.request;
        if to > MAX_TABLE || request.searched_quantity() != Quantity::Outcome {
            return Ok(false);
        }
        cost::outcomes_are_quick(&request.game, to, request.language, &mut self.meter)
    }

    /// A recurrence or a proved law comes first, then a search that is quick, and then a conjecture.
    fn best_plan_under_header(&mut self) -> Result<Plan> {
        let searching = match self.by_search() {
            Err(error) if !error.is_limit() => return Err(error),
            searching => searching,
        };
        let is_bounded = self.request.stated_bound().is_some();
        if !(searching.is_ok() && is_bounded)
            && let Some(plan) = self.by_shortcut()?
        {
            return Ok(plan);
        }
        let law = if searching.is_ok() && is_bounded {
            self.law_before_a_table()?
        } else {
            law(self.request, &mut self.meter)?
        };
        match law.map(|law| self.by_law(&law)) {
            Some(Ok(plan)) if plan.basis == Basis::Proved || !is_bounded => Ok(plan),
            Some(Ok(conjectured)) => searching.or(Ok(conjectured)),
            Some(Err(error)) if !error.is_limit() => Err(error),
            Some(Err(refusal)) => searching.or(Err(refusal)),
            None => searching.map_err(|refusal| refusal.prefixed("no law was found")),
        }
    }

    /// The largest heap that an input within the bounds stands for, or the largest of 64 bits if that is less.
    fn largest_heap(&mut self, to: u64) -> Result<u64> {
        let heap = &self.starting_extents(to)?[0];
        Ok(heap.high().to_u64().unwrap_or(u64::MAX))
    }

    fn starting_extents(&mut self, to: u64) -> Result<Vec<Extent>> {
        starting_extents(
            &self.request.game,
            &self.request.extents(to),
            &mut self.meter,
        )
    }

    fn verdict(&self) -> Verdict {
        if self.request.makes_sums() {
            Verdict::Sum
        } else {
            Verdict::OneHeap
        }
    }

    fn by_rule(&mut self, approach: Approach) -> Result<Plan> {
        let request = self.request;
        let game = &request.game;
        let bound = request
            .stated_bound()
            .unwrap_or(if approach == Approach::Recursion {
                DEFAULT_RECURSION
            } else {
                DEFAULT_TABLE
            });
        let to = self.largest_heap(bound)?;
        let is_deep = approach != Approach::Table
            && to > MAX_DEPTH
            && !cost::is_shallow(game, &mut self.meter)?;
        let too_far = |what: &str, most: u64, hint: &str| {
            Err(Error::limit(format!("{what} past {}", written(most))).with_hint(hint))
        };
        let (storage, way) = match approach {
            Approach::Table | Approach::Law if to > MAX_TABLE => {
                return too_far(
                    "a table takes too much memory",
                    MAX_TABLE,
                    "lower the bound, or try the method law",
                );
            }
            Approach::Table | Approach::Law => (
                Storage::Table { last: to },
                "a table that is filled from 0 up",
            ),
            Approach::Memo if is_deep && to > MAX_WARMED => {
                return too_far(
                    "the cache of this game takes too much memory",
                    MAX_WARMED,
                    "lower the bound, or try the method dp or law",
                );
            }
            Approach::Memo => (
                Storage::Cache {
                    warmed_to: is_deep.then_some(to),
                },
                "recursion with a cache",
            ),
            Approach::Recursion if is_deep => {
                return too_far(
                    "plain recursion may overflow the stack",
                    MAX_DEPTH,
                    "the methods memo and dp go further",
                );
            }
            Approach::Recursion => (
                Storage::None,
                "plain recursion, which is slow for all but small n",
            ),
        };
        let quantity = request.searched_quantity();
        // A rule that fails would make the program crash or loop, so the engine tries it first, as far as is quick.
        let last = usize::try_from(to.min(MAX_WARMED)).unwrap_or(usize::MAX);
        self.meter.attempt(allowance::SIZING_A_PROGRAM, |meter| {
            Builder::new(game, quantity).extend(last, meter)
        })?;
        let lowered = self.lowered(&Source::Rule(quantity), self.verdict(), bound)?;
        Ok(Plan {
            approach,
            basis: Basis::Computed,
            to: bound,
            lowered,
            storage,
            grounds: format!("Computed from the rule, by {way}."),
        })
    }

    fn lowered(&mut self, source: &Source, verdict: Verdict, to: u64) -> Result<Lowered> {
        let game = &self.request.game;
        // Under a header a law is in terms of the input, and without one in terms of the heap.
        let (extents, start) = if game.has_header() {
            (self.request.extents(to), game.input_header().variables())
        } else {
            (self.starting_extents(to)?, start_of(game))
        };
        let lowered = lower(game, source, &extents, &mut self.meter).map_err(|error| {
            let hint = match source {
                Source::Law(_) | Source::Recurrence(_) | Source::Runs(_) => {
                    "lower the bound, or try the method dp"
                }
                Source::Rule(_) => {
                    "lower the bound, write the rule another way, or try the method law"
                }
            };
            if error.is_limit() {
                error.with_hint(hint)
            } else {
                error
            }
        })?;
        self.on_inputs(lowered, &start, &[], verdict, to)
    }

    /// Adds the verdict on inputs. The start and the parameters are those of [`Inputs`].
    fn on_inputs(
        &mut self,
        lowered: Lowered,
        start: &[Expr],
        parameters: &[usize],
        verdict: Verdict,
        to: u64,
    ) -> Result<Lowered> {
        if self.request.takes_heaps() {
            return self.fitting(lowered.on_heaps(verdict));
        }
        let inputs = Inputs {
            extents: &self.request.extents(to),
            start,
            is_listed: &self.request.listed_numbers(),
            parameters,
        };
        let lowered = lowered.on_inputs(&inputs, verdict, &mut self.meter)?;
        self.fitting(lowered)
    }

    fn fitting(&self, lowered: Lowered) -> Result<Lowered> {
        let language = self.request.language;
        if lowered.width == Width::Unbounded && !language.has_unbounded_integers() {
            let message = format!(
                "its numbers may not fit the 64-bit integers of {}",
                language.name()
            );
            return Err(
                Error::limit(message).with_hint("lower the bound, or choose Python or JavaScript")
            );
        }
        Ok(lowered)
    }
}

/// A large power of ten as a contest writes it.
fn written(number: u64) -> String {
    match number.checked_ilog10() {
        Some(exponent @ 5..) if 10u64.pow(exponent) == number => format!("10^{exponent}"),
        _ => number.to_string(),
    }
}
