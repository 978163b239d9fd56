//! A rule's lists. Most become loops, and only those that are indexed or searched become values.

use super::bounds::Bounds;
use super::calls::MAX_SIEVED;
use super::scope::{
    Bounded, Lowering, any, compare, integer, only_if, safe_name, untranslatable, variable,
};
use crate::arith::Int;
use crate::error::Result;
use crate::program::tree::{Builtin, Comparison, Constant, Local, Statement, Type, Value, reads};
use crate::rule::{Binary, Expr, Function, View};

/// A longer list of plain numbers gets a name.
const MAX_INLINE_ITEMS: usize = 8;

/// Membership in a list up to this long is written as comparisons.
const MAX_COMPARED_ITEMS: usize = 4;

/// Makes the statements for one item of a list.
pub(super) type Body<'b, 'l> =
    &'b mut dyn FnMut(&mut Lowering<'l>, Bounded) -> Result<Vec<Statement>>;

/// The statements that go through a list, with what is known of it.
pub(super) struct Walk {
    pub(super) statements: Vec<Statement>,
    /// The most items that it can have.
    pub(super) length: Int,
}

impl<'l> Lowering<'l> {
    /// Goes through the items of `list` in order. A loop's variable is called `name`, or something like it.
    pub(super) fn each(&mut self, list: &Expr, name: &str, body: Body<'_, 'l>) -> Result<Walk> {
        match list.view() {
            View::List([]) => Ok(Walk {
                statements: Vec::new(),
                length: Int::ZERO,
            }),
            View::List([only]) => {
                let item = self.number(only)?;
                Ok(Walk {
                    statements: body(self, item)?,
                    length: Int::ONE,
                })
            }
            View::List(items) => self.each_of_value(list, items.len().into(), name, body),
            View::Call {
                function: Function::Range,
                args: [start, stop, step],
            } => {
                let step = step
                    .as_small()
                    .filter(|step| *step != 0)
                    .ok_or_else(|| untranslatable("a range whose step varies"))?;
                let start = self.number(start)?;
                let stop = self.number(stop)?;
                self.each_of_range(start, stop, step, name, body)
            }
            View::Call {
                function: Function::Squares,
                args,
            } => {
                let root = self.call(Function::Isqrt, args)?;
                let stop = self.operation(root, Binary::Add, Bounded::constant(1))?;
                self.each_of_range(Bounded::constant(1), stop, 1, name, &mut |this, root| {
                    let square = this.operation(root.clone(), Binary::Mul, root)?;
                    body(this, square)
                })
            }
            View::Call {
                function: Function::Primes,
                args: [last],
            } => {
                let primes = self
                    .call(Function::Primes, std::slice::from_ref(last))?
                    .bounds;
                let last = self.number(last)?.value;
                let sieve_to = primes.high.to_u64().unwrap_or(MAX_SIEVED);
                let statements =
                    self.looping(name, primes, body, |name, body| Statement::ForPrimes {
                        name,
                        last,
                        sieve_to,
                        body,
                    })?;
                Ok(Walk {
                    statements,
                    length: sieve_to.into(),
                })
            }
            View::Call { function, args } => {
                let size = self
                    .number(
                        &args[if function == Function::Digits {
                            0
                        } else {
                            args.len() - 1
                        }],
                    )?
                    .bounds
                    .size();
                let is_short = matches!(
                    function,
                    Function::Digits
                        | Function::Powers
                        | Function::PrimeFactors
                        | Function::Fibonacci
                );
                let length = if is_short {
                    Int::from(2 * size.bits() + 1)
                } else {
                    &size + 1
                };
                self.each_of_value(list, length, name, body)
            }
            View::Each {
                variable,
                source,
                body: inner,
            } => {
                let mut inner_length = Int::ZERO;
                let outer = self.each(source, safe_name(&variable.name), &mut |this, item| {
                    let walk =
                        this.binding(variable.slot, item, |this| this.each(inner, name, body))?;
                    inner_length = walk.length.max(inner_length.clone());
                    Ok(walk.statements)
                })?;
                Ok(Walk {
                    statements: outer.statements,
                    length: &outer.length * &inner_length,
                })
            }
            View::When {
                condition,
                body: inner,
            } => {
                let condition = self.truth(condition)?;
                let walk = self.each(inner, name, body)?;
                Ok(Walk {
                    statements: only_if(condition, walk.statements),
                    ..walk
                })
            }
            View::If {
                condition,
                then,
                otherwise,
            } => {
                let condition = self.truth(condition)?;
                let then = self.each(then, name, body)?;
                let otherwise = self.each(otherwise, name, body)?;
                let choice = Statement::If {
                    condition,
                    then: then.statements,
                    otherwise: otherwise.statements,
                };
                Ok(Walk {
                    statements: vec![choice],
                    length: then.length.max(otherwise.length),
                })
            }
            View::Concat { first, second } => {
                let first = self.each(first, name, body)?;
                let second = self.each(second, name, body)?;
                Ok(Walk {
                    statements: [first.statements, second.statements].concat(),
                    length: &first.length + &second.length,
                })
            }
            View::Repeat { list, count } => {
                let count = self.number(count)?;
                let mut length = Int::ZERO;
                let rounds =
                    self.each_of_range(Bounded::constant(0), count, 1, "i", &mut |this, _| {
                        let walk = this.each(list, name, body)?;
                        length = walk.length;
                        Ok(walk.statements)
                    })?;
                Ok(Walk {
                    statements: rounds.statements,
                    length: &rounds.length * &length,
                })
            }
            View::Slice { .. } => Err(untranslatable("a slice")),
            View::Sorted(_) | View::Distinct(_) => Err(untranslatable("a sorted list or a set")),
            View::Int(_)
            | View::Var(_)
            | View::Neg(_)
            | View::Not(_)
            | View::Binary { .. }
            | View::And(_)
            | View::Or(_)
            | View::In { .. }
            | View::Fold { .. }
            | View::Index { .. }
            | View::Automaton(_)
            | View::SameItems { .. } => Err(untranslatable("a number in the place of a list")),
        }
    }

    fn each_of_range(
        &mut self,
        start: Bounded,
        stop: Bounded,
        step: i64,
        name: &str,
        body: Body<'_, 'l>,
    ) -> Result<Walk> {
        let items = if step > 0 {
            Bounds::new(start.bounds.low.clone(), &stop.bounds.high - 1)
        } else {
            Bounds::new(&stop.bounds.low + 1, start.bounds.high.clone())
        };
        // The variable takes one step past its last value.
        self.make_room(
            &stop
                .bounds
                .by_corners(&Bounds::exactly(&step.into()), |stop, step| stop + step),
        )?;
        let length = &(&items.high - &items.low) + 1;
        let statements = self.looping(name, items, body, |name, body| Statement::ForRange {
            name,
            start: start.value,
            stop: stop.value,
            step,
            body,
        })?;
        Ok(Walk { statements, length })
    }

    fn each_of_value(
        &mut self,
        list: &Expr,
        length: Int,
        name: &str,
        body: Body<'_, 'l>,
    ) -> Result<Walk> {
        let Bounded {
            value: list,
            bounds,
        } = self.list(list)?;
        let statements = self.looping(name, bounds, body, |name, body| Statement::ForEach {
            name,
            list,
            body,
        })?;
        Ok(Walk { statements, length })
    }

    fn looping(
        &mut self,
        name: &str,
        items: Bounds,
        body: Body<'_, 'l>,
        statement: impl FnOnce(Option<String>, Vec<Statement>) -> Statement,
    ) -> Result<Vec<Statement>> {
        self.naming(name, |this, name| {
            let item = this.bounded(integer(name), items)?;
            let body = body(this, item)?;
            if body.is_empty() {
                return Ok(Vec::new());
            }
            Ok(vec![statement(
                reads(&body, name).then(|| name.to_owned()),
                body,
            )])
        })
    }

    /// The list as a value, with the bounds of its items.
    fn list(&mut self, list: &Expr) -> Result<Bounded> {
        let mut bounds: Option<Bounds> = None;
        let mut include = |item: &Bounded| {
            bounds = Some(
                bounds
                    .as_ref()
                    .map_or(item.bounds.clone(), |known| known.or(&item.bounds)),
            )
        };
        let value = if let View::List(items @ [_, ..]) = list.view() {
            let items: Vec<Bounded> = items
                .iter()
                .map(|item| self.number(item))
                .collect::<Result<_>>()?;
            items.iter().for_each(include);
            self.written_out(items.into_iter().map(|item| item.value).collect())
        } else if let View::Call { function, args } = list.view()
            && !matches!(function, Function::Range | Function::Squares)
        {
            return self.call(function, args);
        } else {
            let in_scope = self.names_in_scope();
            let mut body = vec![variable("items", Value::List(Vec::new()))];
            let walk = self.each(list, "x", &mut |_, item| {
                include(&item);
                Ok(vec![Statement::Push {
                    list: "items".into(),
                    item: item.value,
                }])
            })?;
            if walk.statements.is_empty() {
                return Err(untranslatable("a list that is always empty"));
            }
            body.extend(walk.statements);
            body.push(Statement::Return(Value::Local(Local {
                name: "items".into(),
                kind: Type::List,
            })));
            self.part("list", Type::List, body, &in_scope)
        };
        Ok(Bounded {
            value,
            bounds: bounds.unwrap_or(Bounds::new(0, 0)),
        })
    }

    pub(super) fn written_out(&mut self, items: Vec<Value>) -> Value {
        let as_int = |item: &Value| {
            if let Value::Int(item) = item {
                Some(item.clone())
            } else {
                None
            }
        };
        let numbers: Option<Vec<Int>> = items.iter().map(as_int).collect();
        let Some(numbers) = numbers.filter(|numbers| numbers.len() > MAX_INLINE_ITEMS) else {
            return Value::List(items);
        };
        if let Some(known) = self.constants.iter().find(|known| known.items == numbers) {
            return Value::Constant(known.name.clone());
        }
        let name = match self.constants.len() {
            0 => "listed".to_owned(),
            count => format!("listed{}", count + 1),
        };
        self.constants.push(Constant {
            name: name.clone(),
            items: numbers,
        });
        Value::Constant(name)
    }

    pub(super) fn item(&mut self, list: &Expr, index: &Expr) -> Result<Bounded> {
        let list = self.list(list)?;
        let Bounded {
            value: mut index,
            bounds,
        } = self.number(index)?;
        if !bounds.is_natural() {
            // A negative index counts from the end.
            index = Value::Call {
                function: Builtin::FloorMod,
                args: vec![index, Value::Length(list.value.clone().into())],
            };
        }
        Ok(Bounded {
            value: Value::Item {
                list: list.value.into(),
                index: index.into(),
            },
            bounds: list.bounds,
        })
    }

    pub(super) fn membership(&mut self, item: &Expr, list: &Expr) -> Result<Value> {
        let x = || item.clone();
        let at_most = |last: &Expr| x().binary(Binary::Le, last.clone());
        let test = |function| Expr::call(function, [x()]);
        let is_positive = x().binary(Binary::Ge, 1);
        let divides = |whole: &Expr| (whole.clone() % x()).binary(Binary::Eq, 0);
        let conditions = match list.view() {
            View::List(items) if items.len() <= MAX_COMPARED_ITEMS => {
                let x = self.number(item)?.value;
                let is_equal = |other: &Expr| {
                    Ok(compare(
                        x.clone(),
                        Comparison::Eq,
                        self.number(other)?.value,
                    ))
                };
                return Ok(any(items
                    .iter()
                    .map(is_equal)
                    .collect::<Result<Vec<_>>>()?));
            }
            View::Call {
                function: Function::Range,
                args: [start, stop, step],
            } if let Some(step) = step.as_small().filter(|step| *step > 0) => {
                let mut conditions = vec![
                    x().binary(Binary::Ge, start.clone()),
                    x().binary(Binary::Lt, stop.clone()),
                ];
                if step > 1 {
                    conditions.push(((x() - start.clone()) % step).binary(Binary::Eq, 0));
                }
                conditions
            }
            View::Call {
                function: Function::Divisors,
                args: [whole],
            } => vec![is_positive, divides(whole)],
            View::Call {
                function: Function::Primes,
                args: [last],
            } => vec![at_most(last), test(Function::IsPrime)],
            View::Call {
                function: Function::Squares,
                args: [last],
            } => vec![is_positive, at_most(last), test(Function::IsSquare)],
            // Any other list is simply written out and searched.
            _ => {
                return Ok(Value::Contains {
                    list: self.list(list)?.value.into(),
                    item: self.number(item)?.value.into(),
                });
            }
        };
        self.truth(&Expr::all(conditions))
    }
}
