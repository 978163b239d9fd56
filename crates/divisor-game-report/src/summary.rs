//! What a table shows as a whole.

use std::fmt;
use std::ops::RangeInclusive;

use divisor_game::tuples::{self, Tuple};
use divisor_game::{Basis, Budget, Game, Number, Quantity, Summary, Table};
use serde::{Serialize, Serializer};

use crate::document::{Cell, Document};
use crate::json::AsText;
use crate::measure::Value;
use crate::ranges::{Axis, in_words};
use crate::words::{clipped, counted, grouped};

/// A longer condition is cut short where a sentence quotes it.
const MAX_CONDITION_CHARS: usize = 200;

/// Each value's count and first input, and the last losing input.
pub struct SummaryReport {
    counts: Box<dyn Counts>,
    quantity: Quantity,
    axes: Vec<Axis>,
}

impl SummaryReport {
    /// Computes the table of the inputs in `ranges`, which has a range for each name of the input, and counts its
    /// values.
    ///
    /// # Errors
    /// As [`tuples::Table`].
    pub fn new(
        game: &Game,
        quantity: Quantity,
        ranges: &[RangeInclusive<u64>],
        budget: &Budget,
    ) -> crate::Result<Self> {
        let axes = Axis::all(game, ranges)?;
        let counts: Box<dyn Counts> = if game.is_on_one_heap() {
            Box::new(Table::new(game, quantity, ranges[0].clone(), budget)?.summary()?)
        } else {
            Box::new(tuples::Table::new(game, quantity, ranges, budget)?.summary()?)
        };
        Ok(Self {
            counts,
            quantity,
            axes,
        })
    }

    /// The summary for people.
    pub fn text(&self, game: &Game) -> Document {
        let row = |tally: Tally| {
            vec![
                Cell::text(Value::new(self.quantity, tally.value)),
                Cell::text(tally.count),
                Cell::text(tally.first),
            ]
        };
        let rows: Vec<_> = self.counts.tallies().map(row).collect();
        let mut inputs = in_words(&self.axes, |number| number.to_string());
        if let Some(condition) = game.condition() {
            inputs += &format!(", where {}", clipped(condition, MAX_CONDITION_CHARS));
        }
        let mut document = Document::introducing(game);
        if rows.is_empty() {
            document.paragraph(format!("The game has no input with {inputs}."));
            return document;
        }
        let value = match self.quantity {
            Quantity::Grundy => "Grundy value",
            Quantity::Outcome => "First player wins",
            _ => "Remoteness",
        };
        let input = name_of_input(game);
        let first = if self.axes.len() == 1 {
            "Smallest"
        } else {
            "First"
        };
        document.table(&[value, "Count", &format!("{first} {input}")], rows);
        document.gap();
        document.paragraph(format!("Computed for {inputs}."));
        document.paragraph(losses(&*self.counts, game));
        document
    }

    /// The lines of the summary as CSV, the header first. A first input of several numbers has a column for each.
    pub fn csv(&self) -> impl Iterator<Item = String> {
        let column = |axis: &Axis| format!("first_{}", axis.name);
        let first = match &self.axes[..] {
            [_] => "first".into(),
            axes => axes.iter().map(column).collect::<Vec<_>>().join(","),
        };
        let rows = self.counts.tallies().map(|tally| {
            let value = Value::new(self.quantity, tally.value);
            format!("{value},{},{}", tally.count, tally.first.joined(","))
        });
        std::iter::once(format!("value,count,{first}")).chain(rows)
    }

    /// The summary as one JSON object.
    pub fn json(&self) -> impl Serialize {
        SummaryJson {
            counts: CountsJson::new(&*self.counts, self.quantity, usize::MAX),
            from: Input::of(self.axes.iter().map(|axis| axis.first)),
            to: Input::of(self.axes.iter().map(|axis| axis.last)),
            basis: AsText(Basis::Computed),
        }
    }
}

/// An input of a table. In JSON, one number stands bare and several make a list.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Input {
    One(u64),
    Several(Vec<u64>),
}

impl Input {
    fn of(numbers: impl Iterator<Item = u64>) -> Self {
        let numbers: Vec<u64> = numbers.collect();
        match numbers[..] {
            [only] => Self::One(only),
            _ => Self::Several(numbers),
        }
    }

    fn joined(&self, separator: &str) -> String {
        match self {
            Self::One(number) => number.to_string(),
            Self::Several(numbers) => {
                let numbers: Vec<String> = numbers.iter().map(u64::to_string).collect();
                numbers.join(separator)
            }
        }
    }
}

impl From<u64> for Input {
    fn from(heap: u64) -> Self {
        Self::One(heap)
    }
}

impl From<Tuple> for Input {
    fn from(input: Tuple) -> Self {
        let small = |number: &Number| number.to_u64().expect("a table's inputs fit in 64 bits");
        Self::of(input.numbers().iter().map(small))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(number) => number.fmt(f),
            Self::Several(_) => write!(f, "({})", self.joined(", ")),
        }
    }
}

/// How often a value occurs, and where it first does.
pub(crate) struct Tally {
    pub(crate) value: u64,
    count: u64,
    pub(crate) first: Input,
}

/// A summary of heaps or of tuples. There may be millions of values, so they are read from it in place.
pub(crate) trait Counts {
    fn tallies(&self) -> Box<dyn Iterator<Item = Tally> + '_>;

    fn losing(&self) -> u64;

    fn last_losing(&self) -> Option<Input>;
}

impl<T: Clone + Into<Input>> Counts for Summary<T> {
    fn tallies(&self) -> Box<dyn Iterator<Item = Tally> + '_> {
        Box::new(self.values.iter().map(|counted| Tally {
            value: counted.value,
            count: counted.count,
            first: counted.first.clone().into(),
        }))
    }

    fn losing(&self) -> u64 {
        self.losing
    }

    fn last_losing(&self) -> Option<Input> {
        self.last_losing.clone().map(Into::into)
    }
}

/// What stands for all the numbers of an input, as in `n` or `(a, b)`.
pub(crate) fn name_of_input(game: &Game) -> String {
    match game.input_names()[..] {
        [name] => name.into(),
        ref names => format!("({})", names.join(", ")),
    }
}

/// A sentence on the share of losing inputs, and the last of them.
pub(crate) fn losses(counts: &dyn Counts, game: &Game) -> String {
    let noun = if game.input_names().len() == 1 {
        "number"
    } else {
        "input"
    };
    let names = name_of_input(game);
    let all: u64 = counts.tallies().map(|tally| tally.count).sum();
    let Some(last) = counts.last_losing() else {
        return format!("The first player wins from every {noun} in this range.");
    };
    let share = 100.0 * counts.losing() as f64 / all as f64;
    let percent = if share < 0.01 {
        "under 0.01".into()
    } else {
        format!("{share:.2}")
    };
    format!(
        "The first player loses from {} out of {} ({percent}%). The last loss is at {names} = {last}.",
        counted(counts.losing(), noun),
        grouped(all)
    )
}

#[derive(Serialize)]
struct SummaryJson<'s> {
    #[serde(flatten)]
    counts: CountsJson<'s>,
    from: Input,
    to: Input,
    basis: AsText<Basis>,
}

/// The fields that every summary has.
#[derive(Serialize)]
pub(crate) struct CountsJson<'s> {
    values: ValuesJson<'s>,
    losing: u64,
    last_losing: Option<Input>,
}

impl<'s> CountsJson<'s> {
    pub(crate) fn new(counts: &'s dyn Counts, quantity: Quantity, max_values: usize) -> Self {
        Self {
            values: ValuesJson {
                counts,
                quantity,
                max_values,
            },
            losing: counts.losing(),
            last_losing: counts.last_losing(),
        }
    }
}

struct ValuesJson<'s> {
    counts: &'s dyn Counts,
    quantity: Quantity,
    max_values: usize,
}

#[derive(Serialize)]
struct TallyJson {
    value: Value,
    count: u64,
    first: Input,
}

impl Serialize for ValuesJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tallies = self.counts.tallies().take(self.max_values);
        serializer.collect_seq(tallies.map(|tally| TallyJson {
            value: Value::new(self.quantity, tally.value),
            count: tally.count,
            first: tally.first,
        }))
    }
}
