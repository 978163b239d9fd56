//! Sums of multiples, the form in which different spellings of one expression become equal.

use crate::rule::{Binary, Expr, Op};

/// A longer sum stays one opaque term, which keeps the merging of terms cheap.
const MOST_TERMS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Linear {
    /// Distinct expressions that are no sums, with their factors. One that cancels is kept with factor 0 unless it
    /// is a variable, since evaluating it may still fail.
    pub(crate) terms: Vec<(Expr, i64)>,
    pub(crate) constant: i64,
}

impl Linear {
    pub(crate) fn of(expr: &Expr) -> Self {
        let expanded = || match expr.parts() {
            (Op::Int(value), _) => Self::default().plus(&Self::from(value.small()?), 1),
            (Op::Neg, [a]) => Self::default().plus(&Self::of(a), -1),
            (Op::Binary(Binary::Add), [a, b]) => Self::of(a).plus(&Self::of(b), 1),
            (Op::Binary(Binary::Sub), [a, b]) => Self::of(a).plus(&Self::of(b), -1),
            (Op::Binary(Binary::Mul), [a, b]) => match (Self::of(a), Self::of(b)) {
                (factor, other) | (other, factor) if factor.terms.is_empty() => {
                    Self::default().plus(&other, factor.constant)
                }
                _ => None,
            },
            _ => None,
        };
        expanded().unwrap_or_else(|| Self {
            terms: vec![(expr.clone(), 1)],
            constant: 0,
        })
    }

    /// For an inequality, a sum that is at least 0 exactly when it holds.
    pub(crate) fn slack(condition: &Expr) -> Option<Self> {
        let (smaller, larger, gap) = match condition.parts() {
            (Op::Not, [inner]) => return Self::from(-1).plus(&Self::slack(inner)?, -1),
            (Op::Binary(Binary::Lt), [a, b]) | (Op::Binary(Binary::Gt), [b, a]) => (a, b, -1),
            (Op::Binary(Binary::Le), [a, b]) | (Op::Binary(Binary::Ge), [b, a]) => (a, b, 0),
            _ => return None,
        };
        Self::from(gap)
            .plus(&Self::of(larger), 1)?
            .plus(&Self::of(smaller), -1)
    }

    /// For `a != b` or `a == b`, as `wanted` says, the difference of the two sides.
    pub(crate) fn difference(condition: &Expr, wanted: Binary) -> Option<Self> {
        match condition.parts() {
            (Op::Not, [inner]) => Self::difference(inner, wanted.negated()?),
            (Op::Binary(op), [a, b]) if *op == wanted => Self::of(a).plus(&Self::of(b), -1),
            _ => None,
        }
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
        (self.terms.len() <= MOST_TERMS).then_some(self)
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
