//! The state of an evaluation on machine integers.

use crate::error::{Error, Result};
use crate::rule::eval::Evaluator;
use crate::rule::expr::Expr;

/// A rule has fewer slots than this.
const SLOTS: usize = 64;

pub(super) struct Frame<'f, 'a> {
    slots: [i64; SLOTS],
    plain: &'f mut Evaluator<'a>,
    /// A closure can only decline, so a request to stop waits here.
    interruption: Option<Error>,
}

impl<'f, 'a> Frame<'f, 'a> {
    #[inline]
    pub(super) fn new(numbers: &[i64], plain: &'f mut Evaluator<'a>) -> Self {
        let mut slots = [0; SLOTS];
        slots[..numbers.len()].copy_from_slice(numbers);
        Self {
            slots,
            plain,
            interruption: None,
        }
    }

    /// The remainder changes no slot, and spares a check of the bounds.
    #[inline]
    pub(super) fn get(&self, slot: usize) -> i64 {
        self.slots[slot % SLOTS]
    }

    #[inline]
    pub(super) fn set(&mut self, slot: usize, value: i64) {
        self.slots[slot % SLOTS] = value;
    }

    #[inline]
    pub(super) fn tick(&mut self, units: u64) -> Option<()> {
        let counted = self.plain.calc.tick(units);
        self.unless_failed(counted)
    }

    /// Runs the plain evaluator, with the variables of `expr` set.
    pub(super) fn plainly<T>(
        &mut self,
        expr: &Expr,
        job: impl FnOnce(&mut Evaluator) -> Result<T>,
    ) -> Option<T> {
        for slot in expr.slots() {
            self.plain.set(slot, self.slots[slot].into());
        }
        let result = job(self.plain);
        self.unless_failed(result)
    }

    #[inline]
    fn unless_failed<T>(&mut self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.interruption = Some(error).filter(Error::is_interruption);
                None
            }
        }
    }

    /// Fails if the work was stopped from outside.
    #[inline]
    pub(super) fn finish(self) -> Result<()> {
        self.interruption.map_or(Ok(()), Err)
    }
}
