//! Gives each name its meaning, checks that numbers and lists stand where they belong, fills in default arguments,
//! and folds constants.

use std::sync::Arc;

use super::{MAX_NODES, lexer, parser, too_large, within_limits};
use crate::arith::{Calculator, Number, Sieve};
use crate::error::{Error, ErrorKind, Result};
use crate::rule::expr::{Binary, Expr, Op, Span, Variable};
use crate::rule::{Clause, Evaluator, Function, Step, nearest};
use crate::work::{Meter, allowance};

/// Each variable has a bit in a 64-bit mask.
const MAX_VARIABLES: usize = 60;

/// Named constants that a rule may use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parameters(Vec<(String, Expr)>);

impl Parameters {
    /// A value may use the parameters before it. Of two with one name, the later counts.
    pub(crate) fn new<'a>(
        definitions: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let mut parameters = Self::default();
        for (name, value) in definitions {
            if name == "n" || !lexer::is_name(name) {
                return Err(Error::input(format!("`{name}` cannot name a parameter"))
                    .with_hint("use a name such as k"));
            }
            let located = |error: Error| {
                error
                    .prefixed(format_args!("parameter {name}"))
                    .in_text(&value.into())
            };
            let value = parameters.value(value).map_err(located)?;
            parameters.0.push((name.into(), value));
        }
        Ok(parameters)
    }

    fn value(&self, text: &str) -> Result<Expr> {
        let as_number = match text.parse::<Number>() {
            Ok(number) => return Ok(Expr::int(number.to_int())),
            Err(error) => error,
        };
        let looks_numeric = text
            .chars()
            .all(|c| c.is_ascii_digit() || c.is_whitespace() || ",.+eE".contains(c));
        let expr = match parser::expression(text) {
            Err(_)
                if as_number.kind() == ErrorKind::Limit
                    || (looks_numeric && as_number.hint().is_some()) =>
            {
                let list_hint = as_number.message().contains("not a number") && text.contains(',');
                return Err(if list_hint {
                    as_number.with_hint("a list is written [1, 3, 4]")
                } else {
                    as_number
                });
            }
            parsed => parsed?,
        };
        let mut resolver = Resolver::new(self);
        resolver.scope[0] = "".into();
        resolver.any(expr)
    }

    fn get(&self, name: &str) -> Option<&Expr> {
        self.0
            .iter()
            .rev()
            .find(|(known, _)| known == name)
            .map(|(_, value)| value)
    }
}

pub(super) struct Resolver<'p> {
    parameters: &'p Parameters,
    /// The name in each slot.
    scope: Vec<Arc<str>>,
    copied_nodes: u32,
    meter: Meter,
}

impl<'p> Resolver<'p> {
    pub(super) fn new(parameters: &'p Parameters) -> Self {
        Self {
            parameters,
            scope: vec!["n".into()],
            copied_nodes: 0,
            meter: Meter::with_allowance(allowance::FOLDING_ALL_CONSTANTS),
        }
    }

    pub(super) fn clause(&mut self, clause: Clause) -> Result<Clause> {
        let mut steps = Vec::new();
        for step in clause.steps {
            match step {
                Step::For(variable, source) => {
                    let source = self.list(source)?;
                    steps.push(Step::For(self.bind(&variable, &source.span)?, source));
                }
                Step::If(condition) => split_conjunction(self.condition(condition)?, &mut steps),
            }
            if steps.len() > super::MAX_DEPTH as usize {
                return Err(Error::limit("this clause has too many conditions").at(&clause.span));
            }
        }
        let result = self.result(clause.result)?;
        self.scope.truncate(1);
        Ok(Clause {
            steps,
            result,
            span: clause.span,
        })
    }

    /// A list that cannot hold two heaps becomes a number, so that such a rule is known never to split.
    fn result(&mut self, mut expr: Expr) -> Result<Expr> {
        if expr.op == Op::If {
            let (otherwise, then) = (expr.args.remove(2), expr.args.remove(1));
            let mut branches = vec![self.result(then)?, self.result(otherwise)?];
            if branches.iter().any(Expr::is_list) {
                let listed = |e: Expr| {
                    if e.is_list() {
                        e
                    } else {
                        Expr::new(Op::List, vec![e], expr.span.clone())
                    }
                };
                branches = branches.into_iter().map(listed).collect();
            }
            branches.insert(0, self.condition(expr.args.remove(0))?);
            return within_limits(Expr::new(Op::If, branches, expr.span));
        }
        let mut expr = self.any(expr)?;
        loop {
            expr = match expr.parts() {
                (Op::Repeat, [list, count]) if count.as_small() == Some(1) => list.clone(),
                (Op::List, [only]) => only.clone(),
                (Op::List, []) => Expr::new(Op::Int(0.into()), vec![], expr.span),
                _ => return Ok(expr),
            };
        }
    }

    fn bind(&mut self, variable: &Variable, span: &Span) -> Result<Variable> {
        if self.scope.len() > MAX_VARIABLES {
            return Err(too_many_loops().at(span));
        }
        self.scope.push(variable.name.clone());
        Ok(Variable {
            slot: self.scope.len() - 1,
            name: variable.name.clone(),
        })
    }

    pub(super) fn number(&mut self, expr: Expr) -> Result<Expr> {
        require_number(self.any(expr)?)
    }

    fn list(&mut self, expr: Expr) -> Result<Expr> {
        let expr = self.any(expr)?;
        if expr.is_list() {
            return Ok(expr);
        }
        let error = Error::input("this is a number, but a list belongs here").at(&expr.span);
        Err(error.with_hint("lists are written [1, 3, 4], range(1, n) or divisors(n)"))
    }

    /// As in Python, a list holds when it is not empty.
    fn condition(&mut self, expr: Expr) -> Result<Expr> {
        let expr = self.any(expr)?;
        let span = expr.span.clone();
        Ok(if expr.is_list() {
            Expr::new(Op::Call(Function::Len), vec![expr], span)
        } else {
            expr
        })
    }

    fn any(&mut self, expr: Expr) -> Result<Expr> {
        let Expr {
            mut op, args, span, ..
        } = expr;
        let mut resolved: Vec<Expr> = Vec::with_capacity(args.len());
        for (index, arg) in args.into_iter().enumerate() {
            resolved.push(match (&op, index) {
                (Op::Not | Op::If | Op::When, 0) => self.condition(arg),
                (Op::If, 2) if resolved[1].is_list() => self.list(arg),
                (Op::If, 1) | (Op::Binary(Binary::Add | Binary::Mul) | Op::When, _) => {
                    self.any(arg)
                }
                (Op::Call(function), 0) if function.takes_list() => self.any(arg),
                (Op::In, 1) | (Op::Index | Op::Each(_), 0) => self.list(arg),
                (Op::Each(variable), _) => {
                    op = Op::Each(self.bind(variable, &resolved[0].span)?);
                    let body = self.any(arg);
                    self.scope.pop();
                    body
                }
                _ => self.number(arg),
            }?);
        }
        match op {
            Op::Name(name) => self.name(&name, span),
            _ => Ok(self.folded(within_limits(typed(op, resolved, span)?)?)),
        }
    }

    fn name(&mut self, name: &str, span: Span) -> Result<Expr> {
        if let Some(slot) = self.scope.iter().rposition(|known| **known == *name) {
            return Ok(Expr::new(Op::Var(Variable::new(slot, name)), vec![], span));
        }
        if let Some(value) = self.parameters.get(name) {
            self.copied_nodes = self.copied_nodes.saturating_add(value.size());
            if self.copied_nodes > MAX_NODES {
                return Err(too_large().at(&span));
            }
            let mut loops = 0;
            value.visit(&mut |node| loops += usize::from(matches!(node.op, Op::Each(_))));
            if self.scope.len() + loops > MAX_VARIABLES {
                return Err(too_many_loops().at(&span));
            }
            return Ok(placed(value, self.scope.len() - 1, &span));
        }
        let known = self
            .scope
            .iter()
            .map(|name| &**name)
            .chain(self.parameters.0.iter().map(|(name, _)| &**name));
        let hint = match (
            Function::named(name),
            nearest(name, known.chain(Function::names())),
        ) {
            (Some(_), _) => format!("call it with its arguments, as in {name}(n)"),
            (_, Some(similar)) if name.len() > 1 || similar.len() == 1 => {
                format!("did you mean `{similar}`?")
            }
            _ => format!(
                "bind it with `for {name} in ...`, or give it as a parameter, as in --let {name}=3"
            ),
        };
        Err(Error::input(format!("`{name}` is not defined"))
            .with_hint(hint)
            .at(&span))
    }

    /// A constant that fails is left as it is: the failure counts only if evaluation reaches it.
    fn folded(&mut self, expr: Expr) -> Expr {
        let ready = |arg: &Expr| arg.is_list() || arg.as_int().is_some();
        if !expr.is_constant()
            || expr.is_list()
            || expr.args.is_empty()
            || !expr.args.iter().all(ready)
        {
            return expr;
        }
        let evaluate =
            |meter: &mut Meter| Evaluator::new(Calculator::new(Sieve::none(), meter)).number(&expr);
        match self.meter.within(allowance::FOLDING_ONE_CONSTANT, evaluate) {
            Ok(value) => Expr::new(Op::Int(value), vec![], expr.span),
            Err(_) => expr,
        }
    }
}

/// Picks the operator that the types of the arguments call for.
fn typed(op: Op, mut args: Vec<Expr>, span: Span) -> Result<Expr> {
    let constant = |value: i64| Expr::new(Op::Int(value.into()), vec![], span.clone());
    let lists: Vec<bool> = args.iter().take(2).map(Expr::is_list).collect();
    let op = match (op, lists.as_slice()) {
        (Op::Binary(Binary::Add), [true, true]) => Op::Concat,
        (Op::Binary(Binary::Mul), [true, false] | [false, true]) => {
            args.sort_by_key(|arg| !arg.is_list());
            Op::Repeat
        }
        (Op::Call(function), [true]) if function.takes_list() => Op::Call(function),
        (Op::Call(function), [_]) if function.takes_list() => {
            return Err(
                Error::input(format!("`{}` needs a list here", function.name())).at(&args[0].span),
            );
        }
        (op @ (Op::Binary(_) | Op::Call(_)), _) => {
            args = args
                .into_iter()
                .map(require_number)
                .collect::<Result<_>>()?;
            op
        }
        (op, _) => op,
    };
    match (&op, args.len()) {
        (Op::Call(Function::Range), 1) => args = vec![constant(0), args.remove(0), constant(1)],
        (Op::Call(Function::Range), 2) => args.push(constant(1)),
        (Op::Call(Function::Digits), 1) => args.push(constant(10)),
        (Op::Call(function), 2..) if function.takes_list() => {
            args = vec![Expr::new(Op::List, args, span.clone())]
        }
        (Op::Call(Function::Gcd | Function::Lcm), 3..) => {
            let first = args.remove(0);
            let pair = |a, b| within_limits(Expr::new(op.clone(), vec![a, b], span.clone()));
            return args.into_iter().try_fold(first, pair);
        }
        _ => {}
    }
    Ok(Expr::new(op, args, span))
}

fn too_many_loops() -> Error {
    Error::limit(format!("more than {MAX_VARIABLES} loops are nested here"))
}

fn require_number(expr: Expr) -> Result<Expr> {
    if expr.is_list() {
        Err(Error::input("this is a list, but a number belongs here").at(&expr.span))
    } else {
        Ok(expr)
    }
}

/// A parameter's value at the place of its name, with its own loop variables moved above those in scope there.
fn placed(value: &Expr, shift: usize, span: &Span) -> Expr {
    let moved = |variable: &Variable| Variable {
        slot: variable.slot + shift,
        name: variable.name.clone(),
    };
    let op = match &value.op {
        Op::Var(variable) => Op::Var(moved(variable)),
        Op::Each(variable) => Op::Each(moved(variable)),
        op => op.clone(),
    };
    Expr::new(
        op,
        value
            .args
            .iter()
            .map(|arg| placed(arg, shift, span))
            .collect(),
        span.clone(),
    )
}

/// `if a and b` becomes `if a if b`, so that later stages meet one spelling.
fn split_conjunction(condition: Expr, steps: &mut Vec<Step>) {
    const LONGEST: usize = 16;
    match condition.op {
        Op::And if condition.args.len() <= LONGEST => {
            condition
                .args
                .into_iter()
                .for_each(|part| split_conjunction(part, steps));
        }
        _ => steps.push(Step::If(condition)),
    }
}
