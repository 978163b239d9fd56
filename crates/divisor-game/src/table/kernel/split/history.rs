//! What the split technique keeps for the whole table: every value, and which heaps are rare.

use std::ops::Range;

use super::classes::{Classes, Parities};
use super::lane::Lane;
use crate::error::Result;
use crate::table::room::{bytes_of, make_room};
use crate::table::shape::Piece;
use crate::work::{Budget, Reservation};

pub(super) const WHAT: &str = "the table of a splitting game";

pub(super) struct History<T> {
    pub(super) forward: Vec<T>,
    /// Heap m is at `horizon - m`, so that both heaps of a split are read in one direction.
    backward: Vec<T>,
    pub(super) classes: Classes,
    /// The rare heaps, ascending.
    pub(super) rare_heaps: Vec<u32>,
    /// Their values stand apart from the others, so that they stay in the level 1 cache.
    pub(super) rare_values: Vec<T>,
    /// A power of two above every value, and so above every xor of two.
    pub(super) span: usize,
    memory: Reservation,
}

impl<T: Lane> History<T> {
    pub(super) fn new(horizon: usize, budget: &Budget) -> Result<Self> {
        let memory = budget.reserve(2 * bytes_of::<T>(horizon + 1), WHAT)?;
        Ok(Self {
            forward: Vec::with_capacity(horizon + 1),
            backward: vec![T::default(); horizon + 1],
            classes: Classes::default(),
            rare_heaps: Vec::new(),
            rare_values: Vec::new(),
            span: 1,
            memory,
        })
    }

    #[inline]
    pub(super) fn push(&mut self, value: u32) -> Result<()> {
        let Ok(lane) = T::try_from(value) else {
            unreachable!("a kernel ends before its lanes overflow")
        };
        let heap = self.forward.len();
        let mirror = self.backward.len() - 1 - heap;
        self.forward.push(lane);
        self.backward[mirror] = lane;
        self.span = self.span.max((value as usize + 1).next_power_of_two());
        self.note_if_rare(heap)
    }

    #[inline]
    fn note_if_rare(&mut self, heap: usize) -> Result<()> {
        let value = self.forward[heap];
        if self.classes.is_rare(value.into(), heap) {
            let count = self.rare_heaps.len() + 1;
            make_room(&mut self.rare_heaps, count, &mut self.memory, WHAT)?;
            make_room(&mut self.rare_values, count, &mut self.memory, WHAT)?;
            self.rare_heaps.push(heap as u32);
            self.rare_values.push(value);
        }
        Ok(())
    }

    /// Divides the heaps anew, for splits that take amounts of these parities.
    pub(super) fn choose_classes(&mut self, taken: Parities) -> Result<()> {
        self.classes = Classes::most_useful(&self.forward, self.span, taken);
        self.rare_heaps.clear();
        self.rare_values.clear();
        (0..self.forward.len()).try_for_each(|heap| self.note_if_rare(heap))
    }

    /// The places in [`Self::rare_heaps`] of those among `heaps`.
    #[inline]
    pub(super) fn rare_among(&self, heaps: Range<usize>) -> Range<usize> {
        let place = |heap: usize| match self.rare_heaps.last() {
            Some(&last) if heap <= last as usize => self
                .rare_heaps
                .partition_point(|&rare| (rare as usize) < heap),
            _ => self.rare_heaps.len(),
        };
        place(heaps.start)..place(heaps.end)
    }

    /// At index a, this has the value of the heap `total - a`.
    #[inline(always)]
    pub(super) fn partners(&self, total: usize) -> &[T] {
        &self.backward[self.backward.len() - 1 - total..]
    }

    /// The values of the first heaps of a piece's splits, and those of their partners.
    #[inline(always)]
    pub(super) fn pairs(&self, piece: &Piece) -> (&[T], &[T]) {
        let heaps = piece.first..piece.end;
        (
            &self.forward[heaps.clone()],
            &self.partners(piece.total)[heaps],
        )
    }
}
