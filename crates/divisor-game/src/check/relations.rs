//! The trusted axioms that tie several applications together. They are assumed once all the terms of
//! an obligation are known, and only for the functions and moduli that occur in it.

use std::collections::BTreeSet;

use super::declined::Checked;
use super::fact::Axiom;
use super::formula::Formula;
use super::linear::LinearTerm;
use super::theory::{Application, Division, Operator, Product, Symbol, Theory};
use crate::arith::Sieve;
use crate::rule::Function;

/// The functions of an obligation that have something to say about a product.
struct Vocabulary {
    /// The primes that are the base of a `valuation`.
    valuation_bases: BTreeSet<i64>,
    /// The primes that are the base of an `is_power`.
    power_bases: BTreeSet<i64>,
    counts_primes: bool,
}

/// Where `holds` is true, some number is `factor * cofactor`.
struct Factoring<'p> {
    holds: &'p Formula,
    factor: &'p LinearTerm,
    cofactor: &'p LinearTerm,
}

/// A call of a function with a constant base.
struct CallInBase<'t> {
    x: &'t LinearTerm,
    result: &'t LinearTerm,
}

impl Theory<'_> {
    pub(super) fn relate_applications(&mut self) -> Checked<()> {
        let vocabulary = Vocabulary {
            valuation_bases: self.prime_bases(Function::Valuation),
            power_bases: self.prime_bases(Function::IsPower),
            counts_primes: self.mentions(Function::BigOmega) || self.mentions(Function::IsPrime),
        };
        let products = self.products_with_differences();
        for product in &products {
            self.relate_product(product, &vocabulary)?;
        }
        for (index, application) in self.applications.clone().iter().enumerate() {
            let own = LinearTerm::unknown(index);
            if let Some([a, b]) = args_of(application, &Symbol::Operator(Operator::Remainder)) {
                self.relate_division(a, b, &products, &vocabulary)?;
            }
            if let Some([x]) = args_of_call(application, Function::IsPrime)
                && !products.is_empty()
            {
                let has_one_factor = self.call(Function::BigOmega, &[x]).equals(1);
                let is_prime = own.at_least(1);
                self.assume(
                    Axiom::PrimeHasOneFactor,
                    x.at_least(1).implies(is_prime.exactly_when(has_one_factor)),
                );
            }
            if let Some([x]) = args_of_call(application, Function::Spf) {
                for product in products.iter().filter(|product| product.whole == *x) {
                    let is_no_smaller =
                        |factor: &LinearTerm| factor.at_most(1) | factor.at_least(&own);
                    let none_is_smaller = Formula::all(product.factors.iter().map(is_no_smaller));
                    self.assume(
                        Axiom::NoSmallerFactor,
                        product.holds.implies(none_is_smaller),
                    );
                }
            }
            for modulus in self.moduli.clone() {
                self.relate_residues(application, &own, modulus);
                self.pay()?;
            }
        }
        self.pay()?;
        self.relate_primes(&products)?;
        self.relate_multiples()?;
        self.relate_pairs()
    }

    fn mentions(&self, function: Function) -> bool {
        self.applications
            .iter()
            .any(|application| application.symbol == Symbol::Call(function))
    }

    fn prime_bases(&self, function: Function) -> BTreeSet<i64> {
        let base_of = |application: &Application| {
            let [base, _] = args_of_call(application, function)?;
            base.as_small()
        };
        self.applications
            .iter()
            .filter_map(base_of)
            .filter(|&base| is_prime(base))
            .collect()
    }

    /// If n = d * q, then n - d = d * (q - 1). That is worth saying where a function is called on
    /// n - d, or it is divided by d.
    fn products_with_differences(&self) -> Vec<Product> {
        let mut products = self.products.clone();
        for product in &self.products {
            for Factoring {
                holds,
                factor,
                cofactor,
            } in product.factorings()
            {
                let whole = product.whole.minus(factor);
                let is_called_on_it = |application: &Application| {
                    let is_divided_by_the_factor =
                        args_of(application, &Symbol::Operator(Operator::Remainder))
                            .is_some_and(|[a, b]| *a == whole && b == factor);
                    is_divided_by_the_factor
                        || (matches!(application.symbol, Symbol::Call(_))
                            && application.args.contains(&whole))
                };
                if self.applications.iter().any(is_called_on_it) {
                    products.push(Product {
                        holds: holds.clone() & cofactor.at_least(2),
                        factors: [factor.clone(), cofactor.minus(1)],
                        whole,
                    });
                }
            }
        }
        products
    }

    fn relate_product(&mut self, product: &Product, vocabulary: &Vocabulary) -> Checked<()> {
        let Product {
            holds,
            factors: [a, b],
            whole,
        } = product;
        for &prime in &vocabulary.valuation_bases {
            let [of_a, of_b, of_whole] =
                [a, b, whole].map(|x| self.call(Function::Valuation, &[&prime.into(), x]));
            self.assume(
                Axiom::ValuationAdds,
                holds.implies(of_whole.equals(of_a.plus(of_b))),
            );
        }
        for &prime in &vocabulary.power_bases {
            let [of_a, of_b, of_whole] =
                [a, b, whole].map(|x| self.test(Function::IsPower, &[&prime.into(), x]));
            self.assume(
                Axiom::PowerDivisors,
                holds.implies(of_whole.exactly_when(of_a & of_b)),
            );
        }
        if vocabulary.counts_primes {
            let [of_a, of_b, of_whole] = [a, b, whole].map(|x| self.call(Function::BigOmega, &[x]));
            self.assume(
                Axiom::PrimeCountAdds,
                holds.implies(of_whole.equals(of_a.plus(of_b))),
            );
        }
        // A product with a constant is linear, so its residues need no axiom.
        if a.as_constant().is_none() {
            for modulus in self.moduli.clone() {
                let case = |residue: i64| {
                    a.is_congruent(residue, modulus)
                        & whole.minus(b.times(residue)).is_multiple_of(modulus)
                };
                self.assume(
                    Axiom::ProductResidue,
                    holds.implies(Formula::any((0..modulus).map(case))),
                );
                self.pay()?;
            }
        }
        self.pay()
    }

    /// The reasons for which `b`, which is no constant, may divide `a`.
    fn relate_division(
        &mut self,
        a: &LinearTerm,
        b: &LinearTerm,
        products: &[Product],
        vocabulary: &Vocabulary,
    ) -> Checked<()> {
        let Division {
            quotient,
            remainder,
        } = self.divide(a, b);
        let divides = remainder.equals(0);
        for outer in factorings_of(a, products) {
            if *outer.cofactor == quotient {
                continue;
            }
            let is_the_factor = outer.holds.clone() & b.equals(outer.factor);
            let is_exact = divides.clone() & quotient.equals(outer.cofactor);
            self.assume(Axiom::FactorDivides, is_the_factor.implies(is_exact));
            for inner in factorings_of(outer.factor, products) {
                if inner.factor == b {
                    let both_hold = outer.holds.clone() & inner.holds.clone();
                    self.assume(
                        Axiom::DivisorOfFactorDivides,
                        both_hold.implies(divides.clone()),
                    );
                }
            }
            self.pay()?;
        }
        for &prime in &vocabulary.valuation_bases {
            let [of_a, of_b] = [a, b].map(|x| self.call(Function::Valuation, &[&prime.into(), x]));
            let is_power = self.test(Function::IsPower, &[&prime.into(), b]);
            let fits = a.at_least(1) & is_power & of_b.at_most(of_a);
            self.assume(Axiom::PrimePowerDivides, fits.implies(divides.clone()));
        }
        self.pay()
    }

    fn relate_residues(&mut self, application: &Application, own: &LinearTerm, modulus: i64) {
        let is_among = |x: &LinearTerm, residues: BTreeSet<i64>| {
            Formula::any(
                residues
                    .into_iter()
                    .map(|residue| x.is_congruent(residue, modulus)),
            )
        };
        let passes = own.at_least(1);
        if let Some([x]) = args_of_call(application, Function::IsSquare) {
            let squares = (0..modulus).map(|root| root * root % modulus);
            self.assume(
                Axiom::SquareResidue,
                passes.implies(is_among(x, squares.collect())),
            );
        }
        if let Some([base, x]) = args_of_call(application, Function::IsPower)
            && base.as_constant().is_none()
        {
            let case = |residue: i64| {
                let powers =
                    std::iter::successors(Some(residue), |power| Some(power * residue % modulus));
                base.is_congruent(residue, modulus)
                    & is_among(x, powers.take(modulus as usize).collect())
            };
            let is_beyond_one = passes.clone() & base.at_least(2) & x.at_least(2);
            self.assume(
                Axiom::PowerResidue,
                is_beyond_one.implies(Formula::any((0..modulus).map(case))),
            );
        }
    }

    /// A function has one value for the same arguments, and related values for some others.
    fn relate_pairs(&mut self) -> Checked<()> {
        let applications = self.applications.clone();
        for (second_index, second) in applications.iter().enumerate() {
            for (first_index, first) in applications[..second_index].iter().enumerate() {
                if first.symbol != second.symbol {
                    continue;
                }
                let first_result = LinearTerm::unknown(first_index);
                let second_result = LinearTerm::unknown(second_index);
                if let [first_base, x] = first.args.as_slice()
                    && let [second_base, y] = second.args.as_slice()
                    && first_base == second_base
                    && let Some(base @ 2..) = first_base.as_small()
                {
                    let one = CallInBase {
                        x,
                        result: &first_result,
                    };
                    let other = CallInBase {
                        x: y,
                        result: &second_result,
                    };
                    if first.symbol == Symbol::Call(Function::IsPower) {
                        self.relate_powers(base, &one, &other);
                    }
                    if first.symbol == Symbol::Call(Function::Valuation) {
                        self.relate_valuations(base, &one, &other);
                        self.relate_valuations(base, &other, &one);
                    }
                }
                if !is_defined_linearly(second) {
                    let args_agree = Formula::all(
                        second
                            .args
                            .iter()
                            .zip(&first.args)
                            .map(|(a, b)| a.equals(b)),
                    );
                    self.assume(
                        Axiom::EqualArguments,
                        args_agree.implies(first_result.equals(second_result)),
                    );
                }
            }
            self.pay()?;
        }
        Ok(())
    }

    fn relate_powers(&mut self, base: i64, one: &CallInBase, other: &CallInBase) {
        let x = one.x;
        let y = other.x;
        let are_neighbours = x.equals(y.times(base)) | y.equals(x.times(base));
        let are_far_apart =
            x.at_least(y.times(base).times(base)) | y.at_least(x.times(base).times(base));
        let are_powers = one.result.at_least(1) & other.result.at_least(1);
        self.assume(
            Axiom::PowersLieApart,
            are_powers.implies(x.equals(y) | are_neighbours.clone() | are_far_apart),
        );
        self.assume(
            Axiom::NextPower,
            are_neighbours.implies(one.result.equals(other.result)),
        );
    }

    fn relate_valuations(&mut self, base: i64, small: &CallInBase, large: &CallInBase) {
        let is_next_multiple = small.x.at_least(1) & large.x.equals(small.x.times(base));
        let is_one_more = large.result.equals(small.result.plus(1));
        self.assume(
            Axiom::ValuationOfMultiple,
            is_next_multiple.implies(is_one_more),
        );
    }
}

impl Product {
    fn factorings(&self) -> [Factoring<'_>; 2] {
        let [a, b] = &self.factors;
        let holds = &self.holds;
        [
            Factoring {
                holds,
                factor: a,
                cofactor: b,
            },
            Factoring {
                holds,
                factor: b,
                cofactor: a,
            },
        ]
    }
}

fn factorings_of<'p>(
    whole: &'p LinearTerm,
    products: &'p [Product],
) -> impl Iterator<Item = Factoring<'p>> {
    products
        .iter()
        .filter(move |product| product.whole == *whole)
        .flat_map(Product::factorings)
}

pub(super) fn args_of<'a, const N: usize>(
    application: &'a Application,
    symbol: &Symbol,
) -> Option<&'a [LinearTerm; N]> {
    if application.symbol != *symbol {
        return None;
    }
    application.args.as_slice().try_into().ok()
}

fn args_of_call<const N: usize>(
    application: &Application,
    function: Function,
) -> Option<&[LinearTerm; N]> {
    args_of(application, &Symbol::Call(function))
}

/// Whether the application's own axioms fix its value, so that equal arguments need no axiom.
fn is_defined_linearly(application: &Application) -> bool {
    match args_of(application, &Symbol::Operator(Operator::Quotient)) {
        Some([_, divisor]) => divisor.as_constant().is_some(),
        None => matches!(application.symbol, Symbol::Choice(_)),
    }
}

fn is_prime(number: i64) -> bool {
    u64::try_from(number).is_ok_and(|number| Sieve::none().is_prime(number))
}
