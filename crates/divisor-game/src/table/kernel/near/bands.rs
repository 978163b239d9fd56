//! The divisors that are too small for the far stage. They push the values of recent heaps ahead.

use crate::table::kernel::marks::{Mark, Rows};

/// This many pushes share the steps of their loop.
const UNROLLED: usize = 8;

/// Bands of this size and more are due only at its multiples.
const COARSEST_GRAIN: usize = 128;

/// Divisors of about one size, and none below it. A stretch of that many heaps holds at most one multiple of each,
/// so each pushes its next multiple once a stretch. Pushing one twice does no harm, and saves every branch.
pub(super) struct Band {
    size: usize,
    /// Stretches end at multiples of this power of two.
    grain: usize,
    /// The end of the latest stretch.
    due: usize,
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
            size: size_for(same[0]),
            grain: size_for(same[0]).min(COARSEST_GRAIN),
            due: start,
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
            .chunk_by(|a, b| size_for(*a) == size_for(*b))
            .map(band)
            .collect()
    }

    /// If not, no band of larger divisors may be due either.
    #[inline(always)]
    pub(super) fn may_be_due(&self, heap: usize) -> bool {
        heap & (self.grain - 1) == 0
    }

    #[inline(always)]
    pub(super) fn is_due(&self, heap: usize) -> bool {
        heap >= self.due
    }

    /// The pushes that it makes in this many heaps.
    pub(super) fn pushes_in(&self, heaps: usize) -> usize {
        self.divisors.len() * heaps / self.size
    }

    /// Serves a stretch of heaps from `heap` on. Both rings have one length, a power of two.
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
        self.due = (heap + self.size) & !(self.grain - 1);
        let end = self.due as u16;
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

/// The size of a divisor's band. The closer the two are, the fewer pushes are repeated, so large
/// divisors have four bands between two powers of two.
fn size_for(divisor: usize) -> usize {
    let power = 1 << divisor.ilog2();
    let width = (power / 4).max(COARSEST_GRAIN).min(power);
    divisor / width * width
}
