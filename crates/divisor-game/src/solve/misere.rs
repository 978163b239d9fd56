//! The one theorem that is used on misère sums.

use crate::arith::Int;
use crate::error::{Result, optional};
use crate::meter::Meter;
use crate::proof;
use crate::rule::{Expr, Game, Leaves};
use crate::table::{Builder, Claim, Quantity};

const TABLE_HEAPS: usize = 128;
const TABLE_WORK: u64 = 100_000_000;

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
        && optional(meter.within(TABLE_WORK, |meter| table.extend(TABLE_HEAPS, meter)))?.is_some()
        && claim
            .first_failure(0..TABLE_HEAPS, &table, meter)?
            .is_none()
        && proof::by_induction(&game, &claim, &table, meter)?.is_some())
}

pub(super) fn nim_sum(heaps: &Leaves) -> Int {
    heaps
        .iter()
        .filter(|(_, copies)| copies.is_odd())
        .fold(Int::ZERO, |total, (size, _)| &total ^ size)
}

/// Bouton's theorem: misère Nim is won as normal Nim is, unless no heap is above 1, and then it is the reverse.
pub(super) fn wins_nim(heaps: &Leaves) -> bool {
    nim_sum(heaps).is_zero() == heaps.iter().all(|(size, _)| *size == Int::ONE)
}
