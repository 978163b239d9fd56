//! The names of a position's numbers.

use std::sync::Arc;

use super::expr::{Expr, Variable};

/// The most numbers that a position or an input may have.
pub(crate) const MAX_NAMES: usize = 8;

/// Each name has the slot of its place, and the variables of loops come after them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    pub(crate) names: Vec<Arc<str>>,
    /// A rule that has none written is played on the one number n.
    pub(crate) is_written: bool,
}

impl Header {
    pub(crate) fn unwritten() -> Self {
        Self {
            names: vec!["n".into()],
            is_written: false,
        }
    }

    /// How many numbers it names.
    #[inline]
    pub(crate) fn arity(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn variables(&self) -> Vec<Expr> {
        let slots = self.names.iter().enumerate();
        slots
            .map(|(slot, name)| Variable::new(slot, name).expr())
            .collect()
    }

    /// The names as a header writes them.
    pub(crate) fn listed(&self) -> String {
        self.names.join(", ")
    }
}
