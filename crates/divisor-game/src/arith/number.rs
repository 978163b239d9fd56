//! The public type of a heap's size.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use dashu_int::UBig;

use super::Int;

/// A whole number from 0, of up to ten million digits. Cloning is O(1).
///
/// It parses numbers as people write them, and refuses what is ambiguous or was rounded:
///
/// ```
/// use divisor_game::Number;
///
/// assert_eq!("10^18 + 3".parse::<Number>()?, Number::from(1_000_000_000_000_000_003));
/// assert_eq!("2.5e9".parse::<Number>()?.to_string(), "2500000000");
/// assert!("1.23457E+17".parse::<Number>().is_err());
/// # Ok::<(), divisor_game::Error>(())
/// ```
#[derive(Clone)]
pub struct Number(Size);

#[derive(Clone)]
enum Size {
    Word(u64),
    Long(Arc<Long>),
}

/// A number above `u64`. Ten million digits take seconds to convert, and parity needs only the last, so each form is
/// derived from the other on demand. At least one is always set.
#[derive(Default)]
struct Long {
    digits: OnceLock<String>,
    value: OnceLock<Int>,
}

impl Number {
    /// The most digits that a number may have, written out or evaluated.
    pub const MAX_DIGITS: usize = 10_000_000;

    /// The value, if it fits. O(1).
    pub fn to_u64(&self) -> Option<u64> {
        match self.0 {
            Size::Word(value) => Some(value),
            Size::Long(_) => None,
        }
    }

    /// Whether it is even. O(1).
    #[inline]
    pub fn is_even(&self) -> bool {
        match &self.0 {
            Size::Word(value) => value % 2 == 0,
            Size::Long(long) => match long.digits.get() {
                Some(digits) => digits.ends_with(['0', '2', '4', '6', '8']),
                None => !self.to_int().is_odd(),
            },
        }
    }

    /// `digits` holds only ASCII digits.
    pub(super) fn from_digits(digits: &str) -> Self {
        let digits = digits.trim_start_matches('0');
        match digits.parse() {
            Ok(value) => Self(Size::Word(value)),
            Err(_) if digits.is_empty() => Self(Size::Word(0)),
            Err(_) => Self(Size::Long(Arc::new(Long {
                digits: digits.to_owned().into(),
                ..Long::default()
            }))),
        }
    }

    /// `value` is not negative.
    pub(crate) fn from_int(value: &Int) -> Self {
        debug_assert!(!value.is_negative());
        match value.to_u64() {
            Some(word) => Self(Size::Word(word)),
            None => Self(Size::Long(Arc::new(Long {
                value: value.clone().into(),
                ..Long::default()
            }))),
        }
    }

    pub(crate) fn to_int(&self) -> Int {
        match &self.0 {
            Size::Word(value) => (*value).into(),
            Size::Long(long) => {
                let convert = || {
                    long.digits
                        .get()
                        .and_then(|digits| UBig::from_str(digits).ok())
                };
                long.value
                    .get_or_init(|| {
                        convert()
                            .expect("a long number has digits or a value")
                            .into()
                    })
                    .clone()
            }
        }
    }
}

impl From<u64> for Number {
    #[inline]
    fn from(value: u64) -> Self {
        Self(Size::Word(value))
    }
}

impl From<&Number> for Number {
    fn from(number: &Number) -> Self {
        number.clone()
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Size::Word(a), Size::Word(b)) => a.cmp(b),
            (Size::Word(_), Size::Long(_)) => Ordering::Less,
            (Size::Long(_), Size::Word(_)) => Ordering::Greater,
            (Size::Long(_), Size::Long(_)) => self.to_int().cmp(&other.to_int()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_int().hash(state);
    }
}

/// Decimal digits. `{:#}` shortens a number of over 40 to its ends and its length, and is quick for any size.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const QUICKLY_WRITTEN_BITS: u64 = 1 << 17;
        let long = match &self.0 {
            Size::Word(value) => return value.fmt(f),
            Size::Long(long) => long,
        };
        if f.alternate()
            && long.digits.get().is_none()
            && self.to_int().bits() > QUICKLY_WRITTEN_BITS
        {
            let value = self.to_int();
            let last = value.div_mod(&1_000_000_000.into()).1;
            return f.pad(&format!(
                "…{last:09} (about {} digits)",
                value.rough_digits()
            ));
        }
        let digits = long.digits.get_or_init(|| self.to_int().to_string());
        match digits.len() {
            length @ 41.. if f.alternate() => f.pad(&format!(
                "{}…{} ({length} digits)",
                &digits[..9],
                &digits[length - 9..]
            )),
            _ => f.pad_integral(true, "", digits),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
