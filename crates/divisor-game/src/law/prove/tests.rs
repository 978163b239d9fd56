//! The checker as a whole, against long tables, corrupted certificates and a second solver.

use fastrand::Rng;

use super::{by_digits, by_induction, by_period, periodicity};
use crate::check::{
    Certificate, Checker, Claim, Declined, Numeration, Theorem, Witness, z3_answers,
};
use crate::game::{Game, Quantity};
use crate::law::Period;
use crate::rule::{Evaluator, Expr, random};
use crate::table::Builder;
use crate::work::Meter;
use crate::{Basis, Budget, BuiltIn, Finding, Law, LawSearch};

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn table(game: &Game, quantity: Quantity, last: usize) -> Builder {
    let mut table = Builder::new(game, quantity);
    table.extend(last, &mut meter()).unwrap();
    table
}

fn values(table: &Builder) -> Vec<u32> {
    (0..table.values().end())
        .map(|heap| table.values().get(heap))
        .collect()
}

/// A game, a claim about it, and the table from which certificates are proposed.
struct Case {
    game: Game,
    claim: Claim,
    table: Builder,
}

impl Case {
    fn new(game: &Game, quantity: Quantity, formula: &str, last: usize) -> Self {
        let formula = game.rule.formula(formula).unwrap();
        Self {
            game: game.clone(),
            claim: Claim {
                formula,
                quantity,
                from: 1,
            },
            table: table(game, quantity, last),
        }
    }

    fn of_rule(rule: &str, quantity: Quantity, formula: &str, last: usize) -> Self {
        Self::new(&Game::from_rule(rule).unwrap(), quantity, formula, last)
    }

    fn by_period(&self, found: Period) -> Option<Theorem> {
        by_period(&self.game, &self.claim, found, &self.table, &mut meter()).unwrap()
    }

    fn by_induction(&self) -> Option<Theorem> {
        by_induction(&self.game, &self.claim, &self.table, &mut meter()).unwrap()
    }

    /// A proof by each method that gives one.
    fn proofs(&self) -> Vec<Theorem> {
        let periodic = Period::plain(&values(&self.table)).and_then(|found| self.by_period(found));
        let decided = by_digits(&self.game, &self.claim, &self.table, &mut meter()).unwrap();
        periodic
            .into_iter()
            .chain(self.by_induction())
            .chain(decided)
            .collect()
    }

    fn declined(&self, certificate: &Certificate) -> Option<Declined> {
        let mut checker = Checker::new(&self.game, &self.claim, &self.table, &meter());
        checker.verify(certificate, &mut meter()).unwrap().err()
    }
}

/// A law that the search has proved.
struct Proved {
    game: Game,
    quantity: Quantity,
    law: Law,
    /// A table to this heap is quick to make.
    affordable: usize,
}

fn proved(game: &Game, quantity: Quantity, last: u64) -> Option<Law> {
    match LawSearch::new(game, quantity)
        .to(last)
        .find(&Budget::default())
        .unwrap()
    {
        Finding::Law(law) if law.basis == Basis::Proved => Some(law),
        Finding::Law(_) | Finding::NoLaw { .. } => None,
    }
}

fn proved_for_random_rules(seed: u64, rules: usize) -> Vec<Proved> {
    let mut rng = Rng::with_seed(seed);
    let mut found = Vec::new();
    for _ in 0..rules {
        let is_quadratic = rng.u8(..3) == 0;
        let may_split = true;
        let mut game = Game::from_rule(&random::rule(&mut rng, is_quadratic, may_split)).unwrap();
        if !game.splits() && rng.u8(..4) == 0 {
            game = game.misere();
        }
        let quantity = if rng.bool() {
            Quantity::Grundy
        } else {
            Quantity::Outcome
        };
        if let Some(law) = proved(&game, quantity, 150) {
            let affordable = if is_quadratic { 2_000 } else { 30_000 };
            found.push(Proved {
                game,
                quantity,
                law,
                affordable,
            });
        }
    }
    found
}

/// The least period, with any saltus, that the second half of the values has; and where it starts.
fn least_period(values: &[u32]) -> Period {
    let rise =
        |heap: usize, length: usize| i64::from(values[heap + length]) - i64::from(values[heap]);
    for length in 1..values.len() / 4 {
        let last = values.len() - length - 1;
        let saltus = rise(last, length);
        let last_break = (0..last).rev().find(|&heap| rise(heap, length) != saltus);
        let start = last_break.map_or(0, |heap| heap + 1);
        if start <= values.len() / 2 {
            return Period {
                start,
                length,
                saltus: saltus.try_into().unwrap(),
            };
        }
    }
    panic!("the table has no period");
}

#[test]
fn what_is_proved_fits_a_far_longer_table_and_has_its_least_period() {
    let laws = proved_for_random_rules(3, 120);
    assert!(laws.len() >= 25, "{}", laws.len());
    let mut rng = Rng::with_seed(5);
    let mut periods = 0;
    for Proved {
        game,
        quantity,
        law,
        affordable,
    } in laws
    {
        let context = format!(
            "{}, misère {}: {}",
            game.rule(),
            game.is_misere(),
            law.formula
        );
        let case = Case::new(&game, quantity, &law.formula, 150);
        let long = table(&game, quantity, affordable);
        let failure =
            long.first_difference(&case.claim.formula, quantity, 1..affordable, &mut meter());
        assert_eq!(failure.unwrap(), None, "{context}");

        let long: Vec<u32> = values(&long)
            .into_iter()
            .map(|value| quantity.narrowed(value))
            .collect();
        let mut reported = Vec::new();
        if let Some(found) = law.periodicity {
            reported.push(Period {
                start: found.preperiod as usize,
                length: found.period as usize,
                saltus: found.saltus,
            });
        }
        for proof in case.proofs() {
            let any_hint = Period {
                start: rng.usize(..40),
                length: rng.usize(1..25),
                saltus: rng.u64(..2),
            };
            reported.extend(periodicity(&proof, any_hint, &mut meter()).unwrap());
        }
        // A table cannot confirm a period that is nearly as long as itself.
        for period in reported
            .into_iter()
            .filter(|period| period.end() < affordable / 4)
        {
            assert_eq!(period, least_period(&long), "{context}");
            periods += 1;
        }
    }
    assert!(periods >= 25, "{periods}");
}

const WRONG_HINT: Period = Period {
    start: 0,
    length: 2,
    saltus: 0,
};

#[test]
fn a_period_that_only_part_of_the_table_has_is_not_reported() {
    let rule = "n - 1; n - 2 if n % 8000 in [7990, 7995]";
    let case = Case::of_rule(
        rule,
        Quantity::Outcome,
        "n % 2 != (7990 <= n % 8000 < 7995)",
        20_000,
    );
    let proof = case.by_period(WRONG_HINT).unwrap();
    let least = periodicity(&proof, WRONG_HINT, &mut meter()).unwrap();
    assert_eq!(
        least,
        Some(Period {
            start: 0,
            length: 8000,
            saltus: 0
        })
    );
}

#[test]
fn an_induction_gives_the_period_of_its_formula() {
    let least = |rule: &str, quantity, formula: &str, hint| {
        let proof = Case::of_rule(rule, quantity, formula, 500)
            .by_induction()
            .unwrap();
        periodicity(&proof, hint, &mut meter()).unwrap()
    };
    let nim = "k for k in range(n)";
    assert_eq!(
        least(nim, Quantity::Grundy, "n", WRONG_HINT),
        Some(Period {
            start: 0,
            length: 1,
            saltus: 1
        })
    );
    assert_eq!(
        least(nim, Quantity::Outcome, "1", WRONG_HINT),
        Some(Period {
            start: 1,
            length: 1,
            saltus: 0
        })
    );
    let divisors = "n - d for d in divisors(n) if d < n";
    assert_eq!(
        least(divisors, Quantity::Outcome, "n % 2 == 0", WRONG_HINT),
        Some(Period {
            start: 1,
            length: 2,
            saltus: 0
        })
    );
    assert_eq!(
        least(divisors, Quantity::Grundy, "valuation(2, n)", WRONG_HINT),
        None
    );

    // No table shows this period, and a round of it is too long to evaluate.
    let far = Case::of_rule(
        "n - k for k in range(1, 40000000)",
        Quantity::Outcome,
        "n % 40000000 != 0",
        10,
    );
    let witness = Witness {
        clause: 0,
        values: vec![Expr::n() % 40_000_000],
    };
    let certificate = Certificate::Induction {
        base: 1,
        witnesses: vec![witness],
    };
    let proof = super::first_verified(
        &far.game,
        &far.claim,
        vec![certificate],
        &far.table,
        &mut meter(),
    );
    let least = periodicity(&proof.unwrap().unwrap(), WRONG_HINT, &mut meter()).unwrap();
    assert_eq!(
        least,
        Some(Period {
            start: 0,
            length: 40_000_000,
            saltus: 0
        })
    );
}

#[test]
fn a_short_proof_does_not_depend_on_the_table() {
    let mut case = Case::of_rule("n - k for k in [1, 2, 3]", Quantity::Grundy, "n % 4", 500);
    let certificate = Certificate::Period {
        preperiod: 0,
        period: 4,
        base: 3,
    };
    case.table = table(&Game::default(), Quantity::Grundy, 500);
    assert_eq!(case.declined(&certificate), None);

    // The formula repeats as the moves do, and a table of another game agrees with it.
    let mut wrong = Case::of_rule("n - k for k in [1, 2, 3]", Quantity::Grundy, "n % 2", 500);
    wrong.table = table(&Game::from_rule("n - 1").unwrap(), Quantity::Grundy, 500);
    assert_eq!(
        wrong.declined(&certificate),
        Some(Declined::WrongBaseCase { heap: 2 })
    );
}

#[test]
fn a_proof_says_when_it_was_handed_values() {
    let short = Case::of_rule(
        "n - k for k in range(1, 30)",
        Quantity::Outcome,
        "n % 30 != 0",
        100,
    );
    let proof = short
        .by_period(Period {
            start: 0,
            length: 30,
            saltus: 0,
        })
        .unwrap();
    assert_eq!(proof.handed_from(), None);
    let closing = |theorem: &Theorem| {
        let argument = crate::law::argue::argument(
            theorem,
            &mut crate::work::Meter::new(&crate::Budget::default()),
        );
        argument.unwrap().closing.join(" ")
    };
    assert!(!closing(&proof).contains("fast table"));

    let mut long = Case::of_rule(
        "n - k for k in range(1, 50000)",
        Quantity::Outcome,
        "n % 50000 != 0",
        200_000,
    );
    let proof = long
        .by_period(Period {
            start: 0,
            length: 50_000,
            saltus: 0,
        })
        .unwrap();
    let first_handed = proof.handed_from().unwrap();
    assert!(closing(&proof).contains(&format!("from n = {first_handed} on")));

    long.table = table(
        &Game::from_rule("n - 1").unwrap(),
        Quantity::Outcome,
        200_000,
    );
    assert_eq!(
        long.declined(&proof.certificate().clone()),
        Some(Declined::NoBaseCases)
    );
}

const PROVABLE: [(&str, Quantity, &str); 9] = [
    (
        "n - x for x in range(1, n + 1) if gcd(x, 1517) == 1",
        Quantity::Outcome,
        "n % 37 != 0",
    ),
    (
        "n - k for k in range(1, n + 1) if gcd(n, k) == 1",
        Quantity::Grundy,
        "1 if n == 1 else 0 if n % 2 == 0 else prime_pi(spf(n))",
    ),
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

#[test]
fn witnesses_are_the_moves_that_a_teacher_would_name() {
    use Quantity::{Grundy, Outcome};
    for (name, quantity, formula, moves) in [
        ("divisor", Outcome, "n % 2 == 0", "1"),
        ("divisor", Grundy, "valuation(2, n)", "2 ** v"),
        (
            "deleting-divisors",
            Outcome,
            "n % 2 == 0 and not (is_power(2, n) and valuation(2, n) % 2 == 1)",
            "odd_part(n); n // 2",
        ),
        ("powers-of-two", Grundy, "n % 3", "n % 3 - v"),
        ("nim", Grundy, "n", "n - v"),
        ("subtract-a-digit", Outcome, "n % 10 != 0", "n % 10"),
        // The clause that takes 1 has no variable.
        ("prime-powers", Outcome, "n % 6 != 0", "2; 3; 4; 5"),
    ] {
        let case = Case::new(&Game::named(name).unwrap(), quantity, formula, 1000);
        let proof = case.by_induction().unwrap();
        let taken: Vec<String> = proof
            .certificate()
            .witnesses()
            .iter()
            .filter_map(|witness| witness.values.last())
            .map(Expr::to_string)
            .collect();
        assert_eq!(taken.join("; "), moves, "{name}");
        assert_eq!(proof.certificate().clone().base(), 1, "{name}");
    }
}

#[test]
fn laws_with_exceptions_splits_and_prime_factors_are_proved() {
    use Quantity::{Grundy, Outcome};
    for (rule, quantity, formula, last) in [
        (
            "n - 1; n - k for k in range(2, n + 1, 2)",
            Outcome,
            "n != 3",
            200,
        ),
        (
            "n - k for k in range(1, n + 1) if not is_prime(k)",
            Outcome,
            "n not in [2, 5, 7]",
            200,
        ),
        (
            "n - q for q in powers(40, n)",
            Outcome,
            "n % 41 == 40 or n % 41 % 2 == 1",
            300,
        ),
        (
            "n - x for x in range(1, n + 1) if gcd(x, 43 * 1009) == 1",
            Grundy,
            "n % 43",
            300,
        ),
        (
            "[a, n - a] for a in range(1, n); [a, b, n - a - b] for a in range(1, n) for b in range(a, n - a)",
            Outcome,
            "n > 1",
            70,
        ),
        (
            "n - 1 if n > 1; n // d for d in divisors(n) if d > 1 and d % 2 == 1",
            Outcome,
            "n == 2 or not (is_power(2, n) or n % 4 == 2 and is_prime(n // 2))",
            1000,
        ),
        (
            "n - 1 if n > 1; n // d for d in divisors(n) if 1 < d < n",
            Outcome,
            "n in [2, 17] or not (n in [1, 16, 34, 289] or is_prime(n))",
            10_000,
        ),
        (
            "[n // k] * k for k in divisors(n) if k > 1 and n // k >= 4",
            Outcome,
            "n not in [1, 4, 6, 9] and not is_prime(n)",
            1000,
        ),
        (
            "[n // k] * k for k in divisors(n) if k > 1",
            Grundy,
            "big_omega(odd_part(n)) + 1 - n % 2",
            1000,
        ),
    ] {
        let case = Case::of_rule(rule, quantity, formula, last);
        assert!(case.by_induction().is_some(), "{rule}");
    }
}

#[test]
fn a_change_at_one_far_heap_defeats_every_certificate() {
    let mut rng = Rng::with_seed(4);
    for (rule, quantity, formula) in PROVABLE {
        let case = Case::of_rule(rule, quantity, formula, 500);
        let proofs = case.proofs();
        assert!(!proofs.is_empty(), "{rule}");
        let is_won = |heap: &u64| {
            let value = case
                .claim
                .value(&(*heap).into(), &mut Evaluator::without_sieve(&mut meter()));
            !value.unwrap().is_zero()
        };
        let far = (rng.u64(1000..1 << 50)..).find(is_won).unwrap();
        let with_rule = |rule: &str| Case::of_rule(rule, quantity, formula, 500);

        let stuck: Vec<String> = rule
            .split("; ")
            .map(|clause| format!("{clause} if n != {far}"))
            .collect();
        let mut changes = vec![
            with_rule(&stuck.join("; ")),
            with_rule(&format!("{rule}; n if n == {far}")),
            Case::of_rule(
                rule,
                quantity,
                &format!("0 if n == {far} else ({formula})"),
                500,
            ),
        ];
        let has_far_losses = !["n", "big_omega(n)"].contains(&formula);
        if has_far_losses {
            // Heap 0 is lost, so a new move to it wins any heap that the law calls lost.
            changes.push(with_rule(&format!(
                "{rule}; 0 if {far} < n < {far} + 40 and not ({formula})"
            )));
        }
        for changed in changes {
            for proof in &proofs {
                let declined = changed.declined(&proof.certificate().clone());
                assert!(
                    matches!(declined, Some(Declined::NotShown(_))),
                    "{}: {declined:?}",
                    changed.game.rule()
                );
            }
            assert!(changed.proofs().is_empty(), "{}", changed.game.rule());
        }
    }
}

fn corruptions(certificate: &Certificate) -> Vec<Certificate> {
    match *certificate {
        Certificate::Digits(_) => [0, 1, u32::MAX]
            .map(|base| Certificate::Digits(Numeration::Base(base)))
            .into(),
        Certificate::Corollary(_) => Vec::new(),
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
                base: 1 << 30,
            },
            Certificate::Period {
                preperiod,
                period,
                base: usize::MAX,
            },
        ],
        Certificate::Induction {
            base,
            ref witnesses,
        } => {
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
                    base: 1 << 30,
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
        Certificate::Positions(_) => unreachable!("these games have no header"),
    }
}

#[test]
fn corrupted_certificates_are_declined() {
    for (rule, quantity, formula) in PROVABLE {
        let case = Case::of_rule(rule, quantity, formula, 500);
        for proof in case.proofs() {
            for corrupted in corruptions(&proof.certificate().clone()) {
                assert!(case.declined(&corrupted).is_some(), "{rule}: {corrupted:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs z3"]
fn z3_confirms_every_obligation_that_was_discharged() {
    let mut cases = Vec::new();
    for built_in in BuiltIn::all() {
        let normal = Game::named(&built_in.name).unwrap();
        let mut games = vec![normal.clone()];
        if !normal.splits() {
            games.push(normal.misere());
        }
        for game in games {
            for quantity in [Quantity::Outcome, Quantity::Grundy] {
                if let Some(law) = proved(&game, quantity, 1000) {
                    cases.push(Case::new(&game, quantity, &law.formula, 1000));
                }
            }
        }
    }
    for Proved {
        game,
        quantity,
        law,
        ..
    } in proved_for_random_rules(6, 150)
    {
        cases.push(Case::new(&game, quantity, &law.formula, 150));
    }

    // The first query has a solution, which shows that z3 does not call everything unsatisfiable.
    let mut script = String::from("(declare-const x Int)(assert (> x 0))(check-sat)(reset)\n");
    let mut names = Vec::new();
    for case in &cases {
        for proof in case.proofs() {
            for (obligation, query) in proof.smt_queries(&mut meter()) {
                script.push_str(&query);
                names.push(format!(
                    "{} for {}: {obligation}",
                    case.claim.formula,
                    case.game.rule()
                ));
            }
        }
    }
    let answers = z3_answers(&script);
    assert_eq!(answers.first().map(String::as_str), Some("sat"));
    for (name, answer) in names.iter().zip(&answers[1..]) {
        assert_eq!(answer, "unsat", "{name}");
    }
    assert_eq!(answers.len(), names.len() + 1);
    assert!(
        cases.len() >= 50 && names.len() >= 500,
        "{} laws, {} obligations",
        cases.len(),
        names.len()
    );
    println!(
        "z3 confirmed {} obligations of {} laws",
        names.len(),
        cases.len()
    );
}
