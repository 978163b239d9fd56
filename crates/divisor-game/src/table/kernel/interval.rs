//! Moves to every heap of an interval. Minimises the work for each heap to the distance that the interval's ends move:
//! a count of each value slides with it, and a tree of bits finds the next absent value.

use super::near::{Context, Lazy};
use crate::error::Result;
use crate::meter::Meter;
use crate::rule::shape::Piece;

/// More patterns than this would cost more memory than sliding saves.
const MOST_TALLIES: usize = 128;

/// All the interval clauses of a rule share one count, so that the values of one never fill the gaps of another.
pub(super) struct Intervals {
    /// For each clause: its source, its modulus, and its pieces for each heap.
    clauses: Vec<(usize, usize, usize)>,
    /// Heaps with the same residue patterns share a tally, which slides from one of them to the next.
    tallies: Vec<Tally>,
    current: usize,
    wanted: Vec<(Piece, usize)>,
}

struct Tally {
    windows: Vec<Piece>,
    counts: Vec<u32>,
    present: BitTree,
}

impl Intervals {
    pub(super) fn new(clauses: Vec<(usize, usize, usize)>) -> Self {
        Self { clauses, tallies: Vec::new(), current: 0, wanted: Vec::new() }
    }
}

impl Lazy for Intervals {
    fn begin(&mut self, at: &Context, meter: &mut Meter) -> Result<bool> {
        self.wanted.clear();
        for &(source, modulus, each) in &self.clauses {
            self.wanted.extend(at.part.pieces[source][at.row * each..][..each].iter().map(|piece| (*piece, modulus)));
        }
        // A tally whose window has left the store cannot slide any more.
        let held = |window: &Piece| window.first == window.end || window.first >= at.store.first();
        let fits = |tally: &Tally| {
            tally.windows.iter().zip(&self.wanted).all(|(old, (new, _))| old.pattern == new.pattern && held(old))
        };
        self.current = self.tallies.iter().position(fits).unwrap_or_else(|| {
            if self.tallies.len() == MOST_TALLIES {
                self.tallies.clear();
            }
            let windows = self.wanted.iter().map(|(piece, _)| Piece { end: piece.first, ..*piece }).collect();
            self.tallies.push(Tally { windows, counts: Vec::new(), present: BitTree::default() });
            self.tallies.len() - 1
        });
        let tally = &mut self.tallies[self.current];
        for (index, &(new, modulus)) in self.wanted.iter().enumerate() {
            let old = std::mem::replace(&mut tally.windows[index], new);
            for (enters, own, other) in [(true, new, old), (false, old, new)] {
                for stretch in [own.first..own.end.min(other.first), own.first.max(other.end)..own.end] {
                    meter.tick(4 + 5 * stretch.len() as u64)?;
                    stretch
                        .filter(|&heap| own.allows(heap, modulus))
                        .for_each(|heap| tally.count(at.value(heap), enters));
                }
            }
        }
        Ok(self.wanted.iter().any(|(piece, _)| piece.first < piece.end))
    }

    fn next_absent(&mut self, from: u32, _: &mut Meter) -> Result<u32> {
        Ok(self.tallies[self.current].present.next_clear(0, from as usize) as u32)
    }

    fn record(&mut self, _: usize, _: u32) {}

    fn bytes(&self) -> usize {
        self.tallies.iter().map(|tally| 5 * tally.counts.capacity()).sum()
    }
}

impl Tally {
    #[inline]
    fn count(&mut self, value: u32, enters: bool) {
        let value = value as usize;
        if value >= self.counts.len() {
            self.counts.resize(value + 1, 0);
        }
        let count = &mut self.counts[value];
        *count = if enters { count.strict_add(1) } else { *count - 1 };
        if *count == u32::from(enters) {
            self.present.flip(value);
        }
    }
}

/// A set of bits in which each level has a bit for each full word of the level below.
#[derive(Default)]
struct BitTree([Vec<u64>; 6]);

impl BitTree {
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

    fn next_clear(&self, level: usize, from: usize) -> usize {
        let word = |index: usize| self.0.get(level).and_then(|words| words.get(index)).copied().unwrap_or(0);
        match word(from / 64) | ((1 << (from % 64)) - 1) {
            u64::MAX => {
                let index = self.next_clear(level + 1, from / 64 + 1);
                64 * index + word(index).trailing_ones() as usize
            }
            bits => from / 64 * 64 + bits.trailing_ones() as usize,
        }
    }
}
