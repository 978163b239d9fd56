use fastrand::Rng;

use super::stage::{SLOTS, Sample};
use crate::arith::Int;
use crate::check::points::examples::{EXAMPLES, Example, TAKE_1_TO_K, TWO_HEAPS};
use crate::law::argument::{Argument, Case};
use crate::rule::{Evaluator, Expr, random};
use crate::work::Meter;
use crate::{Budget, Finding, Game, LawSearch, Quantity};

/// The steps are tried on every heap up to this, with every value of their variables.
const LAST_HEAP: i64 = 70;

/// The law of Deleting Divisors shows only in a table that holds several odd powers of 2.
const LONG_TABLE: u64 = 3000;
const SHORT_TABLE: u64 = 400;

fn argument(game: &Game, quantity: Quantity, last_heap: u64) -> Option<Argument> {
    match LawSearch::new(game, quantity)
        .to(last_heap)
        .find(&Budget::default())
        .unwrap()
    {
        Finding::Law(law) => law.argument,
        Finding::NoLaw { .. } => None,
    }
}

fn holds(statement: &Expr, sample: &Sample, meter: &mut Meter) -> bool {
    let mut evaluator = Evaluator::without_sieve(meter);
    for (slot, value) in sample.iter().enumerate() {
        evaluator.set(slot, value.clone());
    }
    evaluator.holds(statement).unwrap_or(false)
}

/// Evaluates each step wherever its cases hold, and returns how often that was. `bound` says which slots
/// have a value in the samples.
fn try_steps(
    case: &Case,
    mut samples: Vec<Sample>,
    mut bound: [bool; SLOTS],
    last: i64,
    meter: &mut Meter,
) -> usize {
    for assumption in &case.assumptions {
        for slot in 0..SLOTS {
            if assumption.uses(slot) && !std::mem::replace(&mut bound[slot], true) {
                let with = |sample: &Sample, value: i64| {
                    let mut sample = sample.clone();
                    sample[slot] = value.into();
                    sample
                };
                samples = samples
                    .iter()
                    .flat_map(|sample| (0..=last).map(move |value| with(sample, value)))
                    .collect();
            }
        }
        samples.retain(|sample| holds(assumption, sample, meter));
    }
    let mut tried = 0;
    for step in &case.steps {
        let Some(statement) = &step.statement else {
            continue;
        };
        for sample in &samples {
            assert!(
                holds(statement, sample, meter),
                "`{}` fails at {sample:?}",
                step.text
            );
        }
        tried += samples.len();
    }
    for inner in &case.cases {
        tried += try_steps(inner, samples.clone(), bound, last, meter);
    }
    tried
}

fn try_argument(argument: &Argument, last: i64) -> usize {
    let mut meter = Meter::new(&Budget::default());
    let no_values = || vec![[Int::ZERO; SLOTS]];
    argument
        .cases
        .iter()
        .map(|case| try_steps(case, no_values(), [false; SLOTS], last, &mut meter))
        .sum()
}

fn is_all_shown(case: &Case) -> bool {
    case.steps.iter().all(|step| !step.by_machine) && case.cases.iter().all(is_all_shown)
}

#[test]
fn the_classic_laws_are_argued_step_by_step() {
    use Quantity::{Grundy, Outcome};
    let named = |name| Game::named(name).unwrap();
    for (game, quantity) in [
        (named("divisor"), Outcome),
        (named("divisor"), Grundy),
        (named("divisor").misere(), Outcome),
        (named("deleting-divisors"), Outcome),
        (named("one-or-a-prime"), Outcome),
        (named("powers-of-two"), Grundy),
        (named("replace-by-divisor"), Grundy),
        (named("take-up-to-half"), Outcome),
        (named("nim"), Grundy),
    ] {
        let argument = argument(&game, quantity, LONG_TABLE).unwrap();
        assert!(argument.cases.iter().all(is_all_shown), "{argument}");
        assert!(try_argument(&argument, LAST_HEAP) > 100, "{argument}");
    }
}

#[test]
fn the_divisor_game_is_argued_through_its_odd_divisors() {
    let argument = argument(&Game::default(), Quantity::Outcome, SHORT_TABLE).unwrap();
    let shown: Vec<String> = argument.cases[0].cases[0]
        .steps
        .iter()
        .filter_map(|step| step.shows())
        .collect();
    let place = |formula: &str| {
        shown
            .iter()
            .position(|own| own == formula)
            .unwrap_or_else(|| panic!("{shown:?}"))
    };
    assert!(place("d % 2 != 0") < place("(n - d) % 2 == 0"));
}

#[test]
fn every_printed_step_holds_of_actual_numbers() {
    let mut rng = Rng::with_seed(1);
    let mut argued = 0;
    for _ in 0..90 {
        let mut game = Game::from_rule(&random::rule(&mut rng, true, true)).unwrap();
        if !game.splits() && rng.u8(..4) == 0 {
            game = game.misere();
        }
        let quantity = if rng.bool() {
            Quantity::Grundy
        } else {
            Quantity::Outcome
        };
        if let Some(argument) = argument(&game, quantity, SHORT_TABLE) {
            argued += usize::from(try_argument(&argument, LAST_HEAP) > 0);
        }
    }
    assert!(argued >= 10, "{argued}");
}

#[test]
fn a_fact_about_a_constant_is_not_drawn_from_the_step_before() {
    let argument = argument(
        &Game::named("one-or-a-prime").unwrap(),
        Quantity::Outcome,
        1000,
    )
    .unwrap();
    assert!(argument.to_string().contains("  2 is prime"), "{argument}");
}

fn argument_about_positions(example: &Example) -> Argument {
    super::argument(&example.theorem(), &mut Meter::new(&Budget::default())).unwrap()
}

#[test]
fn every_printed_step_about_positions_holds_of_actual_numbers() {
    for example in EXAMPLES {
        let argument = argument_about_positions(example);
        assert!(try_argument(&argument, 5) > 0, "{argument}");
    }
}

#[test]
fn the_classic_laws_of_positions_are_argued_step_by_step() {
    for example in [TAKE_1_TO_K, TWO_HEAPS] {
        let argument = argument_about_positions(&example);
        assert!(argument.cases.iter().all(is_all_shown), "{argument}");
    }
}
