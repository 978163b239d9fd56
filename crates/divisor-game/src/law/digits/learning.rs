//! Learns automata from the first of the examples, and keeps the smallest that also fits the rest.

use std::collections::BTreeSet;

use super::examples::Examples;
use super::merging::PrefixTree;
use super::moore::Moore;
use crate::error::Result;
use crate::law::points::Sample;
use crate::rule::Expr;
use crate::work::{Meter, allowance};

/// More samples than this would only slow the learning.
const MAX_LEARNT: usize = 1 << 15;

/// The most states that are learnt, and that a machine may have once it is reversed.
const MAX_STATES: usize = 96;
const MAX_REVERSED_STATES: usize = 200;

/// Three numbers can be read in base 3, and five in base 2.
const MAX_SYMBOLS: usize = 32;

/// A machine with fewer samples than this for each step has memorised them.
const MIN_SAMPLES_PER_STEP: usize = 3;

/// The value must change this often among the samples that were not learnt from, or fitting them would prove little.
const MIN_SURPRISES: usize = 4;

/// The work of finding one digit.
const DIGIT_COST: u64 = 3;

/// Each order needs few states for some things, and many for others. A carry is simple from the last digit, and a
/// remainder from the first.
#[derive(Clone, Copy)]
enum Order {
    LastDigitFirst,
    FirstDigitFirst,
}

/// One way to read the samples as words.
struct Reading<'r> {
    base: usize,
    order: Order,
    /// What is taken from each number before it is read.
    origin: &'r [i64],
}

/// The base is the first in which an automaton is found.
pub(super) fn formula(
    examples: &Examples,
    bases: &[usize],
    meter: &mut Meter,
) -> Result<Option<Expr>> {
    let end = meter.spent() + allowance::LAWS_IN_THE_DIGITS;
    let count = examples.samples.len();
    let shares = BTreeSet::from([count / 4, count * 3 / 4].map(|share| share.min(MAX_LEARNT)));
    for share in shares {
        let (learnt, unseen) = examples.samples.split_at(share);
        meter.tick(2 * count as u64)?;
        if !is_fair_test(learnt, unseen) {
            continue;
        }
        for &base in bases {
            let mut found = Vec::new();
            for origin in origins(examples) {
                for order in [Order::LastDigitFirst, Order::FirstDigitFirst] {
                    if meter.spent() >= end {
                        break;
                    }
                    let reading = Reading {
                        base,
                        order,
                        origin: &origin,
                    };
                    let formula = meter.attempt(allowance::LEARNING_ONE_AUTOMATON, |meter| {
                        reading.formula(examples, learnt, meter)
                    })?;
                    found.extend(formula.flatten());
                }
            }
            if let Some(smallest) = found.into_iter().min_by_key(Expr::size) {
                return Ok(Some(smallest));
            }
        }
    }
    Ok(None)
}

/// Whether the unseen samples have variety, but no value that is too large to have been learnt.
fn is_fair_test(learnt: &[Sample], unseen: &[Sample]) -> bool {
    let largest = |samples: &[Sample]| samples.iter().map(|sample| sample.value).max();
    let surprises = unseen
        .windows(2)
        .filter(|pair| pair[0].value != pair[1].value);
    surprises.count() >= MIN_SURPRISES && largest(unseen) <= largest(learnt)
}

/// Numbers are read as they are, and counted from 1 if that is where they start.
fn origins(examples: &Examples) -> BTreeSet<Vec<i64>> {
    let arity = examples.variables.len();
    let starts_at_one = |slot: usize| {
        let numbers = examples.samples.iter().map(|sample| sample.numbers[slot]);
        i64::from(numbers.min() == Some(1))
    };
    BTreeSet::from([vec![0; arity], (0..arity).map(starts_at_one).collect()])
}

impl Reading<'_> {
    fn formula(
        &self,
        examples: &Examples,
        learnt: &[Sample],
        meter: &mut Meter,
    ) -> Result<Option<Expr>> {
        let Some(machine) = self.machine(learnt, meter)? else {
            return Ok(None);
        };
        if machine
            .values
            .iter()
            .all(|&value| value == machine.values[0])
        {
            return Ok(None);
        }
        let variables = examples.variables.iter().zip(self.origin);
        let numbers = variables.map(|(variable, origin)| variable.clone().plus(-origin));
        let formula = machine.formula(numbers.collect(), self.base, examples.quantity);
        Ok(examples.fit(&formula, meter)?.then_some(formula))
    }

    /// A machine that reads the last digit first, whichever order it was learnt in.
    fn machine(&self, learnt: &[Sample], meter: &mut Meter) -> Result<Option<Moore>> {
        let symbols = self.base.pow(self.origin.len() as u32);
        if symbols > MAX_SYMBOLS {
            return Ok(None);
        }
        let tree = self.tree(learnt, symbols, meter)?;
        let most = MAX_STATES.min(learnt.len() / (MIN_SAMPLES_PER_STEP * symbols));
        match (tree.merged(most, meter)?, self.order) {
            (Some(machine), Order::FirstDigitFirst) => machine.reversed(MAX_REVERSED_STATES, meter),
            (machine, _) => Ok(machine),
        }
    }

    fn tree(&self, learnt: &[Sample], symbols: usize, meter: &mut Meter) -> Result<PrefixTree> {
        let numbers = learnt.iter().flat_map(|sample| &sample.numbers);
        let largest = numbers.copied().max().unwrap_or(0).max(1);
        let longest = largest.ilog(self.base as i64) as usize + 1;
        let mut tree = PrefixTree::new(symbols, meter);
        if let Order::FirstDigitFirst = self.order {
            tree.ignore_first_zeros();
        }
        let mut word = Vec::new();
        for sample in learnt {
            meter.tick(DIGIT_COST * (longest * self.origin.len()) as u64)?;
            self.spell(sample, &mut word);
            let length = word.len();
            match self.order {
                // Zeros before a number change nothing, which the tree learns from the padded words.
                Order::LastDigitFirst => word.resize(longest, 0),
                Order::FirstDigitFirst => word.reverse(),
            }
            tree.add(&word, length, sample.value, meter)?;
        }
        Ok(tree)
    }

    /// Writes the symbols of a sample, the last digits first.
    fn spell(&self, sample: &Sample, word: &mut Vec<usize>) {
        word.clear();
        let base = self.base as u64;
        let mut weight = 1;
        for (number, origin) in sample.numbers.iter().zip(self.origin) {
            let mut unread = number.abs_diff(*origin);
            let mut place = 0;
            while unread > 0 {
                if place == word.len() {
                    word.push(0);
                }
                word[place] += weight * (unread % base) as usize;
                unread /= base;
                place += 1;
            }
            weight *= self.base;
        }
    }
}
