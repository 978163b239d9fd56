//! The values of flags.

use std::ops::RangeInclusive;

use clap::{Args, ValueEnum};
use divisor_game::{Number, Quantity};

use crate::failure::{Failure, Result};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Of {
    /// Grundy values
    Grundy,
    /// Whether the first player wins
    Outcome,
    /// Only the heaps that the first player loses
    Losing,
    /// The length of perfect play
    Remoteness,
}

impl Of {
    pub(crate) fn quantity(self) -> Quantity {
        match self {
            Self::Grundy => Quantity::Grundy,
            Self::Outcome | Self::Losing => Quantity::Outcome,
            Self::Remoteness => Quantity::Remoteness,
        }
    }

    /// For people.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Grundy => "Grundy value",
            Self::Outcome | Self::Losing => "Outcome",
            Self::Remoteness => "Remoteness",
        }
    }
}

#[derive(Args)]
pub(crate) struct Heaps {
    /// The first heap
    #[arg(
        long,
        value_name = "A",
        default_value = "1",
        allow_hyphen_values = true
    )]
    from: String,
    /// The last heap
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    to: String,
    /// What to show of each heap
    #[arg(long, value_enum, default_value = "grundy")]
    pub(crate) of: Of,
}

impl Heaps {
    pub(crate) fn range(&self) -> Result<RangeInclusive<u64>> {
        let (from, to) = (heap("--from", &self.from)?, heap("--to", &self.to)?);
        if from > to {
            return Err(
                Failure::input(format!("--to {to} is below the first heap, {from}"))
                    .hint("--from sets the first heap"),
            );
        }
        Ok(from..=to)
    }
}

/// Parsed here and not by clap, since a number that is too large has an exit code of its own.
pub(crate) fn heap(flag: &str, text: &str) -> Result<u64> {
    let named =
        |failure: Failure| failure.prefixed(format_args!("{flag} {}", crate::words::quoted(text)));
    let number: Number = text.parse().map_err(|error| named(Failure::from(error)))?;
    number.to_u64().ok_or_else(|| {
        named(Failure::limit(
            "no table of that size fits any memory limit",
        ))
    })
}

pub(super) fn count(text: &str) -> std::result::Result<usize, String> {
    let number = text.parse::<Number>().map_err(|error| error.to_string())?;
    let count = number
        .to_u64()
        .and_then(|count| count.try_into().ok())
        .unwrap_or(usize::MAX);
    if count == 0 {
        Err("it must be at least 1".into())
    } else {
        Ok(count)
    }
}

pub(super) fn seconds(text: &str) -> std::result::Result<f64, String> {
    let seconds = text
        .trim()
        .trim_end_matches('s')
        .parse()
        .ok()
        .or_else(|| Some(count(text).ok()? as f64));
    seconds
        .filter(|seconds| *seconds > 0.0)
        .ok_or_else(|| "write a number of seconds above 0, such as 2.5".into())
}

/// `KB` and the like count in thousands; `KiB` and a bare `K` in 1024s.
pub(super) fn bytes(text: &str) -> std::result::Result<u64, String> {
    let text = text.trim().to_lowercase();
    let amount = text.trim_end_matches(char::is_alphabetic);
    let unit = |(power, prefix): (i32, &str)| match text[amount.len()..].strip_prefix(prefix)? {
        "b" => Some(1000f64.powi(power)),
        "" | "ib" => Some(1024f64.powi(power)),
        _ => None,
    };
    let amount = amount
        .trim()
        .parse()
        .ok()
        .or_else(|| Some(count(amount).ok()? as f64));
    let bytes = amount
        .zip((0..).zip(["", "k", "m", "g", "t"]).find_map(unit))
        .map(|(amount, unit): (f64, f64)| amount * unit);
    bytes
        .filter(|bytes| *bytes >= 1.0)
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "write a size such as 512MiB or 4GiB".into())
}
