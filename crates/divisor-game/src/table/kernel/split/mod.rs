//! Splits into two heaps. Minimises the pairs that are looked at, by the sparse-space method.
//!
//! In most such games some mask divides the heaps into rare and common ones, by the parity of the masked bits of their
//! value. Two common heaps give only values of one parity, so the few pairs with a rare heap settle all the others.
//! The rest are searched for with vector compares, and nearly always found at once. The mask only sets the speed.
//!
//! Costs are counted here in steps, of which two make a unit of work. A step flags one pair.

mod ahead;
mod classes;
mod history;
mod lane;
mod pairs;

use ahead::Ahead;
use classes::Parities;
use history::{History, WHAT};
use lane::{Lane, MIN_FLAGS};
use pairs::{Search, find, flag_xors, mex_of_flags};

use super::mex::{CurrentHeap, MexOracle};
use super::part::PieceSource;
use super::setting::Setting;
use crate::error::Result;
use crate::table::decline::{Declined, Fast};
use crate::table::room::make_room;
use crate::table::shape::Piece;
use crate::table::store::Store;
use crate::table::vector::{Level, vectorised};
use crate::work::{Meter, Reservation};

/// Flagging the values of this many pairs costs less than searching for the frequent ones.
const FIRST_FLAGGED: usize = 1024;

/// After this many steps of searching, more pairs are flagged.
const LONG_SEARCH: usize = 10_000;

/// The steps to start on the pairs of one total.
const STEPS_PER_SEARCH: usize = 20;

/// The steps to flag a pair whose residue must be looked at, among neighbours and at a rare heap.
const STEPS_PER_PATTERNED_PAIR: usize = 3;
const STEPS_PER_PATTERNED_RARE_PAIR: usize = 6;

/// The work on one heap, apart from its pairs.
const WORK_PER_HEAP: usize = 100;

/// The work of copying one value into the history, and of classing it.
const WORK_PER_COPIED_HEAP: u64 = 10;

/// The first value that does not fit the lanes chosen for `largest`.
pub(super) fn capacity(largest: u32) -> u64 {
    match largest {
        0..0x100 => 1 << 8,
        0x100..0x1_0000 => 1 << 16,
        _ => 1 << 32,
    }
}

/// One oracle for all the clauses that split, with the narrowest lanes that hold the values so far.
pub(super) fn split_oracle(
    sources: Vec<PieceSource>,
    setting: &Setting,
    store: &Store,
    meter: &mut Meter,
) -> Fast<Box<dyn MexOracle>> {
    u32::try_from(setting.horizon).map_err(|_| Declined::NotAMachineInteger)?;
    Ok(match capacity(store.largest()) {
        0x100 => Box::new(Splits::<u8>::new(sources, setting, store, meter)?),
        0x1_0000 => Box::new(Splits::<u16>::new(sources, setting, store, meter)?),
        _ => Box::new(Splits::<u32>::new(sources, setting, store, meter)?),
    })
}

struct Splits<T> {
    sources: Vec<PieceSource>,
    level: Level,
    history: History<T>,
    /// The parities of the amounts that splits have been seen to take.
    taken: Parities,
    ahead: Ahead,
    current: Scratch,
}

/// What is known of the current heap.
struct Scratch {
    runs: Vec<PairRun>,
    /// Whether each value is known to be reached.
    flags: Vec<bool>,
    /// The value that was last shown to be absent.
    absent: Option<u32>,
    /// The steps of the searches since pairs were last flagged.
    searched: usize,
    memory: Reservation,
}

/// The splits of one total. The pairs before `piece.first` are flagged already.
#[derive(Clone, Copy)]
struct PairRun {
    piece: Piece,
    modulus: usize,
    rare_flagged: bool,
}

impl Scratch {
    /// A split and its mirror image are one move, so only the smaller heap is kept as the first.
    fn add_splits(&mut self, piece: Piece, modulus: usize) {
        if modulus > 1 {
            self.runs.push(PairRun {
                piece,
                modulus,
                rare_flagged: false,
            });
            return;
        }
        let middle = piece.total / 2 + 1;
        self.join(Piece {
            end: piece.end.min(middle),
            ..piece
        });
        self.join(Piece {
            first: (piece.total + 1).saturating_sub(piece.end),
            end: (piece.total + 1 - piece.first).min(middle),
            ..piece
        });
    }

    /// Adds a piece that has no pattern, as part of a run that it touches if there is one.
    fn join(&mut self, piece: Piece) {
        if piece.is_empty() {
            return;
        }
        let touches = |run: &&mut PairRun| {
            run.modulus == 1
                && run.piece.total == piece.total
                && run.piece.first <= piece.end
                && piece.first <= run.piece.end
        };
        match self.runs.iter_mut().find(touches) {
            Some(run) => {
                run.piece.first = run.piece.first.min(piece.first);
                run.piece.end = run.piece.end.max(piece.end);
            }
            None => self.runs.push(PairRun {
                piece,
                modulus: 1,
                rare_flagged: false,
            }),
        }
    }

    /// Makes sure of a flag for each value below `span`.
    #[inline]
    fn flag_values_below(&mut self, span: usize) -> Result<()> {
        let length = span.max(MIN_FLAGS);
        if length > self.flags.len() {
            make_room(&mut self.flags, length, &mut self.memory, WHAT)?;
            self.flags.resize(length, false);
        }
        Ok(())
    }
}

impl<T: Lane> Splits<T> {
    fn new(
        sources: Vec<PieceSource>,
        setting: &Setting,
        store: &Store,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut history = History::new(setting.horizon, meter.budget())?;
        meter.tick(WORK_PER_COPIED_HEAP * setting.horizon as u64)?;
        for heap in 0..store.end() {
            history.push(store.get(heap))?;
        }
        let mut current = Scratch {
            runs: Vec::new(),
            flags: Vec::new(),
            absent: None,
            searched: 0,
            memory: meter.budget().reservation(),
        };
        current.flag_values_below(history.span)?;
        Ok(Self {
            sources,
            level: setting.level,
            history,
            taken: Parities::default(),
            ahead: Ahead::new(meter.budget())?,
            current,
        })
    }

    /// Chooses the classes anew if the splits of this heap are the first to take an even, or an odd,
    /// amount.
    fn fit_classes(&mut self, heap: usize) -> Result<()> {
        let before = self.taken;
        for run in &self.current.runs {
            self.taken.add(heap ^ run.piece.total);
        }
        if self.taken != before {
            self.history.choose_classes(self.taken)?;
            self.ahead.forget();
        }
        Ok(())
    }

    /// Flags every pair of a run that has a rare heap, unless searching all pairs is cheaper. Returns
    /// the steps.
    fn flag_rare(&mut self, index: usize) -> usize {
        let PairRun { piece, modulus, .. } = self.current.runs[index];
        let history = &self.history;
        let flags = self.current.flags.as_mut_slice();
        let firsts = history.rare_among(piece.first..piece.end);
        let seconds =
            history.rare_among(piece.total + 1 - piece.end..piece.total + 1 - piece.first);
        let count = firsts.len() + seconds.len();
        let pairs = piece.end - piece.first;
        if 2 * count > pairs || count > pairs * history.span / 256 {
            return 0;
        }
        self.current.runs[index].rare_flagged = true;
        let partners = history.partners(piece.total);
        if modulus == 1 {
            let done = self.ahead.flag(piece.total, firsts.clone(), history, flags);
            for rare in [firsts.start..done.start, done.end..firsts.end, seconds] {
                let heaps = &history.rare_heaps[rare.clone()];
                flag_xors(flags, &history.rare_values[rare], heaps, |heap| {
                    partners[heap as usize]
                });
            }
            return count;
        }
        for (rare, is_second) in [(firsts, false), (seconds, true)] {
            for (&heap, &value) in history.rare_heaps[rare.clone()]
                .iter()
                .zip(&history.rare_values[rare])
            {
                let heap = heap as usize;
                let first = if is_second { piece.total - heap } else { heap };
                flags[(value ^ partners[heap]).into() as usize] |= piece.allows(first, modulus);
            }
        }
        count * STEPS_PER_PATTERNED_RARE_PAIR
    }

    /// Flags the next `count` pairs of each run. Returns the steps.
    fn flag_pairs(&mut self, count: usize) -> usize {
        let flags = self.current.flags.as_mut_slice();
        let mut steps = 0;
        for run in &mut self.current.runs {
            let piece = Piece {
                end: run.piece.end.min(run.piece.first + count),
                ..run.piece
            };
            let (firsts, seconds) = self.history.pairs(&piece);
            if run.modulus == 1 {
                flag_xors(flags, firsts, seconds, |second| second);
                steps += count;
            } else {
                for ((a, b), allowed) in firsts
                    .iter()
                    .zip(seconds)
                    .zip(piece.allowed_in_turn(run.modulus))
                {
                    flags[(*a ^ *b).into() as usize] |= allowed;
                }
                steps += count.max(firsts.len() * STEPS_PER_PATTERNED_PAIR);
            }
            run.piece.first = piece.end;
        }
        steps
    }

    /// Looks for an unflagged pair that gives `value`.
    fn search(&self, value: u32) -> Search {
        let mut steps = 0;
        let Ok(lane) = T::try_from(value) else {
            return Search {
                found: false,
                steps,
            };
        };
        for run in &self.current.runs {
            let needs_a_rare_heap = self.history.classes.of(value, run.piece.total);
            if run.rare_flagged && needs_a_rare_heap {
                continue;
            }
            let (firsts, seconds) = self.history.pairs(&run.piece);
            let search = vectorised!(
                self.level,
                find(firsts, seconds, lane, &run.piece, run.modulus)
            );
            steps += STEPS_PER_SEARCH + search.steps;
            if search.found {
                return Search { found: true, steps };
            }
        }
        Search {
            found: false,
            steps,
        }
    }
}

impl<T: Lane> MexOracle for Splits<T> {
    fn begin(&mut self, at: &CurrentHeap, meter: &mut Meter) -> Result<bool> {
        let span = self.history.span;
        self.current.runs.clear();
        self.current.flags[..span].fill(false);
        self.current.absent = None;
        self.current.searched = 0;
        for source in &self.sources {
            for piece in at.part.pieces_of(source, at.row) {
                if !piece.is_empty() {
                    self.current.add_splits(*piece, source.modulus);
                }
            }
        }
        self.fit_classes(at.heap)?;
        let runs = self.current.runs.len();
        let mut steps = self.flag_pairs(FIRST_FLAGGED.min(4 * span));
        for index in 0..runs {
            steps += self.flag_rare(index);
        }
        // The work on a heap covers two runs, and 64 flags are cleared in one unit.
        steps += runs.saturating_sub(2) * 2 * STEPS_PER_SEARCH;
        meter.tick((WORK_PER_HEAP + steps / 2 + span / 64) as u64)?;
        Ok(runs > 0)
    }

    fn mex_from(&mut self, mut value: u32, meter: &mut Meter) -> Result<u32> {
        let span = self.history.span;
        loop {
            value = mex_of_flags(&self.current.flags[..span.next_multiple_of(8)], value);
            if self.current.absent == Some(value) || value as usize >= span {
                return Ok(value);
            }
            let Search { found, mut steps } = self.search(value);
            if found {
                self.current.flags[value as usize] = true;
            } else {
                self.current.absent = Some(value);
            }
            // Where searches are long, as with many values and no good mask, flagging gets an equal
            // share of the time.
            self.current.searched += steps;
            if found && self.current.searched > LONG_SEARCH {
                let share = std::mem::take(&mut self.current.searched) / self.current.runs.len();
                steps += self.flag_pairs(share);
            }
            meter.tick(steps as u64 / 2)?;
        }
    }

    fn record(&mut self, _: usize, value: u32) -> Result<()> {
        self.history.push(value)?;
        self.current.flag_values_below(self.history.span)
    }
}
