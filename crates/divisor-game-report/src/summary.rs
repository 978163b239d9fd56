//! What a table shows as a whole.

use std::ops::RangeInclusive;

use divisor_game::{Basis, Game, Quantity, Summary, ValueCount};
use serde::{Serialize, Serializer};

use crate::document::{Cell, Document};
use crate::json::AsText;
use crate::measure::Value;
use crate::words::{counted, grouped};

/// Each value's count and first heap, and the last losing heap.
#[derive(Clone, Debug)]
pub struct SummaryReport {
    /// The counts.
    pub summary: Summary,
    /// What was counted.
    pub quantity: Quantity,
    /// The heaps of the table.
    pub heaps: RangeInclusive<u64>,
}

impl SummaryReport {
    /// The summary for people.
    pub fn text(&self, game: &Game) -> Document {
        let row = |counted: &ValueCount| {
            vec![
                Cell::text(Value::new(self.quantity, counted.value)),
                Cell::text(counted.count),
                Cell::text(counted.first),
            ]
        };
        let rows = self.summary.values.iter().map(row).collect();
        let mut document = Document::introducing(game);
        let value = match self.quantity {
            Quantity::Grundy => "Grundy value",
            Quantity::Outcome => "First player wins",
            _ => "Remoteness",
        };
        document.table(&[value, "Count", "Smallest n"], rows);
        document.gap();
        document.paragraph(format!(
            "Computed for n = {} to {}.",
            self.heaps.start(),
            self.heaps.end()
        ));
        document.paragraph(losing_heaps(&self.summary));
        document
    }

    /// The lines of the summary as CSV, the header first.
    pub fn csv(&self) -> impl Iterator<Item = String> {
        let rows = self.summary.values.iter().map(|counted| {
            let value = Value::new(self.quantity, counted.value);
            format!("{value},{},{}", counted.count, counted.first)
        });
        std::iter::once("value,count,first".into()).chain(rows)
    }

    /// The summary as one JSON object.
    pub fn json(&self) -> impl Serialize {
        SummaryJson {
            counts: CountsJson::new(&self.summary, self.quantity, usize::MAX),
            from: *self.heaps.start(),
            to: *self.heaps.end(),
            basis: AsText(Basis::Computed),
        }
    }
}

/// A sentence on the share of losing heaps, and the last of them.
pub(crate) fn losing_heaps(summary: &Summary) -> String {
    let all: u64 = summary.values.iter().map(|value| value.count).sum();
    let Some(last) = summary.last_losing else {
        return "The first player wins from every number in this range.".into();
    };
    let share = 100.0 * summary.losing as f64 / all as f64;
    let percent = if share < 0.01 {
        "under 0.01".into()
    } else {
        format!("{share:.2}")
    };
    format!(
        "The first player loses from {} out of {} ({percent}%). The last loss is at n = {last}.",
        counted(summary.losing, "number"),
        grouped(all)
    )
}

#[derive(Serialize)]
struct SummaryJson<'s> {
    #[serde(flatten)]
    counts: CountsJson<'s>,
    from: u64,
    to: u64,
    basis: AsText<Basis>,
}

/// The fields that every summary has.
#[derive(Serialize)]
pub(crate) struct CountsJson<'s> {
    values: ValuesJson<'s>,
    losing: u64,
    last_losing: Option<u64>,
}

impl<'s> CountsJson<'s> {
    pub(crate) fn new(summary: &'s Summary, quantity: Quantity, max_values: usize) -> Self {
        let values = &summary.values[..summary.values.len().min(max_values)];
        Self {
            values: ValuesJson { values, quantity },
            losing: summary.losing,
            last_losing: summary.last_losing,
        }
    }
}

/// There may be millions of values, so they are written straight from the summary.
struct ValuesJson<'s> {
    values: &'s [ValueCount],
    quantity: Quantity,
}

#[derive(Serialize)]
struct ValueCountJson {
    value: Value,
    count: u64,
    first: u64,
}

impl Serialize for ValuesJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.values.iter().map(|counted| ValueCountJson {
            value: Value::new(self.quantity, counted.value),
            count: counted.count,
            first: counted.first,
        }))
    }
}
