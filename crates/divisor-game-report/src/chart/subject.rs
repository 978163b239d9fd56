//! What a chart is of, and what it is drawn on.

use std::ops::RangeInclusive;

use divisor_game::{Budget, BuiltIn, Game, Table};
use serde::Serialize;

use crate::document::{Document, Style};
use crate::measure::Measure;
use crate::words::{clipped, grouped, rule_in_brief};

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

/// No more of a rule than this fits on one line of a picture.
const MAX_RULE_CHARS: usize = 110;

/// A longer octal code would push the rest of the title off the page.
const MAX_CODE_CHARS: usize = 16;

const BEST_PLAY: &str = "Both players play their best.";

#[derive(Clone, Debug, Serialize)]
pub(super) struct Subject {
    /// The game's name in words, unless it was given as a rule.
    game: Option<String>,
    /// The rule on one line, or what an octal code means.
    rule: String,
    pub(super) first_heap: u64,
    pub(super) last_heap: u64,
    pub(super) measure: Measure,
    pub(super) misere: bool,
}

/// The words above a picture.
pub(super) struct Heading {
    /// The game, and what is shown of it.
    pub(super) title: String,
    /// The smaller lines: the rule, and then how to read the picture.
    pub(super) notes: Vec<String>,
}

impl Heading {
    /// The heading wrapped for a terminal. It ends in a line break.
    pub(super) fn text(&self, style: Style) -> String {
        let mut document = Document::saying(&self.title);
        for note in &self.notes {
            document.paragraph(note);
        }
        document.render(style)
    }
}

impl Subject {
    pub(super) fn new(game: &Game, measure: Measure, heaps: RangeInclusive<u64>) -> Self {
        let built_in = BuiltIn::all()
            .iter()
            .find(|built_in| game.name() == Some(&built_in.name));
        let mut name = built_in.map(|built_in| built_in.title.clone());
        let mut rule = format!("Rule: {}", rule_in_brief(game, MAX_RULE_CHARS));
        if built_in.is_none()
            && let Some(code) = game.name()
            && let Some(moves) = game.description()
        {
            name = Some(format!("Octal game {}", clipped(code, MAX_CODE_CHARS)));
            rule = clipped(moves, MAX_RULE_CHARS);
        }
        Self {
            game: name,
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

    /// The heading of a picture of the measure's values.
    pub(super) fn values_heading(&self) -> Heading {
        match self.measure {
            Measure::Grundy if self.misere => self.heading(
                "Grundy values",
                "The Grundy value of n is the smallest value that no move from n leads to, or 1 if there are no moves. The first player loses where it is 0.",
            ),
            Measure::Grundy => self.heading(
                "Grundy values",
                "The Grundy value of n is the smallest value that no move from n leads to. The first player loses where it is 0.",
            ),
            Measure::Outcome => self.heading("Who wins", BEST_PLAY),
            Measure::Losing => self.heading("Where the first player loses", BEST_PLAY),
            Measure::Remoteness => self.heading(
                "Length of the game",
                "The remoteness of n is the number of turns that the game lasts if the winner hurries and the loser delays.",
            ),
        }
    }

    /// The heading of a picture of the moves.
    pub(super) fn moves_heading(&self) -> Heading {
        self.heading(
            "Moves",
            "A winning move leaves a position from which the opponent loses.",
        )
    }

    fn heading(&self, shown: &str, explanation: &str) -> Heading {
        let first = grouped(self.first_heap);
        let last = grouped(self.last_heap);
        let mut title = format!("{shown}, computed for n = {first} to {last}");
        if let Some(game) = &self.game {
            title = format!("{game}: {title}");
        }
        if self.misere {
            title += " (misère)";
        }
        let mut notes = vec![self.rule.clone(), explanation.into()];
        if self.misere {
            notes.insert(1, "In misère play, a player who cannot move wins.".into());
        }
        Heading { title, notes }
    }
}
