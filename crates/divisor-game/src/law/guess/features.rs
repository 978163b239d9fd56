//! The raw material of a formula: numbers and tests that can be computed from a heap.

use std::collections::BTreeSet;

use crate::game::Game;
use crate::law::Period;
use crate::rule::{Binary, Expr, Function};

/// Beyond those that every game gets, the most bases and moduli taken from the rule's own constants.
const MAX_FROM_RULE: usize = 4;

pub(super) struct Features {
    pub(super) numbers: Vec<Expr>,
    pub(super) tests: Vec<Expr>,
}

impl Features {
    pub(super) fn of(game: &Game, period: Option<Period>) -> Self {
        let n = Expr::n;
        let of = |function, x: &Expr| Expr::call(function, [x.clone()]);
        let based = |function, base: i64, x: &Expr| Expr::call(function, [base.into(), x.clone()]);
        let small_constants = game
            .constants()
            .into_iter()
            .filter_map(|constant| constant.small());
        let constants: Vec<i64> = small_constants
            .filter(|constant| (4..1 << 20).contains(constant))
            .collect();
        let own = || constants.iter().copied().take(MAX_FROM_RULE);
        let bases: BTreeSet<i64> = [2, 3, 5].into_iter().chain(own()).collect();
        let moduli: BTreeSet<i64> = (2..=12)
            .chain(own().flat_map(|k| [k, k + 1]))
            .chain(period.map(|p| p.length as i64))
            .collect();

        let mut numbers = Vec::new();
        let mut tests = Vec::new();
        numbers.push(n());
        numbers.extend(
            moduli
                .iter()
                .filter(|&&modulus| modulus > 1)
                .map(|&modulus| n() % modulus),
        );
        let odd = of(Function::OddPart, &n());
        for x in [n(), n() + 1, n() - 1] {
            use Function::{
                BigOmega, IsFibonacci, IsPrime, IsSquare, Lpf, OddPart, Omega, Popcount, Spf, Tau,
            };
            numbers.extend(
                [OddPart, BigOmega, Omega, Spf, Popcount, Tau, Lpf]
                    .map(|function| of(function, &x)),
            );
            tests.extend([IsPrime, IsSquare, IsFibonacci].map(|function| of(function, &x)));
            for &base in &bases {
                numbers.extend(
                    [Function::Valuation, Function::Ilog].map(|function| based(function, base, &x)),
                );
                tests.push(based(Function::IsPower, base, &x));
            }
        }
        tests.extend([n() + 2, n() - 2].map(|x| based(Function::IsPower, 2, &x)));
        for &base in bases.iter().filter(|&&base| base > 2) {
            let whole_power =
                Expr::int(base).binary(Binary::Pow, based(Function::Valuation, base, &n()));
            numbers.push(n().binary(Binary::FloorDiv, whole_power));
        }
        let [smallest, largest] = [Function::Spf, Function::Lpf].map(|function| of(function, &n()));
        numbers.extend([&smallest, &largest].map(|factor| of(Function::PrimePi, factor)));
        numbers.extend(
            [&smallest, &largest].map(|factor| n().binary(Binary::FloorDiv, factor.clone())),
        );
        numbers.extend(
            [Function::BigOmega, Function::Omega, Function::Tau].map(|function| of(function, &odd)),
        );
        numbers.push(of(Function::BigOmega, &n()) - of(Function::Omega, &n()));
        numbers.push(of(Function::Isqrt, &n()));
        numbers.push(of(
            Function::Sum,
            &Expr::call(Function::Digits, [n(), 10.into()]),
        ));
        let exponents = game
            .rule
            .formula("xor(valuation(p, n) for p in prime_factors(n))");
        numbers.extend(exponents.ok());
        tests.extend([n().over(2), odd].map(|x| of(Function::IsPrime, &x)));
        tests.push(of(Function::IsSquare, &(n() * 2)));
        Self { numbers, tests }
    }
}
