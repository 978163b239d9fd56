//! A position in the few bytes that a search keeps for it.

use std::sync::Arc;

use smallvec::SmallVec;

use super::memo::Node;
use crate::arith::Int;
use crate::rule::{Heap, Point};

/// A position has only one key, which is of the first kind that can hold it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    /// The numbers share these bits equally, the first the highest.
    Word(u64),
    /// They share the bits of two words in the same way.
    Packed {
        high: u64,
        low: u64,
    },
    Wide(Arc<Point>),
}

impl Node for Key {
    #[inline]
    fn as_word(&self) -> Option<u64> {
        match self {
            Self::Word(word) => Some(*word),
            Self::Packed { .. } | Self::Wide(_) => None,
        }
    }
}

#[inline]
fn bits_each(total_bits: u32, arity: usize) -> u32 {
    (total_bits / arity as u32).min(63)
}

/// The numbers side by side, if each fits its share of the bits.
#[inline(always)]
fn packed(numbers: &[i64], total_bits: u32) -> Option<u128> {
    let bits = bits_each(total_bits, numbers.len());
    let append = |packed: u128, &number: &i64| {
        (number >> bits == 0).then_some(packed << bits | number as u128)
    };
    numbers.iter().try_fold(0, append)
}

#[inline]
fn unpacked(packed: u128, total_bits: u32, arity: usize) -> SmallVec<[i64; 8]> {
    let bits = bits_each(total_bits, arity);
    let number = |place: u32| ((packed >> (place * bits)) & ((1 << bits) - 1)) as i64;
    (0..arity as u32).rev().map(number).collect()
}

impl Key {
    /// The numbers are not negative.
    #[inline]
    pub(crate) fn of_words(numbers: &[i64]) -> Self {
        if let Some(word) = packed(numbers, u64::BITS) {
            return Self::Word(word as u64);
        }
        match packed(numbers, u128::BITS) {
            Some(packed) => Self::Packed {
                high: (packed >> 64) as u64,
                low: packed as u64,
            },
            None => Self::Wide(Arc::new(numbers.iter().copied().map(Int::from).collect())),
        }
    }

    pub(crate) fn of_point(point: &Point) -> Self {
        let words: Option<Vec<i64>> = point.iter().map(Int::small).collect();
        words.map_or_else(
            || Self::Wide(Arc::new(point.clone())),
            |words| Self::of_words(&words),
        )
    }

    /// Its numbers, if they are machine integers.
    #[inline]
    pub(crate) fn to_words(&self, arity: usize) -> Option<SmallVec<[i64; 8]>> {
        match self {
            Self::Wide(point) => point.iter().map(Int::small).collect(),
            Self::Word(word) => Some(unpacked(u128::from(*word), u64::BITS, arity)),
            Self::Packed { high, low } => {
                let packed = u128::from(*high) << 64 | u128::from(*low);
                Some(unpacked(packed, u128::BITS, arity))
            }
        }
    }

    pub(crate) fn to_point(&self, arity: usize) -> Point {
        match self {
            Self::Wide(point) => Point::clone(point),
            Self::Word(_) | Self::Packed { .. } => {
                let words = self.to_words(arity).unwrap_or_default();
                words.iter().copied().map(Int::Small).collect()
            }
        }
    }

    /// The memory that it holds elsewhere.
    pub(crate) fn spilled_bytes(&self) -> u128 {
        match self {
            Self::Word(_) | Self::Packed { .. } => 0,
            Self::Wide(point) => {
                100 + 64 * point.len() as u128 + u128::from(point.total_bits() / 8)
            }
        }
    }
}
