//! The four solutions. The `tally` in them only counts and records what they do.

use super::calls::Calls;
use super::cost;
use super::run::{Run, Tally};
use crate::arith::Number;
use crate::error::Result;
use crate::work::Budget;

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
    let mut tally = Tally::start(cost::dp(n), budget)?;
    let n = n as usize;
    let mut wins = vec![false; n + 1];
    for i in 1..=n {
        let row = tally.visit(i, 0);
        for x in 1..i {
            tally.step()?;
            tally.count_division();
            if i % x == 0 {
                tally.look_up(i - x, 1, wins[i - x]);
                if !wins[i - x] {
                    wins[i] = true;
                    break;
                }
            }
        }
        tally.settle(row, wins[i]);
    }
    Ok(tally.finish(wins[n], size_of_val(wins.as_slice())))
}

/// Top-down recursion with a cache, trying divisors up to the square root and their cofactors.
/// O(n√n) time, O(n) space.
///
/// ```text
/// wins(heap):
///     if heap is not in the cache:
///         cache[heap] = any(not wins(heap - x) for x in proper_divisors(heap))
///     return cache[heap]
/// ```
///
/// That recursion is n calls deep. Here the calls wait in a list, so no n overflows the stack.
///
/// # Errors
/// If the cache and the calls do not fit the budget, or its hook stops the work.
pub fn memo(n: u64, budget: &Budget) -> Result<Run> {
    let mut tally = Tally::start(cost::memo(n), budget)?;
    let n = n as usize;
    let mut cache: Vec<Option<bool>> = vec![None; n + 1];
    let mut calls = Calls::default();
    calls.enter(n, &mut tally)?;
    while let Some(heap) = calls.current_heap() {
        let Some(x) = calls.next_divisor(&mut tally)? else {
            // No move leaves a lost heap, so this heap is lost, and the one that moved here is won.
            cache[heap] = Some(false);
            calls.leave(false, &mut tally);
            if let Some(caller) = calls.current_heap() {
                cache[caller] = Some(true);
                calls.leave(true, &mut tally);
            }
            continue;
        };
        let Some(opponent_wins) = cache[heap - x] else {
            calls.enter(heap - x, &mut tally)?;
            continue;
        };
        tally.count_call();
        tally.look_up(heap - x, calls.depth(), opponent_wins);
        if !opponent_wins {
            cache[heap] = Some(true);
            calls.leave(true, &mut tally);
        }
    }
    let peak_bytes = size_of_val(cache.as_slice()) + calls.peak_bytes();
    Ok(tally.finish(cache[n] == Some(true), peak_bytes))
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
            tally.count_division();
            if n.is_multiple_of(x) && !wins(n - x, depth + 1, tally)? {
                tally.settle(call, true);
                return Ok(true);
            }
        }
        tally.settle(call, false);
        Ok(false)
    }
    let mut tally = Tally::start(cost::recursive(n), budget)?;
    let first_player_wins = wins(n, 0, &mut tally)?;
    let stack = tally.stack_bytes();
    Ok(tally.finish(first_player_wins, stack))
}
