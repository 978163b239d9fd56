use super::trend::Numbers;
use super::{Recurrence, Runs};
use crate::arith::Int;
use crate::game::{Basis, Game, Position, Quantity, ReferenceTable};
use crate::rule::{Evaluator, Expr, Function};
use crate::work::{Budget, Meter};
use crate::{Finding, LawSearch, Solver, Verdict};
use fastrand::Rng;

const HEAPS: usize = 400;

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn game(rule: &str) -> Game {
    Game::from_rule(rule).unwrap()
}

/// The values by the definition, as far as the rule has any.
fn plain_values(game: &Game, end: usize) -> Vec<u32> {
    let mut meter = meter();
    let mut table = ReferenceTable::new(game, &meter);
    let _ = table.extend_to(end, &mut meter);
    table.values().iter().map(|value| value.0).collect()
}

fn random_expression(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return "n".into();
    }
    let inner = random_expression(rng, depth - 1);
    let small = rng.u32(1..6);
    match rng.u32(0..14) {
        0..=2 => format!("({inner}) // {}", small + 1),
        3 => format!("({inner}) + {small}"),
        4 => format!("({inner}) - {small}"),
        5 => format!("{small} * ({inner})"),
        6 | 7 => format!("isqrt({inner})"),
        8 => format!("ilog({}, {inner})", small + 1),
        9 => format!("n - ({inner})"),
        10 => format!("({inner}) >> {small}"),
        11 => format!("min({inner}, {})", small * 4),
        12 => format!("max({inner}, {})", random_expression(rng, depth - 1)),
        _ => format!("({inner}) + {}", random_expression(rng, depth - 1)),
    }
}

fn random_limit(rng: &mut Rng) -> String {
    let depth = rng.u32(1..4);
    random_expression(rng, depth)
}

fn in_random_convention(rule: &str, rng: &mut Rng) -> Game {
    let game = game(rule);
    if !game.splits() && rng.u32(0..4) == 0 {
        game.misere()
    } else {
        game
    }
}

#[test]
fn trends_hold_of_actual_numbers() {
    let mut rng = Rng::with_seed(1);
    let mut meter = meter();
    let mut evaluator = Evaluator::without_sieve(&mut meter);
    let rule = game("n - 1").rule;
    let mut known = 0;
    for _ in 0..1500 {
        let mut expr = rule.formula(&random_limit(&mut rng)).unwrap();
        if rng.u32(0..5) == 0 {
            expr = Expr::call(Function::Root, [Expr::int(rng.u32(2..5)), expr]);
        }
        let Some(trend) = Numbers::one_heap().trend(&expr) else {
            continue;
        };
        known += 1;
        for heap in 1..130 {
            let value = evaluator.at(&expr, heap).unwrap();
            let gain = &evaluator.at(&expr, heap + 1).unwrap() - &value;
            assert!(
                trend.least_gain <= gain && gain <= trend.most_gain,
                "{expr} at {heap}"
            );
            assert!(
                trend.least.as_ref().is_none_or(|least| *least <= value),
                "{expr} at {heap}"
            );
        }
    }
    assert!(known > 1000, "{known}");
}

#[test]
fn recurrences_agree_with_the_definition() {
    let mut rng = Rng::with_seed(2);
    let mut meter = meter();
    let (mut verified, mut drifting) = (0, 0);
    for _ in 0..300 {
        let limit = random_limit(&mut rng);
        let rule = match rng.u32(0..5) {
            0 => format!(
                "n - y for y in range(1, n + 1) if y ** {} <= {limit}",
                rng.u32(1..5)
            ),
            1 => format!("y for y in range(n) if y >= {limit}"),
            2 => format!(
                "n - k for k in range(1, ({limit}) + 1) if n > {}",
                rng.u32(0..4)
            ),
            _ => format!("n - k for k in range(1, ({limit}) + 1)"),
        };
        let game = in_random_convention(&rule, &mut rng);
        let Some(recurrence) = Recurrence::verify(&game, &mut meter).unwrap() else {
            continue;
        };
        verified += 1;
        drifting += usize::from(recurrence.drift().is_some());
        let values = plain_values(&game, HEAPS);
        assert!(values.len() >= HEAPS, "{rule}");
        let mut evaluator = Evaluator::without_sieve(&mut meter);
        for (heap, value) in values.iter().enumerate() {
            let size = Int::from(heap);
            let found = recurrence.value(&size, &mut evaluator).unwrap();
            assert_eq!(found, (*value).into(), "{rule} at {heap}");
            if heap > 0 {
                let limit = evaluator
                    .at(recurrence.limit(), heap)
                    .unwrap()
                    .to_usize()
                    .unwrap();
                let target = rng.u32(0..limit as u32 + 2);
                let left = (heap - limit..heap).find(|left| values[*left] == target);
                let found = recurrence
                    .move_to(&size, &target.into(), &mut evaluator)
                    .unwrap();
                assert_eq!(found, left.map(Int::from), "{rule} from {heap} to {target}");
            }
        }
    }
    assert!(verified > 100 && drifting > 30, "{verified}, {drifting}");
}

#[test]
fn a_far_exception_or_cycle_has_no_recurrence() {
    for rule in [
        "n - k for k in range(1, n // 3 + 1) if n != 10**15",
        "n - k for k in range(1, n // 3 + 1) if k != 10**15",
        "n - k for k in range(1, n // 3 + n // 10**15 + 1)",
        "n - k for k in range(1, n // 3 - n // 10**15 + 1)",
        "n - k for k in range(1 - n // 10**15, n // 3 + 1)",
        "n - k for k in range(1, n // 3 + 1); n if n == 10**15",
        "n - k for k in range(1, isqrt(10**15 - n) + 1)",
        "n - k for k in range(2, n // 3 + 1)",
        "n, k -> n - x for x in range(1, n // k + 1)",
    ] {
        assert!(
            Recurrence::verify(&game(rule), &mut meter())
                .unwrap()
                .is_none(),
            "{rule}"
        );
    }
}

#[test]
fn runs_agree_with_the_definition() {
    let mut rng = Rng::with_seed(3);
    let mut meter = meter();
    let mut whole = 0;
    for _ in 0..500 {
        let clause = |rng: &mut Rng| {
            let (one, other) = (random_limit(rng), random_limit(rng));
            let moves = match rng.u32(0..7) {
                0 => format!("y for y in range({one}, {other}) if y < n"),
                1 => format!("y for y in range(0, {one}) if y ** 3 >= n and y < n"),
                2 => "n // d for d in range(2, 5)".into(),
                3 => format!("[{one}, {other}] if n > 9"),
                4 => format!("[{one}] * {} if n > 9", rng.u32(2..4)),
                _ => format!("{one} if n > 2"),
            };
            let threshold = rng.u32(0..60);
            match rng.u32(0..6) {
                0 => format!("{moves} if {} != {threshold}", random_limit(rng)),
                1 => format!(
                    "{moves} if n < {threshold} or not {} <= 9",
                    random_limit(rng)
                ),
                _ => moves,
            }
        };
        let clauses: Vec<String> = (0..rng.u32(1..3)).map(|_| clause(&mut rng)).collect();
        let rule = clauses.join("; ");
        let game = in_random_convention(&rule, &mut rng);
        let quantity = [Quantity::Grundy, Quantity::Outcome][rng.usize(0..2)];
        let Some(mut runs) = Runs::new(&game, quantity, &mut meter).unwrap() else {
            continue;
        };
        let values = plain_values(&game, HEAPS);
        for last in [37, HEAPS - 1] {
            runs.extend(&last.into(), &mut meter).unwrap();
        }
        for heap in 0..HEAPS {
            let value = values.get(heap).map(|value| quantity.narrowed(*value));
            assert_eq!(runs.known(&heap.into()), value, "{rule} at {heap}");
        }
        whole += usize::from(values.len() >= HEAPS);
    }
    assert!(whole > 100, "{whole}");
}

#[test]
fn runs_meet_a_far_exception_and_stop_at_a_far_cycle() {
    let far = Int::from(10u64.pow(15));
    let runs_of = |rule| {
        let mut runs = Runs::new(&game(rule), Quantity::Outcome, &mut meter())
            .unwrap()
            .unwrap();
        runs.extend(&(&far * 2), &mut meter()).unwrap();
        runs
    };
    let runs = runs_of("0 if n != 10**15");
    assert_eq!(
        [-1, 0, 1].map(|step| runs.known(&(&far + step))),
        [Some(1), Some(0), Some(1)]
    );
    assert_eq!(*runs_of("n // 2; n if n == 10**15").last_heap(), &far - 1);
}

const BETWEEN_ROOTS: &str = "y for y in range(0, isqrt(n) + 1) if y < n and y ** 4 >= n";

#[test]
fn a_threshold_beyond_every_table_is_found() {
    let budget = Budget::default();
    let search = LawSearch::new(&game(BETWEEN_ROOTS), Quantity::Grundy);
    let Finding::Law(law) = search.find(&budget).unwrap() else {
        panic!("no law");
    };
    // The value 1 returns at 50626, and the first move to that heap is from its square.
    let threshold = 50_626u64.pow(2);
    assert_eq!(law.basis, Basis::Computed);
    assert!(
        law.formula.contains(&threshold.to_string()),
        "{}",
        law.formula
    );

    let early = "0 if n < 4 else 1 if n < 16 else 2 if n < 82 else 0 if n < 6724 else 3 if n < 50626 else 1";
    let Verdict::Fails(wrong) = search.check(early, &budget).unwrap() else {
        panic!("not refuted");
    };
    assert_eq!((wrong.heap, wrong.actual), (threshold, 2));
}

#[test]
fn large_heaps_get_answers_and_winning_moves() {
    for (rule, basis) in [
        ("n - k for k in range(1, n // 1000 + 1)", Basis::Proved),
        ("n - k for k in range(1, isqrt(n) + 1)", Basis::Proved),
        ("n - k for k in range(1, 2 * n // 5 + 1)", Basis::Proved),
        (BETWEEN_ROOTS, Basis::Computed),
    ] {
        let mut solver = Solver::new(&game(rule), &Budget::default());
        let position = Position::new([987_654_321_987u64, 54_321_000]);
        let answer = solver.solve(&position).unwrap();
        assert_eq!(
            (answer.first_player_wins, answer.basis),
            (true, basis),
            "{rule}"
        );
        let listed = solver.winning_moves(&position, Some(1)).unwrap();
        assert_eq!(
            solver.objection(&position, &listed.moves[0]).unwrap(),
            None,
            "{rule}"
        );
    }
}
