//! A published b-file, held against the one that the game gives.

use std::iter;
use std::ops::RangeInclusive;

use divisor_game::{Budget, Game};
use serde::Serialize;

use super::bfile::{Bfile, Published, Term};
use super::{TableFormat, TableWriter};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::ranges::input_ranges;

/// The tables grow by this factor, so that one wild term does not hide a difference before it.
const GROWTH: u64 = 256;

/// Where the game lacks a listed number, its own next one is sought this far beyond twice the file's largest.
const LOOK_AHEAD: u64 = 1000;

/// Which table a b-file is meant to be. What is not given is taken from the file.
#[derive(Clone, Copy, Debug)]
pub struct Alignment<'a> {
    /// The first value of each number of the input, as [`read_bounds`](crate::read_bounds) gives them.
    pub first: &'a [Option<u64>],
    /// The last value of each.
    pub last: &'a [Option<u64>],
    /// The index of the table's first term.
    pub first_index: Option<u64>,
}

/// Whether a b-file has the game's values, and if not, where it first differs.
#[derive(Clone, Debug)]
pub struct BfileComparison {
    /// How many terms agree before any difference, and from which index to which.
    agreeing: usize,
    indices: Option<RangeInclusive<u64>>,
    /// How many terms the file has.
    terms: usize,
    difference: Option<Difference>,
}

#[derive(Clone, Debug)]
struct Difference {
    term: Term,
    computed: Computed,
}

#[derive(Clone, Copy, Debug)]
enum Computed {
    Value(u64),
    /// The game's list has no term at this index among the numbers up to here.
    NothingUpTo(u64),
}

#[derive(Serialize)]
struct ComparisonJson {
    agrees: bool,
    agreeing_terms: usize,
    terms: usize,
    index: Option<String>,
    published: Option<String>,
    computed: Option<u64>,
}

/// The table that the file is held against.
struct Candidate<'a> {
    game: &'a Game,
    measure: Measure,
    first_index: Option<u64>,
    budget: &'a Budget,
}

impl BfileComparison {
    /// Computes as much of the table as the file covers, and stops at the first difference.
    ///
    /// # Errors
    /// As [`TableWriter`]; if no term lies within the table; or if the input has several numbers or a condition, and
    /// no last value is given.
    pub fn new(
        game: &Game,
        measure: Measure,
        file: &Bfile,
        alignment: Alignment,
        budget: &Budget,
    ) -> Result<Self> {
        let Some(first_term) = file.terms.first() else {
            return Err(Error::Input("the file has no terms".into()));
        };
        let list_index = measure.is_list().then_some(first_term.index.min(1));
        let candidate = Candidate {
            game,
            measure,
            first_index: alignment.first_index.or(list_index),
            budget,
        };
        // Only with one number and no condition does an index tell which input it stands for.
        let comparison = if game.input_names().len() > 1 || game.condition().is_some() {
            let ranges = input_ranges(game, alignment.first, alignment.last)?;
            candidate.compare(&file.terms, &ranges)?
        } else if measure.is_list() {
            candidate.compare_list(&file.terms, alignment)?
        } else {
            candidate.compare_values(&file.terms, alignment)?
        };
        if comparison.agreeing == 0 && comparison.agrees() {
            return Err(no_common_term());
        }
        Ok(comparison)
    }

    /// Whether every term that was compared is the game's.
    pub fn agrees(&self) -> bool {
        self.difference.is_none()
    }

    /// The report for people.
    pub fn text(&self) -> Document {
        let agreement = self.indices.as_ref().map(|indices| match self.agreeing {
            1 => format!(
                "1 term agrees with the computed table, at index {}.",
                indices.start()
            ),
            count => format!(
                "{count} terms agree with the computed table, from index {} to {}.",
                indices.start(),
                indices.end()
            ),
        });
        let Some(Difference { term, computed }) = &self.difference else {
            let mut document = Document::saying(agreement.unwrap_or_default());
            document.paragraph(match self.terms - self.agreeing {
                0 => "That is the whole file.".into(),
                more => format!("The file has {more} more, outside the table's range."),
            });
            return document;
        };
        let computed = match computed {
            Computed::Value(value) => format!("the game has {value}"),
            Computed::NothingUpTo(last) => format!("the game has no further term up to {last}"),
        };
        let mut document = Document::saying(format!(
            "The first difference is at index {}: the file has {}, but {computed}.",
            term.index, term.value
        ));
        if let Some(agreement) = agreement {
            document.paragraph(format!("Before it, {agreement}"));
        }
        document
    }

    /// The report as one JSON object.
    pub fn json(&self) -> impl Serialize {
        let difference = self.difference.as_ref();
        ComparisonJson {
            agrees: self.agrees(),
            agreeing_terms: self.agreeing,
            terms: self.terms,
            index: difference.map(|found| found.term.index.to_string()),
            published: difference.map(|found| found.term.value.to_string()),
            computed: difference.and_then(|found| match found.computed {
                Computed::Value(value) => Some(value),
                Computed::NothingUpTo(_) => None,
            }),
        }
    }
}

fn no_common_term() -> Error {
    Error::Input("none of the file's terms lies within the table's range".into())
}

fn only(bounds: &[Option<u64>]) -> Option<u64> {
    bounds.first().copied().flatten()
}

impl Candidate<'_> {
    /// Each index is n itself, unless the index of the table's first term is given.
    fn compare_values(&self, terms: &[Term], alignment: Alignment) -> Result<BfileComparison> {
        let usual_first = match self.first_index {
            Some(_) => u64::from(!self.game.has_header()),
            None => terms[0].index,
        };
        let first = only(alignment.first).unwrap_or(usual_first);
        let last_index = terms[terms.len() - 1].index;
        let steps = last_index.checked_sub(self.first_index.unwrap_or(first));
        let last = first.saturating_add(steps.ok_or_else(no_common_term)?);
        let limit = only(alignment.last).unwrap_or(u64::MAX);
        self.compare_in_stages(terms, first..=last.min(limit))
    }

    /// The list starts at 1, or at 0 if the file does.
    fn compare_list(&self, terms: &[Term], alignment: Alignment) -> Result<BfileComparison> {
        let lists_zero = terms[0].value == Published::Number(0);
        let first = only(alignment.first).unwrap_or(u64::from(!lists_zero));
        let limit = only(alignment.last).unwrap_or(u64::MAX);
        let numbers = terms.iter().filter_map(|term| term.value.number());
        let largest = numbers.fold(first, u64::max).min(limit);
        let mut comparison = self.compare_in_stages(terms, first..=largest)?;
        let lacking = self.next_term(terms, &comparison).filter(|term| {
            comparison.agrees() && term.value.number().is_none_or(|number| number <= limit)
        });
        let Some(term) = lacking else {
            return Ok(comparison);
        };
        let further = largest.saturating_mul(2).saturating_add(LOOK_AHEAD);
        let further = further.min(limit);
        // The difference is certain already, so a longer table that fails only leaves the game's term unknown.
        let searched = match self.compare(terms, &[first..=further]) {
            Ok(longer) if !longer.agrees() => return Ok(longer),
            Ok(_) => further,
            Err(_) => largest,
        };
        comparison.difference = Some(Difference {
            term: term.clone(),
            computed: Computed::NothingUpTo(searched),
        });
        Ok(comparison)
    }

    fn compare_in_stages(
        &self,
        terms: &[Term],
        range: RangeInclusive<u64>,
    ) -> Result<BfileComparison> {
        let (first, last) = range.into_inner();
        if last < first {
            return Err(no_common_term());
        }
        let shorter = iter::successors(Some(last / GROWTH), |stage| Some(stage / GROWTH));
        let stages: Vec<u64> = shorter.take_while(|&stage| stage > first).collect();
        for &stage in stages.iter().rev() {
            let comparison = self.compare(terms, &[first..=stage])?;
            if !comparison.agrees() || self.next_term(terms, &comparison).is_none() {
                return Ok(comparison);
            }
        }
        self.compare(terms, &[first..=last])
    }

    /// The term after those that agree.
    fn next_term<'t>(&self, terms: &'t [Term], so_far: &BfileComparison) -> Option<&'t Term> {
        let is_passed = |term: &Term| match &so_far.indices {
            Some(indices) => term.index <= *indices.end(),
            None => Some(term.index) < self.first_index,
        };
        terms.get(terms.partition_point(is_passed))
    }

    /// Reads the very lines that the table would be written as, so that the two can never differ in their order.
    fn compare(&self, terms: &[Term], ranges: &[RangeInclusive<u64>]) -> Result<BfileComparison> {
        let format = TableFormat::Bfile {
            first_index: self.first_index,
        };
        let mut writer = TableWriter::new(self.game, self.measure, ranges, format, self.budget)?;
        let mut comparison = BfileComparison {
            agreeing: 0,
            indices: None,
            terms: terms.len(),
            difference: None,
        };
        let mut waiting = terms.iter().peekable();
        let mut lines = Vec::new();
        loop {
            lines.clear();
            // A difference counts even if the rule fails after it.
            let has_more = writer.write_more(&mut lines);
            for (index, value) in String::from_utf8_lossy(&lines).lines().map_while(own_term) {
                while waiting.next_if(|term| term.index < index).is_some() {}
                let Some(term) = waiting.next_if(|term| term.index == index) else {
                    continue;
                };
                if term.value != Published::Number(value) {
                    comparison.difference = Some(Difference {
                        term: term.clone(),
                        computed: Computed::Value(value),
                    });
                    return Ok(comparison);
                }
                let start = comparison.indices.map_or(index, |known| *known.start());
                comparison.indices = Some(start..=index);
                comparison.agreeing += 1;
            }
            if waiting.peek().is_none() || !has_more? {
                return Ok(comparison);
            }
        }
    }
}

/// The index and the value on a line that the writer has made, unless the index is beyond any in a file.
fn own_term(line: &str) -> Option<(u64, u64)> {
    let (index, value) = line.split_once(' ')?;
    index.parse().ok().zip(value.parse().ok())
}
