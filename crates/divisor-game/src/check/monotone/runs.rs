//! The exact values of a game, as runs of heaps with equal values.
//!
//! Where the heaps that a move leaves never fall as n grows, they stay in the same runs for a whole
//! stretch of n, whose end bisection finds. All the heaps of the stretch have moves to the same values.

use super::sweep::{Leaves, Sweep, difference};
use super::trend::{Numbers, constant, last_where};
use crate::arith::Int;
use crate::error::Result;
use crate::game::{Convention, Game, Options, Quantity};
use crate::rule::{Clause, Evaluator, Expr, Function, HEAP_SLOT, Op, unrolled_up_to};
use crate::work::{Meter, Reservation};

/// The most clauses, once loops over constant lists are written out.
const MAX_SWEEPS: usize = 256;

/// The work of reading a clause's structure, for each node of its tree.
const WORK_PER_NODE: u64 = 1_000;

/// The work on one heap of a bisection beside its expression, and that on each value reached.
const WORK_PER_PROBE: u64 = 40;
const WORK_PER_VALUE: u64 = 10;

/// The memory of a run of small heaps, with the slack of its list.
const RUN_BYTES: u128 = 64;

/// The heaps after the run before, up to `last`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) last: Int,
    pub(crate) value: u32,
}

pub(crate) struct Runs {
    quantity: Quantity,
    convention: Convention,
    sources: Vec<Source>,
    /// They start at heap 0, and neighbours differ.
    runs: Vec<Run>,
    memory: Reservation,
}

/// One clause, with what it was last found to reach.
struct Source {
    guard: Expr,
    thresholds: Vec<Expr>,
    moves: Moves,
    reach: Reach,
}

/// None of these expressions ever falls.
enum Moves {
    Together(Vec<Expr>),
    AnyBetween {
        lowest: Expr,
        highest: Expr,
        may_cross: bool,
    },
}

/// The values that a clause reaches, from each heap up to `until`.
#[derive(Default)]
struct Reach {
    values: Vec<u32>,
    until: Int,
}

impl Runs {
    /// The result is `None` unless every clause is such a sweep. The quantity of a game that splits must
    /// be its Grundy values.
    pub(crate) fn new(game: &Game, quantity: Quantity, meter: &mut Meter) -> Result<Option<Self>> {
        let values_add_up = !game.splits() || (quantity == Quantity::Grundy && !game.is_misere());
        if game.has_header() || !values_add_up || quantity == Quantity::Remoteness {
            return Ok(None);
        }
        let mut sources = Vec::new();
        for clause in &game.rule.clauses {
            let clauses = match Source::of(clause) {
                Some(_) => vec![clause.clone()],
                None => unrolled_up_to(clause, MAX_SWEEPS),
            };
            for clause in &clauses {
                let nodes: u64 = clause
                    .expressions()
                    .map(|expr| u64::from(expr.size()))
                    .sum();
                meter.tick(WORK_PER_NODE * nodes)?;
                match Source::of(clause) {
                    Some(source) if sources.len() < MAX_SWEEPS => sources.push(source),
                    _ => return Ok(None),
                }
            }
        }
        let convention = game.convention();
        Ok(Some(Self {
            quantity,
            convention,
            sources,
            runs: vec![Run {
                last: Int::ZERO,
                value: convention.end_value().0,
            }],
            memory: meter.budget().reservation(),
        }))
    }

    pub(crate) fn quantity(&self) -> Quantity {
        self.quantity
    }

    /// The last one may go on past its last heap.
    pub(crate) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(crate) fn last_heap(&self) -> &Int {
        &self.runs[self.runs.len() - 1].last
    }

    pub(crate) fn known(&self, heap: &Int) -> Option<u32> {
        Some(self.runs.get(place(&self.runs, heap))?.value)
    }

    /// Computes the runs up to `last`, and keeps what it has if the work runs out. It stops short, with no
    /// error, at a heap from which a move does not shrink the heap.
    pub(crate) fn extend(&mut self, last: &Int, meter: &mut Meter) -> Result<()> {
        while self.last_heap() < last {
            let heap = self.last_heap() + 1;
            let mut stretch = Stretch {
                runs: &self.runs,
                heap: &heap,
                end: last,
                evaluator: Evaluator::without_sieve(meter),
            };
            let mut options = Options::new(self.quantity, self.convention);
            let mut until = last.clone();
            for source in &mut self.sources {
                if source.reach.until < heap {
                    let Some(reach) = stretch.reach(source)? else {
                        return Ok(());
                    };
                    source.reach = reach;
                }
                let values = &source.reach.values;
                stretch
                    .evaluator
                    .calc
                    .tick(WORK_PER_VALUE * (2 + values.len() as u64))?;
                values.iter().for_each(|value| options.add(*value));
                until = until.min(source.reach.until.clone());
            }
            self.push(Run {
                last: until,
                value: options.value()?,
            })?;
        }
        Ok(())
    }

    fn push(&mut self, run: Run) -> Result<()> {
        let bytes = RUN_BYTES + u128::from(run.last.bits() / 8);
        self.memory
            .cover((self.runs.len() as u128 + 1) * bytes, "the runs of values")?;
        self.runs.pop_if(|before| before.value == run.value);
        self.runs.push(run);
        Ok(())
    }

    /// For each clause that leaves one heap, the largest such heap in each run of this
    /// value. The runs must hold `heap`.
    pub(crate) fn moves_to(&self, heap: &Int, value: u32, meter: &mut Meter) -> Result<Vec<Int>> {
        let mut evaluator = Evaluator::without_sieve(meter);
        let mut moves = Vec::new();
        for source in &self.sources {
            let (lowest, highest) = match &source.moves {
                Moves::AnyBetween {
                    lowest, highest, ..
                } => (lowest, highest),
                Moves::Together(parts) if parts.len() == 1 => (&parts[0], &parts[0]),
                Moves::Together(_) => continue,
            };
            let low = evaluator.at(lowest, heap.clone())?.max(Int::ZERO);
            let high = evaluator.at(highest, heap.clone())?;
            if low <= high && evaluator.holds(&source.guard)? {
                let runs = &self.runs[place(&self.runs, &low)..=place(&self.runs, &high)];
                let wanted = runs.iter().filter(|run| run.value == value);
                moves.extend(wanted.map(|run| run.last.clone().min(high.clone())));
            }
        }
        Ok(moves)
    }
}

/// The index of the run that holds a heap.
fn place(runs: &[Run], heap: &Int) -> usize {
    runs.partition_point(|run| run.last < *heap)
}

impl Source {
    fn of(clause: &Clause) -> Option<Self> {
        let numbers = Numbers::one_heap();
        let sweep = Sweep::of(clause, &heaps_left(clause)?, &numbers)?;
        let (Leaves::Together(highs) | Leaves::AnyBetween { highs, .. }) = &sweep.leaves;
        // A move that takes the same from all large heaps keeps their runs short.
        let large_heap = Expr::int(u64::MAX);
        let lasts = constant(&sweep.guard.substituted(HEAP_SLOT, &large_heap)) != Some(Int::ZERO);
        let keeps_pace = |high: &Expr| {
            numbers
                .trend(high)
                .is_some_and(|trend| trend.least_gain.is_positive())
        };
        if lasts && highs.iter().all(keeps_pace) {
            return None;
        }
        if !highs.iter().all(|high| numbers.never_falls(high)) {
            return None;
        }
        let moves = match sweep.leaves {
            Leaves::Together(parts) => Moves::Together(parts),
            Leaves::AnyBetween { lows, highs } => {
                let lowest = Expr::fold(Function::Max, lows);
                let highest = Expr::fold(Function::Min, highs);
                let width = numbers.trend(&difference(&highest, &lowest));
                numbers.never_falls(&lowest).then_some(Moves::AnyBetween {
                    may_cross: !width.is_some_and(|width| width.is_at_least(0)),
                    lowest,
                    highest,
                })?
            }
        };
        Some(Self {
            guard: sweep.guard,
            thresholds: sweep.thresholds,
            moves,
            reach: Reach::default(),
        })
    }
}

/// Copies of a heap cancel in pairs, so one or two stand for any constant number of them.
fn heaps_left(clause: &Clause) -> Option<Vec<Expr>> {
    if let (Op::Repeat, [list, count]) = clause.result.parts()
        && list.op == Op::List
    {
        let count = constant(count).filter(Int::is_positive)?;
        let copies = if count.is_odd() { 1 } else { 2 };
        return Some(vec![list.args.clone(); copies].concat());
    }
    clause.parts().map(<[Expr]>::to_vec)
}

/// The heaps from `heap`, the first that no run holds, up to `end`.
struct Stretch<'s> {
    runs: &'s [Run],
    heap: &'s Int,
    end: &'s Int,
    evaluator: Evaluator<'s>,
}

impl Stretch<'_> {
    /// The result is `None` if a move does not shrink the heap.
    fn reach(&mut self, source: &Source) -> Result<Option<Reach>> {
        let mut reach = Reach {
            values: Vec::new(),
            until: self.end.clone(),
        };
        for threshold in &source.thresholds {
            let value = self.first(threshold)?;
            if !value.is_positive() {
                self.keep_at_most(threshold, &value.max(Int::Small(-1)), &mut reach)?;
            }
        }
        if self.first(&source.guard)?.is_zero() {
            return Ok(Some(reach));
        }
        match &source.moves {
            Moves::Together(parts) => self.together(parts, reach),
            Moves::AnyBetween {
                lowest,
                highest,
                may_cross,
            } => self.any_between(lowest, highest, *may_cross, reach),
        }
    }

    fn together(&mut self, parts: &[Expr], mut reach: Reach) -> Result<Option<Reach>> {
        for part in parts {
            if self.first(part)?.is_negative() {
                self.keep_at_most(part, &Int::Small(-1), &mut reach)?;
                return Ok(Some(reach));
            }
        }
        let mut value = 0;
        for part in parts {
            let Some(run) = self.runs.get(place(self.runs, &self.first(part)?)) else {
                return Ok(None);
            };
            self.keep_at_most(part, &run.last, &mut reach)?;
            value ^= run.value;
        }
        reach.values.push(value);
        Ok(Some(reach))
    }

    fn any_between(
        &mut self,
        lowest: &Expr,
        highest: &Expr,
        may_cross: bool,
        mut reach: Reach,
    ) -> Result<Option<Reach>> {
        let low = self.first(lowest)?.max(Int::ZERO);
        let high = self.first(highest)?;
        if high < low {
            self.keep_at_most(highest, &(&low - 1), &mut reach)?;
            return Ok(Some(reach));
        }
        let places = place(self.runs, &low)..=place(self.runs, &high);
        let Some(runs @ [first, ..]) = self.runs.get(places) else {
            return Ok(None);
        };
        self.keep_at_most(lowest, &first.last, &mut reach)?;
        self.keep_at_most(highest, &runs[runs.len() - 1].last, &mut reach)?;
        if may_cross {
            self.keep_at_most(lowest, &high, &mut reach)?;
        }
        reach.values.extend(runs.iter().map(|run| run.value));
        Ok(Some(reach))
    }

    fn first(&mut self, expr: &Expr) -> Result<Int> {
        self.evaluator.at(expr, self.heap.clone())
    }

    /// Shortens the reach to the heaps at which `expr` is at most `bound`, as it is at the first.
    fn keep_at_most(&mut self, expr: &Expr, bound: &Int, reach: &mut Reach) -> Result<()> {
        reach.until = last_where(self.heap, &reach.until, |heap| {
            self.evaluator.calc.tick(WORK_PER_PROBE)?;
            Ok(self.evaluator.at(expr, heap.clone())? <= *bound)
        })?;
        Ok(())
    }
}
