//! Several heaps: what a move leaves, or a whole position.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::BitXor;

use smallvec::SmallVec;

use crate::arith::Int;

/// The numbers that a header names, in its order. Under a header, this is what stands in a heap's place.
pub(crate) type Point = SmallVec<[Int; 3]>;

/// What a move is made in: one number, or under a header a [`Point`].
pub(crate) trait Heap: Clone + Ord + Hash + Debug {
    /// Without a header, 0 is the end and every move shrinks the heap. With one, nothing is special.
    const HAS_HEADER: bool;

    fn numbers(&self) -> &[Int];

    fn from_numbers(numbers: &[Int]) -> Self;

    /// What a message calls it.
    fn named(&self) -> String;

    /// Whether it is no heap at all.
    #[inline]
    fn vanishes(&self) -> bool {
        !Self::HAS_HEADER && !self.numbers()[0].is_positive()
    }

    /// The length of all its numbers.
    fn total_bits(&self) -> u64 {
        self.numbers().iter().map(Int::bits).sum()
    }
}

impl Heap for Int {
    const HAS_HEADER: bool = false;

    #[inline]
    fn numbers(&self) -> &[Int] {
        std::slice::from_ref(self)
    }

    #[inline]
    fn from_numbers(numbers: &[Int]) -> Self {
        numbers[0].clone()
    }

    fn named(&self) -> String {
        self.as_heap()
    }
}

impl Heap for Point {
    const HAS_HEADER: bool = true;

    #[inline]
    fn numbers(&self) -> &[Int] {
        self
    }

    fn from_numbers(numbers: &[Int]) -> Self {
        numbers.iter().cloned().collect()
    }

    fn named(&self) -> String {
        let numbers: Vec<String> = self.iter().map(Int::brief).collect();
        match numbers.as_slice() {
            [only] => only.clone(),
            several => format!("({})", several.join(", ")),
        }
    }
}

/// Heaps of one size.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Group<H = Int> {
    pub(crate) size: H,
    pub(crate) copies: Int,
}

/// Heaps in no order. Each distinct size that does not vanish has one [`Group`], and the groups ascend.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Heaps<H = Int>(SmallVec<[Group<H>; 2]>);

impl<H> Default for Heaps<H> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<H: Heap> Heaps<H> {
    /// One heap, or none if it vanishes.
    #[inline]
    pub(crate) fn one(size: H) -> Self {
        let mut heaps = Self::default();
        if !size.vanishes() {
            heaps.0.push(Group {
                size,
                copies: Int::ONE,
            });
        }
        heaps
    }

    #[inline]
    pub(crate) fn groups(&self) -> &[Group<H>] {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn sizes(&self) -> impl DoubleEndedIterator<Item = &H> {
        self.0.iter().map(|group| &group.size)
    }

    #[inline]
    pub(crate) fn largest(&self) -> Option<&H> {
        self.0.last().map(|group| &group.size)
    }

    /// The heap, if there is exactly one.
    pub(crate) fn single(&self) -> Option<&H> {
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
    pub(crate) fn unpaired(&self) -> impl DoubleEndedIterator<Item = &H> {
        let odd = self.0.iter().filter(|group| group.copies.is_odd());
        odd.map(|group| &group.size)
    }

    /// The xor of the heaps' values. By the Sprague-Grundy theorem, in normal play that is the value of them all.
    #[inline]
    pub(crate) fn nim_sum<V: Default + BitXor<Output = V>>(
        &self,
        value_of: impl FnMut(&H) -> V,
    ) -> V {
        self.unpaired().map(value_of).fold(V::default(), V::bitxor)
    }

    /// These heaps, with `left` in the place of one of the size `heap`.
    pub(crate) fn replacing(&self, heap: &H, left: &Self) -> Self {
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
impl<H: Heap> FromIterator<Group<H>> for Heaps<H> {
    fn from_iter<I: IntoIterator<Item = Group<H>>>(groups: I) -> Self {
        let mut groups: SmallVec<[Group<H>; 2]> = groups.into_iter().collect();
        groups.sort_unstable();
        groups.dedup_by(|later, earlier| {
            let same_size = later.size == earlier.size;
            if same_size {
                earlier.copies = &earlier.copies + &later.copies;
            }
            same_size
        });
        groups.retain(|group| !group.size.vanishes() && group.copies.is_positive());
        Self(groups)
    }
}
