//! The solvers that follow a recurrence, or look a heap up among runs of values.

use super::bounds::Bounds;
use super::scope::{
    Bounded, Lowering, all, arithmetic, choose, compare, compare_with, constant, integer, only_if,
    untranslatable, variable,
};
use crate::arith::{Calculator, Int, Sieve};
use crate::check::{Recurrence, Runs, Undo};
use crate::error::Result;
use crate::game::Quantity;
use crate::program::tree::Operator::{Add, Div, Mul, Rem, Sub};
use crate::program::tree::{Builtin, Comparison, Constant, Local, Routine, Statement, Type, Value};
use crate::rule::{Expr, Variable};

const ROOT: &str = "integer_root";

/// The statements that place a heap in its level, and the numbers that they name.
struct Placing {
    statements: Vec<Statement>,
    level: String,
    offset: String,
    start: Value,
}

impl Lowering<'_> {
    pub(super) fn solver_by_recurrence(
        &mut self,
        recurrence: &Recurrence,
    ) -> Result<Vec<Statement>> {
        let slot = recurrence.heap().slot;
        for (number, least) in self.slots.iter_mut().zip(recurrence.least_values()) {
            number.bounds = number.bounds.from(*least);
        }
        let heap = self.slot(slot);
        let largest = &heap.bounds.high + 1;
        self.make_room_for_bits(&Bounds::new(0, largest.clone()));
        self.make_room(&Bounds::new(0, largest))?;
        self.slots[slot].bounds = heap.bounds.from(1);
        match recurrence.drift() {
            Some(drift) => self.with_drift(recurrence, drift),
            None => self.level_by_level(recurrence),
        }
    }

    fn level_by_level(&mut self, recurrence: &Recurrence) -> Result<Vec<Statement>> {
        let slot = recurrence.heap().slot;
        let heap = self.declare("heap");
        let first = std::mem::replace(&mut self.slots[slot].value, integer(&heap));
        let Placing {
            mut statements,
            level,
            offset,
            start,
        } = self.placing(recurrence, fixed)?;
        let value = giving(recurrence, integer(&level));
        statements.extend(only_if(is_zero(integer(&offset)), vec![value]));
        let twin = arithmetic(start, Add, integer(&offset));
        statements.push(assign(
            &heap,
            arithmetic(twin, Sub, plus_one(integer(&level))),
        ));
        Ok(vec![
            variable(&heap, first),
            Statement::While {
                condition: compare_with(integer(&heap), Comparison::Gt, 0),
                body: statements,
            },
            giving(recurrence, constant(0)),
        ])
    }

    /// Each step goes down one level and adds the drift to the offset, until the offset is 0.
    fn with_drift(&mut self, recurrence: &Recurrence, drift: &Expr) -> Result<Vec<Statement>> {
        let heap = self.slot(recurrence.heap().slot);
        let mut body = only_if(is_zero(heap.value), vec![giving(recurrence, constant(0))]);
        let Placing {
            statements,
            level,
            offset,
            ..
        } = self.placing(recurrence, variable)?;
        body.extend(statements);

        let Bounded { value, bounds } = self.number(drift)?;
        self.make_room(&Bounds::new(0, &(&heap.bounds.high + &bounds.size()) + 1))?;
        let drift = self.declare("drift");
        body.push(fixed(&drift, value));
        let (drift, steps) = (integer(&drift), self.declare("steps"));
        let room = arithmetic(integer(&level), Sub, integer(&offset));
        let upwards = arithmetic(room, Div, plus_one(drift.clone()));
        let downwards = arithmetic(integer(&offset), Div, Value::Neg(drift.clone().into()));
        let before_wrapping = if bounds.is_natural() {
            upwards
        } else if bounds.high.is_negative() {
            downwards
        } else {
            choose(
                compare_with(drift.clone(), Comparison::Lt, 0),
                downwards,
                upwards,
            )
        };
        let moved = arithmetic(
            integer(&offset),
            Add,
            arithmetic(integer(&steps), Mul, drift),
        );
        let period = plus_one(integer(&level));
        let wrapped = if bounds.is_natural() {
            arithmetic(moved, Rem, period)
        } else {
            call(Builtin::FloorMod, [moved, period])
        };
        body.push(Statement::While {
            condition: compare_with(integer(&offset), Comparison::Gt, 0),
            body: vec![
                fixed(&steps, call(Builtin::Max, [before_wrapping, constant(1)])),
                assign(&level, arithmetic(integer(&level), Sub, integer(&steps))),
                assign(&offset, wrapped),
            ],
        });
        body.push(giving(recurrence, integer(&level)));
        Ok(body)
    }

    /// The heap is at least 1. `declare` makes the statements that name the level and the offset.
    fn placing(
        &mut self,
        recurrence: &Recurrence,
        declare: fn(&str, Value) -> Statement,
    ) -> Result<Placing> {
        let heap = self.slot(recurrence.heap().slot);
        let limit = self.number(recurrence.limit())?;
        let (level, start, offset) = (
            self.declare("level"),
            self.declare("start"),
            self.declare("offset"),
        );
        let named_level = Bounded {
            value: integer(&level),
            bounds: limit.bounds.from(1),
        };
        let mut statements = vec![declare(&level, limit.value)];
        statements.extend(only_if(
            is_zero(integer(&level)),
            vec![giving(recurrence, constant(0))],
        ));
        statements.push(fixed(&start, self.start_of(named_level, recurrence)?));
        let distance = arithmetic(heap.value, Sub, integer(&start));
        statements.push(declare(
            &offset,
            arithmetic(distance, Rem, plus_one(integer(&level))),
        ));
        Ok(Placing {
            statements,
            level,
            offset,
            start: integer(&start),
        })
    }

    fn start_of(&mut self, level: Bounded, recurrence: &Recurrence) -> Result<Value> {
        if let Some([Undo::RaiseTo(degree)]) =
            recurrence.starts().map(|starts| starts.steps.as_slice())
            && !degree.is_constant()
        {
            // The start is at most the heap, though the largest level to the largest degree may be far more.
            return Ok(call(
                Builtin::Power,
                [level.value, self.number(degree)?.value],
            ));
        }
        let slot = self.slots.len();
        let start = recurrence.start(Variable::new(slot, "level").expr());
        let start = start.ok_or_else(|| untranslatable("this recurrence"))?;
        Ok(self.binding(slot, level, |this| this.number(&start))?.value)
    }

    pub(super) fn solver_by_runs(&mut self, runs: &Runs) -> Result<Vec<Statement>> {
        let listed = runs.runs();
        let values: Vec<Int> = listed.iter().map(|run| run.value.into()).collect();
        self.make_room_for_bits(&Bounds::new(
            0,
            values.iter().max().cloned().unwrap_or_default(),
        ));
        let mut item_of = |name: &str, items: Vec<Int>, index: Value| {
            self.constants.push(Constant {
                name: name.into(),
                items,
            });
            Value::Item {
                list: Value::Constant(name.into()).into(),
                index: index.into(),
            }
        };
        let ends = listed.iter().map(|run| run.last.clone()).collect();
        let end = item_of("run_ends", ends, integer("middle"));
        let value = item_of("run_values", values, integer("low"));
        let half = arithmetic(
            arithmetic(integer("low"), Add, integer("high")),
            Div,
            constant(2),
        );
        Ok(vec![
            variable("low", constant(0)),
            variable("high", constant(listed.len() as u64 - 1)),
            Statement::While {
                condition: compare(integer("low"), Comparison::Lt, integer("high")),
                body: vec![
                    fixed("middle", half),
                    Statement::If {
                        condition: compare(end, Comparison::Lt, self.slot(0).value),
                        then: vec![assign("low", plus_one(integer("middle")))],
                        otherwise: vec![assign("high", integer("middle"))],
                    },
                ],
            },
            Statement::Return(if runs.quantity() == Quantity::Outcome {
                compare_with(value, Comparison::Ne, 0)
            } else {
                value
            }),
        ])
    }

    /// The largest y whose power of this degree is at most the value, or -1 if that is negative.
    pub(super) fn root(&mut self, degree: &Expr, value: &Expr) -> Result<Bounded> {
        let degree = self.number(degree)?;
        let value = self.number(value)?;
        if self.parts.iter().all(|part| part.name != ROOT) {
            self.parts.push(root_routine());
        }
        let least_degree = degree.bounds.from(1).low.to_usize().unwrap_or(usize::MAX);
        let mut calc = Calculator::new(Sieve::none(), self.meter);
        let largest = calc.root(least_degree, &value.bounds.size())?;
        let least = if value.bounds.is_natural() { 0 } else { -1 };
        let root = Value::Part {
            name: ROOT.into(),
            args: vec![degree.value, value.value],
            returns: Type::Int,
        };
        self.bounded(root, Bounds::new(least, largest))
    }
}

/// It bisects, and divides where a power might overflow.
fn root_routine() -> Routine {
    let is_positive = |name| compare_with(integer(name), Comparison::Gt, 0);
    let width = arithmetic(integer("high"), Sub, integer("low"));
    let bisecting = vec![
        fixed(
            "middle",
            arithmetic(integer("high"), Sub, arithmetic(width, Div, constant(2))),
        ),
        variable("rest", integer("value")),
        variable("divisions", integer("degree")),
        Statement::While {
            condition: all([is_positive("divisions"), is_positive("rest")]),
            body: vec![
                assign("rest", arithmetic(integer("rest"), Div, integer("middle"))),
                assign(
                    "divisions",
                    arithmetic(integer("divisions"), Sub, constant(1)),
                ),
            ],
        },
        Statement::If {
            condition: is_positive("rest"),
            then: vec![assign("low", integer("middle"))],
            otherwise: vec![assign(
                "high",
                arithmetic(integer("middle"), Sub, constant(1)),
            )],
        },
    ];
    let is_negative = compare_with(integer("value"), Comparison::Lt, 0);
    let mut body = only_if(
        is_negative,
        vec![Statement::Return(Value::Int(Int::Small(-1)))],
    );
    body.extend([
        variable("low", constant(0)),
        variable("high", integer("value")),
        Statement::While {
            condition: compare(integer("low"), Comparison::Lt, integer("high")),
            body: bisecting,
        },
        Statement::Return(integer("low")),
    ]);
    Routine {
        name: ROOT.into(),
        parameters: vec![local("degree"), local("value")],
        returns: Type::Int,
        body,
    }
}

/// Returns a value of normal play, in the convention of the game.
fn giving(recurrence: &Recurrence, value: Value) -> Statement {
    Statement::Return(match value {
        value if !recurrence.is_misere() => value,
        Value::Int(value) if value.is_zero() => constant(1),
        value => choose(
            compare_with(value.clone(), Comparison::Le, 1),
            arithmetic(constant(1), Sub, value.clone()),
            value,
        ),
    })
}

fn local(name: &str) -> Local {
    Local {
        name: name.into(),
        kind: Type::Int,
    }
}

fn fixed(name: &str, value: Value) -> Statement {
    Statement::Let {
        local: local(name),
        value,
        mutable: false,
    }
}

fn assign(name: &str, value: Value) -> Statement {
    Statement::Assign {
        name: name.into(),
        value,
    }
}

fn call(function: Builtin, args: [Value; 2]) -> Value {
    Value::Call {
        function,
        args: args.into(),
    }
}

fn plus_one(value: Value) -> Value {
    arithmetic(value, Add, constant(1))
}

fn is_zero(value: Value) -> Value {
    compare_with(value, Comparison::Eq, 0)
}
