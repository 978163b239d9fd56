//! The names of all that the checker takes on trust about numbers.
//!
//! An [`Axiom`] names one place in the code that assumes a formula. A [`Fact`] is the sentence that a
//! printed proof gives for a group of them. An axiom with no fact is a definition or a plain bound.

use std::collections::BTreeSet;

macro_rules! facts {
    ($($name:ident $words:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Fact { $($name),* }

        impl Fact {
            pub(super) const ALL: &[Self] = &[$(Self::$name),*];

            pub(crate) fn in_words(self) -> &'static str {
                match self { $(Self::$name => $words),* }
            }
        }
    };
}

facts! {
    ProductSize "a product grows with each of its factors"
    ProductResidue "the remainder of a product follows from those of its factors"
    Divisor "a factor of a number divides it, and so does a divisor of that factor"
    Valuation "valuation(b, x) counts how often b divides x"
    ValuationAdds "the exponent of a prime in a product is the sum of its exponents in the factors"
    Power "the powers of b are 1, b, and so on, each b times the one before"
    PowerDivisors "the divisors of a power of a prime are its smaller powers"
    PowerResidue "the remainders of the powers of a number run through a cycle"
    SquareResidue "a square has the remainder of the square of some remainder"
    Prime "a prime has no divisor but 1 and itself"
    PrimeDividesProduct "a prime divides a product exactly when it divides a factor"
    PrimeCount "the prime factors of a product are those of its factors together, and a prime has exactly one"
    PrimeFactor "a number above 1 has a prime factor, and no divisor between 1 and its smallest one"
    PrimePi "prime_pi rises by one at each prime, starting at 2"
    Gcd "the gcd of two numbers is a multiple of each common divisor, and divides both"
    Digit "a digit is less than the base and at most the number, and the last digit is the remainder"
    Bits "xor is addition without carries"
    Multiples "a number is a multiple of the divisor plus its remainder, and such multiples lie a divisor apart"
}

pub(crate) type Facts = BTreeSet<Fact>;

macro_rules! axioms {
    ($($fact:expr => [$($name:ident),* $(,)?],)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum Axiom { $($($name,)*)* }

        impl Axiom {
            #[cfg(test)]
            pub(super) const ALL: &[Self] = &[$($(Self::$name,)*)*];

            pub(super) fn fact(self) -> Option<Fact> {
                match self { $($(Self::$name)|* => $fact,)* }
            }
        }
    };
}

axioms! {
    None => [
        ChoiceDefinition, ItemDefinition, IsqrtDefinition, EqualArguments,
        RemainderByConstant, RemainderBelowDivisor, QuotientIsNonNegative,
        SquareIsNonNegative, FibonacciIsPositive, PrimeCountIsPositive, PhiBounds, CountIsPositive,
    ],
    Some(Fact::ProductSize) => [ProductFromBelow, ProductFromAbove, ProductWithPrime],
    Some(Fact::ProductResidue) => [ProductResidue],
    Some(Fact::Divisor) => [FactorDivides, DivisorOfFactorDivides],
    Some(Fact::Valuation) => [SmallValuations, ValuationOfMultiple, OddPartIsOdd, PrimePowerDivides],
    Some(Fact::ValuationAdds) => [ValuationAdds],
    Some(Fact::Power) => [PowerDefinition, SmallPowers, PowersLieApart, NextPower, IlogDefinition, OddPartOfPowerOfTwo],
    Some(Fact::PowerDivisors) => [PowerDivisors],
    Some(Fact::PowerResidue) => [PowerResidue, PowerOfConstantResidue],
    Some(Fact::SquareResidue) => [SquareResidue],
    Some(Fact::Prime) => [SmallPrimes, MultipleOfPrime],
    Some(Fact::PrimeDividesProduct) => [PrimeDividesProduct],
    Some(Fact::PrimeCount) => [PrimeCountAdds, PrimeCountOfPower, PrimeHasOneFactor, FirstFactorsDivide],
    Some(Fact::PrimeFactor) => [PrimeFactorDivides, SmallestFactorOfMultiple, NoSmallerFactor, GcdIsNoSmaller],
    Some(Fact::PrimePi) => [SmallPrimePi, PrimePiRises, PrimeAtDefinition],
    Some(Fact::Gcd) => [GcdBounds, GcdIsSecond, GcdIsFirst, CommonPrimeFactor, SharedSmallestFactor, CoprimeToConstant, GcdWithConstant],
    Some(Fact::Digit) => [DigitBounds],
    Some(Fact::Multiples) => [MultiplesLieApart, MultipleOfSum],
    Some(Fact::Bits) => [AndBounds, LowestBitOfAnd, SecondBitOfAnd],
}
