//! The values of consecutive heaps, each in as few bits as the largest needs.

use std::fmt::Display;
use std::ops::Range;

use crate::error::{Error, Result};
use crate::work::{Budget, Packed, Reservation};

#[derive(Debug)]
pub(crate) struct Store {
    /// The first heap that is still held. It is a multiple of 64.
    first: usize,
    /// The first heap that is not computed yet.
    end: usize,
    largest: u32,
    cells: Cells,
    /// How many heaps the cells have room for.
    room: usize,
    /// The charge for that room. A store meets its budget only when it first grows.
    memory: Option<Reservation>,
}

#[derive(Debug)]
pub(super) enum Cells {
    Bits(Vec<u64>),
    Bytes(Vec<u8>),
    Halves(Vec<u16>),
    Words(Vec<u32>),
}

/// Runs `$body` with `$get` bound to a lookup for the store's width, so that a loop does not branch
/// on the width.
macro_rules! with_lookup {
    ($store:expr, $get:ident => $body:expr) => {{
        use $crate::table::store::Cells;
        let first = $store.first();
        match $store.cells() {
            Cells::Bits(cells) => {
                let cells = cells.as_slice();
                let $get =
                    move |heap: usize| (cells[(heap - first) / 64] >> (heap % 64)) as u32 & 1;
                $body
            }
            Cells::Bytes(cells) => {
                let cells = cells.as_slice();
                let $get = move |heap: usize| u32::from(cells[heap - first]);
                $body
            }
            Cells::Halves(cells) => {
                let cells = cells.as_slice();
                let $get = move |heap: usize| u32::from(cells[heap - first]);
                $body
            }
            Cells::Words(cells) => {
                let cells = cells.as_slice();
                let $get = move |heap: usize| cells[heap - first];
                $body
            }
        }
    }};
}
pub(super) use with_lookup;

impl Store {
    pub(super) fn of_outcomes() -> Self {
        Self::new(Cells::Bits(Vec::new()))
    }

    pub(super) fn of_numbers() -> Self {
        Self::new(Cells::Bytes(Vec::new()))
    }

    fn new(cells: Cells) -> Self {
        Self {
            first: 0,
            end: 0,
            largest: 0,
            cells,
            room: 0,
            memory: None,
        }
    }

    pub(super) fn first(&self) -> usize {
        self.first
    }

    pub(crate) fn end(&self) -> usize {
        self.end
    }

    pub(crate) fn largest(&self) -> u32 {
        self.largest
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &Cells {
        &self.cells
    }

    #[inline]
    pub(crate) fn get(&self, heap: usize) -> u32 {
        debug_assert!(heap < self.end);
        with_lookup!(self, get => get(heap))
    }

    pub(crate) fn copy(&self, heaps: Range<usize>, into: &mut Vec<u32>) {
        debug_assert!(heaps.end <= self.end);
        with_lookup!(self, get => into.extend(heaps.map(get)));
    }

    /// The values of some heaps as a checkpoint holds them, which is much as the cells do.
    pub(super) fn packed(&self, heaps: Range<usize>) -> Packed {
        let places = heaps.start - self.first..heaps.end - self.first;
        let bytes = match &self.cells {
            Cells::Bits(cells) => packed_bits(cells, places),
            Cells::Bytes(cells) => cells[places].to_vec(),
            Cells::Halves(cells) => joined(cells[places].iter().map(|half| half.to_le_bytes())),
            Cells::Words(cells) => joined(cells[places].iter().map(|word| word.to_le_bytes())),
        };
        Packed {
            heaps,
            bits_each: self.bits_each() as u8,
            bytes,
        }
    }

    fn held(&self) -> usize {
        self.end - self.first
    }

    fn bits_each(&self) -> u128 {
        match self.cells {
            Cells::Bits(_) => 1,
            Cells::Bytes(_) => 8,
            Cells::Halves(_) => 16,
            Cells::Words(_) => 32,
        }
    }

    fn bytes_for(&self, heaps: usize) -> u128 {
        heaps as u128 * self.bits_each() / 8
    }

    /// Whether there is memory for `heaps` in all, at the present width.
    pub(super) fn could_hold(&self, heaps: usize, budget: &Budget) -> bool {
        let own = self.memory.as_ref().map_or(0, Reservation::bytes);
        self.bytes_for(heaps) <= u128::from(own) + u128::from(budget.free_memory())
    }

    fn charge(&mut self, bytes: u128, what: impl Display, budget: &Budget) -> Result<()> {
        let memory = self.memory.get_or_insert_with(|| budget.reservation());
        memory.resize(bytes, what)
    }

    /// Makes room for `heaps` in all, in one allocation, so that growing never needs twice the memory.
    pub(super) fn reserve(&mut self, heaps: usize, budget: &Budget) -> Result<()> {
        if heaps <= self.room {
            return Ok(());
        }
        self.charge(
            self.bytes_for(heaps),
            format_args!("a table of {heaps} values"),
            budget,
        )?;
        let allocated = match &mut self.cells {
            Cells::Bits(cells) => cells.try_reserve_exact(heaps.div_ceil(64) - cells.len()),
            Cells::Bytes(cells) => cells.try_reserve_exact(heaps - cells.len()),
            Cells::Halves(cells) => cells.try_reserve_exact(heaps - cells.len()),
            Cells::Words(cells) => cells.try_reserve_exact(heaps - cells.len()),
        };
        if allocated.is_err() {
            self.release_spare_room(budget)?;
            return Err(Error::limit(format!(
                "the system does not have enough memory for a table of {heaps} values"
            )));
        }
        self.room = heaps;
        Ok(())
    }

    /// Gives back the room that no value fills, so that other work can have it.
    pub(super) fn release_spare_room(&mut self, budget: &Budget) -> Result<()> {
        match &mut self.cells {
            Cells::Bits(cells) => cells.shrink_to_fit(),
            Cells::Bytes(cells) => cells.shrink_to_fit(),
            Cells::Halves(cells) => cells.shrink_to_fit(),
            Cells::Words(cells) => cells.shrink_to_fit(),
        }
        self.room = self.held();
        self.charge(self.bytes_for(self.room), "the table", budget)
    }

    /// Appends the values of the next heaps. After an error, none of them was added.
    pub(super) fn extend(&mut self, values: &[u32], budget: &Budget) -> Result<()> {
        let largest = values
            .iter()
            .fold(self.largest, |largest, &value| largest.max(value));
        if u128::from(largest) >> self.bits_each() != 0 {
            self.widen(largest, budget)?;
        }
        let held = self.held();
        self.reserve(held + values.len(), budget)?;
        match &mut self.cells {
            Cells::Bits(cells) => {
                cells.resize((held + values.len()).div_ceil(64), 0);
                for (index, &value) in (held..).zip(values) {
                    cells[index / 64] |= u64::from(value) << (index % 64);
                }
            }
            Cells::Bytes(cells) => cells.extend(values.iter().map(|&value| value as u8)),
            Cells::Halves(cells) => cells.extend(values.iter().map(|&value| value as u16)),
            Cells::Words(cells) => cells.extend_from_slice(values),
        }
        self.end += values.len();
        self.largest = largest;
        Ok(())
    }

    fn widen(&mut self, largest: u32, budget: &Budget) -> Result<()> {
        let planned_room = self.room;
        self.release_spare_room(budget)?;
        let fits_halves = u16::try_from(largest).is_ok();
        let bytes_each = if fits_halves { 2 } else { 4 };
        // The old cells and the new ones exist side by side for a moment.
        let both = self.bytes_for(self.room) + bytes_each * self.room as u128;
        self.charge(
            both,
            format_args!("a table with values up to {largest}"),
            budget,
        )?;
        let held = self.first..self.end;
        self.cells = with_lookup!(self, get => if fits_halves {
            Cells::Halves(held.map(|heap| get(heap) as u16).collect())
        } else {
            Cells::Words(held.map(get).collect())
        });
        self.release_spare_room(budget)?;
        // A table that no longer fits is refused at its next step, once these values are stored.
        if self.could_hold(planned_room, budget) {
            self.reserve(planned_room, budget)?;
        }
        Ok(())
    }

    pub(super) fn forget_before(&mut self, heap: usize) {
        let count = heap.saturating_sub(self.first) / 64 * 64;
        match &mut self.cells {
            Cells::Bits(cells) => drop(cells.drain(..count / 64)),
            Cells::Bytes(cells) => drop(cells.drain(..count)),
            Cells::Halves(cells) => drop(cells.drain(..count)),
            Cells::Words(cells) => drop(cells.drain(..count)),
        }
        self.first += count;
    }
}

/// The bits at these places, from the lowest of the first byte on. The last byte is filled with zeros.
fn packed_bits(cells: &[u64], places: Range<usize>) -> Vec<u8> {
    let word_from = |place: usize| {
        let next = cells.get(place / 64 + 1).copied().unwrap_or(0);
        let both = u128::from(cells[place / 64]) | (u128::from(next) << 64);
        let wanted = u64::MAX >> (place + 64).saturating_sub(places.end);
        ((both >> (place % 64)) as u64 & wanted).to_le_bytes()
    };
    let mut bytes = joined(places.clone().step_by(64).map(word_from));
    bytes.truncate(places.len().div_ceil(8));
    bytes
}

fn joined<const N: usize>(pieces: impl Iterator<Item = [u8; N]>) -> Vec<u8> {
    pieces.collect::<Vec<_>>().into_flattened()
}
