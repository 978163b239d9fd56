//! The division of heaps into rare and common ones.

use super::lane::Lane;

/// Which parities some numbers have.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Parities {
    even: bool,
    odd: bool,
}

impl Parities {
    #[inline]
    pub(super) fn add(&mut self, number: usize) {
        if number.is_multiple_of(2) {
            self.even = true;
        } else {
            self.odd = true;
        }
    }
}

/// A heap's class is the parity of its value under `mask`, with that of its size added if `twisted`.
#[derive(Clone, Copy, Default)]
pub(super) struct Classes {
    mask: u32,
    twisted: bool,
    rare: bool,
}

impl Classes {
    /// The classes under which most heaps have a value that no two common heaps give, so that its absence needs no
    /// search. `taken` has the parities of the amounts that splits take.
    ///
    /// The Walsh-Hadamard transform of the counts gives the imbalance under every mask at once.
    pub(super) fn most_useful<T: Lane>(values: &[T], span: usize, taken: Parities) -> Self {
        let span = span.min(1 << 12);
        let mut balance = vec![0i64; 2 * span];
        for (heap, &value) in values.iter().enumerate() {
            balance[value.into() as usize % span * 2 + heap % 2] += 1;
        }
        for width in (0..balance.len().ilog2()).map(|bit| 1 << bit) {
            for low in (0..balance.len()).filter(|index| index & width == 0) {
                let high = low + width;
                let difference = balance[low] - balance[high];
                balance[low] += balance[high];
                balance[high] = difference;
            }
        }
        // Two heaps of one class give the even class, and under a twist an odd amount taken turns that round.
        let usefulness = |&index: &usize| {
            let twisted = index % 2 == 1;
            if !twisted || !taken.odd {
                -balance[index]
            } else if taken.even {
                i64::MIN
            } else {
                balance[index]
            }
        };
        let best = (2..balance.len()).max_by_key(usefulness).unwrap_or(0);
        Self {
            mask: best as u32 / 2,
            twisted: best % 2 == 1,
            rare: balance[best] > 0,
        }
    }

    #[inline(always)]
    pub(super) fn of(self, value: u32, size: usize) -> bool {
        ((value & self.mask).count_ones() % 2 == 1) != (self.twisted && size % 2 == 1)
    }

    #[inline(always)]
    pub(super) fn is_rare(self, value: u32, size: usize) -> bool {
        self.of(value, size) == self.rare
    }
}
