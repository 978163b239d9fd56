//! Fills a box in the order of its cells, by the shapes of the rule's clauses.
//!
//! It takes a stretch of one line at a time. The moves to earlier lines are gathered for the whole
//! stretch, and then the rest cell by cell. It computes cells that play may never reach, so it reports
//! no fault of the rule: where it cannot go on, it is stuck, and a search takes over.

use std::sync::Arc;

use super::grid::{Cell, Extent, Grid, Numbers, with_cells};
use super::line::LineSteps;
use super::reach::{Jump, Trail, insert};
use super::shapes::{Cuts, Shapes, Step};
use super::sieve::Sieve;
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::rule::{Evaluator, Machine, Walk};
use crate::table::vector::{Level, vectorised};
use crate::work::{Meter, Reservation, Work};

/// The sets of one stretch have about this many words, so that they stay in the nearest cache.
const STRETCH_WORDS: usize = 1 << 11;

/// Clauses that take from sets are listed like any other if they have more steps than this.
const MAX_STEPS: usize = 1 << 18;

/// The memory of a step, in all the forms that it takes.
const STEP_BYTES: u128 = 256;

/// What a cell is taken to cost before any has been computed.
const GUESSED_CELL_WORK: u64 = 10;

const NAME: &str = "the table's sets of values";

/// Why a stretch has ended.
enum End {
    Complete,
    /// The next cell has this value, for which the cells or the sets are too narrow.
    Outgrown(u32),
    Stuck,
}

pub(super) struct Filler {
    shapes: Arc<Shapes>,
    /// The steps to earlier lines.
    far: Vec<Jump>,
    /// The steps within a line.
    near: Vec<Jump>,
    trails: Vec<Trail>,
    sieve: Option<Sieve>,
    listed: Option<Machine>,
    quantity: Quantity,
    end_value: u32,
    /// The words of each set of values. It is a power of two, so that a set has room for any nim-sum.
    words: usize,
    /// All the cells before this index have their values.
    pub(super) done: usize,
    work: Work,
    level: Level,
    step_bytes: u128,
    memory: Reservation,
}

impl Filler {
    /// The quantity is not the remoteness, and each number that a move changes starts from 0 in the box.
    pub(super) fn new(
        game: &Game,
        quantity: Quantity,
        shapes: &Arc<Shapes>,
        extent: &Extent,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut steps = shapes.steps.clone();
        let mut trails = Vec::new();
        for ray in &shapes.rays {
            match Trail::new(ray, extent) {
                Some(trail) => trails.push(trail),
                None => steps.push(ray.first.clone()),
            }
        }
        let mut listed = shapes.listed.clone();
        let from_sets = steps_from_sets(shapes, extent, meter)?.unwrap_or_else(|| {
            listed.extend_from_slice(&shapes.from_sets);
            Vec::new()
        });
        let step_bytes = STEP_BYTES * (steps.len() + from_sets.len()) as u128;
        let memory = meter.budget().reserve(step_bytes, NAME)?;
        let mut sieve = None;
        // A sieve cannot tell which positions have no move, and in misère play those are won.
        if quantity == Quantity::Outcome && !game.is_misere() && !from_sets.is_empty() {
            sieve = Some(Sieve::new(&from_sets, extent, meter.budget())?);
        } else {
            steps.extend(from_sets.into_iter().map(|taken| Step {
                least: taken.clone(),
                taken,
            }));
        }
        let jumps = steps.iter().filter_map(|step| Jump::new(step, extent));
        let (near, far) = jumps.partition(|jump| jump.stays_in_line);
        let mut filler = Self {
            shapes: shapes.clone(),
            far,
            near,
            trails,
            sieve,
            listed: (!listed.is_empty()).then(|| Machine::of_clauses(&listed, extent.axes.len())),
            quantity,
            end_value: game.convention().end_value().0,
            words: 1,
            done: 0,
            work: Work::NONE,
            level: Level::new(),
            step_bytes,
            memory,
        };
        filler.widen(1)?;
        Ok(filler)
    }

    /// The work that is likely to remain until the cell `index` has its value.
    pub(super) fn foreseen_work(filler: Option<&Self>, index: usize) -> Work {
        let Some(filler) = filler.filter(|filler| filler.done > 0) else {
            return Work::units(GUESSED_CELL_WORK) * (index as u64 + 1);
        };
        filler.work / filler.done as u64 * (index + 1).saturating_sub(filler.done) as u64
    }

    /// The old sets are charged too, since they are copied.
    fn widen(&mut self, words: usize) -> Result<()> {
        let sets: u128 = self.trails.iter().map(|trail| trail.period as u128).sum();
        self.memory
            .resize(self.step_bytes + 12 * (sets + 1) * words as u128, NAME)?;
        for trail in &mut self.trails {
            trail.widen(words);
        }
        self.words = words;
        Ok(())
    }

    /// Computes the cells up to `index`, and some more. Returns false if it is stuck before that.
    /// It can go on after an interruption, but after no other error.
    pub(super) fn fill_to(
        &mut self,
        index: usize,
        grid: &mut Grid,
        meter: &mut Meter,
    ) -> Result<bool> {
        while self.done <= index {
            meter.report(
                "computing the table",
                self.done as u64,
                Some(grid.extent.cells as u64),
            );
            let before = meter.spent();
            let end = self.take_stretch(grid, meter);
            self.work += meter.spent() - before;
            match end? {
                End::Complete => {}
                End::Stuck => return Ok(false),
                End::Outgrown(value) => {
                    if value as usize >= 64 * self.words {
                        self.widen(2 * self.words)?;
                    }
                    grid.set(self.done, value)?;
                    self.done += 1;
                }
            }
        }
        Ok(true)
    }

    fn take_stretch(&mut self, grid: &mut Grid, meter: &mut Meter) -> Result<End> {
        let start = grid.extent.position(self.done);
        let line_length = grid.extent.axes[start.len() - 1].length;
        let (line, place) = (self.done / line_length, self.done % line_length);
        if let Some(sieve) = self.sieve.as_mut().filter(|_| place == 0 && line > 0) {
            sieve.spread(line - 1, &grid.extent, meter)?;
        }
        let count = (line_length - place).min(STRETCH_WORDS.div_ceil(self.words));
        let jumps = (self.far.len() + self.near.len()) as u64;
        let set_work = (self.trails.len() as u64 + 1) * (3 + self.words as u64 / 3);
        meter.tick(100 + 5 * jumps + count as u64 * (set_work + jumps / 2))?;
        for jump in self.far.iter_mut().chain(&mut self.near) {
            jump.enter(&start);
        }
        for trail in &mut self.trails {
            trail.enter(&start, self.done);
        }
        grid.open_up_to(self.done + count);
        let mut reached = vec![0; count * self.words];
        let extent = &grid.extent;
        with_cells!(&mut grid.cells, cells => {
            if !self.gather_far(&mut reached, &start, extent, cells, meter)? {
                Ok(End::Stuck)
            } else if self.words > 1 {
                self.settle::<_, false>(&mut reached, start, extent, cells, meter)
            } else if self.has_only_steps_in_line(start.len() - 1) {
                Ok(self.settle_by_steps(&reached, cells))
            } else {
                self.settle::<_, true>(&mut reached, start, extent, cells, meter)
            }
        })
    }

    fn has_only_steps_in_line(&self, innermost: usize) -> bool {
        self.trails.is_empty()
            && self.sieve.is_none()
            && self.listed.is_none()
            && self
                .shapes
                .splits
                .iter()
                .all(|split| split.slot != innermost)
    }

    /// Adds the steps and splits that reach earlier lines. Returns false if it is stuck.
    fn gather_far<C: Cell>(
        &self,
        reached: &mut [u64],
        start: &[i64],
        extent: &Extent,
        cells: &[C],
        meter: &mut Meter,
    ) -> Result<bool> {
        let count = reached.len() / self.words;
        for jump in self.far.iter().filter(|jump| jump.from < count) {
            let options = &cells[self.done + jump.from - jump.distance..];
            self.insert_each(
                &mut reached[jump.from * self.words..],
                options.iter().map(|&option| option.into()),
            );
        }
        for split in self
            .shapes
            .splits
            .iter()
            .filter(|split| split.slot + 1 < start.len())
        {
            let whole = start[split.slot];
            let Some(cuts) = split.cuts(whole) else {
                return Ok(false);
            };
            let stride = extent.axes[split.slot].stride;
            let with_size =
                |size: usize| cells[self.done - (whole as usize - size) * stride..].iter();
            for size in cuts.first_parts {
                meter.tick(10 + count as u64 / 2)?;
                let pairs = with_size(size).zip(with_size(cuts.total - size));
                self.insert_each(
                    reached,
                    pairs.map(|(&one, &other)| one.into() ^ other.into()),
                );
            }
        }
        Ok(true)
    }

    /// Puts one value into each set.
    #[inline(always)]
    fn insert_each(&self, sets: &mut [u64], values: impl Iterator<Item = u32>) {
        if self.words == 1 {
            vectorised!(self.level, {
                for (set, value) in sets.iter_mut().zip(values) {
                    *set |= 1 << (value % 64);
                }
            });
        } else {
            for (set, value) in sets.chunks_exact_mut(self.words).zip(values) {
                insert(set, value);
            }
        }
    }

    /// This is [`Self::settle`] for the commonest and cheapest case, where any overhead would show.
    fn settle_by_steps<C: Cell>(&mut self, reached: &[u64], cells: &mut [C]) -> End {
        let steps = LineSteps {
            jumps: &self.near,
            quantity: self.quantity,
            end_value: self.end_value,
        };
        let settled = steps.settle(reached, cells, self.done);
        self.done += settled;
        if settled == reached.len() {
            End::Complete
        } else {
            End::Outgrown(u64::BITS)
        }
    }

    /// Adds the remaining moves of each cell in turn, and gives it its value.
    fn settle<C: Cell, const ONE_WORD: bool>(
        &mut self,
        reached: &mut [u64],
        mut position: Numbers,
        extent: &Extent,
        cells: &mut [C],
        meter: &mut Meter,
    ) -> Result<End> {
        let words = if ONE_WORD { 1 } else { self.words };
        let innermost = position.len() - 1;
        let line_length = extent.axes[innermost].length;
        let (line, first_place) = (self.done / line_length, self.done % line_length);
        let too_large = C::UNKNOWN
            .into()
            .min(u32::try_from(64 * words).unwrap_or(u32::MAX));
        let mut evaluator = Evaluator::without_sieve(meter);
        let mut marking_work = 0;
        for (place, set) in reached.chunks_exact_mut(words).enumerate() {
            let known = &cells[..self.done];
            for jump in self.near.iter().filter(|jump| place >= jump.from) {
                insert(set, known[known.len() - jump.distance].into());
            }
            for trail in &mut self.trails {
                trail.add_to(set, place, known);
            }
            if self
                .sieve
                .as_ref()
                .is_some_and(|sieve| sieve.is_won(line, first_place + place))
            {
                insert(set, 0);
            }
            for split in self
                .shapes
                .splits
                .iter()
                .filter(|split| split.slot == innermost)
            {
                let Some(cuts) = split.cuts(position[innermost]) else {
                    return Ok(End::Stuck);
                };
                evaluator
                    .calc
                    .tick(10 + cuts.first_parts.len() as u64 / 2)?;
                let own_line = &known[line * line_length..];
                add_cuts(set, own_line, &cuts, self.level);
            }
            if self.listed.is_some()
                && !self.add_listed(set, &position, extent, known, &mut evaluator)?
            {
                return Ok(End::Stuck);
            }
            let value = self.value_of(set);
            if value >= too_large {
                return Ok(End::Outgrown(value));
            }
            if let Some(sieve) = self.sieve.as_mut().filter(|_| value == 0) {
                marking_work += sieve.add_lost(line, first_place + place);
            }
            cells[self.done] = C::of(value);
            self.done += 1;
            position[innermost] = position[innermost].saturating_add(1);
        }
        evaluator.calc.tick(marking_work)?;
        Ok(End::Complete)
    }

    /// Returns false if the machine declines, or a move leaves a position that is not among `known`.
    fn add_listed<C: Cell>(
        &self,
        set: &mut [u64],
        position: &[i64],
        extent: &Extent,
        known: &[C],
        evaluator: &mut Evaluator,
    ) -> Result<bool> {
        let is_decided = |set: &[u64]| self.quantity == Quantity::Outcome && set[0] & 1 == 1;
        let Some(machine) = self.listed.as_ref().filter(|_| !is_decided(set)) else {
            return Ok(true);
        };
        evaluator.calc.tick(30)?;
        let walk = machine.moves(position, evaluator, |left| {
            let mut sum = if left.is_empty() { self.end_value } else { 0 };
            for part in left.chunks_exact(position.len()) {
                match extent.index(part).and_then(|index| known.get(index)) {
                    Some(&value) => sum ^= value.into(),
                    None => return false,
                }
            }
            insert(set, sum);
            !is_decided(set)
        })?;
        Ok(walk == Walk::Finished || is_decided(set))
    }

    #[inline(always)]
    fn value_of(&self, reached: &[u64]) -> u32 {
        if self.end_value != 0 && reached.iter().all(|word| *word == 0) {
            return self.end_value;
        }
        let full_words = reached.iter().take_while(|word| **word == u64::MAX).count();
        let more = reached
            .get(full_words)
            .map_or(0, |word| word.trailing_ones());
        let mex = u32::try_from(64 * full_words).map_or(u32::MAX, |full| full + more);
        self.quantity.narrowed(mex)
    }
}

/// Adds the value of each cut of the last number, from the values of its own line.
#[inline(always)]
fn add_cuts<C: Cell>(set: &mut [u64], line: &[C], cuts: &Cuts, level: Level) {
    let sizes = cuts.first_parts.clone();
    if sizes.is_empty() {
        return;
    }
    let others = &line[cuts.total + 1 - sizes.end..cuts.total + 1 - sizes.start];
    let pairs = line[sizes].iter().zip(others.iter().rev());
    let sums = pairs.map(|(&one, &other)| one.into() ^ other.into());
    if let [word] = set {
        *word |= vectorised!(level, sums.fold(0, |word, sum| word | 1_u64 << (sum % 64)));
    } else {
        sums.for_each(|sum| insert(set, sum));
    }
}

/// What the clauses that take from sets can take anywhere in the box, which is what they take at its far corner.
fn steps_from_sets(
    shapes: &Shapes,
    extent: &Extent,
    meter: &mut Meter,
) -> Result<Option<Vec<Numbers>>> {
    let corner = extent.position(extent.cells - 1);
    let machine = Machine::of_clauses(&shapes.from_sets, corner.len());
    let mut steps = Vec::new();
    let walk = machine.moves(&corner, &mut Evaluator::without_sieve(meter), |left| {
        steps.push(
            corner
                .iter()
                .zip(left)
                .map(|(from, to)| from - to)
                .collect(),
        );
        steps.len() <= MAX_STEPS
    })?;
    Ok((walk == Walk::Finished).then_some(steps))
}
