use fastrand::Rng;

use super::{Machine, MachineClause, MachineFormula, Walk};
use crate::arith::Int;
use crate::rule::{Evaluator, Point, random};
use crate::work::Meter;
use crate::{Budget, Game};

#[test]
fn a_formula_has_its_plain_value_or_declines() {
    let mut rng = Rng::with_seed(41);
    let mut meter = Meter::new(&Budget::default());
    let mut evaluator = Evaluator::without_sieve(&mut meter);
    let mut answered = 0;
    for _ in 0..2000 {
        let text = random::expression(&mut rng, 3);
        let formula = Game::default().rule.formula(&text).unwrap();
        let machine = MachineFormula::new(&formula);
        for n in [0, 1, 7, 360, 1 << 40] {
            if let Some(value) = machine.at(&[n], &mut evaluator).unwrap() {
                let plain = evaluator.at(&formula, n).ok();
                assert_eq!(plain, Some(value.into()), "{text} at {n}");
                answered += 1;
            }
        }
    }
    assert!(answered > 4000, "{answered}");
}

#[test]
fn the_moves_are_the_plain_ones() {
    let mut rng = Rng::with_seed(42);
    let mut meter = Meter::new(&Budget::default());
    let mut evaluator = Evaluator::without_sieve(&mut meter);
    for _ in 0..300 {
        let text = random::rule_on_pairs(&mut rng, true);
        let rule = Game::from_rule(&text).unwrap().rule;
        let pair = [rng.i64(0..20), rng.i64(0..20)];
        // Only the positions that are left an odd number of times can be compared by their copies.
        let mut plain = Vec::new();
        let point: Point = pair.iter().map(|&number| Int::from(number)).collect();
        let listed = rule.moves(&point, &mut evaluator, &mut |_, left| {
            let unpaired = left.unpaired().flatten();
            plain.push(
                unpaired
                    .map(|number| number.small().unwrap())
                    .collect::<Vec<_>>(),
            );
            Ok(true)
        });
        assert!(listed.unwrap());
        let mut fast = Vec::new();
        let walk = Machine::new(&rule).moves(&pair, &mut evaluator, |left| {
            let mut positions: Vec<&[i64]> = left.chunks(2).collect();
            positions.sort_unstable();
            let equal = positions.chunk_by(|a, b| a == b);
            let unpaired = equal.filter(|equal| equal.len() % 2 == 1);
            fast.push(
                unpaired
                    .flat_map(|equal| equal[0].to_vec())
                    .collect::<Vec<_>>(),
            );
            true
        });
        assert_eq!(walk.unwrap(), Walk::Finished);
        assert_eq!(fast, plain, "{text} at {pair:?}");
    }
}

/// Random arithmetic on n and k, with only what lanes can compute.
fn lane_expression(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return ["n", "k", "k", "3", "17"][rng.usize(..5)].to_owned();
    }
    let left = lane_expression(rng, depth - 1);
    let right_depth = rng.u32(..depth);
    let right = lane_expression(rng, right_depth);
    let operators = ["+", "-", "*", "//", "%", "&", "|", ">>", "<", "!="];
    match rng.choice(operators) {
        Some(operator) if rng.usize(..8) > 0 => format!("({left} {operator} {right})"),
        _ => format!("[5, 0, 9][{left} % 3]"),
    }
}

#[test]
fn lanes_list_the_plain_moves_in_order() {
    let mut rng = Rng::with_seed(43);
    let mut meter = Meter::new(&Budget::default());
    let mut evaluator = Evaluator::without_sieve(&mut meter);
    let mut compared = 0;
    for _ in 0..1000 {
        let [result, first, second] = [(); 3].map(|()| lane_expression(&mut rng, 2));
        let range = ["1, 30", "1, n // 9", "70, 0, -1", "2, 99, 3", "5, 5"][rng.usize(..5)];
        let text = format!("{result} % n - 2 for k in range({range}) if {first} and {second}");
        let Ok(game) = Game::from_rule(&text) else {
            continue;
        };
        let heap = rng.i64(1..1000);
        let mut plain = Vec::new();
        let listed = game
            .rule
            .moves(&Int::from(heap), &mut evaluator, &mut |_, left| {
                plain.push(left.single().and_then(Int::small).unwrap_or(0));
                Ok(true)
            });
        let machine = Machine::new(&game.rule);
        let mut fast = Vec::new();
        let walk = machine.moves(&[heap], &mut evaluator, |left| {
            fast.extend_from_slice(left);
            true
        });
        if walk.unwrap() == Walk::Finished {
            assert!(listed.unwrap(), "{text} at {heap}");
            assert_eq!(fast, plain, "{text} at {heap}");
            compared += usize::from(matches!(machine.clauses[..], [MachineClause::InLanes(_)]));
        }
    }
    assert!(compared > 300, "{compared}");
}
