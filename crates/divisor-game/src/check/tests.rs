//! Each trusted part is held against plain arithmetic. The tests of the whole checker need tables and
//! the law search, so they are in `law/prove`.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::path::Path;

use fastrand::Rng;
use rustc_hash::FxBuildHasher;

use super::cases::{self, Given};
use super::declined::{Declined, verdict};
use super::fact::{Axiom, Fact, Facts};
use super::formula::Formula;
use super::implication::Implication;
use super::linear::LinearTerm;
use super::omega::Satisfiability;
use super::problem::Refutation;
use super::theory::{Application, Operator, Symbol, Theory};
use super::unsat_core::UnsatCore;
use crate::arith::Int;
use crate::game::Game;
use crate::rule::{Evaluator, Expr, Function, Op, Variable, random};
use crate::work::{Budget, Meter, Work};

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn parsed(text: &str) -> Expr {
    Game::default().rule.formula(text).unwrap()
}

#[test]
fn the_checker_imports_neither_tables_nor_searches() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/check");
    let mut imported = BTreeSet::new();
    let mut paths = vec![folder];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            let entries = std::fs::read_dir(path).unwrap();
            paths.extend(entries.map(|entry| entry.unwrap().path()));
            continue;
        }
        if path.ends_with("tests.rs") {
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap();
        assert!(!source.contains("super::super"), "{}", path.display());
        for rest in source.split("crate::").skip(1) {
            let module = rest
                .split(|letter: char| !letter.is_alphanumeric())
                .next()
                .unwrap();
            imported.insert(module.to_owned());
        }
    }
    assert_eq!(
        Vec::from_iter(imported),
        ["arith", "check", "error", "game", "rule", "work"]
    );
}

fn random_formula(rng: &mut Rng, depth: u32) -> Formula {
    let mut term = LinearTerm::from(rng.i64(-15..16));
    for unknown in 0..3 {
        term = term.plus(LinearTerm::unknown(unknown).times(rng.i64(-7..8)));
    }
    let kinds = if depth == 0 { 5 } else { 9 };
    match rng.u32(..kinds) {
        0 | 1 => term.at_least(0),
        2 => term.equals(0),
        3 => term.is_multiple_of(rng.i64(2..7)),
        4 => !term.is_multiple_of(rng.i64(2..7)),
        5 => random_formula(rng, depth - 1) | random_formula(rng, depth - 1),
        6 => !random_formula(rng, depth - 1),
        _ => random_formula(rng, depth - 1) & random_formula(rng, depth - 1),
    }
}

#[test]
fn contradictions_are_those_that_trying_every_point_finds() {
    let mut rng = Rng::with_seed(1);
    let mut unsatisfiable = 0;
    let in_box = Formula::all(
        (0..3)
            .map(LinearTerm::unknown)
            .map(|x| x.at_least(-4) & x.at_most(4)),
    );
    let point = |index: i64| [index % 9, index / 9 % 9, index / 81].map(|x| Int::from(x - 4));
    let points: Vec<[Int; 3]> = (0..729).map(point).collect();
    for _ in 0..1500 {
        let formula = Formula::all((0..4).map(|_| random_formula(&mut rng, 2))) & in_box.clone();
        let given = Given {
            formula: &formula,
            core: UnsatCore::default(),
        };
        let Ok(solved) = cases::solve([given], 3, &mut meter()) else {
            continue;
        };
        let is_sat = matches!(solved, Satisfiability::Sat(_));
        assert_eq!(
            is_sat,
            points.iter().any(|point| formula.holds(point)),
            "{formula:?}"
        );
        unsatisfiable += usize::from(!is_sat);
    }
    assert!(unsatisfiable > 300, "{unsatisfiable}");
}

/// The true value of every unknown when n is `heap`, unless the numbers grow too large. Outside a
/// function's domain any value must do, so an arbitrary one is taken.
fn true_values(theory: &Theory, heap: i64) -> Option<Vec<Int>> {
    let mut values: Vec<Int> = Vec::new();
    for Application { symbol, args } in &theory.applications {
        let args: Vec<Int> = args.iter().map(|arg| arg.value(&values)).collect();
        let max_bits = if *symbol == Symbol::Operator(Operator::Power) {
            9
        } else {
            63
        };
        if args.iter().any(|arg| arg.bits() > max_bits) {
            return None;
        }
        values.push(match symbol {
            Symbol::Free(_) => heap.into(),
            Symbol::Choice(condition) if condition.holds(&values) => args[0].clone(),
            Symbol::Choice(_) => args[1].clone(),
            _ => {
                let args = args.into_iter().map(LinearTerm::from).collect();
                let application = Application {
                    symbol: symbol.clone(),
                    args,
                };
                let arbitrary = (FxBuildHasher.hash_one((heap, &application)) % 7) as i64 - 2;
                let expr = application.as_constant_expr().unwrap();
                let mut meter = Meter::with_allowance(Work::millions(10));
                Evaluator::without_sieve(&mut meter)
                    .number(&expr)
                    .unwrap_or(arbitrary.into())
            }
        });
    }
    Some(values)
}

/// Whether the formula rules out a wrong value of some unknown, so that it does not hold vacuously.
fn has_force(formula: &Formula, values: &[Int]) -> bool {
    let fails_with = |unknown: usize, error: i64| {
        let mut wrong = values.to_vec();
        wrong[unknown] = &wrong[unknown] + &Int::from(error);
        !formula.holds(&wrong)
    };
    (1..values.len()).any(|unknown| fails_with(unknown, 1) || fails_with(unknown, -1))
}

/// A formula in which several functions meet the same few numbers, so that the facts about them have work to do.
fn number_theory(rng: &mut Rng) -> String {
    let numbers = [
        "n",
        "n",
        "n - 1",
        "n // 2",
        "n % 12",
        "n - n % 12",
        "n // (n % 12)",
        "spf(n)",
        "2 * n",
        "4",
        "3",
    ];
    let forms = [
        "X % Y",
        "X // Y",
        "X * Y % 4",
        "X & Y",
        "gcd(X, Y) % 6",
        "2 ** (X % 9)",
        "X ** (Y % 7)",
        "valuation(2, X)",
        "valuation(3, X)",
        "valuation(4, X)",
        "is_power(2, X)",
        "is_power(3, X)",
        "is_power(4, X)",
        "is_power(X, Y)",
        "is_prime(X)",
        "is_square(X)",
        "is_fibonacci(X)",
        "big_omega(X)",
        "omega(X)",
        "phi(X)",
        "tau(X)",
        "sigma(X)",
        "popcount(X)",
        "isqrt(X)",
        "odd_part(X)",
        "least_zeckendorf(X)",
        "spf(X)",
        "lpf(X)",
        "ilog(2, X)",
        "prime_pi(X)",
        "primes(X)[Y]",
        "X * Y % 185",
        "X in digits(Y, 7)",
        "[5, 0, 7][X]",
    ];
    let mut pick = |choices: &[&str]| format!("({})", choices[rng.usize(..choices.len())]);
    let terms: Vec<String> = (0..4)
        .map(|_| {
            pick(&forms)
                .replace('X', &pick(&numbers))
                .replace('Y', &pick(&numbers))
        })
        .collect();
    terms.join(" + ")
}

#[test]
fn translations_and_axioms_hold_of_real_numbers() {
    let mut rng = Rng::with_seed(2);
    let mut exercised = BTreeSet::new();
    // Few random formulas have a chain of divisors, or the smallest factor of a product.
    let rare = [
        "n % (n // 2) + (n // 2) % (n % 12) + n % (n % 12)",
        "spf(n) + n % (n % 12)",
        "gcd(n, n % 12) + spf(n) + spf(n % 12) + spf(n - n % 12)",
        "gcd(n // 2, n) + spf(n) + spf(n // 2) + spf(n - n // 2)",
        "gcd(n, 1517) + gcd(360, n - 1) + gcd(n, 720720)",
        "n // (n % 12) % 35 + spf(n) % 185 + is_prime(n // 3)",
        "prime_pi(n) + prime_pi(spf(n)) + primes(n)[n % 5 - 1]",
        "is_power(2, n) + is_power(6, n) + is_power(4, n) + n % 48 + n % 1024 + n % 7",
        "big_omega(odd_part(n)) + is_power(4, n) + valuation(4, n)",
        "(2 * (n % 5) - n // (n % 12) - 1) * (n % 12) + (n - 9) % (n % 12) + (n - 40) // (n % 7)",
        "is_power(2, n) + is_power(2, 2 * n) + valuation(2, n) + valuation(2, 2 * n)",
    ];
    for round in 0..900 {
        let text = match rare.get(round) {
            Some(text) => (*text).to_owned(),
            None if round % 3 == 0 => random::expression(&mut rng, 3),
            None => number_theory(&mut rng),
        };
        let Ok(mut formula) = Game::default().rule.formula(&text) else {
            continue;
        };
        if round % 10 == 9 {
            formula = formula + Expr::call(Function::FirstFactors, [Expr::n() % 3, Expr::n()]);
        }
        let mut theory_meter = meter();
        let mut theory = Theory::new(&mut theory_meter).unwrap();
        let n = theory.free();
        let Ok(translated) = theory.number(&formula, &[&n]) else {
            continue;
        };
        if theory.relate_applications().is_err() {
            continue;
        }
        let mut heaps = vec![-1, 0, 1, 2, 3, 4, 5, 8, 16, 27, 36, 64, 128, 4096];
        heaps.extend((0..8).map(|_| rng.i64(6..400)));
        for heap in heaps {
            let Some(values) = true_values(&theory, heap) else {
                continue;
            };
            for instance in &theory.axioms {
                let axiom = instance.axiom;
                assert!(
                    instance.formula.holds(&values),
                    "{axiom:?} at n = {heap} in {formula}"
                );
                if !exercised.contains(&axiom) && has_force(&instance.formula, &values) {
                    exercised.insert(axiom);
                }
            }
            if translated.defined.holds(&values) {
                let evaluated = Evaluator::without_sieve(&mut meter()).at(&formula, heap);
                assert_eq!(
                    evaluated.ok(),
                    Some(translated.value.value(&values)),
                    "n = {heap} in {formula}"
                );
            }
        }
    }
    let missed: Vec<_> = Axiom::ALL
        .iter()
        .filter(|axiom| !exercised.contains(axiom))
        .collect();
    assert!(missed.is_empty(), "{missed:?}");
}

/// The facts from which the steps of a clause imply what it has as its result, if they do.
fn implied(clause: &str) -> Option<Facts> {
    let game = Game::from_rule(clause).unwrap();
    let clause = &game.rule.clauses[0];
    let is_listed = |(variable, source): (&Variable, &Expr)| {
        Expr::node(Op::In, [variable.expr(), source.clone()])
    };
    let mut assumptions = vec![parsed("n >= 1")];
    assumptions.extend(clause.loops().map(is_listed));
    assumptions.extend(clause.guards().cloned());
    let implication = Implication {
        slots: 2,
        assumptions,
        conclusion: clause.result.clone(),
    };
    match implication
        .problem(&mut meter())
        .unwrap()
        .refute(&mut meter())
        .unwrap()
    {
        Refutation::Found(facts) => Some(facts),
        Refutation::Escaped(_) => None,
    }
}

#[test]
fn an_implication_is_shown_with_the_facts_that_it_needs() {
    let odd_divisor = implied("d % 2 == 1 for d in divisors(n) if n % 2 == 1").unwrap();
    assert!(odd_divisor.contains(&Fact::ProductResidue));
    assert_eq!(implied("n - d >= 1 for d in range(n)"), Some(Facts::new()));
    assert_eq!(implied("d % 2 == 1 for d in divisors(n)"), None);
    // The conclusion must be shown to have a value, and an assumption is taken to have one.
    assert_eq!(implied("n % d == n % d for d in range(n)"), None);
    assert!(implied("d >= 1 for d in range(n) if n % d == 0").is_some());
}

/// Each level doubles the size of the translation.
fn nested_conditionals() -> Expr {
    let nest = |inner: String, _| format!("(n in ([1] if {inner} else [2]))");
    parsed(&(0..26).fold("n".to_owned(), nest))
}

fn translated_under(budget: &Budget) -> crate::Result<Result<(), Declined>> {
    let formula = nested_conditionals();
    let mut meter = Meter::new(budget);
    let problem = Theory::failure_from(1, &mut meter, |theory, n| {
        Ok(theory.truth(&formula, &[n])?.value)
    });
    verdict(problem.map(drop))
}

#[test]
fn a_translation_that_explodes_ends_at_every_kind_of_limit() {
    assert_eq!(
        translated_under(&Budget::default()).unwrap(),
        Err(Declined::TooLarge)
    );

    let small = Budget::default().with_memory(1 << 20);
    assert_eq!(translated_under(&small).unwrap(), Err(Declined::PastALimit));
    assert_eq!(small.free_memory(), 1 << 20);

    let stopped = translated_under(&Budget::default().with_hook(|_| false));
    assert_eq!(stopped.unwrap_err().kind(), crate::ErrorKind::Cancelled);
}
