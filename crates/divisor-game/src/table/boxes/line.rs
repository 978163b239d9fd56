//! The values of a stretch of one line, where they are below 64 and only steps stay in the line.

use super::grid::Cell;
use super::reach::Jump;
use crate::game::Quantity;

/// The values of this many latest cells stay in registers, since each cell waits for them.
const LATEST: usize = 4;

pub(super) struct LineSteps<'j> {
    /// The steps within the line, which have entered the stretch.
    pub(super) jumps: &'j [Jump],
    pub(super) quantity: Quantity,
    pub(super) end_value: u32,
}

impl LineSteps<'_> {
    /// Gives values to the cells from `first` on, whose other moves reach the sets in `reached`.
    /// Returns how many it has settled. If those are not all, the next one has the value 64.
    pub(super) fn settle<C: Cell>(&self, reached: &[u64], cells: &mut [C], first: usize) -> usize {
        let farthest = self.jumps.iter().map(|jump| jump.distance).max();
        let all_apply = self
            .jumps
            .iter()
            .map(|jump| jump.from)
            .fold(LATEST, usize::max);
        if farthest.is_none_or(|farthest| farthest > LATEST) || all_apply >= reached.len() {
            return self.settle_any(reached, cells, first);
        }
        let (head, rest) = reached.split_at(all_apply);
        let settled = self.settle_any(head, cells, first);
        if settled < head.len() {
            return settled;
        }
        // If no step reaches the neighbouring cell, the processor works on two cells at once.
        if self.jumps.iter().any(|jump| jump.distance == 1) {
            settled + self.settle_short::<C, 1>(rest, cells, first + settled)
        } else {
            settled + self.settle_short::<C, 2>(rest, cells, first + settled)
        }
    }

    fn settle_any<C: Cell>(&self, reached: &[u64], cells: &mut [C], first: usize) -> usize {
        let largest = self.quantity.narrowed(u32::MAX);
        for (place, mut set) in reached.iter().copied().enumerate() {
            for jump in self.jumps {
                if place >= jump.from {
                    set |= 1 << (cells[first + place - jump.distance].value() % 64);
                }
            }
            if set == u64::MAX {
                return place;
            }
            let value = if set == 0 {
                self.end_value
            } else {
                set.trailing_ones().min(largest)
            };
            cells[first + place] = C::of(value);
        }
        reached.len()
    }

    /// There are steps, each has a distance from `SHORTEST` to [`LATEST`], and each can be made from all these cells.
    fn settle_short<C: Cell, const SHORTEST: usize>(
        &self,
        reached: &[u64],
        cells: &mut [C],
        first: usize,
    ) -> usize {
        // For an outcome, it matters only whether the value 0 is reached.
        let relevant = if self.quantity == Quantity::Outcome {
            1
        } else {
            u64::MAX
        };
        let mut masks = [0; LATEST];
        for jump in self.jumps {
            masks[jump.distance - 1] = relevant;
        }
        // Each value is held as a word with only its bit set.
        let mut latest: [u64; LATEST] =
            std::array::from_fn(|back| 1 << (cells[first - 1 - back].value() % 64));
        for (place, (cell, far)) in cells[first..].iter_mut().zip(reached).enumerate() {
            let mut set = far & relevant;
            for back in (SHORTEST - 1..LATEST).rev() {
                set |= latest[back] & masks[back];
            }
            // The lowest clear bit is the mex.
            let bit = !set & set.wrapping_add(1);
            if bit == 0 {
                return place;
            }
            *cell = C::of(bit.trailing_zeros());
            latest = [bit, latest[0], latest[1], latest[2]];
        }
        reached.len()
    }
}
