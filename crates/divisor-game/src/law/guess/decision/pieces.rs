//! The conditions and branches that features give, each with its set of sample heaps.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::set::SampleSet;
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::law::guess::evidence::Evidence;
use crate::law::guess::features::Features;
use crate::law::guess::reading::{TOPIC_COST, Topic, length, topics};
use crate::rule::{Binary, Evaluator, Expr, Op};

/// A feature is compared with each of this many of its smallest values.
const THRESHOLDS: usize = 12;

/// The moduli and divisors that are applied to a feature.
const SMALL: [i64; 3] = [2, 3, 4];

/// Branches are picked in this many rounds.
const PICKING_ROUNDS: usize = 6;

/// Each round picks this many branches.
const PICKED_EACH_ROUND: usize = 16;

/// A branch that is right for fewer heaps than this is a coincidence.
const MIN_RIGHT: usize = 5;

pub(super) struct Piece {
    pub(super) expr: Expr,
    pub(super) length: usize,
    pub(super) topics: BTreeSet<Topic>,
    /// Where a condition holds, or a branch is right.
    pub(super) heaps: SampleSet,
}

impl Piece {
    fn new(expr: Expr, heaps: SampleSet) -> Self {
        Self {
            length: length(&expr),
            topics: topics(&expr),
            expr,
            heaps,
        }
    }

    /// What it costs a reader who has the `known` topics in mind already.
    pub(super) fn cost(&self, known: &BTreeSet<Topic>) -> usize {
        self.length + TOPIC_COST * self.topics.difference(known).count()
    }

    fn cost_alone(&self) -> usize {
        self.cost(&BTreeSet::new())
    }
}

pub(super) struct Pieces {
    pub(super) conditions: Vec<Piece>,
    pub(super) branches: Vec<Piece>,
}

/// A number with its value at each sample heap; `None` where it has none.
struct Sampled {
    expr: Expr,
    values: Vec<Option<i64>>,
}

impl Sampled {
    fn mapped(&self, expr: Expr, map: impl Fn(i64) -> i64) -> Self {
        Self {
            expr,
            values: self.values.iter().map(|value| value.map(&map)).collect(),
        }
    }

    fn heaps_where(&self, holds: impl Fn(i64) -> bool) -> SampleSet {
        SampleSet::of(self.values.iter().map(|value| value.is_some_and(&holds)))
    }

    fn is_remainder(&self) -> bool {
        self.expr.op == Op::Binary(Binary::Mod)
    }
}

/// Keeps only the shortest of the pieces that have the same set.
#[derive(Default)]
struct Shortest {
    places: FxHashMap<SampleSet, usize>,
    pieces: Vec<Piece>,
}

impl Shortest {
    fn add(&mut self, expr: Expr, heaps: SampleSet) {
        let piece = Piece::new(expr, heaps.clone());
        let place = *self.places.entry(heaps).or_insert(self.pieces.len());
        match self.pieces.get_mut(place) {
            Some(known) if known.cost_alone() <= piece.cost_alone() => {}
            Some(known) => *known = piece,
            None => self.pieces.push(piece),
        }
    }

    fn add_both_ways(&mut self, condition: Expr, column: &Sampled, holds: impl Fn(i64) -> bool) {
        self.add(condition.clone(), column.heaps_where(&holds));
        self.add(
            condition.negated(),
            column.heaps_where(|value| !holds(value)),
        );
    }
}

impl Pieces {
    pub(super) fn new(
        evidence: &Evidence,
        game: &Game,
        heaps: &[usize],
        evaluator: &mut Evaluator,
    ) -> Result<Self> {
        let features = Features::of(game, evidence.period);
        let mut column = |expr: Expr| {
            let mut value = |heap: &usize| match evaluator.at(&expr, *heap) {
                Err(error) if error.is_interruption() => Err(error),
                value => Ok(value.ok().and_then(|value| value.small())),
            };
            Ok(Sampled {
                values: heaps.iter().map(&mut value).collect::<Result<_>>()?,
                expr,
            })
        };
        let mut conditions = Shortest::default();
        for test in features.tests {
            let test = column(test)?;
            conditions.add_both_ways(test.expr.clone(), &test, |value| value != 0);
        }
        let plain = features
            .numbers
            .into_iter()
            .map(column)
            .collect::<Result<Vec<_>>>()?;
        let numbers: Vec<Sampled> = plain.into_iter().flat_map(with_remainders).collect();
        numbers
            .iter()
            .filter(|number| !number.expr.is_n())
            .for_each(|number| compare(number, &mut conditions));

        let wanted: Vec<i64> = heaps
            .iter()
            .map(|&heap| evidence.values[heap].into())
            .collect();
        let mut branches = Shortest::default();
        if evidence.quantity == Quantity::Grundy {
            numbers
                .iter()
                .for_each(|number| fit(number, &wanted, &mut branches));
        }
        let mut branches = promising(branches.pieces, heaps.len());
        let constant = |value: i64| {
            let heaps = SampleSet::of(wanted.iter().map(|&own| own == value));
            Piece::new(value.into(), heaps)
        };
        branches.extend((0..8).map(constant).filter(|piece| piece.heaps.count() > 0));
        Ok(Self {
            conditions: conditions.pieces,
            branches,
        })
    }
}

/// Each round picks the branches that fit most of the heaps which the best of the earlier rounds got wrong, so a branch
/// for a rare case is kept too.
fn promising(mut branches: Vec<Piece>, heaps: usize) -> Vec<Piece> {
    let mut open = SampleSet::of((0..heaps).map(|_| true));
    let mut picked = Vec::new();
    for _ in 0..PICKING_ROUNDS {
        branches.sort_by_cached_key(|piece| {
            (
                std::cmp::Reverse(open.count_shared(&piece.heaps)),
                piece.cost_alone(),
            )
        });
        let Some(best) = branches.first() else { break };
        open = open.without(&best.heaps);
        picked.extend(branches.drain(..PICKED_EACH_ROUND.min(branches.len())));
    }
    picked
}

/// The feature and its remainders. The remainders of a short cycle say nothing new, so they are left out.
fn with_remainders(number: Sampled) -> Vec<Sampled> {
    let largest = number.values.iter().flatten().copied().max().unwrap_or(0);
    let varied = !number.expr.is_n() && (!number.is_remainder() || largest > 12);
    let moduli = SMALL
        .into_iter()
        .filter(|&modulus| varied && modulus <= largest);
    let mut all: Vec<_> = moduli
        .map(|m| number.mapped(number.expr.clone() % m, |value| value.rem_euclid(m)))
        .collect();
    all.insert(0, number);
    all
}

fn compare(number: &Sampled, conditions: &mut Shortest) {
    let distinct: BTreeSet<i64> = number.values.iter().flatten().copied().collect();
    let last_remainder = distinct.last().filter(|_| number.is_remainder());
    for (rank, &bound) in distinct
        .iter()
        .take(THRESHOLDS)
        .chain(last_remainder)
        .enumerate()
    {
        conditions.add_both_ways(
            number.expr.clone().binary(Binary::Eq, bound),
            number,
            |value| value == bound,
        );
        // A threshold next to either end is an equality in disguise.
        if rank >= 2 && Some(&bound) != distinct.last() {
            conditions.add_both_ways(
                number.expr.clone().binary(Binary::Lt, bound),
                number,
                |value| value < bound,
            );
        }
    }
}

/// Adds simple functions of the number, each moved by the offsets that make it right most often.
fn fit(number: &Sampled, wanted: &[i64], branches: &mut Shortest) {
    let x = || number.expr.clone();
    let mut shapes = vec![
        (number.mapped(x(), |value| value), 1),
        (number.mapped(x(), |value| value), -1),
    ];
    shapes.push((
        number.mapped(x().times(2), |value| value.saturating_mul(2)),
        1,
    ));
    let divisors = if number.is_remainder() { 2..=12 } else { 2..=3 };
    for (divisor, shift) in divisors.flat_map(|divisor| [(divisor, 0), (divisor, 1)]) {
        shapes.push((
            number.mapped(x().plus(shift).over(divisor), |value| {
                (value + shift).div_euclid(divisor)
            }),
            1,
        ));
    }
    for (shape, sign) in shapes {
        let offsets: Vec<_> = shape
            .values
            .iter()
            .zip(wanted)
            .map(|(value, own)| Some(own - sign * (*value)?))
            .collect();
        let mut counts: BTreeMap<i64, usize> = BTreeMap::new();
        offsets
            .iter()
            .flatten()
            .filter(|offset| offset.abs() <= 8)
            .for_each(|offset| *counts.entry(*offset).or_default() += 1);
        for (offset, _) in counts.into_iter().filter(|(_, count)| *count >= MIN_RIGHT) {
            let expr = if sign > 0 {
                shape.expr.clone().plus(offset)
            } else {
                Expr::int(offset) - shape.expr.clone()
            };
            branches.add(
                expr,
                SampleSet::of(offsets.iter().map(|own| *own == Some(offset))),
            );
        }
    }
}
