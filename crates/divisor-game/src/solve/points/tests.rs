use fastrand::Rng;

use crate::game::PlainSearch;
use crate::rule::random;
use crate::tuples::{Position, Solver, Tuple};
use crate::{Basis, Budget, ErrorKind, Game};

fn at(game: &Game, numbers: &[u64]) -> Position {
    let input = Tuple::new(numbers.iter().copied());
    game.position(&[input], &Budget::default()).unwrap()
}

fn solver(game: &Game) -> Solver {
    Solver::new(game, &Budget::default())
}

fn grundy(rule: &str, numbers: &[u64]) -> crate::Result<(u64, Basis)> {
    let game = Game::from_rule(rule)?;
    let (value, basis) = solver(&game).solve_grundy(&at(&game, numbers))?;
    Ok((value.to_u64().unwrap(), basis))
}

#[test]
fn values_and_winning_moves_are_those_of_the_plain_search() {
    let mut rng = Rng::with_seed(14);
    for round in 0..200 {
        let is_misere = round % 4 == 0;
        let rule = random::rule_on_pairs(&mut rng, !is_misere);
        let mut game = Game::from_rule(&rule).unwrap();
        if is_misere {
            game = game.misere();
        }
        let mut plain = PlainSearch::new(&game);
        let mut solver = solver(&game);
        for _ in 0..6 {
            let pair = [rng.u64(0..12), rng.u64(0..12)];
            let position = at(&game, &pair);
            let wanted = plain.grundy(&pair);
            let wins = solver.solve(&position).unwrap().first_player_wins;
            assert_eq!(wins, wanted != 0, "{rule} at {pair:?}");
            let (value, _) = solver.solve_grundy(&position).unwrap();
            assert_eq!(value, u64::from(wanted).into(), "{rule} at {pair:?}");

            let winning = solver.winning_moves(&position, None).unwrap().moves;
            for made in solver.legal_moves(&position, None).unwrap().moves {
                assert_eq!(
                    solver.objection(&position, &made).unwrap(),
                    None,
                    "{rule}: {made:?}"
                );
                let reply = solver.solve(&position.after(&made).unwrap()).unwrap();
                assert_eq!(
                    winning.contains(&made),
                    !reply.first_player_wins,
                    "{rule}: {made:?}"
                );
            }
        }
    }
}

#[test]
fn a_parameter_in_the_header_is_a_named_constant() {
    let mut rng = Rng::with_seed(15);
    let clauses = [
        "n - x for x in range(1, k + 1)",
        "n - x for x in [1, k, 2 * k + 1]",
        "n // k if n > 0",
        "n - d if n > 0 for d in divisors(n) if d % k == 1",
        "[n // 2] * k if n > 1",
        "[x, n - k - x] for x in range(1, n - k)",
    ];
    for _ in 0..40 {
        let rule = [(); 2].map(|()| rng.choice(clauses).unwrap()).join("; ");
        let headed = Game::from_rule(&format!("n, k -> {rule}")).unwrap();
        let mut with_header = solver(&headed);
        for k in [2, rng.u64(3..9)] {
            let constant = Game::from_rule_with(&rule, &[("k", &k.to_string())]).unwrap();
            let mut plain = crate::Solver::new(&constant, &Budget::default());
            for n in [0, 1, rng.u64(..50), rng.u64(..400)] {
                let found = with_header.solve_grundy(&at(&headed, &[n, k])).unwrap();
                let wanted = plain.solve_grundy(&n.into()).unwrap();
                assert_eq!(found.0, wanted.0, "{rule} at {n}, {k}");
            }
        }
    }
}

#[test]
fn huge_positions_are_answered_by_the_laws_of_their_parts() {
    let huge = 1_000_000_000_000;
    let take = "n, k -> n - x for x in range(1, k + 1)";
    assert_eq!(grundy(take, &[huge, 6]).unwrap(), (huge % 7, Basis::Proved));
    let two_heaps = "a, b -> a - k for k in [1, 2]; (a, b - k) for k in range(1, b + 1)";
    assert_eq!(
        grundy(two_heaps, &[huge, huge]).unwrap(),
        (huge ^ 1, Basis::Proved)
    );

    let game = Game::from_rule(two_heaps).unwrap();
    let best = solver(&game)
        .best_move(&at(&game, &[huge, huge]))
        .unwrap()
        .unwrap();
    assert_eq!(best.leaves[0].0, Tuple::new([huge, 1]));
}

#[test]
fn zero_is_not_final_and_numbers_may_grow() {
    assert_eq!(grundy("s, m -> s + 1 if s < m", &[0, 3]).unwrap().0, 1);
    assert_eq!(
        grundy("p -> p * k for k in range(2, 10) if p < 163", &[1])
            .unwrap()
            .0,
        0
    );
    // The numbers outgrow a machine word on the way.
    assert_eq!(
        grundy("p, turns -> (p * 1000, turns - 1)", &[1, 21])
            .unwrap()
            .0,
        1
    );
}

#[test]
fn a_cycle_is_an_error_that_shows_it() {
    let error = grundy("a, b -> (b, a); (a - 1, b) if a > 5", &[2, 1]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(
        error.message().contains("(2, 1) -> (1, 2) -> (2, 1)"),
        "{error}"
    );
    let passing = grundy("n, k -> n - k", &[5, 0]).unwrap_err();
    assert!(passing.message().contains("(5, 0) -> (5, 0)"), "{passing}");
}

#[test]
fn play_without_end_reaches_a_limit() {
    let game = Game::from_rule("a, b -> (a + 1, b)").unwrap();
    let mut solver = Solver::new(&game, &Budget::default().with_memory(1 << 22));
    assert_eq!(
        solver.solve(&at(&game, &[1, 1])).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn the_types_for_one_heap_refuse_a_header() {
    let game = Game::named("wythoff").unwrap();
    let budget = Budget::default();
    let quantity = crate::Quantity::Grundy;
    assert!(crate::Solver::new(&game, &budget).solve(&5.into()).is_err());
    assert!(crate::Table::new(&game, quantity, 0..=5, &budget).is_err());
    assert!(solver(&game).solve(&at(&Game::default(), &[5])).is_err());
}

#[test]
fn a_law_is_used_although_other_parameters_make_play_endless() {
    let rule = "n, l, r -> n - k for k in range(l, r + 1)";
    let (n, l, r) = (10_u64.pow(18), 282_556_530, 890_703_618);
    let value = grundy(rule, &[n, l, r]).unwrap();
    assert_eq!(value, (n % (l + r) / l, Basis::Proved));
}

#[test]
fn a_rule_with_its_parameters_fixed_has_the_same_values() {
    let mut rng = Rng::with_seed(16);
    let clauses = [
        "(a - x, k, b) for x in range(1, k + 1)",
        "(a - 1, k, x) for x in [0, j] if x != b",
        "(max(a - j, 0), k, b + 1) if a > 0 and b < k",
        "(a - k, k, b) if j > 2 else (a - 1, k, 0)",
        "[(x, k, b), (a - 1 - x, k, 0)] for x in range(a) if x % k == 1",
        "[(a // 2, k, b)] * j if a > 0",
        "(a - sum(x for x in range(j + 1)), k, min(b, k))",
    ];
    for _ in 0..40 {
        let rule = [(); 2].map(|()| rng.choice(clauses).unwrap()).join("; ");
        let whole = Game::from_rule(&format!("a, k, b, j -> {rule}")).unwrap();
        let (k, j) = (rng.u64(1..5), rng.u64(1..5));
        let point = [0, k, 0, j].map(Into::into);
        let narrowed = whole.with_rule(whole.rule.narrowed(&[0, 2], &point).unwrap());
        assert_eq!(narrowed.names(), ["a", "b"]);
        let mut of_whole = PlainSearch::new(&whole);
        let mut of_narrowed = PlainSearch::new(&narrowed);
        for _ in 0..6 {
            let (a, b) = (rng.u64(..25), rng.u64(..4));
            assert_eq!(
                of_narrowed.grundy(&[a, b]),
                of_whole.grundy(&[a, k, b, j]),
                "{rule} at {a}, {k}, {b}, {j}"
            );
        }
    }
}

#[test]
fn each_choice_of_parameters_may_have_its_own_law() {
    let rule = "n, last, x, y -> (n - x, 0); (n - y, 1) if last == 0";
    let game = Game::from_rule(rule).unwrap();
    let mut plain = PlainSearch::new(&game);
    let mut solver = solver(&game);
    for [x, y] in [[2, 5], [3, 4]] {
        let values: Vec<u32> = (0..400).map(|n| plain.grundy(&[n, 0, x, y])).collect();
        let repeats = |period: &usize| (200..400).all(|n| values[n] == values[n - period]);
        let period = (1..50).find(repeats).unwrap() as u64;
        for n in 390..400 {
            let huge = at(&game, &[n + period * 10_u64.pow(16), 0, x, y]);
            let wanted = u64::from(values[n as usize]).into();
            assert_eq!(solver.solve_grundy(&huge).unwrap(), (wanted, Basis::Proved));
        }
    }
}

#[test]
fn the_huge_target_of_a_race_stays_free_while_its_steps_are_fixed() {
    let game = Game::from_rule("s, m, a, b -> s + x for x in [a, b] if s + x <= m").unwrap();
    let counting_down = Game::from_rule("n - 5; n - 12").unwrap();
    let mut race = solver(&game);
    let mut on_one_heap = crate::Solver::new(&counting_down, &Budget::default());
    for target in (10_u64.pow(18)..).take(20) {
        let found = race.solve(&at(&game, &[0, target, 5, 12])).unwrap();
        let wanted = on_one_heap.solve(&target.into()).unwrap();
        assert_eq!(found.first_player_wins, wanted.first_player_wins);
        assert_eq!(found.basis, Basis::Proved);
    }
}

#[test]
fn the_law_of_fixed_parameters_finds_one_winning_move_among_very_many() {
    let rule = "a, b, k -> (a - x, b) for x in range(k, a + 1); (a, b - x) for x in range(1, b + 1); \
                (a - 1, b - 1) if k > 5";
    let game = Game::from_rule(rule).unwrap();
    let mut solver = solver(&game);
    let position = at(&game, &[10_u64.pow(15), 10_u64.pow(12), 3]);
    let best = solver.best_move(&position).unwrap().unwrap();
    assert_eq!(solver.objection(&position, &best).unwrap(), None);
    // The heap a is worth a // 3, and b is worth b.
    let b = 10_u64.pow(12);
    let balanced = [0, 1, 2].map(|more| Tuple::new([3 * b + more, b, 3]));
    assert!(balanced.contains(&best.leaves[0].0), "{best:?}");
}
