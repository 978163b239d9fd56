use super::*;
use crate::game::Game;
use crate::law::words;
use crate::work::{Budget, Work};

const SAMPLES: usize = 2_000;

fn game(rule: &str, condition: &str) -> Game {
    let game = Game::from_rule(rule).unwrap();
    game.with_condition(condition).unwrap()
}

/// The best guess, which is first held against a box with four times the samples.
fn guessed(game: &Game, quantity: Quantity) -> Option<String> {
    let meter = &mut Meter::new(&Budget::default().with_threads(1));
    let mut oracle = Oracle::new(game, quantity);
    oracle.grow(SAMPLES, Work::millions(500), meter).unwrap();
    let best = formulas(&mut oracle, meter).unwrap().into_iter().next()?;
    oracle
        .grow(4 * SAMPLES, Work::millions(500), meter)
        .unwrap();
    assert!(
        oracle.fits(&best, meter).unwrap(),
        "{best} for {}",
        game.rule()
    );
    Some(best.to_string())
}

fn outcome(rule: &str, condition: &str) -> String {
    guessed(&game(rule, condition), Quantity::Outcome).expect(rule)
}

fn grundy(rule: &str, condition: &str) -> String {
    guessed(&game(rule, condition), Quantity::Grundy).expect(rule)
}

#[test]
fn parameters_become_moduli() {
    let bash = "n, k -> n - x for x in range(1, k + 1)";
    assert_eq!(outcome(bash, "k >= 1"), "n % (k + 1) != 0");
    let between = "n, l, r -> n - x for x in range(l, r + 1)";
    assert_eq!(grundy(between, "1 <= l <= r"), "n % (l + r) // l");
}

#[test]
fn plain_conditions_are_preferred_to_dense_ones() {
    let king = "a, b -> (a - 1, b); (a, b - 1); (a - 1, b - 1)";
    assert_eq!(outcome(king, "a >= 0"), "a % 2 == 1 or b % 2 == 1");
}

#[test]
fn elimination_finds_the_heaps_of_a_hidden_nim() {
    let board = "n, x, y -> (n - k, x - k, y) for k in range(1, x + 1); (n - k, x, y) for k in range(1, n - x + 1); \
                 (n, x, k) for k in range(y)";

    let law = grundy(board, "x <= n");
    assert!(law.starts_with("xor(") && law.contains("n - x"), "{law}");
}

#[test]
fn independent_numbers_get_a_law_each() {
    let rule = "a, b -> (a - k, b) for k in [1, 3, 4]; (a, b - k) for k in [2, 5, 6]";
    let law = grundy(rule, "a >= 0");
    assert!(law.contains("a % 7") && law.contains("b % 11"), "{law}");
}

#[test]
fn a_few_small_inputs_may_be_exceptions() {
    let rule = "a, b -> (0, 0) if a + b > 0 and 100 * a + b not in [307, 811]";
    let law = outcome(rule, "a >= 1 and b >= 1");
    assert!(law.contains("11") && law.len() < 70, "{law}");
}

#[test]
fn each_class_of_a_parameter_gets_a_law_of_one_heap() {
    let rule = "n, k -> n - 1; [n // 2] * k if n > 0 and n % 2 == 0";
    assert!(grundy(rule, "n >= 1 and k >= 1").contains("k % 2"));
    let doubling = Game::named("fibonacci-nim")
        .unwrap()
        .with_condition("n >= 2")
        .unwrap();
    assert_eq!(
        guessed(&doubling, Quantity::Outcome).unwrap(),
        "not is_fibonacci(n)"
    );
}

#[test]
fn values_with_no_pattern_get_no_formula() {
    let squares = game(
        "a, b -> (a - s, b - t) for s in squares(a) for t in squares(b)",
        "a >= 0",
    );
    assert_eq!(guessed(&squares, Quantity::Grundy), None);
}

/// Cells are learnt from the inner part of the box, and must then be right on all of it.
#[test]
fn cells_write_out_tables_that_repeat() {
    let mut rng = fastrand::Rng::with_seed(15);
    let meter = &mut Meter::new(&Budget::default().with_threads(1));
    let mut fitting = 0;
    for round in 0..12 {
        let steps = (0..3).map(|_| format!("(a - {}, b - {})", rng.i32(1..4), rng.i32(0..3)));
        let rule = format!("a, b -> {}", steps.collect::<Vec<_>>().join("; "));
        let quantity = [Quantity::Outcome, Quantity::Grundy][round % 2];
        let mut oracle = Oracle::new(&game(&rule, "b <= 3"), quantity);
        oracle.grow(SAMPLES, Work::millions(100), meter).unwrap();
        for formula in cells::formulas(&Survey::of(&oracle).unwrap(), meter).unwrap() {
            assert!(
                oracle.fits(&formula, meter).unwrap(),
                "{formula} for {rule}"
            );
            fitting += 1;
        }
    }
    assert!(fitting >= 12, "{fitting}");
}

#[test]
fn short_laws_of_several_numbers_are_said_in_words() {
    let rule = Game::from_rule("a, b, c -> a - 1").unwrap().rule;
    let said = |formula: &str, quantity| words::law(&rule.formula(formula).unwrap(), quantity);
    for (formula, words) in [
        ("a % (b + 1) != 0", "b + 1 does not divide a"),
        ("min(a, b) % 2 == 1", "the smaller of a and b is odd"),
        ("a % 2 == 0 or b % 2 == 0", "a is even or b is even"),
        (
            "abs(a - b) > 1",
            "the difference between a and b is more than 1",
        ),
        ("xor(a, b, c) != 0", "the nim-sum of a, b and c is not 0"),
        (
            "a % (b + c) >= b",
            "the remainder when a is divided by b + c is at least b",
        ),
    ] {
        assert_eq!(said(formula, Quantity::Outcome).as_deref(), Some(words));
    }
    assert_eq!(
        said("xor(a, b)", Quantity::Grundy).unwrap(),
        "the nim-sum of a and b"
    );
    assert_eq!(said("a != b", Quantity::Outcome), None);
    assert_eq!(said("min(a, b) + c > 1", Quantity::Outcome), None);
}
