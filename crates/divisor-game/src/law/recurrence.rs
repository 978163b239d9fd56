//! A proved recurrence, as a caller and a reader see it.

use super::argument::{Argument, Case, Step};
use crate::check;
use crate::rule::{Binary, Expr, Function, Op};

/// How the Grundy values follow from one another, where a move takes from 1 to f(n) and f gains 0 or 1 from each
/// heap to the next. The value of n is f(n) where f rises, and elsewhere that of n - f(n) - 1. It is always proved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recurrence {
    /// The name of the number that a move lowers.
    pub number: String,
    /// The function f, for a number from 1. It may call `root(k, x)`, the largest y with `y ** k <= x`.
    pub limit: String,
    /// What the other numbers of a position must meet.
    pub condition: Option<String>,
    /// The recurrence, as sentences.
    pub statement: String,
    /// Its proof.
    pub argument: Argument,
}

impl Recurrence {
    pub(super) fn new(theorem: &check::Recurrence) -> Self {
        let n = &theorem.heap().name;
        let limit = theorem.limit();
        let condition = theorem.condition();
        let condition = (!condition.is_constant()).then(|| condition.to_string());

        let scope = condition
            .as_ref()
            .map_or(String::new(), |condition| format!(", where {condition},"));
        let mut statement = format!("Let f({n}) = {limit}{scope} and f(0) = 0.");
        let mut has_root = false;
        limit.visit(&mut |node| has_root |= node.op == Op::Call(Function::Root));
        if has_root {
            statement += " Here root(d, x) is the largest y with y ** d ≤ x.";
        }
        statement += &if theorem.is_misere() {
            format!(
                " The Grundy value of {n} is 1 if f({n}) = 0, and 0 at the first {n} with f({n}) = 1. At any later {n} where f rises it is f({n}), and elsewhere it is the value of {n} - f({n}) - 1."
            )
        } else {
            format!(
                " The Grundy value of {n} is f({n}) if {n} = 0 or f({n}) > f({n} - 1), and otherwise it is the value of {n} - f({n}) - 1."
            )
        };
        statement += " The player to move loses exactly when the value is 0.";
        Self {
            number: n.to_string(),
            limit: limit.to_string(),
            condition,
            statement,
            argument: argument(theorem),
        }
    }
}

fn argument(theorem: &check::Recurrence) -> Argument {
    let heap = theorem.heap();
    let n = &heap.name;
    let limit = theorem.limit();
    let limit_before = limit.substituted(heap.slot, &(heap.expr() - 1));
    let case = |text: String, comparison, steps: Vec<String>| Case {
        steps: steps.into_iter().map(Step::remark).collect(),
        ..Case::new(
            text,
            vec![Expr::binary(
                limit.clone(),
                comparison,
                limit_before.clone(),
            )],
        )
    };

    let mut opening = vec![
        format!("Proof, by induction on {n}."),
        format!(
            "A move takes any number from 1 to f({n}), and from each {n} to the next, f stays or rises by 1. The machine has checked both, from the form of the rule."
        ),
        format!(
            "The Grundy value of {n} is the least number from 0 that is not the value of what some move leaves."
        ),
        format!(
            "Claim: the heaps from {n} - f({n}) to {n} have the values from 0 to f({n}), once each. That holds at {n} = 0. Now take any {n} ≥ 1, and suppose that it holds at {n} - 1."
        ),
    ];
    if theorem.is_misere() {
        opening.insert(
            3,
            "First take normal play, where a heap with no move has the value 0.".into(),
        );
    }
    let rising = case(
        format!("If f({n}) = f({n} - 1) + 1, the value is f({n})."),
        Binary::Gt,
        vec![
            format!(
                "The moves leave the heaps from {n} - 1 - f({n} - 1) to {n} - 1. By the claim at {n} - 1, those have the values from 0 to f({n}) - 1."
            ),
            format!(
                "So the least value that is missing is f({n}), and with it the claim holds at {n}."
            ),
        ],
    );
    let level = case(
        format!("If f({n}) = f({n} - 1), the value is that of {n} - f({n}) - 1."),
        Binary::Eq,
        vec![
            format!(
                "By the claim at {n} - 1, the heaps from {n} - f({n}) - 1 to {n} - 1 have the values from 0 to f({n}). The moves leave all of them but the first."
            ),
            format!(
                "So the least value that is missing is that of the first, and with it the claim holds at {n}."
            ),
        ],
    );
    let mut closing = vec![format!(
        "So the recurrence holds for every {n}. A winning move is to the one heap in reach that has the value wanted."
    )];
    if theorem.is_misere() {
        closing.insert(0, "In misère play the heaps with f = 0 have the value 1, so the first with f = 1 has the value 0. From there on the claim holds again, and so do both cases.".into());
    }
    Argument {
        opening,
        cases: vec![rising, level],
        closing,
    }
}
