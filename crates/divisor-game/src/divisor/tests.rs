use super::{Method, Visit, dp, memo, parity, recursive};
use crate::{Budget, ErrorKind, Number};

const METHODS: [Method; 4] = [Method::Parity, Method::Dp, Method::Memo, Method::Recursive];

fn answers(n: u64) -> Vec<bool> {
    let in_reach = METHODS
        .into_iter()
        .filter(|method| *method != Method::Recursive || n <= 50);
    in_reach
        .map(|method| {
            method
                .run(&n.into(), &Budget::default())
                .unwrap()
                .first_player_wins
        })
        .collect()
}

#[test]
fn known_answers() {
    for n in [0, 1, 3, 5, 7, 999] {
        assert!(!answers(n).contains(&true), "{n} loses");
    }
    for n in [2, 4, 6, 8, 1000] {
        assert!(!answers(n).contains(&false), "{n} wins");
    }
}

#[test]
fn the_methods_agree() {
    for n in 0..=400 {
        assert!(!answers(n).contains(&!parity(n)), "{n}");
    }
}

#[test]
fn memo_tries_every_proper_divisor_of_a_lost_heap_in_order() {
    for n in (1..200).step_by(2) {
        let visits = memo(n, &Budget::default()).unwrap().visits;
        let taken: Vec<u64> = visits
            .iter()
            .filter(|visit| visit.depth == 1)
            .map(|visit| n - visit.heap)
            .collect();
        assert_eq!(taken, (1..n).filter(|x| n % x == 0).collect::<Vec<_>>());
    }
}

#[test]
fn memo_does_what_its_recursive_form_would() {
    fn wins(heap: u64, depth: usize, cache: &mut [Option<bool>], seen: &mut Vec<Visit>) -> bool {
        let known = cache[heap as usize];
        let index = seen.len();
        seen.push(Visit {
            heap,
            depth,
            wins: false,
            cached: known.is_some(),
        });
        let answer = known.unwrap_or_else(|| {
            (1..heap).any(|x| heap.is_multiple_of(x) && !wins(heap - x, depth + 1, cache, seen))
        });
        cache[heap as usize] = Some(answer);
        seen[index].wins = answer;
        answer
    }
    for n in 0..150 {
        let mut seen = Vec::new();
        wins(n, 0, &mut [None; 150], &mut seen);
        assert_eq!(memo(n, &Budget::default()).unwrap().visits, seen, "{n}");
    }
}

#[test]
fn memo_outgrows_a_small_stack() {
    let deep = std::thread::Builder::new()
        .stack_size(64 << 10)
        .spawn(|| memo(30_000, &Budget::default()));
    assert!(deep.unwrap().join().unwrap().unwrap().first_player_wins);
}

#[test]
fn foreseen_costs_match_counted_ones() {
    let budget = Budget::default();
    for n in 0..50 {
        assert_eq!(
            Method::Recursive.foreseen_steps(&n.into()),
            Some(recursive(n, &budget).unwrap().steps)
        );
    }
    assert_eq!(
        Method::Recursive.foreseen_steps(&100.into()).unwrap() / 10_000_000,
        18
    );
    for method in [Method::Dp, Method::Memo] {
        let counted = method.run(&3000.into(), &budget).unwrap();
        let foreseen = method.foreseen_steps(&3000.into());
        assert!(
            counted.steps.abs_diff(foreseen.unwrap()) < counted.steps / 10,
            "{method:?}"
        );
    }
}

#[test]
fn the_stack_of_plain_recursion_grows_with_n() {
    let stack = |n| recursive(n, &Budget::default()).unwrap().peak_bytes;
    assert!(stack(40) > 3 * stack(10));
}

#[test]
fn requests_out_of_reach_are_refused() {
    let huge: Number = "1e30".parse().unwrap();
    for method in &METHODS[1..] {
        for n in [&huge, &u64::MAX.into()] {
            assert_eq!(
                method.run(n, &Budget::default()).unwrap_err().kind(),
                ErrorKind::Limit
            );
        }
    }
    assert_eq!(
        dp(100_000, &Budget::default().with_hook(|_| false))
            .unwrap_err()
            .kind(),
        ErrorKind::Cancelled
    );
}
