//! How far a table has got, for the message of a limit.

use divisor_game::{Budget, Progress};

pub(super) enum Milestone {
    /// The command is not about a table.
    Unwanted,
    /// The table is of one heap, and its budget knows the last.
    Heap(Budget),
    /// Any other table is known only by the latest progress that had a total.
    Count(Option<Progress>),
}

impl Milestone {
    pub(super) fn update(&mut self, progress: &Progress) {
        if let Self::Count(latest) = self
            && progress.total.is_some()
        {
            *latest = Some(*progress);
        }
    }

    pub(super) fn in_words(&self) -> Option<String> {
        match self {
            Self::Unwanted | Self::Count(None) => None,
            Self::Heap(budget) => {
                let heap = budget.last_heap_reached()?;
                Some(format!("the table got as far as n = {heap}"))
            }
            Self::Count(Some(Progress {
                task, done, total, ..
            })) => Some(format!(
                "{task} got as far as {done} of {} positions",
                (*total)?
            )),
        }
    }
}
