//! Counts work as it is done, stops it at an allowance or at the caller's request, and shares it
//! among threads.

use rayon::ThreadPool;
use rayon::prelude::*;

use super::allowance::{BETWEEN_POLLS, WRAPPING_UP};
use super::budget::{Budget, Progress};
use super::unit::Work;
use crate::error::{Error, Result};

#[derive(Debug)]
pub(crate) struct Meter {
    budget: Budget,
    progress: Progress,
    spent: Work,
    /// The current attempt gives up when the count passes this.
    cap: Work,
    /// The hook and the cap are next looked at when the count passes this.
    next_poll: Work,
}

impl Meter {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            progress: Progress {
                task: "working",
                done: 0,
                total: None,
            },
            spent: Work::NONE,
            cap: Work::UNLIMITED,
            next_poll: BETWEEN_POLLS,
        }
    }

    /// A meter for a small job that has no caller's budget, such as folding a constant.
    pub(crate) fn with_allowance(allowance: Work) -> Self {
        let mut meter = Self::new(&Budget::default().with_threads(1));
        meter.cap = allowance;
        meter.next_poll = meter.next_poll.min(allowance);
        meter
    }

    /// A meter for putting into shape what was found before the hook stopped the work.
    pub(crate) fn for_wrapping_up(&self) -> Self {
        Self {
            budget: self.budget.without_hook(),
            ..Self::with_allowance(WRAPPING_UP)
        }
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    pub(crate) fn spent(&self) -> Work {
        self.spent
    }

    /// What is left of the current attempt's allowance.
    pub(crate) fn remaining(&self) -> Work {
        self.cap - self.spent
    }

    pub(crate) fn report(&mut self, task: &'static str, done: u64, total: Option<u64>) {
        self.progress = Progress { task, done, total };
    }

    /// Counts some units of [`Work`] that are about to be done.
    #[inline]
    pub(crate) fn tick(&mut self, units: u64) -> Result<()> {
        self.spent += Work::units(units);
        if self.spent > self.next_poll {
            self.poll()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        if self.spent > self.cap {
            // The work that was refused is not done, so it is not charged.
            self.spent = self.cap;
            self.next_poll = self.cap;
            return Err(Error::out_of_work());
        }
        if !self.budget.keep_going(&self.progress) {
            return Err(Error::cancelled());
        }
        self.next_poll = (self.spent + BETWEEN_POLLS).min(self.cap);
        Ok(())
    }

    /// Runs `job`, which fails as out of work once it has spent more than `allowance`.
    pub(crate) fn within<T, E>(
        &mut self,
        allowance: Work,
        job: impl FnOnce(&mut Self) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let outer_cap = self.cap;
        self.cap = outer_cap.min(self.spent + allowance);
        self.next_poll = self.next_poll.min(self.cap);
        let result = job(self);
        self.cap = outer_cap;
        result
    }

    /// Runs a job that the caller can do without. The result is `None` if the job needs more than
    /// `allowance`, or meets another limit. A fault in the input and a request to stop pass through.
    pub(crate) fn attempt<T>(
        &mut self,
        allowance: Work,
        job: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.within(allowance, job) {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.is_limit() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Moves to the budget's threads, so that [`Self::join`] and [`Self::for_each`] inside `job` are cheap.
    pub(crate) fn on_threads<T: Send>(
        &mut self,
        parallel: bool,
        job: impl FnOnce(&mut Self) -> T + Send,
    ) -> T {
        let budget = self.budget.clone();
        match pool_if(parallel, &budget) {
            Some(pool) => pool.install(|| job(self)),
            None => job(self),
        }
    }

    /// Runs two jobs, side by side if `parallel`.
    pub(crate) fn join<A: Send, B: Send>(
        &mut self,
        parallel: bool,
        first: impl FnOnce(&mut Self) -> A + Send,
        second: impl FnOnce(&mut Self) -> B + Send,
    ) -> (A, B) {
        let mut first_meter = self.fork();
        let mut second_meter = self.fork();
        let results = match pool_if(parallel, &self.budget) {
            Some(pool) => pool.join(|| first(&mut first_meter), || second(&mut second_meter)),
            None => (first(&mut first_meter), second(&mut second_meter)),
        };
        self.spent = (self.spent + first_meter.spent + second_meter.spent).min(self.cap);
        results
    }

    /// Runs `job` on every item, side by side if `parallel`. Of several errors, the first item's is returned.
    pub(crate) fn for_each<T: Send, E: Send + From<Error>>(
        &mut self,
        parallel: bool,
        items: &mut [T],
        job: impl Fn(&mut T, &mut Self) -> std::result::Result<(), E> + Sync,
    ) -> std::result::Result<(), E> {
        let run = |item: &mut T| {
            let mut meter = self.fork();
            let result = job(item, &mut meter);
            (result, meter.spent)
        };
        let results: Vec<_> = match pool_if(parallel && items.len() > 1, &self.budget) {
            Some(pool) => pool.install(|| items.par_iter_mut().map(run).collect()),
            None => items.iter_mut().map(run).collect(),
        };
        let spent = results
            .iter()
            .fold(Work::NONE, |total, (_, spent)| total + *spent);
        let counted = self.tick(spent.in_units());
        results.into_iter().try_for_each(|(result, _)| result)?;
        Ok(counted?)
    }

    /// A meter for one thread. Each may spend all that remains, so that the count does not depend on
    /// the order in which the threads run.
    fn fork(&self) -> Self {
        let cap = self.remaining();
        Self {
            budget: self.budget.clone(),
            progress: self.progress,
            spent: Work::NONE,
            cap,
            next_poll: BETWEEN_POLLS.min(cap),
        }
    }
}

fn pool_if(parallel: bool, budget: &Budget) -> Option<&ThreadPool> {
    if parallel { budget.pool() } else { None }
}
