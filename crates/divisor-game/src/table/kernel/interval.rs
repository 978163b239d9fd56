//! Moves to every heap of an interval. Minimises the work for each heap to the distance that the interval's ends move:
//! a count of each value slides with it, and a tree of bits finds the next absent value.

use std::ops::Range;

use super::mex::{CurrentHeap, MexOracle};
use super::part::PieceSource;
use crate::error::Result;
use crate::table::room::make_room;
use crate::table::shape::Piece;
use crate::work::{Meter, Reservation};

/// More patterns than this would cost more memory than sliding saves.
const MAX_SLIDERS: usize = 128;

/// The work on one piece of one heap, and on each heap by which one of its ends moves.
const WORK_PER_PIECE: u64 = 10;
const WORK_PER_SLIDE: u64 = 5;

/// The work of passing over a slider that has other patterns.
const WORK_PER_OTHER_SLIDER: u64 = 2;

/// The work of starting a slider, apart from clearing its counts.
const WORK_PER_NEW_SLIDER: u64 = 200;

/// All the interval clauses of a rule share one count, so that the values of one never fill the gaps
/// of another.
pub(super) struct Intervals {
    sources: Vec<PieceSource>,
    /// The modulus of each piece of a heap.
    moduli: Vec<usize>,
    /// Heaps with the same residue patterns share a slider, which moves from one of them to the next.
    sliders: Vec<Slider>,
    /// The slider of the current heap.
    current: usize,
    /// Scratch space for the pieces of all clauses at the current heap.
    joined: Vec<Piece>,
}

/// How often each value occurs in some pieces.
struct Slider {
    pieces: Vec<Piece>,
    counts: Vec<u32>,
    present: BitTree,
    /// Every smaller value is present, so a search starts here.
    full_below: usize,
    /// The charge for the counts. The tree of bits is a thirtieth of their size.
    memory: Reservation,
}

impl Intervals {
    pub(super) fn new(sources: Vec<PieceSource>) -> Self {
        let moduli = sources
            .iter()
            .flat_map(|source| std::iter::repeat_n(source.modulus, source.pieces_per_heap))
            .collect();
        Self {
            sources,
            moduli,
            sliders: Vec::new(),
            current: 0,
            joined: Vec::new(),
        }
    }

    /// Turns to a heap whose pieces are anywhere. Returns whether there is a move from it.
    fn slide_anywhere(&mut self, at: &CurrentHeap, meter: &mut Meter) -> Result<bool> {
        let wanted = match self.sources.as_slice() {
            [only] => at.part.pieces_of(only, at.row),
            all => {
                self.joined.clear();
                self.joined.extend(
                    all.iter()
                        .flat_map(|source| at.part.pieces_of(source, at.row)),
                );
                &self.joined
            }
        };
        let fitting = self
            .sliders
            .iter()
            .position(|slider| slider.can_slide_to(wanted, at));
        let passed = fitting.unwrap_or(self.sliders.len());
        if passed > 0 {
            meter.tick(WORK_PER_OTHER_SLIDER * passed as u64)?;
        }
        self.current = match fitting {
            Some(index) => index,
            None => {
                // Eight counts are cleared in one unit of work.
                meter.tick(WORK_PER_NEW_SLIDER + u64::from(at.store.largest()) / 8)?;
                if self.sliders.len() == MAX_SLIDERS {
                    self.sliders.clear();
                }
                self.sliders
                    .push(Slider::empty(wanted, meter.budget().reservation()));
                self.sliders.len() - 1
            }
        };

        let slider = &mut self.sliders[self.current];
        let mut has_move = false;
        for (index, (new, &modulus)) in wanted.iter().zip(&self.moduli).enumerate() {
            let old = std::mem::replace(&mut slider.pieces[index], *new);
            let distance = new.first.abs_diff(old.first) + new.end.abs_diff(old.end);
            meter.tick(WORK_PER_PIECE + WORK_PER_SLIDE * distance as u64)?;
            slider.count::<true>(new.first..new.end.min(old.first), new, modulus, at)?;
            slider.count::<true>(new.first.max(old.end)..new.end, new, modulus, at)?;
            slider.count::<false>(old.first..old.end.min(new.first), new, modulus, at)?;
            slider.count::<false>(old.first.max(new.end)..old.end, new, modulus, at)?;
            has_move |= !new.is_empty();
        }
        Ok(has_move)
    }
}

impl MexOracle for Intervals {
    #[inline(always)]
    fn begin(&mut self, at: &CurrentHeap, meter: &mut Meter) -> Result<bool> {
        // Most rules have one interval with no gaps, whose ends only creep upwards.
        if let ([source], [1], [slider]) =
            (&self.sources[..], &self.moduli[..], &mut self.sliders[..])
            && let ([old], &[new]) = (&mut slider.pieces[..], at.part.pieces_of(source, at.row))
            && old.pattern == new.pattern
            && at.store.first() <= old.first
            && (old.first..=old.end).contains(&new.first)
            && old.end <= new.end
        {
            let old = std::mem::replace(old, new);
            let distance = (new.first - old.first) + (new.end - old.end);
            meter.tick(WORK_PER_PIECE + WORK_PER_SLIDE * distance as u64)?;
            slider.count::<true>(old.end..new.end, &new, 1, at)?;
            slider.count::<false>(old.first..new.first, &new, 1, at)?;
            return Ok(!new.is_empty());
        }
        self.slide_anywhere(at, meter)
    }

    #[inline(always)]
    fn mex_from(&mut self, from: u32, _: &mut Meter) -> Result<u32> {
        let slider = &mut self.sliders[self.current];
        let absent = slider
            .present
            .next_clear((from as usize).max(slider.full_below));
        if from as usize <= slider.full_below {
            slider.full_below = absent;
        }
        Ok(absent as u32)
    }

    #[inline(always)]
    fn record(&mut self, _: usize, _: u32) -> Result<()> {
        Ok(())
    }
}

impl Slider {
    /// A slider that holds no heap yet, at the start of each piece.
    fn empty(pieces: &[Piece], memory: Reservation) -> Self {
        let emptied = |piece: &Piece| Piece {
            end: piece.first,
            ..*piece
        };
        Self {
            pieces: pieces.iter().map(emptied).collect(),
            counts: Vec::new(),
            present: BitTree::default(),
            full_below: 0,
            memory,
        }
    }

    /// A slider keeps its patterns, and cannot move once its heaps have left the store.
    #[inline(always)]
    fn can_slide_to(&self, wanted: &[Piece], at: &CurrentHeap) -> bool {
        let is_held = |piece: &Piece| piece.first >= at.store.first() || piece.is_empty();
        self.pieces
            .iter()
            .zip(wanted)
            .all(|(old, new)| old.pattern == new.pattern && is_held(old))
    }

    /// Counts the heaps that have a piece's pattern, in or out.
    #[inline(always)]
    fn count<const ENTER: bool>(
        &mut self,
        heaps: Range<usize>,
        piece: &Piece,
        modulus: usize,
        at: &CurrentHeap,
    ) -> Result<()> {
        for heap in heaps {
            if !piece.allows(heap, modulus) {
                continue;
            }
            let value = at.value(heap) as usize;
            if ENTER && value >= self.counts.len() {
                self.make_room_for(value)?;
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
        Ok(())
    }

    #[cold]
    fn make_room_for(&mut self, value: usize) -> Result<()> {
        let length = value + 64;
        make_room(
            &mut self.counts,
            length,
            &mut self.memory,
            "the count of each value in an interval",
        )?;
        self.counts.resize(length, 0);
        Ok(())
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
            let word = &mut level[bit / 64];
            let own = 1 << (bit % 64);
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
        let above = level + 1;
        let next = from / 64 + 1;
        let index = self
            .clear_in_word(above, next)
            .unwrap_or_else(|| self.clear_in_later_word(above, next));
        self.clear_in_word(level, 64 * index)
            .expect("the level above knows which words are full")
    }
}
