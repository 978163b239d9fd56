//! Sets of sample heaps, by their place in the sample.

use fixedbitset::FixedBitSet;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct SampleSet(FixedBitSet);

impl SampleSet {
    /// `members` says for each heap of the sample whether it belongs.
    pub(super) fn of(members: impl ExactSizeIterator<Item = bool>) -> Self {
        let mut bits = FixedBitSet::with_capacity(members.len());
        for (place, is_member) in members.enumerate() {
            bits.set(place, is_member);
        }
        Self(bits)
    }

    pub(super) fn count(&self) -> usize {
        self.0.count_ones(..)
    }

    pub(super) fn count_shared(&self, other: &Self) -> usize {
        self.0.intersection_count(&other.0)
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        Self(&self.0 & &other.0)
    }

    pub(super) fn without(&self, other: &Self) -> Self {
        let mut rest = self.0.clone();
        rest.difference_with(&other.0);
        Self(rest)
    }

    /// How many members `other` lacks, if they are all excusable and at most `most`.
    pub(super) fn missed_by(&self, other: &Self, excusable: &Self, most: usize) -> Option<usize> {
        let words = self
            .0
            .as_slice()
            .iter()
            .zip(other.0.as_slice())
            .zip(excusable.0.as_slice());
        let mut count = 0;
        // The large heaps come last and are never excusable, so most failures show there at once.
        for ((own, other), excusable) in words.rev() {
            let missed = own & !other;
            count += missed.count_ones() as usize;
            if missed & !excusable != 0 || count > most {
                return None;
            }
        }
        Some(count)
    }
}
