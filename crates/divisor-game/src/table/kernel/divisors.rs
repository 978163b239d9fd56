//! Divisor moves. Minimises the work for each pair of a heap and its divisor: nothing is factored,
//! and each divisor strides through a run of heaps that is in the cache.

use std::hint::select_unpredictable;

use super::marks::{Mark, Rows};
use super::part::Part;
use super::setting::{Layout, Setting, Sizes};
use crate::arith::Calculator;
use crate::error::Result;
use crate::rule::Expr;
use crate::table::batch::Batch;
use crate::table::decline::{Declined, Fast};
use crate::table::room::bytes_of;
use crate::table::shape::{DivisorMoves, Filter};
use crate::table::store::{Store, with_lookup};
use crate::table::vector::{Level, vectorised};
use crate::work::{Meter, Reservation};

/// Smaller divisors are looked up heap by heap. From this one on they are pushed ahead, a whole band at a time.
pub(super) const FIRST_PUSHED: usize = 8;

pub(super) struct Divisors {
    /// Whether a move leaves the divisor, and does not take it.
    keeps: bool,
    divisor: Allowed,
    cofactor: Allowed,
}

/// The numbers that may be one of the two factors of a heap.
struct Allowed {
    least: usize,
    /// A bit for each number, if there are conditions beyond the least.
    bits: Option<Vec<u64>>,
    _memory: Reservation,
}

impl Allowed {
    fn new(filter: &Filter, last: usize, batch: &mut Batch) -> Fast<Self> {
        const STRETCH: usize = 1 << 14;
        let least = filter.least;
        let mut memory = batch.meter().budget().reservation();
        if filter.conditions.is_empty() {
            return Ok(Self {
                least,
                bits: None,
                _memory: memory,
            });
        }
        let words = last / 64 + 1;
        memory.resize(bytes_of::<u64>(words), "a list of the allowed divisors")?;
        let mut bits = vec![0u64; words];
        let condition = Expr::all(filter.conditions.clone());
        for start in (least..=last).step_by(STRETCH) {
            let truths = batch.truths(&condition, start..(last + 1).min(start + STRETCH))?;
            for (number, holds) in (start..).zip(truths) {
                bits[number / 64] |= u64::from(holds) << (number % 64);
            }
        }
        Ok(Self {
            least,
            bits: Some(bits),
            _memory: memory,
        })
    }

    /// This is 1 if the number is allowed, and 0 if not.
    #[inline(always)]
    fn bit(&self, number: usize) -> u64 {
        match &self.bits {
            Some(bits) => bits[number / 64] >> (number % 64) & 1,
            None => (number >= self.least).into(),
        }
    }

    fn has_all_from(&self, number: usize) -> bool {
        self.bits.is_none() && number >= self.least
    }
}

impl Divisors {
    /// Declines where the rule is better listed, or must be listed to show its error.
    pub(super) fn new(
        shape: &DivisorMoves,
        start: usize,
        setting: &Setting,
        calc: Calculator,
    ) -> Fast<Self> {
        let mut batch = Batch::new(calc, setting.level);
        let cofactor = Allowed::new(&shape.cofactor, setting.horizon, &mut batch)?;
        // The near stage does not look at cofactors. Its divisors are below 2^15, and at most half of the heap.
        let usable = if shape.keeps {
            cofactor.bit(1) == 0
        } else {
            cofactor.has_all_from((start / (1 << 15)).max(2))
        };
        if !usable {
            return Err(Declined::NoFastForm.into());
        }
        let divisor = Allowed::new(&shape.divisor, setting.horizon, &mut batch)?;
        Ok(Self {
            keeps: shape.keeps,
            divisor,
            cofactor,
        })
    }

    /// Each part costs a division for every number up to the square root of its heaps. Against that,
    /// each doubling of the block adds a band to the near stage.
    pub(super) fn sizes(&self, horizon: usize) -> Sizes {
        let root = horizon.isqrt().next_power_of_two();
        let max_block = if self.keeps {
            (4 * root).clamp(1 << 15, 1 << 17)
        } else {
            root.clamp(1 << 12, 1 << 14)
        };
        Sizes {
            max_block,
            min_part: root,
        }
    }

    /// The close moves from a heap: those that take a divisor too small to be pushed.
    pub(super) fn close(&self, heap: usize) -> u64 {
        let small =
            (1..FIRST_PUSHED).filter(|&divisor| !self.keeps && heap.is_multiple_of(divisor));
        small.fold(0, |bits, divisor| {
            bits | self.divisor.bit(divisor) << (divisor - 1)
        })
    }

    /// The divisors that the near stage must push.
    pub(super) fn pushed(&self, lag: usize) -> Vec<usize> {
        (FIRST_PUSHED..if self.keeps { 0 } else { lag })
            .filter(|&divisor| self.divisor.bit(divisor) == 1)
            .collect()
    }

    /// Marks the values that the far moves of a part reach.
    pub(super) fn prepare(
        &self,
        layout: &Layout,
        level: Level,
        part: &mut Part,
        store: &Store,
        meter: &mut Meter,
    ) -> Result<()> {
        let start = part.heaps.start;
        let last = part.heaps.end - 1;
        // A heap has about ln n divisors at half a unit each, and each number up to the root costs a division.
        let marks = part.heaps.len() * last.ilog2() as usize / 3;
        let divisions = 4 * last.isqrt();
        meter.tick((marks + divisions) as u64)?;
        let lag = layout.lag();
        if layout.words > 1 {
            let rows = Rows::<true>::new(&mut part.seen, layout.words);
            with_lookup!(store, get => self.mark(start, lag, rows, get));
        } else {
            let rows = Rows::<false>::new(&mut part.seen, 1);
            // Nothing here is a vector, but the newer instruction sets shift by a variable in one step.
            with_lookup!(store, get => vectorised!(level, self.mark(start, lag, rows, get)));
        }
        Ok(())
    }

    /// The first row belongs to the heap `start`.
    #[inline(always)]
    fn mark<const WIDE: bool>(
        &self,
        start: usize,
        lag: usize,
        mut rows: Rows<WIDE>,
        get: impl Fn(usize) -> u32,
    ) {
        if self.keeps {
            self.mark_kept(start, &mut rows, get);
        } else {
            self.mark_taken(start, lag, &mut rows, get);
        }
    }

    /// Each heap is small × large in as many ways as it has divisors up to its root, and either factor may be kept.
    #[inline(always)]
    fn mark_kept<const WIDE: bool>(
        &self,
        start: usize,
        rows: &mut Rows<WIDE>,
        get: impl Fn(usize) -> u32,
    ) {
        let last = start + rows.len() - 1;
        for small in 1..last.isqrt() + 1 {
            let first = start.div_ceil(small).max(small);
            let keep_small = Mark::of(get(small)).only_if(self.divisor.bit(small));
            let offset = first * small - start;
            match self.cofactor.bit(small) {
                0 => stride(rows, offset, small, first, |_, large| {
                    [keep_small.only_if(self.cofactor.bit(large))]
                }),
                _ if self.divisor.has_all_from(first) && self.cofactor.has_all_from(first) => {
                    stride(rows, offset, small, first, |_, large| {
                        [keep_small, Mark::of(get(large))]
                    });
                }
                _ => stride(rows, offset, small, first, |_, large| {
                    [
                        keep_small.only_if(self.cofactor.bit(large)),
                        Mark::of(get(large)).only_if(self.divisor.bit(large)),
                    ]
                }),
            }
        }
    }

    #[inline(always)]
    fn mark_taken<const WIDE: bool>(
        &self,
        start: usize,
        lag: usize,
        rows: &mut Rows<WIDE>,
        get: impl Fn(usize) -> u32,
    ) {
        let last = start + rows.len() - 1;
        let root = last.isqrt();
        for divisor in (lag..root + 1).filter(|&divisor| self.divisor.bit(divisor) == 1) {
            let first = start.div_ceil(divisor).max(self.cofactor.least);
            stride(rows, first * divisor - start, divisor, first, |row, _| {
                [Mark::of(get(start + row - divisor))]
            });
        }
        let least = lag.max(root + 1).max(self.divisor.least);
        for cofactor in self.cofactor.least..last / least + 1 {
            let first = start.div_ceil(cofactor).max(least);
            let offset = first * cofactor - start;
            let left = |row: usize, divisor: usize| Mark::of(get(start + row - divisor));
            match self.divisor.bits {
                None => stride(rows, offset, cofactor, first, |row, divisor| {
                    [left(row, divisor)]
                }),
                Some(_) => stride(rows, offset, cofactor, first, |row, divisor| {
                    [left(row, divisor).only_if(self.divisor.bit(divisor))]
                }),
            }
        }
    }
}

/// Adds `marks(row, factor)` to every `step`-th row from `row` on. The factor rises by one each time.
#[inline(always)]
fn stride<const WIDE: bool, const MARKS: usize>(
    rows: &mut Rows<WIDE>,
    mut row: usize,
    step: usize,
    mut factor: usize,
    marks: impl Fn(usize, usize) -> [Mark; MARKS],
) {
    if row >= step || step > rows.len() {
        while row < rows.len() {
            rows.add(row, marks(row, factor));
            row += step;
            factor += 1;
        }
        return;
    }
    // The whole steps are as many as for the neighbouring divisors, so the end of this loop is predicted.
    let mut rest = rows.len();
    while rest >= step {
        rows.add(row, marks(row, factor));
        row += step;
        factor += 1;
        rest -= step;
    }
    // Whether one more row fits is a toss of a coin. Doing the last one again is harmless, and needs no branch.
    let (row, factor) =
        select_unpredictable(row < rows.len(), (row, factor), (row - step, factor - 1));
    rows.add(row, marks(row, factor));
}
