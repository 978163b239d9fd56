//! The two exact ways to a heap's value: a table from 0 up, and a search from the heap down.

use super::heap_space::{HeapSpace, machines_for};
use super::schedule::{TableState, is_promising};
use crate::arith::{Calculator, Int};
use crate::error::{ErrorKind, Result};
use crate::game::search::Search;
use crate::game::{Game, Quantity};
use crate::rule::{Evaluator, Machine};
use crate::table::Builder;
use crate::work::{Budget, Meter, Work};

pub(super) struct Exact {
    pub(super) table: Builder,
    pub(super) search: Search<Int>,
    /// They are compiled for the first search.
    machines: Option<Vec<Machine>>,
    /// Whether the latest search ran out of work, but looked as if it would get there.
    pub(super) search_is_promising: bool,
    /// The work of all the searches so far.
    pub(super) search_work: Work,
    /// The most work that a search has needed, since the last one that failed.
    search_needed: Work,
}

impl Exact {
    pub(super) fn new(game: &Game, quantity: Quantity) -> Self {
        Self {
            table: Builder::new(game, quantity),
            search: Search::default(),
            machines: None,
            search_is_promising: false,
            search_work: Work::NONE,
            search_needed: Work::NONE,
        }
    }

    pub(super) fn table_state(&self, last: usize, budget: &Budget) -> TableState {
        TableState {
            end: self.table.values().end(),
            spent: self.table.work(),
            to_go: self.table.foreseen_work(last, budget),
        }
    }

    /// A search that has just worked is likely to work for the next heap too, and need not wait for a
    /// late round again. But for many heaps the table is the cheaper way, so the searches get no more
    /// in all than it has had.
    pub(super) fn earned_search_work(&self) -> Work {
        (self.search_needed * 4).min(self.table.work() - self.search_work)
    }

    /// Gives the table a turn. Whether it failed is for the table to say, since a failure above the heap
    /// that is wanted does no harm.
    pub(super) fn extend(&mut self, last: usize, allowance: Work, meter: &mut Meter) -> Result<()> {
        match meter.within(allowance, |meter| self.table.extend(last, meter)) {
            Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) => Ok(()),
            result => result,
        }
    }

    /// Extends the table a little past `last` if it can, or else each of a run of rising heaps would
    /// plan a kernel of its own.
    pub(super) fn extend_past(
        &mut self,
        last: usize,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<()> {
        let ahead = last.max(self.table.values().end() / 8 * 9);
        let fits = self.table.foreseen_work(ahead, meter.budget()).is_some();
        self.extend(if fits { ahead } else { last }, allowance, meter)
    }

    /// The value, which is of the table's quantity.
    pub(super) fn search(
        &mut self,
        game: &Game,
        heap: &Int,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<u32> {
        let before = meter.spent();
        let machines = self
            .machines
            .get_or_insert_with(|| machines_for(&self.table));
        let mut space = HeapSpace::new(game, &self.table, machines, heap);
        let found = meter.within(allowance, |meter| {
            let mut evaluator = Evaluator::new(Calculator::new(self.table.sieve(), meter));
            self.search.value(&mut space, heap, &mut evaluator)
        });
        let work = meter.spent() - before;
        self.search_work += work;
        self.search_needed = if found.is_ok() {
            work.max(self.search_needed)
        } else {
            Work::NONE
        };

        let will_go_on = found.as_ref().is_err_and(|error| error.is_out_of_work());
        let table_end = self.table.values().end();
        self.search_is_promising = will_go_on && is_promising(space.footprint, heap, table_end);
        if !will_go_on && self.search.crowds(meter.budget()) {
            self.search = Search::default();
        }
        found
    }
}
