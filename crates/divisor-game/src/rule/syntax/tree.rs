//! The tree of what is written, before names and types are known.
//!
//! A chain such as `a * b * c` is one node, so only nesting deepens this tree.

use super::names::{Callee, Method};
use crate::arith::Int;
use crate::rule::expr::{Binary, Span};

pub(super) const COMPARISONS: [(&str, Binary); 6] = [
    ("==", Binary::Eq),
    ("!=", Binary::Ne),
    ("<", Binary::Lt),
    ("<=", Binary::Le),
    (">", Binary::Gt),
    (">=", Binary::Ge),
];

/// The levels of the arithmetic operators, from loose to tight.
pub(super) const ARITHMETIC: [&[(&str, Binary)]; 5] = [
    &[("|", Binary::BitOr)],
    &[("&", Binary::BitAnd)],
    &[("<<", Binary::Shl), (">>", Binary::Shr)],
    &[("+", Binary::Add), ("-", Binary::Sub)],
    &[
        ("*", Binary::Mul),
        ("//", Binary::FloorDiv),
        ("/", Binary::ExactDiv),
        ("%", Binary::Mod),
    ],
];

pub(super) struct Node<'t> {
    pub(super) form: Form<'t>,
    pub(super) span: Span,
}

pub(super) enum Form<'t> {
    Int(Int),
    Name(&'t str),
    /// These are round brackets that only group.
    Bracketed(Box<Node<'t>>),
    Prefixed(Prefix, Box<Node<'t>>),
    /// The operators are of one level, and apply from left to right.
    Arithmetic(Box<Node<'t>>, Vec<(Binary, Node<'t>)>),
    Comparisons(Box<Node<'t>>, Vec<(Comparison, Node<'t>)>),
    Connected(Connective, Vec<Node<'t>>),
    /// The first branch whose condition holds gives the value, or else the last node does.
    Choice(Vec<Branch<'t>>, Box<Node<'t>>),
    Suffixed(Box<Node<'t>>, Vec<(Suffix<'t>, Span)>),
    Call {
        callee: Callee,
        args: Vec<Node<'t>>,
        /// This is the value of the one keyword argument that the callee allows.
        keyword: Option<Box<Node<'t>>>,
    },
    /// The items stand in square brackets, or in the braces of a set.
    List(Vec<Node<'t>>),
    /// The items stand in round brackets. This is a list too, but as a result under a header.
    Tuple(Vec<Node<'t>>),
    /// The span of the clause leaves the brackets out.
    Comprehension(Box<WrittenClause<'t>>),
    /// Braces stand around this list or comprehension.
    Set(Box<Node<'t>>),
}

#[derive(Clone, Copy)]
pub(super) enum Prefix {
    Plus,
    Minus,
    Invert,
    Not,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comparison {
    Binary(Binary),
    In,
    NotIn,
}

#[derive(Clone, Copy)]
pub(super) enum Connective {
    And,
    Or,
}

pub(super) struct Branch<'t> {
    pub(super) value: Node<'t>,
    pub(super) condition: Node<'t>,
}

pub(super) enum Suffix<'t> {
    Index(Node<'t>),
    Slice(Box<Slice<Node<'t>>>),
    Method(Method, Vec<Node<'t>>),
}

/// The parts of `[start:stop:step]` that are written.
pub(super) struct Slice<T> {
    pub(super) start: Option<T>,
    pub(super) stop: Option<T>,
    pub(super) step: Option<T>,
}

pub(super) struct WrittenClause<'t> {
    pub(super) result: Node<'t>,
    pub(super) steps: Vec<WrittenStep<'t>>,
    pub(super) span: Span,
}

/// A name where it is introduced.
pub(super) struct Name<'t> {
    pub(super) text: &'t str,
    pub(super) span: Span,
}

/// What follows a header, with the names of that. They are none if there is no header.
pub(super) struct Headed<'t, T> {
    pub(super) names: Vec<Name<'t>>,
    pub(super) body: T,
}

pub(super) enum WrittenStep<'t> {
    For(Name<'t>, Node<'t>),
    If(Node<'t>),
}

impl Node<'_> {
    /// The node inside any brackets that only group.
    pub(super) fn unbracketed(&self) -> &Self {
        if let Form::Bracketed(inner) = &self.form {
            inner.unbracketed()
        } else {
            self
        }
    }
}
