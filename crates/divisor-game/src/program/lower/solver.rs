//! The solver of one heap, and the verdict on a position.

use super::scope::{
    Extent, Lowering, all, choose, compare_with, integer, only_if, reachable, variable,
};
use crate::arith::Int;
use crate::check::{Claim, Recurrence, Runs};
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::program::tree::{
    Builtin, Comparison, Constant, Local, Operator, Routine, Statement, Type, Value, Width,
};
use crate::rule::{Evaluator, Expr, View};
use crate::work::Meter;

pub(super) const WINS: &str = "first_player_wins";

/// What a solver is made from.
pub(in crate::program) enum Source<'s> {
    /// A law that starts at heap 1, or sooner. Under a header it speaks of every input, in the slots of the input.
    Law(&'s Claim),
    Rule(Quantity),
    /// Under a header, the input must be the position.
    Recurrence(&'s Recurrence),
    /// They must cover every heap within the bounds.
    Runs(&'s Runs),
}

/// How the solver's values make the verdict.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::program) enum Verdict {
    OneHeap,
    /// The xor of the heaps' Grundy values is not 0.
    Sum,
    /// Bouton's theorem on misère Nim.
    MisereNim,
}

pub(in crate::program) struct Lowered {
    pub(in crate::program) width: Width,
    pub(in crate::program) constants: Vec<Constant>,
    pub(in crate::program) parts: Vec<Routine>,
    pub(in crate::program) solver: Routine,
    pub(in crate::program) verdict: Option<Routine>,
    /// Under a header, the most that a move may raise each number to past its bound, or else 0.
    pub(super) reached: Vec<Int>,
}

/// The solver for numbers within these extents. It has no verdict yet.
pub(in crate::program) fn lower(
    game: &Game,
    source: &Source,
    extents: &[Extent],
    meter: &mut Meter,
) -> Result<Lowered> {
    let needs_end = match source {
        _ if game.has_header() => false,
        Source::Law(claim) => {
            let at_zero = claim.value(&Int::ZERO, &mut Evaluator::without_sieve(meter));
            at_zero.ok() != Some(game.convention().end_value().0.into())
        }
        Source::Rule(_) => true,
        Source::Recurrence(_) | Source::Runs(_) => false,
    };
    let mut extents = extents.to_vec();
    extents[0].bounds = extents[0].bounds.from(needs_end.into());
    let mut lowering = Lowering::new(&extents, meter)?;
    let (quantity, body) = match source {
        Source::Law(claim) => (
            claim.quantity,
            lowering.solver_by_law(game, claim, needs_end)?,
        ),
        Source::Recurrence(recurrence) => {
            (Quantity::Grundy, lowering.solver_by_recurrence(recurrence)?)
        }
        Source::Runs(runs) => (runs.quantity(), lowering.solver_by_runs(runs)?),
        Source::Rule(quantity) => (*quantity, lowering.solver_by_rule(game, *quantity)?),
    };
    let gives_outcomes = quantity == Quantity::Outcome;
    let solver = Routine {
        name: if gives_outcomes { WINS } else { "grundy" }.into(),
        parameters: lowering.parameters(),
        returns: if gives_outcomes {
            Type::Bool
        } else {
            Type::Int
        },
        body: reachable(body),
    };
    Ok(Lowered {
        width: lowering.width,
        constants: lowering.constants,
        parts: lowering.parts,
        solver,
        verdict: None,
        reached: lowering.reached,
    })
}

impl Lowered {
    /// Adds the verdict on inputs that are plain heaps.
    pub(in crate::program) fn on_heaps(self, verdict: Verdict) -> Self {
        let verdict = (self.solver.returns != Type::Bool).then(|| verdict.routine());
        Self { verdict, ..self }
    }
}

impl Lowering<'_> {
    /// With `needs_end`, the formula is wrong at heap 0, which has no move.
    fn solver_by_law(
        &mut self,
        game: &Game,
        claim: &Claim,
        needs_end: bool,
    ) -> Result<Vec<Statement>> {
        let is_outcome = claim.quantity == Quantity::Outcome;
        if needs_end && is_outcome && !game.is_misere() {
            let wins = all([
                compare_with(integer("n"), Comparison::Gt, 0),
                self.truth(&claim.formula)?,
            ]);
            return Ok(vec![Statement::Return(wins)]);
        }
        let mut body = Vec::new();
        if needs_end {
            let at_the_end = if is_outcome {
                Value::Bool(true)
            } else {
                Value::Int(0.into())
            };
            body = only_if(
                compare_with(integer("n"), Comparison::Eq, 0),
                vec![Statement::Return(at_the_end)],
            );
        }
        let returning = |this: &mut Self, branch: &Expr| -> Result<Statement> {
            if is_outcome {
                return Ok(Statement::Return(this.truth(branch)?));
            }
            let value = this.number(branch)?;
            // A sum xors these values.
            this.make_room_for_bits(&value.bounds);
            Ok(Statement::Return(value.value))
        };
        // A chain of choices reads best as a run of early returns.
        let mut rest = &claim.formula;
        while let View::If {
            condition,
            then,
            otherwise,
        } = rest.view()
        {
            let condition = self.truth(condition)?;
            body.extend(only_if(condition, vec![returning(self, then)?]));
            rest = otherwise;
        }
        body.push(returning(self, rest)?);
        Ok(body)
    }
}

impl Verdict {
    fn routine(self) -> Routine {
        let value_of = |name| Value::Solved {
            position: vec![integer(name)],
            returns: Type::Int,
        };
        if self == Self::OneHeap {
            let parameters = vec![Local {
                name: "n".into(),
                kind: Type::Int,
            }];
            let body = vec![Statement::Return(compare_with(
                value_of("n"),
                Comparison::Ne,
                0,
            ))];
            return Routine {
                name: WINS.into(),
                parameters,
                returns: Type::Bool,
                body,
            };
        }
        let heaps = Local {
            name: "heaps".into(),
            kind: Type::List,
        };
        let each_heap = Statement::ForEach {
            name: Some("heap".into()),
            list: Value::Local(heaps.clone()),
            body: self.add(value_of("heap")),
        };
        Routine {
            name: WINS.into(),
            parameters: vec![heaps],
            returns: Type::Bool,
            body: self.around(each_heap),
        }
    }

    /// Takes in the Grundy value of one part of a sum. In Nim, that is the heap.
    pub(super) fn add(self, value: Value) -> Vec<Statement> {
        let mut statements = vec![Statement::Update {
            name: "total".into(),
            op: Operator::Xor,
            value: value.clone(),
        }];
        if let (Self::MisereNim, Value::Solved { mut position, .. }) = (self, value) {
            let heap = position.swap_remove(0);
            let larger = Value::Call {
                function: Builtin::Max,
                args: vec![integer("largest"), heap],
            };
            statements.push(Statement::Assign {
                name: "largest".into(),
                value: larger,
            });
        }
        statements
    }

    /// The body of a verdict whose loop [adds](Self::add) each part of a sum.
    pub(super) fn around(self, each_part: Statement) -> Vec<Statement> {
        let mut body = vec![variable("total", Value::Int(Int::ZERO))];
        let mut wins = compare_with(integer("total"), Comparison::Ne, 0);
        if self == Self::MisereNim {
            body.push(variable("largest", Value::Int(Int::ZERO)));
            let has_only_ones = compare_with(integer("largest"), Comparison::Le, 1);
            wins = choose(
                has_only_ones,
                compare_with(integer("total"), Comparison::Eq, 0),
                wins,
            );
        }
        body.extend([each_part, Statement::Return(wins)]);
        body
    }
}
