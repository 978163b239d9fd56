//! The length of a game in which the winner hurries and the loser delays.

use crate::error::{ErrorKind, Result};
use crate::game::{Game, PositionSearch, Quantity};
use crate::rule::{Evaluator, Heap, Heaps};
use crate::table::Builder;
use crate::work::{Meter, Work, allowance};

/// A table is tried only if the work allows this much for each heap, which few rules exceed.
const WORK_PER_HEAP: Work = Work::units(100);

pub(super) struct Remoteness<H> {
    /// A table serves single heaps, in a game that has no header and never splits.
    table: Option<Builder>,
    search: PositionSearch<H>,
    allowance: Work,
}

impl<H: Heap> Remoteness<H> {
    pub(super) fn new(game: &Game) -> Self {
        Self {
            table: (!game.splits() && !H::HAS_HEADER)
                .then(|| Builder::new(game, Quantity::Remoteness)),
            search: PositionSearch::new(&game.rule, Quantity::Remoteness, game.convention()),
            allowance: allowance::MAX_REMOTENESS,
        }
    }

    /// The result is `None` if the length is out of reach.
    pub(super) fn of(&mut self, heaps: &Heaps<H>, meter: &mut Meter) -> Result<Option<u32>> {
        let mut allowed = self.allowance;
        if let Some(table) = &mut self.table
            && let Some(heap) = heaps.single()
        {
            let heap = &heap.numbers()[0];
            if let Some(last) = heap.to_usize() {
                let missing = last.saturating_sub(table.values().end());
                if WORK_PER_HEAP * missing as u64 <= allowed {
                    if_in_reach(meter.within(allowed, |meter| table.extend(last, meter)))?;
                }
            }
            if let Some(length) = table.known(heap) {
                return Ok(Some(length));
            }
            allowed = allowed / 4;
        } else if H::HAS_HEADER && has_number_beyond(heaps, allowed) {
            // Such a game is either short or hopeless, and a short one needs little work.
            allowed = (allowed / 16).max(allowance::MIN_REMOTENESS);
        }
        let searched = meter.within(allowed, |meter| {
            self.search
                .value(heaps, &mut Evaluator::without_sieve(meter))
        });
        let length = if_in_reach(searched)?;
        if length.is_none() {
            self.allowance = (self.allowance / 2).max(allowance::MIN_REMOTENESS);
        }
        Ok(length)
    }
}

/// Whether a number is so large that the work would not do to count it down.
fn has_number_beyond<H: Heap>(heaps: &Heaps<H>, allowed: Work) -> bool {
    let largest = (allowed.in_units() / WORK_PER_HEAP.in_units()) as usize;
    let mut numbers = heaps.sizes().flat_map(Heap::numbers);
    numbers.any(|number| number.to_usize().is_none_or(|number| number > largest))
}

/// A length or a Grundy value needs more heaps than the winner does, and the rule may fail at one of
/// those. That only puts it out of reach, as a limit does.
pub(super) fn if_in_reach<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) => Ok(None),
        result => result.map(Some),
    }
}
