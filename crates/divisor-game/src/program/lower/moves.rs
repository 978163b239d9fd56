//! The body of a solver that follows the rule: a loop for each clause, over the values of what it leaves.

use super::positions::holds_in;
use super::scope::{
    Bounded, Lowering, all, any, arithmetic, choose, compare_with, integer, not, only_if,
    safe_name, variable,
};
use crate::error::Result;
use crate::game::{Game, Quantity};
use crate::program::tree::{Comparison, Local, Operator, Statement, Type, Value, reads};
use crate::rule::{Binary, Clause, Expr, Function, Op, Step, View};
use crate::work::Meter;

/// In misère play, the name of the flag that there is no move.
const STUCK: &str = "stuck";

/// What a move leaves.
pub(super) struct Left {
    /// It holds unless some heap is negative.
    pub(super) exists: Value,
    /// The Grundy value of the heaps, or for outcomes whether the one heap is won.
    pub(super) value: Value,
}

/// Whether the checker shows that every move of the clause, from a heap of at least `from`, meets the condition.
pub(in crate::program) fn every_move_meets(
    clause: &Clause,
    from: i64,
    condition: Expr,
    meter: &mut Meter,
) -> Result<bool> {
    holds_in(
        clause,
        1,
        vec![Expr::n().binary(Binary::Ge, from)],
        condition,
        meter,
    )
}

impl Lowering<'_> {
    /// A game that splits needs Grundy values, and a misère game outcomes.
    pub(super) fn solver_by_rule(
        &mut self,
        game: &Game,
        quantity: Quantity,
    ) -> Result<Vec<Statement>> {
        let mut moves = Vec::new();
        for clause in game.rule.trimmed_clauses() {
            moves.extend(self.steps(&clause.steps, game, &mut |this| {
                this.one_move(clause, game, quantity)
            })?);
        }
        let at_the_end = match quantity {
            Quantity::Outcome => Value::Bool(game.is_misere()),
            _ => Value::Int(0.into()),
        };
        if moves.is_empty() {
            return Ok(vec![Statement::Return(at_the_end)]);
        }
        let mut body = Vec::new();
        if !game.has_header() {
            let is_empty = compare_with(integer("n"), Comparison::Eq, 0);
            body = only_if(is_empty, vec![Statement::Return(at_the_end)]);
        }
        let result = if quantity != Quantity::Outcome {
            body.push(Statement::NothingReached);
            Value::Mex
        } else if game.is_misere() {
            body.push(variable(STUCK, Value::Bool(true)));
            Value::Local(Local {
                name: STUCK.into(),
                kind: Type::Bool,
            })
        } else {
            Value::Bool(false)
        };
        body.extend(moves);
        body.push(Statement::Return(result));
        Ok(body)
    }

    fn steps(
        &mut self,
        steps: &[Step],
        game: &Game,
        innermost: &mut dyn FnMut(&mut Self) -> Result<Vec<Statement>>,
    ) -> Result<Vec<Statement>> {
        match steps {
            [] => innermost(self),
            [Step::If(condition), rest @ ..] => {
                let holds = self.truth(condition)?;
                let outer = self.slots.clone();
                if game.has_header() {
                    self.assume(condition)?;
                }
                let inside = self.steps(rest, game, innermost);
                self.slots = outer;
                Ok(only_if(holds, inside?))
            }
            // A loop over one item is how a rule names a number.
            [Step::For(variable, source), rest @ ..]
                if let View::List([only]) = source.view()
                    && only.size() > 1 =>
            {
                let Bounded { value, bounds } = self.number(only)?;
                let name = self.declare(safe_name(&variable.name));
                let named = Bounded {
                    value: integer(&name),
                    bounds,
                };
                let mut statements = self.binding(variable.slot, named, |this| {
                    this.steps(rest, game, innermost)
                })?;
                if reads(&statements, &name) {
                    statements.insert(
                        0,
                        Statement::Let {
                            local: Local {
                                name,
                                kind: Type::Int,
                            },
                            value,
                            mutable: false,
                        },
                    );
                }
                Ok(statements)
            }
            [Step::For(variable, source), rest @ ..] => {
                let body = &mut |this: &mut Self, item| {
                    this.binding(variable.slot, item, |this| {
                        this.steps(rest, game, innermost)
                    })
                };
                Ok(self
                    .each(source, safe_name(&variable.name), body)?
                    .statements)
            }
        }
    }

    fn one_move(
        &mut self,
        clause: &Clause,
        game: &Game,
        quantity: Quantity,
    ) -> Result<Vec<Statement>> {
        if quantity == Quantity::Outcome {
            let left = match clause.parts() {
                Some([]) if game.has_header() => Left {
                    exists: Value::Bool(true),
                    value: Value::Bool(game.is_misere()),
                },
                Some(numbers) if game.has_header() => {
                    self.position(numbers, Some(clause), Type::Bool)?
                }
                _ => self.heap(&clause.result, clause, Type::Bool)?,
            };
            let mut then = only_if(not(left.value), vec![Statement::Return(Value::Bool(true))]);
            if game.is_misere() {
                then.push(Statement::Assign {
                    name: STUCK.into(),
                    value: Value::Bool(false),
                });
            }
            return Ok(only_if(left.exists, then));
        }
        match self.heaps(&clause.result, clause, game)? {
            Some(left) => Ok(only_if(left.exists, vec![Statement::Reach(left.value)])),
            None => self.heaps_by_loop(&clause.result, game),
        }
    }

    fn heap(&mut self, size: &Expr, clause: &Clause, returns: Type) -> Result<Left> {
        let lowered = self.number(size)?;
        let always_exists = lowered.bounds.is_natural()
            || every_move_meets(clause, 1, size.clone().binary(Binary::Ge, 0), self.meter)?;
        let exists = if always_exists {
            Value::Bool(true)
        } else {
            compare_with(lowered.value.clone(), Comparison::Ge, 0)
        };
        Ok(Left {
            exists,
            value: Value::Solved {
                position: vec![lowered.value],
                returns,
            },
        })
    }

    /// The result is `None` where the heaps take a loop.
    fn heaps(&mut self, result: &Expr, clause: &Clause, game: &Game) -> Result<Option<Left>> {
        if !result.is_list() {
            return self.heap(result, clause, Type::Int).map(Some);
        }
        if let View::Repeat { list, count } = result.view() {
            let Some(once) = self.heaps(list, clause, game)? else {
                return Ok(None);
            };
            // Equal heaps cancel in pairs.
            let is_some = count.clone().binary(Binary::Ge, 1);
            let is_odd = (count.clone() % 2).binary(Binary::Eq, 1);
            let is_some = if !game.has_header()
                && every_move_meets(clause, 1, is_some.clone(), self.meter)?
            {
                Value::Bool(true)
            } else {
                self.truth(&is_some)?
            };
            let counts = all([is_some.clone(), self.truth(&is_odd)?]);
            let exists = if once.exists == Value::Bool(true) {
                once.exists
            } else {
                any([not(is_some), once.exists])
            };
            return Ok(Some(Left {
                exists,
                value: choose(counts, once.value, Value::Int(0.into())),
            }));
        }
        if !matches!(result.op, Op::List | Op::Concat) {
            return Ok(None);
        }
        let mut total: Option<Left> = None;
        let is_positions = game.has_header() && result.op == Op::List;
        let size = if is_positions { game.rule.arity() } else { 1 };
        for part in result.args.chunks(size) {
            let left = if is_positions {
                Some(self.position(part, Some(clause), Type::Int)?)
            } else {
                self.heaps(&part[0], clause, game)?
            };
            let Some(left) = left else {
                return Ok(None);
            };
            total = Some(match total {
                Some(total) => Left {
                    exists: all([total.exists, left.exists]),
                    value: arithmetic(total.value, Operator::Xor, left.value),
                },
                None => left,
            });
        }
        Ok(total.or(Some(Left {
            exists: Value::Bool(true),
            value: Value::Int(0.into()),
        })))
    }

    /// A negative heap means that there is no such move, and then the others need not be below n. So all are
    /// looked at before any is solved.
    fn heaps_by_loop(&mut self, result: &Expr, game: &Game) -> Result<Vec<Statement>> {
        let total = self.declare("total");
        let sum = if game.has_header() {
            self.add_positions(result, &total)?
        } else {
            let add = &mut |_: &mut Self, heap: Bounded| {
                let value = Value::Solved {
                    position: vec![heap.value],
                    returns: Type::Int,
                };
                Ok(vec![Statement::Update {
                    name: total.clone(),
                    op: Operator::Xor,
                    value,
                }])
            };
            self.each(result, "h", add)?.statements
        };
        let least = self.fold(
            Function::Min,
            &Expr::node(Op::Concat, [result.clone(), Expr::list([0])]),
        )?;
        let statements = [
            vec![variable(&total, Value::Int(0.into()))],
            sum,
            vec![Statement::Reach(integer(&total))],
        ]
        .concat();
        Ok(only_if(
            compare_with(least.value, Comparison::Ge, 0),
            statements,
        ))
    }
}
