//! Formulas for values that repeat in every direction, apart from margins along the edges and some walls.
//!
//! One sample stands for each class of a [`Folding`]. The samples with one value are then covered by cells, each of
//! which is a conjunction of conditions on residues and distances.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::feature::Feature;
use super::folding::{CLASS_WORK, Folding, Wall};
use super::survey::Survey;
use crate::error::Result;
use crate::game::Quantity;
use crate::law::guess::wording::branch;
use crate::law::points::Sample;
use crate::rule::Expr;
use crate::work::Meter;

/// Cells are fitted to this percentage of the box, so that the rest can tell a law from a memorised table.
const FITTED_PERCENT: i64 = 75;

const MAX_CLASSES: usize = 12_000;
const MAX_CELLS: usize = 80;
const MAX_VALUES: usize = 12;

/// A bounded number with more values than this makes too large a table.
const MAX_BOUNDED_SPAN: i64 = 64;

/// The steepest wall that is tried.
const MAX_SLOPE: i64 = 6;

/// Formulas that fit the inner part of the box.
pub(super) fn formulas(survey: &Survey, meter: &mut Meter) -> Result<Vec<Expr>> {
    let values = Vec::from_iter(survey.distinct_values());
    let is_too_long = survey
        .axes
        .iter()
        .any(|axis| !axis.is_open && axis.span() > MAX_BOUNDED_SPAN);
    if values.len() > MAX_VALUES || is_too_long {
        return Ok(Vec::new());
    }
    let slots = survey.open_slots();
    for walls in arrangements(survey, &slots) {
        let Some(folding) = Folding::least(survey, &slots, &walls, meter)? else {
            continue;
        };
        let Some(table) = Table::new(survey, &folding, meter)? else {
            continue;
        };
        let mut formulas = Vec::from_iter(table.formula(&values, meter)?);
        if survey.quantity == Quantity::Outcome {
            formulas.extend(table.formula(&[1, 0], meter)?);
        }
        return Ok(formulas);
    }
    Ok(Vec::new())
}

/// The sets of walls that are tried in turn: none, the diagonals, and then those with some steeper ones.
fn arrangements(survey: &Survey, slots: &[usize]) -> Vec<Vec<Wall>> {
    let wall = |factors: &[i64]| {
        let mut all = vec![0; survey.axes.len()];
        for (&slot, &factor) in slots.iter().zip(factors) {
            all[slot] = factor;
        }
        Wall(all)
    };
    let mut arrangements = vec![Vec::new()];
    if slots.len() == 2 {
        arrangements.push(vec![wall(&[1, -1])]);
        let slopes = survey.constants.iter().filter(|&&slope| slope <= MAX_SLOPE);
        let fans =
            slopes.map(|&slope| vec![wall(&[1, -1]), wall(&[1, -slope]), wall(&[-slope, 1])]);
        arrangements.extend(fans);
    } else if slots.len() == 3 {
        let mut walls = vec![wall(&[1, -1, 0]), wall(&[1, 0, -1]), wall(&[0, 1, -1])];
        arrangements.push(walls.clone());
        walls.extend([wall(&[1, -1, -1]), wall(&[-1, 1, -1]), wall(&[-1, -1, 1])]);
        arrangements.push(walls);
    }
    arrangements
}

/// One sample of each class, and where each feature has each of its levels.
struct Table<'s> {
    survey: &'s Survey<'s>,
    samples: Vec<&'s Sample>,
    features: Vec<Feature>,
    levels: Vec<Vec<FixedBitSet>>,
}

/// That a feature has one of the marked levels.
struct Literal {
    feature: usize,
    marked: Vec<bool>,
    holds: FixedBitSet,
}

/// The samples that a cover must hold, and those that it must not.
struct Task {
    wanted: FixedBitSet,
    barred: FixedBitSet,
}

impl<'s> Table<'s> {
    fn new(survey: &'s Survey<'s>, folding: &Folding, meter: &mut Meter) -> Result<Option<Self>> {
        meter.tick(CLASS_WORK * survey.samples.len() as u64)?;
        let mut classes = FxHashSet::default();
        let samples: Vec<&Sample> = survey
            .samples
            .iter()
            .filter(|sample| survey.is_within(sample, FITTED_PERCENT))
            .filter(|sample| classes.insert(folding.class(survey, &sample.numbers)))
            .collect();
        if samples.len() > MAX_CLASSES {
            return Ok(None);
        }
        let features = Feature::all(survey, folding);
        let mut levels = Vec::new();
        for feature in &features {
            meter.tick(10 * samples.len() as u64)?;
            let mut sets = vec![FixedBitSet::with_capacity(samples.len()); feature.levels()];
            for (place, sample) in samples.iter().enumerate() {
                sets[feature.level(&sample.numbers)].insert(place);
            }
            levels.push(sets);
        }
        Ok(Some(Self {
            survey,
            samples,
            features,
            levels,
        }))
    }

    fn set(&self, is_member: impl Fn(&Sample) -> bool) -> FixedBitSet {
        let mut set = FixedBitSet::with_capacity(self.samples.len());
        set.extend((0..self.samples.len()).filter(|&place| is_member(self.samples[place])));
        set
    }

    /// The work on one operation on sets.
    fn set_work(&self) -> u64 {
        20 + self.samples.len() as u64 / 32
    }

    /// It tests for the values in this order, and the last needs no test.
    fn formula(&self, values: &[u32], meter: &mut Meter) -> Result<Option<Expr>> {
        let Some((&last, others)) = values.split_last() else {
            return Ok(None);
        };
        let mut formula = Expr::int(last);
        for (place, &value) in others.iter().enumerate().rev() {
            let task = Task {
                wanted: self.set(|sample| sample.value == value),
                barred: self.set(|sample| values[place + 1..].contains(&sample.value)),
            };
            let Some(cells) = self.cover(&task, meter)? else {
                return Ok(None);
            };
            let condition = Expr::any(cells.iter().map(|cell| self.condition(cell)));
            formula = branch(self.survey.quantity, condition, Expr::int(value), formula);
        }
        Ok(Some(formula))
    }

    fn condition(&self, cell: &[Literal]) -> Expr {
        let each = |literal: &Literal| {
            self.features[literal.feature].condition(self.survey, &literal.marked)
        };
        Expr::all(cell.iter().map(each))
    }

    fn cover(&self, task: &Task, meter: &mut Meter) -> Result<Option<Vec<Vec<Literal>>>> {
        let mut cells = Vec::new();
        let mut uncovered = task.wanted.clone();
        // The largest sample is the likeliest to lie in a general case.
        while let Some(seed) = uncovered.maximum() {
            if cells.len() == MAX_CELLS {
                return Ok(None);
            }
            let Some(cell) = self.grown(seed, &uncovered, &task.barred, meter)? else {
                return Ok(None);
            };
            let cell = self.widened(cell, task, meter)?;
            uncovered.difference_with(&self.members(&cell));
            cells.push(cell);
        }
        let mut members: Vec<FixedBitSet> = cells.iter().map(|cell| self.members(cell)).collect();
        meter.tick(self.set_work() * cells.len().pow(2) as u64)?;
        for place in (0..cells.len()).rev() {
            let own = members.remove(place);
            let mut only_here = &own & &task.wanted;
            members
                .iter()
                .for_each(|other| only_here.difference_with(other));
            if only_here.is_clear() {
                cells.remove(place);
            } else {
                members.insert(place, own);
            }
        }
        Ok(Some(cells))
    }

    fn members(&self, cell: &[Literal]) -> FixedBitSet {
        let mut members = FixedBitSet::with_capacity(self.samples.len());
        members.insert_range(..);
        cell.iter()
            .for_each(|literal| members.intersect_with(&literal.holds));
        members
    }

    fn literal(&self, feature: usize, marked: Vec<bool>) -> Literal {
        let mut holds = FixedBitSet::with_capacity(self.samples.len());
        for (set, _) in self.levels[feature]
            .iter()
            .zip(&marked)
            .filter(|(_, is_marked)| **is_marked)
        {
            holds.union_with(set);
        }
        Literal {
            feature,
            marked,
            holds,
        }
    }

    /// A cell around the seed with no barred sample. Each literal is the one that most raises the share of wanted
    /// samples, weighted by how many of them it keeps.
    fn grown(
        &self,
        seed: usize,
        wanted: &FixedBitSet,
        barred: &FixedBitSet,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Literal>>> {
        let (mut wanted, mut barred) = (wanted.clone(), barred.clone());
        let mut cell = Vec::new();
        while !barred.is_clear() {
            let before = Tally::of(&wanted, &barred, &self.members(&[]));
            let mut best = None;
            let mut best_gain = f64::NEG_INFINITY;
            for (index, (feature, sets)) in self.features.iter().zip(&self.levels).enumerate() {
                meter.tick(2 * self.set_work() * sets.len() as u64)?;
                let own = feature.level(&self.samples[seed].numbers);
                let tallies: Vec<Tally> = sets
                    .iter()
                    .map(|set| Tally::of(&wanted, &barred, set))
                    .collect();
                let mut ranges = Vec::new();
                if feature.is_ordered() {
                    ranges.extend((0..=own).map(|first| first..sets.len()));
                    ranges.extend((own..sets.len()).map(|last| 0..last + 1));
                }
                ranges.push(own..own + 1);
                for range in ranges {
                    let after = Tally::sum(&tallies[range.clone()]);
                    let gain = after.wanted as f64 * (after.share() - before.share());
                    if after.barred < before.barred && gain > best_gain {
                        best_gain = gain;
                        best = Some((index, range));
                    }
                }
            }
            let Some((feature, range)) = best else {
                return Ok(None);
            };
            let marked = (0..self.levels[feature].len()).map(|level| range.contains(&level));
            let literal = self.literal(feature, marked.collect());
            wanted.intersect_with(&literal.holds);
            barred.intersect_with(&literal.holds);
            cell.push(literal);
        }
        Ok(Some(cell))
    }

    /// The cell with each literal as wide as the others allow, and without those that it does not need.
    fn widened(
        &self,
        mut cell: Vec<Literal>,
        task: &Task,
        meter: &mut Meter,
    ) -> Result<Vec<Literal>> {
        for place in (0..cell.len()).rev() {
            let literal = cell.remove(place);
            if !self.members(&cell).is_disjoint(&task.barred) {
                cell.insert(place, literal);
            }
        }
        let mut features: Vec<usize> = cell.iter().map(|literal| literal.feature).collect();
        features.sort_unstable();
        features.dedup();
        for feature in features {
            cell.retain(|literal| literal.feature != feature);
            let others = self.members(&cell);
            let (wanted, barred) = (&others & &task.wanted, &others & &task.barred);
            if barred.is_clear() {
                continue;
            }
            let sets = &self.levels[feature];
            meter.tick(3 * self.set_work() * sets.len() as u64)?;
            let tallies: Vec<Tally> = sets
                .iter()
                .map(|set| Tally::of(&wanted, &barred, set))
                .collect();
            let is_ordered = self.features[feature].is_ordered();
            // A level that no sample has goes with its neighbours, which keeps runs whole.
            let runs =
                tallies.chunk_by(|one, next| is_ordered && one.barred == 0 && next.barred == 0);
            let marks = runs.flat_map(|run| {
                let total = Tally::sum(run);
                std::iter::repeat_n(total.barred == 0 && total.wanted > 0, run.len())
            });
            cell.push(self.literal(feature, marks.collect()));
        }
        Ok(cell)
    }
}

/// How many samples of each kind a set has.
struct Tally {
    wanted: usize,
    barred: usize,
}

impl Tally {
    fn of(wanted: &FixedBitSet, barred: &FixedBitSet, set: &FixedBitSet) -> Self {
        Self {
            wanted: set.intersection_count(wanted),
            barred: set.intersection_count(barred),
        }
    }

    fn sum(tallies: &[Self]) -> Self {
        Self {
            wanted: tallies.iter().map(|tally| tally.wanted).sum(),
            barred: tallies.iter().map(|tally| tally.barred).sum(),
        }
    }

    /// The fourth root of the share of wanted samples. Like a logarithm, it values progress from a small share, but
    /// it is the same on every machine.
    fn share(&self) -> f64 {
        (self.wanted as f64 / (self.wanted + self.barred) as f64)
            .sqrt()
            .sqrt()
    }
}
