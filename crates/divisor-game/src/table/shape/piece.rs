//! A stretch of the moves from one heap.

/// A pattern of residues is one 64-bit mask.
pub(in crate::table) const MAX_RESIDUES: usize = 64;

/// The moves from one heap whose first heap left is in `first..end`, with a residue that is a bit of
/// `pattern`. The modulus belongs to the clause.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::table) struct Piece {
    pub(in crate::table) first: usize,
    pub(in crate::table) end: usize,
    pub(in crate::table) pattern: u64,
    /// For a split, the sum of the two heaps left.
    pub(in crate::table) total: usize,
}

impl Piece {
    #[inline(always)]
    pub(in crate::table) fn is_empty(&self) -> bool {
        self.first >= self.end
    }

    #[inline(always)]
    pub(in crate::table) fn allows(&self, heap: usize, modulus: usize) -> bool {
        modulus == 1 || self.pattern >> (heap % modulus) & 1 == 1
    }

    /// Whether the pattern allows each heap from `first` on. This takes one division in all.
    #[inline(always)]
    pub(in crate::table) fn allowed_in_turn(&self, modulus: usize) -> impl Iterator<Item = bool> {
        let pattern = self.pattern;
        let mut residue = self.first % modulus;
        std::iter::repeat_with(move || {
            let allowed = pattern >> residue & 1 == 1;
            residue = if residue + 1 == modulus {
                0
            } else {
                residue + 1
            };
            allowed
        })
    }
}
