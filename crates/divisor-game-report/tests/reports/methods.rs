use std::time::Duration;

use divisor_game::Budget;
use divisor_game::divisor::{Method, Run};
use divisor_game_report::{Trial, Working};
use serde_json::json;

use crate::front_end::PLAIN;

fn run(method: Method, number: u64) -> Run {
    method.run(&number.into(), &Budget::default()).unwrap()
}

fn shown(method: Method, number: u64) -> String {
    let working = Working {
        method,
        heap: number.into(),
        run: run(method, number),
    };
    working.text().render(PLAIN)
}

#[test]
fn the_marked_repeats_are_those_that_are_counted() {
    for number in 0..=20 {
        let marks = [
            (Method::Recursive, "(repeat)"),
            (Method::Memo, "(from the cache)"),
        ];
        for (method, mark) in marks {
            let marked = shown(method, number).matches(mark).count() as u64;
            assert_eq!(
                marked,
                run(method, number).calls - number.max(1),
                "{number}"
            );
            assert_eq!(marked > 0, number >= 9, "{number}");
        }
    }
}

#[test]
fn the_cache_never_costs_a_call() {
    for number in 0..=40 {
        assert!(run(Method::Memo, number).calls <= run(Method::Recursive, number).calls);
    }
}

#[test]
fn a_trial_keeps_its_steps_beside_its_calls() {
    let trial = Trial {
        method: Method::Memo,
        run: Some(run(Method::Memo, 6)),
        took: Duration::ZERO,
    };
    let object = json!(trial.json());
    assert_eq!(object["steps"], "14");
    assert_eq!(object["calls"], "6");
    assert_eq!(object["divisions"], "8");
}
