//! What a search of positions would cost a program. The program's own search is rehearsed on sample inputs, at
//! bounds that double until they are the real ones or the work runs out, and its growth is carried on from there.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::arith::Int;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Admission, Game, Quantity};
use crate::rule::{Evaluator, Heap, Machine, Point, Walk};
use crate::work::{Meter, allowance};

/// A judge's file is taken to have this many inputs that are hard.
const SAMPLES: usize = 32;
const MAX_DRAWS: usize = 4000;
const FIRST_CAP: u64 = 4;

/// A box of up to this many inputs may be gone through in full.
const MAX_EXHAUSTED: u64 = 1_000_000;

/// The work of keeping a position and of looking up a move, and the memory that a position takes.
const POSITION_WORK: u64 = 400;
const MOVE_WORK: u64 = 30;
const POSITION_BYTES: u128 = 300;

/// The rehearsal counts at most about this much work for one pass of a loop in a program.
const WORK_PER_STEP: f64 = 200.0;

type Numbers = SmallVec<[i64; 4]>;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    /// The passes of loops, for all the samples together.
    pub(super) steps: f64,
    /// The most positions that a cache holds at once.
    pub(super) positions: f64,
    /// The most calls that are open at once.
    pub(super) depth: f64,
}

#[derive(Clone, Copy)]
struct Solved {
    value: u32,
    depth: u32,
}

/// A position whose moves are being gone through. They are listed in batches, since a win ends that early.
#[derive(Default)]
struct Frame {
    position: Numbers,
    /// The moves of this batch that are still to come, the next one last.
    waiting: Vec<Numbers>,
    listed: usize,
    is_all_listed: bool,
    values: Vec<u32>,
    depth: u32,
}

pub(super) struct Trial<'t> {
    game: &'t Game,
    quantity: Quantity,
    machine: Machine,
    /// A position that is still open has `None`.
    known: FxHashMap<Numbers, Option<Solved>>,
    moves: u64,
}

impl<'t> Trial<'t> {
    pub(super) fn new(game: &'t Game, quantity: Quantity) -> Self {
        Self {
            game,
            quantity,
            machine: Machine::new(&game.rule),
            known: FxHashMap::default(),
            moves: 0,
        }
    }

    /// The result is `None` if too little was seen to judge by.
    pub(super) fn cost(&mut self, bounds: &[u64], meter: &mut Meter) -> Result<Option<Cost>> {
        let largest = bounds.iter().copied().max().unwrap_or(0);
        let mut rungs: Vec<(u64, Cost)> = Vec::new();
        meter.attempt(allowance::REHEARSING_A_PROGRAM, |meter| {
            let mut cap = FIRST_CAP.min(largest);
            loop {
                let capped: Vec<u64> = bounds.iter().map(|bound| cap.min(*bound)).collect();
                if let Some(cost) = self.sampled(&capped, meter)? {
                    rungs.push((cap, cost));
                }
                if cap == largest {
                    return Ok(());
                }
                cap = cap.saturating_mul(2).min(largest);
            }
        })?;
        Ok(match rungs.as_slice() {
            [.., (cap, cost)] if *cap == largest => Some(*cost),
            [.., (low, before), _, (high, last)] | [(low, before), (high, last)] => {
                let doublings = |from: u64, to: u64| (to as f64 / from as f64).log2();
                let repeats = doublings(*high, largest) / doublings(*low, *high);
                let grown =
                    |before: f64, last: f64| last * (last / before.max(1.0)).max(1.0).powf(repeats);
                Some(Cost {
                    steps: grown(before.steps, last.steps),
                    positions: grown(before.positions, last.positions),
                    depth: grown(before.depth, last.depth),
                })
            }
            _ => None,
        })
    }

    /// The largest value of each number among the positions that a program meets, if all inputs can be tried.
    pub(super) fn reach(&mut self, bounds: &[u64], meter: &mut Meter) -> Result<Option<Vec<i64>>> {
        let times_side = |count: u64, bound: &u64| count.saturating_mul(bound.saturating_add(1));
        let count = bounds.iter().fold(1, times_side);
        if count > MAX_EXHAUSTED {
            return Ok(None);
        }
        self.known.clear();
        meter.attempt(allowance::REHEARSING_A_PROGRAM, |meter| {
            let mut evaluator = Evaluator::without_sieve(meter);
            for mut rest in 0..count {
                let digit = |bound: &u64| {
                    let digit = rest % (bound + 1);
                    rest /= bound + 1;
                    Int::from(digit)
                };
                self.answer(&bounds.iter().map(digit).collect(), &mut evaluator)?;
            }
            let high = |slot: usize| self.known.keys().map(|position| position[slot]).max();
            let slots = 0..self.game.rule.arity();
            Ok(slots.map(|slot| high(slot).unwrap_or(0)).collect())
        })
    }

    /// The result is `None` if no sample is an input of the game.
    fn sampled(&mut self, bounds: &[u64], meter: &mut Meter) -> Result<Option<Cost>> {
        self.known.clear();
        self.moves = 0;
        let has_parameters = self.game.rule.moving_slots().len() < self.game.rule.arity();
        let spent_before = meter.spent();
        let mut evaluator = Evaluator::without_sieve(meter);
        let mut cost = Cost::default();
        let mut answered = 0;
        for draw in 0..MAX_DRAWS {
            let numbers = bounds.iter().enumerate();
            let input = numbers.map(|(place, bound)| sample(draw, place, *bound).into());
            // With parameters, a cache is emptied between most inputs.
            let kept = if has_parameters { self.known.len() } else { 0 };
            if let Some(solved) = self.answer(&input.collect(), &mut evaluator)? {
                cost.depth = cost.depth.max(solved.depth.into());
                cost.positions = cost.positions.max((self.known.len() - kept) as f64);
                answered += 1;
            }
            if answered == SAMPLES {
                break;
            }
        }
        let work = (meter.spent() - spent_before).in_units() as f64;
        cost.steps = (self.moves as f64).max(work / WORK_PER_STEP);
        Ok((answered > 0).then_some(cost))
    }

    /// The result is `None` for what is no input of the game.
    fn answer(&mut self, input: &Point, evaluator: &mut Evaluator) -> Result<Option<Solved>> {
        evaluator.calc.tick(MOVE_WORK)?;
        let Admission::Position(position) = self.game.admit(input, evaluator)? else {
            return Ok(None);
        };
        let solved = self.solve(small(&position)?, evaluator);
        solved.map(Some).map_err(|error| match error.kind() {
            ErrorKind::Input => error.with_hint(format!(
                "if the input {} is not meant, leave it out with a condition on the inputs",
                input.named()
            )),
            _ => error,
        })
    }

    fn solve(&mut self, root: Numbers, evaluator: &mut Evaluator) -> Result<Solved> {
        let mut open: Vec<Frame> = Vec::new();
        let mut wanted = (!self.known.contains_key(&root)).then(|| root.clone());
        loop {
            if let Some(position) = wanted.take() {
                evaluator.calc.tick(POSITION_WORK)?;
                let bytes = POSITION_BYTES * self.known.len() as u128;
                let budget = evaluator.calc.meter.budget();
                budget.require_memory(bytes, "the positions in reach")?;
                self.known.insert(position.clone(), None);
                open.push(Frame {
                    position,
                    ..Frame::default()
                });
            }
            let Some(frame) = open.last_mut() else {
                return Ok(self.known[&root].expect("no position is open"));
            };
            wanted = self.advance(frame, evaluator)?;
            if wanted.is_none() {
                let solved = Solved {
                    value: self.value_among(&mut frame.values),
                    depth: frame.depth + 1,
                };
                self.known.insert(frame.position.clone(), Some(solved));
                open.pop();
            }
        }
    }

    /// Goes on through the moves, until they decide the position or one leaves a position that is not yet known.
    fn advance(&mut self, frame: &mut Frame, evaluator: &mut Evaluator) -> Result<Option<Numbers>> {
        let seeks_a_loss = self.quantity == Quantity::Outcome;
        while !(seeks_a_loss && frame.values.last() == Some(&0)) {
            if frame.waiting.is_empty() && !frame.is_all_listed {
                self.list_more(frame, evaluator)?;
            }
            let Some(left) = frame.waiting.last() else {
                break;
            };
            let mut value = u32::from(left.is_empty() && self.game.is_misere());
            for position in left.chunks(frame.position.len()) {
                match self.known.get(position) {
                    None => return Ok(Some(position.into())),
                    Some(None) => {
                        let position = point(position).named();
                        let message = format!("play can go round in a cycle through {position}");
                        return Err(Error::input(message));
                    }
                    Some(Some(solved)) => {
                        value ^= solved.value;
                        frame.depth = frame.depth.max(solved.depth);
                    }
                }
            }
            evaluator.calc.tick(MOVE_WORK)?;
            self.moves += 1;
            frame.values.push(value);
            frame.waiting.pop();
        }
        Ok(None)
    }

    fn value_among(&self, values: &mut Vec<u32>) -> u32 {
        if self.quantity == Quantity::Outcome {
            return values
                .last()
                .map_or(self.game.is_misere(), |last| *last == 0)
                .into();
        }
        values.sort_unstable();
        values.dedup();
        (0..)
            .zip(values)
            .take_while(|(place, value)| place == *value)
            .count() as u32
    }

    fn list_more(&self, frame: &mut Frame, evaluator: &mut Evaluator) -> Result<()> {
        let (first, end) = (frame.listed, 4 * frame.listed + 8);
        let mut moves: Vec<Numbers> = Vec::new();
        let walk = self.machine.moves(&frame.position, evaluator, |left| {
            moves.push(left.into());
            moves.len() < end
        })?;
        if walk == Walk::Declined {
            moves.clear();
            let position = point(&frame.position);
            self.game.rule.moves(&position, evaluator, &mut |_, left| {
                let mut numbers = Numbers::new();
                for position in left.sizes().chain(left.sizes()).chain(left.unpaired()) {
                    numbers.extend(small(position)?);
                }
                moves.push(numbers);
                Ok(moves.len() < end)
            })?;
        }
        evaluator.calc.tick(MOVE_WORK * moves.len() as u64)?;
        frame.listed = moves.len();
        frame.is_all_listed = moves.len() < end;
        frame.waiting = moves.into_iter().skip(first).rev().collect();
        Ok(())
    }
}

/// A fixed mix of the numbers that tend to be hard: the largest, the smallest, and some of every size between.
fn sample(draw: usize, place: usize, bound: u64) -> u64 {
    if draw == 0 {
        return bound;
    }
    let stir = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = stir(stir(stir((draw * 8 + place) as u64)));
    let fraction = (bits >> 11) as f64 / (1u64 << 53) as f64;
    let number = match (bits >> 8) % 8 {
        0..=2 => bound.saturating_sub(bits >> 62),
        3 | 4 => bits >> 62,
        5 => (bound as f64).powf(fraction) as u64,
        _ => (bound as f64 * fraction).round() as u64,
    };
    number.min(bound)
}

fn small(position: &Point) -> Result<Numbers> {
    let numbers: Option<Numbers> = position.iter().map(Int::small).collect();
    numbers.ok_or_else(|| Error::limit("a position's numbers pass 64 bits"))
}

fn point(position: &[i64]) -> Point {
    position.iter().copied().map(Int::from).collect()
}
