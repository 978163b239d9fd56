//! Nim, however it is spelt. It is the one game whose misère sums have a theorem here.

use crate::arith::Int;
use crate::check::Claim;
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Quantity};
use crate::law::prove;
use crate::rule::{Expr, Heaps};
use crate::table::Builder;
use crate::work::{Meter, allowance};

/// The table from which the witnesses of the proof are guessed has this many heaps.
const TABLE_HEAPS: usize = 128;

/// Whether it is proved that every heap has a move to every smaller one, and to nothing else. For a game
/// that never splits, that is so exactly when the Grundy value in normal play is n, since only the heap v
/// then has the value v.
pub(crate) fn is_proved(game: &Game, meter: &mut Meter) -> Result<bool> {
    if game.splits() {
        return Ok(false);
    }
    let game = game.in_normal_play();
    let mut table = Builder::new(&game, Quantity::Grundy);
    match meter.within(allowance::RECOGNISING_NIM, |meter| {
        table.extend(TABLE_HEAPS, meter)
    }) {
        Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) => {
            return Ok(false);
        }
        result => result?,
    }
    if (0..TABLE_HEAPS).any(|heap| table.values().get(heap) as usize != heap) {
        return Ok(false);
    }
    let claim = Claim {
        formula: Expr::n(),
        quantity: Quantity::Grundy,
        from: 0,
    };
    Ok(prove::by_induction(&game, &claim, &table, meter)?.is_some())
}

/// Bouton's theorem: misère Nim is won as normal Nim is, unless no heap is above 1, and then it is the reverse.
pub(super) fn wins_misere(heaps: &Heaps) -> bool {
    let wins_normal_play = !heaps.nim_sum(Int::clone).is_zero();
    let has_only_ones = heaps.sizes().all(|size| *size == Int::ONE);
    wins_normal_play != has_only_ones
}

/// Every size that a winning move may leave of `heap`, in either convention: the one that cancels the
/// other heaps, and 1 and 0 for the end of a misère game.
pub(super) fn winning_sizes(heap: &Int, nim_sum: &Int) -> impl Iterator<Item = Int> {
    [heap ^ nim_sum, Int::ONE, Int::ZERO]
        .into_iter()
        .filter(move |size| size < heap)
}
