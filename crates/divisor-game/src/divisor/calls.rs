//! The calls of `memo` that have not returned yet.

use super::run::Tally;
use crate::error::Result;

#[derive(Default)]
pub(super) struct Calls {
    /// Each call waits for the one after it. The last is the current one.
    stack: Vec<Call>,
    deepest: usize,
}

struct Call {
    heap: usize,
    /// How many divisions this call has tried.
    tried: usize,
    /// Where the tally has recorded this call.
    visit: usize,
}

impl Calls {
    pub(super) const BYTES_EACH: usize = size_of::<Call>();

    pub(super) fn depth(&self) -> usize {
        self.stack.len()
    }

    pub(super) fn current_heap(&self) -> Option<usize> {
        self.stack.last().map(|call| call.heap)
    }

    pub(super) fn peak_bytes(&self) -> usize {
        self.deepest * Self::BYTES_EACH
    }

    /// Starts a call for `heap`. The current call waits for it.
    pub(super) fn enter(&mut self, heap: usize, tally: &mut Tally) -> Result<()> {
        tally.step()?;
        tally.count_call();
        let visit = tally.visit(heap, self.depth());
        self.stack.push(Call {
            heap,
            tried: 0,
            visit,
        });
        self.deepest = self.deepest.max(self.depth());
        Ok(())
    }

    /// Ends the current call with its answer.
    pub(super) fn leave(&mut self, wins: bool, tally: &mut Tally) {
        if let Some(call) = self.stack.pop() {
            tally.settle(call.visit, wins);
        }
    }

    /// The current heap's next proper divisor, in rising order.
    ///
    /// For 12, dividing by 1, 2 and 3 finds those three. Dividing by 3 and 2 again finds 4 and 6.
    pub(super) fn next_divisor(&mut self, tally: &mut Tally) -> Result<Option<usize>> {
        let Some(call) = self.stack.last_mut() else {
            return Ok(None);
        };
        let heap = call.heap;
        let root = heap.isqrt();
        // The small divisors go up to the square root.
        while call.tried < root {
            tally.step()?;
            tally.count_division();
            call.tried += 1;
            if heap.is_multiple_of(call.tried) && call.tried < heap {
                return Ok(Some(call.tried));
            }
        }
        // Their cofactors rise as they fall again, from the square root to 2.
        while call.tried + 1 < 2 * root {
            tally.step()?;
            tally.count_division();
            let small = 2 * root - call.tried;
            call.tried += 1;
            if heap.is_multiple_of(small) && small * small != heap {
                return Ok(Some(heap / small));
            }
        }
        Ok(None)
    }
}
