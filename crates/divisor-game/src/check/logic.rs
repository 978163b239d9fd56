//! Statements about integers: linear conditions joined by "and" and "or".

use std::ops::{BitAnd, BitOr, Not};

use crate::arith::Int;

/// A constant plus multiples of unknowns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sum {
    /// Ascending by unknown, with no factor of 0.
    pub(super) terms: Vec<(usize, Int)>,
    pub(super) constant: Int,
}

impl Sum {
    pub(super) fn unknown(index: usize) -> Self {
        Self {
            terms: vec![(index, Int::ONE)],
            constant: Int::ZERO,
        }
    }

    pub(super) fn as_constant(&self) -> Option<&Int> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub(super) fn as_small(&self) -> Option<i64> {
        self.as_constant()?.small()
    }

    /// The length of its largest number.
    pub(super) fn bits(&self) -> u64 {
        self.terms
            .iter()
            .map(|(_, factor)| factor.bits())
            .fold(self.constant.bits(), u64::max)
    }

    pub(super) fn factor(&self, unknown: usize) -> Option<&Int> {
        self.terms
            .iter()
            .find(|(index, _)| *index == unknown)
            .map(|(_, factor)| factor)
    }

    /// `self + factor * other`.
    pub(super) fn plus_times(&self, factor: &Int, other: &Self) -> Self {
        let mut terms = Vec::with_capacity(self.terms.len() + other.terms.len());
        let mut own = self.terms.iter().peekable();
        for (index, added) in &other.terms {
            terms.extend(std::iter::from_fn(|| {
                own.next_if(|term| term.0 < *index).cloned()
            }));
            let total = &(added * factor)
                + own
                    .next_if(|term| term.0 == *index)
                    .map_or(&Int::ZERO, |term| &term.1);
            terms.extend((!total.is_zero()).then_some((*index, total)));
        }
        terms.extend(own.cloned());
        Self {
            terms,
            constant: &self.constant + &(&other.constant * factor),
        }
    }

    pub(super) fn plus(&self, other: impl Into<Self>) -> Self {
        self.plus_times(&Int::ONE, &other.into())
    }

    pub(super) fn minus(&self, other: impl Into<Self>) -> Self {
        self.plus_times(&(-1).into(), &other.into())
    }

    pub(super) fn times(&self, factor: impl Into<Int>) -> Self {
        Self::from(0).plus_times(&factor.into(), self)
    }

    /// An unknown past the end of `values` is 0.
    pub(super) fn value(&self, values: &[Int]) -> Int {
        let term = |(index, factor): &(usize, Int)| {
            values.get(*index).map_or(Int::ZERO, |value| value * factor)
        };
        self.terms
            .iter()
            .fold(self.constant.clone(), |total, next| &total + &term(next))
    }

    pub(super) fn at_least(&self, other: impl Into<Self>) -> Statement {
        Statement::Bound(self.minus(other)).settled()
    }

    pub(super) fn at_most(&self, other: impl Into<Self>) -> Statement {
        other.into().at_least(self)
    }

    pub(super) fn above(&self, other: impl Into<Self>) -> Statement {
        !self.at_most(other)
    }

    pub(super) fn below(&self, other: impl Into<Self>) -> Statement {
        !self.at_least(other)
    }

    pub(super) fn equals(&self, other: impl Into<Self>) -> Statement {
        Statement::Zero(self.minus(other)).settled()
    }

    /// `modulus` is positive.
    pub(super) fn is_multiple_of(&self, modulus: impl Into<Int>) -> Statement {
        Statement::Multiple(self.clone(), modulus.into(), true).settled()
    }
}

impl<T: Into<Int>> From<T> for Sum {
    fn from(constant: T) -> Self {
        Self {
            terms: Vec::new(),
            constant: constant.into(),
        }
    }
}

impl From<&Sum> for Sum {
    fn from(sum: &Sum) -> Self {
        sum.clone()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Statement {
    /// The sum is at least 0.
    Bound(Sum),
    Zero(Sum),
    /// Whether the sum is a multiple of the number.
    Multiple(Sum, Int, bool),
    All(Vec<Statement>),
    Any(Vec<Statement>),
}

impl Statement {
    pub(super) const TRUE: Self = Self::All(Vec::new());
    pub(super) const FALSE: Self = Self::Any(Vec::new());

    pub(super) fn all(statements: impl IntoIterator<Item = Self>) -> Self {
        let parts = statements.into_iter().flat_map(|part| {
            if let Self::All(inner) = part {
                inner
            } else {
                vec![part]
            }
        });
        Self::joined(parts.collect(), Self::FALSE, Self::All)
    }

    pub(super) fn any(statements: impl IntoIterator<Item = Self>) -> Self {
        let parts = statements.into_iter().flat_map(|part| {
            if let Self::Any(inner) = part {
                inner
            } else {
                vec![part]
            }
        });
        Self::joined(parts.collect(), Self::TRUE, Self::Any)
    }

    fn joined(mut parts: Vec<Self>, decisive: Self, join: fn(Vec<Self>) -> Self) -> Self {
        match parts.len() {
            _ if parts.contains(&decisive) => decisive,
            1 => parts.swap_remove(0),
            _ => join(parts),
        }
    }

    pub(super) fn implies(&self, other: Self) -> Self {
        !self.clone() | other
    }

    pub(super) fn exactly_when(&self, other: Self) -> Self {
        self.implies(other.clone()) & other.implies(self.clone())
    }

    pub(super) fn holds(&self, values: &[Int]) -> bool {
        match self {
            Self::Bound(sum) => !sum.value(values).is_negative(),
            Self::Zero(sum) => sum.value(values).is_zero(),
            Self::Multiple(sum, modulus, wanted) => {
                sum.value(values).div_mod(modulus).1.is_zero() == *wanted
            }
            Self::All(parts) => parts.iter().all(|part| part.holds(values)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(values)),
        }
    }

    /// A condition with no unknown becomes true or false.
    fn settled(self) -> Self {
        match &self {
            Self::Bound(sum) | Self::Zero(sum) | Self::Multiple(sum, ..)
                if sum.terms.is_empty() =>
            {
                if self.holds(&[]) {
                    Self::TRUE
                } else {
                    Self::FALSE
                }
            }
            _ => self,
        }
    }
}

impl Not for Statement {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Bound(sum) => sum.at_most(-1),
            Self::Zero(sum) => sum.at_least(1) | sum.at_most(-1),
            Self::Multiple(sum, modulus, wanted) => Self::Multiple(sum, modulus, !wanted),
            Self::All(parts) => Self::any(parts.into_iter().map(Self::not)),
            Self::Any(parts) => Self::all(parts.into_iter().map(Self::not)),
        }
    }
}

impl BitAnd for Statement {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::all([self, other])
    }
}

impl BitOr for Statement {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::any([self, other])
    }
}
