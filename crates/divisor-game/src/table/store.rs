//! The values of consecutive heaps, each in as few bits as the largest needs.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::work::Budget;

#[derive(Debug)]
pub(crate) struct Store {
    /// The first heap that is still held; a multiple of 64.
    first: usize,
    /// The first heap that is not computed yet.
    end: usize,
    largest: u32,
    pub(super) cells: Cells,
}

#[derive(Debug)]
pub(super) enum Cells {
    Bits(Vec<u64>),
    Bytes(Vec<u8>),
    Halves(Vec<u16>),
    Words(Vec<u32>),
}

/// Runs `$body` with `$get` bound to a lookup for the store's width, so that a loop does not branch on the width.
macro_rules! with_lookup {
    ($store:expr, $get:ident => $body:expr) => {{
        use $crate::table::store::Cells;
        let first = $store.first();
        match &$store.cells {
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
    pub(super) fn new(one_bit: bool) -> Self {
        Self {
            first: 0,
            end: 0,
            largest: 0,
            cells: if one_bit {
                Cells::Bits(Vec::new())
            } else {
                Cells::Bytes(Vec::new())
            },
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

    #[inline]
    pub(crate) fn get(&self, heap: usize) -> u32 {
        debug_assert!(heap < self.end);
        with_lookup!(self, get => get(heap))
    }

    pub(crate) fn copy(&self, heaps: Range<usize>, into: &mut Vec<u32>) {
        debug_assert!(heaps.end <= self.end);
        with_lookup!(self, get => into.extend(heaps.map(get)));
    }

    fn bits_each(&self) -> u128 {
        match self.cells {
            Cells::Bits(_) => 1,
            Cells::Bytes(_) => 8,
            Cells::Halves(_) => 16,
            Cells::Words(_) => 32,
        }
    }

    pub(super) fn bytes_for(&self, heaps: usize) -> u128 {
        heaps as u128 * self.bits_each() / 8
    }

    /// Makes room for `heaps` in all, in one allocation, so that growing never needs twice the memory.
    pub(super) fn reserve(&mut self, heaps: usize, budget: &Budget) -> Result<()> {
        budget.require_memory(
            self.bytes_for(heaps),
            format_args!("a table of {heaps} heaps"),
        )?;
        let more = heaps.saturating_sub(self.end - self.first);
        let reserved = match &mut self.cells {
            Cells::Bits(cells) => cells.try_reserve_exact(more / 64 + 1),
            Cells::Bytes(cells) => cells.try_reserve_exact(more),
            Cells::Halves(cells) => cells.try_reserve_exact(more),
            Cells::Words(cells) => cells.try_reserve_exact(more),
        };
        reserved.map_err(|_| {
            Error::limit(format!(
                "the system has no memory for a table of {heaps} heaps"
            ))
        })
    }

    pub(super) fn extend(&mut self, values: &[u32], budget: &Budget) -> Result<()> {
        let largest = values
            .iter()
            .fold(self.largest, |largest, &value| largest.max(value));
        if u128::from(largest) >> self.bits_each() != 0 {
            self.widen(largest, budget)?;
        }
        match &mut self.cells {
            Cells::Bits(cells) => {
                cells.resize((self.end - self.first + values.len()).div_ceil(64), 0);
                for (index, &value) in (self.end - self.first..).zip(values) {
                    cells[index / 64] |= u64::from(value) << (index % 64);
                }
            }
            Cells::Bytes(cells) => cells.extend(values.iter().map(|&value| value as u8)),
            Cells::Halves(cells) => cells.extend(values.iter().map(|&value| value as u16)),
            Cells::Words(cells) => cells.extend_from_slice(values),
        }
        (self.end, self.largest) = (self.end + values.len(), largest);
        Ok(())
    }

    fn widen(&mut self, largest: u32, budget: &Budget) -> Result<()> {
        let (held, halves) = (self.first..self.end, u16::try_from(largest).is_ok());
        let bytes = self.bytes_for(held.len()) + held.len() as u128 * if halves { 2 } else { 4 };
        budget.require_memory(bytes, format_args!("a table with values up to {largest}"))?;
        self.cells = with_lookup!(self, get => if halves {
            Cells::Halves(held.map(|heap| get(heap) as u16).collect())
        } else {
            Cells::Words(held.map(get).collect())
        });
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
