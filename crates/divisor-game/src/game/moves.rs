//! A move, as callers see it.

use super::tuple::{Outward, Tuple};
use crate::arith::Number;
use crate::rule::{Group, Heap, Heaps};

/// One heap replaced by what is left of it. In the [`tuples`](crate::tuples) module, a heap is a tuple.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move<H = Number> {
    /// The heap that is changed.
    pub heap: H,
    /// Each distinct size left, ascending, with how many heaps have it. Without a header, each is above 0.
    pub leaves: Vec<(H, Number)>,
}

impl Move {
    /// The move that leaves these sizes, each with its number of copies, in any order. Whether it is legal is for a
    /// [`Solver`](crate::Solver) to say.
    pub fn leaving(
        heap: impl Into<Number>,
        left: impl IntoIterator<Item = (Number, Number)>,
    ) -> Self {
        let left: Vec<(Number, Number)> = left.into_iter().collect();
        Self::new(&heap.into().to_int(), &heaps_of(&left))
    }

    /// The move that takes `amount` from `heap`; `None` if the heap has less.
    pub fn taking(heap: impl Into<Number>, amount: impl Into<Number>) -> Option<Self> {
        let heap = heap.into();
        let left = &heap.to_int() - &amount.into().to_int();
        (!left.is_negative()).then(|| Self::leaving(heap, [(Number::from_int(&left), 1.into())]))
    }

    /// How much it takes, if it leaves at most one heap, and no larger one.
    pub fn taken(&self) -> Option<Number> {
        match self.leaves.as_slice() {
            [] => Some(self.heap.clone()),
            [(size, copies)] if copies.to_u64() == Some(1) && *size <= self.heap => {
                Some(Number::from_int(&(&self.heap.to_int() - &size.to_int())))
            }
            _ => None,
        }
    }
}

impl Move<Tuple> {
    /// The same move on one heap, if its position is one number. Under a header, 0 does not vanish as it does there.
    pub fn on_one_heap(&self) -> Option<Move> {
        let [heap] = self.heap.numbers() else {
            return None;
        };
        let left = self.leaves.iter();
        let left = left.map(|(size, copies)| (size.numbers()[0].clone(), copies.clone()));
        Some(Move::leaving(heap, left))
    }
}

impl<W> Move<W> {
    pub(crate) fn new<H: Heap>(heap: &H, leaves: &Heaps<H>) -> Self
    where
        W: Outward,
    {
        let outward = |group: &Group<H>| {
            (
                W::from_ints(group.size.numbers()),
                Number::from_int(&group.copies),
            )
        };
        Self {
            heap: W::from_ints(heap.numbers()),
            leaves: leaves.groups().iter().map(outward).collect(),
        }
    }

    pub(crate) fn changed<H: Heap>(&self) -> H
    where
        W: Outward,
    {
        H::from_numbers(&self.heap.to_point())
    }

    pub(crate) fn left<H: Heap>(&self) -> Heaps<H>
    where
        W: Outward,
    {
        heaps_of(&self.leaves)
    }
}

/// The heaps that callers give as sizes, each with its number of copies.
pub(super) fn heaps_of<W: Outward, H: Heap>(groups: &[(W, Number)]) -> Heaps<H> {
    let group = |(size, copies): &(W, Number)| Group {
        size: H::from_numbers(&size.to_point()),
        copies: copies.to_int(),
    };
    groups.iter().map(group).collect()
}
