//! Moves to every heap of an interval. Minimises the work for each heap to the distance that the interval's ends move:
//! a count of each value slides with it, and a tree of bits finds the next absent value.

use std::ops::Range;

use super::near::{Context, Lazy};
use crate::error::Result;
use crate::table::shape::Piece;
use crate::work::Meter;

/// More patterns than this would cost more memory than sliding saves.
const MOST_TALLIES: usize = 128;

/// All the interval clauses of a rule share one count, so that the values of one never fill the gaps of another.
pub(super) struct Intervals {
    /// For each clause: its source, its modulus, and its pieces for each heap.
    clauses: Vec<(usize, usize, usize)>,
    /// Heaps with the same residue patterns share a tally, which slides from one of them to the next.
    tallies: Vec<Tally>,
    current: usize,
    /// The pieces of all clauses for the current heap, and the modulus of each.
    joined: Vec<Piece>,
    moduli: Vec<usize>,
}

#[derive(Default)]
struct Tally {
    windows: Vec<Piece>,
    counts: Vec<u32>,
    present: BitTree,
    /// Every smaller value is present, so a search starts here.
    full_below: usize,
}

impl Intervals {
    pub(super) fn new(clauses: Vec<(usize, usize, usize)>) -> Self {
        let moduli = clauses
            .iter()
            .flat_map(|&(_, modulus, each)| std::iter::repeat_n(modulus, each))
            .collect();
        Self {
            clauses,
            tallies: Vec::new(),
            current: 0,
            joined: Vec::new(),
            moduli,
        }
    }
}

impl Lazy for Intervals {
    fn begin(&mut self, at: &Context, meter: &mut Meter) -> Result<bool> {
        let pieces = |&(source, _, each): &(usize, usize, usize)| {
            &at.part.pieces[source][at.row * each..][..each]
        };
        let wanted = match self.clauses.as_slice() {
            [only] => pieces(only),
            all => {
                self.joined.clear();
                self.joined.extend(all.iter().flat_map(pieces));
                &self.joined
            }
        };
        // A tally whose window has left the store cannot slide any more.
        let held = |window: &Piece| window.first >= at.store.first() || window.first == window.end;
        let fits = |tally: &Tally| {
            tally
                .windows
                .iter()
                .zip(wanted)
                .all(|(old, new)| old.pattern == new.pattern && held(old))
        };
        self.current = self.tallies.iter().position(fits).unwrap_or_else(|| {
            if self.tallies.len() == MOST_TALLIES {
                self.tallies.clear();
            }
            let windows = wanted
                .iter()
                .map(|piece| Piece {
                    end: piece.first,
                    ..*piece
                })
                .collect();
            self.tallies.push(Tally {
                windows,
                ..Tally::default()
            });
            self.tallies.len() - 1
        });
        let (tally, mut moves) = (&mut self.tallies[self.current], false);
        for (index, (new, &modulus)) in wanted.iter().zip(&self.moduli).enumerate() {
            let old = std::mem::replace(&mut tally.windows[index], *new);
            meter.tick(
                10 + 5 * (new.first.abs_diff(old.first) + new.end.abs_diff(old.end)) as u64,
            )?;
            tally.count::<true>(new.first..new.end.min(old.first), new, modulus, at);
            tally.count::<true>(new.first.max(old.end)..new.end, new, modulus, at);
            tally.count::<false>(old.first..old.end.min(new.first), new, modulus, at);
            tally.count::<false>(old.first.max(new.end)..old.end, new, modulus, at);
            moves |= new.first < new.end;
        }
        Ok(moves)
    }

    fn next_absent(&mut self, from: u32, _: &mut Meter) -> Result<u32> {
        let tally = &mut self.tallies[self.current];
        let absent = tally
            .present
            .next_clear((from as usize).max(tally.full_below));
        if from as usize <= tally.full_below {
            tally.full_below = absent;
        }
        Ok(absent as u32)
    }

    fn record(&mut self, _: usize, _: u32) {}

    fn bytes(&self) -> usize {
        self.tallies
            .iter()
            .map(|tally| 5 * tally.counts.capacity())
            .sum()
    }
}

impl Tally {
    /// Counts the heaps that have a piece's pattern, in or out.
    #[inline(always)]
    fn count<const ENTER: bool>(
        &mut self,
        heaps: Range<usize>,
        piece: &Piece,
        modulus: usize,
        at: &Context,
    ) {
        for heap in heaps {
            if !piece.allows(heap, modulus) {
                continue;
            }
            let value = at.value(heap) as usize;
            if value >= self.counts.len() {
                self.counts.resize(value + 64, 0);
            }
            let count = &mut self.counts[value];
            *count = if ENTER {
                count.strict_add(1)
            } else {
                *count - 1
            };
            if *count == u32::from(ENTER) {
                self.present.flip(value);
                self.full_below = self.full_below.min(value);
            }
        }
    }
}

/// A set of bits in which each level has a bit for each full word of the level below.
#[derive(Default)]
struct BitTree([Vec<u64>; 6]);

impl BitTree {
    #[inline(always)]
    fn flip(&mut self, mut bit: usize) {
        for level in &mut self.0 {
            if bit / 64 >= level.len() {
                level.resize(bit / 64 + 1, 0);
            }
            let (word, own) = (&mut level[bit / 64], 1 << (bit % 64));
            *word ^= own;
            if *word | own != u64::MAX {
                return;
            }
            bit /= 64;
        }
    }

    #[inline(always)]
    fn next_clear(&self, from: usize) -> usize {
        self.clear_in_word(0, from)
            .unwrap_or_else(|| self.clear_in_later_word(0, from))
    }

    #[inline(always)]
    fn clear_in_word(&self, level: usize, from: usize) -> Option<usize> {
        let word = self
            .0
            .get(level)
            .and_then(|words| words.get(from / 64))
            .copied()
            .unwrap_or(0);
        let bits = word | ((1 << (from % 64)) - 1);
        (bits != u64::MAX).then(|| from / 64 * 64 + bits.trailing_ones() as usize)
    }

    fn clear_in_later_word(&self, level: usize, from: usize) -> usize {
        let (above, next) = (level + 1, from / 64 + 1);
        let index = self
            .clear_in_word(above, next)
            .unwrap_or_else(|| self.clear_in_later_word(above, next));
        self.clear_in_word(level, 64 * index)
            .expect("the level above knows which words are full")
    }
}
