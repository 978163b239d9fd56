//! Attacks on soundness: each trusted part is held against plain arithmetic, and the whole against long tables.

use std::hash::BuildHasher;

use fastrand::Rng;
use rustc_hash::FxBuildHasher;

use super::cases::contradiction;
use super::logic::{Statement, Sum};
use super::omega::Grounds;
use super::theory::{Symbol, Term, Theory};
use super::{Certificate, Fact, Facts, Witness, verify};
use crate::arith::{Calculator, Int, Sieve};
use crate::check::Claim;
use crate::game::{Game, Quantity};
use crate::law::Period;
use crate::law::prove::{by_induction, by_period};
use crate::rule::{Binary, Evaluator, Expr, Function, random};
use crate::table::Builder;
use crate::work::Meter;
use crate::{Basis, Budget, Finding, LawSearch};

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn table(game: &Game, quantity: Quantity, last: usize) -> Builder {
    let mut table = Builder::new(game, quantity);
    table.extend(last, &mut meter()).unwrap();
    table
}

fn claim(game: &Game, quantity: Quantity, formula: &str) -> Claim {
    Claim {
        formula: game.rule.formula(formula).unwrap(),
        quantity,
        from: 1,
    }
}

fn random_statement(rng: &mut Rng, depth: u32) -> Statement {
    let sum = (0..3).fold(Sum::from(rng.i64(-15..16)), |sum, x| {
        sum.plus(Sum::unknown(x).times(rng.i64(-7..8)))
    });
    match rng.u32(..if depth == 0 { 5 } else { 9 }) {
        0 | 1 => sum.at_least(0),
        2 => sum.equals(0),
        3 => sum.is_multiple_of(rng.i64(2..7)),
        4 => !sum.is_multiple_of(rng.i64(2..7)),
        5 => random_statement(rng, depth - 1) | random_statement(rng, depth - 1),
        6 => !random_statement(rng, depth - 1),
        _ => random_statement(rng, depth - 1) & random_statement(rng, depth - 1),
    }
}

#[test]
fn contradictions_are_those_that_trying_every_point_finds() {
    let (mut rng, mut impossible) = (Rng::with_seed(1), 0);
    let in_box = Statement::all(
        (0..3)
            .map(Sum::unknown)
            .map(|x| x.at_least(-4) & x.at_most(4)),
    );
    let points: Vec<[Int; 3]> = (0..729i64)
        .map(|at| [at % 9, at / 9 % 9, at / 81].map(|x| (x - 4).into()))
        .collect();
    for _ in 0..1500 {
        let statement =
            Statement::all((0..4).map(|_| random_statement(&mut rng, 2))) & in_box.clone();
        let Ok(found) = contradiction(&[(statement.clone(), Grounds::default())], 3, &mut meter())
        else {
            continue;
        };
        assert_eq!(
            found.is_none(),
            points.iter().any(|point| statement.holds(point)),
            "{statement:?}"
        );
        impossible += usize::from(found.is_some());
    }
    assert!(impossible > 300, "{impossible}");
}

/// The true value of every unknown when n is `heap`. Outside a function's domain, any value must do.
fn true_values(theory: &Theory, heap: i64) -> Option<Vec<Int>> {
    let mut values: Vec<Int> = Vec::new();
    // A term is described as it is made, so its arguments are earlier unknowns.
    for Term { symbol, args } in &theory.terms {
        let args: Vec<Int> = args.iter().map(|arg| arg.value(&values)).collect();
        if args
            .iter()
            .any(|arg| arg.bits() > 9 && matches!(symbol, Symbol::Operator(Binary::Pow)))
            || args.iter().any(|arg| arg.bits() > 63)
        {
            return None;
        }
        values.push(match symbol {
            Symbol::Free(_) => heap.into(),
            Symbol::Choice(condition) => args[usize::from(!condition.holds(&values))].clone(),
            _ => {
                let term = Term {
                    symbol: symbol.clone(),
                    args: args.into_iter().map(Sum::from).collect(),
                };
                term.constant_value().unwrap_or_else(|| {
                    ((FxBuildHasher.hash_one((heap, &term)) % 7) as i64 - 2).into()
                })
            }
        });
    }
    Some(values)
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
        "spf(X)",
        "lpf(X)",
        "ilog(2, X)",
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
fn translations_and_facts_hold_of_real_numbers() {
    let (mut rng, mut tested, mut meter) = (Rng::with_seed(2), Facts::new(), meter());
    let mut evaluator = Evaluator::new(Calculator::new(Sieve::none(), &mut meter));
    for round in 0..900 {
        let text = if round % 3 == 0 {
            random::expression(&mut rng, 3)
        } else {
            number_theory(&mut rng)
        };
        let Ok(mut formula) = Game::default().rule.formula(&text) else {
            continue;
        };
        if round % 10 == 1 {
            formula = formula + Expr::call(Function::FirstFactors, [Expr::n() % 3, Expr::n()]);
        }
        let mut theory = Theory::default();
        let n = theory.free();
        let Ok((value, defined)) = theory.number(&formula, &[&n]) else {
            continue;
        };
        theory.relate_terms();
        tested.extend(theory.facts.iter().filter_map(|(_, fact)| *fact));
        for heap in (-1..6)
            .chain([8, 16, 27, 36, 64, 128, 4096])
            .chain((0..8).map(|_| rng.i64(6..400)).collect::<Vec<_>>())
        {
            let Some(values) = true_values(&theory, heap) else {
                continue;
            };
            for (statement, fact) in &theory.facts {
                assert!(
                    statement.holds(&values),
                    "{fact:?} at n = {heap} in {formula}: {statement:?}"
                );
            }
            if defined.holds(&values) {
                assert_eq!(
                    evaluator.at(&formula, heap).ok(),
                    Some(value.value(&values)),
                    "n = {heap} in {formula}"
                );
            }
        }
    }
    assert!(tested.iter().eq(Fact::ALL), "{tested:?}");
}

#[test]
fn what_is_proved_fits_a_far_longer_table() {
    let (mut rng, mut proved) = (Rng::with_seed(3), 0);
    for _ in 0..120 {
        let quadratic = rng.u8(..3) == 0;
        let game = Game::from_rule(&random::rule(&mut rng, quadratic, true)).unwrap();
        let game = if !game.splits() && rng.u8(..4) == 0 {
            game.misere()
        } else {
            game
        };
        let quantity = if rng.bool() {
            Quantity::Grundy
        } else {
            Quantity::Outcome
        };
        let found = LawSearch::new(&game, quantity)
            .to(150)
            .find(&Budget::default())
            .unwrap();
        if let Finding::Law(law) = found
            && law.basis == Basis::Proved
        {
            let last = if quadratic { 2_000 } else { 30_000 };
            let failure = claim(&game, quantity, &law.formula).first_failure(
                1..last,
                &table(&game, quantity, last),
                &mut meter(),
            );
            assert_eq!(
                failure.unwrap(),
                None,
                "{}, misère {}: {}",
                game.rule(),
                game.is_misere(),
                law.formula
            );
            proved += 1;
        }
    }
    assert!(proved >= 25, "{proved}");
}

const PROVABLE: [(&str, Quantity, &str); 7] = [
    (
        "n - d for d in divisors(n) if d < n",
        Quantity::Outcome,
        "n % 2 == 0",
    ),
    (
        "n - d for d in divisors(n) if d < n",
        Quantity::Grundy,
        "valuation(2, n)",
    ),
    (
        "n - 1; n - p for p in primes(n)",
        Quantity::Outcome,
        "n % 4 != 0",
    ),
    (
        "d for d in divisors(n) if d < n",
        Quantity::Grundy,
        "big_omega(n)",
    ),
    ("k for k in range(n)", Quantity::Grundy, "n"),
    (
        "n - k for k in [1, 3, 4]",
        Quantity::Grundy,
        "[0, 1, 0, 1, 2, 3, 2][n % 7]",
    ),
    (
        "[a, n - 1 - a] for a in range(n)",
        Quantity::Grundy,
        "n % 2",
    ),
];

fn certificates(game: &Game, claim: &Claim, table: &Builder) -> Vec<Certificate> {
    let mut values = Vec::new();
    table.values().copy(0..table.values().end(), &mut values);
    let periodic = Period::plain(&values)
        .and_then(|found| by_period(game, claim, found, table, &mut meter()).unwrap());
    periodic
        .into_iter()
        .chain(by_induction(game, claim, table, &mut meter()).unwrap())
        .map(|proof| proof.certificate)
        .collect()
}

#[test]
fn a_change_at_one_far_heap_defeats_every_certificate() {
    let mut rng = Rng::with_seed(4);
    for (rule, quantity, formula) in PROVABLE {
        let game = Game::from_rule(rule).unwrap();
        let (law, table) = (claim(&game, quantity, formula), table(&game, quantity, 500));
        let certificates = certificates(&game, &law, &table);
        assert!(!certificates.is_empty(), "{rule}");
        let is_won = |heap: &u64| {
            let mut meter = meter();
            !law.value(
                &(*heap).into(),
                &mut Evaluator::new(Calculator::new(Sieve::none(), &mut meter)),
            )
            .unwrap()
            .is_zero()
        };
        let far = (rng.u64(1000..1 << 50)..).find(is_won).unwrap();
        let stuck: Vec<String> = rule
            .split("; ")
            .map(|clause| format!("{clause} if n != {far}"))
            .collect();
        let wrong = claim(
            &game,
            quantity,
            &format!("0 if n == {far} else ({formula})"),
        );
        let stuck = Game::from_rule(&stuck.join("; ")).unwrap();
        // Heap 0 is lost, so a new move to it wins any heap that the law calls lost.
        let escaping = Game::from_rule(&format!(
            "{rule}; 0 if {far} < n < {far} + 9 and not ({formula})"
        ))
        .unwrap();
        let failing = Game::from_rule(&format!("{rule}; n if n == {far}")).unwrap();
        let has_far_losses = !["n", "big_omega(n)"].contains(&formula);
        for (game, law) in [(&stuck, &law), (&game, &wrong), (&failing, &law)]
            .into_iter()
            .chain(has_far_losses.then_some((&escaping, &law)))
        {
            for certificate in &certificates {
                assert!(
                    verify(game, law, certificate, &table, &mut meter())
                        .unwrap()
                        .is_none(),
                    "{}",
                    game.rule()
                );
            }
            assert!(
                self::certificates(game, law, &table).is_empty(),
                "{}",
                game.rule()
            );
        }
    }
}

#[test]
fn corrupted_certificates_are_rejected() {
    for (rule, quantity, formula) in PROVABLE {
        let game = Game::from_rule(rule).unwrap();
        let (law, table) = (claim(&game, quantity, formula), table(&game, quantity, 500));
        for certificate in certificates(&game, &law, &table) {
            let corrupted = match certificate {
                Certificate::Period {
                    preperiod,
                    period,
                    base,
                } => vec![
                    Certificate::Period {
                        preperiod,
                        period: period + 1,
                        base,
                    },
                    Certificate::Period {
                        preperiod,
                        period: 0,
                        base,
                    },
                    Certificate::Period {
                        preperiod,
                        period,
                        base: 1,
                    },
                    Certificate::Period {
                        preperiod,
                        period,
                        base: 500,
                    },
                ],
                Certificate::Induction { base, witnesses } => {
                    let changed = |change: fn(&Witness) -> Witness| Certificate::Induction {
                        base,
                        witnesses: witnesses.iter().map(change).collect(),
                    };
                    vec![
                        Certificate::Induction {
                            base,
                            witnesses: Vec::new(),
                        },
                        Certificate::Induction {
                            base: 0,
                            witnesses: witnesses.clone(),
                        },
                        Certificate::Induction {
                            base: 600,
                            witnesses: witnesses.clone(),
                        },
                        changed(|witness| Witness {
                            clause: 9,
                            ..witness.clone()
                        }),
                        changed(|witness| Witness {
                            values: vec![Expr::n() + 1],
                            ..witness.clone()
                        }),
                    ]
                }
            };
            for certificate in corrupted {
                assert!(
                    verify(&game, &law, &certificate, &table, &mut meter())
                        .unwrap()
                        .is_none(),
                    "{rule}: {certificate:?}"
                );
            }
        }
    }
}
