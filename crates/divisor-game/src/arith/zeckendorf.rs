//! Zeckendorf's way to write a number: as a sum of the Fibonacci numbers 1, 2, 3, 5, ..., no two of them neighbours.
//! There is exactly one such sum, and it is found by always taking the largest term that fits.

use super::{Calculator, Int};
use crate::error::Result;

/// The work on going to the next Fibonacci number, while that is small.
const STEP_COST: u64 = 6;

/// A place in the Fibonacci numbers. The term at place 0 is 1, and so is the one before it.
struct Place {
    index: usize,
    previous: Int,
    term: Int,
}

impl Place {
    fn first() -> Self {
        Self {
            index: 0,
            previous: Int::ONE,
            term: Int::ONE,
        }
    }

    fn rise(&mut self, calc: &mut Calculator) -> Result<()> {
        calc.tick(STEP_COST)?;
        calc.tick_pass(&self.term, &self.previous)?;
        let next = &self.term + &self.previous;
        self.previous = std::mem::replace(&mut self.term, next);
        self.index += 1;
        Ok(())
    }

    fn fall(&mut self, calc: &mut Calculator) -> Result<()> {
        calc.tick(STEP_COST)?;
        calc.tick_pass(&self.term, &self.previous)?;
        let before = &self.term - &self.previous;
        self.term = std::mem::replace(&mut self.previous, before);
        self.index -= 1;
        Ok(())
    }
}

impl Calculator<'_> {
    /// Visits the places of the terms of a natural number, the largest first, and returns the last term, or 0.
    fn take_zeckendorf_terms(&mut self, value: &Int, mut visit: impl FnMut(usize)) -> Result<Int> {
        let mut place = Place::first();
        while place.term < *value {
            place.rise(self)?;
        }
        let mut rest = value.clone();
        let mut least = Int::ZERO;
        while rest.is_positive() {
            while place.term > rest {
                place.fall(self)?;
            }
            visit(place.index);
            rest = &rest - &place.term;
            least = place.term.clone();
        }
        Ok(least)
    }

    /// The smallest term of a positive number.
    pub(crate) fn least_zeckendorf(&mut self, value: &Int) -> Result<Int> {
        self.take_zeckendorf_terms(value, |_| {})
    }

    /// A 1 for each Fibonacci number that is a term of a natural number, and a 0 for each other, from the smallest on.
    pub(crate) fn zeckendorf_digits(&mut self, value: &Int) -> Result<Vec<usize>> {
        self.require_list(2 * u128::from(value.bits()), 1, "the digits of a number")?;
        let mut digits = Vec::new();
        self.take_zeckendorf_terms(value, |index| {
            digits.resize(digits.len().max(index + 1), 0);
            digits[index] = 1;
        })?;
        Ok(digits)
    }

    /// The number that has these digits, in the order of [`Self::zeckendorf_digits`].
    pub(crate) fn zeckendorf_sum(&mut self, digits: &[usize]) -> Result<Int> {
        let mut place = Place::first();
        let mut sum = Int::ZERO;
        for &digit in digits {
            if digit == 1 {
                sum = self.add(&sum, &place.term)?;
            }
            place.rise(self)?;
        }
        Ok(sum)
    }
}
