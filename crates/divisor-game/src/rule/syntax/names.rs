//! What may be called, under which names, and what to write in place of what may not.
//!
//! These names are looked up only before a bracket, so a variable may have any of them.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::rule::function::Function;
use crate::rule::spelling::nearest;

/// A function of the core, or one of Python's or SymPy's that is rewritten to the core.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Callee {
    Core(Function),
    Int,
    Bool,
    Floor,
    Ceil,
    Pow,
    DivMod,
    Perm,
    List,
    Set,
    Sorted,
    Reversed,
    ProperDivisors,
    ProperDivisorCount,
    DivisorSigma,
    PrimeRange,
    IntegerLog,
    Trailing,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    BitLength,
    BitCount,
    Count,
}

const OTHER_NAMES: [(&str, Callee); 31] = [
    ("int", Callee::Int),
    ("bool", Callee::Bool),
    ("floor", Callee::Floor),
    ("ceil", Callee::Ceil),
    ("ceiling", Callee::Ceil),
    ("pow", Callee::Pow),
    ("divmod", Callee::DivMod),
    ("perm", Callee::Perm),
    ("list", Callee::List),
    ("tuple", Callee::List),
    ("set", Callee::Set),
    ("frozenset", Callee::Set),
    ("sorted", Callee::Sorted),
    ("reversed", Callee::Reversed),
    ("proper_divisors", Callee::ProperDivisors),
    ("proper_divisor_count", Callee::ProperDivisorCount),
    ("divisor_sigma", Callee::DivisorSigma),
    ("primerange", Callee::PrimeRange),
    ("integer_log", Callee::IntegerLog),
    ("trailing", Callee::Trailing),
    ("isprime", Callee::Core(Function::IsPrime)),
    ("primefactors", Callee::Core(Function::PrimeFactors)),
    ("totient", Callee::Core(Function::Phi)),
    ("divisor_count", Callee::Core(Function::Tau)),
    ("primenu", Callee::Core(Function::Omega)),
    ("primeomega", Callee::Core(Function::BigOmega)),
    ("primepi", Callee::Core(Function::PrimePi)),
    ("multiplicity", Callee::Core(Function::Valuation)),
    ("binomial", Callee::Core(Function::Comb)),
    ("igcd", Callee::Core(Function::Gcd)),
    ("ilcm", Callee::Core(Function::Lcm)),
];

const METHODS: [(&str, Method); 3] = [
    ("bit_length", Method::BitLength),
    ("bit_count", Method::BitCount),
    ("count", Method::Count),
];

/// The modules whose name may stand before a function's.
pub(super) const MODULES: [&str; 3] = ["math", "sympy", "ntheory"];

/// SymPy has functions of these names that mean something else, so they take no prefix.
const FALSE_FRIENDS: [(&str, &str); 2] = [
    (
        "fibonacci",
        "without a prefix, fibonacci(x) lists 1, 2, 3, 5, ... up to x",
    ),
    (
        "digits",
        "without a prefix, digits(x, b) lists the digits alone, and not the base before them",
    ),
];

/// What to write in place of functions that people reach for.
const ADVICE: [(&[&str], &str); 15] = [
    (
        &["sqrt", "integer_nthroot"],
        "isqrt(x) is the square root, rounded down",
    ),
    (
        &["bin"],
        "popcount(x) counts the ones in binary, and digits(x, 2) lists the bits",
    ),
    (
        &["__builtin_popcount", "__builtin_popcountll"],
        "write popcount(x)",
    ),
    (&["__gcd"], "write gcd(x, y)"),
    (
        &["str", "repr", "format", "hex", "oct"],
        "digits(x) lists the decimal digits as numbers, and digits(x, b) those in base b",
    ),
    (
        &["log", "log2", "log10"],
        "ilog(b, x) is the logarithm to base b, rounded down",
    ),
    (
        &["float", "round"],
        "all numbers are whole: a // b rounds down, and ceil(a / b) rounds up",
    ),
    (
        &["map"],
        "write a comprehension, as in [2 * x for x in digits(n)]",
    ),
    (
        &["filter"],
        "write a comprehension, as in [x for x in digits(n) if x > 0]",
    ),
    (
        &["enumerate", "zip"],
        "loop over the indices, as in `for i in range(len(digits(n)))`",
    ),
    (&["reduce"], "sum, prod, min, max and xor each take a list"),
    (
        &["next"],
        "take the first item of a list, as in [x for x in digits(n) if x > 0][0]",
    ),
    (
        &["factorint", "factors"],
        "prime_factors(x) lists the primes, valuation(p, x) is the exponent of one, and divisors(x) lists all divisors",
    ),
    (
        &["prime", "prevprime", "nextprime"],
        "primes(x) lists the primes up to x, and is_prime(x) tests one",
    ),
    (
        &["mex", "grundy"],
        "a rule says only what a move leaves, as in `n - k for k in [1, 2]`",
    ),
];

impl Callee {
    pub(super) fn named(name: &str, has_prefix: bool) -> Result<Self> {
        if has_prefix && let Some(advice) = look_up(&FALSE_FRIENDS, name) {
            let message = format!("SymPy's `{name}` is not part of the rule language");
            return Err(Error::input(message).with_hint(advice));
        }
        Self::find(name).ok_or_else(|| unknown_function(name))
    }

    pub(super) fn find(name: &str) -> Option<Self> {
        let core = || Function::public().find(|function| function.name() == name);
        look_up(&OTHER_NAMES, name).or_else(|| core().map(Self::Core))
    }

    /// How many arguments may be written, beside the keyword argument.
    pub(super) fn arity(self) -> RangeInclusive<usize> {
        match self {
            Self::Core(Function::Range) => 1..=3,
            Self::Core(Function::Digits) | Self::DivisorSigma | Self::PrimeRange => 1..=2,
            Self::Core(Function::Min | Function::Max | Function::Xor) => 1..=usize::MAX,
            Self::Core(Function::Gcd | Function::Lcm) => 2..=usize::MAX,
            Self::Core(function) if function.takes_list() => 1..=1,
            Self::Core(function) => function.domain().len()..=function.domain().len(),
            Self::Pow => 2..=3,
            Self::DivMod | Self::Perm | Self::IntegerLog => 2..=2,
            Self::Int
            | Self::Bool
            | Self::Floor
            | Self::Ceil
            | Self::List
            | Self::Set
            | Self::Sorted
            | Self::Reversed
            | Self::ProperDivisors
            | Self::ProperDivisorCount
            | Self::Trailing => 1..=1,
        }
    }

    /// Refuses all keyword arguments but `reverse` for `sorted`, and `default` for `min` and `max`.
    pub(super) fn require_keyword(self, name: &str, keyword: &str) -> Result<()> {
        let hint = match keyword {
            "reverse" if self == Self::Sorted => return Ok(()),
            "default" if matches!(self, Self::Core(Function::Min | Function::Max)) => return Ok(()),
            "proper" => "write proper_divisors(x) or proper_divisor_count(x)",
            "key" => "compute the keys in a comprehension, as in max(x % 3 for x in digits(n))",
            _ => "give the arguments in order, without names; to test for equality, write `==`",
        };
        Err(Error::input(format!("`{name}` takes no argument named `{keyword}`")).with_hint(hint))
    }
}

impl Method {
    pub(super) fn find(name: &str) -> Option<Self> {
        look_up(&METHODS, name)
    }

    pub(super) fn named(name: &str) -> Result<Self> {
        Self::find(name).ok_or_else(|| {
            let hint = match (
                Callee::find(name),
                nearest(name, METHODS.map(|(name, _)| name)),
            ) {
                (Some(_), _) => format!("call it as a function, as in {name}(...)"),
                (None, Some(known)) => format!("did you mean `{known}`?"),
                (None, None) => "the methods are .bit_length(), .bit_count() and .count(x)".into(),
            };
            Error::input(format!("there is no method `{name}`")).with_hint(hint)
        })
    }

    pub(super) fn arity(self) -> RangeInclusive<usize> {
        match self {
            Self::BitLength | Self::BitCount => 0..=0,
            Self::Count => 1..=1,
        }
    }
}

pub(super) fn require_arity(name: &str, arity: RangeInclusive<usize>, given: usize) -> Result<()> {
    if arity.contains(&given) {
        return Ok(());
    }
    let wanted = match arity.into_inner() {
        (1, 1) => "1 argument".into(),
        (least, usize::MAX) => format!("{least} or more arguments"),
        (least, most) if least == most => format!("{least} arguments"),
        (least, most) => format!("{least} to {most} arguments"),
    };
    Err(Error::input(format!(
        "`{name}` takes {wanted}, not {given}"
    )))
}

fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, value)| *value)
}

fn unknown_function(name: &str) -> Error {
    let error = Error::input(format!("there is no function `{name}`"));
    if let Some((_, advice)) = ADVICE.iter().find(|(names, _)| names.contains(&name)) {
        return error.with_hint(*advice);
    }
    if Method::find(name).is_some() {
        return error.with_hint(format!("it is a method, written as in x.{name}(...)"));
    }
    let core_names = Function::public().map(|function| function.name());
    match nearest(name, core_names.chain(OTHER_NAMES.map(|(name, _)| name))) {
        Some(known) => error.with_hint(format!("did you mean `{known}`?")),
        None => error,
    }
}
