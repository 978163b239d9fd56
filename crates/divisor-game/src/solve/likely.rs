//! The moves on one heap that take no listing to find: those that a proof names, and those of Nim.

use super::nim;
use super::valuer::Candidate;
use crate::arith::Int;
use crate::check::Witness;
use crate::error::{ErrorKind, Result};
use crate::rule::{Evaluator, Heaps, Rule};
use crate::work::{Meter, Work, allowance};

/// What the witnesses of proved laws leave of `heap`, when they are aimed at the value `target`.
pub(super) fn witnessed_moves(
    rule: &Rule,
    witnesses: &[Witness],
    heap: &Int,
    target: &Int,
    meter: &mut Meter,
) -> Result<Vec<Heaps>> {
    let allowed = allowance::LIKELY_MOVE + Work::units(64 * heap.bits());
    let mut moves = Vec::new();
    for witness in witnesses {
        let applied = meter.within(allowed, |meter| {
            witness.apply(rule, heap, target, &mut Evaluator::without_sieve(meter))
        });
        match applied {
            Ok(left) => moves.extend(left),
            // A witness need not be defined at the heaps that other witnesses serve.
            Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(moves)
}

/// Those that are legal of the moves that most games have: taking 1, and the winning moves of Nim.
pub(super) fn common_moves(
    rule: &Rule,
    heap: &Int,
    nim_sum: &Int,
    meter: &mut Meter,
) -> Result<Vec<Heaps>> {
    let mut moves = Vec::new();
    for size in std::iter::once(heap - &Int::ONE).chain(nim::winning_sizes(heap, nim_sum)) {
        let left = Heaps::one(size);
        if rule.is_quickly_confirmed(heap, &left, meter)? {
            moves.push(left);
        }
    }
    Ok(moves)
}

/// In Nim every smaller size is a move, so these need no confirming, and no other can win.
pub(super) fn nim_candidates(heaps: &Heaps, meter: &mut Meter) -> Result<Vec<Candidate<Int>>> {
    let nim_sum = heaps.nim_sum(Int::clone);
    // Of three sizes, two are above 1. No move removes both, so even misère play goes by the xor.
    let goes_by_xor = heaps.groups().len() >= 3;
    let mut candidates = Vec::new();
    for heap in heaps.sizes() {
        meter.tick(150 + heap.bits() / 8)?;
        for size in nim::winning_sizes(heap, &nim_sum) {
            if !goes_by_xor || size == heap ^ &nim_sum {
                candidates.push(Candidate {
                    heap: heap.clone(),
                    left: Heaps::one(size),
                    surely_wins: goes_by_xor,
                });
            }
        }
    }
    Ok(candidates)
}
