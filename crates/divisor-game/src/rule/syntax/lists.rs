//! Slices, sets and sorting. Where a plainer spelling means the same, the tree becomes that one's,
//! so that it is as fast and as provable.

use super::builder::{Builder, constant};
use super::tree::Slice;
use crate::arith::Int;
use crate::error::Result;
use crate::rule::clause::Step;
use crate::rule::expr::{Binary, Bounds, Expr, Op, Span, Variable};
use crate::rule::function::Function;
use crate::rule::view::View;

/// The lists that strictly ascend from a first item that is always the same.
const FIRST_ITEMS: [(Function, i64); 6] = [
    (Function::Divisors, 1),
    (Function::Primes, 2),
    (Function::Squares, 1),
    (Function::Powers, 1),
    (Function::Fibonacci, 1),
    (Function::Submasks, 0),
];

impl Builder {
    pub(super) fn slice(&mut self, list: Expr, slice: Slice<Expr>, span: &Span) -> Result<Expr> {
        let step = slice.step.unwrap_or_else(|| constant(1, span));
        let mut start = slice.start;
        if step.as_small() == Some(1) {
            start.take_if(|start| start.as_small() == Some(0));
            if let Some(trimmed) =
                self.without_ends(&list, start.as_ref(), slice.stop.as_ref(), span)?
            {
                return Ok(trimmed);
            }
        }
        let bounds = Bounds {
            has_start: start.is_some(),
            has_stop: slice.stop.is_some(),
        };
        let args = [list, step]
            .into_iter()
            .chain(start)
            .chain(slice.stop)
            .collect();
        self.node(Op::Slice(bounds), args, span)
    }

    /// A slice that drops only a known first or last item is a condition on the items. So
    /// `divisors(n)[1:-1]` becomes `[x for x in divisors(n) if 1 < x if x < n]`.
    fn without_ends(
        &mut self,
        list: &Expr,
        start: Option<&Expr>,
        stop: Option<&Expr>,
        span: &Span,
    ) -> Result<Option<Expr>> {
        let Some(first_item) = first_item(list) else {
            return Ok(None);
        };
        let ends_with_its_argument =
            matches!(list.op, Op::Call(Function::Divisors | Function::Submasks));
        let start_is_known = start.is_none_or(|start| start.as_small() == Some(1));
        let stop_is_known =
            stop.is_none_or(|stop| stop.as_small() == Some(-1) && ends_with_its_argument);
        if !start_is_known || !stop_is_known {
            return Ok(None);
        }
        let variable = self.fresh_variable(span)?;
        let mut conditions = Vec::new();
        if start.is_some() {
            conditions.push(self.node(
                Op::Binary(Binary::Lt),
                vec![constant(first_item, span), variable.expr()],
                span,
            )?);
        }
        if stop.is_some() {
            let last_item = self.inside_loop(&list.args[0])?;
            conditions.push(self.node(
                Op::Binary(Binary::Lt),
                vec![variable.expr(), last_item],
                span,
            )?);
        }
        self.filtered(list.clone(), variable, conditions, span)
            .map(Some)
    }

    /// The items of `list` for which the conditions on `variable` hold.
    pub(super) fn filtered(
        &mut self,
        list: Expr,
        variable: Variable,
        conditions: Vec<Expr>,
        span: &Span,
    ) -> Result<Expr> {
        if conditions.is_empty() {
            return Ok(list);
        }
        let item = variable.expr();
        let mut steps = vec![Step::For(variable, list)];
        steps.extend(conditions.into_iter().map(Step::If));
        self.comprehension(item, steps, span)
    }

    pub(super) fn reversed(&mut self, list: Expr, span: &Span) -> Result<Expr> {
        let backwards = Slice {
            start: None,
            stop: None,
            step: Some(constant(-1, span)),
        };
        self.slice(list, backwards, span)
    }

    /// The list under `order`, which is [`Op::Sorted`] or [`Op::Distinct`].
    pub(super) fn ordered(&mut self, order: Op, mut list: Expr, span: &Span) -> Result<Expr> {
        if strictly_ascends(&list) {
            return Ok(list);
        }
        if !list.is_literal_list() {
            return self.node(order, vec![list], span);
        }
        list.args
            .sort_by_key(|item| item.as_int().map_or(Int::ZERO, Int::clone));
        if order == Op::Distinct {
            list.args.dedup();
        }
        self.node(Op::List, list.args, span)
    }
}

/// The list without the sorting, reversing and dropping of repeats that were last done to it. These
/// change neither what is in a list, nor the moves of a clause that loops over it.
pub(super) fn in_any_order(mut list: Expr) -> Expr {
    loop {
        let only_reorders = matches!(list.op, Op::Sorted | Op::Distinct)
            || matches!(list.view(), View::Slice { start: None, stop: None, step, .. } if matches!(step.as_small(), Some(1 | -1)));
        if !only_reorders {
            return list;
        }
        list = list.args.swap_remove(0);
    }
}

/// A comprehension that only filters, as `[x for x in source if condition]` does.
pub(super) struct Filter {
    pub(super) source: Expr,
    pub(super) conditions: Vec<Expr>,
}

impl Filter {
    /// The filter that a loop of `variable` runs over, with that variable in the conditions.
    pub(super) fn under_loop(list: &Expr, variable: &Variable) -> Option<Self> {
        // Later stages write a constant list out, which serves them better than its conditions.
        if list.is_constant() {
            return None;
        }
        let mut filter = Self::of(list)?;
        let mut name_is_taken = false;
        for condition in &filter.conditions {
            condition.visit(&mut |node| {
                if let Op::Var(other) | Op::Each(other) = &node.op {
                    name_is_taken |= other.name == variable.name && other != variable;
                }
            });
        }
        if name_is_taken {
            return None;
        }
        // The comprehension's own variable has the same slot, so only its name changes.
        let renamed = |node: &Expr| {
            node.is_variable(variable.slot)
                .then(|| Expr::new(Op::Var(variable.clone()), Vec::new(), node.span.clone()))
        };
        for condition in &mut filter.conditions {
            *condition = condition.rewritten(&renamed);
        }
        Some(filter)
    }

    fn of(list: &Expr) -> Option<Self> {
        let View::Each {
            variable,
            source,
            mut body,
        } = list.view()
        else {
            return None;
        };
        let mut conditions = Vec::new();
        while let View::When {
            condition,
            body: inner,
        } = body.view()
        {
            conditions.push(condition);
            body = inner;
        }
        let keeps_the_item =
            matches!(body.view(), View::List([item]) if item.is_variable(variable.slot));
        keeps_the_item.then(|| Self {
            source: source.clone(),
            conditions: conditions.into_iter().cloned().collect(),
        })
    }
}

fn first_item(list: &Expr) -> Option<i64> {
    let entry = FIRST_ITEMS
        .iter()
        .find(|(function, _)| list.op == Op::Call(*function));
    entry.map(|(_, first)| *first)
}

fn strictly_ascends(list: &Expr) -> bool {
    if let View::Call {
        function: Function::Range,
        args: [_, _, step],
    } = list.view()
    {
        return step.as_positive().is_some();
    }
    first_item(list).is_some()
        || matches!(list.op, Op::Distinct | Op::Call(Function::PrimeFactors))
        || Filter::of(list).is_some_and(|filter| strictly_ascends(&filter.source))
}
