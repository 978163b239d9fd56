//! The method itself, on a table that grows in stages: guess, confirm, try to prove, and look further.

use super::guess::{self, Evidence};
use super::model;
use super::report::{Law, Periodicity};
use crate::arith::{Int, Number};
use crate::check::Claim;
use crate::error::{Error, Result, optional};
use crate::game::{Basis, Game, Quantity};
use crate::law::Period;
use crate::law::prove::{self, Certificate, Proof};
use crate::rule::Expr;
use crate::table::Builder;
use crate::work::{Meter, Work, allowance};

/// Most provable laws show in this many heaps, so they cost milliseconds.
const FIRST_STAGE: usize = 1000;

const LAST_STAGE: usize = 10_000_000;

/// Guessing copies the values, so it looks at no more heaps than this.
const MOST_GUESSED: usize = 1 << 25;

/// A longer conjecture says little more than the table does.
pub(super) const LONGEST_CONJECTURE: usize = 400;

/// A period that has come round this often is worth reporting however long its formula.
const CONVINCING_ROUNDS: usize = 16;

/// How many formulas are kept, and tried for a proof.
const MOST_CANDIDATES: usize = 3;

/// In a longer table only the shortest formula is confirmed; the others wait until it fails.
const ALL_CONFIRMED_TO: usize = 20_000;

pub(crate) struct Inquiry {
    game: Game,
    quantity: Quantity,
    pub(super) from: usize,
    /// Whether formulas are guessed, or one was given.
    guesses: bool,
    /// Those that fit so far, shortest first.
    candidates: Vec<Candidate>,
    proof: Option<Proof>,
    /// Of this inquiry's own quantity.
    period: Option<Period>,
    /// The heaps below this have been looked at.
    examined: usize,
    /// The last heap that may be looked at.
    bound: usize,
    finished: bool,
    induction_work: Work,
    /// Where the latest formula to be dropped failed.
    pub(super) counterexample: Option<usize>,
}

struct Candidate {
    claim: Claim,
    length: usize,
    is_short: bool,
    /// It fits the heaps below this.
    confirmed: usize,
    induction_tried: bool,
}

impl Inquiry {
    pub(crate) fn new(game: &Game, quantity: Quantity, from: usize, formula: Option<Expr>) -> Self {
        let mut inquiry = Self {
            game: game.clone(),
            quantity,
            from,
            guesses: formula.is_none(),
            candidates: Vec::new(),
            proof: None,
            period: None,
            examined: 0,
            bound: LAST_STAGE,
            finished: false,
            induction_work: Work::NONE,
            counterexample: None,
        };
        inquiry
            .candidates
            .extend(formula.map(|formula| inquiry.candidate(formula)));
        inquiry
    }

    fn candidate(&self, formula: Expr) -> Candidate {
        Candidate {
            length: guess::length(&formula),
            is_short: formula.to_string().len() <= LONGEST_CONJECTURE,
            claim: Claim {
                formula,
                quantity: self.quantity,
                from: self.from,
            },
            confirmed: self.from,
            induction_tried: false,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.finished
    }

    /// The law, once it is proved or the search is over.
    pub(crate) fn best(&self) -> Option<(&Claim, Option<&Proof>)> {
        let convincing =
            |period: Period| period.end().saturating_mul(CONVINCING_ROUNDS) <= self.examined;
        let best = self.candidates.first().filter(|_| self.finished)?;
        let offered = self.proof.is_some() || !self.guesses || best.is_short;
        (offered || self.period.is_some_and(convincing))
            .then_some((&best.claim, self.proof.as_ref()))
    }

    /// Runs to the end: the heap `to`, or else the default bound.
    pub(super) fn complete(
        &mut self,
        table: &mut Builder,
        to: Option<usize>,
        meter: &mut Meter,
    ) -> Result<()> {
        let Some(to) = to else {
            table.extend(self.from, meter)?;
            while !self.finished {
                self.step(table, usize::MAX, meter)?;
            }
            return table
                .failure()
                .filter(|_| self.counterexample.is_none() || self.guesses)
                .cloned()
                .map_or(Ok(()), Err);
        };
        self.bound = to;
        while self.examined <= to && !self.is_refuted() {
            let last = self.next_stage().min(to);
            let grown = table.extend(last, meter);
            self.examine(last, table, meter)?;
            if !self.is_refuted() {
                grown?;
            }
        }
        self.finished = true;
        Ok(())
    }

    /// Goes one stage further, but to no heap above `ceiling`. A table that cannot grow ends the inquiry.
    pub(crate) fn step(
        &mut self,
        table: &mut Builder,
        ceiling: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let (last, allowed) = (
            self.next_stage().min(ceiling),
            allowance::LAW_TABLE - table.work(),
        );
        let grown = optional(meter.within(allowed, |meter| table.extend(last, meter)))?.is_some();
        self.examine(last, table, meter)?;
        self.finished = !grown
            || last - self.from >= LAST_STAGE - 1
            || self.proof.is_some()
            || self.is_refuted();
        Ok(())
    }

    fn is_refuted(&self) -> bool {
        !self.guesses && self.candidates.is_empty()
    }

    pub(crate) fn next_stage(&self) -> usize {
        let offset = self.from / FIRST_STAGE * FIRST_STAGE;
        let mut stages = std::iter::successors(Some(FIRST_STAGE), |stage| stage.checked_mul(10));
        stages
            .find(|stage| stage + offset >= self.examined)
            .map_or(usize::MAX, |stage| stage + offset)
    }

    /// Looks at no heap above `last`, even where the table has more: the cheap stages always come first.
    fn examine(&mut self, last: usize, table: &mut Builder, meter: &mut Meter) -> Result<()> {
        let end = table.values().end().min(last.saturating_add(1));
        if end <= self.examined.max(self.from) {
            return Ok(());
        }
        let known = self.candidates.len();
        self.confirm(end, table, meter)?;
        if self.proof.is_none() && !self.is_refuted() {
            self.look_further(end, known, table, meter)?;
        }
        if self.proof.is_some() && self.candidates.is_empty() {
            return Err(Error::input(
                "a proved law disagrees with the table; please report this defect, with the rule",
            ));
        }
        self.examined = end;
        Ok(())
    }

    /// Guesses anew if fewer than the `known` formulas are left, or no short one; then tries for a proof.
    fn look_further(
        &mut self,
        end: usize,
        known: usize,
        table: &mut Builder,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.report("looking for a law", 0, None);
        let looked_at = end
            .min(MOST_GUESSED)
            .min(usize::try_from(meter.budget().memory() / 16).unwrap_or(end));
        meter.tick(10 * looked_at as u64)?;
        let mut values = Vec::new();
        table.values().copy(0..looked_at, &mut values);
        let stored = Period::plain(&values);
        values
            .iter_mut()
            .for_each(|value| *value = self.quantity.narrowed(*value));
        self.period = if table.quantity() == self.quantity {
            stored
        } else {
            Period::plain(&values)
        };
        if self.period.is_none() && self.quantity == Quantity::Grundy {
            self.period = Period::rising(&values);
        }
        let settled = self.candidates.len() == known
            && self.candidates.first().is_some_and(|best| best.is_short);
        if self.guesses && self.from < looked_at && !settled {
            self.guess(&values, table, meter)?;
            self.confirm(end, table, meter)?;
        }
        self.prove(stored, table, meter)?;
        if self.proof.is_none() && self.examined == 0 {
            self.prove_by_model(table, meter)?;
        }
        self.confirm(end, table, meter)
    }

    /// Drops the formulas that do not fit the heaps below `end`.
    fn confirm(&mut self, end: usize, table: &mut Builder, meter: &mut Meter) -> Result<()> {
        let (wanted, mut index) = (
            if end - self.from <= ALL_CONFIRMED_TO {
                MOST_CANDIDATES
            } else {
                1
            },
            0,
        );
        while let Some(candidate) = self.candidates.get_mut(index).filter(|_| index < wanted) {
            if candidate.claim.formula.uses_primes() {
                table.prepare_primes(end + 1, meter)?;
            }
            let (heaps, guesses) = (candidate.confirmed..end, self.guesses);
            let effort = if guesses {
                allowance::CONFIRMING_ONE_HEAP * (heaps.len() as u64 + 10_000)
            } else {
                Work::UNLIMITED
            };
            match optional(meter.within(effort, |meter| {
                candidate.claim.first_failure(heaps, table, meter)
            }))? {
                Some(None) => {
                    candidate.confirmed = end;
                    index += 1;
                }
                failure => {
                    self.counterexample = failure.flatten();
                    self.candidates.remove(index);
                }
            }
        }
        self.candidates.truncate(MOST_CANDIDATES);
        Ok(())
    }

    fn guess(&mut self, values: &[u32], table: &Builder, meter: &mut Meter) -> Result<()> {
        let evidence = Evidence {
            values,
            from: self.from,
            quantity: self.quantity,
            period: self.period,
        };
        let formulas = guess::formulas(&evidence, &self.game, table.sieve(), meter)?;
        for formula in formulas {
            if self
                .candidates
                .iter()
                .all(|known| known.claim.formula != formula)
            {
                self.candidates.push(self.candidate(formula));
            }
        }
        self.candidates.sort_by_key(|candidate| candidate.length);
        Ok(())
    }

    fn prove(&mut self, stored: Option<Period>, table: &Builder, meter: &mut Meter) -> Result<()> {
        for index in 0..self.candidates.len() {
            let candidate = &mut self.candidates[index];
            if let Some(period) = stored {
                self.proof = prove::by_period(&self.game, &candidate.claim, period, table, meter)?;
            }
            if self.proof.is_none()
                && !candidate.induction_tried
                && self.induction_work < allowance::LAW_INDUCTIONS
            {
                let before = meter.spent();
                self.proof = prove::by_induction(&self.game, &candidate.claim, table, meter)?;
                self.induction_work += meter.spent() - before;
                candidate.induction_tried = true;
            }
            if self.proof.is_some() {
                self.candidates = vec![self.candidates.swap_remove(index)];
                break;
            }
        }
        Ok(())
    }

    /// Where the table could show a period as long as the rule's constants, it is left to: that gives the least one.
    fn prove_by_model(&mut self, table: &Builder, meter: &mut Meter) -> Result<()> {
        let sizes = model::sizes(&self.game);
        if sizes.iter().fold(Int::ZERO, |total, size| &total + size) <= Int::from(self.bound / 2) {
            return Ok(());
        }
        let proposed = meter.within(allowance::LAW_MODELS, |meter| {
            model::proposal(&self.game, &sizes, self.quantity, self.from, meter)
        });
        let Some((formula, certificate)) = optional(proposed)?.flatten() else {
            return Ok(());
        };
        let given = self.candidates.first().filter(|_| !self.guesses);
        let candidate = self.candidate(given.map_or(formula, |given| given.claim.formula.clone()));
        self.proof = prove::first_verified(
            &self.game,
            &candidate.claim,
            vec![certificate],
            table,
            meter,
        )?;
        if self.proof.is_some() {
            self.candidates = vec![candidate];
        }
        Ok(())
    }

    pub(crate) fn law(&self, meter: &mut Meter) -> Result<Option<Law>> {
        let Some((claim, proof)) = self.best() else {
            return Ok(None);
        };
        let mut periodicity = None;
        if let Some(Period {
            start,
            length,
            saltus,
        }) = self.period
        {
            // Where the certificate shows that the values repeat, the table shows their least period.
            let certified = proof.is_some_and(|proof| {
                matches!(proof.certificate, Certificate::Period { period, .. } if period % length == 0 && saltus == 0)
            });
            let base = start.max(self.from);
            if certified || prove::repeats(claim, base, length, saltus, meter)? {
                periodicity = Some(Periodicity {
                    period: length as u64,
                    preperiod: start as u64,
                    saltus,
                });
            }
        }
        let constants = self
            .game
            .rule
            .expressions()
            .chain([&claim.formula])
            .map(Expr::largest_constant);
        let beyond = constants
            .max()
            .filter(|largest| proof.is_none() && *largest >= Int::from(self.examined));
        Ok(Some(Law {
            formula: claim.formula.to_string(),
            basis: if proof.is_some() {
                Basis::Proved
            } else {
                Basis::Conjectured
            },
            checked_to: self.examined as u64 - 1,
            proof: proof.map(|proof| proof.argument.clone()),
            periodicity,
            constant_beyond: beyond.as_ref().map(Number::from_int),
        }))
    }
}
