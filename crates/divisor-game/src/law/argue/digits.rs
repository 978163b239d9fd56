//! A proof by automata. Its two steps are stated in full, and the machine has decided them.

use super::period::{SEVERAL_HEAPS, listed_values};
use crate::check::{Numeration, Theorem};
use crate::error::Result;
use crate::game::Quantity;
use crate::law::argument::{Argument, Case, Step};
use crate::work::Meter;

/// The values of so many heaps are shown, for the reader to try the law on.
const LISTED: usize = 12;

pub(super) fn argument(
    theorem: &Theorem,
    numeration: Numeration,
    meter: &mut Meter,
) -> Result<Argument> {
    let game = theorem.game();
    let claim = theorem.claim();
    let mut opening =
        vec!["Proof, by induction on n, with each step decided by finite automata.".to_owned()];
    opening.push(if claim.quantity == Quantity::Outcome {
        let stuck = if game.is_misere() { "wins" } else { "loses" };
        format!("The player to move wins if some move leaves a loss for the opponent. A player who has no move {stuck}.")
    } else {
        let end_value = game.convention().end_value().0;
        let splits = if game.splits() { SEVERAL_HEAPS } else { "" };
        format!("The Grundy value of n is the least number from 0 that is not the value of what some move leaves. With no move it is {end_value}.{splits}")
    });
    if let Some(values) = listed_values(game, claim.quantity, LISTED, meter)? {
        opening.push(format!(
            "Trying every move gives these results for n = 0 to {}: {}.",
            LISTED - 1,
            values.join(", ")
        ));
    }
    let exceptions = theorem
        .exceptions()
        .iter()
        .map(|exception| exception.heap.to_string());
    let exceptions: Vec<String> = exceptions.collect();
    if !exceptions.is_empty() {
        opening.push(format!(
            "At n = {}, the true result takes the place of the formula.",
            exceptions.join(", ")
        ));
    }
    opening.push(method(numeration));
    opening.push(
        "Now take any n, and suppose that the law holds for every smaller number.".to_owned(),
    );
    Ok(Argument {
        opening,
        cases: cases(claim.quantity, game.is_misere()),
        closing: vec!["So the law holds for n too.".to_owned()],
    })
}

fn method(numeration: Numeration) -> String {
    let digits = match numeration {
        Numeration::Base(base) => format!("in base {base}"),
        Numeration::Fibonacci => "as sums of Fibonacci numbers".to_owned(),
    };
    format!(
        "Write the numbers {digits}. A finite automaton that reads their digits side by side can check the law, and another can check that a move is legal. From these two the machine builds an automaton that accepts exactly the counterexamples to a statement, however long they are."
    )
}

fn cases(quantity: Quantity, is_misere: bool) -> Vec<Case> {
    let (every_move, some_move, stuck) = if quantity == Quantity::Outcome {
        (
            "If the law calls n a loss, then every move leaves what it calls a win.",
            "If the law calls n a win, then some move leaves what it calls a loss",
            "If n has no move, then the law calls it a win.",
        )
    } else {
        (
            "No move leaves the value that the law gives n.",
            "Each value below the one that the law gives n is left by some move",
            "If n has no move, then the law gives it the value 1.",
        )
    };
    let mut statements = vec![every_move.to_owned()];
    if is_misere {
        statements.push(format!("{some_move}, unless n has no move."));
        statements.push(stuck.to_owned());
    } else {
        statements.push(format!("{some_move}."));
    }
    let decided = |statement: String| {
        let mut case = Case::new(statement, Vec::new());
        case.steps.push(Step {
            by_machine: true,
            ..Step::remark(
                "The machine checked this: the automaton of its counterexamples accepts nothing.",
            )
        });
        case
    };
    statements.into_iter().map(decided).collect()
}
