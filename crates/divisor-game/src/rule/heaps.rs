//! Several heaps: what a move leaves, or a whole position.

use std::ops::BitXor;

use smallvec::SmallVec;

use crate::arith::Int;

/// Heaps of one size.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Group {
    pub(crate) size: Int,
    pub(crate) copies: Int,
}

/// Heaps in no order. Each distinct size above 0 has one [`Group`], and the groups ascend.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Heaps(SmallVec<[Group; 2]>);

impl Heaps {
    /// One heap, or none if its size is 0.
    #[inline]
    pub(crate) fn one(size: Int) -> Self {
        let mut heaps = Self::default();
        if size.is_positive() {
            heaps.0.push(Group {
                size,
                copies: Int::ONE,
            });
        }
        heaps
    }

    #[inline]
    pub(crate) fn groups(&self) -> &[Group] {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn sizes(&self) -> impl DoubleEndedIterator<Item = &Int> {
        self.0.iter().map(|group| &group.size)
    }

    #[inline]
    pub(crate) fn largest(&self) -> Option<&Int> {
        self.0.last().map(|group| &group.size)
    }

    /// The heap, if there is exactly one.
    pub(crate) fn single(&self) -> Option<&Int> {
        match self.groups() {
            [
                Group {
                    size,
                    copies: Int::Small(1),
                },
            ] => Some(size),
            _ => None,
        }
    }

    /// The sizes that remain when equal heaps cancel in pairs, as they do in normal play.
    #[inline]
    pub(crate) fn unpaired(&self) -> impl DoubleEndedIterator<Item = &Int> {
        let odd = self.0.iter().filter(|group| group.copies.is_odd());
        odd.map(|group| &group.size)
    }

    /// The xor of the heaps' values. By the Sprague-Grundy theorem, in normal play that is the value of them all.
    #[inline]
    pub(crate) fn nim_sum<V: Default + BitXor<Output = V>>(
        &self,
        value_of: impl FnMut(&Int) -> V,
    ) -> V {
        self.unpaired().map(value_of).fold(V::default(), V::bitxor)
    }

    /// These heaps, with `left` in the place of one of the size `heap`.
    pub(crate) fn replacing(&self, heap: &Int, left: &Self) -> Self {
        let taken = Group {
            size: heap.clone(),
            copies: Int::from(-1),
        };
        self.0
            .iter()
            .chain(&left.0)
            .cloned()
            .chain([taken])
            .collect()
    }
}

/// Adds up the copies of each size, and drops the groups that hold nothing.
impl FromIterator<Group> for Heaps {
    fn from_iter<I: IntoIterator<Item = Group>>(groups: I) -> Self {
        let mut groups: SmallVec<[Group; 2]> = groups.into_iter().collect();
        groups.sort_unstable();
        groups.dedup_by(|later, earlier| {
            let same_size = later.size == earlier.size;
            if same_size {
                earlier.copies = &earlier.copies + &later.copies;
            }
            same_size
        });
        groups.retain(|group| group.size.is_positive() && group.copies.is_positive());
        Self(groups)
    }
}
