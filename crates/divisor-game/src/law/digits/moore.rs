//! A Moore machine: an automaton with a value for each state.

use std::collections::HashMap;

use crate::error::Result;
use crate::game::Quantity;
use crate::law::guess::wording::among;
use crate::rule::Expr;
use crate::work::Meter;

/// The work of looking up one row of values, beside that on its items.
const LOOKUP_COST: u64 = 80;

/// It starts in state 0.
pub(super) struct Moore {
    pub(super) symbols: usize,
    /// The state after `symbol` is `steps[state * symbols + symbol]`.
    pub(super) steps: Vec<usize>,
    pub(super) values: Vec<u32>,
}

impl Moore {
    /// The machine that gives the same value for each word read backwards, if `most` states suffice.
    ///
    /// Each of its states is a row that says, for every state of this machine, which value would follow if the symbols
    /// that have been read were the end of the word.
    pub(super) fn reversed(&self, most: usize, meter: &mut Meter) -> Result<Option<Self>> {
        let mut rows = vec![self.values.clone()];
        let mut states = HashMap::from([(self.values.clone(), 0)]);
        let mut steps = Vec::new();
        while let Some(row) = rows.get(steps.len() / self.symbols) {
            meter.tick(LOOKUP_COST + 4 * row.len() as u64)?;
            let symbol = steps.len() % self.symbols;
            let successors = self.steps.iter().skip(symbol).step_by(self.symbols);
            let next: Vec<u32> = successors.map(|&successor| row[successor]).collect();
            let state = *states.entry(next).or_insert_with_key(|next| {
                rows.push(next.clone());
                rows.len() - 1
            });
            if rows.len() > most {
                return Ok(None);
            }
            steps.push(state);
        }
        Ok(Some(Self {
            symbols: self.symbols,
            steps,
            values: rows.iter().map(|row| row[0]).collect(),
        }))
    }

    /// The machine's value when it reads `numbers` from their last digits. It must have states of different values.
    pub(super) fn formula(&self, numbers: Vec<Expr>, base: usize, quantity: Quantity) -> Expr {
        let state = Expr::automaton(numbers, base, self.steps.iter().copied());
        if quantity != Quantity::Outcome {
            let is_identity = self.values.iter().copied().eq(0..self.values.len() as u32);
            return if is_identity {
                state
            } else {
                Expr::list(self.values.iter().copied()).item(state)
            };
        }
        let (won, lost): (Vec<usize>, Vec<usize>) =
            (0..self.values.len()).partition(|&state| self.values[state] != 0);
        if won.len() <= lost.len() {
            among(state, &won)
        } else {
            among(state, &lost).negated()
        }
    }
}
