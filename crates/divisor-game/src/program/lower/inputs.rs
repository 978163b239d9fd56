//! From an input to its verdict, by way of the start, and the reading of one case.

use super::scope::{Extent, Lowering, arithmetic, compare_with, constant, integer, variable};
use super::solver::{Lowered, Verdict, WINS};
use crate::arith::Int;
use crate::error::Result;
use crate::game::{Count, Game, Item};
use crate::program::tree::{
    Comparison, Local, Operator, Reading, Routine, Search, Statement, Type, Value, reads,
};
use crate::rule::Expr;
use crate::work::Meter;

/// What a program is asked about.
pub(in crate::program) struct Inputs<'i> {
    pub(in crate::program) extents: &'i [Extent],
    /// The solver's arguments, in terms of the input.
    pub(in crate::program) start: &'i [Expr],
    /// For each number of the input, whether a sum gives a list of them.
    pub(in crate::program) is_listed: &'i [bool],
    /// The places among the solver's arguments of those for which its cache holds.
    pub(in crate::program) parameters: &'i [usize],
}

/// The position that an input stands for, in terms of the input.
pub(in crate::program) fn start_of(game: &Game) -> Vec<Expr> {
    match &game.inputs.start {
        Some(start) => start.numbers.clone(),
        None => game.rule.header.variables(),
    }
}

/// How large the numbers of a position can be before the first move.
pub(in crate::program) fn starting_extents(
    game: &Game,
    inputs: &[Extent],
    meter: &mut Meter,
) -> Result<Vec<Extent>> {
    let mut lowering = Lowering::new(inputs, meter)?;
    let named = game.names().into_iter().zip(start_of(game));
    named
        .map(|(name, number)| {
            let bounds = lowering.number(&number)?.bounds;
            Ok(Extent::new(name, bounds.from(0).high))
        })
        .collect()
}

impl Lowered {
    /// Puts a verdict on inputs in the place of the one on positions.
    pub(in crate::program) fn on_inputs(
        mut self,
        inputs: &Inputs,
        verdict: Verdict,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut lowering = Lowering::new(inputs.extents, meter)?;
        lowering.width = lowering.width.max(self.width);
        lowering.constants = self.constants;
        lowering.parts = self.parts;
        let numbers = lowering.parameters();
        let position = inputs
            .start
            .iter()
            .map(|number| Ok(lowering.number(number)?.value));
        let position: Vec<Value> = position.collect::<Result<_>>()?;
        let mut statements = Vec::new();
        if !inputs.parameters.is_empty() {
            let parameters = inputs.parameters.iter().map(|at| position[*at].clone());
            let parameters = Value::List(parameters.collect());
            statements.push(Statement::Run(call(Search::PARAMETERS, vec![parameters])));
        }
        let is_plain = statements.is_empty()
            && position
                .iter()
                .cloned()
                .eq(numbers.iter().cloned().map(Value::Local));
        let returns = self.solver.returns;
        let solved = Value::Solved { position, returns };
        self.verdict = if verdict != Verdict::OneHeap {
            Some(lowering.sum_of_inputs(inputs, verdict, statements, solved))
        } else if is_plain && returns == Type::Bool {
            None
        } else {
            statements.push(Statement::Return(match returns {
                Type::Bool => solved,
                _ => compare_with(solved, Comparison::Ne, 0),
            }));
            Some(verdict_routine(numbers, statements))
        };
        if self.verdict.is_some() && returns == Type::Bool {
            self.solver.name = "is_winning".into();
        }
        Ok(Self {
            width: lowering.width,
            constants: lowering.constants,
            parts: lowering.parts,
            ..self
        })
    }

    /// The routine that reads a case of these items, and gives the verdict on it. Without items, a case is all
    /// the numbers that are left, in groups of the input's size.
    pub(in crate::program) fn case_reader(&self, items: Option<&[Item]>) -> Routine {
        let arguments = &self.verdict.as_ref().unwrap_or(&self.solver).parameters;
        let lists = arguments.iter().filter(|local| local.kind == Type::List);
        let mut body: Vec<Statement> = lists
            .map(|list| variable(&list.name, Value::List(Vec::new())))
            .collect();
        match items {
            Some(items) => body.extend(read_items(items, arguments)),
            None => {
                let size = constant(arguments.len() as u64);
                let groups = match arguments.len() {
                    1 => call(Reading::LEFT, Vec::new()),
                    _ => arithmetic(call(Reading::LEFT, Vec::new()), Operator::Div, size),
                };
                body.push(repeated(groups, arguments.iter().map(read_into).collect()));
            }
        }
        let args = arguments.iter().cloned().map(Value::Local).collect();
        let returns = Type::Bool;
        body.push(Statement::Return(match &self.verdict {
            Some(verdict) => Value::Part {
                name: verdict.name.clone(),
                args,
                returns,
            },
            None => Value::Solved {
                position: args,
                returns,
            },
        }));
        Routine {
            name: "wins_next_case".into(),
            parameters: Vec::new(),
            returns,
            body,
        }
    }
}

impl Lowering<'_> {
    /// The verdict on a sum, which takes a list for each number that differs between its inputs.
    fn sum_of_inputs(
        &mut self,
        inputs: &Inputs,
        verdict: Verdict,
        before_each: Vec<Statement>,
        solved: Value,
    ) -> Routine {
        let index = self.declare("i");
        let mut each = [before_each, verdict.add(solved)].concat();
        let mut parameters = self.parameters();
        let mut length = constant(1);
        for (number, is_listed) in parameters.iter_mut().zip(inputs.is_listed).rev() {
            if !is_listed {
                continue;
            }
            let list = Local {
                name: format!("all_{}", number.name),
                kind: Type::List,
            };
            let local = std::mem::replace(number, list);
            length = Value::Length(Value::Local(number.clone()).into());
            if reads(&each, &local.name) {
                let value = Value::Item {
                    list: Value::Local(number.clone()).into(),
                    index: integer(&index).into(),
                };
                let mutable = false;
                each.insert(
                    0,
                    Statement::Let {
                        local,
                        value,
                        mutable,
                    },
                );
            }
        }
        let each_input = Statement::ForRange {
            name: reads(&each, &index).then_some(index),
            start: constant(0),
            stop: length,
            step: 1,
            body: each,
        };
        verdict_routine(parameters, verdict.around(each_input))
    }
}

fn verdict_routine(parameters: Vec<Local>, body: Vec<Statement>) -> Routine {
    Routine {
        name: WINS.into(),
        parameters,
        returns: Type::Bool,
        body,
    }
}

fn read_items(items: &[Item], arguments: &[Local]) -> Vec<Statement> {
    let mut statements = Vec::new();
    // For each item so far, the number that it has read, if that is needed.
    let mut read: Vec<Value> = Vec::new();
    let mut counts = 0;
    for (index, item) in items.iter().enumerate() {
        let is_count = items.iter().any(|it| it.count == Some(Count::Read(index)));
        let mut number = Value::Int(Int::ZERO);
        let mut fields = Vec::new();
        for field in &item.fields {
            let target = match field.input {
                Some(place) => arguments[place].clone(),
                None if is_count => {
                    counts += 1;
                    let name = match counts {
                        1 => "count".into(),
                        _ => format!("count{counts}"),
                    };
                    let kind = Type::Int;
                    Local { name, kind }
                }
                None => {
                    fields.push(Statement::Run(call(Reading::NEXT, Vec::new())));
                    continue;
                }
            };
            fields.push(read_into(&target));
            number = Value::Local(target);
        }
        match item.count {
            None => statements.extend(fields),
            Some(Count::Fixed(count)) => statements.push(repeated(constant(count), fields)),
            Some(Count::Read(at)) => statements.push(repeated(read[at].clone(), fields)),
        }
        read.push(number);
    }
    statements
}

fn read_into(target: &Local) -> Statement {
    let next = call(Reading::NEXT, Vec::new());
    match target.kind {
        Type::List => Statement::Push {
            list: target.name.clone(),
            item: next,
        },
        _ => Statement::Let {
            local: target.clone(),
            value: next,
            mutable: false,
        },
    }
}

fn repeated(times: Value, body: Vec<Statement>) -> Statement {
    Statement::ForRange {
        name: None,
        start: constant(0),
        stop: times,
        step: 1,
        body,
    }
}

/// A call of a function that the printers supply.
fn call(name: &str, args: Vec<Value>) -> Value {
    Value::Part {
        name: name.into(),
        args,
        returns: Type::Int,
    }
}
