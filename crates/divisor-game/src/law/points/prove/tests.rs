use super::terms::Preference;
use super::witnesses::Search;
use super::{FEW_WITNESSES, Goal, domain, measure, moves_to, theorem};
use crate::arith::Int;
use crate::check::points::verify;
use crate::check::{Certificate, Claim, Method, Theorem};
use crate::game::{Game, Quantity};
use crate::rule::{Evaluator, Expr, Heaps, Point};
use crate::work::{Budget, Meter};

const TAKE_UP_TO_K: &str = "n, k -> n - x for x in range(1, k + 1)";
const TAKE_L_TO_R: &str = "n, l, r -> n - x for x in range(l, r + 1)";
const NIM: &str =
    "a, b -> (a - k, b) for k in range(1, a + 1); (a, b - k) for k in range(1, b + 1)";
const TWO_FOR_ONE: &str = "x, y -> (x - 2 * i, y + i) for i in range(1, x // 2 + 1); \
                           (x + i, y - 2 * i) for i in range(1, y // 2 + 1)";
const TWO_OF_THREE: &str = "a, b, c -> \
    (a - i, b - j, c) for i in range(a + 1) for j in range(b + 1) if i + j >= 1; \
    (a, b - i, c - j) for i in range(b + 1) for j in range(c + 1) if i + j >= 1; \
    (a - i, b, c - j) for i in range(a + 1) for j in range(c + 1) if i + j >= 1";

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn game(rule: &str, condition: &str) -> Game {
    let game = Game::from_rule(rule).unwrap();
    game.with_condition(condition).unwrap()
}

fn proved(game: &Game, quantity: Quantity, law: &str) -> Option<Theorem> {
    let mut meter = meter();
    let law = game.rule.formula(law).unwrap();
    let claim = Claim {
        formula: law.at_values(&game.starting_numbers()).unwrap(),
        quantity,
        from: 0,
    };
    let domain = domain(game, &mut meter).unwrap();
    theorem(game, &claim, &domain, &law, &mut meter).unwrap()
}

fn domain_of(game: &Game) -> String {
    domain(game, &mut meter()).unwrap().to_string()
}

#[test]
fn a_domain_keeps_the_bounds_that_play_keeps() {
    assert_eq!(
        domain_of(&game(TAKE_UP_TO_K, "n >= 1 and k >= 1")),
        "k >= 1"
    );
    assert_eq!(domain_of(&game(NIM, "a >= 0 and b <= 3")), "b <= 3");
    assert_eq!(domain_of(&game(TWO_FOR_ONE, "y <= 3")), "1");
    let far_escape = "a, b -> (a - 1, b); (a - 1, b + 1) if a > 10**12";
    assert_eq!(domain_of(&game(far_escape, "b <= 3")), "1");
}

#[test]
fn a_domain_has_what_the_start_implies() {
    let turns = "n, turn -> (n - x, 1 - turn) for x in range(2 - turn, n + 1, 2)";
    let turns = game(turns, "n >= 1").with_start("n -> (n, 0)").unwrap();
    assert_eq!(domain_of(&turns), "turn <= 1");
    let doubling = "x, n -> y for y in [2 * x, 2 * x + 1] if y <= n";
    let doubling = game(doubling, "n >= 1").with_start("n -> (1, n)").unwrap();
    assert_eq!(domain_of(&doubling), "x >= 1 and x <= n");
}

#[test]
fn measures_are_found_only_where_play_ends() {
    let measure_of = |rule: &str, domain: &str| {
        let game = Game::from_rule(rule).unwrap();
        let domain = game.rule.formula(domain).unwrap();
        let measure = measure::measure(&game, &domain, &mut meter()).unwrap()?;
        let terms: Vec<String> = measure.iter().map(ToString::to_string).collect();
        Some(terms.join(", "))
    };
    assert_eq!(measure_of(TWO_FOR_ONE, "1").unwrap(), "x + y");
    let growing = "p, n -> p * k for k in range(2, 10) if p < n";
    assert_eq!(measure_of(growing, "p >= 1").unwrap(), "n - p");
    assert_eq!(measure_of(growing, "1"), None);
    let refilling = "a, b -> (a - 1, 2 * b + 5); (a, b - 1)";
    assert_eq!(measure_of(refilling, "1").unwrap(), "a, b");
    let far_cycle = "a, b -> (a - 1, b); (b, a) if a > 10**9 and b > 10**9";
    assert_eq!(measure_of(far_cycle, "1"), None);
}

#[test]
fn witnesses_are_those_that_a_person_would_name() {
    let witnesses_of = |rule: &str, domain: &str, quantity, law: &str| {
        let game = Game::from_rule(rule).unwrap();
        let goal = Goal {
            game: &game,
            quantity,
            domain: &game.rule.formula(domain).unwrap(),
            law: &game.rule.formula(law).unwrap(),
        };
        let mut meter = meter();
        let mut search = Search::new(goal, &mut meter).unwrap();
        let found = search.witnesses(FEW_WITNESSES, Preference::FewWitnesses, &mut meter);
        let values = found.unwrap().unwrap().into_iter().flat_map(|it| it.values);
        values.map(|value| value.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(
        witnesses_of(TAKE_UP_TO_K, "1", Quantity::Grundy, "n % (k + 1)"),
        ["n % (k + 1) - v"]
    );
    assert_eq!(
        witnesses_of(NIM, "1", Quantity::Outcome, "a != b"),
        ["a - b", "b - a"]
    );
}

#[test]
fn true_laws_are_proved_by_witnesses() {
    let misere = game(TAKE_UP_TO_K, "k >= 1").misere();
    let laws = [
        (
            game(TAKE_UP_TO_K, "1"),
            Quantity::Outcome,
            "n % (k + 1) != 0",
        ),
        (misere, Quantity::Outcome, "(n - 1) % (k + 1) != 0"),
        (
            game(TAKE_L_TO_R, "1 <= l <= r"),
            Quantity::Grundy,
            "n % (l + r) // l",
        ),
        (game(TWO_FOR_ONE, "1"), Quantity::Outcome, "abs(x - y) > 1"),
        (
            game(TWO_OF_THREE, "1"),
            Quantity::Outcome,
            "not a == b == c",
        ),
    ];
    for (game, quantity, law) in laws {
        let theorem = proved(&game, quantity, law).expect(law);
        let Certificate::Positions(proof) = theorem.certificate() else {
            panic!("{law} has no proof about positions");
        };
        assert!(matches!(proof.method, Method::Witnesses(_)), "{law}");
    }
}

#[test]
fn a_law_may_count_towards_a_goal_with_either_sign() {
    let race = "s, m, n -> s + x for x in range(1, n + 1) if s < m";
    let race = Game::from_rule(race).unwrap();
    let race = race.with_start("m, n -> (0, m, n)").unwrap();
    let claim = Claim {
        formula: race
            .rule
            .formula_in(race.input_header(), "m % (n + 1) != 0")
            .unwrap(),
        quantity: Quantity::Outcome,
        from: 0,
    };
    let law = race
        .rule
        .formula("(s - m) % (n + 1) != 0 and s < m")
        .unwrap();
    let found = theorem(&race, &claim, &Expr::int(1), &law, &mut meter());
    assert!(found.unwrap().is_some());
}

#[test]
fn false_laws_are_not_proved() {
    assert!(proved(&game(NIM, "1"), Quantity::Outcome, "a > b").is_none());
    let far_exception = format!("{NIM}; (a - 1, b - 1) if a == 10**12");
    assert!(proved(&game(&far_exception, "1"), Quantity::Outcome, "a != b").is_none());
}

#[test]
fn a_proof_names_a_winning_move_at_full_size() {
    let three_heaps = "a, b, c -> (a - k, b, c) for k in range(1, a + 1); \
        (a, b - k, c) for k in range(1, b + 1); (a, b, c - k) for k in range(1, c + 1)";
    let laws = [
        (game(TAKE_L_TO_R, "1 <= l <= r"), "n % (l + r) >= l"),
        (game(three_heaps, "1"), "xor(a, b, c) != 0"),
    ];
    let numbers = [10_i64.pow(18) + 999_999, 77_777, 10_i64.pow(9)];
    let point: Point = numbers.into_iter().map(Int::from).collect();
    for (game, law) in laws {
        let theorem = proved(&game, Quantity::Outcome, law).expect(law);
        let mut meter = meter();
        let moves = moves_to(&theorem, &point, &Int::ZERO, &mut meter).unwrap();
        let mut evaluator = Evaluator::without_sieve(&mut meter);
        let mut is_lost = |point: &Point| {
            let value = theorem.claim().value_at(point, &mut evaluator);
            value.unwrap().is_zero()
        };
        assert!(!is_lost(&point), "{law}");
        assert!(
            moves.iter().any(|left| is_lost(left.single().unwrap())),
            "{law}"
        );
    }
}

#[test]
fn the_outcomes_of_a_game_that_splits_follow_from_its_values() {
    let cutting = "m, n -> [(i, n), (m - i, n)] for i in range(1, m); \
        [(m, i), (m, n - i)] for i in range(1, n)";
    let cutting = game(cutting, "m >= 1 and n >= 1");
    let theorem = proved(&cutting, Quantity::Outcome, "m * n % 2 == 0").unwrap();
    assert_eq!(theorem.of_positions().unwrap().quantity, Quantity::Grundy);

    // The other way round, outcomes say nothing of the values.
    let nim = game(NIM, "1");
    let theorem = proved(&nim, Quantity::Outcome, "a != b").unwrap();
    let proof = theorem.of_positions().unwrap();
    let of_values = Claim {
        quantity: Quantity::Grundy,
        ..theorem.claim().clone()
    };
    assert!(
        verify(&nim, &of_values, proof, &mut meter())
            .unwrap()
            .is_err()
    );
}

#[test]
fn a_sum_is_proved_and_played_one_summand_at_a_time() {
    let three_heaps = game(
        "a, b, c -> (a - k, b, c) for k in range(1, 14); (a, b - k, c) for k in [2, 3, 5, 7]; \
         (a, b, c - k) for k in range(1, c + 1)",
        "1",
    );
    let marked_cell = game(
        "n, x, c -> (n - k, x - k) for k in range(1, x); n - k for k in range(1, n - x + 1); \
         (n, x, c - 1)",
        "1 <= x <= n",
    );
    for (game, value) in [
        (three_heaps, "xor(a % 14, b % 9 // 2, c)"),
        (marked_cell, "xor(x - 1, n - x, c % 2)"),
    ] {
        let theorem = proved(&game, Quantity::Outcome, &format!("{value} != 0")).unwrap();
        let method = &theorem.of_positions().unwrap().method;
        assert!(matches!(method, Method::Sum(_)), "{value}: {method:?}");

        let value = game.rule.formula(value).unwrap();
        let point: Point = [10_i64.pow(18), 123_456_789, 987_654]
            .into_iter()
            .map(Int::from)
            .collect();
        let moves = moves_to(&theorem, &point, &Int::ZERO, &mut meter()).unwrap();
        let wins = |left: &Heaps<Point>| {
            let mut meter = meter();
            let mut evaluator = Evaluator::without_sieve(&mut meter);
            evaluator.place(left.largest().unwrap());
            evaluator.number(&value).unwrap().is_zero()
        };
        assert!(moves.iter().any(wins), "{value}");
    }
}
