//! Any clause at all. Minimises the cost of interpreting it: its moves are listed for a thousand heaps or loop values
//! at a time, by the batch evaluator, on any thread.

use std::hint::select_unpredictable;
use std::sync::Arc;

use smallvec::SmallVec;

use super::part::{CLOSE, Part, Sum};
use super::plan::Plan;
use crate::error::Result;
use crate::rule::{Binary, Clause, Expr, Op, Rule, Step};
use crate::table::store::with_lookup;
use crate::table::vector::vectorised;
use crate::table::{Batch, Column, Frame, Store};

/// The heaps of one frame.
const HEAPS: usize = 1024;

/// A part with more waiting moves than this is left to the plain engine, which stores none.
const MOST_WAITING: usize = 1 << 22;

pub(super) struct Listed {
    rule: Arc<Rule>,
    clause: Clause,
    /// The size and the copies of each heap left, if the result can be written so.
    heaps: Option<Vec<(Expr, Expr)>>,
}

impl Listed {
    pub(super) fn new(rule: &Arc<Rule>, clause: &Clause, horizon: usize) -> Result<Self> {
        u32::try_from(horizon).map_err(|_| Batch::unfit())?;
        Ok(Self {
            rule: rule.clone(),
            clause: clause.clone(),
            heaps: heaps_left(&clause.result, None),
        })
    }

    pub(super) fn prepare(
        &self,
        plan: &Plan,
        part: &mut Part,
        store: &Store,
        batch: &mut Batch,
    ) -> Result<()> {
        part.close.resize(part.heaps.len(), 0);
        for start in part.heaps.clone().step_by(HEAPS) {
            let heaps = start..part.heaps.end.min(start + HEAPS);
            let mut sink = Sink {
                part,
                store,
                words: plan.words,
            };
            let listed = self.heaps.as_ref().map_or(Err(Batch::unfit()), |left| {
                let frame = Frame::of_heaps(heaps.clone());
                match (
                    self.clause.steps.as_slice(),
                    amount_taken(&self.clause.result),
                ) {
                    // A variable can be read in rows that the condition rules out, so those need not be dropped first.
                    ([steps @ .., Step::If(condition)], Some(taken))
                        if matches!(taken.op, Op::Var(_)) =>
                    {
                        batch.bindings(steps, &frame, &mut |batch, frame| {
                            let truth = batch.column(condition, frame)?;
                            if sink.masked_close(
                                &batch.column(taken, frame)?,
                                &truth,
                                frame,
                                batch,
                            )? {
                                return Ok(());
                            }
                            frame
                                .filtered(&truth, true)
                                .map_or(Ok(()), |passed| sink.frame(left, &passed, batch))
                        })
                    }
                    (steps, _) => batch.bindings(steps, &frame, &mut |batch, frame| {
                        sink.frame(left, frame, batch)
                    }),
                }
            });
            match listed {
                // Moves that were added already are legal ones, and adding them again changes nothing.
                Err(error) if !error.is_interruption() => heaps
                    .into_iter()
                    .try_for_each(|heap| self.plainly(heap, &mut sink, batch))?,
                listed => listed?,
            }
        }
        Ok(())
    }

    fn plainly(&self, heap: usize, sink: &mut Sink, batch: &mut Batch) -> Result<()> {
        let listed = self.rule.clause_moves(
            &self.clause,
            &heap.into(),
            &mut batch.plain,
            &mut |_, leaves| {
                let counted = leaves.unpaired().filter_map(|size| size.to_usize());
                sink.sum(heap, counted.chain(leaves.is_empty().then_some(0)));
                sink.require_room().map(|()| true)
            },
        );
        listed.map(drop)
    }
}

/// The x of a result that is written `n - x`.
fn amount_taken(result: &Expr) -> Option<&Expr> {
    match result.parts() {
        (Op::Binary(Binary::Sub), [heap, taken]) if heap.is_n() => Some(taken),
        _ => None,
    }
}

fn heaps_left(result: &Expr, copies: Option<&Expr>) -> Option<Vec<(Expr, Expr)>> {
    match result.parts() {
        _ if !result.is_list() => Some(vec![(
            result.clone(),
            copies.cloned().unwrap_or_else(|| Expr::int(1)),
        )]),
        (Op::List | Op::Concat, items) => items
            .iter()
            .map(|item| heaps_left(item, copies))
            .collect::<Option<Vec<_>>>()
            .map(|lists| lists.concat()),
        (Op::Repeat, [list, count]) if copies.is_none() => heaps_left(list, Some(count)),
        _ => None,
    }
}

struct Sink<'s> {
    part: &'s mut Part,
    store: &'s Store,
    words: usize,
}

impl Sink<'_> {
    fn frame(&mut self, left: &[(Expr, Expr)], frame: &Frame, batch: &mut Batch) -> Result<()> {
        match left {
            [(size, copies)] if copies.as_small() == Some(1) => {
                return self.single_heaps(size, frame, batch);
            }
            [(size, copies)] => return self.equal_heaps(size, copies, frame, batch),
            _ => {}
        }
        let mut evaluate = |(size, copies): &(Expr, Expr)| {
            Ok((batch.column(size, frame)?, batch.column(copies, frame)?))
        };
        let columns: Vec<(Column, Column)> =
            left.iter().map(&mut evaluate).collect::<Result<_>>()?;
        batch
            .plain
            .calc
            .tick((frame.rows * (2 + 3 * columns.len())) as u64)?;
        for row in 0..frame.rows {
            let heap = frame.heaps().at(row);
            let present = columns
                .iter()
                .map(|(size, copies)| (size.at(row), copies.at(row)))
                .filter(|(_, copies)| *copies > 0);
            let (least, most) = present.clone().fold((0, 0), |(least, most), (size, _)| {
                (size.min(least), size.max(most))
            });
            match least {
                ..0 => {}
                _ if most >= heap => return Err(Batch::unfit()),
                _ => self.sum(
                    heap as usize,
                    present
                        .filter(|(_, copies)| copies % 2 == 1)
                        .map(|(size, _)| size as usize),
                ),
            }
        }
        self.require_room()
    }

    /// Equal heaps cancel in pairs, so each move is worth one of them, or else as much as heap 0.
    fn equal_heaps(
        &mut self,
        size: &Expr,
        copies: &Expr,
        frame: &Frame,
        batch: &mut Batch,
    ) -> Result<()> {
        let (sizes, copies) = (batch.column(size, frame)?, batch.column(copies, frame)?);
        batch.plain.calc.tick(4 * frame.rows as u64)?;
        let [heaps, sizes, copies] =
            [frame.heaps().clone(), sizes, copies].map(|column| column.into_vec(frame.rows));
        let (mut moves, mut all_shrink) = (vec![(0, 0); frame.rows], true);
        for (slot, ((heap, size), copies)) in moves
            .iter_mut()
            .zip(heaps.into_iter().zip(sizes).zip(copies))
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
            return Err(Batch::unfit());
        }
        let store = self.store;
        with_lookup!(store, get => self.singles(moves.iter().copied(), get))?;
        self.require_room()
    }

    fn single_heaps(&mut self, size: &Expr, frame: &Frame, batch: &mut Batch) -> Result<()> {
        let taken = match amount_taken(size) {
            Some(taken) => batch.column(taken, frame)?,
            None => frame
                .heaps()
                .binary(Binary::Sub, &batch.column(size, frame)?, batch.level)
                .ok_or_else(Batch::unfit)?,
        };
        if self.masked_close(&taken, &Column::Same(1), frame, batch)? {
            return Ok(());
        }
        batch.plain.calc.tick(frame.rows as u64)?;
        let store = self.store;
        match (frame.heaps(), &taken) {
            (Column::Same(heap), Column::Each(taken)) => {
                with_lookup!(store, get => self.singles(taken.iter().map(|taken| (*heap, *taken)), get))?
            }
            (Column::Each(heaps), Column::Each(taken)) => {
                with_lookup!(store, get => self.singles(heaps.iter().copied().zip(taken.iter().copied()), get))?
            }
            (heaps, _) => self.singles(
                (0..frame.rows).map(|row| (heaps.at(row), taken.at(row))),
                |heap| store.get(heap),
            )?,
        }
        self.require_room()
    }

    /// Adds the moves of the rows where `truth` holds, side by side, if the heaps are consecutive and all take little.
    fn masked_close(
        &mut self,
        taken: &Column,
        truth: &Column,
        frame: &Frame,
        batch: &mut Batch,
    ) -> Result<bool> {
        #[inline(always)]
        fn add(close: &mut [u64], moves: impl Iterator<Item = (i64, i64)>) -> bool {
            let mut stays = 0;
            for (close, (taken, truth)) in close.iter_mut().zip(moves) {
                let bit = u64::from(truth != 0) << (taken as usize % CLOSE);
                (*close, stays) = (*close | bit >> 1, stays | bit);
            }
            stays & 1 == 0
        }
        if !frame.consecutive || !taken.is_below(CLOSE as u64, batch.level) {
            return Ok(false);
        }
        batch.plain.calc.tick(frame.rows as u64 / 4)?;
        let close = &mut self.part.close[frame.heaps().at(0) as usize - self.part.heaps.start..]
            [..frame.rows];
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
            Err(Batch::unfit())
        }
    }

    /// Each move is a heap and what is taken from it.
    #[inline(always)]
    fn singles(
        &mut self,
        moves: impl Iterator<Item = (i64, i64)>,
        get: impl Fn(usize) -> u32,
    ) -> Result<()> {
        let (start, finished) = (self.part.heaps.start, self.store.end());
        for (heap, taken) in moves {
            let row = heap as usize - start;
            if (1..=CLOSE as i64).contains(&taken) {
                self.part.close[row] |= 1 << (taken - 1);
            } else if taken <= 0 {
                return Err(Batch::unfit());
            } else if let Ok(left) = usize::try_from(heap - taken) {
                if left < finished {
                    self.mark(row, get(left))
                } else {
                    self.part.singles.push((row as u32, left as u32))
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn sum(&mut self, heap: usize, sizes: impl Iterator<Item = usize>) {
        let (row, mut known, mut unfinished) = (heap - self.part.heaps.start, 0, SmallVec::new());
        for size in sizes {
            if size < self.store.end() {
                known ^= self.store.get(size)
            } else {
                unfinished.push(size as u32)
            }
        }
        if unfinished.is_empty() {
            self.mark(row, known)
        } else {
            self.part.sums.push(Sum {
                row: row as u32,
                known,
                unfinished,
            })
        }
    }

    #[inline(always)]
    fn mark(&mut self, row: usize, value: u32) {
        match value as usize / 64 {
            word if word < self.words => {
                self.part.seen[row * self.words + word] |= 1 << (value % 64)
            }
            _ => self.part.sums.push(Sum {
                row: row as u32,
                known: value,
                unfinished: SmallVec::new(),
            }),
        }
    }

    fn require_room(&self) -> Result<()> {
        if self.part.singles.len() + self.part.sums.len() > MOST_WAITING {
            Err(Batch::unfit())
        } else {
            Ok(())
        }
    }
}
