use crate::tuples::{Solver, Tuple};
use crate::{Basis, Budget, Counterexample, Finding, Game, Law, LawSearch, Quantity, Verdict};

const TAKE_UP_TO_K: &str = "n, k -> n - x for x in range(1, k + 1)";

fn found(game: &Game) -> Law {
    match LawSearch::new(game, Quantity::Outcome).find(&Budget::default()) {
        Ok(Finding::Law(law)) => law,
        other => panic!("{other:?}"),
    }
}

fn refuted(search: &LawSearch, claim: &str) -> Counterexample {
    match search.check(claim, &Budget::default()) {
        Ok(Verdict::Fails(wrong)) => wrong,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_law_holds_for_every_parameter() {
    let law = found(&Game::from_rule(TAKE_UP_TO_K).unwrap());
    assert_eq!(law.formula, "n % (k + 1) != 0");
    assert_eq!(law.basis, Basis::Proved);
}

#[test]
fn a_law_speaks_of_the_input_and_not_of_the_heap() {
    let game = Game::from_rule("n - 1")
        .unwrap()
        .with_start("n -> n + 1")
        .unwrap();
    assert_eq!(found(&game).formula, "n % 2 == 0");
    let wrong = refuted(&LawSearch::new(&game, Quantity::Outcome), "n % 2 == 1");
    assert_eq!(wrong.input, Tuple::new([1]));
}

#[test]
fn the_counterexample_is_the_first_by_sum_even_outside_the_first_box() {
    let search = LawSearch::new(&Game::from_rule(TAKE_UP_TO_K).unwrap(), Quantity::Outcome);
    let wrong = refuted(&search, "(n % (k + 1) != 0) != (n == 70 or k == 60)");
    assert_eq!(wrong.input, Tuple::new([0, 60]));
    assert!(wrong.is_first && wrong.moves_complete && wrong.tuple_moves.is_empty());
}

#[test]
fn a_last_bound_is_reached_however_far_it_is() {
    let search = LawSearch::new(&Game::from_rule(TAKE_UP_TO_K).unwrap(), Quantity::Outcome);
    let search = search.between(&[], &[Some(500_000), Some(1)]);
    let wrong = refuted(&search, "n % (k + 1) != 0 and n != 499999");
    assert_eq!(wrong.input, Tuple::new([499_999, 1]));
    assert_eq!(wrong.tuple_moves[0].0.leaves[0].0, Tuple::new([499_998, 1]));
}

#[test]
fn a_proved_law_gives_answers_and_moves_at_full_size() {
    let rule = "x, y -> (x - 2 * i, y + i) for i in range(1, x // 2 + 1); \
                (x + i, y - 2 * i) for i in range(1, y // 2 + 1)";
    let game = Game::from_rule(rule).unwrap();
    let budget = Budget::default();
    let position = game
        .position(&[Tuple::new([10u64.pow(18), 7])], &budget)
        .unwrap();
    let mut solver = Solver::new(&game, &budget);
    let answer = solver.solve(&position).unwrap();
    assert!(answer.first_player_wins && answer.basis == Basis::Proved);
    let best = solver.best_move(&position).unwrap().unwrap();
    let left = best.leaves[0].0.numbers();
    assert_eq!(
        left[0]
            .to_u64()
            .unwrap()
            .abs_diff(left[1].to_u64().unwrap()),
        0
    );
}
