//! The variables of one part of a proof, with actual numbers for them. The numbers show which statements
//! are worth putting to the checker, and the checker has the last word.

use std::collections::BTreeSet;
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::arith::Int;
use crate::check::{Facts, follows, follows_plainly};
use crate::error::Result;
use crate::rule::{Binary, Evaluator, Expr, Variable};
use crate::work::Meter;

/// A clause with more loops is left to the machine. They have the slots after those of the position.
pub(super) const MAX_LOOPS: usize = 3;

/// So is a clause whose loops and position have more variables than this between them.
pub(super) const MAX_VARIABLES: usize = 8;

/// The slot of the Grundy value that a move must reach.
pub(super) const TARGET_SLOT: usize = MAX_VARIABLES;

/// The slot of n divided by a divisor.
pub(super) const COFACTOR_SLOT: usize = MAX_VARIABLES + 1;

pub(super) const SLOTS: usize = MAX_VARIABLES + 2;

/// The work of giving an expression's variables their values.
const WORK_PER_SAMPLE: u64 = 60;

/// A value for each slot.
pub(super) type Sample = [Int; SLOTS];

/// A variable that stands for an expression in the others.
#[derive(Clone)]
pub(super) struct Definition {
    pub(super) variable: Variable,
    pub(super) value: Expr,
}

impl Definition {
    /// Whether it picks a move, and is not just a name for the cofactor.
    fn is_choice(&self) -> bool {
        self.variable.slot != COFACTOR_SLOT
    }

    pub(super) fn equation(&self) -> Expr {
        self.variable.expr().binary(Binary::Eq, self.value.clone())
    }
}

/// What a step may use besides its premises. A reader must be told of each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grounds {
    /// The values that were chosen for the variables of a move.
    pub(super) choices: bool,
    /// Facts about numbers, beyond arithmetic.
    pub(super) facts: bool,
}

pub(super) struct Stage {
    definitions: Vec<Definition>,
    /// What holds throughout and goes without saying, such as that n is positive.
    background: Vec<Expr>,
    samples: Vec<Sample>,
    /// By its text, the samples in which a statement holds.
    truths: FxHashMap<String, Rc<FixedBitSet>>,
    /// By its text, what the checker said of an implication.
    verdicts: FxHashMap<String, Option<Facts>>,
}

impl Stage {
    /// It keeps the samples in which the background holds and the definitions have a value.
    pub(super) fn new(
        samples: Vec<Sample>,
        definitions: Vec<Definition>,
        background: Vec<Expr>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut evaluator = Evaluator::without_sieve(meter);
        let whole_background = Expr::all(background.clone());
        let mut kept = Vec::new();
        'samples: for mut sample in samples {
            for definition in &definitions {
                let Some(value) = value_in(&sample, &definition.value, &mut evaluator)? else {
                    continue 'samples;
                };
                sample[definition.variable.slot] = value;
            }
            if holds_in(&sample, &whole_background, &mut evaluator)? {
                kept.push(sample);
            }
        }
        Ok(Self {
            definitions,
            background,
            samples: kept,
            truths: FxHashMap::default(),
            verdicts: FxHashMap::default(),
        })
    }

    pub(super) fn truth(&mut self, statement: &Expr, meter: &mut Meter) -> Result<Rc<FixedBitSet>> {
        let text = statement.to_string();
        if let Some(known) = self.truths.get(&text) {
            return Ok(known.clone());
        }
        let mut evaluator = Evaluator::without_sieve(meter);
        let mut truth = FixedBitSet::with_capacity(self.samples.len());
        for (place, sample) in self.samples.iter().enumerate() {
            truth.set(place, holds_in(sample, statement, &mut evaluator)?);
        }
        let truth = Rc::new(truth);
        self.truths.insert(text, truth.clone());
        Ok(truth)
    }

    /// The samples in which all the statements hold.
    pub(super) fn within(&mut self, statements: &[Expr], meter: &mut Meter) -> Result<FixedBitSet> {
        let mut within = FixedBitSet::with_capacity(self.samples.len());
        within.insert_range(..);
        for statement in statements {
            within.intersect_with(&*self.truth(statement, meter)?);
        }
        Ok(within)
    }

    /// Whether the statement holds in all these samples. One that does not is soon found out, and is not kept.
    pub(super) fn always(
        &self,
        statement: &Expr,
        within: &FixedBitSet,
        meter: &mut Meter,
    ) -> Result<bool> {
        let mut evaluator = Evaluator::without_sieve(meter);
        for place in within.ones() {
            if !holds_in(&self.samples[place], statement, &mut evaluator)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The values that an expression takes in these samples, up to the first `most` different ones.
    pub(super) fn values(
        &self,
        expr: &Expr,
        within: &FixedBitSet,
        most: usize,
        meter: &mut Meter,
    ) -> Result<BTreeSet<Int>> {
        let mut evaluator = Evaluator::without_sieve(meter);
        let mut values = BTreeSet::new();
        for place in within.ones() {
            values.extend(value_in(&self.samples[place], expr, &mut evaluator)?);
            if values.len() == most {
                break;
            }
        }
        Ok(values)
    }

    /// The facts with which the checker shows the conclusion from the premises, if it does.
    pub(super) fn follows(
        &mut self,
        premises: &[Expr],
        conclusion: &Expr,
        meter: &mut Meter,
    ) -> Result<Option<Facts>> {
        self.ask(
            Grounds {
                choices: true,
                facts: true,
            },
            premises,
            conclusion,
            meter,
        )
    }

    /// As [`Self::follows`], on no more than these grounds.
    pub(super) fn ask(
        &mut self,
        grounds: Grounds,
        premises: &[Expr],
        conclusion: &Expr,
        meter: &mut Meter,
    ) -> Result<Option<Facts>> {
        let text = format!(
            "{grounds:?}: {} => {conclusion}",
            Expr::all(premises.iter().cloned())
        );
        if let Some(known) = self.verdicts.get(&text) {
            return Ok(known.clone());
        }
        let is_used = |definition: &&Definition| grounds.choices || !definition.is_choice();
        let definitions: Vec<&Definition> = self.definitions.iter().filter(is_used).collect();
        // An equation has a value only if its definition does, so the checker may assume that too.
        let equations: Vec<Expr> = definitions
            .iter()
            .map(|definition| definition.equation())
            .collect();
        let assumptions = self.background.iter().chain(&equations).chain(premises);
        let assumptions = assumptions
            .map(|assumption| expanded(assumption, &definitions))
            .collect();
        let conclusion = expanded(conclusion, &definitions);
        let verdict = if grounds.facts {
            follows(SLOTS, assumptions, conclusion, meter)?
        } else {
            follows_plainly(SLOTS, assumptions, conclusion, meter)?.then(Facts::new)
        };
        self.verdicts.insert(text, verdict.clone());
        Ok(verdict)
    }

    pub(super) fn goes_without_saying(&self, statement: &Expr) -> bool {
        self.background.contains(statement)
            || self.choices().any(|choice| choice.equation() == *statement)
    }

    /// The variables whose values the argument has chosen.
    pub(super) fn choices(&self) -> impl Iterator<Item = &Definition> {
        self.definitions
            .iter()
            .filter(|definition| definition.is_choice())
    }

    pub(super) fn expanded(&self, expr: &Expr) -> Expr {
        expanded(expr, &self.definitions.iter().collect::<Vec<_>>())
    }
}

/// The checker relates terms by their form, so it sees the values in the place of the names.
fn expanded(expr: &Expr, definitions: &[&Definition]) -> Expr {
    let expand = |expr: Expr, definition: &&Definition| {
        expr.substituted(definition.variable.slot, &definition.value)
    };
    definitions.iter().rev().fold(expr.clone(), expand)
}

fn value_in(sample: &Sample, expr: &Expr, evaluator: &mut Evaluator) -> Result<Option<Int>> {
    evaluator.calc.tick(WORK_PER_SAMPLE)?;
    for slot in expr.slots() {
        evaluator.set(slot, sample[slot].clone());
    }
    match evaluator.number(expr) {
        Err(error) if error.is_interruption() => Err(error),
        value => Ok(value.ok()),
    }
}

pub(super) fn holds_in(
    sample: &Sample,
    statement: &Expr,
    evaluator: &mut Evaluator,
) -> Result<bool> {
    Ok(value_in(sample, statement, evaluator)?.is_some_and(|value| !value.is_zero()))
}
