//! Nested loops with their conditions, on machine integers.

use smallvec::SmallVec;

use super::frame::Frame;
use super::numbers::Compiled;
use crate::rule::clause::Step;
use crate::rule::expr::{Expr, Op};
use crate::rule::function::Function;

/// A loop over a longer list that is no range is declined, so that writing it out needs no account.
const MAX_LISTED: usize = 1 << 14;

/// Only a part of a large tree is evaluated, so it is charged as at most this many nodes.
const MAX_CHARGED_NODES: u32 = 60;

pub(super) struct Nest {
    /// These come before the first loop.
    conditions: Vec<Compiled>,
    loops: Vec<Loop>,
    /// The work outside all loops.
    work: u64,
}

struct Loop {
    slot: usize,
    source: Source,
    conditions: Vec<Compiled>,
    /// The work of one round, beside that of the loops within.
    work: u64,
}

enum Source {
    Range([Compiled; 3]),
    Written(Vec<Compiled>),
    Other(Expr),
}

/// The nodes of a tree, without the items of the literal lists that it only looks into.
pub(super) fn evaluated_nodes(expr: &Expr) -> u32 {
    match expr.parts() {
        (Op::Index, [list, index]) if list.is_literal_list() => 2 + evaluated_nodes(index),
        (_, args) => args
            .iter()
            .map(evaluated_nodes)
            .fold(1, u32::saturating_add),
    }
}

impl Nest {
    /// The body of the innermost loop has `body_size` nodes.
    pub(super) fn new(steps: &[Step], body_size: u32) -> Self {
        let mut nest = Self {
            conditions: Vec::new(),
            loops: Vec::new(),
            work: 2,
        };
        for step in steps {
            nest.charge(step.expr().size());
            match step {
                Step::For(variable, source) => nest.loops.push(Loop {
                    slot: variable.slot,
                    source: Source::new(source),
                    conditions: Vec::new(),
                    work: 2,
                }),
                Step::If(condition) => {
                    let innermost = nest.loops.last_mut().map(|last| &mut last.conditions);
                    let conditions = innermost.unwrap_or(&mut nest.conditions);
                    conditions.push(Compiled::new(condition));
                }
            }
        }
        nest.charge(body_size);
        nest
    }

    fn charge(&mut self, nodes: u32) {
        let innermost = self.loops.last_mut().map(|last| &mut last.work);
        *innermost.unwrap_or(&mut self.work) += u64::from(nodes.min(MAX_CHARGED_NODES));
    }

    /// Visits each way to pass the steps, until `visit` returns false. The result says whether the walk
    /// reached its end, and is `None` if the machine declines.
    #[inline]
    pub(super) fn walk(
        &self,
        frame: &mut Frame,
        visit: &mut impl FnMut(&mut Frame) -> Option<bool>,
    ) -> Option<bool> {
        frame.tick(self.work)?;
        if !all_hold(&self.conditions, frame)? {
            return Some(true);
        }
        match self.loops.split_first() {
            Some((outermost, inner)) => outermost.walk(inner, frame, visit),
            None => visit(frame),
        }
    }
}

impl Loop {
    fn walk(
        &self,
        inner: &[Self],
        frame: &mut Frame,
        visit: &mut impl FnMut(&mut Frame) -> Option<bool>,
    ) -> Option<bool> {
        let mut items: SmallVec<[i64; 16]> = SmallVec::new();
        match &self.source {
            Source::Range([start, stop, step]) => {
                let mut value = start.value(frame)?;
                let stop = stop.value(frame)?;
                let step = step.value(frame).filter(|step| *step != 0)?;
                while if step > 0 { value < stop } else { value > stop } {
                    if !self.round(value, inner, frame, visit)? {
                        return Some(false);
                    }
                    value = value.saturating_add(step);
                }
            }
            Source::Written(written) => {
                for item in written {
                    items.push(item.value(frame)?);
                }
            }
            Source::Other(list) => {
                let is_whole = frame.plainly(list, |plain| {
                    plain.each(list, &mut |_, item| {
                        items.extend(item.small());
                        Ok(item.small().is_some() && items.len() <= MAX_LISTED)
                    })
                })?;
                is_whole.then_some(())?;
            }
        }
        for value in items {
            if !self.round(value, inner, frame, visit)? {
                return Some(false);
            }
        }
        Some(true)
    }

    #[inline(always)]
    fn round(
        &self,
        value: i64,
        inner: &[Self],
        frame: &mut Frame,
        visit: &mut impl FnMut(&mut Frame) -> Option<bool>,
    ) -> Option<bool> {
        frame.tick(self.work)?;
        frame.set(self.slot, value);
        if !all_hold(&self.conditions, frame)? {
            return Some(true);
        }
        match inner.split_first() {
            Some((next, rest)) => next.walk(rest, frame, visit),
            None => visit(frame),
        }
    }
}

impl Source {
    fn new(list: &Expr) -> Self {
        if let (Op::Call(Function::Range), [start, stop, step]) = list.parts() {
            Self::Range([start, stop, step].map(Compiled::new))
        } else if list.op == Op::List && list.args.len() <= MAX_LISTED {
            Self::Written(list.args.iter().map(Compiled::new).collect())
        } else {
            Self::Other(list.clone())
        }
    }
}

#[inline(always)]
fn all_hold(conditions: &[Compiled], frame: &mut Frame) -> Option<bool> {
    for condition in conditions {
        if condition.value(frame)? == 0 {
            return Some(false);
        }
    }
    Some(true)
}
