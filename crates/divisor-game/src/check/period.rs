//! Periodicity. Suppose that from `base` on, the moves of n + p are those of n with p added to one heap left, which is
//! past the preperiod. Then if the values repeat up to `base`, both heaps have moves to the same values, so they repeat
//! for ever. For a finite subtraction set this is a repeated window; for an octal game, the theorem of Guy and Smith.

use super::logic::{Statement, Sum};
use super::theory::Theory;
use super::{Checker, Verified, claimed, never, require};
use crate::check::Claim;
use crate::error::{Result, optional};
use crate::rule::Clause;
use crate::work::{Meter, allowance};

const MOST_UNROLLED: usize = 4096;

/// The most heaps that one move may leave, and loops that a clause may have.
const MOST_PARTS: usize = 3;

/// Whether, from `base` on, adding `period` to n always adds `saltus` to the claimed value.
pub(crate) fn repeats(
    claim: &Claim,
    base: usize,
    period: usize,
    saltus: u64,
    meter: &mut Meter,
) -> Result<bool> {
    let shown = never(base, meter, |theory, n| {
        Ok(!claimed(theory, claim, &n.plus(period))?
            .0
            .equals(claimed(theory, claim, n)?.0.plus(saltus)))
    });
    Ok(optional(shown)?.is_some())
}

impl Checker<'_> {
    pub(super) fn period(
        &self,
        preperiod: usize,
        period: usize,
        base: usize,
        meter: &mut Meter,
    ) -> Result<Verified> {
        let (store, end) = (self.table.values(), base.saturating_add(period));
        require(
            period >= 1 && base >= preperiod.max(self.claim.from).max(1) && end <= store.end(),
        )?;
        meter.within(allowance::CHECKING_A_CERTIFICATE, |meter| {
            let clauses = self.clauses(MOST_UNROLLED);
            for clause in &clauses {
                never(base, meter, |theory, n| {
                    unmatched(theory, clause, n, period.into(), preperiod)
                })?;
                let down = Sum::from(period).times(-1);
                never(base.saturating_add(period), meter, |theory, n| {
                    unmatched(theory, clause, n, down, preperiod)
                })?;
            }
            self.well_founded(&clauses, base, meter)?;
            require(repeats(self.claim, base, period, 0, meter)?)
        })?;
        meter.tick(4 * base as u64)?;
        require((preperiod..base).all(|heap| store.get(heap) == store.get(heap + period)))?;
        self.base_cases(end, meter)?;
        Ok(Verified::default())
    }
}

/// That some move from `n` has no twin from `n + shift`, the same but for `shift` added to one heap.
fn unmatched(
    theory: &mut Theory,
    clause: &Clause,
    n: &Sum,
    shift: Sum,
    preperiod: usize,
) -> Result<Statement> {
    let (any, values) = theory.any_move(clause, n)?;
    require(any.heaps.len().max(values.len()) <= MOST_PARTS)?;
    require(
        any.heaps
            .iter()
            .all(|heap| heap.present == Statement::TRUE && heap.counts == Statement::TRUE),
    )?;
    let sizes: Vec<Sum> = any.heaps.iter().map(|heap| heap.size.clone()).collect();
    let mut twins = Vec::new();
    for changed in 0..sizes.len() {
        let mut wanted = sizes.clone();
        wanted[changed] = sizes[changed].plus(&shift);
        let periodic = sizes[changed].at_least(preperiod) & wanted[changed].at_least(preperiod);
        for (index, guess) in guesses(&values, &sizes, &wanted).iter().enumerate() {
            let twin = theory.bind(clause, &n.plus(&shift), guess)?;
            let same = |order: &mut dyn Iterator<Item = &Sum>| {
                Statement::all(twin.heaps.iter().zip(order).map(|(heap, size)| {
                    heap.present.clone() & heap.counts.clone() & heap.size.equals(size)
                }))
            };
            let matches = same(&mut wanted.iter()) | same(&mut wanted.iter().rev());
            if index == 0 || matches == Statement::TRUE {
                twins.push(periodic.clone() & twin.legal & matches);
            }
        }
    }
    Ok(any.legal & !Statement::any(twins))
}

/// Values to try for a twin's variables: the same ones first, then with one moved by as much as some heap moves.
fn guesses(values: &[Sum], sizes: &[Sum], wanted: &[Sum]) -> Vec<Vec<Sum>> {
    let mut guesses = vec![values.to_vec()];
    let distances = sizes.iter().flat_map(|size| {
        wanted
            .iter()
            .flat_map(move |to| [to.minus(size), size.minus(to)])
    });
    for distance in distances {
        for moved in 0..values.len() {
            let mut guess = values.to_vec();
            guess[moved] = guess[moved].plus(&distance);
            if !guesses.contains(&guess) {
                guesses.push(guess);
            }
        }
    }
    guesses
}
