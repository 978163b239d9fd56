//! The formulas that are tried as witnesses: short sums of landmarks, with a constant that is fitted.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::Goal;
use super::needs::Need;
use crate::error::Result;
use crate::game::Quantity;
use crate::rule::{
    Binary, Clause, Evaluator, Expr, Function, Linear, MachineFormula, Op, Variable, View,
};

const MAX_LANDMARKS: usize = 22;

/// The most nodes in a landmark. A larger one would not make a readable proof.
const MAX_LANDMARK_SIZE: u32 = 30;

/// A landmark with a larger value counts as having none, so that no sum overflows.
const MAX_VALUE: u64 = 1 << 40;

/// A larger constant may fit a few positions by chance. It counts as a landmark does, and no sum of three takes one.
const MAX_SMALL_CONSTANT: u64 = 2;

/// How many constants each sum is tried with.
const CONSTANTS_TRIED: usize = 3;

/// How many formulas are handed back for one loop.
const BEST_KEPT: usize = 3;

/// Witnesses that serve equally well may differ in whether the checker can follow them.
#[derive(Clone, Copy)]
pub(super) enum Preference {
    FewWitnesses,
    ShortFormulas,
}

impl Preference {
    /// The worth of a formula of this length that serves so many needs.
    pub(super) fn score(self, hits: usize, length: usize) -> usize {
        let weights = match self {
            Self::FewWitnesses => [100, 97, 90, 75],
            Self::ShortFormulas => [100, 60, 25, 5],
        };
        // Any long formula serves a need or two by chance.
        (2 * hits).saturating_sub(length) * weights[length.min(3)] + 1
    }
}

#[derive(Clone, Copy)]
struct Multiple {
    landmark: usize,
    factor: i64,
}

type Sum = SmallVec<[Multiple; 3]>;

/// The value of each landmark at one need.
pub(super) type Readings = Vec<Option<i64>>;

/// One need, as a loop of a clause sees it.
pub(super) struct Row<'r> {
    pub(super) readings: &'r Readings,
    /// The values of the loop's variable that serve the need, ascending.
    pub(super) wanted: Vec<i64>,
}

/// The formula `(sum + constant) // divisor`.
#[derive(Clone, Copy)]
pub(super) struct Term<'t> {
    sum: &'t [Multiple],
    constant: i64,
    divisor: i64,
}

impl Term<'_> {
    #[inline]
    pub(super) fn value(&self, readings: &Readings) -> Option<i64> {
        let mut total = self.constant;
        for multiple in self.sum {
            total += multiple.factor * readings[multiple.landmark]?;
        }
        if self.divisor == 1 {
            return Some(total);
        }
        Some(total.div_euclid(self.divisor))
    }

    pub(super) fn length(&self) -> usize {
        let has_large_constant =
            !self.sum.is_empty() && self.constant.unsigned_abs() > MAX_SMALL_CONSTANT;
        self.sum.len() + usize::from(self.divisor > 1) + usize::from(has_large_constant)
    }

    /// How many rows it serves, or `None` as soon as it has fallen too far behind `rival`.
    fn hits(&self, rows: &[Row], rival: usize, looked_at: &mut u64) -> Option<usize> {
        let mut hits = 0;
        for (seen, row) in rows.iter().enumerate() {
            if 2 * (hits + 1) * rows.len() < rival * seen {
                return None;
            }
            *looked_at += 1;
            let value = self.value(row.readings);
            hits += usize::from(value.is_some_and(|x| row.wanted.binary_search(&x).is_ok()));
        }
        Some(hits)
    }
}

struct Ranked<'t> {
    term: Term<'t>,
    hits: usize,
    score: usize,
}

pub(super) struct Vocabulary {
    landmarks: Vec<Expr>,
    compiled: Vec<MachineFormula>,
    /// The shorter ones come first.
    sums: Vec<Sum>,
}

impl Vocabulary {
    pub(super) fn new(goal: Goal) -> Self {
        let landmarks = landmarks(goal);
        Self {
            compiled: landmarks.iter().map(MachineFormula::new).collect(),
            sums: sums(landmarks.len()),
            landmarks,
        }
    }

    pub(super) fn read(&self, need: &Need, evaluator: &mut Evaluator) -> Result<Readings> {
        let slots = need.slots();
        let read = |landmark: &MachineFormula| {
            let value = landmark.at(&slots, evaluator)?;
            Ok(value.filter(|value| value.unsigned_abs() <= MAX_VALUE))
        };
        self.compiled.iter().map(read).collect()
    }

    /// A few of the terms that serve the first row and the most of the others, the best first.
    pub(super) fn best(
        &self,
        rows: &[Row],
        divisors: &[i64],
        preference: Preference,
        evaluator: &mut Evaluator,
    ) -> Result<Vec<Term<'_>>> {
        let mut best: Vec<Ranked> = Vec::new();
        for sum in &self.sums {
            let worst = best.get(BEST_KEPT - 1);
            let (rival_hits, rival_score) = worst.map_or((0, 0), |it| (it.hits, it.score));
            if preference.score(rows.len(), sum.len()) <= rival_score {
                break;
            }
            let mut looked_at = 2;
            let mut found = SmallVec::<[Ranked; 4]>::new();
            for &divisor in divisors {
                for term in fitted(sum, divisor, &rows[0]) {
                    if let Some(hits) = term.hits(rows, rival_hits, &mut looked_at) {
                        let score = preference.score(hits, term.length());
                        found.push(Ranked { term, hits, score });
                    }
                }
            }
            evaluator.calc.tick(10 * looked_at)?;
            found.retain(|ranked| ranked.score > rival_score);
            if !found.is_empty() {
                best.extend(found);
                best.sort_by_key(|ranked| Reverse(ranked.score));
                best.truncate(BEST_KEPT);
            }
        }
        Ok(best.into_iter().map(|ranked| ranked.term).collect())
    }

    pub(super) fn written(&self, term: &Term) -> Expr {
        let multiples = term.sum.iter();
        let terms = multiples.map(|it| (self.landmarks[it.landmark].clone(), it.factor));
        let sum = Linear {
            terms: terms.collect(),
            constant: term.constant,
        };
        sum.to_expr().over(term.divisor)
    }
}

/// The sum with the smallest constants that make it serve `row`.
fn fitted<'t>(sum: &'t [Multiple], divisor: i64, row: &Row) -> SmallVec<[Term<'t>; 4]> {
    let bare = Term {
        sum,
        constant: 0,
        divisor: 1,
    };
    let is_tried = divisor == 1 || (1..=2).contains(&sum.len());
    let Some(value) = bare.value(row.readings).filter(|_| is_tried) else {
        return SmallVec::new();
    };
    let nearest = row.wanted.partition_point(|&x| x < value / divisor);
    let near = row.wanted[nearest.saturating_sub(1)..].iter();
    let mut constants = SmallVec::<[i64; 16]>::new();
    for wanted in near.take(CONSTANTS_TRIED + 1) {
        if wanted.unsigned_abs() <= MAX_VALUE {
            constants.extend((0..divisor).map(|rest| wanted * divisor + rest - value));
        }
    }
    if sum.len() == 3 {
        constants.retain(|constant| constant.unsigned_abs() <= MAX_SMALL_CONSTANT);
    }
    constants.sort_by_key(|constant| constant.unsigned_abs());
    let with = |constant| Term {
        sum,
        constant,
        divisor,
    };
    constants
        .into_iter()
        .take(CONSTANTS_TRIED)
        .map(with)
        .collect()
}

/// Every sum of up to three landmarks, of which a short one may take one twice.
fn sums(landmarks: usize) -> Vec<Sum> {
    let mut sums = vec![Sum::new()];
    let mut shorter = 0..1;
    for length in 1..=3 {
        let end = sums.len();
        for place in shorter {
            let start = sums[place].clone();
            let has_double = start.iter().any(|multiple| multiple.factor.abs() > 1);
            let factors: &[i64] = match (has_double, length) {
                (true, 3) => &[],
                (true, _) | (false, 3) => &[1, -1],
                (false, _) => &[1, -1, 2, -2],
            };
            let first = start.last().map_or(0, |last| last.landmark + 1);
            for &factor in factors {
                for landmark in first..landmarks {
                    let mut longer = start.clone();
                    longer.push(Multiple { landmark, factor });
                    sums.push(longer);
                }
            }
        }
        shorter = end..sums.len();
    }
    sums
}

/// What a formula for the variable in `slot` may have to be divided by. One step of the variable changes
/// a number of the position by this much, or the sum or the difference of two.
pub(super) fn divisors(clause: &Clause, slot: usize, arity: usize) -> Vec<i64> {
    let numbers = clause.position(arity).unwrap_or_default();
    let factor_in = |number| Some(Linear::of(number).split(slot)?.0);
    let factors: Vec<i64> = numbers.iter().filter_map(factor_in).collect();
    let mut divisors = vec![1];
    for (place, first) in factors.iter().enumerate() {
        divisors.push(first.abs());
        for second in &factors[place + 1..] {
            divisors.extend([(first + second).abs(), (first - second).abs()]);
        }
    }
    divisors.retain(|divisor| (1..=4).contains(divisor));
    divisors.sort_unstable();
    divisors.dedup();
    divisors
}

/// The numbers of the position, the value to be reached, and the parts of the law and the rule that are no sums.
fn landmarks(goal: Goal) -> Vec<Expr> {
    let rule = &goal.game.rule;
    let numbers = rule.header.variables();
    let has_target = goal.quantity == Quantity::Grundy;
    let is_taken = |name: &&str| rule.header.names.iter().any(|own| **own == **name);
    let name = ["v", "g"].into_iter().find(|name| !is_taken(name));
    let target = Variable::new(rule.arity(), name.unwrap_or("value")).expr();

    let mut found = numbers.clone();
    found.extend(has_target.then(|| target.clone()));
    for expr in [goal.law].into_iter().chain(rule.expressions()) {
        expr.visit(&mut |node| {
            let is_of_the_position = node.slots().all(|slot| slot < rule.arity());
            if node.is_constant() || !is_of_the_position || node.size() > MAX_LANDMARK_SIZE {
                return;
            }
            for landmark in suggested_by(node, has_target.then_some(&target)) {
                if found.len() < MAX_LANDMARKS && !found.contains(&landmark) {
                    found.push(landmark);
                }
            }
        });
    }
    found
}

/// The node itself, if it is no sum and no condition, and the terms that undo it.
fn suggested_by(node: &Expr, target: Option<&Expr>) -> Vec<Expr> {
    let mut found = Vec::new();
    if let View::Binary { op, left, right } = node.view() {
        let is_sum = Linear::of(node).terms.iter().all(|(term, _)| term != node);
        if !is_sum && !op.is_comparison() {
            found.push(node.clone());
        }
        if op == Binary::FloorDiv {
            found.push(left.clone() % right.clone());
            found.extend(target.map(|target| right.clone() * target.clone()));
        }
    }
    if let View::Call { function, args } = node.view()
        && !function.returns_list()
        && !function.is_test()
    {
        found.push(node.clone());
        if let (Function::Valuation | Function::Ilog, [base, _]) = (function, args) {
            let exponents = [node].into_iter().chain(target);
            found.extend(exponents.map(|it| base.clone().binary(Binary::Pow, it.clone())));
        }
    }
    if let View::Fold { function, list } = node.view()
        && !function.is_test()
    {
        found.push(node.clone());
        let is_of_operands = matches!(function, Function::Xor | Function::Min | Function::Max);
        if is_of_operands && list.op == Op::List && list.args.len() > 1 {
            // A move often brings one operand to what the others make together.
            for place in 0..list.args.len() {
                let mut others = list.args.clone();
                others.remove(place);
                others.extend(target.filter(|_| function == Function::Xor).cloned());
                found.push(Expr::fold(function, others));
            }
        }
    }
    if matches!(node.op, Op::If | Op::Index) && !node.is_list() {
        found.push(node.clone());
    }
    found
}
