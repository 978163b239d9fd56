//! Formulas of linear integer arithmetic: conditions on linear terms, joined by "and" and "or".

use std::ops::{BitAnd, BitOr, Not};

use super::linear::LinearTerm;
use crate::arith::Int;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Formula {
    NonNegative(LinearTerm),
    Zero(LinearTerm),
    Multiple { term: LinearTerm, modulus: Int },
    NotMultiple { term: LinearTerm, modulus: Int },
    And(Vec<Formula>),
    Or(Vec<Formula>),
}

impl Formula {
    pub(super) const TRUE: Self = Self::And(Vec::new());
    pub(super) const FALSE: Self = Self::Or(Vec::new());

    pub(super) fn all(formulas: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for formula in formulas {
            match formula {
                Self::And(inner) => parts.extend(inner),
                other => parts.push(other),
            }
        }
        Self::joined(parts, Self::FALSE, Self::And)
    }

    pub(super) fn any(formulas: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for formula in formulas {
            match formula {
                Self::Or(inner) => parts.extend(inner),
                other => parts.push(other),
            }
        }
        Self::joined(parts, Self::TRUE, Self::Or)
    }

    fn joined(mut parts: Vec<Self>, decisive: Self, join: fn(Vec<Self>) -> Self) -> Self {
        if parts.contains(&decisive) {
            decisive
        } else if parts.len() == 1 {
            parts.swap_remove(0)
        } else {
            join(parts)
        }
    }

    pub(super) fn implies(&self, other: Self) -> Self {
        !self.clone() | other
    }

    pub(super) fn exactly_when(&self, other: Self) -> Self {
        self.implies(other.clone()) & other.implies(self.clone())
    }

    pub(super) fn holds(&self, values: &[Int]) -> bool {
        let divides = |modulus: &Int, term: &LinearTerm| {
            let (_, remainder) = term.value(values).div_mod(modulus);
            remainder.is_zero()
        };
        match self {
            Self::NonNegative(term) => !term.value(values).is_negative(),
            Self::Zero(term) => term.value(values).is_zero(),
            Self::Multiple { term, modulus } => divides(modulus, term),
            Self::NotMultiple { term, modulus } => !divides(modulus, term),
            Self::And(parts) => parts.iter().all(|part| part.holds(values)),
            Self::Or(parts) => parts.iter().any(|part| part.holds(values)),
        }
    }

    /// The number of nodes, by which work and memory are charged.
    pub(super) fn size(&self) -> u64 {
        match self {
            Self::NonNegative(term)
            | Self::Zero(term)
            | Self::Multiple { term, .. }
            | Self::NotMultiple { term, .. } => term.size(),
            Self::And(parts) | Self::Or(parts) => 1 + parts.iter().map(Self::size).sum::<u64>(),
        }
    }

    /// The `condition` on `term`, which is plainly true or false if the term has no unknown.
    fn on(term: LinearTerm, condition: impl FnOnce(LinearTerm) -> Self) -> Self {
        let is_constant = term.monomials.is_empty();
        let formula = condition(term);
        if !is_constant {
            formula
        } else if formula.holds(&[]) {
            Self::TRUE
        } else {
            Self::FALSE
        }
    }
}

impl LinearTerm {
    pub(super) fn at_least(&self, other: impl Into<Self>) -> Formula {
        Formula::on(self.minus(other), Formula::NonNegative)
    }

    pub(super) fn at_most(&self, other: impl Into<Self>) -> Formula {
        other.into().at_least(self)
    }

    pub(super) fn above(&self, other: impl Into<Self>) -> Formula {
        !self.at_most(other)
    }

    pub(super) fn below(&self, other: impl Into<Self>) -> Formula {
        !self.at_least(other)
    }

    pub(super) fn equals(&self, other: impl Into<Self>) -> Formula {
        Formula::on(self.minus(other), Formula::Zero)
    }

    /// The modulus must be positive.
    pub(super) fn is_multiple_of(&self, modulus: impl Into<Int>) -> Formula {
        let modulus = modulus.into();
        Formula::on(self.clone(), |term| Formula::Multiple { term, modulus })
    }

    /// Whether the term leaves `residue` when it is divided by `modulus`.
    pub(super) fn is_congruent(&self, residue: i64, modulus: i64) -> Formula {
        self.minus(residue).is_multiple_of(modulus)
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::NonNegative(term) => term.at_most(-1),
            Self::Zero(term) => term.at_least(1) | term.at_most(-1),
            Self::Multiple { term, modulus } => Self::NotMultiple { term, modulus },
            Self::NotMultiple { term, modulus } => Self::Multiple { term, modulus },
            Self::And(parts) => Self::any(parts.into_iter().map(Self::not)),
            Self::Or(parts) => Self::all(parts.into_iter().map(Self::not)),
        }
    }
}

impl BitAnd for Formula {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::all([self, other])
    }
}

impl BitOr for Formula {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::any([self, other])
    }
}
