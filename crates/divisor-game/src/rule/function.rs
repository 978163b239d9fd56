//! The functions of the language: their names, and what they take and give.

use std::ops::RangeInclusive;

use crate::arith::Int;
use crate::error::{Error, Result};

/// The domain of an argument that may be any integer.
const ANY: Option<i64> = None;

macro_rules! functions {
    ($($variant:ident $name:literal [$($least:expr),*]),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) enum Function { $($variant),* }

        impl Function {
            const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// The least value of each argument, once defaults are filled in. A fold has none: it takes one list.
            pub(crate) fn domain(self) -> &'static [Option<i64>] {
                match self { $(Self::$variant => &[$($least),*]),* }
            }
        }
    };
}

functions! {
    Range "range" [ANY, ANY, ANY],
    Divisors "divisors" [Some(1)],
    PrimeFactors "prime_factors" [Some(1)],
    Digits "digits" [Some(0), Some(2)],
    Primes "primes" [Some(0)],
    Squares "squares" [Some(0)],
    Powers "powers" [Some(2), Some(0)],
    Fibonacci "fibonacci" [Some(0)],
    Len "len" [],
    Min "min" [],
    Max "max" [],
    Xor "xor" [],
    Sum "sum" [],
    Any "any" [],
    All "all" [],
    IsPrime "is_prime" [ANY],
    IsSquare "is_square" [ANY],
    IsPower "is_power" [Some(2), ANY],
    IsFibonacci "is_fibonacci" [ANY],
    Abs "abs" [ANY],
    Gcd "gcd" [ANY, ANY],
    Lcm "lcm" [ANY, ANY],
    Isqrt "isqrt" [Some(0)],
    Ilog "ilog" [Some(2), Some(1)],
    Valuation "valuation" [Some(2), Some(1)],
    OddPart "odd_part" [Some(1)],
    Popcount "popcount" [Some(0)],
    Phi "phi" [Some(1)],
    Tau "tau" [Some(1)],
    Sigma "sigma" [Some(1)],
    Omega "omega" [Some(1)],
    BigOmega "big_omega" [Some(1)],
    Spf "spf" [Some(2)],
    Lpf "lpf" [Some(2)],
    PrimePi "prime_pi" [Some(0)],
    Root "root" [Some(2), ANY],
    FirstFactors "first_factors" [Some(0), Some(1)],
}

impl Function {
    /// The last two are not part of the language. Shapes use `root(k, x)`, the floor of the k-th root and -1 below 0.
    /// Proofs use `first_factors(k, x)`, the product of the k smallest prime factors of x.
    fn public() -> impl Iterator<Item = Self> {
        Self::ALL
            .iter()
            .copied()
            .filter(|function| *function < Self::Root)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::public().find(|function| function.name() == name)
    }

    pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
        Self::public().map(|function| function.name())
    }

    /// How many arguments may be written.
    pub(crate) fn arity(self) -> RangeInclusive<usize> {
        match self {
            Self::Range => 1..=3,
            Self::Digits => 1..=2,
            Self::Min | Self::Max | Self::Xor => 1..=usize::MAX,
            Self::Gcd | Self::Lcm => 2..=usize::MAX,
            _ => self.domain().len().max(1)..=self.domain().len().max(1),
        }
    }

    pub(crate) fn returns_list(self) -> bool {
        self <= Self::Fibonacci
    }

    pub(crate) fn takes_list(self) -> bool {
        self.domain().is_empty()
    }

    pub(crate) fn is_test(self) -> bool {
        (Self::Any..=Self::IsFibonacci).contains(&self)
    }

    /// Whether a sieve makes it faster.
    pub(crate) fn uses_primes(self) -> bool {
        matches!(
            self,
            Self::Divisors | Self::PrimeFactors | Self::Primes | Self::IsPrime
        ) || (Self::Phi..=Self::PrimePi).contains(&self)
    }

    #[inline]
    pub(crate) fn require_domain(self, args: &[Int]) -> Result<()> {
        let outside =
            |(arg, least): (&Int, &Option<i64>)| least.filter(|&least| *arg < Int::Small(least));
        match args
            .iter()
            .zip(self.domain())
            .enumerate()
            .find_map(|(index, pair)| Some((index, outside(pair)?)))
        {
            None => Ok(()),
            Some((index, least)) => Err(self.outside_domain(args, index, least)),
        }
    }

    #[cold]
    fn outside_domain(self, args: &[Int], index: usize, least: i64) -> Error {
        let written = args.iter().map(Int::brief).collect::<Vec<_>>().join(", ");
        let which = if args.len() == 1 {
            "its"
        } else {
            ["its first", "its second"][index]
        };
        Error::input(format!(
            "{}({written}) is not defined: {which} argument must be at least {least}",
            self.name()
        ))
        .with_hint("guard the call with a condition, such as `if n > 1`")
    }
}
