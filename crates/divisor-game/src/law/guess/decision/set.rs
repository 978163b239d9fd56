//! Sets of sample heaps, by their place in the sample.

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Set(Vec<u64>);

impl Set {
    pub(super) fn of(members: impl Iterator<Item = bool>) -> Self {
        let members: Vec<bool> = members.collect();
        let word = |chunk: &[bool]| {
            chunk
                .iter()
                .rev()
                .fold(0, |word, &member| word << 1 | u64::from(member))
        };
        Self(members.chunks(64).map(word).collect())
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    pub(super) fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }

    /// How many members `other` lacks, if they are all excusable and at most `most`.
    pub(super) fn missed_by(&self, other: &Self, excusable: &Self, most: usize) -> Option<usize> {
        self.0
            .iter()
            .zip(&other.0)
            .zip(&excusable.0)
            .rev()
            .try_fold(0, |count, ((own, other), excusable)| {
                let missed = own & !other;
                Some(count + missed.count_ones() as usize)
                    .filter(|&count| missed & !excusable == 0 && count <= most)
            })
    }
}
