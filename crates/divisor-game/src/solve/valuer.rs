//! What sums, lists of moves and best play need to know about single heaps.

use crate::arith::Int;
use crate::error::Result;
use crate::game::{Basis, Quantity};
use crate::rule::{Heap, Heaps};
use crate::work::{Meter, Work};

/// A Grundy value, or an outcome as 1 for won and 0 for lost.
pub(super) struct Valued {
    pub(super) value: Int,
    pub(super) basis: Basis,
}

impl Valued {
    pub(super) fn computed(value: u32, quantity: Quantity) -> Self {
        Self {
            value: quantity.narrowed(value).into(),
            basis: Basis::Computed,
        }
    }
}

/// A legal move that may win.
pub(super) struct Candidate<H> {
    pub(super) heap: H,
    pub(super) left: Heaps<H>,
    pub(super) surely_wins: bool,
}

/// Finds the values of single heaps, and keeps what it has learnt. A game that splits must be in
/// normal play for that.
pub(super) trait Valuer {
    type Heap: Heap;

    /// It gives up once it has taken more than `allowance`.
    fn of(
        &mut self,
        heap: &Self::Heap,
        quantity: Quantity,
        allowance: Work,
        meter: &mut Meter,
    ) -> Result<Valued>;

    fn allow_conjectures(&mut self, allowed: bool);

    /// When this count rises, the conjectured values that were given before are void.
    fn dropped_conjectures(&self) -> usize;

    /// Legal moves from `heap` that are likely to leave the value `target`, and take no listing to find.
    /// The `nim_sum` is what the whole position would be worth if the game were Nim.
    fn likely_moves(
        &mut self,
        heap: &Self::Heap,
        target: &Int,
        nim_sum: &Int,
        meter: &mut Meter,
    ) -> Result<Vec<Heaps<Self::Heap>>>;

    /// Every move from `heap` that leaves the Grundy value `target`, if a theorem tells.
    fn every_move_to(
        &mut self,
        _heap: &Self::Heap,
        _target: &Int,
        _: &mut Meter,
    ) -> Result<Option<Vec<Heaps<Self::Heap>>>> {
        Ok(None)
    }

    /// Whether the first player wins a sum in misère play, if a theorem tells.
    fn wins_misere(
        &mut self,
        _position: &Heaps<Self::Heap>,
        _: &mut Meter,
    ) -> Result<Option<bool>> {
        Ok(None)
    }

    /// Some moves among which all the winning ones are, if a theorem tells.
    fn only_candidates(
        &mut self,
        _position: &Heaps<Self::Heap>,
        _: &mut Meter,
    ) -> Result<Option<Vec<Candidate<Self::Heap>>>> {
        Ok(None)
    }
}
