//! Periodicity. Suppose that from the base on, the moves of n + p are those of n with p added to one
//! heap left, which is past the preperiod. If the values repeat up to the base, then both heaps have
//! moves to the same values, so the values repeat for ever. For a finite subtraction set this is a
//! repeated window, and for an octal game it is the theorem of Guy and Smith.
//!
//! Each obligation here returns the formula that says that it fails at n.

use super::claim::Claim;
use super::declined::{Checked, Declined, require};
use super::formula::Formula;
use super::linear::LinearTerm;
use super::moves::{Heap, Move};
use super::theory::Theory;
use crate::rule::Clause;

/// The most heaps that one move may leave, and the most loops that a clause may have.
const MAX_PARTS: usize = 3;

/// Adding `period` to n adds `saltus` to the claimed value.
pub(super) fn formula_repeats(
    theory: &mut Theory,
    n: &LinearTerm,
    claim: &Claim,
    period: usize,
    saltus: u64,
) -> Checked<Formula> {
    let later = theory.claimed(claim, &n.plus(period))?.value;
    let now = theory.claimed(claim, n)?.value;
    Ok(!later.equals(now.plus(saltus)))
}

/// Every move from n has a twin from `n + shift`, which is the same but for `shift` added to one heap.
pub(super) fn every_move_has_a_twin(
    theory: &mut Theory,
    n: &LinearTerm,
    clause: &Clause,
    shift: &LinearTerm,
    preperiod: usize,
) -> Checked<Formula> {
    let Move {
        values,
        legal,
        heaps,
        ..
    } = theory.any_move(clause, std::slice::from_ref(n))?;
    require(
        heaps.len() <= MAX_PARTS && values.len() <= MAX_PARTS,
        Declined::TooLarge,
    )?;
    let is_always_left =
        |heap: &Heap| heap.present == Formula::TRUE && heap.unpaired == Formula::TRUE;
    require(heaps.iter().all(is_always_left), Declined::Untranslatable)?;

    let sizes: Vec<LinearTerm> = heaps.iter().map(|heap| heap.size().clone()).collect();
    let mut twins = Vec::new();
    for changed in 0..sizes.len() {
        let mut wanted = sizes.clone();
        wanted[changed] = sizes[changed].plus(shift);
        let is_past_preperiod =
            sizes[changed].at_least(preperiod) & wanted[changed].at_least(preperiod);
        for guess in guesses(&values, &sizes, &wanted) {
            let twin = theory.bind(clause, &[n.plus(shift)], guess)?;
            let leaves_them = leaves(&twin, wanted.iter()) | leaves(&twin, wanted.iter().rev());
            // A guess with other values is worth a case only if it plainly leaves the wanted heaps.
            if twin.values == values || leaves_them == Formula::TRUE {
                twins.push(is_past_preperiod.clone() & twin.legal & leaves_them);
            }
        }
    }
    Ok(legal & !Formula::any(twins))
}

fn leaves<'s>(made: &Move, sizes: impl Iterator<Item = &'s LinearTerm>) -> Formula {
    let is_left = |(heap, size): (&Heap, &LinearTerm)| {
        heap.present.clone() & heap.unpaired.clone() & heap.size().equals(size)
    };
    Formula::all(made.heaps.iter().zip(sizes).map(is_left))
}

/// Values to try for a twin's variables: the same ones first, and then with one of them moved by as
/// much as some heap moves. A poor guess can only make the checker decline.
fn guesses(
    values: &[LinearTerm],
    sizes: &[LinearTerm],
    wanted: &[LinearTerm],
) -> Vec<Vec<LinearTerm>> {
    let mut distances = Vec::new();
    for from in sizes {
        for to in wanted {
            distances.extend([to.minus(from), from.minus(to)]);
        }
    }
    let mut guesses = vec![values.to_vec()];
    for distance in &distances {
        for moved in 0..values.len() {
            let mut guess = values.to_vec();
            guess[moved] = guess[moved].plus(distance);
            if !guesses.contains(&guess) {
                guesses.push(guess);
            }
        }
    }
    guesses
}
