//! Chooses the approach of a program, and says in its first comment what it can be trusted for.

use super::cost;
use super::lower::{Lowered, Source, Verdict, lower};
use super::print;
use super::request::{Approach, Program, ProgramRequest};
use super::tree::{Dialogue, Form, Storage, Tree, Width};
use crate::arith::Int;
use crate::check::Claim;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Basis, BuiltIn, Quantity};
use crate::law::{RunningSearch, words};
use crate::rule::Expr;
use crate::solve::nim;
use crate::table::Builder;
use crate::work::{Budget, Meter, allowance};

/// Without a stated bound, a law gets the first of these at which its functions are quick and its numbers fit.
const LAW_BOUNDS: [u64; 4] = [10u64.pow(18), 10u64.pow(14), 10u64.pow(9), 10u64.pow(8)];
const DEFAULT_TABLE: u64 = 1000;
const DEFAULT_RECURSION: u64 = 30;

/// A longer table takes more memory than a judge allows.
const MAX_TABLE: u64 = 100_000_000;

/// A cache takes about ten times the memory of a table.
const MAX_WARMED: u64 = MAX_TABLE / 10;

/// Every language's stack holds a recursion of this depth.
const MAX_DEPTH: u64 = 900;

/// The first comment shows so much of a rule.
const MAX_QUOTED: usize = 400;

struct Writer<'w> {
    request: &'w ProgramRequest,
    meter: Meter,
}

/// A law, with how far it can be trusted.
struct Found {
    claim: Claim,
    basis: Basis,
    checked_to: usize,
}

/// All of a program but its first comment and its input and output.
struct Plan {
    approach: Approach,
    basis: Basis,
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
        self.game.require_no_header()?;
        let mut writer = Writer {
            request: self,
            meter: Meter::new(budget),
        };
        let plan = writer.plan()?;
        Ok(writer.printed(plan))
    }
}

impl Writer<'_> {
    fn plan(&mut self) -> Result<Plan> {
        let game = &self.request.game;
        if game.is_misere() && (game.splits() || self.request.sums) {
            return self.misere_nim();
        }
        match self.request.approach {
            None => self.best_plan(),
            Some(Approach::Law) => {
                let hint = "the method dp follows the rule itself, and needs no law";
                let law = law(self.request, &mut self.meter)?.ok_or_else(|| {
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
        let to = request.to.unwrap_or(DEFAULT_TABLE);
        let table_is_quick = to <= MAX_TABLE
            && cost::table_is_quick(&request.game, to, request.language, &mut self.meter)?;
        let law = if table_is_quick && request.to.is_some() {
            self.law_before_a_table()?
        } else {
            law(request, &mut self.meter)?
        };
        let mut refusal = Error::limit("no law was found for this game");
        let mut conjectured = None;
        match law.map(|law| self.by_law(&law)) {
            Some(Ok(plan)) if plan.basis == Basis::Proved || request.to.is_none() => {
                return Ok(plan);
            }
            Some(Ok(plan)) => conjectured = Some(plan),
            Some(Err(error)) if error.is_limit() => refusal = error,
            Some(Err(error)) => return Err(error),
            None => {}
        }
        if table_is_quick {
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

    fn verdict(&self) -> Verdict {
        if self.request.sums {
            Verdict::Sum
        } else {
            Verdict::OneHeap
        }
    }

    /// A table will do, so the search is short. It may meet a fault of the rule beyond the program's bound,
    /// which is no concern of this program; the table reports a fault within the bound.
    fn law_before_a_table(&mut self) -> Result<Option<Found>> {
        let request = self.request;
        match self
            .meter
            .attempt(allowance::LAW_BEFORE_A_TABLE, |meter| law(request, meter))
        {
            Ok(found) => Ok(found.flatten()),
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn by_law(&mut self, law: &Found) -> Result<Plan> {
        if law.basis == Basis::Conjectured {
            self.require_credible(law)?;
        }
        let mut bounds = self
            .request
            .to
            .map_or(LAW_BOUNDS.to_vec(), |to| vec![to])
            .into_iter()
            .peekable();
        let (to, lowered) = loop {
            let to = bounds.next().expect("the last bound ends the loop");
            match self.lowered(&Source::Law(&law.claim), self.verdict(), to) {
                Err(error) if error.is_limit() && bounds.peek().is_some() => {}
                lowered => break (to, lowered?),
            }
        };
        let Claim {
            formula, quantity, ..
        } = &law.claim;
        let said = words::law(formula, *quantity).unwrap_or_else(|| clipped(&formula.to_string()));
        let statement = match quantity {
            Quantity::Outcome => format!("the first player wins when {said}"),
            _ => format!("the Grundy value is {said}"),
        };
        let grounds = match law.basis {
            Basis::Conjectured => format!(
                "This is a conjecture, and not proved: {statement}. It fits every n from 1 to {}.",
                law.checked_to
            ),
            _ => format!("Proved for every n from 1: {statement}."),
        };
        Ok(Plan {
            approach: Approach::Law,
            basis: law.basis,
            to,
            lowered,
            storage: Storage::None,
            grounds,
        })
    }

    fn require_credible(&self, law: &Found) -> Result<()> {
        let hint = "the method dp follows the rule itself, and needs no law";
        if !self.request.allows_conjectures {
            return Err(Error::limit("the law of this game is only conjectured")
                .with_hint(format!("allow a conjecture, or note that {hint}")));
        }
        let unseen =
            Int::from(law.checked_to + 1)..=Int::from(self.request.to.unwrap_or(LAW_BOUNDS[0]));
        match self
            .request
            .game
            .constants()
            .into_iter()
            .find(|constant| unseen.contains(constant))
        {
            Some(constant) => Err(Error::limit(format!(
                "the conjectured law was not checked as far as the rule's constant {constant}"
            ))
            .with_hint(hint)),
            None => Ok(()),
        }
    }

    fn misere_nim(&mut self) -> Result<Plan> {
        let request = self.request;
        if request.game.splits() || !nim::is_proved(&request.game, &mut self.meter)? {
            let hint = if request.game.splits() {
                "a program can be written for this game in normal play"
            } else {
                "a program can be written for one heap"
            };
            return Err(Error::limit("in misère play the values of several heaps do not add up, and only Nim has a theorem for them").with_hint(hint));
        }
        if request
            .approach
            .is_some_and(|approach| approach != Approach::Law)
        {
            return Err(Error::limit(
                "a misère sum cannot be answered from the values of single heaps",
            )
            .with_hint("the method law uses Bouton's theorem"));
        }
        let to = request.to.unwrap_or(LAW_BOUNDS[0]);
        let claim = Claim {
            formula: Expr::n(),
            quantity: Quantity::Grundy,
            from: 0,
        };
        let lowered = lower(
            &request.game.in_normal_play(),
            &Source::Law(&claim),
            Verdict::MisereNim,
            to,
            &mut self.meter,
        )?;
        let grounds = "Proved, by Bouton's theorem: this game is Nim, which is won as in normal play unless no heap is above 1.".into();
        Ok(Plan {
            approach: Approach::Law,
            basis: Basis::Proved,
            to,
            lowered: self.fitting(lowered)?,
            storage: Storage::None,
            grounds,
        })
    }

    fn by_rule(&mut self, approach: Approach) -> Result<Plan> {
        let request = self.request;
        let game = &request.game;
        let to = request.to.unwrap_or(if approach == Approach::Recursion {
            DEFAULT_RECURSION
        } else {
            DEFAULT_TABLE
        });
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
        let quantity = if request.sums || game.splits() {
            Quantity::Grundy
        } else {
            Quantity::Outcome
        };
        // A rule that fails would make the program crash or loop, so the engine tries it first, as far as is quick.
        let last = usize::try_from(to.min(MAX_WARMED)).unwrap_or(usize::MAX);
        self.meter.attempt(allowance::SIZING_A_PROGRAM, |meter| {
            Builder::new(game, quantity).extend(last, meter)
        })?;
        let lowered = self.lowered(&Source::Rule(quantity), self.verdict(), to)?;
        Ok(Plan {
            approach,
            basis: Basis::Computed,
            to,
            lowered,
            storage,
            grounds: format!("Computed from the rule, by {way}."),
        })
    }

    fn lowered(&mut self, source: &Source, verdict: Verdict, to: u64) -> Result<Lowered> {
        let lowered =
            lower(&self.request.game, source, verdict, to, &mut self.meter).map_err(|error| {
                let hint = match source {
                    Source::Law(_) => "lower the bound, or try the method dp",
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

    fn printed(&self, mut plan: Plan) -> Program {
        let request = self.request;
        let game = &request.game;
        let form = if !request.function_only {
            Form::Whole(Dialogue {
                sums: request.sums,
                cases: request.cases,
                win: request.win.clone(),
                loss: request.loss.clone(),
            })
        } else if game.is_divisor_game() && !request.sums {
            // LeetCode passes a 32-bit integer in the languages that have one.
            if !request.language.has_unbounded_integers() {
                plan.to = plan.to.min(i32::MAX as u64);
            }
            Form::LeetCode
        } else {
            Form::Function
        };
        let title = BuiltIn::all()
            .iter()
            .find(|known| Some(&*known.name) == game.name())
            .map(|known| format!("{}. ", known.title));
        let stuck = if game.is_misere() {
            " A player who has no move wins."
        } else {
            ""
        };
        let comment = vec![
            format!(
                "{}A move leaves: {}.{stuck}",
                title.unwrap_or_default(),
                clipped(game.rule().trim())
            ),
            plan.grounds,
            format!("It takes any n from 0 to {}.", written(plan.to)),
        ];
        let Lowered {
            width,
            constants,
            parts,
            solver,
            verdict,
        } = plan.lowered;
        let tree = Tree {
            comment,
            width,
            constants,
            parts,
            solver,
            storage: plan.storage,
            verdict,
            form,
        };
        Program {
            source: print::source(&tree, request.language),
            language: request.language,
            approach: plan.approach,
            basis: plan.basis,
            to: plan.to,
        }
    }
}

/// A large power of ten as a contest writes it.
fn written(number: u64) -> String {
    match number.checked_ilog10() {
        Some(exponent @ 5..) if 10u64.pow(exponent) == number => format!("10^{exponent}"),
        _ => number.to_string(),
    }
}

fn law(request: &ProgramRequest, meter: &mut Meter) -> Result<Option<Found>> {
    let game = &request.game;
    let quantity = if request.sums {
        Quantity::Grundy
    } else {
        Quantity::Outcome
    };
    let mut search = RunningSearch::finding(game, quantity, 1);
    search.run(&mut Builder::new(game, quantity), meter)?;
    let checked_to = search.examined() - 1;
    let found = |claim: &Claim, basis| Found {
        claim: claim.clone(),
        basis,
        checked_to,
    };
    Ok(match search.proved() {
        Some(claim) => Some(found(claim, Basis::Proved)),
        None => search
            .conjecture()
            .map(|claim| found(claim, Basis::Conjectured)),
    })
}

fn clipped(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{} ...", &text[..end]),
        None => text.to_owned(),
    }
}
