//! The values of a box of inputs, for code that counts the work itself.

use std::ops::RangeInclusive;

use super::rows::extent_of;
use super::source::Source;
use crate::arith::Int;
use crate::error::Result;
use crate::game::{Admission, Game, Quantity};
use crate::rule::{Evaluator, Point};
use crate::work::Meter;

/// The work on one input, apart from its condition and its value.
const INPUT_WORK: u64 = 60;

/// Visits each input in the box that the game admits, with its value. No range may be empty.
pub(crate) fn visit_box(
    game: &Game,
    quantity: Quantity,
    ranges: &[RangeInclusive<u64>],
    meter: &mut Meter,
    mut visit: impl FnMut(&[i64], u32, &mut Meter) -> Result<()>,
) -> Result<()> {
    let inputs = extent_of(ranges, meter.budget())?;
    let mut source = Source::new(game, quantity, &inputs, meter)?;
    let mut input = inputs.position(0);
    for _ in 0..inputs.cells {
        meter.tick(INPUT_WORK)?;
        let point: Point = input.iter().copied().map(Int::from).collect();
        let admission = game.admit(&point, &mut Evaluator::without_sieve(meter))?;
        if let Admission::Position(position) = admission {
            let value = source.value(&position, meter)?;
            visit(&input, quantity.narrowed(value), meter)?;
        }
        inputs.step(&mut input);
    }
    Ok(())
}
