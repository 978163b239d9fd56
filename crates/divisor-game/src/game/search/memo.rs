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

/// A search spends much of its time waiting for this memory, so each entry stands in the first of these
/// maps that can hold it.
pub(crate) struct Memo<N> {
    /// Half a word with the value of a byte makes an entry of 5 bytes.
    halves: FxHashMap<Half, u8>,
    /// These entries have 12 bytes.
    words: FxHashMap<Word, u32>,
    others: FxHashMap<N, u32>,
    /// A caller asks next for the value that was stored last, which is then still on its way to memory.
    latest: Option<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    word: u64,
    value: u32,
}

/// Half a word that needs no padding beside its value.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Half([u8; 4]);

impl Half {
    #[inline]
    fn new(word: u64) -> Option<Self> {
        Some(Self(u32::try_from(word).ok()?.to_le_bytes()))
    }

    #[inline]
    fn get(self) -> u32 {
        u32::from_le_bytes(self.0)
    }
}

impl Hash for Half {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.get());
    }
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
            halves: FxHashMap::default(),
            words: FxHashMap::default(),
            others: FxHashMap::default(),
            latest: None,
        }
    }
}

impl<N: Node> Memo<N> {
    pub(crate) fn len(&self) -> usize {
        self.halves.len() + self.words.len() + self.others.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, node: &N) -> Option<u32> {
        match (node.as_word(), self.latest) {
            (Some(word), Some(latest)) if word == latest.word => Some(latest.value),
            (Some(word), _) => self.of_word(word),
            (None, _) => self.others.get(node).copied(),
        }
    }

    /// The value of the node that this word stands for.
    #[inline(always)]
    pub(crate) fn of_word(&self, word: u64) -> Option<u32> {
        match Half::new(word).and_then(|half| self.halves.get(&half)) {
            Some(&value) => Some(value.into()),
            None => self.words.get(&Word::new(word)).copied(),
        }
    }

    /// A node has only one value, so it never moves from one map to another.
    #[inline]
    pub(super) fn insert(&mut self, node: N, value: u32) {
        let Some(word) = node.as_word() else {
            self.others.insert(node, value);
            return;
        };
        self.latest = Some(Entry { word, value });
        if let Some(half) = Half::new(word)
            && let Ok(byte) = u8::try_from(value)
        {
            self.halves.insert(half, byte);
        } else {
            self.words.insert(Word::new(word), value);
        }
    }

    pub(super) fn remove(&mut self, node: &N) -> Option<u32> {
        let Some(word) = node.as_word() else {
            return self.others.remove(node);
        };
        self.latest = None;
        match Half::new(word).and_then(|half| self.halves.remove(&half)) {
            Some(value) => Some(value.into()),
            None => self.words.remove(&Word::new(word)),
        }
    }
}

impl Memo<Int> {
    /// Each heap with its value, in no order.
    pub(crate) fn heaps(&self) -> impl Iterator<Item = (Int, u32)> {
        let halves = self.halves.iter();
        let halves = halves.map(|(half, &value)| (Int::Small(half.get().into()), value.into()));
        let words = self.words.iter();
        let words = words.map(|(word, &value)| (Int::from(word.get()), value));
        let others = self.others.iter();
        let others = others.map(|(heap, &value)| (heap.clone(), value));
        halves.chain(words).chain(others)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use fastrand::Rng;

    use super::Memo;
    use crate::arith::Int;

    #[test]
    fn a_memo_holds_what_one_plain_map_does() {
        let mut rng = Rng::with_seed(23);
        let mut memo = Memo::default();
        let mut plain = BTreeMap::new();
        for _ in 0..5000 {
            let edges = [20, 1 << 32, 1 << 63];
            let heap = Int::from(edges[rng.usize(..3)] - 20 + rng.u64(..40));
            assert_eq!(memo.get(&heap), plain.get(&heap).copied());
            if plain.contains_key(&heap) {
                assert_eq!(memo.remove(&heap), plain.remove(&heap));
            } else {
                let value = rng.u32(250..260);
                memo.insert(heap.clone(), value);
                plain.insert(heap.clone(), value);
            }
            assert_eq!(memo.get(&heap), plain.get(&heap).copied());
            assert_eq!(memo.len(), plain.len());
        }
        assert_eq!(memo.heaps().collect::<BTreeMap<_, _>>(), plain);
    }
}
