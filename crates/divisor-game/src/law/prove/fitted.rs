//! Witnesses that are made to measure: formulas that give one actual move, and so may give its like
//! from other heaps.

use crate::arith::Int;
use crate::check::Witness;
use crate::rule::Expr;

/// A loop's value is compared with the heap, with half of it, and so on up to this share.
const MAX_SHARES: i64 = 6;

/// The most witnesses that are made from one move.
const MAX_PER_MOVE: usize = 100;

/// The most landmarks that are tried for one loop of a move.
const MAX_LANDMARKS: usize = 3;

/// A formula, and its value at the heap from which the move is made.
pub(super) struct Evaluated<'e> {
    pub(super) formula: &'e Expr,
    pub(super) value: Int,
}

pub(super) struct Fitter<'f> {
    pub(super) heap: i64,
    /// A larger constant in a formula would be a coincidence.
    pub(super) largest_constant: i64,
    pub(super) landmarks: Vec<Evaluated<'f>>,
}

impl Fitter<'_> {
    /// The witnesses that agree at this heap with `actual`, whose values are constants.
    pub(super) fn witnesses(&self, actual: &Witness) -> Vec<Witness> {
        let mut rows = vec![Vec::new()];
        for value in &actual.values {
            let formulas = self.formulas(value);
            let longer = |row: &Vec<Expr>| {
                let with =
                    |formula: &Expr| [row.as_slice(), std::slice::from_ref(formula)].concat();
                formulas.iter().map(with).collect::<Vec<_>>()
            };
            rows = rows.iter().flat_map(longer).take(MAX_PER_MOVE).collect();
        }
        let witness = |values| Witness {
            clause: actual.clause,
            values,
        };
        rows.into_iter().map(witness).collect()
    }

    fn formulas(&self, constant: &Expr) -> Vec<Expr> {
        let mut formulas = vec![constant.clone()];
        let Some(value) = constant.as_small() else {
            return formulas;
        };
        let landmarks = self.landmarks.iter().filter(|landmark| {
            landmark.value.small() == Some(value) && !landmark.formula.is_constant()
        });
        formulas.extend(
            landmarks
                .take(MAX_LANDMARKS)
                .map(|landmark| landmark.formula.clone()),
        );
        for shares in 1..=MAX_SHARES {
            let offset = value.saturating_sub(self.heap / shares);
            if offset.saturating_abs() <= self.largest_constant / shares {
                formulas.push(Expr::n().over(shares).plus(offset));
            }
        }
        formulas
    }
}
