//! What a table or a chart shows of each heap.

use std::fmt;

use divisor_game::Quantity;
use serde::Serialize;

/// What a table or a chart shows of each heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// Its Grundy value.
    Grundy,
    /// Whether the first player wins it.
    Outcome,
    /// The heap itself, but only if the first player loses it.
    Losing,
    /// The heap itself, but only if the first player wins it.
    Winning,
    /// The length of perfect play from it.
    Remoteness,
}

impl Measure {
    /// What has to be computed to show it.
    pub fn quantity(self) -> Quantity {
        match self {
            Self::Grundy => Quantity::Grundy,
            Self::Outcome | Self::Losing | Self::Winning => Quantity::Outcome,
            Self::Remoteness => Quantity::Remoteness,
        }
    }

    /// Whether it lists some of the inputs, in place of a value for each.
    #[inline]
    pub(crate) fn is_list(self) -> bool {
        matches!(self, Self::Losing | Self::Winning)
    }

    /// Whether an input of this value is shown.
    #[inline]
    pub(crate) fn shows(self, value: u64) -> bool {
        match self {
            Self::Losing => value == 0,
            Self::Winning => value != 0,
            Self::Grundy | Self::Outcome | Self::Remoteness => true,
        }
    }

    /// The name of the column of values. A list has none.
    pub(crate) fn column_name(self) -> Option<&'static str> {
        match self {
            Self::Grundy => Some("grundy"),
            Self::Outcome => Some("outcome"),
            Self::Losing | Self::Winning => None,
            Self::Remoteness => Some("remoteness"),
        }
    }

    /// A value as it stands in that column.
    #[inline]
    pub(crate) fn written(self, value: u64, digits: &mut itoa::Buffer) -> Option<&str> {
        match self {
            Self::Losing | Self::Winning => None,
            Self::Outcome if value == 0 => Some("false"),
            Self::Outcome => Some("true"),
            Self::Grundy | Self::Remoteness => Some(digits.format(value)),
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Grundy => "Grundy value",
            Self::Outcome | Self::Losing | Self::Winning => "Outcome",
            Self::Remoteness => "Remoteness",
        }
    }
}

/// A table's value as it is written: an outcome is `true` or `false`, and anything else is a number.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Wins(bool),
    Number(u64),
}

impl Value {
    pub(crate) fn new(quantity: Quantity, value: u64) -> Self {
        if quantity == Quantity::Outcome {
            Self::Wins(value != 0)
        } else {
            Self::Number(value)
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wins(wins) => wins.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}
