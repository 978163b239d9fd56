//! Outcomes for a large set of steps. Few positions are lost, so each of those marks the positions that
//! can reach it, and no position looks through its moves.

use std::collections::BTreeMap;

use super::grid::{Extent, Numbers};
use crate::error::Result;
use crate::work::{Budget, Meter, Reservation};

/// The steps that end in other lines and take the same amounts from the last number.
struct Pattern {
    amounts: Vec<usize>,
    /// What they take from the other numbers.
    across: Vec<Numbers>,
}

pub(super) struct Sieve {
    /// What the steps that stay in their line take, ascending.
    along: Vec<usize>,
    patterns: Vec<Pattern>,
    /// A bit for each cell that is known to be won. Each line starts a new word.
    won: Vec<u64>,
    line_length: usize,
    /// The places of the lost cells that have marked only their own line so far.
    lost: Vec<usize>,
    _memory: Reservation,
}

impl Sieve {
    pub(super) fn new(steps: &[Numbers], extent: &Extent, budget: &Budget) -> Result<Self> {
        let innermost = extent.axes.len() - 1;
        let line_length = extent.axes[innermost].length;
        let mut by_line: BTreeMap<Numbers, Vec<usize>> = BTreeMap::new();
        for taken in steps {
            let amounts = by_line.entry(taken[..innermost].into()).or_default();
            amounts.push(taken[innermost] as usize);
        }
        let mut along = by_line
            .remove(&Numbers::from_elem(0, innermost))
            .unwrap_or_default();
        along.sort_unstable();
        let mut by_amounts: BTreeMap<Vec<usize>, Vec<Numbers>> = BTreeMap::new();
        for (across, mut amounts) in by_line {
            amounts.sort_unstable();
            by_amounts.entry(amounts).or_default().push(across);
        }
        let words = extent.cells / line_length * line_length.div_ceil(64);
        let memory = budget.reserve(
            8 * (words as u128 + 2 * line_length as u128),
            "the table's sieve",
        )?;
        let pattern = |(amounts, across)| Pattern { amounts, across };
        Ok(Self {
            along,
            patterns: by_amounts.into_iter().map(pattern).collect(),
            won: vec![0; words],
            line_length,
            lost: Vec::new(),
            _memory: memory,
        })
    }

    #[inline(always)]
    pub(super) fn is_won(&self, line: usize, place: usize) -> bool {
        self.won[line * self.line_length.div_ceil(64) + place / 64] >> (place % 64) & 1 == 1
    }

    /// Returns the work that it took.
    pub(super) fn add_lost(&mut self, line: usize, place: usize) -> u64 {
        let words = self.line_length.div_ceil(64);
        mark(
            &mut self.won[line * words..],
            place,
            &self.along,
            self.line_length,
        );
        self.lost.push(place);
        self.along.len() as u64
    }

    /// Lets the lost cells of a line that is complete mark the later lines. After an error it can be called again.
    pub(super) fn spread(&mut self, line: usize, extent: &Extent, meter: &mut Meter) -> Result<()> {
        if self.lost.is_empty() {
            return Ok(());
        }
        let start = extent.position(line * self.line_length);
        let words = self.line_length.div_ceil(64);
        let mut marks = vec![0; words];
        for pattern in &self.patterns {
            let marking = pattern.amounts.len() as u64 * self.lost.len() as u64;
            meter.tick(marking + (pattern.across.len() as u64 + 1) * (20 + words as u64 / 2))?;
            marks.fill(0);
            for &place in &self.lost {
                mark(&mut marks, place, &pattern.amounts, self.line_length);
            }
            for across in &pattern.across {
                let mut later = start.clone();
                for (number, amount) in later.iter_mut().zip(across) {
                    *number += amount;
                }
                if let Some(index) = extent.index(&later) {
                    let won = &mut self.won[index / self.line_length * words..];
                    won.iter_mut()
                        .zip(&marks)
                        .for_each(|(won, mark)| *won |= mark);
                }
            }
        }
        self.lost.clear();
        Ok(())
    }
}

/// The amounts ascend.
fn mark(marks: &mut [u64], place: usize, amounts: &[usize], length: usize) {
    let reaching = amounts.iter().map(|amount| place + amount);
    for place in reaching.take_while(|place| *place < length) {
        marks[place / 64] |= 1 << (place % 64);
    }
}
