//! Resolves what a move leaves under a header, into the [list of numbers](crate::rule::positions) that
//! later stages know.

use super::builder::{require_list, within_limits};
use super::notes;
use super::resolve::{Order, Resolver, split_conjunction};
use super::tree::{Branch, Form, Node, WrittenClause};
use crate::error::{Error, Result};
use crate::rule::clause::{Clause, Step};
use crate::rule::expr::{Binary, Expr, Op, Span};
use crate::rule::header::Header;

impl Resolver<'_> {
    /// A result that chooses becomes a clause for each branch, so that most clauses leave a fixed
    /// number of positions.
    pub(super) fn clauses_under_header(&mut self, written: &WrittenClause) -> Result<Vec<Clause>> {
        let outer_scope = self.builder.scope.len();
        let mut steps = self.clause_steps(written)?;
        let mut rest = self.positions(&written.result)?;
        self.builder.scope.truncate(outer_scope);
        self.note(notes::square_tuple(self.text, self.header, &written.result));
        if written.steps.is_empty() && rest.named_positions(self.header.arity()).len() > 1 {
            self.note(notes::lone_list(self.text, written, &rest));
        }

        let mut clauses = Vec::new();
        let span = &written.span;
        while rest.op == Op::If {
            let otherwise = rest.args.swap_remove(2);
            let result = rest.args.swap_remove(1);
            let condition = rest.args.swap_remove(0);
            let mut own_steps = Vec::new();
            for step in &steps {
                self.builder.copy(step.expr())?;
                own_steps.push(step.clone());
            }
            split_conjunction(condition.clone(), &mut own_steps);
            clauses.push(Clause::checked(own_steps, result, span)?);
            steps.push(Step::If(condition.negated()));
            rest = otherwise;
        }
        clauses.push(Clause::checked(steps, rest, span)?);
        Ok(clauses)
    }

    /// One position, or a list of them.
    fn positions(&mut self, node: &Node) -> Result<Expr> {
        let span = &node.span;
        let form = &node.unbracketed().form;
        if let Form::Tuple(_) = form {
            let numbers = self.position(node)?;
            self.builder.node(Op::List, numbers, span)
        } else if let Form::List(items) = form {
            let mut numbers = Vec::new();
            for item in items {
                numbers.extend(self.position(item)?);
            }
            self.builder.node(Op::List, numbers, span)
        } else if let Form::Choice(branches, last) = form {
            self.choice_of_positions(branches, last)
        } else if let Form::Comprehension(clause) = form {
            let outer_scope = self.builder.scope.len();
            let steps = self.steps(&clause.steps, Order::Matters)?;
            let numbers = self.position(&clause.result)?;
            self.builder.scope.truncate(outer_scope);
            self.builder.comprehension_of(numbers, steps, span)
        } else if let Form::Arithmetic(first, rest) = form
            && has_tuple(node)
        {
            self.joined_or_repeated(first, rest, span)
        } else {
            let numbers = self.any(node)?;
            self.each_as_position(numbers, span)
        }
    }

    /// A number, or each number of a list, takes the place of the position's first.
    fn each_as_position(&mut self, numbers: Expr, span: &Span) -> Result<Expr> {
        if !numbers.is_list() {
            return self
                .builder
                .node(Op::List, self.padded(vec![numbers]), span);
        }
        let op = numbers.op.clone();
        let mut args = numbers.args.clone();
        if op == Op::List {
            let padded = args.into_iter().flat_map(|first| self.padded(vec![first]));
            args = padded.collect();
        } else if op == Op::Repeat {
            args[0] = self.each_as_position(args[0].clone(), span)?;
        } else if op == Op::Concat {
            for list in &mut args {
                *list = self.each_as_position(list.clone(), span)?;
            }
        } else {
            let variable = self.builder.fresh_variable(span)?;
            let position = self.padded(vec![variable.expr()]);
            let steps = vec![Step::For(variable, numbers)];
            return self.builder.comprehension_of(position, steps, span);
        }
        self.builder.node(op, args, span)
    }

    fn joined_or_repeated(
        &mut self,
        first: &Node,
        rest: &[(Binary, Node)],
        span: &Span,
    ) -> Result<Expr> {
        let is_sum = rest[0].0 == Binary::Add;
        let operand = |this: &mut Self, node: &Node| {
            if let Form::Tuple(_) = node.unbracketed().form {
                let error = Error::input("positions cannot be added or multiplied");
                Err(error
                    .with_hint("work on each number, as in (a - 1, b); or list positions, as in [(a, b)] * 2")
                    .at(&node.span))
            } else if has_tuple(node) {
                this.positions(node)
            } else if is_sum {
                let list = require_list(this.any(node)?)?;
                this.each_as_position(list, &node.span)
            } else {
                this.number(node)
            }
        };
        let mut whole = operand(self, first)?;
        for (op, node) in rest {
            if !matches!(op, Binary::Add | Binary::Mul) {
                let message =
                    "lists of positions can only be joined with `+` and repeated with `*`";
                return Err(Error::input(message).at(span));
            }
            let next = operand(self, node)?;
            whole = self.builder.binary(*op, whole, next, span)?;
        }
        Ok(whole)
    }

    fn choice_of_positions(&mut self, branches: &[Branch], last: &Node) -> Result<Expr> {
        let mut otherwise = self.positions(last)?;
        for branch in branches.iter().rev() {
            let span = branch.value.span.start..last.span.end;
            let then = self.positions(&branch.value)?;
            let condition = self.condition(&branch.condition)?;
            otherwise = within_limits(Expr::new(Op::If, vec![condition, then, otherwise], span))?;
        }
        Ok(otherwise)
    }

    /// All the numbers of one position that a move leaves.
    fn position(&mut self, node: &Node) -> Result<Vec<Expr>> {
        self.tuple(node, &|this, numbers, span| {
            if numbers.len() <= this.header.arity() {
                return Ok(this.padded(numbers));
            }
            let hint = "name each number in the header; several positions go in square brackets";
            Err(wrong_length(&numbers, this.header).with_hint(hint).at(span))
        })
    }

    /// The numbers of the position that an input stands for, which must all be given.
    pub(super) fn start_numbers(&mut self, node: &Node, position: &Header) -> Result<Vec<Expr>> {
        self.tuple(node, &|_, numbers, span| {
            if numbers.len() == position.arity() {
                return Ok(numbers);
            }
            Err(wrong_length(&numbers, position).at(span))
        })
    }

    /// The numbers of a tuple, or a bare number, once `complete` has seen to their count. A choice
    /// between tuples chooses each number.
    fn tuple(
        &mut self,
        node: &Node,
        complete: &impl Fn(&Self, Vec<Expr>, &Span) -> Result<Vec<Expr>>,
    ) -> Result<Vec<Expr>> {
        let form = &node.unbracketed().form;
        let Form::Choice(branches, last) = form else {
            let items = match form {
                Form::Tuple(items) => items.as_slice(),
                _ => std::slice::from_ref(node),
            };
            let numbers = items.iter().map(|item| self.number(item));
            let numbers = numbers.collect::<Result<_>>()?;
            return complete(self, numbers, &node.span);
        };
        let mut otherwise = self.tuple(last, complete)?;
        for branch in branches.iter().rev() {
            let condition = self.condition(&branch.condition)?;
            let then = self.tuple(&branch.value, complete)?;
            for (then, otherwise) in then.into_iter().zip(&mut otherwise) {
                let args = vec![self.builder.copy(&condition)?, then, otherwise.clone()];
                *otherwise = self.builder.node(Op::If, args, &node.span)?;
            }
        }
        Ok(otherwise)
    }

    /// The numbers that are not given stay as they are.
    fn padded(&self, mut numbers: Vec<Expr>) -> Vec<Expr> {
        let given = numbers.len();
        numbers.extend(self.header.variables().into_iter().skip(given));
        numbers
    }
}

fn wrong_length(numbers: &[Expr], header: &Header) -> Error {
    let count = match numbers.len() {
        1 => "one number".into(),
        count => format!("{count} numbers"),
    };
    Error::input(format!(
        "this position has {count}, but one of this game has {}: {}",
        header.arity(),
        header.listed()
    ))
}

/// Whether a tuple stands where a result could have a position.
fn has_tuple(node: &Node) -> bool {
    let form = &node.unbracketed().form;
    if let Form::List(items) = form {
        items.iter().any(has_tuple)
    } else if let Form::Comprehension(clause) = form {
        has_tuple(&clause.result)
    } else if let Form::Choice(branches, last) = form {
        has_tuple(last) || branches.iter().any(|branch| has_tuple(&branch.value))
    } else if let Form::Arithmetic(first, rest) = form {
        has_tuple(first) || rest.iter().any(|(_, operand)| has_tuple(operand))
    } else {
        matches!(form, Form::Tuple(_))
    }
}
