//! A box of positions, and a dense store of their values.

use std::ops::Range;

use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::work::{Budget, Reservation};

const NAME: &str = "the table";

/// One machine integer for each number of a position.
pub(super) type Numbers = SmallVec<[i64; 8]>;

/// The positions between two corners. Each has an index, in which the last number runs fastest.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    pub(super) axes: Vec<Axis>,
    pub(super) cells: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) first: i64,
    pub(super) length: usize,
    /// The distance between the indices of two neighbours along this axis.
    pub(super) stride: usize,
}

impl Axis {
    pub(super) fn last(&self) -> i64 {
        self.first + (self.length - 1) as i64
    }
}

impl Extent {
    /// Both corners belong to it. The result is `None` if its cells are too many to count.
    pub(super) fn between(first: &[i64], last: &[i64]) -> Option<Self> {
        let mut axes = Vec::new();
        let mut cells: usize = 1;
        for (&first, &last) in first.iter().zip(last).rev() {
            let length = usize::try_from((last - first).checked_add(1)?).ok()?;
            axes.push(Axis {
                first,
                length,
                stride: cells,
            });
            cells = cells.checked_mul(length)?;
        }
        axes.reverse();
        Some(Self { axes, cells })
    }

    #[inline]
    pub(super) fn index(&self, position: &[i64]) -> Option<usize> {
        let mut index = 0;
        for (axis, number) in self.axes.iter().zip(position) {
            let place = usize::try_from(number - axis.first).ok();
            index += place.filter(|place| *place < axis.length)? * axis.stride;
        }
        Some(index)
    }

    pub(super) fn position(&self, index: usize) -> Numbers {
        let number = |axis: &Axis| axis.first + (index / axis.stride % axis.length) as i64;
        self.axes.iter().map(number).collect()
    }

    /// Moves on to the position of the next index.
    #[inline]
    pub(super) fn step(&self, position: &mut [i64]) {
        for (axis, number) in self.axes.iter().zip(position).rev() {
            if *number < axis.last() {
                *number += 1;
                return;
            }
            *number = axis.first;
        }
    }
}

/// An integer that holds a value. Its largest number stands for a value that is not known.
pub(super) trait Cell: Copy + Eq + Into<u32> {
    const UNKNOWN: Self;

    /// The value must be below [`Self::UNKNOWN`].
    fn of(value: u32) -> Self;

    #[inline(always)]
    fn value(self) -> u32 {
        self.into()
    }
}

macro_rules! cell {
    ($($integer:ty),*) => {$(
        impl Cell for $integer {
            const UNKNOWN: Self = Self::MAX;

            #[inline(always)]
            fn of(value: u32) -> Self {
                value as Self
            }
        }
    )*};
}
cell!(u8, u16, u32);

pub(super) enum Cells {
    Narrow(Vec<u8>),
    Medium(Vec<u16>),
    Wide(Vec<u32>),
}

/// Compiles `body` for each width of cell.
macro_rules! with_cells {
    ($store:expr, $cells:ident => $body:expr) => {
        match $store {
            $crate::table::boxes::grid::Cells::Narrow($cells) => $body,
            $crate::table::boxes::grid::Cells::Medium($cells) => $body,
            $crate::table::boxes::grid::Cells::Wide($cells) => $body,
        }
    };
}
pub(super) use with_cells;

pub(super) struct Grid {
    pub(super) extent: Extent,
    /// There is room for the whole box, but those past the last that was written do not exist yet.
    pub(super) cells: Cells,
    memory: Reservation,
}

impl Grid {
    pub(super) fn new(extent: Extent, budget: &Budget) -> Result<Self> {
        let memory = budget.reserve(extent.cells as u128, NAME)?;
        Ok(Self {
            cells: Cells::Narrow(with_room(extent.cells)?),
            extent,
            memory,
        })
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<u32> {
        with_cells!(&self.cells, cells => known(cells, index))
    }

    #[inline]
    pub(super) fn at(&self, position: &[i64]) -> Option<u32> {
        self.get(self.extent.index(position)?)
    }

    /// All these cells must be known.
    pub(super) fn copy(&self, indices: Range<usize>, into: &mut Vec<u32>) {
        with_cells!(&self.cells, cells => into.extend(cells[indices].iter().map(|cell| cell.value())));
    }

    pub(super) fn set(&mut self, index: usize, value: u32) -> Result<()> {
        self.widen_for(value)?;
        self.open_up_to(index + 1);
        with_cells!(&mut self.cells, cells => cells[index] = Cell::of(value));
        Ok(())
    }

    /// Makes the cells before `end` exist.
    pub(super) fn open_up_to(&mut self, end: usize) {
        with_cells!(&mut self.cells, cells => cells.resize(end.max(cells.len()), Cell::UNKNOWN));
    }

    fn widen_for(&mut self, value: u32) -> Result<()> {
        let count = self.extent.cells;
        loop {
            self.cells = match &self.cells {
                Cells::Narrow(cells) if value >= u8::UNKNOWN.into() => {
                    Cells::Medium(widened(cells, count, &mut self.memory)?)
                }
                Cells::Medium(cells) if value >= u16::UNKNOWN.into() => {
                    Cells::Wide(widened(cells, count, &mut self.memory)?)
                }
                Cells::Wide(_) if value == u32::UNKNOWN => {
                    return Err(Error::limit("a value is too large for a table"));
                }
                _ => return Ok(()),
            };
        }
    }
}

#[inline(always)]
pub(super) fn known<C: Cell>(cells: &[C], index: usize) -> Option<u32> {
    let cell = cells.get(index).filter(|cell| **cell != C::UNKNOWN)?;
    Some((*cell).into())
}

fn with_room<C>(count: usize) -> Result<Vec<C>> {
    let mut cells = Vec::new();
    let refused = |_| Error::limit("the system has too little memory for the table");
    cells.try_reserve_exact(count).map_err(refused)?;
    Ok(cells)
}

/// The old cells are charged too while they are copied.
fn widened<Old: Cell, New: Cell>(
    old: &[Old],
    count: usize,
    memory: &mut Reservation,
) -> Result<Vec<New>> {
    let bytes = count as u128 * size_of::<New>() as u128;
    memory.resize(bytes + size_of_val(old) as u128, NAME)?;
    let mut cells = with_room(count)?;
    cells.extend((0..old.len()).map(|index| known(old, index).map_or(New::UNKNOWN, New::of)));
    memory.resize(bytes, NAME)?;
    Ok(cells)
}
