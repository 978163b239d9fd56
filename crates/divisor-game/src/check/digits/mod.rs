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

pub(crate) struct DigitLaw {
    pub(crate) quantity: Quantity,
    pub(crate) domain: Expr,
    pub(crate) formula: Expr,
    pub(crate) numeration: Numeration,
}

pub(crate) fn move_to<H: crate::rule::Heap>(
    _: &Game,
    _: &DigitLaw,
    _: &H,
    _: &crate::arith::Int,
    _: &mut Meter,
) -> crate::error::Result<Option<crate::rule::Heaps<H>>> {
    Ok(None)
}
