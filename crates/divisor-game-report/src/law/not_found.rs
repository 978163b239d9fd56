//! What the table shows when no formula was found.

use std::ops::RangeInclusive;

use divisor_game::{Game, Quantity, Recurrence, Summary, tuples};
use serde::Serialize;

use super::checked::Checked;
use super::recurrence::{self, RecurrenceJson};
use crate::document::Document;
use crate::json::is_false;
use crate::session::{Control, Session};
use crate::summary::{Counts, CountsJson, Tally, losses, name_of_input};

/// A table may have millions of values, and whoever wants them all asks for its summary.
const MAX_VALUES_LISTED: usize = 1000;

#[derive(Clone, Debug)]
pub(super) struct NoLaw {
    pub(super) checked: Vec<RangeInclusive<u64>>,
    pub(super) tuple_summary: Option<tuples::Summary>,
    pub(super) summary: Summary,
    pub(super) stopped_early: bool,
    pub(super) recurrence: Option<Box<Recurrence>>,
}

/// The fields of a law are here too, as null.
#[derive(Serialize)]
pub(super) struct NoLawJson<'s> {
    formula: (),
    basis: (),
    checked_to: Checked<'s>,
    proof: (),
    summary: SummaryJson<'s>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recurrence: Option<RecurrenceJson<'s>>,
    #[serde(skip_serializing_if = "is_false")]
    stopped_early: bool,
}

#[derive(Serialize)]
struct SummaryJson<'s> {
    #[serde(flatten)]
    counts: CountsJson<'s>,
    distinct_values: usize,
    largest_value: Option<u64>,
}

impl NoLaw {
    pub(super) fn text(&self, quantity: Quantity, session: &Session) -> Document {
        let mut document = Document::introducing(&session.game);
        let checked = Checked::new(&session.game, &self.checked);
        let noun = checked.noun();
        if let Some(proved) = &self.recurrence {
            document.paragraph(format!(
                "No formula was found in the {noun}s up to {checked}."
            ));
            recurrence::write(proved, &mut document);
            return document;
        }
        document.paragraph(format!("No law was found in the {noun}s up to {checked}."));
        if self.stopped_early {
            document.paragraph("The search stopped early because it ran out of time or memory, so a longer search may still find one.");
        }
        document.gap();
        document.paragraph(losses(self.counts(), &session.game));
        if let Some(largest) = self.largest_grundy_value(quantity) {
            document.paragraph(format!(
                "The largest Grundy value is {}, and it first appears at {} = {}.",
                largest.value,
                name_of_input(&session.game),
                largest.first
            ));
        }
        let plot = session.name_of(Control::Plot);
        // A larger table is of no use to a search that has already run into a limit.
        if self.stopped_early {
            document.paragraph(format!("You can look for a pattern yourself with {plot}."));
        } else {
            let last_heap = session.name_of(Control::LastHeap);
            document.paragraph(format!(
                "You can search further with {last_heap}, or look for a pattern yourself with {plot}."
            ));
        }
        document
    }

    pub(super) fn json<'s>(&'s self, game: &'s Game, quantity: Quantity) -> NoLawJson<'s> {
        let largest = self.largest_grundy_value(quantity);
        NoLawJson {
            formula: (),
            basis: (),
            checked_to: Checked::new(game, &self.checked),
            proof: (),
            summary: SummaryJson {
                counts: CountsJson::new(self.counts(), quantity, MAX_VALUES_LISTED),
                distinct_values: self.counts().tallies().count(),
                largest_value: largest.map(|largest| largest.value),
            },
            recurrence: self.recurrence.as_deref().map(RecurrenceJson::new),
            stopped_early: self.stopped_early,
        }
    }

    fn counts(&self) -> &dyn Counts {
        match &self.tuple_summary {
            Some(summary) => summary,
            None => &self.summary,
        }
    }

    fn largest_grundy_value(&self, quantity: Quantity) -> Option<Tally> {
        if quantity == Quantity::Grundy {
            self.counts().tallies().last()
        } else {
            None
        }
    }
}
