//! Fibonacci digits: each translation against the evaluator, and proofs against planted faults.

use fastrand::Rng;

use super::tests::{OFFSET, declined, graph_of, meter, on_pairs};
use super::{DigitLaw, implies, induction, move_to};
use crate::arith::Int;
use crate::check::certificate::Numeration::Fibonacci;
use crate::check::declined::Declined;
use crate::game::{Game, Quantity};
use crate::rule::{Evaluator, Heaps, Point};
use crate::work::Work;

const WYTHOFF: &str = "min(a, b) != (abs(a - b) + isqrt(5 * (a - b) ** 2)) // 2";
const FIBONACCI_NIM: &str = "n > 0 and least_zeckendorf(n) <= most";

/// Small numbers, large ones, and those beside a Fibonacci number, where carries run furthest.
fn random_natural(rng: &mut Rng) -> i64 {
    let (term, _) = (0..rng.u32(3..60)).fold((1, 2), |(term, next), _| (next, term + next));
    let numbers = [
        rng.i64(0..6),
        rng.i64(0..200),
        rng.i64(0..term),
        term + rng.i64(-2..3),
    ];
    rng.choice(numbers).unwrap()
}

fn assert_exact(text: &str, rng: &mut Rng) {
    let mut meter = meter();
    let expr = on_pairs(text);
    let Ok(graph) = graph_of(&expr, Fibonacci, Work::UNLIMITED) else {
        panic!("{text} has no translation");
    };
    for _ in 0..150 {
        let point = vec![
            Int::from(random_natural(rng)),
            Int::from(random_natural(rng)),
        ];
        let mut evaluator = Evaluator::without_sieve(&mut meter);
        evaluator.place(&point);
        let value = evaluator.number(&expr).unwrap();
        for error in [0, 1, -1] {
            let numbers = [point.as_slice(), &[&value + (OFFSET + error)]].concat();
            let is_accepted = graph.completion(&numbers, &mut meter).unwrap().is_some();
            assert_eq!(is_accepted, error == 0, "{text} at {numbers:?}");
        }
    }
}

#[test]
fn digits_have_no_neighbouring_ones_and_add_up() {
    let mut meter = meter();
    let hundred = Fibonacci.digits(&100.into(), &mut meter).ok();
    assert_eq!(hundred, Some(vec![0, 0, 1, 0, 1, 0, 0, 0, 0, 1]));
    for number in (0..2_000)
        .chain([i128::from(i64::MAX), i128::MAX])
        .map(Int::from)
    {
        let digits = Fibonacci.digits(&number, &mut meter).ok().unwrap();
        assert!(digits.windows(2).all(|pair| pair != [1, 1]));
        assert_eq!(Fibonacci.number(&digits, &mut meter).ok(), Some(number));
    }
}

#[test]
fn linear_constraints_agree_with_the_evaluator() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..25 {
        let [first, second] = [(); 2].map(|()| rng.i32(-4..5));
        let size = rng.choice([4, 40, 1_000, 1 << 40]).unwrap();
        let sum = format!("({first} * a + {second} * b + {})", rng.i64(-size..size));
        let forms = [
            sum.clone(),
            format!("{sum} >= 0"),
            format!("{sum} % {}", rng.u32(1..8)),
        ];
        assert_exact(&rng.choice(forms).unwrap(), &mut rng);
    }
}

#[test]
fn functions_agree_with_the_evaluator() {
    let mut rng = Rng::with_seed(2);
    for text in [
        "a // 3",
        "is_fibonacci(a)",
        "is_fibonacci(a - b)",
        "b in fibonacci(a)",
        "max(fibonacci(a + 1))",
        "least_zeckendorf(a + 1)",
        "a and least_zeckendorf(a) <= b",
        "isqrt(5 * a * a)",
        "isqrt((a - 3) ** 2 * 20)",
        "(a + isqrt(5 * a ** 2)) // 2",
        "isqrt(5 * (a - b) ** 2)",
    ] {
        assert_exact(text, &mut rng);
    }
}

#[test]
fn other_roots_and_undefined_terms_are_declined() {
    for text in [
        "isqrt(2 * a ** 2)",
        "isqrt(6 * a ** 2)",
        "isqrt(5 * a * b)",
        "isqrt(5 * a ** 2 + 1)",
    ] {
        assert!(
            declined(graph_of(&on_pairs(text), Fibonacci, Work::UNLIMITED)).is_some(),
            "{text}"
        );
    }
    let at_zero = graph_of(&on_pairs("least_zeckendorf(a)"), Fibonacci, Work::UNLIMITED);
    assert_eq!(declined(at_zero), Some(Declined::Undefined));
}

#[test]
fn implications_are_decided() {
    let follows = |assumption: &str, conclusion: &str| {
        let assumptions = [on_pairs(assumption)];
        implies(
            Fibonacci,
            2,
            &assumptions,
            &on_pairs(conclusion),
            &mut meter(),
        )
        .ok()
    };
    assert_eq!(
        follows("a > 0", "(least_zeckendorf(a) == a) == is_fibonacci(a)"),
        Some(true)
    );
    assert_eq!(
        follows("a > 0", "any(a <= f < 2 * a for f in fibonacci(2 * a))"),
        Some(true)
    );
    assert_eq!(follows("is_fibonacci(a)", "a < 10 ** 30"), Some(false));
}

#[test]
fn known_laws_are_proved_and_a_far_exception_is_not() {
    for (name, law, far) in [
        ("wythoff", WYTHOFF, "a == 10 ** 15 and b == 7"),
        (
            "fibonacci-nim",
            FIBONACCI_NIM,
            "n == 10 ** 15 and most == 7",
        ),
    ] {
        let game = Game::named(name).unwrap();
        let decision = |law: &str| {
            let [domain, law] = ["1", law].map(|text| game.rule.formula(text).unwrap());
            declined(induction(
                &game,
                Quantity::Outcome,
                &domain,
                &law,
                Fibonacci,
                &mut meter(),
            ))
        };
        assert_eq!(decision(law), None, "{name}");
        let refusal = decision(&format!("not ({law}) if {far} else ({law})"));
        assert!(
            matches!(refusal, Some(Declined::NotShown(_))),
            "{name}: {refusal:?}"
        );
    }
}

#[test]
fn a_winning_move_is_named_at_full_size() {
    // These are neighbouring Fibonacci numbers, and a lost pair.
    let (smaller, larger) = (420_196_140_727_489_673_i64, 679_891_637_638_612_258_i64);
    let point = |numbers: [i64; 2]| Point::from_iter(numbers.map(Int::from));
    for (name, law, from, to) in [
        (
            "wythoff",
            WYTHOFF,
            [larger + (1 << 62), larger],
            [smaller, larger],
        ),
        (
            "fibonacci-nim",
            FIBONACCI_NIM,
            [larger + 144, 1_000],
            [larger, 288],
        ),
    ] {
        let game = Game::named(name).unwrap();
        let law = DigitLaw {
            quantity: Quantity::Outcome,
            domain: 1.into(),
            formula: game.rule.formula(law).unwrap(),
            numeration: Fibonacci,
        };
        let left = move_to(&game, &law, &point(from), &Int::ZERO, &mut meter()).unwrap();
        assert_eq!(left, Some(Heaps::one(point(to))), "{name}");
    }
}
