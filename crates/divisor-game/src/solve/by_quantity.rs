//! One of something for Grundy values, and one for outcomes.

use std::ops::{Index, IndexMut};

use crate::game::Quantity;

#[derive(Default)]
pub(super) struct ByQuantity<T> {
    pub(super) grundy: T,
    pub(super) outcome: T,
}

impl<T> ByQuantity<T> {
    pub(super) fn new(make: impl Fn(Quantity) -> T) -> Self {
        Self {
            grundy: make(Quantity::Grundy),
            outcome: make(Quantity::Outcome),
        }
    }

    pub(super) fn both(&self) -> [&T; 2] {
        [&self.grundy, &self.outcome]
    }

    /// Those that can tell `quantity`, its own first. A Grundy value tells the outcome too.
    pub(super) fn telling(&self, quantity: Quantity) -> impl Iterator<Item = &T> {
        let also = (quantity == Quantity::Outcome).then_some(&self.grundy);
        std::iter::once(&self[quantity]).chain(also)
    }
}

impl<T> Index<Quantity> for ByQuantity<T> {
    type Output = T;

    fn index(&self, quantity: Quantity) -> &T {
        if quantity == Quantity::Outcome {
            &self.outcome
        } else {
            &self.grundy
        }
    }
}

impl<T> IndexMut<Quantity> for ByQuantity<T> {
    fn index_mut(&mut self, quantity: Quantity) -> &mut T {
        if quantity == Quantity::Outcome {
            &mut self.outcome
        } else {
            &mut self.grundy
        }
    }
}
