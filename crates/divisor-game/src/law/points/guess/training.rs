//! The few hundred samples that short formulas are fitted to, and sets of them.

use std::collections::BTreeSet;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::survey::Survey;
use crate::law::points::Sample;

const WORDS: usize = 12;
const CAPACITY: usize = 64 * WORDS;

/// The smallest samples are always taken, since special cases show there.
const SMALLEST: usize = 224;

/// Multiplying by this odd number scatters neighbouring places.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
const GATHER: u64 = 0x0102_0408_1020_4080;

pub(super) struct Training<'o> {
    /// They are shuffled, so that a wrong formula fails within the first word of a set.
    pub(super) samples: Vec<&'o Sample>,
}

impl<'o> Training<'o> {
    /// It has the samples at the places in `required`. Lost ones make up half of those drawn, however rare they are.
    pub(super) fn new(survey: &Survey<'o>, required: &[usize]) -> Self {
        let all = survey.samples;
        let scattered = |place: &usize| {
            let mixed = (*place as u64).wrapping_mul(SCATTER);
            (mixed ^ (mixed >> 32)).wrapping_mul(SCATTER)
        };
        let mut shuffled: Vec<usize> = (0..all.len()).collect();
        shuffled.sort_unstable_by_key(scattered);
        let lost = shuffled.iter().filter(|&&place| all[place].value == 0);
        let won = shuffled.iter().filter(|&&place| all[place].value != 0);
        let in_turn = lost.zip(won).flat_map(|(lost, won)| [lost, won]);
        let mut chosen: BTreeSet<usize> = (0..all.len().min(SMALLEST)).collect();
        for &place in required.iter().chain(in_turn).chain(&shuffled) {
            if chosen.len() == CAPACITY {
                break;
            }
            chosen.insert(place);
        }
        let mut chosen = Vec::from_iter(chosen);
        chosen.sort_unstable_by_key(|place| scattered(&(place + all.len())));
        Self {
            samples: chosen.into_iter().map(|place| &all[place]).collect(),
        }
    }

    pub(super) fn set(&self, is_member: impl Fn(&Sample) -> bool) -> Set {
        Set::of_pairs(&self.samples, &self.samples, |sample, _| is_member(sample))
    }
}

/// Some of the training samples, by their places.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Set([u64; WORDS]);

impl Set {
    /// The places at which `holds` is true of the two items.
    #[inline]
    pub(super) fn of_pairs<T: Copy>(left: &[T], right: &[T], holds: impl Fn(T, T) -> bool) -> Self {
        // Bytes first and bits afterwards lets the compiler compare many items at once.
        let mut bytes = [0; CAPACITY];
        for ((byte, &left), &right) in bytes.iter_mut().zip(left).zip(right) {
            *byte = u8::from(holds(left, right));
        }
        let mut words = [0; WORDS];
        for (place, eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
            let bits = u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56;
            words[place / 8] |= bits << (place % 8 * 8);
        }
        Self(words)
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn meets(&self, other: &Self) -> bool {
        (0..WORDS).any(|word| self.0[word] & other.0[word] != 0)
    }

    /// Whether the two sets have the same members among `within`.
    #[inline]
    pub(super) fn agrees(&self, other: &Self, within: &Self) -> bool {
        (0..WORDS).all(|word| (self.0[word] ^ other.0[word]) & within.0[word] == 0)
    }
}

macro_rules! set_operator {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Set {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..WORDS {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    )*};
}

set_operator!(BitAnd bitand, BitOr bitor, BitXor bitxor);

/// The complement also has the places that no sample fills.
impl Not for Set {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; WORDS])
    }
}
