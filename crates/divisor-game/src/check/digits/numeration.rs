//! How numbers are written in digits. All that the other files know of a numeration is here.
//!
//! An automaton reads several numbers together, their last digits first. One digit of each makes the symbol
//! `d0 + d1 * radix + ...`. Shorter numbers are padded with zeros, which never change a verdict.

use super::dfa::Dfa;
use super::zeckendorf;
use crate::arith::{Calculator, Int, Sieve, gcd};
use crate::check::certificate::Numeration;
use crate::check::declined::{Checked, Declined, require};
use crate::work::Meter;

/// The most symbols that an automaton may read.
const MAX_SYMBOLS: usize = 1 << 14;

/// What is said of a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Zero,
    NonNegative,
    MultipleOf(u32),
}

/// A statement about a constant plus a multiple of each number that is read.
#[derive(Clone, Debug)]
pub(super) struct Constraint {
    pub(super) coefficients: Vec<i64>,
    pub(super) constant: i128,
    pub(super) kind: Kind,
}

/// What the digits still to come must satisfy: their sum, plus the carry, is a multiple of the modulus.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Congruence {
    carry: i128,
    modulus: u64,
}

impl Numeration {
    /// How many digits there are.
    pub(super) fn radix(self) -> usize {
        match self {
            Self::Base(base) => base as usize,
            Self::Fibonacci => 2,
        }
    }

    /// Whether a number may have these two digits side by side.
    pub(super) fn may_follow(self, earlier: usize, later: usize) -> bool {
        match self {
            Self::Base(_) => true,
            Self::Fibonacci => earlier == 0 || later == 0,
        }
    }

    /// Whether every row of digits is a number.
    pub(super) fn allows_all_words(self) -> bool {
        matches!(self, Self::Base(_))
    }

    /// How many symbols it takes to read so many numbers together.
    pub(super) fn symbols(self, numbers: usize) -> Checked<usize> {
        require(self.radix() >= 2, Declined::MalformedCertificate)?;
        let symbols = self.radix().checked_pow(numbers as u32);
        let symbols = symbols.filter(|&symbols| symbols <= MAX_SYMBOLS);
        Ok(symbols.ok_or(Declined::TooLarge)?)
    }

    /// The digit that a symbol has for the number at `place`.
    #[inline]
    pub(super) fn digit(self, symbol: usize, place: usize) -> usize {
        symbol / self.radix().pow(place as u32) % self.radix()
    }

    /// For each symbol, the sum of its digits, each multiplied by the weight of its place.
    pub(super) fn weighted_sums(self, weights: &[i64]) -> Checked<Vec<i64>> {
        let mut sums = Vec::with_capacity(self.symbols(weights.len())?);
        sums.push(0);
        for weight in weights {
            let known = sums.len();
            for earlier in 0..known * (self.radix() - 1) {
                sums.push(sums[earlier] + weight);
            }
        }
        Ok(sums)
    }

    /// The digits of a natural number, the last one first.
    pub(super) fn digits(self, number: &Int, meter: &mut Meter) -> Checked<Vec<usize>> {
        match self {
            Self::Base(base) => {
                let digits = Calculator::new(Sieve::none(), meter).digits(number, &base.into())?;
                Ok(digits.iter().rev().filter_map(Int::to_usize).collect())
            }
            Self::Fibonacci => Ok(Calculator::new(Sieve::none(), meter).zeckendorf_digits(number)?),
        }
    }

    /// The number with these digits, the last one first.
    pub(super) fn number(self, digits: &[usize], meter: &mut Meter) -> Checked<Int> {
        match self {
            Self::Base(base) => {
                number_in_base(base, digits, &mut Calculator::new(Sieve::none(), meter))
            }
            Self::Fibonacci => Ok(Calculator::new(Sieve::none(), meter).zeckendorf_sum(digits)?),
        }
    }

    /// The automaton of a constraint.
    pub(super) fn linear(self, constraint: &Constraint, meter: &mut Meter) -> Checked<Dfa> {
        match self {
            Self::Base(base) => {
                let sums = self.weighted_sums(&constraint.coefficients)?;
                linear_in_base(base.into(), &sums, constraint, meter)
            }
            Self::Fibonacci => zeckendorf::linear(constraint, meter),
        }
    }
}

/// Halves a long number, since adding one digit at a time takes quadratic time.
fn number_in_base(base: u32, digits: &[usize], calc: &mut Calculator) -> Checked<Int> {
    if digits.len() <= 1 {
        return Ok(digits.first().map_or(Int::ZERO, |&digit| digit.into()));
    }
    let (low, high) = digits.split_at(digits.len() / 2);
    let unit = calc.power(&base.into(), &low.len().into())?;
    let high = number_in_base(base, high, calc)?;
    Ok(&calc.multiply(&high, &unit)? + &number_in_base(base, low, calc)?)
}

/// The state is the carry, as in addition by hand. It is `None` once a digit has come out wrong.
fn linear_in_base(
    base: i128,
    sums: &[i64],
    constraint: &Constraint,
    meter: &mut Meter,
) -> Checked<Dfa> {
    let symbols = sums.len();
    let total = |carry: i128, symbol: usize| carry + i128::from(sums[symbol]);
    match constraint.kind {
        Kind::NonNegative => {
            let step = |&carry: &i128, symbol| total(carry, symbol).div_euclid(base);
            Dfa::explore(
                symbols,
                constraint.constant,
                step,
                |&carry| carry >= 0,
                meter,
            )
        }
        Kind::Zero => {
            let step = |&carry: &Option<i128>, symbol| {
                let total = total(carry?, symbol);
                (total % base == 0).then_some(total / base)
            };
            let start = Some(constraint.constant);
            Dfa::explore(symbols, start, step, |&carry| carry == Some(0), meter)
        }
        Kind::MultipleOf(modulus) => {
            let start = Some(Congruence {
                carry: constraint.constant.rem_euclid(modulus.into()),
                modulus: modulus.into(),
            });
            let step = |state: &Option<Congruence>, symbol| {
                let state = state.as_ref()?;
                Congruence::divided(total(state.carry, symbol), state.modulus, base)
            };
            let accepts =
                |state: &Option<Congruence>| state.as_ref().is_some_and(|state| state.carry == 0);
            Dfa::explore(symbols, start, step, accepts, meter)
        }
    }
}

impl Congruence {
    /// What it says of x that `base * x + total` is a multiple of `modulus`, unless no x will do.
    fn divided(total: i128, modulus: u64, base: i128) -> Option<Self> {
        let mut equivalents = (0..base).map(|times| total + times * i128::from(modulus));
        let divisible = equivalents.find(|total| total % base == 0)?;
        let modulus = modulus / gcd(modulus, base as u64);
        Some(Self {
            carry: (divisible / base).rem_euclid(modulus.into()),
            modulus,
        })
    }
}
