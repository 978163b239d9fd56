//! The values of flags.

use divisor_game::Number;
use divisor_game_report::quoted;

use crate::failure::{Failure, Result};

pub(crate) fn heap(flag: &str, text: &str) -> Result<u64> {
    let too_large = "this is too large for a table, whatever the memory limit";
    within_64_bits(flag, text, too_large)
}

pub(crate) fn largest_input(flag: &str, text: &str) -> Result<u64> {
    let too_large = "this is too large for a program, whose inputs must fit in 64 bits";
    within_64_bits(flag, text, too_large)
}

/// The number is parsed here and not by clap, since one that is too large has an exit code of its own.
fn within_64_bits(flag: &str, text: &str, too_large: &str) -> Result<u64> {
    let named = |failure: Failure| failure.prefixed(format_args!("{flag} {}", quoted(text)));
    let number: Number = text.parse().map_err(|error| named(Failure::from(error)))?;
    number
        .to_u64()
        .ok_or_else(|| named(Failure::limit(too_large)))
}

pub(super) fn count(text: &str) -> std::result::Result<usize, String> {
    let number = text.parse::<Number>().map_err(|error| error.to_string())?;
    match number.to_u64() {
        Some(0) => Err("it must be at least 1".into()),
        Some(count) => Ok(count.try_into().unwrap_or(usize::MAX)),
        None => Ok(usize::MAX),
    }
}

pub(super) fn seconds(text: &str) -> std::result::Result<f64, String> {
    amount(text.trim().trim_end_matches('s'))
        .filter(|seconds| *seconds > 0.0)
        .ok_or_else(|| "write a number of seconds above 0, such as 2.5".into())
}

pub(super) fn bytes(text: &str) -> std::result::Result<u64, String> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = &text[number.len()..];
    match (amount(number), bytes_in(unit)) {
        (Some(amount), Some(unit)) if amount * unit >= 1.0 => Ok((amount * unit) as u64),
        _ => Err("write a size such as 512MiB or 4GiB".into()),
    }
}

/// A decimal fraction, or a whole number in any of its spellings, such as `2^20`.
fn amount(text: &str) -> Option<f64> {
    match text.trim().parse() {
        Ok(amount) => Some(amount),
        Err(_) => count(text).ok().map(|count| count as f64),
    }
}

/// `kb` and the like count in thousands; `kib` and a bare `k` count in 1024s.
fn bytes_in(unit: &str) -> Option<f64> {
    let mut prefixes = (0..).zip(["", "k", "m", "g", "t"]);
    prefixes.find_map(|(power, prefix)| match unit.strip_prefix(prefix)? {
        "b" => Some(1000f64.powi(power)),
        "" | "ib" => Some(1024f64.powi(power)),
        _ => None,
    })
}
