//! What the runs of a game's values tell of the heaps that no table reaches.

use super::guess;
use super::report::{Counterexample, Law};
use super::words;
use crate::arith::Int;
use crate::check::{Claim, Run, Runs, last_where};
use crate::error::{ErrorKind, Result};
use crate::game::{Basis, Game, Move, Quantity, Tuple};
use crate::rule::{Evaluator, Heaps};
use crate::work::{Meter, allowance};

/// The runs are computed up to the largest power of ten that fits 64 bits.
const LAST_HEAP: u64 = 10u64.pow(19);

/// A formula that lists more runs says no more than a table of them.
const MAX_LISTED_RUNS: usize = 32;

/// The most moves that are shown with a counterexample.
const MAX_MOVES: u32 = 100;

pub(super) struct FarValues {
    runs: Runs,
    quantity: Quantity,
    /// The runs of this quantity, from the one that holds the first heap.
    own_runs: Vec<Run>,
    from: u64,
}

impl FarValues {
    /// The result is `None` if the game's moves are not of the kind that makes long runs.
    pub(super) fn new(
        game: &Game,
        quantity: Quantity,
        from: u64,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let stored = if game.splits() {
            Quantity::Grundy
        } else {
            quantity
        };
        let Some(mut runs) = Runs::new(game, stored, meter)? else {
            return Ok(None);
        };
        meter.attempt(allowance::RUNS, |meter| {
            runs.extend(&LAST_HEAP.into(), meter)
        })?;
        let mut own_runs: Vec<Run> = Vec::new();
        for run in runs.runs().iter().filter(|run| run.last >= from.into()) {
            let value = quantity.narrowed(run.value);
            own_runs.pop_if(|before| before.value == value);
            own_runs.push(Run {
                last: run.last.clone(),
                value,
            });
        }
        Ok(Some(Self {
            runs,
            quantity,
            own_runs,
            from,
        }))
    }

    /// The formula that lists the runs, if they are few. It says nothing of larger heaps.
    pub(super) fn law(&self) -> Option<Law> {
        if *self.runs.last_heap() < LAST_HEAP.into() || self.own_runs.len() > MAX_LISTED_RUNS {
            return None;
        }
        let formula = guess::of_runs(&self.own_runs, self.quantity, self.from as usize)?;
        Some(Law {
            in_words: words::law(&formula, self.quantity),
            formula: formula.to_string(),
            from: self.from,
            condition: None,
            quantity: self.quantity,
            basis: Basis::Computed,
            checked_to: LAST_HEAP,
            checked: vec![self.from..=LAST_HEAP],
            proof: None,
            argument: None,
            periodicity: None,
            constant_beyond: None,
            stopped_early: false,
            automata: Vec::new(),
            recurrence: None,
        })
    }

    /// A heap at which the claim is wrong, if it is so at either end of some run. It need not be the first.
    pub(super) fn wrong_heap(&self, claim: &Claim, meter: &mut Meter) -> Result<Option<Int>> {
        let found = meter.attempt(allowance::RUNS, |meter| {
            let mut evaluator = Evaluator::without_sieve(meter);
            let mut first = Int::from(self.from);
            for run in &self.own_runs {
                let mut fits =
                    |heap: &Int| Ok(claim.value(heap, &mut evaluator)? == run.value.into());
                if !fits(&first)? {
                    return Ok(Some(first));
                }
                if !fits(&run.last)? {
                    return Ok(Some(&last_where(&first, &run.last, fits)? + 1));
                }
                first = &run.last + 1;
            }
            Ok(None)
        });
        match found {
            // A formula that has no value at a far heap is not thereby refuted at any heap that could be shown.
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            found => Ok(found?.flatten()),
        }
    }

    pub(super) fn counterexample(
        &self,
        claim: &Claim,
        meter: &mut Meter,
    ) -> Result<Option<Counterexample>> {
        let Some(heap) = self.wrong_heap(claim, meter)? else {
            return Ok(None);
        };
        let (Some(small), Some(value)) = (heap.to_u64(), self.runs.known(&heap)) else {
            return Ok(None);
        };
        let actual = self.quantity.narrowed(value);
        let mut moves = Vec::new();
        for value in 0..actual.min(MAX_MOVES) {
            if let Some(left) = self.runs.moves_to(&heap, value, meter)?.pop() {
                moves.push((Move::new(&heap, &Heaps::one(left)), value.into()));
            }
        }
        let claimed = claim.value(&heap, &mut Evaluator::without_sieve(meter))?;
        Ok(Some(Counterexample {
            heap: small,
            input: Tuple::new([small]),
            is_first: false,
            claimed: claimed.to_string(),
            actual: actual.into(),
            moves_complete: actual > 0 && moves.len() == actual as usize,
            moves,
            tuple_moves: Vec::new(),
        }))
    }
}
