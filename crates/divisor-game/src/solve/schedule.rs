//! Which way to a heap's value gets the next turn: the table, the search, or the search for a law.
//!
//! No way's cost is known beforehand, so they take turns in rounds. Each round has twice the work
//! of the one before, and each way keeps what it has found. So the total is within a small factor
//! of what the best way needs alone. Only a search that looks promising may run ahead, for a while.
//! This file only chooses; `values` acts.

use super::heap_space::Footprint;
use crate::arith::Int;
use crate::work::Work;
use crate::work::allowance::{PROMISING_SEARCH, QUICK_TABLE, TRIFLING_TABLE};

/// The table always goes this far first, which also shows what more of it would cost.
pub(super) const FIRST_HEAPS: usize = 256;

/// In its latest turn, a promising search has settled at least this many heaps.
const MIN_SETTLED: u64 = 100;

/// It has settled this many for each move of the line that it was following.
const MIN_SETTLED_PER_LEVEL: u64 = 8;

/// They lie at least this far apart, on average.
const MIN_GAP: u128 = 16;

/// At that distance, at most this many heaps fit below its own.
const MAX_FORESEEN: u128 = 1 << 22;

/// All that the choice depends on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Situation {
    pub(super) table: TableState,
    pub(super) search: SearchState,
    pub(super) law: LawState,
    /// The work of this round, unless the law's next stage calls for more.
    pub(super) round: Work,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TableState {
    /// The table holds the heaps below this.
    pub(super) end: usize,
    pub(super) spent: Work,
    /// The work that it would take to reach the heap; `None` if the table cannot get there.
    pub(super) to_go: Option<Work>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SearchState {
    /// It has not run in this round.
    Due {
        /// The work that its recent successes have earned it.
        earned: Work,
        /// The work that it gets as the last try before a conjecture.
        last_try: Work,
    },
    /// It has used up its work of this round, but looks as if it would get there.
    Promising {
        /// Its work so far, on all heaps.
        spent: Work,
    },
    /// It has used up its work of this round.
    Waiting,
    /// It has met a limit that more work does not lift.
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LawState {
    /// The search for a law goes on.
    Open {
        /// The last heap of its next stage.
        next_stage: usize,
        /// The work on the table that this stage needs.
        table_work: Work,
    },
    /// It has ended with a conjecture that the caller allows.
    Conjecture,
    /// It has ended with nothing to use.
    Exhausted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    /// Compute the first heaps.
    StartTable,
    /// Extend the table to the heap, which is cheap, with at most this work.
    FinishTable(Work),
    /// Search the heaps in reach with at most this work.
    Search(Work),
    UseConjecture,
    /// Take the search for a law one stage further, and end the round.
    SeekLaw,
    /// Extend the table with at most this work, and end the round.
    ExtendTable(Work),
    /// Only the search is left, so the round ends at once.
    Pass,
    GiveUp,
}

impl Situation {
    pub(super) fn next_turn(&self) -> Turn {
        if self.table.end <= FIRST_HEAPS {
            return Turn::StartTable;
        }
        if self.table.is_nearly_there() && !self.law_is_overdue() {
            // The estimate may be far too low, so the turn still has an end.
            return Turn::FinishTable(TRIFLING_TABLE * 8 + self.table.spent);
        }
        let would_conjecture = self.law == LawState::Conjecture && !self.table.is_quick();
        match self.search {
            SearchState::Due { last_try, .. } if would_conjecture => Turn::Search(last_try),
            SearchState::Due { earned, .. } => Turn::Search(earned.max(self.round_work() / 4)),
            SearchState::Promising { spent } if self.may_run_ahead(spent) => {
                Turn::Search((spent * 2).min(PROMISING_SEARCH - spent))
            }
            _ if would_conjecture => Turn::UseConjecture,
            _ if matches!(self.law, LawState::Open { .. }) => Turn::SeekLaw,
            _ if self.table.to_go.is_some() => Turn::ExtendTable(self.round_work()),
            SearchState::Promising { .. } | SearchState::Waiting => Turn::Pass,
            SearchState::Failed => Turn::GiveUp,
        }
    }

    /// The lead is bounded for all heaps together, since a law would spare every later search.
    fn may_run_ahead(&self, spent: Work) -> bool {
        let table_is_far = self.table.to_go.is_none_or(|to_go| to_go > spent * 4);
        self.law != LawState::Conjecture && table_is_far && spent < PROMISING_SEARCH
    }

    /// A stage of the law cannot be cut short, so the search gets a share of what that stage will take.
    pub(super) fn round_work(&self) -> Work {
        match self.law {
            LawState::Open { table_work, .. } => self.round.max(table_work.min(QUICK_TABLE / 8)),
            LawState::Conjecture | LawState::Exhausted => self.round,
        }
    }

    /// Many cheap extensions add up, and a law may spare them all. So the search for one must not
    /// fall far behind a table that has become costly.
    fn law_is_overdue(&self) -> bool {
        let LawState::Open { next_stage, .. } = self.law else {
            return false;
        };
        self.table.spent > TRIFLING_TABLE * 5 && next_stage < self.table.end / 4
    }
}

/// Whether a search for `heap` that has run out of work looks as if it would get there.
///
/// A hopeless one either follows one line of play down and settles little, or settles nearly every
/// heap from the table's end up. One that settles heaps far apart has found that they reach only a
/// sparse set, as the positions of a game on bit masks do.
pub(super) fn is_promising(footprint: Footprint, heap: &Int, table_end: usize) -> bool {
    let Footprint {
        opened,
        settled,
        settled_sum,
    } = footprint;
    let Some(heap) = heap.to_u64().filter(|_| settled >= MIN_SETTLED) else {
        return false;
    };
    let depth = opened - settled;
    let mean = settled_sum / u128::from(settled);
    let gap = mean.saturating_sub(table_end as u128) / u128::from(settled);
    let is_sparse = gap >= MIN_GAP && u128::from(heap) / gap <= MAX_FORESEEN;
    settled >= MIN_SETTLED_PER_LEVEL * depth && is_sparse
}

impl TableState {
    fn is_quick(&self) -> bool {
        self.to_go
            .is_some_and(|to_go| self.spent + to_go <= QUICK_TABLE)
    }

    fn is_nearly_there(&self) -> bool {
        let Some(to_go) = self.to_go else {
            return false;
        };
        to_go <= TRIFLING_TABLE || (self.is_quick() && to_go <= self.spent / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::LawState::{Conjecture, Exhausted};
    use super::SearchState::{Failed, Waiting};
    use super::*;

    const fn millions(count: u64) -> Work {
        Work::millions(count)
    }

    /// A table of a million heaps, with its work in millions.
    fn table(spent: u64, to_go: Option<u64>) -> TableState {
        TableState {
            end: 1_000_000,
            spent: millions(spent),
            to_go: to_go.map(millions),
        }
    }

    fn due(earned: u64) -> SearchState {
        SearchState::Due {
            earned: millions(earned),
            last_try: millions(3),
        }
    }

    fn promising(spent: u64) -> SearchState {
        SearchState::Promising {
            spent: millions(spent),
        }
    }

    fn open(next_stage: usize, table_work: u64) -> LawState {
        LawState::Open {
            next_stage,
            table_work: millions(table_work),
        }
    }

    #[test]
    fn a_search_is_promising_if_it_settles_many_heaps_far_apart() {
        let judged = |depth: u64, settled: u64, mean: u128| {
            let footprint = Footprint {
                opened: depth + settled,
                settled,
                settled_sum: mean * u128::from(settled),
            };
            is_promising(footprint, &Int::from(1_000_000_000), 1_000_000)
        };
        assert!(judged(20, 5000, 200_000_000));
        assert!(judged(8, 700, 7_000_000));
        assert!(!judged(20, 500, 1_000_250));
        assert!(!judged(20, 5000, 1_500_000));
        assert!(!judged(5000, 5000, 200_000_000));
        assert!(!judged(1, 0, 0));
    }

    #[test]
    #[rustfmt::skip]
    fn each_situation_has_its_turn() {
        let new_table = TableState { end: 0, ..table(0, None) };
        let cases = [
            ("a new table", new_table, due(0), open(1000, 0), Turn::StartTable),
            ("a trifling table", table(1, Some(20)), due(0), open(1000, 0), Turn::FinishTable(millions(161))),
            ("a table that is two thirds done", table(1000, Some(500)), due(0), Exhausted, Turn::FinishTable(millions(1160))),
            ("a law that lags far behind", table(200, Some(1)), Waiting, open(1000, 0), Turn::SeekLaw),
            ("the search goes first", table(1, Some(900)), due(0), Exhausted, Turn::Search(millions(2))),
            ("a search that has just worked", table(1, Some(900)), due(50), Exhausted, Turn::Search(millions(50))),
            ("a costly stage of the law", table(1, None), due(0), open(10_000_000, 200), Turn::Search(millions(50))),
            ("the law goes before the table", table(1, Some(900)), Waiting, open(10_000_000, 0), Turn::SeekLaw),
            ("a quick table beats a conjecture", table(1, Some(900)), Waiting, Conjecture, Turn::ExtendTable(millions(8))),
            ("one last search", table(1, Some(9000)), due(50), Conjecture, Turn::Search(millions(3))),
            ("a conjecture beats a slow table", table(1, Some(9000)), Waiting, Conjecture, Turn::UseConjecture),
            ("only a slow table is left", table(1, Some(9000)), Failed, Exhausted, Turn::ExtendTable(millions(8))),
            ("only the search is left", table(1, None), Waiting, Exhausted, Turn::Pass),
            ("a promising search runs ahead", table(1, None), promising(5), open(10_000, 0), Turn::Search(millions(10))),
            ("but not of a conjecture", table(1, None), promising(5), Conjecture, Turn::UseConjecture),
            ("nor of a table that is near", table(1, Some(100)), promising(50), Exhausted, Turn::ExtendTable(millions(8))),
            ("nor for ever", table(1, None), promising(5000), open(10_000, 0), Turn::SeekLaw),
            ("nothing is left", table(1, None), Failed, Exhausted, Turn::GiveUp),
        ];
        for (what, table, search, law, turn) in cases {
            let situation = Situation { table, search, law, round: millions(8) };
            assert_eq!(situation.next_turn(), turn, "{what}");
        }
    }
}
