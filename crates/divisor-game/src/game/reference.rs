//! The plain table: every move from every heap, straight from the definition. All faster code is
//! tested against it, and the checker takes its base cases from it.

use super::Game;
use super::options::Options;
use super::value::{Nimber, Quantity};
use crate::arith::Int;
use crate::error::Result;
use crate::rule::{Evaluator, Heaps};
use crate::work::{Meter, Reservation};

/// The value of `heap`, given those of all smaller heaps. A game that splits must be in normal play
/// and be asked for Grundy values, since no other values add up.
pub(crate) fn value_by_definition(
    game: &Game,
    quantity: Quantity,
    heap: usize,
    smaller: impl Fn(usize) -> u32,
    evaluator: &mut Evaluator,
) -> Result<u32> {
    let mut options = Options::new(quantity, game.convention());
    game.rule
        .moves(&Int::from(heap), evaluator, &mut |_, left| {
            options.add(game.value_left(&left, quantity, &smaller));
            Ok(true)
        })?;
    options.value()
}

impl Game {
    /// The value of what a move leaves, from the values of its heaps, which are within a table.
    #[inline]
    pub(crate) fn value_left(
        &self,
        left: &Heaps,
        quantity: Quantity,
        value_of: impl Fn(usize) -> u32,
    ) -> u32 {
        if left.is_empty() && quantity != Quantity::Remoteness {
            return self.convention().end_value().0;
        }
        let index = |size: &Int| size.to_usize().expect("a move leaves less than its heap");
        left.nim_sum(|size| Nimber(value_of(index(size)))).0
    }
}

/// The Grundy values of the heaps from 0. A misère game must not split.
pub(crate) struct ReferenceTable {
    game: Game,
    values: Vec<Nimber>,
    memory: Reservation,
}

impl ReferenceTable {
    pub(crate) fn new(game: &Game, meter: &Meter) -> Self {
        Self {
            game: game.clone(),
            values: Vec::new(),
            memory: meter.budget().reservation(),
        }
    }

    pub(crate) fn values(&self) -> &[Nimber] {
        &self.values
    }

    /// Computes the heaps below `end`. Those that were computed before an error stay.
    pub(crate) fn extend_to(&mut self, end: usize, meter: &mut Meter) -> Result<()> {
        let mut evaluator = Evaluator::without_sieve(meter);
        for heap in self.values.len()..end {
            evaluator.calc.tick(50)?;
            // A growing vector may hold twice what it uses.
            let bytes = 2 * size_of::<Nimber>() as u128 * heap as u128;
            self.memory.cover(bytes, "the base cases of a proof")?;
            let smaller = |heap: usize| self.values[heap].0;
            let value =
                value_by_definition(&self.game, Quantity::Grundy, heap, smaller, &mut evaluator)?;
            self.values.push(Nimber(value));
        }
        Ok(())
    }
}
