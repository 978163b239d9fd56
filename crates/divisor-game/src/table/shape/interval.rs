//! Clauses whose one loop runs through a range, and leaves a heap from an interval or splits the heap in two.

use std::ops::{Range, RangeInclusive};

use super::growth::period;
use super::piece::{MAX_RESIDUES, Piece};
use crate::arith::{Int, lcm};
use crate::rule::{Binary, Bound, Clause, Expr, Function, HEAP_SLOT, Linear, Op, Step};
use crate::table::batch::Batch;
use crate::table::decline::{Declined, Fast};

const MAX_HOLES: usize = 3;

/// The work on the pieces of one heap: in any case, for each hole, and for each residue of a pattern.
const WORK_PER_HEAP: usize = 4;
const WORK_PER_HOLE: usize = 12;
const WORK_PER_RESIDUE: usize = 4;

#[derive(Clone, Debug)]
pub(in crate::table) struct Interval {
    slot: usize,
    lowest: Expr,
    highest: Expr,
    /// The variable is this, modulo the step.
    anchor: Expr,
    step: u64,
    holes: Vec<Hole>,
    /// A condition that repeats in both the variable and n.
    periodic: Expr,
    /// The period of that condition.
    period: u64,
    /// The first heap left is `offset + scale * variable`.
    offset: Expr,
    scale: i64,
    /// For a split, the sum of the two heaps.
    total: Option<Expr>,
    /// The modulus of the patterns in this clause's pieces.
    modulus: usize,
}

/// This rules out the value of the variable at which `factor` times it is `product`.
#[derive(Clone, Debug)]
struct Hole {
    factor: i64,
    product: Expr,
}

/// Where a hole cuts the variable's range at one heap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cut {
    last_before: i128,
    first_after: i128,
}

/// What all the pieces of one heap share.
#[derive(Clone, Copy)]
struct Row {
    heap: usize,
    offset: i64,
    pattern: u64,
    total: Option<i64>,
}

impl Interval {
    pub(super) fn recognise(clause: &Clause) -> Option<Self> {
        let [Step::For(variable, source), ..] = clause.steps.as_slice() else {
            return None;
        };
        let (Op::Call(Function::Range), [start, stop, step]) = source.parts() else {
            return None;
        };
        let slot = variable.slot;
        let step = step.as_small()?;
        let left = clause.parts()?;
        let (scale, offset) = Linear::of(left.first()?).split(slot)?;
        if step == 0 || scale == 0 || clause.loops().count() != 1 {
            return None;
        }
        let total = match left {
            [_] => None,
            [a, b] => {
                let (0, total) = Linear::of(a).plus(&Linear::of(b), 1)?.split(slot)? else {
                    return None;
                };
                Some(total.to_expr())
            }
            _ => return None,
        };

        let mut lows = vec![start.clone()];
        let mut highs = vec![stop.clone().plus(-step.signum())];
        if step < 0 {
            std::mem::swap(&mut lows, &mut highs);
        }
        let from_zero = step > 0 && start.as_small().is_some_and(|start| start >= 0);
        let mut holes = Vec::new();
        let mut periodic = Vec::new();
        let mut common_period = 1;
        for guard in clause.guards() {
            match Bound::of(guard, slot, from_zero, |_| false) {
                Some(Bound::Lower(low)) => lows.push(low),
                Some(Bound::Upper(high)) => highs.push(high),
                None if holes.len() < MAX_HOLES
                    && let Some(hole) = hole(guard, slot) =>
                {
                    holes.push(hole)
                }
                None => {
                    common_period = lcm(common_period, period(guard)?)?;
                    periodic.push(guard.clone());
                }
            }
        }
        let step = step.unsigned_abs();
        let modulus = lcm(step, common_period)?.checked_mul(scale.unsigned_abs())?;
        if modulus > MAX_RESIDUES as u64 {
            return None;
        }
        Some(Self {
            slot,
            lowest: Expr::fold(Function::Max, lows),
            highest: Expr::fold(Function::Min, highs),
            anchor: start.clone(),
            step,
            holes,
            periodic: Expr::all(periodic),
            period: common_period,
            offset: offset.to_expr(),
            scale,
            total,
            modulus: modulus as usize,
        })
    }

    pub(in crate::table) fn splits(&self) -> bool {
        self.total.is_some()
    }

    pub(in crate::table) fn modulus(&self) -> usize {
        self.modulus
    }

    pub(in crate::table) fn pieces_per_heap(&self) -> usize {
        self.holes.len() + 1
    }

    /// The pieces of each of `heaps` in turn. Where `enabled` is false they are empty, with no pattern.
    pub(in crate::table) fn pieces(
        &self,
        heaps: Range<usize>,
        enabled: Option<&[bool]>,
        batch: &mut Batch,
    ) -> Fast<Vec<Piece>> {
        let mut values = |expr: &Expr| batch.values(expr, heaps.clone());
        let lowest = values(&self.lowest)?;
        let highest = values(&self.highest)?;
        let anchors = values(&self.anchor)?;
        let offsets = values(&self.offset)?;
        let totals = self.total.as_ref().map(&mut values).transpose()?;
        let products = self
            .holes
            .iter()
            .map(|hole| values(&hole.product))
            .collect::<Fast<Vec<_>>>()?;
        let period = self.period as usize;
        let allowed = heaps
            .clone()
            .take(period)
            .map(|heap| self.allowed_residues(heap, batch))
            .collect::<Fast<Vec<_>>>()?;
        let work_per_heap =
            WORK_PER_HEAP + WORK_PER_HOLE * self.holes.len() + WORK_PER_RESIDUE * self.modulus;
        batch.tick((heaps.len() * work_per_heap) as u64)?;

        let is_plain = self.modulus == 1 && self.holes.is_empty() && !self.splits();
        if is_plain && enabled.is_none() && allowed == [1] {
            let ends = lowest.iter().copied().zip(highest.iter().copied());
            if let Some(pieces) = self.plain_pieces(heaps.clone(), ends, &offsets) {
                return Ok(pieces);
            }
        }
        let mut pieces = Vec::with_capacity(heaps.len() * self.pieces_per_heap());
        let mut cuts = Vec::new();
        for (index, heap) in heaps.enumerate() {
            if enabled.is_some_and(|enabled| !enabled[index]) {
                pieces.resize(pieces.len() + self.pieces_per_heap(), Piece::default());
                continue;
            }
            let allowed = allowed[if period == 1 { 0 } else { index % period }];
            let row = Row {
                heap,
                offset: offsets[index],
                pattern: self.pattern(anchors[index], offsets[index], allowed),
                total: totals.as_ref().map(|totals| totals[index]),
            };
            let mut low = i128::from(lowest[index]);
            let high = i128::from(highest[index]);
            if !products.is_empty() {
                cuts.clear();
                cuts.extend(
                    self.holes
                        .iter()
                        .zip(&products)
                        .map(|(hole, products)| hole.cut(products[index])),
                );
                cuts.sort_unstable();
                for cut in &cuts {
                    pieces.push(self.legal_piece(low..=cut.last_before.min(high), row)?);
                    low = low.max(cut.first_after);
                }
            }
            pieces.push(self.legal_piece(low..=high, row)?);
        }
        Ok(pieces)
    }

    /// The pieces of a clause with no gaps that leaves one heap, given the ends of its variable's range.
    /// The result is `None` if a number outgrows 64 bits, or a move does not shrink its heap.
    fn plain_pieces(
        &self,
        heaps: Range<usize>,
        ends: impl Iterator<Item = (i64, i64)>,
        offsets: &[i64],
    ) -> Option<Vec<Piece>> {
        let empty = Piece {
            pattern: 1,
            ..Piece::default()
        };
        let mut pieces = Vec::with_capacity(heaps.len());
        for ((heap, (low, high)), offset) in heaps.zip(ends).zip(offsets) {
            // With no gaps, the scale is 1 or -1.
            let (first, last) = if self.scale > 0 {
                (offset.checked_add(low)?, offset.checked_add(high)?)
            } else {
                (offset.checked_sub(high)?, offset.checked_sub(low)?)
            };
            let first = first.max(0);
            if first > last {
                pieces.push(empty);
            } else if last < heap as i64 {
                pieces.push(Piece {
                    first: first as usize,
                    end: last as usize + 1,
                    ..empty
                });
            } else {
                return None;
            }
        }
        Some(pieces)
    }

    /// Bit r is set if the periodic condition holds at this heap for a variable that is r modulo its
    /// period.
    fn allowed_residues(&self, heap: usize, batch: &mut Batch) -> Fast<u64> {
        batch.plain.set(HEAP_SLOT, heap.into());
        let mut allowed = 0;
        for residue in 0..self.period {
            batch.plain.set(self.slot, Int::from(residue));
            allowed |= u64::from(batch.plain.holds(&self.periodic)?) << residue;
        }
        Ok(allowed)
    }

    /// The residues of the first heap left, given those that the variable is `allowed` to have.
    #[inline(always)]
    fn pattern(&self, anchor: i64, offset: i64, allowed: u64) -> u64 {
        if self.modulus == 1 {
            return allowed;
        }
        let modulus = self.modulus as i64;
        let first = anchor.rem_euclid(self.step as i64);
        let mut pattern = 0;
        for value in (first..modulus / self.scale.abs()).step_by(self.step as usize) {
            if allowed >> (value as u64 % self.period) & 1 == 1 {
                pattern |= 1 << (offset % modulus + value * self.scale).rem_euclid(modulus);
            }
        }
        pattern
    }

    /// The moves for these values of the variable. Drops those that leave a negative heap, and declines
    /// if one does not shrink the heap.
    #[inline(always)]
    fn legal_piece(&self, variable: RangeInclusive<i128>, row: Row) -> Fast<Piece> {
        let Row {
            heap,
            offset,
            pattern,
            total,
        } = row;
        let left = |variable: &i128| i128::from(offset) + variable * i128::from(self.scale);
        let mut first = left(variable.start());
        let mut last = left(variable.end());
        if self.scale < 0 {
            std::mem::swap(&mut first, &mut last);
        }
        first = first.max(0);
        last = last.min(total.map_or(i128::MAX, i128::from));
        if pattern != 0 && self.modulus > 1 {
            // Each end moves in to the nearest allowed residue, which two rounds of the pattern contain.
            let twice = u128::from(pattern) | u128::from(pattern) << self.modulus;
            let modulus = self.modulus as i128;
            first += i128::from((twice >> (first % modulus)).trailing_zeros());
            let place = last.rem_euclid(modulus) + modulus;
            last -= i128::from((twice << (127 - place)).leading_zeros());
        }
        if pattern == 0 || first > last {
            return Ok(Piece {
                pattern,
                ..Piece::default()
            });
        }
        let largest_second = total.map_or(0, |total| i128::from(total) - first);
        if last.max(largest_second) >= heap as i128 {
            return Err(Declined::MoveDoesNotShrink.into());
        }
        Ok(Piece {
            first: first as usize,
            end: last as usize + 1,
            pattern,
            total: total.unwrap_or(0) as usize,
        })
    }
}

impl Hole {
    /// A hole that misses every whole number still cuts, so that each piece moves smoothly from heap to
    /// heap.
    #[inline(always)]
    fn cut(&self, product: i64) -> Cut {
        let floor = i128::from(product.div_euclid(self.factor));
        Cut {
            last_before: floor - i128::from(product % self.factor == 0),
            first_after: floor + 1,
        }
    }
}

/// Reads a condition such as `2 * a != n`.
fn hole(condition: &Expr, slot: usize) -> Option<Hole> {
    let (factor, rest) = Linear::difference(condition, Binary::Ne)?.split(slot)?;
    let product = if factor > 0 { rest.negated() } else { rest };
    (factor != 0).then(|| Hole {
        factor: factor.abs(),
        product: product.to_expr(),
    })
}
