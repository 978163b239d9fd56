//! Single heaps as the nodes of a search, down to where a table takes over. The heaps that one move
//! leaves are valued apart, and their values are added.

use crate::arith::Int;
use crate::error::{Error, Result};
use crate::game::search::{Call, Memo, Space};
use crate::game::{Game, Options};
use crate::rule::{Evaluator, Heaps};
use crate::table::Builder;

/// With more moves than this waiting for a value, the heaps in reach are too many for a search.
const MAX_WAITING: usize = 1 << 21;

/// The most moves from one heap that are listed.
const MAX_MOVES: usize = 1 << 23;

/// The memory of a small heap in the memo, with the slack of the map.
const ENTRY_BYTES: u128 = 100;

/// The memory of a move that waits, with the slack of its list.
const WAITING_BYTES: u128 = 200;

/// The values that it gives are of the table's quantity.
pub(super) struct HeapSpace<'s> {
    game: &'s Game,
    table: &'s Builder,
    /// How many moves wait in all the open calls.
    waiting: usize,
    /// The memory of each, which is at most that of a move from the first heap.
    bytes_each: u128,
}

/// What is known of the heaps that a move leaves.
enum Lookup<'h> {
    Value(u32),
    Missing(&'h Int),
}

impl<'s> HeapSpace<'s> {
    pub(super) fn new(game: &'s Game, table: &'s Builder, first_heap: &Int) -> Self {
        Self {
            game,
            table,
            waiting: 0,
            bytes_each: WAITING_BYTES + u128::from(first_heap.bits() / 8),
        }
    }

    /// A heap that cancels against its twin needs a value too, since the rule may fail there.
    fn look_up<'h>(&self, left: &'h Heaps, memo: &Memo<Int>) -> Lookup<'h> {
        if left.is_empty() {
            return Lookup::Value(self.game.convention().end_value().0);
        }
        let value_of = |size: &Int| self.table.known(size).or_else(|| memo.get(size).copied());
        if let Some(size) = left.single() {
            return value_of(size).map_or(Lookup::Missing(size), Lookup::Value);
        }
        match left.sizes().find(|size| value_of(size).is_none()) {
            Some(size) => Lookup::Missing(size),
            None => Lookup::Value(left.nim_sum(|size| value_of(size).unwrap_or_default())),
        }
    }
}

impl Space for HeapSpace<'_> {
    type Node = Int;
    /// The moves that leave a heap whose value is not known yet, the smallest last.
    type Cursor = Vec<Heaps>;

    const TASK: &'static str = "searching the heaps in reach";
    const NAME: &'static str = "a search of the heaps in reach";

    fn open(
        &mut self,
        heap: Int,
        memo: &Memo<Int>,
        evaluator: &mut Evaluator,
    ) -> Result<Call<Self>> {
        // A call is set up, and its heap is hashed into the memo.
        evaluator.calc.tick(200)?;
        let mut options = Options::new(self.table.quantity(), self.game.convention());
        let mut waiting = Vec::new();
        let mut listed = 0;
        for (index, clause) in self.table.equivalent_clauses().enumerate() {
            if self
                .table
                .interval_options(index, &heap, evaluator.calc.meter, |value| {
                    options.add(value)
                })?
            {
                continue;
            }
            self.game
                .rule
                .clause_moves(clause, &heap, evaluator, &mut |evaluator, left| {
                    // A lookup in the memo usually misses the cache.
                    evaluator.calc.tick(60)?;
                    match self.look_up(&left, memo) {
                        Lookup::Value(value) => options.add(value),
                        Lookup::Missing(_) => waiting.push(left),
                    }
                    listed += 1;
                    if listed > MAX_MOVES || self.waiting + waiting.len() > MAX_WAITING {
                        return Err(Error::limit("it reaches too many heaps to search"));
                    }
                    let bytes = self.bytes_each * waiting.len() as u128;
                    evaluator
                        .calc
                        .meter
                        .budget()
                        .require_memory(bytes, Self::NAME)?;
                    Ok(true)
                })?;
        }
        waiting.sort_unstable_by(|a, b| b.groups().last().cmp(&a.groups().last()));
        self.waiting += waiting.len();
        Ok(Call {
            node: heap,
            options,
            cursor: waiting,
        })
    }

    fn advance(
        &mut self,
        call: &mut Call<Self>,
        memo: &Memo<Int>,
        _: &mut Evaluator,
    ) -> Result<Option<Int>> {
        while let Some(left) = call.cursor.last()
            && !call.options.is_decided()
        {
            match self.look_up(left, memo) {
                Lookup::Value(value) => call.options.add(value),
                Lookup::Missing(heap) => return Ok(Some(heap.clone())),
            }
            call.cursor.pop();
            self.waiting -= 1;
        }
        self.waiting -= call.cursor.len();
        Ok(None)
    }

    fn entry_bytes(heap: &Int) -> u128 {
        ENTRY_BYTES + u128::from(heap.bits() / 64 * 8)
    }

    fn bytes(&self) -> u128 {
        self.bytes_each * self.waiting as u128
    }

    fn may_return(&self) -> bool {
        false
    }

    fn named(&self, heap: &Int) -> String {
        heap.as_heap()
    }
}
