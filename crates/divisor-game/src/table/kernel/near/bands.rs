//! The divisors that are too small for the far stage. They push the values of recent heaps ahead.

use crate::table::kernel::marks::{Mark, Rows};

/// This many pushes share the steps of their loop.
const UNROLLED: usize = 8;

/// The divisors from a power of two up to the next. A stretch of that many heaps holds at most one multiple of each,
/// so each pushes its next multiple once a stretch. Pushing one twice does no harm, and saves every branch.
pub(super) struct Band {
    size: usize,
    divisors: Vec<u16>,
    /// The low 16 bits of each divisor's first multiple that is not computed yet. Those are enough,
    /// since divisors are below 2^15 and no ring is longer than that.
    multiples: Vec<u16>,
    /// The same bits of the multiple before that, which the move leaves.
    lefts: Vec<u16>,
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
            lefts: same
                .iter()
                .map(|&divisor| (start.next_multiple_of(divisor) - divisor) as u16)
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
        let (multiples, last_multiples) = self.multiples.as_chunks::<UNROLLED>();
        let (lefts, last_lefts) = self.lefts.as_chunks::<UNROLLED>();
        let mut push = |multiple: u16, left: u16| {
            let value = recent[usize::from(left) & wrap];
            ahead.add(usize::from(multiple) & wrap, [Mark::of(value)]);
        };
        for (multiples, lefts) in multiples.iter().zip(lefts) {
            for index in 0..UNROLLED {
                push(multiples[index], lefts[index]);
            }
        }
        for (&multiple, &left) in last_multiples.iter().zip(last_lefts) {
            push(multiple, left);
        }
        let moves = self.multiples.iter_mut().zip(&mut self.lefts);
        for ((multiple, left), &divisor) in moves.zip(&self.divisors) {
            let served = multiple.wrapping_sub(end).cast_signed() < 0;
            *multiple = multiple.wrapping_add(if served { divisor } else { 0 });
            *left = multiple.wrapping_sub(divisor);
        }
    }
}
