use fastrand::Rng;

use super::builder::{Approach, Tuning};
use super::kernel::Stride;
use super::{Builder, Table};
use crate::divisor::Method;
use crate::game::Quantity;
use crate::rule::random;
use crate::table::vector::available_levels;
use crate::work::{Meter, Work};
use crate::{Budget, ErrorKind, Game, Topic};

fn values(game: &Game, quantity: Quantity, last: u64) -> Vec<u64> {
    Table::new(game, quantity, 0..=last, &Budget::default())
        .unwrap()
        .map(|row| row.unwrap().1)
        .collect()
}

/// Holds the kernels against the plain engine, at random stops, thread counts and vector levels.
fn assert_kernels_agree(game: &Game, quantity: Quantity, last: usize, rng: &mut Rng) {
    let mut plain = Builder::tuned(
        game,
        quantity,
        Tuning {
            approach: Approach::Plain,
            ..Tuning::default()
        },
    );
    plain
        .extend(last, &mut Meter::new(&Budget::default()))
        .unwrap();
    for approach in [Approach::Shapes, Approach::Lists] {
        let tuning = Tuning {
            approach,
            level: rng.choice(available_levels()).unwrap(),
            parallel_from: Work::NONE,
        };
        let mut fast = Builder::tuned(game, quantity, tuning);
        let mut meter = Meter::new(&Budget::default().with_threads(rng.usize(1..4)));
        drop(
            meter.within(crate::work::Work::units(rng.u64(..2_000_000)), |meter| {
                fast.extend(last, meter)
            }),
        );
        fast.extend(rng.usize(..last), &mut meter).unwrap();
        fast.extend(last, &mut meter).unwrap();
        let difference =
            (0..=last).find(|&heap| fast.values().get(heap) != plain.values().get(heap));
        let context = format!(
            "{} {quantity:?}, misère {}, {approach:?}",
            game.rule(),
            game.is_misere()
        );
        assert_eq!((difference, fast.approach()), (None, approach), "{context}");
    }
}

fn assert_random_rules_agree(seed: u64, rounds: usize, quadratic: bool, last: usize) {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..rounds {
        let game = Game::from_rule(&random::rule(&mut rng, quadratic, true)).unwrap();
        let game = if !game.splits() && rng.u8(..3) == 0 {
            game.misere()
        } else {
            game
        };
        let quantity = if rng.bool() {
            Quantity::Grundy
        } else {
            Quantity::Outcome
        };
        assert_kernels_agree(&game, quantity, last, &mut rng);
    }
}

#[test]
fn kernels_agree_on_random_rules() {
    assert_random_rules_agree(1, 200, true, 600);
}

#[test]
fn kernels_agree_on_long_tables() {
    assert_random_rules_agree(2, 50, false, 20_000);
}

#[test]
fn kernels_agree_where_values_outgrow_a_word_and_a_byte() {
    let mut rng = Rng::with_seed(3);
    for (rule, last) in [
        ("n - s for s in squares(n)", 60_000),
        (
            "n - k for k in range(1, 70) if k != 9 or n > 0; n - d for d in divisors(n)",
            2000,
        ),
        (
            "n - k for k in range(1, 90); n - d for d in divisors(n) if d > 300",
            3000,
        ),
        (
            "n - k for k in range(1, 301) if abs(k) > 0; n - s for s in squares(n)",
            3000,
        ),
        (
            "n - k for k in range(1, n) if popcount(k) < 9; n // 3",
            2500,
        ),
        ("k for k in range(n); [a, n - a] for a in range(1, n)", 1200),
        ("k for k in range(1, n) if gcd(k, n) > 1", 1500),
        ("[a, n - 1 - a] for a in range(1, n)", 2500),
        ("[a, n - 3 - a] for a in range(n) if a % 3 != 1", 2000),
        ("n - p for p in primes(n)", 6000),
    ] {
        for quantity in [Quantity::Grundy, Quantity::Outcome] {
            assert_kernels_agree(&Game::from_rule(rule).unwrap(), quantity, last, &mut rng);
        }
    }
}

#[test]
fn kernels_agree_on_divisors_beside_large_values() {
    let mut rng = Rng::with_seed(8);
    for divisors in [
        "n - d for d in divisors(n) if 1 < d < n",
        "n - d for d in divisors(n) if d % 3 > 0 and n % 5 > 0",
        "n - n // p for p in prime_factors(n)",
        "d for d in divisors(n) if d < n",
        "n // d for d in divisors(n) if d > 1 and d % 4 != 2 and n // d % 3 > 0",
    ] {
        for others in [
            format!("n - k for k in range(1, {})", rng.u32(60..130)),
            format!(
                "n - k for k in range(1, {}) if n % 97 > 0",
                rng.u32(130..300)
            ),
            "n - k for k in range(1, 80) if abs(k) != 9".into(),
        ] {
            let game = Game::from_rule(&format!("{divisors}; {others}")).unwrap();
            assert_kernels_agree(&game, Quantity::Grundy, 5000, &mut rng);
        }
    }
}

#[test]
fn kernels_agree_on_digits() {
    let mut rng = Rng::with_seed(9);
    for rule in [
        "n - d - 1 for d in digits(n)",
        "n - 2 for d in digits(n, 3) if d == 0; n // 3",
        "n - 64 + d for d in digits(n, 7) if n % 3 > 0; n - 1 - n % 2",
        "n - 1 - d % 64 for d in digits(n, 1000); n - 9000",
        "n - 12 // d for d in digits(n) if d > 0",
        "n - d for d in digits(n, 16) if d % 2; n - k for k in range(3, 90)",
    ] {
        let game = Game::from_rule(rule).unwrap();
        assert_kernels_agree(&game, Quantity::Grundy, 12_000, &mut rng);
        assert_kernels_agree(&game.misere(), Quantity::Outcome, 12_000, &mut rng);
    }
}

#[test]
fn a_summary_counts_the_rows() {
    for most in [2, 9, 31, 32, 70] {
        let rule = format!("n // 2; n - k for k in range(1, {most})");
        let game = Game::from_rule(&rule).unwrap();
        let rows = values(&game, Quantity::Grundy, 20_011);
        let table = Table::new(&game, Quantity::Grundy, 0..=20_011, &Budget::default());
        let counts = table.unwrap().summary().unwrap().values;
        assert_eq!(counts.iter().map(|seen| seen.count).sum::<u64>(), 20_012);
        for seen in counts {
            let heaps: Vec<u64> = (0..=20_011)
                .filter(|&heap| rows[heap as usize] == seen.value)
                .collect();
            assert_eq!((seen.first, seen.count), (heaps[0], heaps.len() as u64));
        }
    }
}

#[test]
fn kernels_agree_where_few_heaps_are_rare() {
    let mut rng = Rng::with_seed(5);
    for code in ["0.6", "0.161", "0.376", "0.644"] {
        assert_kernels_agree(
            &Game::named(code).unwrap(),
            Quantity::Grundy,
            4000,
            &mut rng,
        );
    }
}

#[test]
fn kernels_agree_across_full_blocks() {
    let mut rng = Rng::with_seed(4);
    for rule in [
        "n - d for d in divisors(n) if 1 < d < n",
        "n - 1 if n > 70000; n // d for d in divisors(n) if 1 < d < n and d % 3 > 0",
        "n // 2 if n < 99999; n - d for d in digits(n) if d > 0",
        "n - d for d in digits(n, 100) if d % 5 > 0; n - 64; n - n % 7 - 1",
    ] {
        assert_kernels_agree(
            &Game::from_rule(rule).unwrap(),
            Quantity::Grundy,
            300_000,
            &mut rng,
        );
    }
}

#[test]
fn remoteness_agrees_with_the_plain_table() {
    let mut rng = Rng::with_seed(6);
    for round in 0..120 {
        let quadratic = round % 4 != 0;
        let game = Game::from_rule(&random::rule(&mut rng, quadratic, false)).unwrap();
        let game = if rng.bool() { game.misere() } else { game };
        let last = if quadratic { 600 } else { 8000 };
        assert_kernels_agree(&game, Quantity::Remoteness, last, &mut rng);
    }
}

#[test]
fn kernels_agree_on_clauses_of_no_shape() {
    let mut rng = Rng::with_seed(7);
    for (rule, last) in [
        (
            "[a, b, n - a - b] for a in range(1, n) for b in range(a, n - a)",
            220,
        ),
        (
            "[b, a, n - a - 2 * b] for a in range(1, n, 7) for b in range(n - 1, -3, -3) if n % 3 > 0",
            300,
        ),
        (
            "[a, b, n - a - b] for a in range(1, 9) for b in range(1, n) if a != b",
            400,
        ),
        (
            "[n // m + 1] * (n % m) + [n // m] * (m - n % m) for m in range(2, n + 1) if n >= 3",
            400,
        ),
        (
            "range(a, a + k) for k in range(2, 9) for a in [n // k - k] if n % k == 0",
            2000,
        ),
        (
            "n - q for q in powers(2, n) if q < n and popcount(n - q) == popcount(n)",
            3000,
        ),
        (
            "n - f for f in fibonacci(n // 2) if (n + f) % 3 > 0; n // k for k in range(7, n % 5 + 1, -1)",
            3000,
        ),
        (
            "(n >> k) | (n & (2 ** (k - 1) - 1)) for k in range(1, ilog(2, n) + 2)",
            3000,
        ),
        (
            "n // p ** k for p in prime_factors(n) for k in range(1, valuation(p, n) + 1)",
            3000,
        ),
        (
            "n // 2 if is_power(2, n); n - 2 ** ilog(2, n); ilog(3, n) + isqrt(n) - 1; n - 1 - valuation(2, n) ** 2",
            3000,
        ),
        (
            "n - max(digits(n)); n - min(d for d in digits(n) if d > 0)",
            12_000,
        ),
        (
            "n - sum(d for d in digits(n) if d != 3) - 1; xor(digits(n)) % n; len(divisors(n)) - 1",
            12_000,
        ),
        ("[n // k] * k for k in divisors(n) if k > 1; n - 1", 6000),
        ("n % k for k in range(1, n + 1); n - 1", 1500),
        ("n - x for x in range(1, n + 1) if x & n == 0", 2500),
        ("n // d for d in range(2, 7)", 6000),
    ] {
        assert_kernels_agree(
            &Game::from_rule(rule).unwrap(),
            Quantity::Grundy,
            last,
            &mut rng,
        );
    }
}

#[test]
fn values_are_not_capped() {
    assert!(
        values(&Game::named("nim").unwrap(), Quantity::Grundy, 70_000)
            .into_iter()
            .eq(0..=70_000)
    );
}

#[test]
fn the_engine_reproduces_the_four_methods() {
    let game = Game::from_rule("n - d for d in divisors(n) if d < n").unwrap();
    let outcomes = values(&game, Quantity::Outcome, 300);
    for (method, last) in [
        (Method::Parity, 300),
        (Method::Dp, 300),
        (Method::Memo, 300),
        (Method::Recursive, 40),
    ] {
        for n in 0..=last {
            let run = method.run(&n.into(), &Budget::default()).unwrap();
            assert_eq!(
                run.first_player_wins,
                outcomes[n as usize] == 1,
                "{method:?} at {n}"
            );
        }
    }
    let grundy = values(&game, Quantity::Grundy, 2_000_000);
    assert!((1..grundy.len()).all(|n| grundy[n] == u64::from(n.trailing_zeros())));
}

#[test]
fn published_sequences() {
    // OEIS A002186, A002188 and A014586; misère Kayles from the tests of Aaron Siegel's CGSuite.
    let named = |name| Game::named(name).unwrap();
    for (game, first_terms) in [
        (
            named("kayles"),
            [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7],
        ),
        (
            named("grundys-game"),
            [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1],
        ),
        (
            named("subtract-a-square"),
            [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0],
        ),
        (
            named("kayles").misere(),
            [1, 0, 2, 3, 0, 1, 3, 2, 1, 0, 2, 4, 0, 1, 2, 5],
        ),
    ] {
        assert_eq!(values(&game, Quantity::Grundy, 15), first_terms);
    }
}

#[test]
fn remoteness_counts_the_moves_of_perfect_play() {
    assert_eq!(
        values(&Game::default(), Quantity::Remoteness, 6),
        [0, 0, 1, 2, 3, 4, 3]
    );
    assert_eq!(
        values(
            &Game::named("nim").unwrap().misere(),
            Quantity::Remoteness,
            3
        ),
        [0, 1, 2, 2]
    );
    assert_eq!(
        values(&Game::named("kayles").unwrap(), Quantity::Remoteness, 4),
        [0, 1, 1, 3, 3]
    );
}

#[test]
fn bounded_moves_need_only_a_window() {
    let budget = Budget::default().with_memory(5 << 20);
    for (rule, period, losing) in [
        ("n - k for k in [1, 3, 4]", 7, 2),
        ("n - k for k in range(1, 20)", 20, 1),
    ] {
        let table = Table::new(
            &Game::from_rule(rule).unwrap(),
            Quantity::Grundy,
            1..=7_000_000,
            &budget,
        );
        assert_eq!(
            table.unwrap().summary().unwrap().losing,
            7_000_000 / period * losing
        );
    }
    assert_eq!(
        Table::new(&Game::default(), Quantity::Grundy, 1..=7_000_000, &budget)
            .unwrap_err()
            .kind(),
        ErrorKind::Limit
    );
}

#[test]
fn rows_below_a_failing_heap_come_first() {
    for rule in [
        "n - 1; n if n == 5000",
        "n - k for k in range(n != 5000, 9)",
        "n - 1 if 1 // (n - 5000) < 9",
        "n - d for d in digits(n) if d > 0 or n == 5000",
    ] {
        let table = Table::new(
            &Game::from_rule(rule).unwrap(),
            Quantity::Grundy,
            1..=9000,
            &Budget::default(),
        );
        let mut rows: Vec<_> = table.unwrap().collect();
        assert!(
            rows.pop()
                .unwrap()
                .unwrap_err()
                .message()
                .starts_with("at heap 5000"),
            "{rule}"
        );
        assert!(
            rows.len() == 4999 && rows.iter().all(Result::is_ok),
            "{rule}"
        );
    }
}

fn formula(text: &str) -> crate::Result<crate::rule::Expr> {
    Game::default().rule.formula(text)
}

#[test]
fn columns_of_machine_integers_agree_with_exact_evaluation() {
    use super::batch::{Batch, Frame};
    use crate::arith::{Calculator, Sieve};
    let mut rng = Rng::with_seed(3);
    let mut compared = 0;
    for round in 0..6000 {
        let tree = formula(&random::expression(&mut rng, 1 + round % 3)).unwrap();
        let first = [1, 1000, (1 << 31) - 20, (1 << 32) - 20][rng.usize(..4)];
        let levels = available_levels();
        let mut meter = Meter::with_allowance(Work::units(1 << 28));
        let mut batch = Batch::new(
            Calculator::new(Sieve::none(), &mut meter),
            levels[rng.usize(..levels.len())],
        );
        if let Ok(column) = batch.column(&tree, &Frame::of_heaps(first..first + 40)) {
            compared += 1;
            for row in 0..40 {
                let exact = batch
                    .plain
                    .at(&tree, first + row)
                    .unwrap_or_else(|error| panic!("{tree}: {error}"));
                assert_eq!(exact, column.at(row).into(), "{tree} at {}", first + row);
                let bounds = column.bounds();
                assert!((bounds.least..=bounds.greatest).contains(&column.at(row)));
            }
        }
    }
    assert!(compared > 2000);
}

#[test]
fn equivalent_spellings_have_one_shape() {
    use super::shape::{Shape, recognise};
    let shapes = |rule: &str| -> String {
        let name = |shape| match shape {
            Some(Shape::Divisors(d)) if d.divisor.conditions.is_empty() => {
                let verb = if d.keeps { "keeps" } else { "takes" };
                format!(
                    "{verb} from {}, cofactor from {}",
                    d.divisor.least, d.cofactor.least
                )
            }
            Some(Shape::Subtraction(_)) => "amounts".into(),
            Some(Shape::Interval(interval)) => if interval.splits() {
                "split"
            } else {
                "interval"
            }
            .into(),
            other => format!("{other:?}"),
        };
        recognise(&Game::from_rule(rule).unwrap().rule)
            .into_iter()
            .map(|clause| name(clause.shape))
            .collect()
    };
    for (wanted, spellings) in [
        (
            "takes from 2, cofactor from 2",
            "n - d for d in divisors(n) if 1 < d < n|-x + n for x in divisors(n) if x != n if x != 1",
        ),
        (
            "takes from 2, cofactor from 2",
            "n - d for d in range(2, n // 2 + 1) if n % d == 0|n - n // c for c in divisors(n) if n > c >= 2",
        ),
        (
            "keeps from 1, cofactor from 2",
            "d for d in divisors(n) if d < n|n / d for d in divisors(n) if d > 1",
        ),
        (
            "amounts",
            "n - k * k for k in range(1, isqrt(n) + 1)|n - k for k in range(1, n + 1) if is_prime(k)|n - 3",
        ),
        (
            "interval",
            "n - k for k in range(1, n) if 3 * k <= n|m for m in range(n - n // 3, n) if m % 2|n - 2 * k for k in range(1, n)",
        ),
        (
            "split",
            "[a, n - a] for a in range(1, n) if a != n - a|(n - a, a) for a in range(1, n) if a < n - a",
        ),
        (
            "splitsplit",
            "[a, n - k - a] for k in [1, 2] for a in range(n)",
        ),
    ] {
        spellings
            .split('|')
            .for_each(|rule| assert_eq!(shapes(rule), wanted, "{rule}"));
    }
}

/// A clause that drops to a slower technique still gives the right values, so only this test notices.
#[test]
fn each_shape_gets_its_technique() {
    for (rule, expected) in [
        ("n - d for d in divisors(n) if d < n", "divisors"),
        ("n // p for p in prime_factors(n)", "divisors"),
        ("n - s for s in squares(n)", "sparse"),
        ("n - k for k in [1, 3, 4]", "sparse"),
        ("n - p for p in primes(n)", "dense"),
        ("n - k for k in range(1, n) if 3 * k <= n", "interval"),
        (
            "[a, n - k - a] for k in [1, 2] for a in range(n)",
            "split split",
        ),
        ("n - d for d in digits(n) if d > 0", "digits"),
        ("n - d * d for d in digits(n) if d > 0", "listed"),
        (
            "n - d for d in divisors(n); n - k for k in range(1, 300)",
            "divisors interval",
        ),
        (
            "n // 2; n - 1; n - k for k in range(20, 40)",
            "listed sparse interval",
        ),
    ] {
        let budget = Budget::default();
        let mut meter = Meter::new(&budget);
        let mut table = Builder::new(&Game::from_rule(rule).unwrap(), Quantity::Grundy);
        table.extend(5000, &mut meter).unwrap();
        let kernel = table
            .new_kernel(10_000, Stride::within(&budget), &mut meter)
            .unwrap();
        assert_eq!(kernel.techniques().join(" "), expected, "{rule}");
    }
}

#[test]
fn a_tiny_memory_limit_ends_a_table_after_right_rows() {
    let mut rng = Rng::with_seed(6);
    let mut finished = 0;
    let mut cut_short = 0;
    for round in 0..150 {
        let quadratic = round % 2 == 0;
        let last = if quadratic { 1500 } else { 12_000 };
        let game = Game::from_rule(&random::rule(&mut rng, quadratic, true)).unwrap();
        let quantity = if rng.bool() {
            Quantity::Grundy
        } else {
            Quantity::Outcome
        };
        let expected = values(&game, quantity, last);
        let scale = 1 << rng.u32(10..19);
        let limit = rng.u64(scale..2 * scale);
        let budget = Budget::default().with_memory(limit);
        let context = format!("{} {quantity:?} in {limit} bytes", game.rule());

        let mut rows = Vec::new();
        let result = Table::new(&game, quantity, 0..=last, &budget)
            .and_then(|mut table| table.try_for_each(|row| row.map(|(_, value)| rows.push(value))));
        assert!(expected.starts_with(&rows), "{context}");
        assert_eq!(budget.free_memory(), limit, "{context}");
        match result {
            Ok(()) => {
                assert_eq!(rows.len(), expected.len(), "{context}");
                finished += 1;
            }
            Err(error) => {
                assert_eq!(error.topic(), Some(&Topic::Memory), "{context}: {error}");
                cut_short += usize::from(!rows.is_empty());
            }
        }
    }
    assert!(finished >= 20 && cut_short >= 20, "{finished}, {cut_short}");
}

#[test]
fn a_kernel_that_runs_out_of_memory_does_not_fall_back() {
    // The values fit, but not a count of each beside them.
    let budget = Budget::default().with_memory(1 << 20);
    let mut table = Builder::new(&Game::named("nim").unwrap(), Quantity::Grundy);
    let error = table.extend(200_000, &mut Meter::new(&budget)).unwrap_err();
    assert_eq!(error.topic(), Some(&Topic::Memory));
    assert_eq!(table.approach(), Approach::Shapes);
    let end = table.values().end();
    assert!(end > 50_000 && (0..end).all(|heap| table.values().get(heap) as usize == heap));
    // Only the values are still held.
    assert!(budget.memory() - budget.free_memory() <= 4 * end as u64);
}

#[test]
fn a_window_fits_a_small_limit() {
    let budget = Budget::default().with_memory(64 << 10);
    for rule in [
        "n - k for k in [1, 3, 400]",
        "n - k for k in range(1, 300)",
        "n - 1 - n % 100; n - 2",
    ] {
        let game = Game::from_rule(rule).unwrap();
        let table = Table::new(&game, Quantity::Grundy, 0..=300_000, &budget).unwrap();
        let rows = table.map(|row| row.unwrap().1);
        assert!(rows.eq(values(&game, Quantity::Grundy, 300_000)), "{rule}");
    }
}

#[test]
fn kernels_agree_where_a_pattern_rules_out_many_matching_pairs() {
    let mut rng = Rng::with_seed(7);
    for rule in [
        "n - 5 if n % 2 == 1; n - 7 if n % 2 == 1; [2 * a, n - 2 * k - 2 * a] for k in [2, 3] for a in range(n // 2) if n % 2 == 0",
        "n - 1; [a, n - 2 - a] for a in range(5, n, 7)",
        "[a, n - 1 - a] for a in range(n) if a % 64 in [0, 63]",
    ] {
        assert_kernels_agree(
            &Game::from_rule(rule).unwrap(),
            Quantity::Grundy,
            1500,
            &mut rng,
        );
    }
}
