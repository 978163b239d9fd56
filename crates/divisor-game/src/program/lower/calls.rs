//! A rule's functions as calls of helpers, with the bounds of their results.

use super::bounds::Bounds;
use super::numbers::power;
use super::scope::{Bounded, Lowering, untranslatable};
use crate::arith::{Calculator, Int, Sieve};
use crate::error::{Error, Result};
use crate::program::tree::{Builtin, Value};
use crate::rule::{Expr, Function};

/// The helpers divide by every number up to the square root, which past these takes too long for one input.
const MAX_TRIAL_PRIME: u64 = 1_000_000_000_000;
const MAX_FACTORED: u64 = 100_000_000_000_000;

/// A sieve past this takes more memory than a judge allows.
pub(super) const MAX_SIEVED: u64 = 100_000_000;

impl Lowering<'_> {
    /// For a function that gives a list, the bounds are those of its items.
    pub(super) fn call(&mut self, function: Function, args: &[Expr]) -> Result<Bounded> {
        if let (Function::Root, [degree, value]) = (function, args) {
            return self.root(degree, value);
        }
        let mut values = Vec::new();
        let mut all_bounds = Vec::new();
        for (arg, least) in args.iter().zip(function.domain()) {
            let Bounded { value, bounds } = self.number(arg)?;
            values.push(value);
            all_bounds.push(least.map_or(bounds.clone(), |least| bounds.from(least)));
        }
        // A function of one number has it as both its first and its last argument.
        let first = &all_bounds[0];
        let x = &all_bounds[all_bounds.len() - 1];
        let size = x.size();
        let up_to_x = |least: i64| Bounds::new(least, size.clone());
        let truth = Bounds::new(0, 1);
        let logarithm = Bounds::new(0, size.bits());
        let mut calc = Calculator::new(Sieve::none(), self.meter);

        let (builtin, bounds) = match function {
            Function::Abs => (Builtin::Abs, up_to_x(0)),
            Function::Gcd => (Builtin::Gcd, Bounds::new(0, size.clone().max(first.size()))),
            Function::Lcm => (Builtin::Lcm, Bounds::new(0, &size * &first.size())),
            Function::Isqrt => (Builtin::Isqrt, Bounds::new(0, calc.root(2, &size)?)),
            Function::Ilog => (Builtin::Ilog, Bounds::new(0, calc.ilog(&first.low, &size)?)),
            Function::Valuation => (
                Builtin::Valuation,
                Bounds::new(0, calc.ilog(&first.low, &size)?),
            ),
            Function::OddPart => (Builtin::OddPart, up_to_x(1)),
            Function::LeastZeckendorf => (Builtin::LeastZeckendorf, up_to_x(1)),
            Function::Popcount => (Builtin::Popcount, logarithm),
            Function::IsSquare => (Builtin::IsSquare, truth),
            Function::IsPower => (Builtin::IsPower, truth),
            Function::IsFibonacci => (Builtin::IsFibonacci, truth),
            Function::IsPrime if size <= Int::from(MAX_TRIAL_PRIME) => (Builtin::IsPrime, truth),
            Function::IsPrime => (Builtin::IsLargePrime, truth),
            Function::Spf => (Builtin::Spf, up_to_x(2)),
            Function::Lpf => (Builtin::Lpf, up_to_x(2)),
            Function::Omega => (Builtin::Omega, logarithm),
            Function::BigOmega => (Builtin::BigOmega, logarithm),
            Function::Tau => (Builtin::Tau, up_to_x(1)),
            Function::Phi => (Builtin::Phi, up_to_x(1)),
            // The sum of the divisors is at most x times the sum of 1 / k up to x.
            Function::Sigma => (
                Builtin::Sigma,
                Bounds::new(1, &size * &Int::from(size.bits() + 1)),
            ),
            Function::PrimePi => (Builtin::PrimePi, up_to_x(0)),
            Function::Factorial => (Builtin::Factorial, factorial(&size)?),
            Function::Comb => (Builtin::Comb, combinations(first, x)?),
            Function::Divisors => (Builtin::Divisors, up_to_x(1)),
            Function::PrimeFactors => (Builtin::PrimeFactors, up_to_x(2)),
            Function::Digits => (Builtin::Digits, Bounds::new(0, &size - 1)),
            Function::Primes => (Builtin::Primes, up_to_x(2)),
            Function::Powers => (Builtin::Powers, up_to_x(1)),
            Function::Fibonacci => (Builtin::Fibonacci, up_to_x(1)),
            Function::Submasks => (Builtin::Submasks, up_to_x(0)),
            // The lists and folds among these become loops, and never get here.
            Function::PowMod
            | Function::Root
            | Function::FirstFactors
            | Function::Automaton
            | Function::Range
            | Function::Squares
            | Function::Len
            | Function::Min
            | Function::Max
            | Function::Xor
            | Function::Sum
            | Function::Prod
            | Function::Any
            | Function::All => {
                return Err(untranslatable(&format!("`{}`", function.name())));
            }
        };
        require_reach(builtin, function, &size)?;
        if matches!(builtin, Builtin::Popcount | Builtin::Submasks) {
            self.make_room_for_bits(x);
        }
        self.bounded(
            Value::Call {
                function: builtin,
                args: values,
            },
            bounds,
        )
    }
}

fn require_reach(builtin: Builtin, function: Function, size: &Int) -> Result<()> {
    let (most, written) = match builtin {
        Builtin::IsLargePrime => (u64::MAX, "2^64"),
        Builtin::IsPrime => return Ok(()),
        Builtin::PrimePi | Builtin::Primes => (MAX_SIEVED, "10^8"),
        _ if function.uses_primes() => (MAX_FACTORED, "10^14"),
        _ => return Ok(()),
    };
    if *size > Int::from(most) {
        return Err(Error::limit(format!(
            "`{}` is too slow in a program for numbers above {written}",
            function.name()
        )));
    }
    Ok(())
}

fn factorial(size: &Int) -> Result<Bounds> {
    // This power is larger than the factorial, and refuses a size that would take long.
    let own = Bounds::new(1, size.clone());
    power(&own, &own)?;
    let last = size.small().unwrap_or(0);
    Ok(Bounds::new(
        1,
        (1..=last).fold(Int::ONE, |product, factor| &product * factor),
    ))
}

/// There are at most n^k ways to choose k of n, and at most 2^n.
fn combinations(whole: &Bounds, chosen: &Bounds) -> Result<Bounds> {
    let by_choices = power(whole, chosen);
    let by_subsets = power(&Bounds::new(2, 2), whole);
    let most = match (by_choices, by_subsets) {
        (Ok(one), Ok(other)) => one.high.min(other.high),
        (one, other) => one.or(other)?.high,
    };
    Ok(Bounds::new(0, most))
}
