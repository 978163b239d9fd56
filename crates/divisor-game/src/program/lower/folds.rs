//! Functions that take a list, such as `max` and `any`. Over a list that is written out they are a chain of
//! operations, and over any other a small function with a loop.

use super::bounds::Bounds;
use super::numbers::power;
use super::scope::{Bounded, Lowering, compare_with, integer, not, only_if, variable};
use crate::arith::Int;
use crate::error::{Error, Result};
use crate::program::tree::{Builtin, Comparison, Operator, Statement, Type, Value};
use crate::rule::{Binary, Expr, Function, View};

/// The name of the running result in a fold's own function.
const RESULT: &str = "folded";

#[derive(Clone, Copy, PartialEq)]
enum Fold {
    Len,
    Sum,
    Prod,
    Xor,
    Min,
    Max,
}

const FOLDS: [(Function, Fold); 6] = [
    (Function::Len, Fold::Len),
    (Function::Sum, Fold::Sum),
    (Function::Prod, Fold::Prod),
    (Function::Xor, Fold::Xor),
    (Function::Min, Fold::Min),
    (Function::Max, Fold::Max),
];

impl Lowering<'_> {
    pub(super) fn fold(&mut self, function: Function, list: &Expr) -> Result<Bounded> {
        if matches!(function, Function::Any | Function::All) {
            return self.quantifier(function == Function::Any, list);
        }
        let known = FOLDS.iter().find(|(own, _)| *own == function);
        let (_, fold) =
            *known.ok_or_else(|| Error::internal(format!("`{}` is no fold", function.name())))?;
        let View::List([first, rest @ ..]) = list.view() else {
            return self.fold_by_loop(fold, function.name(), list);
        };
        let mut folded = if fold == Fold::Len {
            Bounded::constant(1)
        } else {
            self.number(first)?
        };
        for item in rest {
            let item = self.number(item)?;
            folded = self.combined(fold, folded, item)?;
        }
        Ok(folded)
    }

    fn combined(&mut self, fold: Fold, so_far: Bounded, item: Bounded) -> Result<Bounded> {
        let extreme = |function, pick: fn(Int, Int) -> Int| Bounded {
            bounds: so_far
                .bounds
                .by_corners(&item.bounds, |a, b| pick(a.clone(), b.clone())),
            value: Value::Call {
                function,
                args: vec![so_far.value.clone(), item.value.clone()],
            },
        };
        match fold {
            Fold::Len => self.operation(so_far, Binary::Add, Bounded::constant(1)),
            Fold::Sum => self.operation(so_far, Binary::Add, item),
            Fold::Prod => self.operation(so_far, Binary::Mul, item),
            Fold::Xor => self.bit_operation(&so_far, Operator::Xor, &item),
            Fold::Min => Ok(extreme(Builtin::Min, Int::min)),
            Fold::Max => Ok(extreme(Builtin::Max, Int::max)),
        }
    }

    fn fold_by_loop(&mut self, fold: Fold, name: &str, list: &Expr) -> Result<Bounded> {
        let in_scope = self.names_in_scope();
        let mut items: Option<Bounds> = None;
        let walk = self.each(list, "x", &mut |_, item| {
            items = Some(
                items
                    .as_ref()
                    .map_or(item.bounds.clone(), |known| known.or(&item.bounds)),
            );
            let update = |op, value| Statement::Update {
                name: RESULT.into(),
                op,
                value,
            };
            let extreme = |function, value| Statement::Assign {
                name: RESULT.into(),
                value: Value::Call {
                    function,
                    args: vec![integer(RESULT), value],
                },
            };
            Ok(vec![match fold {
                Fold::Len => update(Operator::Add, Value::Int(Int::ONE)),
                Fold::Sum => update(Operator::Add, item.value),
                Fold::Prod => update(Operator::Mul, item.value),
                Fold::Xor => update(Operator::Xor, item.value),
                Fold::Min => extreme(Builtin::Min, item.value),
                Fold::Max => extreme(Builtin::Max, item.value),
            }])
        })?;
        let items = items.unwrap_or(Bounds::new(0, 0));
        let count = Bounds::new(0, walk.length);
        // The least and the greatest start from the far bound, since an empty list is an error of the rule.
        let (start, bounds) = match fold {
            Fold::Len => (Int::ZERO, count),
            Fold::Sum => (Int::ZERO, items.by_corners(&count, |a, b| a * b)),
            Fold::Prod => (Int::ONE, power(&items, &count)?),
            Fold::Xor => (Int::ZERO, items.bitwise(&items)),
            Fold::Min => (items.high.clone(), items),
            Fold::Max => (items.low.clone(), items),
        };
        if walk.statements.is_empty() {
            return Ok(Bounded::constant(start));
        }
        if fold == Fold::Xor {
            self.make_room_for_bits(&bounds);
        }
        let body = [
            vec![variable(RESULT, Value::Int(start))],
            walk.statements,
            vec![Statement::Return(integer(RESULT))],
        ]
        .concat();
        let call = self.part(name, Type::Int, body, &in_scope);
        self.bounded(call, bounds)
    }

    /// `any` is decided by an item that holds, and `all` by one that does not.
    fn quantifier(&mut self, decisive: bool, list: &Expr) -> Result<Bounded> {
        let in_scope = self.names_in_scope();
        let walk = self.each(list, "x", &mut |_, item| {
            let holds = match item.value {
                Value::AsInt(truth) => *truth,
                number => compare_with(number, Comparison::Ne, 0),
            };
            let decides = if decisive { holds } else { not(holds) };
            Ok(only_if(
                decides,
                vec![Statement::Return(Value::Bool(decisive))],
            ))
        })?;
        let body = [
            walk.statements,
            vec![Statement::Return(Value::Bool(!decisive))],
        ]
        .concat();
        let value = self.part(
            if decisive { "any" } else { "all" },
            Type::Bool,
            body,
            &in_scope,
        );
        Ok(Bounded {
            value,
            bounds: Bounds::new(0, 1),
        })
    }
}
