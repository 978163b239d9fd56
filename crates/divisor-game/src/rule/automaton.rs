//! The function `automaton(x, base, steps)`, with which a formula reads digits.
//!
//! Its node has three arguments: the list of the numbers, the base, and the list of the steps. The last two are plain
//! numbers, and every step leads to a state that has steps of its own. So it is defined wherever no number is negative.

use super::expr::{Expr, Op};
use super::function::Function;
use crate::arith::{Calculator, Int};
use crate::error::{Error, Result};

/// The plain evaluator's work on one digit of one number, beside that of finding it.
const DIGIT_COST: u64 = 6;

/// The work on one digit of a machine integer, when it takes a shift and when it takes a division.
const SHIFT_COST: u64 = 2;
const DIVISION_COST: u64 = 4;

/// A call of `automaton`. It starts in state 0, reads the digits of its numbers together from the last one, and stops
/// when all the numbers are used up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Automaton<'e> {
    pub(crate) numbers: &'e [Expr],
    pub(crate) base: usize,
    steps: &'e [Expr],
}

impl Expr {
    /// `steps` has a whole row for each state that it names.
    pub(crate) fn automaton(
        numbers: impl IntoIterator<Item = Self>,
        base: usize,
        steps: impl IntoIterator<Item = usize>,
    ) -> Self {
        let numbers = Self::node(Op::List, numbers);
        Self::call(
            Function::Automaton,
            [numbers, Self::int(base), Self::list(steps)],
        )
    }
}

fn index(literal: &Expr) -> usize {
    let index = literal.as_int().and_then(Int::to_usize);
    index.expect("an automaton's base and steps are checked when it is built")
}

impl<'e> Automaton<'e> {
    pub(super) fn of_arguments(args: &'e [Expr]) -> Self {
        Self {
            numbers: &args[0].args,
            base: index(&args[1]),
            steps: &args[2].args,
        }
    }

    /// The digits d0, d1, ... of the numbers are read as the one symbol `d0 + d1 * base + ...`.
    pub(crate) fn symbols(self) -> usize {
        self.numbers.iter().map(|_| self.base).product()
    }

    pub(crate) fn states(self) -> usize {
        self.steps.len() / self.symbols()
    }

    pub(crate) fn next(self, state: usize, symbol: usize) -> usize {
        index(&self.steps[state * self.symbols() + symbol])
    }

    /// The steps of each state in turn.
    pub(crate) fn steps(self) -> impl Iterator<Item = usize> {
        self.steps.iter().map(index)
    }

    /// The state that is reached when the numbers have these values. This is the function's meaning.
    pub(super) fn state_reached(self, values: &[Int], calc: &mut Calculator) -> Result<usize> {
        let mut word: Vec<usize> = Vec::new();
        let mut weight = 1;
        for value in values {
            if value.is_negative() {
                return Err(Error::input(format!(
                    "an automaton cannot read {}: its numbers must be at least 0",
                    value.brief()
                )));
            }
            if value.is_positive() {
                let digits = calc.digits(value, &self.base.into())?;
                calc.tick(DIGIT_COST * digits.len() as u64)?;
                word.resize(word.len().max(digits.len()), 0);
                for (symbol, digit) in word.iter_mut().zip(digits.iter().rev()) {
                    *symbol += weight * digit.to_usize().unwrap_or(0);
                }
            }
            weight *= self.base;
        }
        let step = |state, &symbol| self.next(state, symbol);
        Ok(word.iter().fold(0, step))
    }

    pub(crate) fn compiled(self) -> MachineAutomaton {
        MachineAutomaton {
            base: self.base as u64,
            symbols: self.symbols(),
            steps: self.steps().collect(),
        }
    }
}

/// The fast twin of [`Automaton`], on machine integers.
pub(crate) struct MachineAutomaton {
    base: u64,
    symbols: usize,
    steps: Vec<usize>,
}

impl MachineAutomaton {
    /// The state that is reached, and the work that it took. The numbers are used up.
    #[inline]
    pub(crate) fn read(&self, numbers: &mut [u64]) -> Reading {
        let base = self.base;
        if base.is_power_of_two() {
            let bits = base.trailing_zeros();
            self.read_with(numbers, SHIFT_COST, |number| number >> bits)
        } else {
            self.read_with(numbers, DIVISION_COST, |number| number / base)
        }
    }

    #[inline(always)]
    fn read_with(&self, numbers: &mut [u64], cost: u64, shorten: impl Fn(u64) -> u64) -> Reading {
        let mut reading = Reading { state: 0, work: 0 };
        while numbers.iter().any(|&number| number > 0) {
            let mut symbol = 0;
            for number in numbers.iter_mut().rev() {
                let rest = shorten(*number);
                symbol = symbol * self.base + (*number - rest * self.base);
                *number = rest;
            }
            reading.state = self.steps[reading.state * self.symbols + symbol as usize];
            reading.work += cost * numbers.len() as u64;
        }
        reading
    }
}

pub(crate) struct Reading {
    pub(crate) state: usize,
    pub(crate) work: u64,
}
