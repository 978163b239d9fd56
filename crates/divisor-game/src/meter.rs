//! Counted work. One unit is about a nanosecond on one core, but the count is the same on every machine and for any
//! number of threads, so decisions that rest on it are too.

use rayon::prelude::*;

use crate::budget::{Budget, Progress};
use crate::error::{Error, Result};

/// The work between two calls of the budget's hook.
const POLL_INTERVAL: u64 = 1 << 20;

#[derive(Debug)]
pub(crate) struct Meter {
    budget: Budget,
    progress: Progress,
    spent: u64,
    /// The count past which the current attempt gives up.
    cap: u64,
    /// The count at which the hook or the cap needs a look.
    checkpoint: u64,
}

impl Meter {
    pub(crate) fn new(budget: &Budget) -> Self {
        let progress = Progress {
            task: "working",
            done: 0,
            total: None,
        };
        Self {
            budget: budget.clone(),
            progress,
            spent: 0,
            cap: u64::MAX,
            checkpoint: POLL_INTERVAL,
        }
    }

    /// A meter for a small job that has no caller's budget, such as folding a constant.
    pub(crate) fn with_allowance(effort: u64) -> Self {
        let mut meter = Self::new(&Budget::default().with_threads(1));
        meter.cap = effort;
        meter.checkpoint = meter.checkpoint.min(effort);
        meter
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    pub(crate) fn remaining(&self) -> u64 {
        self.cap.saturating_sub(self.spent)
    }

    pub(crate) fn report(&mut self, task: &'static str, done: u64, total: Option<u64>) {
        self.progress = Progress { task, done, total };
    }

    /// Counts work that is about to be done.
    #[inline]
    pub(crate) fn tick(&mut self, cost: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(cost);
        if self.spent > self.checkpoint {
            self.look_up()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn look_up(&mut self) -> Result<()> {
        if self.spent > self.cap {
            // The work that was refused is not done, so it is not charged.
            self.spent = self.cap;
            self.checkpoint = self.cap;
            return Err(Error::out_of_effort());
        }
        if !self.budget.keep_going(&self.progress) {
            return Err(Error::cancelled());
        }
        self.checkpoint = self.spent.saturating_add(POLL_INTERVAL).min(self.cap);
        Ok(())
    }

    /// Runs `attempt`, which fails as out of effort once it has spent more than `effort`.
    pub(crate) fn within<T>(
        &mut self,
        effort: u64,
        attempt: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.cap;
        self.cap = outer.min(self.spent.saturating_add(effort));
        self.checkpoint = self.checkpoint.min(self.cap);
        let result = attempt(self);
        self.cap = outer;
        result
    }

    /// Moves to the budget's threads, so that [`Self::join`] and [`Self::for_each`] inside `work` are cheap.
    pub(crate) fn on_threads<T: Send>(
        &mut self,
        parallel: bool,
        work: impl FnOnce(&mut Self) -> T + Send,
    ) -> T {
        let budget = self.budget.clone();
        match parallel.then(|| budget.pool()).flatten() {
            Some(pool) => pool.install(|| work(self)),
            None => work(self),
        }
    }

    /// Runs two jobs, side by side if `parallel`.
    pub(crate) fn join<A: Send, B: Send>(
        &mut self,
        parallel: bool,
        first: impl FnOnce(&mut Self) -> A + Send,
        second: impl FnOnce(&mut Self) -> B + Send,
    ) -> (A, B) {
        let (mut one, mut two) = (self.fork(), self.fork());
        let results = match parallel.then(|| self.budget.pool()).flatten() {
            Some(pool) => pool.join(|| first(&mut one), || second(&mut two)),
            None => (first(&mut one), second(&mut two)),
        };
        self.spent = self
            .spent
            .saturating_add(one.spent)
            .saturating_add(two.spent)
            .min(self.cap);
        results
    }

    /// Runs `job` on every item, side by side if `parallel`. Of several errors, the first item's is returned.
    pub(crate) fn for_each<T: Send>(
        &mut self,
        parallel: bool,
        items: &mut [T],
        job: impl Fn(&mut T, &mut Self) -> Result<()> + Sync,
    ) -> Result<()> {
        let run = |item: &mut T| {
            let mut meter = self.fork();
            (job(item, &mut meter), meter.spent)
        };
        let results: Vec<_> = match (parallel && items.len() > 1)
            .then(|| self.budget.pool())
            .flatten()
        {
            Some(pool) => pool.install(|| items.par_iter_mut().map(run).collect()),
            None => items.iter_mut().map(run).collect(),
        };
        let spent = results
            .iter()
            .fold(0u64, |total, (_, spent)| total.saturating_add(*spent));
        let counted = self.tick(spent);
        results
            .into_iter()
            .try_for_each(|(result, _)| result)
            .and(counted)
    }

    fn fork(&self) -> Self {
        let cap = self.remaining();
        Self {
            budget: self.budget.clone(),
            progress: self.progress,
            spent: 0,
            cap,
            checkpoint: POLL_INTERVAL.min(cap),
        }
    }
}
