//! The assumptions that a contradiction rests on.

const WORDS: usize = 5;

/// A set of assumptions, by number. A constraint carries those from which it was derived, so when
/// it turns out to be unsatisfiable, they are an unsat core.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct UnsatCore([u64; WORDS]);

impl UnsatCore {
    pub(super) const CAPACITY: usize = 64 * WORDS;

    pub(super) fn only(assumption: usize) -> Self {
        let mut core = Self::default();
        core.0[assumption / 64] = 1 << (assumption % 64);
        core
    }

    pub(super) fn has(self, assumption: usize) -> bool {
        self.0[assumption / 64] >> (assumption % 64) & 1 == 1
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(super) fn without(mut self, assumption: usize) -> Self {
        self.0[assumption / 64] &= !(1 << (assumption % 64));
        self
    }
}
