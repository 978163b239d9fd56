//! Positions of many sizes, on which proposals are tried before the checker sees them.

use std::collections::BTreeSet;

use crate::arith::Int;
use crate::error::Result;
use crate::law::points::Numbers;
use crate::rule::{Evaluator, Expr, Heaps, MachineFormula, Point, Rule};

/// The sizes that every rule is tried at. Small ones have the special cases, and large ones few coincidences.
const SCALES: [i64; 6] = [2, 4, 8, 16, 24, 40];

/// The moves near a larger constant would be too many to list.
const MAX_CONSTANT: i64 = 4096;

/// A domain that this many draws in a row miss is given up.
const MAX_DRAWS: usize = 4000;

/// A position with more moves is passed over.
const MAX_MOVES: usize = 20_000;

const WORK_PER_NUMBER: u64 = 15;

/// The work of keeping one move, beside that of making it.
const WORK_PER_MOVE: u64 = 120;

/// An endless sequence of positions in a domain, which is the same on every run.
pub(super) struct Scatter {
    arity: usize,
    domain: MachineFormula,
    scales: Vec<i64>,
    constants: Vec<i64>,
    state: u64,
}

impl Scatter {
    /// Some of the positions lie near the constants of the rule, the domain and the `others`.
    pub(super) fn new(rule: &Rule, domain: &Expr, others: &[&Expr]) -> Self {
        let expressions = rule.expressions().chain([domain]);
        let mut constants = small_constants(expressions.chain(others.iter().copied()));
        constants.retain(|constant| (1..=MAX_CONSTANT).contains(constant));
        constants.insert(0);
        let past_the_largest = constants.iter().rev().take(2).map(|large| 3 * large);
        let larger = past_the_largest.filter(|scale| SCALES.iter().all(|usual| scale > usual));
        Self {
            arity: rule.arity(),
            domain: MachineFormula::new(domain),
            scales: SCALES.into_iter().chain(larger).collect(),
            constants: constants.into_iter().collect(),
            state: 1,
        }
    }

    /// From now on, some positions are several times as large as any so far.
    pub(super) fn widen(&mut self) {
        let largest = self.scales.iter().max().copied();
        self.scales.extend(largest.map(|largest| 4 * largest));
    }

    /// The next position, or `None` if the domain is too thin to be hit.
    pub(super) fn draw(&mut self, evaluator: &mut Evaluator) -> Result<Option<Numbers>> {
        for _ in 0..MAX_DRAWS {
            evaluator.calc.tick(WORK_PER_NUMBER * self.arity as u64)?;
            let numbers = self.any_numbers();
            let holds = self.domain.at(&numbers, evaluator)?;
            if holds.is_some_and(|holds| holds != 0) {
                return Ok(Some(numbers));
            }
        }
        Ok(None)
    }

    /// Most numbers are of one scale. Some are small, and some lie beside a constant or another number.
    fn any_numbers(&mut self) -> Numbers {
        let scale = self.any_scale();
        let mut numbers = Numbers::new();
        for _ in 0..self.arity {
            let number = match self.below(10) {
                0 | 1 => {
                    let smaller = self.any_scale().min(scale);
                    self.up_to(smaller)
                }
                2 => {
                    let place = self.below(self.constants.len());
                    self.beside(self.constants[place])
                }
                3 | 4 if !numbers.is_empty() => {
                    let other = numbers[self.below(numbers.len())];
                    self.beside(other)
                }
                _ => self.up_to(scale),
            };
            numbers.push(number);
        }
        numbers
    }

    fn any_scale(&mut self) -> i64 {
        let place = self.below(self.scales.len());
        self.scales[place]
    }

    fn beside(&mut self, number: i64) -> i64 {
        (number + [-1, 0, 0, 1][self.below(4)]).max(0)
    }

    fn up_to(&mut self, most: i64) -> i64 {
        self.below(most as usize + 1) as i64
    }

    /// This is a linear congruential generator, of which only the high bits are good.
    fn below(&mut self, end: usize) -> usize {
        let multiplied = self.state.wrapping_mul(6_364_136_223_846_793_005);
        self.state = multiplied.wrapping_add(1_442_695_040_888_963_407);
        ((self.state >> 33) % end as u64) as usize
    }
}

/// The numbers that are written in these expressions, as far as they fit a machine integer.
pub(super) fn small_constants<'e>(exprs: impl IntoIterator<Item = &'e Expr>) -> BTreeSet<i64> {
    let mut constants = BTreeSet::new();
    for expr in exprs {
        expr.visit(&mut |node| constants.extend(node.as_small()));
    }
    constants
}

/// Which move of a rule is made.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) clause: usize,
    /// The value of each loop's variable.
    pub(super) values: Numbers,
}

pub(super) struct ListedMove {
    pub(super) choice: Choice,
    pub(super) left: Heaps<Point>,
}

/// Every move from `position`, or `None` if they are too many or the rule fails there.
pub(super) fn moves_from(
    rule: &Rule,
    position: &[i64],
    evaluator: &mut Evaluator,
) -> Result<Option<Vec<ListedMove>>> {
    let point = point_of(position);
    let mut moves = Vec::new();
    for (index, clause) in rule.trimmed_clauses().iter().enumerate() {
        let flow = rule.clause_moves(clause, &point, evaluator, &mut |evaluator, left| {
            evaluator.calc.tick(WORK_PER_MOVE)?;
            let values = clause
                .loops()
                .map(|(variable, _)| evaluator.get(variable.slot).small());
            let Some(values) = values.collect() else {
                return Ok(false);
            };
            let choice = Choice {
                clause: index,
                values,
            };
            moves.push(ListedMove { choice, left });
            Ok(moves.len() <= MAX_MOVES)
        });
        if unless_undefined(flow)? != Some(true) {
            return Ok(None);
        }
    }
    Ok(Some(moves))
}

pub(super) fn point_of(numbers: &[i64]) -> Point {
    numbers.iter().copied().map(Int::from).collect()
}

pub(super) fn numbers_of(point: &[Int]) -> Option<Numbers> {
    point.iter().map(Int::small).collect()
}

/// A proposal need not have a value everywhere, so only an interruption stays an error.
pub(super) fn unless_undefined<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.is_interruption() => Err(error),
        Err(_) => Ok(None),
    }
}

/// At most `most` of the items, evenly spread, with the first among them.
pub(super) fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}
