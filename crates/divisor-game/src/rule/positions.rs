//! The result of a clause under a header.
//!
//! It is a list of numbers, in which each position that the move leaves has as many in a row as the
//! header has names. Its only nodes are lists that are written out, which hold whole positions, and
//! `+`, `*`, choices and comprehensions over those.

use super::clause::Clause;
use super::definition::Rule;
use super::expr::{Expr, Op, Variable};

impl Expr {
    /// The places among a result's arguments of those that are results themselves.
    fn inner_results(&self) -> std::ops::Range<usize> {
        if self.op == Op::Concat {
            0..2
        } else if self.op == Op::Repeat {
            0..1
        } else if self.op == Op::If {
            1..3
        } else if self.is_comprehension() {
            1..2
        } else {
            0..0
        }
    }

    /// Every position that a result names, whatever its conditions and however often it is left.
    pub(crate) fn named_positions(&self, arity: usize) -> Vec<&[Self]> {
        if self.op == Op::List {
            return self.args.chunks(arity).collect();
        }
        let inner = self.args[self.inner_results()].iter();
        inner
            .flat_map(|result| result.named_positions(arity))
            .collect()
    }

    /// The result of a clause on one heap, with each heap as a position of one number.
    pub(super) fn heaps_as_positions(&self, free_slot: usize) -> Self {
        if !self.is_list() {
            return Self::node(Op::List, [self.clone()]);
        }
        if self.op == Op::List || self.is_comprehension() {
            return self.clone();
        }
        if self.inner_results().is_empty() {
            let heap = Variable::new(free_slot, "heap");
            let position = Self::node(Op::List, [heap.expr()]);
            return Self::node(Op::Each(heap), [self.clone(), position]);
        }
        let mut args = self.args.clone();
        for inner in &mut args[self.inner_results()] {
            *inner = inner.heaps_as_positions(free_slot);
        }
        Self::new(self.op.clone(), args, self.span.clone())
    }

    /// A result with only the numbers in `slots` of each position. With one slot, it is a plain list of heaps.
    pub(super) fn projected(&self, slots: &[usize], arity: usize) -> Self {
        let mut args = self.args.clone();
        if self.op == Op::List {
            let positions = args.chunks(arity);
            let kept =
                positions.flat_map(|numbers| slots.iter().map(|&slot| numbers[slot].clone()));
            args = kept.collect();
        }
        for inner in &mut args[self.inner_results()] {
            *inner = inner.projected(slots, arity);
        }
        Self::new(self.op.clone(), args, self.span.clone())
    }
}

impl Clause {
    /// The numbers of each position left, if it is fixed how many those are.
    pub(crate) fn positions(&self, arity: usize) -> Option<Vec<&[Expr]>> {
        Some(self.parts()?.chunks(arity).collect())
    }

    /// The numbers of the position left, if there is always exactly one.
    pub(crate) fn position(&self, arity: usize) -> Option<&[Expr]> {
        self.parts().filter(|numbers| numbers.len() == arity)
    }

    /// Whether a move may change the number in `slot`.
    pub(crate) fn changes(&self, slot: usize, arity: usize) -> bool {
        let positions = self.result.named_positions(arity);
        positions
            .iter()
            .any(|numbers| !numbers[slot].is_variable(slot))
    }

    /// Whether the number in `slot` matters to a move, or is changed by it.
    pub(crate) fn involves(&self, slot: usize, arity: usize) -> bool {
        let Some(numbers) = self.position(arity) else {
            return true;
        };
        let other_numbers = numbers.iter().enumerate().filter(|(at, _)| *at != slot);
        self.changes(slot, arity)
            || self.steps.iter().any(|step| step.expr().uses(slot))
            || other_numbers
                .into_iter()
                .any(|(_, number)| number.uses(slot))
    }
}

impl Rule {
    /// The slots of the numbers that some move may change. The others are parameters.
    pub(crate) fn moving_slots(&self) -> Vec<usize> {
        let arity = self.arity();
        let is_changed = |slot: &usize| {
            self.clauses
                .iter()
                .any(|clause| clause.changes(*slot, arity))
        };
        (0..arity).filter(is_changed).collect()
    }
}
