//! Evaluation for many heaps at once. Walking the tree is paid once for a frame of rows, not once a
//! row.
//!
//! Where an expression fails, this only declines. The plain evaluator alone knows the order in which
//! Python would fail.

mod bounds;
mod buffer;
mod columns;
mod cost;
mod evaluate;
mod folds;
mod frame;
mod functions;
mod loops;

pub(super) use columns::Column;
pub(super) use frame::Frame;

use crate::arith::Calculator;
use crate::error::Result;
use crate::rule::Evaluator;
use crate::table::vector::Level;
use crate::work::Meter;

pub(super) struct Batch<'a> {
    pub(super) plain: Evaluator<'a>,
    pub(super) level: Level,
}

impl<'a> Batch<'a> {
    pub(super) fn new(calc: Calculator<'a>, level: Level) -> Self {
        Self {
            plain: Evaluator::new(calc),
            level,
        }
    }

    pub(super) fn meter(&mut self) -> &mut Meter {
        self.plain.calc.meter
    }

    #[inline]
    pub(super) fn tick(&mut self, units: u64) -> Result<()> {
        self.plain.calc.tick(units)
    }
}
