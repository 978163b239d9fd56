//! The trusted facts that tie several terms together. They are stated once all the terms of a step are known, and
//! only for the functions and moduli that occur in it.

use super::Fact;
use super::logic::{Statement, Sum};
use super::theory::{Product, Symbol, Term, Theory};
use crate::arith::Sieve;
use crate::rule::{Binary, Function};

impl Theory {
    pub(super) fn relate_terms(&mut self) {
        let prime_bases = |function| {
            let bases = self
                .calls(function)
                .filter_map(|(args, _)| args[0].as_small());
            let primes = bases.filter(|&base| base > 0 && Sieve::none().is_prime(base as u64));
            primes.collect::<std::collections::BTreeSet<_>>()
        };
        let (valuations, powers) = (
            prime_bases(Function::Valuation),
            prime_bases(Function::IsPower),
        );
        let counts_primes = self
            .calls(Function::BigOmega)
            .chain(self.calls(Function::IsPrime))
            .next()
            .is_some();
        let products = self.products_with_differences();
        for Product {
            holds,
            factors: [a, b],
            whole,
        } in &products
        {
            for &prime in &valuations {
                let [of_a, of_b, of_whole] =
                    [a, b, whole].map(|x| self.call(Function::Valuation, &[&prime.into(), x]));
                self.know(
                    Fact::ValuationAdds,
                    holds.implies(of_whole.equals(of_a.plus(of_b))),
                );
            }
            for &prime in &powers {
                let [of_a, of_b, of_whole] =
                    [a, b, whole].map(|x| self.test(Function::IsPower, &[&prime.into(), x]));
                self.know(
                    Fact::PowerDivisors,
                    holds.implies(of_whole.exactly_when(of_a & of_b)),
                );
            }
            if counts_primes {
                let [of_a, of_b, of_whole] =
                    [a, b, whole].map(|x| self.call(Function::BigOmega, &[x]));
                self.know(
                    Fact::PrimeCount,
                    holds.implies(of_whole.equals(of_a.plus(of_b))),
                );
            }
            for modulus in self
                .moduli
                .clone()
                .into_iter()
                .filter(|_| a.as_constant().is_none())
            {
                let case = |r: i64| {
                    a.minus(r).is_multiple_of(modulus)
                        & whole.minus(b.times(r)).is_multiple_of(modulus)
                };
                self.know(
                    Fact::ProductResidue,
                    holds.implies(Statement::any((0..modulus).map(case))),
                );
            }
        }
        for (index, term) in self.terms.clone().iter().enumerate() {
            let own = Sum::unknown(index);
            match (&term.symbol, term.args.as_slice()) {
                (Symbol::Operator(Binary::Mod), [a, b]) => {
                    self.relate_division(a, b, &products, &valuations)
                }
                (Symbol::Call(Function::IsPrime), [x]) if !products.is_empty() => {
                    let single = self.call(Function::BigOmega, &[x]).equals(1);
                    self.know(
                        Fact::PrimeCount,
                        x.at_least(1).implies(own.at_least(1).exactly_when(single)),
                    );
                }
                (Symbol::Call(Function::Spf), [x]) => {
                    for Product { holds, factors, .. } in
                        products.iter().filter(|product| product.whole == *x)
                    {
                        let none_smaller = factors
                            .iter()
                            .map(|factor| factor.at_most(1) | factor.at_least(&own));
                        self.know(
                            Fact::PrimeFactor,
                            holds.implies(Statement::all(none_smaller)),
                        );
                    }
                }
                _ => {}
            }
            for modulus in self.moduli.clone() {
                self.relate_remainders(term, &own, modulus);
            }
        }
        self.relate_pairs();
    }

    fn calls(&self, function: Function) -> impl Iterator<Item = (&[Sum], usize)> {
        let indexed = self.terms.iter().enumerate();
        indexed
            .filter(move |(_, term)| term.symbol == Symbol::Call(function))
            .map(|(index, term)| (&*term.args, index))
    }

    /// If n = d * q, then n - d = d * (q - 1).
    fn products_with_differences(&self) -> Vec<Product> {
        let mut products = self.products.clone();
        for Product {
            holds,
            factors: [a, b],
            whole,
        } in &self.products
        {
            for (taken, other) in [(a, b), (b, a)] {
                let whole = whole.minus(taken);
                if self.terms.iter().any(|term| {
                    matches!(term.symbol, Symbol::Call(_)) && term.args.contains(&whole)
                }) {
                    let factors = [taken.clone(), other.minus(1)];
                    products.push(Product {
                        holds: holds.clone() & other.at_least(2),
                        factors,
                        whole,
                    });
                }
            }
        }
        products
    }

    /// The reasons for which `b`, which is no constant, may divide `a`.
    fn relate_division(
        &mut self,
        a: &Sum,
        b: &Sum,
        products: &[Product],
        primes: &std::collections::BTreeSet<i64>,
    ) {
        let (quotient, remainder) = self.div_mod(a, b);
        let ways = |whole: &Sum| {
            let of_whole = products.iter().filter(|product| product.whole == *whole);
            let both = of_whole.flat_map(
                |Product {
                     holds,
                     factors: [x, y],
                     ..
                 }| [(holds, x, y), (holds, y, x)],
            );
            both.collect::<Vec<_>>()
        };
        for (holds, factor, other) in ways(a)
            .into_iter()
            .filter(|(_, _, other)| **other != quotient)
        {
            let exact = remainder.equals(0) & quotient.equals(other);
            self.know(
                Fact::Divisor,
                (holds.clone() & b.equals(factor)).implies(exact),
            );
            for (inner, _, _) in ways(factor).into_iter().filter(|(_, part, _)| *part == b) {
                self.know(
                    Fact::Divisor,
                    (holds.clone() & inner.clone()).implies(remainder.equals(0)),
                );
            }
        }
        for &prime in primes {
            let [of_a, of_b] = [a, b].map(|x| self.call(Function::Valuation, &[&prime.into(), x]));
            let fits = a.at_least(1)
                & self.test(Function::IsPower, &[&prime.into(), b])
                & of_b.at_most(of_a);
            self.know(Fact::Valuation, fits.implies(remainder.equals(0)));
        }
    }

    fn relate_remainders(&mut self, term: &Term, own: &Sum, modulus: i64) {
        let among = |x: &Sum, residues: &mut dyn Iterator<Item = i64>| {
            let distinct: std::collections::BTreeSet<i64> = residues.collect();
            Statement::any(
                distinct
                    .into_iter()
                    .map(|residue| x.minus(residue).is_multiple_of(modulus)),
            )
        };
        let yes = own.at_least(1);
        match (&term.symbol, term.args.as_slice()) {
            (Symbol::Call(Function::IsSquare), [x]) => {
                self.know(
                    Fact::SquareResidue,
                    yes.implies(among(x, &mut (0..modulus).map(|r| r * r % modulus))),
                );
            }
            (Symbol::Call(Function::IsPower), [base, x]) => {
                let case = |r: i64| {
                    let cycle = std::iter::successors(Some(r), |power| Some(power * r % modulus));
                    base.minus(r).is_multiple_of(modulus)
                        & among(x, &mut cycle.take(modulus as usize))
                };
                let beyond_one = yes & base.at_least(2) & x.at_least(2);
                self.know(
                    Fact::PowerResidue,
                    beyond_one.implies(Statement::any((0..modulus).map(case))),
                );
            }
            (Symbol::Call(function @ (Function::IsPrime | Function::Gcd)), args) => {
                for prime in
                    (2..=modulus).filter(|&k| modulus % k == 0 && Sieve::none().is_prime(k as u64))
                {
                    let multiples =
                        Statement::all(args.iter().map(|arg| arg.is_multiple_of(prime)));
                    if *function == Function::Gcd {
                        self.know(Fact::Gcd, multiples.exactly_when(own.is_multiple_of(prime)));
                    } else {
                        self.know(
                            Fact::Prime,
                            multiples.implies(yes.exactly_when(args[0].equals(prime))),
                        );
                    }
                }
            }
            _ => {}
        }
    }

    /// Two calls of a function with one base: for each, the number and the result.
    fn relate_in_base(
        &mut self,
        function: Function,
        base: i64,
        [x, of_x]: [&Sum; 2],
        [y, of_y]: [&Sum; 2],
    ) {
        if function == Function::IsPower {
            let neighbours = x.equals(y.times(base)) | y.equals(x.times(base));
            let far = x.at_least(y.times(base).times(base)) | y.at_least(x.times(base).times(base));
            let both = of_x.at_least(1) & of_y.at_least(1);
            self.know(
                Fact::Power,
                both.implies(x.equals(y) | neighbours.clone() | far),
            );
            self.know(Fact::Power, neighbours.implies(of_x.equals(of_y)));
        } else if function == Function::Valuation {
            for ([small, of_small], [large, of_large]) in
                [([x, of_x], [y, of_y]), ([y, of_y], [x, of_x])]
            {
                let once_more = small.at_least(1) & large.equals(small.times(base));
                self.know(
                    Fact::Valuation,
                    once_more.implies(of_large.equals(of_small.plus(1))),
                );
            }
        }
    }

    /// A function has one value for the same arguments, and related values for some others.
    fn relate_pairs(&mut self) {
        let terms = self.terms.clone();
        for (later, term) in terms.iter().enumerate() {
            let alike = terms[..later]
                .iter()
                .enumerate()
                .filter(|(_, other)| other.symbol == term.symbol);
            for (earlier, other) in alike {
                let (one, two) = (Sum::unknown(earlier), Sum::unknown(later));
                if let (Symbol::Call(function), [base, x], [same, y]) =
                    (&term.symbol, &*other.args, &*term.args)
                    && let Some(base) = base.as_small().filter(|&small| small >= 2 && base == same)
                {
                    self.relate_in_base(*function, base, [x, &one], [y, &two]);
                }
                let linear = matches!(term.symbol, Symbol::Choice(_))
                    || (term.symbol == Symbol::Operator(Binary::FloorDiv)
                        && term.args[1].as_constant().is_some());
                if !linear {
                    let same =
                        Statement::all(term.args.iter().zip(&other.args).map(|(a, b)| a.equals(b)));
                    self.know(None, same.implies(one.equals(two)));
                }
            }
        }
    }
}
