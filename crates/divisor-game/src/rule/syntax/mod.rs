//! From text to a checked tree, and back.
//!
//! The `lexer` and the `parser` make a `tree` of what is written. `resolve` walks that tree, and has
//! the `builder` make each checked node. Python's many spellings end there: `operators`, `calls` and
//! `lists` rewrite them to the few nodes that later stages know.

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
mod print;
mod resolve;
mod tokens;
mod tree;

use std::sync::Arc;

pub(super) use lexer::mentions;
pub(crate) use parameters::Parameters;
use resolve::Resolver;

use super::clause::Clause;
use super::expr::Expr;
use super::note::Note;
use crate::error::Result;

pub(super) fn rule(
    text: &Arc<str>,
    parameters: &Parameters,
    notes: &mut Vec<Note>,
) -> Result<Vec<Clause>> {
    let mut resolver = Resolver::new(text, parameters.values(), notes);
    parser::clauses(text)?
        .iter()
        .map(|clause| resolver.clause(clause))
        .collect()
}

pub(super) fn formula(
    text: &Arc<str>,
    parameters: &Parameters,
    notes: &mut Vec<Note>,
) -> Result<Expr> {
    Resolver::new(text, parameters.values(), notes).number(&parser::expression(text)?)
}

#[cfg(test)]
mod tests;
