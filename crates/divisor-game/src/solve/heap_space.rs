//! Single heaps as the nodes of a search, down to where a table takes over. The heaps that one move
//! leaves are valued apart, and their values are added.

use std::cmp::Reverse;

use crate::arith::Int;
use crate::error::{Error, Result};
use crate::game::search::{Call, Memo, Space, WORD_ENTRY_BYTES};
use crate::game::{Game, Options};
use crate::rule::{Clause, Evaluator, Group, Heaps, Machine, Walk};
use crate::table::Builder;

/// With more moves than this waiting for a value, the heaps in reach are too many for a search.
const MAX_WAITING: usize = 1 << 21;

/// The most moves from one heap that are listed.
const MAX_MOVES: usize = 1 << 23;

/// Up to this many heaps are looked up in one go, so that the processor waits for them all at once.
const MAX_PENDING: usize = 32;

/// The memory of a long heap in the memo, with the slack of the map but without its digits.
const ENTRY_BYTES: u128 = 100;

/// The memory of some heaps that wait, without their digits.
const BOXED_BYTES: u128 = 200;

/// The work of setting a call up, and of putting its heap into the memo.
const CALL_WORK: u64 = 100;

/// The work of looking one small heap up, beside others.
const LOOKUP_WORK: u64 = 10;

/// The work of looking up any other heaps that a move leaves.
const SLOW_LOOKUP_WORK: u64 = 60;

/// The values that it gives are of the table's quantity.
pub(super) struct HeapSpace<'s> {
    game: &'s Game,
    table: &'s Builder,
    /// One for each of the table's clauses. A clause that has none is left to the plain evaluator.
    machines: &'s [Machine],
    /// The moves of all the open calls that leave a heap whose value is not known yet. Each call has
    /// the stretch from its cursor to the next call's, with the smallest heaps last.
    waiting: Vec<Left>,
    /// How many of those are boxed.
    boxed: usize,
    /// The memory of each box, which is at most that of a move from the first heap.
    bytes_per_box: u128,
    pub(super) footprint: Footprint,
}

/// Where a search has been.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Footprint {
    /// The heaps that it has started on.
    pub(super) opened: u64,
    /// The heaps whose values it has found.
    pub(super) settled: u64,
    /// The sum of those of them that are machine integers.
    pub(super) settled_sum: u128,
}

/// What a move leaves.
enum Left {
    One(i64),
    Boxed(Box<Heaps>),
}

impl Left {
    fn largest(&self) -> Int {
        match self {
            Self::One(size) => Int::Small(*size),
            Self::Boxed(heaps) => heaps.largest().cloned().unwrap_or(Int::ZERO),
        }
    }
}

/// What is known of the heaps that a move leaves.
enum Lookup {
    Value(u32),
    Missing(Int),
}

/// The listing of one heap's moves.
struct Listing<'l, 's> {
    space: &'l mut HeapSpace<'s>,
    memo: &'l Memo<Int>,
    options: Options,
    moves: usize,
    /// The work on lookups that has not been counted yet.
    work: u64,
    /// The most memory that the space may hold.
    room: u128,
}

/// The machines for a [`HeapSpace`] above this table.
pub(super) fn machines_for(table: &Builder) -> Vec<Machine> {
    let machine = |clause| Machine::of_clauses(std::slice::from_ref(clause), 1);
    table.equivalent_clauses().map(machine).collect()
}

impl<'s> HeapSpace<'s> {
    pub(super) fn new(
        game: &'s Game,
        table: &'s Builder,
        machines: &'s [Machine],
        first_heap: &Int,
    ) -> Self {
        Self {
            game,
            table,
            machines,
            waiting: Vec::new(),
            boxed: 0,
            bytes_per_box: BOXED_BYTES + u128::from(first_heap.bits() / 8),
            footprint: Footprint::default(),
        }
    }

    #[inline(always)]
    fn value_of(&self, size: &Int, memo: &Memo<Int>) -> Option<u32> {
        match self.table.known(size) {
            None => memo.get(size),
            known => known,
        }
    }

    #[inline(always)]
    fn look_up_one(&self, size: Int, memo: &Memo<Int>) -> Lookup {
        match self.value_of(&size, memo) {
            Some(value) => Lookup::Value(value),
            None => Lookup::Missing(size),
        }
    }

    /// A heap that cancels against its twin needs a value too, since the rule may fail there.
    fn look_up(&self, left: &Heaps, memo: &Memo<Int>) -> Lookup {
        if left.is_empty() {
            return Lookup::Value(self.game.convention().end_value().0);
        }
        let mut sum = 0;
        for group in left.groups() {
            match self.value_of(&group.size, memo) {
                Some(value) if group.copies.is_odd() => sum ^= value,
                Some(_) => {}
                None => return Lookup::Missing(group.size.clone()),
            }
        }
        Lookup::Value(sum)
    }

    #[inline]
    fn drop_waiting_from(&mut self, first: usize) {
        for dropped in self.waiting.drain(first..) {
            self.boxed -= usize::from(matches!(dropped, Left::Boxed(_)));
        }
    }
}

impl Listing<'_, '_> {
    /// Returns whether the machine has listed the whole clause. It leaves every fault to the plain
    /// evaluator, and what it has added until then are true moves.
    fn by_machine(
        &mut self,
        machine: &Machine,
        heap: i64,
        evaluator: &mut Evaluator,
    ) -> Result<bool> {
        // These are the single heaps that the latest moves leave, which have not been looked up yet.
        let mut pending = [0; MAX_PENDING];
        let mut count = 0;
        let walk = machine.moves(&[heap], evaluator, |left| {
            if left.iter().any(|size| *size >= heap) {
                return false;
            }
            if let [size] = *left {
                pending[count] = size;
                count = (count + 1) % MAX_PENDING;
                if count > 0 {
                    return true;
                }
                self.add_singles(&pending);
            } else {
                self.add_sizes(left);
            }
            self.has_room()
        })?;
        self.add_singles(&pending[..count]);
        self.pay(evaluator)?;
        Ok(walk == Walk::Finished)
    }

    /// Adds up to [`MAX_PENDING`] moves that each leave one heap.
    fn add_singles(&mut self, sizes: &[i64]) {
        let table = self.space.table.values();
        let memo = self.memo;
        // Nothing in this loop waits for a value, so the lookups overlap.
        let mut found = [None; MAX_PENDING];
        for (found, &size) in found.iter_mut().zip(sizes) {
            *found = match usize::try_from(size) {
                Ok(heap) if heap < table.end() => Some(table.get(heap)),
                _ => memo.of_word(size.cast_unsigned()),
            };
        }
        for (&found, &size) in found.iter().zip(sizes) {
            match found {
                Some(value) => self.options.add(value),
                None => self.space.waiting.push(Left::One(size)),
            }
        }
        self.moves += sizes.len();
        self.work += LOOKUP_WORK * sizes.len() as u64;
    }

    fn add_sizes(&mut self, sizes: &[i64]) {
        let heaps = sizes
            .iter()
            .filter(|size| **size > 0)
            .map(|size| Int::Small(*size));
        let known = heaps.clone().try_fold(0, |sum, size| {
            Some(sum ^ self.space.value_of(&size, self.memo)?)
        });
        match known {
            Some(sum) if sizes.iter().any(|size| *size > 0) => {
                self.moves += 1;
                self.work += LOOKUP_WORK * sizes.len() as u64;
                self.options.add(sum);
            }
            _ => {
                let group = |size| Group {
                    size,
                    copies: Int::ONE,
                };
                self.add(heaps.map(group).collect());
            }
        }
    }

    fn plainly(&mut self, clause: &Clause, heap: &Int, evaluator: &mut Evaluator) -> Result<()> {
        let rule = &self.space.game.rule;
        rule.clause_moves(clause, heap, evaluator, &mut |evaluator, left| {
            self.add(left);
            self.pay(evaluator)?;
            Ok(true)
        })?;
        Ok(())
    }

    fn add(&mut self, left: Heaps) {
        self.moves += 1;
        self.work += SLOW_LOOKUP_WORK;
        let space = &mut *self.space;
        if let Lookup::Value(value) = space.look_up(&left, self.memo) {
            self.options.add(value);
        } else if let Some(size) = left.single().and_then(Int::small) {
            space.waiting.push(Left::One(size));
        } else {
            space.boxed += 1;
            space.waiting.push(Left::Boxed(Box::new(left)));
        }
    }

    #[inline]
    fn has_room(&self) -> bool {
        !self.is_too_long() && self.space.bytes() <= self.room
    }

    fn is_too_long(&self) -> bool {
        self.moves > MAX_MOVES || self.space.waiting.len() > MAX_WAITING
    }

    /// Counts the work so far, and sees that there is room to go on.
    #[inline]
    fn pay(&mut self, evaluator: &mut Evaluator) -> Result<()> {
        evaluator.calc.tick(std::mem::take(&mut self.work))?;
        if self.has_room() {
            return Ok(());
        }
        if self.is_too_long() {
            return Err(Error::limit("it reaches too many heaps to search"));
        }
        let budget = evaluator.calc.meter.budget();
        budget.require_memory(self.space.bytes(), HeapSpace::NAME)
    }
}

impl Space for HeapSpace<'_> {
    type Node = Int;
    /// The place of the call's first move among those that wait.
    type Cursor = usize;

    const TASK: &'static str = "searching the heaps in reach";
    const NAME: &'static str = "a search of the heaps in reach";

    fn open(
        &mut self,
        heap: Int,
        memo: &Memo<Int>,
        evaluator: &mut Evaluator,
    ) -> Result<Call<Self>> {
        evaluator.calc.tick(CALL_WORK)?;
        self.footprint.opened += 1;
        let table = self.table;
        let machines = self.machines;
        let first = self.waiting.len();
        let mut listing = Listing {
            options: Options::new(table.quantity(), self.game.convention()),
            room: self.bytes() + u128::from(evaluator.calc.meter.budget().free_memory()),
            space: self,
            memo,
            moves: 0,
            work: 0,
        };
        // The machine does not know that the heap 0 has no move.
        let word = heap.small().filter(|heap| *heap > 0);
        for (index, clause) in table.equivalent_clauses().enumerate() {
            let add = |value| listing.options.add(value);
            if table.interval_options(index, &heap, evaluator.calc.meter, add)? {
                continue;
            }
            if let Some((machine, word)) = machines.get(index).zip(word)
                && listing.by_machine(machine, word, evaluator)?
            {
                continue;
            }
            listing.plainly(clause, &heap, evaluator)?;
        }
        let options = listing.options;
        let listed = &mut self.waiting[first..];
        // Each move that waits is sorted, and looked up again.
        evaluator.calc.tick(3 * LOOKUP_WORK * listed.len() as u64)?;
        listed.sort_unstable_by_key(|left| Reverse(left.largest()));
        Ok(Call {
            node: heap,
            options,
            cursor: first,
        })
    }

    fn advance(
        &mut self,
        call: &mut Call<Self>,
        memo: &Memo<Int>,
        _: &mut Evaluator,
    ) -> Result<Option<Int>> {
        let mut end = self.waiting.len();
        while end > call.cursor && !call.options.is_decided() {
            let lookup = match &self.waiting[end - 1] {
                Left::One(size) => self.look_up_one(Int::Small(*size), memo),
                Left::Boxed(heaps) => self.look_up(heaps, memo),
            };
            match lookup {
                Lookup::Value(value) => call.options.add(value),
                Lookup::Missing(heap) => {
                    self.drop_waiting_from(end);
                    return Ok(Some(heap));
                }
            }
            end -= 1;
        }
        self.drop_waiting_from(call.cursor);
        self.footprint.settled += 1;
        self.footprint.settled_sum += call.node.small().map_or(0, |heap| heap as u128);
        Ok(None)
    }

    #[inline]
    fn entry_bytes(heap: &Int) -> u128 {
        match heap {
            Int::Small(_) => WORD_ENTRY_BYTES,
            Int::Big(_) => ENTRY_BYTES + u128::from(heap.bits() / 64 * 8),
        }
    }

    #[inline]
    fn bytes(&self) -> u128 {
        let listed = self.waiting.capacity() * size_of::<Left>();
        listed as u128 + self.bytes_per_box * self.boxed as u128
    }

    fn may_return(&self) -> bool {
        false
    }

    fn named(&self, heap: &Int) -> String {
        heap.as_heap()
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::game::search::Search;
    use crate::rule::random;
    use crate::work::Meter;
    use crate::{Budget, Quantity};

    /// The value that a search finds above a table of the heaps up to 3.
    fn searched(game: &Game, quantity: Quantity, heap: usize, by_machine: bool) -> Result<u32> {
        let mut meter = Meter::new(&Budget::default());
        let mut table = Builder::new(game, quantity);
        table.extend(3, &mut meter)?;
        let machines = if by_machine {
            machines_for(&table)
        } else {
            Vec::new()
        };
        let heap = Int::from(heap);
        let mut space = HeapSpace::new(game, &table, &machines, &heap);
        Search::default().value(&mut space, &heap, &mut Evaluator::without_sieve(&mut meter))
    }

    #[test]
    fn a_search_finds_the_values_of_the_table() {
        let mut rng = Rng::with_seed(61);
        for _ in 0..150 {
            let mut game = Game::from_rule(&random::rule(&mut rng, true, true)).unwrap();
            if !game.splits() && rng.bool() {
                game = game.misere();
            }
            let quantity = if rng.bool() {
                Quantity::Grundy
            } else {
                Quantity::Outcome
            };
            let heap = rng.usize(4..300);
            let mut table = Builder::new(&game, quantity);
            table
                .extend(heap, &mut Meter::new(&Budget::default()))
                .unwrap();
            for by_machine in [true, false] {
                let value = searched(&game, quantity, heap, by_machine).unwrap();
                assert_eq!(value, table.values().get(heap), "{} at {heap}", game.rule());
            }
        }
    }

    #[test]
    fn the_machine_hides_no_fault_of_the_rule() {
        for rule in [
            "n - 1; n + 0 * k for k in [1, 2] if n == 40",
            "n - 1; [1, n] if n == 40",
            "n - 1 - 0 // (n - 40)",
        ] {
            let game = Game::from_rule(rule).unwrap();
            let fault = |by_machine| searched(&game, Quantity::Grundy, 50, by_machine).unwrap_err();
            assert_eq!(fault(true).to_string(), fault(false).to_string());
        }
    }
}
