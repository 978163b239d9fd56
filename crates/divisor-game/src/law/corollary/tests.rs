use fastrand::Rng;

use super::{Wanted, theorem};
use crate::Budget;
use crate::check::{Checker, Claim, Inference, Theorem, game_on_exponents};
use crate::game::{Game, Quantity};
use crate::table::Builder;
use crate::work::Meter;

const NIM_ON_EXPONENTS: &str =
    "n // p ** k for p in prime_factors(n) for k in range(1, valuation(p, n) + 1)";
const XOR: &str = "xor(valuation(p, n) for p in prime_factors(n))";

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn table(game: &Game, last: usize) -> Builder {
    let mut table = Builder::new(game, Quantity::Grundy);
    table.extend(last, &mut meter()).unwrap();
    table
}

/// The corollary that says `formula`, or with none given, any law.
fn corollary(game: &Game, quantity: Quantity, formula: Option<&str>) -> Option<Theorem> {
    let wanted = Wanted {
        quantity,
        from: 1,
        formulas: Vec::from_iter(formula.map(|text| game.rule.formula(text).unwrap())),
        takes_any: formula.is_none(),
    };
    theorem(game, &wanted, &mut table(game, 120), &mut meter()).unwrap()
}

/// A clause that divides by a power of a prime. Some look at more than its exponent.
fn random_clause(rng: &mut Rng) -> String {
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let prime = pick(&[
        "for p in prime_factors(n)",
        "for p in primes(n) if n % p == 0",
        "for p in divisors(n) if p > 1 and is_prime(p)",
        "for p in primes(n)",
        "for p in divisors(n) if p > 1",
    ]);
    let clause = pick(&[
        "n // p PRIME",
        "n // (p * p) PRIME if n % (p * p) == 0",
        "n // (p * p) PRIME",
        "n // p ** valuation(p, n) PRIME if n % p == 0",
        "n // p ** k PRIME for k in [1, 3, 4] if n % p ** k == 0",
        "n // p ** k PRIME for k in range(1, valuation(p, n) // 2 + 1)",
        "n // q PRIME for q in powers(p, n) if q > 1 and n % q == 0",
        "n // q PRIME for q in powers(p, n) if n % q == 0 and q > p",
        "n // q PRIME for q in powers(p, n) if q > 1",
        "n // p for p in divisors(n) if omega(p) == 1",
    ]);
    let condition = pick(&[
        "",
        "",
        "",
        " if valuation(p, n) % 3 != 2",
        " if n % p ** 3 != 0",
        " if p > 2",
        " if p < n",
    ]);
    clause.replace("PRIME", prime) + condition
}

#[test]
fn a_game_on_exponents_has_the_xor_of_their_values() {
    const LAST: usize = 1100;
    let mut rng = Rng::with_seed(1);
    let mut recognised = 0;
    for _ in 0..300 {
        let clauses: Vec<String> = (0..rng.u8(1..3)).map(|_| random_clause(&mut rng)).collect();
        let game = Game::from_rule(&clauses.join("; ")).unwrap();
        let Some(part) = game_on_exponents(&game, &mut meter()).unwrap() else {
            continue;
        };
        recognised += 1;
        let whole = table(&game, LAST);
        let of_exponents = table(&part, 20);
        for heap in 1..=LAST {
            let mut rest = heap;
            let mut xor = 0;
            for prime in 2..=heap {
                let mut exponent = 0;
                while rest % prime == 0 {
                    rest /= prime;
                    exponent += 1;
                }
                xor ^= of_exponents.values().get(exponent);
            }
            assert_eq!(whole.values().get(heap), xor, "{} at {heap}", game.rule());
        }
    }
    assert!(recognised >= 30, "{recognised}");
}

#[test]
fn laws_on_exponents_are_found_and_checked() {
    let game =
        Game::from_rule("n // p ** k for p in prime_factors(n) for k in [1, 2] if n % p ** k == 0")
            .unwrap();
    let found = corollary(&game, Quantity::Grundy, None).unwrap();
    let law = "xor([valuation(p, n) % 3 for p in prime_factors(n)])";
    assert_eq!(found.claim().formula.to_string(), law);
    assert!(corollary(&game, Quantity::Outcome, Some(&format!("{law} > 0"))).is_some());
    for wrong in [
        format!("{law} > 1"),
        format!("{XOR} > 0"),
        format!("{law} > 0 or n == 10**15"),
    ] {
        assert!(
            corollary(&game, Quantity::Outcome, Some(&wrong)).is_none(),
            "{wrong}"
        );
    }
    assert!(corollary(&game, Quantity::Grundy, Some(XOR)).is_none());
}

#[test]
fn a_far_change_defeats_a_law_on_exponents() {
    let has_the_law = |game: Game| corollary(&game, Quantity::Grundy, Some(XOR)).is_some();
    let changed = |change: &str| Game::from_rule(&format!("{NIM_ON_EXPONENTS}{change}")).unwrap();
    assert!(has_the_law(changed("")));
    assert!(!has_the_law(changed("").misere()));
    for change in [
        " if n != 10**15",
        " if p != 1000003",
        " if k != 10**6",
        "; n if n == 10**15",
        "; n // p ** 0 for p in prime_factors(n) if valuation(p, n) == 5000",
        "; n // p ** 5001 for p in prime_factors(n) if valuation(p, n) == 5000",
    ] {
        assert!(!has_the_law(changed(change)), "{change}");
    }
}

#[test]
fn outcomes_follow_from_the_values_of_the_same_game_only() {
    let splits =
        "[a, b, n - a - b] for a in range(1, n, 2) for b in range(1, n - a, 2) if n % 2 == 1";
    let game = Game::from_rule(splits).unwrap();
    let outcomes = corollary(&game, Quantity::Outcome, Some("n % 4 == 3")).unwrap();
    let values = outcomes.premise().unwrap();
    let follows = |game: &Game, inference, premise: &Theorem, formula: &str, from| {
        let claim = Claim {
            formula: game.rule.formula(formula).unwrap(),
            quantity: Quantity::Outcome,
            from,
        };
        let table = table(game, 20);
        let mut checker = Checker::new(game, &claim, &table, &meter());
        checker
            .infer(inference, premise, &mut meter())
            .unwrap()
            .is_ok()
    };
    let by_value = Inference::OutcomeOfValue;
    assert!(follows(&game, by_value, values, "n % 4 > 2", 1));
    assert!(!follows(&game, by_value, values, "n % 4 > 2", 0));
    assert!(!follows(
        &game,
        by_value,
        values,
        "n % 4 > 2 or n == 10**12",
        1
    ));
    assert!(!follows(&game, by_value, &outcomes, "n % 4 > 2", 1));
    assert!(!follows(
        &game,
        Inference::SumOverExponents,
        values,
        "n % 4 > 2",
        1
    ));
    assert!(!follows(&Game::default(), by_value, values, "n % 4 > 2", 1));
}
