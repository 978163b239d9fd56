//! Sums of multiples, the form in which different spellings of one expression become equal.

use super::expr::{Binary, Expr, Op};
use super::view::View;

/// A longer sum stays one opaque term, which keeps the merging of terms cheap.
const MAX_TERMS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Linear {
    /// Distinct expressions that are no sums, with their factors. One that cancels is kept with factor 0 unless it
    /// is a variable, since evaluating it may still fail.
    pub(crate) terms: Vec<(Expr, i64)>,
    pub(crate) constant: i64,
}

impl Linear {
    pub(crate) fn of(expr: &Expr) -> Self {
        Self::expanded(expr).unwrap_or_else(|| Self {
            terms: vec![(expr.clone(), 1)],
            constant: 0,
        })
    }

    /// `None` if the expression stays one opaque term.
    fn expanded(expr: &Expr) -> Option<Self> {
        if let Some(value) = expr.as_int() {
            return Self::from(value.small()?).times(1);
        }
        if let View::Neg(operand) = expr.view() {
            return Self::of(operand).times(-1);
        }
        let View::Binary {
            op: op @ (Binary::Add | Binary::Sub | Binary::Mul),
            left,
            right,
        } = expr.view()
        else {
            return None;
        };
        let left = Self::of(left);
        let right = Self::of(right);
        if op == Binary::Add {
            left.plus(&right, 1)
        } else if op == Binary::Sub {
            left.plus(&right, -1)
        } else if let Some(factor) = left.as_constant() {
            right.times(factor)
        } else {
            left.times(right.as_constant()?)
        }
    }

    /// For an inequality, a sum that is at least 0 exactly when it holds.
    pub(crate) fn slack(condition: &Expr) -> Option<Self> {
        if let View::Not(inner) = condition.view() {
            return Self::from(-1).plus(&Self::slack(inner)?, -1);
        }
        let View::Binary {
            op: op @ (Binary::Lt | Binary::Le | Binary::Gt | Binary::Ge),
            left,
            right,
        } = condition.view()
        else {
            return None;
        };
        let (smaller, larger) = if matches!(op, Binary::Lt | Binary::Le) {
            (left, right)
        } else {
            (right, left)
        };
        let gap = if matches!(op, Binary::Lt | Binary::Gt) {
            -1
        } else {
            0
        };
        Self::from(gap)
            .plus(&Self::of(larger), 1)?
            .plus(&Self::of(smaller), -1)
    }

    /// For `a != b` or `a == b`, as `wanted` says, the difference of the two sides.
    pub(crate) fn difference(condition: &Expr, wanted: Binary) -> Option<Self> {
        if let View::Not(inner) = condition.view() {
            Self::difference(inner, wanted.negated()?)
        } else if let View::Binary { op, left, right } = condition.view()
            && op == wanted
        {
            Self::of(left).plus(&Self::of(right), -1)
        } else {
            None
        }
    }

    fn times(&self, factor: i64) -> Option<Self> {
        Self::default().plus(self, factor)
    }

    /// `self + factor * other`, unless a coefficient grows large.
    pub(crate) fn plus(mut self, other: &Self, factor: i64) -> Option<Self> {
        let add = |a: i64, b: i64| {
            a.checked_add(b.checked_mul(factor)?)
                .filter(|sum| sum.unsigned_abs() < 1 << 62)
        };
        self.constant = add(self.constant, other.constant)?;
        for (term, coefficient) in &other.terms {
            match self.terms.iter_mut().find(|(known, _)| known == term) {
                Some((_, known)) => *known = add(*known, *coefficient)?,
                None => self.terms.push((term.clone(), add(0, *coefficient)?)),
            }
        }
        self.terms
            .retain(|(term, coefficient)| *coefficient != 0 || !matches!(term.op, Op::Var(_)));
        (self.terms.len() <= MAX_TERMS).then_some(self)
    }

    /// The factor of the variable in `slot`, and the rest, if the rest is free of that variable.
    pub(crate) fn split(&self, slot: usize) -> Option<(i64, Self)> {
        let (own, terms): (Vec<_>, Vec<_>) = self
            .terms
            .iter()
            .cloned()
            .partition(|(term, _)| term.is_variable(slot));
        let free = terms.iter().all(|(term, _)| !term.uses(slot));
        free.then(|| {
            (
                own.first().map_or(0, |(_, factor)| *factor),
                Self {
                    terms,
                    constant: self.constant,
                },
            )
        })
    }

    pub(crate) fn negated(&self) -> Self {
        let terms = self
            .terms
            .iter()
            .map(|(term, factor)| (term.clone(), -factor))
            .collect();
        Self {
            terms,
            constant: -self.constant,
        }
    }

    pub(crate) fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub(crate) fn to_expr(&self) -> Expr {
        let scaled = |term: &Expr, by: i64| term.clone().times(by);
        let added = self
            .terms
            .iter()
            .filter(|(_, factor)| *factor >= 0)
            .map(|(term, factor)| scaled(term, *factor));
        let taken = self
            .terms
            .iter()
            .filter(|(_, factor)| *factor < 0)
            .map(|(term, factor)| scaled(term, -factor));
        match added.reduce(|sum, term| sum + term) {
            Some(sum) => taken.fold(sum, |sum, term| sum - term).plus(self.constant),
            None => taken.fold(Expr::int(self.constant), |sum, term| sum - term),
        }
    }
}

impl From<i64> for Linear {
    fn from(constant: i64) -> Self {
        Self {
            terms: Vec::new(),
            constant,
        }
    }
}
