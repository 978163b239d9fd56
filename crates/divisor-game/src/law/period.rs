//! The period that a list of values seems to end in.

/// From heap `start` on, adding `length` to the heap adds `saltus` to the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub(crate) start: usize,
    pub(crate) length: usize,
    pub(crate) saltus: u64,
}

impl Period {
    /// The period with no saltus whose first round ends soonest, if that is within the first half of `values`.
    /// By the theorem of Fine and Wilf, every other period of that tail is a multiple of it. O(n), by the Z-algorithm
    /// read from the end.
    pub(crate) fn plain<T: PartialEq>(values: &[T]) -> Option<Self> {
        let count = values.len();
        // `matched[k]` is how far the values agree with themselves shifted by k, counted from the end.
        // `window` is the stretch that the furthest such match covers, inside which earlier results can be reused.
        let back = |distance: usize| &values[count - 1 - distance];
        let (mut matched, mut window) = (vec![0u32; count / 2 + 1], 0..0);
        let mut best: Option<Self> = None;
        for length in 1..=count / 2 {
            if best.is_some_and(|best| best.end() <= length) {
                break;
            }
            let mut run = if length < window.end {
                (matched[length - window.start] as usize).min(window.end - length)
            } else {
                0
            };
            while length + run < count && back(run) == back(length + run) {
                run += 1;
            }
            matched[length] = run.try_into().ok()?;
            if length + run > window.end {
                window = length..length + run;
            }
            let found = Self {
                start: count - length - run,
                length,
                saltus: 0,
            };
            if found.end() <= count / 2 && best.is_none_or(|best| found.end() < best.end()) {
                best = Some(found);
            }
        }
        best
    }

    /// As [`Self::plain`], where each round may also lie higher than the one before.
    pub(crate) fn rising(values: &[u32]) -> Option<Self> {
        let steps: Vec<i64> = values
            .windows(2)
            .map(|pair| i64::from(pair[1]) - i64::from(pair[0]))
            .collect();
        let found = Self::plain(&steps)?;
        Some(Self {
            saltus: values[found.end()].checked_sub(values[found.start])?.into(),
            ..found
        })
    }

    /// The first heap of the second round.
    pub(crate) fn end(self) -> usize {
        self.start + self.length
    }
}
