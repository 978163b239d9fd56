//! Sets of tuples of natural numbers that an automaton recognises, and the logic on them.

use std::rc::Rc;

use super::dfa::{Dfa, START, State};
use super::numeration::{Constraint, Kind};
use crate::arith::Int;
use crate::check::certificate::Numeration;
use crate::check::declined::{Checked, Declined, require};
use crate::work::Meter;

/// A linear constraint has about as many states as its coefficients and its modulus add up to.
const MAX_CARRY: u64 = 1 << 12;

/// Names one of the natural numbers that automata read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Track(pub(super) usize);

/// A condition on the numbers of some tracks. It says nothing of any other track.
#[derive(Clone)]
pub(super) struct Set {
    pub(super) numeration: Numeration,
    /// These ascend.
    tracks: Vec<Track>,
    /// It accepts only words in which each track has the digits of a number.
    dfa: Rc<Dfa>,
}

#[derive(Clone, Copy)]
enum Connective {
    And,
    Or,
    AndNot,
}

impl Set {
    pub(super) fn constant(numeration: Numeration, holds: bool) -> Self {
        Self {
            numeration,
            tracks: Vec::new(),
            dfa: Rc::new(Dfa::constant(holds)),
        }
    }

    /// What `dfa` accepts when it reads these tracks, which may be in any order and may repeat.
    pub(super) fn new(
        numeration: Numeration,
        dfa: &Dfa,
        read: &[Track],
        meter: &mut Meter,
    ) -> Checked<Self> {
        let tracks = united(read, &[]);
        let image = image(numeration, &tracks, read)?;
        let step = |&state: &State, symbol: usize| dfa.step(state, image[symbol]);
        let dfa = Dfa::explore(image.len(), START, step, |&state| dfa.accepts(state), meter)?;
        Self::of_sorted(numeration, tracks, dfa).of_numbers_only(meter)
    }

    /// The set where a constraint holds, with one coefficient for each of the tracks.
    pub(super) fn linear(
        numeration: Numeration,
        tracks: &[Track],
        constraint: &Constraint,
        meter: &mut Meter,
    ) -> Checked<Self> {
        let modulus = match constraint.kind {
            Kind::MultipleOf(modulus) => modulus,
            Kind::Zero | Kind::NonNegative => 0,
        };
        let sizes = constraint
            .coefficients
            .iter()
            .map(|factor| factor.unsigned_abs());
        let carry = sizes.fold(modulus.into(), u64::saturating_add);
        require(carry <= MAX_CARRY, Declined::TooLarge)?;
        Self::new(
            numeration,
            &numeration.linear(constraint, meter)?,
            tracks,
            meter,
        )
    }

    /// A set that does not depend on its tracks forgets them.
    fn of_sorted(numeration: Numeration, tracks: Vec<Track>, dfa: Dfa) -> Self {
        if dfa.states() == 1 {
            return Self::constant(numeration, dfa.accepts(START));
        }
        Self {
            numeration,
            tracks,
            dfa: Rc::new(dfa),
        }
    }

    /// Rejects the words in which some track is not the digits of a number.
    fn of_numbers_only(self, meter: &mut Meter) -> Checked<Self> {
        let numeration = self.numeration;
        if numeration.allows_all_words() || self.tracks.is_empty() {
            return Ok(self);
        }
        let dead = self.dfa.sink(false);
        let may_follow = |earlier: usize, later: usize| {
            let digits = |place| [earlier, later].map(|symbol| numeration.digit(symbol, place));
            let mut pairs = (0..self.tracks.len()).map(digits);
            pairs.all(|[earlier, later]| numeration.may_follow(earlier, later))
        };
        let step = |state: &Option<(State, usize)>, symbol| {
            let (state, latest) = (*state)?;
            let next = self.dfa.step(state, symbol);
            (Some(next) != dead && may_follow(latest, symbol)).then_some((next, symbol))
        };
        let accepts = |state: &Option<(State, usize)>| {
            state.is_some_and(|(state, _)| self.dfa.accepts(state))
        };
        let dfa = Dfa::explore(self.dfa.symbols(), Some((START, 0)), step, accepts, meter)?;
        Ok(Self::of_sorted(numeration, self.tracks, dfa))
    }

    pub(super) fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub(super) fn dfa(&self) -> &Dfa {
        &self.dfa
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tracks.is_empty() && !self.dfa.accepts(START)
    }

    fn is_plainly_everything(&self) -> bool {
        self.tracks.is_empty() && self.dfa.accepts(START)
    }

    pub(super) fn and(&self, other: &Self, meter: &mut Meter) -> Checked<Self> {
        if self.is_empty() || other.is_plainly_everything() {
            Ok(self.clone())
        } else if other.is_empty() || self.is_plainly_everything() {
            Ok(other.clone())
        } else {
            self.product(Connective::And, other, meter)
        }
    }

    pub(super) fn or(&self, other: &Self, meter: &mut Meter) -> Checked<Self> {
        if other.is_empty() || self.is_plainly_everything() {
            Ok(self.clone())
        } else if self.is_empty() || other.is_plainly_everything() {
            Ok(other.clone())
        } else {
            self.product(Connective::Or, other, meter)?
                .of_numbers_only(meter)
        }
    }

    pub(super) fn and_not(&self, other: &Self, meter: &mut Meter) -> Checked<Self> {
        if self.is_empty() || other.is_empty() {
            return Ok(self.clone());
        }
        self.product(Connective::AndNot, other, meter)?
            .of_numbers_only(meter)
    }

    pub(super) fn complement(&self, meter: &mut Meter) -> Checked<Self> {
        Self::constant(self.numeration, true).and_not(self, meter)
    }

    fn product(&self, connective: Connective, other: &Self, meter: &mut Meter) -> Checked<Self> {
        let tracks = united(&self.tracks, &other.tracks);
        let left_symbols = image(self.numeration, &tracks, &self.tracks)?;
        let right_symbols = image(self.numeration, &tracks, &other.tracks)?;
        let (left, right) = (&*self.dfa, &*other.dfa);

        // Once one automaton has settled the verdict, the other's state is not followed.
        let (left_settles, right_settles, settled) = match connective {
            Connective::And => (left.sink(false), right.sink(false), false),
            Connective::Or => (left.sink(true), right.sink(true), true),
            Connective::AndNot => (left.sink(false), right.sink(true), false),
        };
        let step = |states: &Option<[State; 2]>, symbol: usize| {
            let [first, second] = (*states)?;
            let first = left.step(first, left_symbols[symbol]);
            let second = right.step(second, right_symbols[symbol]);
            (Some(first) != left_settles && Some(second) != right_settles)
                .then_some([first, second])
        };
        let accepts = |states: &Option<[State; 2]>| {
            states.map_or(settled, |[first, second]| match connective {
                Connective::And => left.accepts(first) && right.accepts(second),
                Connective::Or => left.accepts(first) || right.accepts(second),
                Connective::AndNot => left.accepts(first) && !right.accepts(second),
            })
        };
        let dfa = Dfa::explore(left_symbols.len(), Some([START; 2]), step, accepts, meter)?;
        Ok(Self::of_sorted(self.numeration, tracks, dfa))
    }

    /// The condition on the tracks that are kept that some numbers on the others satisfy this one.
    pub(super) fn keeping(
        &self,
        is_kept: impl Fn(Track) -> bool,
        meter: &mut Meter,
    ) -> Checked<Self> {
        let mut set = self.clone();
        // One track goes at a time, so that the automaton is minimised in between.
        while let Some(place) = set.tracks.iter().rposition(|&track| !is_kept(track)) {
            let mut rest = set.tracks.clone();
            rest.remove(place);
            let image = image(self.numeration, &set.tracks, &rest)?;
            let symbols = self.numeration.symbols(rest.len())?;
            let dfa = set.dfa.projected(&image, symbols, meter)?;
            set = Self::of_sorted(self.numeration, rest, dfa);
        }
        Ok(set)
    }

    /// The same condition on other tracks.
    pub(super) fn renamed(
        &self,
        name: impl Fn(Track) -> Track,
        meter: &mut Meter,
    ) -> Checked<Self> {
        let read: Vec<Track> = self.tracks.iter().map(|&track| name(track)).collect();
        Self::new(self.numeration, &self.dfa, &read, meter)
    }

    /// A tuple of the set that starts with `given`: the number of each track, by the track's index.
    /// Its other numbers are as short as they can be. This takes time linear in the length of the numbers.
    pub(super) fn completion(&self, given: &[Int], meter: &mut Meter) -> Checked<Option<Vec<Int>>> {
        let numeration = self.numeration;
        let known = self.tracks.partition_point(|track| track.0 < given.len());
        let mut word: Vec<usize> = Vec::new();
        for (place, track) in self.tracks[..known].iter().enumerate() {
            let unit = numeration.symbols(place)?;
            let digits = numeration.digits(&given[track.0], meter)?;
            word.resize(word.len().max(digits.len()), 0);
            for (symbol, digit) in word.iter_mut().zip(digits) {
                *symbol += unit * digit;
            }
        }
        let Some(word) = self.accepted_word(&word, numeration.symbols(known)?, meter)? else {
            return Ok(None);
        };
        let mut numbers = given.to_vec();
        for (place, track) in self.tracks.iter().enumerate().skip(known) {
            let digits = word.iter().map(|&symbol| numeration.digit(symbol, place));
            numbers.resize(track.0, Int::ZERO);
            numbers.push(numeration.number(&digits.collect::<Vec<_>>(), meter)?);
        }
        Ok(Some(numbers))
    }

    /// An accepted word whose symbols are those of `given`, and then zeros, plus multiples of `unit`.
    fn accepted_word(
        &self,
        given: &[usize],
        unit: usize,
        meter: &mut Meter,
    ) -> Checked<Option<Vec<usize>>> {
        /// A state that some beginning of such a word leads to.
        struct Visit {
            state: State,
            symbol: usize,
            previous: usize,
        }
        let dfa = &*self.dfa;
        let mut visits = vec![Visit {
            state: START,
            symbol: 0,
            previous: 0,
        }];
        let mut memory = meter.budget().reservation();
        let mut last_met = vec![usize::MAX; dfa.states()];
        let mut layer = 0..1;
        for length in 0.. {
            let is_accepted = |index: &usize| dfa.accepts(visits[*index].state);
            if length >= given.len()
                && let Some(mut index) = layer.clone().find(is_accepted)
            {
                let mut word = vec![0; length];
                for symbol in word.iter_mut().rev() {
                    *symbol = visits[index].symbol;
                    index = visits[index].previous;
                }
                return Ok(Some(word));
            }
            if layer.is_empty() {
                break;
            }
            meter.tick((10 + 4 * layer.len() * dfa.symbols() / unit) as u64)?;
            memory.cover(
                2 * size_of_val(visits.as_slice()) as u128,
                "the digits of a move",
            )?;

            // Past the given symbols all steps are alike, so no state is visited twice there.
            let stage = length.min(given.len());
            let least = given.get(length).copied().unwrap_or(0);
            for previous in layer.clone() {
                for symbol in (least..dfa.symbols()).step_by(unit) {
                    let state = dfa.step(visits[previous].state, symbol);
                    if std::mem::replace(&mut last_met[state as usize], stage) != stage {
                        visits.push(Visit {
                            state,
                            symbol,
                            previous,
                        });
                    }
                }
            }
            layer = layer.end..visits.len();
        }
        Ok(None)
    }
}

/// The tracks of both lists, ascending and each once.
pub(super) fn united(first: &[Track], second: &[Track]) -> Vec<Track> {
    let mut tracks = [first, second].concat();
    tracks.sort_unstable();
    tracks.dedup();
    tracks
}

/// For each symbol on the tracks of `whole`, the symbol that it shows on those of `part`.
pub(super) fn image(
    numeration: Numeration,
    whole: &[Track],
    part: &[Track],
) -> Checked<Vec<usize>> {
    let mut weights = vec![0; whole.len()];
    for (place, track) in part.iter().enumerate() {
        let index = whole.partition_point(|other| other < track);
        weights[index] += numeration.symbols(place)? as i64;
    }
    let sums = numeration.weighted_sums(&weights)?;
    Ok(sums.into_iter().map(|sum| sum as usize).collect())
}
