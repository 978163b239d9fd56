//! Whole positions as the nodes of a search, for the values that do not add up over heaps: misère
//! values, and remoteness.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::memo::{Memo, Node};
use super::memoised::{Call, Search, Space};
use crate::arith::Int;
use crate::error::{Error, Result};
use crate::game::options::Options;
use crate::game::value::{Convention, Quantity};
use crate::rule::{Evaluator, Heap, Heaps, Rule};

/// The memory of a position in the memo, or of a heap in the index, with the slack of their maps.
const ENTRY_BYTES: u128 = 200;

/// The memory of a move that is listed.
const MOVE_BYTES: u128 = 100;

/// Equal heaps. They go by their index in the search, which keeps a key small however long the sizes are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Indexed {
    index: u32,
    copies: u32,
}

/// A position, ascending by index.
type Key = SmallVec<[Indexed; 4]>;

impl Node for Key {
    fn as_word(&self) -> Option<u64> {
        None
    }
}

pub(crate) struct PositionSearch<H = Int> {
    space: Positions<H>,
    search: Search<Key>,
}

impl<H: Heap> PositionSearch<H> {
    pub(crate) fn new(rule: &Arc<Rule>, quantity: Quantity, convention: Convention) -> Self {
        let space = Positions {
            rule: rule.clone(),
            quantity,
            convention,
            indices: FxHashMap::default(),
            heaps: Vec::new(),
            bytes: 0,
        };
        Self {
            space,
            search: Search::default(),
        }
    }

    /// What was found before an error is kept, so a second attempt goes further. Only a search that has
    /// filled the memory starts again, since it could go no further and would starve all other work.
    pub(crate) fn value(&mut self, position: &Heaps<H>, evaluator: &mut Evaluator) -> Result<u32> {
        let root = self.space.key(position, evaluator)?;
        let value = self.search.value(&mut self.space, &root, evaluator);
        if value.as_ref().is_err_and(Error::is_out_of_memory) {
            *self = Self::new(&self.space.rule, self.space.quantity, self.space.convention);
        }
        value
    }
}

struct Positions<H> {
    rule: Arc<Rule>,
    quantity: Quantity,
    convention: Convention,
    /// A heap with no move changes no position, so it has no index.
    indices: FxHashMap<H, Option<u32>>,
    heaps: Vec<KnownHeap<H>>,
    bytes: u128,
}

struct KnownHeap<H> {
    size: H,
    /// What each move leaves, once the moves have been listed.
    moves: Option<Arc<[Key]>>,
}

#[derive(Default)]
struct NextMove {
    /// The place in the position of the heap that is moved in.
    heap: usize,
    /// The place of the move among that heap's moves.
    choice: usize,
}

impl<H: Heap> Space for Positions<H> {
    type Node = Key;
    type Cursor = NextMove;

    const TASK: &'static str = "searching positions";
    const NAME: &'static str = "a search of whole positions";

    fn open(&mut self, node: Key, _: &Memo<Key>, _: &mut Evaluator) -> Result<Call<Self>> {
        Ok(Call {
            node,
            options: Options::new(self.quantity, self.convention),
            cursor: NextMove::default(),
        })
    }

    fn advance(
        &mut self,
        call: &mut Call<Self>,
        memo: &Memo<Key>,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Key>> {
        let Call {
            node: position,
            options,
            cursor: next,
        } = call;
        while let Some(heap) = position.get(next.heap) {
            let moves = self.moves(heap.index, evaluator)?;
            for left in &moves[next.choice..] {
                // Each option is built, sorted and hashed.
                evaluator
                    .calc
                    .tick(100 + 10 * (position.len() + left.len()) as u64)?;
                let mut option = position.clone();
                option[next.heap].copies -= 1;
                option.extend_from_slice(left);
                let option = self.simplified(option)?;
                let Some(value) = memo.get(&option) else {
                    return Ok(Some(option));
                };
                options.add(value);
                next.choice += 1;
                if options.is_decided() {
                    return Ok(None);
                }
            }
            next.heap += 1;
            next.choice = 0;
        }
        Ok(None)
    }

    fn entry_bytes(position: &Key) -> u128 {
        let spilled = if position.spilled() {
            position.capacity() * size_of::<Indexed>()
        } else {
            0
        };
        ENTRY_BYTES + spilled as u128
    }

    fn bytes(&self) -> u128 {
        self.bytes
    }

    fn may_return(&self) -> bool {
        H::HAS_HEADER
    }

    fn named(&self, position: &Key) -> String {
        let named = |heap: &Indexed| {
            let size = self.heaps[heap.index as usize].size.named();
            match heap.copies {
                1 => size,
                copies => format!("{size}×{copies}"),
            }
        };
        position.iter().map(named).collect::<Vec<_>>().join(" ")
    }
}

impl<H: Heap> Positions<H> {
    /// The one key that all the ways to write this position share.
    fn simplified(&self, mut heaps: Key) -> Result<Key> {
        heaps.sort_unstable();
        let mut key = Key::new();
        for heap in heaps {
            match key.last_mut() {
                Some(last) if last.index == heap.index => {
                    last.copies = last
                        .copies
                        .checked_add(heap.copies)
                        .ok_or_else(too_many_heaps)?;
                }
                _ => key.push(heap),
            }
        }
        // Two heaps that each allow exactly one more move cancel, in misère play too. They do lengthen the game.
        if self.quantity != Quantity::Remoteness {
            for heap in key
                .iter_mut()
                .filter(|heap| self.ends_in_one_move(heap.index))
            {
                heap.copies %= 2;
            }
        }
        key.retain(|heap| heap.copies > 0);
        Ok(key)
    }

    fn ends_in_one_move(&self, index: u32) -> bool {
        matches!(self.heaps[index as usize].moves.as_deref(), Some([left]) if left.is_empty())
    }

    fn key(&mut self, heaps: &Heaps<H>, evaluator: &mut Evaluator) -> Result<Key> {
        let mut key = Key::new();
        for group in heaps.groups() {
            if let Some(index) = self.index(&group.size, evaluator)? {
                let copies = group
                    .copies
                    .small()
                    .and_then(|copies| copies.try_into().ok());
                key.push(Indexed {
                    index,
                    copies: copies.ok_or_else(too_many_heaps)?,
                });
            }
        }
        self.simplified(key)
    }

    fn index(&mut self, size: &H, evaluator: &mut Evaluator) -> Result<Option<u32>> {
        if let Some(&index) = self.indices.get(size) {
            return Ok(index);
        }
        let mut index = None;
        if self.rule.has_move(size, evaluator)? {
            index = Some(self.heaps.len().try_into().map_err(|_| too_many_heaps())?);
            self.heaps.push(KnownHeap {
                size: size.clone(),
                moves: None,
            });
        }
        self.indices.insert(size.clone(), index);
        self.bytes += ENTRY_BYTES + u128::from(size.total_bits() / 8);
        Ok(index)
    }

    fn moves(&mut self, index: u32, evaluator: &mut Evaluator) -> Result<Arc<[Key]>> {
        let heap = &self.heaps[index as usize];
        if let Some(moves) = &heap.moves {
            return Ok(moves.clone());
        }
        let mut memory = evaluator.calc.meter.budget().reservation();
        // Each heap that a move leaves may be new to the index.
        let bytes_each = MOVE_BYTES + ENTRY_BYTES + u128::from(heap.size.total_bits() / 8);
        let mut heaps_left = 0;
        let mut listed = Vec::new();
        self.rule.moves(&heap.size, evaluator, &mut |_, left| {
            heaps_left += left.groups().len().max(1) as u128;
            memory.cover(heaps_left * bytes_each, Self::NAME)?;
            listed.push(left);
            Ok(true)
        })?;
        // Small remains come first: they are settled soonest, and one losing option decides an outcome.
        listed.sort_unstable_by(|a, b| a.groups().iter().rev().cmp(b.groups().iter().rev()));
        let keys = listed.iter().map(|left| self.key(left, evaluator));
        let mut keys = keys.collect::<Result<Vec<_>>>()?;
        keys.dedup();
        self.bytes += MOVE_BYTES * keys.len() as u128;
        let moves: Arc<[Key]> = keys.into();
        self.heaps[index as usize].moves = Some(moves.clone());
        Ok(moves)
    }
}

fn too_many_heaps() -> Error {
    Error::limit("a search of whole positions cannot hold over four billion heaps")
}
