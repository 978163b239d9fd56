//! What a chart is of, and what it is drawn on.

use std::ops::RangeInclusive;

use divisor_game::{Budget, Game, Table};
use serde::Serialize;

use crate::document::Style;
use crate::measure::Measure;
use crate::words::{clipped, octal_meaning, rule_in_brief};

/// What a [`Chart`](crate::Chart) is drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Lines of characters.
    Terminal(Style),
    /// An SVG picture of under a megabyte.
    Svg,
    /// A graph for Graphviz, which only moves can be.
    Dot,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Subject {
    title: String,
    /// The rule stands under a title that is only a name.
    rule: Option<String>,
    pub(super) first_heap: u64,
    pub(super) last_heap: u64,
    pub(super) measure: Measure,
    pub(super) misere: bool,
}

impl Subject {
    pub(super) fn new(game: &Game, measure: Measure, heaps: RangeInclusive<u64>) -> Self {
        let mut title = match game.name() {
            Some(name) => name.into(),
            None => rule_in_brief(game, 80),
        };
        if game.is_misere() {
            title += " (misère)";
        }
        let rule = game.name().map(|_| {
            let rule = octal_meaning(game).unwrap_or_else(|| rule_in_brief(game, 110));
            clipped(&rule, 130)
        });
        Self {
            title,
            rule,
            first_heap: *heaps.start(),
            last_heap: *heaps.end(),
            measure,
            misere: game.is_misere(),
        }
    }

    pub(super) fn heaps(&self) -> RangeInclusive<u64> {
        self.first_heap..=self.last_heap
    }

    pub(super) fn heap_count(&self) -> u64 {
        (self.last_heap - self.first_heap).saturating_add(1)
    }

    pub(super) fn table(&self, game: &Game, budget: &Budget) -> divisor_game::Result<Table> {
        Table::new(game, self.measure.quantity(), self.heaps(), budget)
    }

    /// Whether the player to move loses a heap of this value.
    pub(super) fn is_lost(&self, value: u64) -> bool {
        match self.measure {
            Measure::Remoteness => value.is_multiple_of(2) != self.misere,
            Measure::Grundy | Measure::Outcome | Measure::Losing => value == 0,
        }
    }

    pub(super) fn shows_outcomes(&self) -> bool {
        matches!(self.measure, Measure::Outcome | Measure::Losing)
    }

    /// The title and the lines under it. The last line says `what` is shown, and ends in `remark`.
    pub(super) fn heading(&self, what: &str, remark: &str) -> Vec<String> {
        let mut lines = vec![self.title.clone()];
        lines.extend(self.rule.clone());
        lines.push(format!(
            "{what} of the heaps {} to {}, computed{remark}",
            self.first_heap, self.last_heap
        ));
        lines
    }
}
