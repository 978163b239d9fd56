//! The trusted axioms about primes. Those on one particular prime are stated for each prime that
//! divides a modulus of the obligation. They need no case for each remainder, so the modulus may be large.

use std::collections::BTreeSet;

use super::declined::Checked;
use super::fact::Axiom;
use super::formula::Formula;
use super::linear::LinearTerm;
use super::theory::{Product, Symbol, Theory};
use crate::rule::{Expr, Function};

/// The gcd with a constant gets a case for each divisor, if there are at most so many.
const MAX_DIVISORS: usize = 32;

/// The powers of a constant get a case for each remainder, if there are at most so many.
const MAX_REMAINDERS: usize = 64;

/// The axioms on the size of a product already cover a factor up to this.
const LARGEST_COMPARED_FACTOR: i64 = 3;

/// The units of work in factoring a modulus, besides those that the arithmetic counts.
const WORK_PER_FACTORING: u64 = 500;

/// A call of a function in an obligation.
struct Call {
    args: Vec<LinearTerm>,
    result: LinearTerm,
}

/// A number of which the obligation takes the smallest prime factor.
struct Factored {
    number: LinearTerm,
    smallest: LinearTerm,
}

impl Theory<'_> {
    pub(super) fn relate_primes(&mut self, products: &[Product]) -> Checked<()> {
        let moduli: Vec<i64> = self.moduli.union(&self.large_moduli).copied().collect();
        // A product with a constant is linear, so it needs no axiom.
        let products: Vec<&Product> = products
            .iter()
            .filter(|product| product.factors[0].as_constant().is_none())
            .collect();
        let has_tests = !self.calls_of(Function::IsPrime).is_empty();
        let mut primes = BTreeSet::new();
        if has_tests {
            primes.insert(2);
        }
        if has_tests || !products.is_empty() || !self.calls_of(Function::Gcd).is_empty() {
            for &modulus in &moduli {
                self.tick(WORK_PER_FACTORING)?;
                primes.extend(self.prime_factors(modulus).unwrap_or_default());
            }
        }
        for prime in primes {
            self.relate_calls_to_prime(prime);
            for product in &products {
                self.relate_product_to_prime(product, prime);
            }
            self.pay()?;
        }
        for modulus in moduli {
            for call in self.calls_of(Function::IsPower) {
                self.relate_power_to_modulus(&call, modulus);
            }
            self.pay()?;
        }
        self.count_factors_of_powers();
        self.relate_gcds_to_smallest_factors()?;
        self.relate_prime_counts()
    }

    fn calls_of(&self, function: Function) -> Vec<Call> {
        let applications = self.applications.iter().enumerate();
        applications
            .filter(|(_, application)| application.symbol == Symbol::Call(function))
            .map(|(index, application)| Call {
                args: application.args.clone(),
                result: LinearTerm::unknown(index),
            })
            .collect()
    }

    /// The different primes that divide a positive number, if they are quick to find.
    fn prime_factors(&mut self, mut number: i64) -> Option<Vec<i64>> {
        let mut primes = Vec::new();
        while number > 1 {
            let smallest = Expr::call(Function::Spf, [number.into()]);
            let prime = self.constant_value(&smallest)?.small()?;
            primes.push(prime);
            while number % prime == 0 {
                number /= prime;
            }
        }
        Some(primes)
    }

    fn relate_calls_to_prime(&mut self, prime: i64) {
        for Call { args, result } in self.calls_of(Function::IsPrime) {
            let [x] = args.as_slice() else { continue };
            let is_that_prime = result.at_least(1).exactly_when(x.equals(prime));
            self.assume(
                Axiom::MultipleOfPrime,
                x.is_multiple_of(prime).implies(is_that_prime),
            );
        }
        for Call { args, result } in self.calls_of(Function::Spf) {
            let [x] = args.as_slice() else { continue };
            let has_that_factor = x.at_least(2) & x.is_multiple_of(prime);
            self.assume(
                Axiom::SmallestFactorOfMultiple,
                has_that_factor.implies(result.at_most(prime)),
            );
        }
        for Call { args, result } in self.calls_of(Function::Gcd) {
            let [a, b] = args.as_slice() else { continue };
            let divides_both = a.is_multiple_of(prime) & b.is_multiple_of(prime);
            self.assume(
                Axiom::CommonPrimeFactor,
                divides_both.exactly_when(result.is_multiple_of(prime)),
            );
        }
    }

    fn relate_product_to_prime(&mut self, product: &Product, prime: i64) {
        let Product {
            holds,
            factors: [a, b],
            whole,
        } = product;
        let divides_a_factor = a.is_multiple_of(prime) | b.is_multiple_of(prime);
        self.assume(
            Axiom::PrimeDividesProduct,
            holds.implies(whole.is_multiple_of(prime).exactly_when(divides_a_factor)),
        );
        if prime > LARGEST_COMPARED_FACTOR {
            for [one, other] in [[a, b], [b, a]] {
                let is_that_prime = holds.clone() & one.equals(prime);
                self.assume(
                    Axiom::ProductWithPrime,
                    is_that_prime.implies(whole.equals(other.times(prime))),
                );
            }
        }
    }

    /// The remainders of the powers of a constant end in a cycle. Each remainder before the cycle
    /// belongs to just one power.
    fn relate_power_to_modulus(&mut self, call: &Call, modulus: i64) {
        let [base, x] = call.args.as_slice() else {
            return;
        };
        let Some(constant) = base.as_constant().filter(|base| **base > 1.into()) else {
            return;
        };
        let Some(step) = constant.div_mod(&modulus.into()).1.small() else {
            return;
        };
        let mut remainders = vec![1];
        let cycle_start = loop {
            let next = remainders[remainders.len() - 1] * step % modulus;
            if let Some(start) = remainders.iter().position(|&known| known == next) {
                break start;
            }
            if remainders.len() == MAX_REMAINDERS {
                return;
            }
            remainders.push(next);
        };
        let mut cases = Vec::new();
        let mut power = LinearTerm::from(1);
        for _ in 0..cycle_start {
            cases.push(x.equals(&power));
            power = power.times(constant.clone());
        }
        for &remainder in &remainders[cycle_start..] {
            cases.push(x.is_congruent(remainder, modulus));
        }
        self.assume(
            Axiom::PowerOfConstantResidue,
            call.result.at_least(1).implies(Formula::any(cases)),
        );
    }

    /// A power of a prime has as many prime factors as its exponent says.
    fn count_factors_of_powers(&mut self) {
        let counts = self.calls_of(Function::BigOmega);
        let valuations = self.calls_of(Function::Valuation);
        for power in self.calls_of(Function::IsPower) {
            let [base, x] = power.args.as_slice() else {
                continue;
            };
            let count = counts.iter().find(|count| count.args[0] == *x);
            let exponent = valuations.iter().find(|own| own.args == power.args);
            if let (Some(count), Some(exponent), Some(_)) = (count, exponent, base.as_constant()) {
                let is_prime_power =
                    self.test(Function::IsPrime, &[base]) & power.result.at_least(1);
                self.assume(
                    Axiom::PrimeCountOfPower,
                    is_prime_power.implies(count.result.equals(&exponent.result)),
                );
            }
        }
    }

    /// The gcd of two numbers divides their difference too, and is the gcd of any two of the three.
    fn relate_gcds_to_smallest_factors(&mut self) -> Checked<()> {
        let smallest_factors = self.calls_of(Function::Spf);
        for Call { args, result: gcd } in self.calls_of(Function::Gcd) {
            let [a, b] = args.as_slice() else { continue };
            let factored = |number: LinearTerm| {
                let call = smallest_factors
                    .iter()
                    .find(|call| call.args[0] == number)?;
                let smallest = call.result.clone();
                Some(Factored { number, smallest })
            };
            let multiples = [a.clone(), b.clone(), a.minus(b), b.minus(a)];
            let multiples: Vec<Factored> = multiples.into_iter().filter_map(factored).collect();
            for (place, one) in multiples.iter().enumerate() {
                let is_no_smaller = gcd.at_least(&one.smallest);
                let is_proper = one.number.at_least(2) & gcd.at_least(2);
                self.assume(
                    Axiom::GcdIsNoSmaller,
                    is_proper.implies(is_no_smaller.clone()),
                );
                for other in &multiples[..place] {
                    let is_shared = one.number.at_least(2)
                        & other.number.at_least(2)
                        & one.smallest.equals(&other.smallest);
                    self.assume(
                        Axiom::SharedSmallestFactor,
                        is_shared.implies(is_no_smaller.clone()),
                    );
                }
            }
            self.pay()?;
        }
        Ok(())
    }

    fn relate_prime_counts(&mut self) -> Checked<()> {
        let counts = self.calls_of(Function::PrimePi);
        for high in &counts {
            for low in counts.iter().filter(|low| low.result != high.result) {
                let [x, y] = [&low.args[0], &high.args[0]];
                let is_prime = self.test(Function::IsPrime, &[y]);
                let rises = high.result.at_least(&low.result)
                    & is_prime.implies(high.result.above(&low.result));
                self.assume(
                    Axiom::PrimePiRises,
                    (x.at_least(0) & x.below(y)).implies(rises),
                );
            }
            self.pay()?;
        }
        Ok(())
    }

    pub(super) fn describe_prime_pi(&mut self, x: &LinearTerm, own: &LinearTerm) {
        let counts_two = own.at_least(1).exactly_when(x.at_least(2));
        let counts_three = own.at_least(2).exactly_when(x.at_least(3));
        self.assume(
            Axiom::SmallPrimePi,
            x.at_least(0)
                .implies(own.at_least(0) & counts_two & counts_three),
        );
    }

    /// Whether the list of the primes up to `last` has an item at this index, counted from 0.
    pub(super) fn has_prime_at(&mut self, last: &LinearTerm, index: &LinearTerm) -> Formula {
        let count = self.call(Function::PrimePi, &[last]);
        last.at_least(0) & index.at_least(0) & index.below(count)
    }

    pub(super) fn describe_prime_at(
        &mut self,
        last: &LinearTerm,
        index: &LinearTerm,
        own: &LinearTerm,
    ) {
        let exists = self.has_prime_at(last, index);
        let is_prime = self.test(Function::IsPrime, &[own]);
        let has_its_place = self.call(Function::PrimePi, &[own]).equals(index.plus(1));
        self.assume(
            Axiom::PrimeAtDefinition,
            exists.implies(is_prime & has_its_place & own.at_most(last)),
        );
    }

    /// The primes of a constant decide its gcd with `x`.
    pub(super) fn describe_gcd_with(&mut self, constant: i64, x: &LinearTerm, own: &LinearTerm) {
        let Some(primes) = self.prime_factors(constant) else {
            return;
        };
        let is_coprime = Formula::all(primes.iter().map(|&prime| !x.is_multiple_of(prime)));
        self.assume(
            Axiom::CoprimeToConstant,
            own.equals(1).exactly_when(is_coprime),
        );

        let mut divisors = BTreeSet::from([1]);
        let larger = |divisor: i64| {
            let fitting = primes
                .iter()
                .filter(move |&&prime| constant / divisor % prime == 0);
            fitting.map(move |prime| divisor * prime)
        };
        let mut open = vec![1];
        while let Some(divisor) = open.pop() {
            open.extend(larger(divisor).filter(|&next| divisors.insert(next)));
            if divisors.len() > MAX_DIVISORS {
                return;
            }
        }
        let case = |divisor: i64| {
            let is_greatest = Formula::all(larger(divisor).map(|next| !x.is_multiple_of(next)));
            own.equals(divisor) & x.is_multiple_of(divisor) & is_greatest
        };
        self.assume(
            Axiom::GcdWithConstant,
            Formula::any(divisors.into_iter().map(case)),
        );
    }
}
