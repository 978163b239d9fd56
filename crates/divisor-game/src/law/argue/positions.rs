//! A proof about positions of several numbers: the domain, why play ends, the induction, and the start.

use super::features::Features;
use super::induction::notation;
use super::proving::{Proving, quoted};
use super::samples::Samples;
use crate::check::{Claim, Method, Numeration, PositionProof, Summand, Theorem};
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::law::argument::{Argument, Case, Step};
use crate::law::words;
use crate::rule::{Binary, Expr, Function, Op};
use crate::work::{Meter, allowance};

struct Writer<'w> {
    theorem: &'w Theorem,
    proof: &'w PositionProof,
    /// The numbers of a position.
    position: Vec<Expr>,
}

pub(super) fn argument(
    theorem: &Theorem,
    proof: &PositionProof,
    meter: &mut Meter,
) -> Result<Argument> {
    let game = theorem.game();
    let writer = Writer {
        theorem,
        proof,
        position: game.rule.header.variables(),
    };
    Ok(Argument {
        opening: writer.opening(),
        cases: writer.cases(game, proof.quantity, &proof.law, &proof.method, meter)?,
        closing: writer.closing(),
    })
}

impl Writer<'_> {
    fn opening(&self) -> Vec<String> {
        let game = self.theorem.game();
        let quantity = self.proof.quantity;
        let law = &self.proof.law;
        let mut paragraphs = vec![
            "Proof, by induction along the moves.".to_owned(),
            "The numbers of a position are never negative, so a move that would make one negative is not allowed.".to_owned(),
        ];
        if quantity == Quantity::Grundy || matches!(self.proof.method, Method::Sum(_)) {
            let mut meaning = "The Grundy value of a position is the least number from 0 that is not the value of what some move leaves.".to_owned();
            if game.splits() {
                meaning += " A move may leave several positions. Their value together is the xor of their values, which is their sum in binary without carries.";
            }
            paragraphs.push(meaning);
        }
        paragraphs.push(String::from(match (quantity, game.is_misere()) {
            (Quantity::Outcome, false) => "A player who has no move loses.",
            (Quantity::Outcome, true) => "A player who has no move wins.",
            (_, false) => "Where there is no move, the value is 0.",
            (_, true) => "Where there is no move, the value is 1.",
        }));

        let position = words::position(&self.position);
        let says = match quantity {
            Quantity::Outcome => format!(
                "the player to move wins exactly when {}",
                words::condition(law)
            ),
            _ => format!("the value is {law}"),
        };
        let conditions = self.conditions();
        paragraphs.push(if conditions.is_empty() {
            format!("We show that in every position {position}, {says}.")
        } else {
            format!(
                "Consider the positions {position} in which {}. The machine checked that no move leads out of them. We show that in each of them, {says}.",
                words::all(&conditions)
            )
        });
        paragraphs.push(self.why_play_ends());
        paragraphs.push(
            "So take any such position, and suppose that the law holds wherever a move leads."
                .into(),
        );
        let witnesses = self.theorem.certificate().witnesses();
        paragraphs.extend(notation(law, witnesses));
        paragraphs
    }

    /// The conditions that make up the domain.
    fn conditions(&self) -> Vec<Expr> {
        match self.proof.domain.parts() {
            (Op::And, conditions) => conditions.to_vec(),
            (Op::Int(value), _) if !value.is_zero() => Vec::new(),
            _ => vec![self.proof.domain.clone()],
        }
    }

    fn why_play_ends(&self) -> String {
        let measure: Vec<String> = self.proof.measure.iter().map(Expr::to_string).collect();
        let reason = match measure.as_slice() {
            [] => "no move leaves a position to play on".to_owned(),
            [only] => format!("every move lowers {only}, and none is made once that is below 0"),
            _ => format!(
                "every move lowers one of {} from a value of at least 0, and raises none that stands before it in this list",
                words::series(&measure, "and")
            ),
        };
        format!("Play ends, for the machine checked that {reason}.")
    }

    fn closing(&self) -> Vec<String> {
        let game = self.theorem.game();
        let claim = self.theorem.claim();
        let mut paragraphs = vec![String::from(
            match (&self.proof.method, self.proof.quantity) {
                (Method::Sum(_), _) => {
                    "So the position is a sum of independent games. By the theorem of Sprague and Grundy its value is the xor of theirs, and the player to move loses exactly when that is 0. That is the law."
                }
                (_, Quantity::Outcome) => {
                    "This covers every such position, so the law holds for all of them."
                }
                _ => {
                    "So the value that the law gives the position is the least that no move leaves, and the law holds for all of them."
                }
            },
        )];
        if claim.quantity != self.proof.quantity {
            paragraphs.push("The player to move wins exactly when the value is not 0.".into());
        }
        let formula = &claim.formula;
        if let Some(start) = &game.inputs.start {
            paragraphs.push(format!(
                "The input {} stands for the position {}. The machine checked that the proof covers it, and that there the law comes to {formula}.",
                words::position(&start.header.variables()),
                words::position(&start.numbers),
            ));
        } else if *formula != self.proof.law {
            paragraphs.push(format!("The machine checked that the proof covers every input, and that for those the law comes to {formula}."));
        } else if !self.conditions().is_empty() {
            paragraphs.push("The machine checked that every input is such a position.".into());
        }
        paragraphs
    }

    fn cases(
        &self,
        game: &Game,
        quantity: Quantity,
        law: &Expr,
        method: &Method,
        meter: &mut Meter,
    ) -> Result<Vec<Case>> {
        let witnesses = match method {
            Method::Witnesses(witnesses) => witnesses,
            Method::Digits(numeration) => return Ok(vec![by_automata(quantity, law, *numeration)]),
            Method::Sum(summands) => {
                let case = |summand| self.summand_case(game, summand, meter);
                return summands.iter().map(case).collect();
            }
        };
        let law = Claim {
            formula: law.clone(),
            quantity,
            from: 0,
        };
        let is_natural = |number: &Expr| number.clone().binary(Binary::Ge, 0);
        let mut scope: Vec<Expr> = self.position.iter().map(is_natural).collect();
        scope.extend(self.conditions());
        let samples = meter.attempt(allowance::WRITING_ONE_CASE, |meter| {
            Samples::of_positions(self.position.len(), &self.proof.domain, meter)
        })?;
        let proving = Proving {
            game,
            features: Features::of(&law, game),
            law,
            exceptions: &[],
            witnesses,
            facts: self.theorem.facts(),
            background: scope.clone(),
            scope,
            samples: samples.unwrap_or_default(),
        };
        proving.cases(meter)
    }

    fn summand_case(&self, game: &Game, summand: &Summand, meter: &mut Meter) -> Result<Case> {
        let own_game = summand.game(game);
        let law = &summand.law;
        let clauses = own_game.rule.clauses.iter();
        let clauses: Vec<String> = clauses
            .map(|clause| format!("`{}`", quoted(clause, game)))
            .collect();
        let text = if clauses.is_empty() {
            format!("No move changes {law}.")
        } else {
            format!(
                "The moves of {} make a game of their own, whose Grundy value is {law}.",
                words::series(&clauses, "and")
            )
        };
        let mut case = Case::new(text, Vec::new());
        case.steps.push(Step {
            by_machine: true,
            ..Step::remark("The machine checked that they change no other term of the xor.")
        });
        case.cases = self.cases(&own_game, Quantity::Grundy, law, &summand.method, meter)?;
        Ok(case)
    }
}

fn by_automata(quantity: Quantity, law: &Expr, numeration: Numeration) -> Case {
    let written = match numeration {
        Numeration::Base(base) => format!("in base {base}"),
        Numeration::Fibonacci => "as sums of Fibonacci numbers, no two of them neighbours".into(),
    };
    let failures = match quantity {
        Quantity::Outcome => [
            "that the law calls lost, and that have a move after which the opponent loses",
            "that the law calls won, and from which the player to move cannot win",
        ],
        _ => [
            "that have a move which keeps the law's value",
            "from which no move leaves some smaller value",
        ],
    };
    let text = format!(
        "Write the numbers {written}. A finite automaton can then tell from their digits what is a move, and another what the law says."
    );
    let mut case = Case::new(text, Vec::new());
    if numeration == Numeration::Fibonacci && takes_a_root(law) {
        case.steps.push(Step::remark(
            "The number (x + isqrt(5 * x ** 2)) // 2 is x times the golden ratio, rounded down. For a positive x, it comes from moving each term of x - 1 up to the next Fibonacci number and adding 1.",
        ));
    }
    case.steps.extend(failures.map(|failure| Step {
        by_machine: true,
        ..Step::remark(format!(
            "The machine built the automaton for the positions {failure}. It accepts nothing."
        ))
    }));
    case
}

fn takes_a_root(law: &Expr) -> bool {
    let mut found = false;
    law.visit(&mut |node| found |= node.op == Op::Call(Function::Isqrt));
    found
}
