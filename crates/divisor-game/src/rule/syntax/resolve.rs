//! Walks what is written, gives each name its meaning, and checks that numbers and lists stand where
//! they belong.

use std::sync::Arc;

use super::builder::{
    Builder, as_condition, constant, require_list, require_number, within_limits,
};
use super::limits::{MAX_DEPTH, MAX_NOTES};
use super::lists::{Filter, in_any_order};
use super::names::Callee;
use super::notes;
use super::tree::{
    Branch, Comparison, Connective, Form, Name, Node, Prefix, Slice, Suffix, WrittenClause,
    WrittenStep,
};
use crate::error::{Error, Result, Topic};
use crate::rule::clause::{Clause, Step};
use crate::rule::expr::{Expr, HEAP_SLOT, Op, Span, Variable};
use crate::rule::header::Header;
use crate::rule::note::Note;
use crate::rule::spelling::nearest;

/// A longer conjunction stays one condition.
const MAX_SPLIT_CONJUNCTION: usize = 16;

/// A named constant.
#[derive(Clone, Debug)]
pub(super) struct Parameter {
    pub(super) name: String,
    pub(super) value: Expr,
}

pub(super) struct Resolver<'r> {
    pub(super) text: &'r Arc<str>,
    pub(super) header: &'r Header,
    parameters: &'r [Parameter],
    notes: &'r mut Vec<Note>,
    pub(super) builder: Builder,
}

/// Whether the order and the repeats of a loop's items count. In a clause they do not, since its
/// moves are a set.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Matters,
    Free,
}

impl<'r> Resolver<'r> {
    pub(super) fn new(
        text: &'r Arc<str>,
        header: &'r Header,
        parameters: &'r [Parameter],
        notes: &'r mut Vec<Note>,
    ) -> Self {
        Self {
            text,
            header,
            parameters,
            notes,
            builder: Builder::new(header),
        }
    }

    /// A number or list that may not use the heap.
    pub(super) fn constant(mut self, node: &Node) -> Result<Expr> {
        self.builder.scope[HEAP_SLOT] = "".into();
        self.any(node)
    }

    pub(super) fn clause(&mut self, clause: &WrittenClause) -> Result<Clause> {
        let outer_scope = self.builder.scope.len();
        let steps = self.clause_steps(clause)?;
        let result = self.result(&clause.result)?;
        self.builder.scope.truncate(outer_scope);
        self.note(notes::lone_list(self.text, clause, &result));
        Clause::checked(steps, result, &clause.span)
    }

    pub(super) fn clause_steps(&mut self, clause: &WrittenClause) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        for step in self.steps(&clause.steps, Order::Free)? {
            match step {
                Step::For(..) => steps.push(step),
                Step::If(condition) => split_conjunction(condition, &mut steps),
            }
        }
        Ok(steps)
    }

    pub(super) fn note(&mut self, note: Option<Note>) {
        if let Some(note) = note
            && self.notes.len() < MAX_NOTES
        {
            self.notes.push(note);
        }
    }

    /// The variables of the loops stay in scope afterwards.
    pub(super) fn steps(&mut self, written: &[WrittenStep], order: Order) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        for step in written {
            match step {
                WrittenStep::If(condition) => steps.push(Step::If(self.condition(condition)?)),
                WrittenStep::For(name, source) => {
                    self.require_free(name)?;
                    let source = require_list(self.any(source)?)?;
                    let variable = self.builder.next_variable(name.text, &source.span)?;
                    self.builder.scope.push(variable.name.clone());
                    push_loop(variable, source, order, &mut steps);
                }
            }
        }
        Ok(steps)
    }

    fn require_free(&self, name: &Name) -> Result<()> {
        if self.header.names.iter().all(|taken| **taken != *name.text) {
            return Ok(());
        }
        let which = if self.header.is_written { "a" } else { "the" };
        let message = format!(
            "`{}` is {which} number in play, so it cannot be a loop variable",
            name.text
        );
        Err(Error::input(message)
            .with_hint("choose another name")
            .at(&name.span))
    }

    fn result(&mut self, node: &Node) -> Result<Expr> {
        if let Form::Choice(branches, last) = &node.unbracketed().form {
            let mut choice = self.choice_of_results(branches, last)?;
            choice.span = node.span.clone();
            return Ok(choice);
        }
        Ok(self.any(node)?.into_number_if_single())
    }

    /// Unlike other choices, this one may have a number in one branch and a list in another.
    fn choice_of_results(&mut self, branches: &[Branch], last: &Node) -> Result<Expr> {
        let mut otherwise = self.result(last)?;
        for branch in branches.iter().rev() {
            let span = branch.value.span.start..last.span.end;
            let mut then = self.result(&branch.value)?;
            if then.is_list() || otherwise.is_list() {
                then = as_list(then, &span);
                otherwise = as_list(otherwise, &span);
            }
            let condition = self.condition(&branch.condition)?;
            otherwise = within_limits(Expr::new(Op::If, vec![condition, then, otherwise], span))?;
        }
        Ok(otherwise)
    }

    pub(super) fn number(&mut self, node: &Node) -> Result<Expr> {
        require_number(self.any(node)?)
    }

    /// Only the truth of a condition counts, so lists may stand in it, also under `and` and `or`.
    pub(super) fn condition(&mut self, node: &Node) -> Result<Expr> {
        if let Form::Connected(connective, operands) = &node.unbracketed().form {
            let operands = self.each(operands, Self::condition)?;
            return self
                .builder
                .node(connective_op(*connective), operands, &node.span);
        }
        Ok(as_condition(self.any(node)?))
    }

    fn each(
        &mut self,
        nodes: &[Node],
        resolve: fn(&mut Self, &Node) -> Result<Expr>,
    ) -> Result<Vec<Expr>> {
        nodes.iter().map(|node| resolve(self, node)).collect()
    }

    fn optional_number(&mut self, node: Option<&Node>) -> Result<Option<Expr>> {
        node.map(|node| self.number(node)).transpose()
    }

    /// A number or a list, which has the span of all that is written for it.
    pub(super) fn any(&mut self, node: &Node) -> Result<Expr> {
        let span = &node.span;
        let mut expr = match &node.form {
            Form::Int(value) => Ok(constant(value.clone(), span)),
            Form::Name(name) => self.name(name, span),
            Form::Bracketed(inner) => self.any(inner),
            Form::Prefixed(prefix, operand) => self.prefixed(*prefix, operand, span),
            Form::Arithmetic(first, rest) => {
                let first = self.any(first)?;
                let rest = rest
                    .iter()
                    .map(|(op, operand)| Ok((*op, self.any(operand)?)))
                    .collect::<Result<_>>()?;
                self.builder.chain(first, rest)
            }
            Form::Comparisons(first, rest) => self.comparisons(first, rest, span),
            Form::Connected(connective, operands) => {
                let operands = self.each(operands, Self::number)?;
                self.builder
                    .node(connective_op(*connective), operands, span)
            }
            Form::Choice(branches, last) => self.choice(branches, last),
            Form::Suffixed(base, suffixes) => {
                let base = self.any(base)?;
                suffixes.iter().try_fold(base, |base, (suffix, span)| {
                    self.suffixed(base, suffix, span)
                })
            }
            Form::Call {
                callee,
                args,
                keyword,
            } => {
                let args = self.each(args, Self::any)?;
                let keyword = self.optional_number(keyword.as_deref())?;
                self.builder.call(*callee, args, keyword, span)
            }
            Form::List(items) | Form::Tuple(items) => {
                let items = self.each(items, Self::number)?;
                self.builder.node(Op::List, items, span)
            }
            Form::Comprehension(clause) => self.comprehension(clause, span),
            Form::Set(list) => {
                let list = self.any(list)?;
                self.builder.ordered(Op::Distinct, list, span)
            }
        }?;
        expr.span = span.clone();
        Ok(expr)
    }

    fn prefixed(&mut self, prefix: Prefix, operand: &Node, span: &Span) -> Result<Expr> {
        match prefix {
            Prefix::Plus => self.any(operand),
            Prefix::Minus => {
                let operand = self.number(operand)?;
                self.builder.node(Op::Neg, vec![operand], span)
            }
            Prefix::Invert => {
                let operand = self.number(operand)?;
                self.builder.inverted(operand, span)
            }
            Prefix::Not => {
                let operand = self.condition(operand)?;
                self.builder.node(Op::Not, vec![operand], span)
            }
        }
    }

    /// As in Python, `a < b < c` is `a < b and b < c`.
    fn comparisons(
        &mut self,
        first: &Node,
        rest: &[(Comparison, Node)],
        span: &Span,
    ) -> Result<Expr> {
        let mut links = Vec::new();
        let mut written_left = first;
        let mut left = self.any(first)?;
        for (index, (comparison, written_right)) in rest.iter().enumerate() {
            self.note(notes::bitwise_comparison(
                self.text,
                written_left,
                *comparison,
                written_right,
            ));
            let right = self.any(written_right)?;
            let link_span = left.span.start..right.span.end;
            if index + 1 == rest.len() {
                links.push(
                    self.builder
                        .comparison(*comparison, left, right, &link_span)?,
                );
                break;
            }
            let next_left = self.builder.copy(&right)?;
            links.push(
                self.builder
                    .comparison(*comparison, left, right, &link_span)?,
            );
            left = next_left;
            written_left = written_right;
        }
        if links.len() == 1 {
            return Ok(links.swap_remove(0));
        }
        self.builder.node(Op::And, links, span)
    }

    fn choice(&mut self, branches: &[Branch], last: &Node) -> Result<Expr> {
        let mut resolved = Vec::new();
        for branch in branches {
            resolved.push((self.condition(&branch.condition)?, self.any(&branch.value)?));
        }
        let mut otherwise = self.any(last)?;
        for (condition, then) in resolved.into_iter().rev() {
            let span = then.span.start..last.span.end;
            let same_type = if then.is_list() {
                require_list
            } else {
                require_number
            };
            otherwise =
                self.builder
                    .node(Op::If, vec![condition, then, same_type(otherwise)?], &span)?;
        }
        Ok(otherwise)
    }

    fn suffixed(&mut self, base: Expr, suffix: &Suffix, span: &Span) -> Result<Expr> {
        match suffix {
            Suffix::Index(index) => {
                let operands = vec![require_list(base)?, self.number(index)?];
                self.builder.node(Op::Index, operands, span)
            }
            Suffix::Slice(slice) => {
                let list = require_list(base)?;
                let slice = Slice {
                    start: self.optional_number(slice.start.as_ref())?,
                    stop: self.optional_number(slice.stop.as_ref())?,
                    step: self.optional_number(slice.step.as_ref())?,
                };
                self.builder.slice(list, slice, span)
            }
            Suffix::Method(method, args) => {
                let args = self.each(args, Self::number)?;
                self.builder.method(*method, base, &args, span)
            }
        }
    }

    fn comprehension(&mut self, clause: &WrittenClause, span: &Span) -> Result<Expr> {
        let outer_scope = self.builder.scope.len();
        let steps = self.steps(&clause.steps, Order::Matters)?;
        let item = self.number(&clause.result)?;
        self.builder.scope.truncate(outer_scope);
        self.builder.comprehension(item, steps, span)
    }

    fn name(&mut self, name: &str, span: &Span) -> Result<Expr> {
        if let Some(slot) = self
            .builder
            .scope
            .iter()
            .rposition(|known| **known == *name)
        {
            return Ok(Variable::new(slot, name).expr());
        }
        match self
            .parameters
            .iter()
            .rfind(|parameter| parameter.name == name)
        {
            Some(parameter) => self.builder.parameter(&parameter.value, span),
            None => Err(self.undefined(name).at(span)),
        }
    }

    fn undefined(&self, name: &str) -> Error {
        let error = Error::input(format!("`{name}` is not defined"));
        let variables = self.builder.scope.iter().map(|name| &**name);
        let parameters = self.parameters.iter().map(|parameter| &*parameter.name);
        let is_in_parameter = self.builder.scope[HEAP_SLOT].is_empty();
        if name == "n" && is_in_parameter {
            error.with_hint("a parameter is a constant, so it cannot depend on n")
        } else if Callee::find(name).is_some() {
            error.with_hint(format!("call it with its arguments, as in {name}(n)"))
        } else if let Some(similar) = nearest(name, variables.chain(parameters)) {
            error.with_hint(format!("did you mean `{similar}`?"))
        } else {
            let hint = format!(
                "give it a value as a parameter, name it in a header such as `{}, {name} ->`, or loop over it with `for {name} in ...`",
                self.header.listed()
            );
            error
                .with_hint(hint)
                .about(Topic::UndefinedName(name.into()))
        }
    }
}

impl Clause {
    pub(super) fn checked(steps: Vec<Step>, result: Expr, span: &Span) -> Result<Self> {
        if steps.len() > MAX_DEPTH as usize {
            return Err(Error::limit("this clause has too many conditions").at(span));
        }
        Ok(Self {
            steps,
            result,
            span: span.clone(),
        })
    }
}

fn connective_op(connective: Connective) -> Op {
    match connective {
        Connective::And => Op::And,
        Connective::Or => Op::Or,
    }
}

fn as_list(result: Expr, span: &Span) -> Expr {
    if result.is_list() {
        result
    } else {
        Expr::new(Op::List, vec![result], span.clone())
    }
}

/// A loop over a filtered list becomes a loop and its conditions, so that later stages meet one spelling.
fn push_loop(variable: Variable, mut source: Expr, order: Order, steps: &mut Vec<Step>) {
    if order == Order::Free {
        source = in_any_order(source);
    }
    match Filter::under_loop(&source, &variable) {
        Some(filter) => {
            push_loop(variable, filter.source, order, steps);
            steps.extend(filter.conditions.into_iter().map(Step::If));
        }
        None => steps.push(Step::For(variable, source)),
    }
}

/// `if a and b` becomes `if a if b`, for the same reason.
pub(super) fn split_conjunction(condition: Expr, steps: &mut Vec<Step>) {
    if condition.op == Op::And && condition.args.len() <= MAX_SPLIT_CONJUNCTION {
        for part in condition.args {
            split_conjunction(part, steps);
        }
    } else {
        steps.push(Step::If(condition));
    }
}
