//! What a chart is of, and what it is drawn on.

use std::ops::RangeInclusive;

use divisor_game::{Budget, BuiltIn, Game, Table, tuples};
use serde::Serialize;

use crate::document::{Document, Style};
use crate::measure::Measure;
use crate::ranges::{Axis, in_words, varying};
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

/// Each value of a chart's first number, with what is measured there.
pub(super) type Values = Box<dyn Iterator<Item = divisor_game::Result<(u64, u64)>>>;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Subject {
    /// The game's name in words, unless it was given as a rule.
    game: Option<String>,
    /// The rule on one line, or what an octal code means.
    rule: String,
    /// The start and the condition in words, if the game has either.
    #[serde(skip)]
    meant: Option<String>,
    #[serde(skip)]
    pub(super) axes: Vec<Axis>,
    /// These four are about the first number that varies, along which a chart of one number runs.
    #[serde(skip)]
    pub(super) name: String,
    #[serde(skip)]
    place: usize,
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
    pub(super) fn new(game: &Game, measure: Measure, axes: Vec<Axis>) -> Self {
        let built_in = BuiltIn::including_headers()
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
        let running = axes[varying(&axes).first().copied().unwrap_or(0)].clone();
        Self {
            game: name,
            rule,
            meant: inputs_meant(game),
            axes,
            name: running.name,
            place: running.place,
            first_heap: running.first,
            last_heap: running.last,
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

    pub(super) fn table(&self, game: &Game, budget: &Budget) -> divisor_game::Result<Values> {
        if game.is_on_one_heap() {
            let table = Table::new(game, self.measure.quantity(), self.heaps(), budget)?;
            return Ok(Box::new(table));
        }
        let place = self.place;
        let rows = self.inputs(game, budget)?;
        Ok(Box::new(rows.map(move |row| {
            row.map(|row| (row.input()[place], row.value()))
        })))
    }

    pub(super) fn inputs(
        &self,
        game: &Game,
        budget: &Budget,
    ) -> divisor_game::Result<tuples::Table> {
        let ranges: Vec<_> = self.axes.iter().map(Axis::range).collect();
        tuples::Table::new(game, self.measure.quantity(), &ranges, budget)
    }

    /// Whether the player to move loses a heap of this value.
    pub(super) fn is_lost(&self, value: u64) -> bool {
        match self.measure {
            Measure::Remoteness => value.is_multiple_of(2) != self.misere,
            Measure::Grundy | Measure::Outcome | Measure::Losing | Measure::Winning => value == 0,
        }
    }

    pub(super) fn shows_outcomes(&self) -> bool {
        matches!(
            self.measure,
            Measure::Outcome | Measure::Losing | Measure::Winning
        )
    }

    /// The heading of a picture of the measure's values.
    pub(super) fn values_heading(&self) -> Heading {
        let (position, it) = match self.axes[..] {
            [_] => (&*self.name, &*self.name),
            _ => ("a position", "it"),
        };
        match self.measure {
            Measure::Grundy => {
                let at_the_end = if self.misere { ", or 1 if there are no moves" } else { "" };
                self.heading(
                    "Grundy values",
                    &format!("The Grundy value of {position} is the smallest value that no move from {it} leads to{at_the_end}. The first player loses where it is 0."),
                )
            }
            Measure::Outcome => self.heading("Who wins", BEST_PLAY),
            Measure::Losing => self.heading("Where the first player loses", BEST_PLAY),
            Measure::Winning => self.heading("Where the first player wins", BEST_PLAY),
            Measure::Remoteness => self.heading(
                "Length of the game",
                &format!("The remoteness of {position} is the number of turns that the game lasts if the winner hurries and the loser delays."),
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
        let mut title = format!("{shown}, computed for {}", in_words(&self.axes, grouped));
        if let Some(game) = &self.game {
            title = format!("{game}: {title}");
        }
        if self.misere {
            title += " (misère)";
        }
        let mut notes = vec![self.rule.clone()];
        notes.extend(self.meant.clone());
        if self.misere {
            notes.push("In misère play, a player who cannot move wins.".into());
        }
        notes.push(explanation.into());
        Heading { title, notes }
    }
}

fn inputs_meant(game: &Game) -> Option<String> {
    let brief = |text| clipped(text, MAX_RULE_CHARS / 2);
    let start = game
        .start()
        .map(|start| format!("Start: {}.", brief(start)));
    let condition = game
        .condition()
        .map(|condition| format!("Only the inputs where {} are shown.", brief(condition)));
    let sentences: Vec<String> = start.into_iter().chain(condition).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
