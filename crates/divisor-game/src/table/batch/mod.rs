//! Evaluation for many heaps at once. Walking the tree is paid once for a frame of rows, not once a row.
//!
//! An error here says only that the plain evaluator must decide: it alone knows the order in which Python would fail.

mod columns;

use std::ops::Range;

use smallvec::SmallVec;

use crate::arith::{Calculator, Int, gcd};
use crate::error::{Error, Result};
use crate::rule::{Binary, Evaluator, Expr, Function, Op, Step, functions};
use crate::table::vector::Level;
pub(crate) use columns::Column;

/// The rows of a full frame: a few columns of them fit the level 1 cache.
const ROWS: usize = 1024;

/// A list this long gets frames of its own, in which all the outer variables are constant.
const LONG_LIST: usize = 96;

/// The value of each variable in scope, for each of at least one row.
#[derive(Clone)]
pub(crate) struct Frame {
    pub(crate) rows: usize,
    slots: SmallVec<[Column; 4]>,
    /// For a fold: the row of the outer frame that each row adds to.
    origin: Column,
    /// Whether the rows are consecutive heaps, ascending.
    pub(crate) consecutive: bool,
}

impl Frame {
    pub(crate) fn of_heaps(heaps: Range<usize>) -> Self {
        let values: Vec<i64> = (heaps.start as i64..heaps.end as i64).collect();
        Self {
            rows: values.len(),
            slots: [values.into()].into_iter().collect(),
            origin: Column::Same(0),
            consecutive: true,
        }
    }

    pub(crate) fn heaps(&self) -> &Column {
        &self.slots[0]
    }

    fn with(mut self, slot: usize, column: Column) -> Self {
        self.slots.resize(slot, Column::Same(0));
        self.slots.push(column);
        self
    }

    fn mapped(&self, rows: usize, map: impl Fn(&Column) -> Column) -> Self {
        Self {
            rows,
            slots: self.slots.iter().map(&map).collect(),
            origin: map(&self.origin),
            consecutive: false,
        }
    }

    fn gathered(&self, rows: &[u32]) -> Self {
        self.mapped(rows.len(), |column| column.gathered(rows))
    }

    /// The rows in which `truth` is as `wanted`.
    fn rows_where(&self, truth: &Column, wanted: bool) -> Vec<u32> {
        let Column::Each(values) = truth else {
            return (0..if (truth.at(0) != 0) == wanted {
                self.rows as u32
            } else {
                0
            })
                .collect();
        };
        let (mut rows, mut kept) = (vec![0; self.rows + 1], 0);
        for (row, value) in values.iter().enumerate() {
            rows[kept] = row as u32;
            kept += usize::from((*value != 0) == wanted);
        }
        rows.truncate(kept);
        rows
    }

    pub(crate) fn filtered(&self, truth: &Column, wanted: bool) -> Option<Self> {
        let agreeing = match truth {
            Column::Same(value) => usize::from((*value != 0) == wanted) * self.rows,
            Column::Each(values) => values
                .iter()
                .filter(|value| (**value != 0) == wanted)
                .count(),
        };
        match agreeing {
            0 => None,
            _ if agreeing == self.rows => Some(self.clone()),
            _ => Some(self.gathered(&self.rows_where(truth, wanted))),
        }
    }
}

pub(crate) struct Batch<'a> {
    pub(crate) plain: Evaluator<'a>,
    pub(crate) level: Level,
}

type Visitor<'v, 'a> = &'v mut dyn FnMut(&mut Batch<'a>, &Frame) -> Result<()>;

impl<'a> Batch<'a> {
    pub(crate) fn new(calc: Calculator<'a>, level: Level) -> Self {
        Self {
            plain: Evaluator::new(calc),
            level,
        }
    }

    /// The error that hands a case to the plain evaluator.
    pub(crate) fn unfit() -> Error {
        Error::input("a value does not fit a machine integer")
    }

    /// A formula's value at each of `heaps`. Where it fails or outgrows 64 bits, so does this.
    pub(crate) fn values(&mut self, formula: &Expr, heaps: Range<usize>) -> Result<Vec<i64>> {
        let mut values = Vec::with_capacity(heaps.len());
        for start in heaps.clone().step_by(ROWS) {
            let frame = Frame::of_heaps(start..heaps.end.min(start + ROWS));
            let column = match self.column(formula, &frame) {
                Err(error) if !error.is_interruption() => self.row_by_row(formula, &frame)?,
                column => column?,
            };
            match column {
                Column::Same(value) => values.resize(values.len() + frame.rows, value),
                Column::Each(each) => values.extend_from_slice(&each),
            }
        }
        Ok(values)
    }

    /// Whether a condition holds at each of `heaps`.
    pub(crate) fn truths(&mut self, condition: &Expr, heaps: Range<usize>) -> Result<Vec<bool>> {
        let fails = self.values(&Expr::node(Op::Not, [condition.clone()]), heaps)?;
        Ok(fails.into_iter().map(|fails| fails == 0).collect())
    }

    pub(crate) fn column(&mut self, expr: &Expr, frame: &Frame) -> Result<Column> {
        let result = match expr.parts() {
            (Op::Int(value), _) => return value.small().map(Column::Same).ok_or_else(Self::unfit),
            (Op::Var(variable), _) => return Ok(frame.slots[variable.slot].clone()),
            (Op::Neg, [a]) => {
                Column::Same(0).binary(Binary::Sub, &self.column(a, frame)?, self.level)
            }
            (Op::Not, [a]) => {
                self.column(a, frame)?
                    .binary(Binary::Eq, &Column::Same(0), self.level)
            }
            (Op::Binary(op), [a, b]) => {
                let (a, b) = (self.column(a, frame)?, self.column(b, frame)?);
                // These have no vector instructions, so they cost several times as much as the others.
                if matches!(
                    (op, &b),
                    (Binary::FloorDiv | Binary::Mod, Column::Each(_)) | (Binary::Pow, _)
                ) {
                    self.plain.calc.tick(2 * frame.rows as u64)?;
                }
                a.binary(*op, &b, self.level)
            }
            (Op::And | Op::Or, [first, rest @ ..]) => {
                let mut value = self.column(first, frame)?;
                for next in rest {
                    value =
                        self.replaced(value.clone(), &value, expr.op == Op::And, next, frame)?;
                }
                Some(value)
            }
            (Op::If, [condition, then, otherwise]) => {
                let truth = self.column(condition, frame)?;
                let half = self.replaced(Column::Same(0), &truth, true, then, frame)?;
                Some(self.replaced(half, &truth, false, otherwise, frame)?)
            }
            (Op::In, [value, list]) if list.op == Op::List => {
                Some(self.membership(value, &list.args, frame)?)
            }
            (Op::Call(function), [list]) if function.takes_list() && !function.is_test() => {
                Some(self.fold(*function, list, frame)?)
            }
            (Op::Call(function), args) if !function.takes_list() => {
                Some(self.call(*function, args, frame)?)
            }
            _ => Some(self.row_by_row(expr, frame)?),
        };
        self.plain.calc.tick(
            40 + if matches!(result, Some(Column::Each(_))) {
                frame.rows as u64 / 2
            } else {
                0
            },
        )?;
        result.ok_or_else(Self::unfit)
    }

    fn load_row(&mut self, frame: &Frame, row: usize) {
        frame
            .slots
            .iter()
            .enumerate()
            .for_each(|(slot, column)| self.plain.set(slot, column.at(row).into()));
    }

    fn row_by_row(&mut self, expr: &Expr, frame: &Frame) -> Result<Column> {
        let value = |row| {
            self.load_row(frame, row);
            self.plain.number(expr)?.small().ok_or_else(Self::unfit)
        };
        (0..frame.rows)
            .map(value)
            .collect::<Result<Vec<_>>>()
            .map(Column::from)
    }

    /// `base`, with the value of `expr` in the rows where `truth` is as `wanted`. It is evaluated in no others.
    fn replaced(
        &mut self,
        base: Column,
        truth: &Column,
        wanted: bool,
        expr: &Expr,
        frame: &Frame,
    ) -> Result<Column> {
        let rows = frame.rows_where(truth, wanted);
        if rows.len() == frame.rows {
            return self.column(expr, frame);
        }
        if rows.is_empty() {
            return Ok(base);
        }
        self.plain.calc.tick(2 * frame.rows as u64)?;
        let (values, mut base) = (
            self.column(expr, &frame.gathered(&rows))?,
            base.into_vec(frame.rows),
        );
        rows.iter()
            .enumerate()
            .for_each(|(index, &row)| base[row as usize] = values.at(index));
        Ok(base.into())
    }

    fn membership(&mut self, value: &Expr, items: &[Expr], frame: &Frame) -> Result<Column> {
        let value = self.column(value, frame)?;
        if let Some(mut sorted) = items
            .iter()
            .map(Expr::as_small)
            .collect::<Option<Vec<_>>>()
            .filter(|all| all.len() > 4)
        {
            self.plain
                .calc
                .tick(8 * (frame.rows + sorted.len()) as u64)?;
            sorted.sort_unstable();
            return value
                .zip(&value, self.level, |a, _| {
                    (sorted.binary_search(&a).is_ok().into(), 0)
                })
                .ok_or_else(Self::unfit);
        }
        items.iter().try_fold(Column::Same(0), |found, item| {
            self.plain.calc.tick(frame.rows as u64)?;
            let equal = value.binary(Binary::Eq, &self.column(item, frame)?, self.level);
            equal
                .and_then(|equal| found.binary(Binary::BitOr, &equal, self.level))
                .ok_or_else(Self::unfit)
        })
    }

    fn call(&mut self, function: Function, args: &[Expr], frame: &Frame) -> Result<Column> {
        let args: SmallVec<[Column; 2]> = args
            .iter()
            .map(|arg| self.column(arg, frame))
            .collect::<Result<_>>()?;
        let (calc, level) = (&mut self.plain.calc, self.level);
        let rows = if args.iter().all(|arg| matches!(arg, Column::Same(_))) {
            1
        } else {
            frame.rows
        };
        calc.tick(rows as u64)?;
        let quick = match (function, args.as_slice()) {
            (
                Function::Gcd,
                [
                    Column::Same(fixed @ 1..0x1_0000_0000),
                    varying @ Column::Each(values),
                ],
            )
            | (
                Function::Gcd,
                [
                    varying @ Column::Each(values),
                    Column::Same(fixed @ 1..0x1_0000_0000),
                ],
            ) if varying.is_below(1 << 32, level) => {
                let mut factors = SmallVec::<[_; 10]>::new();
                calc.word_factors(fixed.unsigned_abs(), |prime, exponent| {
                    factors.push((prime, exponent))
                })?;
                Some(Column::gcd_with(values, &factors, level))
            }
            (Function::Gcd, [a, b]) => {
                calc.tick(20 * rows as u64)?;
                a.zip(b, level, |a, b| {
                    // The one result that does not fit, 2^63, comes out negative and so flags itself.
                    let common = gcd(a.unsigned_abs(), b.unsigned_abs()).cast_signed();
                    (common, common)
                })
            }
            (Function::IsPrime, [a]) => {
                let sieve = calc.sieve;
                calc.tick(
                    if sieve.covers(a.at(rows - 1).unsigned_abs()) {
                        2
                    } else {
                        60
                    } * rows as u64,
                )?;
                a.zip(a, level, |a, _| {
                    ((a > 1 && sieve.is_prime(a.unsigned_abs())).into(), 0)
                })
            }
            (Function::Popcount, [a]) => a.zip(a, level, |a, _| (a.count_ones().into(), a)),
            _ => None,
        };
        if let Some(column) = quick {
            return Ok(column);
        }
        calc.tick(15 * rows as u64)?;
        let value = |row| {
            let values = [args[0].at(row).into(), args[args.len() - 1].at(row).into()];
            functions::call(function, &values[..args.len()], calc)?
                .small()
                .ok_or_else(Self::unfit)
        };
        let values = (0..rows).map(value).collect::<Result<Vec<_>>>()?;
        Ok(if rows == 1 {
            Column::Same(values[0])
        } else {
            values.into()
        })
    }

    /// A fold whose result does not depend on the order of the items.
    fn fold(&mut self, function: Function, list: &Expr, frame: &Frame) -> Result<Column> {
        let combine = move |a: i64, b: i64| match function {
            Function::Min => (a.min(b), 0),
            Function::Max => (a.max(b), 0),
            Function::Xor => (a ^ b, 0),
            _ => a
                .checked_add(if function == Function::Len { 1 } else { b })
                .map_or((0, -1), |sum| (sum, 0)),
        };
        let neutral = [(Function::Min, i64::MAX), (Function::Max, i64::MIN)]
            .into_iter()
            .find(|pair| pair.0 == function);
        let start = neutral.map_or(0, |(_, neutral)| neutral);
        let (steps, item) = match list.parts() {
            (Op::List, items @ [_, ..]) => {
                return items.iter().try_fold(Column::Same(start), |folded, item| {
                    folded
                        .zip(&self.column(item, frame)?, self.level, combine)
                        .ok_or_else(Self::unfit)
                });
            }
            (Op::Each(_) | Op::When, _) => {
                let (steps, item) = list.comprehension();
                (steps, item.clone())
            }
            (Op::Call(Function::Digits | Function::Divisors | Function::PrimeFactors), _) => {
                let item = crate::rule::Variable::new(frame.slots.len(), "item");
                (vec![Step::For(item.clone(), list.clone())], item.expr())
            }
            // Other lists may be too long to walk, and the plain evaluator need not walk them.
            _ => return self.row_by_row(&Expr::call(function, [list.clone()]), frame),
        };
        let (mut folded, mut flags) = (vec![start; frame.rows], 0);
        let outer = Frame {
            origin: (0..frame.rows as i64).collect::<Vec<_>>().into(),
            ..frame.clone()
        };
        self.bindings(&steps, &outer, &mut |batch, inner| {
            let items = batch.column(&item, inner)?;
            for row in 0..inner.rows {
                let slot = &mut folded[inner.origin.at(row) as usize];
                let (value, flag) = combine(*slot, items.at(row));
                (*slot, flags) = (value, flags | flag);
            }
            batch.plain.calc.tick(2 * inner.rows as u64)
        })?;
        let maybe_empty = neutral.is_some() && folded.contains(&start);
        if flags < 0 || maybe_empty {
            Err(Self::unfit())
        } else {
            Ok(folded.into())
        }
    }

    /// Visits frames that hold each binding of `steps` once, in no particular order.
    pub(crate) fn bindings(
        &mut self,
        steps: &[Step],
        frame: &Frame,
        visit: Visitor<'_, 'a>,
    ) -> Result<()> {
        self.plain.calc.tick(60 + frame.rows as u64)?;
        match steps {
            [] => visit(self, frame),
            [Step::If(condition), rest @ ..] => {
                match frame.filtered(&self.column(condition, frame)?, true) {
                    Some(passed) => self.bindings(rest, &passed, visit),
                    None => Ok(()),
                }
            }
            [Step::For(variable, source), rest @ ..] => {
                self.expand(variable.slot, source, frame, &mut |batch, inner| {
                    batch.bindings(rest, inner, visit)
                })
            }
        }
    }

    fn expand(
        &mut self,
        slot: usize,
        source: &Expr,
        frame: &Frame,
        visit: Visitor<'_, 'a>,
    ) -> Result<()> {
        let mut pending = Pending {
            parent: frame,
            slot,
            rows: Vec::new(),
            values: Vec::new(),
            visit,
        };
        match source.parts() {
            (Op::List, items) if frame.rows * 4 >= items.len().min(LONG_LIST) => {
                for item in items {
                    let inner = frame.clone().with(slot, self.column(item, frame)?);
                    (pending.visit)(self, &inner)?;
                }
            }
            (Op::Call(Function::Digits), [value, base])
                if base.as_small().is_some_and(|base| base >= 2) =>
            {
                let base = self.column(base, frame)?;
                let mut unread = Some(frame.clone().with(slot, self.column(value, frame)?));
                while let Some(frame) = unread.take() {
                    let part = |op| {
                        frame.slots[slot]
                            .binary(op, &base, self.level)
                            .ok_or_else(Self::unfit)
                    };
                    let (digit, rest) = (part(Binary::Mod)?, part(Binary::FloorDiv)?.collapsed());
                    if !rest.is_below(1 << 63, self.level) {
                        return Err(Self::unfit());
                    }
                    (pending.visit)(self, &frame.clone().with(slot, digit))?;
                    unread = frame.with(slot, rest.clone()).filtered(&rest, true);
                }
            }
            (Op::Call(Function::Range), [start, stop, step]) => {
                let (start, stop, step) = (
                    self.column(start, frame)?,
                    self.column(stop, frame)?,
                    self.column(step, frame)?,
                );
                for row in 0..frame.rows {
                    let (start, step) = (start.at(row), step.at(row));
                    let distance = stop
                        .at(row)
                        .checked_sub(start)
                        .filter(|_| step != 0)
                        .ok_or_else(Self::unfit)?;
                    let ahead = (distance < 0) == (step < 0);
                    let length = if ahead {
                        distance.unsigned_abs().div_ceil(step.unsigned_abs())
                    } else {
                        0
                    };
                    pending.extend(self, row, length as usize, move |index| {
                        start + step * index as i64
                    })?;
                }
            }
            (Op::Call(function @ (Function::Divisors | Function::PrimeFactors)), [number]) => {
                let (numbers, mut list) = (self.column(number, frame)?, Vec::new());
                for row in 0..frame.rows {
                    self.list_factors(*function, numbers.at(row), &mut list)?;
                    self.plain.calc.tick(4 * list.len() as u64)?;
                    pending.extend(self, row, list.len(), |index| list[index])?;
                }
            }
            (Op::Call(function @ (Function::Primes | Function::Squares)), [last]) => {
                let (lasts, sieve) = (self.column(last, frame)?, self.plain.calc.sieve);
                for row in 0..frame.rows {
                    let last = u64::try_from(lasts.at(row)).map_err(|_| Self::unfit())?;
                    if *function == Function::Squares {
                        pending.extend(self, row, last.isqrt() as usize, |index| {
                            (index as i64 + 1).pow(2)
                        })?;
                    } else {
                        let primes = sieve.primes_to(last).ok_or_else(Self::unfit)?;
                        pending.extend(self, row, primes.len(), |index| primes[index].into())?;
                    }
                }
            }
            _ => {
                for row in 0..frame.rows {
                    let list = self.listed(source, frame, row)?;
                    pending.extend(self, row, list.len(), |index| list[index])?;
                }
            }
        }
        pending.flush(self)
    }

    /// Any list, written out by the plain evaluator.
    pub(crate) fn listed(&mut self, source: &Expr, frame: &Frame, row: usize) -> Result<Vec<i64>> {
        const LONGEST: usize = 1 << 20;
        let mut list = Vec::new();
        self.load_row(frame, row);
        let whole = self.plain.each(source, &mut |_, item: Int| {
            list.push(item.small().ok_or_else(Self::unfit)?);
            Ok(list.len() < LONGEST)
        })?;
        if whole { Ok(list) } else { Err(Self::unfit()) }
    }

    fn list_factors(&mut self, function: Function, number: i64, list: &mut Vec<i64>) -> Result<()> {
        let number = u64::try_from(number)
            .ok()
            .filter(|&number| number > 0)
            .ok_or_else(Self::unfit)?;
        list.clear();
        list.extend((function == Function::Divisors).then_some(1));
        self.plain
            .calc
            .word_factors(number, |prime, exponent| match function {
                Function::Divisors => (0..list.len() * exponent as usize)
                    .for_each(|i| list.push(list[i] * prime as i64)),
                _ => list.push(prime as i64),
            })
    }
}

/// Collects the short lists of many rows into full frames.
struct Pending<'p, 'v, 'a> {
    parent: &'p Frame,
    slot: usize,
    rows: Vec<u32>,
    values: Vec<i64>,
    visit: Visitor<'v, 'a>,
}

impl<'a> Pending<'_, '_, 'a> {
    #[inline]
    fn extend(
        &mut self,
        batch: &mut Batch<'a>,
        row: usize,
        length: usize,
        item: impl Fn(usize) -> i64,
    ) -> Result<()> {
        if length < LONG_LIST {
            self.values.extend((0..length).map(item));
            self.rows.resize(self.values.len(), row as u32);
            return if self.values.len() >= ROWS {
                self.flush(batch)
            } else {
                Ok(())
            };
        }
        (0..length).step_by(ROWS).try_for_each(|start| {
            let values: Vec<i64> = (start..length.min(start + ROWS)).map(&item).collect();
            let outer = self
                .parent
                .mapped(values.len(), |column| Column::Same(column.at(row)));
            (self.visit)(batch, &outer.with(self.slot, values.into()))
        })
    }

    fn flush(&mut self, batch: &mut Batch<'a>) -> Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        batch.plain.calc.tick(2 * self.rows.len() as u64)?;
        let values = std::mem::replace(&mut self.values, Vec::with_capacity(ROWS + LONG_LIST));
        let inner = self
            .parent
            .gathered(&self.rows)
            .with(self.slot, values.into());
        self.rows.clear();
        (self.visit)(batch, &inner)
    }
}
