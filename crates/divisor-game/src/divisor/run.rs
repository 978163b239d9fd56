//! The bookkeeping that lets the methods be compared and watched.

use crate::error::{Error, Result};
use crate::work::{Budget, Meter, Reservation};

/// What a method found, and what that cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// The answer.
    pub first_player_wins: bool,
    /// Counted steps: divisions tried by `dp`, calls and divisions tried by `memo`, calls made by `recursive`.
    pub steps: u64,
    /// The calls of `memo` or `recursive`, with the first one and those that the cache answers. The other methods
    /// make none.
    pub calls: u64,
    /// How many times the method tried whether one number divides another.
    pub divisions: u64,
    /// The most bytes in use at once for the table, the cache and the stack.
    pub peak_bytes: u64,
    /// The first thousand heaps that the method looked at, in order.
    pub visits: Vec<Visit>,
    /// Whether `visits` holds them all.
    pub visits_complete: bool,
}

/// One look at a heap: a call, a row of the table, or a lookup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visit {
    /// The heap.
    pub heap: u64,
    /// How many calls wait for this one. For `dp`, a row is at 0 and its lookups are at 1.
    pub depth: usize,
    /// Whether the player to move at this heap wins.
    pub wins: bool,
    /// Whether the answer was looked up, not worked out.
    pub cached: bool,
}

const MAX_VISITS: usize = 1000;

const TRY_PARITY: &str = "the parity method answers any size at once";

/// What a method is foreseen to need for one heap.
pub(super) struct Cost {
    pub(super) heap: u64,
    /// This is `None` past 2^64.
    pub(super) steps: Option<u64>,
    pub(super) bytes: u128,
}

pub(super) fn out_of_reach() -> Error {
    Error::limit("this method would take more than 2^64 steps").with_hint(TRY_PARITY)
}

pub(super) struct Tally {
    meter: Meter,
    run: Run,
    lowest_stack_address: usize,
    highest_stack_address: usize,
    _memory: Reservation,
}

impl Tally {
    pub(super) fn start(cost: Cost, budget: &Budget) -> Result<Self> {
        let memory = budget
            .reserve(cost.bytes, format_args!("this method, for {},", cost.heap))
            .map_err(|error| error.with_hint(TRY_PARITY))?;
        if cost.steps.is_none() {
            return Err(out_of_reach());
        }
        let run = Run {
            first_player_wins: false,
            steps: 0,
            calls: 0,
            divisions: 0,
            peak_bytes: 0,
            visits: Vec::new(),
            visits_complete: true,
        };
        Ok(Self {
            meter: Meter::new(budget),
            run,
            lowest_stack_address: usize::MAX,
            highest_stack_address: 0,
            _memory: memory,
        })
    }

    #[inline]
    pub(super) fn step(&mut self) -> Result<()> {
        self.run.steps += 1;
        self.meter.tick(3)
    }

    #[inline]
    pub(super) fn count_call(&mut self) {
        self.run.calls += 1;
    }

    #[inline]
    pub(super) fn count_division(&mut self) {
        self.run.divisions += 1;
    }

    /// Notes a heap whose answer is not known yet. Returns what [`Self::settle`] needs.
    #[inline]
    pub(super) fn visit(&mut self, heap: usize, depth: usize) -> usize {
        let index = self.run.visits.len();
        if index < MAX_VISITS {
            self.run.visits.push(Visit {
                heap: heap as u64,
                depth,
                wins: false,
                cached: false,
            });
        } else {
            self.run.visits_complete = false;
        }
        index
    }

    /// Notes a visit that is a call on the program's own stack.
    #[inline(always)]
    pub(super) fn call(&mut self, heap: usize, depth: usize) -> Result<usize> {
        let address = std::ptr::from_ref(&depth).addr();
        self.lowest_stack_address = self.lowest_stack_address.min(address);
        self.highest_stack_address = self.highest_stack_address.max(address);
        self.step()?;
        self.count_call();
        Ok(self.visit(heap, depth))
    }

    #[inline]
    pub(super) fn settle(&mut self, visit: usize, wins: bool) {
        if let Some(visit) = self.run.visits.get_mut(visit) {
            visit.wins = wins;
        }
    }

    #[inline]
    pub(super) fn look_up(&mut self, heap: usize, depth: usize, wins: bool) {
        let index = self.visit(heap, depth);
        if let Some(visit) = self.run.visits.get_mut(index) {
            visit.cached = true;
        }
        self.settle(index, wins);
    }

    pub(super) fn stack_bytes(&self) -> usize {
        self.highest_stack_address
            .saturating_sub(self.lowest_stack_address)
    }

    pub(super) fn finish(self, first_player_wins: bool, peak_bytes: usize) -> Run {
        Run {
            first_player_wins,
            peak_bytes: peak_bytes as u64,
            ..self.run
        }
    }
}
