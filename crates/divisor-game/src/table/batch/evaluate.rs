//! The column of an expression that gives a number.

use std::ops::Range;

use super::columns::Column;
use super::folds::Fold;
use super::frame::{Frame, ROWS};
use super::{Batch, cost, functions};
use crate::rule::{Automaton, Binary, Expr, Kind, Op, View};
use crate::table::decline::Declined::NotAMachineInteger;
use crate::table::decline::{Fast, Halt, unless_declined};

/// A literal list with more items than this is searched, and not compared item by item.
const MAX_COMPARED_ITEMS: usize = 4;

impl Batch<'_> {
    /// A formula's value at each of `heaps`. Where it fails or outgrows 64 bits, this declines.
    pub(in crate::table) fn values(
        &mut self,
        formula: &Expr,
        heaps: Range<usize>,
    ) -> Fast<Vec<i64>> {
        if let Some(constant) = formula.as_small() {
            return Ok(vec![constant; heaps.len()]);
        }
        let mut values = Vec::with_capacity(heaps.len());
        for start in heaps.clone().step_by(ROWS) {
            let frame = Frame::of_heaps(start..heaps.end.min(start + ROWS));
            let column = match self.column(formula, &frame) {
                // The result may fit although a step on the way does not.
                Err(Halt::Declined(_)) => self.row_by_row(formula, &frame)?,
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
    pub(in crate::table) fn truths(
        &mut self,
        condition: &Expr,
        heaps: Range<usize>,
    ) -> Fast<Vec<bool>> {
        // The negation is 0 or 1, however large the condition's own value is.
        let fails = self.values(&Expr::node(Op::Not, [condition.clone()]), heaps)?;
        Ok(fails.into_iter().map(|fails| fails == 0).collect())
    }

    pub(in crate::table) fn column(&mut self, expr: &Expr, frame: &Frame) -> Fast<Column> {
        let level = self.level;
        let zero = Column::Same(0);
        let result = match expr.view() {
            View::Int(value) => return Ok(Column::Same(value.small().ok_or(NotAMachineInteger)?)),
            View::Var(variable) => return Ok(frame.slots[variable.slot].clone()),
            View::Neg(operand) => zero.binary(Binary::Sub, &self.column(operand, frame)?, level),
            View::Not(operand) => self
                .column(operand, frame)?
                .binary(Binary::Eq, &zero, level),
            View::Binary { op, left, right } => {
                let left = self.column(left, frame)?;
                let right = self.column(right, frame)?;
                let divides = matches!(op, Binary::FloorDiv | Binary::Mod)
                    && matches!(right, Column::Each(_));
                if divides || matches!(op, Binary::Pow | Binary::ExactDiv) {
                    self.tick(cost::SCALAR_OPERATION * frame.rows as u64)?;
                }
                left.binary(op, &right, level)
            }
            View::And(operands) => Some(self.short_circuit(operands, true, frame)?),
            View::Or(operands) => Some(self.short_circuit(operands, false, frame)?),
            View::If {
                condition,
                then,
                otherwise,
            } => {
                let truth = self.column(condition, frame)?;
                let half = self.replaced(zero, &truth, true, then, frame)?;
                Some(self.replaced(half, &truth, false, otherwise, frame)?)
            }
            View::In { item, list } if list.op == Op::List => {
                Some(self.membership(item, &list.args, frame)?)
            }
            View::Fold { function, list } if let Some(fold) = Fold::of(function) => {
                Some(self.fold(fold, list, expr, frame)?)
            }
            View::Automaton(automaton) => Some(self.states(automaton, frame)?),
            View::Index { list, index }
                if list.is_literal_list() && list.args.len() <= frame.rows =>
            {
                Some(self.looked_up(&list.args, index, frame)?)
            }
            View::Call { function, args } if function.kind() != Kind::List => {
                let args = args
                    .iter()
                    .map(|arg| self.column(arg, frame))
                    .collect::<Fast<functions::Arguments>>()?;
                Some(functions::call(
                    function,
                    &args,
                    frame.rows,
                    level,
                    &mut self.plain.calc,
                )?)
            }
            View::In { .. }
            | View::Fold { .. }
            | View::Call { .. }
            | View::Index { .. }
            | View::SameItems { .. }
            | View::List(_)
            | View::Concat { .. }
            | View::Repeat { .. }
            | View::Each { .. }
            | View::When { .. }
            | View::Slice { .. }
            | View::Sorted(_)
            | View::Distinct(_) => Some(self.row_by_row(expr, frame)?),
        };
        // Two rows go in one unit.
        let rows = if matches!(result, Some(Column::Each(_))) {
            frame.rows as u64
        } else {
            0
        };
        self.tick(cost::NODE + rows / 2)?;
        Ok(result.ok_or(NotAMachineInteger)?)
    }

    /// Gives the plain evaluator the variables of one row.
    pub(in crate::table) fn load_row(&mut self, frame: &Frame, row: usize) {
        for (slot, column) in frame.slots.iter().enumerate() {
            self.plain.set(slot, column.at(row).into());
        }
    }

    pub(super) fn row_by_row(&mut self, expr: &Expr, frame: &Frame) -> Fast<Column> {
        let mut values = Vec::with_capacity(frame.rows);
        for row in 0..frame.rows {
            self.load_row(frame, row);
            values.push(self.plain.number(expr)?.small().ok_or(NotAMachineInteger)?);
        }
        Ok(values.into())
    }

    /// Each row goes on to the next operand as long as its truth is `goes_on`.
    fn short_circuit(&mut self, operands: &[Expr], goes_on: bool, frame: &Frame) -> Fast<Column> {
        let mut value = self.column(&operands[0], frame)?;
        for next in &operands[1..] {
            value = self.replaced(value.clone(), &value, goes_on, next, frame)?;
        }
        Ok(value)
    }

    /// The column of an expression that is needed in only some of the rows, if it is quicker to evaluate
    /// it in all than to gather those. The result is `None` too if it fails, perhaps where it is not needed.
    pub(super) fn in_all_rows(
        &mut self,
        expr: &Expr,
        needed_rows: usize,
        frame: &Frame,
    ) -> Fast<Option<Column>> {
        if 2 * needed_rows < frame.rows || !has_only_operators(expr) {
            return Ok(None);
        }
        Ok(unless_declined(self.column(expr, frame))?)
    }

    /// `base`, with the value of `expr` in the rows where `truth` is as `wanted`. It may fail in the others.
    fn replaced(
        &mut self,
        base: Column,
        truth: &Column,
        wanted: bool,
        expr: &Expr,
        frame: &Frame,
    ) -> Fast<Column> {
        let holding = frame.count_where(truth, self.level);
        let count = if wanted {
            holding
        } else {
            frame.rows - holding
        };
        if count == frame.rows {
            return self.column(expr, frame);
        }
        if count == 0 {
            return Ok(base);
        }
        if let Some(values) = self.in_all_rows(expr, count, frame)? {
            self.tick(frame.rows as u64)?;
            return Ok(if wanted {
                truth.chosen(&values, &base, self.level)
            } else {
                truth.chosen(&base, &values, self.level)
            });
        }
        let rows = frame.rows_where(truth, wanted);
        self.tick(cost::GATHER * frame.rows as u64)?;
        let values = self.column(expr, &frame.gathered(&rows))?;
        let mut base = base.to_vec(frame.rows);
        for (index, &row) in rows.iter().enumerate() {
            base[row as usize] = values.at(index);
        }
        Ok(base.into())
    }

    /// The state that an automaton reaches in each row.
    fn states(&mut self, automaton: Automaton, frame: &Frame) -> Fast<Column> {
        let columns = automaton
            .numbers
            .iter()
            .map(|number| self.column(number, frame))
            .collect::<Fast<Vec<Column>>>()?;
        let mut work = (automaton.states() * automaton.symbols()) as u64;
        let automaton = automaton.compiled();
        let mut numbers = vec![0; columns.len()];
        let mut states = Vec::with_capacity(frame.rows);
        for row in 0..frame.rows {
            for (number, column) in numbers.iter_mut().zip(&columns) {
                *number = u64::try_from(column.at(row)).map_err(|_| NotAMachineInteger)?;
            }
            let reading = automaton.read(&mut numbers);
            work += reading.work;
            states.push(reading.state as i64);
        }
        self.tick(work)?;
        Ok(states.into())
    }

    /// The item of a list of plain numbers at each row's index. A negative index counts from the end.
    fn looked_up(&mut self, items: &[Expr], index: &Expr, frame: &Frame) -> Fast<Column> {
        let index = self.column(index, frame)?;
        self.tick(cost::GATHER * frame.rows as u64)?;
        let item = |row| {
            let index = index.at(row);
            let from_start = if index < 0 {
                index + items.len() as i64
            } else {
                index
            };
            items.get(usize::try_from(from_start).ok()?)?.as_small()
        };
        let values: Option<Vec<i64>> = (0..frame.rows).map(item).collect();
        Ok(values.ok_or(NotAMachineInteger)?.into())
    }

    fn membership(&mut self, value: &Expr, items: &[Expr], frame: &Frame) -> Fast<Column> {
        let value = self.column(value, frame)?;
        let literals: Option<Vec<i64>> = items.iter().map(Expr::as_small).collect();
        if let Some(mut sorted) = literals
            && sorted.len() > MAX_COMPARED_ITEMS
        {
            self.tick(cost::LOOKUP * (frame.rows + sorted.len()) as u64)?;
            sorted.sort_unstable();
            let found = value.zip(&value, self.level, |a, _| {
                (sorted.binary_search(&a).is_ok().into(), 0)
            });
            return Ok(found.ok_or(NotAMachineInteger)?);
        }
        let mut found = Column::Same(0);
        for item in items {
            self.tick(frame.rows as u64)?;
            let equal = value.binary(Binary::Eq, &self.column(item, frame)?, self.level);
            found = equal
                .and_then(|equal| found.binary(Binary::BitOr, &equal, self.level))
                .ok_or(NotAMachineInteger)?;
        }
        Ok(found)
    }
}

/// Whether an expression takes the same short time whatever its variables are.
fn has_only_operators(expr: &Expr) -> bool {
    let is_operator = matches!(
        expr.op,
        Op::Int(_) | Op::Var(_) | Op::Neg | Op::Not | Op::Binary(_)
    );
    is_operator && expr.args.iter().all(has_only_operators)
}
