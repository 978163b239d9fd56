use super::{formulas, spelt_out};
use crate::arith::Int;
use crate::game::{Game, Quantity};
use crate::law::points::Oracle;
use crate::rule::{Evaluator, Point};
use crate::work::{Budget, Meter, Work};

const ROOK: &str = "(a - i, b) for i in range(1, a + 1); (a, b - i) for i in range(1, b + 1)";
const FIBONACCI_NIM: &str = "n, most -> (n - x, 2 * x) for x in range(1, min(n, most) + 1)";

fn guesses(game: &Game, samples: usize) -> Vec<String> {
    let mut meter = Meter::new(&Budget::default());
    let mut oracle = Oracle::new(game, Quantity::Outcome);
    oracle
        .grow(samples, Work::millions(2_000), &mut meter)
        .unwrap();
    let found = formulas(&oracle, &mut meter).unwrap();
    found.iter().map(ToString::to_string).collect()
}

fn game(rule: &str) -> Game {
    Game::from_rule(rule).unwrap()
}

/// The amounts that are taken from both heaps may differ by this much.
fn near_diagonal(header: &str, difference: &str) -> Game {
    let amounts = format!("range(max(1, i - {difference}), min(b, i + {difference}) + 1)");
    game(&format!(
        "{header} -> {ROOK}; (a - i, b - j) for i in range(1, a + 1) for j in {amounts}"
    ))
}

#[test]
fn the_slope_of_a_line_is_fitted() {
    assert_eq!(
        guesses(&near_diagonal("a, b", "0"), 2_000),
        ["min(a, b) != (abs(a - b) + isqrt(5 * (a - b) ** 2)) // 2"]
    );
    assert_eq!(
        guesses(&near_diagonal("a, b", "1"), 2_000),
        ["abs(a - b) % 2 != 0 or min(a, b) != isqrt(8 * (abs(a - b) // 2) ** 2) // 2"]
    );
}

#[test]
fn a_slope_may_depend_on_a_parameter() {
    let found = guesses(&near_diagonal("a, b, k", "k"), 20_000);
    assert!(
        found[0].contains("isqrt((k ** 2 + 2 * k + 5) * "),
        "{found:?}"
    );
}

#[test]
fn exceptions_near_the_origin_are_mended() {
    let found = guesses(&near_diagonal("a, b", "0").misere(), 2_000);
    assert!(found[0].contains("isqrt(5 * (a - b) ** 2)"), "{found:?}");
}

#[test]
fn a_cone_is_found_with_its_edges() {
    let euclid = game(
        "a, b -> (a - k * b, b) if 0 < b <= a for k in range(1, a // b + 1); \
         (a, b - k * a) if 0 < a <= b for k in range(1, b // a + 1)",
    );
    assert_eq!(
        guesses(&euclid, 2_000),
        ["a != 0 and b != 0 and (a == b or abs(a ** 2 - b ** 2) > a * b)"]
    );
}

#[test]
fn the_smallest_term_is_found_in_both_conventions() {
    let game = game(FIBONACCI_NIM).with_condition("most >= 1").unwrap();
    assert_eq!(
        guesses(&game, 2_000),
        ["n != 0 and least_zeckendorf(n) <= most"]
    );
    assert_eq!(
        guesses(&game.misere(), 2_000),
        ["n == 0 or (n != 1 and least_zeckendorf(n - 1) <= most)"]
    );
}

#[test]
fn a_game_with_no_such_pattern_gets_no_guess() {
    assert!(guesses(&game(&format!("a, b -> {ROOK}")), 2_000).is_empty());
    assert!(guesses(&game("a, b -> a - 1; (a, b - 2)"), 2_000).is_empty());
}

#[test]
fn the_smallest_term_is_spelt_out_exactly() {
    let game = game("f, g -> f - 1");
    let short = game.rule.formula("least_zeckendorf(f + g)").unwrap();
    let text = spelt_out(&short, &game.input_header().variables()).to_string();
    assert!(!text.contains("zeckendorf"));
    let long = game.rule.formula(&text).unwrap();
    let mut meter = Meter::new(&Budget::default());
    let mut evaluator = Evaluator::without_sieve(&mut meter);
    for far in [0, 832_039, 679_891_637_638_612_257_i64] {
        for near in 1..400_i64 {
            let point: Point = [far, near].into_iter().map(Int::from).collect();
            evaluator.place(&point);
            let [short, long] = [&short, &long].map(|formula| evaluator.number(formula).unwrap());
            assert_eq!(short, long, "at {far} + {near}");
        }
    }
}
