//! The table that a search for a law has looked at.

use std::fmt;
use std::ops::RangeInclusive;

use divisor_game::Game;
use serde::{Serialize, Serializer};

use crate::words::{grouped, listed};

/// It displays as the words that follow "up to". In JSON it is the last heap, or the last value under each name.
pub(crate) struct Checked<'c> {
    game: &'c Game,
    ranges: &'c [RangeInclusive<u64>],
    is_of_heaps: bool,
}

impl<'c> Checked<'c> {
    pub(crate) fn new(game: &'c Game, ranges: &'c [RangeInclusive<u64>]) -> Self {
        Self {
            game,
            ranges,
            is_of_heaps: game.is_on_one_heap(),
        }
    }

    /// Without a header, the law of a solver is that of the heap, whatever the inputs are.
    pub(crate) fn by_solver(game: &'c Game, ranges: &'c [RangeInclusive<u64>]) -> Self {
        Self {
            game,
            ranges,
            is_of_heaps: !game.has_header(),
        }
    }

    /// What one row of the table is called.
    pub(crate) fn noun(&self) -> &'static str {
        if self.is_of_heaps { "heap" } else { "input" }
    }

    fn lasts(&self) -> impl Iterator<Item = (&str, u64)> {
        let lasts = self.ranges.iter().map(|range| *range.end());
        self.game.input_names().into_iter().zip(lasts)
    }
}

impl fmt::Display for Checked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_of_heaps {
            return f.write_str(&grouped(*self.ranges[0].end()));
        }
        let bound = |(name, last)| format!("{name} = {}", grouped(last));
        f.write_str(&listed(&self.lasts().map(bound).collect::<Vec<_>>(), "and"))
    }
}

impl Serialize for Checked<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_of_heaps {
            return self.ranges[0].end().serialize(serializer);
        }
        serializer.collect_map(self.lasts())
    }
}
