//! The Divisor Game itself, solved four ways.
//!
//! A turn replaces n with n - x, where x divides n and 0 < x < n. Who cannot move loses. [`parity`] is the answer;
//! [`dp`], [`memo`] and [`recursive`] are how one finds it.

mod foresight;
mod run;

pub use foresight::Method;
pub use run::{Run, Visit};

use crate::arith::Number;
use crate::error::Result;
use crate::work::Budget;
use run::Tally;

/// Whether the first player wins: exactly when n is even and not 0. O(1), for a number of any size.
///
/// From an even number, taking 1 leaves an odd one. An odd number has only odd divisors, so every move from it leaves
/// an even one. The player who starts even stays even, and the other is the one left with 1.
///
/// ```
/// use divisor_game::{Number, divisor::parity};
///
/// assert!(parity(1000));
/// assert!(!parity("10^100 + 1".parse::<Number>()?));
/// # Ok::<(), divisor_game::Error>(())
/// ```
#[inline]
pub fn parity(n: impl Into<Number>) -> bool {
    let n = n.into();
    n.is_even() && n.to_u64() != Some(0)
}

/// The textbook table: heap i wins if some x in 1..i divides i and i - x loses. O(n²) time, O(n) space.
///
/// # Errors
/// If the table does not fit the budget, or its hook stops the work.
pub fn dp(n: u64, budget: &Budget) -> Result<Run> {
    let mut tally = Tally::start(Method::Dp, n, budget)?;
    let n = n as usize;
    let mut wins = vec![false; n + 1];
    for i in 1..=n {
        let row = tally.visit(i, 0);
        for x in 1..i {
            tally.step()?;
            if i % x == 0 && !tally.look_up(i - x, 1, wins[i - x]) {
                wins[i] = true;
                break;
            }
        }
        tally.settle(row, wins[i]);
    }
    Ok(tally.finish(wins[n], size_of_val(wins.as_slice())))
}

/// Top-down recursion with a cache, trying divisors up to the square root and their cofactors. O(n√n) time, O(n)
/// space. The calls wait on a stack of their own, so no n overflows the program's.
///
/// # Errors
/// If the cache and the stack do not fit the budget, or its hook stops the work.
pub fn memo(n: u64, budget: &Budget) -> Result<Run> {
    let mut tally = Tally::start(Method::Memo, n, budget)?;
    let n = n as usize;
    let mut cache: Vec<Option<bool>> = vec![None; n + 1];
    let mut calls = vec![Call::new(n, &mut tally, 0)?];
    let (mut returned, mut deepest) = (None, 1);
    while let depth @ 1.. = calls.len() {
        let call = &mut calls[depth - 1];
        let wins = returned.take() == Some(false);
        if !wins && let Some(x) = call.next_divisor(&mut tally)? {
            let left = call.heap - x;
            match cache[left] {
                Some(known) => returned = Some(tally.look_up(left, depth, known)),
                None => calls.push(Call::new(left, &mut tally, depth)?),
            }
            deepest = deepest.max(calls.len());
        } else {
            tally.settle(call.visit, wins);
            cache[call.heap] = Some(wins);
            returned = Some(wins);
            calls.pop();
        }
    }
    Ok(tally.finish(
        returned == Some(true),
        cache.len() + deepest * size_of::<Call>(),
    ))
}

/// A call of [`memo`] that has not returned yet.
struct Call {
    heap: usize,
    tried: usize,
    visit: usize,
}

impl Call {
    fn new(heap: usize, tally: &mut Tally, depth: usize) -> Result<Self> {
        tally.step()?;
        Ok(Self {
            heap,
            tried: 0,
            visit: tally.visit(heap, depth),
        })
    }

    /// The proper divisors in rising order: candidates go up to the square root, and then back down for the cofactors.
    fn next_divisor(&mut self, tally: &mut Tally) -> Result<Option<usize>> {
        let root = self.heap.isqrt();
        while self.tried + 1 < 2 * root {
            tally.step()?;
            self.tried += 1;
            let rising = self.tried <= root;
            let candidate = if rising {
                self.tried
            } else {
                2 * root + 1 - self.tried
            };
            if self.heap.is_multiple_of(candidate) && candidate * candidate != self.heap {
                return Ok(Some(if rising {
                    candidate
                } else {
                    self.heap / candidate
                }));
            }
            if rising && candidate * candidate == self.heap && self.heap > 1 {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }
}

/// Plain recursion over the game tree. It solves the same heaps again and again, so its calls outgrow every
/// polynomial: about 1.9e8 for n = 100, on a stack that is n deep.
///
/// # Errors
/// If the number of calls would pass 2^64, or the budget's hook stops the work.
pub fn recursive(n: u64, budget: &Budget) -> Result<Run> {
    fn wins(n: u64, depth: usize, tally: &mut Tally) -> Result<bool> {
        let call = tally.call(n as usize, depth)?;
        for x in 1..n {
            if n.is_multiple_of(x) && !wins(n - x, depth + 1, tally)? {
                return Ok(tally.settle(call, true));
            }
        }
        Ok(tally.settle(call, false))
    }
    let mut tally = Tally::start(Method::Recursive, n, budget)?;
    let first_player_wins = wins(n, 0, &mut tally)?;
    let stack = tally.stack_bytes();
    Ok(tally.finish(first_player_wins, stack))
}

/// The Grundy value of a heap, as a formula: the exponent of 2 in n (OEIS A007814).
pub(crate) const GRUNDY_LAW: &str = "valuation(2, n)";

/// The outcome of a heap from 1 on, as a formula.
pub(crate) const OUTCOME_LAW: &str = "n % 2 == 0";

#[cfg(test)]
mod tests;
