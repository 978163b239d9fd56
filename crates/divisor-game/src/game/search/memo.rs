//! The values that a search has found.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::arith::Int;

/// The memory of a node that fits a word, with the slack of the map and the copy that it makes to grow.
pub(crate) const WORD_ENTRY_BYTES: u128 = 45;

/// What a search gives a value to.
pub(crate) trait Node: Clone + Eq + Hash {
    /// A word that stands for this node and for no other, if there is one.
    fn as_word(&self) -> Option<u64>;
}

impl Node for Int {
    #[inline]
    fn as_word(&self) -> Option<u64> {
        self.small().map(i64::cast_unsigned)
    }
}

/// A search spends much of its time waiting for this memory, so nodes that fit a word have a map of
/// their own, with entries of 12 bytes.
pub(crate) struct Memo<N> {
    words: FxHashMap<Word, u32>,
    others: FxHashMap<N, u32>,
}

/// A word that needs no padding beside its value.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Word([u8; 8]);

impl Word {
    #[inline]
    fn new(word: u64) -> Self {
        Self(word.to_le_bytes())
    }

    #[inline]
    fn get(self) -> u64 {
        u64::from_le_bytes(self.0)
    }
}

impl Hash for Word {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A product carries bits only upwards, and bit masks may differ in their highest bits alone.
        state.write_u64(self.get() ^ (self.get() >> 32));
    }
}

impl<N> Default for Memo<N> {
    fn default() -> Self {
        Self {
            words: FxHashMap::default(),
            others: FxHashMap::default(),
        }
    }
}

impl<N: Node> Memo<N> {
    pub(crate) fn len(&self) -> usize {
        self.words.len() + self.others.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, node: &N) -> Option<u32> {
        match node.as_word() {
            Some(word) => self.of_word(word),
            None => self.others.get(node).copied(),
        }
    }

    /// The value of the node that this word stands for.
    #[inline(always)]
    pub(crate) fn of_word(&self, word: u64) -> Option<u32> {
        self.words.get(&Word::new(word)).copied()
    }

    #[inline]
    pub(super) fn insert(&mut self, node: N, value: u32) {
        match node.as_word() {
            Some(word) => self.words.insert(Word::new(word), value),
            None => self.others.insert(node, value),
        };
    }

    pub(super) fn remove(&mut self, node: &N) -> Option<u32> {
        match node.as_word() {
            Some(word) => self.words.remove(&Word::new(word)),
            None => self.others.remove(node),
        }
    }
}

impl Memo<Int> {
    /// Each heap with its value, in no order.
    pub(crate) fn heaps(&self) -> impl Iterator<Item = (Int, u32)> {
        let words = self.words.iter();
        let small = words.map(|(word, value)| (Int::from(word.get()), *value));
        small.chain(
            self.others
                .iter()
                .map(|(heap, value)| (heap.clone(), *value)),
        )
    }
}
