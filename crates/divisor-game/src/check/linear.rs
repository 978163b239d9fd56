//! Linear terms over unknown integers.

use crate::arith::Int;

/// A constant plus multiples of unknowns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct LinearTerm {
    /// These ascend by unknown, and no coefficient is 0.
    pub(super) monomials: Vec<Monomial>,
    pub(super) constant: Int,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Monomial {
    pub(super) unknown: usize,
    pub(super) coefficient: Int,
}

/// A number with this many bits counts as one more node in the size of a term.
const BITS_PER_NODE: u64 = 512;

impl LinearTerm {
    pub(super) fn unknown(unknown: usize) -> Self {
        Self {
            monomials: vec![Monomial {
                unknown,
                coefficient: Int::ONE,
            }],
            constant: Int::ZERO,
        }
    }

    pub(super) fn as_constant(&self) -> Option<&Int> {
        self.monomials.is_empty().then_some(&self.constant)
    }

    pub(super) fn as_small(&self) -> Option<i64> {
        self.as_constant()?.small()
    }

    fn numbers(&self) -> impl Iterator<Item = &Int> {
        let coefficients = self.monomials.iter().map(|monomial| &monomial.coefficient);
        coefficients.chain([&self.constant])
    }

    /// The length of the largest number in the term.
    pub(super) fn bits(&self) -> u64 {
        self.numbers().map(Int::bits).fold(0, u64::max)
    }

    /// The number of nodes, by which work and memory are charged.
    pub(super) fn size(&self) -> u64 {
        self.numbers()
            .map(|number| 1 + number.bits() / BITS_PER_NODE)
            .sum()
    }

    pub(super) fn coefficient(&self, unknown: usize) -> Option<&Int> {
        let found = self
            .monomials
            .iter()
            .find(|monomial| monomial.unknown == unknown)?;
        Some(&found.coefficient)
    }

    /// `self + factor * other`.
    pub(super) fn plus_times(&self, factor: &Int, other: &Self) -> Self {
        let mut monomials = Vec::with_capacity(self.monomials.len() + other.monomials.len());
        let mut own = self.monomials.iter().peekable();
        for added in &other.monomials {
            let unknown = added.unknown;
            while let Some(earlier) = own.next_if(|monomial| monomial.unknown < unknown) {
                monomials.push(earlier.clone());
            }
            let mut coefficient = &added.coefficient * factor;
            if let Some(same) = own.next_if(|monomial| monomial.unknown == unknown) {
                coefficient = &coefficient + &same.coefficient;
            }
            if !coefficient.is_zero() {
                monomials.push(Monomial {
                    unknown,
                    coefficient,
                });
            }
        }
        monomials.extend(own.cloned());
        Self {
            monomials,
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
        let mut total = self.constant.clone();
        for monomial in &self.monomials {
            if let Some(value) = values.get(monomial.unknown) {
                total = &total + &(value * &monomial.coefficient);
            }
        }
        total
    }
}

impl<T: Into<Int>> From<T> for LinearTerm {
    fn from(constant: T) -> Self {
        Self {
            monomials: Vec::new(),
            constant: constant.into(),
        }
    }
}

impl From<&LinearTerm> for LinearTerm {
    fn from(term: &LinearTerm) -> Self {
        term.clone()
    }
}
