//! The inputs that a table, a chart or a program covers: a range for each of the input's names.

use std::ops::RangeInclusive;

use divisor_game::Game;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::words::{counted, listed, quoted};

/// Reads texts such as `60` and `k=5`, and gives the bound that they set for each of the input's names.
///
/// A bare number serves every name that has no bound of its own. `label` is what the user knows the texts as, such as
/// `--to`, and `read_number` reads the number of one of them.
///
/// # Errors
/// As `read_number`; or if a name is not one of the input's, or a bound is given twice.
pub fn read_bounds<E: From<Error>>(
    game: &Game,
    label: &str,
    texts: &[impl AsRef<str>],
    read_number: impl Fn(&str) -> std::result::Result<u64, E>,
) -> std::result::Result<Vec<Option<u64>>, E> {
    let names = game.input_names();
    let mut own_bounds = vec![None; names.len()];
    let mut shared_bound = None;
    for text in texts.iter().map(AsRef::as_ref) {
        let refusal = |cause: String| Error::Input(format!("{label} {}: {cause}", quoted(text)));
        let Some((name, number)) = text.split_once('=') else {
            if shared_bound.replace(read_number(text)?).is_some() {
                let mut cause = format!("{label} is given twice");
                if let [_, .., last] = names[..] {
                    cause += &format!("; to bound one number, name it, as in {last}={text}");
                }
                return Err(refusal(cause).into());
            }
            continue;
        };
        let name = name.trim();
        let Some(index) = names.iter().position(|&known| known == name) else {
            let known: Vec<String> = names.iter().map(|&known| known.into()).collect();
            let known = listed(&known, "and");
            let cause = format!("the input has no number {}, only {known}", quoted(name));
            return Err(refusal(cause).into());
        };
        if own_bounds[index].replace(read_number(number)?).is_some() {
            return Err(refusal(format!("{label} is given twice for {name}")).into());
        }
    }
    let or_shared = |own: Option<u64>| own.or(shared_bound);
    Ok(own_bounds.into_iter().map(or_shared).collect())
}

/// The range of each of the input's names, between bounds from [`read_bounds`]. A number with no first bound starts at
/// 0 under a header, and at 1 without one, so `first` may be empty. A range may come out empty.
///
/// # Errors
/// If a name has no last bound.
pub fn input_ranges(
    game: &Game,
    first: &[Option<u64>],
    last: &[Option<u64>],
) -> Result<Vec<RangeInclusive<u64>>> {
    let default_start = if game.has_header() { 0 } else { 1 };
    let range = |(index, name): (usize, &str)| {
        let bound = |bounds: &[Option<u64>]| bounds.get(index).copied().flatten();
        let end = bound(last).ok_or_else(|| Error::Input(format!("{name} has no last value")))?;
        Ok(bound(first).unwrap_or(default_start)..=end)
    };
    let names = game.input_names().into_iter();
    names.enumerate().map(range).collect()
}

/// One number of the input, and its range.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Axis {
    pub(crate) name: String,
    /// Where it stands among the input's numbers.
    pub(crate) place: usize,
    pub(crate) first: u64,
    pub(crate) last: u64,
}

impl Axis {
    /// An axis for each name of the input.
    pub(crate) fn all(game: &Game, ranges: &[RangeInclusive<u64>]) -> Result<Vec<Self>> {
        let names = game.input_names();
        if names.len() != ranges.len() {
            let wanted = counted(names.len() as u64, "range");
            return Err(Error::Input(format!(
                "this game needs {wanted}, one for each number of its input"
            )));
        }
        let axis = |(place, (name, range)): (usize, (&str, &RangeInclusive<u64>))| {
            if range.is_empty() {
                return Err(Error::Input(format!("the range of {name} is empty")));
            }
            Ok(Self {
                name: name.into(),
                place,
                first: *range.start(),
                last: *range.end(),
            })
        };
        names
            .into_iter()
            .zip(ranges)
            .enumerate()
            .map(axis)
            .collect()
    }

    pub(crate) fn range(&self) -> RangeInclusive<u64> {
        self.first..=self.last
    }

    pub(crate) fn count(&self) -> u64 {
        (self.last - self.first).saturating_add(1)
    }

    /// How far along this axis an input lies.
    pub(crate) fn offset(&self, input: &[u64]) -> u64 {
        input[self.place] - self.first
    }
}

/// The places of the numbers that take more than one value.
pub(crate) fn varying(axes: &[Axis]) -> Vec<usize> {
    let varying = axes.iter().filter(|axis| axis.first < axis.last);
    varying.map(|axis| axis.place).collect()
}

/// The ranges as in "n = 0 to 20 and k = 3".
pub(crate) fn in_words(axes: &[Axis], write: impl Fn(u64) -> String) -> String {
    let range = |axis: &Axis| {
        let start = format!("{} = {}", axis.name, write(axis.first));
        if axis.first == axis.last && axes.len() > 1 {
            return start;
        }
        format!("{start} to {}", write(axis.last))
    };
    listed(&axes.iter().map(range).collect::<Vec<_>>(), "and")
}
