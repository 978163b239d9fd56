//! Statements about sums of digits. `popcount` is one, and so are `valuation` and `ilog`, which count the ones
//! of a hidden number.
//!
//! No automaton can count without end. But a residue of a count needs no more than the residue, and a comparison
//! needs the running total only until the digits to come can no longer change its sign.

use super::dfa::{Dfa, START, State};
use super::numeration::Kind;
use super::set::{Set, Track, image, united};
use super::translator::{Translator, Unknown, constraint, unknowns_of, untranslatable};
use crate::check::declined::{Checked, Declined, require};
use crate::check::linear::LinearTerm;
use crate::work::Meter;

/// A running total is followed up to this size.
const MAX_TOTAL: i64 = 128;

/// Stands for a sum that may be below `-MAX_TOTAL`.
const UNBOUNDED: i64 = i64::MIN / 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Total {
    Exactly(i64),
    EndsPositive,
    EndsNegative,
}

impl Translator<'_> {
    /// As [`Self::such_that`], for a term with a sum of digits.
    pub(super) fn with_digit_sums(
        &mut self,
        when: &Set,
        term: &LinearTerm,
        kind: Kind,
    ) -> Checked<Set> {
        let mut counts = term.clone();
        counts
            .monomials
            .retain(|monomial| matches!(Unknown::at(monomial.unknown), Unknown::DigitSum(_)));
        let numbers = term.minus(&counts);
        match kind {
            Kind::MultipleOf(modulus) => {
                let mut holds = self.always(false);
                for residue in 0..modulus {
                    let part = self.such_that(when, &numbers.minus(residue), kind)?;
                    if !part.is_empty() {
                        let rest = self.count_is_multiple(&counts.plus(residue), modulus)?;
                        holds = part.and(&rest, self.meter)?.or(&holds, self.meter)?;
                    }
                }
                Ok(holds)
            }
            Kind::Zero | Kind::NonNegative if counts == *term => {
                self.count_compared(when, term, kind)
            }
            Kind::Zero | Kind::NonNegative => untranslatable(),
        }
    }

    fn count_is_multiple(&mut self, term: &LinearTerm, modulus: u32) -> Checked<Set> {
        let tracks: Vec<Track> = unknowns_of(term).map(Unknown::track).collect();
        let constraint = constraint(term, Kind::MultipleOf(modulus))?;
        let gains = self.numeration.weighted_sums(&constraint.coefficients)?;
        let step =
            |total: &i128, symbol: usize| (total + i128::from(gains[symbol])) % i128::from(modulus);
        let dfa = Dfa::explore(
            gains.len(),
            constraint.constant,
            step,
            |&total| total == 0,
            self.meter,
        )?;
        Set::new(self.numeration, &dfa, &tracks, self.meter)
    }

    /// The context tells which digits can still come: `popcount(n - q) == popcount(n)` is decided if q is a power of 2.
    fn count_compared(&mut self, when: &Set, term: &LinearTerm, kind: Kind) -> Checked<Set> {
        let constraint = constraint(term, kind)?;
        require(
            constraint.constant.abs() <= MAX_TOTAL.into(),
            Declined::TooLarge,
        )?;
        let possible = self.in_context(when)?;
        let guide = possible.dfa();
        let counted: Vec<Track> = unknowns_of(term).map(Unknown::track).collect();
        let tracks = united(possible.tracks(), &counted);
        let guide_symbols = image(self.numeration, &tracks, possible.tracks())?;
        let sums = self.numeration.weighted_sums(&constraint.coefficients)?;
        let counted_symbols = image(self.numeration, &tracks, &counted)?;
        let gains: Vec<i64> = counted_symbols.iter().map(|&symbol| sums[symbol]).collect();
        let losses: Vec<i64> = gains.iter().map(|gain| -gain).collect();
        let least_gain = least_sums(guide, &guide_symbols, &gains, self.meter)?;
        let least_loss = least_sums(guide, &guide_symbols, &losses, self.meter)?;

        let mut is_too_large = false;
        let step = |state: &Option<(State, Total)>, symbol: usize| {
            let (state, total) = (*state)?;
            let next = guide.step(state, guide_symbols[symbol]);
            let (gain, loss) = (least_gain[next as usize]?, least_loss[next as usize]?);
            let Total::Exactly(total) = total else {
                return Some((next, total));
            };
            let total = total + gains[symbol];
            if total + gain > 0 {
                Some((next, Total::EndsPositive))
            } else if total - loss < 0 {
                Some((next, Total::EndsNegative))
            } else {
                is_too_large |= total.abs() > MAX_TOTAL;
                (!is_too_large).then_some((next, Total::Exactly(total)))
            }
        };
        let holds = |total: Total| match total {
            Total::Exactly(total) => total == 0 || (total > 0 && kind == Kind::NonNegative),
            Total::EndsPositive => kind == Kind::NonNegative,
            Total::EndsNegative => false,
        };
        let accepts = |state: &Option<(State, Total)>| {
            state.is_some_and(|(state, total)| guide.accepts(state) && holds(total))
        };
        let start = Some((START, Total::Exactly(constraint.constant as i64)));
        let dfa = Dfa::explore(gains.len(), start, step, accepts, self.meter)?;
        require(!is_too_large, Declined::Untranslatable)?;
        Set::new(self.numeration, &dfa, &tracks, self.meter)
    }
}

/// For each state, a lower bound on the sum of the weights of a word that is accepted from it, unless none is.
/// This is the algorithm of Bellman and Ford.
fn least_sums(
    dfa: &Dfa,
    symbols: &[usize],
    weights: &[i64],
    meter: &mut Meter,
) -> Checked<Vec<Option<i64>>> {
    let states = START..dfa.states() as State;
    let mut least: Vec<Option<i64>> = states
        .clone()
        .map(|state| dfa.accepts(state).then_some(0))
        .collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        meter.tick(3 * (dfa.states() * symbols.len()) as u64)?;
        for state in states.clone().rev() {
            for (&symbol, weight) in symbols.iter().zip(weights) {
                let Some(rest) = least[dfa.step(state, symbol) as usize] else {
                    continue;
                };
                let sum = if rest + weight < -MAX_TOTAL {
                    UNBOUNDED
                } else {
                    rest + weight
                };
                if least[state as usize].is_none_or(|known| sum < known) {
                    least[state as usize] = Some(sum);
                    has_changed = true;
                }
            }
        }
    }
    Ok(least)
}
