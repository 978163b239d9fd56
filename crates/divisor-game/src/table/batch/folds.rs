//! The column of a sum, a minimum or another fold of a list.

use super::columns::Column;
use super::frame::Frame;
use super::{Batch, cost};
use crate::rule::{Binary, Expr, Function, Op, Step, Variable, View};
use crate::table::decline::Declined::NotAMachineInteger;
use crate::table::decline::Fast;
use crate::table::vector::Level;

/// The folds that are done in columns. The order of the items does not matter to them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fold {
    Len,
    Min,
    Max,
    Xor,
    Sum,
}

impl Fold {
    pub(super) fn of(function: Function) -> Option<Self> {
        let folds = [
            (Function::Len, Self::Len),
            (Function::Min, Self::Min),
            (Function::Max, Self::Max),
            (Function::Xor, Self::Xor),
            (Function::Sum, Self::Sum),
        ];
        folds
            .into_iter()
            .find(|(own, _)| *own == function)
            .map(|(_, fold)| fold)
    }

    fn start(self) -> i64 {
        match self {
            Self::Min => i64::MAX,
            Self::Max => i64::MIN,
            Self::Len | Self::Xor | Self::Sum => 0,
        }
    }

    /// What is folded so far, with one more item.
    fn of_pair(self, folded: i64, item: i64) -> Option<i64> {
        match self {
            Self::Len => folded.checked_add(1),
            Self::Min => Some(folded.min(item)),
            Self::Max => Some(folded.max(item)),
            Self::Xor => Some(folded ^ item),
            Self::Sum => folded.checked_add(item),
        }
    }

    /// This is [`Self::of_pair`] for each row.
    fn of_columns(self, folded: &Column, items: &Column, level: Level) -> Fast<Column> {
        let combined = match self {
            Self::Len => folded.binary(Binary::Add, &Column::Same(1), level),
            Self::Min => folded.zip(items, level, |a, b| (a.min(b), 0)),
            Self::Max => folded.zip(items, level, |a, b| (a.max(b), 0)),
            Self::Xor => folded.zip(items, level, |a, b| (a ^ b, 0)),
            Self::Sum => folded.binary(Binary::Add, items, level),
        };
        Ok(combined.ok_or(NotAMachineInteger)?)
    }
}

impl Batch<'_> {
    /// The column of `whole`, which is a fold of `list`.
    pub(super) fn fold(
        &mut self,
        fold: Fold,
        list: &Expr,
        whole: &Expr,
        frame: &Frame,
    ) -> Fast<Column> {
        if let View::List(items @ [_, ..]) = list.view() {
            let mut folded = Column::Same(fold.start());
            for item in items {
                let item = self.column(item, frame)?;
                folded = fold.of_columns(&folded, &item, self.level)?;
            }
            return Ok(folded);
        }
        if matches!(list.op, Op::Each(_) | Op::When) {
            let (steps, item) = list.comprehension();
            return self.fold_bindings(fold, &steps, item, frame);
        }
        if matches!(
            list.op,
            Op::Call(Function::Digits | Function::Divisors | Function::PrimeFactors)
        ) {
            let item = Variable::new(frame.slots.len(), "item");
            let steps = [Step::For(item.clone(), list.clone())];
            return self.fold_bindings(fold, &steps, &item.expr(), frame);
        }
        // Other lists may be too long to walk, and the plain evaluator need not walk them.
        self.row_by_row(whole, frame)
    }

    fn fold_bindings(
        &mut self,
        fold: Fold,
        steps: &[Step],
        item: &Expr,
        frame: &Frame,
    ) -> Fast<Column> {
        let level = self.level;
        let start = fold.start();
        let every_row = Column::counting(0..frame.rows);
        let outer = Frame {
            origin: every_row.clone(),
            ..frame.clone()
        };
        // A variable can be read in rows that the last condition rules out, so those need not be dropped.
        let (steps, mask) = match steps {
            [rest @ .., Step::If(last)] if matches!(item.op, Op::Var(_)) && fold != Fold::Len => {
                (rest, Some(last))
            }
            _ => (steps, None),
        };
        // Frames that still have every row in its place are folded side by side, and others row by row.
        let mut side_by_side = Column::Same(start);
        let mut row_by_row = vec![start; frame.rows];
        self.bindings(steps, &outer, &mut |batch, inner| {
            let mut items = batch.column(item, inner)?;
            if let Some(condition) = mask {
                let truth = batch.column(condition, inner)?;
                let masked = |item, truth| (if truth == 0 { start } else { item }, 0);
                items = items.zip(&truth, level, masked).ok_or(NotAMachineInteger)?;
            }
            if inner.origin.is(&every_row) {
                side_by_side = fold.of_columns(&side_by_side, &items, level)?;
                return Ok(batch.tick(inner.rows as u64)?);
            }
            for row in 0..inner.rows {
                let folded = &mut row_by_row[inner.origin.at(row) as usize];
                *folded = fold
                    .of_pair(*folded, items.at(row))
                    .ok_or(NotAMachineInteger)?;
            }
            Ok(batch.tick(cost::GATHER * inner.rows as u64)?)
        })?;
        let join = if fold == Fold::Len { Fold::Sum } else { fold };
        let folded = join.of_columns(&side_by_side, &row_by_row.into(), level)?;
        // An empty list has no least or greatest item.
        if matches!(fold, Fold::Min | Fold::Max) {
            let maybe_empty = folded.binary(Binary::Eq, &Column::Same(start), level);
            if maybe_empty.is_none_or(|empty| frame.count_where(&empty, level) > 0) {
                return Err(NotAMachineInteger.into());
            }
        }
        Ok(folded)
    }
}
