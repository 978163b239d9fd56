//! Positions under a header as the nodes of a search. The positions that one move leaves are valued
//! apart, and their values are added.

use smallvec::SmallVec;

use super::key::Key;
use crate::arith::Int;
use crate::error::{Error, Result};
use crate::game::search::{Call, Memo, Space, WORD_ENTRY_BYTES};
use crate::game::{Game, Options, Quantity};
use crate::rule::{Evaluator, Heap, Machine, Point, Walk};
use crate::work::Budget;

/// With more moves than this waiting for a value, the positions in reach are too many for a search.
const MAX_WAITING: usize = 1 << 24;

/// The memory of a wider position in the memo, with the slack of the map and the copy that it makes to grow.
const ENTRY_BYTES: u128 = 115;

/// The work of looking a position up, which usually misses the cache.
const LOOKUP_WORK: u64 = 25;

/// A long list of moves is stopped at this many times each, to pay for it.
const MOVES_BETWEEN_CHECKS: usize = 1 << 12;

/// Gives the value of a position with these numbers, if it is known from outside the search.
type Known<'k> = &'k dyn Fn(&[i64]) -> Option<u32>;

pub(crate) struct PointSpace<'s> {
    game: &'s Game,
    machine: &'s Machine,
    quantity: Quantity,
    known: Option<Known<'s>>,
    /// The moves of all the open calls that leave a position whose value is not known yet. Each call
    /// has the stretch from its cursor to the next call's, and takes the last move first.
    waiting: Vec<Waiting>,
    spilled_bytes: u128,
}

struct Waiting {
    /// Roughly how far the move goes. Long moves end the game soonest, and one lost option decides
    /// an outcome.
    distance: u64,
    left: Left,
}

enum Left {
    One(Key),
    /// A position that is left an even number of times stands twice. It needs a value too, since the
    /// rule may fail there.
    Several(Box<[Key]>),
}

impl Left {
    fn keys(&self) -> &[Key] {
        match self {
            Self::One(key) => std::slice::from_ref(key),
            Self::Several(keys) => keys,
        }
    }

    fn spilled_bytes(&self) -> u128 {
        match self {
            Self::One(key) => key.spilled_bytes(),
            Self::Several(keys) => {
                let each = |key: &Key| 2 * size_of::<Key>() as u128 + key.spilled_bytes();
                keys.iter().map(each).sum()
            }
        }
    }
}

/// The listing of one position's moves.
struct Listing<'l, 's> {
    space: &'l mut PointSpace<'s>,
    memo: &'l Memo<Key>,
    budget: Budget,
    options: Options,
    looked_up: u64,
    /// A visitor of the machine can only stop, so its error waits here.
    failure: Option<Error>,
}

impl<'s> PointSpace<'s> {
    pub(crate) fn new(game: &'s Game, machine: &'s Machine, quantity: Quantity) -> Self {
        Self {
            game,
            machine,
            quantity,
            known: None,
            waiting: Vec::new(),
            spilled_bytes: 0,
        }
    }

    pub(crate) fn consult(&mut self, known: Known<'s>) {
        self.known = Some(known);
    }

    #[inline]
    fn value_of(&self, key: &Key, memo: &Memo<Key>) -> Option<u32> {
        let outside = |known: Known| known(&key.to_words(self.game.rule.arity())?);
        self.known.and_then(outside).or_else(|| memo.get(key))
    }

    /// The value of what a move leaves, or else a position of that whose value is missing.
    #[inline]
    fn look_up<'k>(&self, left: &'k [Key], memo: &Memo<Key>) -> std::result::Result<u32, &'k Key> {
        if left.is_empty() {
            return Ok(self.game.convention().end_value().0);
        }
        left.iter()
            .try_fold(0, |sum, key| Ok(sum ^ self.value_of(key, memo).ok_or(key)?))
    }

    fn drop_waiting_from(&mut self, first: usize) {
        for dropped in self.waiting.drain(first..) {
            self.spilled_bytes -= dropped.left.spilled_bytes();
        }
    }
}

impl Listing<'_, '_> {
    /// Returns whether the listing should go on.
    #[inline]
    fn add(&mut self, left: &[Key], distance: impl FnOnce() -> u64) -> bool {
        self.looked_up += left.len() as u64;
        if let Ok(value) = self.space.look_up(left, self.memo) {
            self.options.add(value);
            return !self.options.is_decided();
        }
        let left = match left {
            [only] => Left::One(only.clone()),
            several => Left::Several(several.into()),
        };
        let spilled = left.spilled_bytes();
        self.space.spilled_bytes += spilled;
        self.space.waiting.push(Waiting {
            distance: distance(),
            left,
        });
        if spilled > 0
            || self
                .space
                .waiting
                .len()
                .is_multiple_of(MOVES_BETWEEN_CHECKS)
        {
            self.failure = self.require_room().err();
        }
        self.failure.is_none()
    }

    fn require_room(&self) -> Result<()> {
        if self.space.waiting.len() >= MAX_WAITING {
            return Err(Error::limit("it reaches too many positions to search"));
        }
        self.budget
            .require_memory(self.space.bytes(), PointSpace::NAME)
    }

    fn by_machine(&mut self, point: &Point, evaluator: &mut Evaluator) -> Result<Walk> {
        let words: Option<SmallVec<[i64; 8]>> = point.iter().map(Int::small).collect();
        let Some(words) = words else {
            return Ok(Walk::Declined);
        };
        let machine = self.space.machine;
        machine.moves(&words, evaluator, |numbers| {
            let distance = || {
                let changes = numbers
                    .iter()
                    .zip(&words)
                    .map(|(to, from)| to.abs_diff(*from));
                changes.fold(0, u64::saturating_add)
            };
            if numbers.len() == words.len() {
                return self.add(&[Key::of_words(numbers)], distance);
            }
            let left: SmallVec<[Key; 4]> = numbers.chunks(words.len()).map(Key::of_words).collect();
            self.add(&left, distance)
        })
    }

    fn plainly(&mut self, point: &Point, evaluator: &mut Evaluator) -> Result<()> {
        let game = self.space.game;
        game.rule.moves(point, evaluator, &mut |_, left| {
            let mut keys = Vec::new();
            for group in left.groups() {
                let copies = if group.copies.is_odd() { 1 } else { 2 };
                keys.extend(std::iter::repeat_n(Key::of_point(&group.size), copies));
            }
            Ok(self.add(&keys, || 0))
        })?;
        Ok(())
    }
}

impl Space for PointSpace<'_> {
    type Node = Key;
    /// The place of the call's first move among those that wait.
    type Cursor = usize;

    const TASK: &'static str = "searching the positions in reach";
    const NAME: &'static str = "a search of the positions in reach";

    fn open(
        &mut self,
        key: Key,
        memo: &Memo<Key>,
        evaluator: &mut Evaluator,
    ) -> Result<Call<Self>> {
        let point = key.to_point(self.game.rule.arity());
        let first = self.waiting.len();
        let mut listing = Listing {
            options: Options::new(self.quantity, self.game.convention()),
            space: self,
            memo,
            budget: evaluator.calc.meter.budget().clone(),
            looked_up: 0,
            failure: None,
        };
        if listing.by_machine(&point, evaluator)? == Walk::Declined {
            listing.space.drop_waiting_from(first);
            listing.plainly(&point, evaluator)?;
        }
        let Listing {
            options,
            looked_up,
            failure,
            ..
        } = listing;
        failure.map_or(Ok(()), Err)?;
        let listed = &mut self.waiting[first..];
        // A call is set up, and each move that waits is sorted and looked up again.
        let work = 150 + LOOKUP_WORK * (looked_up + 2 * listed.len() as u64);
        evaluator.calc.tick(work)?;
        listed.sort_unstable_by_key(|waiting| waiting.distance);
        Ok(Call {
            node: key,
            options,
            cursor: first,
        })
    }

    fn advance(
        &mut self,
        call: &mut Call<Self>,
        memo: &Memo<Key>,
        _: &mut Evaluator,
    ) -> Result<Option<Key>> {
        let mut end = self.waiting.len();
        while end > call.cursor && !call.options.is_decided() {
            match self.look_up(self.waiting[end - 1].left.keys(), memo) {
                Ok(value) => call.options.add(value),
                Err(missing) => {
                    let missing = missing.clone();
                    self.drop_waiting_from(end);
                    return Ok(Some(missing));
                }
            }
            end -= 1;
        }
        self.drop_waiting_from(call.cursor);
        Ok(None)
    }

    fn entry_bytes(key: &Key) -> u128 {
        match key {
            Key::Word(_) => WORD_ENTRY_BYTES,
            Key::Packed { .. } | Key::Wide(_) => ENTRY_BYTES + key.spilled_bytes(),
        }
    }

    fn bytes(&self) -> u128 {
        (self.waiting.capacity() * size_of::<Waiting>()) as u128 + self.spilled_bytes
    }

    fn may_return(&self) -> bool {
        true
    }

    fn named(&self, key: &Key) -> String {
        key.to_point(self.game.rule.arity()).named()
    }
}
