//! Clauses whose one loop runs through a range, and leaves a heap from an interval or splits the heap in two.

use std::ops::Range;

use super::growth::period;
use crate::arith::{Int, lcm};
use crate::error::Result;
use crate::rule::{Binary, Clause, Expr, Function, Linear, Op, Step};
use crate::table::Batch;

/// A pattern of residues is one 64-bit mask.
const MOST_RESIDUES: u64 = 64;

const MOST_HOLES: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Ranged {
    slot: usize,
    lowest: Expr,
    highest: Expr,
    /// The variable is this, modulo the step.
    anchor: Expr,
    step: u64,
    /// Each (c, x) rules out the value at which c times the variable is x.
    holes: Vec<(i64, Expr)>,
    /// A condition that repeats in both the variable and n, with its period.
    periodic: (Expr, u64),
    /// The first heap left is `offset + scale * variable`.
    offset: Expr,
    scale: i64,
    /// For a split, the sum of the two heaps.
    total: Option<Expr>,
    /// The modulus of the patterns in this clause's pieces.
    pub(crate) modulus: usize,
}

/// The moves from one heap whose first heap left is in `first..end`, with a residue that is a bit of `pattern`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Piece {
    pub(crate) first: usize,
    pub(crate) end: usize,
    pub(crate) pattern: u64,
    pub(crate) total: usize,
}

impl Piece {
    #[inline(always)]
    pub(crate) fn allows(&self, heap: usize, modulus: usize) -> bool {
        modulus == 1 || self.pattern >> (heap % modulus) & 1 == 1
    }
}

impl Ranged {
    pub(super) fn recognise(clause: &Clause) -> Option<Self> {
        let [Step::For(variable, source), ..] = clause.steps.as_slice() else {
            return None;
        };
        let (Op::Call(Function::Range), [start, stop, step]) = source.parts() else {
            return None;
        };
        let (slot, step) = (
            variable.slot,
            step.as_small()
                .filter(|&step| step != 0 && clause.loops().count() == 1)?,
        );
        let (scale, offset) = Linear::of(clause.parts()?.first()?)
            .split(slot)
            .filter(|(scale, _)| *scale != 0)?;
        let total = match clause.parts()? {
            [_] => None,
            [a, b] => Some(
                Linear::of(a)
                    .plus(&Linear::of(b), 1)?
                    .split(slot)
                    .filter(|(rest, _)| *rest == 0)?
                    .1
                    .to_expr(),
            ),
            _ => return None,
        };

        let mut bounds = [vec![start.clone()], vec![stop.clone().plus(-step.signum())]];
        bounds.rotate_left(usize::from(step < 0));
        let from_zero = step > 0 && start.as_small().is_some_and(|start| start >= 0);
        let (mut holes, mut periodic, mut repeat) = (Vec::new(), Vec::new(), 1);
        for guard in clause.guards() {
            let hole =
                Linear::difference(guard, Binary::Ne).and_then(|difference| difference.split(slot));
            if let Some((upper, bound)) =
                Linear::slack(guard).and_then(|slack| bound(&slack, slot, from_zero))
            {
                bounds[usize::from(upper)].push(bound);
            } else if let Some((factor, rest)) =
                hole.filter(|(factor, _)| *factor != 0 && holes.len() < MOST_HOLES)
            {
                holes.push((
                    factor.abs(),
                    if factor > 0 { rest.negated() } else { rest }.to_expr(),
                ));
            } else {
                repeat = lcm(repeat, period(guard)?)?;
                periodic.push(guard.clone());
            }
        }
        let step = step.unsigned_abs();
        let modulus = lcm(step, repeat)?
            .checked_mul(scale.unsigned_abs())
            .filter(|&modulus| modulus <= MOST_RESIDUES)?;
        let [lows, highs] = bounds;
        Some(Self {
            slot,
            lowest: Expr::fold(Function::Max, lows),
            highest: Expr::fold(Function::Min, highs),
            anchor: start.clone(),
            step,
            holes,
            periodic: (Expr::all(periodic), repeat),
            offset: offset.to_expr(),
            scale,
            total,
            modulus: modulus as usize,
        })
    }

    pub(crate) fn splits(&self) -> bool {
        self.total.is_some()
    }

    pub(crate) fn pieces_per_heap(&self) -> usize {
        self.holes.len() + 1
    }

    /// The pieces of each of `heaps` in turn. Where `enabled` is false they are empty, with no pattern.
    pub(crate) fn pieces(
        &self,
        heaps: Range<usize>,
        enabled: Option<&[bool]>,
        batch: &mut Batch,
    ) -> Result<Vec<Piece>> {
        let mut values = |expr: &Expr| batch.values(expr, heaps.clone());
        let (lowest, highest) = (values(&self.lowest)?, values(&self.highest)?);
        let (anchors, offsets) = (values(&self.anchor)?, values(&self.offset)?);
        let totals = self.total.as_ref().map(&mut values).transpose()?;
        let holes = self
            .holes
            .iter()
            .map(|(_, hole)| values(hole))
            .collect::<Result<Vec<_>>>()?;
        let repeat = self.periodic.1 as usize;
        let allowed = heaps
            .clone()
            .take(repeat)
            .map(|heap| self.allowed_residues(heap, batch))
            .collect::<Result<Vec<_>>>()?;
        batch
            .plain
            .calc
            .tick((heaps.len() * (4 + 12 * holes.len() + 4 * self.modulus)) as u64)?;

        let (mut pieces, mut cuts) = (
            Vec::with_capacity(heaps.len() * self.pieces_per_heap()),
            Vec::new(),
        );
        for (row, heap) in heaps.enumerate() {
            if enabled.is_some_and(|enabled| !enabled[row]) {
                pieces.resize(pieces.len() + self.pieces_per_heap(), Piece::default());
                continue;
            }
            let pattern = self.pattern(
                anchors[row],
                offsets[row],
                allowed[if repeat == 1 { 0 } else { row % repeat }],
            );
            let total = totals.as_ref().map(|totals| totals[row]);
            let (offset, highest) = (offsets[row], i128::from(highest[row]));
            if holes.is_empty() {
                pieces.push(self.legal_piece(
                    [lowest[row].into(), highest],
                    offset,
                    pattern,
                    total,
                    heap,
                )?);
                continue;
            }
            // A hole that misses every whole number still cuts, so that each piece moves smoothly from heap to heap.
            cuts.clear();
            cuts.extend(self.holes.iter().zip(&holes).map(|((factor, _), hole)| {
                let floor = i128::from(hole[row].div_euclid(*factor));
                (floor - i128::from(hole[row] % factor == 0), floor + 1)
            }));
            cuts.sort_unstable();
            let mut low = i128::from(lowest[row]);
            for &(before, after) in cuts.iter().chain(&[(i128::MAX, 0)]) {
                pieces.push(self.legal_piece(
                    [low, before.min(highest)],
                    offset,
                    pattern,
                    total,
                    heap,
                )?);
                low = low.max(after);
            }
        }
        Ok(pieces)
    }

    /// Bit r is set if the periodic condition holds at this heap for a variable that is r modulo its period.
    fn allowed_residues(&self, heap: usize, batch: &mut Batch) -> Result<u64> {
        batch.plain.set(0, heap.into());
        (0..self.periodic.1).try_fold(0, |mask, residue| {
            batch.plain.set(self.slot, Int::from(residue));
            Ok(mask | u64::from(batch.plain.holds(&self.periodic.0)?) << residue)
        })
    }

    #[inline(always)]
    fn pattern(&self, anchor: i64, offset: i64, allowed: u64) -> u64 {
        if self.modulus == 1 {
            return allowed;
        }
        let (modulus, step) = (self.modulus as i64, self.step as i64);
        let values = (anchor.rem_euclid(step)..modulus / self.scale.abs()).step_by(step as usize);
        let kept = values.filter(|&value| allowed >> (value as u64 % self.periodic.1) & 1 == 1);
        kept.fold(0, |mask, value| {
            mask | 1 << (offset % modulus + value * self.scale).rem_euclid(modulus)
        })
    }

    /// The moves for the variable from `low` to `high`. Drops those that leave a negative heap, and fails
    /// on one that does not shrink the heap.
    #[inline(always)]
    fn legal_piece(
        &self,
        [low, high]: [i128; 2],
        offset: i64,
        pattern: u64,
        total: Option<i64>,
        heap: usize,
    ) -> Result<Piece> {
        let left = |variable: i128| i128::from(offset) + variable * i128::from(self.scale);
        let (first, last) = if self.scale > 0 {
            (left(low), left(high))
        } else {
            (left(high), left(low))
        };
        let (mut first, mut last) = (first.max(0), last.min(total.map_or(i128::MAX, i128::from)));
        let skipped = |end: i128| pattern >> end.rem_euclid(self.modulus as i128) & 1 == 0;
        if pattern != 0 && self.modulus > 1 {
            first = (first..).find(|&end| !skipped(end)).unwrap_or(first);
            last = (i128::MIN..=last)
                .rev()
                .find(|&end| !skipped(end))
                .unwrap_or(last);
        }
        if pattern == 0 || first > last {
            return Ok(Piece {
                pattern,
                ..Piece::default()
            });
        }
        if last.max(total.map_or(0, |total| i128::from(total) - first)) >= heap as i128 {
            return Err(Batch::unfit());
        }
        Ok(Piece {
            first: first as usize,
            end: last as usize + 1,
            pattern,
            total: total.unwrap_or(0) as usize,
        })
    }
}

/// Solves `slack >= 0` for the variable: whether the bound is an upper one, and the bound.
fn bound(slack: &Linear, slot: usize, from_zero: bool) -> Option<(bool, Expr)> {
    let (own, terms): (Vec<_>, Vec<_>) = slack
        .terms
        .iter()
        .cloned()
        .partition(|(term, _)| term.uses(slot));
    let ([(term, factor)], rest) = (
        own.as_slice(),
        Linear {
            terms,
            constant: slack.constant,
        },
    ) else {
        return None;
    };
    let degree = degree(term, slot)
        .filter(|&degree| *factor != 0 && (degree == 1 || (from_zero && degree <= 64)))?;
    let root = |value: Expr| {
        if degree == 1 {
            value
        } else {
            Expr::call(Function::Root, [Expr::int(degree), value])
        }
    };
    Some(match *factor {
        ..0 => (true, root(rest.to_expr().over(-factor))),
        // One more than the largest value that falls short.
        _ => (
            false,
            root(rest.negated().to_expr().plus(-1).over(*factor)).plus(1),
        ),
    })
}

/// The power of the variable that `term` is.
fn degree(term: &Expr, slot: usize) -> Option<u64> {
    match term.parts() {
        (Op::Binary(Binary::Mul), [a, b]) => degree(a, slot)?.checked_add(degree(b, slot)?),
        (Op::Binary(Binary::Pow), [a, b]) => degree(a, slot)?.checked_mul(b.as_positive()?),
        _ => term.is_variable(slot).then_some(1),
    }
}
