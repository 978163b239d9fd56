//! The memory that lists and long numbers hold while an evaluation goes on.

use crate::arith::{Calculator, Int};
use crate::error::Result;
use crate::work::Reservation;

/// Less than this is not charged. The account is shared among threads, so touching it for each
/// short list would be slow, and the depth of a rule bounds how much can go uncharged.
const MAX_UNCHARGED_BYTES: u64 = 2048;

/// A vector that grows may hold a spare place for each item.
const SPARE_PLACE: u64 = size_of::<Int>() as u64;

/// What some values hold. It is charged to the budget until this is dropped.
#[derive(Default)]
pub(super) struct Charge {
    bytes: u64,
    reservation: Option<Reservation>,
}

impl Charge {
    /// Counts the digits of a number that is kept while others are computed.
    #[inline]
    pub(super) fn add_number(&mut self, number: &Int, calc: &Calculator) -> Result<()> {
        match number {
            Int::Small(_) => Ok(()),
            Int::Big(_) => self.add(Int::bytes_for(number.bits()), "a number", calc),
        }
    }

    /// Counts one more item of a list that is written out.
    #[inline]
    pub(super) fn add_item(&mut self, item: &Int, calc: &Calculator) -> Result<()> {
        self.add(Int::bytes_for(item.bits()) + SPARE_PLACE, "a list", calc)
    }

    #[inline]
    pub(super) fn add(&mut self, bytes: u64, what: &str, calc: &Calculator) -> Result<()> {
        self.bytes += bytes;
        if self.bytes <= MAX_UNCHARGED_BYTES {
            return Ok(());
        }
        let reservation = self
            .reservation
            .get_or_insert_with(|| calc.meter.budget().reservation());
        reservation.cover(self.bytes.into(), what)
    }
}
