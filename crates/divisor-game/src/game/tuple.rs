//! A few numbers in a row, as callers see them.

use std::fmt;

use smallvec::SmallVec;

use crate::arith::{Int, Number};
use crate::rule::Point;

/// The numbers of one position or one input, in the order in which a header names them.
///
/// ```
/// use divisor_game::tuples::Tuple;
///
/// assert_eq!(Tuple::new([3, 5]).to_string(), "(3, 5)");
/// assert_eq!(Tuple::new([7]).to_string(), "7");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tuple(Numbers);

/// A stream of single heaps is answered without an allocation for each tuple.
type Numbers = SmallVec<[Number; 1]>;

impl Tuple {
    /// A tuple of these numbers.
    pub fn new(numbers: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        Self(numbers.into_iter().map(Into::into).collect())
    }

    /// Its numbers.
    pub fn numbers(&self) -> &[Number] {
        &self.0
    }
}

/// One number stands bare, and several in round brackets. `{:#}` shortens long numbers.
impl fmt::Display for Tuple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = self.numbers() {
            return only.fmt(f);
        }
        f.write_str("(")?;
        for (index, number) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_str(", ")?;
            }
            number.fmt(f)?;
        }
        f.write_str(")")
    }
}

/// A heap in the form that callers hold it in: a [`Number`] or a [`Tuple`].
pub(crate) trait Outward: Clone + Ord {
    fn as_numbers(&self) -> &[Number];

    fn from_ints(numbers: &[Int]) -> Self;

    fn to_point(&self) -> Point {
        self.as_numbers().iter().map(Number::to_int).collect()
    }
}

impl Outward for Number {
    fn as_numbers(&self) -> &[Number] {
        std::slice::from_ref(self)
    }

    fn from_ints(numbers: &[Int]) -> Self {
        Self::from_int(&numbers[0])
    }
}

impl Outward for Tuple {
    fn as_numbers(&self) -> &[Number] {
        &self.0
    }

    fn from_ints(numbers: &[Int]) -> Self {
        Self(numbers.iter().map(Number::from_int).collect())
    }
}
