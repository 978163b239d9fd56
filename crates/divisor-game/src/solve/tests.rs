use std::collections::HashMap;

use fastrand::Rng;

use crate::rule::random;
use crate::{Basis, Budget, ErrorKind, Game, Move, Number, Position, Quantity, Solver, Table};

fn solver(rule: &str) -> Solver {
    Solver::new(
        &Game::named(rule)
            .or_else(|_| Game::from_rule(rule))
            .unwrap(),
        &Budget::default(),
    )
}

fn position(heaps: &str) -> Position {
    Position::new(heaps.split(' ').map(|heap| heap.parse::<Number>().unwrap()))
}

/// Who wins and in how many moves, straight from the definition: no table, no xor and no law.
struct GameTree {
    lister: Solver,
    misere: bool,
    known: HashMap<Position, (bool, u64)>,
}

impl GameTree {
    fn options(&mut self, position: &Position) -> Vec<(Move, (bool, u64))> {
        let moves = self.lister.legal_moves(position, None).unwrap().moves;
        moves
            .into_iter()
            .map(|made| (made.clone(), self.result(&position.after(&made).unwrap())))
            .collect()
    }

    fn result(&mut self, position: &Position) -> (bool, u64) {
        if let Some(&known) = self.known.get(position) {
            return known;
        }
        let options: Vec<_> = self
            .options(position)
            .into_iter()
            .map(|(_, result)| result)
            .collect();
        let fastest_win = options
            .iter()
            .filter(|(wins, _)| !wins)
            .min()
            .map(|(_, length)| (true, length + 1));
        let result = fastest_win
            .or(options.iter().max().map(|(_, length)| (false, length + 1)))
            .unwrap_or((self.misere, 0));
        *self.known.entry(position.clone()).or_insert(result)
    }
}

#[test]
fn answers_and_moves_agree_with_the_game_tree() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..150 {
        let game = Game::from_rule(&random::rule(&mut rng, true, true)).unwrap();
        let game = if rng.bool() { game.misere() } else { game };
        let new = || Solver::new(&game, &Budget::default());
        let mut solver = new();
        let mut tree = GameTree {
            lister: new(),
            misere: game.is_misere(),
            known: HashMap::new(),
        };
        for count in [1, 1, 2, 3] {
            let position = Position::new((0..count).map(|_| rng.u64(..=16 / count)));
            let context = format!("{position} in {}, misère {}", game.rule(), game.is_misere());
            let ((wins, length), options) = (tree.result(&position), tree.options(&position));
            assert_eq!(
                solver.solve(&position).unwrap().first_player_wins,
                wins,
                "{context}"
            );
            assert_eq!(
                solver.remoteness(&position).unwrap(),
                Some(length),
                "{context}"
            );
            let winning = options
                .iter()
                .filter(|(_, (wins, _))| !wins)
                .map(|(made, _)| made);
            assert!(
                solver
                    .winning_moves(&position, None)
                    .unwrap()
                    .moves
                    .iter()
                    .eq(winning),
                "{context}"
            );
            let best = solver
                .best_move(&position)
                .unwrap()
                .map(|made| tree.result(&position.after(&made).unwrap()));
            assert_eq!(
                best,
                length.checked_sub(1).map(|rest| (!wins, rest)),
                "{context}"
            );
            assert!(
                options
                    .iter()
                    .all(|(made, _)| solver.objection(&position, made).unwrap().is_none()),
                "{context}"
            );
        }
    }
}

#[test]
fn every_way_to_a_heap_agrees_with_the_table() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..12 {
        let game = Game::from_rule(&random::rule(&mut rng, false, false)).unwrap();
        let heap = rng.u64(1_000_000..2_000_000);
        let (_, value) = Table::new(&game, Quantity::Outcome, heap..=heap, &Budget::default())
            .unwrap()
            .next()
            .unwrap()
            .unwrap();
        let answer = Solver::new(&game, &Budget::default())
            .solve(&heap.into())
            .unwrap();
        assert_eq!(
            answer.first_player_wins,
            value == 1,
            "{heap} in {}",
            game.rule()
        );
    }
}

#[test]
fn the_divisor_games_own_laws_agree_with_the_engine() {
    let mut solver = solver("divisor");
    for row in Table::new(
        &Game::default(),
        Quantity::Grundy,
        0..=2000,
        &Budget::default(),
    )
    .unwrap()
    {
        let (heap, value) = row.unwrap();
        assert_eq!(
            solver.grundy(&heap.into()).unwrap().unwrap().0.to_u64(),
            Some(value)
        );
    }
}

#[test]
fn huge_heaps_are_answered_exactly() {
    for (rule, heaps, wins, basis) in [
        ("divisor", "2^100 2^100", false, Basis::Proved),
        ("n - k for k in [1, 3, 4]", "7e100", false, Basis::Proved),
        ("kayles", "12e30 4 1", true, Basis::Proved),
        ("nim", "2^200 2^199 2^200+2^199", false, Basis::Proved),
        ("divide-by-odd", "2^60", false, Basis::Computed),
    ] {
        let answer = solver(rule).solve(&position(heaps)).unwrap();
        assert_eq!(
            (answer.first_player_wins, answer.basis),
            (wins, basis),
            "{rule}"
        );
    }
}

#[test]
fn misere_nim_follows_boutons_theorem() {
    let mut solver = Solver::new(&Game::named("nim").unwrap().misere(), &Budget::default());
    for (heaps, wins) in [
        ("1 1", true),
        ("1 1 1", false),
        ("1e30 1e30", false),
        ("1e30 1 1", true),
    ] {
        assert_eq!(
            solver.solve(&position(heaps)).unwrap().first_player_wins,
            wins,
            "{heaps}"
        );
    }
    assert_eq!(
        solver
            .best_move(&position("1e30 1 1"))
            .unwrap()
            .unwrap()
            .leaves,
        [(1.into(), 1.into())]
    );
}

#[test]
fn a_winning_move_is_found_on_a_heap_too_large_to_list() {
    for (rule, heaps) in [
        ("divisor", "10^400+2"),
        ("nim", "1e30 7"),
        ("n - 1; n - p for p in primes(n)", "10^30+3"),
    ] {
        let mut solver = solver(rule);
        let position = position(heaps);
        let best = solver.best_move(&position).unwrap().unwrap();
        assert_eq!(solver.objection(&position, &best).unwrap(), None, "{rule}");
        assert!(
            !solver
                .solve(&position.after(&best).unwrap())
                .unwrap()
                .first_player_wins,
            "{rule}"
        );
    }
}

#[test]
fn a_conjecture_answers_only_when_allowed() {
    let game = Game::from_rule("n - 1; n - 2 if n == 10 ** 15").unwrap();
    let mut solver = Solver::new(&game, &Budget::default().with_memory(1 << 20));
    assert_eq!(
        solver.solve(&position("1e18")).unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert_eq!(
        solver
            .with_conjectures(true)
            .solve(&position("1e18"))
            .unwrap()
            .basis,
        Basis::Conjectured
    );
}

#[test]
fn a_rule_that_fails_only_above_the_heap_is_no_error() {
    let mut solver = solver("n - 1; n if n == 5000");
    assert!(solver.solve(&4999.into()).unwrap().first_player_wins);
    assert_eq!(
        solver.solve(&5001.into()).unwrap_err().kind(),
        ErrorKind::Input
    );
}

#[test]
fn an_illegal_move_gets_its_reason() {
    let objection = solver("divisor")
        .objection(&6.into(), &Move::taking(6, 4).unwrap())
        .unwrap();
    assert_eq!(objection.as_deref(), Some("4 does not divide 6"));
}

#[test]
fn nim_has_its_winning_move_however_it_is_spelt() {
    for rule in [
        "max(0, n - k) for k in range(1, n + 1)",
        "abs(k) for k in range(n)",
    ] {
        let mut solver = Solver::new(&Game::from_rule(rule).unwrap().misere(), &Budget::default());
        let listed = solver
            .winning_moves(&position("12000 3"), Some(100))
            .unwrap();
        assert_eq!(
            listed.moves,
            [Move::taking(12000, 11997).unwrap()],
            "{rule}"
        );
        assert_eq!(listed.incomplete, None, "{rule}");
    }
}

#[test]
fn a_won_position_has_no_winning_move_only_if_it_has_no_move() {
    let disguised_nim = [
        "max(0, n - k) for k in range(1, n + 1)",
        "k * k // max(k, 1) for k in range(n)",
    ];
    let mut rng = Rng::with_seed(3);
    let mut won = 0;
    for round in 0..40 {
        let rule = disguised_nim.get(round).map_or_else(
            || random::rule(&mut rng, false, false),
            |rule| rule.to_string(),
        );
        let mut game = Game::from_rule(&rule).unwrap();
        let mut heaps = vec![rng.u64(10_001..10_200)];
        if round == 0 || (round > 1 && rng.bool()) {
            game = game.misere();
        } else {
            heaps.push(rng.u64(..9));
        }
        if round == 1 {
            heaps[0] = 600;
        }
        let position = Position::new(heaps);
        let mut solver = Solver::new(&game, &Budget::default());
        if !solver.solve(&position).unwrap().first_player_wins {
            continue;
        }
        won += 1;
        let has_move = !solver
            .legal_moves(&position, Some(1))
            .unwrap()
            .moves
            .is_empty();
        let winning = solver.winning_moves(&position, Some(1)).unwrap();
        assert_eq!(!winning.moves.is_empty(), has_move, "{position} in {rule}");
    }
    assert!(won >= 15, "{won}");
}

#[test]
fn a_conjecture_that_contradicts_a_proved_law_is_dropped() {
    // Every heap in reach of a table is stuck, so the Grundy values all seem to be 0.
    let game = Game::from_rule("n - k for k in range(282556530, 890703619)").unwrap();
    let mut solver =
        Solver::new(&game, &Budget::default().with_memory(8 << 20)).with_conjectures(true);
    match solver.solve(&position("997576395 294845920")) {
        Ok(answer) => assert!(answer.first_player_wins),
        Err(error) => assert_eq!(error.kind(), ErrorKind::Limit),
    }
    assert!(
        solver
            .law(Quantity::Grundy)
            .is_none_or(|law| law.basis == Basis::Proved)
    );
}

#[test]
fn a_conjecture_that_contradicts_a_computed_value_is_dropped() {
    // In any table the odd heaps win. This one heap has no move, which a search sees at once.
    let game = Game::from_rule("n - 1 if n != 10 ** 15 + 1").unwrap();
    let mut solver =
        Solver::new(&game, &Budget::default().with_memory(8 << 20)).with_conjectures(true);
    assert_eq!(
        solver.solve(&position("1e18")).unwrap().basis,
        Basis::Conjectured
    );
    assert_eq!(
        solver.solve(&position("1e15+1")).unwrap().basis,
        Basis::Computed
    );
    assert_eq!(
        solver.solve(&position("1e18")).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn the_winning_moves_of_many_nim_heaps_are_those_that_leave_a_lost_position() {
    let mut rng = Rng::with_seed(11);
    let nim = Game::named("nim").unwrap();
    for game in [nim.clone(), nim.misere()] {
        let mut solver = Solver::new(&game, &Budget::default());
        for _ in 0..4 {
            let mut heaps = vec![rng.u64(10_001..10_100), rng.u64(10_001..10_100)];
            heaps.extend((0..rng.usize(1..4)).map(|_| rng.u64(1..4)));
            let position = Position::new(heaps);
            let mut expected = solver.legal_moves(&position, None).unwrap().moves;
            expected.retain(|made| {
                !solver
                    .solve(&position.after(made).unwrap())
                    .unwrap()
                    .first_player_wins
            });
            assert_eq!(
                solver.winning_moves(&position, None).unwrap().moves,
                expected,
                "{position}"
            );
        }
    }
}
