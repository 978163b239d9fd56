//! Learns a machine from words with known values, by merging the states of their prefix tree.
//!
//! The root is the first state. Each node that a state leads to is then folded onto the state that agrees with it on
//! the most words, and becomes a state of its own if every state disagrees on some word. A word that is not in the tree
//! disagrees with nothing, so the machine is free to give it any value.

use super::moore::Moore;
use crate::error::Result;
use crate::work::{Meter, Reservation};

/// The work of making a node, or of folding one onto another, beside a unit for each symbol.
const NODE_COST: u64 = 8;

/// The work of following one step of the tree.
const STEP_COST: u64 = 3;

const ROOT: Node = 0;

type Node = u32;

pub(super) struct PrefixTree {
    symbols: usize,
    steps: Vec<Option<Node>>,
    values: Vec<Option<u32>>,
    memory: Reservation,
    /// What the latest fold has filled in, so that it can be taken back.
    filled_steps: Vec<usize>,
    filled_values: Vec<usize>,
    pending: Vec<Overlay>,
}

/// A node that is to be folded onto another.
#[derive(Clone, Copy)]
struct Overlay {
    kept: usize,
    folded: usize,
}

impl PrefixTree {
    pub(super) fn new(symbols: usize, meter: &Meter) -> Self {
        Self {
            symbols,
            steps: vec![None; symbols],
            values: vec![None],
            memory: meter.budget().reservation(),
            filled_steps: Vec::new(),
            filled_values: Vec::new(),
            pending: Vec::new(),
        }
    }

    /// Makes zeros at the start of a word change nothing. It must come before any word is added.
    pub(super) fn ignore_first_zeros(&mut self) {
        self.steps[0] = Some(ROOT);
    }

    /// Gives a value to the word, and to each of its prefixes that has at least `shortest` symbols.
    pub(super) fn add(
        &mut self,
        word: &[usize],
        shortest: usize,
        value: u32,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.tick(STEP_COST * word.len() as u64)?;
        let mut node = ROOT as usize;
        for (length, symbol) in word.iter().enumerate() {
            if length >= shortest {
                self.values[node] = Some(value);
            }
            let place = node * self.symbols + symbol;
            let next = match self.steps[place] {
                Some(next) => next,
                None => self.new_node(meter)?,
            };
            self.steps[place] = Some(next);
            node = next as usize;
        }
        self.values[node] = Some(value);
        Ok(())
    }

    fn new_node(&mut self, meter: &mut Meter) -> Result<Node> {
        meter.tick(NODE_COST + self.symbols as u64)?;
        let node = self.values.len();
        if node.is_power_of_two() {
            // The vectors are about to double, and a fold may list every node.
            let each = (self.symbols + 1) * size_of::<Option<Node>>() + 2 * size_of::<Overlay>();
            self.memory
                .cover((2 * node * each) as u128, "the search for a law")?;
        }
        self.values.push(None);
        self.steps.resize(self.steps.len() + self.symbols, None);
        Ok(node as Node)
    }

    /// A machine that gives every word its value, unless it comes to have more than `most` states.
    pub(super) fn merged(mut self, most: usize, meter: &mut Meter) -> Result<Option<Moore>> {
        let mut states = vec![ROOT];
        // A fold can give steps to a state that has had its turn, so the states are gone through until none changes.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            let mut turn = 0;
            while let Some(&state) = states.get(turn) {
                for place in self.places(state) {
                    meter.tick(states.len() as u64)?;
                    let Some(node) = self.steps[place].filter(|node| !states.contains(node)) else {
                        continue;
                    };
                    has_changed = true;
                    if !self.merge(place, node, &states, meter)? {
                        states.push(node);
                    }
                    if states.len() > most {
                        return Ok(None);
                    }
                }
                turn += 1;
            }
        }
        Ok(Some(self.machine(&states)))
    }

    /// Where the steps of a node are kept.
    fn places(&self, node: Node) -> std::ops::Range<usize> {
        let first = node as usize * self.symbols;
        first..first + self.symbols
    }

    /// Folds the node that the step at `place` leads to onto the best of the states. Returns whether any agrees.
    fn merge(
        &mut self,
        place: usize,
        node: Node,
        states: &[Node],
        meter: &mut Meter,
    ) -> Result<bool> {
        let mut best = None;
        let mut most_agreements = None;
        for &state in states {
            let agreements = self.fold(place, node, state, meter)?;
            self.unfold(place, node);
            if agreements > most_agreements {
                most_agreements = agreements;
                best = Some(state);
            }
        }
        if let Some(state) = best {
            self.fold(place, node, state, meter)?;
        }
        Ok(best.is_some())
    }

    /// Turns the step at `place` from `node` to `state`, and lays the node's subtree over what follows the state.
    /// Returns the number of values that agree, or `None` at the first that does not.
    fn fold(
        &mut self,
        place: usize,
        node: Node,
        state: Node,
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        self.steps[place] = Some(state);
        self.filled_steps.clear();
        self.filled_values.clear();
        self.pending.clear();
        self.pending.push(Overlay {
            kept: state as usize,
            folded: node as usize,
        });
        let mut agreements = 0;
        // Short words come first, since they are the likeliest to disagree.
        let mut done = 0;
        while let Some(&Overlay { kept, folded }) = self.pending.get(done) {
            done += 1;
            meter.tick(NODE_COST + self.symbols as u64)?;
            match (self.values[kept], self.values[folded]) {
                (_, None) => {}
                (None, value) => {
                    self.values[kept] = value;
                    self.filled_values.push(kept);
                }
                (own, other) if own == other => agreements += 1,
                _ => return Ok(None),
            }
            for symbol in 0..self.symbols {
                let Some(child) = self.steps[folded * self.symbols + symbol] else {
                    continue;
                };
                let own_place = kept * self.symbols + symbol;
                if let Some(own_child) = self.steps[own_place] {
                    self.pending.push(Overlay {
                        kept: own_child as usize,
                        folded: child as usize,
                    });
                } else {
                    self.steps[own_place] = Some(child);
                    self.filled_steps.push(own_place);
                }
            }
        }
        Ok(Some(agreements))
    }

    fn unfold(&mut self, place: usize, node: Node) {
        self.steps[place] = Some(node);
        for &filled in &self.filled_steps {
            self.steps[filled] = None;
        }
        for &filled in &self.filled_values {
            self.values[filled] = None;
        }
    }

    /// A step that no word takes stays in its state, and a state in which no word ends has the value 0.
    fn machine(&self, states: &[Node]) -> Moore {
        let mut steps = Vec::new();
        for (number, &state) in states.iter().enumerate() {
            steps.extend(self.steps[self.places(state)].iter().map(|&next| {
                let next = states.iter().position(|&state| Some(state) == next);
                next.unwrap_or(number)
            }));
        }
        let value = |&state: &Node| self.values[state as usize].unwrap_or(0);
        Moore {
            symbols: self.symbols,
            steps,
            values: states.iter().map(value).collect(),
        }
    }
}
