//! The numbers of a rule, which laws so often reuse.

use std::collections::BTreeSet;

use crate::arith::Int;
use crate::game::Game;

impl Game {
    /// Every number that is written in the rule.
    pub(crate) fn constants(&self) -> BTreeSet<Int> {
        let mut constants = BTreeSet::new();
        for expr in self.rule.expressions() {
            expr.visit(&mut |node| constants.extend(node.as_int().cloned()));
        }
        constants
    }
}
