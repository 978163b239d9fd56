//! Vectors that are charged to the memory account before they grow.

use crate::error::Result;
use crate::work::Reservation;

/// Makes room for `length` items in all, and adds what that takes to `memory`.
#[inline]
pub(super) fn make_room<T>(
    items: &mut Vec<T>,
    length: usize,
    memory: &mut Reservation,
    what: &str,
) -> Result<()> {
    if length > items.capacity() {
        let capacity = charge_growth::<T>(items.capacity(), length, memory, what)?;
        items.reserve_exact(capacity - items.len());
    }
    Ok(())
}

/// Charges for a collection that grows from `capacity` to hold `length` items, and returns its new
/// capacity. It grows by a quarter, since doubling could waste half of the memory limit.
#[cold]
pub(super) fn charge_growth<T>(
    capacity: usize,
    length: usize,
    memory: &mut Reservation,
    what: &str,
) -> Result<usize> {
    let grown = length.max(capacity + capacity / 4 + 4);
    charge_more(bytes_of::<T>(grown - capacity), memory, what)?;
    Ok(grown)
}

pub(super) fn charge_more(bytes: u128, memory: &mut Reservation, what: &str) -> Result<()> {
    memory.resize(u128::from(memory.bytes()) + bytes, what)
}

pub(super) fn bytes_of<T>(count: usize) -> u128 {
    count as u128 * size_of::<T>() as u128
}
