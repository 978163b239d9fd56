//! A move, as callers see it.

use super::{Leaves, merged};
use crate::arith::{Int, Number};

/// One heap replaced by what is left of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The heap that is changed.
    pub heap: Number,
    /// Each distinct size left, above 0 and ascending, with how many heaps have it.
    pub leaves: Vec<(Number, Number)>,
}

impl Move {
    /// The move that leaves these sizes, each with its number of copies, in any order. Whether it is legal is for a
    /// [`Solver`](crate::Solver) to say.
    pub fn leaving(
        heap: impl Into<Number>,
        left: impl IntoIterator<Item = (Number, Number)>,
    ) -> Self {
        let left = left
            .into_iter()
            .map(|(size, copies)| (size.to_int(), copies.to_int()));
        let present = left.filter(|(size, copies)| size.is_positive() && copies.is_positive());
        Self::new(&heap.into().to_int(), &merged(present.collect()))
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

    pub(crate) fn new(heap: &Int, leaves: &Leaves) -> Self {
        let leaves = leaves
            .iter()
            .map(|(size, copies)| (Number::from_int(size), Number::from_int(copies)))
            .collect();
        Self {
            heap: Number::from_int(heap),
            leaves,
        }
    }

    pub(crate) fn left(&self) -> Leaves {
        merged(
            self.leaves
                .iter()
                .map(|(size, copies)| (size.to_int(), copies.to_int()))
                .collect(),
        )
    }
}
