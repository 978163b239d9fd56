//! From text to a checked tree, and back.

mod lexer;
mod parser;
mod print;
mod resolve;

pub(crate) use resolve::Parameters;

use super::{Clause, Expr};
use crate::error::{Error, Result};

const MAX_BYTES: usize = 1 << 20;

/// The deepest nesting that may be written.
const MAX_NESTING: usize = 100;

/// The deepest tree. Chains such as `a * b * c` deepen it without nesting, and evaluation recurses this far.
const MAX_DEPTH: u32 = 400;

/// Chained comparisons and parameters are copied into the tree, so its size needs a limit of its own.
const MAX_NODES: u32 = 1 << 21;

pub(super) fn rule(text: &str, parameters: &Parameters) -> Result<Vec<Clause>> {
    let mut resolver = resolve::Resolver::new(parameters);
    parser::clauses(text)?
        .into_iter()
        .map(|clause| resolver.clause(clause))
        .collect()
}

pub(super) fn formula(text: &str, parameters: &Parameters) -> Result<Expr> {
    resolve::Resolver::new(parameters).number(parser::expression(text)?)
}

fn within_limits(expr: Expr) -> Result<Expr> {
    if expr.depth() > MAX_DEPTH {
        return Err(
            Error::limit(format!("this chains more than {MAX_DEPTH} operations")).at(&expr.span),
        );
    }
    if expr.size() > MAX_NODES {
        return Err(too_large().at(&expr.span));
    }
    Ok(expr)
}

fn too_large() -> Error {
    Error::limit("this is too large once its parameters and chained comparisons are written out")
}

pub(crate) fn formula_notes(_text: &str) -> Vec<super::Note> {
    Vec::new()
}
