//! The spellings that are valid, but often written with something else in mind.

use std::sync::Arc;

use super::lexer::mentions;
use super::names::Callee;
use super::tree::{Comparison, Form, Node, WrittenClause};
use crate::rule::expr::{Binary, Expr, Op, Span};
use crate::rule::header::Header;
use crate::rule::linear::Linear;
use crate::rule::note::Note;

/// A longer text is not repeated in a note.
const MAX_QUOTED: usize = 200;

/// A clause that is nothing but a list reads in Python as a list of moves. Here it is one move.
pub(super) fn lone_list(text: &Arc<str>, clause: &WrittenClause, result: &Expr) -> Option<Note> {
    if !clause.steps.is_empty() || !result.is_list() || shares_out_the_heap(result) {
        return None;
    }
    let meant = as_clauses(text, &clause.result)?.join("; ");
    let is_written_out = matches!(
        clause.result.unbracketed().form,
        Form::List(_) | Form::Tuple(_) | Form::Comprehension(_) | Form::Set(_)
    );
    let remedy = if is_written_out {
        "drop the outer brackets"
    } else {
        "loop over it, without outer brackets"
    };
    let mut hint = format!("to make each item a move of its own, {remedy}");
    if meant.len() <= MAX_QUOTED {
        hint += &format!(": `{meant}`");
    }
    let message = "this list is one move, which leaves all of its heaps at once";
    Some(Note::new(message, hint).at(text, &clause.span))
}

/// Under the header `a, b`, the list `[a - 1, b]` is two positions, though it looks like one.
pub(super) fn square_tuple(text: &Arc<str>, header: &Header, result: &Node) -> Option<Note> {
    let Form::List(items) = &result.unbracketed().form else {
        return None;
    };
    let is_tuple = |item: &Node| matches!(item.unbracketed().form, Form::Tuple(_));
    if items.len() != header.arity() || items.iter().any(is_tuple) {
        return None;
    }
    let mut later_items = items.iter().zip(&header.names).skip(1);
    if !later_items.any(|(item, name)| mentions(&text[item.span.clone()], name)) {
        return None;
    }
    let message = format!(
        "square brackets list several positions, so each item here replaces only {}",
        header.names[0]
    );
    Some(Note::new(message, "for one position, use round brackets").at(text, &result.span))
}

/// Whether the heaps vary with n and add up to n less a constant, as in `[n // 2, n - n // 2]`.
fn shares_out_the_heap(result: &Expr) -> bool {
    if result.op != Op::List || result.args.iter().any(Expr::is_constant) {
        return false;
    }
    let total = result.args.iter().try_fold(Linear::default(), |sum, heap| {
        sum.plus(&Linear::of(heap), 1)
    });
    total.is_some_and(|mut total| {
        total.terms.retain(|(_, factor)| *factor != 0);
        total.constant <= 0 && total.terms == [(Expr::n(), 1)]
    })
}

/// Clauses that have a move for each item of a list. A list that only a split would be written as,
/// such as `[a] * k`, has none.
fn as_clauses(text: &str, list: &Node) -> Option<Vec<String>> {
    let as_loop = || vec![format!("x for x in {}", on_one_line(text, &list.span))];
    match &list.form {
        Form::Bracketed(inner) | Form::Set(inner) => as_clauses(text, inner),
        Form::List(items) | Form::Tuple(items) => Some(
            items
                .iter()
                .map(|item| on_one_line(text, &item.span))
                .collect(),
        ),
        Form::Comprehension(clause) => Some(vec![on_one_line(text, &clause.span)]),
        Form::Call {
            callee: Callee::List | Callee::Set | Callee::Sorted | Callee::Reversed,
            args,
            ..
        } => as_clauses(text, &args[0]),
        Form::Arithmetic(first, rest) if rest.iter().all(|(op, _)| *op == Binary::Add) => {
            let mut clauses = as_clauses(text, first)?;
            for (_, operand) in rest {
                clauses.extend(as_clauses(text, operand)?);
            }
            Some(clauses)
        }
        Form::Arithmetic(_, rest) if rest[0].0 == Binary::Mul => None,
        Form::Arithmetic(..) | Form::Call { .. } | Form::Suffixed(..) | Form::Name(_) => {
            Some(as_loop())
        }
        Form::Choice(..)
        | Form::Int(_)
        | Form::Prefixed(..)
        | Form::Comparisons(..)
        | Form::Connected(..) => None,
    }
}

/// In `n & 1 == 0`, Python applies `&` first, and C++ applies `==` first.
pub(super) fn bitwise_comparison(
    text: &Arc<str>,
    left: &Node,
    comparison: Comparison,
    right: &Node,
) -> Option<Note> {
    let is_bitwise = |operand: &Node| matches!(&operand.form, Form::Arithmetic(_, rest) if matches!(rest[0].0, Binary::BitAnd | Binary::BitOr));
    if !matches!(comparison, Comparison::Binary(_)) || !(is_bitwise(left) || is_bitwise(right)) {
        return None;
    }
    let bracketed = |operand: &Node| {
        let written = on_one_line(text, &operand.span);
        if is_bitwise(operand) {
            format!("({written})")
        } else {
            written
        }
    };
    let span = left.span.start..right.span.end;
    let mut hint = String::from("add brackets to make it mean the same in both languages");
    if span.len() <= MAX_QUOTED {
        let symbol = on_one_line(text, &(left.span.end..right.span.start));
        hint += &format!(": `{} {symbol} {}`", bracketed(left), bracketed(right));
    }
    let message =
        "here `&` and `|` apply before the comparison, as in Python; C++ would compare first";
    Some(Note::new(message, hint).at(text, &span))
}

/// A piece of the text, without its comments and line breaks.
fn on_one_line(text: &str, span: &Span) -> String {
    let lines = text[span.clone()].split(['\n', '\r']);
    let code = lines.filter_map(|line| line.split(['#', '\\']).next());
    code.flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ")
}
