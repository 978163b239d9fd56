//! What all the parts of one induction share, whether it is about one heap or about positions.

use super::features::Features;
use super::moves::Mover;
use super::samples::Samples;
use crate::check::{Claim, Exception, FactsUsed, Theorem, Witness};
use crate::game::Game;
use crate::rule::{Binary, Clause, Expr};

pub(super) struct Proving<'p> {
    pub(super) game: &'p Game,
    /// Its formula is in the numbers of the position.
    pub(super) law: Claim,
    pub(super) exceptions: &'p [Exception],
    pub(super) witnesses: &'p [Witness],
    pub(super) facts: &'p FactsUsed,
    pub(super) features: Features,
    /// What holds of the positions that the step of the induction is about.
    pub(super) scope: Vec<Expr>,
    /// What follows from that and goes without saying, such as that n is positive.
    pub(super) background: Vec<Expr>,
    pub(super) samples: Samples,
}

impl<'p> Proving<'p> {
    pub(super) fn of_heaps(theorem: &'p Theorem) -> Self {
        let is_at_least = |least: usize| Expr::n().binary(Binary::Ge, Expr::int(least));
        Self {
            game: theorem.game(),
            law: theorem.claim().clone(),
            exceptions: theorem.exceptions(),
            witnesses: theorem.certificate().witnesses(),
            facts: theorem.facts(),
            features: Features::of(theorem.claim(), theorem.game()),
            scope: vec![is_at_least(theorem.certificate().base())],
            background: vec![is_at_least(1)],
            samples: Samples::of_heaps(theorem),
        }
    }

    pub(super) fn quoted(&self, clause: &Clause) -> String {
        quoted(clause, self.game)
    }

    /// What a move of the clause leaves.
    pub(super) fn left_by(&self, clause: &Clause) -> String {
        if !self.game.has_header() {
            return clause.result.to_string();
        }
        match Mover::new(clause, self.game) {
            Some(mover) if !mover.heaps.is_empty() => mover.left_in_words(),
            _ => format!("what `{}` does", self.quoted(clause)),
        }
    }
}

/// A clause as the reader knows it. Under a header its tree has lost the tuples, so the rule's text is taken.
pub(super) fn quoted(clause: &Clause, game: &Game) -> String {
    match game.rule().get(clause.span.clone()) {
        Some(written) if game.has_header() => written.trim().to_owned(),
        _ => clause.to_string(),
    }
}
