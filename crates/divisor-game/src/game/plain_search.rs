//! Grundy values under a header, straight from the definition. Every engine is tested against this.

use std::collections::HashMap;

use super::Game;
use super::options::Options;
use super::value::Quantity;
use crate::arith::Int;
use crate::rule::{Evaluator, Point};
use crate::work::{Budget, Meter};

/// The rule must not fail, and play must be short. A misère game must not split.
pub(crate) struct PlainSearch {
    game: Game,
    known: HashMap<Point, u32>,
}

impl PlainSearch {
    pub(crate) fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            known: HashMap::new(),
        }
    }

    pub(crate) fn grundy(&mut self, numbers: &[u64]) -> u32 {
        self.value(&numbers.iter().copied().map(Int::from).collect())
    }

    fn value(&mut self, point: &Point) -> u32 {
        if let Some(value) = self.known.get(point) {
            return *value;
        }
        let mut meter = Meter::new(&Budget::default());
        let mut evaluator = Evaluator::without_sieve(&mut meter);
        let mut moves = Vec::new();
        let listed = self.game.rule.moves(point, &mut evaluator, &mut |_, left| {
            moves.push(left);
            Ok(true)
        });
        listed.expect("the rule does not fail");
        let convention = self.game.convention();
        let mut options = Options::new(Quantity::Grundy, convention);
        for left in moves {
            if left.is_empty() {
                options.add(convention.end_value().0);
            } else {
                options.add(left.nim_sum(|part| self.value(part)));
            }
        }
        let value = options.value().expect("the value is small");
        self.known.insert(point.clone(), value);
        value
    }
}
