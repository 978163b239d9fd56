//! The choice of a technique for each clause, and the far stage that runs them.

use std::sync::Arc;

use super::divisors::Divisors;
use super::lists::Listed;
use super::part::{CLOSE, Part};
use super::sparse::Sparse;
use super::{LONGEST_LAG, Setting, dense, split};
use crate::arith::{Calculator, Sieve};
use crate::error::{Result, optional};
use crate::rule::{Evaluator, Expr, Linear, Op, Rule};
use crate::table::shape::{Ranged, Shape, Shaped};
use crate::table::{Batch, Store};
use crate::work::Meter;

/// The widest row of seen values, in words. Larger values travel one by one.
const MOST_WORDS: usize = 256;

/// Rows of seen values in one block fill about the level 2 cache.
const BLOCK_WORDS: usize = 1 << 17;

pub(super) enum Technique {
    Divisors(Divisors),
    Sparse(Sparse),
    Dense { amounts: Vec<usize>, reserve: usize },
    Ranged(Box<Ranged>),
    Listed(Listed),
}

pub(super) struct Source {
    guard: Option<Expr>,
    pub(super) technique: Technique,
}

pub(super) struct Plan {
    pub(super) setting: Setting,
    pub(super) sources: Vec<Source>,
    /// The width of a row of seen values.
    pub(super) words: usize,
    /// The most heaps in a block; a power of two.
    pub(super) block: usize,
    /// The first value for which a new plan is needed.
    pub(super) capacity: u64,
    /// The fewest heaps over which the fixed costs of a part are spread well.
    part_rows: usize,
}

impl Plan {
    pub(super) fn new(
        rule: &Arc<Rule>,
        clauses: &[Shaped],
        setting: Setting,
        store: &Store,
        sieve: &mut Sieve,
        meter: &mut Meter,
    ) -> Result<Self> {
        let shape = |clause: &'_ Shaped| clause.shape.clone().filter(|_| setting.shapes);
        let slides = clauses
            .iter()
            .any(|clause| matches!(shape(clause), Some(Shape::Ranged(ranged)) if !ranged.splits()));
        // An interval's values can be as many as its heaps, and rows that wide would cost more than all else.
        let values = (store.largest() as usize + 1).next_power_of_two();
        let words = if slides {
            1
        } else {
            values.div_ceil(64).min(MOST_WORDS)
        };
        let fits = values <= 64 * words;
        let capacity = if fits && words < MOST_WORDS {
            64 * words as u64
        } else {
            u64::MAX
        };
        // Targets up to half the heap must be finished two blocks ahead.
        let block = (1 << (store.end() / 8).ilog2())
            .min(BLOCK_WORDS / words)
            .min(LONGEST_LAG / 2);
        let mut plan = Self {
            setting,
            sources: Vec::new(),
            words,
            block,
            capacity,
            part_rows: 1,
        };

        for clause in clauses {
            let shape = shape(clause);
            if needs_sieve(clause, shape.as_ref(), values <= 64) {
                sieve.grow(setting.horizon, meter)?;
            }
            let calc = Calculator::new(sieve, meter);
            let technique = match shape {
                Some(Shape::Divisors(shape)) if values <= 64 => {
                    optional(Divisors::new(&shape, store.end(), &setting, calc))?
                        .flatten()
                        .map(Technique::Divisors)
                }
                Some(Shape::Amounts(shape)) => {
                    let listed = optional(shape.list(
                        store.end(),
                        setting.horizon,
                        &mut Evaluator::new(calc),
                    ))?;
                    listed.and_then(|(amounts, reserve)| {
                        plan.for_amounts(amounts, reserve, store, fits)
                    })
                }
                Some(Shape::Ranged(ranged)) => Some(Technique::Ranged(ranged)),
                _ => None,
            };
            meter.tick(1)?;
            plan.sources.push(match technique {
                Some(technique) => Source {
                    guard: clause
                        .guard
                        .clone()
                        .filter(|guard| !holds_from(guard, store.end())),
                    technique,
                },
                None => {
                    if needs_sieve(clause, None, false) {
                        sieve.grow(setting.horizon, meter)?;
                    }
                    Source {
                        guard: None,
                        technique: Technique::Listed(Listed::new(
                            rule,
                            &clause.clause,
                            setting.horizon,
                        )?),
                    }
                }
            });
        }
        plan.settle_sizes(store);
        Ok(plan)
    }

    fn for_amounts(
        &self,
        amounts: Vec<usize>,
        reserve: usize,
        store: &Store,
        fits: bool,
    ) -> Option<Technique> {
        let largest = amounts.last().copied().unwrap_or(0);
        let one_by_one = Sparse::cost_each(store).filter(|_| fits || largest <= CLOSE);
        let by_planes = dense::cost_per_heap(largest, store, &self.setting);
        match (
            one_by_one.map(|each| each * amounts.len() as f64),
            by_planes,
        ) {
            (Some(sparse), dense) if dense.is_none_or(|dense| sparse <= dense) => {
                Some(Technique::Sparse(Sparse::new(amounts, reserve)))
            }
            // Listing costs about two nanoseconds a move.
            (_, Some(dense)) if one_by_one.is_some() || dense < 2.0 * amounts.len() as f64 => {
                Some(Technique::Dense { amounts, reserve })
            }
            _ => None,
        }
    }

    fn settle_sizes(&mut self, store: &Store) {
        for source in &self.sources {
            let (block, part_rows) = match &source.technique {
                Technique::Divisors(divisors) => divisors.sizes(self.setting.horizon),
                Technique::Sparse(sparse) => sparse.sizes(self.setting.outcomes),
                Technique::Ranged(ranged) if ranged.splits() => {
                    self.capacity = self.capacity.min(split::capacity(store.largest()));
                    (1 << 12, 1)
                }
                // A short table is over in milliseconds, and touching fresh memory would be much of that.
                Technique::Ranged(_) => (
                    1 << (self.setting.horizon / 128).clamp(1 << 10, 1 << 13).ilog2(),
                    1,
                ),
                Technique::Dense { .. } => (1 << 13, 1),
                Technique::Listed(_) => (1 << 14, 1),
            };
            (self.block, self.part_rows) = (self.block.min(block), self.part_rows.max(part_rows));
        }
    }

    /// A move that takes this much or more leaves a heap that the far stage can read.
    pub(super) fn lag(&self) -> usize {
        (2 * self.block).max(CLOSE)
    }

    pub(super) fn most_parts(&self, rows: usize) -> usize {
        (rows / self.part_rows).clamp(1, 16)
    }

    /// The far stage.
    pub(super) fn prepare(
        &self,
        part: &mut Part,
        store: &Store,
        sieve: &Sieve,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut batch = Batch::new(Calculator::new(sieve, meter), self.setting.level);
        batch
            .plain
            .calc
            .tick((part.heaps.len() * self.words) as u64)?;
        part.clear(self.words);
        for source in &self.sources {
            let enabled = source
                .guard
                .as_ref()
                .map(|guard| batch.truths(guard, part.heaps.clone()))
                .transpose()?;
            let enabled = enabled.filter(|enabled| enabled.contains(&false));
            let mut pieces = Vec::new();
            match (&source.technique, &enabled) {
                (Technique::Ranged(ranged), _) => {
                    pieces = ranged.pieces(part.heaps.clone(), enabled.as_deref(), &mut batch)?
                }
                (technique, None) => self.add_moves(technique, part, store, &mut batch)?,
                (technique, Some(enabled)) => {
                    let mut unguarded = Part {
                        heaps: part.heaps.clone(),
                        ..Part::default()
                    };
                    unguarded.clear(self.words);
                    self.add_moves(technique, &mut unguarded, store, &mut batch)?;
                    part.merge(&unguarded, enabled);
                }
            }
            part.enabled.push(enabled);
            part.pieces.push(pieces);
        }
        batch
            .plain
            .calc
            .tick(10 * (part.singles.len() + part.sums.len()) as u64)?;
        part.singles.sort_by_key(|(row, _)| *row);
        part.sums.sort_by_key(|sum| sum.row);
        Ok(())
    }

    fn add_moves(
        &self,
        technique: &Technique,
        part: &mut Part,
        store: &Store,
        batch: &mut Batch,
    ) -> Result<()> {
        match technique {
            Technique::Divisors(divisors) => {
                divisors.prepare(self, part, store, batch.plain.calc.meter)
            }
            Technique::Sparse(sparse) => sparse.prepare(self, part, store, batch.plain.calc.meter),
            Technique::Listed(listed) => listed.prepare(self, part, store, batch),
            Technique::Dense { .. } | Technique::Ranged(_) => Ok(()),
        }
    }
}

/// Whether a guard is a threshold, such as `n > 1`, that the heaps from `start` on have passed.
fn holds_from(guard: &Expr, start: usize) -> bool {
    let passed = |(factor, rest): (i64, Linear)| {
        Some(
            factor >= 0
                && i128::from(factor) * start as i128 + i128::from(rest.as_constant()?) >= 0,
        )
    };
    Linear::slack(guard)
        .and_then(|slack| slack.split(0))
        .and_then(passed)
        == Some(true)
}

/// A divisor kernel never factors, so its own list of divisors is no reason for a sieve.
fn needs_sieve(clause: &Shaped, shape: Option<&Shape>, narrow: bool) -> bool {
    let own_list = |expr: &Expr| {
        narrow
            && matches!(shape, Some(Shape::Divisors(_)))
            && expr.op == Op::Call(crate::rule::Function::Divisors)
    };
    clause
        .clause
        .expressions()
        .any(|expr| expr.uses_primes() && !own_list(expr))
}
