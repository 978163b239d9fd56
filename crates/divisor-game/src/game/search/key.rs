//! A position in the few bytes that a search keeps for it.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::arith::Int;
use crate::rule::{Heap, Point};

/// A position has only one key, since it is `Wide` only if it cannot be `Packed`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    /// The numbers share these bits equally, the first the highest.
    Packed {
        high: u64,
        low: u64,
    },
    Wide(Arc<Point>),
}

fn bits_each(arity: usize) -> usize {
    (128 / arity).min(63)
}

#[inline]
fn unpacked(high: u64, low: u64, arity: usize) -> impl Iterator<Item = i64> {
    let packed = u128::from(high) << 64 | u128::from(low);
    let bits = bits_each(arity);
    let number = move |place: usize| ((packed >> (place * bits)) & ((1 << bits) - 1)) as i64;
    (0..arity).rev().map(number)
}

impl Key {
    /// The numbers are not negative.
    #[inline]
    pub(crate) fn of_words(numbers: &[i64]) -> Self {
        let bits = bits_each(numbers.len());
        let mut packed = 0;
        for &number in numbers {
            if number >> bits != 0 {
                return Self::Wide(Arc::new(numbers.iter().copied().map(Int::from).collect()));
            }
            packed = packed << bits | number as u128;
        }
        Self::Packed {
            high: (packed >> 64) as u64,
            low: packed as u64,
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
            Self::Packed { high, low } => Some(unpacked(*high, *low, arity).collect()),
        }
    }

    pub(crate) fn to_point(&self, arity: usize) -> Point {
        match self {
            Self::Wide(point) => Point::clone(point),
            Self::Packed { high, low } => unpacked(*high, *low, arity).map(Int::Small).collect(),
        }
    }

    /// The memory that it holds elsewhere.
    pub(crate) fn spilled_bytes(&self) -> u128 {
        match self {
            Self::Packed { .. } => 0,
            Self::Wide(point) => {
                100 + 64 * point.len() as u128 + u128::from(point.total_bits() / 8)
            }
        }
    }
}
