//! Rows of seen values, for loops that are compiled once for rows of one word and once for wider ones.

/// The bit of a value, or no bit if the move to it does not exist.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    word: usize,
    bit: u64,
}

impl Mark {
    #[inline(always)]
    pub(super) fn of(value: u32) -> Self {
        Self {
            word: value as usize / 64,
            bit: 1 << (value % 64),
        }
    }

    /// `exists` is 1 or 0, so that no branch depends on it.
    #[inline(always)]
    pub(super) fn only_if(self, exists: u64) -> Self {
        Self {
            bit: self.bit * exists,
            ..self
        }
    }
}

/// For each heap in turn, some words with a bit for each value. Every value must have its bit.
pub(super) struct Rows<'r, const WIDE: bool> {
    seen: &'r mut [u64],
    words: usize,
    len: usize,
}

impl<'r, const WIDE: bool> Rows<'r, WIDE> {
    #[inline(always)]
    pub(super) fn new(seen: &'r mut [u64], words: usize) -> Self {
        debug_assert_eq!(WIDE, words > 1);
        let len = seen.len() / words;
        Self { seen, words, len }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        if WIDE { self.len } else { self.seen.len() }
    }

    #[inline(always)]
    pub(super) fn add<const MARKS: usize>(&mut self, row: usize, marks: [Mark; MARKS]) {
        if WIDE {
            for mark in marks {
                self.seen[row * self.words + mark.word] |= mark.bit;
            }
        } else {
            self.seen[row] |= marks.iter().fold(0, |bits, mark| bits | mark.bit);
        }
    }
}
