use fastrand::Rng;

use crate::arith::{Calculator, Sieve};
use crate::law::Period;
use crate::rule::{Evaluator, Expr};
use crate::work::Meter;
use crate::{Basis, Budget, ErrorKind, Finding, Game, Law, LawSearch, Quantity, Verdict};

fn game(rule: &str) -> Game {
    Game::named(rule)
        .or_else(|_| Game::from_rule(rule))
        .unwrap()
}

fn law(game: &Game, quantity: Quantity, to: u64) -> Option<Law> {
    match LawSearch::new(game, quantity)
        .to(to)
        .find(&Budget::default())
        .unwrap()
    {
        Finding::Law(law) => Some(law),
        Finding::NoLaw { .. } => None,
    }
}

fn check(rule: &str, claim: &str) -> crate::Result<Verdict> {
    LawSearch::new(&game(rule), Quantity::Outcome)
        .to(5000)
        .check(claim, &Budget::default())
}

#[test]
fn laws_are_found_and_proved_from_the_rule_alone() {
    use Quantity::{Grundy, Outcome};
    for (rule, quantity, formula) in [
        ("divisor", Outcome, crate::divisor::OUTCOME_LAW),
        ("divisor", Grundy, crate::divisor::GRUNDY_LAW),
        (
            "n - x for x in range(1, n) if n % x == 0",
            Outcome,
            "n % 2 == 0",
        ),
        ("replace-by-divisor", Grundy, "big_omega(n)"),
        ("n - 1; n - p for p in primes(n)", Outcome, "n % 4 != 0"),
        ("n - k for k in powers(2, n)", Grundy, "n % 3"),
        ("n - k for k in range(3, 15)", Grundy, "n % 17 // 3"),
        (
            "n - k for k in range(1, n // 2 + 1)",
            Outcome,
            "not is_power(2, n + 1)",
        ),
        (
            "n // d for d in range(2, 7)",
            Outcome,
            "n < 6 * 12 ** ilog(12, n)",
        ),
        (
            "n // d for d in range(2, 10)",
            Outcome,
            "n < 9 * 18 ** ilog(18, n)",
        ),
        ("n - 1; n // 2", Outcome, "valuation(2, n) % 2 == 0"),
        ("n - d for d in divisors(n)", Grundy, "valuation(2, n) + 1"),
        (
            "n - k for k in powers(2, n) + powers(3, n)",
            Outcome,
            "n % 5 != 0",
        ),
        (
            "n - k for k in range(1, (n + 1) // 2 + 1)",
            Outcome,
            "not is_power(2, n + 2)",
        ),
        (
            "n - k for k in [1, 2, 999]",
            Grundy,
            "n % 1000 % 3 if n % 1000 != 999 else 3",
        ),
        (
            "deleting-divisors",
            Outcome,
            "n % 2 == 0 and not (is_power(2, n) and valuation(2, n) % 2 == 1)",
        ),
        ("nim", Grundy, "n"),
        ("laskers-nim", Grundy, "n + [-1, 0, 0, 1][n % 4]"),
    ] {
        let law = law(&game(rule), quantity, 8000).unwrap();
        assert_eq!(
            (law.formula.as_str(), law.basis),
            (formula, Basis::Proved),
            "{rule}"
        );
    }
}

#[test]
fn conjectures_are_worded_as_an_editorial_would() {
    for (rule, formula) in [
        (
            "divide-by-odd",
            "n == 2 or (not is_power(2, n) and not (n % 4 == 2 and is_prime(n // 2)))",
        ),
        (
            "n // 2 if is_power(2, n) and n > 1; n - 2 ** ilog(2, n) if not is_power(2, n)",
            "popcount(n - 1) % 2 == 1",
        ),
    ] {
        let law = law(&game(rule), Quantity::Outcome, 5000).unwrap();
        assert_eq!(law.formula, formula, "{rule}");
    }
}

#[test]
fn constants_beyond_any_table_are_scaled_from_small_models() {
    use Quantity::{Grundy, Outcome};
    for (rule, quantity, formula) in [
        (
            "n - k for k in range(1, 10**18 + 1) if k <= n",
            Outcome,
            "n % 1000000000000000001 != 0",
        ),
        (
            "n - k for k in range(3, 10**12)",
            Outcome,
            "n % 1000000000002 >= 3",
        ),
        (
            "n - k for k in range(10**7, 10**12 + 1)",
            Grundy,
            "n % 1000010000000 // 10000000",
        ),
        (
            "n - k for k in [1, 10**9]",
            Grundy,
            "n % 1000000001 % 2 if n % 1000000001 != 1000000000 else 2",
        ),
    ] {
        let law = law(&game(rule), quantity, 1000).unwrap();
        assert_eq!(
            (law.formula.as_str(), law.basis),
            (formula, Basis::Proved),
            "{rule}"
        );
    }
    let basis = |claim| match check("n - k for k in range(1, 10**9)", claim) {
        Ok(Verdict::Holds(law)) => law.basis,
        other => panic!("{other:?}"),
    };
    assert_eq!(basis("n % 10**9"), Basis::Proved);
    assert_eq!(
        (basis("n % (10**9 + 12)"), basis("n > 0")),
        (Basis::Conjectured, Basis::Conjectured)
    );
}

#[test]
fn what_a_model_proves_fits_the_real_table() {
    let mut rng = Rng::with_seed(2);
    let mut proved = 0;
    for round in 0..24 {
        let small = rng.u32(1..5);
        let large = rng.u32(600..3000);
        let rule = match round % 4 {
            0 => format!("n - k for k in range({small}, {large})"),
            1 => format!("n - k for k in [1, {small}, {large}]"),
            2 => format!("n - k for k in range(1, {large}) if k % 5 != {small}"),
            _ => format!("n - {small}; n - k for k in range({large}, {large} + 2)"),
        };
        let game = if rng.bool() {
            game(&rule)
        } else {
            game(&rule).misere()
        };
        if let Some(law) =
            law(&game, Quantity::Outcome, 1000).filter(|law| law.basis == Basis::Proved)
        {
            let further = LawSearch::new(&game, Quantity::Outcome)
                .to(30_000)
                .check(&law.formula, &Budget::default());
            assert!(
                matches!(further, Ok(Verdict::Holds(_))),
                "{rule}: {}",
                law.formula
            );
            proved += 1;
        }
    }
    assert!(proved >= 8, "{proved}");
}

#[test]
fn the_formula_for_a_round_has_its_values() {
    let mut rng = Rng::with_seed(3);
    let mut meter = Meter::new(&Budget::default());
    let mut evaluator = Evaluator::new(Calculator::new(Sieve::none(), &mut meter));
    for _ in 0..500 {
        let quantity = if rng.bool() {
            Quantity::Grundy
        } else {
            Quantity::Outcome
        };
        let mut round = Vec::new();
        for _ in 0..rng.usize(1..5) {
            let first = rng.u32(..9);
            let width = rng.u32(1..5);
            let cycle = rng.u32(1..20);
            round.extend(
                (first..first + rng.u32(1..60))
                    .map(|at| i64::from(quantity.narrowed(at / width % cycle))),
            );
        }
        let formula = super::guess::round::formula(quantity, &Expr::n(), &round);
        for (heap, wanted) in round.iter().chain(&round).enumerate() {
            assert_eq!(
                evaluator.at(&formula, heap).unwrap(),
                (*wanted).into(),
                "{formula} at {heap}"
            );
        }
    }
}

#[test]
fn periods_are_the_least() {
    // Kayles and Dawson's Kayles as in Achim Flammenkamp's list of octal games.
    for (game, quantity, expected) in [
        (game("kayles"), Quantity::Grundy, (12, 71, 0)),
        (game("0.07"), Quantity::Grundy, (34, 53, 0)),
        (
            game("n - k for k in [1, 2, 300]"),
            Quantity::Outcome,
            (301, 0, 0),
        ),
        (
            game("n - k for k in [1, 3, 4]").misere(),
            Quantity::Outcome,
            (7, 0, 0),
        ),
        (game("laskers-nim"), Quantity::Grundy, (4, 1, 4)),
    ] {
        let law = law(&game, quantity, 3000).unwrap();
        let found = law
            .periodicity
            .map(|found| (found.period, found.preperiod, found.saltus));
        assert_eq!(
            (found, law.basis),
            (Some(expected), Basis::Proved),
            "{}",
            game.rule()
        );
    }
}

#[test]
fn the_period_of_a_list_is_the_one_that_trying_all_finds() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..3000 {
        let head = rng.usize(..12);
        let round = rng.usize(1..9);
        let drawn: Vec<u8> = (0..head + round).map(|_| rng.u8(..2)).collect();
        let values: Vec<u8> = (0..rng.usize(..50))
            .map(|at| {
                drawn[if at < head {
                    at
                } else {
                    head + (at - head) % round
                }]
            })
            .collect();
        let all = (1..=values.len() / 2).flat_map(|end| {
            (1..=end).map(move |length| Period {
                start: end - length,
                length,
                saltus: 0,
            })
        });
        let fits = |period: &Period| {
            (period.end()..values.len()).all(|at| values[at] == values[at - period.length])
        };
        assert_eq!(
            Period::plain(&values),
            all.into_iter().find(fits),
            "{values:?}"
        );
    }
}

#[test]
fn a_memorised_table_is_no_law() {
    for name in ["subtract-a-square", "subtract-a-prime", "officers"] {
        assert!(law(&game(name), Quantity::Grundy, 5000).is_none(), "{name}");
    }
}

#[test]
fn a_conjecture_names_a_constant_beyond_its_table() {
    let law = law(
        &game("n - 1; n - 2 if n == 10 ** 15"),
        Quantity::Outcome,
        2000,
    )
    .unwrap();
    assert_eq!((law.basis, law.checked_to), (Basis::Conjectured, 2000));
    assert_eq!(
        law.constant_beyond.and_then(|constant| constant.to_u64()),
        Some(10u64.pow(15))
    );
}

#[test]
fn a_claim_gets_its_smallest_counterexample() {
    let claim = "n in [2, 17] or not (is_prime(n) or n in [1, 16, 34])";
    let Ok(Verdict::Fails(found)) = check("game-of-divisors", claim) else {
        panic!("the claim is false")
    };
    assert_eq!(
        (
            found.heap,
            found.claimed.as_str(),
            found.actual,
            found.moves.len()
        ),
        (289, "1", 0, 2)
    );
    assert!(
        matches!(check("divisor", "1 - n % 2"), Ok(Verdict::Holds(law)) if law.basis == Basis::Proved)
    );
    let undefined = check("divisor", "spf(n) == 2").unwrap_err();
    assert!(undefined.kind() == ErrorKind::Input && undefined.message().starts_with("at n = 1"));
}

#[test]
fn a_claimed_value_is_given_in_full() {
    let search = LawSearch::new(&Game::default(), Quantity::Grundy);
    let Ok(Verdict::Fails(found)) = search.check("n + 10 ** 100", &Budget::default()) else {
        panic!("the claim is false")
    };
    assert_eq!(found.claimed, format!("1{}1", "0".repeat(99)));
}

#[test]
fn a_search_that_is_stopped_reports_what_it_has() {
    let search =
        LawSearch::new(&game("n - 1; n - 2 if n == 10 ** 15"), Quantity::Outcome).to(50_000_000);
    let budget = Budget::default().with_hook(|progress| progress.done < 200_000);
    assert_eq!(
        search.find(&budget).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
    let Ok(Finding::Law(law)) = search.with_partial_results(true).find(&budget) else {
        panic!("the law shows in the first stage")
    };
    assert_eq!(law.formula, "n % 2 == 1");
    assert!(law.stopped_early && law.basis == Basis::Conjectured);
    assert!((1000..50_000_000).contains(&law.checked_to));
}
