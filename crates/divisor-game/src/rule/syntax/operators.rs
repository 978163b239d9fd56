//! What each operator means for the types of its operands.

use super::builder::{Builder, constant, require_list, require_number};
use super::lists::in_any_order;
use super::tree::Comparison;
use crate::error::{Error, Result};
use crate::rule::expr::{Binary, Expr, Op, Span};

/// A longer sum becomes a balanced tree, so that its length is no limit.
const MAX_PLAIN_SUM: usize = 16;

impl Builder {
    /// Applies operators of one level from left to right.
    pub(super) fn chain(&mut self, first: Expr, mut rest: Vec<(Binary, Expr)>) -> Result<Expr> {
        if rest.len() <= MAX_PLAIN_SUM || !matches!(rest[0].0, Binary::Add | Binary::Sub) {
            return rest
                .into_iter()
                .try_fold(first, |left, (op, right)| self.between(op, left, right));
        }
        let mut second_half = rest.split_off(rest.len() / 2);
        let (sign, head) = second_half.remove(0);
        for (op, _) in &mut second_half {
            *op = if *op == sign {
                Binary::Add
            } else {
                Binary::Sub
            };
        }
        let left = self.chain(first, rest)?;
        let right = self.chain(head, second_half)?;
        self.between(sign, left, right)
    }

    fn between(&mut self, op: Binary, left: Expr, right: Expr) -> Result<Expr> {
        let span = left.span.start..right.span.end;
        self.binary(op, left, right, &span)
    }

    pub(super) fn binary(
        &mut self,
        op: Binary,
        left: Expr,
        right: Expr,
        span: &Span,
    ) -> Result<Expr> {
        if left.is_list() && right.is_list() {
            return self.of_lists(op, left, right, span);
        }
        if op == Binary::Mul && left.is_list() {
            return self.node(Op::Repeat, vec![left, right], span);
        }
        if op == Binary::Mul && right.is_list() {
            return self.node(Op::Repeat, vec![right, left], span);
        }
        let operands = vec![require_number(left)?, require_number(right)?];
        self.node(Op::Binary(op), operands, span)
    }

    fn of_lists(&mut self, op: Binary, left: Expr, right: Expr, span: &Span) -> Result<Expr> {
        match op {
            Binary::Add => self.node(Op::Concat, vec![left, right], span),
            Binary::Eq => self.node(Op::SameItems, vec![left, right], span),
            Binary::Ne => {
                let same = self.node(Op::SameItems, vec![left, right], span)?;
                self.node(Op::Not, vec![same], span)
            }
            Binary::BitOr => {
                let both = self.node(
                    Op::Concat,
                    vec![in_any_order(left), in_any_order(right)],
                    span,
                )?;
                self.ordered(Op::Distinct, both, span)
            }
            Binary::BitAnd => self.subset(left, Comparison::In, &right, span),
            Binary::Sub => self.subset(left, Comparison::NotIn, &right, span),
            Binary::Lt | Binary::Le | Binary::Gt | Binary::Ge => {
                let error = Error::input("lists and sets can only be compared with `==` and `!=`");
                Err(error
                    .with_hint("to test whether a is a subset of b, write all(x in b for x in a)")
                    .at(span))
            }
            Binary::Mul
            | Binary::FloorDiv
            | Binary::ExactDiv
            | Binary::Mod
            | Binary::Pow
            | Binary::Shl
            | Binary::Shr => require_number(left),
        }
    }

    /// The set of those items of `list` that are in `other`, or that are not.
    fn subset(&mut self, list: Expr, test: Comparison, other: &Expr, span: &Span) -> Result<Expr> {
        let variable = self.fresh_variable(span)?;
        let other = self.inside_loop(other)?;
        let condition = self.comparison(test, variable.expr(), other, span)?;
        let set = self.ordered(Op::Distinct, list, span)?;
        self.filtered(set, variable, vec![condition], span)
    }

    pub(super) fn comparison(
        &mut self,
        comparison: Comparison,
        left: Expr,
        right: Expr,
        span: &Span,
    ) -> Result<Expr> {
        match comparison {
            Comparison::Binary(op) => self.binary(op, left, right, span),
            Comparison::In => {
                let operands = vec![require_number(left)?, in_any_order(require_list(right)?)];
                self.node(Op::In, operands, span)
            }
            Comparison::NotIn => {
                let is_in = self.comparison(Comparison::In, left, right, span)?;
                self.node(Op::Not, vec![is_in], span)
            }
        }
    }

    /// As in Python, `~x` is `-x - 1`.
    pub(super) fn inverted(&mut self, operand: Expr, span: &Span) -> Result<Expr> {
        let negative = self.node(Op::Neg, vec![operand], span)?;
        self.binary(Binary::Sub, negative, constant(1, span), span)
    }
}
