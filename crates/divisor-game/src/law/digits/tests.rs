use fastrand::Rng;
use smallvec::smallvec;

use super::examples::Examples;
use super::{Automaton, for_inputs, learning};
use crate::game::{Basis, Game, Quantity};
use crate::law::points::{Oracle, Sample};
use crate::law::{Finding, LawSearch};
use crate::rule::{Evaluator, Expr, Variable};
use crate::work::{Budget, Meter, Work};

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn value(formula: &Expr, numbers: &[i64]) -> u32 {
    let mut meter = meter();
    let mut evaluator = Evaluator::without_sieve(&mut meter);
    for (slot, &number) in numbers.iter().enumerate() {
        evaluator.set(slot, number.into());
    }
    evaluator.number(formula).unwrap().to_u64().unwrap() as u32
}

fn heap_samples(mut value: impl FnMut(i64) -> u32) -> Vec<Sample> {
    let sample = |n| Sample {
        numbers: smallvec![n],
        value: value(n),
    };
    (1..8000).map(sample).collect()
}

fn learnt(variables: Vec<Expr>, samples: &[Sample]) -> Option<Expr> {
    let examples = Examples {
        variables,
        quantity: Quantity::Grundy,
        samples,
    };
    learning::formula(&examples, &[2, 3], &mut meter()).unwrap()
}

#[test]
fn a_random_automaton_is_learnt_for_numbers_far_beyond_its_samples() {
    let mut rng = Rng::with_seed(15);
    for _ in 0..10 {
        let base = rng.usize(2..4);
        // The digit 1 goes round all the states, so that the values vary.
        let step = |place: usize| match place % base {
            1 => (place / base + 1) % 4,
            _ => rng.usize(..4),
        };
        let steps: Vec<usize> = (0..4 * base).map(step).collect();
        let hidden = Expr::automaton([Expr::n()], base, steps) % 2;
        let samples = heap_samples(|n| value(&hidden, &[n]));
        let found = learnt(vec![Expr::n()], &samples).unwrap_or_else(|| panic!("{hidden}"));
        for _ in 0..100 {
            let n = [rng.i64(1..)];
            assert_eq!(value(&found, &n), value(&hidden, &n), "{hidden} at {n:?}");
        }
    }
}

#[test]
fn noise_and_a_late_change_have_no_automaton() {
    let mut rng = Rng::with_seed(15);
    let noise = heap_samples(|_| rng.u32(..2));
    assert_eq!(learnt(vec![Expr::n()], &noise), None);
    let changed = heap_samples(|n| (n.count_ones() + u32::from(n == 7001)) % 2);
    assert_eq!(learnt(vec![Expr::n()], &changed), None);
}

#[test]
fn inputs_that_are_left_out_take_no_states() {
    let mut rng = Rng::with_seed(15);
    let pairs = (0..128i64).flat_map(|sum| (0..=sum).map(move |a| [a, sum - a]));
    let sample = |[a, b]: [i64; 2]| Sample {
        numbers: smallvec![a, b],
        value: (a & b).count_ones() % 2,
    };
    let samples: Vec<Sample> = pairs.filter(|_| rng.bool()).map(sample).collect();
    let variables = vec![Variable::new(0, "a").expr(), Variable::new(1, "b").expr()];
    assert_eq!(
        learnt(variables, &samples).unwrap().to_string(),
        "automaton([a, b], 2, [0, 0, 0, 1, 1, 1, 1, 0])"
    );
}

#[test]
fn a_game_with_no_plain_law_gets_an_automaton() {
    let game = Game::from_rule("n - 1; n // 3").unwrap();
    let search = LawSearch::new(&game, Quantity::Outcome).to(100_000);
    let Finding::Law(law) = search.find(&Budget::default()).unwrap() else {
        panic!("no law was found");
    };
    let [Automaton { base: 3, steps, .. }] = law.automata.as_slice() else {
        panic!("{}", law.formula);
    };
    assert!(steps.len() <= 19, "{}", law.formula);
}

#[test]
fn a_seeming_period_does_not_hide_an_automaton() {
    let game = Game::from_rule("n - 1; n // 4").unwrap();
    let search = LawSearch::new(&game, Quantity::Outcome).to(10_000);
    let Finding::Law(law) = search.find(&Budget::default()).unwrap() else {
        panic!("no law was found");
    };
    assert_eq!(law.automata.len(), 1, "{}", law.formula);
    assert_eq!(law.basis, Basis::Proved);
}

#[test]
fn a_plain_formula_comes_before_an_automaton() {
    let rule = "a, b -> (k, a - k - 1) for k in range(a); (k, b - k - 1) for k in range(b)";
    let mut oracle = Oracle::new(&Game::from_rule(rule).unwrap(), Quantity::Grundy);
    let meter = &mut meter();
    oracle.grow(2000, Work::UNLIMITED, meter).unwrap();
    let formulas = for_inputs(&oracle, meter).unwrap();
    assert_eq!(formulas[0].to_string(), "valuation(2, (a | b) + 1)");
}

#[test]
fn one_term_comes_before_two() {
    let rule = "n // 2 if n > 1 and is_power(2, n); n - 2 ** ilog(2, n) if not is_power(2, n)";
    let game = Game::from_rule(rule).unwrap();
    let search = LawSearch::new(&game, Quantity::Outcome).to(1000);
    let Finding::Law(law) = search.find(&Budget::default()).unwrap() else {
        panic!("no law was found");
    };
    assert_eq!(law.formula, "popcount(n - 1) % 2 == 1");
}
