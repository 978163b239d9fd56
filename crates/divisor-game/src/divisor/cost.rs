//! What each solution will cost, so that hopeless work is refused before it starts.

use super::calls::Calls;
use super::run::Cost;

pub(super) fn dp(heap: u64) -> Cost {
    let n = u128::from(heap);
    Cost {
        heap,
        // An even heap stops at x = 1, and an odd one tries every x.
        steps: (n * n / 4).try_into().ok(),
        bytes: n + 1,
    }
}

pub(super) fn memo(heap: u64) -> Cost {
    let n = u128::from(heap);
    Cost {
        heap,
        steps: (n * n.isqrt() * 2 / 3).try_into().ok(),
        // The calls are in a vector, which may hold twice what it uses.
        bytes: (n + 1) * (1 + 2 * Calls::BYTES_EACH as u128),
    }
}

pub(super) fn recursive(heap: u64) -> Cost {
    Cost {
        heap,
        steps: recursive_calls(heap),
        bytes: 0,
    }
}

/// Counts the calls exactly, by the recursion's own recurrence. The counts rise with n, so the first
/// overflow settles all larger heaps.
fn recursive_calls(n: u64) -> Option<u64> {
    let mut calls: Vec<u64> = Vec::new();
    for heap in 0..=n {
        let mut total: u64 = 1;
        for x in (1..heap).filter(|x| heap % x == 0) {
            total = total.checked_add(calls[(heap - x) as usize])?;
            // An even heap is won by its first move, so no other is tried.
            if heap % 2 == 0 {
                break;
            }
        }
        calls.push(total);
    }
    calls.pop()
}
