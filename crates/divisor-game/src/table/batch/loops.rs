//! The loops and conditions of a comprehension, which turn one frame into many.

use std::ops::Range;

use super::columns::Column;
use super::frame::{Frame, ROWS};
use super::{Batch, cost};
use crate::rule::{Binary, Expr, Function, Op, Step};
use crate::table::decline::Declined::{NoFastForm, NotAMachineInteger};
use crate::table::decline::Fast;
use crate::table::room::make_room;

/// A list this long gets frames of its own, in which all the outer variables are constant.
const LONG_LIST: usize = 96;

/// Fewer rows than this would make too small a frame for each item of their lists.
const MIN_ROWS_SIDE_BY_SIDE: usize = 64;

/// Factoring one heap takes about as long as this many divisions.
const MAX_DIVISIONS_PER_HEAP: usize = 12;

/// A longer list is left to the plain evaluator, which does not store it.
const MAX_STORED_ITEMS: u64 = 1 << 20;

type Visitor<'v, 'a> = &'v mut dyn FnMut(&mut Batch<'a>, &Frame) -> Fast<()>;

impl<'a> Batch<'a> {
    /// The length of `range(start, stop, step)`.
    #[inline]
    pub(in crate::table) fn range_length(start: i64, stop: i64, step: i64) -> Fast<usize> {
        let distance = stop
            .checked_sub(start)
            .filter(|_| step != 0)
            .ok_or(NotAMachineInteger)?;
        let length = match step.unsigned_abs() {
            _ if (distance < 0) != (step < 0) => 0,
            1 => distance.unsigned_abs(),
            step => distance.unsigned_abs().div_ceil(step),
        };
        Ok(usize::try_from(length).map_err(|_| NotAMachineInteger)?)
    }

    /// Visits frames that hold each binding of `steps` once, in no particular order.
    pub(in crate::table) fn bindings(
        &mut self,
        steps: &[Step],
        frame: &Frame,
        visit: Visitor<'_, 'a>,
    ) -> Fast<()> {
        self.tick(cost::STEP + frame.rows as u64)?;
        match steps {
            [] => visit(self, frame),
            [Step::If(condition), rest @ ..] => {
                let mut truth = self.column(condition, frame)?;
                let mut rest = rest;
                while let [Step::If(next), later @ ..] = rest
                    && let passing = frame.count_where(&truth, self.level)
                    && let Some(next_truth) = self.in_all_rows(next, passing, frame)?
                {
                    truth = truth.chosen(&next_truth, &Column::Same(0), self.level);
                    rest = later;
                }
                match frame.filtered(&truth, self.level) {
                    Some(passed) => self.bindings(rest, &passed, visit),
                    None => Ok(()),
                }
            }
            [Step::For(variable, source), rest @ ..] => {
                let mut expansion = Expansion {
                    parent: frame,
                    slot: variable.slot,
                    rows: Vec::new(),
                    values: Vec::new(),
                    visit: &mut |batch, inner| batch.bindings(rest, inner, visit),
                };
                expansion.of_list(source, self)?;
                expansion.flush(self)
            }
        }
    }
}

/// One loop over the rows of a frame. It collects the short lists of many rows into full frames.
struct Expansion<'p, 'v, 'a> {
    parent: &'p Frame,
    /// The slot of the loop's variable.
    slot: usize,
    /// For each item that waits for a frame, its row in the parent.
    rows: Vec<u32>,
    values: Vec<i64>,
    visit: Visitor<'v, 'a>,
}

impl<'a> Expansion<'_, '_, 'a> {
    fn of_list(&mut self, source: &Expr, batch: &mut Batch<'a>) -> Fast<()> {
        let parent = self.parent;
        let parts = source.parts();
        if let (Op::List, items) = parts
            && parent.rows * 4 >= items.len().min(LONG_LIST)
        {
            for item in items {
                let inner = parent.clone().with(self.slot, batch.column(item, parent)?);
                (self.visit)(batch, &inner)?;
            }
            Ok(())
        } else if let (Op::Call(Function::Digits), [value, base]) = parts
            && let Some(base @ 2..) = base.as_small()
        {
            self.of_digits(value, base, batch)
        } else if let (Op::Call(Function::Range), [start, stop, step]) = parts {
            self.of_range(start, stop, step, batch)
        } else if let (Op::Call(Function::Powers | Function::Fibonacci), [base @ .., _]) = parts
            && base.iter().all(Expr::is_constant)
        {
            self.of_sequence(source, batch)
        } else if let (Op::Call(Function::Divisors), [number]) = parts
            && number.is_n()
            && let Some(heaps) = self.heaps_to_sieve()
        {
            self.of_own_divisors(heaps, batch)
        } else if let (Op::Call(Function::Divisors), [number]) = parts {
            self.of_factors(number, &[1], batch, |list, prime, exponent| {
                for index in 0..list.len() * exponent as usize {
                    list.push(list[index] * prime);
                }
            })
        } else if let (Op::Call(Function::PrimeFactors), [number]) = parts {
            self.of_factors(number, &[], batch, |list, prime, _| list.push(prime))
        } else if let (Op::Call(Function::Squares), [last]) = parts {
            let lasts = batch.column(last, parent)?;
            for row in 0..parent.rows {
                let count = lasts.at(row).checked_isqrt().ok_or(NotAMachineInteger)?;
                self.extend(batch, row, count as usize, |index| {
                    (index as i64 + 1).pow(2)
                })?;
            }
            Ok(())
        } else if let (Op::Call(Function::Primes), [last]) = parts {
            let lasts = batch.column(last, parent)?;
            let sieve = batch.plain.calc.sieve;
            for row in 0..parent.rows {
                let last = u64::try_from(lasts.at(row)).map_err(|_| NotAMachineInteger)?;
                let primes = sieve.primes_to(last).ok_or(NoFastForm)?;
                self.extend(batch, row, primes.len(), |index| primes[index].into())?;
            }
            Ok(())
        } else {
            self.of_any_list(source, batch)
        }
    }

    fn of_digits(&mut self, value: &Expr, base: i64, batch: &mut Batch<'a>) -> Fast<()> {
        let base = Column::Same(base);
        let level = batch.level;
        let values = batch.column(value, self.parent)?;
        // The variable's slot holds what is left of the number.
        let mut unread = Some(self.parent.clone().with(self.slot, values));
        while let Some(frame) = unread.take() {
            let divided = |op| {
                frame.slots[self.slot]
                    .binary(op, &base, level)
                    .ok_or(NotAMachineInteger)
            };
            let digit = divided(Binary::Mod)?;
            let rest = divided(Binary::FloorDiv)?.collapsed();
            let is_non_negative = rest.is_below(1 << 63);
            if !is_non_negative {
                return Err(NotAMachineInteger.into());
            }
            (self.visit)(batch, &frame.clone().with(self.slot, digit))?;
            unread = frame.with(self.slot, rest.clone()).filtered(&rest, level);
        }
        Ok(())
    }

    fn of_range(
        &mut self,
        start: &Expr,
        stop: &Expr,
        step: &Expr,
        batch: &mut Batch<'a>,
    ) -> Fast<()> {
        let starts = batch.column(start, self.parent)?;
        let stops = batch.column(stop, self.parent)?.collapsed();
        let steps = batch.column(step, self.parent)?;
        let rows = self.parent.rows;
        let mut shared = 0;
        if let (&Column::Same(start), &Column::Same(step)) = (&starts, &steps) {
            let span = stops.span();
            let nearest_stop = if step > 0 { span.start() } else { span.end() };
            let shortest = Batch::range_length(start, *nearest_stop, step)?;
            shared = self.side_by_side(batch, shortest, |index| start + step * index as i64)?;
            if shared == shortest && span.start() == span.end() {
                return Ok(());
            }
        }
        for row in 0..rows {
            let start = starts.at(row);
            let step = steps.at(row);
            let length = Batch::range_length(start, stops.at(row), step)?;
            self.extend(batch, row, length - shared, move |index| {
                start + step * (shared + index) as i64
            })?;
        }
        Ok(())
    }

    /// A list of the items of one short, rising sequence, up to its last argument.
    fn of_sequence(&mut self, source: &Expr, batch: &mut Batch<'a>) -> Fast<()> {
        let mut longest = source.clone();
        let last = longest.args.pop().ok_or(NoFastForm)?;
        let lasts = batch.column(&last, self.parent)?;
        let span = lasts.span();
        if *span.start() < 0 {
            return Err(NotAMachineInteger.into());
        }
        longest.args.push(Expr::int(*span.end()));
        let mut items = Vec::new();
        batch
            .plain
            .each(&Expr::node(longest.op, longest.args), &mut |_, item| {
                items.extend(item.small());
                Ok(true)
            })?;
        let length_to = |last: i64| items.partition_point(|item| *item <= last);
        let shared = self.side_by_side(batch, length_to(*span.start()), |index| items[index])?;
        if shared == items.len() {
            return Ok(());
        }
        for row in 0..self.parent.rows {
            let length = length_to(lasts.at(row));
            self.extend(batch, row, length - shared, |index| items[shared + index])?;
        }
        Ok(())
    }

    /// Takes all the rows through the items that begin each of their lists, one item at a time, so
    /// that the variable is constant and no row is copied. Returns how many items that were: all
    /// `length` of them, or none where it would not pay.
    fn side_by_side(
        &mut self,
        batch: &mut Batch<'a>,
        length: usize,
        item: impl Fn(usize) -> i64,
    ) -> Fast<usize> {
        if length >= LONG_LIST || self.parent.rows < MIN_ROWS_SIDE_BY_SIDE {
            return Ok(0);
        }
        for index in 0..length {
            let inner = self
                .parent
                .clone()
                .with(self.slot, Column::Same(item(index)));
            (self.visit)(batch, &inner)?;
        }
        Ok(length)
    }

    /// The parent's heaps, if they are consecutive, and enough to pay for a sieve of their divisors.
    fn heaps_to_sieve(&self) -> Option<Range<usize>> {
        let parent = self.parent;
        let first = usize::try_from(parent.heaps().at(0)).ok()?;
        let end = first + parent.rows;
        let pays = end.isqrt() <= MAX_DIVISIONS_PER_HEAP * parent.rows;
        (parent.consecutive && first > 0 && pays).then_some(first..end)
    }

    /// Each number up to the root strides through its multiples, so that nothing is factored.
    fn of_own_divisors(&mut self, heaps: Range<usize>, batch: &mut Batch<'a>) -> Fast<()> {
        let root = (heaps.end - 1).isqrt();
        batch.tick(cost::DIVISOR * root as u64)?;
        for small in 1..root + 1 {
            let mut large = heaps.start.div_ceil(small).max(small);
            let mut row = large * small - heaps.start;
            while row < heaps.len() {
                self.rows.push(row as u32);
                self.values.push(small as i64);
                if large > small {
                    self.rows.push(row as u32);
                    self.values.push(large as i64);
                }
                row += small;
                large += 1;
            }
            if self.values.len() >= ROWS {
                self.flush(batch)?;
            }
        }
        Ok(())
    }

    /// Each list begins as `start`, and `add` extends it by one prime and its exponent at a time.
    fn of_factors(
        &mut self,
        number: &Expr,
        start: &[i64],
        batch: &mut Batch<'a>,
        add: impl Fn(&mut Vec<i64>, i64, u32),
    ) -> Fast<()> {
        let numbers = batch.column(number, self.parent)?;
        let mut list = Vec::new();
        for row in 0..self.parent.rows {
            let number @ 1.. = numbers.at(row) else {
                return Err(NotAMachineInteger.into());
            };
            list.clear();
            list.extend_from_slice(start);
            batch
                .plain
                .calc
                .word_factors(number as u64, |prime, exponent| {
                    add(&mut list, prime as i64, exponent)
                })?;
            batch.tick(cost::DIVISOR * list.len() as u64)?;
            self.extend(batch, row, list.len(), |index| list[index])?;
        }
        Ok(())
    }

    /// The plain evaluator writes out the list of each row.
    fn of_any_list(&mut self, source: &Expr, batch: &mut Batch<'a>) -> Fast<()> {
        let budget = batch.meter().budget();
        // Every thread may hold such a list, so each takes a small share of the memory limit.
        let max_items = MAX_STORED_ITEMS.min(budget.memory() / 512) as usize;
        let mut memory = budget.reservation();
        let mut list = Vec::new();
        for row in 0..self.parent.rows {
            list.clear();
            batch.load_row(self.parent, row);
            let is_whole = batch.plain.each(source, &mut |_, item| {
                let Some(item) = item.small() else {
                    return Ok(false);
                };
                let length = list.len() + 1;
                make_room(&mut list, length, &mut memory, "the list of moves")?;
                list.push(item);
                Ok(length < max_items)
            })?;
            if !is_whole {
                return Err(NoFastForm.into());
            }
            self.extend(batch, row, list.len(), |index| list[index])?;
        }
        Ok(())
    }

    /// Adds the list of one row of the parent.
    #[inline]
    fn extend(
        &mut self,
        batch: &mut Batch<'a>,
        row: usize,
        length: usize,
        item: impl Fn(usize) -> i64,
    ) -> Fast<()> {
        if length < LONG_LIST {
            self.values.extend((0..length).map(item));
            self.rows.resize(self.values.len(), row as u32);
            return if self.values.len() >= ROWS {
                self.flush(batch)
            } else {
                Ok(())
            };
        }
        for start in (0..length).step_by(ROWS) {
            let rows = ROWS.min(length - start);
            let values = Column::from_fn(rows, batch.level, |index| item(start + index));
            let outer = self
                .parent
                .mapped(rows, |column| Column::Same(column.at(row)));
            (self.visit)(batch, &outer.with(self.slot, values))?;
        }
        Ok(())
    }

    fn flush(&mut self, batch: &mut Batch<'a>) -> Fast<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        batch.tick(cost::GATHER * self.rows.len() as u64)?;
        let values = std::mem::replace(&mut self.values, Vec::with_capacity(ROWS + LONG_LIST));
        let inner = self
            .parent
            .gathered(&self.rows)
            .with(self.slot, values.into());
        self.rows.clear();
        (self.visit)(batch, &inner)
    }
}
