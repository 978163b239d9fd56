//! A move, as callers see it.

use crate::arith::{Int, Number};
use crate::rule::{Group, Heaps};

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
        Self::new(&heap.into().to_int(), &heaps_of(left))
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

    pub(crate) fn new(heap: &Int, leaves: &Heaps) -> Self {
        let leaves = leaves
            .groups()
            .iter()
            .map(|Group { size, copies }| (Number::from_int(size), Number::from_int(copies)))
            .collect();
        Self {
            heap: Number::from_int(heap),
            leaves,
        }
    }

    pub(crate) fn left(&self) -> Heaps {
        heaps_of(self.leaves.iter().cloned())
    }
}

/// The heaps that callers give as sizes, each with its number of copies.
pub(crate) fn heaps_of(groups: impl IntoIterator<Item = (Number, Number)>) -> Heaps {
    let group = |(size, copies): (Number, Number)| Group {
        size: size.to_int(),
        copies: copies.to_int(),
    };
    groups.into_iter().map(group).collect()
}
