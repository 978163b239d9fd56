//! Splits into two heaps. Minimises the pairs that are looked at, by the sparse-space method.
//!
//! In most such games some mask divides the heaps into rare and common ones, by the parity of the masked bits of their
//! value. Two common heaps give only values of one parity, so the few pairs with a rare heap settle all the others.
//! The rest are searched for with vector compares, and nearly always found at once. The mask only sets the speed.

mod ahead;
mod classes;

use std::ops::BitXor;

use ahead::{Ahead, Known};
use classes::Classes;

use super::near::{Context, Lazy};
use crate::error::Result;
use crate::table::shape::Piece;
use crate::table::vector::{Level, vectorised};
use crate::table::{Batch, Store};
use crate::work::Meter;

/// The pairs compared between two branches.
const CHUNK: usize = 128;

/// Flagging the values of this many pairs costs less than searching for the frequent ones.
const FIRST_FLAGGED: usize = 1024;

/// The cost of searching after which more pairs are flagged.
const LONG_SEARCH: usize = 10_000;

/// There is always a flag for each value of two bytes.
const LEAST_FLAGS: usize = 1 << 16;

/// The first value that does not fit the lanes chosen for `largest`.
pub(super) fn capacity(largest: u32) -> u64 {
    [1 << 8, 1 << 16]
        .into_iter()
        .find(|&limit| u64::from(largest) < limit)
        .unwrap_or(1 << 32)
}

/// `clauses` has, for each one, its source, its modulus, and its pieces for each heap.
pub(super) fn splits(
    clauses: Vec<(usize, usize, usize)>,
    horizon: usize,
    level: Level,
    store: &Store,
    meter: &mut Meter,
) -> Result<Box<dyn Lazy>> {
    Ok(match capacity(store.largest()) {
        0x100 => Box::new(Splits::<u8>::new(clauses, horizon, level, store, meter)?),
        0x1_0000 => Box::new(Splits::<u16>::new(clauses, horizon, level, store, meter)?),
        _ => Box::new(Splits::<u32>::new(clauses, horizon, level, store, meter)?),
    })
}

trait Lane:
    Copy + Default + Eq + Send + Sync + BitXor<Output = Self> + Into<u32> + TryFrom<u32> + 'static
{
}
impl Lane for u8 {}
impl Lane for u16 {}
impl Lane for u32 {}

struct Splits<T> {
    clauses: Vec<(usize, usize, usize)>,
    level: Level,
    forward: Vec<T>,
    /// Heap m is at `horizon - m`, so that both heaps of a split are read in one direction.
    backward: Vec<T>,
    classes: Classes,
    /// Whether a split has been seen that takes an even amount, and one that takes an odd one.
    takes: [bool; 2],
    /// The rare heaps, ascending, and their values: apart, so that they stay in the level 1 cache.
    rare: (Vec<u32>, Vec<T>),
    ahead: Ahead,
    /// Whether each value is known to be reached from the current heap.
    flags: Vec<bool>,
    /// A power of two above every value, and so above every xor of two.
    span: usize,
    runs: Vec<Run>,
    /// The value that was last shown to be absent.
    absent: Option<u32>,
    /// The cost of the searches since pairs were last flagged.
    searched: usize,
}

/// The splits of one total. The pairs before `piece.first` are flagged already.
#[derive(Clone, Copy)]
struct Run {
    piece: Piece,
    modulus: usize,
    rare_flagged: bool,
}

impl<T: Lane> Splits<T> {
    fn new(
        clauses: Vec<(usize, usize, usize)>,
        horizon: usize,
        level: Level,
        store: &Store,
        meter: &mut Meter,
    ) -> Result<Self> {
        let bytes = 2 * (horizon as u128 + 1) * size_of::<T>() as u128 + 8 * store.end() as u128;
        meter.budget().require_memory(
            bytes + store.bytes_for(horizon),
            "the table of a splitting game",
        )?;
        u32::try_from(horizon).map_err(|_| Batch::unfit())?;
        meter.tick(10 * horizon as u64)?;
        let mut splits = Self {
            clauses,
            level,
            forward: Vec::with_capacity(horizon + 1),
            backward: vec![T::default(); horizon + 1],
            classes: Classes::default(),
            takes: [false; 2],
            rare: Default::default(),
            ahead: Ahead::default(),
            flags: vec![false; LEAST_FLAGS],
            span: 1,
            runs: Vec::new(),
            absent: None,
            searched: 0,
        };
        (0..store.end()).for_each(|heap| splits.record(heap, store.get(heap)));
        Ok(splits)
    }

    /// A split and its mirror image are one move, so only the smaller heap is kept as the first.
    fn add_run(&mut self, piece: Piece, modulus: usize) {
        let middle = piece.total / 2 + 1;
        let mirrored = Piece {
            first: (piece.total + 1).saturating_sub(piece.end),
            end: (piece.total + 1 - piece.first).min(middle),
            ..piece
        };
        let halves = if modulus == 1 {
            [
                Piece {
                    end: piece.end.min(middle),
                    ..piece
                },
                mirrored,
            ]
        } else {
            [piece, Piece::default()]
        };
        for piece in halves.into_iter().filter(|piece| piece.first < piece.end) {
            let touches = |run: &&mut Run| {
                let other = run.piece;
                run.modulus * modulus == 1
                    && other.total == piece.total
                    && other.first <= piece.end
                    && piece.first <= other.end
            };
            match self.runs.iter_mut().find(touches) {
                Some(Run { piece: other, .. }) => {
                    (other.first, other.end) =
                        (other.first.min(piece.first), other.end.max(piece.end))
                }
                None => self.runs.push(Run {
                    piece,
                    modulus,
                    rare_flagged: false,
                }),
            }
        }
    }

    /// Chooses the classes anew if the runs of this heap are the first to take an even, or an odd, amount.
    fn fit_classes(&mut self, heap: usize) {
        let before = self.takes;
        self.runs
            .iter()
            .for_each(|run| self.takes[(heap ^ run.piece.total) % 2] = true);
        if self.takes != before {
            (self.classes, self.ahead) = (
                Classes::most_useful(&self.forward, self.span, self.takes),
                Ahead::default(),
            );
            let heaps = (0..).zip(self.forward.iter().copied());
            self.rare = heaps
                .filter(|&(heap, value)| self.classes.is_rare(value.into(), heap as usize))
                .unzip();
        }
    }

    /// Flags every pair that has a rare heap, unless searching all pairs is cheaper. Returns the cost.
    fn flag_rare(&mut self, index: usize) -> usize {
        let Run { piece, modulus, .. } = self.runs[index];
        let place = |heap: usize| match self.rare.0.last() {
            Some(&last) if heap <= last as usize => {
                self.rare.0.partition_point(|&rare| (rare as usize) < heap)
            }
            _ => self.rare.0.len(),
        };
        let among = |first: usize, end: usize| place(first)..place(end);
        let sides = [
            among(piece.first, piece.end),
            among(piece.total + 1 - piece.end, piece.total + 1 - piece.first),
        ];
        let count = sides[0].len() + sides[1].len();
        if 2 * count > piece.end - piece.first
            || count > (piece.end - piece.first) * self.span / 256
        {
            return 0;
        }
        // Of the pair that heap a is in, the other heap's value is `others[a]`.
        let others = &self.backward[self.backward.len() - 1 - piece.total..];
        let [firsts, seconds] = sides;
        let known = Known {
            values: &self.forward,
            rare_heaps: &self.rare.0,
            span: self.span,
        };
        let done = match modulus {
            1 => self
                .ahead
                .flag(piece.total, firsts.clone(), &known, &mut self.flags),
            _ => firsts.start..firsts.start,
        };
        for (second, rare) in [
            (false, firsts.start..done.start),
            (false, done.end..firsts.end),
            (true, seconds),
        ] {
            let (heaps, values) = (&self.rare.0[rare.clone()], &self.rare.1[rare]);
            if modulus == 1 {
                flag_xors(&mut self.flags, values, heaps, |heap| others[heap as usize]);
                continue;
            }
            for (heap, value) in heaps.iter().map(|&heap| heap as usize).zip(values) {
                let allowed = piece.allows(if second { piece.total - heap } else { heap }, modulus);
                self.flags[(*value ^ others[heap]).into() as usize] |= allowed;
            }
        }
        self.runs[index].rare_flagged = true;
        count
    }

    /// Flags the next `count` pairs of each run. Returns the cost.
    fn flag_pairs(&mut self, count: usize) -> usize {
        let flags = self.flags.as_mut_slice();
        for run in &mut self.runs {
            let piece = Piece {
                end: run.piece.end.min(run.piece.first + count),
                ..run.piece
            };
            let (firsts, seconds) = pairs(&self.forward, &self.backward, &piece);
            if run.modulus == 1 {
                flag_xors(flags, firsts, seconds, |second| second);
            } else {
                for (heap, (a, b)) in (piece.first..).zip(firsts.iter().zip(seconds)) {
                    flags[(*a ^ *b).into() as usize] |= piece.allows(heap, run.modulus);
                }
            }
            run.piece.first = piece.end;
        }
        count * self.runs.len()
    }

    /// Whether an unflagged pair gives `value`, and the cost of finding out.
    fn search(&self, value: u32) -> (bool, usize) {
        let (Ok(lane), mut cost) = (T::try_from(value), 0) else {
            return (false, 0);
        };
        for run in self
            .runs
            .iter()
            .filter(|run| !(run.rare_flagged && self.classes.of(value, run.piece.total)))
        {
            let (firsts, seconds) = pairs(&self.forward, &self.backward, &run.piece);
            let found = vectorised!(self.level, find(firsts, seconds, lane, run));
            cost += 20 + found.unwrap_or(firsts.len()) * size_of::<T>() / 32;
            if found.is_some() {
                return (true, cost);
            }
        }
        (false, cost)
    }
}

/// Flags the xor of each value with that of its partner.
///
/// Eight pairs a turn, since the speed of a shorter loop depends on where it happens to lie in memory. `flags` has a
/// place for every value of a byte or two, so that these need no check of their bounds.
#[inline(always)]
fn flag_xors<T: Lane, P: Copy>(
    flags: &mut [bool],
    values: &[T],
    partners: &[P],
    value_of: impl Fn(P) -> T,
) {
    let xor = |value: T, partner: P| (value ^ value_of(partner)).into() as usize;
    let mut done = 0;
    if let Some(flags) = flags
        .first_chunk_mut::<LEAST_FLAGS>()
        .filter(|_| size_of::<T>() <= 2)
    {
        for (values, partners) in values
            .as_chunks::<8>()
            .0
            .iter()
            .zip(partners.as_chunks::<8>().0)
        {
            let xors: [usize; 8] = std::array::from_fn(|at| xor(values[at], partners[at]));
            xors.into_iter()
                .for_each(|xor| flags[xor % LEAST_FLAGS] = true);
        }
        done = values.len() / 8 * 8;
    }
    values[done..]
        .iter()
        .zip(&partners[done..])
        .for_each(|(value, partner)| flags[xor(*value, *partner)] = true);
}

/// Eight flags at a time, since a branch on each would be mispredicted often.
#[inline(always)]
fn next_unflagged(flags: &[bool], from: u32) -> u32 {
    const SET: u64 = u64::MAX / 255;
    let mut passed = (1 << (from % 8 * 8)) - 1;
    for (index, eight) in flags
        .as_chunks::<8>()
        .0
        .iter()
        .enumerate()
        .skip(from as usize / 8)
    {
        let clear = !(u64::from_le_bytes(eight.map(u8::from)) | std::mem::take(&mut passed)) & SET;
        if clear != 0 {
            return 8 * index as u32 + clear.trailing_zeros() / 8;
        }
    }
    from.max(flags.len() as u32)
}

#[inline(always)]
fn pairs<'v, T>(forward: &'v [T], backward: &'v [T], piece: &Piece) -> (&'v [T], &'v [T]) {
    let mirror = backward.len() - 1 + piece.first - piece.total;
    (
        &forward[piece.first..piece.end],
        &backward[mirror..][..piece.end - piece.first],
    )
}

/// About where the first allowed pair with this xor is.
#[inline(always)]
fn find<T: Lane>(firsts: &[T], seconds: &[T], value: T, run: &Run) -> Option<usize> {
    let exact = |from: usize, to: usize| {
        (from..to).any(|i| {
            firsts[i] ^ seconds[i] == value && run.piece.allows(run.piece.first + i, run.modulus)
        })
    };
    let chunks = firsts
        .as_chunks::<CHUNK>()
        .0
        .iter()
        .zip(seconds.as_chunks::<CHUNK>().0);
    for (index, (a, b)) in chunks.enumerate() {
        let mut hit = false;
        for lane in 0..CHUNK {
            hit |= a[lane] ^ b[lane] == value;
        }
        if hit && (run.modulus == 1 || exact(index * CHUNK, (index + 1) * CHUNK)) {
            return Some((index + 1) * CHUNK);
        }
    }
    exact(firsts.len() / CHUNK * CHUNK, firsts.len()).then_some(firsts.len())
}

impl<T: Lane> Lazy for Splits<T> {
    fn begin(&mut self, at: &Context, meter: &mut Meter) -> Result<bool> {
        self.runs.clear();
        for index in 0..self.clauses.len() {
            let (source, modulus, each) = self.clauses[index];
            for piece in at.part.pieces[source][at.row * each..][..each]
                .iter()
                .filter(|piece| piece.first < piece.end)
            {
                self.add_run(*piece, modulus);
            }
        }
        self.fit_classes(at.heap);
        self.flags[..self.span].fill(false);
        (self.absent, self.searched) = (None, 0);
        let first = self.flag_pairs(FIRST_FLAGGED.min(4 * self.span));
        let rare: usize = (0..self.runs.len())
            .map(|index| self.flag_rare(index))
            .sum();
        meter.tick((100 + (rare + first) / 2 + self.span / 64) as u64)?;
        Ok(!self.runs.is_empty())
    }

    fn next_absent(&mut self, mut value: u32, meter: &mut Meter) -> Result<u32> {
        loop {
            value = next_unflagged(&self.flags[..self.span.next_multiple_of(8)], value);
            if self.absent == Some(value) || value as usize >= self.span {
                return Ok(value);
            }
            let (found, mut cost) = self.search(value);
            if found {
                self.flags[value as usize] = true
            } else {
                self.absent = Some(value)
            }
            // Where searches are long, as with many values and no good mask, flagging gets an equal share of the time.
            self.searched += cost;
            if found && self.searched > LONG_SEARCH {
                let share = std::mem::take(&mut self.searched) / self.runs.len();
                cost += self.flag_pairs(share);
            }
            meter.tick(cost as u64 / 2)?;
        }
    }

    fn record(&mut self, heap: usize, value: u32) {
        let Ok(lane) = T::try_from(value) else {
            unreachable!("a kernel ends before its lanes overflow")
        };
        let mirror = self.backward.len() - 1 - heap;
        self.forward.push(lane);
        self.backward[mirror] = lane;
        if self.classes.is_rare(value, heap) {
            self.rare.0.push(heap as u32);
            self.rare.1.push(lane);
        }
        self.span = self.span.max((value as usize + 1).next_power_of_two());
        self.flags.resize(self.span.max(LEAST_FLAGS), false);
    }

    fn bytes(&self) -> usize {
        2 * size_of_val(self.backward.as_slice()) + (4 + size_of::<T>()) * self.rare.0.len()
    }
}
