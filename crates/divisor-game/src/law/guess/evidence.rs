//! What a guess is made from.

use crate::game::Quantity;
use crate::law::Period;

/// The values of the heaps from 0, of which a formula must fit those from `from`.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'e> {
    pub(crate) values: &'e [u32],
    pub(crate) from: usize,
    pub(crate) quantity: Quantity,
    pub(crate) period: Option<Period>,
}

impl Evidence<'_> {
    /// A formula is fitted to the heaps below this and a few rare ones, so that the rest can tell a law from a memorised table.
    pub(crate) fn fitted_end(&self) -> usize {
        let count = self.values.len() - self.from;
        self.from + count / if count < 800 { 2 } else { 8 }
    }
}
