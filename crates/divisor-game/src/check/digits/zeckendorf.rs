//! Linear constraints in Fibonacci digits, where a 1 at each place stands for one of 1, 2, 3, 5, ...
//!
//! A carry runs both ways in these digits, so a sum is followed from its first digit, and the automaton is reversed.

use super::dfa::{Dfa, START, State};
use super::numeration::{Constraint, Kind};
use crate::arith::Int;
use crate::check::certificate::Numeration;
use crate::check::declined::{Checked, Declined, require};
use crate::work::Meter;

/// The states of a sum grow with the square of its coefficients, so their sizes may add up to no more than this.
const MAX_WEIGHT: u64 = 48;

/// A larger constant is read digit by digit, as one more number.
const MAX_DIRECT_CONSTANT: u128 = 32;

/// A residue is followed together with two Fibonacci numbers, which repeat after at most 6 times the modulus.
const MAX_MODULUS: u32 = 128;

/// What the first digits of a sum come to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Prefix {
    Open {
        /// The sum if no digit follows.
        value: i64,
        /// The sum if one more 0 follows.
        shifted: i64,
    },
    /// Whatever follows, the sum and its constant come to more than 0.
    EndsPositive,
    EndsNegative,
}

/// The last digits of a sum, and the weights of the latest place and the next, all as residues.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Residues {
    sum: i64,
    previous: i64,
    weight: i64,
}

/// The automaton of a constraint.
pub(super) fn linear(constraint: &Constraint, meter: &mut Meter) -> Checked<Dfa> {
    let sums = Numeration::Fibonacci.weighted_sums(&constraint.coefficients)?;
    if let Kind::MultipleOf(modulus) = constraint.kind {
        return multiple(&sums, constraint.constant, modulus, meter);
    }
    let sizes = constraint
        .coefficients
        .iter()
        .map(|factor| factor.unsigned_abs());
    require(sizes.sum::<u64>() <= MAX_WEIGHT, Declined::TooLarge)?;
    if constraint.constant.unsigned_abs() > MAX_DIRECT_CONSTANT {
        return with_large_constant(constraint, meter);
    }
    let constant = constraint.constant as i64;
    let most_gain = sums.iter().copied().max().unwrap_or(0);
    let most_loss = -sums.iter().copied().min().unwrap_or(0);
    let step = |prefix: &Prefix, symbol: usize| {
        let Prefix::Open { value, shifted } = *prefix else {
            return *prefix;
        };
        let (value, shifted) = (shifted + sums[symbol], value + shifted + 2 * sums[symbol]);
        if stays_above(-constant, value, shifted, most_loss) {
            Prefix::EndsPositive
        } else if stays_above(constant, -value, -shifted, most_gain) {
            Prefix::EndsNegative
        } else {
            Prefix::Open { value, shifted }
        }
    };
    let allows_more = constraint.kind == Kind::NonNegative;
    let accepts = |prefix: &Prefix| match *prefix {
        Prefix::Open { value, .. } => value == -constant || (allows_more && value > -constant),
        Prefix::EndsPositive => allows_more,
        Prefix::EndsNegative => false,
    };
    let start = Prefix::Open {
        value: 0,
        shifted: 0,
    };
    Dfa::explore(sums.len(), start, step, accepts, meter)?.reversed(meter)
}

/// Whether a sum stays above `level` whatever follows, if no symbol counts less than `-loss`.
///
/// One more symbol gives at least `shifted - loss` and `value + shifted - 2 * loss`, which pass this test again.
fn stays_above(level: i64, value: i64, shifted: i64, loss: i64) -> bool {
    let floor = (level + 1).max(2 * loss);
    value >= floor && shifted >= floor + loss
}

fn with_large_constant(constraint: &Constraint, meter: &mut Meter) -> Checked<Dfa> {
    let numeration = Numeration::Fibonacci;
    let sign = constraint.constant.signum() as i64;
    let general = Constraint {
        coefficients: [constraint.coefficients.as_slice(), &[sign]].concat(),
        constant: 0,
        kind: constraint.kind,
    };
    let general = linear(&general, meter)?;
    let digits = numeration.digits(&Int::from(constraint.constant).abs(), meter)?;
    let symbols = numeration.symbols(constraint.coefficients.len())?;
    let step = |&(state, place): &(State, usize), symbol: usize| match digits.get(place) {
        Some(digit) => (general.step(state, symbol + digit * symbols), place + 1),
        None => (general.step(state, symbol), place),
    };
    // The constant may be longer than the numbers.
    let accepts = |&(state, place): &(State, usize)| {
        let rest = digits[place..].iter();
        general.accepts(rest.fold(state, |state, digit| general.step(state, digit * symbols)))
    };
    Dfa::explore(symbols, (START, 0), step, accepts, meter)
}

fn multiple(sums: &[i64], constant: i128, modulus: u32, meter: &mut Meter) -> Checked<Dfa> {
    require(modulus <= MAX_MODULUS, Declined::TooLarge)?;
    let start = Residues {
        sum: constant.rem_euclid(modulus.into()) as i64,
        previous: 1,
        weight: 1,
    };
    let modulus = i64::from(modulus);
    let step = |residues: &Residues, symbol: usize| Residues {
        sum: (residues.sum + residues.weight * sums[symbol]).rem_euclid(modulus),
        previous: residues.weight,
        weight: (residues.previous + residues.weight) % modulus,
    };
    Dfa::explore(sums.len(), start, step, |residues| residues.sum == 0, meter)
}
