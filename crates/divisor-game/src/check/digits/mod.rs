//! Proofs by automata over digits. There is no method for them yet, so each is declined.

use crate::check::certificate::Numeration;
use crate::check::declined::{Checked, Declined};
use crate::game::{Game, Quantity};
use crate::rule::Expr;
use crate::work::Meter;

pub(super) fn implies(
    _: Numeration,
    _: usize,
    _: &[Expr],
    _: &Expr,
    _: &mut Meter,
) -> Checked<bool> {
    Err(Declined::NoMethod.into())
}

pub(super) fn induction(
    _: &Game,
    _: Quantity,
    _: &Expr,
    _: &Expr,
    _: Numeration,
    _: &mut Meter,
) -> Checked<()> {
    Err(Declined::NoMethod.into())
}
