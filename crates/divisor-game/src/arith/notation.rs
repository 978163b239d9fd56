//! One number, as people write it.
//!
//! ```text
//! number  = ["n" "="] (quote sum quote | sum)
//! sum     = ["+"] product {("+" | "-") product}
//! product = power {"*" power}
//! power   = decimal [("^" | "**") power]
//! decimal = digits ["." digits] ["e" digits]
//! ```

use std::str::FromStr;

use super::calculator::too_many_digits;
use super::{Calculator, Int, Number, Sieve};
use crate::error::{Error, Result};
use crate::work::{Meter, allowance};

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text)
    }
}

fn parse(text: &str) -> Result<Number> {
    if let Ok(word) = text.parse::<u64>() {
        return Ok(word.into());
    }
    let text = without_name(text.trim());
    let quoted = [('"', '"'), ('\'', '\''), ('“', '”')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .map(|inside| without_name(inside.trim()));
    let body = quoted.unwrap_or(text);
    let body = body.strip_prefix('+').unwrap_or(body);
    if body.starts_with(['-', '−']) {
        return Err(negative());
    }
    if body.contains("E+") || body.contains("e+") {
        return Err(Error::input(
            "a spreadsheet has rounded this number, so its last digits are lost",
        )
        .with_hint(
            "export the column as text; if the number is exact, drop the plus sign, as in 1e18",
        ));
    }
    if is_date(body) {
        return Err(Error::input("this looks like a date, not a number")
            .with_hint("if it is a subtraction, put spaces around the minus signs"));
    }
    if let Some(digits) = ungrouped(body, quoted.is_some())? {
        return decimal(&digits);
    }
    if !body.contains(['+', '-', '*', '^']) || body.contains("e-") || body.contains("E-") {
        return decimal(body);
    }
    let mut meter = Meter::with_allowance(allowance::WRITTEN_NUMBER);
    let value = sum(
        &body.replace("**", "^"),
        &mut Calculator::new(Sieve::none(), &mut meter),
    )?;
    if value.is_negative() {
        Err(negative())
    } else {
        Ok(Number::from_int(&value))
    }
}

/// Whether the text has the form 2024-01-31, into which a spreadsheet may have turned a number.
fn is_date(text: &str) -> bool {
    text.split('-').map(str::len).eq([4, 2, 2]) && text.split('-').all(is_digits)
}

fn without_name(text: &str) -> &str {
    let value = text
        .strip_prefix(['n', 'N'])
        .and_then(|rest| rest.trim_start().strip_prefix('='));
    value.map_or(text, str::trim_start)
}

/// The digits of `1,000` in quotes. Without quotes, or with any other mark between the groups, it has two readings.
fn ungrouped(body: &str, quoted: bool) -> Result<Option<String>> {
    for mark in [',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}'] {
        let point = body.find('.').filter(|_| mark != '.');
        let (whole, fraction) = body.split_at(point.unwrap_or(body.len()));
        let Some((head, tail)) = whole.split_once(mark) else {
            continue;
        };
        let grouped = (1..=3).contains(&head.len())
            && is_digits(head)
            && !head.starts_with('0')
            && tail
                .split(mark)
                .all(|group| group.len() == 3 && is_digits(group));
        if !grouped {
            continue;
        }
        let joined = whole.replace(mark, "") + fraction;
        if quoted && mark != '.' {
            return Ok(Some(joined));
        }
        let other = match mark {
            '.' if tail.bytes().all(|byte| byte == b'0') => {
                format!("{head} if the dot is a decimal point")
            }
            '.' => "a whole number if the dot is a decimal point".into(),
            _ => format!("{} for several", whole.replace(mark, ", ")),
        };
        return Err(Error::input(
            "this is ambiguous: it could be one number with grouped thousands",
        )
        .with_hint(format!("write {joined} for that number, or {other}")));
    }
    Ok(None)
}

fn sum(text: &str, calc: &mut Calculator) -> Result<Int> {
    let signs = std::iter::once("+").chain(text.matches(['+', '-']));
    let mut total = Int::ZERO;
    for (term, sign) in text.split(['+', '-']).zip(signs) {
        let mut product = Int::from(if sign == "-" { -1 } else { 1 });
        for factor in term.split('*') {
            let factor = power(factor, calc)?;
            product = calc.multiply(&product, &factor)?;
        }
        total = calc.add(&total, &product)?;
    }
    Ok(total)
}

fn power(text: &str, calc: &mut Calculator) -> Result<Int> {
    text.rsplit('^').try_fold(Int::ONE, |exponent, base| {
        calc.power(&decimal(base.trim())?.to_int(), &exponent)
    })
}

fn decimal(text: &str) -> Result<Number> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let magnitude = exponent.strip_prefix('-').unwrap_or(exponent);
    let well_formed = (whole.split('_').all(is_digits)
        || (whole.is_empty() && !fraction.is_empty()))
        && (fraction.is_empty() || is_digits(fraction))
        && is_digits(magnitude);
    if !well_formed {
        return Err(Error::input("this is not a number")
            .with_hint("write it like 12, 1_000, 1e18 or 10^18+3"));
    }
    let mut digits = whole.replace('_', "") + fraction;
    let significant = digits.trim_start_matches('0').len();
    if significant == 0 {
        return Ok(Number::from(0));
    }
    let size = i128::from(magnitude.parse::<u64>().unwrap_or(u64::MAX));
    let shift = if magnitude == exponent { size } else { -size } - fraction.len() as i128;
    if significant as i128 + shift > Number::MAX_DIGITS as i128 {
        return Err(too_many_digits());
    }
    let trailing_zeros = digits.len() - digits.trim_end_matches('0').len();
    if -shift > trailing_zeros as i128 {
        return Err(Error::input(
            "this is a fraction, but the game needs a whole number",
        ));
    }
    digits.extend(std::iter::repeat_n('0', shift.max(0) as usize));
    digits.truncate(digits.len() - (-shift).max(0) as usize);
    Ok(Number::from_digits(&digits))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn negative() -> Error {
    Error::input("this is negative, but the game needs a number that is 0 or more")
}
