//! Formulas that are put together from laws of one heap: one for each slice, or one for each independent number.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::folding::{CLASS_WORK, Folding};
use super::survey::Survey;
use crate::arith::Sieve;
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Quantity};
use crate::law::Period;
use crate::law::guess::wording::branch;
use crate::law::guess::{self, Evidence};
use crate::law::points::oracle::Prediction;
use crate::law::points::{Numbers, Oracle};
use crate::rule::{Binary, Clause, Evaluator, Expr, Function, HEAP_SLOT, Op};
use crate::work::{Meter, Work, allowance};

const MAX_SLICES: usize = 16;

/// A line is followed for this many values, if they can be had.
const WANTED_LENGTH: usize = 4_096;

/// A line that shows a period within this many values is not followed further.
const FIRST_LENGTH: usize = 256;

const MIN_LENGTH: usize = 12;

/// A line of values is stored from 0, so it must start early.
const MAX_START: i64 = 1 << 16;

/// The inputs that differ in one number, and their values so far.
struct Line {
    numbers: Numbers,
    slot: usize,
    from: usize,
    /// Those below `from` are 0.
    values: Vec<u32>,
}

impl Line {
    fn starting_at(numbers: Numbers, slot: usize) -> Option<Self> {
        let from = Some(numbers[slot]).filter(|&from| from <= MAX_START)? as usize;
        Some(Self {
            numbers,
            slot,
            from,
            values: vec![0; from],
        })
    }

    /// It stops early where the inputs end, the rule fails, or the work runs out.
    fn extend(
        &mut self,
        length: usize,
        oracle: &mut Oracle,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<()> {
        let followed = meter.attempt(allowance, |meter| {
            while self.values.len() < self.from + length {
                self.numbers[self.slot] = self.values.len() as i64;
                let Some(value) = oracle.value(&self.numbers, meter)? else {
                    break;
                };
                self.values.push(value);
            }
            Ok(())
        });
        match followed {
            Err(error) if error.kind() != ErrorKind::Input => Err(error),
            Ok(_) | Err(_) => Ok(()),
        }
    }

    fn period(&self, quantity: Quantity) -> Option<Period> {
        let values = &self.values[self.from..];
        let rising = || Period::rising(values).filter(|_| quantity == Quantity::Grundy);
        let period = Period::plain(values).or_else(rising)?;
        Some(Period {
            start: period.start + self.from,
            ..period
        })
    }

    /// The best law of one heap for this line, with `heap` in the place of n.
    fn law(
        &mut self,
        heap: &Expr,
        oracle: &mut Oracle,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<Option<Expr>> {
        let quantity = oracle.quantity();
        self.extend(FIRST_LENGTH, oracle, allowance, meter)?;
        let is_settled =
            |period: Period| period.length > 1 && period.end() - self.from <= FIRST_LENGTH / 8;
        if !self.period(quantity).is_some_and(is_settled) {
            self.extend(WANTED_LENGTH, oracle, allowance, meter)?;
        }
        if self.values.len() < self.from + MIN_LENGTH {
            return Ok(None);
        }
        let evidence = Evidence {
            values: &self.values,
            from: self.from,
            quantity,
            period: self.period(quantity),
        };
        let is_plainly_periodic = evidence
            .period
            .is_some_and(|period| period.end() < evidence.fitted_end());
        let mut formulas =
            Vec::from_iter(guess::repeating(&evidence).filter(|_| is_plainly_periodic));
        if formulas.is_empty() {
            formulas = guess::formulas(&evidence, &stand_in(oracle.game())?, Sieve::none(), meter)?;
        }
        formulas.retain(|formula| !has_loop(formula));
        formulas.sort_by_cached_key(guess::cost);
        for formula in formulas {
            if self.is_fitted_by(&formula, quantity, meter)? {
                return Ok(Some(formula.substituted(HEAP_SLOT, heap)));
            }
        }
        Ok(None)
    }

    fn is_fitted_by(&self, formula: &Expr, quantity: Quantity, meter: &mut Meter) -> Result<bool> {
        let prediction = Prediction::new(formula, quantity);
        let mut evaluator = Evaluator::without_sieve(meter);
        for (heap, &value) in self.values.iter().enumerate().skip(self.from) {
            if !prediction.gives(&[heap as i64], value, &mut evaluator)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The variable of a loop would take the slot of another number of the input.
fn has_loop(formula: &Expr) -> bool {
    matches!(formula.op, Op::Each(_)) || formula.args.iter().any(has_loop)
}

/// A game on one heap that lends the rule's constants to the guesses.
fn stand_in(game: &Game) -> Result<Game> {
    let constants = game.constants();
    let small = constants.iter().filter_map(|constant| constant.small());
    let taken: Vec<i64> = small
        .filter(|&constant| constant > 1)
        .take(MAX_SLICES)
        .chain([1])
        .collect();
    Game::from_rule(&format!("n - k for k in {taken:?}"))
}

/// The lines along one number, where the other numbers are bounded or repeat, so that a few lines tell all.
pub(super) struct Slices {
    heap: Expr,
    slices: Vec<Slice>,
}

struct Slice {
    /// What the other numbers must satisfy.
    condition: Expr,
    line: Line,
}

impl Slices {
    pub(super) fn of(survey: &Survey, meter: &mut Meter) -> Result<Option<Self>> {
        let open = survey.open_slots();
        let longest = (0..survey.axes.len()).max_by_key(|&slot| survey.axes[slot].span());
        let choices = if open.is_empty() {
            Vec::from_iter(longest)
        } else {
            open.clone()
        };
        for slot in choices {
            let others: Vec<usize> = open
                .iter()
                .copied()
                .filter(|&other| other != slot)
                .collect();
            if let Some(folding) = Folding::least(survey, &others, &[], meter)? {
                meter.tick(CLASS_WORK * survey.samples.len() as u64)?;
                if let Some(slices) = Self::along(slot, survey, &folding) {
                    return Ok(Some(slices));
                }
            }
        }
        Ok(None)
    }

    fn along(slot: usize, survey: &Survey, folding: &Folding) -> Option<Self> {
        let mut lines: BTreeMap<u64, Line> = BTreeMap::new();
        for sample in survey.samples {
            let mut others = sample.numbers.clone();
            others[slot] = 0;
            let is_full = lines.len() == MAX_SLICES;
            let line = match lines.entry(folding.class(survey, &others)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(_) if is_full => return None,
                Entry::Vacant(new) => new.insert(Line::starting_at(sample.numbers.clone(), slot)?),
            };
            if sample.numbers[slot] == line.values.len() as i64 {
                line.values.push(sample.value);
            }
        }
        let mut lines: Vec<Line> = lines.into_values().collect();
        lines.sort_by_key(|line| {
            let mut others = line.numbers.clone();
            others.remove(slot);
            others
        });
        let slice = |line: Line| {
            let others = (0..survey.axes.len()).filter(|&other| other != slot);
            let conditions =
                others.map(|other| class_condition(survey, folding, other, line.numbers[other]));
            Slice {
                condition: Expr::all(conditions),
                line,
            }
        };
        Some(Self {
            heap: survey.axes[slot].variable.clone(),
            slices: lines.into_iter().map(slice).collect(),
        })
    }

    pub(super) fn formula(self, oracle: &mut Oracle, meter: &mut Meter) -> Result<Option<Expr>> {
        let allowance = allowance::FOLLOWING_LINES / self.slices.len() as u64;
        let mut formula = None;
        for Slice {
            condition,
            mut line,
        } in self.slices.into_iter().rev()
        {
            let Some(law) = line.law(&self.heap, oracle, allowance, meter)? else {
                return Ok(None);
            };
            formula = Some(match formula {
                Some(later) => branch(oracle.quantity(), condition, law, later),
                None => law,
            });
        }
        Ok(formula)
    }
}

/// That the number in `slot` is of the same class as `number`.
fn class_condition(survey: &Survey, folding: &Folding, slot: usize, number: i64) -> Expr {
    let axis = &survey.axes[slot];
    let variable = || axis.variable.clone();
    let repeats_from = axis.least + folding.margin;
    if !axis.is_open || number < repeats_from {
        return variable().binary(Binary::Eq, number);
    }
    let is_past_margin = (folding.margin > 0).then(|| variable().binary(Binary::Ge, repeats_from));
    let period = folding.period;
    let has_residue =
        (period > 1).then(|| (variable() % period).binary(Binary::Eq, number % period));
    Expr::all(is_past_margin.into_iter().chain(has_residue))
}

/// If each move concerns just one number, the game is a sum, and its Grundy value is the xor of those of its numbers.
pub(super) fn sum_of_heaps(survey: &Survey, meter: &mut Meter) -> Result<Option<Expr>> {
    let Survey { game, quantity, .. } = *survey;
    let rule = &game.rule;
    let arity = rule.arity();
    let moving = rule.moving_slots();
    let is_on_one_number = |clause: &Clause| {
        (0..arity)
            .filter(|&slot| clause.involves(slot, arity))
            .count()
            == 1
    };
    if game.is_misere() || moving.len() < 2 || !rule.clauses.iter().all(is_on_one_number) {
        return Ok(None);
    }
    let allowance = allowance::FOLLOWING_LINES / moving.len() as u64;
    let starts = game.starting_numbers();
    // The rule may fail below the inputs, as `divisors(0)` does.
    let least = |start: &Expr| match &start.op {
        Op::Var(variable) => survey.axes[variable.slot].least,
        _ => 0,
    };
    let corner: Numbers = starts.iter().map(least).collect();
    let mut laws = Vec::new();
    for slot in moving {
        let clauses = rule
            .clauses
            .iter()
            .filter(|clause| clause.involves(slot, arity));
        let part = game.with_rule(rule.with_clauses(clauses.cloned().collect()));
        let mut oracle = Oracle::new(&part, Quantity::Grundy);
        let Some(mut line) = Line::starting_at(corner.clone(), slot) else {
            return Ok(None);
        };
        let Some(law) = line.law(&starts[slot], &mut oracle, allowance, meter)? else {
            return Ok(None);
        };
        laws.push(law);
    }
    Ok(Some(match (quantity, laws.as_slice()) {
        (Quantity::Outcome, [first, second]) => first.clone().binary(Binary::Ne, second.clone()),
        (Quantity::Outcome, _) => Expr::fold(Function::Xor, laws).binary(Binary::Ne, 0),
        _ => Expr::fold(Function::Xor, laws),
    }))
}
