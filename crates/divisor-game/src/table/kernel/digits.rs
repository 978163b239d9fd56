//! Moves that take little, by a digit of the heap. Minimises the digits that are read: neighbouring
//! heaps share their high digits, and the moves of the low ones come from a list.

use super::part::Part;
use super::setting::{CLOSE, Setting};
use crate::arith::Calculator;
use crate::error::Result;
use crate::table::batch::Batch;
use crate::table::decline::{Declined, Fast};
use crate::table::room::bytes_of;
use crate::table::shape::DigitMoves;
use crate::work::{Meter, Reservation};

/// The longest list of endings. It fits the nearest cache.
const MAX_ENDINGS: usize = 1 << 12;

/// The work of reading the high digits of a heap.
const WORK_PER_BEGINNING: usize = 30;

pub(super) struct Digits {
    /// The close move of each digit, if it has one.
    by_digit: Vec<u64>,
    /// The close moves of each string of a few digits that a heap can end in.
    by_ending: Vec<u64>,
    _memory: Reservation,
}

impl Digits {
    /// Declines unless every digit's move is close, since only a listing knows which digits occur.
    pub(super) fn new(
        shape: &DigitMoves,
        start: usize,
        setting: &Setting,
        calc: Calculator,
    ) -> Fast<Self> {
        let mut batch = Batch::new(calc, setting.level);
        // No heap is shorter than an ending, so a zero in one is a real digit.
        let endings = shape.base.pow(start.min(MAX_ENDINGS).ilog(shape.base));
        let bytes = bytes_of::<u64>(shape.base + 2 * endings);
        let memory = batch
            .meter()
            .budget()
            .reserve(bytes, "a list of moves by digit")?;
        let allowed = batch.truths(&shape.condition, 0..shape.base)?;
        let amounts = batch.values(&shape.amount, 0..shape.base)?;
        let mut by_digit = vec![0; shape.base];
        for digit in (0..shape.base).filter(|&digit| allowed[digit]) {
            if !(1..=CLOSE as i64).contains(&amounts[digit]) {
                return Err(Declined::NoFastForm.into());
            }
            by_digit[digit] = 1 << (amounts[digit] - 1);
        }
        batch.tick(2 * endings as u64)?;
        let mut by_ending = vec![0];
        while by_ending.len() < endings {
            let followed_by_each = |front: &u64| {
                let front = *front;
                by_digit.iter().map(move |last| front | last)
            };
            by_ending = by_ending.iter().flat_map(followed_by_each).collect();
        }
        Ok(Self {
            by_digit,
            by_ending,
            _memory: memory,
        })
    }

    /// Adds the close moves of a part.
    pub(super) fn prepare(&self, part: &mut Part, meter: &mut Meter) -> Result<()> {
        let rows = part.heaps.len();
        let endings = self.by_ending.len();
        meter.tick((rows / 2 + WORK_PER_BEGINNING * (rows / endings + 1)) as u64)?;
        part.close.resize(rows, 0);
        let mut row = 0;
        while row < rows {
            let heap = part.heaps.start + row;
            let shared = self.moves_of(heap / endings);
            let own = &self.by_ending[heap % endings..];
            for (close, own) in part.close[row..].iter_mut().zip(own) {
                *close |= shared | own;
            }
            row += own.len();
        }
        Ok(())
    }

    fn moves_of(&self, mut number: usize) -> u64 {
        let base = self.by_digit.len();
        let mut moves = 0;
        while number > 0 {
            moves |= self.by_digit[number % base];
            number /= base;
        }
        moves
    }
}
