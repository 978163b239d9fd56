//! The divisors that are too small for the far stage. They push the values of recent heaps ahead.

use crate::table::kernel::marks::{Mark, Rows};

/// The divisors from a power of two up to the next. A stretch of that many heaps holds at most one multiple of each,
/// so each pushes its next multiple once a stretch. Pushing one twice does no harm, and saves every branch.
pub(super) struct Band {
    size: usize,
    divisors: Vec<u16>,
    /// The low 16 bits of each divisor's first multiple that is not computed yet. Those are enough,
    /// since divisors are below 2^15 and no ring is longer than that.
    multiples: Vec<u16>,
}

impl Band {
    pub(super) fn all(divisors: &[usize], start: usize) -> Vec<Self> {
        assert!(divisors.last().is_none_or(|&largest| largest < 1 << 15));
        let band = |same: &[usize]| Self {
            size: 1 << same[0].ilog2(),
            divisors: same.iter().map(|&divisor| divisor as u16).collect(),
            multiples: same
                .iter()
                .map(|&divisor| start.next_multiple_of(divisor) as u16)
                .collect(),
        };
        divisors
            .chunk_by(|a, b| a.ilog2() == b.ilog2())
            .map(band)
            .collect()
    }

    #[inline(always)]
    pub(super) fn is_due(&self, heap: usize) -> bool {
        heap & (self.size - 1) == 0
    }

    /// Serves the heaps from `heap` to the next multiple of the size. Both rings have one length, a power of two.
    #[inline(always)]
    pub(super) fn push<const WIDE: bool>(
        &mut self,
        heap: usize,
        recent: &[u32],
        ahead: &mut [u64],
        words: usize,
    ) {
        let Some(wrap) = recent.len().checked_sub(1) else {
            return;
        };
        let mut ahead = Rows::<WIDE>::new(&mut ahead[..recent.len() * words], words);
        let end = ((heap | (self.size - 1)) + 1) as u16;
        for (&multiple, &divisor) in self.multiples.iter().zip(&self.divisors) {
            let multiple = usize::from(multiple);
            let value = recent[multiple.wrapping_sub(divisor.into()) & wrap];
            ahead.add(multiple & wrap, [Mark::of(value)]);
        }
        for (multiple, &divisor) in self.multiples.iter_mut().zip(&self.divisors) {
            let served = multiple.wrapping_sub(end).cast_signed() < 0;
            *multiple = multiple.wrapping_add(if served { divisor } else { 0 });
        }
    }
}
