//! The terms that short formulas are made of, built layer by layer. Of terms with equal values, the cheapest is kept.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::survey::Survey;
use super::term::{Join, Map, Term, VARIABLE_COST};
use super::training::Training;
use super::{division, nim_sum};
use crate::error::Result;
use crate::rule::{Binary, Evaluator, Expr, MachineFormula, Op};
use crate::work::Meter;

/// The work on one term at one sample, with its hash.
const VALUE_WORK: u64 = 5;

/// The work on the expression of one term.
const TERM_WORK: u64 = 600;

/// Each of these is the most terms that a layer takes from the one before, cheapest first.
pub(super) const MAX_PLAIN: usize = 90;
pub(super) const MAX_SHIFTED: usize = 30;
const MAX_FROM_RULE: usize = 12;
const MAX_COUNTS: usize = 10;

/// The most nodes in a term that is taken from the rule.
const MAX_RULE_TERM_SIZE: u32 = 9;

/// A greater constant of the rule is not tried as a factor.
const MAX_FACTOR: i64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    /// Sums, minima, bit operations and division by constants, all of which automata can compute.
    Linear,
    /// Also products, division by terms, and functions of the digits.
    Wide,
}

/// The terms, cheapest first. `periods` are those that the values seem to have.
pub(super) fn terms(
    survey: &Survey,
    training: &Training,
    periods: &[i64],
    breadth: Breadth,
    meter: &mut Meter,
) -> Result<Vec<Term>> {
    let variable = |slot: usize| {
        let numbers = training
            .samples
            .iter()
            .map(|sample| sample.numbers[slot] as i32);
        Term {
            expr: survey.axes[slot].variable.clone(),
            cost: VARIABLE_COST,
            values: numbers.collect(),
        }
    };
    let variables: Vec<Term> = (0..survey.axes.len()).map(variable).collect();
    let from_rule = terms_of_rule(survey, training, breadth, meter)?;
    let mut bank = Bank {
        terms: Vec::new(),
        places: FxHashMap::default(),
        meter,
    };
    let mut plain = linear(&variables, &survey.constants);
    // What is left to a goal is written `goal - score`, and not as its negative.
    for term in &mut plain {
        if let (Op::Binary(Binary::Sub), [_, taken]) = term.expr.parts() {
            let is_goal = |slot: usize| survey.axes[slot].is_parameter;
            term.cost += usize::from(taken.slots().all(is_goal) && !term.expr.slots().all(is_goal));
        }
    }
    plain.extend(from_rule);
    if breadth == Breadth::Wide {
        plain.extend(products(&variables));
    }
    let plain = cheapest(bank.add(plain)?, MAX_PLAIN);
    let shifts = plain
        .iter()
        .take(MAX_SHIFTED)
        .flat_map(|term| [term.plus(-1), term.plus(1)]);
    let mut dividends: Vec<Term> = shifts.flatten().collect();
    bank.add(dividends.clone())?;
    dividends.extend(plain.iter().cloned());
    dividends.sort_by_key(|term| term.cost);

    let mut moduli: Vec<i64> = vec![2, 3, 4];
    moduli.extend(
        survey
            .constants
            .iter()
            .flat_map(|&constant| [constant, constant + 1]),
    );
    moduli.extend(periods.iter().filter(|&&period| period > 1));
    moduli.sort_unstable();
    moduli.dedup();
    bank.add(by_constants(&dividends, Join::Remainder, &moduli))?;
    let small = &moduli[..moduli.len().min(4)];
    let quotients = bank.add(by_constants(
        &dividends[..dividends.len().min(MAX_SHIFTED)],
        Join::Quotient,
        small,
    ))?;
    bank.add(by_constants(&quotients, Join::Remainder, &[2]))?;
    let own_residues = by_constants(&variables, Join::Remainder, &moduli);
    bank.add(by_constants(&own_residues, Join::Quotient, small))?;

    let steps = by_constants(&variables, Join::Quotient, &survey.constants);
    bank.count_moves(&variables, steps)?;

    let mut heaps: Vec<Term> = dividends
        .iter()
        .filter(|term| term.least() == 0 || (term.least() > 0 && term.expr.slots().count() == 1))
        .cloned()
        .collect();
    heaps.extend(own_residues);
    heaps.extend(by_constants(&variables, Join::Quotient, small));
    let sums = nim_sum::terms(heaps, training, survey.quantity, bank.meter)?;
    bank.add(sums)?;
    let bitwise = bank.add(bitwise(&variables))?;

    if breadth == Breadth::Wide {
        let arguments = dividends.iter().take(MAX_SHIFTED).chain(&bitwise);
        let functions = bank.add(functions(arguments, &variables))?;
        bank.add(by_constants(&functions, Join::Remainder, &[2]))?;
        let heaps = division::add_all(&mut bank, survey, &dividends, &variables)?;
        let sums = nim_sum::terms(
            [heaps, variables.clone()].concat(),
            training,
            survey.quantity,
            bank.meter,
        )?;
        bank.add(sums)?;
        let (fixed, moving): (Vec<&Term>, Vec<&Term>) =
            variables.iter().partition(|term| is_fixed(survey, term));
        let steps = moving.iter().flat_map(|heap| {
            fixed
                .iter()
                .filter_map(|step| heap.join(Join::Quotient, step))
        });
        bank.count_moves(&variables, steps.collect())?;
    }
    bank.terms.sort_by_key(|term| term.cost);
    Ok(bank.terms)
}

pub(super) struct Bank<'m> {
    terms: Vec<Term>,
    /// The place of each term, by a hash of its values.
    places: FxHashMap<u64, usize>,
    meter: &'m mut Meter,
}

impl Bank<'_> {
    /// Returns those terms that were new, or cheaper than their equals.
    pub(super) fn add(&mut self, mut terms: Vec<Term>) -> Result<Vec<Term>> {
        terms.sort_by_key(|term| term.cost);
        let mut added = Vec::new();
        for term in terms {
            self.meter
                .tick(TERM_WORK + VALUE_WORK * term.values.len() as u64)?;
            let hash = FxBuildHasher.hash_one(&term.values);
            let place = *self.places.entry(hash).or_insert(self.terms.len());
            match self.terms.get_mut(place) {
                None => self.terms.push(term.clone()),
                Some(known) if known.cost > term.cost => *known = term.clone(),
                Some(_) => continue,
            }
            added.push(term);
        }
        Ok(added)
    }

    /// Adds the lengths of games in which every move takes a fixed step from one number or from both, and their parities.
    fn count_moves(&mut self, variables: &[Term], steps: Vec<Term>) -> Result<()> {
        let counts = cheapest([variables, &steps].concat(), MAX_COUNTS);
        let lengths = self.add(pairwise(&counts, &[Join::Min, Join::Add]))?;
        self.add(by_constants(&lengths, Join::Remainder, &[2]))?;
        Ok(())
    }
}

pub(super) fn is_fixed(survey: &Survey, term: &Term) -> bool {
    term.expr.slots().all(|slot| survey.axes[slot].is_parameter)
}

pub(super) fn cheapest(mut terms: Vec<Term>, count: usize) -> Vec<Term> {
    terms.sort_by_key(|term| term.cost);
    terms.truncate(count);
    terms
}

pub(super) fn by_constants(terms: &[Term], join: Join, constants: &[i64]) -> Vec<Term> {
    let mut joined = Vec::new();
    for term in terms {
        joined.extend(
            constants
                .iter()
                .filter_map(|&constant| term.join_constant(join, constant)),
        );
    }
    joined
}

/// Each join of each term with each later one.
pub(super) fn pairwise(terms: &[Term], joins: &[Join]) -> Vec<Term> {
    let mut joined = Vec::new();
    for (place, first) in terms.iter().enumerate() {
        for second in &terms[place + 1..] {
            joined.extend(joins.iter().filter_map(|&join| first.join(join, second)));
        }
    }
    joined
}

/// The join of all the terms. A reader takes it in as one thing, so it costs little more than that of two.
fn of_all(terms: &[Term], join: Join) -> Option<Term> {
    let [first, second, others @ ..] = terms else {
        return None;
    };
    let pair = first.join(join, second)?;
    let cost = pair.cost + 1;
    let whole = others
        .iter()
        .try_fold(pair, |whole, term| whole.join(join, term))?;
    Some(Term { cost, ..whole })
}

fn linear(variables: &[Term], constants: &[i64]) -> Vec<Term> {
    let symmetric = [Join::Add, Join::Min, Join::Max];
    let mut terms = variables.to_vec();
    terms.extend(pairwise(variables, &symmetric));
    terms.extend(symmetric.iter().filter_map(|&join| of_all(variables, join)));
    let differences = pairwise(variables, &[Join::Subtract]);
    terms.extend(
        differences
            .iter()
            .filter_map(|difference| difference.map(Map::Abs)),
    );
    terms.extend(differences);
    let reversed: Vec<Term> = variables.iter().rev().cloned().collect();
    terms.extend(pairwise(&reversed, &[Join::Subtract]));
    let factors = constants
        .iter()
        .copied()
        .filter(|factor| (3..=MAX_FACTOR).contains(factor));
    let multiples = factors.take(2).chain([2]).flat_map(|factor| {
        variables
            .iter()
            .filter_map(move |variable| variable.times(factor))
    });
    for part in pairwise(variables, &[Join::Add])
        .into_iter()
        .chain(multiples)
    {
        for variable in variables {
            if !variable.expr.slots().any(|slot| part.expr.uses(slot)) {
                terms.extend(part.join(Join::Subtract, variable));
                terms.extend(part.join(Join::Add, variable));
            }
        }
    }
    terms
}

fn products(variables: &[Term]) -> Vec<Term> {
    let mut terms = pairwise(variables, &[Join::Multiply]);
    for variable in variables {
        terms.extend(variable.join(Join::Multiply, variable));
        terms.extend(
            variable
                .plus(1)
                .and_then(|next| variable.join(Join::Multiply, &next)),
        );
    }
    terms
}

/// Bit operations on the numbers, as they are and counted from 1.
fn bitwise(variables: &[Term]) -> Vec<Term> {
    let lowered: Vec<Term> = variables
        .iter()
        .filter_map(|variable| variable.plus(-1))
        .collect();
    let joins = [Join::Xor, Join::And, Join::Or];
    let mut terms = Vec::new();
    for operands in [variables, &lowered] {
        terms.extend(pairwise(operands, &joins));
        terms.extend(joins.iter().filter_map(|&join| of_all(operands, join)));
    }
    cheapest(terms, MAX_SHIFTED)
}

fn functions<'t>(arguments: impl Iterator<Item = &'t Term>, variables: &[Term]) -> Vec<Term> {
    let mut terms = pairwise(variables, &[Join::Gcd]);
    for argument in arguments {
        let maps = [
            Map::Twos,
            Map::Log,
            Map::Ones,
            Map::Root,
            Map::TriangularRoot,
        ];
        terms.extend(maps.iter().filter_map(|&map| argument.map(map)));
        terms.extend(argument.plus(1).and_then(|next| next.map(Map::Twos)));
    }
    terms
}

/// The numbers that the rule itself computes from a position, which its law may well use.
fn terms_of_rule(
    survey: &Survey,
    training: &Training,
    breadth: Breadth,
    meter: &mut Meter,
) -> Result<Vec<Term>> {
    if breadth == Breadth::Linear || survey.game.start().is_some() {
        return Ok(Vec::new());
    }
    let arity = survey.axes.len();
    let mut found: Vec<&Expr> = Vec::new();
    for expr in survey.game.rule.expressions() {
        expr.visit(&mut |node| {
            let is_wanted = found.len() < MAX_FROM_RULE
                && node.size() <= MAX_RULE_TERM_SIZE
                && is_beyond_sums(node)
                && !node.is_constant()
                && node.slots().all(|slot| slot < arity);
            if is_wanted && !found.contains(&node) {
                found.push(node);
            }
        });
    }
    let mut evaluator = Evaluator::without_sieve(meter);
    let mut terms = Vec::new();
    for expr in found {
        let formula = MachineFormula::new(expr);
        let mut values = Vec::new();
        for sample in &training.samples {
            let value = formula.at(&sample.numbers, &mut evaluator)?;
            values.extend(value.and_then(|value| i32::try_from(value).ok()));
        }
        if values.len() == training.samples.len() {
            terms.push(Term {
                expr: expr.clone(),
                cost: VARIABLE_COST + expr.size() as usize,
                values,
            });
        }
    }
    Ok(terms)
}

/// Whether the node is a number, but no sum and no test.
fn is_beyond_sums(node: &Expr) -> bool {
    if let Op::Binary(op) = node.op {
        !op.is_comparison() && op != Binary::Add && op != Binary::Sub
    } else {
        matches!(node.op, Op::Call(function) if !function.returns_list() && !function.is_test())
    }
}
