//! From a law of positions to a certificate that the checker accepts.

use super::Oracle;
use crate::arith::Int;
use crate::check::{Claim, Theorem};
use crate::error::Result;
use crate::game::Game;
use crate::rule::{Expr, Heaps, Point};
use crate::work::Meter;

/// A set of positions that holds every start, and that no move leaves.
pub(super) fn domain(_: &Game, _: &mut Meter) -> Result<Expr> {
    Ok(Expr::int(1))
}

/// The `law` fits the samples of `positions`, which are those of the `domain`.
pub(super) fn theorem(
    _: &Game,
    _: &Claim,
    _domain: &Expr,
    _law: &Expr,
    _positions: &mut Oracle,
    _: &mut Meter,
) -> Result<Option<Theorem>> {
    Ok(None)
}

/// Legal moves from a position of the theorem's domain that are likely to leave the value `target`.
pub(crate) fn moves_to(
    _: &Theorem,
    _: &Point,
    _target: &Int,
    _: &mut Meter,
) -> Result<Vec<Heaps<Point>>> {
    Ok(Vec::new())
}
