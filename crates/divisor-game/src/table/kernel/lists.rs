//! Any clause at all. Minimises the cost of interpreting it: its moves are listed for a thousand
//! heaps or loop values at a time, by the batch evaluator, on any thread.

mod cuts;
mod finished;
mod sums;

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use self::cuts::Cuts;
use super::part::{Part, WaitingSingle, WaitingSum};
use super::setting::{CLOSE, Layout};
use crate::rule::{Binary, Clause, Expr, Op, Rule, Step};
use crate::table::batch::{Batch, Column, Frame};
use crate::table::decline::{Declined, Fast, Halt};
use crate::table::store::{Store, with_lookup};
use crate::table::vector::vectorised;

/// The heaps of one frame.
const HEAPS: usize = 1024;

/// A part with more waiting moves than this is left to the plain engine, which stores none.
const MAX_WAITING: usize = 1 << 22;

/// The work on a move that leaves equal heaps.
const WORK_PER_EQUAL_HEAPS: u64 = 4;

pub(super) struct Listed {
    rule: Arc<Rule>,
    clause: Clause,
    /// The heaps that a move leaves, if the result can be written so.
    left: Option<Vec<EqualHeaps<Expr>>>,
    cuts: Option<Box<Cuts>>,
}

/// Heaps of one size that a move leaves, as formulas or as their columns.
#[derive(Clone)]
struct EqualHeaps<T> {
    size: T,
    copies: T,
}

impl Listed {
    pub(super) fn new(rule: &Arc<Rule>, clause: &Clause, horizon: usize) -> Fast<Self> {
        u32::try_from(horizon).map_err(|_| Declined::NotAMachineInteger)?;
        Ok(Self {
            rule: rule.clone(),
            clause: clause.clone(),
            left: heaps_left(&clause.result, None),
            cuts: Cuts::recognise(clause).map(Box::new),
        })
    }

    /// Lists all the moves of a part.
    pub(super) fn prepare(
        &self,
        layout: &Layout,
        part: &mut Part,
        store: &Store,
        batch: &mut Batch,
    ) -> Fast<()> {
        part.close.resize(part.heaps.len(), 0);
        for start in part.heaps.clone().step_by(HEAPS) {
            let heaps = start..part.heaps.end.min(start + HEAPS);
            let mut sink = Sink {
                part,
                store,
                words: layout.words,
            };
            match self.list_in_frames(heaps.clone(), &mut sink, batch) {
                // Moves that were added already are legal ones, and adding them again changes nothing.
                Err(Halt::Declined(reason)) if reason != Declined::TooManyWaitingMoves => {
                    for heap in heaps {
                        self.list_plainly(heap, &mut sink, batch)?;
                    }
                }
                listed => listed?,
            }
        }
        Ok(())
    }

    fn list_in_frames(&self, heaps: Range<usize>, sink: &mut Sink, batch: &mut Batch) -> Fast<()> {
        if let Some(cuts) = &self.cuts {
            match cuts.list(heaps.clone(), sink, batch) {
                Err(Halt::Declined(Declined::NoFastForm)) => {}
                listed => return listed,
            }
        }
        let frame = Frame::of_heaps(heaps);
        let Some(left) = &self.left else {
            return batch.bindings(&self.clause.steps, &frame, &mut |batch, frame| {
                sink.any_lists(&self.clause.result, frame, batch)
            });
        };
        // A variable can be read in rows that the condition rules out, so those need not be dropped first.
        if let [steps @ .., Step::If(condition)] = self.clause.steps.as_slice()
            && let Some(taken) = amount_taken(&self.clause.result)
            && matches!(taken.op, Op::Var(_))
        {
            return batch.bindings(steps, &frame, &mut |batch, frame| {
                let truth = batch.column(condition, frame)?;
                if sink.masked_close(&batch.column(taken, frame)?, &truth, frame, batch)? {
                    return Ok(());
                }
                match frame.filtered(&truth, batch.level) {
                    Some(passed) => sink.frame(left, &passed, batch),
                    None => Ok(()),
                }
            });
        }
        batch.bindings(&self.clause.steps, &frame, &mut |batch, frame| {
            sink.frame(left, frame, batch)
        })
    }

    fn list_plainly(&self, heap: usize, sink: &mut Sink, batch: &mut Batch) -> Fast<()> {
        let mut room = Ok(());
        self.rule.clause_moves(
            &self.clause,
            &heap.into(),
            &mut batch.plain,
            &mut |_, left| {
                room = sink.plain_move(heap, &left);
                Ok(room.is_ok())
            },
        )?;
        room
    }
}

/// The x of a result that is written `n - x`.
fn amount_taken(result: &Expr) -> Option<&Expr> {
    let (Op::Binary(Binary::Sub), [heap, taken]) = result.parts() else {
        return None;
    };
    heap.is_n().then_some(taken)
}

fn heaps_left(result: &Expr, copies: Option<&Expr>) -> Option<Vec<EqualHeaps<Expr>>> {
    if !result.is_list() {
        let copies = copies.cloned().unwrap_or_else(|| Expr::int(1));
        return Some(vec![EqualHeaps {
            size: result.clone(),
            copies,
        }]);
    }
    if let (Op::List | Op::Concat, items) = result.parts() {
        let lists: Option<Vec<_>> = items.iter().map(|item| heaps_left(item, copies)).collect();
        return Some(lists?.concat());
    }
    if let (Op::Repeat, [list, count]) = result.parts()
        && copies.is_none()
    {
        return heaps_left(list, Some(count));
    }
    None
}

/// Files each move in its place in a part.
struct Sink<'s> {
    part: &'s mut Part,
    store: &'s Store,
    words: usize,
}

impl Sink<'_> {
    /// Adds one move for each row of a frame.
    fn frame(&mut self, left: &[EqualHeaps<Expr>], frame: &Frame, batch: &mut Batch) -> Fast<()> {
        if let [only] = left
            && only.copies.as_small() == Some(1)
        {
            self.single_heaps(&only.size, frame, batch)?;
        } else {
            self.several_heaps(left, frame, batch)?;
        }
        self.require_room()
    }

    fn several_heaps(
        &mut self,
        left: &[EqualHeaps<Expr>],
        frame: &Frame,
        batch: &mut Batch,
    ) -> Fast<()> {
        let mut columns = Vec::new();
        for heaps in left {
            columns.push(EqualHeaps {
                size: batch.column(&heaps.size, frame)?,
                copies: batch.column(&heaps.copies, frame)?,
            });
        }
        if self.finished_heaps(&columns, frame, batch)? {
            return Ok(());
        }
        let written_out = |heaps: EqualHeaps<Column>| EqualHeaps {
            size: heaps.size.to_vec(frame.rows),
            copies: heaps.copies.to_vec(frame.rows),
        };
        let columns: Vec<_> = columns.into_iter().map(written_out).collect();
        match columns.as_slice() {
            [only] => self.equal_heaps(only, frame, batch),
            _ => self.unequal_heaps(&columns, frame, batch),
        }
    }

    /// Equal heaps cancel in pairs, so each move is worth one of them, or else as much as heap 0.
    fn equal_heaps(
        &mut self,
        left: &EqualHeaps<Vec<i64>>,
        frame: &Frame,
        batch: &mut Batch,
    ) -> Fast<()> {
        let heaps = frame.heaps().to_vec(frame.rows);
        batch.tick(WORK_PER_EQUAL_HEAPS * frame.rows as u64)?;
        let mut moves = vec![(0, 0); frame.rows];
        let mut all_shrink = true;
        for (slot, ((heap, &size), &copies)) in moves
            .iter_mut()
            .zip(heaps.into_iter().zip(&left.size).zip(&left.copies))
        {
            let size = if copies > 0 { size } else { 0 };
            all_shrink &= size < heap;
            // A negative size is no move, and neither is taking more than the heap.
            *slot = (
                heap,
                heap - select_unpredictable(size < 0, -1, size * (copies & 1)),
            );
        }
        if !all_shrink {
            return Err(Declined::MoveDoesNotShrink.into());
        }
        let store = self.store;
        with_lookup!(store, get => self.singles(moves.iter().copied(), get))
    }

    fn single_heaps(&mut self, size: &Expr, frame: &Frame, batch: &mut Batch) -> Fast<()> {
        let taken = match amount_taken(size) {
            Some(taken) => batch.column(taken, frame)?,
            None => {
                let sizes = batch.column(size, frame)?;
                let left = EqualHeaps {
                    size: sizes.clone(),
                    copies: Column::Same(1),
                };
                if self.finished_heaps(&[left], frame, batch)? {
                    return Ok(());
                }
                frame
                    .heaps()
                    .binary(Binary::Sub, &sizes, batch.level)
                    .ok_or(Declined::NotAMachineInteger)?
            }
        };
        if self.masked_close(&taken, &Column::Same(1), frame, batch)? {
            return Ok(());
        }
        batch.tick(frame.rows as u64)?;
        let store = self.store;
        match (frame.heaps(), &taken) {
            (Column::Same(heap), Column::Each(taken)) => {
                with_lookup!(store, get => self.singles(taken.iter().map(|taken| (*heap, *taken)), get))
            }
            (Column::Each(heaps), Column::Each(taken)) => {
                with_lookup!(store, get => self.singles(heaps.iter().copied().zip(taken.iter().copied()), get))
            }
            (heaps, Column::Same(taken)) => self
                .singles((0..frame.rows).map(|row| (heaps.at(row), *taken)), |heap| {
                    store.get(heap)
                }),
        }
    }

    /// Adds the moves of the rows where `truth` holds, side by side, if the heaps are consecutive and
    /// all take little. Returns whether they are and do.
    fn masked_close(
        &mut self,
        taken: &Column,
        truth: &Column,
        frame: &Frame,
        batch: &mut Batch,
    ) -> Fast<bool> {
        /// Returns whether every move takes something.
        #[inline(always)]
        fn add(close: &mut [u64], moves: impl Iterator<Item = (i64, i64)>) -> bool {
            let mut amounts = 0;
            for (close, (taken, truth)) in close.iter_mut().zip(moves) {
                let bit = u64::from(truth != 0) << (taken as usize % CLOSE);
                *close |= bit >> 1;
                amounts |= bit;
            }
            amounts & 1 == 0
        }
        if !frame.consecutive || !taken.is_below(CLOSE as u64) {
            return Ok(false);
        }
        // Four rows go in one vector.
        batch.tick(frame.rows as u64 / 4)?;
        let first_row = frame.heaps().at(0) as usize - self.part.heaps.start;
        let close = &mut self.part.close[first_row..][..frame.rows];
        let all_shrink = vectorised!(
            batch.level,
            match (taken, truth) {
                (Column::Each(taken), Column::Each(truth)) =>
                    add(close, taken.iter().copied().zip(truth.iter().copied())),
                (&Column::Same(taken), &Column::Same(truth)) =>
                    add(close, (0..frame.rows).map(|_| (taken, truth))),
                _ => add(
                    close,
                    (0..frame.rows).map(|row| (taken.at(row), truth.at(row)))
                ),
            }
        );
        if all_shrink {
            Ok(true)
        } else {
            Err(Declined::MoveDoesNotShrink.into())
        }
    }

    /// Adds moves that leave one heap. Each is given as its own heap and what is taken from it.
    #[inline(always)]
    fn singles(
        &mut self,
        moves: impl Iterator<Item = (i64, i64)>,
        get: impl Fn(usize) -> u32,
    ) -> Fast<()> {
        let start = self.part.heaps.start;
        let finished = self.store.end();
        for (heap, taken) in moves {
            let row = heap as usize - start;
            if (1..=CLOSE as i64).contains(&taken) {
                self.part.close[row] |= 1 << (taken - 1);
            } else if taken <= 0 {
                return Err(Declined::MoveDoesNotShrink.into());
            } else if let Ok(left) = usize::try_from(heap - taken) {
                if left < finished {
                    self.mark(row, get(left));
                } else {
                    self.part.singles.push(WaitingSingle {
                        row: row as u32,
                        left: left as u32,
                    });
                }
            }
        }
        Ok(())
    }

    /// Adds a move that leaves heaps of these sizes.
    #[inline(always)]
    fn sum(&mut self, heap: usize, sizes: impl Iterator<Item = usize>) {
        let row = heap - self.part.heaps.start;
        let mut known = 0;
        let mut unfinished = SmallVec::new();
        for size in sizes {
            if size < self.store.end() {
                known ^= self.store.get(size);
            } else {
                unfinished.push(size as u32);
            }
        }
        if unfinished.is_empty() {
            self.mark(row, known);
        } else {
            self.part.add_sum(WaitingSum {
                row: row as u32,
                known,
                unfinished,
            });
        }
    }

    /// Adds a move whose value is known.
    #[inline(always)]
    fn mark(&mut self, row: usize, value: u32) {
        let word = value as usize / 64;
        if word < self.words {
            self.part.seen[row * self.words + word] |= 1 << (value % 64);
        } else {
            self.part.sums.push(WaitingSum {
                row: row as u32,
                known: value,
                unfinished: SmallVec::new(),
            });
        }
    }

    fn require_room(&mut self) -> Fast<()> {
        if self.part.waiting_moves() > MAX_WAITING {
            return Err(Declined::TooManyWaitingMoves.into());
        }
        Ok(self.part.charge_waiting_moves()?)
    }
}
