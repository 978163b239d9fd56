//! The choice of a technique for each clause, and the far stage that runs them.

use std::sync::Arc;

use super::digits::Digits;
use super::divisors::Divisors;
use super::lists::Listed;
use super::part::Part;
use super::setting::{CLOSE, Layout, Setting, Sizes};
use super::sparse::Sparse;
use super::{dense, split};
use crate::arith::{Calculator, Sieve};
use crate::rule::{Evaluator, Expr, Function, HEAP_SLOT, Linear, Op, Rule};
use crate::table::batch::Batch;
use crate::table::decline::{Fast, unless_declined};
use crate::table::room::bytes_of;
use crate::table::shape::{Amounts, Interval, Piece, Shape, ShapedClause};
use crate::table::store::Store;
use crate::work::{Budget, Meter, Reservation, Work, allowance};

/// The widest row of seen values, in words. Larger values travel one by one.
const MAX_WORDS: usize = 256;

/// The widest row beside an interval. Its values can be as many as its heaps, and rows that wide
/// would cost more than all else.
const MAX_WORDS_BESIDE_INTERVAL: usize = 16;

/// Rows of seen values in one block fill about the level 2 cache.
const BLOCK_WORDS: usize = 1 << 17;

/// No block is made shorter than this to save memory.
const MIN_BLOCK: usize = 16;

/// Listing one move takes about this many nanoseconds.
const COST_PER_LISTED_MOVE: f64 = 2.0;

/// The work of sorting one waiting move into its row, and of reading it there.
const WORK_PER_WAITING_MOVE: u64 = 10;

pub(super) enum Technique {
    Divisors(Divisors),
    Digits(Digits),
    Sparse(Sparse),
    Dense(Amounts),
    Interval(Box<Interval>),
    Split(Box<Interval>),
    Listed(Listed),
}

/// A clause, as a kernel sees it.
pub(super) struct Source {
    /// The condition on the heap under which the technique's moves exist.
    guard: Option<Expr>,
    pub(super) technique: Technique,
}

pub(super) struct Plan {
    pub(super) setting: Setting,
    pub(super) sources: Vec<Source>,
    pub(super) layout: Layout,
    /// The work to aim at for one block.
    pub(super) block_work: Work,
    /// The charge for all that both stages hold for each heap of a block.
    _memory: Reservation,
}

impl Plan {
    pub(super) fn new(
        rule: &Arc<Rule>,
        clauses: &[ShapedClause],
        setting: Setting,
        store: &Store,
        sieve: &mut Sieve,
        meter: &mut Meter,
    ) -> Fast<Self> {
        let words = words_in_row(clauses, &setting, store);
        let rows_hold_values = value_span(store) <= 64 * words && words < MAX_WORDS;

        let mut sources = Vec::new();
        for clause in clauses {
            let technique =
                Technique::for_shape(clause, rows_hold_values, &setting, store, sieve, meter)?;
            meter.tick(1)?;
            if let Some(technique) = technique {
                let guard = clause
                    .guard
                    .clone()
                    .filter(|guard| !holds_from(guard, store.end()));
                sources.push(Source { guard, technique });
                continue;
            }
            if clause.clause.expressions().any(Expr::uses_primes) {
                sieve.grow(setting.horizon, meter)?;
            }
            let listed = Listed::new(rule, &clause.clause, setting.horizon)?;
            sources.push(Source {
                guard: None,
                technique: Technique::Listed(listed),
            });
        }

        let mut layout = Layout {
            words,
            // Heaps up to half of the current one must be finished two blocks ahead.
            block: (store.end() / 8)
                .min(BLOCK_WORDS / words)
                .min(setting.stride.max_block()),
            capacity: if rows_hold_values {
                64 * words as u64
            } else {
                u64::MAX
            },
            min_part: 1,
        };
        for source in &sources {
            let sizes = source.technique.sizes(&setting);
            layout.block = layout.block.min(sizes.max_block);
            layout.min_part = layout.min_part.max(sizes.min_part);
            if let Technique::Split(_) = source.technique {
                layout.capacity = layout.capacity.min(split::capacity(store.largest()));
            }
        }

        // Blocks take at most a quarter of the free memory, and leave the rest to what cannot shrink.
        let budget = meter.budget();
        let bytes_per_heap = bytes_per_heap(&sources, words);
        let affordable = u128::from(budget.free_memory() / 4) / bytes_per_heap;
        let block = affordable.max(MIN_BLOCK as u128).min(layout.block as u128);
        layout.block = 1 << block.ilog2();
        let memory = budget.reserve(
            layout.block as u128 * bytes_per_heap,
            "a block of the table",
        )?;
        Ok(Self {
            setting,
            block_work: block_work(&sources, budget),
            sources,
            layout,
            _memory: memory,
        })
    }

    /// The far stage.
    pub(super) fn prepare(
        &self,
        part: &mut Part,
        store: &Store,
        sieve: &Sieve,
        meter: &mut Meter,
    ) -> Fast<()> {
        let words = self.layout.words;
        let mut batch = Batch::new(Calculator::new(sieve, meter), self.setting.level);
        // Each word of each row is cleared.
        batch.tick((part.heaps.len() * words) as u64)?;
        part.clear(words);
        for source in &self.sources {
            let guard = source.guard.as_ref();
            let enabled = guard
                .map(|guard| batch.truths(guard, part.heaps.clone()))
                .transpose()?;
            let enabled = enabled.filter(|enabled| enabled.contains(&false));
            let mut pieces = Vec::new();
            match (&source.technique, &enabled) {
                (Technique::Interval(interval) | Technique::Split(interval), _) => {
                    pieces = interval.pieces(part.heaps.clone(), enabled.as_deref(), &mut batch)?;
                }
                (technique, None) => self.add_moves(technique, part, store, &mut batch)?,
                (technique, Some(enabled)) => {
                    // Each word of each row is cleared and merged.
                    batch.tick((part.heaps.len() * words) as u64)?;
                    let mut unguarded = Part::new(part.heaps.clone(), batch.meter().budget());
                    unguarded.clear(words);
                    self.add_moves(technique, &mut unguarded, store, &mut batch)?;
                    part.merge(&unguarded, enabled);
                }
            }
            part.enabled.push(enabled);
            part.pieces.push(pieces);
        }
        batch.tick(WORK_PER_WAITING_MOVE * part.waiting_moves() as u64)?;
        part.singles.sort_by_key(|single| single.row);
        part.sums.sort_by_key(|sum| sum.row);
        Ok(())
    }

    fn add_moves(
        &self,
        technique: &Technique,
        part: &mut Part,
        store: &Store,
        batch: &mut Batch,
    ) -> Fast<()> {
        let layout = &self.layout;
        let level = self.setting.level;
        match technique {
            Technique::Divisors(divisors) => {
                divisors.prepare(layout, level, part, store, batch.meter())?
            }
            Technique::Digits(digits) => digits.prepare(part, batch.meter())?,
            Technique::Sparse(sparse) => {
                sparse.prepare(layout, level, part, store, batch.meter())?
            }
            Technique::Listed(listed) => listed.prepare(layout, part, store, batch)?,
            // These are oracles of the near stage.
            Technique::Dense(_) | Technique::Interval(_) | Technique::Split(_) => {}
        }
        Ok(())
    }
}

impl Technique {
    /// The technique that a clause's shape allows, or `None` if its moves must be listed.
    fn for_shape(
        clause: &ShapedClause,
        rows_hold_values: bool,
        setting: &Setting,
        store: &Store,
        sieve: &mut Sieve,
        meter: &mut Meter,
    ) -> Fast<Option<Self>> {
        let Some(shape) = clause.shape.as_ref().filter(|_| setting.uses_shapes) else {
            return Ok(None);
        };
        // The divisor technique never factors, so its own list of divisors is no reason for a sieve.
        let strides = rows_hold_values && matches!(shape, Shape::Divisors(_));
        let needs_sieve = |expr: &Expr| {
            expr.uses_primes() && !(strides && expr.op == Op::Call(Function::Divisors))
        };
        if clause.clause.expressions().any(needs_sieve) {
            sieve.grow(setting.horizon, meter)?;
        }
        let calc = Calculator::new(sieve, meter);
        Ok(match shape {
            Shape::Divisors(_) if !rows_hold_values => None,
            Shape::Divisors(moves) => {
                unless_declined(Divisors::new(moves, store.end(), setting, calc))?
                    .map(Self::Divisors)
            }
            Shape::Digits(moves) => {
                unless_declined(Digits::new(moves, store.end(), setting, calc))?.map(Self::Digits)
            }
            Shape::Subtraction(set) => {
                let amounts = set.list(store.end(), setting.horizon, &mut Evaluator::new(calc));
                unless_declined(amounts)?.and_then(|amounts| {
                    Self::for_amounts(amounts, rows_hold_values, setting, store)
                })
            }
            Shape::Interval(interval) if interval.splits() => Some(Self::Split(interval.clone())),
            Shape::Interval(interval) => Some(Self::Interval(interval.clone())),
        })
    }

    /// The cheapest technique for a subtraction set, or `None` if that is to list its moves.
    fn for_amounts(
        amounts: Amounts,
        rows_hold_values: bool,
        setting: &Setting,
        store: &Store,
    ) -> Option<Self> {
        let count = amounts.ascending.len() as f64;
        let sparse_is_possible = rows_hold_values || amounts.largest() <= CLOSE;
        let sparse_cost = Sparse::cost_per_move(store)
            .filter(|_| sparse_is_possible)
            .map(|each| each * count);
        let dense_cost = dense::cost_per_heap(amounts.largest(), store, setting);
        match (sparse_cost, dense_cost) {
            (Some(sparse), Some(dense)) if dense < sparse => Some(Self::Dense(amounts)),
            (Some(_), _) => Some(Self::Sparse(Sparse::new(amounts))),
            (None, Some(dense)) if dense < COST_PER_LISTED_MOVE * count => {
                Some(Self::Dense(amounts))
            }
            (None, _) => None,
        }
    }

    fn sizes(&self, setting: &Setting) -> Sizes {
        let max_block = match self {
            Self::Divisors(divisors) => return divisors.sizes(setting.horizon),
            Self::Sparse(sparse) => return sparse.sizes(setting.outcomes),
            Self::Split(_) => 1 << 12,
            // A short table is over in milliseconds, and touching fresh memory would be much of that.
            Self::Interval(_) => (setting.horizon / 128).clamp(1 << 10, 1 << 13),
            Self::Dense(_) => 1 << 13,
            Self::Digits(_) | Self::Listed(_) => 1 << 14,
        };
        Sizes {
            max_block,
            min_part: 1,
        }
    }
}

/// The words in a row of seen values.
fn words_in_row(clauses: &[ShapedClause], setting: &Setting, store: &Store) -> usize {
    let needed = value_span(store).div_ceil(64);
    let slides = |clause: &ShapedClause| matches!(&clause.shape, Some(Shape::Interval(interval)) if !interval.splits());
    if !setting.uses_shapes || !clauses.iter().any(slides) {
        needed.min(MAX_WORDS)
    } else if needed <= MAX_WORDS_BESIDE_INTERVAL && !clauses.iter().all(slides) {
        needed
    } else {
        1
    }
}

/// The least power of two above every value so far.
fn value_span(store: &Store) -> usize {
    (store.largest() as usize + 1).next_power_of_two()
}

/// The memory that a kernel needs for each heap of a block. Two blocks are under way at a time, and
/// the rings of the near stage are two blocks long.
fn bytes_per_heap(sources: &[Source], words: usize) -> u128 {
    // A heap has its seen values, its close moves, and its value among the recent and the fresh ones.
    let mut words_per_heap = words + 2;
    let mut pieces_per_heap = 0;
    for source in sources {
        match &source.technique {
            // These push values into a ring, and keep a word for each divisor or amount that they push.
            Technique::Divisors(_) | Technique::Sparse(_) => words_per_heap += words + 1,
            // The columns from which the pieces are made take about as much as one more.
            Technique::Interval(interval) | Technique::Split(interval) => {
                pieces_per_heap += interval.pieces_per_heap() + 1
            }
            Technique::Dense(_) | Technique::Digits(_) | Technique::Listed(_) => {}
        }
    }
    if sources.iter().any(|source| source.guard.is_some()) {
        words_per_heap += words + 1 + sources.len().div_ceil(8);
    }
    2 * (bytes_of::<u64>(words_per_heap) + bytes_of::<Piece>(pieces_per_heap))
}

/// The moves that wait in a block are bounded only by its work, of which each counts
/// [`WORK_PER_WAITING_MOVE`]. So where moves are listed and memory is short, blocks get less work.
fn block_work(sources: &[Source], budget: &Budget) -> Work {
    let is_listed = |source: &Source| matches!(source.technique, Technique::Listed(_));
    if !sources.iter().any(is_listed) {
        return allowance::KERNEL_BLOCK;
    }
    Work::units(budget.free_memory() / 16).clamp(allowance::KERNEL_PART, allowance::KERNEL_BLOCK)
}

/// Whether a guard is a threshold, such as `n > 1`, that the heaps from `start` on have passed.
fn holds_from(guard: &Expr, start: usize) -> bool {
    let Some((factor, rest)) = Linear::slack(guard).and_then(|slack| slack.split(HEAP_SLOT)) else {
        return false;
    };
    let Some(constant) = rest.as_constant() else {
        return false;
    };
    factor >= 0 && i128::from(factor) * start as i128 + i128::from(constant) >= 0
}
