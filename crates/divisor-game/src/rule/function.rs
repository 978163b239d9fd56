//! The functions of the language: their names, and what they take and give.

use crate::arith::Int;
use crate::error::{Error, Result};

/// What a function takes and gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It takes numbers and gives a list.
    List,
    /// It takes numbers and gives a number.
    Number,
    /// It takes numbers and gives 0 or 1.
    Truth,
    /// It takes one list and gives a number.
    Fold,
    /// It takes one list and gives 0 or 1.
    TruthFold,
}

#[derive(PartialEq)]
enum Visibility {
    /// A rule may call it.
    Public,
    /// Only the program itself builds calls of it.
    Hidden,
}

#[derive(PartialEq)]
enum Primes {
    /// A sieve makes it faster.
    Sieved,
    /// It has no use for a sieve.
    Plain,
}

/// The domain of an argument that may be any integer.
const ANY: Option<i64> = None;

macro_rules! functions {
    ($(
        $(#[$doc:meta])*
        $variant:ident $name:literal $kind:ident $visibility:ident $primes:ident [$($least:expr),*]
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) enum Function { $($(#[$doc])* $variant),* }

        impl Function {
            const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            #[inline]
            pub(crate) fn kind(self) -> Kind {
                match self { $(Self::$variant => Kind::$kind),* }
            }

            fn visibility(self) -> Visibility {
                match self { $(Self::$variant => Visibility::$visibility),* }
            }

            fn primes(self) -> Primes {
                match self { $(Self::$variant => Primes::$primes),* }
            }

            /// The least value of each argument, once defaults are filled in. A fold has none.
            ///
            /// The checker relies on a function being defined for all such arguments. The one
            /// exception is a range with a step of 0.
            pub(crate) fn domain(self) -> &'static [Option<i64>] {
                match self { $(Self::$variant => &[$($least),*]),* }
            }
        }
    };
}

functions! {
    Range        "range"         List      Public Plain  [ANY, ANY, ANY]
    Divisors     "divisors"      List      Public Sieved [Some(1)]
    PrimeFactors "prime_factors" List      Public Sieved [Some(1)]
    Digits       "digits"        List      Public Plain  [Some(0), Some(2)]
    Primes       "primes"        List      Public Sieved [Some(0)]
    Squares      "squares"       List      Public Plain  [Some(0)]
    Powers       "powers"        List      Public Plain  [Some(2), Some(0)]
    Fibonacci    "fibonacci"     List      Public Plain  [Some(0)]
    Submasks     "submasks"      List      Public Plain  [Some(0)]
    Len          "len"           Fold      Public Plain  []
    Min          "min"           Fold      Public Plain  []
    Max          "max"           Fold      Public Plain  []
    Xor          "xor"           Fold      Public Plain  []
    Sum          "sum"           Fold      Public Plain  []
    Prod         "prod"          Fold      Public Plain  []
    Any          "any"           TruthFold Public Plain  []
    All          "all"           TruthFold Public Plain  []
    IsPrime      "is_prime"      Truth     Public Sieved [ANY]
    IsSquare     "is_square"     Truth     Public Plain  [ANY]
    IsPower      "is_power"      Truth     Public Plain  [Some(2), ANY]
    IsFibonacci  "is_fibonacci"  Truth     Public Plain  [ANY]
    Abs          "abs"           Number    Public Plain  [ANY]
    Gcd          "gcd"           Number    Public Plain  [ANY, ANY]
    Lcm          "lcm"           Number    Public Plain  [ANY, ANY]
    Isqrt        "isqrt"         Number    Public Plain  [Some(0)]
    Ilog         "ilog"          Number    Public Plain  [Some(2), Some(1)]
    Valuation    "valuation"     Number    Public Plain  [Some(2), Some(1)]
    OddPart      "odd_part"      Number    Public Plain  [Some(1)]
    LeastZeckendorf "least_zeckendorf" Number Public Plain [Some(1)]
    Popcount     "popcount"      Number    Public Plain  [Some(0)]
    Factorial    "factorial"     Number    Public Plain  [Some(0)]
    Comb         "comb"          Number    Public Plain  [Some(0), Some(0)]
    /// This is `pow` with a modulus. With two arguments, `pow` is the operator `**`.
    PowMod       "pow"           Number    Public Plain  [ANY, Some(0), Some(1)]
    Phi          "phi"           Number    Public Sieved [Some(1)]
    Tau          "tau"           Number    Public Sieved [Some(1)]
    Sigma        "sigma"         Number    Public Sieved [Some(1)]
    Omega        "omega"         Number    Public Sieved [Some(1)]
    BigOmega     "big_omega"     Number    Public Sieved [Some(1)]
    Spf          "spf"           Number    Public Sieved [Some(2)]
    Lpf          "lpf"           Number    Public Sieved [Some(2)]
    PrimePi      "prime_pi"      Number    Public Sieved [Some(0)]
    /// Two of its arguments are lists, so it has a [view](super::View::Automaton) of its own.
    Automaton    "automaton"     Number    Public Plain  [Some(0), Some(2), ANY]
    /// Shapes use `root(k, x)`, which is the floor of the k-th root of x, and -1 below 0.
    Root         "root"          Number    Hidden Plain  [Some(2), ANY]
    /// Proofs use `first_factors(k, x)`, the product of the k smallest prime factors of x.
    FirstFactors "first_factors" Number    Hidden Plain  [Some(0), Some(1)]
}

impl Function {
    /// The functions that a rule may call.
    pub(crate) fn public() -> impl Iterator<Item = Self> {
        let all = Self::ALL.iter().copied();
        all.filter(|function| function.visibility() == Visibility::Public)
    }

    pub(crate) fn returns_list(self) -> bool {
        self.kind() == Kind::List
    }

    #[inline]
    pub(crate) fn takes_list(self) -> bool {
        matches!(self.kind(), Kind::Fold | Kind::TruthFold)
    }

    /// Whether it gives only 0 or 1.
    pub(crate) fn is_test(self) -> bool {
        matches!(self.kind(), Kind::Truth | Kind::TruthFold)
    }

    /// Whether a sieve makes it faster.
    pub(crate) fn uses_primes(self) -> bool {
        self.primes() == Primes::Sieved
    }

    #[inline]
    pub(crate) fn require_domain(self, args: &[Int]) -> Result<()> {
        for (index, (arg, least)) in args.iter().zip(self.domain()).enumerate() {
            if let Some(least) = *least
                && *arg < Int::Small(least)
            {
                return Err(self.outside_domain(args, index, least));
            }
        }
        Ok(())
    }

    #[cold]
    fn outside_domain(self, args: &[Int], index: usize, least: i64) -> Error {
        let name = self.name();
        let written = args.iter().map(Int::brief).collect::<Vec<_>>().join(", ");
        let which = if args.len() == 1 {
            "its"
        } else {
            ["its first", "its second", "its third"][index]
        };
        let message =
            format!("{name}({written}) is not defined: {which} argument must be at least {least}");
        Error::input(message).with_hint("add a condition that skips this case, such as `if n > 1`")
    }
}
