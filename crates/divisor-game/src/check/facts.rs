//! All the number theory that the checker trusts. A test evaluates every statement made here on real numbers.

use std::collections::BTreeSet;

use super::logic::{Statement, Sum};
use super::theory::{Product, Symbol, Term, Theory};
use crate::rule::{Binary, Function};

/// The longest constant list whose items are spelt out.
const MOST_ITEMS: usize = 128;

macro_rules! facts {
    ($($name:ident $words:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Fact { $($name),* }

        impl Fact {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];

            pub(crate) fn in_words(self) -> &'static str {
                match self { $(Self::$name => $words),* }
            }
        }
    };
}

facts! {
    ProductSize "a product grows with each of its factors"
    ProductResidue "the remainders of the factors fix the remainder of a product, so an odd number has only odd divisors"
    Divisor "a factor of a number divides it, and so does a divisor of that factor"
    Valuation "valuation(b, x) counts how often b divides x"
    ValuationAdds "the exponent of a prime in a product is the sum of its exponents in the factors"
    Power "the powers of b are 1, b, and so on, each b times the one before"
    PowerDivisors "the divisors of a power of a prime are its smaller powers"
    PowerResidue "the remainders of the powers of a number run through a cycle"
    SquareResidue "a square has the remainder of the square of some remainder"
    Prime "a prime is at least 2, and is a multiple of no other prime"
    PrimeCount "the prime factors of a product are those of its factors together, and a prime has exactly one"
    PrimeFactor "a number above 1 has a prime factor, and no divisor between 1 and its smallest one"
    Gcd "the gcd of two numbers is a multiple of each common divisor, and divides both"
    Digit "a digit is less than the base and at most the number, and the last digit is the remainder"
    Bits "xor is addition without carries"
}

pub(crate) type Facts = BTreeSet<Fact>;

const _: () = assert!(Fact::ALL.len() <= super::cases::GIVEN);

impl Theory {
    /// States what holds of one new term, whose unknown is `own`.
    pub(super) fn describe(&mut self, term: &Term, own: &Sum) {
        match (&term.symbol, term.args.as_slice()) {
            (Symbol::Choice(condition), [then, otherwise]) => {
                self.know(
                    None,
                    (condition.clone() & own.equals(then))
                        | (!condition.clone() & own.equals(otherwise)),
                );
            }
            (Symbol::Item(items), [index]) if items.len() <= MOST_ITEMS => {
                let each = items
                    .iter()
                    .enumerate()
                    .map(|(at, item)| index.equals(at) & own.equals(item.clone()));
                self.know(
                    None,
                    index.below(0) | index.at_least(items.len()) | Statement::any(each),
                );
            }
            (Symbol::HasDigit, [x, base, digit]) => {
                let (sound, present) = (x.at_least(0) & base.at_least(2), own.at_least(1));
                let small = digit.at_least(0) & digit.below(base) & digit.at_most(x);
                let last = digit.equals(self.div_mod(x, base).1);
                self.know(
                    Fact::Digit,
                    sound.implies(present.implies(small) & last.implies(present)),
                );
            }
            (Symbol::Operator(op), [a, b]) => self.describe_operator(*op, a, b, own),
            (Symbol::Call(function), [x]) => self.describe_function(*function, x, own),
            (Symbol::Call(function), [first, x]) => self.describe_pair(*function, first, x, own),
            _ => {}
        }
    }

    fn describe_operator(&mut self, op: Binary, a: &Sum, b: &Sum, own: &Sum) {
        match op {
            Binary::Mul => {
                self.bound_product(&(a.at_least(0) & b.at_least(0)), [a, b], own);
                self.note_product(a.at_least(1) & b.at_least(1), [a, b], own);
            }
            Binary::FloorDiv
                if let Some(divisor) = b.as_constant().filter(|divisor| divisor.is_positive()) =>
            {
                let remainder = a.minus(own.times(divisor.clone()));
                self.know(None, remainder.at_least(0) & remainder.below(b));
                self.note_product(a.at_least(1) & remainder.equals(0), [b, own], a);
            }
            Binary::FloorDiv => {
                let remainder = self.term(Symbol::Operator(Binary::Mod), &[a, b]);
                let natural = a.at_least(0) & b.at_least(1);
                self.know(
                    None,
                    b.at_least(1)
                        .implies(remainder.at_least(0) & remainder.below(b)),
                );
                self.know(None, natural.implies(own.at_least(0)));
                self.bound_product(&natural, [b, own], &a.minus(&remainder));
                self.note_product(
                    a.at_least(1) & b.at_least(1) & remainder.at_most(0),
                    [b, own],
                    a,
                );
            }
            Binary::Pow => {
                let exact = self.test(Function::IsPower, &[a, own])
                    & self.call(Function::Valuation, &[a, own]).equals(b);
                self.know(
                    Fact::Power,
                    (a.at_least(2) & b.at_least(0)).implies(own.above(b) & exact),
                );
            }
            Binary::BitAnd => {
                let within = own.at_least(0)
                    & own.at_most(a)
                    & own.at_most(b)
                    & a.equals(b).implies(own.equals(a));
                self.know(Fact::Bits, (a.at_least(0) & b.at_least(0)).implies(within));
                let odd = |x: &Sum| !x.is_multiple_of(2);
                let second = |x: &Sum| x.minus(2).is_multiple_of(4) | x.minus(3).is_multiple_of(4);
                self.know(Fact::Bits, odd(own).exactly_when(odd(a) & odd(b)));
                self.know(Fact::Bits, second(own).exactly_when(second(a) & second(b)));
            }
            _ => {}
        }
    }

    fn describe_function(&mut self, function: Function, x: &Sum, own: &Sum) {
        let (positive, yes) = (x.at_least(1), own.at_least(1));
        match function {
            Function::IsPrime => {
                self.know(
                    Fact::Prime,
                    yes.implies(x.at_least(2)) & (x.at_least(2) & x.at_most(3)).implies(yes),
                );
            }
            Function::IsSquare => self.know(None, yes.implies(x.at_least(0))),
            Function::IsFibonacci => self.know(None, yes.implies(positive)),
            Function::BigOmega | Function::Omega => {
                self.know(
                    None,
                    positive.implies(own.at_least(0) & yes.exactly_when(x.at_least(2))),
                );
            }
            Function::Phi => self.know(None, positive.implies(yes & own.at_most(x))),
            Function::Tau | Function::Sigma => self.know(None, positive.implies(yes)),
            Function::Popcount => self.know(None, positive.implies(yes)),
            Function::Isqrt => {
                let square = self.product(own, own);
                let between = square.at_most(x) & x.at_most(square.plus(own.times(2)));
                self.know(None, x.at_least(0).implies(own.at_least(0) & between));
            }
            Function::OddPart => {
                let twos = self.call(Function::Valuation, &[&2.into(), x]);
                let even_part = self.power(&2.into(), &twos);
                self.know(
                    Fact::Valuation,
                    positive.implies(yes & !own.is_multiple_of(2)),
                );
                let pure = self.test(Function::IsPower, &[&2.into(), x]);
                self.know(
                    Fact::Power,
                    positive.implies(own.equals(1).exactly_when(pure)),
                );
                self.bound_product(&positive, [own, &even_part], x);
                self.note_product(positive, [own, &even_part], x);
            }
            Function::Spf | Function::Lpf => {
                let factor =
                    self.test(Function::IsPrime, &[own]) & self.div_mod(x, own).1.equals(0);
                self.know(Fact::PrimeFactor, x.at_least(2).implies(factor));
                if function == Function::Spf {
                    self.know(
                        Fact::PrimeFactor,
                        (x.at_least(2) & x.is_multiple_of(2)).implies(own.equals(2)),
                    );
                }
            }
            _ => {}
        }
    }

    fn describe_pair(&mut self, function: Function, first: &Sum, x: &Sum, own: &Sum) {
        let (positive, yes) = (x.at_least(1), own.at_least(1));
        match (
            function,
            first.as_small().filter(|base| (2..1 << 31).contains(base)),
        ) {
            (Function::Valuation, Some(base)) => {
                let once = yes.exactly_when(x.is_multiple_of(base));
                let twice = own.at_least(2).exactly_when(x.is_multiple_of(base * base));
                self.know(
                    Fact::Valuation,
                    positive.implies(own.at_least(0) & once & twice),
                );
            }
            (Function::IsPower, base) => {
                let multiple = base.map_or(Statement::TRUE, |base| x.is_multiple_of(base));
                let only = yes.implies(x.equals(1) | (x.at_least(first) & multiple));
                self.know(
                    Fact::Power,
                    first
                        .at_least(2)
                        .implies(only & (x.equals(1) | x.equals(first)).implies(yes)),
                );
            }
            (Function::Ilog, Some(base)) => {
                let power = self.power(first, own);
                self.know(
                    Fact::Power,
                    positive
                        .implies(own.at_least(0) & power.at_most(x) & x.below(power.times(base))),
                );
            }
            (Function::FirstFactors, _) => {
                let enough = positive
                    & first.at_least(0)
                    & self.call(Function::BigOmega, &[x]).at_least(first);
                let counted = self.call(Function::BigOmega, &[own]).equals(first);
                let divides = self.div_mod(x, own).1.equals(0);
                self.know(Fact::PrimeCount, enough.implies(yes & counted & divides));
            }
            (Function::Gcd, _) => {
                for other in [first.clone(), x.clone(), first.minus(x), x.minus(first)] {
                    self.know(
                        Fact::Gcd,
                        other.at_least(1).implies(yes.clone() & own.at_most(&other)),
                    );
                }
                self.know(
                    Fact::Gcd,
                    (positive & (first.equals(x) | first.equals(0))).implies(own.equals(x)),
                );
                self.know(
                    Fact::Gcd,
                    (first.at_least(1) & x.equals(0)).implies(own.equals(first)),
                );
            }
            _ => {}
        }
    }

    /// Where `holds`, neither factor is negative and `whole` is their product.
    fn bound_product(&mut self, holds: &Statement, [a, b]: [&Sum; 2], whole: &Sum) {
        for (one, other) in [(a, b), (b, a)] {
            for k in 0..=3 {
                let (from_below, from_above) = (
                    whole.at_least(other.times(k)),
                    whole.at_most(other.times(k)),
                );
                self.know(
                    Fact::ProductSize,
                    (holds.clone() & one.at_least(k)).implies(from_below),
                );
                self.know(
                    Fact::ProductSize,
                    (holds.clone() & one.at_most(k)).implies(from_above),
                );
            }
        }
    }

    fn note_product(&mut self, holds: Statement, factors: [&Sum; 2], whole: &Sum) {
        self.products.push(Product {
            holds,
            factors: factors.map(Sum::clone),
            whole: whole.clone(),
        });
    }
}
