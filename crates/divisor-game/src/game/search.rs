//! A search of whole positions, for the values that do not add up over heaps: misère ones, and remoteness.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Options, Quantity};
use crate::arith::Int;
use crate::error::{Error, Result};
use crate::rule::{Evaluator, Group, Heaps, Rule};

/// Heaps by their index in the search, ascending, with their copies.
type Key = SmallVec<[(u32, u32); 4]>;

/// A position's entry, the map's slack and a call on the stack.
const BYTES_EACH: u128 = 200;

pub(crate) struct PositionSearch {
    rule: Arc<Rule>,
    quantity: Quantity,
    misere: bool,
    /// `None` for a heap with no move, which changes no position.
    indices: FxHashMap<Int, Option<u32>>,
    heaps: Vec<Heap>,
    values: FxHashMap<Key, u32>,
    listed_moves: usize,
}

struct Heap {
    size: Int,
    moves: Option<Arc<[Key]>>,
}

struct Call {
    position: Key,
    heap: usize,
    next_move: usize,
    options: Options,
}

impl PositionSearch {
    pub(crate) fn new(rule: &Arc<Rule>, quantity: Quantity, misere: bool) -> Self {
        let (indices, values) = Default::default();
        Self {
            rule: rule.clone(),
            quantity,
            misere,
            indices,
            heaps: Vec::new(),
            values,
            listed_moves: 0,
        }
    }

    /// What was found before an error is kept, so a second attempt goes further.
    pub(crate) fn value(&mut self, position: &Heaps, evaluator: &mut Evaluator) -> Result<u32> {
        let root = self.key(position, evaluator)?;
        let (quantity, misere) = (self.quantity, self.misere);
        let call = |position| Call {
            position,
            heap: 0,
            next_move: 0,
            options: Options::new(quantity, misere),
        };
        let mut calls = vec![call(root.clone())];
        while !self.values.contains_key(&root) {
            evaluator
                .calc
                .meter
                .report("searching positions", self.values.len() as u64, None);
            self.require_memory(calls.len(), evaluator)?;
            let Some(top) = calls.last_mut() else { break };
            match self.unknown_option(top, evaluator)? {
                Some(option) => calls.push(call(option)),
                None => {
                    self.values
                        .insert(std::mem::take(&mut top.position), top.options.finish()?);
                    calls.pop();
                }
            }
        }
        Ok(self.values[&root])
    }

    fn require_memory(&self, calls: usize, evaluator: &Evaluator) -> Result<()> {
        let entries = self.values.len() + self.indices.len() + self.listed_moves / 2 + calls;
        evaluator
            .calc
            .meter
            .budget()
            .require_memory(BYTES_EACH * entries as u128, "a search of whole positions")
    }

    /// Adds the known options of a call, up to the first that is not known.
    fn unknown_option(
        &mut self,
        call: &mut Call,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Key>> {
        while let Some(&(heap, _)) = call.position.get(call.heap) {
            let moves = self.moves(heap, evaluator)?;
            for leaves in &moves[call.next_move..] {
                evaluator
                    .calc
                    .tick(100 + 10 * (call.position.len() + leaves.len()) as u64)?;
                let mut option = call.position.clone();
                option[call.heap].1 -= 1;
                option.extend_from_slice(leaves);
                let option = self.simplified(option)?;
                let Some(&value) = self.values.get(&option) else {
                    return Ok(Some(option));
                };
                call.options.add(value);
                call.next_move += 1;
                if call.options.is_decided() {
                    return Ok(None);
                }
            }
            (call.heap, call.next_move) = (call.heap + 1, 0);
        }
        Ok(None)
    }

    fn simplified(&self, mut heaps: Key) -> Result<Key> {
        heaps.sort_unstable();
        let mut key = Key::new();
        for (heap, copies) in heaps {
            match key.last_mut().filter(|last| last.0 == heap) {
                Some(last) => last.1 = last.1.checked_add(copies).ok_or_else(too_many_heaps)?,
                None => key.push((heap, copies)),
            }
        }
        // Two heaps that each allow exactly one more move cancel, in misère play too.
        for (heap, copies) in key
            .iter_mut()
            .filter(|_| self.quantity != Quantity::Remoteness)
        {
            if self.heaps[*heap as usize]
                .moves
                .as_deref()
                .is_some_and(|moves| matches!(moves, [end] if end.is_empty()))
            {
                *copies %= 2;
            }
        }
        key.retain(|(_, copies)| *copies > 0);
        Ok(key)
    }

    fn key(&mut self, heaps: &Heaps, evaluator: &mut Evaluator) -> Result<Key> {
        let mut key = Key::new();
        for Group { size, copies } in heaps.groups() {
            if let Some(index) = self.index(size, evaluator)? {
                key.push((
                    index,
                    copies
                        .small()
                        .and_then(|copies| copies.try_into().ok())
                        .ok_or_else(too_many_heaps)?,
                ));
            }
        }
        self.simplified(key)
    }

    fn index(&mut self, size: &Int, evaluator: &mut Evaluator) -> Result<Option<u32>> {
        if let Some(index) = self.indices.get(size) {
            return Ok(*index);
        }
        self.listed_moves += size.bits() as usize / 256;
        let stuck = self.rule.moves(size, evaluator, &mut |_, _| Ok(false))?;
        let index = (!stuck)
            .then(|| self.heaps.len().try_into().map_err(|_| too_many_heaps()))
            .transpose()?;
        self.heaps.extend(index.map(|_| Heap {
            size: size.clone(),
            moves: None,
        }));
        self.indices.insert(size.clone(), index);
        Ok(index)
    }

    fn moves(&mut self, heap: u32, evaluator: &mut Evaluator) -> Result<Arc<[Key]>> {
        if let Some(moves) = &self.heaps[heap as usize].moves {
            return Ok(moves.clone());
        }
        let mut all = Vec::new();
        self.rule.moves(
            &self.heaps[heap as usize].size,
            evaluator,
            &mut |evaluator, leaves| {
                all.push(leaves);
                self.require_memory(all.len(), evaluator).map(|()| true)
            },
        )?;
        // Small remains come first: they are settled soonest, and one losing option decides an outcome.
        all.sort_unstable_by(|a, b| a.groups().iter().rev().cmp(b.groups().iter().rev()));
        let mut moves = all
            .iter()
            .map(|leaves| self.key(leaves, evaluator))
            .collect::<Result<Vec<_>>>()?;
        moves.dedup();
        self.listed_moves += moves.len();
        Ok(self.heaps[heap as usize].moves.insert(moves.into()).clone())
    }
}

fn too_many_heaps() -> Error {
    Error::limit("a search of whole positions cannot hold over four billion heaps")
}
