use std::ops::RangeInclusive;

use fastrand::Rng;

use super::Engine;
use super::shapes::Shapes;
use crate::arith::Int;
use crate::game::PlainSearch;
use crate::rule::{Point, random};
use crate::tuples::{Table, Tuple};
use crate::work::{Meter, Work};
use crate::{Budget, ErrorKind, Game, Quantity, Result};

type Rows = Vec<(Vec<u64>, u64)>;

fn rows(game: &Game, quantity: Quantity, ranges: &[RangeInclusive<u64>]) -> Result<Rows> {
    let table = Table::new(game, quantity, ranges, &Budget::default())?;
    table
        .map(|row| row.map(|row| (row.input().to_vec(), row.value())))
        .collect()
}

fn assert_plain(game: &Game, ranges: &[RangeInclusive<u64>]) {
    let mut plain = PlainSearch::new(game);
    let count: usize = ranges.iter().map(|range| range.clone().count()).product();
    for quantity in [Quantity::Grundy, Quantity::Outcome] {
        let rows = rows(game, quantity, ranges).unwrap();
        assert_eq!(rows.len(), count);
        assert!(rows.is_sorted());
        for (input, value) in rows {
            let wanted = quantity.narrowed(plain.grundy(&input));
            assert_eq!(
                value,
                wanted.into(),
                "{} at {input:?}, {quantity:?}",
                game.rule()
            );
        }
    }
}

/// Clauses on a, b and c that all have a shape.
fn shaped_clauses(rng: &mut Rng, splitting: bool) -> Vec<String> {
    let [p, q, r] = [(); 3].map(|()| rng.u32(1..4));
    let mut clauses = vec![
        format!("(a - {p}, b, c - {q})"),
        format!("(a, b, c - {p}) if a >= {q} and c > {r}"),
        format!("(a - k, b - k) for k in [{p}, 5] if k < min(a, b)"),
        format!("a - k for k in range({p}, a + {q} - 2, {r})"),
        format!("(a, b, c - k) for k in range({p}, c + 1, {r}) if b > {q}"),
        format!("(a, k) for k in range({p} - 1, b - {q} + 1)"),
        format!("(a - k, b, c - {p} * k) for k in range(1, a + 1)"),
        format!("(a - {q}, b, c - {p} * k) for k in range(c // {p} + 1)"),
        "(a - k, b - k, c - k) for k in range(1, min(a, b, c) + 1)".into(),
        "(a - i, b - j) for i in range(3) for j in range(3) if i + j > 0".into(),
        "(a - s, b, c - t) for s in squares(a) for t in primes(c)".into(),
        format!("(a, b, c - t) for t in powers({p} + 1, c)"),
        "(a, b - s) for s in squares(b)".into(),
    ];
    if splitting {
        clauses.extend([
            format!("[(k, b, c), (a - k, b, c)] for k in range({p}, a - {q} + 1)"),
            format!("[(a, b, c - {p} - k), (a, b, k)] for k in range({q} - 1, c)"),
            format!("[(a, b, k), (a, b, c - k)] for k in range(1, c // ({p} + 1) + 1)"),
            format!("[(a, k, c), (a, b - k, c)] for k in range(1, b) if b > {r}"),
        ]);
    }
    clauses
}

fn in_either_play(rule: &str, is_misere: bool) -> Game {
    let game = Game::from_rule(rule).unwrap();
    if is_misere { game.misere() } else { game }
}

#[test]
fn a_box_of_pairs_has_the_values_of_the_plain_search() {
    let mut rng = Rng::with_seed(21);
    for round in 0..150 {
        let is_misere = round % 4 == 0;
        let game = in_either_play(&random::rule_on_pairs(&mut rng, !is_misere), is_misere);
        assert_plain(&game, &[(); 2].map(|()| rng.u64(..3)..=rng.u64(3..14)));
    }
}

#[test]
fn each_shape_is_recognised_and_has_the_values_of_the_plain_search() {
    let mut rng = Rng::with_seed(22);
    for round in 0..200 {
        let is_misere = round % 4 == 0;
        let clauses = shaped_clauses(&mut rng, !is_misere);
        let chosen: Vec<&str> = (0..rng.u32(1..5))
            .map(|_| &**rng.choice(&clauses).unwrap())
            .collect();
        let game = in_either_play(&format!("a, b, c -> {}", chosen.join("; ")), is_misere);
        assert_eq!(Shapes::of(&game.rule).listed, [], "{}", game.rule());
        assert_plain(
            &game,
            &[
                rng.u64(..2)..=rng.u64(1..8),
                0..=rng.u64(..7),
                rng.u64(..2)..=rng.u64(1..12),
            ],
        );
    }
}

#[test]
fn values_outgrow_their_sets_and_cells() {
    assert_plain(&Game::named("wythoff").unwrap(), &[0..=2, 0..=300]);
    let rules = [
        "a, b -> a - 1; (a, b - k) for k in range(1, 65); (a, b - 65)",
        "a, b -> (a, k) for k in range(b); [(k, b), (a - k, b)] for k in range(1, a); [(a, k), (a, b - k)] for k in range(1, b)",
        "a, b -> (a, b - k) for k in range(1, b + 1) if k != 290; (a - 1, b + 1)",
    ];
    for rule in rules {
        assert_plain(&Game::from_rule(rule).unwrap(), &[0..=2, 0..=280]);
    }
}

#[test]
fn short_steps_reach_the_value_64() {
    let far: Vec<String> = (1..=64).map(|taken| format!("(a - {taken}, b)")).collect();
    let rule = format!(
        "a, b -> {}; (a - 1, b - 1); (a, b - 1); (a, b - 3)",
        far.join("; ")
    );
    let game = Game::from_rule(&rule).unwrap();
    let ranges = [0..=70, 0..=12];
    let rows = rows(&game, Quantity::Grundy, &ranges).unwrap();
    assert!(rows.iter().any(|(_, value)| *value >= 64));
    assert_plain(&game, &ranges);
}

#[test]
fn long_lines_and_slices_have_the_values_of_the_plain_search() {
    let rules = [
        "a, b -> (a, b - 3); (a - 1, b - 1); (a - 1, b - s) for s in [4, 2100]",
        "a, b -> (a - s, b - t) for s in squares(a) for t in squares(b); (a, b - t) for t in powers(3, b)",
        "a, b -> (a, b - 1); (a, b - 4) if b > 2100; (a - 1, b - 2)",
        "k, n -> (k, n - x) for x in [1, k + 2]",
        "k, n -> (k, n + 1) if n % 7 == k + 1",
    ];
    for rule in rules {
        assert_plain(&Game::from_rule(rule).unwrap(), &[0..=2, 0..=2300]);
    }
}

#[test]
fn a_box_takes_over_from_a_slow_search_and_survives_interruptions() {
    let game = Game::named("wythoff").unwrap();
    let mut engine = Engine::new(&game, Quantity::Outcome);
    let mut meter = Meter::new(&Budget::default());
    for pair in [[377, 610], [610, 987], [609, 986], [987, 1597]] {
        let point: Point = pair.into_iter().map(Int::Small).collect();
        let mut attempts = std::iter::repeat_with(|| {
            meter.attempt(Work::millions(3), |meter| engine.value(&point, meter))
        });
        let value = attempts.find_map(Result::unwrap).unwrap();
        // Wythoff's theorem says that the smaller heap of a lost pair is their difference times the golden ratio.
        let golden = ((pair[1] - pair[0]) as f64 * (1.0 + 5_f64.sqrt()) / 2.0) as i64;
        assert_eq!(value, u32::from(golden != pair[0]), "{pair:?}");
    }
    assert!(meter.spent() < Work::millions(300));
}

#[test]
fn inputs_go_through_the_condition_and_the_start() {
    let fibonacci = Game::named("fibonacci-nim").unwrap();
    let table = rows(&fibonacci, Quantity::Outcome, &[0..=40]).unwrap();
    let lost: Vec<u64> = table
        .iter()
        .filter(|row| row.1 == 0)
        .map(|row| row.0[0])
        .collect();
    assert_eq!(lost, [1, 2, 3, 5, 8, 13, 21, 34]);

    let passing = Game::from_rule("n, k -> n - k").unwrap();
    let cycle = rows(&passing, Quantity::Grundy, &[0..=3, 0..=1]).unwrap_err();
    assert!(cycle.message().contains("(0, 0) -> (0, 0)"), "{cycle}");
    let meant = passing.with_condition("k > 0").unwrap();
    let table = rows(&meant, Quantity::Remoteness, &[2..=3, 0..=1]).unwrap();
    assert_eq!(table, [(vec![2, 1], 2), (vec![3, 1], 3)]);

    let one_heap = Game::default().with_start("a, b -> a * b").unwrap();
    let table = rows(&one_heap, Quantity::Grundy, &[2..=2, 3..=4]).unwrap();
    assert_eq!(table, [(vec![2, 3], 1), (vec![2, 4], 3)]);
}

#[test]
fn a_summary_counts_the_rows() {
    let wythoff = Game::named("wythoff").unwrap();
    let ranges = [1..=70, 2..=90];
    for game in [
        wythoff.clone(),
        wythoff.with_condition("a % 3 < b % 4").unwrap(),
    ] {
        let rows = rows(&game, Quantity::Grundy, &ranges).unwrap();
        let table = Table::new(&game, Quantity::Grundy, &ranges, &Budget::default());
        let summary = table.unwrap().summary().unwrap();
        let having = |value| {
            rows.iter()
                .filter(move |row| row.1 == value)
                .map(|row| Tuple::new(row.0.clone()))
        };
        assert_eq!(
            summary.values.iter().map(|seen| seen.count).sum::<u64>(),
            rows.len() as u64
        );
        for seen in summary.values {
            assert_eq!(seen.count, having(seen.value).count() as u64);
            assert_eq!(Some(seen.first), having(seen.value).next());
        }
        assert_eq!(summary.last_losing, having(0).next_back());
    }
}

#[test]
fn a_box_goes_on_when_only_its_sets_do_not_fit() {
    let wythoff = Game::named("wythoff").unwrap();
    let ranges = [0..=2, 0..=1500];
    let tight = Budget::default().with_memory(1 << 19);
    let table = Table::new(&wythoff, Quantity::Grundy, &ranges, &tight).unwrap();
    let values: Vec<u64> = table.map(|row| row.unwrap().value()).collect();
    let roomy = rows(&wythoff, Quantity::Grundy, &ranges).unwrap();
    assert!(roomy.iter().map(|row| row.1).eq(values));
}

#[test]
fn moves_may_raise_a_number_and_leave_the_box() {
    let mut rng = Rng::with_seed(23);
    for round in 0..60 {
        let is_misere = round % 4 == 0;
        let clauses = shaped_clauses(&mut rng, false);
        let [gain, bound] = [rng.u32(1..4), rng.u32(..6)];
        let raising = [
            format!("(a - 1, b, c + {gain}) if a > {bound}"),
            "(a, b - k, c + k) for k in range(1, b + 1)".into(),
            format!("(a + 1, b, c - 2 * {gain}) if c > {bound}"),
        ];
        let [shaped, raising] = [rng.choice(&clauses), rng.choice(&raising)].map(Option::unwrap);
        let game = in_either_play(&format!("a, b, c -> {shaped}; {raising}"), is_misere);
        assert_plain(&game, &[(); 3].map(|()| 0..=rng.u64(1..8)));
    }
}

#[test]
fn a_box_that_cannot_fit_is_refused_at_once() {
    let wythoff = Game::named("wythoff").unwrap();
    for last in [10_000_000, u64::MAX] {
        let refused = Table::new(
            &wythoff,
            Quantity::Grundy,
            &[0..=last, 0..=last],
            &Budget::default(),
        );
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::Limit);
    }
    assert_eq!(
        rows(&wythoff, Quantity::Grundy, &[0..=3])
            .unwrap_err()
            .kind(),
        ErrorKind::Input
    );
}
