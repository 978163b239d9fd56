//! The checker of positions, against a plain search, far exceptions, corrupted proofs and a second solver.

use fastrand::Rng;

use super::ends;
use super::examples::{EXAMPLES, Example, SUM_OF_TWO_HEAPS, TAKE_1_TO_K, TWO_HEAPS};
use super::verifier::Verifier;
use crate::arith::Int;
use crate::check::certificate::{Method, PositionProof};
use crate::check::declined::Declined;
use crate::check::obligation::Obligation;
use crate::check::smtlib::z3_answers;
use crate::check::theorem::Theorem;
use crate::game::{Admission, Game, PlainSearch, Quantity};
use crate::rule::{Evaluator, Expr, Point};
use crate::work::{Budget, Meter};

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

/// Holds the theorem against the definition at random small inputs, and returns how many were admitted.
fn try_on_small_inputs(theorem: &Theorem, rng: &mut Rng) -> usize {
    let game = theorem.game();
    let claim = theorem.claim();
    let mut search = PlainSearch::new(game);
    let mut meter = meter();
    let mut evaluator = Evaluator::without_sieve(&mut meter);
    let mut admitted = 0;
    for _ in 0..60 {
        let names = 0..game.input_header().arity();
        let input: Point = names.map(|_| Int::from(rng.i64(0..8))).collect();
        let Ok(Admission::Position(position)) = game.admit(&input, &mut evaluator) else {
            continue;
        };
        let position: Vec<u64> = position.iter().map(|x| x.to_u64().unwrap()).collect();
        let actual = claim.quantity.narrowed(search.grundy(&position));
        let claimed = claim.value_at(&input, &mut evaluator).unwrap();
        assert_eq!(
            claimed,
            actual.into(),
            "{} at {position:?} in {}",
            claim.formula,
            game.rule()
        );
        admitted += 1;
    }
    admitted
}

fn declined(example: Example) -> Declined {
    example.verified_by(&example.proof()).unwrap_err()
}

#[test]
fn known_laws_are_proved_for_every_value_of_every_number() {
    let mut rng = Rng::with_seed(1);
    for example in EXAMPLES {
        assert!(try_on_small_inputs(&example.theorem(), &mut rng) > 0);
    }
}

/// The text with one of its digits or operators changed.
fn mutated(text: &str, rng: &mut Rng) -> String {
    let changes = [
        ("1", "0"),
        ("1", "2"),
        ("0", "1"),
        ("2", "3"),
        (" + ", " - "),
        (" - 1", ""),
        (" + 1", ""),
        (" < ", " <= "),
        (" <= ", " < "),
        (" >= ", " > "),
        (" and ", " or "),
        ("n %", "(n + 1) %"),
    ];
    let mut mutants = Vec::new();
    for (old, new) in changes {
        for (place, _) in text.match_indices(old) {
            mutants.push(format!(
                "{}{new}{}",
                &text[..place],
                &text[place + old.len()..]
            ));
        }
    }
    rng.choice(mutants).unwrap_or_else(|| text.into())
}

#[test]
fn whatever_is_proved_of_a_changed_rule_law_or_domain_is_true() {
    let mut rng = Rng::with_seed(2);
    let mut accepted = 0;
    let mut refused = 0;
    for example in EXAMPLES.iter().cycle().take(12 * EXAMPLES.len()) {
        let mut texts = [example.rule, example.law, example.domain].map(str::to_owned);
        let changed = &mut texts[rng.usize(..3)];
        *changed = mutated(changed, &mut rng);
        let [rule, law, domain] = &texts;
        if Game::from_rule(rule).is_err() {
            continue;
        }
        let mutant = Example {
            rule,
            law,
            domain,
            is_misere: example.is_misere != (rng.u8(..8) == 0),
            ..*example
        };
        match mutant.verified_by(&mutant.proof()) {
            Ok(theorem) => accepted += usize::from(try_on_small_inputs(&theorem, &mut rng) > 0),
            Err(_) => refused += 1,
        }
    }
    assert!(accepted >= 15 && refused >= 80, "{accepted}, {refused}");
}

/// The example's proof for a rule with one more clause, which in a sum joins the first summand.
fn declined_with(example: Example, clause: &str) -> Declined {
    let rule = format!("{}; {clause}", example.rule);
    let changed = Example {
        rule: &rule,
        ..example
    };
    let mut proof = changed.proof();
    if let Method::Sum(summands) = &mut proof.method {
        summands[0]
            .clauses
            .push(changed.game().rule.clauses.len() - 1);
    }
    changed.verified_by(&proof).unwrap_err()
}

#[test]
fn one_far_exception_or_cycle_spoils_a_proof() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..10 {
        let far = rng.u64(1 << 20..1 << 62);
        let keeps_the_value =
            |clause| Declined::NotShown(Obligation::NoMoveKeepsTheValue { clause });
        let for_one_parameter = format!("n - k - 1 if k == {far}");
        assert_eq!(
            declined_with(TAKE_1_TO_K, &for_one_parameter),
            keeps_the_value(1)
        );

        let at_one_pair = format!("(a - 1, b - 1) if a == {far}");
        assert_eq!(declined_with(TWO_HEAPS, &at_one_pair), keeps_the_value(2));
        assert_eq!(
            declined_with(SUM_OF_TWO_HEAPS, &at_one_pair),
            Declined::NotShown(Obligation::MovesKeepTheOtherSummands { clause: 1 })
        );

        // This move changes the value, so only the measure can tell that it is wrong.
        let returns = format!("(a + 1, b) if a == {far} and b == 0");
        for example in [TWO_HEAPS, SUM_OF_TWO_HEAPS] {
            assert_eq!(
                declined_with(example, &returns),
                Declined::NotShown(Obligation::MovesLowerTheMeasure { clause: 2 })
            );
        }

        let fails = format!("n - 1 if 1 // (k - {far}) == 7");
        assert_eq!(
            declined_with(TAKE_1_TO_K, &fails),
            Declined::NotShown(Obligation::MovesStayInTheDomain { clause: 1 })
        );
    }
}

#[test]
fn play_is_followed_beyond_the_inputs_that_are_meant() {
    let drifting = Example {
        rule: "a, b -> (a - 1, b + 1); (a - 2, b) if b > 10**9 + 5",
        condition: Some("b <= 10**9"),
        law: "a % 2 == 1",
        measure: &["a"],
        witnesses: &[(0, "")],
        ..TAKE_1_TO_K
    };
    let within = |domain| declined(Example { domain, ..drifting });
    let not_shown = Declined::NotShown;
    assert_eq!(
        within("1"),
        not_shown(Obligation::NoMoveKeepsTheValue { clause: 1 })
    );
    assert_eq!(
        within("b <= 10**9"),
        not_shown(Obligation::MovesStayInTheDomain { clause: 0 })
    );
    assert_eq!(
        within("a + b <= 10**9"),
        not_shown(Obligation::InputsStartInTheDomain)
    );
}

#[test]
fn the_claim_must_be_the_law_at_the_start() {
    let shifted = |claim| Example {
        start: Some("k, n -> (n + 1, k)"),
        claim: Some(claim),
        ..TAKE_1_TO_K
    };
    shifted("(n + 1) % (k + 1) != 0").theorem();
    for wrong in [
        "n % (k + 1) != 0",
        "(k + 1) % (n + 1) != 0",
        "(n + 1) % (k + 1) != 0 and n != 10**15",
        "(n + 1) % (k + 1) != 0 and 1 // (n - 10**15) < 2",
    ] {
        let reason = Declined::NotShown(Obligation::ClaimIsTheLawAtTheStart);
        assert_eq!(declined(shifted(wrong)), reason, "{wrong}");
    }
}

#[test]
fn a_measure_must_not_fall_for_ever() {
    let ends_by = |rule: &str, measure: &[&str]| {
        let game = Game::from_rule(rule).unwrap();
        let measure = measure.iter().map(|text| game.rule.formula(text).unwrap());
        ends(&game, &Expr::int(1), &Vec::from_iter(measure), &mut meter()).unwrap()
    };
    assert!(ends_by("a, b -> a + 3 if a < b", &["b - a"]));
    assert!(!ends_by("a, b -> a + 3", &["b - a"]));
    assert!(ends_by("a, b -> (a - 1, b + a); (a, b - 1)", &["a", "b"]));
    assert!(!ends_by(
        "a, b -> (a - 1, b + 1); (a + 1, b - 1)",
        &["a", "b"]
    ));
    assert!(!ends_by("a, b -> [(a - 1, b), (a, b)]", &["a"]));
    assert!(!ends_by("a, b -> a - 1", &[]));
}

#[test]
fn a_domain_must_hold_every_part_of_a_split() {
    let game = Game::from_rule("a, b -> [(i, b), (a - i, b)] for i in range(1, a + 1)").unwrap();
    let is_kept = |domain| {
        let domain = game.rule.formula(domain).unwrap();
        let shown =
            Verifier::new(&game, &domain, &mut meter(), &mut |_, _| {}).moves_stay_in_the_domain();
        shown.is_ok()
    };
    assert!(is_kept("b >= 1"));
    assert!(!is_kept("a >= 1"));
}

fn corruptions(proof: &PositionProof) -> Vec<PositionProof> {
    let mut corrupted = Vec::new();
    let mut change = |change: &dyn Fn(&mut PositionProof)| {
        let mut copy = proof.clone();
        change(&mut copy);
        corrupted.push(copy);
    };
    change(&|proof| proof.domain = Expr::int(0));
    change(&|proof| proof.law = proof.law.clone() + 1);
    change(&|proof| proof.measure.clear());
    change(&|proof| proof.measure = vec![Expr::int(5)]);
    change(&|proof| proof.method = Method::Witnesses(Vec::new()));
    change(&|proof| proof.method = Method::Sum(Vec::new()));
    change(&|proof| match &mut proof.method {
        Method::Witnesses(witnesses) => witnesses[0].clause = 99,
        Method::Sum(summands) => summands[0].clauses.push(99),
        Method::Digits(_) => unreachable!("no example reads digits"),
    });
    if let Method::Sum(summands) = &proof.method {
        let mut with_summands = |edit: fn(&mut Vec<_>)| {
            let mut summands = summands.clone();
            edit(&mut summands);
            change(&|proof| proof.method = Method::Sum(summands.clone()));
        };
        with_summands(|summands| drop(summands.pop()));
        with_summands(|summands| summands.push(summands[0].clone()));
        with_summands(|summands| summands[0].law = summands[1].law.clone());
        with_summands(|summands| summands[0].method = Method::Witnesses(Vec::new()));
    }
    corrupted
}

#[test]
fn a_corrupted_proof_is_declined() {
    for example in EXAMPLES {
        for corrupted in corruptions(&example.proof()) {
            assert!(example.verified_by(&corrupted).is_err(), "{corrupted:?}");
        }
    }
}

#[test]
fn what_does_not_add_up_is_declined() {
    let misere_sum = Example {
        is_misere: true,
        ..SUM_OF_TWO_HEAPS
    };
    assert_eq!(declined(misere_sum), Declined::NoMethod);
    let of_remoteness = Example {
        quantity: Quantity::Remoteness,
        ..TAKE_1_TO_K
    };
    assert_eq!(declined(of_remoteness), Declined::NoMethod);
}

#[test]
#[ignore = "needs z3"]
fn z3_confirms_every_obligation_about_positions() {
    let theorems = EXAMPLES.iter().map(Example::theorem);
    let queries = theorems.flat_map(|theorem| theorem.smt_queries(&mut meter()));
    let (obligations, queries): (Vec<_>, Vec<_>) = queries.unzip();
    let answers = z3_answers(&queries.concat());
    assert_eq!(answers.len(), obligations.len());
    for (obligation, answer) in obligations.iter().zip(&answers) {
        assert_eq!(answer, "unsat", "{obligation}");
    }
    assert!(obligations.len() > 100, "{}", obligations.len());
}
