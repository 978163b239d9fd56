//! The trusted axioms about one application, which are assumed as soon as it is made. Those that tie
//! several together are in [`relations`](super::relations). A test evaluates each on actual numbers.
//!
//! Throughout, `own` is the unknown that stands for the application.

use super::fact::Axiom;
use super::formula::Formula;
use super::linear::LinearTerm;
use super::theory::{Application, Operator, Product, Symbol, Theory};
use crate::arith::Int;
use crate::rule::Function;

/// The longest constant list whose items are spelt out.
const MAX_ITEMS: usize = 128;

/// A product is compared with this many times each factor, and with every smaller multiple.
const MAX_COMPARED_MULTIPLE: i64 = 3;

impl Theory<'_> {
    pub(super) fn describe(&mut self, application: &Application, own: &LinearTerm) {
        let args = application.args.as_slice();
        match &application.symbol {
            Symbol::Choice(condition) => {
                let [then, otherwise] = args else { return };
                let chosen = condition.clone() & own.equals(then);
                let not_chosen = !condition.clone() & own.equals(otherwise);
                self.assume(Axiom::ChoiceDefinition, chosen | not_chosen);
            }
            Symbol::Item(items) => {
                let [index] = args else { return };
                self.describe_item(items, index, own);
            }
            Symbol::PrimeAt => {
                let [last, index] = args else { return };
                self.describe_prime_at(last, index, own);
            }
            Symbol::HasDigit => {
                let [x, base, digit] = args else { return };
                self.describe_digit(x, base, digit, own);
            }
            Symbol::Operator(operator) => {
                let [a, b] = args else { return };
                match operator {
                    Operator::Product => self.describe_product(a, b, own),
                    Operator::Quotient => self.describe_quotient(a, b, own),
                    // The axioms of the quotient speak of the remainder too.
                    Operator::Remainder => {}
                    Operator::Power => self.describe_power(a, b, own),
                    Operator::BitAnd => self.describe_bit_and(a, b, own),
                }
            }
            Symbol::Call(function) => self.describe_call(*function, args, own),
            Symbol::Free(_) | Symbol::GrundyValue => {}
        }
    }

    fn describe_call(&mut self, function: Function, args: &[LinearTerm], own: &LinearTerm) {
        // A function of one number has it as both its first and its last argument.
        let Some(first) = args.first() else { return };
        let Some(x) = args.last() else { return };
        let x_is_positive = x.at_least(1);
        let is_positive = own.at_least(1);
        match function {
            Function::IsPrime => {
                let is_two_or_three = x.at_least(2) & x.at_most(3);
                let formula =
                    is_positive.implies(x.at_least(2)) & is_two_or_three.implies(is_positive);
                self.assume(Axiom::SmallPrimes, formula);
            }
            Function::IsSquare => self.assume(
                Axiom::SquareIsNonNegative,
                is_positive.implies(x.at_least(0)),
            ),
            Function::IsFibonacci => self.assume(
                Axiom::FibonacciIsPositive,
                is_positive.implies(x_is_positive),
            ),
            Function::BigOmega | Function::Omega => {
                let counts = own.at_least(0) & is_positive.exactly_when(x.at_least(2));
                self.assume(Axiom::PrimeCountIsPositive, x_is_positive.implies(counts));
            }
            Function::Phi => self.assume(
                Axiom::PhiBounds,
                x_is_positive.implies(is_positive & own.at_most(x)),
            ),
            Function::Tau | Function::Sigma | Function::Popcount | Function::LeastZeckendorf => {
                self.assume(Axiom::CountIsPositive, x_is_positive.implies(is_positive));
            }
            Function::Isqrt => self.describe_isqrt(x, own),
            Function::OddPart => self.describe_odd_part(x, own),
            Function::Spf | Function::Lpf => self.describe_prime_factor(x, own),
            Function::PrimePi => self.describe_prime_pi(x, own),
            Function::Valuation => self.describe_valuation(first, x, own),
            Function::IsPower => self.describe_is_power(first, x, own),
            Function::Ilog => self.describe_ilog(first, x, own),
            Function::FirstFactors => self.describe_first_factors(first, x, own),
            Function::Gcd => self.describe_gcd(first, x, own),
            // All that is known of these is that equal arguments give equal values.
            Function::Lcm
            | Function::Factorial
            | Function::Comb
            | Function::PowMod
            | Function::Automaton
            | Function::Root => {}
            // The translation writes these out, so they never become unknowns.
            Function::Abs
            | Function::Range
            | Function::Divisors
            | Function::PrimeFactors
            | Function::Digits
            | Function::Primes
            | Function::Squares
            | Function::Powers
            | Function::Fibonacci
            | Function::Submasks
            | Function::Len
            | Function::Min
            | Function::Max
            | Function::Xor
            | Function::Sum
            | Function::Prod
            | Function::Any
            | Function::All => {}
        }
    }

    fn describe_item(&mut self, items: &[Int], index: &LinearTerm, own: &LinearTerm) {
        if items.len() > MAX_ITEMS {
            return;
        }
        let case = |(place, item): (usize, &Int)| index.equals(place) & own.equals(item.clone());
        let is_outside = index.below(0) | index.at_least(items.len());
        let cases = Formula::any(items.iter().enumerate().map(case));
        self.assume(Axiom::ItemDefinition, is_outside | cases);
    }

    fn describe_digit(
        &mut self,
        x: &LinearTerm,
        base: &LinearTerm,
        digit: &LinearTerm,
        own: &LinearTerm,
    ) {
        let is_defined = x.at_least(0) & base.at_least(2);
        let occurs = own.at_least(1);
        let is_small = digit.at_least(0) & digit.below(base) & digit.at_most(x);
        let is_last = digit.equals(self.divide(x, base).remainder);
        let bounds = occurs.implies(is_small) & is_last.implies(occurs);
        self.assume(Axiom::DigitBounds, is_defined.implies(bounds));
    }

    fn describe_product(&mut self, a: &LinearTerm, b: &LinearTerm, own: &LinearTerm) {
        self.bound_product(&(a.at_least(0) & b.at_least(0)), [a, b], own);
        self.note_product(a.at_least(1) & b.at_least(1), [a, b], own);
    }

    fn describe_quotient(&mut self, a: &LinearTerm, b: &LinearTerm, own: &LinearTerm) {
        if let Some(divisor) = b.as_constant().filter(|divisor| divisor.is_positive()) {
            let remainder = a.minus(own.times(divisor.clone()));
            self.assume(
                Axiom::RemainderByConstant,
                remainder.at_least(0) & remainder.below(b),
            );
            self.note_product(a.at_least(1) & remainder.equals(0), [b, own], a);
            return;
        }
        let remainder = self.operate(Operator::Remainder, a, b);
        let is_in_range = remainder.at_least(0) & remainder.below(b);
        self.assume(
            Axiom::RemainderBelowDivisor,
            b.at_least(1).implies(is_in_range),
        );
        let are_natural = a.at_least(0) & b.at_least(1);
        self.assume(
            Axiom::QuotientIsNonNegative,
            are_natural.implies(own.at_least(0)),
        );
        self.bound_product(&are_natural, [b, own], &a.minus(&remainder));
        let is_exact = a.at_least(1) & b.at_least(1) & remainder.at_most(0);
        self.note_product(is_exact, [b, own], a);
    }

    fn describe_power(&mut self, base: &LinearTerm, exponent: &LinearTerm, own: &LinearTerm) {
        let is_power = self.test(Function::IsPower, &[base, own]);
        let has_exponent = self
            .call(Function::Valuation, &[base, own])
            .equals(exponent);
        let grows = base.at_least(2) & exponent.at_least(0);
        self.assume(
            Axiom::PowerDefinition,
            grows.implies(own.above(exponent) & is_power & has_exponent),
        );
    }

    fn describe_bit_and(&mut self, a: &LinearTerm, b: &LinearTerm, own: &LinearTerm) {
        let are_natural = a.at_least(0) & b.at_least(0);
        let is_within_both = own.at_least(0) & own.at_most(a) & own.at_most(b);
        let keeps_equals = a.equals(b).implies(own.equals(a));
        self.assume(
            Axiom::AndBounds,
            are_natural.implies(is_within_both & keeps_equals),
        );

        let lowest = |x: &LinearTerm| !x.is_multiple_of(2);
        self.assume(
            Axiom::LowestBitOfAnd,
            lowest(own).exactly_when(lowest(a) & lowest(b)),
        );
        let second = |x: &LinearTerm| x.is_congruent(2, 4) | x.is_congruent(3, 4);
        self.assume(
            Axiom::SecondBitOfAnd,
            second(own).exactly_when(second(a) & second(b)),
        );
    }

    fn describe_isqrt(&mut self, x: &LinearTerm, own: &LinearTerm) {
        let square = self.product(own, own);
        let is_between = square.at_most(x) & x.at_most(square.plus(own.times(2)));
        self.assume(
            Axiom::IsqrtDefinition,
            x.at_least(0).implies(own.at_least(0) & is_between),
        );
    }

    fn describe_odd_part(&mut self, x: &LinearTerm, own: &LinearTerm) {
        let is_defined = x.at_least(1);
        let two = LinearTerm::from(2);
        let twos = self.call(Function::Valuation, &[&two, x]);
        let even_part = self.power(&two, &twos);
        self.assume(
            Axiom::OddPartIsOdd,
            is_defined.implies(own.at_least(1) & !own.is_multiple_of(2)),
        );
        let is_power = self.test(Function::IsPower, &[&two, x]);
        self.assume(
            Axiom::OddPartOfPowerOfTwo,
            is_defined.implies(own.equals(1).exactly_when(is_power)),
        );
        self.bound_product(&is_defined, [own, &even_part], x);
        self.note_product(is_defined, [own, &even_part], x);
    }

    fn describe_prime_factor(&mut self, x: &LinearTerm, own: &LinearTerm) {
        let is_prime = self.test(Function::IsPrime, &[own]);
        let divides = self.divides(own, x);
        self.assume(
            Axiom::PrimeFactorDivides,
            x.at_least(2).implies(is_prime & divides),
        );
    }

    fn describe_valuation(&mut self, base: &LinearTerm, x: &LinearTerm, own: &LinearTerm) {
        let Some(base) = small_base(base) else { return };
        let once = own.at_least(1).exactly_when(x.is_multiple_of(base));
        let twice = own.at_least(2).exactly_when(x.is_multiple_of(base * base));
        self.assume(
            Axiom::SmallValuations,
            x.at_least(1).implies(own.at_least(0) & once & twice),
        );
    }

    fn describe_is_power(&mut self, base: &LinearTerm, x: &LinearTerm, own: &LinearTerm) {
        let is_power = own.at_least(1);
        let is_multiple = small_base(base).map_or(Formula::TRUE, |base| x.is_multiple_of(base));
        let necessary = is_power.implies(x.equals(1) | (x.at_least(base) & is_multiple));
        let sufficient = (x.equals(1) | x.equals(base)).implies(is_power);
        self.assume(
            Axiom::SmallPowers,
            base.at_least(2).implies(necessary & sufficient),
        );
    }

    fn describe_ilog(&mut self, base: &LinearTerm, x: &LinearTerm, own: &LinearTerm) {
        let Some(factor) = small_base(base) else {
            return;
        };
        let power = self.power(base, own);
        let is_between = power.at_most(x) & x.below(power.times(factor));
        self.assume(
            Axiom::IlogDefinition,
            x.at_least(1).implies(own.at_least(0) & is_between),
        );
    }

    fn describe_first_factors(&mut self, count: &LinearTerm, x: &LinearTerm, own: &LinearTerm) {
        let available = self.call(Function::BigOmega, &[x]);
        let has_enough = x.at_least(1) & count.at_least(0) & available.at_least(count);
        let has_that_many = self.call(Function::BigOmega, &[own]).equals(count);
        let divides = self.divides(own, x);
        self.assume(
            Axiom::FirstFactorsDivide,
            has_enough.implies(own.at_least(1) & has_that_many & divides),
        );
    }

    fn describe_gcd(&mut self, a: &LinearTerm, b: &LinearTerm, own: &LinearTerm) {
        for multiple in [a.clone(), b.clone(), a.minus(b), b.minus(a)] {
            let is_within = own.at_least(1) & own.at_most(&multiple);
            self.assume(Axiom::GcdBounds, multiple.at_least(1).implies(is_within));
        }
        let is_second = b.at_least(1) & (a.equals(b) | a.equals(0));
        self.assume(Axiom::GcdIsSecond, is_second.implies(own.equals(b)));
        let is_first = a.at_least(1) & b.equals(0);
        self.assume(Axiom::GcdIsFirst, is_first.implies(own.equals(a)));
        for [one, other] in [[a, b], [b, a]] {
            if let Some(constant @ 1..) = one.as_small() {
                self.describe_gcd_with(constant, other, own);
            }
        }
    }

    /// Where `holds` is true, neither factor is negative and `whole` is their product.
    fn bound_product(&mut self, holds: &Formula, [a, b]: [&LinearTerm; 2], whole: &LinearTerm) {
        for [one, other] in [[a, b], [b, a]] {
            for k in 0..=MAX_COMPARED_MULTIPLE {
                let multiple = other.times(k);
                let is_large = holds.clone() & one.at_least(k);
                self.assume(
                    Axiom::ProductFromBelow,
                    is_large.implies(whole.at_least(&multiple)),
                );
                let is_small = holds.clone() & one.at_most(k);
                self.assume(
                    Axiom::ProductFromAbove,
                    is_small.implies(whole.at_most(&multiple)),
                );
            }
        }
    }

    fn note_product(&mut self, holds: Formula, factors: [&LinearTerm; 2], whole: &LinearTerm) {
        self.products.push(Product {
            holds,
            factors: factors.map(LinearTerm::clone),
            whole: whole.clone(),
        });
    }
}

/// A constant base whose square fits an `i64`.
fn small_base(base: &LinearTerm) -> Option<i64> {
    base.as_small().filter(|base| (2..1 << 31).contains(base))
}
