//! The one theorem that is used on misère sums.

use crate::arith::Int;
use crate::check::Claim;
use crate::error::{Result, optional};
use crate::game::{Game, Quantity};
use crate::law::prove;
use crate::rule::{Expr, Heaps};
use crate::table::Builder;
use crate::work::{Meter, allowance};

const TABLE_HEAPS: usize = 128;

/// Whether every heap has a move to every smaller one, and to nothing else. For a game that never splits, that is so
/// exactly when the Grundy value in normal play is n, since only the heap v then has the value v.
pub(super) fn is_nim(game: &Game, meter: &mut Meter) -> Result<bool> {
    let (game, claim) = (
        game.in_normal_play(),
        Claim {
            formula: Expr::n(),
            quantity: Quantity::Grundy,
            from: 0,
        },
    );
    let mut table = Builder::new(&game, Quantity::Grundy);
    Ok(!game.splits()
        && optional(meter.within(allowance::RECOGNISING_NIM, |meter| {
            table.extend(TABLE_HEAPS, meter)
        }))?
        .is_some()
        && claim
            .first_failure(0..TABLE_HEAPS, &table, meter)?
            .is_none()
        && prove::by_induction(&game, &claim, &table, meter)?.is_some())
}

pub(super) fn nim_sum(heaps: &Heaps) -> Int {
    heaps.nim_sum(Int::clone)
}

/// Bouton's theorem: misère Nim is won as normal Nim is, unless no heap is above 1, and then it is the reverse.
pub(super) fn wins_nim(heaps: &Heaps) -> bool {
    nim_sum(heaps).is_zero() == heaps.sizes().all(|size| *size == Int::ONE)
}
