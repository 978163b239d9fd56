//! From text to a checked tree, and back.
//!
//! The `lexer` and the `parser` make a `tree` of what is written. `resolve` walks that tree, and has
//! the `builder` make each checked node. Python's many spellings end there: `operators`, `calls` and
//! `lists` rewrite them to the few nodes that later stages know.

mod automaton;
mod builder;
mod calls;
mod lexer;
mod limits;
mod lists;
mod names;
mod notes;
mod operators;
mod parameters;
mod parser;
mod positions;
mod print;
mod resolve;
mod slice;
mod tokens;
mod tree;

use std::sync::Arc;

pub(super) use lexer::mentions;
pub(crate) use parameters::Parameters;
use resolve::Resolver;
pub(super) use slice::sliced;
use tree::Name;

use super::clause::Clause;
use super::expr::Expr;
use super::header::{Header, MAX_NAMES};
use super::note::Note;
use crate::error::{Error, Result};

pub(super) struct CheckedRule {
    pub(super) header: Header,
    pub(super) clauses: Vec<Clause>,
}

/// The position that an input stands for.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub(crate) text: Arc<str>,
    /// This names the numbers of the input.
    pub(crate) header: Header,
    /// Each number of the position, in terms of the input.
    pub(crate) numbers: Vec<Expr>,
}

pub(super) fn rule(
    text: &Arc<str>,
    parameters: &Parameters,
    notes: &mut Vec<Note>,
) -> Result<CheckedRule> {
    let written = parser::rule(text)?;
    let header = header(&written.names)?;
    parameters.require_apart_from(&header)?;
    let mut resolver = Resolver::new(text, &header, parameters.values(), notes);
    let mut clauses = Vec::new();
    for clause in &written.body {
        if header.is_written {
            clauses.extend(resolver.clauses_under_header(clause)?);
        } else {
            clauses.push(resolver.clause(clause)?);
        }
    }
    Ok(CheckedRule { header, clauses })
}

pub(super) fn formula(
    text: &Arc<str>,
    header: &Header,
    parameters: &Parameters,
    notes: &mut Vec<Note>,
) -> Result<Expr> {
    Resolver::new(text, header, parameters.values(), notes).number(&parser::expression(text)?)
}

/// A start that gives each number that `position` names.
pub(super) fn start(text: &Arc<str>, position: &Header, parameters: &Parameters) -> Result<Start> {
    let written = parser::mapping(text)?;
    if written.names.is_empty() {
        let error = Error::input("a start must first name the numbers of the input");
        let error = error.with_hint("write it as in `n -> (n, n - 1)`");
        return Err(error.at(&written.body.span));
    }
    let header = header(&written.names)?;
    parameters.require_apart_from(&header)?;
    let mut notes = Vec::new();
    let mut resolver = Resolver::new(text, &header, parameters.values(), &mut notes);
    let numbers = resolver.start_numbers(&written.body, position)?;
    Ok(Start {
        text: text.clone(),
        header,
        numbers,
    })
}

fn header(written: &[Name]) -> Result<Header> {
    if written.is_empty() {
        return Ok(Header::unwritten());
    }
    if let Some(extra) = written.get(MAX_NAMES) {
        let message = format!("a header may have at most {MAX_NAMES} names");
        return Err(Error::input(message).at(&extra.span));
    }
    let mut names: Vec<Arc<str>> = Vec::new();
    for name in written {
        if names.iter().any(|earlier| **earlier == *name.text) {
            let message = format!("the header names `{}` twice", name.text);
            return Err(Error::input(message).at(&name.span));
        }
        names.push(name.text.into());
    }
    Ok(Header {
        names,
        is_written: true,
    })
}

#[cfg(test)]
mod tests;
