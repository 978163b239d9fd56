//! Deterministic finite automata, always with the fewest states. They know nothing of numbers.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::check::declined::{Checked, Declined, require};
use crate::work::{Meter, Reservation};

/// The most transitions that an automaton may have while it is built.
const MAX_TRANSITIONS: usize = 1 << 22;

/// The most states that the subsets of one determinisation may hold together.
const MAX_SUBSET_MEMBERS: usize = 1 << 23;

const AUTOMATON_COST: u64 = 600;
const STATE_COST: u64 = 40;
const TRANSITION_COST: u64 = 8;

pub(super) type State = u32;

/// The state in which every automaton starts.
pub(super) const START: State = 0;

/// Every state can be reached, and no two accept the same words.
pub(super) struct Dfa {
    symbols: usize,
    /// One row for each state, with the next state for each symbol.
    next: Vec<State>,
    accepts: Vec<bool>,
    _memory: Option<Reservation>,
}

/// An automaton that may be in several states at once.
struct Nfa {
    symbols: usize,
    /// One row for each state, with the next states for each symbol.
    next: Vec<Vec<State>>,
    accepts: Vec<bool>,
}

impl Dfa {
    /// The automaton on a single symbol that accepts every word, or none.
    pub(super) fn constant(accepts: bool) -> Self {
        Self {
            symbols: 1,
            next: vec![START],
            accepts: vec![accepts],
            _memory: None,
        }
    }

    /// The automaton of the states that `step` reaches from `start`.
    pub(super) fn explore<S: Hash + Eq + Clone>(
        symbols: usize,
        start: S,
        mut step: impl FnMut(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
        meter: &mut Meter,
    ) -> Checked<Self> {
        let mut numbering = Numbering::new(start, symbols, meter);
        let mut next = Vec::new();
        while let Some(state) = numbering.unvisited(meter)? {
            for symbol in 0..symbols {
                next.push(numbering.number(step(&state, symbol)));
            }
        }
        let accepts: Vec<bool> = numbering.states.iter().map(accepts).collect();
        Self::minimal(symbols, &next, &accepts, meter)
    }

    /// Moore's algorithm: states are told apart by the classes of their successors until no class splits.
    fn minimal(
        symbols: usize,
        next: &[State],
        accepts: &[bool],
        meter: &mut Meter,
    ) -> Checked<Self> {
        meter.tick(AUTOMATON_COST)?;
        let mut classes: Vec<State> = accepts.iter().map(|&flag| flag.into()).collect();
        let mut count = 0;
        let mut signatures = Vec::with_capacity(next.len() + accepts.len());
        loop {
            meter.tick(next.len() as u64 * 3 / 2 + accepts.len() as u64 * STATE_COST / 2)?;
            signatures.clear();
            for (row, class) in next.chunks(symbols).zip(&classes) {
                signatures.push(*class);
                signatures.extend(row.iter().map(|&state| classes[state as usize]));
            }
            let mut numbers: FxHashMap<&[State], State> = FxHashMap::default();
            numbers.reserve(count);
            for (signature, class) in signatures.chunks(symbols + 1).zip(&mut classes) {
                let unused = numbers.len() as State;
                *class = *numbers.entry(signature).or_insert(unused);
            }
            if numbers.len() == count {
                break;
            }
            count = numbers.len();
        }

        // The classes are numbered in the order of their first states, so the start stays first.
        let bytes = count * symbols * size_of::<State>();
        let mut minimal = Self {
            symbols,
            next: Vec::with_capacity(count * symbols),
            accepts: Vec::with_capacity(count),
            _memory: Some(meter.budget().reserve(bytes as u128, "an automaton")?),
        };
        for (state, row) in next.chunks(symbols).enumerate() {
            if classes[state] as usize == minimal.accepts.len() {
                minimal.accepts.push(accepts[state]);
                let row = row.iter().map(|&state| classes[state as usize]);
                minimal.next.extend(row);
            }
        }
        Ok(minimal)
    }

    pub(super) fn states(&self) -> usize {
        self.accepts.len()
    }

    pub(super) fn symbols(&self) -> usize {
        self.symbols
    }

    #[inline]
    pub(super) fn step(&self, state: State, symbol: usize) -> State {
        self.next[state as usize * self.symbols + symbol]
    }

    #[inline]
    pub(super) fn accepts(&self, state: State) -> bool {
        self.accepts[state as usize]
    }

    /// The state that is never left and has this verdict, if there is one.
    pub(super) fn sink(&self, accepts: bool) -> Option<State> {
        let mut rows = (START..).zip(self.next.chunks(self.symbols));
        let is_sink = |(state, row): &(State, &[State])| {
            self.accepts(*state) == accepts && row.iter().all(|next| next == state)
        };
        rows.find(is_sink).map(|(state, _)| state)
    }

    /// The automaton that accepts the same words read from their other end.
    pub(super) fn reversed(&self, meter: &mut Meter) -> Checked<Self> {
        let mut nfa = Nfa::new(self.states(), self.symbols, meter)?;
        let states = START..self.states() as State;
        for state in states.clone() {
            for symbol in 0..self.symbols {
                nfa.add(self.step(state, symbol), symbol, state);
            }
        }
        nfa.accepts[START as usize] = true;
        nfa.determinised(states.filter(|&state| self.accepts(state)).collect(), meter)
    }

    /// The automaton that reads `image[symbol]` in place of each symbol, and guesses which was meant.
    ///
    /// What it no longer reads may be longer than the rest, so it also guesses further symbols whose image is 0.
    pub(super) fn projected(
        &self,
        image: &[usize],
        symbols: usize,
        meter: &mut Meter,
    ) -> Checked<Self> {
        meter.tick(self.next.len() as u64 * TRANSITION_COST)?;
        let dead = self.sink(false);
        let mut nfa = Nfa::new(self.states(), symbols, meter)?;
        let mut before_zero = vec![Vec::new(); self.states()];
        for (state, row) in (START..).zip(self.next.chunks(self.symbols)) {
            for (&next, &symbol) in row.iter().zip(image) {
                if Some(next) != dead {
                    nfa.add(state, symbol, next);
                }
                if symbol == 0 {
                    before_zero[next as usize].push(state);
                }
            }
        }
        let states = START..self.states() as State;
        let mut accepting: Vec<State> = states.filter(|&state| self.accepts(state)).collect();
        while let Some(state) = accepting.pop() {
            if !std::mem::replace(&mut nfa.accepts[state as usize], true) {
                accepting.extend(&before_zero[state as usize]);
            }
        }
        nfa.determinised(vec![START], meter)
    }
}

impl Nfa {
    fn new(states: usize, symbols: usize, meter: &mut Meter) -> Checked<Self> {
        let rows = states * symbols;
        meter.tick(rows as u64 * STATE_COST / 2)?;
        let bytes = 2 * rows * size_of::<Vec<State>>();
        meter
            .budget()
            .require_memory(bytes as u128, "an automaton")?;
        Ok(Self {
            symbols,
            next: vec![Vec::new(); rows],
            accepts: vec![false; states],
        })
    }

    fn add(&mut self, from: State, symbol: usize, to: State) {
        self.next[from as usize * self.symbols + symbol].push(to);
    }

    /// The subset construction. The states of `start` ascend.
    fn determinised(&self, start: Vec<State>, meter: &mut Meter) -> Checked<Dfa> {
        let mut numbering = Numbering::new(start, self.symbols, meter);
        let mut next = Vec::new();
        let mut members = 0;
        let mut memory = meter.budget().reservation();
        let mut is_reached = vec![false; self.accepts.len()];
        while let Some(subset) = numbering.unvisited(meter)? {
            for symbol in 0..self.symbols {
                let mut reached = Vec::new();
                for &state in &subset {
                    for &next in &self.next[state as usize * self.symbols + symbol] {
                        if !std::mem::replace(&mut is_reached[next as usize], true) {
                            reached.push(next);
                        }
                    }
                }
                for &state in &reached {
                    is_reached[state as usize] = false;
                }
                let size = reached.len();
                meter.tick(STATE_COST + TRANSITION_COST * (subset.len() + size) as u64)?;
                reached.sort_unstable();
                let known = numbering.states.len();
                next.push(numbering.number(reached));
                members += size * (numbering.states.len() - known);
            }
            require(members <= MAX_SUBSET_MEMBERS, Declined::TooLarge)?;
            memory.cover((3 * members * size_of::<State>()) as u128, "an automaton")?;
        }
        let accepts =
            |subset: &Vec<State>| subset.iter().any(|&state| self.accepts[state as usize]);
        let accepts: Vec<bool> = numbering.states.iter().map(accepts).collect();
        Dfa::minimal(self.symbols, &next, &accepts, meter)
    }
}

/// Numbers the states of a new automaton as they are met, and accounts for their rows.
struct Numbering<S> {
    symbols: usize,
    states: Vec<S>,
    numbers: FxHashMap<S, State>,
    visited: usize,
    memory: Reservation,
}

impl<S: Hash + Eq + Clone> Numbering<S> {
    fn new(start: S, symbols: usize, meter: &Meter) -> Self {
        let mut numbering = Self {
            symbols,
            states: Vec::new(),
            numbers: FxHashMap::default(),
            visited: 0,
            memory: meter.budget().reservation(),
        };
        numbering.number(start);
        numbering
    }

    #[inline]
    fn number(&mut self, state: S) -> State {
        if let Some(&known) = self.numbers.get(&state) {
            return known;
        }
        let number = self.states.len() as State;
        self.states.push(state.clone());
        self.numbers.insert(state, number);
        number
    }

    /// The first state that has no row yet.
    fn unvisited(&mut self, meter: &mut Meter) -> Checked<Option<S>> {
        let Some(state) = self.states.get(self.visited) else {
            return Ok(None);
        };
        self.visited += 1;
        meter.tick(STATE_COST + TRANSITION_COST * self.symbols as u64)?;
        let transitions = self.states.len().saturating_mul(self.symbols);
        require(transitions <= MAX_TRANSITIONS, Declined::TooLarge)?;
        // Growing tables may hold twice what they use, and minimising needs one more copy of the rows.
        let bytes = 3 * transitions * size_of::<State>() + 4 * size_of_val(self.states.as_slice());
        self.memory.cover(bytes as u128, "an automaton")?;
        Ok(Some(state.clone()))
    }
}
